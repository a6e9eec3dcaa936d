//! Steps for Zombie Survivor.

mod history;

use super::{
    prelude::*,
    shared::{players_should_be, should_be_players},
};
use crate::drivers::survivors::Action;

/// With no survivors yet.
#[given("a game of Zombie Survivor")]
fn a_game(world: &mut World) {
    world.start_afresh(Game::Survivors((world.factories.survivors)(&world.scene)));
}

/// They join in this order.
#[given(expr = "the survivors are {names}")]
async fn survivors_are(world: &mut World, names: Names) {
    for name in names.iter() {
        world.band().introduce(name).await;
    }
}

/// Deals the wounds. Adds the survivor if need be.
#[given(expr = "{name} is dead")]
async fn is_dead(world: &mut World, name: Name) {
    world.band().introduce(&name).await;
    world.band().wound_to_death(&name).await;
    world.scene.forget_answer();
}

/// Deals the wounds. Adds the survivor if need be.
#[given(expr = "{name} has {int} wound(s)")]
async fn has_wounds(world: &mut World, name: Name, wounds: usize) {
    world.band().introduce(&name).await;
    world.band().repeat(&name, Action::Wound, async |band| band.wounds(&name).await == wounds).await;
    world.scene.forget_answer();
}

/// Kills that many zombies, and chooses no skill.
#[given(expr = "{name} has {int} XP")]
async fn has_xp(world: &mut World, name: Name, xp: u32) {
    world.band().introduce(&name).await;
    let kills = xp.saturating_sub(world.band().xp(&name).await);
    world.band().repeat(&name, Action::Kill(kills), async |band| band.xp(&name).await == xp).await;
    world.scene.forget_answer();
}

/// Kills the fewest zombies that it takes, and chooses no skill.
#[given(expr = "{name} is at level {level}")]
async fn is_at_level(world: &mut World, name: Name, level: Level) {
    world.band().introduce(&name).await;
    world.band().repeat(&name, Action::Kill(1), async |band| band.level(&name).await == *level).await;
    world.scene.forget_answer();
}

/// Picked up in this order.
#[given(expr = "{name} carries {items}")]
async fn carries(world: &mut World, name: Name, items: Items) {
    world.band().introduce(&name).await;
    picks_up(world, name, items).await;
}

/// Any items will do.
#[given(expr = "{name} carries {int} item(s)")]
async fn carries_some(world: &mut World, name: Name, count: usize) {
    world.band().introduce(&name).await;
    for n in world.band().items(&name).await.len()..count {
        world.band().act(&name, Action::Equip(&format!("Item {}", n + 1))).await;
    }
    world.scene.forget_answer();
    assert_is(count, world.band().items(&name).await.len());
}

#[when(expr = "{name} joins the survivors")]
async fn joins(world: &mut World, name: Name) {
    world.scene.bring_in(&name);
    world.band().act(&name, Action::Add).await;
}

/// One at a time.
#[when(expr = "{name} takes {int} wound(s)")]
async fn takes_wounds(world: &mut World, name: Name, wounds: u8) {
    let band = world.band();
    for _ in 0..wounds {
        band.act(&name, Action::Wound).await;
    }
}

/// Of as many wounds as it takes.
#[when(expr = "{name} dies")]
async fn dies(world: &mut World, name: Name) {
    assert!(world.band().is_alive(&name).await, "{} is dead already", *name);
    world.band().wound_to_death(&name).await;
}

/// One at a time, in this order.
#[when(expr = "{name} picks up {items}")]
async fn picks_up(world: &mut World, name: Name, items: Items) {
    for item in items.iter() {
        world.scene.bring_in(item);
        world.band().act(&name, Action::Equip(item)).await;
    }
}

#[when(expr = "{name} discards {items}")]
async fn discards(world: &mut World, name: Name, items: Items) {
    for item in items.iter() {
        world.scene.bring_in(item);
        world.band().act(&name, Action::Discard(item)).await;
    }
}

