//! Steps for Zombie Survivor.

use std::time::SystemTime;

use super::prelude::*;
use crate::drivers::survivors::{Action, KINDS_OF_EVENT, SurvivorsDriver};

impl World {
    pub(super) fn band(&mut self) -> &mut dyn SurvivorsDriver {
        let Game::Survivors(driver) = self.game("survivors") else { unreachable!() };
        driver.as_mut()
    }

    /// The band, with this survivor in it.
    async fn band_with(&mut self, name: &str) -> &mut dyn SurvivorsDriver {
        self.band().introduce(name).await;
        self.band()
    }
}

#[given(expr = "a( new) game of Zombie Survivor")]
fn new_game(world: &mut World) {
    world.start_afresh("survivors");
}

/// Makes up the wounds. It adds the survivor if need be, as the next four do.
#[given(expr = "{names} is/are dead")]
async fn make_dead(world: &mut World, names: Names) {
    for name in names.iter() {
        world.band_with(name).await.reach(name, Action::Wound, "alive", false.into()).await;
    }
}

#[given(expr = "{name} has {number} wound(s)")]
async fn give_wounds(world: &mut World, name: Name, wounds: Number) {
    world.band_with(&name).await.reach(&name, Action::Wound, "wounds", (*wounds).into()).await;
}

/// Makes up the kills.
#[given(expr = "{name} has {number} XP/experience( point)(s)")]
async fn give_xp(world: &mut World, name: Name, xp: Number) {
    let had: u32 = world.band_with(&name).await.fact(&name, "xp").await;
    world.band().reach(&name, Action::Kill(xp.saturating_sub(had)), "xp", (*xp).into()).await;
}

/// Makes up the fewest kills that it takes.
#[given(expr = "{name}( has) is/reaches/reached {level}")]
async fn give_level(world: &mut World, name: Name, level: Level) {
    world.band_with(&name).await.reach(&name, Action::Kill(1), "level", level.0.into()).await;
}

#[given(expr = "{name}( is) carries/carrying {things}")]
async fn give_items(world: &mut World, name: Name, items: Things) {
    world.band_with(&name).await;
    picks_up(world, name, List(items.0)).await;
}

/// Makes up the items: Item 1, Item 2 and so on.
#[given(expr = "{name}( is) carries/carrying {number} item(s)")]
async fn give_some_items(world: &mut World, name: Name, items: Number) {
    let had = world.band_with(&name).await.fact::<Vec<String>>(&name, "items").await.len();
    for n in had..items.count() {
        world.band().act(&name, Action::Equip(&format!("Item {}", n + 1))).await;
    }
    assert_is(items.count(), world.band().fact::<Vec<String>>(&name, "items").await.len());
}

#[when(expr = "{name}( has)( tries to) join(s)/joined the survivors( again)")]
async fn joins(world: &mut World, name: Name) {
    world.band().act(&name, Action::Add).await;
}

#[when(expr = "{name}( has) is/was/been/gets wounded{times}")]
async fn is_wounded(world: &mut World, name: Name, times: Times) {
    // Even no wounds at all are dealt in a game.
    let band = world.band();
    for _ in 0..*times {
        band.act(&name, Action::Wound).await;
    }
}

#[when(expr = "{name}( has) takes/took/taken/receives/received {number} wound(s)")]
async fn takes_wounds(world: &mut World, name: Name, wounds: Number) {
    is_wounded(world, name, Times(*wounds)).await;
}

/// Of as many wounds as it takes.
#[when(expr = "{names}( has)( have)( both) die(s)/died")]
async fn dies(world: &mut World, names: Names) {
    for name in names.iter() {
        world.band().reach(name, Action::Wound, "alive", false.into()).await;
    }
}

#[when(expr = "{name}( has)( tries to) pick(s)/picked up {list}")]
async fn picks_up(world: &mut World, name: Name, items: List) {
    for item in items.iter() {
        world.band().act(&name, Action::Equip(item)).await;
    }
}

#[when(expr = "{name}( has)( tries to) discard(s)/discarded/drop(s)/dropped {list}")]
async fn discards(world: &mut World, name: Name, items: List) {
    for item in items.iter() {
        world.band().act(&name, Action::Discard(item)).await;
    }
}

#[when(expr = "{name}( has)( tries to) kill(s)/killed {number}( more) zombie(s)")]
async fn kills(world: &mut World, name: Name, zombies: Number) {
    world.band().act(&name, Action::Kill(*zombies)).await;
}

