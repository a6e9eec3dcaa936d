//! What all five games share, said of the scenario's game: its refusals and its end.

use super::{prelude::*, race};

/// The last action. A refusal that no step expects fails the scenario.
#[then(expr = "it {should} be refused")]
fn should_be_refused(world: &mut World, should: Should) {
    match world.game().last_action().refusal() {
        Some(refusal) => should.be_so(true, format_args!("it was refused: {}", refusal.reason)),
        None => should.be_so(false, "it was accepted"),
    }
}

/// The last action, with this reason.
#[then(expr = "it should be refused with {text}")]
fn should_be_refused_with(world: &mut World, reason: Text) {
    let refusal = world.game().last_action().refusal().expect("in fact, it was accepted");
    if !refusal.is_freely_worded {
        assert_same(&reason, &refusal.reason);
    }
}

/// The whole game is as it was before the When.
#[then("nothing should have changed")]
fn nothing_should_have_changed(world: &mut World) {
    match world.game() {
        recording @ Game::Console(_) => recording.is_not("a game whose state shows"),
        game => assert!(!game.last_action().has_changed_the_game(), "in fact, the action changed the game"),
    }
}

#[then(expr = "the game {should} be over")]
pub async fn should_be_over(world: &mut World, should: Should) {
    let is_over = match world.game() {
        Game::Goose(goose) => goose.is_over().await,
        Game::Race(game) => race::outcome(game).is_some(),
        Game::Battleship(battle) => battle.turn().is_none(),
        Game::Survivors(survivors) => survivors.is_over().await,
        Game::HigherLower(higher_lower) => higher_lower.is_over().await,
        Game::Console(console) => console.is_over(),
        hindsight @ Game::Hindsight(_) => hindsight.is_not("a whole game"),
    };
    should.be_so(is_over, if is_over { "the game is over" } else { "the game goes on" });
}
