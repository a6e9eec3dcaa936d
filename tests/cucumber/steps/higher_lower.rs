//! Steps for Higher Lower.

use rand::RngExt as _;
use rulebook::higher_lower::{Account, Deck};

use super::{deck_table::accounts, prelude::*};
use crate::drivers::{Guessed, Round, any_accounts, followers};

/// With any deck of over 20 accounts that has a tie late in it. No check may depend on the accounts.
#[given("a game of Higher Lower")]
fn a_game(world: &mut World) {
    world.higher_lower().last_action.assert_none_yet();
}

/// Any accounts will do, each with a count of its own.
#[given(expr = "a deck of {int} account(s)")]
fn a_deck_of(world: &mut World, size: u16) {
    let accounts = world.luck.draw(|rng| any_accounts(size.into(), rng));
    deal(world, accounts);
}

/// They are A and B, and more accounts follow.
#[given(expr = "{name} has {int} followers and {name} has {int}")]
fn first_question(world: &mut World, a: Name, of_a: u64, b: Name, of_b: u64) {
    assert!(*a != "B" && *b != "A", "name A first, and then B");
    let more = world.luck.pick(&[1, 2, 5, 20]).expect("there are options");
    let mut others = world.luck.draw(|rng| any_accounts(more, rng));
    // The next may have fewer followers than B, as many, or more.
    others[0].followers = world.luck.draw(|rng| rng.random_range(of_b.saturating_sub(2)..=of_b.saturating_add(2)));
    deal(world, [vec![Account::new(&a, of_a), Account::new(&b, of_b)], others].concat());
}

/// The player has guessed right until they have.
#[given("A and B have the same number of followers")]
async fn there_is_a_tie(world: &mut World) {
    world.higher_lower().settle("the tie");
    world.higher_lower().find_a_tie().await;
}

/// Starts a game, unshuffled: `| name | followers |`, and maybe description and country.
#[given("the deck is dealt in this order:")]
#[when("the deck is dealt in this order:")]
fn is_dealt(world: &mut World, step: &Step) {
    deal(world, accounts(step));
}

/// Just as it is typed.
#[given(expr = "the player answers {string}")]
#[when(expr = "the player answers {string}")]
async fn answers(world: &mut World, typed: String) {
    world.higher_lower().attempt_async(async |game| game.answer(&typed).await).await;
}

/// Answers A or B as somebody who knows the counts.
#[given(expr = "the player guesses {verdict}")]
#[when(expr = "the player guesses {verdict}")]
async fn guesses(world: &mut World, verdict: Verdict) {
    world.higher_lower().attempt_async(async |game| game.guess(verdict == Verdict::Right).await).await;
}

#[given("the player guesses right until no account is left")]
#[when("the player guesses right until no account is left")]
async fn plays_through(world: &mut World) {
    world.higher_lower().attempt_async(async |game| game.play_through_the_deck().await).await;
}

/// Over as many games as that takes.
#[when(expr = "the player picks the account with more followers in {int} rounds")]
async fn plays_rounds(world: &mut World, rounds: usize) {
    world.higher_lower().settle("the rounds");
    let played = world.higher_lower().play_rounds(rounds).await;
    world.samples.rounds.extend(played);
}

#[when(expr = "the deck is shuffled for {int} games")]
fn is_shuffled(world: &mut World, games: usize) {
    let (mut rng, deck) = (world.luck.for_a_sample(games), world.higher_lower().ours().game.deck().clone());
    let opener = |_| deck.clone().shuffled(&mut rng).accounts()[0].profile.name.clone();
    world.samples.openers.extend((0..games).map(opener));
}

#[then(expr = "{side} {should} be {name}")]
async fn side_should_be(world: &mut World, side: Side, should: Should, name: Name) {
    followers(world.higher_lower().ours().game.deck(), &name);
    should.include(&[name.0], &[&question(world).await[side as usize]]);
}

/// A, and then B.
#[then(expr = "the accounts shown should be {name} and {name}")]
async fn accounts_shown_should_be(world: &mut World, a: Name, b: Name) {
    side_should_be(world, Side::A, Should::Yes, a).await;
    side_should_be(world, Side::B, Should::Yes, b).await;
}

#[then(expr = "A and B {should} be different accounts")]
async fn should_differ(world: &mut World, should: Should) {
    let [a, b] = question(world).await;
    should.be_so(a != b, format_args!("they are {a} and {b}"));
}

/// The account that was B before the last guess.
#[then(expr = "B {should} have become A")]
async fn b_should_have_become_a(world: &mut World, should: Should) {
    let old_b = last_guess(world).question[1].clone();
    should.equal(&old_b, &question(world).await[0]);
}

/// The one that the last answer was to, with the same score.
#[then(expr = "the same question {should} be asked again")]
async fn should_be_asked_again(world: &mut World, should: Should) {
    let game = world.higher_lower();
    let is_same = game.question().await.is_some() && !game.last_action.has_changed_the_game();
    should.be_so(is_same, if is_same { "it is" } else { "the game has moved on" });
}

