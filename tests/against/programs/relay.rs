//! Stands in front of a correct adapter, and makes it a faulty or an unfinished one.
//!
//! `relay ADAPTER RULE...`, where a rule is `unbuilt=VERB`, `chatty`, `heals`, or `OLD=>NEW` to rewrite its replies.
//! With `heals`, a name that is added twice is accepted, and its survivor's wound is gone.
//! With `three=VERB`, a fourth such request is refused. With `little-room`, so is a fourth item to carry.

use std::{
    io::{BufRead, BufReader, Write, stdin},
    process::{Command, Stdio},
};

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let mut adapter = Command::new(&arguments[0]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut requests, mut replies) = (adapter.stdin.take().unwrap(), BufReader::new(adapter.stdout.take().unwrap()));
    let (mut is_healed, mut sent) = (false, String::new());
    for request in stdin().lines().map(Result::unwrap) {
        if arguments.iter().any(|rule| rule == "chatty") {
            println!("DEBUG: got\n{request}\n42");
        }
        let mut unbuilt = arguments.iter().filter_map(|rule| rule.strip_prefix("unbuilt="));
        if unbuilt.any(|verb| request.contains(&format!(r#""do":"{verb}""#))) {
            println!(r#"{{"unsupported": true}}"#);
            continue;
        }
        let count = |verb: &str| sent.matches(&format!(r#""do":"{verb}""#)).count();
        let is_too_much = |rule: &String| match rule.strip_prefix("three=") {
            Some(verb) => request.contains(verb) && count(verb) == 3,
            None => rule == "little-room" && request.contains("equip") && count("equip") == 3 + count("discard"),
        };
        if arguments.iter().any(is_too_much) {
            println!(r#"{{"refused": "no"}}"#);
            continue;
        }
        sent += &request;
        let mut reply = String::new();
        writeln!(requests, "{request}").unwrap();
        replies.read_line(&mut reply).unwrap();
        if arguments.iter().any(|rule| rule == "heals") && reply.contains("is taken") {
            (is_healed, reply) = (true, "{\"ok\": true}\n".into());
        } else if is_healed {
            reply = reply.replace(r#""wounds":1"#, r#""wounds":0"#);
        }
        let rewrites = arguments.iter().filter_map(|rule| rule.split_once("=>"));
        print!("{}", rewrites.fold(reply, |reply, (old, new)| reply.replace(old, new)));
    }
}
