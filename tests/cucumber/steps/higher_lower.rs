//! Steps for Higher Lower.

use std::collections::BTreeSet;

use cucumber::{gherkin::Step, given, then, when};
use rulebook::higher_lower::{Account, Deck, Game, Reveal};

use super::{
    World,
    parameters::{Name, Names, Number, Text},
    tables::{assert_is, parse, table},
};

#[derive(Debug, Default)]
pub struct State {
    deck: Option<Deck>,
    game: Option<Game>,
    reveal: Option<Reveal>,
    openers: BTreeSet<String>,
}

impl World {
    fn quiz(&self) -> &Game {
        self.last.assert_no_surprise();
        self.quiz.game.as_ref().expect("no deck has been dealt")
    }

    fn reveal(&self) -> &Reveal {
        self.last.assert_no_surprise();
        self.quiz.reveal.as_ref().expect("no guess has been made")
    }
}

/// The accounts in a table with the columns of a deck file.
pub fn accounts(step: &Step) -> Vec<Account> {
    let (header, rows) = table(step).split_first().expect("a table has a row");
    assert!(header.contains(&"name".into()) && header.contains(&"followers".into()), "name and followers are needed");
    let account = |row: &Vec<String>| {
        let mut account = Account::new("", 0);
        for (column, cell) in header.iter().zip(row) {
            match column.as_str() {
                "name" => account.profile.name.clone_from(cell),
                "followers" => account.followers = parse(cell),
                "description" => account.profile.description.clone_from(cell),
                "country" => account.profile.country.clone_from(cell),
                other => panic!("a deck has no column {other:?}"),
            }
        }
        account
    };
    rows.iter().map(account).collect()
}

#[given("the deck is dealt in this order:")]
#[when("the deck is dealt in this order:")]
fn dealt(world: &mut World, step: &Step) {
    world.quiz.deck = world.last.attempt(&mut world.quiz.game, |game| {
        Deck::new(accounts(step)).inspect(|deck| *game = Some(Game::new(deck.clone())))
    });
}

#[given(expr = "the player answers {text}")]
#[when(expr = "the player answers {text}")]
fn answers(world: &mut World, answer: Text) {
    let game = world.quiz.game.as_mut().expect("no deck has been dealt");
    world.quiz.reveal = world.last.attempt(game, |game| game.guess(answer.parse()?));
}

#[when(expr = "the deck is shuffled for {number} games")]
fn shuffled(world: &mut World, games: Number) {
    let deck = world.quiz.deck.as_ref().expect("no deck has been dealt");
    let opener = |_| deck.clone().shuffled(&mut rand::rng()).accounts()[0].profile.name.clone();
    world.quiz.openers = (0..*games).map(opener).collect();
}

#[then(expr = "{names} have each opened a game")]
fn each_opened(world: &mut World, names: Names) {
    assert_is(&names.0.into_iter().collect(), &world.quiz.openers);
}

#[then(expr = "A is {name} and B is {name}")]
fn question_is(world: &mut World, a: Name, b: Name) {
    assert_is(Some([&a.0, &b.0]), world.quiz().question().map(|pair| pair.map(|profile| &profile.name)));
}

#[then("the question shows no follower counts")]
fn counts_hidden(world: &mut World) {
    let shown = format!("{:?}", world.quiz().question().expect("the quiz is over"));
    for account in world.quiz.deck.iter().flat_map(Deck::accounts) {
        assert!(!shown.contains(&account.followers.to_string()), "the question gives a count away: {shown}");
    }
}

#[then(expr = "the guess is {word} and the score is {number}")]
fn guess_is(world: &mut World, verdict: String, score: Number) {
    let actual = if world.reveal().right { "right" } else { "wrong" };
    assert_is((verdict.as_str(), score.count()), (actual, world.quiz().score()));
}

#[then(expr = "it is revealed that {name} has {number} followers and {name} has {number}")]
fn revealed(world: &mut World, a: Name, of_a: Number, b: Name, of_b: Number) {
    let actual = [&world.reveal().a, &world.reveal().b].map(|card| (card.profile.name.clone(), card.followers));
    assert_is([(a.0, u64::from(*of_a)), (b.0, u64::from(*of_b))], actual);
}

#[then("the quiz is over")]
fn over(world: &mut World) {
    assert_is(None, world.quiz().question());
}
