//! Finds valid Gherkin that would check less than its author thinks.

use std::collections::BTreeSet;

use cucumber::gherkin::{Examples, Scenario, StepType};

use super::{
    cases::substitute,
    load::{Document, Fault},
};

/// Columns that are there for the reader, so no step need use them.
const FOR_THE_READER: [&str; 4] = ["note", "case", "comment", "description"];

pub fn check(document: &Document, faults: &mut Vec<Fault>) {
    let feature = &document.feature;
    if feature.scenarios.is_empty() && feature.rules.is_empty() {
        faults.push((feature.position.line, "this Feature has no scenarios".into()));
    }
    for rule in feature.rules.iter().filter(|rule| rule.scenarios.is_empty()) {
        faults.push((rule.position.line, "this Rule has no scenarios".into()));
    }
    let unread: BTreeSet<_> = faults.iter().map(|(line, _)| *line).collect();
    let mut scenarios = document.scenarios().map(|(_, scenario)| scenario).peekable();
    while let Some(scenario) = scenarios.next() {
        let end = scenarios.peek().map_or(usize::MAX, |next| next.position.line);
        let is_outline = scenario.keyword.contains(' ');
        let cause = match () {
            // What seems to be missing is likely the line that could not be read.
            () if unread.range(scenario.position.line..end).next().is_some() => None,
            () if scenario.steps.is_empty() => Some(format!("this {} has no steps", scenario.keyword)),
            () if scenario.steps.iter().all(|step| step.ty != StepType::Then) => {
                Some("nothing is checked: this scenario has no Then".into())
            }
            () if is_outline && scenario.examples.is_empty() => Some("this outline has no Examples".into()),
            () => None,
        };
        faults.extend(cause.map(|cause| (scenario.position.line, cause)));
        scenario.examples.iter().for_each(|examples| check_columns(document, scenario, examples, faults));
    }
}

fn check_columns(document: &Document, scenario: &Scenario, examples: &Examples, faults: &mut Vec<Fault>) {
    let mut rows = document.rows(examples);
    let (Some((line, columns)), Some(_)) = (rows.next(), rows.next()) else {
        return faults.push((examples.position.line, "these Examples have no rows, so nothing would run".into()));
    };
    let in_steps = placeholders(scenario.steps.iter().flat_map(|step| {
        let cells = step.table.iter().flat_map(|table| &table.rows).flatten();
        [&step.value].into_iter().chain(&step.docstring).chain(cells)
    }));
    let in_title = placeholders([&scenario.name]);
    for name in in_steps.iter().filter(|name| !columns.iter().any(|column| column == *name)) {
        faults.push((line, format!("the steps read <{name}>, but the columns are {}", columns.join(", "))));
    }
    for (at, column) in columns.iter().enumerate() {
        let is_read = in_steps.contains(&column.as_str()) || in_title.contains(&column.as_str());
        if columns[..at].contains(column) {
            faults.push((line, format!("two columns are named `{column}`")));
        } else if !is_read && !FOR_THE_READER.contains(&column.to_lowercase().trim_end_matches('s')) {
            faults.push((
                line,
                format!("no step reads the column `{column}`. If it is only for the reader, name it `note`"),
            ));
        }
    }
}

/// The names between `<` and `>`, each once.
pub fn placeholders<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for text in texts {
        substitute(text, |name| {
            if !names.contains(&name) && name.trim() == name {
                names.push(name);
            }
            None
        });
    }
    names
}
