//! Steps for Battleship.

use std::collections::HashSet;

use rulebook::battleship::{self as rules, Fleet};

use super::prelude::*;
use crate::drivers::battleship::Battle;

/// With no ships placed yet.
#[given("a game of Battleship")]
fn a_game(world: &mut World) {
    world.start_afresh(Game::Battleship(Battle::for_two(&world.scene)));
}

/// A drawing of the grid, with each ship as its letter: C, B, R for the Cruiser, S and D.
#[given("both fleets lie like this:")]
fn both_fleets_lie(world: &mut World, step: &Step) {
    rules::Player::ALL.into_iter().for_each(|player| world.battle().deploy(player, drawn_fleet(step)));
}

#[given(expr = "{player}'s fleet lies like this:")]
fn fleet_lies(world: &mut World, player: Player, step: &Step) {
    world.battle().deploy(*player, drawn_fleet(step));
}

/// By its top left square.
#[given(expr = "{player}'s {ship} lies at {square} {direction}")]
fn ship_lies(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    assert!(world.battle().fleet(*player).missing().contains(&ship), "this would throw away where the {} lies", *ship);
    world.battle().place(*player, *ship, *at, *direction);
}

/// The ships that are placed at random keep off it.
#[given(expr = "{player} has no ship at {square}")]
fn has_no_ship_at(world: &mut World, player: Player, at: Square) {
    world.battle().keep_clear(*player, *at);
}

/// Those of both players that are not placed yet. No check may depend on where they land.
#[given("the other ships are placed at random")]
fn other_ships_at_random(world: &mut World) {
    rules::Player::ALL.into_iter().for_each(|player| world.battle().complete_at_random(player));
}

/// No check may depend on where the ships land.
#[given("both fleets are placed at random")]
fn both_fleets_at_random(world: &mut World) {
    rules::Player::ALL.into_iter().for_each(|player| world.battle().deploy_at_random(player));
}

/// The other player answers each shot with a miss, so it is this player's turn again.
#[given(expr = "{player} has fired at {squares}")]
fn has_fired(world: &mut World, player: Player, squares: Squares) {
    squares.iter().for_each(|at| world.battle().fire_in_turn(*player, *at));
    world.battle().give_turn_to(*player);
    world.scene.forget_answer();
}

/// If it is not, the other player misses.
#[given(expr = "it is {player}'s turn")]
fn turn_is(world: &mut World, player: Player) {
    world.battle().give_turn_to(*player);
    world.scene.forget_answer();
    assert_is(Some(*player), world.battle().game().turn());
}

/// By its top left square. A ship that is placed already moves there.
#[when(expr = "{player} places the {ship} at {square} {direction}")]
fn places(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    world.battle().place(*player, *ship, *at, *direction);
}

/// By its two ends, which must be as far apart as it is long.
#[when(expr = "{player} places the {ship} from {square} to {square}")]
fn places_between(world: &mut World, player: Player, ship: Ship, one_end: Square, other_end: Square) {
    let (from, to) = (one_end.min(*other_end), one_end.max(*other_end));
    let reaches = |way: &rules::Direction| from.line(*way, ship.length()).is_some_and(|line| line.ends_with(&[to]));
    let direction = rules::Direction::ALL.into_iter().find(reaches);
    let direction = direction.unwrap_or_else(|| panic!("the {} is {} squares in a line", *ship, ship.length()));
    world.battle().place(*player, *ship, from, direction);
}

#[when(expr = "{player} places a random fleet")]
fn places_at_random(world: &mut World, player: Player) {
    world.battle().deploy_at_random(*player);
}

#[when(expr = "{player} fires at {target}")]
fn fires(world: &mut World, player: Player, at: Target) {
    world.battle().fire(*player, &at);
}

/// Fires at each of its squares that is not hit yet. The other player misses whenever it is their turn.
#[when(expr = "{player} sinks the {ship}")]
fn sinks(world: &mut World, player: Player, ship: Ship) {
    assert!(world.battle().afloat(player.other()).contains(&ship), "the {} is sunk already", *ship);
    world.battle().sink(*player, *ship);
}

/// One after the other. The other player misses whenever it is their turn.
#[when(expr = "{player} sinks every ship")]
fn sinks_all(world: &mut World, player: Player) {
    world.battle().afloat(player.other()).into_iter().for_each(|ship| world.battle().sink(*player, ship));
}

/// One after the other. The other player misses whenever it is their turn.
#[when(expr = "{player} sinks every ship but the {ship}")]
fn sinks_all_but(world: &mut World, player: Player, spared: Ship) {
    assert!(world.battle().afloat(player.other()).contains(&spared), "the {} is sunk already", *spared);
    rules::Ship::ALL.into_iter().filter(|ship| *ship != *spared).for_each(|ship| world.battle().sink(*player, ship));
}

#[when(expr = "{int} fleets are drawn at random")]
fn draws_fleets(world: &mut World, fleets: u32) {
    world.samples.fleets = (0..fleets).map(|_| Fleet::random(&mut rand::rng())).collect();
}

/// Those and no others, in any order.
#[then(expr = "{player}'s {ship} {should} cover {squares}")]
fn should_cover(world: &mut World, player: Player, ship: Ship, should: Should, squares: Squares) {
    should.be_just(&squares, world.battle().squares(*player, *ship));
}

#[then(expr = "{player} {should} have a ship at {square}")]
fn should_have_a_ship_at(world: &mut World, player: Player, should: Should, at: Square) {
    let ship = world.battle().ship_at(*player, *at);
    should.be_so(ship.is_some(), format_args!("the square holds {ship:?}"));
}

