//! Steps for Battleship.

use std::collections::HashSet;

use rulebook::battleship::{self as rules, Answer, Fleet, Peg};

use super::prelude::*;
use crate::drivers::battleship::Battle;

impl World {
    pub(super) fn battle(&mut self) -> &mut Battle {
        let Game::Battleship(driver) = self.game("battleship") else { unreachable!() };
        driver
    }

    fn random_fleets(&self) -> &[Fleet] {
        assert!(!self.samples.fleets.is_empty(), "no fleets have been drawn");
        &self.samples.fleets
    }
}

#[given(expr = "a( new) game of Battleship")]
fn new_game(world: &mut World) {
    world.start_afresh("battleship");
}

#[given("both fleets lie like this:")]
fn both_fleets(world: &mut World, step: &Step) {
    rules::Player::ALL.into_iter().for_each(|player| world.battle().deploy(player, drawn_fleet(step)));
}

#[given(expr = "{player}'s fleet lies like this:")]
fn one_fleet(world: &mut World, player: Player, step: &Step) {
    world.battle().deploy(*player, drawn_fleet(step));
}

#[given(expr = "both fleets are (in )place(d)( at random)")]
#[given(expr = "both players have placed their fleets/ships( at random)")]
fn both_random(world: &mut World) {
    rules::Player::ALL.into_iter().for_each(|player| world.battle().deploy_at_random(player));
}

/// The other player answers each shot with a miss, so it is this player's turn again.
#[given(expr = "{player} has( already) fired at {list}")]
fn has_fired(world: &mut World, player: Player, squares: List) {
    squares.iter().for_each(|at| world.battle().fire_in_turn(*player, *parse::<Square>(at)));
    world.battle().give_turn_to(*player);
}

/// Like the last, and each shot must be a hit.
#[given(expr = "{player} has( already) hit {list}")]
fn has_hit(world: &mut World, player: Player, squares: List) {
    for at in squares.iter() {
        world.battle().fire_in_turn(*player, *parse::<Square>(at));
        assert_answer(world, AFFIRMED, "hit");
    }
    world.battle().give_turn_to(*player);
}

/// Makes up the shots, with a miss by the other player between them.
#[given(expr = "{player}( has)( already) sinks/sunk the {list}")]
fn has_sunk(world: &mut World, player: Player, ships: List) {
    ships.iter().for_each(|ship| world.battle().sink(*player, *parse::<Ship>(without_article(ship))));
}

/// Makes up the shots, with a miss by its owner between them.
#[given(expr = "{player}'s {ship} is/has( been) sunk")]
fn ship_is_sunk(world: &mut World, player: Player, ship: Ship) {
    world.battle().sink(player.other(), *ship);
}

/// If it is not, the other player misses.
#[given(expr = "it is {player}'s turn")]
fn give_turn(world: &mut World, player: Player) {
    world.battle().give_turn_to(*player);
    assert_is(Some(*player), world.battle().game().turn());
}

#[when(expr = "{player}( has) places/placed a/(all )their ships/(random )fleet( at random)")]
fn places_random(world: &mut World, player: Player) {
    world.battle().deploy_at_random(*player);
}

#[when(
    expr = "{player}( has)( tries to) place(s)/placed/move(s)/moved the/a/their {ship} at/on/to {square}(,) {direction}"
)]
fn places(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    world.battle().place(*player, *ship, *at, *direction);
}

#[when(expr = "{player}( has)( tries to) place(s)/placed the/a/their {ship} from {square} to {square}")]
fn places_between(world: &mut World, player: Player, ship: Ship, from: Square, to: Square) {
    world.battle().place_between(*player, *ship, [*from, *to]);
}

#[when(expr = "{player}( tries to) fire(s)/fired/shoot(s)/shot at {word}( again)")]
fn fires(world: &mut World, player: Player, at: String) {
    world.battle().fire(*player, &at);
}

#[when(expr = "{number} fleets are drawn at random")]
fn draws_fleets(world: &mut World, fleets: Number) {
    world.samples.fleets = (0..*fleets).map(|_| Fleet::random(&mut rand::rng())).collect();
}

#[then(expr = "{player}'s {ship}{not} cover(s)/occupy/occupies {list}")]
fn covers(world: &mut World, player: Player, ship: Ship, not: Not, squares: List) {
    // What is no square is never covered, so its denial would always pass.
    squares.exactly().iter().for_each(|at| assert_same(at, &parse::<Square>(at).to_string()));
    not.lists(&squares, &names(world.battle().fleet(*player).squares(*ship)));
}

