//! Each driver, and the whole room, against their own dice driven without super.

use std::{cmp::Ordering, iter};

use serde::Serialize;

use super::{
    Absent, Entrant, Totals,
    words::{about, counted, tally},
};
use crate::{
    prose::{Verdict, is_stranded},
    race::{Car, Choice, Driver, Hindsight, Payoff, Race, hindsight::behind_from},
};

/// Everybody who drove counts: a tick that a driver missed moves neither of their two cars.
#[derive(Clone, Serialize)]
pub struct OwnDice {
    drivers: usize,
    /// Average steps, at the start and after each tick.
    real: Vec<f64>,
    without_super: Vec<f64>,
    /// The tick from which the first line stays below the second.
    due_tick: Option<u32>,
    headline: String,
    notes: Vec<String>,
    /// At the start and after each tick.
    #[serde(skip)]
    so_far: Vec<Average>,
}

/// The average of those who have driven by one point of a race.
#[derive(Clone, Copy, Default)]
pub struct Average {
    supers: f64,
    /// How far ahead of their own dice.
    lead: f64,
}

/// One driver's two lines.
#[derive(Serialize)]
pub struct Personal {
    real: Vec<u32>,
    without_super: Vec<u32>,
    due_tick: Option<u32>,
    verdict: String,
    bill: String,
}

impl OwnDice {
    pub(super) fn of(race: &Race, ticks: usize, drivers: &[Entrant], absent: Absent) -> Self {
        let real = Totals::of(ticks, drivers.iter().map(|one| one.seat.hindsight().real()));
        let careful = Totals::of(ticks, drivers.iter().map(|one| one.seat.hindsight().without_super()));
        let leads = || real.ticks().zip(careful.ticks()).map(|(real, careful)| real - careful);
        let mut tallies = vec![(0, 0); ticks];
        for one in drivers {
            // Every first move goes a step, and damage is the count of supers.
            for ((started, supers), car) in tallies.iter_mut().zip(one.seat.hindsight().real()) {
                *started += u32::from(car.position > 0);
                *supers += car.damage;
            }
        }
        let average = |((started, supers), lead): ((u32, u32), i64)| {
            let count = f64::from(started.max(1));
            Average { supers: f64::from(supers) / count, lead: lead as f64 / count }
        };
        let mut room = Self {
            drivers: drivers.len(),
            real: real.averages(drivers.len()),
            without_super: careful.averages(drivers.len()),
            due_tick: behind_from(leads()),
            headline: String::new(),
            notes: notes(race, drivers, absent),
            so_far: iter::once(Average::default()).chain(tallies.into_iter().zip(leads()).map(average)).collect(),
        };
        room.headline = room.headline(drivers.iter().filter(|one| is_stranded(race, one.driver)).count());
        room
    }

    pub fn after(&self, tick: usize) -> Average {
        self.so_far[tick]
    }

    fn headline(&self, stranded: usize) -> String {
        if self.drivers == 0 {
            return "Nobody drove.".to_owned();
        }
        let Average { supers, lead } = self.after(self.so_far.len() - 1);
        if supers == 0.0 {
            return "Nobody went super, so there was no debt to pay.".to_owned();
        }
        let gap = about(lead.abs(), "step");
        if let Some(tick) = self.due_tick {
            return format!("Super cost the average driver {gap}. The debt came due at tick {tick}.");
        }
        let place = if lead > 0.0 { format!("{gap} ahead") } else { "level".to_owned() };
        let price =
            if stranded > 0 { format!(", but had wrecked {}", counted(stranded, "car")) } else { String::new() };
        format!("When the race ended, super had the average driver {place}{price}.")
    }
}

impl Average {
    pub fn compared_with(self, before: Self) -> String {
        format!(
            "The average driver took {} before, and {} this time. Super {} before, and {} this time.",
            about(before.supers, "super"),
            about(self.supers, "super"),
            before.effect(),
            self.effect(),
        )
    }

    fn effect(self) -> String {
        match self.lead.partial_cmp(&0.0) {
            Some(Ordering::Less) => format!("cost them {}", about(-self.lead, "step")),
            Some(Ordering::Greater) => format!("gained them {}", about(self.lead, "step")),
            _ => "made no difference".to_owned(),
        }
    }
}

fn notes(race: &Race, drivers: &[Entrant], absent: Absent) -> Vec<String> {
    let mut counts = [(0, "ended behind their own dice"), (0, "ended level"), (0, "ended ahead")];
    for one in drivers {
        match one.seat.hindsight().payoff() {
            Payoff::CameDue { .. } => counts[0].0 += 1,
            Payoff::BrokeEven => counts[1].0 += 1,
            Payoff::PaidOff { .. } => counts[2].0 += 1,
            Payoff::NeverBorrowed => {}
        }
    }
    let borrowers: usize = counts.iter().map(|(count, _)| count).sum();
    let wrecks = drivers.iter().filter(|one| is_stranded(race, one.driver)).count();
    let notes = [
        (borrowers, format!("{borrowers} of {} went super: {}.", counted(drivers.len(), "driver"), tally(&counts))),
        (wrecks, format!("Super wrecked {} short of the final.", counted(wrecks, "car"))),
        (absent.never_drove + absent.removed, format!("Left out: {}.", tally(&absent.reasons()))),
    ];
    notes.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note).collect()
}

impl Personal {
    /// `None` for a player who never drove.
    pub fn of(race: &Race, driver: &Driver, hindsight: &Hindsight) -> Option<Self> {
        hindsight.choices().flatten().next()?;
        let payoff = hindsight.payoff();
        Some(Self {
            real: from_the_line(hindsight.real()),
            without_super: from_the_line(hindsight.without_super()),
            due_tick: if let Payoff::CameDue { tick, .. } = payoff { Some(tick) } else { None },
            verdict: Verdict::on(race, driver, payoff).in_full,
            bill: bill(driver, hindsight),
        })
    }
}

fn from_the_line(cars: impl Iterator<Item = Car>) -> Vec<u32> {
    iter::once(0).chain(cars.map(|car| car.position)).collect()
}

/// What super gained, less what damage and a wreck cost, adds up to the gap between the two lines.
fn bill(driver: &Driver, hindsight: &Hindsight) -> String {
    let Car { position, damage } = driver.car();
    let steps = |count: u32| if count == 0 { "no steps".to_owned() } else { counted(count, "step") };
    let lost = format!("Damage cost you {}", steps(driver.steps_lost()));
    if damage == 0 {
        return format!("You never went super. {lost}.");
    }
    let is_idle = |(choice, car): &(Option<Choice>, Car)| choice.is_none() && car.is_wrecked();
    let idle = hindsight.choices().zip(hindsight.real()).filter(is_idle).count() as u32;
    let wreck = if idle > 0 { format!(", and standing wrecked at least {idle} more") } else { String::new() };
    let careful = hindsight.without_super().last().unwrap_or_default().position;
    let gained = steps((position + driver.steps_lost() + idle).saturating_sub(careful));
    let place = match position.cmp(&careful) {
        Ordering::Less => format!("{} behind", careful - position),
        Ordering::Equal => "level".to_owned(),
        Ordering::Greater => format!("{} ahead", position - careful),
    };
    format!(
        "You went super {}, which gained you {gained}. {lost}{wreck}. That leaves you {place}.",
        counted(damage, "time")
    )
}