#[then(expr = "{player}'s fleet should cover {int} square(s)")]
fn fleet_should_cover(world: &mut World, player: Player, squares: usize) {
    let fleet = world.battle().fleet(*player);
    assert_is(squares, rules::Square::all().filter_map(|at| fleet.ship_at(at)).count());
}

#[then(expr = "{player} {should} have {int} ship(s) to place")]
fn should_have_to_place(world: &mut World, player: Player, should: Should, ships: usize) {
    should.equal(ships, world.battle().fleet(*player).missing().len());
}

/// The last action. A shot that sinks a ship is a hit too.
#[then(expr = "the shot {should} be a {answer}")]
pub fn shot_should_be(world: &mut World, should: Should, answer: Answer) {
    should.equal(answer, if world.battle().was_a_hit() { Answer::Hit } else { Answer::Miss });
}

/// The answer to the last shot names it.
#[then(expr = "the shot {should} sink the {ship}")]
fn shot_should_sink(world: &mut World, should: Should, ship: Ship) {
    should.equal(Some(*ship), world.battle().ship_named());
}

#[then(expr = "the answer {should} name a ship")]
fn answer_should_name_a_ship(world: &mut World, should: Should) {
    let named = world.battle().ship_named();
    should.be_so(named.is_some(), format_args!("it names {named:?}"));
}

#[then(expr = "{player}'s {grid} grid {should} have a {colour} peg at {square}")]
fn should_have_colour_at(world: &mut World, player: Player, grid: Grid, should: Should, colour: Colour, at: Square) {
    let pegs = world.battle().pegs(*player, grid == Grid::Upper, Some(*colour), Some(*at));
    should.be_so(pegs > 0, format_args!("there are {pegs} such pegs there"));
}

#[then(expr = "{player}'s {grid} grid {should} have a peg at {square}")]
fn should_have_peg_at(world: &mut World, player: Player, grid: Grid, should: Should, at: Square) {
    let pegs = world.battle().pegs(*player, grid == Grid::Upper, None, Some(*at));
    should.be_so(pegs > 0, format_args!("there are {pegs} pegs there"));
}

#[then(expr = "{player}'s {grid} grid {should} have {int} {colour} peg(s)")]
fn should_have_colour(world: &mut World, player: Player, grid: Grid, should: Should, pegs: usize, colour: Colour) {
    should.equal(pegs, world.battle().pegs(*player, grid == Grid::Upper, Some(*colour), None));
}

#[then(expr = "{player}'s {grid} grid {should} have {int} peg(s)")]
fn should_have_pegs(world: &mut World, player: Player, grid: Grid, should: Should, pegs: usize) {
    should.equal(pegs, world.battle().pegs(*player, grid == Grid::Upper, None, None));
}

/// A drawing, with `x` for a red peg and `o` for a white one.
#[then(expr = "{player}'s {grid} grid should be:")]
fn grid_should_be(world: &mut World, player: Player, grid: Grid, step: &Step) {
    assert_same(&doc_string(step), &world.battle().drawing(*player, grid == Grid::Upper));
}

#[then(expr = "{player}'s {ship} {should} have {int} hit(s)")]
fn should_have_hits(world: &mut World, player: Player, ship: Ship, should: Should, hits: usize) {
    should.equal(hits, world.battle().hits(*player, *ship));
}

#[then(expr = "{player}'s {ship} {should} be sunk")]
fn should_be_sunk(world: &mut World, player: Player, ship: Ship, should: Should) {
    let afloat = world.battle().afloat(*player);
    should.be_so(!afloat.contains(&ship), format_args!("these are afloat: {afloat:?}"));
}

/// In the fleet that was last fired at.
#[then(expr = "the {ship} under fire {should} be sunk")]
fn ship_under_fire_should_be_sunk(world: &mut World, ship: Ship, should: Should) {
    let owner = world.battle().under_fire();
    should_be_sunk(world, Player(owner), ship, should);
}

#[then(expr = "{player} {should} have {int} ship(s) afloat")]
fn should_have_afloat(world: &mut World, player: Player, should: Should, ships: usize) {
    should.equal(ships, world.battle().afloat(*player).len());
}

#[then(expr = "it {should} be {player}'s turn")]
fn should_be_turn(world: &mut World, should: Should, player: Player) {
    should.equal(Some(*player), world.battle().turn());
}

#[then(expr = "the {ship} should lie along an edge in {int}% to {int}% of them")]
fn should_lie_along_an_edge(world: &mut World, ship: Ship, least: f64, most: f64) {
    let is_on_rim = |at: &rules::Square| [0, 9].contains(&at.row()) || [0, 9].contains(&at.column());
    let fleets = random_fleets(world);
    let on_rim = fleets.iter().filter(|fleet| fleet.squares(*ship).iter().all(is_on_rim)).count();
    let percent = 100.0 * on_rim as f64 / fleets.len() as f64;
    assert!((least..=most).contains(&percent), "it does in {percent}%");
}

#[then("every ship should have been on every square")]
fn should_have_been_everywhere(world: &mut World) {
    for ship in rules::Ship::ALL {
        let visited: HashSet<_> = random_fleets(world).iter().flat_map(|fleet| fleet.squares(ship)).collect();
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

fn random_fleets(world: &World) -> &[Fleet] {
    assert!(!world.samples.fleets.is_empty(), "no fleets have been drawn");
    &world.samples.fleets
}
