//! Steps for one driver's race, set against their own dice driven without super.

use rulebook::race::{Car, Hindsight, Order, Payoff, Race, Track};

use crate::steps::prelude::*;

/// One move to a tick, such as `super 4`, or `none`.
#[when(expr = "a driver's moves are/were {list}")]
fn moves_are(world: &mut World, moves: List) {
    let mut race = Race::new(Track::new(1000).expect("the longest track"));
    let [driver, _] = ["Driver", "Bystander"].map(|name| race.join(name).expect("the name is free"));
    let mut hindsight = Hindsight::default();
    for made in moves.iter() {
        race.start_tick(Order::ChooseFirst, || unreachable!()).expect("the race goes on");
        let made =
            made.split_once(' ').map(|(choice, die)| race.choose(driver, *parse::<Choice>(choice), || parse(die)));
        hindsight.record(made.transpose().unwrap_or_else(|refusal| panic!("{refusal}")));
    }
    world.samples.hindsight = Some(hindsight);
}

#[then("in hindsight:")]
fn in_hindsight(world: &mut World, step: &Step) {
    let hindsight = hindsight(world);
    let row = |name: &str, cells: Vec<String>| [name.to_owned(), cells.join(", ")];
    let position = |car: Car| car.position.to_string();
    let choices = hindsight.choices().map(|choice| choice.map_or("none".to_owned(), |choice| choice.to_string()));
    let rows = [
        row("choice", choices.collect()),
        row("as driven", hindsight.real().map(position).collect()),
        row("without super", hindsight.without_super().map(position).collect()),
    ];
    assert_rows(step, ["line", "by tick"], rows);
}

#[then(expr = "the debt came due at tick {number}, and cost {number} step(s)")]
fn came_due(world: &mut World, tick: Number, steps: Number) {
    assert_is(Payoff::CameDue { tick: *tick, behind: *steps }, hindsight(world).payoff());
}

#[then(expr = "super paid off by {number} step(s)")]
fn paid_off(world: &mut World, steps: Number) {
    assert_is(Payoff::PaidOff { ahead: *steps }, hindsight(world).payoff());
}

#[then(expr = "super {has} broken even")]
fn broke_even(world: &mut World, has: Has) {
    has.equals(Payoff::BrokeEven, hindsight(world).payoff());
}

#[then(expr = "the driver {is} free of debt")]
fn never_borrowed(world: &mut World, is: Is) {
    is.equals(Payoff::NeverBorrowed, hindsight(world).payoff());
}

fn hindsight(world: &World) -> &Hindsight {
    world.samples.hindsight.as_ref().expect("no step has said what the driver's moves were")
}
