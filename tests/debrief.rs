//! Plays seeded rooms of every kind, and checks each line and sentence of the debrief against what was played.

#![cfg(feature = "online")]

#[allow(dead_code, reason = "only plain requests are needed here")]
#[path = "support/client.rs"]
mod client;

use clap::Parser;
use client::Client;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rulebook::{
    Die,
    online::{Options, Server},
    race::{Car, Choice, DriverId, Order, Race, Track},
};
use serde_json::{Value, json};

const CODE: &str = "BCDF";
/// How many phones are checked in each room.
const PHONES: usize = 8;

/// How one person plays.
#[derive(Clone, Copy)]
struct Habit {
    /// The chance of going super in a tick.
    greed: f64,
    /// The chance of missing a tick.
    absence: f64,
    first_tick: usize,
    last_tick: usize,
}

const STEADY: Habit = Habit { greed: 0.0, absence: 0.0, first_tick: 1, last_tick: usize::MAX };

struct Player {
    habit: Habit,
    id: DriverId,
    has_driven: bool,
    /// How much further the dice of their supers were than normal moves.
    gained: u32,
    /// At the start and after each tick.
    cars: Vec<Car>,
    without_super: Vec<u32>,
}

struct Room {
    track: u32,
    is_called_off: bool,
    players: Vec<Player>,
    debrief: Value,
}

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    options: Options,
}

#[tokio::test]
async fn rooms_of_one_mind() {
    for players in [1, 3, 8, 600] {
        for greed in [0.0, 0.3, 1.0] {
            let room = Room::checked(1, 22, &vec![Habit { greed, ..STEADY }; players], 40).await;
            assert_eq!(room.debrief["habits"]["note"], Value::Null);
        }
    }
}

#[tokio::test]
async fn random_rooms() {
    for seed in 0..200 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let habits: Vec<_> = (0..rng.random_range(1..12)).map(|_| random_habit(rng)).collect();
        Room::checked(seed, rng.random_range(10..30), &habits, rng.random_range(0..25)).await;
    }
}

#[tokio::test]
async fn latecomers_and_walkaways_are_not_careful_drivers() {
    let kinds = [
        (200, Habit { greed: 1.0, ..STEADY }),
        (250, STEADY),
        (70, Habit { first_tick: 3, ..STEADY }),
        (60, Habit { last_tick: 2, ..STEADY }),
        (20, Habit { absence: 1.0, ..STEADY }),
    ];
    let habits: Vec<_> = kinds.into_iter().flat_map(|(count, habit)| vec![habit; count]).collect();
    let room = Room::checked(2, 22, &habits, 40).await;
    let habits = &room.debrief["habits"];
    assert_line(&habits["heavy"]["steps"], room.players[..200].iter().map(Player::real));
    assert_line(&habits["light"]["steps"], room.players[200..450].iter().map(Player::real));
    let note =
        "Left out of heavy against light: 70 joined late, 60 missed more than one tick in five and 20 never drove.";
    assert_eq!(habits["note"], note);
}

fn random_habit(rng: &mut StdRng) -> Habit {
    Habit {
        greed: [0.0, 0.1, 0.5, 1.0][rng.random_range(0..4)],
        absence: [0.0, 0.0, 0.0, 0.2, 1.0][rng.random_range(0..5)],
        first_tick: if rng.random_bool(0.2) { rng.random_range(2..6) } else { 1 },
        last_tick: if rng.random_bool(0.2) { rng.random_range(1..8) } else { usize::MAX },
    }
}

impl Player {
    fn real(&self) -> Vec<u32> {
        self.cars.iter().map(|car| car.position).collect()
    }

    fn car(&self) -> Car {
        self.cars[self.cars.len() - 1]
    }

    fn leads(&self) -> Vec<f64> {
        self.real()
            .into_iter()
            .zip(&self.without_super)
            .map(|(real, careful)| f64::from(real) - f64::from(*careful))
            .collect()
    }
}

