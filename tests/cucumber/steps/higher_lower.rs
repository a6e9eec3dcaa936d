//! Steps for Higher Lower.

use rulebook::higher_lower::{Account, Deck};

use super::prelude::*;
use crate::drivers::higher_lower::{Deal, Round};

/// With any deck that has a tie in it, so no check may depend on the accounts.
#[given("a game of Higher Lower")]
fn a_game(world: &mut World) {
    world.start_afresh(Game::HigherLower((world.factories.higher_lower)(&world.scene, None)));
}

/// Any accounts will do, each with a count of its own.
#[given(expr = "a deck of {int} account(s)")]
fn a_deck_of(world: &mut World, size: u16) {
    deal(world, Deal::made_up_accounts(size.into()), |deck| Deal { deck, stated: 0, is_size_stated: true });
}

/// They are A and B, and more accounts follow.
#[given(expr = "{name} has {int} followers and {name} has {int}")]
fn first_question(world: &mut World, a: Name, of_a: u64, b: Name, of_b: u64) {
    assert!(*a != "B" && *b != "A", "name A first, and then B");
    [&a, &b].into_iter().for_each(|name| world.scene.bring_in(name));
    let accounts = [vec![Account::new(&a, of_a), Account::new(&b, of_b)], Deal::made_up_accounts(20)].concat();
    deal(world, accounts, |deck| Deal { deck, stated: 2, is_size_stated: false });
}

/// Makes that many right guesses.
#[given(expr = "the score is {int}")]
async fn score_is(world: &mut World, score: usize) {
    for _ in world.quiz().score().await..score {
        world.quiz().guess(true).await;
    }
    world.scene.forget_answer();
    assert_is(score, world.quiz().score().await);
}

/// Guesses right until they have.
#[given("A and B have the same number of followers")]
async fn there_is_a_tie(world: &mut World) {
    world.quiz().play_to_a_tie().await;
    world.scene.forget_answer();
}

/// Starts a game, unshuffled: `| name | followers |`, and maybe description and country.
#[when("the deck is dealt in this order:")]
fn is_dealt(world: &mut World, step: &Step) {
    let accounts = accounts(world, step);
    deal(world, accounts, Deal::as_stated);
}

/// Just as it is typed.
#[when(expr = "the player answers {string}")]
async fn answers(world: &mut World, typed: String) {
    world.quiz().answer(&typed).await;
}

/// Answers A or B, whichever that account is.
#[when(expr = "the player picks {name}")]
async fn picks(world: &mut World, name: Name) {
    let shown = question(world).await;
    let side = shown.iter().position(|own| *own == *name).unwrap_or_else(|| panic!("the accounts shown are {shown:?}"));
    world.quiz().answer(["a", "b"][side]).await;
}

/// Answers A or B as somebody who knows the counts.
#[when(expr = "the player guesses {verdict}")]
async fn guesses(world: &mut World, verdict: Verdict) {
    world.quiz().guess(verdict == Verdict::Right).await;
}

#[when("the player guesses right until no account is left")]
async fn plays_through(world: &mut World) {
    world.quiz().play_through_the_deck().await;
}

/// Over as many games as that takes.
#[when(expr = "the player picks the account with more followers in {int} rounds")]
async fn plays_rounds(world: &mut World, rounds: usize) {
    world.samples.rounds = world.quiz().play_rounds(rounds).await;
}

#[when(expr = "the deck is shuffled for {int} games")]
fn is_shuffled(world: &mut World, games: u32) {
    let deck = world.quiz().local().game().deck().clone();
    let opener = |_| deck.clone().shuffled(&mut rand::rng()).accounts()[0].profile.name.clone();
    world.samples.openers = (0..games).map(opener).collect();
}

#[then(expr = "{side} {should} be {name}")]
async fn side_should_be(world: &mut World, side: Side, should: Should, name: Name) {
    world.scene.assert_brought_in(&name);
    should.include(&[name.0], &[&question(world).await[side as usize]]);
}

/// A, and then B.
#[then(expr = "the accounts shown should be {name} and {name}")]
async fn accounts_shown_should_be(world: &mut World, a: Name, b: Name) {
    side_should_be(world, Side::A, Should::Yes, a).await;
    side_should_be(world, Side::B, Should::Yes, b).await;
}

/// The account that was B before the last guess.
#[then(expr = "B {should} have become A")]
async fn b_should_have_become_a(world: &mut World, should: Should) {
    let ([_, old_b], _) = world.quiz().last_guess().await;
    should.equal(&old_b, &question(world).await[0]);
}

