//! Battleship against the computer, or for two at one screen.

use super::{
    AtTerminal, Chance, Console, Next, Problem, Reply, Setup, plain,
    style::{self, paint},
    words::{after, flag, listed, listed_with_and, not_a_command},
};
use crate::battleship::{Answer, Direction, Game, Player, Refusal, Ship, Square, UpperGrid};

const HELP: &str = "\
Hide five ships on rows A-J and columns 1-10, then sink the other fleet first.
The ships and their lengths: Carrier (C) 5, Battleship (B) 4, Cruiser (R) 3,
Submarine (S) 3 and Destroyer (D) 2.
  place SHIP A1 across   place a ship by its top left square (or: down)
  place random           place all five at random
  place rest             place only those that are left at random
  fire B5                take a shot, or just type B5: x is a hit, o a miss
  show                   draw the grids
  peek                   with two players: see your own ships, then hide them";

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// Share the screen with a friend instead of playing the computer
    #[arg(long)]
    two_players: bool,
}

impl Setup for Flags {
    type Game = Battleship;
    const TITLE: &str = "Battleship";
    const HELP: &str = HELP;

    fn open(&self, chance: &mut dyn Chance) -> Result<Battleship, Problem> {
        let mut game = Game::default();
        if !self.two_players {
            game.deploy(Player::Two, chance.fleet())?;
        }
        Ok(Battleship { game, two_players: self.two_players })
    }

    fn command(&self) -> String {
        format!("rulebook battleship{}", flag(self.two_players, "two-players"))
    }
}

/// Where the right-hand grid starts.
const COLUMN: usize = 30;

#[derive(Debug)]
pub struct Battleship {
    pub game: Game,
    two_players: bool,
}

impl Console for Battleship {
    fn reply(&mut self, line: &str, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        if let Some(rest) = after(line, "place") {
            self.place(rest, chance)
        } else if let Some(square) = after(line, "fire").or(line.parse::<Square>().is_ok().then_some(line)) {
            if square.is_empty() {
                return Err("Name a square, for example: fire B5".into());
            }
            self.fire(square.parse()?, chance)
        } else if line.eq_ignore_ascii_case("show") {
            Ok(Reply::new(self.grids()))
        } else if line.eq_ignore_ascii_case("peek") {
            let next = if self.two_players { Next::Wipe } else { Next::Listen };
            Ok(Reply::new(self.own_grids(self.at_keyboard())).then(next))
        } else {
            Err(not_a_command("place random, place SHIP A1 across, fire B5, show"))
        }
    }

    fn spell_out(&self, line: &str, chance: &mut dyn Chance) -> Option<Vec<String>> {
        let Some(placing) = after(line, "place") else {
            return Some(vec![format!("fire {}", square_in(after(line, "fire").unwrap_or(line))?)]);
        };
        if ["rest", "remaining"].contains(&after(placing, "the").unwrap_or(placing).to_lowercase().as_str()) {
            return self.rest_of_the_fleet(chance);
        }
        let (ship, rest) = placing.split_once(' ')?;
        let (square, direction) = rest.rsplit_once(' ')?;
        Some(vec![format!("place {ship} {} {direction}", square_in(square)?)])
    }
}

impl AtTerminal for Battleship {
    fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    /// Before the first shot, that of whoever has last placed a ship.
    fn board(&self) -> Option<String> {
        if !self.game.upper_grid(Player::One).shots().is_empty() {
            return Some(self.grids());
        }
        let second_has_begun =
            self.two_players && self.game.lower_grid(Player::Two).fleet().missing().len() < Ship::ALL.len();
        Some(self.own_grids(if second_has_begun { Player::Two } else { Player::One }))
    }

    fn prompt(&self) -> String {
        let is_a_turn = self.two_players && self.game.winner().is_none();
        format!("{}> ", if is_a_turn { self.name(self.at_keyboard()) } else { "" })
    }
}

impl Battleship {
    pub fn for_two() -> Self {
        Self { game: Game::default(), two_players: true }
    }

    fn place(&mut self, text: &str, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        let player = self.at_keyboard();
        if self.two_players && self.placing().is_none() {
            return Err("Both fleets are placed. Fire when you like".into());
        }
        match text.split(' ').collect::<Vec<_>>()[..] {
            [word] if word.eq_ignore_ascii_case("random") => self.game.deploy(player, chance.fleet())?,
            [ship, square, direction] => {
                let ship = ship.parse().map_err(|_| format!("The ships are {}", listed_with_and(&Ship::ALL)))?;
                let direction = direction.parse().map_err(|_| "A ship lies across or down")?;
                self.game.place(player, ship, square.parse()?, direction)?;
            }
            _ => return Err("Type place random, or for example: place carrier A1 across".into()),
        }
        let reply = match (self.placing(), self.two_players) {
            (Some(placing), _) if placing == player => Reply::new(self.still_to_place(player)),
            (Some(_), _) => Reply::new("Player 1 is ready. Player 2, place your ships").then(Next::Wipe),
            (None, true) => Reply::new("Player 2 is ready. Player 1, fire when you like").then(Next::Wipe),
            (None, false) => Reply::new("Your fleet is ready. Fire when you like, for example: fire B5"),
        };
        Ok(reply.with_board())
    }

