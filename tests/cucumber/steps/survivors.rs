//! Steps for Zombie Survivor.

use std::time::SystemTime;

use cucumber::{gherkin::Step, given, then, when};
use rulebook::survivors::{Event, Game, Refusal, Room, Survivor};

use super::{
    World,
    parameters::{List, Name, Names, Number, Skill, Time},
    tables::{assert_is, assert_list, assert_same, doc_string, parse, rows},
};

impl World {
    fn band(&self) -> &Game {
        self.last.assert_no_surprise();
        self.band.as_ref().expect("no game of Zombie Survivor has started")
    }

    /// Also checks that an action returns just the events that it adds to the history.
    fn in_band(&mut self, action: impl FnOnce(&mut Game) -> Result<Vec<Event>, Refusal>) {
        if self.band.is_none() {
            new_game(self);
        }
        let known = self.band().history().len();
        if let Some(events) = self.band.as_mut().and_then(|game| self.last.attempt(game, action)) {
            assert_is(&self.band().history()[known..], &events);
        }
    }

    fn survivor(&self, name: &str) -> &Survivor {
        self.band().survivor(name).unwrap_or_else(|refusal| panic!("{refusal}"))
    }

    fn story(&self) -> Vec<String> {
        self.band().history().iter().map(Event::to_string).collect()
    }
}

#[given("a new game of Zombie Survivor")]
fn new_game(world: &mut World) {
    world.band = Some(Game::start(world.chance.time.take().unwrap_or(SystemTime::UNIX_EPOCH)));
}

#[given(expr = "the survivors are {names}")]
fn survivors_are(world: &mut World, names: Names) {
    names.0.into_iter().for_each(|name| joins(world, Name(name)));
}

#[when(expr = "{name} joins the survivors")]
fn joins(world: &mut World, name: Name) {
    world.in_band(|game| game.add(&name));
}

#[given(expr = "{name} is wounded")]
#[when(expr = "{name} is wounded")]
fn wounded(world: &mut World, name: Name) {
    wounded_times(world, name, Number(1));
}

#[when(expr = "{name} is wounded {number} time(s)")]
fn wounded_times(world: &mut World, name: Name, times: Number) {
    (0..*times).for_each(|_| world.in_band(|game| game.wound(&name)));
}

#[given(expr = "{name} has died")]
#[when(expr = "{name} dies")]
fn has_died(world: &mut World, name: Name) {
    wounded_times(world, Name(name.clone()), Number(2));
    assert!(!world.survivor(&name).is_alive(), "{} has survived two wounds", *name);
}

#[given(expr = "{name} picks up {list}")]
#[when(expr = "{name} picks up {list}")]
fn picks_up(world: &mut World, name: Name, items: List) {
    items.iter().for_each(|item| world.in_band(|game| game.equip(&name, item)));
}

#[when(expr = "{name} discards {list}")]
fn discards(world: &mut World, name: Name, items: List) {
    items.iter().for_each(|item| world.in_band(|game| game.discard(&name, item)));
}

#[given(expr = "{name} kills {number} zombie(s)")]
#[when(expr = "{name} kills {number} zombie(s)")]
fn kills(world: &mut World, name: Name, zombies: Number) {
    world.in_band(|game| game.kill(&name, *zombies));
}

#[when(expr = "{name} chooses {skill}")]
fn chooses(world: &mut World, name: Name, skill: Skill) {
    world.in_band(|game| game.choose(&name, *skill));
}

#[then(expr = "{name} climbs the skill tree like this:")]
fn climbs(world: &mut World, name: Name, step: &Step) {
    for [xp, offered, takes] in rows(step, ["XP", "offered", "takes"]) {
        let (had, zombies) = (world.survivor(&name).skills().len(), parse::<u32>(xp) - world.survivor(&name).xp());
        world.in_band(|game| game.kill(&name, zombies));
        let on_offer = world.survivor(&name).skills_on_offer();
        if !on_offer.is_empty() && !takes.is_empty() {
            world.in_band(|game| game.choose(&name, *parse::<Skill>(takes)));
        }
        let list = |skills: &[_]| skills.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let actual = format!("{xp} | {} | {}", list(&on_offer), list(&world.survivor(&name).skills()[had..]));
        assert_same(&format!("{xp} | {offered} | {takes}"), &actual);
    }
}

