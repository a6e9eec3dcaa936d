//! The race's commands, and what each is answered.

use super::table::Table;
use crate::{
    Die,
    console::{
        Chance, Console, Problem, Reply,
        style::{self, paint},
        words::{after, counted, cuts, listed, listed_with_and, not_a_command},
    },
    race::{self, Choice, Driver, DriverId, Move, Order, Outcome, Refusal, Track},
};

/// The most characters that the track is drawn in.
const WIDEST_LANE: u32 = 40;

#[derive(Debug)]
pub struct Race {
    pub game: race::Race,
    pub(super) table: Table,
}

impl Console for Race {
    fn reply(&mut self, line: &str, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        // A driver may be called anything, so a known name comes before the commands.
        let moves: Vec<_> = cuts(line).filter_map(|(name, rest)| Some((name, read_choice(rest)?))).collect();
        if let Some((id, (choice, die))) = moves.iter().find_map(|(name, rest)| Some((self.game.find(name)?, *rest))) {
            self.drive(id, choice, die.map(str::parse).transpose()?, chance)
        } else if let Some(name) = after(line, "add player") {
            self.game.join(name)?;
            Ok(Reply::new(format!("players: {}", listed(self.game.drivers().map(|(_, driver)| driver.name())))))
        } else if let Some(order) = after(line, "tick") {
            self.tick(order, chance)
        } else if line.eq_ignore_ascii_case("standings") {
            Ok(Reply::new(self.standings()))
        } else if let Some((name, _)) = moves.first() {
            Err(format!("There is no driver named {name}").into())
        } else {
            Err(not_a_command("add player NAME, tick, NAME normal, NAME super"))
        }
    }
}

impl Race {
    pub fn new(track: Track) -> Self {
        Self { game: race::Race::new(track), table: Table::default() }
    }

    fn tick(&mut self, order: &str, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        let order = match order.to_lowercase().as_str() {
            "" | "first" => Order::ChooseFirst,
            "later" => Order::ChooseLater,
            _ => return Err("Type tick, tick first or tick later".into()),
        };
        self.game.start_tick(order, || chance.die())?;
        self.table.order = order;
        if let Some(ending) = self.ending() {
            return Ok(Reply::new(ending).with_board());
        }
        let asked = self.game.drivers().map(|(_, driver)| driver).filter(|driver| driver.is_asked());
        let who = match order {
            Order::ChooseFirst => format!("Waiting for {}", listed(asked.map(Driver::name))),
            Order::ChooseLater => listed(asked.filter_map(|one| Some(format!("{} has a {}", one.name(), one.die()?)))),
        };
        Ok(Reply::new(format!("Tick {}. Normal or super? {who}", self.game.tick())))
    }

    fn drive(
        &mut self,
        id: DriverId,
        choice: Choice,
        typed: Option<Die>,
        chance: &mut dyn Chance,
    ) -> Result<Reply, Problem> {
        let driver = self.game.driver(id).ok_or(Refusal::UnknownDriver)?;
        if let Some(seen) = driver.die().filter(|seen| driver.is_asked() && typed.is_some_and(|typed| typed != *seen)) {
            return Err(format!("{} has already rolled a {seen}", driver.name()).into());
        }
        let made = match self.game.choose(id, choice, || typed.unwrap_or_else(|| chance.die())) {
            Err(closed @ Refusal::NoOpenTick) => return Err(format!("{closed}. Type tick to start one").into()),
            result => result?,
        };
        self.table.moves.insert((id, self.game.tick()), made);
        let told = tell(self.game.driver(id).ok_or(Refusal::UnknownDriver)?, made);
        if self.game.waiting() > 0 {
            return Ok(Reply::new(told));
        }
        let closing = self.ending().unwrap_or_else(|| format!("Tick {} is over", self.game.tick()));
        Ok(Reply::around_board(&told, &closing))
    }

    fn ending(&self) -> Option<String> {
        let headline = match self.game.outcome()? {
            Outcome::Won(ids) => {
                let names: Vec<_> = ids.iter().filter_map(|id| self.game.driver(*id)).map(Driver::name).collect();
                let verb = if names.len() == 1 { "wins the race" } else { "share the win" };
                paint(style::GOOD, format!("{} {verb}!", listed_with_and(&names)))
            }
            Outcome::AllWrecked | Outcome::CalledOff => paint(style::BAD, "The race ends with no winner"),
        };
        let bill = self.game.drivers().map(|(_, driver)| format!("{} {}", driver.name(), driver.steps_lost()));
        Some(format!("{headline}\nSteps lost to damage: {}", listed(bill)))
    }

    pub(super) fn standings(&self) -> String {
        let (steps, standings) = (self.game.track().steps(), self.game.standings());
        let (width, digits) = (steps.min(WIDEST_LANE), standings.len().to_string().len());
        let lane = |(rank, _, driver): &(usize, DriverId, &Driver)| {
            let car = driver.car();
            let at = (car.position.min(steps) * width / steps) as usize;
            let piece = if car.is_wrecked() { paint(style::BAD, 'X') } else { paint(style::PIECE, '>') };
            let ahead = (width as usize - at).checked_sub(1).map_or(String::new(), |left| ".".repeat(left) + "|");
            let road = "=".repeat(at) + &piece + &paint(style::FAINT, ahead);
            format!("{rank:>digits$}. {road}  step {}, {} damage  {}", car.position, car.damage, driver.name())
        };
        if standings.is_empty() {
            "Nobody has joined yet".to_owned()
        } else {
            standings.iter().map(lane).collect::<Vec<_>>().join("\n")
        }
    }
}

/// Reads `normal`, `super` or either with one more word, the die.
fn read_choice(text: &str) -> Option<(Choice, Option<&str>)> {
    let mut words = text.split(' ');
    let choice = words.next()?.parse().ok()?;
    let die = words.next();
    words.next().is_none().then_some((choice, die))
}

fn tell(driver: &Driver, Move { choice, die, steps, lost }: Move) -> String {
    let (name, car, steps) = (driver.name(), driver.car(), counted(steps, "step"));
    let lost = if lost > 0 { format!(" ({lost} lost to damage)") } else { String::new() };
    let wreck = if car.is_wrecked() { paint(style::BAD, ". The car is wrecked") } else { String::new() };
    format!(
        "{name} goes {choice} and rolls {die}: {steps}{lost}, to step {} with {} damage{wreck}",
        car.position, car.damage
    )
}
