//! Who has won, in the three games that have a winner.

use rulebook::race::Outcome;

use super::{battleship, goose, prelude::*, race};

/// The game has ended in their favour. No check may depend on how.
#[given(expr = "{name} has won")]
fn has_won(world: &mut World, name: Name) {
    match world.game() {
        Game::Goose(_) => goose::put_on(world, &name, rulebook::goose::LAST),
        Game::Race(_) => race::put_past_the_final(world, &name),
        Game::Battleship(_) => battleship::sink_the_enemy(world, *parse::<Player>(&name)),
        other => other.is_not("a game with a winner"),
    }
}

/// Alone, or sharing the win.
#[then(expr = "{names} {should} have won")]
pub async fn should_have_won(world: &mut World, names: Names, should: Should) {
    let Ending { players, winners } = ending(world).await;
    assert_known(&names, &players);
    should.include(&names, &winners);
}

#[then("nobody should have won")]
pub async fn nobody_should_have_won(world: &mut World) {
    assert_is(Vec::<String>::new(), ending(world).await.winners);
}

#[then(expr = "there {should} be {int} winner(s)")]
async fn should_be_winners(world: &mut World, should: Should, count: usize) {
    should.equal(count, ending(world).await.winners.len());
}

struct Ending {
    players: Vec<String>,
    winners: Vec<String>,
}

async fn ending(world: &mut World) -> Ending {
    let (players, winners) = match world.game() {
        Game::Goose(goose) => (goose.players().await, goose.winner().await.into_iter().collect()),
        Game::Race(game) => {
            let has_won = |id| matches!(game.outcome(), Some(Outcome::Won(ids)) if ids.contains(&id));
            (race::names(game, |_, _| true), race::names(game, |id, _| has_won(id)))
        }
        Game::Battleship(battle) => {
            let name = |player| Player(player).to_string();
            (rulebook::battleship::Player::ALL.map(name).into(), battle.winner().map(name).into_iter().collect())
        }
        other => other.is_not("a game with a winner"),
    };
    Ending { players, winners }
}
