//! Steps for the history of a game of Zombie Survivor.

use rulebook::survivors::{self as rules, Event};

use crate::{steps::prelude::*, world::Draw};

const KINDS: [&str; 8] = ["started", "added", "equipped", "wounded", "died", "level_up", "game_level", "ended"];

/// Makes this the time that the next game is given as it starts.
#[given(expr = "the clock will read {time}")]
fn clock_will_read(world: &mut World, time: Time, step: &Step) {
    world.luck.state(Draw::Time(*time), step.position.line);
}

/// A line for each event.
#[then("the history should begin with:")]
fn should_begin_with(world: &mut World, step: &Step) {
    let (history, beginning) = (history(world), doc_string(step));
    assert_same(&beginning, &history[..history.len().min(beginning.lines().count())].join("\n"));
}

/// A line for each event.
#[then("the history should end with:")]
fn should_end_with(world: &mut World, step: &Step) {
    let (history, ending) = (history(world), doc_string(step));
    assert_same(&ending, &history[history.len().saturating_sub(ending.lines().count())..].join("\n"));
}

/// One whole event, such as `Ann dies`.
#[then(expr = "the history {should} mention {string}")]
fn should_mention(world: &mut World, should: Should, event: String) {
    assert!(is_among(&event, &possible_events(world)), "no history of this game could have the line {event:?}");
    should.include(&[event], &history(world));
}

/// The kata's kinds: started, added, equipped, wounded, died, level_up, game_level and ended. Name any other as you like.
#[then(expr = "the history {should} have an event of the kind {string}")]
async fn should_have_kind(world: &mut World, should: Should, kind: String) {
    assert!(KINDS.contains(&kind.as_str()), "the kinds are {KINDS:?}");
    should.include(&[kind], &world.survivors().kinds_of_event().await);
}

#[then(expr = "the history should date the start at {time}")]
fn should_date_the_start(world: &mut World, time: Time) {
    let [Event::GameStarted(start), ..] = world.survivors().ours().history() else { panic!("it has no start") };
    let shown = humantime::format_rfc3339_seconds(*start);
    assert!(*start == *time, "in fact, it is dated {shown}. The clock is read once, as the game starts");
}

fn history(world: &mut World) -> Vec<String> {
    world.survivors().ours().history().iter().map(Event::to_string).collect()
}

/// All that could happen to the scenario's survivors and items. A misspelt event is none of these.
fn possible_events(world: &mut World) -> Vec<String> {
    let (items, game) = (world.items.clone(), world.survivors().ours());
    let mut events = [game.history(), &[Event::GameEnded], &rules::Level::ALL.map(Event::GameLevelChanged)].concat();
    for survivor in game.survivors() {
        let name = || survivor.name().to_owned();
        events.extend([Event::Wounded(name()), Event::Died(name())]);
        events.extend(rules::Level::ALL.map(|level| Event::LevelledUp(name(), level)));
        events.extend(rules::Skill::ALL.iter().map(|skill| Event::SkillGained(name(), *skill)));
        events.extend(items.iter().map(|item| Event::EquipmentAcquired(name(), item.clone())));
        events.extend(items.iter().map(|item| Event::EquipmentDiscarded(name(), item.clone())));
    }
    events.iter().map(Event::to_string).collect()
}
