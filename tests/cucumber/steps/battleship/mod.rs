//! Steps for Battleship.

mod original;

use std::collections::HashSet;

use cucumber::{gherkin::Step, given, then, when};
use rulebook::battleship::{self as rules, Answer, Fleet, Game, Refusal};

use super::{
    World,
    parameters::{Direction, List, Number, Peg, Player, Ship, Square, Text},
    tables::{assert_is, assert_list, assert_same, doc_string, parse},
};

const BOTH: [rules::Player; 2] = [rules::Player::One, rules::Player::Two];

#[derive(Debug, Default)]
pub struct State {
    game: Game,
    last_shot: Option<Shot>,
    random_fleets: Vec<Fleet>,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    by: rules::Player,
    at: rules::Square,
    answer: Answer,
}

impl World {
    fn battle(&self) -> &Game {
        self.last.assert_no_surprise();
        &self.battle.game
    }

    fn in_battle<T>(&mut self, action: impl FnOnce(&mut Game) -> Result<T, Refusal>) -> Option<T> {
        self.last.attempt(&mut self.battle.game, action)
    }

    fn fleet(&self, player: rules::Player) -> &Fleet {
        self.battle().lower_grid(player).fleet()
    }

    fn last_shot(&self) -> Shot {
        self.last.assert_no_surprise();
        self.battle.last_shot.expect("nobody has fired yet")
    }

    /// The first square that `player` has not fired at and where the enemy has, or has not, a ship.
    fn fresh_square(&self, player: rules::Player, on_a_ship: bool) -> rules::Square {
        let mut fresh = rules::Square::all().filter(|at| self.battle().upper_grid(player).peg(*at).is_none());
        fresh.find(|at| self.fleet(player.other()).ship_at(*at).is_some() == on_a_ship).expect("no such square is left")
    }

    /// Fires at a square. If it is the other player's turn, they shoot into open water first.
    fn fire_in_turn(&mut self, player: rules::Player, at: rules::Square) {
        if self.battle().turn() == Some(player.other()) {
            fires(self, Player(player.other()), self.fresh_square(player.other(), false).to_string());
        }
        fires(self, Player(player), at.to_string());
    }

    fn sink(&mut self, player: rules::Player, ship: rules::Ship) {
        for at in self.fleet(player.other()).squares(ship).to_vec() {
            if self.battle().upper_grid(player).peg(at).is_none() {
                self.fire_in_turn(player, at);
            }
        }
    }
}

/// Places the ships of a drawn grid one by one, and checks that they redraw as the same grid.
pub fn drawn_fleet(step: &Step) -> Fleet {
    let drawing = doc_string(step);
    let marks = drawing.lines().skip(1).flat_map(|row| row.split_whitespace().skip(1));
    let marked: Vec<_> = rules::Square::all().zip(marks).collect();
    let mut fleet = Fleet::default();
    for ship in rules::Ship::ALL {
        let first = marked.iter().position(|(_, mark)| mark.starts_with(ship.letter()));
        let first = first.unwrap_or_else(|| panic!("the drawing has no {ship}"));
        let across = marked.get(first + 1).is_some_and(|next| next.1 == marked[first].1);
        let direction = if across { rules::Direction::Across } else { rules::Direction::Down };
        fleet.place(ship, marked[first].0, direction).unwrap_or_else(|refusal| panic!("{refusal}"));
    }
    assert_same(drawing, &fleet.to_string());
    fleet
}

#[given("both fleets lie like this:")]
fn both_fleets(world: &mut World, step: &Step) {
    world.in_battle(|game| BOTH.into_iter().try_for_each(|player| game.deploy(player, drawn_fleet(step))));
}

#[given("both fleets are placed at random")]
fn both_random(world: &mut World) {
    BOTH.into_iter().for_each(|player| places_random(world, Player(player)));
}

#[given(expr = "{player} places a random fleet")]
#[when(expr = "{player} places a random fleet")]
fn places_random(world: &mut World, player: Player) {
    world.in_battle(|game| game.deploy(*player, Fleet::random(&mut rand::rng())));
}

#[given(expr = "{player} places the {ship} at {square} {direction}")]
#[when(expr = "{player} places the {ship} at {square} {direction}")]
fn places(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    world.in_battle(|game| game.place(*player, *ship, *at, *direction));
}

#[given(expr = "{player} fires at {word}")]
#[when(expr = "{player} fires at {word}")]
fn fires(world: &mut World, player: Player, at: String) {
    world.battle.last_shot = world.in_battle(|game| {
        let at = at.parse()?;
        Ok(Shot { by: *player, at, answer: game.fire(*player, at)? })
    });
}

