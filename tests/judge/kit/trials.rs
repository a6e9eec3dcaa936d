//! What a kit is put through: each scenario, and false ones that only a hollow step would pass.

use std::collections::HashSet;

use cucumber::gherkin::{
    Step,
    StepType::{Then, When},
};
use cucumber_expressions::Expression;
use regex::Regex;

use crate::{
    harness::{
        Case, Runner, Vocabulary,
        kit::{Handout, gherkin::Typed},
        spoil::{self, Twin},
    },
    world::World,
};

/// How many other scenarios' endings a check is tried at.
const MOST_TRANSPLANTS: usize = 8;
/// How the steps' assertions say that a check is false. Any other failure means that it is senseless there, or that
/// luck decides it, and an honest kit may pass it.
const FALSEHOODS: [&str; 2] = ["in fact, ", "expected: "];

pub struct Trials {
    /// Each case is followed by the false ones that are made from it.
    pub all: Vec<Trial>,
}

pub struct Trial {
    /// The place in the handout of the case whose story it tells.
    pub case: usize,
    pub tags: Vec<String>,
    /// Each has the `ty` of its keyword. In a false trial, the last is the check in question.
    pub steps: Vec<Step>,
    pub kind: Kind,
}

pub enum Kind {
    True,
    /// One value of the check is spoiled, and our own game fails it. So must the kit.
    Twin,
    /// An honest step might pass any one of these, so it must only fail some trial of its sentence.
    Probe {
        expression: String,
        /// Whether a step that passes all such is known to be hollow. Nobody knows what is true of a coach's kata.
        can_convict: bool,
    },
}

struct Maker<'a> {
    handout: &'a Handout<'a>,
    cases: Vec<&'a Typed<'a>>,
    vocabulary: &'a Vocabulary,
    runner: &'a Runner<'a, World>,
    trials: Vec<Trial>,
    /// The expressions of the checks that need probes, since no twin of theirs may tell anything.
    doubted: HashSet<&'a str>,
}

impl Trials {
    pub async fn of<'a>(handout: &'a Handout<'a>, vocabulary: &'a Vocabulary, runner: &'a Runner<'a, World>) -> Self {
        let cases: Vec<_> = handout.cases().collect();
        let mut maker = Maker { handout, cases, vocabulary, runner, trials: Vec::new(), doubted: HashSet::new() };
        for case in 0..maker.cases.len() {
            maker.add(case, maker.cases[case].steps(), Kind::True);
            maker.add_twins(case).await;
        }
        for (case, typed) in handout.cases().enumerate() {
            for (at, check) in typed.checks() {
                let expression = handout.expression_of(&check.value);
                if maker.doubted.contains(expression) && maker.add_transplants(case, at, &check).await {
                    maker.doubted.remove(expression);
                }
            }
        }
        maker.trials.sort_by_key(|trial| trial.case);
        Self { all: maker.trials }
    }
}

