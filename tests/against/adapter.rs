//! A worked example of a Zombie Survivor adapter, over this crate's own library. `docs/against.md` has the protocol.
//!
//! `cargo test --test cucumber -- features/survivors --against target/debug/examples/survivors_adapter`

use std::{io, time::SystemTime};

use rulebook::survivors::{Event, Game, Skill, Survivor};
use serde_json::{Value, json};

fn main() -> io::Result<()> {
    let mut game = Game::start(SystemTime::now());
    for line in io::stdin().lines() {
        if let Ok(request) = serde_json::from_str(&line?) {
            println!("{}", answer(&mut game, &request));
        }
    }
    Ok(())
}

fn answer(game: &mut Game, request: &Value) -> Value {
    let text = |field: &str| request[field].as_str().unwrap_or_default();
    let result = match (text("do"), text("skill").parse()) {
        ("add", _) => game.add(text("name")),
        ("wound", _) => game.wound(text("name")),
        ("kill", _) => game.kill(text("name"), 1),
        ("equip", _) => game.equip(text("name"), text("item")),
        ("discard", _) => game.discard(text("name"), text("item")),
        ("choose", Ok(skill)) => game.choose(text("name"), skill),
        ("look", _) => return look(game),
        _ => return json!({ "unsupported": true }),
    };
    result.map_or_else(|refusal| json!({ "refused": refusal.to_string() }), |_| json!({ "ok": true }))
}

fn look(game: &Game) -> Value {
    json!({
        "ended": game.has_ended(),
        "level": game.level().to_string(),
        "history": game.history().iter().map(kind).collect::<Value>(),
        "survivors": game.survivors().iter().map(survivor).collect::<Value>(),
    })
}

fn survivor(survivor: &Survivor) -> Value {
    let names = |skills: Vec<Skill>| skills.iter().map(Skill::to_string).collect::<Value>();
    json!({
        "name": survivor.name(),
        "alive": survivor.is_alive(),
        "wounds": survivor.wounds(),
        "actions": survivor.actions(),
        "capacity": survivor.capacity(),
        "in_hand": survivor.in_hand(),
        "reserve": survivor.in_reserve(),
        "xp": survivor.xp(),
        "level": survivor.level().to_string(),
        "skills": names(survivor.skills()),
        "offered": names(survivor.skills_on_offer()),
    })
}

fn kind(event: &Event) -> &str {
    match event {
        Event::GameStarted(_) => "started",
        Event::SurvivorAdded(_) => "added",
        Event::EquipmentAcquired(..) => "equipped",
        Event::Wounded(_) => "wounded",
        Event::Died(_) => "died",
        Event::LevelledUp(..) => "level_up",
        Event::GameLevelChanged(_) => "game_level",
        Event::GameEnded => "ended",
        _ => "other",
    }
}
