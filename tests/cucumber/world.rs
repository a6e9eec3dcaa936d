//! Everything that one scenario has set up and seen. Each scenario gets a new World.

use std::collections::BTreeMap;

use cucumber::gherkin::StepType;
use rulebook::{battleship::Fleet, console, higher_lower::Deck};

use crate::{
    drivers::{
        Driver, Factories, Local, Scene,
        command::Command,
        goose::GooseDriver,
        higher_lower::{QuizDriver, Round},
        online::Online,
        survivors::SurvivorsDriver,
        terminal::Terminal,
    },
    harness::{Outcome, Status, StepInfo},
    judge::solution::Log,
};

#[derive(cucumber::World)]
#[world(init = Self::empty)]
pub struct World {
    /// The stated luck, and what the last action came to.
    pub scene: Scene,
    pub factories: Factories,
    /// What somebody else's program was sent, and what its driver has found.
    pub log: Log,
    pub command: Command,
    pub terminal: Option<Terminal>,
    pub online: Online,
    pub deck_file: Option<Deck>,
    pub deck_notes: Vec<String>,
    pub samples: Samples,
    /// At most one of each kind. The last is the game in play.
    games: Vec<Entry>,
    /// The first game that a step of the scenario is about.
    pub own_game: &'static str,
    /// How everything stood before the last action, if a step is going to ask.
    before: Option<Snapshot>,
}

type Snapshot = BTreeMap<&'static str, String>;
type Start = fn(&World) -> Game;

pub enum Game {
    Goose(Box<dyn GooseDriver>),
    Race(Box<Local<console::race::Race>>),
    /// The race on the World's server.
    OnlineRace,
    Battleship(Box<Local<console::battleship::Battleship>>),
    Survivors(Box<dyn SurvivorsDriver>),
    HigherLower(Box<dyn QuizDriver>),
}

struct Entry {
    /// The chapter of its steps.
    kind: &'static str,
    game: Game,
    /// Something was stated or done since a Then last looked.
    is_unchecked: bool,
}

/// Many draws of one kind of luck, for the scenarios about fairness.
#[derive(Default)]
pub struct Samples {
    pub dice: Vec<u8>,
    pub throws: Vec<[u32; 2]>,
    pub fleets: Vec<Fleet>,
    pub openers: Vec<String>,
    pub rounds: Vec<Round>,
    pub hindsight: Option<rulebook::race::Hindsight>,
}

/// How to start each game as it comes out of the box, by the chapter of its steps.
const STARTS: [(&str, Start); 5] = [
    ("goose", |world| Game::Goose((world.factories.goose)(&world.scene, Default::default()))),
    ("race", |world| Game::Race(Local::race(&world.scene, Default::default()))),
    ("battleship", |world| Game::Battleship(Local::battleship(&world.scene))),
    ("survivors", |world| Game::Survivors((world.factories.survivors)(&world.scene))),
    ("higher_lower", |world| Game::HigherLower((world.factories.higher_lower)(&world.scene, None))),
];

impl World {
    fn empty() -> Self {
        let scene = Scene::default();
        Self {
            online: Online::new(&scene),
            scene,
            factories: Factories::default(),
            log: Log::default(),
            command: Command::default(),
            terminal: None,
            deck_file: None,
            deck_notes: Vec::new(),
            samples: Samples::default(),
            games: Vec::new(),
            own_game: "",
            before: None,
        }
    }

    /// Starts a game that the scenario describes. It may not replace one that nothing has checked yet.
    pub fn start(&mut self, kind: &'static str, game: Game) {
        self.scene.assert_may_act();
        if let Some(at) = self.games.iter().position(|entry| entry.kind == kind) {
            assert!(
                !self.games.remove(at).is_unchecked,
                "this starts the game again, and would throw away what the steps above have set up"
            );
        }
        self.games.push(Entry { kind, game, is_unchecked: true });
    }

    /// Starts a game with nothing stated about it.
    pub fn start_afresh(&mut self, kind: &'static str) {
        let (_, start) = STARTS.iter().find(|(known, _)| *known == kind).expect("every game has a start");
        self.start(kind, start(self));
        self.games.last_mut().expect("it has just started").is_unchecked = false;
    }

