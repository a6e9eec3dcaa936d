//! Finds moves that put players where a scenario wants them, past no special space and no other player.

use std::collections::HashSet;

use rulebook::{
    Die,
    goose::{Board, Game, LAST, Leg, START, Turn},
};

const MOST_MOVES: usize = LAST as usize / 2;

/// The lines that add the players and walk each to their space.
pub fn one_by_one(wanted: &Game, bystander: Option<&str>) -> Option<Vec<String>> {
    let mut players = wanted.players().to_vec();
    let mut lines = joins(players.iter().map(|player| player.name.as_str()).chain(bystander));
    // The furthest goes first, so that the others can keep out of the way.
    players.sort_by_key(|player| std::cmp::Reverse(player.space));
    let mut taken = Vec::new();
    for player in players {
        let is_free = |_, space| !taken.contains(&space);
        let path = (0..=MOST_MOVES).find_map(|moves| path(wanted.board(), moves, Some(player.space), &is_free))?;
        lines.extend(path.windows(2).map(|step| typed(&player.name, step[1] - step[0])));
        taken.push(player.space);
    }
    Some(lines)
}

/// The same, with everybody moving in order of joining and `mover` next to play. `after` is where that move ends.
pub fn in_turns(wanted: &Game, mover: &str, bystander: Option<&str>, after: &Game) -> Option<Vec<String>> {
    let mut order: Vec<_> = wanted.players().iter().map(|player| (player.name.as_str(), Some(player.space))).collect();
    order.extend(bystander.map(|name| (name, None)));
    for rounds in 0..=MOST_MOVES {
        for _ in 0..order.len() {
            if let Some(lines) = in_rounds(wanted.board(), &order, mover, rounds, after) {
                return Some(lines);
            }
            order.rotate_left(1);
        }
    }
    None
}

/// Those who join before the mover make one move more than the rest.
fn in_rounds(
    board: Board,
    order: &[(&str, Option<u8>)],
    mover: &str,
    rounds: usize,
    after: &Game,
) -> Option<Vec<String>> {
    let next = order.iter().position(|(name, _)| *name == mover)?;
    let mut paths = vec![Vec::new(); order.len()];
    let mut places: Vec<_> = (0..order.len()).collect();
    places.sort_by_key(|place| std::cmp::Reverse(order[*place].1));
    for place in places {
        let goal = order[place].1;
        let is_free = |round: usize, space: u8| {
            let is_near = |other: &Vec<u8>| other.iter().skip(round - 1).take(3).any(|own| *own == space);
            !paths.iter().any(is_near) && (goal.is_some() || after.players().iter().all(|player| player.space != space))
        };
        paths[place] = path(board, rounds + usize::from(place < next), goal, &is_free)?;
    }
    let mut lines = joins(order.iter().map(|(name, _)| *name));
    for round in 0..=rounds {
        let moving = order.iter().zip(&paths).filter(|(_, path)| round + 1 < path.len());
        lines.extend(moving.map(|((name, _), path)| typed(name, path[round + 1] - path[round])));
    }
    Some(lines)
}

/// The spaces from Start on that just this many plain moves visit. With no goal, the moves are the shortest.
fn path(board: Board, moves: usize, goal: Option<u8>, is_free: &dyn Fn(usize, u8) -> bool) -> Option<Vec<u8>> {
    let (mut to_try, mut tried) = (vec![vec![START]], HashSet::new());
    while let Some(path) = to_try.pop() {
        let here = path[path.len() - 1];
        if path.len() > moves {
            if goal.is_none_or(|goal| goal == here) {
                return Some(path);
            }
            continue;
        }
        let mut onward: Vec<_> = (here + 2..=here + 12).filter(|space| *space <= goal.unwrap_or(LAST - 1)).collect();
        onward.retain(|space| {
            board.picture(*space).is_none() && is_free(path.len(), *space) && tried.insert((path.len(), *space))
        });
        if goal.is_none() {
            onward.reverse();
        }
        to_try.extend(onward.into_iter().map(|space| [&path[..], &[space]].concat()));
    }
    None
}

/// The plainest move that neither wins nor pranks, nor ends on a space that is taken in `later`.
pub fn harmless_move(game: &Game, name: &str, later: &Game) -> Option<String> {
    let harmless = (2..=12u8).filter_map(|total| {
        let turn = game.preview(name, dice(total)).ok()?;
        let is_taken = later.players().iter().any(|other| other.name != name && other.space == turn.player.space);
        (turn.pranked.is_none() && turn.player.space != LAST && !is_taken && turn.player.space != turn.from)
            .then_some((turn.legs.len(), total))
    });
    harmless.min().map(|(_, total)| typed(name, total))
}

/// The same position with The Bridge and the geese, if it could arise there.
pub fn on_full_board(game: &Game) -> Option<Game> {
    with_players_of(game, Game::new(Board::Full))
}

/// An `empty` game with the same players on the same spaces, if they could stand there.
pub fn with_players_of(game: &Game, mut empty: Game) -> Option<Game> {
    for player in game.players() {
        empty.add_player(&player.name).and_then(|()| empty.place(&player.name, player.space)).ok()?;
    }
    Some(empty)
}

pub fn is_uneventful(turn: &Turn) -> bool {
    matches!(turn.legs[..], [Leg::Throw(_)]) && turn.pranked.is_none()
}

fn joins<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(|name| format!("add player {name}")).collect()
}

fn typed(name: &str, total: u8) -> String {
    let [first, second] = dice(total);
    format!("move {name} {first}, {second}")
}

fn dice(total: u8) -> [Die; 2] {
    [total / 2, total.div_ceil(2)].map(|pips| Die::new(pips).expect("a total is from 2 to 12"))
}