#[when(expr = "{name}( has)( tries to) choose(s)/chose/chosen/picks/takes (the )(skill ){skill}( skill)")]
async fn chooses(world: &mut World, name: Name, skill: Skill) {
    world.band().act(&name, Action::Choose(*skill)).await;
}

/// The newest go first.
#[when(expr = "{name} gets rid of whatever is too much to carry")]
async fn discards_excess(world: &mut World, name: Name) {
    world.band().discard_excess(&name).await;
}

/// Takes that skill whenever it is offered, and otherwise another.
#[when(expr = "{name} kills {number} zombies, choosing {skill} if possible")]
async fn kills_and_chooses(world: &mut World, name: Name, zombies: Number, skill: Skill) {
    world.band().kill_and_choose(&name, *zombies, *skill).await;
}

#[when(expr = "{name} kills zombies until he/she/they gain(s) {skill}")]
async fn kills_until(world: &mut World, name: Name, skill: Skill) {
    world.band().kill_until_gaining(&name, *skill).await;
}

#[then(expr = "{names} {is} alive")]
async fn is_alive(world: &mut World, names: Names, is: Is) {
    assert_alive(world, *is, &names).await;
}

#[then(expr = "{names} {is} dead")]
async fn is_dead(world: &mut World, names: Names, is: Is) {
    assert_alive(world, is.flipped_if(true), &names).await;
}

#[then(expr = "{name} {has} {number} wound(s)")]
async fn has_wounds(world: &mut World, name: Name, has: Has, wounds: Number) {
    has.counts(&wounds, world.band().fact(&name, "wounds").await);
}

#[then(expr = "{name} {has} {number} action(s)( a turn)( per turn)")]
async fn has_actions(world: &mut World, name: Name, has: Has, actions: Number) {
    has.counts(&actions, world.band().fact(&name, "actions").await);
}

/// That many and no more.
#[then(expr = "{name} {can} carry {number} item(s)")]
async fn capacity(world: &mut World, name: Name, can: Can, items: Number) {
    let capacity: u32 = world.band().fact(&name, "capacity").await;
    let is_so = if can.is_affirmed { capacity == *items } else { capacity >= *items };
    can.that(is_so, format_args!("there is room for {capacity}"));
}

#[then(expr = "{name} {has} room for {number} in hand and {number} in reserve")]
async fn room(world: &mut World, name: Name, has: Has, in_hand: Number, in_reserve: Number) {
    has.equals([*in_hand, *in_reserve], world.band().fact(&name, "room").await);
}

/// Those and no others.
#[then(expr = "{name}{not} hold(s)/keep(s) {list} in {slot}")]
async fn holds(world: &mut World, name: Name, not: Not, items: List, slot: Slot) {
    not.lists(&items, &world.band().fact::<Vec<_>>(&name, *slot).await);
}

/// Those and no others.
#[then(expr = "{name} {has} {things} in {slot}")]
async fn has_in(world: &mut World, name: Name, has: Has, items: Things, slot: Slot) {
    holds(world, name, Not(*has), List(items.0), slot).await;
}

#[then(expr = "{name}'s {slot} {is} empty")]
async fn slot_is_empty(world: &mut World, name: Name, slot: Slot, is: Is) {
    is.equals(Vec::<String>::new(), world.band().fact(&name, *slot).await);
}

/// Those, and maybe others.
#[then(expr = "{name}{not} carry/carries/carrying {things}")]
async fn carries(world: &mut World, name: Name, not: Not, items: Things) {
    let carried: Vec<String> = world.band().fact(&name, "items").await;
    if items.exactly().is_empty() { not.lists(&items, &carried) } else { not.includes(&items, &carried) }
}

#[then(expr = "{name}{not} carry/carries/carrying/has/have {number} item(s){place}")]
async fn carries_count(world: &mut World, name: Name, not: Not, items: Number, place: Place) {
    not.counts(&items, world.band().fact::<Vec<String>>(&name, *place).await.len());
}

#[then(expr = "{name}( still) must discard {number} item(s)")]
async fn must_discard(world: &mut World, name: Name, items: Number) {
    assert_is(*items, world.band().fact(&name, "must_discard").await);
}

#[then(expr = "{name} {has} {number} XP/experience( point)(s)")]
async fn has_xp(world: &mut World, name: Name, has: Has, xp: Number) {
    has.counts(&xp, world.band().fact(&name, "xp").await);
}

#[then(expr = "{name}('s level) {is} {level}")]
async fn level_is(world: &mut World, name: Name, is: Is, level: Level) {
    is.equals(level.0, world.band().fact(&name, "level").await);
}