#[then(expr = "{player}'s fleet/ships cover(s)/occupy/occupies {number} square(s)")]
fn fleet_covers(world: &mut World, player: Player, squares: Number) {
    let fleet = world.battle().fleet(*player);
    assert_is(squares.count(), rules::Square::all().filter_map(|at| fleet.ship_at(at)).count());
}

#[then(expr = "{player} {has} {number} ship(s)( left) to place")]
fn to_place(world: &mut World, player: Player, has: Has, ships: Number) {
    has.counts(&ships, world.battle().fleet(*player).missing().len());
}

#[then(expr = "{player} {has} placed {number} ship(s)")]
fn has_placed(world: &mut World, player: Player, has: Has, ships: Number) {
    has.counts(&ships, rules::Ship::ALL.len() - world.battle().fleet(*player).missing().len());
}

/// "hit" or "miss".
#[then(expr = "the answer {is} {text}")]
fn answer_is(world: &mut World, is: Is, answer: Text) {
    assert_answer(world, *is, &answer);
}

#[then(expr = "{it}{not}( a) {hit}")]
fn hits(world: &mut World, _it: It, not: Not, answer: Hit) {
    assert_answer(world, *not, &answer);
}

#[then(expr = "the {ship} {is} announced as sunk")]
fn announced(world: &mut World, ship: Ship, is: Is) {
    is.equals(Answer::Sunk(*ship), world.battle().last_shot().answer);
}

/// In either fleet.
#[then(expr = "the {ship} {is} sunk")]
fn either_is_sunk(world: &mut World, ship: Ship, is: Is) {
    let sunk = sunk_in_both_fleets(world);
    is.that(sunk.contains(&ship.to_string()), format_args!("these are sunk: {sunk:?}"));
}

#[then(expr = "no ship is named/announced( as sunk)")]
fn none_announced(world: &mut World) {
    let answer = world.battle().last_shot().answer;
    assert!(!matches!(answer, Answer::Sunk(_)), "the answer was {answer:?}");
}

#[then(expr = "{player}'s {grid} {has} {number}{colour} peg at/on {square}")]
fn peg_at(world: &mut World, player: Player, grid: Grid, has: Has, pegs: Number, colour: Colour, at: Square) {
    assert_pegs(*has, &pegs, *colour, [world.battle().peg(*player, *grid, *at)]);
}

#[then(expr = "{player}'s {grid} {has} {number}{colour} peg(s)")]
fn has_pegs(world: &mut World, player: Player, grid: Grid, has: Has, pegs: Number, colour: Colour) {
    assert_pegs(*has, &pegs, *colour, rules::Square::all().map(|at| world.battle().peg(*player, *grid, at)));
}

/// Of pegs.
#[then(expr = "{player}'s {grid} {is} empty")]
fn grid_is_empty(world: &mut World, player: Player, grid: Grid, is: Is) {
    has_pegs(world, player, grid, Has(*is), Number::of(0), Colour(None));
}

#[then(expr = "{player}'s {ship} {has} a red peg in every square")]
fn all_pegged(world: &mut World, player: Player, ship: Ship, has: Has) {
    has.equals(usize::from(ship.length()), hits_on(world, *player, *ship));
}

#[then(expr = "{player}'s {ship} {has}( taken) {number} hit(s)")]
fn has_hits(world: &mut World, player: Player, ship: Ship, has: Has, hits: Number) {
    has.counts(&hits, hits_on(world, *player, *ship));
}

#[then(expr = "{player}'s {ship} {is} hit{times}")]
fn is_hit(world: &mut World, player: Player, ship: Ship, is: Is, times: Times) {
    let hits = hits_on(world, *player, *ship);
    // To deny one hit is to deny any.
    let is_so = if is.is_affirmed || *times > 1 { hits == *times as usize } else { hits > 0 };
    is.that(is_so, format_args!("it has {hits} hits"));
}

#[then(expr = "{player}'s {ship} {is} afloat")]
fn is_afloat(world: &mut World, player: Player, ship: Ship, is: Is) {
    assert_afloat(world, *is, *player, *ship);
}

#[then(expr = "{player}'s {ship} {is} sunk")]
fn is_sunk(world: &mut World, player: Player, ship: Ship, is: Is) {
    assert_afloat(world, is.flipped_if(true), *player, *ship);
}

#[then(expr = "{player} {has} {number} ship(s)( still) afloat/left/remaining")]
fn ships_afloat(world: &mut World, player: Player, has: Has, ships: Number) {
    has.counts(&ships, afloat(world, *player).len());
}

/// Of either fleet.
#[then(expr = "no ship is/has( been) sunk( yet)")]
fn none_sunk(world: &mut World) {
    assert_is(Vec::<String>::new(), sunk_in_both_fleets(world));
}