    /// The game of this kind, which becomes the game in play. An action starts it if need be; a Then does not.
    pub fn game(&mut self, kind: &'static str) -> &mut Game {
        let is_checking = self.scene.is_checking();
        match self.games.iter().position(|entry| entry.kind == kind) {
            Some(at) => self.games[at..].rotate_left(1),
            None if is_checking => panic!("this step is about a game that the scenario has not started: {kind}"),
            None => self.start_afresh(kind),
        }
        let entry = self.games.last_mut().expect("it has started");
        // A check that serves as a Given is only part of the set-up.
        entry.is_unchecked = !is_checking || (entry.is_unchecked && self.scene.is_setting_up());
        &mut entry.game
    }

    /// The game of this kind or, with none, the game in play. Before there is one, that is the scenario's own.
    pub fn driver(&mut self, kind: Option<&'static str>) -> &mut dyn Driver {
        let kind = kind.or(self.games.last().map(|entry| entry.kind));
        assert!(kind.is_some() || !self.scene.is_checking(), "the scenario has not started any game");
        self.game(kind.unwrap_or(self.own_game));
        self.driver_at(self.games.len() - 1)
    }

    fn driver_at(&mut self, at: usize) -> &mut dyn Driver {
        match &mut self.games[at].game {
            Game::Goose(driver) => driver.as_mut(),
            Game::Race(driver) => driver.as_mut(),
            Game::OnlineRace => &mut self.online,
            Game::Battleship(driver) => driver.as_mut(),
            Game::Survivors(driver) => driver.as_mut(),
            Game::HigherLower(driver) => driver.as_mut(),
        }
    }

    pub fn begin(&mut self, steps: &[StepInfo]) {
        let is_a_game = |chapter: &&str| STARTS.iter().any(|(kind, _)| kind == chapter);
        // Goose is the one game whose scenarios can do without a step of its own.
        self.own_game = steps.iter().map(|step| step.chapter).find(is_a_game).unwrap_or("goose");
    }

    pub async fn begin_step(&mut self, step: &StepInfo, following: &[StepInfo]) {
        self.scene.begin_step(step.keyword, step.kind, step.is_in_background);
        if step.kind != StepType::Then {
            // A snapshot costs as much as the game is long, so it is taken only for a step that will use it.
            let mut checks = following.iter().take_while(|next| next.kind == StepType::Then);
            self.before = None;
            if checks.any(|check| check.text.contains(" change")) {
                self.mark_unchanged().await;
            }
        }
    }

    /// From here on, any difference is a change.
    pub async fn mark_unchanged(&mut self) {
        self.before = Some(self.snapshot().await);
    }

    /// Whether the last action, from its start to its end, made any difference.
    pub async fn has_changed(&mut self) -> bool {
        let is_about_something = !self.games.is_empty() || self.online.is_up() || self.scene.has_answer();
        assert!(is_about_something, "the scenario has not started any game");
        let (now, mut before) = (self.snapshot().await, self.before.clone().expect("nothing has been tried yet"));
        // An action may have had to start its game, and is measured from that start.
        for (kind, start) in STARTS {
            if now.contains_key(kind) && !before.contains_key(kind) {
                let mut fresh = Self { factories: self.factories.clone(), ..Self::empty() };
                fresh.start(kind, start(&fresh));
                before.insert(kind, fresh.driver_at(0).snapshot().await);
            }
        }
        now != before
    }

    async fn snapshot(&mut self) -> Snapshot {
        let mut parts =
            Snapshot::from([("deck", format!("{:?}", self.deck_file)), ("online", self.online.snapshot().await)]);
        for at in 0..self.games.len() {
            parts.insert(self.games[at].kind, self.driver_at(at).snapshot().await);
        }
        parts
    }

    /// Fails a scenario whose steps have all passed, if it has left something unsaid or unused.
    pub async fn check_loose_ends(&mut self) {
        self.scene.assert_no_surprise();
        self.scene.luck.assert_used_up();
        for at in 0..self.games.len() {
            self.driver_at(at).finish().await;
        }
        self.online.browser.close().await;
    }

    /// A check often fails because the action before it was refused.
    pub fn explain(&self, outcome: &mut Outcome) {
        let refusal = self.scene.unexpected_refusal().filter(|reason| !outcome.message.contains(reason));
        if let Some(reason) = refusal.filter(|_| outcome.status == Status::Failed) {
            outcome.message += &format!("\nThe action before was refused: {reason}");
        }
    }
}
