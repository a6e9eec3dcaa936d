//! Random games, and what must hold all through them. The seed is fixed, so every run plays the same games.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng};
use rulebook::{Die, battleship, goose, higher_lower, race, survivors};

const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Stranger"];

fn games(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() }
}

fn die() -> impl Strategy<Value = Die> {
    (1..=6u8).prop_map(|pips| Die::new(pips).unwrap())
}

/// Performs an action, and checks that a refusal changed nothing.
fn attempt<G: Clone + PartialEq, T, E>(game: &mut G, action: impl FnOnce(&mut G) -> Result<T, E>) -> Option<T> {
    let before = game.clone();
    let result = action(game).ok();
    assert!(result.is_some() || *game == before, "a refused action changed the game");
    result
}

proptest! {
    #![proptest_config(games(200))]

    #[test]
    fn goose_players_rest_on_ordinary_spaces_of_their_own(turns in vec((0..4usize, die(), die()), 0..150)) {
        let mut game = goose::Game::default();
        NAMES[..3].iter().for_each(|name| game.add_player(name).unwrap());
        for (who, first, second) in turns {
            let (before, was_won) = (game.clone(), game.winner().is_some());
            let turn = attempt(&mut game, |game| game.play(NAMES[who], [first, second]));
            prop_assert_eq!(turn.is_some(), who < 3 && !was_won);
            for (player, was) in game.players().iter().zip(before.players()) {
                prop_assert!(player.space <= goose::LAST && game.board().picture(player.space).is_none());
                let sharing = game.players().iter().filter(|other| other.space == player.space).count();
                prop_assert!(sharing == 1 || player.space == goose::START);
                match &turn {
                    Some(turn) if turn.pranked.as_ref() == Some(&player.name) => prop_assert_eq!(player.space, turn.from),
                    Some(turn) if turn.player.name == player.name => prop_assert_eq!(was.space, turn.from),
                    _ => prop_assert_eq!(player, was),
                }
            }
        }
    }

    #[test]
    fn race_cars_only_go_forward_and_the_best_one_wins(
        steps in 10..25u32,
        actions in vec((0..40u8, 0..4usize, die()), 0..300),
    ) {
        use race::{Choice, Order, Outcome};
        let mut race = race::Race::new(race::Track::new(steps).unwrap());
        for (action, who, die) in actions {
            let before = race.clone();
            attempt(&mut race, |race| match (action, race.find(NAMES[who])) {
                (_, None) => race.join(NAMES[who]).map(drop),
                (0, Some(id)) => race.remove(id),
                (1, _) => race.close_tick(),
                (2..6, _) => race.start_tick(Order::ChooseFirst, || panic!("a die was rolled before the choice")),
                (6..10, _) => race.start_tick(Order::ChooseLater, || die),
                (10..20, Some(id)) => race.choose(id, Choice::Super, || die).map(drop),
                (_, Some(id)) => race.choose(id, Choice::Normal, || die).map(drop),
            });
            prop_assert_eq!(race.waiting(), race.drivers().filter(|(_, driver)| driver.is_asked()).count());
            prop_assert!(before.outcome().is_none() || race == before);
            for (id, driver) in race.drivers() {
                let (now, was) = (driver.car(), before.driver(id).map(race::Driver::car).unwrap_or_default());
                prop_assert!((was.position..=was.position + 6).contains(&now.position));
                prop_assert!((was.damage..=race::WRECKED).contains(&now.damage));
                let has_won = matches!(race.outcome(), Some(Outcome::Won(winners)) if winners.contains(&id));
                let leads = race.standings().iter().any(|(rank, leader, _)| *rank == 1 && *leader == id);
                prop_assert_eq!(has_won, leads && now.position >= steps && race.waiting() == 0);
            }
        }
    }

    #[test]
    fn survivors_stay_within_their_limits(actions in vec((0..30u8, 0..4usize, 0..25u32), 0..200)) {
        use survivors::{Event, Game, Skill};
        let mut game = Game::start(std::time::SystemTime::UNIX_EPOCH);
        for (action, who, n) in actions {
            let (name, item, history) = (NAMES[who], NAMES[n as usize % 4], game.history().to_vec());
            let events = attempt(&mut game, |game| match action {
                0 => game.wound(name),
                1..4 => game.add(name),
                4..13 => game.equip(name, item),
                13..16 => game.discard(name, item),
                16..24 => game.kill(name, n),
                _ => game.choose(name, Skill::ALL[n as usize % 4]),
            });
            prop_assert_eq!(game.history(), [history, events.unwrap_or_default()].concat());
            prop_assert_eq!(game.has_ended(), game.history().last() == Some(&Event::GameEnded));
            for survivor in game.survivors() {
                prop_assert!(survivor.wounds() <= 2 && survivor.in_hand().len() <= 2 && survivor.skills().len() <= 6);
                prop_assert!(survivor.must_discard() <= survivor.wounds() % 2);
                prop_assert!(!survivor.is_alive() || survivor.level() <= game.level());
            }
        }
    }

    #[test]
    fn higher_lower_shows_each_account_once(counts in vec(0..4u64, 2..12), guesses in vec(any::<bool>(), 12), seed: u64) {
        use higher_lower::{Account, Deck, Game, Guess};
        let accounts = counts.iter().enumerate().map(|(n, count)| Account::new(&n.to_string(), *count)).collect();
        let mut game = Game::new(Deck::new(accounts).unwrap().shuffled(&mut StdRng::seed_from_u64(seed)));
        let (mut seen, mut right) = (vec![game.question().unwrap()[0].clone()], 0);
        for guess in guesses {
            let Some(reveal) = attempt(&mut game, |game| game.guess(if guess { Guess::A } else { Guess::B })) else { continue };
            prop_assert!(seen.last() == Some(&reveal.a.profile) && !seen.contains(&reveal.b.profile));
            seen.push(reveal.b.profile);
            right += usize::from(reveal.right);
            prop_assert_eq!(game.question().is_some(), reveal.right && seen.len() < counts.len());
        }
        prop_assert_eq!((game.score(), game.question()), (right, None));
    }
}

proptest! {
    #![proptest_config(games(40))]

    /// The computer plays Player 1. Player 2 fires wildly, repeats included.
    #[test]
    fn battleship_pegs_tell_the_truth_and_the_computer_never_wastes_a_turn(seed: u64) {
        use battleship::{Fleet, Game, Peg, Player, Square};
        let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(seed));
        for player in [Player::One, Player::Two] {
            game.deploy(player, Fleet::random(&mut rng)).unwrap();
        }
        while let Some(player) = game.turn() {
            let wild = Square::all().nth(rand::RngExt::random_range(&mut rng, 0..100));
            let square = if player == Player::One { battleship::aim(game.upper_grid(player), &mut rng) } else { wild };
            let fired = attempt(&mut game, |game| game.fire(player, square.unwrap())).is_some();
            prop_assert!(fired || player == Player::Two);
            prop_assert_eq!(fired, game.turn() != Some(player));
        }
        for player in [Player::One, Player::Two] {
            let (grid, fleet) = (game.upper_grid(player), game.lower_grid(player.other()).fleet());
            prop_assert_eq!(Square::all().filter_map(|at| fleet.ship_at(at)).count(), 17);
            let red = Square::all().filter(|at| grid.peg(*at) == Some(Peg::Red)).count();
            prop_assert_eq!(red, grid.shots().iter().filter(|(at, _)| fleet.ship_at(*at).is_some()).count());
            prop_assert_eq!(red == 17, game.winner() == Some(player));
        }
    }
}
