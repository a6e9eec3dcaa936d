//! What all five games share, said of the game in play: its players, its end, its refusals and its replies.

use super::prelude::*;

/// The one that the scenario goes on to play.
#[given(expr = "a( new) quiz/battle/game( with no players)( with no survivors)")]
fn new_game(world: &mut World) {
    world.start_afresh(world.own_game);
}

#[given(expr = "the {players} is/are {names}")]
#[when(expr = "a/another {players} named/called {names}( is added)( joins)( tries to join)")]
async fn players_join(world: &mut World, players: Players, names: Names) {
    names_join(world, names, TheGame(*players)).await;
}

#[given(expr = "{game} with (the )(player )(players ){names}")]
async fn game_with(world: &mut World, game: TheGame, names: Names) {
    world.start_afresh(game.unwrap_or(world.own_game));
    names_join(world, names, game).await;
}

/// Adds those who are not.
#[given(expr = "{names} is/are in/playing{game}")]
async fn are_playing(world: &mut World, names: Names, game: TheGame) {
    for name in names.iter() {
        if !world.driver(*game).players().await.iter().any(|player| player == name) {
            world.driver(*game).join(name).await;
        }
    }
}

/// Makes up the moves that win it.
#[given(expr = "{names} has( already) won{game}")]
async fn has_won(world: &mut World, names: Names, game: TheGame) {
    if let Some(winner) = names.exactly().first() {
        world.driver(*game).play_to_the_end(Some(winner)).await;
    }
    assert_winners(world, *game, AFFIRMED, &names).await;
}

/// Makes up the moves that end it.
#[given(expr = "{game} is/has over/ended")]
async fn has_ended(world: &mut World, game: TheGame) {
    if !world.driver(*game).is_over().await {
        world.driver(*game).play_to_the_end(None).await;
    }
    assert_over(world, *game, AFFIRMED).await;
}

/// Unless the steps above have started it.
#[when(expr = "the game/quiz starts/begins")]
fn game_starts(world: &mut World) {
    world.driver(None);
}

#[when(expr = "{names}( has)( have)( tries to) join(s)/joined{game}( again)")]
pub async fn names_join(world: &mut World, names: Names, game: TheGame) {
    for name in names.iter() {
        world.driver(*game).join(name).await;
    }
}

#[then(expr = "the {players} {is} {names}")]
async fn players_are(world: &mut World, players: Players, is: Is, names: Names) {
    is.lists(&names, &world.driver(*players).players().await);
}

#[then(expr = "there {is} {number} {players}( in){game}")]
async fn there_are_players(world: &mut World, is: Is, count: Number, players: Players, game: TheGame) {
    is.counts(&count, world.driver(players.or(*game)).players().await.len());
}

#[then(expr = "{game} {has} {number} {players}")]
async fn game_has_players(world: &mut World, game: TheGame, has: Has, count: Number, players: Players) {
    has.counts(&count, world.driver(players.or(*game)).players().await.len());
}

#[then(expr = "{names} {is} in/playing{game}")]
async fn is_in_the_game(world: &mut World, names: Names, is: Is, game: TheGame) {
    is.includes(&names, &world.driver(*game).players().await);
}

#[then(expr = "{names}{not} win(s)/won{game}( yet)")]
async fn wins(world: &mut World, names: Names, not: Not, game: TheGame) {
    assert_winners(world, *game, *not, &names).await;
}

#[then(expr = "{names} {is} the/a winner(s)")]
async fn is_the_winner(world: &mut World, names: Names, is: Is) {
    assert_winners(world, None, *is, &names).await;
}

#[then(expr = "the winner(s) {is} {names}")]
async fn the_winner_is(world: &mut World, is: Is, names: Names) {
    assert_winners(world, None, *is, &names).await;
}

#[then(expr = "{names}{not} share the win/victory")]
async fn share_the_win(world: &mut World, names: Names, not: Not) {
    assert_winners(world, None, *not, &names).await;
}

/// The game is over, and they have not won it.
#[then(expr = "{name}{not} lose(s)/lost{game}( yet)")]
async fn loses(world: &mut World, name: Name, not: Not, game: TheGame) {
    let driver = world.driver(*game);
    let (players, winners, is_over) = (driver.players().await, driver.winners().await, driver.is_over().await);
    assert!(players.contains(&name), "the players are {players:?}");
    not.that(is_over && !winners.contains(&name), if is_over { who_won(&winners) } else { "the game goes on".into() });
}

