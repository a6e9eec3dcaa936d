//! Typing at a game, and what it says back. The Goose game is played this way, and so is any game at the console.

use super::prelude::*;

/// One line, typed at the game's console.
#[when(expr = "the user writes {text}")]
async fn writes(world: &mut World, line: Text) {
    world.scene.bring_in(&line);
    world.driver().type_line(&line).await;
}

/// The whole reply to the last line. It may be the reason for a refusal.
#[then(expr = "the system should respond {text}")]
pub fn should_respond(world: &mut World, expected: Text) {
    assert_same(&expected, &reply(world));
    world.scene.mark_reply_checked();
}

#[then(expr = "the reply {should} contain {text}")]
fn reply_should_contain(world: &mut World, should: Should, phrase: Text) {
    should.mention(&phrase, &reply(world));
    if should == Should::Yes {
        world.scene.mark_reply_checked();
    }
}

#[then(expr = "the reply {should} end with {text}")]
fn reply_should_end_with(world: &mut World, should: Should, ending: Text) {
    let reply = reply(world);
    should.be_so(composed(&reply).ends_with(&composed(&ending)), format_args!("the reply is:\n{reply}"));
    // The ending must be whole words, and just one phrase.
    if should == Should::Yes || !reply.to_lowercase().contains(&ending.to_lowercase()) {
        reply_should_contain(world, should, ending);
    }
}

fn reply(world: &World) -> String {
    world.scene.reply().expect("the game has said nothing that this scenario can check, in reply to its last action")
}
