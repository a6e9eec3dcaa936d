//! Emerson's car race. The second driver is in `online/race.rs`.

use async_trait::async_trait;
use rulebook::{
    Die,
    console::{Chance as _, race::Race as Console},
    race::{self, Car, Choice, DriverId, Order, Outcome, Race, Refusal, Track},
};

use super::{Driver, Local, Scene, Snapshot};

#[async_trait(?Send)]
pub trait RaceDriver: Driver {
    async fn join(&mut self, name: &str);
    /// States part of a driver's car, and adds the driver if need be.
    async fn place(&mut self, name: &str, position: Option<u32>, damage: Option<u32>);
    async fn set_track(&mut self, steps: u32);
    async fn start_tick(&mut self, order: Order);
    async fn close_tick(&mut self);
    async fn call_off(&mut self);
    async fn remove(&mut self, name: &str);
    /// With no die, the stated luck gives one.
    async fn drive(&mut self, name: &str, choice: Choice, die: Option<Die>);

    async fn seat(&mut self, name: &str) -> Seat;
    /// The same, for a check that the dice decide. It fails if luck has thrown any of them.
    async fn stated_seat(&mut self, name: &str) -> Seat {
        self.seat(name).await
    }
    /// Best first.
    async fn standings(&mut self) -> Vec<(usize, String, Car)>;
    async fn progress(&mut self) -> Progress;
}

/// What one driver knows of their own race.
pub struct Seat {
    pub car: Car,
    pub is_asked: bool,
    pub die: Option<Die>,
    /// In the latest tick, if they drove in it.
    pub steps: Option<u32>,
    pub steps_lost: u32,
}

pub struct Progress {
    pub track: Track,
    pub tick: u32,
    pub waiting: usize,
    pub ending: Option<Ending>,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Won,
    Wrecked,
    Ended,
}

impl Local<Console> {
    pub fn race(scene: &Scene, track: Track) -> Box<Self> {
        Self::new(scene, Console::new(track))
    }

    /// Calls the library on a driver's behalf.
    pub fn play<T>(&mut self, name: &str, rule: impl FnOnce(&mut Race, DriverId) -> Result<T, Refusal>) {
        let id = self.id(name);
        self.call(|console| rule(&mut console.game, id));
    }

    /// A new driver joins with this car.
    pub fn join_with(&mut self, name: &str, car: Car) {
        self.call(|console| console.game.join_with(name, car));
    }

    /// For a stranger, an id that this race does not have, so that the refusal is the library's own.
    fn id(&self, name: &str) -> DriverId {
        let (race, mut other) = (&self.console.game, Race::default());
        let mut ids = (0..).map(|n| other.join(&n.to_string()).expect("the name is free"));
        race.find(name).or_else(|| ids.find(|id| race.driver(*id).is_none())).expect("the ids never run out")
    }

    fn driver(&self, name: &str) -> &race::Driver {
        self.console.game.driver(self.id(name)).unwrap_or_else(|| panic!("{name} is not in the race"))
    }

    /// Sets the race up again on this track, with each car as `car_of` says.
    fn lay_out_again(&mut self, steps: u32, car_of: impl Fn(DriverId, Car) -> Car) {
        assert!(self.console.game.tick() == 0, "the race is under way: state this before the first tick");
        self.call(|console| {
            let mut again = Race::new(Track::new(steps)?);
            for (id, driver) in console.game.drivers() {
                again.join_with(driver.name(), car_of(id, driver.car()))?;
            }
            console.game = again;
            Ok::<_, Refusal>(())
        });
    }
}

#[async_trait(?Send)]
impl RaceDriver for Local<Console> {
    async fn join(&mut self, name: &str) {
        self.act(&format!("add player {name}"), |console| console.game.join(name).map(|_| None));
    }

    async fn place(&mut self, name: &str, position: Option<u32>, damage: Option<u32>) {
        let Some(known) = self.console.game.find(name) else {
            return self.join_with(name, Car { position: position.unwrap_or(0), damage: damage.unwrap_or(0) });
        };
        let restated = |old: u32, new: Option<u32>| {
            assert!(
                old == 0 || new.is_none_or(|new| new == old),
                "this would throw away what is stated of {name}'s car"
            );
            new.unwrap_or(old)
        };
        let old = self.driver(name).car();
        let new = Car { position: restated(old.position, position), damage: restated(old.damage, damage) };
        self.lay_out_again(self.console.game.track().steps(), |id, car| if id == known { new } else { car });
    }

