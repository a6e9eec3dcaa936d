//! Tries a program before it is judged, to learn its prompt and which keys it takes.

use std::{rc::Rc, time::Duration};

use regex::Regex;
use rulebook::higher_lower::Deck;

use super::{Habits, game::Game, screen::Screen};
use crate::judge::solution::{Cue, Launcher, Log, Unfit};

/// What a program may take for "A has more" and "B has more". Higher is said of B by most, and of A by some.
const A_OR_B: &[[&str; 2]] = &[["A", "B"], ["a", "b"]];
const HIGHER_OR_LOWER: &[[&str; 2]] =
    &[["L", "H"], ["H", "L"], ["l", "h"], ["h", "l"], ["lower", "higher"], ["higher", "lower"]];
/// How many guesses in a row settle that a pair of keys is the right one.
const GUESSES_TO_SETTLE: usize = 20;

pub async fn probe(launcher: Launcher, deck: Deck) -> Result<Habits, Unfit> {
    let launcher = Launcher { afterthought: Duration::from_millis(1), cue: Some(Cue::default()), ..launcher };
    let mut habits = Habits {
        launcher,
        deck: Rc::new(deck),
        keys: A_OR_B[0],
        prompt: String::new(),
        note_on_keys: None,
        tally: Rc::default(),
    };
    let mut game = Game::start_despite_crashes(&habits, &Log::default()).await;
    let Some(question) = game.question.clone() else {
        let (fault, hint) = match &game.screen.stranger {
            Some(name) => (format!("asked about {name}, who is not in the deck"), "Give its own deck with --accounts."),
            None => (
                "showed no `A: NAME` and `B: NAME` from the deck".to_owned(),
                "Give its own deck with --accounts. If it needs a line before the first question, give it with --start-with LINE.",
            ),
        };
        return Err(Unfit::after(&habits.launcher, "", &game.heard, &fault, hint).or_hung(&mut game.process).await);
    };
    let lines = &game.heard.lines;
    let from_b = &lines[lines.iter().rposition(|line| *line == game.screen.sides[1]).unwrap_or(0)..];
    let is_a_prompt = |line: &&String| Screen::read(std::slice::from_ref(line), &habits).score.is_none();
    habits.prompt = from_b[1..].last().filter(is_a_prompt).cloned().unwrap_or_default();
    let asked = from_b.join("\n");
    drop(game);

    let accepted;
    (accepted, habits.keys) = best_keys(&habits, &asked).await;
    if let Some(learnt) = habits.keys.iter().position(|key| key.starts_with(['H', 'h'])) {
        let (higher, stated) = (habits.keys[learnt], subject_of(&asked, &question));
        let taken = format!(
            "The judge took `{higher}` to mean that {} has more followers",
            ["A", "B"][stated.unwrap_or(learnt)]
        );
        let is_reversed = stated.is_some_and(|stated| stated != learnt);
        habits.note_on_keys = Some(match stated {
            None => format!("{taken}, which fits best. The question does not say."),
            Some(_) if is_reversed && accepted == GUESSES_TO_SETTLE => format!(
                "{taken}, as the question says. With higher and lower the wrong way round, \
                 {accepted} of {accepted} guesses were called right."
            ),
            Some(_) => format!("{taken}, as the question says."),
        });
        if is_reversed {
            habits.keys.reverse();
        }
    }
    habits.tally.take();
    Ok(habits)
}

/// The side of which a question such as "Is B higher or lower than A?" is asked, if it says.
fn subject_of(asked: &str, [a, b]: &[String; 2]) -> Option<usize> {
    let pattern = |regex: &str| Regex::new(regex).expect("a valid pattern");
    let choice = pattern(r"(?i)\b(?:higher|lower|more|fewer|less)\W+(?:or\W+)?(?:higher|lower|more|fewer|less)\b");
    let side = pattern(r"(?<foil>(?i:compared (?:to|with)|than|against|versus|vs|or) (?:account )?)?\b(?<side>[AB])\b");
    // The longer name goes first, since the other may be part of it.
    let asked =
        if a.len() > b.len() { asked.replace(a, "A").replace(b, "B") } else { asked.replace(b, "B").replace(a, "A") };
    asked.split(['.', '?', '!', ':', '\n']).find_map(|sentence| {
        let (before, after) = sentence.split_at(choice.find(sentence)?.start());
        let subject = side.captures_iter(before).filter(|found| found.name("foil").is_none()).last();
        let object = || side.captures_iter(after).find(|found| found[0].starts_with("than"));
        let place = |found: regex::Captures| usize::from(&found["side"] == "B");
        subject.map(place).or_else(|| object().map(|found| 1 - place(found)))
    })
}

/// A faulty program fits no keys, and is judged with those that fit it best. They come with their count.
async fn best_keys(habits: &Habits, asked: &str) -> (usize, [&'static str; 2]) {
    let asked = asked.to_lowercase();
    let words: Vec<_> = asked.split(|c: char| !c.is_alphanumeric()).collect();
    let offers = |both: [&str; 2]| both.iter().all(|word| words.contains(word));
    let in_turn = if offers(["h", "l"]) || offers(["higher", "lower"]) {
        [HIGHER_OR_LOWER, A_OR_B].concat()
    } else {
        A_OR_B.to_vec()
    };
    let mut best = (0, in_turn[0]);
    for keys in in_turn {
        let accepted = accepted_guesses(&Habits { keys, ..habits.clone() }).await;
        if accepted > best.0 {
            best = (accepted, keys);
        }
        if accepted == GUESSES_TO_SETTLE {
            break;
        }
    }
    best
}

/// How many right guesses these keys get accepted before the third that is not. Ties are not counted.
async fn accepted_guesses(habits: &Habits) -> usize {
    let (mut accepted, mut denied, mut games) = (0, 0, 0);
    while accepted + denied < GUESSES_TO_SETTLE && denied < 3 && games < 4 * GUESSES_TO_SETTLE {
        let mut game = Game::start(habits, &Log::default()).await;
        games += 1;
        denied += usize::from(game.heard.is_silent());
        while accepted + denied < GUESSES_TO_SETTLE
            && game.counts().is_some_and(|[a, b]| a != b)
            && !game.is_near_the_end()
        {
            match game.guess(true).await {
                true => accepted += 1,
                false => {
                    denied += 1;
                    break;
                }
            }
        }
    }
    accepted
}
