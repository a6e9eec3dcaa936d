//! Steps for Higher Lower.

use std::collections::BTreeSet;

use rulebook::higher_lower::{Account, Deck};

use super::prelude::*;
use crate::drivers::higher_lower::{QuizDriver, Round, followers};

impl World {
    pub(super) fn quiz(&mut self) -> &mut dyn QuizDriver {
        let Game::HigherLower(driver) = self.game("higher_lower") else { unreachable!() };
        driver.as_mut()
    }

    fn rounds(&self) -> &[Round] {
        assert!(!self.samples.rounds.is_empty(), "no rounds have been played");
        &self.samples.rounds
    }

    async fn question(&mut self) -> [String; 2] {
        self.quiz().question().await.expect("there is no question: the quiz is over")
    }
}

/// For a scenario that holds with any deck.
#[given(expr = "a( new) game of Higher Lower")]
fn new_game(world: &mut World) {
    world.start_afresh("higher_lower");
}

/// Makes up the accounts, each with a count of its own.
#[given(expr = "a deck of/with {number} account(s)")]
fn deck_of(world: &mut World, size: Number) {
    assert!(size.count() <= 10_000, "a deck holds at most 10,000 accounts");
    deal(world, (1..=*size).map(|n| Account::new(&format!("Account {n}"), 100 * u64::from(n))).collect());
}

/// They are A and B. Makes up a third account, so that a right guess does not end the game.
#[given(expr = "{name} has {number} followers and {name} has {number}( followers)")]
fn first_question(world: &mut World, a: Name, of_a: Number, b: Name, of_b: Number) {
    deal(world, vec![Account::new(&a, (*of_a).into()), Account::new(&b, (*of_b).into()), Account::new("Another", 1)]);
}

/// Makes up the right guesses.
#[given(expr = "the score is {number}")]
async fn reach_score(world: &mut World, score: Number) {
    for _ in world.quiz().score().await..score.count() {
        world.quiz().guess(true).await;
    }
    assert_is(score.count(), world.quiz().score().await);
}

/// Guesses right until they have.
#[given("A and B have the same number of followers")]
async fn reach_a_tie(world: &mut World) {
    world.quiz().play_to_a_tie().await;
}

/// `| name | followers |`, and maybe description and country.
#[when(expr = "the deck is/was dealt in this order:")]
#[when(expr = "a/the quiz/game (is )started/starts with this deck:")]
fn dealt(world: &mut World, step: &Step) {
    deal(world, accounts(step));
}

#[when(expr = "the player( has)( tries to) answer(s)/answered/guess(es)/guessed/type(s)/typed {text}{times}")]
async fn answers(world: &mut World, text: Text, times: Times) {
    let answers = parse::<List>(&format!("\"{}\"", *text));
    for _ in 0..*times {
        for answer in answers.iter() {
            world.quiz().answer(answer).await;
        }
    }
}

/// A, B, or the name of either.
#[when(
    expr = "the player( has)( tries to) answer(s)/answered/guess(es)/guessed/pick(s)/picked/choose(s)/chose {account}( again)"
)]
async fn picks(world: &mut World, pick: Pick) {
    let side = world.quiz().question().await.and_then(|names| names.iter().position(|name| *name == *pick));
    world.quiz().answer(side.map_or(&pick, |side| ["a", "b"][side])).await;
}

/// Picks A or B by their counts. If those are equal, a wrong guess waits for the next question.
#[when(expr = "the player( has) answers/answered/guesses/guessed {right}{times}")]
async fn guesses(world: &mut World, rightly: Right, times: Times) {
    for _ in 0..*times {
        world.quiz().guess(*rightly).await;
    }
}

#[when("the player guesses right until no account is left")]
#[when(expr = "the player guesses right/correctly every time")]
async fn plays_through(world: &mut World) {
    world.quiz().play_through_the_deck().await;
}

/// Over as many games as that takes.
#[when(expr = "the player picks the account with more followers in {number} rounds")]
async fn plays_rounds(world: &mut World, rounds: Number) {
    world.samples.rounds = world.quiz().play_rounds(rounds.count()).await;
}

#[when(expr = "the deck is shuffled for {number} games")]
fn shuffled(world: &mut World, games: Number) {
    let deck = world.quiz().deck().clone();
    let opener = |_| deck.clone().shuffled(&mut rand::rng()).accounts()[0].profile.name.clone();
    world.samples.openers = (0..*games).map(opener).collect();
}

