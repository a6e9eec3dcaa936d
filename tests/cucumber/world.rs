//! Everything that one scenario has set up and seen. Each scenario gets a new World, and plays one game in it.

use cucumber::gherkin::StepType;
use rulebook::{battleship::Fleet, console, goose, higher_lower::Deck, race::Hindsight};

use crate::{
    drivers::{
        Driver, Factories, Local, Scene, Snapshot,
        battleship::Battle,
        command::Command,
        goose::GooseDriver,
        higher_lower::{QuizDriver, Round},
        online::Online,
        race::RaceDriver,
        survivors::SurvivorsDriver,
        terminal::Terminal,
    },
    harness::{Outcome, Status, StepInfo},
};

#[derive(cucumber::World)]
#[world(init = Self::empty)]
pub struct World {
    game: Option<Game>,
    /// Something was stated or done since a Then last looked at the game.
    is_unchecked: bool,
    /// How everything stood before the last action.
    before: Option<Standing>,
    /// The stated luck, and what the last action came to.
    pub scene: Scene,
    pub samples: Samples,
    pub factories: Factories,

    // The fronts.
    pub command: Command,
    pub terminal: Option<Terminal>,
    pub deck_file: Option<Deck>,
    pub deck_notes: Vec<String>,
    pub online: Online,
}

pub enum Game {
    Goose(Box<dyn GooseDriver>),
    Race(Box<Local<console::race::Race>>),
    /// The race on the World's server.
    OnlineRace,
    Battleship(Box<Battle>),
    Survivors(Box<dyn SurvivorsDriver>),
    HigherLower(Box<dyn QuizDriver>),
}

#[derive(PartialEq)]
struct Standing {
    game: Option<Snapshot>,
    deck_file: Option<Deck>,
    server: String,
}

/// Many draws of one kind of luck, for the scenarios about fairness.
#[derive(Default)]
pub struct Samples {
    pub dice: Vec<u8>,
    pub throws: Vec<[u32; 2]>,
    pub fleets: Vec<Fleet>,
    pub openers: Vec<String>,
    pub rounds: Vec<Round>,
    pub hindsight: Option<Hindsight>,
}

/// How a step reaches the game. A game's first Given or When starts it as it comes out of the box.
impl World {
    pub fn goose(&mut self) -> &mut dyn GooseDriver {
        match self.game_or(|world| Game::Goose((world.factories.goose)(&world.scene, goose::Game::default()))) {
            Game::Goose(goose) => goose.as_mut(),
            other => other.is_not("the Goose game"),
        }
    }

    /// The race, here or online.
    pub fn race(&mut self) -> &mut dyn RaceDriver {
        if matches!(self.game, Some(Game::OnlineRace)) {
            self.game();
            return &mut self.online;
        }
        self.local_race()
    }

    /// The library's race, for a step that the server has no route for.
    pub fn local_race(&mut self) -> &mut Local<console::race::Race> {
        match self.game_or(|world| Game::Race(Local::race(&world.scene, Default::default()))) {
            Game::Race(race) => race,
            other => other.is_not("the race around a table"),
        }
    }

    pub fn battle(&mut self) -> &mut Battle {
        match self.game_or(|world| Game::Battleship(Battle::for_two(&world.scene))) {
            Game::Battleship(battle) => battle,
            other => other.is_not("Battleship"),
        }
    }

    pub fn band(&mut self) -> &mut dyn SurvivorsDriver {
        match self.game_or(|world| Game::Survivors((world.factories.survivors)(&world.scene))) {
            Game::Survivors(band) => band.as_mut(),
            other => other.is_not("Zombie Survivor"),
        }
    }

    pub fn quiz(&mut self) -> &mut dyn QuizDriver {
        match self.game_or(|world| Game::HigherLower((world.factories.higher_lower)(&world.scene, None))) {
            Game::HigherLower(quiz) => quiz.as_mut(),
            other => other.is_not("Higher Lower"),
        }
    }

    /// Whichever game has been started, for the sentences that all games share.
    pub fn game(&mut self) -> &mut Game {
        // A check among the Givens is only part of the set-up.
        self.is_unchecked = !self.scene.is_checking() || (self.is_unchecked && self.scene.is_setting_up());
        self.game.as_mut().expect("the scenario has not started any game: begin with a Given that does")
    }