#[then(expr = "the guess {should} be {verdict}")]
async fn guess_should_be(world: &mut World, should: Should, verdict: Verdict) {
    should.equal(verdict, if world.quiz().last_guess().await.1 { Verdict::Right } else { Verdict::Wrong });
}

#[then(expr = "the score {should} be {int}")]
async fn score_should_be(world: &mut World, should: Should, score: usize) {
    should.equal(score, world.quiz().stated_score().await);
}

#[then(expr = "the player {should} have scored")]
async fn should_have_scored(world: &mut World, should: Should) {
    let score = world.quiz().score().await;
    should.be_so(score > 0, format_args!("the score is {score}"));
}

#[then("the score should count every right guess")]
async fn score_should_count(world: &mut World) {
    world.quiz().last_guess().await;
    assert_is(world.quiz().right_guesses().await, world.quiz().score().await);
}

/// The game is over, and no guess was wrong.
#[then(expr = "the deck {should} have run out")]
async fn deck_should_have_run_out(world: &mut World, should: Should) {
    let has_run_out = !world.quiz().winners().await.is_empty();
    should.be_so(has_run_out, if has_run_out { "it has" } else { "accounts are left" });
}

/// Nothing that the player is shown of A and B gives a count away.
#[then("the counts should be hidden")]
fn counts_should_be_hidden(world: &mut World) {
    let game = world.quiz().local().game();
    let shown = format!("{:?}", game.question().expect("the quiz is over"));
    for account in game.deck().accounts() {
        assert!(!shown.contains(&account.followers.to_string()), "the question gives a count away: {shown}");
    }
}

/// Those of the two accounts in the last guess.
#[then("both counts should be revealed")]
fn counts_should_be_revealed(world: &mut World) {
    let quiz = world.quiz().local();
    let (reveal, deck) = (quiz.reveal(), quiz.game().deck().accounts());
    assert!(deck.contains(&reveal.a) && deck.contains(&reveal.b), "in fact, this was revealed: {reveal:?}");
}

/// By the last guess.
#[then(expr = "it {should} be revealed that {name} has {int} followers")]
fn should_be_revealed(world: &mut World, should: Should, name: Name, followers: u64) {
    world.scene.assert_brought_in(&name);
    let reveal = world.quiz().local().reveal();
    let shown = [reveal.a, reveal.b].map(|account| format!("{} has {}", account.profile.name, account.followers));
    should.include(&[format!("{} has {followers}", *name)], &shown);
}

/// A tie is left to its own scenario.
#[then("each of those guesses should have been right")]
fn each_should_have_been_right(world: &mut World) {
    assert_never(world, Round::denial);
}

#[then("each of them should have scored one point, and made B the new A")]
fn each_should_have_scored(world: &mut World) {
    assert_never(world, |round| round.miscount().or_else(|| round.wrong_successor()));
}

#[then("A and B should not have been the same account in any of them")]
fn should_have_differed(world: &mut World) {
    assert_never(world, Round::self_pairing);
}

/// They and no others.
#[then(expr = "{names} should each have opened a game")]
fn should_each_have_opened(world: &mut World, names: Names) {
    world.samples.openers.sort();
    world.samples.openers.dedup();
    Should::Yes.be_just(&names, &world.samples.openers);
}

fn assert_never(world: &World, fault: fn(&Round) -> Option<String>) {
    assert!(!world.samples.rounds.is_empty(), "no rounds have been played");
    if let Some((fault, round)) = world.samples.rounds.iter().find_map(|round| Some((fault(round)?, round))) {
        panic!("{}", format!("in one round, {fault}\n{}", round.evidence).trim_end());
    }
}

async fn question(world: &mut World) -> [String; 2] {
    world.quiz().question().await.expect("there is no question: the quiz is over")
}

fn deal(world: &mut World, accounts: Vec<Account>, stated: fn(Deck) -> Deal) {
    if let Some(deck) = world.scene.accepted(Deck::new(accounts)) {
        world.start(Game::HigherLower((world.factories.higher_lower)(&world.scene, Some(stated(deck)))));
    }
}

/// The accounts in a table with the columns of a deck file.
pub fn accounts(world: &World, step: &Step) -> Vec<Account> {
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
        world.scene.bring_in(&account.profile.name);
        account
    };
    rows.iter().map(account).collect()
}