impl Room {
    /// The organizer ends the race if it outlasts `most_ticks`.
    async fn checked(seed: u64, track: u32, habits: &[Habit], most_ticks: usize) -> Self {
        println!("seed {seed}, {} players", habits.len());
        let mut room = Self { track, is_called_off: false, players: Vec::new(), debrief: Value::Null };
        let events = room.play(&mut StdRng::seed_from_u64(seed), habits, most_ticks);
        let folder = tempfile::tempdir().unwrap();
        let records: String = events.iter().map(|event| format!("{}\n", json!([CODE, event]))).collect();
        let header = r#"{"format":"rulebook journal","version":1}"#;
        std::fs::write(folder.path().join("journal.jsonl"), format!("{header}\n{records}")).unwrap();
        let arguments = ["host", "--bind=127.0.0.1", "--port=0", "--data", folder.path().to_str().unwrap()];
        let options = CommandLine::parse_from(arguments).options;
        let server = Server::open(&options, Some("key".to_owned()), || Die::roll(&mut rand::rng())).unwrap();
        let client = Client { port: server.address.port() };
        let serving = tokio::spawn(server.run());
        let view = async |secret: &str| {
            client.call(&format!("GET /api/races/{CODE}"), secret, Value::Null).await.unwrap().json()
        };

        room.debrief = view("key").await["hall"]["debrief"].take();
        room.check_own_dice();
        room.check_habits();
        for (seat, player) in room.players.iter().enumerate().take(PHONES) {
            room.check_phone(player, &view(&format!("{seat:032x}")).await["me"]["own_dice"]);
        }
        serving.abort();
        room
    }

    /// Returns the events of the journal.
    fn play(&mut self, rng: &mut StdRng, habits: &[Habit], most_ticks: usize) -> Vec<Value> {
        let mut race = Race::new(Track::new(self.track).unwrap());
        let mut events = vec![json!({ "opened": { "track": self.track } })];
        for tick in 1..=most_ticks {
            for habit in habits.iter().filter(|habit| habit.first_tick == tick) {
                let seat = self.players.len();
                let name = format!("Driver {seat}");
                events.push(json!({ "joined": { "name": name, "token": format!("{seat:032x}") } }));
                let id = race.join(&name).unwrap();
                let cars = vec![Car::default(); tick];
                self.players.push(Player {
                    habit: *habit,
                    id,
                    has_driven: false,
                    gained: 0,
                    cars,
                    without_super: vec![0; tick],
                });
            }
            if race.start_tick(Order::ChooseFirst, || Die::roll(rng)).is_err() {
                break;
            }
            events.push(json!({ "ticked": { "order": "choose-first" } }));
            for (seat, player) in self.players.iter_mut().enumerate() {
                let mut careful_steps = u32::from(player.car().is_wrecked());
                if careful_steps == 0 && tick <= player.habit.last_tick && !rng.random_bool(player.habit.absence) {
                    let choice = if rng.random_bool(player.habit.greed) { Choice::Super } else { Choice::Normal };
                    let die = race.choose(player.id, choice, || Die::roll(rng)).unwrap().die.pips();
                    events.push(json!({ "chose": { "seat": seat, "choice": choice.to_string(), "die": die } }));
                    careful_steps = if die % 2 == 1 { 1 } else { 2 };
                    player.gained += if choice == Choice::Super { u32::from(die) - careful_steps } else { 0 };
                    player.has_driven = true;
                }
                player.cars.push(race.driver(player.id).unwrap().car());
                player.without_super.push(player.without_super[tick - 1] + careful_steps);
            }
            events.extend(race.close_tick().ok().map(|()| json!("closed")));
            if race.outcome().is_some() {
                return events;
            }
        }
        self.is_called_off = true;
        events.push(json!("ended"));
        events
    }

    fn is_stranded(&self, player: &Player) -> bool {
        player.car().is_wrecked() && player.car().position < self.track
    }

