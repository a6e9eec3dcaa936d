//! Steps for Battleship.

use std::collections::HashSet;

use rulebook::{
    battleship::{self as rules, Fleet, Refusal},
    console::Chance as _,
};

use super::prelude::*;
use crate::world::{Battle, Shot};

/// With no ships placed yet.
#[given("a game of Battleship")]
fn a_game(world: &mut World) {
    world.battle().last_action.assert_none_yet();
}

/// A drawing of the grid, with each ship as its letter: C, B, R for the Cruiser, S and D.
#[given(expr = "{player}'s fleet lies like this:")]
fn fleet_lies(world: &mut World, player: Player, step: &Step) {
    deploy(world, *player, drawn_fleet(step));
}

#[given("both fleets lie like this:")]
fn both_fleets_lie(world: &mut World, step: &Step) {
    let fleet = drawn_fleet(step);
    rules::Player::ALL.into_iter().for_each(|player| deploy(world, player, fleet.clone()));
}

/// By its top left square.
#[given(expr = "{player}'s {ship} lies at {square} {direction}")]
fn ship_lies(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    let battle = world.battle();
    let squares = |battle: &Battle| battle.fleet(*player).squares(*ship).iter().map(|at| format!("{at} ")).collect();
    let before: String = squares(battle);
    allowed(battle.place(*player, *ship, *at, *direction));
    battle.state(&format!("{player}'s {}", *ship), squares(battle), before);
}

/// Those of both players that are not placed yet. No check may depend on where they land.
#[given("the other ships are placed at random")]
fn other_ships_at_random(world: &mut World) {
    let (luck, battle) = (world.luck.clone(), world.battle());
    battle.settle("the other ships");
    for player in rules::Player::ALL {
        let fleet = luck.draw(|rng| battle.fleet(player).completed_at_random(rng));
        allowed(battle.deploy(player, fleet));
    }
}

/// No check may depend on where the ships land.
#[given("both fleets are placed at random")]
pub fn both_fleets_at_random(world: &mut World) {
    for player in rules::Player::ALL {
        let fleet = world.luck.fleet();
        deploy(world, player, fleet);
    }
}

/// The other player has missed in between. Either may fire next.
#[given(expr = "{player} has fired at {squares}")]
fn has_fired(world: &mut World, player: Player, squares: Squares) {
    let battle = world.battle();
    battle.assert_open("whose turn it is");
    for at in squares.iter() {
        battle.keep_free(*player, *at);
        allowed(battle.give_turn_to(*player).and_then(|()| battle.shoot(*player, *at)));
    }
    battle.is_turn_open = true;
}

/// If need be, the other player has just missed.
#[given(expr = "it is {player}'s turn")]
fn turn_is(world: &mut World, player: Player) {
    let battle = world.battle();
    battle.assert_open("whose turn it is");
    allowed(battle.give_turn_to(*player));
    battle.settle("whose turn it is");
    assert_is(Some(*player), battle.turn());
}

/// By its top left square. A ship that is placed already moves there.
#[given(expr = "{player} places the {ship} at {square} {direction}")]
#[when(expr = "{player} places the {ship} at {square} {direction}")]
fn places(world: &mut World, player: Player, ship: Ship, at: Square, direction: Direction) {
    world.battle().attempt(|battle| battle.place(*player, *ship, *at, *direction));
}

#[given(expr = "{player} places a random fleet")]
#[when(expr = "{player} places a random fleet")]
fn places_at_random(world: &mut World, player: Player) {
    let fleet = world.luck.fleet();
    world.battle().attempt(|battle| battle.deploy(*player, fleet));
}

#[given(expr = "{player} fires at {target}")]
#[when(expr = "{player} fires at {target}")]
fn fires(world: &mut World, player: Player, target: Target) {
    let (battle, at) = (world.battle(), target.parse::<rules::Square>());
    if battle.is_turn_open {
        allowed(battle.give_turn_to(*player));
    }
    at.iter().for_each(|at| battle.keep_free(*player, *at));
    battle.attempt(|battle| battle.shoot(*player, at?));
}