impl Maker<'_> {
    fn add(&mut self, case: usize, mut steps: Vec<Step>, kind: Kind) {
        let typed = self.cases[case];
        let told = steps.len() - usize::from(!matches!(kind, Kind::True));
        steps[told..].iter_mut().for_each(|step| step.ty = Then);
        steps[..told].iter_mut().zip(&typed.keywords).for_each(|(step, keyword)| step.ty = *keyword);
        self.trials.push(Trial { case, tags: typed.case.tags().cloned().collect(), steps, kind });
    }

    async fn add_twins(&mut self, case: usize) {
        let typed = self.cases[case];
        let (is_ours, values) = (is_built_here(typed.case), spoil::twins(typed.case, self.vocabulary));
        for (at, check) in typed.checks() {
            let (expression, mut has_a_twin) = (self.handout.expression_of(&check.value), false);
            let can_convict = is_ours || !is_a_denial(&check.value);
            let probe = || Kind::Probe { expression: expression.to_owned(), can_convict };
            // The kit has no step for the opposite of a sentence that no feature denies.
            let is_defined = |twin: &Twin| !twin.spoiled.starts_with("should") || expression.contains("{should}");
            for ways in values.iter().filter(|ways| ways[0].steps.len() == at + 1 && is_defined(&ways[0])) {
                // Such as `B5, B5, B6`, which a step may well take for a set.
                let repeats_a_value =
                    |twin: &&Twin| distinct_words(&twin.steps[at].value) < distinct_words(&check.value);
                for Twin { steps, spoiled } in
                    ways.iter().filter(|twin| !repeats_a_value(twin) || twin.spoiled == "should not")
                {
                    if !is_ours {
                        self.add(case, steps.clone(), probe());
                    } else if self.is_false(steps, typed.case, (typed.case, at)).await {
                        // An honest step may skip a picture's margin, or read all that is not `yes` as no.
                        let is_a_sentence = check.docstring.is_some() && spoiled.contains(char::is_lowercase);
                        let is_sure = steps[at].value != check.value || is_a_sentence || spoiled.parse::<u64>().is_ok();
                        self.add(case, steps.clone(), if is_sure { Kind::Twin } else { probe() });
                        has_a_twin |= is_sure;
                        break;
                    }
                }
            }
            let far_off = extremes(&check.value).chain(with_a_strange_word(&check.value, expression));
            for value in far_off.filter(|_| !is_ours) {
                self.add(case, [&typed.steps()[..at], &[Step { value, ..check.clone() }]].concat(), probe());
            }
            // A kata has a step for each of the two, if it has both.
            let value = opposite(&check.value);
            if !is_ours && value != check.value && self.handout.has_sentence(&value) {
                let probe =
                    Kind::Probe { expression: self.handout.expression_of(&value).to_owned(), can_convict: true };
                self.add(case, [&typed.steps()[..at], &[Step { value, ..check.clone() }]].concat(), probe);
            }
            self.doubted.extend((!has_a_twin).then_some(expression));
        }
    }

    /// Puts a check at the end of other stories, those of its own file first. Returns whether any would do.
    async fn add_transplants(&mut self, home: usize, at: usize, check: &Step) -> bool {
        let (own, mut added) = (self.cases[home].case, 0);
        let (is_ours, mut hosts) = (is_built_here(own), Vec::from_iter(0..self.cases.len()));
        hosts.sort_by_key(|host| !self.cases[*host].case.is_in_file_of(own));
        for host in hosts {
            let Typed { case, keywords } = self.cases[host];
            let Some(end) = keywords.iter().rposition(|keyword| *keyword != Then) else { continue };
            let mut steps = case.steps();
            // A check about change needs an action to be about.
            let lacks_an_action = keywords[end] != When && self.cases[home].keywords[..at].contains(&When);
            // After a refusal that nothing expects, even a hollow step may fail.
            let is_no_test = |step: Step| step.value == check.value || step.value.starts_with("it should be refused");
            if steps.drain(end + 1..).any(is_no_test) || lacks_an_action || added == MOST_TRANSPLANTS {
                continue;
            }
            steps.push(check.clone());
            if is_ours && !self.is_false(&steps, case, (own, at)).await {
                continue;
            }
            let expression = self.handout.expression_of(&check.value).to_owned();
            self.add(host, steps, Kind::Probe { expression, can_convict: is_ours });
            added += 1;
        }
        added > 0
    }

    /// Whether our own game finds the last of these steps false. It is worded like the check at this place of `home`.
    async fn is_false(&self, steps: &[Step], host: &Case<'_>, (home, at): (&Case<'_>, usize)) -> bool {
        // It takes the place of one of the host's checks. The rest stay, since a story cut short may fail for that.
        let (mut grafted, all, last) = (host.clone(), host.steps(), steps.len() - 1);
        let Some(rest) = all.get(steps.len()..).filter(|_| is_built_here(host)) else { return false };
        grafted.bindings[last] = home.bindings[at];
        let script = self.runner.script(&grafted).with_steps(&[steps, rest].concat());
        let outcome = self.runner.outcomes(vec![script]).await.remove(0);
        outcome.failed_step == Some(last) && FALSEHOODS.iter().any(|start| outcome.message.starts_with(start))
    }
}

fn opposite(check: &str) -> String {
    match check.contains(" should not ") {
        true => check.replacen(" should not ", " should ", 1),
        false => check.replacen(" should ", " should not ", 1),
    }
}

fn distinct_words(sentence: &str) -> usize {
    sentence.split([' ', ',']).collect::<HashSet<_>>().len()
}

fn is_built_here(case: &Case) -> bool {
    !case.bindings.is_empty() && !case.is_wip()
}

fn is_a_denial(sentence: &str) -> bool {
    let is_negative = |word: &str| ["not", "no", "never", "cannot"].contains(&word) || word.ends_with("n't");
    sentence.split('"').step_by(2).flat_map(str::split_whitespace).any(is_negative)
}

/// The sentence with one `{word}` that no feature has, for each of them.
fn with_a_strange_word(sentence: &str, expression: &str) -> Vec<String> {
    let pattern = Expression::regex(expression).ok().filter(|_| expression.contains("{word}"));
    let Some(values) = pattern.and_then(|pattern| pattern.captures(sentence)) else { return Vec::new() };
    let words = values.iter().skip(1).flatten().filter(|value| value.as_str().starts_with(char::is_alphabetic));
    words.map(|word| format!("{}xyz{}", &sentence[..word.start()], &sentence[word.end()..])).collect()
}

/// The sentence with all its numbers far off, either way, which breaks any bound.
fn extremes(sentence: &str) -> impl Iterator<Item = String> {
    let number = Regex::new(r"\B-[0-9]+(?:\.[0-9]+)?\b|\b[0-9]+(?:\.[0-9]+)?\b").expect("a valid pattern");
    ["999999", "-999999"]
        .map(|far| number.replace_all(sentence, far).into_owned())
        .into_iter()
        .filter(move |it| it != sentence)
}
