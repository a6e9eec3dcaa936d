//! What a race leaves behind: the chart, and the results file.

use std::io;

use serde_json::{Value, json};

use super::room::{Room, Seat};
use crate::race::{Car, Driver};

/// The average step at each tick, for heavy and for light users of super.
pub fn chart(room: &Room) -> Value {
    let ticks = room.closed_ticks as usize;
    let half_time = ticks.div_ceil(2).max(2).min(ticks);
    let took_part = room.seated().filter(|(seat, _)| !seat.is_late && seat.chosen.is_some());
    // Damage is the count of supers.
    let (heavy, light): (Vec<_>, Vec<_>) =
        took_part.partition(|(seat, _)| seat.trail[..half_time].last().is_some_and(|car| car.damage >= 2));
    let line = |group: &[(&Seat, &Driver)]| {
        let average = |total: u32| (f64::from(total) * 100.0 / group.len() as f64).round() / 100.0;
        let at_tick = |tick: usize| average(group.iter().map(|(seat, _)| seat.trail[tick].position).sum());
        (!group.is_empty()).then(|| {
            json!({
                "drivers": group.len(),
                "steps": std::iter::once(0.0).chain((0..ticks).map(at_tick)).collect::<Vec<_>>(),
                "steps_lost": average(group.iter().map(|(_, driver)| driver.steps_lost()).sum()),
            })
        })
    };
    json!({ "half_time": half_time, "heavy": line(&heavy), "light": line(&light) })
}

/// One row of the results.
pub struct Standing {
    rank: usize,
    name: String,
    car: Car,
    steps_lost: u32,
    has_won: bool,
    has_prize: bool,
}

impl Standing {
    pub fn all(room: &Room) -> Vec<Self> {
        let prize = room.prize.and_then(|seat| room.seats[seat].driver);
        let standings = room.race.standings().into_iter().map(|(rank, id, driver)| Self {
            rank,
            name: driver.name().to_owned(),
            car: driver.car(),
            steps_lost: driver.steps_lost(),
            has_won: room.winning_drivers().binary_search(&id).is_ok(),
            has_prize: prize == Some(id),
        });
        standings.collect()
    }
}

/// Every race that these people have run. The byte order mark tells Excel that it is UTF-8.
pub fn results_file(room: &Room) -> io::Result<Vec<u8>> {
    let mut file =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::from("\u{feff}"));
    file.write_record(["race", "rank", "name", "position", "damage", "steps_lost", "winner", "prize"])?;
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" };
    for (standings, race) in room.earlier.iter().chain([&Standing::all(room)]).zip(1u32..) {
        for Standing { rank, name, car, steps_lost, has_won, has_prize } in standings {
            file.serialize((
                race,
                rank,
                as_text(name),
                car.position,
                car.damage,
                steps_lost,
                yes_or_no(*has_won),
                yes_or_no(*has_prize),
            ))?;
        }
    }
    file.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A leading apostrophe stops a spreadsheet from reading a name as a formula or a number.
fn as_text(name: &str) -> String {
    let is_risky = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || !name.contains(char::is_alphabetic) && name.is_ascii();
    if is_risky { format!("'{name}") } else { name.to_owned() }
}
