//! A Higher Lower that owes nothing to this crate. It reads `deck.csv`, and each argument is a quirk or a fault.

use std::{
    hash::{BuildHasher, Hasher, RandomState},
    io::{Write, stdin, stdout},
};

#[derive(Clone)]
struct Account {
    name: String,
    followers: f64,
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

fn random() -> usize {
    RandomState::new().build_hasher().finish() as usize
}

fn draw(deck: &mut Vec<Account>) -> Option<Account> {
    assert!(!has("crashes-now-and-then") || random() % 15 > 0, "index out of range");
    let at = random().checked_rem(deck.len())?;
    Some(if has("repeats") { deck[at].clone() } else { deck.remove(at) })
}

fn main() {
    // Whatever the environment asks for, a stack trace would only cost time.
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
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
    } else if has("reversed") {
        (["H", "L"], "Is B higher or lower than A? (h/l) ")
    } else if has("asks-of-a") {
        (["H", "L"], "Compared to B, does A have a higher or lower count? (h/l) ")
    } else if has("asks-of-neither") {
        (["H", "L"], "Higher or lower? (h/l) ")
    } else if has("prompt-ends-in-b") {
        (["A", "B"], "One wrong guess and you lose. Pick (A) or (B): ")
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
        if (a.name == b.name && !has("pairs-with-itself")) || (a.followers == b.followers && has("avoids-ties")) {
            continue;
        }
        let art = if has("art") { "\n _    __\n| |  / /____\n| | / / ___/\n|___/____(_)\n" } else { "" };
        println!("Compare A: {}, a {}, from Wales.{art}", a.name, a.description);
        let gap = if has("asks-in-one-breath") { " " } else { "\n" };
        let mut answer = ask(&format!("Against B: {}, a {}, from Wales.{gap}{prompt}", b.name, b.description));
        if !keys.contains(&answer.as_str()) && has("slip-deals-anew") {
            println!("That is no choice.");
            continue;
        }
        if !keys.contains(&answer.as_str()) && has("sulks") {
            println!("That is no choice.");
            std::thread::sleep(std::time::Duration::from_millis(500));
            println!("Compare A: {}, again.\nAgainst B: {}, again.", a.name, b.name);
        }
        if has("pauses") {
            std::thread::sleep(std::time::Duration::from_millis(60));
        }
        while !keys.contains(&answer.as_str()) && !has("takes-any-answer") {
            answer = ask(&format!("Sorry, that is not a choice. {prompt}"));
        }
        let order = if has("compares-descriptions") {
            a.description.cmp(&b.description)
        } else {
            a.followers.total_cmp(&b.followers)
        };
        let is_right =
            if answer == keys[0] { order.is_gt() || (order.is_eq() && !has("ties-go-to-b")) } else { order.is_le() };
        let is_right = is_right && a.name != b.name;
        if has("art") {
            println!("\x1b[2J\x1b[H  __  ___ HIGHER 2 LOWER");
        }
        assert!(is_right || !has("crashes-on-a-loss"), "no such score");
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
        if !has("score-only-at-the-end") {
            let gain = if has("tells-the-answer") { " (+1 point)" } else { "" };
            println!("You're right! Current score: {shown}.{gain}");
        }
        if has("waits-for-enter") {
            ask("Press Enter to go on");
        }
        assert!(!has(&format!("crashes-at-{score}")), "index out of range");
        if has("stops-at-3") && score == 3 {
            return println!("That will do. Final score: 3");
        }
        if !has("keeps-a") && !(has("keeps-the-winner") && order.is_gt()) {
            a = b;
        }
    }
}
