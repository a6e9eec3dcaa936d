//! A case is one test: a scenario, or one row of an outline. Its steps are expanded only on demand.

use std::{collections::HashSet, path::Path, rc::Rc};

use cucumber::gherkin::{Examples, Rule, Scenario, Step};

use super::{
    parser::{Document, straightened},
    plan::Binding,
};

#[derive(Clone)]
pub struct Case<'a> {
    pub document: &'a Document,
    pub rule: Option<&'a Rule>,
    pub scenario: &'a Scenario,
    pub row: Option<Row<'a>>,
    /// One for each step, once the plan has matched them all.
    pub bindings: Vec<Binding>,
    /// The test name of the scenario, unique in the run.
    stem: Rc<str>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub examples: &'a Examples,
    pub line: usize,
    /// Counted from 1, through all the outline's tables.
    number: usize,
    pub columns: &'a [String],
    pub cells: &'a [String],
}

pub struct Heading<'a> {
    pub keyword: &'a str,
    pub line: usize,
    /// Its own, without the `@`.
    pub tags: &'a [String],
}

/// Every case in these files, in order.
pub fn all(documents: &[Document]) -> Vec<Case<'_>> {
    let (mut cases, mut taken) = (Vec::new(), HashSet::new());
    for document in documents {
        let module = module_of(&document.path);
        let mut scenarios: Vec<_> = document.scenarios().chain(stand_ins(document)).collect();
        scenarios.sort_by_key(|(_, scenario)| scenario.position.line);
        for (rule, scenario) in scenarios {
            let mut stem = format!("{module}::{}", slug(&scenario.name));
            while !taken.insert(stem.clone()) {
                stem += &format!("_at_line_{}", scenario.position.line);
            }
            let case = Case { document, rule, scenario, row: None, bindings: Vec::new(), stem: stem.into() };
            let mut number = 0;
            for examples in &scenario.examples {
                let mut rows = document.rows(examples);
                let Some((_, columns)) = rows.next() else { continue };
                for (line, cells) in rows {
                    number += 1;
                    cases.push(Case { row: Some(Row { examples, line, number, columns, cells }), ..case.clone() });
                }
            }
            if number == 0 {
                cases.push(case);
            }
        }
    }
    cases
}

/// A scenario without steps for each `@wip` Rule or Feature that has none yet, so that it is selected and reported as
/// any pending scenario is. A case only borrows its scenario, so these few are leaked.
fn stand_ins(document: &Document) -> impl Iterator<Item = (Option<&Rule>, &Scenario)> {
    let feature = &document.feature;
    let is_wip = |tags: &[String]| feature.tags.iter().chain(tags).any(|tag| tag == "wip");
    let rules = feature.rules.iter().filter(|rule| rule.scenarios.is_empty() && is_wip(&rule.tags));
    let mut headings: Vec<_> = rules.map(|rule| (Some(rule), &rule.keyword, &rule.name, rule.position)).collect();
    if feature.scenarios.is_empty() && feature.rules.is_empty() && is_wip(&[]) {
        headings.push((None, &feature.keyword, &feature.name, feature.position));
    }
    headings.into_iter().map(|(rule, keyword, name, position)| {
        let blank = Scenario::builder().keyword(keyword.clone()).name(name.clone()).steps(Vec::new());
        (rule, &*Box::leak(Box::new(blank.position(position).build())))
    })
}

impl<'a> Row<'a> {
    pub fn cell(&self, column: &str) -> Option<&'a str> {
        Some(&self.cells[self.columns.iter().position(|name| name == column)?])
    }
}

impl<'a> Case<'a> {
    /// The line that selects this case alone.
    pub fn line(&self) -> usize {
        self.row.map_or(self.scenario.position.line, |row| row.line)
    }

    /// The name that cargo and nextest know it by, such as `race::driving::one_move::row_3`.
    pub fn test_name(&self) -> String {
        self.row.map_or_else(|| self.stem.to_string(), |row| format!("{}::row_{}", self.stem, row.number))
    }

    pub fn title(&self) -> String {
        self.filled(&self.scenario.name)
    }

    /// `die = 6, steps = 5`.
    pub fn values(&self) -> Option<String> {
        let pairs = self.row?.columns.iter().zip(self.row?.cells).map(|(column, cell)| format!("{column} = {cell}"));
        Some(pairs.collect::<Vec<_>>().join(", "))
    }

    /// Its own tags and those it inherits, without the `@`.
    pub fn tags(&self) -> impl Iterator<Item = &'a String> + Clone + use<'a> {
        let inherited = self.document.feature.tags.iter().chain(self.rule.into_iter().flat_map(|rule| &rule.tags));
        inherited.chain(&self.scenario.tags).chain(self.row.into_iter().flat_map(|row| &row.examples.tags))
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags().any(|own| own == tag)
    }

