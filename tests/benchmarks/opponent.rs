//! How many shots the Battleship computer needs against uniform random fleets.
//!
//! `cargo bench --bench opponent [-- GAMES [SEED]]` fails if the mean is above 45.0.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::StdRng};
use rulebook::battleship::{Fleet, Game, Player, Square, aim};

const TARGET: f64 = 45.0;

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, but only `cargo bench` passes the flag.
    if std::env::args().all(|arg| arg != "--bench") {
        return Ok(());
    }
    let mut numbers = std::env::args().filter_map(|arg| arg.parse::<u64>().ok());
    let (games, seed) = (numbers.next().unwrap_or(20_000), numbers.next().unwrap_or(2026));
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut scores, mut thinking, mut slowest) = (Vec::new(), Duration::ZERO, Duration::ZERO);
    for _ in 0..games {
        let mut game = Game::default();
        let own = Fleet::random(&mut rng);
        game.deploy(Player::One, own.clone())?;
        game.deploy(Player::Two, Fleet::random(&mut rng))?;
        // The other side shoots at open water first, so it never ends the game early.
        let mut replies: Vec<_> = Square::all().collect();
        replies.sort_by_key(|square| own.ship_at(*square).is_none());
        loop {
            let started = Instant::now();
            let square = aim(game.upper_grid(Player::One), &mut rng).ok_or("no square left")?;
            let took = started.elapsed();
            (thinking, slowest) = (thinking + took, slowest.max(took));
            game.fire(Player::One, square)?;
            if game.winner().is_some() {
                break;
            }
            game.fire(Player::Two, replies.pop().ok_or("no reply left")?)?;
        }
        scores.push(game.upper_grid(Player::One).shots().len() as f64);
    }

    let (shots, count) = (scores.iter().sum::<f64>(), games as f64);
    let mean = shots / count;
    let error = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / count / count).sqrt();
    let worst = scores.iter().copied().fold(0.0, f64::max);
    println!("{games} games: mean {mean:.2} shots (standard error {error:.2}), worst {worst}");
    println!("a move takes {:.0?} on average, {slowest:.1?} at worst", thinking.div_f64(shots));
    if mean > TARGET { Err(format!("the mean is above {TARGET}").into()) } else { Ok(()) }
}