#[then(expr = "{name} is {word} with {number} wound(s)")]
fn health(world: &mut World, name: Name, state: String, wounds: Number) {
    let survivor = world.survivor(&name);
    assert_is(
        (state.as_str(), wounds.count()),
        (if survivor.is_alive() { "alive" } else { "dead" }, survivor.wounds()),
    );
}

#[then(expr = "{name} has {number} action(s) a turn")]
fn has_actions(world: &mut World, name: Name, actions: Number) {
    assert_is(actions.count(), world.survivor(&name).actions());
}

#[then(expr = "{name} can carry {number} item(s)")]
fn capacity(world: &mut World, name: Name, items: Number) {
    assert_is(items.count(), world.survivor(&name).capacity());
}

#[then(expr = "{name} has room for {number} in hand and {number} in reserve")]
fn room(world: &mut World, name: Name, in_hand: Number, in_reserve: Number) {
    assert_is(Room { in_hand: in_hand.count(), in_reserve: in_reserve.count() }, world.survivor(&name).room());
}

#[then(expr = "{name} holds {list} in hand")]
fn in_hand(world: &mut World, name: Name, items: List) {
    assert_list(&items, world.survivor(&name).in_hand());
}

#[then(expr = "{name} keeps {list} in reserve")]
fn in_reserve(world: &mut World, name: Name, items: List) {
    assert_list(&items, world.survivor(&name).in_reserve());
}

#[then(expr = "{name} must discard {number} item(s)")]
fn must_discard(world: &mut World, name: Name, items: Number) {
    assert_is(items.count(), world.survivor(&name).must_discard());
}

#[then(expr = "{name} is {word} with {number} XP")]
fn level_is(world: &mut World, name: Name, level: String, xp: Number) {
    let survivor = world.survivor(&name);
    assert_is((level, *xp), (survivor.level().to_string(), survivor.xp()));
}

#[then(expr = "{name}'s skills are {list}")]
fn skills_are(world: &mut World, name: Name, skills: List) {
    assert_list(&skills, world.survivor(&name).skills());
}

#[then(expr = "{name} may choose from {list}")]
fn may_choose(world: &mut World, name: Name, skills: List) {
    assert_list(&skills, world.survivor(&name).skills_on_offer());
}

#[then(expr = "the band has {number} survivor(s)")]
fn band_size(world: &mut World, survivors: Number) {
    assert_is(survivors.count(), world.band().survivors().len());
}

#[then(expr = "the game level is {word}")]
fn game_level(world: &mut World, level: String) {
    assert_same(&level, &world.band().level().to_string());
}

#[then("the game has ended")]
fn ended(world: &mut World) {
    assert!(world.band().has_ended(), "the game goes on");
}

#[then("the game has not ended")]
fn not_ended(world: &mut World) {
    assert!(!world.band().has_ended(), "the game has ended");
}

#[then("the history is:")]
fn history_is(world: &mut World, step: &Step) {
    assert_same(doc_string(step), &world.story().join("\n"));
}

#[then("the history ends with:")]
fn history_ends(world: &mut World, step: &Step) {
    let (story, lines) = (world.story(), doc_string(step).split('\n').count());
    assert_same(doc_string(step), &story[story.len().saturating_sub(lines)..].join("\n"));
}

#[then(expr = "the history dates the start at {time}")]
fn started_at(world: &mut World, time: Time) {
    assert_is(Some(&Event::GameStarted(*time)), world.band().history().first());
}
