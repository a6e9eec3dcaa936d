//! Steps for Zombie Survivor.

mod history;
mod skills;

use super::prelude::*;
use crate::drivers::{Action, Refusal, SurvivorsDriver};

/// Far more wounds than it takes to kill, and more zombies than it takes to climb the whole skill tree.
const PLENTY: usize = 200;

/// With no survivors yet.
#[given("a game of Zombie Survivor")]
fn a_game(world: &mut World) {
    world.survivors().last_action.assert_none_yet();
}

/// They and no others. They join in this order.
#[given(expr = "the survivors are {names}")]
async fn survivors_are(world: &mut World, names: Names) {
    for name in names.iter() {
        introduce(world, name).await;
    }
    assert_just(&names, &world.survivors().names().await);
    world.survivors().settle("the survivors");
}

/// Of wounds. Adds the survivor, unless a Given has listed the survivors.
#[given(expr = "{name} is dead")]
async fn is_dead(world: &mut World, name: Name) {
    let game = introduce(world, &name).await;
    if game.is_alive(&name).await {
        game.assert_open(&format!("{}'s wounds", *name));
        allowed(wound_to_death(game.as_mut(), &name).await);
    }
}

/// Adds the survivor, unless a Given has listed the survivors.
#[given(expr = "{name} has {int} wound(s)")]
async fn has_wounds(world: &mut World, name: Name, wounds: u8) {
    let (game, wounds) = (introduce(world, &name).await, usize::from(wounds));
    let current = game.wounds(&name).await;
    game.state(&format!("{}'s wounds", *name), wounds, current);
    for _ in current..wounds {
        allowed(game.perform(&name, Action::Wound).await);
    }
    assert_is(wounds, game.wounds(&name).await);
}

/// With no skill chosen yet. Adds the survivor, unless a Given has listed the survivors.
#[given(expr = "{name} has {int} XP")]
async fn has_xp(world: &mut World, name: Name, xp: u32) {
    let game = introduce(world, &name).await;
    let current = game.xp(&name).await;
    game.state(&format!("{}'s XP", *name), xp, current);
    if xp > current {
        allowed(game.perform(&name, Action::Kill(xp)).await);
    }
    assert_is(xp, game.xp(&name).await);
}

#[given(expr = "{name} joins the survivors")]
#[when(expr = "{name} joins the survivors")]
async fn joins(world: &mut World, name: Name) {
    attempt(world, &name, [Action::Add]).await;
}

/// One at a time.
#[given(expr = "{name} takes {int} wound(s)")]
#[when(expr = "{name} takes {int} wound(s)")]
async fn takes_wounds(world: &mut World, name: Name, wounds: u8) {
    attempt(world, &name, (0..wounds).map(|_| Action::Wound)).await;
}

/// Of as many wounds as it takes.
#[given(expr = "{name} dies")]
#[when(expr = "{name} dies")]
async fn dies(world: &mut World, name: Name) {
    assert!(world.survivors().is_alive(&name).await, "{} is dead already", *name);
    world.survivors().attempt_async(async |game| wound_to_death(game, &name).await).await;
}

/// One at a time, in this order.
#[given(expr = "{name} picks up {items}")]
#[when(expr = "{name} picks up {items}")]
async fn picks_up(world: &mut World, name: Name, items: Items) {
    world.items.extend_from_slice(&items);
    attempt(world, &name, items.iter().map(|item| Action::Equip(item))).await;
}

#[given(expr = "{name} discards {items}")]
#[when(expr = "{name} discards {items}")]
async fn discards(world: &mut World, name: Name, items: Items) {
    world.items.extend_from_slice(&items);
    attempt(world, &name, items.iter().map(|item| Action::Discard(item))).await;
}

/// No check may depend on which items go. A game that has dropped them by itself has nothing to do.
#[given(expr = "{name} discards whatever is too much to carry")]
#[when(expr = "{name} discards whatever is too much to carry")]
async fn discards_the_excess(world: &mut World, name: Name) {
    let (mut items, excess) = (world.survivors().items(&name).await, world.survivors().must_discard(&name).await);
    world.luck.shuffle(&mut items);
    attempt(world, &name, items.iter().take(excess).map(|item| Action::Discard(item))).await;
}

/// In one action.
#[given(expr = "{name} kills {int} zombie(s)")]
#[when(expr = "{name} kills {int} zombie(s)")]
async fn kills(world: &mut World, name: Name, zombies: u32) {
    attempt(world, &name, [Action::Kill(zombies)]).await;
}

/// Living or dead.
#[then(expr = "there {should} be {int} survivor(s)")]
async fn should_be_survivors(world: &mut World, should: Should, count: usize) {
    should.equal(count, world.survivors().names().await.len());
}

