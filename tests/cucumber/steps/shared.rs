//! What all five games share, said of the scenario's game: its players, its end and its refusals.

use super::prelude::*;
use crate::drivers::folded;

/// Makes up the moves that end it.
#[given("the game is over")]
async fn is_over(world: &mut World) {
    if !world.driver().is_over().await {
        world.driver().play_to_the_end(None).await;
        world.scene.note_made_up_ending();
    }
    world.scene.forget_answer();
    should_be_over(world, Should::Yes).await;
}

/// The last action. A refusal that no step expects fails the scenario.
#[then(expr = "it {should} be refused")]
fn should_be_refused(world: &mut World, should: Should) {
    should.be_so(world.scene.refusal().is_some(), fate(world));
    world.scene.mark_reply_checked();
}

/// The last action, with this reason.
#[then(expr = "it should be refused with {text}")]
fn should_be_refused_with(world: &mut World, reason: Text) {
    let refusal = world.scene.refusal().unwrap_or_else(|| panic!("in fact, {}", fate(world)));
    assert_same(&reason, if refusal.is_freely_worded { &reason } else { &refusal.reason });
    world.scene.mark_reply_checked();
}

/// The whole game is as it was before the last action.
#[then("nothing should have changed")]
async fn nothing_should_have_changed(world: &mut World) {
    assert!(!world.has_changed().await, "in fact, the last step changed the game");
}

#[then(expr = "the game {should} be over")]
pub async fn should_be_over(world: &mut World, should: Should) {
    let is_over = world.driver().is_over().await;
    should.be_so(is_over, if is_over { "the game is over" } else { "the game goes on" });
}

/// They and no others, in any order.
#[then(expr = "the players {should} be {names}")]
pub async fn players_should_be(world: &mut World, should: Should, names: Names) {
    let players = players_for(world, &names).await;
    should.be_just(&names, &players);
}

#[then(expr = "there {should} be {int} player(s)")]
pub async fn should_be_players(world: &mut World, should: Should, count: usize) {
    should.equal(count, world.driver().players().await.len());
}

#[then(expr = "{names} {should} be in the game")]
async fn should_be_in_the_game(world: &mut World, names: Names, should: Should) {
    should.include(&names, &players_for(world, &names).await);
}

/// What became of the last action.
fn fate(world: &World) -> String {
    let verdict = if world.scene.refusal().is_some() { "refused" } else { "accepted" };
    world.scene.reply().map_or(format!("it was {verdict}"), |reply| format!("it was {verdict}: {reply}"))
}

/// The players, once it is sure that these names mean something.
pub async fn players_for(world: &mut World, names: &[String]) -> Vec<String> {
    let players = world.driver().players().await;
    let strangers = names.iter().filter(|name| players.iter().all(|player| folded(player) != folded(name)));
    strangers.for_each(|name| world.scene.assert_brought_in(name));
    players
}
