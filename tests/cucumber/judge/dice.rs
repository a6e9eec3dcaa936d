//! Has the program throw its own dice, in as many games as that takes.

use std::time::Duration;

use rulebook::{Die, goose::Game};

use super::{
    Driver, Exchange, Kind, Purpose,
    compare::{self, Match, Progress},
    reply_of, route,
};

const PLAYER: &str = "Pippo";
/// Two games that open with this many equal throws are taken to share a seed.
const OPENING: usize = 3;

impl Driver {
    pub async fn throw_own_dice(&mut self, wanted: usize) -> Vec<[u32; 2]> {
        let (mut games, mut repeats) = (Vec::<Vec<[u32; 2]>>::new(), 0);
        while games.concat().len() < wanted && repeats < 3 {
            let game = self.play_alone(wanted - games.concat().len()).await;
            if game.len() < OPENING || games.iter().all(|earlier| earlier.get(..OPENING) != game.get(..OPENING)) {
                games.push(game);
                repeats = 0;
            } else {
                // Dice seeded from the clock repeat within a second, and a repeat is no new evidence.
                repeats += 1;
                tokio::time::sleep(Duration::from_millis(1100)).await;
            }
        }
        self.referee = Game::default();
        let throws = games.concat();
        // There is no telling one die from the other if they are sorted, nor in the few throws of a fixed seed.
        let is_sorted = throws.iter().all(|[a, b]| a <= b) || throws.iter().all(|[a, b]| a >= b);
        if is_sorted || throws.len() < wanted {
            throws.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect()
        } else {
            throws
        }
    }

    async fn play_alone(&mut self, most_throws: usize) -> Vec<[u32; 2]> {
        let mut alone = Game::default();
        alone.add_player(PLAYER).expect("the name is free");
        self.set_up(&alone).await;
        self.judge_unchecked();
        let mut throws = Vec::new();
        while throws.len() < most_throws && self.referee.winner().is_none() {
            let (line, before) = (format!("move {PLAYER}"), self.referee.clone());
            let due = |lines: &[String]| {
                Some(reply_of(before.clone(), &route::typed(PLAYER, as_dice(compare::dice_thrown(lines, PLAYER)?)?)))
            };
            let progress = |lines: &[String]| match due(lines) {
                Some((Ok(expected), _)) => compare::progress(&expected, lines, &before),
                _ if compare::tells_of_a_move(lines, &before) => Progress::Some,
                _ => Progress::NotYet,
            };
            let heard = self.ask(&line, progress).await;
            let (Some(throw), Some((due, after))) = (compare::dice_thrown(&heard.lines, PLAYER), due(&heard.lines))
            else {
                self.check_alive(&line, &heard);
                self.fail(
                    Kind::WrongMove,
                    &format!("`{line}` did not throw two dice of 1 to 6. The reply was: {}", heard.shown()),
                );
            };
            throws.push(throw);
            // A fault on a special space belongs to another feature. Here it only ends the game.
            let is_ordinary = as_dice(throw)
                .and_then(|dice| before.clone().play(PLAYER, dice).ok())
                .is_some_and(|turn| route::is_uneventful(&turn));
            if compare::reply(&due, &heard.lines, &before) == Match::Wrong {
                if is_ordinary && throws.len() == 1 {
                    self.judge(Exchange { line, before, due, heard, purpose: Purpose::Scenario }, false);
                }
                break;
            }
            self.referee = after;
        }
        throws
    }
}

fn as_dice(throw: [u32; 2]) -> Option<[Die; 2]> {
    let [first, second] = throw.map(|pips| Die::new(pips.try_into().ok()?).ok());
    Some([first?, second?])
}
