//! Steps that start, kill and starve the server.

use std::{fs, io::Write as _};

use cucumber::{gherkin::Step, given, then, when};
use futures::{StreamExt as _, stream};
use serde_json::{Value, json};

use super::{
    Seat, State,
    organizer::creates,
    server::{command, command_under},
};
use crate::steps::{
    World,
    parameters::{Number, Text},
    tables::{assert_is, assert_same, doc_string},
};

impl State {
    fn journal(&mut self) -> std::path::PathBuf {
        self.host.folder().join("journal.jsonl")
    }

    /// Starts the command, and picks up the newest race in its journal.
    async fn start_command(&mut self, mut command: tokio::process::Command) {
        self.host.start(&mut command).await;
        assert_is(&None, &self.host.complaint);
        if let Some(code) = self.call("GET /api/races", &self.host.key, Value::Null).await.json()[0]["code"].as_str() {
            self.code = code.to_owned();
            self.connect_screens().await;
        }
    }
}

#[given("an online race")]
async fn online_race(world: &mut World) {
    online_race_of(world, Number(22)).await;
}

#[given(expr = "an online race of {number} steps")]
async fn online_race_of(world: &mut World, steps: Number) {
    world.online.host.start_in_process();
    creates(world, steps).await;
}

#[given(expr = "an online race for at most {number} players")]
async fn small_race(world: &mut World, players: Number) {
    world.online.host.arguments.push(format!("--max-players={}", *players));
    online_race(world).await;
}

#[given(expr = "an online race whose public address is {text}")]
async fn public_race(world: &mut World, url: Text) {
    world.online.host.arguments.push(format!("--public-url={}", *url));
    online_race(world).await;
}

#[given("the host command is started")]
#[when("the host command is started")]
async fn started(world: &mut World) {
    world.online.start_command(command()).await;
}

#[given("the host command is started with a public address")]
async fn started_in_public(world: &mut World) {
    world.online.host.arguments.push("--public-url=https://race.example.org".to_owned());
    started(world).await;
}

#[when(expr = "the host command is started with the key {text}")]
async fn started_with_key(world: &mut World, key: Text) {
    let mut command = command();
    command.env("RULEBOOK_KEY", &*key);
    world.online.start_command(command).await;
}

#[when(expr = "the host command is started where only {number} files may be open")]
async fn started_with_few_files(world: &mut World, files: Number) {
    // The soft limit is lower still, so the warning shows that the server raised it as far as it could.
    world.online.start_command(command_under(&format!("ulimit -n {}; ulimit -Sn 100", *files))).await;
}

#[given(expr = "the host command is started with room for {number} kB of journal")]
async fn started_with_little_disk(world: &mut World, kilobytes: Number) {
    world.online.start_command(command_under(&format!("trap '' XFSZ; ulimit -f {}", *kilobytes * 2))).await;
}

#[when("a server is started on that folder")]
#[when("a second server is started on the same folder")]
async fn another_started(world: &mut World) {
    if !world.online.code.is_empty() {
        world.online.note_views().await;
    }
    world.online.host.start(&mut command()).await;
}

#[when("the server is killed and started again")]
async fn restarted(world: &mut World) {
    world.online.note_views().await;
    world.online.host.kill().await;
    started(world).await;
}

#[when(expr = "the server is killed, leaving only the {word} of a last record, and started again")]
async fn restarted_torn(world: &mut World, half: String) {
    world.online.note_views().await;
    world.online.host.kill().await;
    let name = "Torn ".repeat(40);
    let torn = match half.as_str() {
        "start" => format!(r#"["{}",{{"joined":{{"name":"{name}"#, world.online.code),
        "end" => format!("\0\0\0\0{name}\"}}}}]\n"),
        other => panic!("a record has a start and an end, but no {other}"),
    };
    let mut journal = fs::File::options().append(true).open(world.online.journal()).expect("there is a journal");
    journal.write_all(torn.as_bytes()).expect("it is written");
    started(world).await;
}

#[when(expr = "the server is killed while {number} players are joining")]
async fn killed_in_a_rush(world: &mut World, players: Number) {
    let online = &mut world.online;
    let (client, route) = (online.host.client(), &format!("POST /api/races/{}/players", online.code));
    let join = async |n| (format!("Guest {n}"), client.call(route, "", json!({ "name": format!("Guest {n}") })).await);
    let mut joins = stream::iter(0..*players).map(join).buffer_unordered(32).enumerate();
    while let Some((answered, (name, answer))) = joins.next().await {
        online.seats.extend(answer.map(|answer| Seat { name, token: answer.field("token"), tabs: Vec::new() }));
        if answered == players.count() / 2 {
            online.host.kill().await;
        }
    }
    started(world).await;
}

#[given("the journal holds:")]
fn journal_holds(world: &mut World, step: &Step) {
    let text = format!("{}\n", doc_string(step));
    fs::write(world.online.journal(), &text).expect("it is written");
    world.online.before = vec![text.into()];
}

#[then("the journal is untouched")]
fn journal_untouched(world: &mut World) {
    let text = fs::read_to_string(world.online.journal()).expect("there is a journal");
    assert_is(&world.online.before, &vec![text.into()]);
}

#[then("it prints a private link whose key can create a race")]
async fn prints_link(world: &mut World) {
    assert_is(200, world.online.call("POST /api/races", &world.online.host.key, json!({ "track": 22 })).await.status);
}

#[then("it prints the same private link")]
fn prints_same_link(world: &mut World) {
    let [first, second] = &world.online.host.start_ups[..] else { panic!("it has not been started twice") };
    assert_same(first, second);
}

#[then(expr = "that key is {text}")]
fn key_is(world: &mut World, key: Text) {
    assert_same(&key, &world.online.host.key);
}

#[then(expr = "it warns {text}")]
fn warns(world: &mut World, warning: Text) {
    let printed = world.online.host.start_ups.concat();
    assert!(printed.contains(&*warning), "it printed:\n{printed}");
}

#[then(expr = "it gives up, saying {text}")]
fn gives_up(world: &mut World, reason: Text) {
    let complaint = world.online.host.complaint.take().expect("it has started");
    assert!(complaint.contains(&*reason), "it said: {complaint}");
}

#[then("the pages for the phone, the projector and the organizer load only from this server")]
async fn self_contained(world: &mut World) {
    let reference =
        cucumber::codegen::Regex::new(r#"(?:href="|src="|from "|url\()(?:\./)?([^")]+)"#).expect("a valid pattern");
    let (mut paths, mut fetched) = (["", "screen", "organizer"].map(str::to_owned).to_vec(), 0);
    while let Some(path) = paths.get(fetched).cloned() {
        let file = world.online.call(&format!("GET /{path}"), "", Value::Null).await;
        assert!(file.status == 200, "the server does not have {path}");
        for found in reference.captures_iter(&file.body) {
            if !paths.iter().any(|known| *known == found[1]) {
                paths.push(found[1].to_owned());
            }
        }
        fetched += 1;
    }
    assert!(paths.iter().any(|path| path == "link.js"), "the scripts were not reached: {paths:?}");
}
