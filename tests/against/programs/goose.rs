//! A Goose solution that owes nothing to this crate. Each argument switches on a quirk or a fault.
//!
//! The tests build it with `rustc` alone.

use std::{
    hash::{BuildHasher, Hasher, RandomState},
    io::{Read, Write, stdin, stdout},
    process::Command,
    thread::sleep,
    time::Duration,
};

fn has(quirk: &str) -> bool {
    std::env::args().any(|argument| argument == quirk)
}

/// The file that `STALL_ONCE` names remembers that it has happened.
fn stall_once(is_due: bool) {
    if is_due && std::env::var("STALL_ONCE").is_ok_and(|at| std::fs::File::create_new(at).is_ok()) {
        sleep(Duration::from_secs(60));
    }
}

/// The folder that `OPEN_ON_A_GOOSE` names counts the opening throws, of which the first twelve do.
fn opens_on_a_goose() -> bool {
    let is_new = |folder: &str, nth| std::fs::File::create_new(format!("{folder}/{nth}")).is_ok();
    std::env::var("OPEN_ON_A_GOOSE").is_ok_and(|folder| (0..12).any(|nth| is_new(&folder, nth)))
}

#[derive(Default)]
struct Game {
    players: Vec<(String, u64)>,
    is_started: bool,
    throws: u64,
    turn: usize,
}

fn main() {
    if !has("traces") {
        std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    }
    if has("slow-start") {
        sleep(Duration::from_millis(2200));
    }
    if let Ok(folder) = std::env::var("LEAVE_CHILDREN_IN") {
        // The second leaves the process group, as a daemon does.
        for launcher in ["env", "setsid"] {
            let child = Command::new(launcher).args(["sleep", "60"]).spawn().unwrap();
            std::fs::write(format!("{folder}/{}", child.id()), "").unwrap();
        }
    }
    if has("chatty") {
        println!("\x1b[1m*** GOOSE 2000 ***\x1b[0m\nReach 63 to win!");
    }
    let mut game = Game::default();
    for turn in 1.. {
        if has("counts-turns") {
            let next = game.players.get(game.turn).map_or("Nobody", |player| &player.0);
            print!("Turn {turn}: {next} rolls 2 dice of 1 to 6{}", if has("on-a-line") { "\n" } else { "> " });
            stdout().flush().unwrap();
        }
        if has("prompts-the-goal") {
            print!("Turn {turn} (first to 63 wins){}", if has("on-a-line") { "\n" } else { "> " });
            stdout().flush().unwrap();
        }
        assert!(turn < 40 || !has("crashes-late"), "the log is full");
        if has("chatty") {
            print!("1) add player Pippo\n2) move Pippo 4, 2\n\x1b[36mYour command:\x1b[0m ");
            stdout().flush().unwrap();
        }
        // One read, of which only the first line is kept: input that comes in a batch is lost.
        let mut buffer = [0; 1000];
        let read = stdin().read(&mut buffer).unwrap();
        let Some(line) = std::str::from_utf8(&buffer[..read]).unwrap().lines().next() else { return };
        let reply = game.reply(line);
        if has("chatty") {
            print!("{line}\r\nYou typed: {line}\r\n\x1b[32m{reply}\x1b[0m\r\n");
        } else if has("many-lines") {
            println!("{}", reply.replace(". ", ".\n"));
        } else if has("suspense") && reply.contains("rolls") {
            println!("Rolling the dice...");
            sleep(Duration::from_millis(if has("long") { 2500 } else { 500 }));
            println!("{reply}");
        } else if has("pauses") {
            for sentence in reply.split_inclusive(". ") {
                print!("{sentence}");
                stdout().flush().unwrap();
                sleep(Duration::from_millis(if sentence.ends_with(' ') { 500 } else { 0 }));
            }
            println!();
        } else if has("wins-on-bounce") && reply.contains("bounces") {
            println!("{reply}\nPippo Wins!!");
        } else if has("says-player") && !reply.contains(',') {
            println!("{}", reply.replace("players:", "player:"));
        } else if has("first-player-wins") {
            println!("{}", reply.replace("Pluto Wins", "Pippo Wins"));
        } else {
            println!("{reply}");
        }
        if reply.contains("Wins") {
            return;
        }
    }
}

