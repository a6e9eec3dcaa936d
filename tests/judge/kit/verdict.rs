//! What a kit's results prove. A scenario counts only if it passes, and its false twins do not.

use std::collections::{BTreeSet, HashMap, HashSet};

use cucumber::gherkin::Step;

use super::{
    cucumber::Ending,
    trials::{Kind, Trial},
};
use crate::{
    harness::{
        Outcome, Status,
        kit::{Handout, gherkin},
    },
    judge::{
        scorecard::{HOLLOW, Mark, Scorecard},
        solution::Unfit,
        verdict::{BROKEN, NOT_BUILT, SILENT, WRONG},
    },
};

/// The label of a scenario that could have counted, and was not tried.
const UNTRIED: &str = "untried";

/// What the false trials have shown.
#[derive(Default)]
struct Evidence<'t> {
    /// The expressions of the steps that have failed one.
    failing: HashSet<&'t str>,
    /// A twin that passed, by the places of its case and its check.
    twins: HashMap<(usize, usize), &'t Trial>,
    /// One that passed, by its step's expression.
    passing: HashMap<&'t str, &'t Trial>,
}

pub fn scorecard<'a>(
    blank: &Scorecard<'a>,
    handout: &Handout<'a>,
    trials: &[Trial],
    endings: &[Ending],
) -> Scorecard<'a> {
    let (evidence, mut card, mut hollow) = (Evidence::of(handout, trials, endings), blank.clone(), BTreeSet::new());
    let cases = handout.features.iter().zip(1..).flat_map(|(file, part)| file.cases.iter().map(move |it| (part, it)));
    let true_ones = trials.iter().zip(endings).filter(|(trial, _)| matches!(trial.kind, Kind::True));
    for ((part, typed), (trial, ending)) in cases.zip(true_ones) {
        let outcome = |status, label, at, message: &str| Outcome {
            label: Some(label),
            failed_step: at,
            ..Outcome::new(status, message)
        };
        let untried = |label, message: &str| outcome(Status::NotApplicable, label, None, message);
        let outcome = match ending {
            Ending::Passed => {
                let checks: Vec<_> =
                    typed.checks().map(|(at, check)| (at, handout.expression_of(&check.value))).collect();
                let fault =
                    |(at, expression): &(usize, &'_ str)| Some((*at, evidence.against(trial.case, *at, expression)?));
                hollow.extend(checks.iter().filter(|check| fault(check).is_some()).map(|(_, expression)| *expression));
                match checks.iter().find_map(fault) {
                    Some((at, proof)) => outcome(Status::Failed, HOLLOW, Some(at), &proof),
                    None if checks.iter().any(|(_, it)| evidence.failing.contains(*it)) => {
                        Outcome::new(Status::Passed, "")
                    }
                    // The best of kits might do no better.
                    None => Outcome::new(Status::NotApplicable, "it passes, but nothing is known to make it fail"),
                }
            }
            Ending::Failed(at, message) => outcome(Status::Failed, WRONG, *at, message),
            Ending::Unbuilt(at) => {
                let step = trial.steps.get(*at).map_or("", |step| handout.expression_of(&step.value));
                untried(NOT_BUILT, &format!("this step is not written yet: {step}"))
            }
            Ending::Stopped(stop) => {
                let label = if stop.has_hung() { SILENT } else { BROKEN };
                outcome(Status::Failed, label, None, &format!("also when tried alone, it {stop}"))
            }
            Ending::GivenUp => untried(UNTRIED, "it met silence too, and was not tried again"),
        };
        card.marks.push(Mark { part: Some(part), case: typed.case, outcome });
    }
    if !hollow.is_empty() {
        let steps: String = hollow.iter().map(|expression| format!("\n    {expression}")).collect();
        card.notes.push(format!("These steps check nothing, or not all that they say:{steps}"));
    }
    if let open @ 1.. = card.with(Status::NotApplicable).filter(|it| it.outcome.label.is_some()).count() {
        let why = format!("the kit is not finished: {open} of its {} scenarios could not be judged", card.marks.len());
        card.shortfall = Some(Unfit::new(why, ""));
    }
    card
}

impl<'t> Evidence<'t> {
    fn of(handout: &'t Handout, trials: &'t [Trial], endings: &[Ending]) -> Self {
        let (mut evidence, mut story): (_, &[Step]) = (Self::default(), &[]);
        for (trial, ending) in trials.iter().zip(endings) {
            let last = trial.steps.len() - 1;
            // A hook that fails afterwards does not make the check a real one.
            let has_passed = matches!(ending, Ending::Passed | Ending::Failed(None, _));
            let has_failed = matches!(ending, Ending::Failed(Some(at), _) if *at == last);
            match &trial.kind {
                Kind::True => story = &trial.steps,
                Kind::Twin if has_failed => _ = evidence.failing.insert(handout.expression_of(&story[last].value)),
                Kind::Twin if has_passed => {
                    evidence.twins.entry((trial.case, last)).or_insert(trial);
                    evidence.passing.entry(handout.expression_of(&story[last].value)).or_insert(trial);
                }
                Kind::Probe { expression, .. } if has_failed => _ = evidence.failing.insert(expression),
                Kind::Probe { expression, can_convict: true } if has_passed => {
                    evidence.passing.entry(expression).or_insert(trial);
                }
                _ => {}
            }
        }
        evidence
    }

    /// What shows this check to be hollow.
    fn against(&self, case: usize, at: usize, expression: &str) -> Option<String> {
        let shown = |steps: &[Step]| gherkin::steps(steps).trim_end().to_owned();
        if let Some(twin) = self.twins.get(&(case, at)) {
            let check = shown(&twin.steps[at..]);
            return Some(format!("this step does not check all that it says. In its place, this passes too:\n{check}"));
        }
        let passed = self.passing.get(expression).filter(|_| !self.failing.contains(expression))?;
        Some(format!("this step checks nothing. This is false, and passes too:\n{}", shown(&passed.steps)))
    }
}
