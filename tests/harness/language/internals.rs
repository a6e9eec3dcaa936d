//! What cucumber-rs registers but does not document, and what it does not keep at all.
//! `tests/runner/upgrading.rs` fails when an upgrade changes either.

use std::{collections::HashMap, fs, path::Path};

pub use cucumber::codegen::{LazyRegex, WorldInventory};
use cucumber::{
    codegen::{StepConstructor, inventory},
    gherkin::StepType,
    step::Location,
};

/// What one `#[given]`, `#[when]` or `#[then]` has registered.
pub struct Registration<W> {
    pub keyword: StepType,
    pub location: Location,
    pub regex: LazyRegex,
    pub function: cucumber::Step<W>,
}

/// In the order of the source.
pub fn registrations<W: WorldInventory>() -> Vec<Registration<W>> {
    fn of<W, T: inventory::Collect + StepConstructor<W>>(keyword: StepType) -> impl Iterator<Item = Registration<W>> {
        inventory::iter::<T>.into_iter().map(move |step| {
            let (location, regex, function) = step.inner();
            Registration { keyword, location, regex, function }
        })
    }
    let all = of::<W, W::Given>(StepType::Given).chain(of::<W, W::When>(StepType::When));
    let mut all: Vec<_> = all.chain(of::<W, W::Then>(StepType::Then)).collect();
    all.sort_by_key(|step| step.location);
    all
}

/// A step attribute as its author wrote it. Cucumber keeps only the regex, so this is read from the source.
#[derive(Default)]
pub struct Attribute {
    /// The expression or plain text. A step that is written as a regex has none.
    pub phrase: Option<String>,
    /// The doc comment above it.
    pub note: String,
}

/// A `{parameter}`, as its `#[param]` attribute has it.
pub struct ParameterType {
    pub name: String,
    pub regex: String,
    pub rust_type: String,
    /// The doc comment above it.
    pub note: String,
}

/// The attributes of one file, by line. There are none if the tests run away from their source.
pub fn attributes_in(path: &str) -> HashMap<u32, Attribute> {
    let source = read(path);
    let lines: Vec<_> = source.lines().collect();
    let mut attributes = HashMap::new();
    for (at, _) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("#[")) {
        // rustfmt moves a long phrase to the next line.
        let literal = lines[at..].iter().take(2).find_map(|line| line.split_once('"'));
        let phrase =
            literal.filter(|(before, _)| !before.contains("regex")).and_then(|(_, rest)| rest.rsplit_once('"'));
        let phrase = phrase.map(|(phrase, _)| phrase.replace("\\\"", "\"").replace("\\\\", "\\"));
        attributes.insert(at as u32 + 1, Attribute { phrase, note: doc_comment(&lines[..at]) });
    }
    attributes
}

pub fn parameter_types_in(path: &str) -> Vec<ParameterType> {
    let pattern =
        r##"((?:///.*\n)*)#\[derive.*\n#\[param\(\s*name = "(\w+)",\s+regex = r#?"(.*)"#?\s*\)\]\npub \w+ (\w+)"##;
    let read_one = |found: regex_lite::Captures| ParameterType {
        note: doc_comment(&found[1].lines().collect::<Vec<_>>()),
        name: found[2].to_owned(),
        regex: found[3].to_owned(),
        rust_type: found[4].to_owned(),
    };
    regex_lite::Regex::new(pattern).expect("a valid pattern").captures_iter(&read(path)).map(read_one).collect()
}

/// A file of the project, or nothing if the tests run away from their source.
pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap_or_default().replace('\r', "")
}

fn doc_comment(above: &[&str]) -> String {
    let mut lines: Vec<_> = above.iter().rev().map_while(|line| line.strip_prefix("/// ")).collect();
    lines.reverse();
    lines.join(" ")
}

/// The names of the values that the function at this line takes.
pub fn argument_names(location: Location) -> Vec<String> {
    let source = read(location.path);
    let below =
        source.lines().skip(location.line as usize).skip_while(|line| !line.contains("fn ")).collect::<String>();
    let arguments = below.split(['(', ')']).nth(1).unwrap_or_default().split(',').skip(1);
    arguments.filter_map(|argument| Some(argument.split_once(':')?.0.trim().to_owned())).collect()
}