    /// Work in progress, which is expected not to pass yet.
    pub fn is_wip(&self) -> bool {
        self.has_tag("wip")
    }

    /// It stands in for a `@wip` Rule or Feature that has no scenario yet.
    pub fn is_unwritten(&self) -> bool {
        self.scenario.position == self.rule.map_or(self.document.feature.position, |rule| rule.position)
    }

    /// The outermost heading that is tagged `@wip`.
    pub fn wip_heading(&self) -> Option<Heading<'a>> {
        self.headings().find(|heading| heading.tags.iter().any(|tag| tag == "wip"))
    }

    /// Its Feature, Rule, Scenario and Examples, as far as it has them.
    pub fn headings(&self) -> impl Iterator<Item = Heading<'a>> + use<'a> {
        let (feature, scenario) = (&self.document.feature, self.scenario);
        let headings = [
            Some((&feature.keyword, feature.position, &feature.tags)),
            self.rule.map(|rule| (&rule.keyword, rule.position, &rule.tags)),
            Some((&scenario.keyword, scenario.position, &scenario.tags)),
            self.row.map(|Row { examples, .. }| (&examples.keyword, examples.position, &examples.tags)),
        ];
        headings.into_iter().flatten().map(|(keyword, at, tags)| Heading { keyword, line: at.line, tags })
    }

    pub fn is_in_file_of(&self, other: &Self) -> bool {
        self.document.path.as_os_str() == other.document.path.as_os_str()
    }

    pub fn is_in_rule_of(&self, other: &Self) -> bool {
        self.is_in_file_of(other) && self.rule.map(|rule| rule.position) == other.rule.map(|rule| rule.position)
    }

    pub fn is_in_scenario_of(&self, other: &Self) -> bool {
        self.stem == other.stem
    }

    /// The steps as written: the backgrounds', then its own.
    pub fn written_steps(&self) -> impl Iterator<Item = &'a Step> + use<'a> {
        let of_rule = self.rule.and_then(|rule| rule.background.as_ref());
        let backgrounds = self.document.feature.background.iter().chain(of_rule);
        backgrounds.flat_map(|background| &background.steps).chain(&self.scenario.steps)
    }

    pub fn is_in_background(&self, step: &Step) -> bool {
        step.position.line < self.scenario.position.line
    }

    /// The steps that run, with the row's values filled in.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps: Vec<_> = self.written_steps().cloned().collect();
        for step in &mut steps {
            step.value = self.text_of(step);
            if !self.is_in_background(step) {
                let cells = step.table.iter_mut().flat_map(|table| &mut table.rows).flatten();
                cells.chain(&mut step.docstring).for_each(|text| *text = self.filled(text));
            }
        }
        steps
    }

    /// The text of a step, as it will be matched.
    pub fn text_of(&self, step: &Step) -> String {
        straightened(if self.is_in_background(step) { step.value.clone() } else { self.filled(&step.value) })
    }

    fn filled(&self, text: &str) -> String {
        let Some(row) = self.row.filter(|_| text.contains('<')) else { return text.to_owned() };
        substitute(text, |name| row.cell(name))
    }
}

/// Replaces each `<placeholder>` that `value` knows. A value is never searched for placeholders in turn.
pub fn substitute<'a, 'v>(text: &'a str, mut value: impl FnMut(&'a str) -> Option<&'v str>) -> String {
    let mut parts = text.split('<');
    let mut filled = String::with_capacity(text.len()) + parts.next().unwrap_or_default();
    for part in parts {
        let placeholder = part.split_once('>').filter(|(name, _)| !name.is_empty());
        match placeholder.and_then(|(name, rest)| Some([value(name)?, rest])) {
            Some(pieces) => filled.extend(pieces),
            None => filled.extend(["<", part]),
        }
    }
    filled
}

/// `Ann's "big" day` becomes `anns_big_day`.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// `features/race/2_driving.feature` becomes `race::driving`. A file elsewhere goes by its own name.
pub fn module_of(path: &Path) -> String {
    let path = path.with_extension("");
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let start = parts.iter().rposition(|part| part == "features").map_or(usize::MAX, |at| at + 1);
    let unnumbered = |part: &str| match part.split_once('_') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => slug(rest),
        _ => slug(part),
    };
    parts[start.min(parts.len().saturating_sub(1))..].iter().map(|part| unnumbered(part)).collect::<Vec<_>>().join("::")
}

/// `race`, for a file in `features/race/`.
pub fn chapter_of(path: &Path) -> Option<String> {
    module_of(path).split_once("::").map(|(folder, _)| folder.to_owned())
}
