//! Finds valid Gherkin that would check less than its author thinks.

use cucumber::gherkin::{Examples, Step};

use super::{Case, Diagnostic, cases::substitute, language::Definition, parser::Document};

/// Columns that are there for the reader, so no step need use them.
const FOR_THE_READER: [&str; 4] = ["note", "case", "comment", "description"];

pub fn document(Document { path, feature, is_whole, .. }: &Document) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let is_wip = |tags: &[String]| feature.tags.iter().chain(tags).any(|tag| tag == "wip");
    let mut refuse = |keyword, line| {
        let cause = format!("this {keyword} has no scenarios. If they are still to come, tag it @wip");
        errors.push(Diagnostic::new(path, line, cause));
    };
    if feature.scenarios.is_empty() && feature.rules.is_empty() && !is_wip(&[]) {
        refuse("Feature", feature.position.line);
    }
    for rule in feature.rules.iter().filter(|rule| rule.scenarios.is_empty() && !is_wip(&rule.tags)) {
        refuse("Rule", rule.position.line);
    }
    // What seems to be missing is likely the line that could not be read.
    if *is_whole { errors } else { Vec::new() }
}

/// What is wrong with a case's scenario, whichever row it is.
pub fn scenario(case: &Case) -> Vec<Diagnostic> {
    let Case { document, scenario, .. } = case;
    let error = |cause: String| vec![Diagnostic::new(&document.path, scenario.position.line, cause)];
    if case.is_unwritten() {
        error(format!("this {} has no scenarios yet", scenario.keyword))
    } else if scenario.steps.is_empty() {
        error(format!("this {} has no steps", scenario.keyword))
    } else if document.is_outline(scenario) && scenario.examples.is_empty() {
        error("this outline has no Examples".into())
    } else {
        scenario.examples.iter().flat_map(|examples| columns(case, examples)).chain(unfilled(case)).collect()
    }
}

/// The placeholders that no table can fill, and that would be taken for names.
fn unfilled(case: &Case) -> Vec<Diagnostic> {
    // In a recording, it is what a player typed.
    if case.document.feature.name.ends_with(", recorded") {
        return Vec::new();
    }
    let is_a_word = |name: &str| name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
    let mut errors = Vec::new();
    for step in case.written_steps() {
        let why = match case.is_in_background(step) {
            true => "Examples do not reach into a Background",
            false if case.scenario.examples.is_empty() => "this scenario has no Examples",
            false => break,
        };
        let is_markup = |name: &str| texts(step).any(|text| text.contains(&format!("</{name}>")));
        for name in placeholders(texts(step)).into_iter().filter(|name| is_a_word(name) && !is_markup(name)) {
            errors.push(Diagnostic::new(
                &case.document.path,
                step.position.line,
                format!("nothing fills <{name}>: {why}"),
            ));
        }
    }
    errors
}

fn columns(Case { document, scenario, .. }: &Case, examples: &Examples) -> Vec<Diagnostic> {
    let mut rows = document.rows(examples);
    let (Some((line, columns)), Some(_)) = (rows.next(), rows.next()) else {
        let cause = "these Examples have no rows, so nothing would run";
        return vec![Diagnostic::new(&document.path, examples.position.line, cause)];
    };
    let in_steps = placeholders(scenario.steps.iter().flat_map(texts));
    let in_title = placeholders([&scenario.name]);
    let mut causes = Vec::new();
    for name in in_steps.iter().filter(|name| !columns.iter().any(|column| column == *name)) {
        causes.push(format!("the steps read <{name}>, but the columns are {}", columns.join(", ")));
    }
    for (at, column) in columns.iter().enumerate() {
        let is_read = in_steps.contains(&column.as_str()) || in_title.contains(&column.as_str());
        if columns[..at].contains(column) {
            causes.push(format!("two columns are named `{column}`"));
        } else if !is_read && !FOR_THE_READER.contains(&column.to_lowercase().trim_end_matches('s')) {
            causes.push(format!("no step reads the column `{column}`. If it is only for the reader, name it `note`"));
        }
    }
    causes.into_iter().map(|cause| Diagnostic::new(&document.path, line, cause)).collect()
}

/// What is wrong with the table or doc string under a step.
pub fn argument(step: &Step, definition: &Definition) -> Option<&'static str> {
    match (definition.takes_an_argument(), usize::from(step.table.is_some()) + usize::from(step.docstring.is_some())) {
        (false, 1..) => Some("this step takes no table or doc string, so what is under it would be ignored"),
        (true, 0) => Some("this step needs a table or a doc string under it"),
        (true, 2) => Some("a step takes a table or a doc string, not both"),
        _ => None,
    }
}

/// Wherever a step may have a placeholder.
fn texts(step: &Step) -> impl Iterator<Item = &String> {
    let cells = step.table.iter().flat_map(|table| &table.rows).flatten();
    [&step.value].into_iter().chain(&step.docstring).chain(cells)
}

/// The names between `<` and `>`, each once.
fn placeholders<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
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