    pub fn driver(&mut self) -> &mut dyn Driver {
        self.game();
        self.driver_if_any().expect("there is a game")
    }

    /// Starts a game that a step describes. It may replace one of its kind, once that has been checked.
    pub fn start(&mut self, game: Game) {
        self.scene.assert_may_act();
        if let Some(old) = self.game.as_ref().filter(|old| old.title() != game.title()) {
            old.is_not(game.title());
        }
        assert!(!self.is_unchecked, "this starts the game again, and would throw away what the steps above set up");
        self.game = Some(game);
        self.is_unchecked = true;
    }

    /// Starts a game with nothing stated about it, so that there is nothing to throw away yet.
    pub fn start_afresh(&mut self, game: Game) {
        self.start(game);
        self.is_unchecked = false;
    }

    fn game_or(&mut self, out_of_the_box: fn(&Self) -> Game) -> &mut Game {
        if self.game.is_none() && !self.scene.is_checking() {
            self.game = Some(out_of_the_box(self));
        }
        self.game()
    }

    fn driver_if_any(&mut self) -> Option<&mut dyn Driver> {
        Some(match self.game.as_mut()? {
            Game::Goose(goose) => goose.as_mut(),
            Game::Race(race) => race.as_mut(),
            Game::OnlineRace => &mut self.online,
            Game::Battleship(battle) => battle.as_mut(),
            Game::Survivors(band) => band.as_mut(),
            Game::HigherLower(quiz) => quiz.as_mut(),
        })
    }
}

/// The hooks that `main` gives to the runner, and what they keep for the steps.
impl World {
    fn empty() -> Self {
        let scene = Scene::default();
        Self {
            game: None,
            is_unchecked: false,
            before: None,
            online: Online::new(&scene),
            scene,
            samples: Samples::default(),
            factories: Factories::default(),
            command: Command::default(),
            terminal: None,
            deck_file: None,
            deck_notes: Vec::new(),
        }
    }

    pub async fn begin_step(&mut self, step: StepInfo) {
        self.scene.begin_step(step.keyword, step.kind, step.is_in_background);
        match step.kind {
            StepType::Given => self.before = None,
            StepType::When => self.mark_unchanged().await,
            _ => {}
        }
    }

    /// From here on, any difference is a change.
    pub async fn mark_unchanged(&mut self) {
        self.scene.forget_acceptance();
        self.before = Some(self.standing().await);
    }

    /// The game as it stood before the last action.
    pub fn game_before(&self) -> &Snapshot {
        let before = self.before.as_ref().and_then(|before| before.game.as_ref());
        before.expect("no action has been tried in this game yet")
    }

    /// Whether the last action, from its start to its end, made any difference.
    pub async fn has_changed(&mut self) -> bool {
        let mut now = self.standing().await;
        let before = self.before.as_ref().expect("the scenario has not tried any action yet");
        // An action that was refused may have had to start its game first.
        if before.game.is_none() && !self.scene.has_accepted() {
            now.game = None;
        }
        now != *before
    }

    async fn standing(&mut self) -> Standing {
        let game = match self.driver_if_any() {
            Some(driver) => Some(driver.snapshot().await),
            None => None,
        };
        Standing { game, deck_file: self.deck_file.clone(), server: self.online.all_views().await }
    }

    /// Fails a scenario whose steps have all passed, if it has left something unsaid or unused.
    pub async fn check_loose_ends(&mut self) {
        self.scene.assert_no_surprise();
        self.scene.luck.assert_used_up();
        if let Some(driver) = self.driver_if_any() {
            driver.finish().await;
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

impl Game {
    fn title(&self) -> &'static str {
        match self {
            Self::Goose(_) => "the Goose game",
            Self::Race(_) | Self::OnlineRace => "the race",
            Self::Battleship(_) => "Battleship",
            Self::Survivors(_) => "Zombie Survivor",
            Self::HigherLower(_) => "Higher Lower",
        }
    }

    pub fn is_not(&self, wanted: &str) -> ! {
        let place = if matches!(self, Self::OnlineRace) { " online" } else { "" };
        panic!("this step belongs to {wanted}, but the scenario plays {}{place}", self.title())
    }
}