/// Fires at each of its squares that is not hit yet. The other player misses whenever it is their turn.
#[given(expr = "{player} sinks the {ship}")]
#[when(expr = "{player} sinks the {ship}")]
fn sinks(world: &mut World, player: Player, ship: Ship) {
    world.battle().attempt(|battle| battle.sink(*player, *ship));
}

/// One after the other. The other player misses whenever it is their turn.
#[given(expr = "{player} sinks every ship but the {ship}")]
#[when(expr = "{player} sinks every ship but the {ship}")]
fn sinks_all_but(world: &mut World, player: Player, spared: Ship) {
    let mut ships = afloat(world, player.other());
    ships.remove(ships.iter().position(|ship| *ship == *spared).expect("that ship is sunk already"));
    world.battle().attempt(|battle| sink_each(battle, *player, ships).map(drop));
}

#[when(expr = "{int} fleets are drawn at random")]
fn draws_fleets(world: &mut World, fleets: usize) {
    let mut rng = world.luck.for_a_sample(fleets);
    world.samples.fleets.extend((0..fleets).map(|_| Fleet::random(&mut rng)));
}

/// Those, and maybe others.
#[then(expr = "{player}'s {ship} {should} cover {squares}")]
fn should_cover(world: &mut World, player: Player, ship: Ship, should: Should, squares: Squares) {
    should.include(&squares, world.battle().fleet(*player).squares(*ship));
}

#[then(expr = "{player}'s {ship} {should} cover {int} squares")]
fn should_cover_so_many(world: &mut World, player: Player, ship: Ship, should: Should, squares: usize) {
    should.equal(squares, world.battle().fleet(*player).squares(*ship).len());
}

#[then(expr = "{player}'s fleet {should} cover {int} squares")]
fn fleet_should_cover(world: &mut World, player: Player, should: Should, squares: usize) {
    let fleet = world.battle().fleet(*player);
    should.equal(squares, rules::Square::all().filter_map(|at| fleet.ship_at(at)).count());
}

#[then(expr = "{player} {should} have a ship at {square}")]
fn should_have_a_ship_at(world: &mut World, player: Player, should: Should, at: Square) {
    let ship = world.battle().fleet(*player).ship_at(*at);
    should.be_so(ship.is_some(), format_args!("the square holds {ship:?}"));
}

#[then(expr = "{player} {should} have {int} ship(s) to place")]
fn should_have_to_place(world: &mut World, player: Player, should: Should, ships: usize) {
    should.equal(ships, world.battle().fleet(*player).missing().len());
}

/// The last action. A shot that sinks a ship is a hit too.
#[then(expr = "the shot {should} be a {answer}")]
pub fn shot_should_be(world: &mut World, should: Should, answer: Answer) {
    should.equal(answer, if shot(world).answer == rules::Answer::Miss { Answer::Miss } else { Answer::Hit });
}

/// The answer to the last shot names it.
#[then(expr = "the shot {should} sink the {ship}")]
fn shot_should_sink(world: &mut World, should: Should, ship: Ship) {
    should.equal(rules::Answer::Sunk(*ship), shot(world).answer);
}

#[then(expr = "the answer {should} name a ship")]
fn answer_should_name_a_ship(world: &mut World, should: Should) {
    let answer = shot(world).answer;
    should.be_so(matches!(answer, rules::Answer::Sunk(_)), format_args!("the answer is {answer:?}"));
}

#[then(expr = "{player}'s {grid} grid {should} have a {colour} peg at {square}")]
fn should_have_peg(world: &mut World, player: Player, grid: Grid, should: Should, colour: Colour, at: Square) {
    let peg = match grid {
        Grid::Upper => world.battle().upper_grid(*player).peg(*at),
        Grid::Lower => world.battle().lower_grid(*player).peg(*at),
    };
    should.equal(Some(*colour), peg);
}

