//! One game in one process, and the probe that finds out which keys it takes.

use std::{cell::Cell, rc::Rc, time::Duration};

use rulebook::higher_lower::Deck;

use super::screen::Screen;
use crate::{
    drivers::higher_lower::followers,
    judge::solution::{Heard, Launcher, Log, Process, Progress},
};

/// What a program may take for "A has more" and "B has more". Higher is said of B by most, and of A by some.
const A_OR_B: &[[&str; 2]] = &[["A", "B"], ["a", "b"]];
const HIGHER_OR_LOWER: &[[&str; 2]] =
    &[["L", "H"], ["H", "L"], ["l", "h"], ["h", "l"], ["lower", "higher"], ["higher", "lower"]];
/// How many guesses in a row settle that a pair of keys is the right one.
const GUESSES_TO_SETTLE: usize = 12;

#[derive(Clone)]
pub struct Habits {
    pub launcher: Launcher,
    pub deck: Rc<Deck>,
    pub keys: [&'static str; 2],
    /// How many guesses and games the whole run has seen.
    pub tally: Rc<Cell<(usize, usize)>>,
    /// The fewest rounds that a scenario about every round got to see.
    pub rounds_checked: Rc<Cell<Option<usize>>>,
}

pub struct Game {
    habits: Habits,
    log: Log,
    process: Process,
    /// The latest output, and what it says.
    pub heard: Heard,
    pub screen: Screen,
    /// Until the game is over.
    pub question: Option<[String; 2]>,
    /// The question that was last answered, and whether the program called the guess right.
    pub last_guess: Option<([String; 2], bool)>,
    pub right_guesses: usize,
}

impl Game {
    pub async fn start(habits: &Habits, log: &Log) -> Self {
        habits.tally.update(|(guesses, games)| (guesses, games + 1));
        let mut process = habits.launcher.start(log);
        let shows_a_question = |lines: &[String]| {
            Screen::read(lines, &habits.deck).question.map_or(Progress::NotYet, |_| Progress::Complete)
        };
        let heard = process.ask(habits.launcher.start_with.as_deref(), shows_a_question).await;
        let screen = Screen::read(&heard.lines, &habits.deck);
        let question = screen.question.clone();
        let (habits, log) = (habits.clone(), log.clone());
        Self { habits, log, process, heard, screen, question, last_guess: None, right_guesses: 0 }
    }

    pub fn counts(&self) -> Option<[u64; 2]> {
        Some(self.question.as_ref()?.each_ref().map(|name| followers(&self.habits.deck, name)))
    }

    /// What happens when the deck runs out is one scenario's to judge, so the others start afresh before that.
    pub fn is_near_the_end(&self) -> bool {
        self.right_guesses > 0 && self.right_guesses + 3 > self.habits.deck.accounts().len()
    }

    /// Types the key for the account with more followers, or for the other.
    pub async fn guess(&mut self, rightly: bool) -> bool {
        let [a, b] = self.counts().expect("the game is not over");
        self.pick(usize::from((a > b) != rightly)).await
    }

    /// Types the key for A or B. Returns whether the program called that right.
    pub async fn pick(&mut self, side: usize) -> bool {
        self.habits.tally.update(|(guesses, games)| (guesses + 1, games));
        self.enter(self.habits.keys[side], false).await;
        self.take_as_a_guess()
    }

    /// Types what is no answer. Returns whether the program asks the same question again.
    pub async fn mistype(&mut self, line: &str) -> bool {
        self.enter(line, true).await;
        let Screen { question, score, says_over, .. } = &self.screen;
        let asks_again = self.heard.trouble().is_none()
            && !says_over
            && score.is_none_or(|score| score == self.right_guesses)
            && (question.is_none() || *question == self.question);
        if !asks_again {
            self.take_as_a_guess();
        }
        asks_again
    }