/// The newest go first. A game that has dropped them by itself has nothing to do.
#[when(expr = "{name} discards whatever is too much to carry")]
async fn discards_the_excess(world: &mut World, name: Name) {
    let (items, excess) = (world.band().items(&name).await, world.band().must_discard(&name).await);
    for item in items.iter().rev().take(excess) {
        world.band().act(&name, Action::Discard(item)).await;
    }
}

/// In one action.
#[when(expr = "{name} kills {int} zombie(s)")]
async fn kills(world: &mut World, name: Name, zombies: u32) {
    world.band().act(&name, Action::Kill(zombies)).await;
}

/// One at a time. At each choice they take that skill if it is offered, and otherwise the first that is.
#[when(expr = "{name} kills {int} zombies, choosing {skill} if possible")]
async fn kills_and_chooses(world: &mut World, name: Name, zombies: u16, skill: Skill) {
    for _ in 0..zombies {
        world.band().kill_and_choose(&name, *skill).await;
    }
}

/// One at a time. At each choice they take that skill if it is offered, and otherwise the first that is.
#[when(expr = "{name} kills zombies until gaining {skill}")]
async fn kills_until(world: &mut World, name: Name, skill: Skill) {
    world.band().kill_until_gaining(&name, *skill).await;
}

#[when(expr = "{name} chooses {skill}")]
async fn chooses(world: &mut World, name: Name, skill: Skill) {
    world.band().act(&name, Action::Choose(*skill)).await;
}

/// They and no others, living or dead, in any order.
#[then(expr = "the survivors {should} be {names}")]
async fn survivors_should_be(world: &mut World, should: Should, names: Names) {
    world.band();
    players_should_be(world, should, names).await;
}

/// Living or dead.
#[then(expr = "there {should} be {int} survivor(s)")]
async fn should_be_survivors(world: &mut World, should: Should, count: usize) {
    world.band();
    should_be_players(world, should, count).await;
}

#[then(expr = "{name} {should} be alive")]
async fn should_be_alive(world: &mut World, name: Name, should: Should) {
    let is_alive = world.band().is_alive(&name).await;
    should.be_so(is_alive, format_args!("{} is {}", *name, if is_alive { "alive" } else { "dead" }));
}

#[then(expr = "{name} {should} be dead")]
async fn should_be_dead(world: &mut World, name: Name, should: Should) {
    should_be_alive(world, name, if should == Should::Yes { Should::Not } else { Should::Yes }).await;
}

#[then(expr = "{name} {should} have {int} wound(s)")]
async fn should_have_wounds(world: &mut World, name: Name, should: Should, wounds: usize) {
    should.equal(wounds, world.band().wounds(&name).await);
}

#[then(expr = "{name} {should} have {int} action(s) a turn")]
async fn should_have_actions(world: &mut World, name: Name, should: Should, actions: usize) {
    should.equal(actions, world.band().actions(&name).await);
}

/// That many in all, and no more.
#[then(expr = "{name} {should} be able to carry {int} item(s)")]
async fn should_be_able_to_carry(world: &mut World, name: Name, should: Should, count: usize) {
    let capacity = world.band().capacity(&name).await;
    let is_able = if should == Should::Yes { capacity == count } else { capacity >= count };
    should.be_so(is_able, format_args!("there is room for {capacity}"));
}

/// In all, whatever is there now.
#[then(expr = "{name} {should} have room for {int} in hand and {int} in reserve")]
fn should_have_room(world: &mut World, name: Name, should: Should, in_hand: usize, in_reserve: usize) {
    let room = world.band().local().survivor(&name).room();
    should.equal([in_hand, in_reserve], [room.in_hand, room.in_reserve]);
}

/// Those and no others, in any order.
#[then(expr = "{name} {should} have {items} in {place}")]
async fn should_have_in(world: &mut World, name: Name, should: Should, items: Items, place: Place) {
    items.iter().for_each(|item| world.scene.assert_brought_in(item));
    should.be_just(&items, &items_in(world, &name, place).await);
}

#[then(expr = "{name} {should} have {int} item(s) in {place}")]
async fn should_have_count_in(world: &mut World, name: Name, should: Should, count: usize, place: Place) {
    should.equal(count, items_in(world, &name, place).await.len());
}