impl Game {
    fn reply(&mut self, line: &str) -> String {
        let mut words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        // A name may have several words.
        let mover = line.strip_prefix("move ").and_then(|rest| {
            rest.match_indices(' ').map(|(at, _)| &rest[..at]).rfind(|name| self.find(name).is_some())
        });
        if let Some(name) = line.strip_prefix("add player ").or(mover) {
            let first = if mover.is_some() { 1 } else { 2 };
            words.splice(first..first + name.split(' ').count(), [name]);
        }
        match words[..] {
            _ if has("not-yet") => "not yet".into(),
            ["move", ..] if has("only-adds") => "Unknown command".into(),
            ["move", ..] if has("ignores-moves") => String::new(),
            ["move", ..] if has("crash-on-move") => panic!("no board"),
            ["add", "player", name] if has("welcomes") && self.find(name).is_some() && !has("replaces") => {
                "That name is taken".into()
            }
            ["add", "player", name] if has("welcomes") => {
                self.players.push((name.into(), 0));
                format!("Welcome, {name}!")
            }
            ["add", "player", name] if has("replaces") && self.find(name).is_some() => format!("players: {name}"),
            ["add", "player", name] if has("forgets-players") && self.find(name).is_none() => {
                self.players = vec![(name.into(), 0)];
                format!("players: {name}")
            }
            ["cheer", name] if has("cheers") => format!("Go, {name}!"),
            ["add", "player", _] if self.is_started => "Too late".into(),
            ["add", "player", name] if self.find(name).is_some_and(|place| place > 0 || !has("duplicates")) => {
                format!("{name}: already existing player")
            }
            ["add", "player", name] => {
                stall_once(name == "Paperino");
                self.players.push((name.into(), 0));
                format!(
                    "players: {}",
                    self.players.iter().map(|player| player.0.as_str()).collect::<Vec<_>>().join(", ")
                )
            }
            ["play"] => {
                self.is_started = true;
                "Off we go".into()
            }
            ["move", ..] if has("needs-play") && !self.is_started => "Type play first".into(),
            ["move", ..] if has("wants-two") && self.players.len() < 2 => "It takes two to play".into(),
            ["move", name, ..] if has("takes-turns") && self.find(name) != Some(self.turn) => {
                "It is not your turn".into()
            }
            ["move", name, ..] if self.find(name).is_none() => {
                assert!(!has("crash-on-stranger"), "no such key");
                "Who?".into()
            }
            ["move", name, first, second] if !has("ignores-dice") => {
                self.play(name, first.parse().unwrap(), second.parse().unwrap())
            }
            ["move", name, ..] => {
                let mut dice = [self.roll(), self.roll()];
                if self.throws <= 4 && opens_on_a_goose() {
                    dice = [4, 5];
                }
                if has("sorts-dice") {
                    dice.sort();
                } else if has("twin-dice") {
                    dice[1] = dice[0];
                } else if has("no-doubles") && dice[1] == dice[0] {
                    dice[1] = dice[0] % 6 + 1;
                } else if has("no-second-six") {
                    dice[1] = dice[1].min(5);
                } else if has("throws-an-11") && dice[0] == 1 {
                    dice[0] = 11;
                } else if has("moves-by-one-die") {
                    return self.play(name, dice[0], 0).replacen(", 0.", &format!(", {}.", dice[1]), 1);
                }
                self.play(name, dice[0], dice[1])
            }
            _ => "What?".into(),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.0 == name)
    }

    fn roll(&mut self) -> u64 {
        self.throws += 1;
        let random = if has("same-dice") {
            self.throws * self.throws / 7 + self.throws / 2
        } else {
            RandomState::new().build_hasher().finish()
        };
        1 + random % if has("no-six") { 5 } else { 6 }
    }

    fn play(&mut self, name: &str, first: u64, second: u64) -> String {
        let mover = self.find(name).unwrap();
        self.turn = (mover + 1) % self.players.len();
        let (from, throw) = (self.players[mover].1, first + second + u64::from(has("one-too-far")));
        let called = |space: u64| if space == 0 { "Start".to_owned() } else { space.to_string() };
        let mut told = format!("{name} rolls {first}, {second}. {name} moves from {} to ", called(from));
        let (mut space, mut hops) = (from + throw + u64::from(has("slips-on-48") && from + throw == 48), 0);
        if space == 6 && !has("no-bridge") {
            told += &format!("The Bridge. {name} jumps to ");
            space = if has("bridge-to-13") { 13 } else { 12 };
            // The judge's trial moves, under other names, may reach the Bridge by chance.
            stall_once(name == "Pippo");
            assert!(!has("crash-on-bridge"), "the bridge is out");
            while has("hang-on-bridge") || has("flood-on-bridge") {
                if has("flood-on-bridge") { println!("splash") } else { sleep(Duration::from_secs(1)) }
            }
        }
        let mut geese = vec![5, 9, 14, 18, 27];
        geese.extend((!has("forgets-a-goose")).then_some(23));
        geese.extend(has("goose-on-36").then_some(36));
        geese.extend([36, 45, 54].iter().filter(|_| has("geese-all-the-way")));
        while geese.contains(&space) {
            told += &format!("{space}, The Goose. {name} moves again and goes to ");
            (space, hops) = (space + throw, hops + 1);
        }
        let bounces = space > 63;
        if bounces {
            told += &format!("63. {name} bounces! {name} returns to ");
            assert!(!has("crash-on-bounce"), "off the board");
            space = 126 - space - u64::from(has("bounces-too-far"));
        }
        told += &space.to_string();
        if let Some(other) = (0..self.players.len()).find(|other| {
            (*other != mover || has("pranks-itself")) && self.players[*other].1 == space && !has("no-prank")
        }) {
            self.players[other].1 = match hops {
                _ if bounces && has("pranks-to-63") => 63,
                1.. if has("pranks-to-the-goose") => space - throw,
                _ => from,
            };
            told += &format!(
                ". On {space} there is {}, who returns to {}",
                self.players[other].0,
                called(self.players[other].1)
            );
        }
        if space == 63 && !has("never-wins") {
            told += &format!(". {name} Wins{}", if has("wins-quietly") { "!" } else { "!!" });
        }
        self.players[mover].1 = if hops > 1 && has("stores-wrong-space") { space - throw } else { space };
        if from + throw == 6 && has("stays-on-the-bridge") {
            self.players[mover].1 = 6;
        }
        if has("backwards") {
            let (start, rest) = told.split_once(" from ").unwrap();
            let (from, rest) = rest.split_once(" to ").unwrap();
            let (to, rest) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
            return format!("{} to {to} from {from}{rest}", start.replace("rolls", "rolled"));
        }
        told
    }
}