    fn check_own_dice(&self) {
        let shown = &self.debrief["own_dice"];
        let headline = shown["headline"].as_str().unwrap();
        let drivers: Vec<_> = self.players.iter().filter(|player| player.has_driven).collect();
        assert_eq!(shown["drivers"], drivers.len());
        assert_eq!(headline == "Nobody drove.", drivers.is_empty());
        assert_eq!(shown["notes"], json!(self.notes(&drivers)));
        if drivers.is_empty() {
            return;
        }
        assert_line(&shown["real"], drivers.iter().map(|player| player.real()));
        assert_line(&shown["without_super"], drivers.iter().map(|player| player.without_super.clone()));

        let leads = averages(drivers.iter().map(|player| player.leads()));
        let lead = leads[leads.len() - 1];
        assert_eq!(shown["due_tick"], json!(due_tick(&leads)));
        let stranded = drivers.iter().filter(|player| self.is_stranded(player)).count();
        if drivers.iter().all(|player| player.car().damage == 0) {
            assert_eq!(headline, "Nobody went super, so there was no debt to pay.");
        } else if let Some(tick) = due_tick(&leads) {
            assert_steps(headline, "Super cost the average driver ", -lead);
            assert!(headline.ends_with(&format!("came due at tick {tick}.")), "{headline}");
        } else {
            assert_eq!(headline.contains(" level"), lead == 0.0, "{headline}");
            assert_eq!(headline.contains(&format!("wrecked {stranded} car")), stranded > 0, "{headline}");
            if lead > 0.0 {
                assert_steps(headline, "super had the average driver ", lead);
                assert!(headline.contains(" ahead"), "{headline}");
            }
        }
    }

    fn notes(&self, drivers: &[&Player]) -> Vec<String> {
        let plural = |count| if count == 1 { "" } else { "s" };
        let borrowers = drivers.iter().filter(|player| player.car().damage > 0);
        let leads: Vec<_> = borrowers.filter_map(|player| player.leads().pop()).collect();
        let mut notes = Vec::new();
        let mut endings: Vec<_> = [(-1, "behind their own dice"), (0, "level"), (1, "ahead")]
            .map(|(sign, words)| (leads.iter().filter(|lead| (**lead as i32).signum() == sign).count(), words))
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, words)| format!("{count} ended {words}"))
            .collect();
        if let Some(last) = endings.pop() {
            let endings = if endings.is_empty() { last } else { format!("{} and {last}", endings.join(", ")) };
            notes.push(format!(
                "{} of {} driver{} went super: {endings}.",
                leads.len(),
                drivers.len(),
                plural(drivers.len())
            ));
        }
        let stranded = drivers.iter().filter(|player| self.is_stranded(player)).count();
        if stranded > 0 {
            notes.push(format!("Super wrecked {stranded} car{} short of the final.", plural(stranded)));
        }
        if self.players.len() > drivers.len() {
            notes.push(format!("Left out: {} never drove.", self.players.len() - drivers.len()));
        }
        notes
    }

    fn check_habits(&self) {
        let shown = &self.debrief["habits"];
        let lesson = shown["lesson"].as_str().unwrap();
        let [heavy, light] = ["heavy", "light"].map(|group| shown[group]["drivers"].as_u64().unwrap_or(0));
        let left_out: u64 = shown["left_out"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        assert_eq!(heavy + light + left_out, self.players.len() as u64);
        assert_eq!(numbers_in(shown["note"].as_str().unwrap_or_default()).sum::<f64>(), left_out as f64);
        let half_time = shown["half_time"].as_u64().unwrap() as usize;
        let early = self.players.iter().filter(|player| player.cars[half_time].damage >= 2).count() as u64;
        assert!(heavy <= early && early <= heavy + left_out, "{early} went super twice by then: {shown}");

        assert_eq!(lesson.starts_with("No heavy against light"), heavy == 0 || light == 0, "{lesson}");
        assert_eq!(lesson.contains("twice or more"), heavy > 0 && light == 0, "{lesson}");
        assert_eq!(lesson.contains("at most once"), heavy == 0 && light > 0, "{lesson}");
        if heavy == 0 || light == 0 {
            return;
        }
        let pairs = line(&shown["heavy"]["steps"]).zip(line(&shown["light"]["steps"]));
        let leads: Vec<_> = pairs.map(|(heavy, light)| heavy - light).collect();
        let lead = leads[leads.len() - 1];
        let claim = match due_tick(&leads) {
            Some(tick) if leads.iter().any(|lead| *lead > 0.0) => {
                format!("led for a time, fell behind at tick {tick},")
            }
            Some(_) => "never led".to_owned(),
            None if lead > 0.0 => "ahead of light users".to_owned(),
            None => "ended level".to_owned(),
        };
        assert!(lesson.contains(&claim), "{lesson} is not true of {leads:?}");
        if lead != 0.0 {
            assert_steps(lesson, "ended ", lead.abs());
        }
    }

    fn check_phone(&self, player: &Player, shown: &Value) {
        if !player.has_driven {
            return assert_eq!(*shown, Value::Null);
        }
        assert_eq!(shown["real"], json!(player.real()));
        assert_eq!(shown["without_super"], json!(player.without_super));
        let leads = player.leads();
        let lead = leads[leads.len() - 1];
        assert_eq!(shown["due_tick"], json!(due_tick(&leads)));
        let verdict = shown["verdict"].as_str().unwrap();
        let claims = [
            ("borrowed no speed".to_owned(), player.car().damage == 0),
            (format!("came due at tick {}.", due_tick(&leads).unwrap_or(0)), lead < 0.0),
            (" behind".to_owned(), lead < 0.0),
            (" level".to_owned(), lead == 0.0 && player.car().damage > 0),
            (" ahead".to_owned(), lead > 0.0),
            ("wrecked".to_owned(), lead > 0.0 && self.is_stranded(player)),
            ("paid off".to_owned(), lead > 0.0 && !self.is_stranded(player) && !self.is_called_off),
        ];
        for (claim, is_true) in claims {
            assert_eq!(verdict.contains(&claim), is_true, "{verdict} is not true of {leads:?}");
        }
        if lead != 0.0 {
            assert_steps(verdict, "You ended ", lead.abs());
        }
        let bill = shown["bill"].as_str().unwrap();
        let after = |words| {
            let word = bill.split_once(words).and_then(|(_, rest)| rest.split(' ').next());
            word.and_then(|word| word.parse().ok()).unwrap_or(0.0)
        };
        assert_eq!(after("gained you "), f64::from(player.gained), "{bill}");
        assert_eq!(after("gained you ") - after("cost you ") - after("at least "), lead, "{bill}");
        assert_eq!(after("leaves you "), lead.abs(), "{bill}");
    }
}