/// The last action.
#[then(expr = "the guess {should} be {verdict}")]
fn guess_should_be(world: &mut World, should: Should, verdict: Verdict) {
    should.equal(verdict, if last_guess(world).is_right { Verdict::Right } else { Verdict::Wrong });
}

#[then(expr = "the score {should} be {int}")]
async fn score_should_be(world: &mut World, should: Should, score: usize) {
    should.equal(score, world.higher_lower().score().await);
}

#[then("the score should count every right guess")]
async fn score_should_count(world: &mut World) {
    let right_guesses = world.higher_lower().right_guesses().await;
    assert!(right_guesses > 0, "no guess has been right");
    assert_is(right_guesses, world.higher_lower().score().await);
}

/// The game is over, and no guess was wrong.
#[then(expr = "the deck {should} have run out")]
async fn deck_should_have_run_out(world: &mut World, should: Should) {
    let has_run_out = world.higher_lower().has_run_out().await;
    should.be_so(has_run_out, if has_run_out { "it has" } else { "it has not" });
}

/// The game has revealed neither A's count nor B's.
#[then("the counts should be hidden")]
async fn counts_should_be_hidden(world: &mut World) {
    let shown = question(world).await;
    let revealed = world.higher_lower().ours().game.reveal().into_iter().flat_map(|reveal| [reveal.a, reveal.b]);
    Should::Not.include(&shown, &revealed.map(|account| account.profile.name).collect::<Vec<_>>());
}

/// By any guess so far. The count must be the account's own.
#[then(expr = "it {should} be revealed that {name} has {int} followers")]
fn should_be_revealed(world: &mut World, should: Should, name: Name, count: u64) {
    let ours = world.higher_lower().ours();
    let own = followers(ours.game.deck(), &name);
    assert!(count == own, "in the deck, {} has {own} followers", *name);
    let told = |name: &str, count| format!("{name} has {count}");
    let revealed = ours.reveals.iter().flat_map(|reveal| [&reveal.a, &reveal.b]);
    let revealed: Vec<_> = revealed.map(|account| told(&account.profile.name, account.followers)).collect();
    should.include(&[told(&name, count)], &revealed);
}

/// A tie is left to its own scenario.
#[then("each of those guesses should have been right")]
fn each_should_have_been_right(world: &mut World) {
    for round @ Round { question: [a, b], counts: [of_a, of_b], .. } in rounds(world) {
        let (more, fewer) = if of_a > of_b { (a, b) } else { (b, a) };
        let fault =
            format_args!("{more} has more followers than {fewer}, but the game did not call the right guess right");
        assert_in(round, round.was_accepted || of_a == of_b, fault);
    }
}

#[then("each of them should have scored one point, and made B the new A")]
fn each_should_have_scored(world: &mut World) {
    for round @ Round { question: [_, b], right_guesses, .. } in rounds(world).iter().filter(|it| it.was_accepted) {
        let (score, next_a) = (round.score.unwrap_or(*right_guesses), round.next_a.as_ref().unwrap_or(b));
        let miscount = format_args!("the score should have been {right_guesses}, but it showed {score}");
        assert_in(round, score == *right_guesses, miscount);
        assert_in(round, next_a == b, format_args!("{b} was B and should have become A, but the next A was {next_a}"));
    }
}

#[then("A and B should not have been the same account in any of them")]
fn should_have_differed(world: &mut World) {
    for round @ Round { question: [a, b], .. } in rounds(world) {
        assert_in(round, a != b, format_args!("A and B were both {a}"));
    }
}

#[then(expr = "{names} should each have opened a game")]
fn should_each_have_opened(world: &mut World, names: Names) {
    world.samples.openers.sort();
    world.samples.openers.dedup();
    Should::Yes.include(&names, &world.samples.openers);
}

/// Starts a game with these accounts, unless the rules refuse them as a deck.
fn deal(world: &mut World, accounts: Vec<Account>) {
    let dealt = Deck::new(accounts).map(|deck| {
        world.start(Game::HigherLower(Session::new(world.drivers.higher_lower(&world.luck, Some(deck)))));
    });
    let has_changed_the_game = dealt.is_ok();
    world.higher_lower().last_action.record(dealt, has_changed_the_game);
}

async fn question(world: &mut World) -> [String; 2] {
    world.higher_lower().question().await.expect("there is no question: the game is over")
}

fn last_guess(world: &mut World) -> &Guessed {
    world.higher_lower().last_action.outcome("guess")
}

fn rounds(world: &World) -> &[Round] {
    assert!(!world.samples.rounds.is_empty(), "no rounds have been played");
    &world.samples.rounds
}

fn assert_in(round: &Round, is_so: bool, fault: std::fmt::Arguments) {
    assert!(is_so, "{}", format!("in one round, {fault}\n{}", round.evidence).trim_end());
}
