//! The verdict on a solution, by the parts of its exercise.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    iter::Sum,
};

use super::{
    exercise::Exercise,
    solution::{Unfit, part_of},
    verdict::{BLOCKED, BROKEN, GIVEN_UP, NOT_BUILT, SILENT, UNTOLD, WORDING, WRONG},
};
use crate::harness::{Case, Outcome, Status, kit::Handout};

pub const PASS: &str = "pass";
pub const FAIL: &str = "FAIL";
pub const NOT_RUN: &str = "not run";
/// The label of a kit's scenario that passes, though a step of it checks too little.
pub const HOLLOW: &str = "with a hollow step";

#[derive(Clone)]
pub struct Scorecard<'a> {
    exercise: &'static Exercise,
    /// Such as `the Goose game`.
    pub title: String,
    pub lines: Vec<Line>,
    pub marks: Vec<Mark<'a>>,
    /// What the verdicts rest on.
    pub notes: Vec<String>,
    /// What kept most of the exercise from being judged.
    pub shortfall: Option<Unfit>,
}

#[derive(Clone)]
pub struct Line {
    /// The line of the scenarios with no such tag has none.
    pub part: Option<usize>,
    /// Such as `1. Add players`.
    pub title: String,
    /// How many of its scenarios are selected.
    pub size: usize,
}

/// Scenarios that went right, of those that could have.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub right: usize,
    pub possible: usize,
}

#[derive(Clone)]
pub struct Mark<'a> {
    pub part: Option<usize>,
    pub case: &'a Case<'a>,
    pub outcome: Outcome,
}

impl<'a> Scorecard<'a> {
    /// It has a line for each part of the exercise, and for any other that these cases are tagged with.
    pub fn blank(exercise: &'static Exercise, cases: &[Case], is_strict: bool) -> Self {
        let mut titles: BTreeMap<_, _> = (1..).zip(exercise.parts.iter().copied()).collect();
        for (part, case) in cases.iter().filter_map(|case| Some((part_of(case.tags())?, case))) {
            let feature = &case.document.feature;
            let rule = case.rule.filter(|_| part_of(&feature.tags).is_none());
            titles.entry(part).or_insert(rule.map_or(&feature.name, |rule| &rule.name));
        }
        let line = |part, title| Line {
            part,
            title,
            size: cases.iter().filter(|case| part_of(case.tags()) == part && !case.is_wip()).count(),
        };
        let numbered = titles.into_iter().map(|(part, title)| line(Some(part), format!("{part}. {title}")));
        let rulings = is_strict.then(|| line(None, "Rulings".to_owned()));
        Self {
            exercise,
            title: exercise.title.to_owned(),
            lines: numbered.chain(rulings).collect(),
            marks: Vec::new(),
            notes: Vec::new(),
            shortfall: None,
        }
    }

    /// It has a line for each of the kit's files.
    pub fn of_a_kit(handout: &Handout) -> Self {
        const KIT: Exercise = Exercise { folder: "", title: "", parts: &[], optional: None };
        let files = handout.features.iter().zip(1..);
        let lines =
            files.map(|(file, part)| Line { part: Some(part), title: file.name.clone(), size: file.cases.len() });
        Self { title: handout.title.replace("The ", "the "), lines: lines.collect(), ..Self::blank(&KIT, &[], false) }
    }

    pub fn add(&mut self, part: Option<usize>, case: &'a Case<'a>, outcome: &Outcome) {
        self.marks.push(Mark { part, case, outcome: outcome.clone() });
    }

