//! Who leads, in the games that are races.

use std::cmp::Ordering;

use super::prelude::*;

#[then(expr = "{name}('s car) {is} ahead of {name}('s car)")]
async fn is_ahead(world: &mut World, name: Name, is: Is, other: Name) {
    assert_order(world, *is, &name, Ordering::Less, &other).await;
}

#[then(expr = "{name}('s car) {is} behind {name}('s car)")]
async fn is_behind(world: &mut World, name: Name, is: Is, other: Name) {
    assert_order(world, *is, &name, Ordering::Greater, &other).await;
}

#[then(expr = "{name}('s car) {is} level/tied with {name}('s car)")]
async fn is_level(world: &mut World, name: Name, is: Is, other: Name) {
    assert_order(world, *is, &name, Ordering::Equal, &other).await;
}

#[then(expr = "{name} {is}( in)( the) lead(er)/leading/first( place)")]
async fn is_in_the_lead(world: &mut World, name: Name, is: Is) {
    is.equals(1, world.driver(None).rank(&name).await);
}

#[then(expr = "{name}{not} lead(s){game}")]
async fn leads(world: &mut World, name: Name, not: Not, game: TheGame) {
    not.equals(1, world.driver(*game).rank(&name).await);
}

#[then(expr = "{name} {has} rank {number}")]
async fn has_rank(world: &mut World, name: Name, has: Has, rank: Number) {
    has.counts(&rank, world.driver(None).rank(&name).await);
}

async fn assert_order(world: &mut World, claim: Claim, name: &str, order: Ordering, other: &str) {
    let (own, theirs) = (world.driver(None).rank(name).await, world.driver(None).rank(other).await);
    claim.that(own.cmp(&theirs) == order, format_args!("{name} has rank {own}, and {other} rank {theirs}"));
}
