//! Has the gherkin crate parse a sifted file, and puts back what the sieve set aside.

use cucumber::gherkin::{Background, Feature, GherkinEnv, LineCol, Scenario, Step, StepType, Table};

use super::{
    Fault,
    line::{Heading, Kind},
    sieve::{Kept, Sifted},
};
use crate::harness::{cases::substitute, vocabulary::Vocabulary};

/// The crate's time grows with the square of the lines it is given, so it gets about this many at once.
const PAGE: usize = 200;

pub fn parse(sifted: &Sifted, vocabulary: &Vocabulary) -> Result<Feature, Fault> {
    let mut whole: Option<Feature> = None;
    for lines in pages(&sifted.skeleton) {
        let preamble = if whole.is_some() { "Feature:\n" } else { "" };
        let mut page = parse_page(preamble, lines)?;
        Restorer { sifted, vocabulary, lines, skipped: preamble.lines().count() }.feature(&mut page)?;
        match &mut whole {
            None => whole = Some(page),
            Some(whole) => {
                whole.rules.last_mut().map_or(&mut whole.scenarios, |rule| &mut rule.scenarios).extend(page.scenarios);
                whole.rules.extend(page.rules);
            }
        }
    }
    whole.ok_or((1, "there is no `Feature:` in this file".to_owned()))
}

/// Cuts the skeleton before a scenario's tags once a page is full, and before every rule's.
/// (The crate would read a rule as the description of an empty section above it.)
fn pages<'a>(skeleton: &'a [Kept<'a>]) -> Vec<&'a [Kept<'a>]> {
    let (mut pages, mut start, mut after_tags) = (Vec::new(), 0, 0);
    for (at, line) in skeleton.iter().enumerate() {
        let follows_empty_section = after_tags > start && skeleton[after_tags - 1].kind != Kind::Step;
        let is_cut = match line.kind {
            Kind::Heading(Heading::Rule) => true,
            Kind::Heading(Heading::Scenario) => at - start > PAGE || follows_empty_section,
            _ => false,
        };
        if is_cut {
            pages.push(&skeleton[start..after_tags]);
            start = after_tags;
        }
        if line.kind != Kind::Tags {
            after_tags = at + 1;
        }
    }
    pages.push(&skeleton[start..]);
    pages.retain(|page| !page.is_empty());
    pages
}

fn parse_page(preamble: &str, lines: &[Kept]) -> Result<Feature, Fault> {
    let mut text = preamble.to_owned();
    for line in lines {
        text.push_str(&line.text);
        // An Examples heading needs a table under it, or the next one is read as its description.
        text.push_str(if line.kind == Kind::Heading(Heading::Examples) { "\n|_|\n" } else { "\n" });
    }
    Feature::parse(text, GherkinEnv::default()).map_err(|error| {
        // The position is private, and shows only as "Error at LINE:COLUMN".
        let line = error.to_string().split([' ', ':']).find_map(|word| word.parse().ok()).unwrap_or(1);
        (true_line(lines, preamble.lines().count(), line), "this is not valid Gherkin".to_owned())
    })
}

/// The line in the file, for a line of the text that `parse_page` built.
fn true_line(lines: &[Kept], skipped: usize, line: usize) -> usize {
    let mut built = skipped;
    let reached = lines.iter().find(|kept| {
        built += if kept.kind == Kind::Heading(Heading::Examples) { 2 } else { 1 };
        built >= line
    });
    reached.or(lines.last()).map_or(1, |kept| kept.number)
}

struct Restorer<'a> {
    sifted: &'a Sifted<'a>,
    vocabulary: &'a Vocabulary,
    lines: &'a [Kept<'a>],
    skipped: usize,
}

impl Restorer<'_> {
    fn feature(&self, feature: &mut Feature) -> Result<(), Fault> {
        feature.description = self.heading(&mut feature.position);
        self.group(&mut feature.background, &mut feature.scenarios)?;
        for rule in &mut feature.rules {
            rule.description = self.heading(&mut rule.position);
            self.group(&mut rule.background, &mut rule.scenarios)?;
        }
        Ok(())
    }

    fn group(&self, background: &mut Option<Background>, scenarios: &mut [Scenario]) -> Result<(), Fault> {
        if let Some(background) = background {
            background.description = self.heading(&mut background.position);
            self.steps(&mut background.steps)?;
        }
        for scenario in scenarios {
            scenario.description = self.heading(&mut scenario.position);
            self.steps(&mut scenario.steps)?;
            for examples in &mut scenario.examples {
                examples.description = self.heading(&mut examples.position);
                examples.table = self.table(examples.position.line)?;
            }
        }
        Ok(())
    }

    /// Corrects a heading's line, and returns its description without the common indentation.
    fn heading(&self, position: &mut LineCol) -> Option<String> {
        position.line = true_line(self.lines, self.skipped, position.line);
        let lines = self.sifted.descriptions.get(&position.line)?;
        let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin = lines.iter().filter(|line| !line.trim().is_empty()).map(indentation).min()?;
        let lines: Vec<_> = lines.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
        Some(lines.join("\n").trim_matches('\n').to_owned())
    }

    fn steps(&self, steps: &mut [Step]) -> Result<(), Fault> {
        let mut previous = StepType::Given;
        for step in steps {
            step.position.line = true_line(self.lines, self.skipped, step.position.line);
            step.docstring = self.sifted.doc_strings.get(&step.position.line).cloned();
            step.table = self.table(step.position.line)?;
            // The crate takes every `*` for a Given. It stands for whichever keyword fits.
            if step.keyword == "* " {
                let text = substitute(&step.value, |_| Some("1"));
                let fits = |keyword: &StepType| self.vocabulary.matching(*keyword, &text).next().is_some();
                step.ty = [previous, StepType::When, StepType::Then, StepType::Given]
                    .into_iter()
                    .find(fits)
                    .unwrap_or(previous);
            } else if ["And ", "But "].contains(&step.keyword.as_str()) {
                step.ty = previous;
            }
            previous = step.ty;
        }
        Ok(())
    }

    fn table(&self, owner: usize) -> Result<Option<Table>, Fault> {
        let mut whole: Option<Table> = None;
        for rows in self.sifted.tables.get(&owner).into_iter().flat_map(|rows| rows.chunks(PAGE)) {
            let mut page = parse_page("Feature:\nScenario:\n* rows\n", rows)?;
            let table = page.scenarios.pop().and_then(|mut scenario| scenario.steps.pop()?.table);
            let table = table.ok_or((rows[0].number, "this is not a valid table".to_owned()))?;
            match &mut whole {
                None => whole = Some(table),
                Some(whole) => whole.rows.extend(table.rows),
            }
        }
        Ok(whole)
    }
}
