//! Steps for the history of a game of Zombie Survivor.

use rulebook::survivors::{self, Event};

use crate::{drivers::Draw, steps::prelude::*};

const KINDS: [&str; 8] = ["started", "added", "equipped", "wounded", "died", "level_up", "game_level", "ended"];

/// Makes this the time that the next game is given as it starts.
#[given(expr = "the clock will read {time}")]
fn clock_will_read(world: &mut World, time: Time) {
    world.scene.luck.add(Draw::Time(*time));
}

/// A line for each event.
#[then("the history should be:")]
fn should_be(world: &mut World, step: &Step) {
    assert_same(&doc_string(step), &story(world).join("\n"));
}

#[then("the history should begin with:")]
fn should_begin_with(world: &mut World, step: &Step) {
    let (story, beginning) = (story(world), doc_string(step));
    assert_same(&beginning, &story[..story.len().min(beginning.lines().count())].join("\n"));
}

#[then("the history should end with:")]
fn should_end_with(world: &mut World, step: &Step) {
    let (story, ending) = (story(world), doc_string(step));
    assert_same(&ending, &story[story.len().saturating_sub(ending.lines().count())..].join("\n"));
}

#[then(expr = "the last event {should} be {string}")]
fn last_should_be(world: &mut World, should: Should, line: String) {
    assert_names_are_known(world, &line);
    should.equal(Some(line), story(world).pop());
}

#[then(expr = "the history {should} mention {string}")]
fn should_mention(world: &mut World, should: Should, phrase: String) {
    assert_names_are_known(world, &phrase);
    should.mention(&phrase, &story(world).join("\n"));
}

#[then(expr = "the history {should} have {int} event(s)")]
fn should_have_events(world: &mut World, should: Should, events: usize) {
    should.equal(events, story(world).len());
}

/// The kata's kinds: started, added, equipped, wounded, died, level_up, game_level and ended. Name any other as you like.
#[then(expr = "the history {should} have an event of the kind {string}")]
async fn should_have_kind(world: &mut World, should: Should, kind: String) {
    assert!(KINDS.contains(&kind.as_str()), "the kinds are {KINDS:?}");
    should.include(&[kind], &world.band().kinds_of_event().await);
}

#[then(expr = "the history should date the start at {time}")]
fn should_date_the_start(world: &mut World, time: Time) {
    assert_is(Some(&Event::GameStarted(*time)), world.band().local().console.game.history().first());
}

fn story(world: &mut World) -> Vec<String> {
    world.band().local().story()
}

/// Each word with a capital must be in the history, be one of the game's own, or have been brought in by a step.
fn assert_names_are_known(world: &mut World, phrase: &str) {
    let levels = survivors::Level::ALL.map(|level| level.to_string());
    let skills = survivors::Skill::ALL.iter().map(ToString::to_string);
    let known = story(world).into_iter().chain(levels).chain(skills).collect::<Vec<_>>().join(" ");
    for word in phrase.split(' ').filter(|word| word.starts_with(char::is_uppercase) && !known.contains(word)) {
        world.scene.assert_brought_in(word);
    }
}