#[then(expr = "{player} {has} sunk {number} ship(s)")]
fn ships_sunk(world: &mut World, player: Player, has: Has, ships: Number) {
    has.counts(&ships, sunk_by(world, *player).len());
}

#[then(expr = "{player}{not} sink(s)/sunk {things}")]
fn has_sunk_these(world: &mut World, player: Player, not: Not, ships: Things) {
    ships.iter().for_each(|ship| assert_same(without_article(ship), &parse::<Ship>(without_article(ship)).to_string()));
    not.includes(&ships, &sunk_by(world, *player));
}

#[then(expr = "{player} {has} fired {number} shot(s)")]
fn shots_fired(world: &mut World, player: Player, has: Has, shots: Number) {
    has.counts(&shots, world.battle().game().upper_grid(*player).shots().len());
}

#[then(expr = "{player}'s upper grid is:")]
fn upper_grid_is(world: &mut World, player: Player, step: &Step) {
    assert_same(&doc_string(step), &world.battle().game().upper_grid(*player).to_string());
}

#[then(expr = "{player}'s lower grid is:")]
fn lower_grid_is(world: &mut World, player: Player, step: &Step) {
    assert_same(&doc_string(step), &world.battle().game().lower_grid(*player).to_string());
}

#[then(expr = "it {is} {player}'s turn( again)")]
fn turn_is(world: &mut World, is: Is, player: Player) {
    is.equals(Some(*player), world.battle().game().turn());
}

#[then(expr = "it {is} nobody's turn")]
fn nobodys_turn(world: &mut World, is: Is) {
    is.equals(None, world.battle().game().turn());
}

#[then(expr = "the {ship} lies along an edge in {number}% to {number}% of them")]
fn along_an_edge(world: &mut World, ship: Ship, least: Number, most: Number) {
    let is_on_rim = |at: &rules::Square| [0, 9].contains(&at.row()) || [0, 9].contains(&at.column());
    let fleets = world.random_fleets();
    let on_rim = fleets.iter().filter(|fleet| fleet.squares(*ship).iter().all(is_on_rim)).count();
    let percent = 100.0 * on_rim as f64 / fleets.len() as f64;
    assert!((f64::from(*least)..=f64::from(*most)).contains(&percent), "it does in {percent}%");
}

#[then("every ship has been on every square")]
fn everywhere(world: &mut World) {
    for ship in rules::Ship::ALL {
        let visited: HashSet<_> = world.random_fleets().iter().flat_map(|fleet| fleet.squares(ship)).collect();
        assert!(visited.len() == 100, "the {ship} has been on {} squares", visited.len());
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
    assert_same(&drawing, &fleet.to_string());
    fleet
}

pub fn assert_answer(world: &mut World, claim: Claim, expected: &str) {
    assert!(["hit", "miss"].contains(&expected), "an answer is \"hit\" or \"miss\"");
    claim.equals(expected, if world.battle().last_shot().answer == Answer::Miss { "miss" } else { "hit" });
}

fn assert_pegs(claim: Claim, count: &Number, colour: Option<Peg>, squares: impl IntoIterator<Item = Option<Peg>>) {
    let pegs: Vec<_> = squares.into_iter().flatten().collect();
    let matching = pegs.iter().filter(|peg| colour.is_none_or(|colour| colour == **peg)).count();
    let is_so = if count.is_indefinite && !claim.is_affirmed { matching > 0 } else { matching == count.count() };
    claim.that(is_so, format_args!("the pegs there are {pegs:?}"));
}

fn assert_afloat(world: &mut World, claim: Claim, player: rules::Player, ship: rules::Ship) {
    let afloat = afloat(world, player);
    claim.that(afloat.contains(&ship), format_args!("these are afloat: {afloat:?}"));
}

fn hits_on(world: &mut World, player: rules::Player, ship: rules::Ship) -> usize {
    let grid = world.battle().game().lower_grid(player);
    grid.fleet().squares(ship).iter().filter(|at| grid.peg(**at) == Some(Peg::Red)).count()
}

pub fn afloat(world: &mut World, player: rules::Player) -> Vec<rules::Ship> {
    assert!(world.battle().fleet(player).missing().is_empty(), "that fleet has not been placed");
    world.battle().game().upper_grid(player.other()).afloat()
}

fn sunk_by(world: &mut World, player: rules::Player) -> Vec<String> {
    let afloat = afloat(world, player.other());
    rules::Ship::ALL.iter().filter(|ship| !afloat.contains(ship)).map(ToString::to_string).collect()
}

fn sunk_in_both_fleets(world: &mut World) -> Vec<String> {
    rules::Player::ALL.map(|player| sunk_by(world, player)).concat()
}

fn names(squares: &[rules::Square]) -> Vec<String> {
    squares.iter().map(ToString::to_string).collect()
}