    pub fn with(&self, status: Status) -> impl Iterator<Item = &Mark<'a>> {
        self.marks.iter().filter(move |mark| mark.outcome.status == status)
    }

    /// What fails the run, beside any scenario that does.
    pub fn objection(&self) -> Option<String> {
        let is_open = |line: &&Line| {
            self.marks.iter().any(|it| it.part == line.part && matches!(it.outcome.label, Some(BLOCKED | GIVEN_UP)))
        };
        let open: Vec<_> = self.lines.iter().filter(is_open).map(|line| line.title.as_str()).collect();
        if !open.is_empty() && self.with(Status::Failed).next().is_none() {
            return Some(format!("the run is incomplete: the judge gave up on some of {}", open.join(", ")));
        }
        if self.shortfall.is_some() || self.with(Status::Passed).chain(self.with(Status::Failed)).next().is_some() {
            return self.shortfall.as_ref().map(Unfit::to_string);
        }
        let why = match self.with(Status::NotApplicable).next() {
            Some(mark) if self.with(Status::Advice).next().is_none() => {
                format!("no scenario applies. The first says: {}", mark.outcome.message)
            }
            _ => "only a scenario with a tag such as @kata-1 can fail a solution, unless you add --strict".to_owned(),
        };
        Some(format!("nothing could be judged as {}: {why}", self.title))
    }

    /// Why some of a part's scenarios could not be tried, each reason once.
    pub fn gaps(&self, part: Option<usize>) -> BTreeSet<&str> {
        let untried = self.with(Status::NotApplicable).filter(|mark| mark.part == part && !mark.is_for_our_game_only());
        untried.filter_map(|mark| mark.outcome.message.lines().next()).collect()
    }

    /// A scenario that could not be tried, through no fault of the work's, counts neither way.
    pub fn count(&self, part: Option<usize>) -> Count {
        let outcomes = self.marks.iter().filter(|mark| mark.part == part).map(|mark| &mark.outcome);
        let count = |outcome: &Outcome| match outcome.status {
            Status::Passed => Count { right: 1, possible: 1 },
            Status::Failed => Count { right: 0, possible: 1 },
            _ => Count { right: 0, possible: usize::from(outcome.label.is_some()) },
        };
        outcomes.map(count).sum()
    }

    /// A part's verdict, and the counts behind it.
    pub fn verdict(&self, part: Option<usize>) -> (&'static str, String) {
        let marks: Vec<_> =
            self.marks.iter().filter(|mark| mark.part == part && !mark.is_for_our_game_only()).collect();
        let with = |status| marks.iter().filter(|mark| mark.outcome.status == status).count();
        let labelled = |label| marks.iter().filter(|mark| mark.outcome.label == Some(label)).count();
        let (passed, failed, skipped) = (with(Status::Passed), with(Status::Failed), with(Status::NotApplicable));
        // Leaving the prank out passes its scenarios about what must not happen.
        let is_left_out = part.is_some()
            && self.exercise.optional == part
            && marks.iter().any(|mark| mark.case.has_tag("source") && mark.outcome.status == Status::NotApplicable);
        let verdict = if failed > labelled(WORDING) {
            FAIL
        } else if failed > 0 {
            "FAIL on wording"
        } else if labelled(GIVEN_UP) > 0 {
            "incomplete"
        } else if labelled(NOT_BUILT) > 0 || (passed == 0 && labelled(UNTOLD) > 0) {
            NOT_BUILT
        } else if skipped == 0 {
            if passed > 0 { PASS } else { NOT_RUN }
        } else if passed > 0 && !is_left_out {
            "partly"
        } else {
            "not applicable"
        };
        let (unbuilt, given_up) = (labelled(NOT_BUILT) + labelled(UNTOLD), labelled(GIVEN_UP));
        let failures =
            |label| self.with(Status::Failed).filter(|it| it.part == part && it.outcome.label == Some(label)).count();
        let faults = [WRONG, HOLLOW, WORDING, SILENT, BROKEN].map(|label| (failures(label), label));
        let untried = [(unbuilt, NOT_BUILT), (given_up, GIVEN_UP), (skipped - unbuilt - given_up, "not applicable")];
        let counts = [(passed, "right")].into_iter().chain(faults).chain(untried);
        let counts: Vec<_> =
            counts.filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
        (verdict, counts.join(", "))
    }
}

impl Line {
    /// Its number, if it has one.
    pub fn heading(&self) -> String {
        let number: String = self.title.chars().take_while(char::is_ascii_digit).collect();
        if number.is_empty() { self.title.clone() } else { number }
    }
}

impl Count {
    pub fn parse(text: &str) -> Option<Self> {
        let (right, possible) = text.trim().split_once(" of ")?;
        Some(Self { right: right.parse::<u32>().ok()? as usize, possible: possible.parse::<u32>().ok()? as usize })
    }
}

/// Not `4/5`, which a spreadsheet would take for a date.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.right, self.possible)
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |a, b| Self { right: a.right + b.right, possible: a.possible + b.possible })
    }
}

impl Mark<'_> {
    /// Such as one of our rulings that deals a deck, or turns the prank off.
    fn is_for_our_game_only(&self) -> bool {
        self.part.is_none() && self.outcome.status == Status::NotApplicable && self.outcome.label.is_none()
    }
}

impl fmt::Display for Scorecard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scorecard")?;
        let width = self.lines.iter().map(|line| line.title.chars().count()).fold(28, usize::max);
        for Line { part, title, .. } in &self.lines {
            let (verdict, counts) = self.verdict(*part);
            write!(f, "\n  {}", format!("{title:<width$} {verdict:<16} {counts}").trim_end())?;
        }
        let mut gaps = BTreeMap::<_, Vec<_>>::new();
        for line in &self.lines {
            self.gaps(line.part).into_iter().for_each(|reason| gaps.entry(reason).or_default().push(line.heading()));
        }
        for (reason, lines) in gaps {
            write!(f, "\n  Not judged in {}: {reason}", lines.join(", "))?;
        }
        if let advice @ 1.. = self.with(Status::Advice).count() {
            write!(f, "\n  Advice, which fails nothing: {advice} of our own rulings differ. Add -v to see them")?;
        }
        if self.with(Status::Failed).any(|mark| mark.outcome.label == Some(SILENT)) {
            write!(f, "\n  If it is only slow, raise --patience")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n  {note}"))
    }
}
