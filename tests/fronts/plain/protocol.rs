//! What the server refuses, and with which status. The routes are listed in `docs/server.md`.

use serde_json::{Value, json};

use crate::drivers::online::{Online, server::command_under, timeless};

super::list! {
    a_request_that_is_wrong_or_out_of_place_does_nothing,
    a_locked_race_is_forbidden_and_a_full_one_a_conflict,
    a_server_keeps_a_hundred_races,
    a_full_disk_is_the_servers_fault @ unix,
    a_refusal_names_its_kind,
    a_race_that_was_left_or_deleted_says_where_the_room_is,
    only_the_organizers_key_controls_a_race,
    only_its_own_token_moves_a_car,
    a_choice_counts_only_in_the_tick_and_run_that_it_names,
    a_command_that_names_its_run_is_kept_out_of_any_other,
    the_same_ticket_gets_the_same_seat,
    a_mistyped_address_leads_to_the_form,
}

const NONE: Value = Value::Null;

/// Asserts the status and the words of a refusal, and that it has changed nothing.
async fn refused(online: &mut Online, secret: &str, route: &str, body: Value, (status, reason): (u16, &str)) {
    let answered = online.act(route, secret, body).await.status;
    assert_eq!((answered, online.refusal.0.take().as_deref()), (status, Some(reason)), "{route}");
    online.assert_unchanged().await;
}

async fn race_of_ann() -> (Online, String, String) {
    let mut online = Online::with_race(22, &["Ann"]).await;
    let (key, token) = (online.host.key.clone(), online.token_of("Ann"));
    (online, key, token)
}

async fn a_request_that_is_wrong_or_out_of_place_does_nothing() {
    let (mut online, key, token) = race_of_ann().await;
    for (route, body, status, reason) in [
        ("POST …/players", json!({ "name": "x".repeat(41) }), 400, "A name has at most 40 characters"),
        ("POST …/players", json!({ "name": "x".repeat(2000) }), 413, "A message has at most 1024 bytes"),
        ("POST …/players", json!({ "name": "ann" }), 409, "Ann is already in the race"),
        ("POST /api/races", json!({ "track": 9 }), 400, "A track has 10 to 1000 steps, not 9"),
        ("POST /api/races", json!({ "replaces": "AAAA" }), 404, "There is no race with that code"),
        ("POST …/ticks", json!({ "countdown": 601 }), 400, "A countdown lasts 1 to 600 seconds"),
        ("POST …/prize", NONE, 409, "There is no winner to draw from"),
        ("POST …/again", NONE, 409, "End this race first"),
        ("POST …/removals", json!({ "seats": [0, 7], "lock": true }), 404, "That driver is not in the race"),
        ("POST …/reset", json!({ "track": 9 }), 400, "A track has 10 to 1000 steps, not 9"),
        ("POST /api/server/address", json!({ "url": "http://a" }), 400, "That is not one of this server's addresses"),
        ("GET …/rounds/1", NONE, 404, "These people have not finished a race with that number"),
        ("GET /api/JJJW", NONE, 404, "There is nothing at this address"),
        ("GET /favicon.ico", NONE, 404, "There is nothing at this address"),
    ] {
        refused(&mut online, &key, route, body, (status, reason)).await;
    }
    let choice = json!({ "tick": 0, "choice": "super" });
    let tab = &mut online.seat_of("Ann").tabs[0];
    tab.socket.send(choice.clone()).await.unwrap();
    assert_eq!(tab.next().await["status"], 409);
    refused(&mut online, &token, "POST …/choices", choice, (409, "No tick is open")).await;
}

async fn a_locked_race_is_forbidden_and_a_full_one_a_conflict() {
    let mut online = Online::default();
    online.host.arguments.push("--max-players=1".into());
    online.start_race(22).await;
    online.join("Ann").await;
    let bob = json!({ "name": "Bob" });
    refused(&mut online, "", "POST …/players", bob.clone(), (409, "This race is full: it takes 1 player")).await;
    online.command("POST …/lock", json!({ "locked": true })).await;
    refused(&mut online, "", "POST …/players", bob, (403, "Joining is locked")).await;
}

async fn a_server_keeps_a_hundred_races() {
    let (mut online, key, _) = race_of_ann().await;
    for _ in 0..99 {
        online.call("POST /api/races", &key, NONE).await;
    }
    refused(&mut online, &key, "POST /api/races", NONE, (409, "A server keeps 100 races: delete one first")).await;
    online.command("DELETE …", NONE).await;
    assert_eq!(online.command("POST /api/races", NONE).await.status, 200);
}

