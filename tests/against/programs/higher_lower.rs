//! A Higher Lower that owes nothing to this crate. It reads `deck.csv`, and each argument is a quirk or a fault.

use std::{
    hash::{BuildHasher, Hasher, RandomState},
    io::{Write, stdin, stdout},
};

#[derive(Clone)]
struct Account {
    name: String,
    followers: u64,
    description: String,
}

fn has(quirk: &str) -> bool {
    std::env::args().any(|argument| argument == quirk)
}

fn ask(prompt: &str) -> String {
    print!("{prompt}");
    stdout().flush().unwrap();
    let line = stdin().lines().next().unwrap_or_else(|| std::process::exit(0)).unwrap();
    if has("capitals-only") || has("lower-case-only") { line } else { line.to_uppercase() }
}

fn draw(deck: &mut Vec<Account>) -> Option<Account> {
    let at = (RandomState::new().build_hasher().finish() as usize).checked_rem(deck.len())?;
    Some(if has("repeats") { deck[at].clone() } else { deck.remove(at) })
}

fn main() {
    let account = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        Account { name: cells[0].into(), followers: cells[1].parse().unwrap(), description: cells[2].into() }
    };
    let deck: Vec<_> = std::fs::read_to_string("deck.csv").unwrap().lines().skip(1).map(account).collect();
    if has("needs-start") {
        while ask("Ready? ") != "GO" {}
    }
    play(deck.clone());
    while has("plays-again") && ask("Play again? (y/n) ") == "Y" {
        play(deck.clone());
    }
}

fn play(mut deck: Vec<Account>) {
    let (keys, prompt) = if has("higher-or-lower") {
        (["L", "H"], "Is B higher or lower? Type H or L: ")
    } else if has("lower-case-only") {
        (["a", "b"], "Who has more followers? a/b: ")
    } else {
        (["A", "B"], "Who has more followers? Type 'A' or 'B': ")
    };
    let (mut a, mut score) = (draw(&mut deck).unwrap(), 0);
    loop {
        let Some(b) = draw(&mut deck) else {
            assert!(!has("crashes-at-the-end"), "pop from empty list");
            return println!("You beat the game! Final score: {score}");
        };
        if a.name == b.name && !has("pairs-with-itself") {
            continue;
        }
        let art = if has("art") { "\n _    __\n| |  / /____\n| | / / ___/\n|___/____(_)\n" } else { "" };
        println!("Compare A: {}, a {}, from Wales.{art}", a.name, a.description);
        println!("Against B: {}, a {}, from Wales.", b.name, b.description);
        let mut answer = ask(prompt);
        while !keys.contains(&answer.as_str()) && !has("takes-any-answer") {
            answer = ask(&format!("Sorry, that is not a choice. {prompt}"));
        }
        let order = if has("compares-descriptions") {
            a.description.cmp(&b.description)
        } else {
            a.followers.cmp(&b.followers)
        };
        let is_right =
            if answer == keys[0] { order.is_gt() || (order.is_eq() && !has("ties-go-to-b")) } else { order.is_le() };
        if has("art") {
            println!("\x1b[2J\x1b[H  __  ___ HIGHER 2 LOWER");
        }
        if !is_right && has("tells-the-answer") {
            return println!(
                "Game over! The correct answer was the other. You got {score} right. Final score: {score}"
            );
        }
        if !is_right {
            return println!("Sorry, that's wrong. Final score: {}", score + usize::from(has("counts-the-wrong-one")));
        }
        score += 1;
        let shown = if has("stops-counting") { score.min(3) } else { score };
        println!("You're right! Current score: {shown}.{}", if has("tells-the-answer") { " (+1 point)" } else { "" });
        if !has("keeps-a") && !(has("keeps-the-winner") && order.is_gt()) {
            a = b;
        }
    }
}
