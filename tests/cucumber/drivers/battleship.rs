//! Battleship. It has one driver, and so no trait.
//!
//! A scenario may leave ships to chance, and have a Given make up shots. The driver keeps track of both, so that no
//! check can pass by them.

use async_trait::async_trait;
use rulebook::{
    battleship::{Answer, Direction, Fleet, Game, Peg, Player, Ship, Square},
    console::{Next, battleship::Battleship},
};

use super::{Driver, Local, Scene, Snapshot};

pub struct Battle {
    pub local: Local<Battleship>,
    /// The ships whose place no step has stated, with their owners.
    unstated: Vec<(Player, Ship)>,
    /// The squares that a step has said are open water, with their owners.
    open_water: Vec<(Player, Square)>,
    /// The shots that this driver aimed, knowing where the ships are.
    aimed: Vec<(Player, Square)>,
    /// Those of them that only pass the turn on.
    made_up: Vec<(Player, Square)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub by: Player,
    pub at: Square,
    pub answer: Answer,
}

pub fn name_of(player: Player) -> &'static str {
    ["Player 1", "Player 2"][player as usize]
}

/// Setting up and playing.
impl Battle {
    pub fn new(local: Local<Battleship>) -> Box<Self> {
        Box::new(Self { local, unstated: Vec::new(), open_water: Vec::new(), aimed: Vec::new(), made_up: Vec::new() })
    }

    pub fn for_two(scene: &Scene) -> Box<Self> {
        Self::new(*Local::new(scene, Battleship::for_two()))
    }

    pub fn deploy(&mut self, player: Player, fleet: Fleet) {
        let replaces = *self.fleet(player) != Fleet::default();
        assert!(!(replaces && self.local.scene.is_setting_up()), "this would throw away {}'s ships", name_of(player));
        if self.local.call(|console| console.game.deploy(player, fleet)) {
            self.unstated.retain(|(owner, _)| *owner != player);
        }
    }

    /// Deploys a fleet that the scenario does not show.
    pub fn deploy_unseen(&mut self, player: Player, fleet: Fleet) {
        self.deploy(player, fleet);
        self.unstated.extend(Ship::ALL.map(|ship| (player, ship)));
    }

    pub fn deploy_at_random(&mut self, player: Player) {
        match self.local.scene.luck.stated_fleet() {
            Some(fleet) => self.deploy(player, fleet),
            None => self.deploy_unseen(player, self.random_fleet(player, &Fleet::default())),
        }
    }

    /// Places the ships that are still missing.
    pub fn complete_at_random(&mut self, player: Player) {
        let (missing, fleet) = (self.fleet(player).missing(), self.random_fleet(player, self.fleet(player)));
        self.unstated.extend(missing.into_iter().map(|ship| (player, ship)));
        self.local.call(|console| console.game.deploy(player, fleet));
    }

    pub fn keep_clear(&mut self, player: Player, at: Square) {
        assert!(!self.fleet(player).missing().is_empty(), "say this before {}'s last ship is placed", name_of(player));
        self.open_water.push((player, at));
    }

    pub fn place(&mut self, player: Player, ship: Ship, at: Square, direction: Direction) {
        if self.shots(Player::One).is_empty() {
            self.assert_stated(self.unstated.iter().all(|(owner, _)| *owner != player), player);
        }
        if self.is_typing(player) {
            self.local.enter(&format!("place {ship} {at} {direction}"));
        } else {
            self.local.call(|console| console.game.place(player, ship, at, direction));
        }
    }

    pub fn fire(&mut self, player: Player, at: &str) {
        // Among unseen ships, there is no knowing whether an aimed shot has gone there already.
        if let Some(at) = at.parse().ok().filter(|_| self.aimed.iter().any(|(by, _)| *by == player)) {
            self.assert_stated(
                self.game().turn() != Some(player) || self.is_stated(player.other(), at),
                player.other(),
            );
        }
        if self.is_typing(player) {
            self.local.enter(&format!("fire {at}"));
        } else {
            self.fire_unanswered(player, at);
        }
    }

    /// Fires at a square. If it is the other player's turn, they shoot into open water first.
    pub fn fire_in_turn(&mut self, player: Player, at: Square) {
        self.give_turn_to(player);
        self.fire_unanswered(player, &at.to_string());
    }

