//! Who has won, in the games that have a winner.

use super::{prelude::*, shared::players_for};
use crate::drivers::folded;

/// Makes up the moves that win it, by any route. Adds the player if need be.
#[given(expr = "{name} has won")]
async fn has_won(world: &mut World, name: Name) {
    world.driver().play_to_the_end(Some(&name)).await;
    world.scene.note_played_for(&name);
    world.scene.forget_answer();
    Should::Yes.be_just(&[name.0], &world.driver().winners().await);
}

/// They, and nobody else.
#[then(expr = "{names} {should} have won")]
pub async fn should_have_won(world: &mut World, names: Names, should: Should) {
    let winners = winners_for(world, &names).await;
    should.be_just(&names, &winners);
}

#[then("nobody should have won")]
async fn nobody_should_have_won(world: &mut World) {
    assert_is(Vec::<String>::new(), winners_for(world, &[]).await);
}

/// Alone, or sharing the win.
#[then(expr = "{name} {should} be a winner")]
async fn should_be_a_winner(world: &mut World, name: Name, should: Should) {
    let names = [name.0];
    should.include(&names, &winners_for(world, &names).await);
}

/// The game is over, and they have not won it.
#[then(expr = "{name} {should} have lost")]
async fn should_have_lost(world: &mut World, name: Name, should: Should) {
    let (winners, is_over) = (winners_for(world, std::slice::from_ref(&*name)).await, world.driver().is_over().await);
    let has_won = winners.iter().any(|winner| folded(winner) == folded(&name));
    should.be_so(
        is_over && !has_won,
        if is_over { format!("the winners are {winners:?}") } else { "the game goes on".into() },
    );
}

#[then(expr = "there {should} be {int} winner(s)")]
async fn should_be_winners(world: &mut World, should: Should, count: usize) {
    should.equal(count, winners_for(world, &[]).await.len());
}

async fn winners_for(world: &mut World, names: &[String]) -> Vec<String> {
    players_for(world, names).await;
    world.scene.assert_ending_is_stated();
    world.driver().winners().await
}
