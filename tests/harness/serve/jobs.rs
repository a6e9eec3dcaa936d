//! The worker's side: it reads a job from each line of its input, and prints the answer.

use std::{
    collections::{HashMap, HashSet},
    io, mem, process, thread,
};

use futures::{StreamExt as _, channel::mpsc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{draft::Draft, hints, trial};
use crate::harness::{Case, Hooks, Options, Outcome, Plan, Runner, Specification, Status, Vocabulary, Writer};

/// It starts the line of an answer, since a step may print too.
pub const ANSWER: &str = "answer to the live book: ";
const MOST_KNOWN: usize = 2_000;

#[derive(Deserialize, Serialize)]
pub enum Job {
    Book { edition: u32, is_dry: bool },
    Open(Draft),
    Try(Draft),
}

pub struct Bench<'a, W> {
    runner: Runner<'a, W>,
    pub vocabulary: &'a Vocabulary,
    pub options: &'a Options,
    grammar: &'static str,
    /// Outcomes by their steps. Luck is seeded, so the same steps always come to the same.
    known: HashMap<String, Outcome>,
    /// What was known when there were last too many. Whatever is not needed again by the next time is forgotten.
    known_before: HashMap<String, Outcome>,
}

impl<'a, W: Hooks> Bench<'a, W> {
    pub fn new(runner: Runner<'a, W>, vocabulary: &'a Vocabulary, options: &'a Options, grammar: &'static str) -> Self {
        Self { runner, vocabulary, options, grammar, known: HashMap::new(), known_before: HashMap::new() }
    }

    pub async fn work(&mut self) {
        let (sender, mut lines) = mpsc::unbounded();
        // A thread of its own sees the server go even while a step is running.
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).for_each(|line| drop(sender.unbounded_send(line)));
            process::exit(0)
        });
        while let Some(line) = lines.next().await {
            let answer = match serde_json::from_str(&line).expect("the server sends only jobs") {
                Job::Book { edition, is_dry } => Ok(Value::String(self.book(edition, is_dry).await)),
                Job::Open(draft) => hints::for_the_editor(&draft, self.vocabulary),
                Job::Try(draft) => trial::of(&draft, self).await,
            };
            if self.known.len() > MOST_KNOWN {
                self.known_before = mem::take(&mut self.known);
            }
            println!("\n{ANSWER}{}", serde_json::to_string(&answer).expect("it is JSON"));
        }
    }

    /// The case must be bound.
    pub async fn outcome(&mut self, case: &Case<'_>) -> Outcome {
        let steps = case.steps();
        let words =
            steps.iter().map(|it| (&it.keyword, &it.value, &it.docstring, it.table.as_ref().map(|it| &it.rows)));
        let key = format!("{:?}", words.collect::<Vec<_>>());
        let outcome = match self.known.get(&key).or(self.known_before.get(&key)) {
            Some(outcome) => outcome.clone(),
            None => self.runner.outcomes(vec![self.runner.script(case)]).await.remove(0),
        };
        self.known.insert(key, outcome.clone());
        outcome
    }

    /// Unlike in a plain run, a problem stops only its own file.
    async fn book(&mut self, edition: u32, is_dry: bool) -> String {
        let specification = Specification::parse(self.options, self.vocabulary);
        let plan = Plan::new(&specification, self.vocabulary, self.options);
        let broken: HashSet<_> = plan.errors.iter().map(|error| error.path.as_str()).collect();
        let mut writer = Writer::new(self.options, self.vocabulary, self.grammar);
        for case in plan.cases.iter().filter(|_| !is_dry) {
            let outcome = match self.runner.reason_to_skip(case, &plan, &writer) {
                Some(outcome) => outcome,
                None if broken.contains(&*case.document.path.to_string_lossy()) => Outcome::new(Status::Ignored, ""),
                None => self.outcome(case).await,
            };
            writer.add(case, outcome);
        }
        writer.live_book(&plan, edition)
    }
}