    /// Fires at the first square that is fresh, and where the enemy has, or has not, a ship.
    pub fn aim(&mut self, player: Player, at_a_ship: bool) -> Square {
        let mut fresh = Square::all().filter(|at| self.game().upper_grid(player).peg(*at).is_none());
        let at = fresh.find(|at| self.fleet(player.other()).ship_at(*at).is_some() == at_a_ship);
        let at = at.expect("no such square is left");
        self.aimed.push((player, at));
        self.fire_unanswered(player, &at.to_string());
        at
    }

    pub fn give_turn_to(&mut self, player: Player) {
        if self.game().turn() == Some(player.other()) {
            let at = self.aim(player.other(), false);
            self.made_up.push((player.other(), at));
        }
    }

    pub fn sink(&mut self, player: Player, ship: Ship) {
        let squares = self.fleet(player.other()).squares(ship).to_vec();
        assert!(!squares.is_empty(), "{} has not placed the {ship}", name_of(player.other()));
        for at in squares {
            if self.game().upper_grid(player).peg(at).is_none() {
                self.aimed.push((player, at));
                self.fire_in_turn(player, at);
            }
        }
    }

    /// These ships where they are, and the others wherever chance and the open water let them be.
    fn random_fleet(&self, player: Player, stated: &Fleet) -> Fleet {
        let attempt = |_| {
            let (drawn, mut fleet) = (Fleet::random(&mut rand::rng()), stated.clone());
            for ship in stated.missing() {
                let [first, second, ..] = *drawn.squares(ship) else { return None };
                fleet
                    .place(ship, first, if first.row() == second.row() { Direction::Across } else { Direction::Down })
                    .ok()?;
            }
            self.open_water.iter().all(|(owner, at)| *owner != player || fleet.ship_at(*at).is_none()).then_some(fleet)
        };
        (0..10_000).find_map(attempt).expect("the ships do not fit around the squares that are to stay empty")
    }

    fn is_typing(&self, player: Player) -> bool {
        self.local.is_at_console() && self.local.console.at_keyboard() == player
    }

    /// Through the library, so that no computer fires back.
    fn fire_unanswered(&mut self, player: Player, at: &str) {
        let shot = at.parse().and_then(|at| Ok((at, self.local.console.game.fire(player, at)?)));
        let told = shot.map(|(at, answer)| match answer {
            _ if self.is_blind(player, at) => None,
            Answer::Miss => Some("miss".to_owned()),
            Answer::Hit => Some("hit".to_owned()),
            Answer::Sunk(ship) => Some(format!("hit, and the {ship} is sunk")),
        });
        self.local.scene.note(told.map_err(Into::into));
    }
}

/// Looking. Each answer rests only on what the scenario has stated.
impl Battle {
    pub fn game(&self) -> &Game {
        &self.local.console.game
    }

    pub fn fleet(&self, player: Player) -> &Fleet {
        self.game().lower_grid(player).fleet()
    }

    pub fn squares(&self, owner: Player, ship: Ship) -> &[Square] {
        assert!(!self.fleet(owner).missing().contains(&ship), "{} has not placed the {ship}", name_of(owner));
        self.assert_stated(!self.unstated.contains(&(owner, ship)), owner);
        self.fleet(owner).squares(ship)
    }

    pub fn ship_at(&self, owner: Player, at: Square) -> Option<Ship> {
        self.assert_stated(self.is_stated(owner, at), owner);
        self.fleet(owner).ship_at(at)
    }

    /// Against the computer, this is the user's shot and not the one that answered it.
    pub fn last_shot(&self) -> Shot {
        let is_answered = self.local.scene.reply().is_some_and(|reply| reply.starts_with("You fire"));
        let by = if is_answered { Player::One } else { self.last_to_fire() };
        let &(at, answer) = self.shots(by).last().expect("nobody has fired yet");
        Shot { by, at, answer }
    }

    /// Whether the last shot struck a ship.
    pub fn was_a_hit(&self) -> bool {
        self.local.scene.assert_accepted("shot");
        let Shot { by, at, answer } = self.last_shot();
        self.assert_stated(!self.is_blind(by, at), by.other());
        answer != Answer::Miss
    }

    /// The ship that the answer to the last shot named.
    pub fn ship_named(&self) -> Option<Ship> {
        self.local.scene.assert_accepted("shot");
        let Shot { by, answer, .. } = self.last_shot();
        self.afloat(by.other());
        if let Answer::Sunk(ship) = answer { Some(ship) } else { None }
    }

    /// The owner of the fleet that the scenario's latest shot was fired at.
    pub fn under_fire(&self) -> Player {
        let last = self.last_to_fire();
        if self.is_last_shot_made_up() { last } else { last.other() }
    }

