//! What `@wip` does to outcomes: all that a tag covers is pending until all of it passes, and then the tag must go.

use cucumber::gherkin::{Examples, Scenario};

use crate::harness::{Case, Options, Outcome, Status, cases::Heading, outcome::count};

/// The outcomes under one tag, held back until the last of them is known.
pub struct Pending<'a> {
    heading: Heading<'a>,
    /// How many cases the tag covers, whether or not they are selected.
    size: usize,
    results: Vec<(&'a Case<'a>, Outcome)>,
}

impl<'a> Pending<'a> {
    /// `None` unless the case is `@wip`.
    pub fn around(case: &Case<'a>) -> Option<Self> {
        let heading = case.wip_heading()?;
        let rows = |examples: &Examples| case.document.rows(examples).skip(1).count();
        let cases = |scenario: &Scenario| scenario.examples.iter().map(rows).sum::<usize>().max(1);
        let size: usize = match (case.rule, case.row) {
            _ if case.document.feature.position.line == heading.line => {
                let unwritten = case.document.feature.rules.iter().filter(|rule| rule.scenarios.is_empty());
                case.document.scenarios().map(|(_, scenario)| cases(scenario)).sum::<usize>() + unwritten.count()
            }
            (Some(rule), _) if rule.position.line == heading.line => rule.scenarios.iter().map(cases).sum(),
            (_, Some(row)) if row.examples.position.line == heading.line => rows(row.examples),
            _ => cases(case.scenario),
        };
        Some(Self { heading, size: size.max(1), results: Vec::new() })
    }

    pub fn covers(&self, case: &Case) -> bool {
        self.results.iter().take(1).all(|(first, _)| share_a_tag(first, case))
    }

    pub fn add(&mut self, case: &'a Case<'a>, outcome: Outcome) {
        self.results.push((case, outcome));
    }

    pub fn is_complete(&self) -> bool {
        self.results.len() == self.size
    }

    /// The outcomes as they are to be reported.
    pub fn settle(mut self, options: &Options) -> Vec<(&'a Case<'a>, Outcome)> {
        let whole = format!("all of the {} on line {}", self.heading.keyword, self.heading.line);
        let (status, message) = match count(&self.results, Status::Passed) {
            1 if self.size == 1 => (Status::Failed, "this passes now: remove its @wip tag".to_owned()),
            passed if passed == self.size => (Status::Failed, format!("{whole} passes now: remove its @wip tag")),
            passed if passed == self.results.len() => {
                (Status::Pending, format!("this passes, but not {whole} was run"))
            }
            _ => (Status::Pending, format!("this passes, but not {whole} does yet")),
        };
        for (_, outcome) in &mut self.results {
            match outcome.status {
                Status::Passed => *outcome = Outcome::new(status, &message),
                _ if options.is_pending_ignored() => outcome.status = Status::Failed,
                _ => outcome.status = Status::Pending,
            }
        }
        self.results
    }
}

/// Whether one `@wip` tag covers both.
pub fn share_a_tag(a: &Case, b: &Case) -> bool {
    a.is_in_file_of(b) && a.wip_heading().zip(b.wip_heading()).is_some_and(|(a, b)| a.line == b.line)
}
