//! Dice and ranks, in the two games that are races.

use super::prelude::*;
use crate::drivers::{Draw, folded};

/// The game's next rolls, in order. The step hands them to the game, in the place of chance.
#[given(expr = "the dice will show {dice}")]
fn dice_will_show(world: &mut World, dice: Dice) {
    dice.iter().for_each(|die| world.scene.luck.add(Draw::Die(*die)));
}

#[then(expr = "a die {should} have been rolled")]
fn die_should_have_been_rolled(world: &mut World, should: Should) {
    world.game();
    world.scene.assert_no_move_is_made_up();
    let has_rolled = world.scene.luck.has_rolled();
    should.be_so(has_rolled, if has_rolled { "a die has been rolled" } else { "no die has been rolled" });
}

/// By rank.
#[then(expr = "{name} {should} be ahead of {name}")]
async fn should_be_ahead(world: &mut World, name: Name, should: Should, other: Name) {
    let (own, theirs) = (rank(world, &name).await, rank(world, &other).await);
    should.be_so(own < theirs, format_args!("{} has rank {own}, and {} rank {theirs}", *name, *other));
}

#[then(expr = "{name} {should} be level with {name}")]
async fn should_be_level(world: &mut World, name: Name, should: Should, other: Name) {
    assert!(folded(&name) != folded(&other), "name two players");
    should.equal(rank(world, &other).await, rank(world, &name).await);
}

/// Ahead of everybody else.
#[then(expr = "{name} {should} be in the lead")]
async fn should_lead(world: &mut World, name: Name, should: Should) {
    let mut leaders = Vec::new();
    for player in world.driver().players().await {
        leaders.extend((rank(world, &player).await == 1).then_some(player));
    }
    let leads = rank(world, &name).await == 1 && leaders.len() == 1;
    should.be_so(leads, format_args!("these have rank 1: {leaders:?}"));
}

/// From 1. Those who are level share a rank.
#[then(expr = "{name} {should} have rank {int}")]
async fn should_have_rank(world: &mut World, name: Name, should: Should, expected: usize) {
    should.equal(expected, rank(world, &name).await);
}

async fn rank(world: &mut World, name: &str) -> usize {
    if let Game::Goose(goose) = world.game() {
        let (own, mut rank) = (goose.space(name).await, 1);
        for other in goose.players().await {
            rank += usize::from(goose.space(&other).await > own);
        }
        return rank;
    }
    let standing = world.race().standings().await.into_iter().find(|(_, driver, _)| folded(driver) == folded(name));
    standing.unwrap_or_else(|| panic!("{name} is not in the race")).0
}