    pub fn turn(&self) -> Option<Player> {
        let is_made_up = self.is_last_shot_made_up() && !self.local.scene.has_answer();
        assert!(!is_made_up, "a Given made up the shot that passed the turn on. To check the turn, fire in a When");
        self.game().turn()
    }

    pub fn afloat(&self, owner: Player) -> Vec<Ship> {
        assert!(self.fleet(owner).missing().is_empty(), "that fleet has not been placed");
        // No ship sinks from one shot, wherever it lies.
        self.assert_stated(self.shots(owner.other()).len() < 2 || !self.has_fired_blind(owner.other()), owner);
        self.game().upper_grid(owner.other()).afloat()
    }

    pub fn hits(&self, owner: Player, ship: Ship) -> usize {
        assert!(!self.fleet(owner).missing().contains(&ship), "{} has not placed the {ship}", name_of(owner));
        self.assert_stated(!self.unstated.contains(&(owner, ship)) || !self.has_fired_blind(owner.other()), owner);
        let grid = self.game().lower_grid(owner);
        grid.fleet().squares(ship).iter().filter(|at| grid.peg(**at) == Some(Peg::Red)).count()
    }

    /// How many pegs of this colour, or of any, a player's grid has: all over, or at one square.
    pub fn pegs(&self, player: Player, is_upper: bool, colour: Option<Peg>, place: Option<Square>) -> usize {
        let shooter = if is_upper { player } else { player.other() };
        let squares: Vec<_> = Square::all().filter(|at| place.is_none_or(|place| place == *at)).collect();
        if let Some(at) = place.filter(|_| self.aimed.iter().any(|(by, _)| *by == shooter)) {
            self.assert_stated(self.is_stated(shooter.other(), at), shooter.other());
        }
        for at in &squares {
            let is_made_up = colour != Some(Peg::Red) && self.made_up.contains(&(shooter, *at));
            assert!(!is_made_up, "a Given made up {}'s shot at {at}. To check such pegs, state it", name_of(shooter));
            self.assert_stated(colour.is_none() || !self.is_blind(shooter, *at), shooter.other());
        }
        let peg = |at: &Square| match is_upper {
            true => self.game().upper_grid(player).peg(*at),
            false => self.game().lower_grid(player).peg(*at),
        };
        squares.iter().filter_map(peg).filter(|peg| colour.is_none_or(|colour| colour == *peg)).count()
    }

    pub fn drawing(&self, player: Player, is_upper: bool) -> String {
        if is_upper { self.game().upper_grid(player).to_string() } else { self.game().lower_grid(player).to_string() }
    }

    pub fn is_wiping_the_screen(&self) -> bool {
        self.local.next == Next::Wipe
    }

    fn shots(&self, player: Player) -> &[(Square, Answer)] {
        self.game().upper_grid(player).shots()
    }

    fn last_to_fire(&self) -> Player {
        self.game().winner().or(self.game().turn().map(Player::other)).expect("somebody is to play or has won")
    }

    fn is_last_shot_made_up(&self) -> bool {
        let by = self.last_to_fire();
        self.shots(by).last().is_some_and(|(at, _)| self.made_up.contains(&(by, *at)))
    }

    /// Whether the steps say what is on this square.
    fn is_stated(&self, owner: Player, at: Square) -> bool {
        match self.fleet(owner).ship_at(at) {
            Some(ship) => !self.unstated.contains(&(owner, ship)),
            None => self.open_water.contains(&(owner, at)) || self.unstated.iter().all(|(other, _)| *other != owner),
        }
    }

    /// Whether this player has fired at the square, and chance alone decided what they struck.
    fn is_blind(&self, by: Player, at: Square) -> bool {
        let has_fired = self.game().upper_grid(by).peg(at).is_some();
        has_fired && !self.aimed.contains(&(by, at)) && !self.is_stated(by.other(), at)
    }

    fn has_fired_blind(&self, by: Player) -> bool {
        self.shots(by).iter().any(|(at, _)| self.is_blind(by, *at))
    }

    fn assert_stated(&self, is_stated: bool, owner: Player) {
        assert!(is_stated, "luck would decide this: no step says where {}'s ships lie", name_of(owner));
    }
}

#[async_trait(?Send)]
impl Driver for Battle {
    async fn type_line(&mut self, line: &str) {
        self.local.enter(line);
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

    async fn snapshot(&mut self) -> Snapshot {
        Snapshot::Battleship(self.game().clone())
    }
}