#[given(expr = "{player} has fired at {list}")]
fn has_fired(world: &mut World, player: Player, squares: List) {
    squares.iter().for_each(|at| world.fire_in_turn(*player, parse(at)));
    let other = player.other();
    world.fire_in_turn(other, world.fresh_square(other, false));
}

#[given(expr = "{player} has sunk the {list}")]
fn has_sunk(world: &mut World, player: Player, ships: List) {
    ships.iter().for_each(|ship| world.sink(*player, *parse::<Ship>(ship)));
}

#[when(expr = "{number} fleets are drawn at random")]
fn draws_fleets(world: &mut World, fleets: Number) {
    world.battle.random_fleets = (0..*fleets).map(|_| Fleet::random(&mut rand::rng())).collect();
}

#[then(expr = "the {ship} lies along an edge in {number}% to {number}% of them")]
fn along_an_edge(world: &mut World, ship: Ship, least: Number, most: Number) {
    let fleets = &world.battle.random_fleets;
    let rim: HashSet<_> = rules::Square::all()
        .zip(0..)
        .filter_map(|(square, n)| ([0, 9].contains(&(n / 10)) || [0, 9].contains(&(n % 10))).then_some(square))
        .collect();
    let on_rim = fleets.iter().filter(|fleet| fleet.squares(*ship).iter().all(|at| rim.contains(at))).count();
    let percent = 100.0 * on_rim as f64 / fleets.len() as f64;
    assert!((f64::from(*least)..=f64::from(*most)).contains(&percent), "it does in {percent}%");
}

#[then("every ship has been on every square")]
fn everywhere(world: &mut World) {
    for ship in rules::Ship::ALL {
        let visited: HashSet<_> = world.battle.random_fleets.iter().flat_map(|fleet| fleet.squares(ship)).collect();
        assert!(visited.len() == 100, "the {ship} has been on {} squares", visited.len());
    }
}

#[then(expr = "{player}'s {ship} covers {list}")]
fn covers(world: &mut World, player: Player, ship: Ship, squares: List) {
    assert_list(&squares, world.fleet(*player).squares(*ship));
}

#[then(expr = "the answer is {text}")]
fn answer_is(world: &mut World, answer: Text) {
    assert_same(&answer, if world.last_shot().answer == Answer::Miss { "miss" } else { "hit" });
}

#[then(expr = "the {ship} is announced as sunk")]
fn announced(world: &mut World, ship: Ship) {
    assert_is(Answer::Sunk(*ship), world.last_shot().answer);
}

#[then("no ship is announced as sunk")]
fn none_announced(world: &mut World) {
    let answer = world.last_shot().answer;
    assert!(!matches!(answer, Answer::Sunk(_)), "the answer was {answer:?}");
}

#[then(expr = "{player}'s upper grid has a {colour} peg at {square}")]
fn upper_peg(world: &mut World, player: Player, peg: Peg, at: Square) {
    assert_is(Some(*peg), world.battle().upper_grid(*player).peg(*at));
}

#[then(expr = "{player}'s lower grid has a {colour} peg at {square}")]
fn lower_peg(world: &mut World, player: Player, peg: Peg, at: Square) {
    assert_is(Some(*peg), world.battle().lower_grid(*player).peg(*at));
}

#[then(expr = "{player}'s {ship} has a red peg in every square")]
fn all_pegged(world: &mut World, player: Player, ship: Ship) {
    let grid = world.battle().lower_grid(*player);
    let pegs: Vec<_> = grid.fleet().squares(*ship).iter().map(|at| grid.peg(*at)).collect();
    assert_is(vec![Some(rules::Peg::Red); ship.length().into()], pegs);
}

#[then(expr = "{player}'s upper grid is:")]
fn upper_grid_is(world: &mut World, player: Player, step: &Step) {
    assert_same(doc_string(step), &world.battle().upper_grid(*player).to_string());
}

#[then(expr = "{player}'s lower grid is:")]
fn lower_grid_is(world: &mut World, player: Player, step: &Step) {
    assert_same(doc_string(step), &world.battle().lower_grid(*player).to_string());
}

#[then(expr = "{player} has {number} ship(s) afloat")]
fn afloat(world: &mut World, player: Player, ships: Number) {
    assert_is(ships.count(), world.battle().upper_grid(player.other()).afloat().len());
}

#[then(expr = "it is {player}'s turn")]
fn turn_is(world: &mut World, player: Player) {
    assert_is(Some(*player), world.battle().turn());
}

#[then("it is nobody's turn")]
fn nobodys_turn(world: &mut World) {
    assert_is(None, world.battle().turn());
}

#[given("nobody has won yet")]
#[then("nobody has won yet")]
fn no_winner(world: &mut World) {
    assert_is(None, world.battle().winner());
}

#[then(expr = "{player} wins the battle")]
fn wins(world: &mut World, player: Player) {
    assert_is(Some(*player), world.battle().winner());
}
