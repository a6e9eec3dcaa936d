//! Has the program throw its own dice, in as many games as that takes.

use rulebook::{
    Die,
    console::Luck,
    goose::{Board, Game},
};

use super::{
    Habits,
    blame::MOVING,
    compare::{self, Match},
    probe::welcome,
    reply_of, route,
};
use crate::judge::solution::{Blame, Heard, Log, Progress, Trouble};

/// No one of these is part of another.
const NAMES: &str =
    "Pippo Pluto Aldo Bice Carlo Dora Enzo Fede Gino Ilda Luca Mara Nino Olga Piero Rita Sara Tino Ugo Vera";
/// Two games that open with this many equal throws are taken to share a seed.
const OPENING: usize = 3;
/// How many more games a program gets if it breaks down on its first move.
const TRIES: usize = 4;
/// Fair dice open this many games in a row on a special space less than once in a billion times.
const MOST_OPENINGS: usize = 24;

pub async fn collect(habits: &Habits, log: &Log, wanted: usize) -> Vec<[u32; 2]> {
    habits.check_moves(log);
    log.entries().blame = (!habits.moves_truly).then_some(Blame::Likely(MOVING));
    let mut games = Vec::<Vec<[u32; 2]>>::new();
    while games.concat().len() < wanted {
        let game = play(habits, log, 2, wanted - games.concat().len(), TRIES).await;
        if game.len() >= OPENING && games.iter().any(|earlier| earlier.get(..OPENING) == game.get(..OPENING)) {
            // A repeat is no new evidence. With a crowd, one game is long enough.
            games = vec![play(habits, log, usize::MAX, wanted, TRIES).await];
            if games[0].len() < wanted {
                log.stop(
                    Trouble::GivenUp,
                    "the program throws the same dice in every game, and one game is too short to judge them",
                );
            }
        } else {
            games.push(game);
        }
    }
    // Only a plain opening move is checked for its length, and none of these games may have had one.
    let mut is_checked = games.iter().any(|game| opens_plainly(game));
    for _ in 0..MOST_OPENINGS {
        is_checked = is_checked || opens_plainly(&play(habits, log, 2, 1, TRIES).await);
    }
    log.entries().blame = None;
    let throws = games.concat();
    // There is no telling one die from the other if they are sorted.
    if throws.iter().all(|[a, b]| a <= b) || throws.iter().all(|[a, b]| a >= b) {
        return throws.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    }
    throws
}

/// The players take turns, which suits any program.
async fn play(habits: &Habits, log: &Log, players: usize, most_throws: usize, tries_left: usize) -> Vec<[u32; 2]> {
    let (mut process, mut game) = (habits.launcher.start(log), Game::default());
    let names: Vec<_> = NAMES.split(' ').take(players).collect();
    for name in &names {
        game.add_player(name).expect("the name is free");
        process.ask(Some(&format!("add player {name}")), |lines| welcome(name, lines)).await;
    }
    habits.start_play(&mut process).await;
    let mut throws = Vec::new();
    for name in names.iter().cycle().take(most_throws) {
        let line = format!("move {name}");
        let progress = |lines: &[String]| {
            if compare::tells_of_a_move(from_the_throw(lines, name), &game) {
                Progress::Complete
            } else {
                Progress::NotYet
            }
        };
        let mut heard = process.ask(Some(&line), progress).await;
        heard.lines = from_the_throw(&heard.lines, name).to_vec();
        let fault = format!("`{line}` did not throw two dice of 1 to 6. The reply was: {}", heard.shown());
        let Some(throw) =
            compare::dice_thrown(&heard.lines, name).filter(|_| compare::tells_of_a_move(&heard.lines, &game))
        else {
            if !throws.is_empty() {
                // A fault on a special space belongs to another feature. Here it only ends the game.
                break;
            }
            // Even a first throw may land on one, but not time after time.
            if tries_left > 0 && heard.trouble().is_some() {
                return Box::pin(play(habits, log, players, most_throws, tries_left - 1)).await;
            }
            log.check_alive(&line, &heard);
            panic!("{fault}");
        };
        let [Some(first), Some(second)] = throw.map(|pips| Die::new(pips.try_into().ok()?).ok()) else {
            panic!("{fault}")
        };
        if throws.len() < names.len() {
            check_opening_move(name, [first, second], &heard, &game);
        }
        throws.push(throw);
        if compare::told(&heard.lines, &game).has_won {
            break;
        }
    }
    throws
}

fn opens_plainly(throws: &[[u32; 2]]) -> bool {
    let space = throws.first().and_then(|[first, second]| u8::try_from(first + second).ok());
    space.is_some_and(|space| Board::Full.picture(space).is_none())
}

/// What comes before it is the rest of the last move, which was not waited for.
fn from_the_throw<'a>(lines: &'a [String], name: &str) -> &'a [String] {
    &lines[lines.iter().position(|line| line.contains(&format!("{name} roll"))).unwrap_or(0)..]
}

/// The player must go as far as the dice show.
fn check_opening_move(name: &str, dice: [Die; 2], heard: &Heard, start: &Game) {
    let is_ordinary = start.preview(name, dice).is_ok_and(|turn| route::is_uneventful(&turn));
    let line = format!("move {name} {}, {}", dice[0], dice[1]);
    let (due, _) = reply_of(start.clone(), &line, &mut Luck::new(None));
    let told = compare::told(&heard.lines, start);
    let is_right = compare::reply(&line, &due, &heard.lines, start) != Match::Wrong
        || told.mover == Some(u32::from(dice[0].pips() + dice[1].pips()));
    assert!(
        is_right || !is_ordinary || told.pranked.is_some(),
        "wrong move\nexpected: {}\n but got: {}",
        due.unwrap_or_default(),
        heard.shown()
    );
}
