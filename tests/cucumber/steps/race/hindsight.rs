//! Steps for one driver's race, set against their own dice driven without super.

use rulebook::race::{Car, Hindsight, Order, Payoff, Race, Track};

use crate::steps::prelude::*;

/// One move to a tick, on a track too long to finish.
#[when(expr = "a driver's moves are {moves}")]
fn moves_are(world: &mut World, moves: Moves) {
    let (mut race, mut hindsight) = (Race::new(allowed(Track::new(1000))), Hindsight::default());
    // With a second car, the race goes on after a wreck.
    let [driver, _] = ["Driver", "Bystander"].map(|name| allowed(race.join(name)));
    for wanted in moves.iter() {
        allowed(race.start_tick(Order::ChooseFirst, || world.luck.roll()));
        hindsight.record(wanted.map(|(choice, die)| allowed(race.choose(driver, choice, || die))));
    }
    let mut session = Session::new(hindsight);
    session.settle("the moves");
    world.start(Game::Hindsight(session));
}

/// `| line | by tick |`, for the lines choice, as driven and without super.
#[then("hindsight should show:")]
fn should_show(world: &mut World, step: &Step) {
    let hindsight = hindsight(world);
    let row = |line: &str, cells: Vec<String>| format!("{line} | {}", cells.join(", "));
    let position = |car: Car| car.position.to_string();
    let choices = hindsight.choices().map(|choice| choice.map_or("none".to_owned(), |choice| choice.to_string()));
    let shown = [
        row("choice", choices.collect()),
        row("as driven", hindsight.real().map(position).collect()),
        row("without super", hindsight.without_super().map(position).collect()),
    ];
    let stated: Vec<_> = rows(step, ["line", "by tick"]).iter().map(|row| row.join(" | ")).collect();
    assert_same(&stated.join("\n"), &shown.join("\n"));
}

#[then(expr = "the debt should have come due at tick {int}, and cost {int} step(s)")]
fn should_have_come_due(world: &mut World, tick: u32, behind: u32) {
    assert_is(Payoff::CameDue { tick, behind }, hindsight(world).payoff());
}

#[then(expr = "super should have paid off by {int} step(s)")]
fn should_have_paid_off(world: &mut World, ahead: u32) {
    assert_is(Payoff::PaidOff { ahead }, hindsight(world).payoff());
}

#[then(expr = "super {should} have broken even")]
fn should_have_broken_even(world: &mut World, should: Should) {
    should.equal(Payoff::BrokeEven, hindsight(world).payoff());
}

/// They never went super.
#[then(expr = "the driver {should} be free of debt")]
fn should_be_free_of_debt(world: &mut World, should: Should) {
    should.equal(Payoff::NeverBorrowed, hindsight(world).payoff());
}

fn hindsight(world: &mut World) -> &Hindsight {
    match world.game() {
        Game::Hindsight(hindsight) => hindsight,
        other => other.is_not("a list of one driver's moves"),
    }
}
