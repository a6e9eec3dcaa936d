//! Finds the legal moves that put players where a scenario wants them, by asking our own rules.

use std::collections::{HashSet, VecDeque};

use rulebook::{
    Die,
    goose::{Board, Game, Leg, Turn},
};

/// The lines that walk every player from Start to their space, past no special space or other player.
pub fn to_positions(wanted: &Game) -> Option<Vec<String>> {
    let mut game = emptied(wanted);
    wanted.players().iter().try_for_each(|player| game.add_player(&player.name)).ok()?;
    // The furthest goes first, so that nobody has to get past anybody.
    let mut players = wanted.players().to_vec();
    players.sort_by_key(|player| std::cmp::Reverse(player.space));
    let mut lines = Vec::new();
    for player in players {
        let (mut reached, mut queue) = (HashSet::new(), VecDeque::from([(game, Vec::new())]));
        game = loop {
            let (game, route) = queue.pop_front()?;
            if game.player(&player.name).ok()?.space == player.space {
                lines.extend(route);
                break game;
            }
            for (dice, turn, after) in moves(&game, &player.name).rev() {
                if is_uneventful(&turn) && reached.insert(turn.player.space) {
                    queue.push_back((after, [route.clone(), vec![typed(&player.name, dice)]].concat()));
                }
            }
        };
    }
    Some(lines)
}

/// The plainest move that neither wins nor pranks.
pub fn follow_up(game: &Game, name: &str) -> Option<[Die; 2]> {
    let harmless = moves(game, name).filter(|(_, turn, after)| turn.pranked.is_none() && after.winner().is_none());
    harmless.min_by_key(|(_, turn, _)| turn.legs.len()).map(|(dice, ..)| dice)
}

pub fn typed(name: &str, [first, second]: [Die; 2]) -> String {
    format!("move {name} {first}, {second}")
}

/// The same variant of the game, with no players.
pub fn emptied(game: &Game) -> Game {
    let empty = Game::new(game.board());
    if *game == game.clone().without_prank() { empty.without_prank() } else { empty }
}

/// The same position with The Bridge and the geese, if it could arise there.
pub fn on_full_board(game: &Game) -> Option<Game> {
    let mut full = Game::new(Board::Full);
    game.players().iter().try_for_each(|player| full.add_player_on(&player.name, player.space)).ok()?;
    Some(full)
}

/// One move for each total, from 2 to 12.
fn moves(game: &Game, name: &str) -> impl DoubleEndedIterator<Item = ([Die; 2], Turn, Game)> {
    (2..=12u8).filter_map(move |total| {
        let (dice, mut after) = ([Die::new(total / 2).ok()?, Die::new(total.div_ceil(2)).ok()?], game.clone());
        Some((dice, after.play(name, dice).ok()?, after))
    })
}

pub fn is_uneventful(turn: &Turn) -> bool {
    matches!(turn.legs[..], [Leg::Throw(_)]) && turn.pranked.is_none()
}