    async fn set_track(&mut self, steps: u32) {
        let old = self.console.game.track();
        assert!(
            old == Track::default() || old.steps() == steps,
            "this would throw away the track of {} steps",
            old.steps()
        );
        self.lay_out_again(steps, |_, car| car);
    }

    async fn start_tick(&mut self, order: Order) {
        let (line, mut luck) =
            (if order == Order::ChooseFirst { "tick" } else { "tick later" }, self.scene.luck.clone());
        self.act(line, |console| console.game.start_tick(order, || luck.die()).map(|()| None));
    }

    async fn close_tick(&mut self) {
        self.call(|console| console.game.close_tick());
    }

    async fn call_off(&mut self) {
        self.call(|console| console.game.call_off());
    }

    async fn remove(&mut self, name: &str) {
        self.play(name, Race::remove);
    }

    async fn drive(&mut self, name: &str, choice: Choice, die: Option<Die>) {
        let (id, mut luck) = (self.id(name), self.scene.luck.clone());
        let line = format!("{name} {choice} {}", die.map(|die| die.to_string()).unwrap_or_default());
        if self
            .act(&line, |console| console.game.choose(id, choice, || die.unwrap_or_else(|| luck.die())).map(|_| None))
        {
            self.scene.luck.note_roll();
            assert_rolled(name, die, self.driver(name).die());
        }
    }

    async fn seat(&mut self, name: &str) -> Seat {
        let driver = self.driver(name);
        let (steps, steps_lost) = (driver.last_move().map(|made| made.steps), driver.steps_lost());
        Seat { car: driver.car(), is_asked: driver.is_asked(), die: driver.die(), steps, steps_lost }
    }

    async fn standings(&mut self) -> Vec<(usize, String, Car)> {
        let standings = self.console.game.standings().into_iter();
        standings.map(|(rank, _, driver)| (rank, driver.name().to_owned(), driver.car())).collect()
    }

    async fn progress(&mut self) -> Progress {
        let race = &self.console.game;
        let ending = race.outcome().map(|outcome| match outcome {
            Outcome::Won(_) => Ending::Won,
            Outcome::AllWrecked => Ending::Wrecked,
            _ => Ending::Ended,
        });
        Progress { track: race.track(), tick: race.tick(), waiting: race.waiting(), ending }
    }
}

#[async_trait(?Send)]
impl Driver for Local<Console> {
    async fn type_line(&mut self, line: &str) {
        self.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        end(self, winner).await;
    }

    async fn players(&mut self) -> Vec<String> {
        self.console.game.drivers().map(|(_, driver)| driver.name().to_owned()).collect()
    }

    async fn winners(&mut self) -> Vec<String> {
        let Some(Outcome::Won(ids)) = self.console.game.outcome() else { return Vec::new() };
        ids.iter().filter_map(|id| Some(self.console.game.driver(*id)?.name().to_owned())).collect()
    }

    async fn is_over(&mut self) -> bool {
        self.console.game.outcome().is_some()
    }

    async fn snapshot(&mut self) -> Snapshot {
        Snapshot::Race(self.console.game.clone())
    }
}

/// The winner goes normal in tick after tick, while the others stay put. With no winner, the race is called off.
pub async fn end(race: &mut dyn RaceDriver, winner: Option<&str>) {
    let Some(name) = winner else { return race.call_off().await };
    if !race.has_player(name).await {
        race.join(name).await;
    }
    for _ in 0..race.progress().await.track.steps() {
        if race.is_over().await {
            break;
        }
        race.start_tick(Order::ChooseFirst).await;
        race.drive(name, Choice::Normal, Die::new(2).ok()).await;
        if race.progress().await.waiting > 0 {
            race.close_tick().await;
        }
    }
}

/// A die that was seen before the choice is the one that counts, whatever a step says.
pub fn assert_rolled(name: &str, stated: Option<Die>, seen: Option<Die>) {
    if let Some((stated, seen)) = stated.zip(seen) {
        assert!(stated == seen, "{name} had already rolled {seen}");
    }
}
