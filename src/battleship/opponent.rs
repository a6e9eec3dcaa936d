//! The computer's aim. It is judged by `cargo bench --bench opponent`, not by scenarios.
//!
//! It lists every way in which ships could account for the red pegs, weighs each by the room
//! it leaves for the other ships, and fires where a ship is most likely to be. While no
//! ship is wounded it leans to one colour of a chessboard, which the Destroyer cannot avoid.

use std::sync::LazyLock;

use rand::{Rng, seq::IndexedRandom};

use super::{Answer, Direction, Ship, Square, UpperGrid};

/// A set of squares, one bit each.
type Squares = u128;

/// Every berth of every ship on an empty grid, in the order of `Ship::ALL`.
static BERTHS: LazyLock<[Vec<Squares>; 5]> = LazyLock::new(|| {
    Ship::ALL.map(|ship| {
        let lines = |at: Square| [Direction::Across, Direction::Down].map(|way| at.line(way, ship.length()));
        Square::all().flat_map(lines).flatten().map(|line| line.into_iter().map(bit).sum()).collect()
    })
});

/// How much more a square is worth for being on the colour of the chessboard being searched.
const ON_COLOUR: f64 = 1.4;

/// The best square to fire at next, or `None` on a full grid. `rng` only breaks ties.
pub fn aim(grid: &UpperGrid, rng: &mut impl Rng) -> Option<Square> {
    let (misses, hits): (Vec<_>, Vec<_>) = grid.shots().iter().partition(|(_, answer)| *answer == Answer::Miss);
    let mut survey = Survey {
        berths: Ship::ALL.map(|ship| possible_berths(ship, grid)),
        hits: hits.iter().map(|&&(at, _)| bit(at)).sum(),
        odds: [0.0; 100],
    };
    survey.explain([None; 5]);

    let afloat = grid.afloat();
    let sunk_squares: u8 = Ship::ALL.iter().filter(|ship| !afloat.contains(ship)).map(|ship| ship.length()).sum();
    let is_searching = hits.len() == usize::from(sunk_squares) && afloat.contains(&Ship::Destroyer);
    let is_black = |at: Square| (at.row + at.column).is_multiple_of(2);
    let searches_black = 2 * misses.iter().filter(|(at, _)| is_black(*at)).count() >= misses.len();
    let worth = |at: &Square| {
        survey.odds[index(*at)] * if is_searching && is_black(*at) == searches_black { ON_COLOUR } else { 1.0 }
    };

    let mut open: Vec<_> = Square::all().filter(|at| grid.peg(*at).is_none()).collect();
    let best = open.iter().map(worth).fold(0.0, f64::max);
    open.retain(|at| worth(at) >= best * (1.0 - 1e-9));
    open.choose(rng).copied()
}

/// The berths of one ship that agree with every answer so far.
fn possible_berths(ship: Ship, grid: &UpperGrid) -> Vec<Squares> {
    let mut berths = BERTHS[ship as usize].clone();
    let mut fired = 0;
    for &(at, answer) in grid.shots() {
        fired |= bit(at);
        berths.retain(|berth| {
            let (struck, whole) = (berth & bit(at) != 0, berth & !fired == 0);
            match answer {
                Answer::Sunk(sunk) if sunk == ship => struck && whole,
                Answer::Hit => !(struck && whole),
                Answer::Miss | Answer::Sunk(_) => !struck,
            }
        });
    }
    berths
}

struct Survey {
    berths: [Vec<Squares>; 5],
    hits: Squares,
    odds: [f64; 100],
}

impl Survey {
    /// Lays ships over the first red peg that `laid` leaves bare, in every way, until none is bare.
    fn explain(&mut self, laid: [Option<Squares>; 5]) {
        let taken: Squares = laid.iter().flatten().sum();
        let bare = self.hits & !taken;
        if bare == 0 {
            return self.weigh(laid, taken);
        }
        let peg = 1 << bare.trailing_zeros();
        for ship in (0..5).filter(|ship| laid[*ship].is_none()) {
            for n in 0..self.berths[ship].len() {
                let berth = self.berths[ship][n];
                if berth & peg != 0 && berth & taken == 0 {
                    let mut laid = laid;
                    laid[ship] = Some(berth);
                    self.explain(laid);
                }
            }
        }
    }

    /// Adds one explanation to the odds. The ships not yet found are taken to ignore each other.
    fn weigh(&mut self, laid: [Option<Squares>; 5], taken: Squares) {
        let free = |ship: usize| self.berths[ship].iter().filter(move |berth| *berth & taken == 0);
        let hidden = (0..5).filter(|ship| laid[*ship].is_none());
        let room: Vec<_> = hidden.map(|ship| (ship, free(ship).count() as f64)).collect();
        let fleets: f64 = room.iter().map(|(_, berths)| berths).product();
        let mut add = |mut squares: Squares, weight: f64| {
            while squares != 0 {
                self.odds[squares.trailing_zeros() as usize] += weight;
                squares &= squares - 1;
            }
        };
        add(taken, fleets);
        for (ship, berths) in room {
            free(ship).for_each(|berth| add(*berth, fleets / berths));
        }
    }
}

fn index(square: Square) -> usize {
    usize::from(square.row * 10 + square.column)
}

fn bit(square: Square) -> Squares {
    1 << index(square)
}