    async fn enter(&mut self, line: &str, is_any_reply_whole: bool) {
        let deck = self.habits.deck.clone();
        let progress = |lines: &[String]| match Screen::read(lines, &deck) {
            Screen { question: Some(_), .. } => Progress::Complete,
            Screen { says_wrong: true, .. } | Screen { says_over: true, .. } => Progress::Some,
            _ if lines.iter().any(|line| waits_for_enter(line)) || (is_any_reply_whole && !lines.is_empty()) => {
                Progress::Some
            }
            _ => Progress::NotYet,
        };
        self.heard = self.process.ask(Some(line), progress).await;
        if progress(&self.heard.lines) != Progress::Complete
            && self.heard.lines.last().is_some_and(|line| waits_for_enter(line))
        {
            let before = std::mem::take(&mut self.heard.lines);
            self.heard = self.process.ask(Some(""), progress).await;
            self.heard.lines.splice(..0, before);
        }
        self.screen = Screen::read(&self.heard.lines, &deck);
        self.log.note_output(self.heard.last_output());
    }

    fn take_as_a_guess(&mut self) -> bool {
        let Screen { question, score, says_right, says_wrong, says_over, .. } = &self.screen;
        let has_scored = *score == Some(self.right_guesses + 1);
        let goes_on = question.is_some() && question != &self.question;
        let is_right = match (says_right, says_wrong) {
            // As in "Game over! The right answer was B. Score: 1".
            (true, false) => !(*says_over && *score == Some(self.right_guesses)),
            (false, true) => {
                has_scored && question.is_none() && self.right_guesses + 2 >= self.habits.deck.accounts().len()
            }
            _ => has_scored || (goes_on && !says_over),
        };
        self.right_guesses += usize::from(is_right);
        self.last_guess = self.question.take().map(|asked| (asked, is_right));
        // After the end, some programs start another game unasked.
        self.question = question.clone().filter(|_| !says_over || (is_right && !self.heard.has_stopped()));
        is_right
    }
}

fn waits_for_enter(line: &str) -> bool {
    line.to_lowercase().contains("press enter")
}

pub async fn probe(launcher: Launcher, deck: Deck) -> Result<Habits, String> {
    let launcher = Launcher { afterthought: Duration::from_millis(1), ..launcher };
    let habits =
        Habits { launcher, deck: Rc::new(deck), keys: A_OR_B[0], tally: Rc::default(), rounds_checked: Rc::default() };
    let mut game = Game::start(&habits, &Log::default()).await;
    if game.question.is_none() {
        let fault = match &game.screen.stranger {
            Some(name) => format!("asked about {name}, who is not in the file given with --accounts"),
            None => "showed no `A: NAME` and `B: NAME` from the file given with --accounts. \
                     If it needs a line before the first question, give it with --start-with LINE"
                .to_owned(),
        };
        return Err(habits.launcher.complain("", &game.heard, &fault));
    }
    let last_lines =
        [game.heard.lines.split_off(game.heard.lines.len() - 1), game.process.tell(None).await.lines].concat();
    let prompt = format!("{} {}", last_lines.join(" "), game.process.prompt()).to_lowercase();
    let words: Vec<_> = prompt.split(|c: char| !c.is_alphanumeric()).collect();
    let offers = |both: [&str; 2]| both.iter().all(|word| words.contains(word));
    let in_turn = if offers(["h", "l"]) || offers(["higher", "lower"]) {
        [HIGHER_OR_LOWER, A_OR_B].concat()
    } else {
        A_OR_B.to_vec()
    };

    // A faulty program fits no keys, and is judged with those that fit it best.
    let mut best = (0, habits.clone());
    for keys in in_turn {
        let habits = Habits { keys, tally: Rc::default(), ..habits.clone() };
        let accepted = accepted_guesses(&habits).await;
        if accepted > best.0 {
            best = (accepted, habits);
        }
        if accepted == GUESSES_TO_SETTLE {
            break;
        }
    }
    best.1.tally.take();
    Ok(best.1)
}

/// How many right guesses these keys get accepted before the third that is not. Ties are not counted.
async fn accepted_guesses(habits: &Habits) -> usize {
    let (mut accepted, mut denied, mut games) = (0, 0, 0);
    while accepted + denied < GUESSES_TO_SETTLE && denied < 3 && games < 4 * GUESSES_TO_SETTLE {
        let mut game = Game::start(habits, &Log::default()).await;
        games += 1;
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
