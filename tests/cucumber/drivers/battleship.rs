//! Battleship. It has one driver, and so no trait.

use async_trait::async_trait;
use rulebook::{
    battleship::{Answer, Direction, Fleet, Game, Peg, Player, Ship, Square},
    console::{Next, battleship::Battleship},
};

use super::{Driver, Local, Scene};

pub type Battle = Local<Battleship>;

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub by: Player,
    pub at: Square,
    pub answer: Answer,
}

pub fn name_of(player: Player) -> &'static str {
    ["Player 1", "Player 2"][player as usize]
}

impl Battle {
    pub fn battleship(scene: &Scene) -> Box<Self> {
        Self::new(scene, Battleship::for_two())
    }

    pub fn game(&self) -> &Game {
        &self.console.game
    }

    pub fn fleet(&self, player: Player) -> &Fleet {
        self.game().lower_grid(player).fleet()
    }

    pub fn peg(&self, player: Player, on_upper_grid: bool, at: Square) -> Option<Peg> {
        if on_upper_grid { self.game().upper_grid(player).peg(at) } else { self.game().lower_grid(player).peg(at) }
    }

    pub fn is_wiping_the_screen(&self) -> bool {
        self.next == Next::Wipe
    }

    pub fn deploy(&mut self, player: Player, fleet: Fleet) {
        let replaces = *self.fleet(player) != Fleet::default();
        assert!(!(replaces && self.scene.is_setting_up()), "this would throw away {}'s ships", name_of(player));
        self.call(|console| console.game.deploy(player, fleet));
    }

    pub fn deploy_at_random(&mut self, player: Player) {
        self.deploy(player, self.scene.luck.stated_fleet().unwrap_or_else(|| Fleet::random(&mut rand::rng())));
    }

    pub fn place(&mut self, player: Player, ship: Ship, at: Square, direction: Direction) {
        if self.is_typing(player) {
            self.enter(&format!("place {ship} {at} {direction}"));
        } else {
            self.call(|console| console.game.place(player, ship, at, direction));
        }
    }

    /// Places a ship by its two ends, which must be as far apart as it is long.
    pub fn place_between(&mut self, player: Player, ship: Ship, mut ends: [Square; 2]) {
        ends.sort();
        let reaches =
            |way: &Direction| ends[0].line(*way, ship.length()).is_some_and(|line| line.ends_with(&ends[1..]));
        let direction = Direction::ALL.into_iter().find(reaches);
        let direction = direction.unwrap_or_else(|| panic!("the {ship} is {} squares in a line", ship.length()));
        self.place(player, ship, ends[0], direction);
    }

    pub fn fire(&mut self, player: Player, at: &str) {
        if self.is_typing(player) {
            self.enter(&format!("fire {at}"));
        } else {
            self.fire_unanswered(player, at);
        }
    }

    /// Fires at a square. If it is the other player's turn, they shoot into open water first.
    pub fn fire_in_turn(&mut self, player: Player, at: Square) {
        self.give_turn_to(player);
        self.fire_unanswered(player, &at.to_string());
    }

    pub fn give_turn_to(&mut self, player: Player) {
        if self.game().turn() == Some(player.other()) {
            self.fire_unanswered(player.other(), &self.fresh_square(player.other(), false).to_string());
        }
    }

    pub fn sink(&mut self, player: Player, ship: Ship) {
        let squares = self.fleet(player.other()).squares(ship).to_vec();
        assert!(!squares.is_empty(), "{} has not placed the {ship}", name_of(player.other()));
        for at in squares {
            if self.game().upper_grid(player).peg(at).is_none() {
                self.fire_in_turn(player, at);
            }
        }
    }

    /// The first square that `player` has not fired at and where the enemy has, or has not, a ship.
    pub fn fresh_square(&self, player: Player, on_a_ship: bool) -> Square {
        let mut fresh = Square::all().filter(|at| self.game().upper_grid(player).peg(*at).is_none());
        fresh.find(|at| self.fleet(player.other()).ship_at(*at).is_some() == on_a_ship).expect("no such square is left")
    }

    /// Against the computer, this is the user's shot and not the one that answered it.
    pub fn last_shot(&self) -> Shot {
        self.scene.assert_accepted("last action");
        let is_answered = self.scene.reply().is_some_and(|reply| reply.starts_with("You fire"));
        let latest =
            self.game().winner().or(self.game().turn().map(Player::other)).expect("somebody is to play or has won");
        let by = if is_answered { Player::One } else { latest };
        let &(at, answer) = self.game().upper_grid(by).shots().last().expect("nobody has fired yet");
        Shot { by, at, answer }
    }

    fn is_typing(&self, player: Player) -> bool {
        self.is_at_console() && self.console.at_keyboard() == player
    }

    /// Through the library, so that no computer fires back.
    fn fire_unanswered(&mut self, player: Player, at: &str) {
        let answer = at.parse().and_then(|at| self.console.game.fire(player, at));
        let told = answer.map(|answer| match answer {
            Answer::Miss => "miss".to_owned(),
            Answer::Hit => "hit".to_owned(),
            Answer::Sunk(ship) => format!("hit, and the {ship} is sunk"),
        });
        self.scene.note(told.map(Some).map_err(Into::into));
    }
}

#[async_trait(?Send)]
impl Driver for Battle {
    async fn join(&mut self, name: &str) {
        assert!(Player::ALL.map(name_of).contains(&name), "the players of Battleship are Player 1 and Player 2");
    }

    async fn type_line(&mut self, line: &str) {
        self.enter(line);
    }

    async fn play_to_the_end(&mut self, winner: Option<&str>) {
        let winner = if winner == Some(name_of(Player::Two)) { Player::Two } else { Player::One };
        Ship::ALL.into_iter().for_each(|ship| self.sink(winner, ship));
    }

    async fn players(&mut self) -> Vec<String> {
        Player::ALL.map(|player| name_of(player).to_owned()).into()
    }

    async fn winners(&mut self) -> Vec<String> {
        self.game().winner().iter().map(|player| name_of(*player).to_owned()).collect()
    }

    async fn is_over(&mut self) -> bool {
        self.game().turn().is_none()
    }

    async fn snapshot(&mut self) -> String {
        format!("{:?}", self.console.game)
    }
}
