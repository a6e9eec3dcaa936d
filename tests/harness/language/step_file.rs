//! What the source of the steps says and cucumber-rs does not keep: expressions, doc comments and parameter types.

use std::collections::HashMap;

use regex_lite::Regex;

/// A file of steps or of parameter types, as it was compiled.
pub struct StepFile {
    /// Within the folder of the steps: `race/hindsight.rs`.
    pub name: &'static str,
    pub source: &'static str,
}

/// Embeds these files of the folder `steps/` that is beside the file which calls it.
#[macro_export]
macro_rules! step_files {
    ($($name:literal),* $(,)?) => {
        &[$($crate::harness::StepFile { name: $name, source: include_str!(concat!("steps/", $name)) }),*]
    };
}

/// A step attribute as its author wrote it.
pub struct Attribute {
    /// The expression, plain text or regex.
    pub pattern: String,
    pub is_a_regex: bool,
    /// The doc comment of its function.
    pub note: String,
    /// The line of its function, which stacked attributes share.
    pub function: usize,
    /// The names of the values that its function takes.
    pub arguments: Vec<String>,
}

/// A `{parameter}`, as its `#[param]` attribute has it.
pub struct ParameterType {
    pub name: String,
    pub regex: String,
    pub rust_type: String,
    /// The doc comment above it.
    pub note: String,
}

impl StepFile {
    /// The `#[given]`, `#[when]` and `#[then]` attributes, by line.
    pub fn attributes(&self) -> HashMap<u32, Attribute> {
        let lines: Vec<_> = self.source.lines().map(str::trim_start).collect();
        let is_a_step = |line: &str| {
            let name = line.strip_prefix("#[").map(|name| name.trim_start_matches("cucumber::"));
            name.is_some_and(|name| ["given(", "when(", "then("].iter().any(|keyword| name.starts_with(keyword)))
        };
        let is_a_function = |line: &&str| !line.starts_with(['#', '/']) && line.split(' ').take(3).any(|it| it == "fn");
        let attribute = |at: usize| {
            let function = at + lines[at..].iter().position(is_a_function)?;
            let text = lines[at..function].join("\n");
            let signature: String = lines[function..].iter().take(12).copied().collect();
            let arguments = signature.split(['(', ')']).nth(1)?.split(',').skip(1);
            Some(Attribute {
                pattern: first_literal(&text)?,
                is_a_regex: text.split('"').next()?.contains("regex"),
                note: doc_comment(&lines[..function]),
                function,
                arguments: arguments.filter_map(|one| Some(one.split_once(':')?.0.trim().to_owned())).collect(),
            })
        };
        (0..lines.len())
            .filter(|at| is_a_step(lines[*at]))
            .filter_map(|at| Some((at as u32 + 1, attribute(at)?)))
            .collect()
    }

    pub fn parameter_types(&self) -> Vec<ParameterType> {
        let item = Regex::new(r"\b(?:struct|enum) (\w+)").expect("a valid pattern");
        let read = |(at, _)| {
            let (above, below) = self.source.split_at(at);
            let found = item.captures(below)?;
            let value = |key| first_literal(below[..found.get(0)?.start()].split_once(key)?.1);
            Some(ParameterType {
                // cucumber's own default.
                name: value("name =").unwrap_or(found[1].to_lowercase()),
                regex: value("regex =")?,
                rust_type: found[1].to_owned(),
                note: doc_comment(&above.lines().collect::<Vec<_>>()),
            })
        };
        let unreadable = || panic!("a #[param] in {} cannot be read", self.name);
        self.source.match_indices("\n#[param(").map(|found| read(found).unwrap_or_else(unreadable)).collect()
    }
}

/// The value of the first string literal in some Rust.
fn first_literal(code: &str) -> Option<String> {
    let (before, rest) = code.split_once('"')?;
    let prefix = before.trim_end_matches('#');
    if prefix.ends_with('r') {
        return Some(rest.split_once(&format!("\"{}", &before[prefix.len()..]))?.0.to_owned());
    }
    let (mut value, mut characters) = (String::new(), rest.chars());
    loop {
        match characters.next()? {
            '"' => return Some(value),
            '\\' => value.extend(characters.next().filter(|escaped| *escaped != '\n')),
            plain => value.push(plain),
        }
    }
}

/// That of the item which these lines lead up to.
fn doc_comment(above: &[&str]) -> String {
    let header = above.iter().rev().take_while(|line| !line.is_empty() && **line != "}");
    let mut lines: Vec<_> = header.filter_map(|line| line.strip_prefix("/// ")).collect();
    lines.reverse();
    lines.join(" ")
}