#[then(expr = "there {is} {number} winner(s)( yet)")]
async fn there_are_winners(world: &mut World, is: Is, count: Number) {
    is.counts(&count, world.driver(None).winners().await.len());
}

#[then(expr = "{game} {is} over( yet)/finished")]
async fn is_over(world: &mut World, game: TheGame, is: Is) {
    assert_over(world, *game, *is).await;
}

#[then(expr = "{game}{not} end(s)/ended( yet)")]
async fn ends(world: &mut World, game: TheGame, not: Not) {
    assert_over(world, *game, *not).await;
}

#[then(expr = "{game}( has) ends/ended with {number} winner(s)")]
async fn ends_with_winners(world: &mut World, game: TheGame, count: Number) {
    assert_over(world, *game, AFFIRMED).await;
    assert_is(count.count(), world.driver(*game).winners().await.len());
}

#[then(expr = "{game}{not} go(es)( on)/continue(s)")]
async fn goes_on(world: &mut World, game: TheGame, not: Not) {
    assert_over(world, *game, not.flipped_if(true)).await;
}

#[then(expr = "{it} {is} refused/rejected")]
fn is_refused(world: &mut World, _it: It, is: Is) {
    assert_refused(world, *is);
}

#[then(expr = "{it} {is} accepted/allowed")]
fn is_accepted(world: &mut World, _it: It, is: Is) {
    assert_refused(world, is.flipped_if(true));
}

#[then(expr = "{it} is refused/rejected with (the message ){text}")]
fn is_refused_with(world: &mut World, _it: It, reason: Text) {
    let refusal = world.scene.refusal().unwrap_or_else(|| panic!("in fact, {}", acceptance(world)));
    assert_same(&reason, if refusal.is_freely_worded { &reason } else { &refusal.reason });
    world.scene.mark_reply_checked();
}

/// In the whole of the last step.
#[then(expr = "nothing( has) changed/changes")]
pub async fn nothing_has_changed(world: &mut World) {
    assert!(!world.has_changed().await, "in fact, the last step changed the game");
}

#[then(expr = "the reply/response/answer{not} contain(s)/include(s)/mention(s) {text}")]
fn reply_contains(world: &mut World, not: Not, phrase: Text) {
    not.mentions(&phrase, &reply(world));
    if not.is_affirmed {
        world.scene.mark_reply_checked();
    }
}

#[then(expr = "the reply/response{not} end(s) with {text}")]
fn reply_ends_with(world: &mut World, not: Not, ending: Text) {
    let reply = reply(world);
    assert!(!ending.is_empty(), "the text is empty, so this step would check nothing");
    not.that(composed(&reply).ends_with(&composed(&ending)), format_args!("the reply is:\n{reply}"));
    if not.is_affirmed {
        world.scene.mark_reply_checked();
    }
}

pub fn reply(world: &World) -> String {
    world.scene.reply().expect("the game has said nothing in reply to the last action")
}

fn acceptance(world: &World) -> String {
    world.scene.reply().map_or("it was accepted".to_owned(), |reply| format!("it was accepted: {reply}"))
}

fn assert_refused(world: &World, claim: Claim) {
    let refusal = world.scene.refusal().map(|refusal| format!("it was refused: {}", refusal.reason));
    claim.that(refusal.is_some(), refusal.clone().unwrap_or_else(|| acceptance(world)));
    world.scene.mark_reply_checked();
}

pub async fn assert_over(world: &mut World, game: Option<&'static str>, claim: Claim) {
    let is_over = world.driver(game).is_over().await;
    claim.that(is_over, if is_over { "the game is over" } else { "the game goes on" });
}

async fn assert_winners(world: &mut World, game: Option<&'static str>, claim: Claim, names: &Items) {
    let lower =
        |names: &[String]| names.iter().map(|name| name.to_lowercase()).collect::<std::collections::BTreeSet<_>>();
    let (players, winners) = (world.driver(game).players().await, world.driver(game).winners().await);
    let (named, won) = (lower(names.exactly()), lower(&winners));
    // Otherwise a misspelt name would never win, and so always pass.
    assert!(named.is_subset(&lower(&players)), "the players are {players:?}");
    let is_so = if claim.is_affirmed || named.is_empty() { named == won } else { !named.is_disjoint(&won) };
    claim.that(is_so, who_won(&winners));
}

fn who_won(winners: &[String]) -> String {
    if winners.is_empty() { "nobody has won".to_owned() } else { format!("{} won", winners.join(" and ")) }
}