/// Those, and maybe others.
#[then(expr = "{name} {should} carry {items}")]
async fn should_carry(world: &mut World, name: Name, should: Should, items: Items) {
    items.iter().for_each(|item| world.scene.assert_brought_in(item));
    should.include(&items, &world.band().items(&name).await);
}

#[then(expr = "{name} {should} carry {int} item(s)")]
async fn should_carry_count(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.band().items(&name).await.len());
}

#[then(expr = "{name} {should} have {int} item(s) to discard")]
async fn should_have_to_discard(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.band().must_discard(&name).await);
}

#[then(expr = "{name} {should} have {int} XP")]
async fn should_have_xp(world: &mut World, name: Name, should: Should, xp: u32) {
    should.equal(xp, world.band().xp(&name).await);
}

#[then(expr = "{name} {should} be at level {level}")]
async fn should_be_at_level(world: &mut World, name: Name, should: Should, level: Level) {
    should.equal(*level, world.band().level(&name).await);
}

#[then(expr = "the game {should} be at level {level}")]
async fn game_should_be_at_level(world: &mut World, should: Should, level: Level) {
    should.equal(*level, world.band().game_level().await);
}

/// Those and no others, in any order. A skill that is held twice is named twice.
#[then(expr = "{name}'s skills {should} be {skills}")]
async fn skills_should_be(world: &mut World, name: Name, should: Should, skills: Skills) {
    should.be_just(&skills, &world.band().skills(&name).await);
}

#[then(expr = "{name} {should} have the skill {skill}")]
async fn should_have_skill(world: &mut World, name: Name, should: Should, skill: Skill) {
    should.include(&[*skill], &world.band().skills(&name).await);
}

#[then(expr = "{name} {should} have {int} skill(s)")]
async fn should_have_skills(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.band().count_skills(&name).await);
}

#[then(expr = "{name} {should} have more than {int} skill(s)")]
async fn should_have_more_skills(world: &mut World, name: Name, should: Should, least: usize) {
    let count = world.band().count_skills(&name).await;
    should.be_so(count > least, format_args!("there are {count}"));
}

#[then(expr = "{name} {should} have a skill to choose")]
async fn should_have_a_choice(world: &mut World, name: Name, should: Should) {
    let count = world.band().count_skills_on_offer(&name).await;
    should.be_so(count > 0, format_args!("{count} skills are on offer"));
}

/// In the oldest choice that is still to be made.
#[then(expr = "{name} {should} be offered {int} skill(s)")]
async fn should_be_offered_count(world: &mut World, name: Name, should: Should, count: usize) {
    should.equal(count, world.band().count_skills_on_offer(&name).await);
}

/// Those and no others, in the oldest choice that is still to be made.
#[then(expr = "{name} {should} be offered {skills}")]
async fn should_be_offered(world: &mut World, name: Name, should: Should, skills: Skills) {
    should.be_just(&skills, &world.band().skills_on_offer(&name).await);
}

/// `| XP | offered | takes |`. It plays as it checks: each row kills zombies up to that XP, and makes that choice.
#[then(expr = "{name} should climb the skill tree like this:")]
async fn should_climb(world: &mut World, name: Name, step: &Step) {
    let listed = |skills: &[rulebook::survivors::Skill]| skills.iter().map(ToString::to_string).collect::<Vec<_>>();
    world.band();
    world.scene.allow_acting();
    let band = world.band();
    for [xp, offered, takes] in rows(step, ["XP", "offered", "takes"]) {
        let (had, zombies) = (band.skills(&name).await.len(), parse::<u32>(xp).saturating_sub(band.xp(&name).await));
        band.act(&name, Action::Kill(zombies)).await;
        assert_same(offered, &listed(&band.skills_on_offer(&name).await).join(", "));
        if !offered.is_empty() && !takes.is_empty() {
            band.act(&name, Action::Choose(parse(takes))).await;
        }
        assert_same(takes, &listed(&band.skills(&name).await[had..]).join(", "));
    }
}

async fn items_in(world: &mut World, name: &str, place: Place) -> Vec<String> {
    match place {
        Place::Hand => world.band().in_hand(name).await,
        Place::Reserve => world.band().in_reserve(name).await,
    }
}
