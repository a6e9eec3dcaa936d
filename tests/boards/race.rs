//! The race: a lane for each car, with its damage and its last move.

use rulebook::race::{Car, Driver, Hindsight, Outcome, Race, WRECKED};

use super::*;

const HEADER: usize = 18;
const LANE: usize = 38;
const MOST_LANES: usize = 6;
/// The x of the start line and of the final. A car's nose marks its step.
const START: usize = 26;
const FINAL: usize = 280;

pub fn draw(race: &Race) -> Drawing {
    let steps = race.track().steps();
    let progress = match race.outcome() {
        Some(Outcome::Won(_)) => "The race is won".to_owned(),
        Some(Outcome::AllWrecked) => "Every car is wrecked".to_owned(),
        Some(_) => "The race is called off".to_owned(),
        None if race.tick() == 0 => "Before the first tick".to_owned(),
        None => format!("Tick {} is {}", race.tick(), if race.waiting() > 0 { "open" } else { "closed" }),
    };
    let mut parts = vec![label("The race", progress, [1, 1, 150, 15])];
    parts.push(label("The track", format_args!("Final on step {steps}"), [215, 1, 104, 15]));
    let (mut backdrop, lanes) = (String::new(), race.drivers().len().min(MOST_LANES));
    for (n, (id, driver)) in race.drivers().take(lanes).enumerate() {
        let has_won = matches!(race.outcome(), Some(Outcome::Won(winners)) if winners.contains(&id));
        let (name, car, y) = (driver.name(), driver.car(), HEADER + n * LANE);
        backdrop += &(lane(y, name, steps) + &figure("final", FINAL, y + 26, ""));
        parts.extend(driver.last_move().filter(|made| made.steps > 0).map(|made| {
            let (from, to) = (x_of(car.position - made.steps, steps), x_of(car.position, steps));
            let svg = format!(r#"<path class="b-path" d="M{from} {}H{to}"/>"#, y + 35);
            trace(format_args!("{name}'s move in tick {}", race.tick()), format_args!("{} steps", made.steps), svg)
        }));
        parts.extend(car_parts(n, name, car, steps));
        parts.extend(news(driver, has_won).map(|news| label(name, news, [228, y + 1, 91, 14])));
    }
    parts.extend(and_more(race.drivers().len(), lanes, HEADER + lanes * LANE));
    drawing(HEADER + lanes * LANE + if race.drivers().len() > lanes { 16 } else { 2 }, backdrop, parts)
}

/// The car as it was driven, beside the one that never went super.
pub fn draw_hindsight(hindsight: &Hindsight) -> Drawing {
    let cars = [("As driven", hindsight.real().last()), ("No super", hindsight.without_super().last())];
    let cars = cars.map(|(name, car)| (name, car.unwrap_or_default()));
    let steps = cars.iter().map(|(_, car)| car.position).fold(10, u32::max);
    let mut parts =
        vec![label("The race", format_args!("After tick {}", hindsight.choices().count()), [1, 1, 150, 15])];
    let mut backdrop = String::new();
    for (n, (name, car)) in cars.into_iter().enumerate() {
        backdrop += &lane(HEADER + n * LANE, name, steps);
        parts.extend(car_parts(n, name, car, steps));
    }
    drawing(HEADER + 2 * LANE + 2, backdrop, parts)
}

fn lane(y: usize, name: &str, steps: u32) -> String {
    // On a long track the marks would run together.
    let marks = (0..steps).filter(|step| steps <= 50 || *step == 0);
    let marks: String = marks.map(|step| format!("M{} {}v3", x_of(step, steps), y + 31)).collect();
    let road = rect([1, y + 17, 318, 18], "b-cell") + &format!(r#"<path class="b-slot" d="{marks}"/>"#);
    text(4, y + 8, "b-strong", &clipped(name, 12)) + &road
}

fn car_parts(n: usize, name: &str, car: Car, steps: u32) -> [Part; 3] {
    let (x, y) = (x_of(car.position, steps), HEADER + n * LANE);
    let dent = |nth: usize| figure(if nth < car.damage as usize { "cross" } else { "dot" }, 175 + 9 * nth, y + 8, "");
    let dents = text(136, y + 8, "b-faint", "damage") + &(0..WRECKED as usize).map(dent).collect::<String>();
    let body = figure("car", x, y + 26, &format!("p{n}"));
    [
        label(format_args!("{name}'s place"), format_args!("step {}", car.position), [78, y + 1, 52, 14]),
        part(format_args!("{name}'s damage"), car.damage, [132, y + 1, 95, 14], dents),
        part(format_args!("{name}'s car"), format_args!("on step {}", car.position), [x - 23, y + 17, 26, 18], body),
    ]
}

fn news(driver: &Driver, has_won: bool) -> Option<String> {
    Some(match (driver.last_move(), driver.die()) {
        _ if has_won => "has won".to_owned(),
        _ if driver.car().is_wrecked() => "is wrecked".to_owned(),
        (Some(made), _) => format!("{}, rolled {}", made.choice, made.die),
        (None, Some(die)) => format!("to choose, has {die}"),
        _ if driver.is_asked() => "to choose".to_owned(),
        _ => return None,
    })
}

/// Past the final there is room for the five steps that a car can overshoot.
fn x_of(step: u32, steps: u32) -> usize {
    let past = step.saturating_sub(steps).min(5) as usize;
    START + (FINAL - START) * step.min(steps) as usize / steps as usize + 7 * past
}