/// A drawing, with `x` for a red peg and `o` for a white one.
#[then(expr = "{player}'s {grid} grid should be:")]
fn grid_should_be(world: &mut World, player: Player, grid: Grid, step: &Step) {
    let drawing = match grid {
        Grid::Upper => world.battle().upper_grid(*player).to_string(),
        Grid::Lower => world.battle().lower_grid(*player).to_string(),
    };
    assert_same(&doc_string(step), &drawing);
}

#[then(expr = "{player} {should} have {int} ship(s) afloat")]
fn should_have_afloat(world: &mut World, player: Player, should: Should, ships: usize) {
    should.equal(ships, afloat(world, *player).len());
}

#[then(expr = "it {should} be {player}'s turn")]
fn should_be_turn(world: &mut World, should: Should, player: Player) {
    assert!(!world.battle().is_turn_open, "no step says whose turn it is: after `has fired at`, either may fire");
    should.equal(Some(*player), world.battle().turn());
}

#[then(expr = "the {ship} should lie along an edge in {int}% to {int}% of them")]
fn should_lie_along_an_edge(world: &mut World, ship: Ship, least: f64, most: f64) {
    let is_on_rim = |at: &rules::Square| [0, 9].contains(&at.row()) || [0, 9].contains(&at.column());
    let fleets = &world.samples.fleets;
    let on_rim = fleets.iter().filter(|fleet| fleet.squares(*ship).iter().all(is_on_rim)).count();
    let percent = 100.0 * on_rim as f64 / fleets.len() as f64;
    assert!((least..=most).contains(&percent), "it does in {on_rim} of {} fleets", fleets.len());
}

#[then("every ship should have been on every square")]
fn should_have_been_everywhere(world: &mut World) {
    for ship in rules::Ship::ALL {
        let visited: HashSet<_> = world.samples.fleets.iter().flat_map(|fleet| fleet.squares(ship)).collect();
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
        allowed(fleet.place(ship, marked[first].0, direction));
    }
    assert_same(&drawing, &fleet.to_string());
    fleet
}

/// Luck picks whether the loser has sunk a ship on the way.
pub fn sink_the_enemy(world: &mut World, winner: rules::Player) {
    let (ships, own) = (afloat(world, winner.other()), afloat(world, winner));
    let loss = world.luck.pick(&[None, world.luck.pick(&own).filter(|_| own.len() > 1)]).flatten();
    let battle = world.battle();
    battle.assert_open("whose turn it is");
    if let Some(ship) = loss {
        allowed(battle.sink(winner.other(), ship));
    }
    allowed(sink_each(battle, winner, ships));
}

/// Returns the last shot.
pub fn sink_each(battle: &mut Battle, by: rules::Player, ships: Vec<rules::Ship>) -> Result<Shot, Refusal> {
    let shots: Result<Vec<_>, _> = ships.into_iter().map(|ship| battle.sink(by, ship)).collect();
    Ok(*shots?.last().expect("those ships are sunk already"))
}

pub fn shot(world: &mut World) -> Shot {
    *world.battle().last_action.outcome("shot")
}

pub fn afloat(world: &mut World, owner: rules::Player) -> Vec<rules::Ship> {
    assert!(world.battle().fleet(owner).missing().is_empty(), "that fleet has not been placed");
    world.battle().upper_grid(owner.other()).afloat()
}

fn deploy(world: &mut World, player: rules::Player, fleet: Fleet) {
    let battle = world.battle();
    let is_open = [&Fleet::default(), &fleet].contains(&battle.fleet(player));
    assert!(is_open, "this contradicts the steps above, which have placed {}'s ships", Player(player));
    battle.settle("a fleet");
    allowed(battle.deploy(player, fleet));
}