#[then(expr = "{names} have each opened a game")]
fn each_opened(world: &mut World, names: Names) {
    assert_is(names.iter().collect::<BTreeSet<_>>(), world.samples.openers.iter().map(String::as_str).collect());
}

#[then("A and B were never the same account")]
fn never_the_same(world: &mut World) {
    assert_never(world, |round| round.question[0] == round.question[1]);
}

/// A tie is left to its own scenario.
#[then("each of those guesses was right")]
fn all_right(world: &mut World) {
    assert_never(world, Round::was_denied);
}

#[then("each of them scored one point, and made B the new A")]
fn all_followed_up(world: &mut World) {
    assert_never(world, |round| round.is_miscounted() || round.kept_b_from_a());
}

#[then(expr = "A is( now)( still) {name} and B is( now)( still) {name}")]
async fn question_is(world: &mut World, a: Name, b: Name) {
    assert_is([a.0, b.0], world.question().await);
}

#[then(expr = "(account )(the new )A {is} {name}")]
async fn a_is(world: &mut World, is: Is, name: Name) {
    assert_account(world, *is, 0, &name).await;
}

#[then(expr = "(account )(the new )B {is} {name}")]
async fn b_is(world: &mut World, is: Is, name: Name) {
    assert_account(world, *is, 1, &name).await;
}

/// B is the account that was B before the last guess.
#[then(expr = "{name}{not} become(s)( the new) A")]
async fn becomes_a(world: &mut World, name: Name, not: Not) {
    let ([_, old_b], _) = world.quiz().last_guess().await;
    assert_account(world, *not, 0, if *name == "B" { &old_b } else { &name }).await;
}

#[then("the question shows no follower counts")]
#[then(expr = "the/both (follower )counts are( still) hidden")]
async fn counts_hidden(world: &mut World) {
    let shown = world.quiz().question_text().await;
    for account in world.quiz().deck().accounts() {
        assert!(!shown.contains(&account.followers.to_string()), "the question gives a count away: {shown}");
    }
}

#[then(expr = "the guess/answer {is} {right}")]
async fn guess_is(world: &mut World, is: Is, right: Right) {
    let (_, was_right) = world.quiz().last_guess().await;
    is.that(was_right == *right, if was_right { "it was right" } else { "it was wrong" });
}

#[then(expr = "the( final)( player's) score {is} {number}")]
async fn score_is(world: &mut World, is: Is, score: Number) {
    is.counts(&score, world.quiz().score().await);
}

#[then(expr = "the player {has} {number} point(s)")]
async fn has_points(world: &mut World, has: Has, score: Number) {
    has.counts(&score, world.quiz().score().await);
}

/// Those of the two accounts in the last guess.
#[then(expr = "the/both (follower )counts are shown/revealed")]
async fn counts_shown(world: &mut World) {
    for (name, shown) in reveal(world).await {
        assert_is(followers(world.quiz().deck(), &name), shown);
    }
}

#[then(expr = "it is revealed that {name} has {number} followers and {name} has {number}( followers)")]
async fn both_revealed(world: &mut World, a: Name, of_a: Number, b: Name, of_b: Number) {
    assert_is([(a.0, (*of_a).into()), (b.0, (*of_b).into())], reveal(world).await);
}

#[then(expr = "it {is} revealed that {name} has {number} followers")]
async fn revealed(world: &mut World, is: Is, name: Name, count: Number) {
    followers(world.quiz().deck(), &name);
    let shown = reveal(world).await;
    is.that(shown.contains(&(name.0, (*count).into())), format_args!("these were revealed: {shown:?}"));
}

fn assert_never(world: &World, is_faulty: fn(&Round) -> bool) {
    if let Some(round) = world.rounds().iter().find(|round| is_faulty(round)) {
        panic!("in fact, one round was {round:?}");
    }
}

fn deal(world: &mut World, accounts: Vec<Account>) {
    if let Some(deck) = world.scene.accepted(Deck::new(accounts)) {
        world.start("higher_lower", Game::HigherLower((world.factories.higher_lower)(&world.scene, Some(deck))));
    }
}

async fn reveal(world: &mut World) -> [(String, u64); 2] {
    let (([a, b], _), [of_a, of_b]) = (world.quiz().last_guess().await, world.quiz().revealed().await);
    [(a, of_a), (b, of_b)]
}

async fn assert_account(world: &mut World, claim: Claim, side: usize, name: &str) {
    // A misspelt account is never shown, so its denial would always pass.
    followers(world.quiz().deck(), name);
    claim.equals(name, &world.question().await[side]);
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
