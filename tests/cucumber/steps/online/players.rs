//! Steps for what the players and their phones do.

use cucumber::{given, then, when};
use futures::{StreamExt as _, stream};
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt as _, net::TcpStream};

use super::{Seat, organizer::starts_tick};
use crate::steps::{
    World,
    parameters::{Choice, Name, Names, Number},
    tables::assert_is,
};

const JOIN: &str = "POST /api/races/CODE/players";
const CHOOSE: &str = "POST /api/races/CODE/choices";

#[when(expr = "{name} joins online")]
async fn joins(world: &mut World, name: Name) {
    let online = &mut world.online;
    if let Some(token) = online.act(JOIN, "", json!({ "name": *name })).await.map(|answer| answer.field("token")) {
        let tabs = vec![online.open_screen(&token).await];
        online.seats.push(Seat { name: name.0, token, tabs });
    }
}

#[given(expr = "{names} has/have joined online")]
async fn have_joined(world: &mut World, names: Names) {
    for name in names.0 {
        joins(world, Name(name)).await;
    }
}

#[given(expr = "{number} more players join online at once")]
#[when(expr = "{number} more players join online at once")]
async fn crowd_joins(world: &mut World, players: Number) {
    let online = &world.online;
    let join = async |name: String| {
        let token = online.call(JOIN, "", json!({ "name": name })).await.field("token");
        Seat { name, token, tabs: Vec::new() }
    };
    let seats: Vec<_> =
        stream::iter(0..*players).map(|n| join(format!("Guest {n}"))).buffer_unordered(32).collect().await;
    world.online.seats.extend(seats);
}

#[when("players join online until one is refused")]
async fn join_until_refused(world: &mut World) {
    for n in 0..100 {
        if world.online.act(JOIN, "", json!({ "name": format!("Guest {n}") })).await.is_none() {
            return;
        }
    }
    panic!("a hundred players joined, and none was refused");
}

#[when(expr = "{name} joins twice with one ticket")]
async fn joins_twice(world: &mut World, name: Name) {
    for _ in 0..2 {
        world.online.act(JOIN, "", json!({ "name": *name, "ticket": "7".repeat(32) })).await;
    }
}

#[when(expr = "somebody sends a message of {number} bytes")]
async fn sends_too_much(world: &mut World, bytes: Number) {
    world.online.act(JOIN, "", json!({ "name": "x".repeat(bytes.count()) })).await;
}

#[given(expr = "{number} connections have stalled half-way through a request")]
async fn stall(world: &mut World, connections: Number) {
    for n in 0..*connections {
        let mut stream = TcpStream::connect(world.online.host.client().address()).await.expect("it connects");
        let in_body = format!(
            "POST /api/races/{}/players HTTP/1.1\r\nhost: a\r\ncontent-length: 20\r\n\r\n{{",
            world.online.code
        );
        stream.write_all(if n % 2 == 0 { b"GET / HT" } else { in_body.as_bytes() }).await.expect("it is sent");
        world.online.stalled.push(stream);
    }
}

#[given(expr = "{name} opens a second tab")]
async fn opens_tab(world: &mut World, name: Name) {
    let token = world.online.seat(&name).token.clone();
    let tab = world.online.open_screen(&token).await;
    world.online.seat(&name).tabs.push(tab);
}

#[when(expr = "{name}'s phone reconnects")]
async fn reconnects(world: &mut World, name: Name) {
    world.online.seat(&name).tabs.clear();
    opens_tab(world, name).await;
}

/// Over the WebSocket, as a phone does.
#[given(expr = "{name} taps {choice}")]
#[when(expr = "{name} taps {choice}")]
pub async fn taps(world: &mut World, name: Name, choice: Choice) {
    let online = &mut world.online;
    online.note_views().await;
    let tick = online.view("").await["tick"].clone();
    let tab = &mut online.seat(&name).tabs[0];
    tab.socket.send(json!({ "tick": tick, "choice": choice.to_string() })).await.expect("it is sent");
    online.refusal = loop {
        let message = tab.next().await;
        if message["error"].is_string() || (message["tick"] == tick && message["me"]["move"].is_object()) {
            break message["status"].as_u64().zip(message["error"].as_str().map(str::to_owned));
        }
    };
}

/// Over plain HTTP, as a phone does where WebSockets are blocked.
#[when(expr = "{name} sends {choice} for tick {number}")]
async fn sends(world: &mut World, name: Name, choice: Choice, tick: Number) {
    let token = world.online.seat(&name).token.clone();
    world.online.act(CHOOSE, &token, json!({ "tick": *tick, "choice": choice.to_string() })).await;
}

#[when(expr = "{name} sends {choice} for tick {number} of race {number}")]
async fn sends_for_race(world: &mut World, name: Name, choice: Choice, tick: Number, round: Number) {
    let token = world.online.seat(&name).token.clone();
    world.online.act(CHOOSE, &token, json!({ "round": *round, "tick": *tick, "choice": choice.to_string() })).await;
}

#[when(expr = "somebody taps super with {}")]
async fn taps_without_seat(world: &mut World, credentials: String) {
    let online = &mut world.online;
    let secret = match credentials.as_str() {
        "no token" => String::new(),
        "a made-up token" => "0".repeat(32),
        "the organizer's key" => online.host.key.clone(),
        "a token of another race" => {
            let other = online.call("POST /api/races", &online.host.key, Value::Null).await.field("code");
            online.call(&JOIN.replace("CODE", &other), "", json!({ "name": "Ann" })).await.field("token")
        }
        other => panic!("no step makes {other}"),
    };
    online.act(CHOOSE, &secret, json!({ "tick": 1, "choice": "super" })).await;
}

#[when(expr = "{name}'s token is used to {}")]
async fn uses_token(world: &mut World, name: Name, route: String) {
    let token = world.online.seat(&name).token.clone();
    world.online.act(&route, &token, Value::Null).await;
}

#[when(expr = "a tick is played in which all the others choose before {name}")]
async fn others_choose_first(world: &mut World, name: Name) {
    world.online.seat(&name).tabs[0].messages.clear();
    starts_tick(world, "choose-first".to_owned()).await;
    world.online.phone(&name).await;
    let others: Vec<_> =
        world.online.seats.iter().map(|seat| seat.name.clone()).filter(|other| *other != *name).collect();
    for other in others {
        sends(world, Name(other), Choice(rulebook::race::Choice::Normal), Number(1)).await;
    }
    taps(world, name, Choice(rulebook::race::Choice::Normal)).await;
}

#[then("both answers hold the same token")]
fn same_token(world: &mut World) {
    let [.., first, second] = &world.online.answers[..] else { panic!("there are not two answers") };
    assert_is(first.field("token"), second.field("token"));
}

#[then("everybody who was given a token still has a seat")]
async fn all_seated(world: &mut World) {
    for seat in &world.online.seats {
        assert_is(Some(seat.name.as_str()), world.online.view(&seat.token).await["me"]["name"].as_str());
    }
}
