//! A definition to start from: for a step that is new, or for a starter kit.

use std::fmt;

use cucumber::gherkin::StepType;
use serde::Serialize;

use super::{
    Definition, Vocabulary,
    template::Query,
    values::is_a_list,
    words::{FILLERS, is_one_of},
};
use crate::harness::cases::slug;

/// The everyday words that Rust, JavaScript or Python keeps for itself, and the names that a step has already.
const TAKEN: &str = "move type match box use loop ref return self true false where while let static final try yield \
    else if fn mod pub struct trait impl const break continue super become abstract step world context table new \
    case class default delete function pass raise import not or global from rules assert";

#[derive(Serialize)]
pub struct Stub {
    /// In lower case.
    pub keyword: String,
    pub expression: String,
    pub function: String,
    pub parameters: Vec<Parameter>,
    pub takes_an_argument: bool,
}

#[derive(Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: String,
    pub rust_type: String,
}

impl Stub {
    pub fn new(keyword: StepType, expression: &str, vocabulary: &Vocabulary) -> Self {
        let unescaped = expression.replace("\\{", " ").replace("(s)", "s");
        let pieces: Vec<_> = unescaped.split(['{', '}']).collect();
        let (mut parameters, mut words) = (Vec::<Parameter>::new(), pieces[0].to_owned());
        for slot in pieces[1..].chunks_exact(2) {
            let (kind, after) = (slot[0], slot[1]);
            let (name, rust_type) = match vocabulary.parameter_types().iter().find(|one| one.name == kind) {
                Some(own) => (kind.to_owned(), own.rust_type.as_str()),
                None if kind == "int" => (name_of_number(&words, after), "u32"),
                None if kind == "float" => (name_of_number(&words, after), "f64"),
                None => ("text".to_owned(), "String"),
            };
            let names = [name.clone(), format!("other_{name}")].into_iter().chain((3..).map(|n| format!("{name}_{n}")));
            let name = names.into_iter().find(|name| parameters.iter().all(|other| other.name != *name));
            words += &format!("{}{after}", if kind == "should" { kind } else { "" });
            parameters.push(Parameter {
                name: name.expect("there are enough"),
                kind: kind.into(),
                rust_type: rust_type.into(),
            });
        }
        let (keyword, function) = (format!("{keyword:?}").to_lowercase(), slug(&words.replace("'s ", " ")));
        let is_usable = function.contains('_') && function.starts_with(char::is_alphabetic);
        let function = if is_usable { function } else { format!("{keyword}_{function}") };
        let takes_an_argument = expression.ends_with(':');
        Self { keyword, expression: expression.to_owned(), function, parameters, takes_an_argument }
    }

    /// With the names that the project's own step has for its values, where all three languages allow them.
    pub fn of(definition: &Definition, vocabulary: &Vocabulary) -> Self {
        let mut stub = Self::new(definition.keyword, definition.phrase(), vocabulary);
        for (parameter, name) in stub.parameters.iter_mut().zip(definition.argument_names()) {
            parameter.name = not_taken(name.clone());
        }
        stub
    }
}

impl fmt::Display for Stub {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { keyword, expression, function, .. } = self;
        write!(f, "#[{keyword}(expr = {expression:?})]\nfn {function}(world: &mut World")?;
        self.parameters.iter().try_for_each(|one| write!(f, ", {}: {}", one.name, one.rust_type))?;
        write!(f, "{}) {{\n    todo!()\n}}", if self.takes_an_argument { ", step: &Step" } else { "" })
    }
}

/// A step's text with a slot for each value that is written as its type has it.
pub fn expression(text: &str, Query { tokens, values, .. }: &Query) -> String {
    let mut values: Vec<_> = values.iter().filter(|value| !is_a_list(&value.kind)).collect();
    values.sort_by_key(|value| (value.tokens.start, !value.is_telling, usize::MAX - value.tokens.end));
    let (mut expression, mut done) = (String::new(), 0);
    for value in values {
        let span = tokens[value.tokens.start].span.start..tokens[value.tokens.end - 1].span.end;
        if let Some(before) = text.get(done..span.start).filter(|_| text[span.clone()] == value.text) {
            expression += &format!("{}{{{}}}", escaped(before), value.kind);
            done = span.end;
        }
    }
    expression += &escaped(&text[done..]);
    expression.replacen(" should not ", " should ", 1).replacen(" should ", " {should} ", 1)
}

/// The noun after a number, or else the one before it.
fn name_of_number(before: &str, after: &str) -> String {
    let beside = [after.split(' ').nth(1), before.rsplit(' ').nth(1)].into_iter().flatten().map(slug);
    let is_usable = |word: &String| word.starts_with(|c: char| c.is_ascii_lowercase()) && !is_one_of(word, FILLERS);
    not_taken(beside.into_iter().find(is_usable).unwrap_or("number".to_owned()))
}

fn not_taken(name: String) -> String {
    if TAKEN.split_whitespace().any(|taken| taken == name) { format!("the_{name}") } else { name }
}

fn escaped(text: &str) -> String {
    ["\\", "(", "{", "/"].iter().fold(text.to_owned(), |text, mark| text.replace(mark, &format!("\\{mark}")))
}
