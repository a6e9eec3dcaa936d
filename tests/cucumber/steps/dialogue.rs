//! Typing at a game, and what it says back. The Goose game is played this way, and so is a recording of any game.

use super::prelude::*;
use crate::drivers::type_at;

/// One line, typed at the game's console.
#[given(expr = "the user writes {text}")]
#[when(expr = "the user writes {text}")]
async fn writes(world: &mut World, line: Text) {
    let mut luck = world.luck.clone();
    match world.game() {
        Game::Goose(goose) => goose.attempt_async(async |goose| goose.type_line(&line).await).await,
        Game::Console(console) => {
            let reply = type_at(console.as_mut(), &line, &mut luck);
            console.last_action.record(reply, true);
        }
        other => other.is_not("the Goose game, or a recording"),
    }
}

/// The whole reply to the last line. It may be the reason for a refusal.
#[then(expr = "the system should respond {text}")]
pub fn should_respond(world: &mut World, expected: Text) {
    let last_action = world.game().last_action();
    match last_action.refusal() {
        Some(refusal) => assert_same(&expected, &refusal.reason),
        None => assert_same(&expected, last_action.outcome::<String>("typed line")),
    }
}

/// With these whole sentences.
#[then(expr = "the reply should end with {text}")]
fn reply_should_end_with(world: &mut World, ending: Text) {
    let reply: &String = world.game().last_action().outcome("typed line");
    let is_whole = |start: &str| start.is_empty() || [". ", "! ", "\n"].iter().any(|stop| start.ends_with(stop));
    assert!(!ending.is_empty(), "the text is empty, so this step would check nothing");
    assert!(reply.strip_suffix(&*ending).is_some_and(is_whole), "in fact, the reply is:\n{reply}");
}