#[then(expr = "the game('s)( level) {is} {level}")]
async fn game_level(world: &mut World, is: Is, level: Level) {
    is.equals(level.0, world.band().game_fact("level").await);
}

/// Those and no others, in the order gained.
#[then(expr = "{name}'s skills {is} {list}")]
async fn skills_are(world: &mut World, name: Name, is: Is, skills: List) {
    assert_skills(world, *is, &name, "skills", &skills).await;
}

#[then(expr = "{name} {has}( the)( skill) {skill}( skill)")]
async fn has_skill(world: &mut World, name: Name, has: Has, skill: Skill) {
    let skills: Vec<String> = world.band().fact(&name, "skills").await;
    has.that(skills.contains(&skill.to_string()), format_args!("the skills are {skills:?}"));
}

#[then(expr = "{name} {has} {number} skill(s)")]
async fn has_skills(world: &mut World, name: Name, has: Has, skills: Number) {
    has.counts(&skills, world.band().fact::<Vec<String>>(&name, "skills").await.len());
}

#[then(expr = "{name} {has} more than {number} skills")]
async fn has_more_skills(world: &mut World, name: Name, has: Has, least: Number) {
    let skills: Vec<String> = world.band().fact(&name, "skills").await;
    has.that(skills.len() > least.count(), format_args!("the skills are {skills:?}"));
}

#[then(expr = "{name} {is} offered {number} skill(s)")]
async fn is_offered(world: &mut World, name: Name, is: Is, skills: Number) {
    is.counts(&skills, world.band().fact::<Vec<String>>(&name, "offered").await.len());
}

#[then(expr = "{name} {can} choose from/between {list}")]
async fn may_choose(world: &mut World, name: Name, can: Can, skills: List) {
    assert_skills(world, *can, &name, "offered", &skills).await;
}

#[then("the history is:")]
async fn history_is(world: &mut World, step: &Step) {
    assert_same(&doc_string(step), &story(world).await.join("\n"));
}

#[then("the history ends with:")]
async fn history_ends(world: &mut World, step: &Step) {
    let (story, ending) = (story(world).await, doc_string(step));
    assert_same(&ending, &story[story.len().saturating_sub(ending.lines().count())..].join("\n"));
}

#[then(expr = "the history{not} end(s) with {text}")]
async fn history_ends_with_line(world: &mut World, not: Not, line: Text) {
    not.equals(Some(line.0), story(world).await.pop());
}

#[then(expr = "the history{not} include(s)/contain(s)/mention(s)/record(s)/show(s)/say(s) (that ){text}")]
async fn history_includes(world: &mut World, not: Not, phrase: Text) {
    not.mentions(&phrase, &story(world).await.join("\n"));
}

#[then(expr = "the history {has} {number} event(s)/entry/entries/line(s)")]
async fn history_length(world: &mut World, has: Has, events: Number) {
    has.counts(&events, story(world).await.len());
}

/// One of its lines, in the present or the past.
#[then(expr = "the history records/shows/says that {event}")]
async fn history_records(world: &mut World, event: Event) {
    let story = story(world).await;
    assert!(story.iter().any(|line| line.eq_ignore_ascii_case(&event)), "the history is:\n{}", story.join("\n"));
}

/// The kata's kinds: started, added, equipped, wounded, died, level_up, game_level and ended.
#[then(expr = "the history {has} an event of the kind {text}")]
async fn history_has_kind(world: &mut World, has: Has, kind: Text) {
    assert!(KINDS_OF_EVENT.contains(&kind.as_str()), "the kinds are {KINDS_OF_EVENT:?}");
    let kinds: Vec<String> = world.band().game_fact("history").await;
    has.that(kinds.contains(&kind), format_args!("its events are {kinds:?}"));
}

#[then(expr = "the history dates the start at {time}")]
async fn started_at(world: &mut World, time: Time) {
    assert_is(*time, world.band().game_fact::<SystemTime>("started_at").await);
}

async fn story(world: &mut World) -> Vec<String> {
    world.band().game_fact("story").await
}

async fn assert_alive(world: &mut World, claim: Claim, names: &Items) {
    for name in names.iter() {
        let is_alive = world.band().fact(name, "alive").await;
        claim.that(is_alive, format_args!("{name} is {}", if is_alive { "alive" } else { "dead" }));
    }
}

async fn assert_skills(world: &mut World, claim: Claim, name: &str, field: &str, skills: &Items) {
    // A misspelt skill is never there, so its denial would always pass.
    skills.exactly().iter().for_each(|skill| assert_same(skill, &parse::<Skill>(skill).to_string()));
    claim.lists(skills, &world.band().fact::<Vec<_>>(name, field).await);
}