/// The tick after the last one in which the lead was not below zero, if there is such a tick.
fn due_tick(leads: &[f64]) -> Option<usize> {
    leads.iter().rposition(|lead| *lead >= 0.0).map(|tick| tick + 1).filter(|tick| *tick < leads.len())
}

fn averages(lines: impl Iterator<Item = Vec<f64>>) -> Vec<f64> {
    let lines: Vec<_> = lines.collect();
    (0..lines[0].len()).map(|tick| lines.iter().map(|line| line[tick]).sum::<f64>() / lines.len() as f64).collect()
}

fn line(shown: &Value) -> impl Iterator<Item = f64> {
    shown.as_array().unwrap().iter().map(|steps| steps.as_f64().unwrap())
}

fn numbers_in(text: &str) -> impl Iterator<Item = f64> {
    text.split(' ').filter_map(|word| word.parse().ok())
}

#[track_caller]
fn assert_line(shown: &Value, lines: impl Iterator<Item = Vec<u32>>) {
    let expected = averages(lines.map(|line| line.into_iter().map(f64::from).collect()));
    let is_close = line(shown).zip(&expected).all(|(shown, expected)| (shown - expected).abs() < 0.0051);
    assert!(is_close && line(shown).count() == expected.len(), "{shown} is not {expected:?}");
}

/// The number that follows `words` is `steps`, to one decimal.
#[track_caller]
fn assert_steps(sentence: &str, words: &str, steps: f64) {
    let rest = sentence.split_once(words).unwrap_or_else(|| panic!("{sentence} does not say {words}")).1;
    let said = numbers_in(rest).next().unwrap();
    let is_true = if rest.starts_with("less than") { steps < said } else { said > 0.0 && (said - steps).abs() < 0.061 };
    assert!(is_true, "{sentence} is not true of {steps} steps");
}
