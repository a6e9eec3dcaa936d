//! What one scenario has set up and seen. Each scenario gets a new World, and plays one game in it.

mod battle;
mod luck;
mod session;

use std::fmt;

pub use battle::{Battle, Shot};
pub use luck::{Draw, Luck};
use rulebook::{
    battleship::Fleet,
    console::Console,
    race::{Hindsight, Race},
};
pub use session::{LastAction, Session};

use crate::drivers::{Drivers, GooseDriver, HigherLowerDriver, Round, SurvivorsDriver};

#[derive(cucumber::World, Default)]
pub struct World {
    /// Once a step has started it.
    pub game: Option<Box<Game>>,
    pub luck: Luck,
    pub samples: Box<Samples>,
    /// The items that steps have named. Any other in a check is a slip of the pen.
    pub items: Vec<String>,
    pub drivers: Drivers,
}

#[allow(clippy::large_enum_variant, reason = "the World keeps its one game in a Box")]
pub enum Game {
    Goose(Session<Box<dyn GooseDriver>>),
    Race(Session<Race>),
    /// One driver's moves, looked back on.
    Hindsight(Session<Hindsight>),
    Battleship(Session<Battle>),
    Survivors(Session<Box<dyn SurvivorsDriver>>),
    HigherLower(Session<Box<dyn HigherLowerDriver>>),
    /// A recorded game, which is only typed at.
    Console(Session<Box<dyn Console>>),
}

/// Many draws of one kind of luck, for the scenarios about fairness.
#[derive(Default)]
pub struct Samples {
    pub dice: Vec<u8>,
    pub throws: Vec<[u32; 2]>,
    pub fleets: Vec<Fleet>,
    pub openers: Vec<String>,
    pub rounds: Vec<Round>,
}

/// How a step reaches its game. The first to ask starts it, as it comes out of the box.
impl World {
    pub fn goose(&mut self) -> &mut Session<Box<dyn GooseDriver>> {
        match self.game_or(|world| Game::Goose(Session::new(world.drivers.goose(&world.luck)))) {
            Game::Goose(goose) => goose,
            other => other.is_not("the Goose game"),
        }
    }

    pub fn race(&mut self) -> &mut Session<Race> {
        match self.game_or(|_| Game::Race(Session::new(Race::default()))) {
            Game::Race(race) => race,
            other => other.is_not("the race"),
        }
    }

    pub fn battle(&mut self) -> &mut Session<Battle> {
        match self.game_or(|world| Game::Battleship(Session::new(Battle::new(&world.luck)))) {
            Game::Battleship(battle) => battle,
            other => other.is_not("Battleship"),
        }
    }

    pub fn survivors(&mut self) -> &mut Session<Box<dyn SurvivorsDriver>> {
        match self.game_or(|world| Game::Survivors(Session::new(world.drivers.survivors(&world.luck)))) {
            Game::Survivors(survivors) => survivors,
            other => other.is_not("Zombie Survivor"),
        }
    }

    pub fn higher_lower(&mut self) -> &mut Session<Box<dyn HigherLowerDriver>> {
        match self.game_or(|world| Game::HigherLower(Session::new(world.drivers.higher_lower(&world.luck, None)))) {
            Game::HigherLower(higher_lower) => higher_lower,
            other => other.is_not("Higher Lower"),
        }
    }

    /// Whichever game has been started, for the sentences that the games share.
    pub fn game(&mut self) -> &mut Game {
        self.game.as_mut().expect("the scenario has not started any game: begin with a Given that does")
    }

    /// Starts the game that a step describes. It may only replace one of its kind that nothing has been said of.
    pub fn start(&mut self, game: Game) {
        if let Some(old) = &self.game {
            if old.title() != game.title() {
                old.is_not(game.title());
            }
            old.last_action().assert_none_yet();
        }
        self.game = Some(Box::new(game));
    }

    fn game_or(&mut self, out_of_the_box: fn(&Self) -> Game) -> &mut Game {
        if self.game.is_none() {
            self.start(out_of_the_box(self));
        }
        self.game()
    }

    /// For the hook after a scenario whose steps have passed. It fails one that has left something unsaid or unused.
    /// What stands above `first_line` is the Background.
    pub async fn finish(&mut self, first_line: usize) {
        self.game.iter().for_each(|game| game.last_action().assert_no_surprise());
        self.luck.assert_used_up(first_line);
        if let Some(Game::Goose(goose)) = self.game.as_deref_mut() {
            goose.finish().await;
        }
    }
}

impl Game {
    pub fn last_action(&self) -> &LastAction {
        match self {
            Self::Goose(game) => &game.last_action,
            Self::Race(game) => &game.last_action,
            Self::Hindsight(game) => &game.last_action,
            Self::Battleship(game) => &game.last_action,
            Self::Survivors(game) => &game.last_action,
            Self::HigherLower(game) => &game.last_action,
            Self::Console(game) => &game.last_action,
        }
    }

    pub fn is_not(&self, wanted: &str) -> ! {
        panic!("this step belongs to {wanted}, but the scenario plays {}", self.title())
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Goose(_) => "the Goose game",
            Self::Race(_) => "the race",
            Self::Hindsight(_) => "one driver's moves, with no race around them",
            Self::Battleship(_) => "Battleship",
            Self::Survivors(_) => "Zombie Survivor",
            Self::HigherLower(_) => "Higher Lower",
            Self::Console(_) => "a recording, where lines are typed and replies checked",
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game.as_ref().map_or("no game", |game| game.title()))
    }
}