    /// A command for each ship that is still to place, if any is.
    fn rest_of_the_fleet(&self, chance: &mut dyn Chance) -> Option<Vec<String>> {
        let grid = self.game.lower_grid(self.placing()?);
        let fleet = chance.fleet_around(grid.fleet());
        let command = |ship| {
            let [first, second, ..] = fleet.squares(ship) else { return None };
            let direction = if first.row() == second.row() { Direction::Across } else { Direction::Down };
            Some(format!("place {ship} {first} {direction}"))
        };
        grid.fleet().missing().into_iter().map(command).collect()
    }

    fn fire(&mut self, square: Square, chance: &mut dyn Chance) -> Result<Reply, Problem> {
        if let Some(player) = self.placing() {
            return Err(self.still_to_place(player).into());
        }
        let mut lines = vec![self.shoot(self.at_keyboard(), square)?];
        if !self.two_players && self.game.turn() == Some(Player::Two) {
            let square = chance.shot(self.game.upper_grid(Player::Two)).ok_or(Refusal::Over)?;
            lines.push(self.shoot(Player::Two, square)?);
        }
        if let Some(winner) = self.game.winner() {
            let shots = self.game.upper_grid(winner).shots().len();
            lines.push(paint(style::TITLE, format!("{} in {shots} shots", self.does(winner, "win"))));
        }
        Ok(Reply::new(lines.join("\n")).with_board())
    }

    fn shoot(&mut self, player: Player, square: Square) -> Result<String, Refusal> {
        let news = if self.two_players || player == Player::One { style::GOOD } else { style::BAD };
        let answer = match self.game.fire(player, square)? {
            Answer::Miss => "miss".to_owned(),
            Answer::Hit => paint(news, "hit"),
            Answer::Sunk(ship) => paint(news, format!("hit, and the {ship} is sunk")),
        };
        Ok(format!("{} at {square}: {answer}", self.does(player, "fire")))
    }

    /// The first player whose fleet is not complete.
    fn placing(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|player| !self.game.lower_grid(*player).fleet().missing().is_empty())
    }

    pub fn at_keyboard(&self) -> Player {
        self.placing().or(self.game.turn()).unwrap_or(Player::One)
    }

    fn still_to_place(&self, player: Player) -> String {
        let missing = self.game.lower_grid(player).fleet().missing();
        format!("Still to place: {}", listed(missing.iter().map(|ship| format!("{ship} ({})", ship.length()))))
    }

    fn name(&self, player: Player) -> &'static str {
        match (self.two_players, player) {
            (true, Player::One) => "Player 1",
            (true, Player::Two) => "Player 2",
            (false, Player::One) => "You",
            (false, Player::Two) => "The computer",
        }
    }

    /// `You fire`, `The computer fires`.
    fn does(&self, player: Player, verb: &str) -> String {
        let name = self.name(player);
        format!("{name} {verb}{}", if name == "You" { "" } else { "s" })
    }

    /// What may be shown to everybody at the screen. Once the battle is over, that is everything.
    fn grids(&self) -> String {
        let both = |panel: &dyn Fn(Player) -> String| side_by_side(&panel(Player::One), &panel(Player::Two));
        if self.game.winner().is_some() {
            both(&|player| self.fleet_panel(self.name(player), player))
        } else if self.two_players && self.placing().is_none() {
            both(&|player| self.shots_panel(&format!("Shots by {}", self.name(player)), player))
        } else {
            self.own_grids(self.at_keyboard())
        }
    }

    fn own_grids(&self, player: Player) -> String {
        side_by_side(&self.shots_panel("Your shots", player), &self.fleet_panel("Your fleet", player))
    }

    fn shots_panel(&self, title: &str, player: Player) -> String {
        let grid = self.game.upper_grid(player);
        panel(title, &grid.to_string(), "To sink", grid)
    }

    fn fleet_panel(&self, title: &str, player: Player) -> String {
        panel(title, &self.game.lower_grid(player).to_string(), "Afloat", self.game.upper_grid(player.other()))
    }
}

/// `E6`, for `e 6`, `6e` or `E-6`. It need not be on the grid.
fn square_in(text: &str) -> Option<String> {
    let is_gap = |c: char| " ,-".contains(c);
    let is_row = |c: char| c.is_ascii_alphabetic();
    let column = text.strip_prefix(is_row).or_else(|| text.strip_suffix(is_row))?.trim_matches(is_gap);
    let row = text.chars().find(|c| is_row(*c))?.to_ascii_uppercase();
    (!column.is_empty() && column.bytes().all(|byte| byte.is_ascii_digit())).then(|| format!("{row}{column}"))
}

/// A coloured grid, between its title and the ships that `shots` has not sunk.
fn panel(title: &str, grid: &str, label: &str, shots: &UpperGrid) -> String {
    let mark = |(column, mark): (usize, char)| match mark {
        'x' => paint(style::BAD, mark),
        'o' => paint(style::TITLE, mark),
        'A'..='Z' if column > 0 => paint(style::PIECE, mark),
        '.' => paint(style::FAINT, mark),
        _ => mark.to_string(),
    };
    let rows: String = grid.lines().map(|row| row.chars().enumerate().map(mark).collect::<String>() + "\n").collect();
    let afloat: String = shots.afloat().iter().map(|ship| format!(" {}{}", ship.letter(), ship.length())).collect();
    format!("{}\n{rows}{label}:{}", paint(style::TITLE, title), if afloat.is_empty() { " none" } else { &afloat })
}

fn side_by_side(left: &str, right: &str) -> String {
    let pair =
        |(left, right): (&str, &str)| format!("{left}{}{right}", " ".repeat(COLUMN.saturating_sub(plain(left).len())));
    left.lines().zip(right.lines()).map(pair).collect::<Vec<_>>().join("\n")
}