async fn a_full_disk_is_the_servers_fault() {
    let mut online = Online::default();
    online.start_command(command_under("trap '' XFSZ; ulimit -f 2")).await;
    online.create_race(NONE).await;
    online.fill_the_disk().await;
    let refusal = (503, "The server cannot save to its disk, so nothing has changed");
    refused(&mut online, "", "POST …/players", json!({ "name": "Wolfgang" }), refusal).await;
}

async fn a_refusal_names_its_kind() {
    let answer = race_of_ann().await.0.call("POST …/players", "", json!({ "name": "ann" })).await;
    assert_eq!(answer.json(), json!({ "error": "Ann is already in the race", "status": 409, "kind": "name-taken" }));
}

async fn a_race_that_was_left_or_deleted_says_where_the_room_is() {
    let (online, key, _) = race_of_ann().await;
    let next = online.call("POST /api/races", &key, json!({ "replaces": online.code })).await.field("code");
    let join = async || {
        let answer = online.call("POST …/players", "", json!({ "name": "Bob" })).await;
        (answer.status, answer.field("kind"), answer.field("replaced_by"))
    };
    assert_eq!(join().await, (409, "moved".into(), next.clone()));
    assert_eq!(online.call("DELETE …", &key, NONE).await.field("replaced_by"), next);
    assert_eq!(join().await, (404, "no-such-race".into(), next));
}

async fn only_the_organizers_key_controls_a_race() {
    let (mut online, _, token) = race_of_ann().await;
    let commands = ["ticks", "close", "lock", "removals", "end", "prize", "again", "track", "reset", "room"];
    let others = ["POST /api/races", "GET /api/races", "DELETE …", "GET …/results.csv", "GET …/players"];
    let others = others.into_iter().chain(["GET /api/server", "POST /api/server/address"]).map(str::to_owned);
    for route in commands.map(|command| format!("POST …/{command}")).into_iter().chain(others) {
        refused(&mut online, &token, &route, NONE, (401, "This needs the organizer's key")).await;
        assert!(online.answer.as_ref().unwrap().headers.contains(&"www-authenticate: Bearer".to_owned()));
    }
}

async fn only_its_own_token_moves_a_car() {
    let (mut online, key, of_another_race) = race_of_ann().await;
    online.create_race(NONE).await;
    online.join("Ann").await;
    online.start_tick().await;
    for secret in ["", &"0".repeat(32), &of_another_race, &key] {
        let refusal = (401, "This needs the token of a seat in this race");
        refused(&mut online, secret, "POST …/choices", json!({ "tick": 1, "choice": "super" }), refusal).await;
    }
}

async fn a_choice_counts_only_in_the_tick_and_run_that_it_names() {
    let (mut online, _, token) = race_of_ann().await;
    let choice = |run: u32| json!({ "run": run, "tick": 1, "choice": "super" });
    online.start_tick().await;
    online.start_tick().await;
    refused(&mut online, &token, "POST …/choices", choice(0), (409, "The race is at tick 2")).await;
    for (run, commands) in [(0, &["end", "again", "ticks"][..]), (1, &["reset", "ticks"])] {
        for command in commands {
            online.command(&format!("POST …/{command}"), NONE).await;
        }
        refused(&mut online, &token, "POST …/choices", choice(run), (409, "The race is at tick 1")).await;
    }
    let answer = timeless(online.act("POST …/choices", &token, choice(2)).await.json());
    assert_eq!(answer["me"]["damage"], 1);
    assert_eq!(answer, online.phone("Ann").await);
}

async fn a_command_that_names_its_run_is_kept_out_of_any_other() {
    let (mut online, key, _) = race_of_ann().await;
    online.command("POST …/end", NONE).await;
    online.command("POST …/again", NONE).await;
    for route in ["POST …/reset?run=0", "POST …/end?run=0", "POST …/ticks?run=0"] {
        refused(&mut online, &key, route, NONE, (409, "The cars have gone back to the line since then")).await;
    }
}

async fn the_same_ticket_gets_the_same_seat() {
    let (online, ..) = race_of_ann().await;
    let join = async || online.call("POST …/players", "", json!({ "name": "Cy", "ticket": "7".repeat(32) })).await;
    assert_eq!(join().await.field("token"), join().await.field("token"));
    assert_eq!(online.drivers().await.len(), 2);
}

async fn a_mistyped_address_leads_to_the_form() {
    let (online, ..) = race_of_ann().await;
    for (route, form) in [
        ("HEAD /JJJW", "./?race=JJJW"),
        ("GET /jjj", "./?race=JJJ"),
        ("GET /JJJW.", "./?race=JJJW"),
        ("GET /%20JJJW", "./?race=JJJW"),
        ("GET /race/JJJW/", "../../?race=JJJW"),
        ("GET /Screen.", "./screen"),
    ] {
        let headers = online.call(route, "", NONE).await.headers;
        assert!(headers.contains(&format!("location: {form}")), "{route}: {headers:?}");
    }
}
