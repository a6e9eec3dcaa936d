//! Released phrases that the features have other words for. `tests/runner/legacy.feature` uses each one.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    drivers::{Driver as _, survivors::Action},
    steps::{console::command, luck, prelude::*, race, shared},
};

// Two facts in one step

#[then(regex = r#"^("[^"]*"|[^ "]+) is( still)? (alive|dead) with ([0-9]+|no|a|one|two) wounds?$"#)]
async fn health(world: &mut World, name: Name, _still: String, state: String, wounds: Number) {
    let actual = if world.band().fact(&name, "alive").await { "alive" } else { "dead" };
    assert_is((state.as_str(), *wounds), (actual, world.band().fact(&name, "wounds").await));
}

#[then(expr = "{name} is( still)( now) {level} with {number} XP")]
async fn level_and_xp(world: &mut World, name: Name, level: Level, xp: Number) {
    assert_is((level.0, *xp), (world.band().fact(&name, "level").await, world.band().fact(&name, "xp").await));
}

#[then(expr = "the guess is {right} and the score is( still)( now) {number}")]
async fn guess_and_score(world: &mut World, right: Right, score: Number) {
    assert_is((*right, score.count()), (world.quiz().last_guess().await.1, world.quiz().score().await));
}

// One odd name

#[when(expr = "somebody joins the race as {name} followed by a zero-width space")]
async fn joins_invisibly(world: &mut World, name: Name) {
    race::joins_with_characters(world, Text(format!("{}\u{200b}", *name))).await;
}

// A Then that plays

#[then(expr = "{name} climbs the skill tree like this:")]
async fn climbs(world: &mut World, name: Name, step: &Step) {
    world.band().fact::<u32>(&name, "xp").await;
    world.scene.allow_acting();
    let band = world.band();
    for [xp, offered, takes] in rows(step, ["XP", "offered", "takes"]) {
        let had = band.fact::<Vec<String>>(&name, "skills").await.len();
        let zombies = parse::<u32>(xp).saturating_sub(band.fact(&name, "xp").await);
        band.act(&name, Action::Kill(zombies)).await;
        let on_offer: Vec<String> = band.fact(&name, "offered").await;
        if !on_offer.is_empty() && !takes.is_empty() {
            band.act(&name, Action::Choose(*parse::<Skill>(takes))).await;
        }
        let gained = band.fact::<Vec<String>>(&name, "skills").await.split_off(had);
        assert_same(
            &format!("{xp} | {offered} | {takes}"),
            &format!("{xp} | {} | {}", on_offer.join(", "), gained.join(", ")),
        );
    }
}

// The command as "it"

#[when(expr = "it is sent {}")]
async fn is_sent(world: &mut World, what: String) {
    match what.starts_with('"') {
        true => command::sends(world, parse(&what)).await,
        false => command::sends_nonsense(world, what).await,
    }
}

#[when("it is killed")]
async fn is_killed(world: &mut World) {
    command::killed(world).await;
}

#[when("its output is closed")]
fn output_closed(world: &mut World) {
    command::output_closed(world);
}

#[then(expr = "it answers {text} before its input ends")]
async fn answers(world: &mut World, reply: Text) {
    command::answers(world, reply).await;
}

// The online race in words of its own

#[when(expr = "{names}( has)( have) joins/joined online")]
async fn joins_online(world: &mut World, names: Names) {
    assert_online(world);
    shared::names_join(world, names, TheGame(Some("race"))).await;
}

#[given(expr = "the server will roll {list}")]
fn will_roll(world: &mut World, faces: List) {
    luck::dice_will_show(world, faces);
}

#[when(expr = "the organizer starts a {word} tick online")]
async fn starts_tick(world: &mut World, order: String) {
    world.online.start_tick_with(json!({ "order": order })).await;
}

#[when("these ticks are played online:")]
async fn ticks_are_played(world: &mut World, step: &Step) {
    assert_online(world);
    race::ticks_are_played(world, step).await;
}

#[when(expr = "the organizer removes {name} online")]
async fn removes(world: &mut World, name: Name) {
    assert_online(world);
    race::removes(world, name).await;
}

#[when(regex = "^the organizer presses ([a-z]+)$")]
async fn presses(world: &mut World, control: String) {
    world.online.command(&format!("POST /api/races/CODE/{control}"), Value::Null).await;
}

#[then("there is room for another race")]
async fn has_room(world: &mut World) {
    world.scene.allow_acting();
    assert!(world.online.command("POST /api/races", Value::Null).await.is_some(), "there is not");
}

#[then(expr = "however often the prize is drawn, it goes to the same one of {names}")]
async fn prize(world: &mut World, names: Names) {
    world.scene.allow_acting();
    let mut drawn = BTreeSet::new();
    for _ in 0..20 {
        presses(world, "prize".to_owned()).await;
        drawn.extend(world.online.projector().await["result"]["prize"].as_str().map(str::to_owned));
    }
    assert!(drawn.len() == 1 && names.iter().any(|name| drawn.contains(name)), "it went to {drawn:?}");
}

// In these two, the earlier requests are set-up, and only the last is the action that may change nothing.

#[when("the organizer starts the first tick twice over")]
async fn starts_twice(world: &mut World) {
    world.online.start_tick_with(json!({ "after": 0 })).await;
    world.mark_unchanged().await;
    world.online.start_tick_with(json!({ "after": 0 })).await;
}

#[when("players join online until one is refused")]
async fn join_until_refused(world: &mut World) {
    for n in 0..100 {
        world.mark_unchanged().await;
        world.online.join(&format!("Guest {n}")).await;
        if world.scene.refusal().is_some() {
            return;
        }
    }
    panic!("a hundred players joined, and none was refused");
}

/// These phrases must not start a race of the library's.
fn assert_online(world: &World) {
    assert!(!world.online.code.is_empty(), "there is no race online");
}