#[then(expr = "{name} {should} be alive")]
async fn should_be_alive(world: &mut World, name: Name, should: Should) {
    let is_alive = world.survivors().is_alive(&name).await;
    should.be_so(is_alive, format_args!("{} is {}", *name, if is_alive { "alive" } else { "dead" }));
}

#[then(expr = "{name} {should} be dead")]
async fn should_be_dead(world: &mut World, name: Name, should: Should) {
    should_be_alive(world, name, if should == Should::Yes { Should::Not } else { Should::Yes }).await;
}

#[then(expr = "{name} {should} have {int} wound(s)")]
async fn should_have_wounds(world: &mut World, name: Name, should: Should, wounds: usize) {
    should.equal(wounds, world.survivors().wounds(&name).await);
}

#[then(expr = "{name} {should} have {int} action(s) a turn")]
async fn should_have_actions(world: &mut World, name: Name, should: Should, actions: usize) {
    should.equal(actions, world.survivors().actions(&name).await);
}

/// That many in all, or more.
#[then(expr = "{name} {should} be able to carry {int} item(s)")]
async fn should_be_able_to_carry(world: &mut World, name: Name, should: Should, count: usize) {
    let capacity = world.survivors().capacity(&name).await;
    should.be_so(capacity >= count, format_args!("the most is {capacity}"));
}

/// Just so many places are free.
#[then(expr = "{name} should have room for {int} in hand and {int} in reserve")]
fn should_have_room(world: &mut World, name: Name, in_hand: usize, in_reserve: usize) {
    let room = allowed(world.survivors().ours().survivor(&name)).room_left();
    assert_is(rulebook::survivors::Room { in_hand, in_reserve }, room);
}

/// Those, and maybe others.
#[then(expr = "{name} {should} have {items} in {place}")]
async fn should_have_in(world: &mut World, name: Name, should: Should, items: Items, place: Place) {
    assert_known(&items, &world.items);
    should.include(&items, &items_in(world, &name, place).await);
}

#[then(expr = "{name} {should} have {int} item(s) in {place}")]
async fn should_have_count_in(world: &mut World, name: Name, should: Should, count: usize, place: Place) {
    should.equal(count, items_in(world, &name, place).await.len());
}

/// Those, and maybe others.
#[then(expr = "{name} {should} carry {items}")]
async fn should_carry(world: &mut World, name: Name, should: Should, items: Items) {
    assert_known(&items, &world.items);
    should.include(&items, &world.survivors().items(&name).await);
}

#[then(expr = "{name} {should} carry {int} item(s)")]
async fn should_carry_count(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.survivors().items(&name).await.len());
}

#[then(expr = "{name} {should} have {int} XP")]
async fn should_have_xp(world: &mut World, name: Name, should: Should, xp: u32) {
    should.equal(xp, world.survivors().xp(&name).await);
}

#[then(expr = "{name} {should} be at level {level}")]
async fn should_be_at_level(world: &mut World, name: Name, should: Should, level: Level) {
    should.equal(*level, world.survivors().level_of(&name).await);
}

#[then(expr = "the game {should} be at level {level}")]
async fn game_should_be_at_level(world: &mut World, should: Should, level: Level) {
    should.equal(*level, world.survivors().game_level().await);
}

/// Tries these one after the other, as the step's one action.
async fn attempt<'a>(world: &mut World, name: &str, actions: impl IntoIterator<Item = Action<'a>>) {
    let perform_each = async |game: &mut (dyn SurvivorsDriver + 'static)| {
        for action in actions {
            game.perform(name, action).await?;
        }
        Ok(())
    };
    world.survivors().attempt_async(perform_each).await;
}

async fn wound_to_death(game: &mut dyn SurvivorsDriver, name: &str) -> Result<(), Refusal> {
    for _ in 0..PLENTY {
        game.perform(name, Action::Wound).await?;
        if !game.is_alive(name).await {
            return Ok(());
        }
    }
    panic!("{PLENTY} wounds did not kill {name}");
}

/// Adds the survivor, unless they are there.
async fn introduce<'a>(world: &'a mut World, name: &str) -> &'a mut Session<Box<dyn SurvivorsDriver>> {
    let game = world.survivors();
    if !is_among(name, &game.names().await) {
        game.assert_open("the survivors");
        let hint = |refusal: Refusal| format!("{}. Begin with: Given the survivors are ...", refusal.reason);
        allowed(game.perform(name, Action::Add).await.map_err(hint));
    }
    game
}

async fn items_in(world: &mut World, name: &str, place: Place) -> Vec<String> {
    match place {
        Place::Hand => world.survivors().in_hand(name).await,
        Place::Reserve => world.survivors().in_reserve(name).await,
    }
}
