//! What going super did for one driver, judged on their own dice.

use super::{Car, Choice, Move};
use crate::Die;

/// One driver's race from the start line, beside the same dice driven without super.
///
/// A tick that the driver missed moves neither car. A wrecked car rolls no more dice, so in the ticks
/// after a wreck the car without super is given the least that it could have gone: one step.
///
/// ```
/// use rulebook::{Die, race::{Choice, Hindsight, Order, Payoff, Race}};
///
/// let mut race = Race::default();
/// let ann = race.join("Ann")?;
/// let mut hindsight = Hindsight::default();
/// for (choice, pips) in [(Choice::Super, 3), (Choice::Normal, 2), (Choice::Normal, 1), (Choice::Normal, 4)] {
///     let die = Die::new(pips)?;
///     race.start_tick(Order::ChooseFirst, || die)?;
///     hindsight.record(Some(race.choose(ann, choice, || die)?));
/// }
///
/// assert!(hindsight.real().map(|car| car.position).eq([3, 4, 4, 5]));
/// assert!(hindsight.without_super().map(|car| car.position).eq([1, 3, 4, 6]));
/// assert_eq!(hindsight.payoff(), Payoff::CameDue { tick: 4, behind: 1 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hindsight {
    ticks: Vec<Option<(Choice, Die)>>,
}

/// How a driver ended against their own dice driven without super.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Payoff {
    /// They never went super, so the two lines are one.
    NeverBorrowed,
    /// They ended further on.
    PaidOff {
        /// By this many steps.
        ahead: u32,
    },
    /// They went super, and ended on the same step.
    BrokeEven,
    /// They ended further back.
    CameDue {
        /// The tick, counted from 1, in which they fell behind for good.
        tick: u32,
        /// By this many steps at the end.
        behind: u32,
    },
}

impl Hindsight {
    /// Adds the next tick: the move that the driver made, or `None` if they made none.
    pub fn record(&mut self, made: Option<Move>) {
        self.ticks.push(made.map(|made| (made.choice, made.die)));
    }

    /// What the driver chose in each tick, if anything.
    pub fn choices(&self) -> impl Iterator<Item = Option<Choice>> {
        self.ticks.iter().map(|tick| tick.map(|(choice, _)| choice))
    }

    /// The car after each tick, as it was driven.
    pub fn real(&self) -> impl Iterator<Item = Car> {
        self.cars().map(|(real, _)| real)
    }

    /// The car after each tick, had every choice been normal.
    pub fn without_super(&self) -> impl Iterator<Item = Car> {
        self.cars().map(|(_, careful)| careful)
    }

    /// Compares the two after the last tick.
    pub fn payoff(&self) -> Payoff {
        let (real, careful) = self.cars().last().unwrap_or_default();
        if real.damage == 0 {
            return Payoff::NeverBorrowed;
        }
        let leads = self.cars().map(|(real, careful)| i64::from(real.position) - i64::from(careful.position));
        match (behind_from(leads), real.position.abs_diff(careful.position)) {
            (Some(tick), behind) => Payoff::CameDue { tick, behind },
            (None, 0) => Payoff::BrokeEven,
            (None, ahead) => Payoff::PaidOff { ahead },
        }
    }

    fn cars(&self) -> impl Iterator<Item = (Car, Car)> {
        self.ticks.iter().scan((Car::default(), Car::default()), |(real, careful), tick| {
            if let Some((choice, die)) = *tick {
                real.drive(choice, die);
                careful.drive(Choice::Normal, die);
            } else if real.is_wrecked() {
                careful.position += 1;
            }
            Some((*real, *careful))
        })
    }
}

/// The tick, counted from 1, from which a lead stays below zero to the end.
pub(crate) fn behind_from(leads: impl Iterator<Item = i64>) -> Option<u32> {
    leads.zip(1..).fold(None, |since, (lead, tick)| (lead < 0).then(|| since.unwrap_or(tick)))
}
