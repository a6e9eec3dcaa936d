//! The results file.

use crate::{
    online::hall::{Ending, Phase, Room, Standing},
    spreadsheet::as_text,
};

const COLUMNS: [&str; 9] = ["race", "rank", "name", "position", "damage", "steps_lost", "winner", "prize", "status"];

/// Every race that these people have run. The byte order mark tells Excel that it is UTF-8.
pub fn file(room: &Room) -> Vec<u8> {
    let mut file = Vec::from("\u{feff}");
    // Writing to memory cannot fail.
    let _ = write(room, &mut file);
    file
}

fn write(room: &Room, file: &mut Vec<u8>) -> csv::Result<()> {
    let mut file = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(file);
    file.write_record(COLUMNS)?;
    let mut write_race = |round: usize, standings: &[Standing], status: &str| {
        standings.iter().try_for_each(|standing| file.write_record(row(round, standing, status)))
    };
    for recap in room.earlier().iter().chain(room.recap()) {
        let status = if recap.ending == Ending::Ended { "ended early" } else { "finished" };
        write_race(recap.round, &recap.removed_winners, status)?;
        write_race(recap.round, &recap.standings, status)?;
    }
    match room.phase() {
        Phase::Lobby => write_race(room.round(), &room.standings(), "not started")?,
        Phase::Open | Phase::Closed => write_race(room.round(), &room.standings(), "unfinished")?,
        Phase::Over => {}
    }
    Ok(file.flush()?)
}

fn row(round: usize, standing: &Standing, status: &str) -> [String; COLUMNS.len()] {
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    [
        round.to_string(),
        standing.rank.to_string(),
        as_text(&standing.name),
        standing.car.position.to_string(),
        standing.car.damage.to_string(),
        standing.steps_lost.to_string(),
        yes_or_no(standing.has_won),
        yes_or_no(standing.has_prize),
        status.to_owned(),
    ]
}
