//! Every use of what cucumber-rs does not document. `tests/runner/upgrading.rs` fails when an upgrade changes it.

use std::{collections::HashMap, fs, path::Path};

use cucumber::{gherkin::StepType, step::Location};
pub use cucumber_rs::codegen::{LazyRegex, WorldInventory};
use cucumber_rs::codegen::{StepConstructor, inventory};
use regex::Regex;

/// cucumber-rs as its own macros see it. `main.rs` puts this in the crate's place, to swap one function.
///
/// A step macro calls a generic function with a type of its own. That compiles the whole translator from
/// expressions to regexes again for every step, and all of those again whenever a step is added.
pub mod facade {
    pub use cucumber_rs::*;

    pub mod codegen {
        pub use cucumber_rs::codegen::*;

        pub struct Expression;

        impl Expression {
            pub fn regex_with_parameters(
                expression: &'static str,
                types: impl ParametersProvider<Spanned<'static>, Item = char, Value = &'static str>,
            ) -> Result<Regex, String> {
                super::super::translate(expression, &|name| types.get(&Spanned::new(name)))
            }
        }
    }
}

/// Calls the real translator, with the same type of provider for every step.
fn translate(
    expression: &'static str,
    regex_of: &dyn Fn(&'static str) -> Option<&'static str>,
) -> Result<Regex, String> {
    let types: HashMap<_, _> = expression.split(['{', '}']).filter_map(|name| Some((name, regex_of(name)?))).collect();
    cucumber_rs::codegen::Expression::regex_with_parameters(expression, &types).map_err(|error| error.to_string())
}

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

/// The attributes of one file, by line. There are none if the tests run away from their source.
pub fn attributes_in(path: &str) -> HashMap<u32, Attribute> {
    let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap_or_default();
    let lines: Vec<_> = source.split('\n').collect();
    let mut attributes = HashMap::new();
    for (at, _) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("#[")) {
        // rustfmt moves a long phrase to the next line.
        let literal = lines[at..].iter().take(2).find_map(|line| line.split_once('"'));
        let phrase =
            literal.filter(|(before, _)| !before.contains("regex")).and_then(|(_, rest)| rest.rsplit_once('"'));
        let mut note: Vec<_> = lines[..at].iter().rev().map_while(|line| line.strip_prefix("/// ")).collect();
        note.reverse();
        let phrase = phrase.map(|(phrase, _)| phrase.replace("\\\"", "\"").replace("\\\\", "\\"));
        attributes.insert(at as u32 + 1, Attribute { phrase, note: note.join(" ") });
    }
    attributes
}
