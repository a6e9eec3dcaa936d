//! Heavy against light users of super.
//!
//! Unlike a driver's own dice, this sets people against each other. A missed tick would look like careful
//! driving, so only those who drove much the same ticks are compared.

use serde::Serialize;

use super::{
    Absent, Entrant, Totals, average,
    words::{about, counted, tally},
};
use crate::race::hindsight::behind_from;

/// A heavy user goes super this often by half-time.
const HEAVY: u32 = 2;
/// A driver may miss one tick in this many, and still be compared.
const FORGIVEN: usize = 5;

#[derive(Clone, Serialize)]
pub struct Habits {
    #[serde(flatten)]
    split: Split,
    left_out: LeftOut,
    /// What the two groups show, or why there are not two.
    lesson: String,
    /// Who was left out, if anybody was.
    note: Option<String>,
}

#[derive(Clone, Serialize)]
struct Split {
    half_time: usize,
    heavy: Option<Group>,
    light: Option<Group>,
}

#[derive(Clone, Serialize)]
struct Group {
    drivers: usize,
    /// On average, at the start and after each tick.
    steps: Vec<f64>,
    steps_lost: f64,
    #[serde(skip)]
    totals: Totals,
}

#[derive(Clone, Default, Serialize)]
struct LeftOut {
    #[serde(flatten)]
    absent: Absent,
    joined_late: usize,
    head_start: usize,
    missed_ticks: usize,
}

/// A last dash is not counted against a driver, but it takes two ticks to be a heavy user.
fn half_of(ticks: usize) -> usize {
    ticks.div_ceil(2).max(HEAVY as usize).min(ticks)
}

impl Habits {
    /// Of the `raced` ticks, a driver is blamed for missing only those that were `owed`.
    pub(super) fn of(drivers: &[Entrant], absent: Absent, ticks: usize, raced: &[usize], owed: &[usize]) -> Self {
        let start = raced.first().copied().unwrap_or(1);
        let mut left_out = LeftOut { absent, ..LeftOut::default() };
        let mut compared = Vec::new();
        for one in drivers {
            if one.seat.first_tick() as usize > start {
                left_out.joined_late += 1;
            } else if one.seat.hindsight().choices().take(start - 1).any(|choice| choice.is_some()) {
                left_out.head_start += 1;
            } else if missed(one, owed) * FORGIVEN > owed.len() {
                left_out.missed_ticks += 1;
            } else {
                compared.push(*one);
            }
        }
        let half_time = raced[..half_of(raced.len())].last().copied().unwrap_or(0);
        let split = Split::of(compared.into_iter(), half_time, ticks);
        Self { lesson: split.lesson(), note: left_out.note(), split, left_out }
    }
}

/// The ticks in which anybody drove, from the first that was more than half as busy as the busiest.
/// Those before it were a trial, or were played while the room was still filling.
pub(super) fn raced_ticks(drivers: &[Entrant], ticks: usize) -> Vec<usize> {
    let mut moves = vec![0; ticks];
    for one in drivers {
        for (count, choice) in moves.iter_mut().zip(one.seat.hindsight().choices()) {
            *count += usize::from(choice.is_some());
        }
    }
    let busiest = moves.iter().copied().max().unwrap_or(0);
    let raced = moves.into_iter().zip(1..).skip_while(|(count, _)| count * 2 <= busiest);
    raced.filter(|(count, _)| *count > 0).map(|(_, tick)| tick).collect()
}

/// A wrecked car is not asked, so it misses nothing.
fn missed(one: &Entrant, owed: &[usize]) -> usize {
    let hindsight = one.seat.hindsight();
    let ticks = hindsight.choices().zip(hindsight.real()).zip(1..);
    ticks
        .filter(|((choice, car), tick)| choice.is_none() && !car.is_wrecked() && owed.binary_search(tick).is_ok())
        .count()
}

impl Split {
    fn of<'a>(drivers: impl Iterator<Item = Entrant<'a>>, half_time: usize, ticks: usize) -> Self {
        // Damage is the count of supers.
        let is_heavy = |one: &Entrant| one.seat.hindsight().real().take(half_time).any(|car| car.damage >= HEAVY);
        let (heavy, light): (Vec<_>, Vec<_>) = drivers.partition(is_heavy);
        Self { half_time, heavy: Group::of(&heavy, ticks), light: Group::of(&light, ticks) }
    }

    fn lesson(&self) -> String {
        let alone = |group: &Group, habit: &str| {
            let drivers = counted(group.drivers, "driver");
            format!("No heavy against light: the {drivers} compared went super {habit} by tick {}.", self.half_time)
        };
        match (&self.heavy, &self.light) {
            (Some(heavy), Some(light)) => race_between(heavy, light),
            (Some(heavy), None) => alone(heavy, "twice or more"),
            (None, Some(light)) => alone(light, "at most once"),
            (None, None) => "No heavy against light: nobody drove the whole race.".to_owned(),
        }
    }
}

fn race_between(heavy: &Group, light: &Group) -> String {
    // Cross-multiplied, so that the sign is exact.
    let lead = |(ours, theirs): (i64, i64)| ours * light.drivers as i64 - theirs * heavy.drivers as i64;
    let leads = || heavy.totals.ticks().zip(light.totals.ticks()).map(lead);
    let last = leads().last().unwrap_or(0);
    let gap = about(last.abs() as f64 / (heavy.drivers as f64 * light.drivers as f64), "step");
    match behind_from(leads()) {
        Some(tick) if leads().any(|lead| lead > 0) => {
            format!("Heavy users led for a time, fell behind at tick {tick}, and ended {gap} behind light users.")
        }
        Some(_) => format!("Heavy users never led, and ended {gap} behind light users."),
        None if last > 0 => format!("Heavy users ended {gap} ahead of light users."),
        None => "Heavy and light users ended level.".to_owned(),
    }
}

impl Group {
    fn of(drivers: &[Entrant], ticks: usize) -> Option<Self> {
        let totals = Totals::of(ticks, drivers.iter().map(|one| one.seat.hindsight().real()));
        (!drivers.is_empty()).then(|| Self {
            drivers: drivers.len(),
            steps: totals.averages(drivers.len()),
            steps_lost: average(drivers.iter().map(|one| one.driver.steps_lost()).sum(), drivers.len()),
            totals,
        })
    }
}

impl LeftOut {
    fn note(&self) -> Option<String> {
        let [never_drove, removed] = self.absent.reasons();
        let reasons = tally(&[
            (self.joined_late, "joined late"),
            (self.head_start, "had a head start"),
            (self.missed_ticks, "missed more than one tick in five"),
            never_drove,
            removed,
        ]);
        (!reasons.is_empty()).then(|| format!("Left out of heavy against light: {reasons}."))
    }
}
