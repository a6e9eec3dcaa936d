//! A definition to start from, for a step that is new.

use cucumber::gherkin::{Step, StepType};

use super::{
    Vocabulary,
    values::Value,
    words::{is_filler, plain},
};
use crate::harness::cases::slug;

/// Rust's keywords that are also everyday words, and the two names that a step function has already.
const TAKEN: &str = "move type match box use loop ref return self true false where while let static final try yield \
    else if fn mod pub struct trait impl const break continue super become abstract step world";

/// `people` are the names that the scenario has. Other words with a capital stay words.
pub fn snippet(
    step: &Step,
    keyword: StepType,
    text: &str,
    values: &[Value],
    people: &[String],
    vocabulary: &Vocabulary,
) -> String {
    let (mut expression, mut words, mut done) = (String::new(), String::new(), 0);
    let mut parameters = Vec::<(usize, String, String)>::new();
    let is_a_word = |value: &Value| value.readings[0].0 == "items" && !people.contains(&value.readings[0].1);
    let is_as_written = |value: &Value| text[value.span.clone()] == value.readings[0].1;
    for value in values.iter().filter(|value| !is_a_word(value) && is_as_written(value)) {
        let (Some(before), kind) = (text.get(done..value.span.start), value.readings[0].0.as_str()) else { continue };
        expression += &format!("{}{{{kind}}}", escaped(before));
        words += before;
        done = value.span.end;
        let own_type = vocabulary.parameter_types().iter().find(|one| one.name == kind);
        let (name, rust_type) = match (kind, own_type) {
            (_, Some(one)) => (kind.to_owned(), one.rust_type.as_str()),
            ("string", _) => ("text".to_owned(), "String"),
            _ => (name_of_number(before, &text[done..]), if kind == "int" { "u32" } else { "f64" }),
        };
        parameters.push((expression.len(), name, rust_type.to_owned()));
    }
    expression += &escaped(&text[done..]);
    words += &text[done..];
    if let Some(at) = expression.find("should ").filter(|_| keyword == StepType::Then) {
        expression = expression.replacen("should not ", "should ", 1).replacen("should ", "{should} ", 1);
        parameters.insert(parameters.partition_point(|(end, ..)| *end <= at), (at, "should".into(), "Should".into()));
    }
    let mut signature = "world: &mut World".to_owned();
    for (at, (_, name, rust_type)) in parameters.iter().enumerate() {
        let name = match parameters[..at].iter().filter(|(_, other, _)| other == name).count() {
            0 => name.clone(),
            1 => format!("other_{name}"),
            earlier => format!("{name}_{}", earlier + 1),
        };
        signature += &format!(", {name}: {rust_type}");
    }
    if step.table.is_some() || step.docstring.is_some() {
        expression = format!("{}:", expression.trim_end_matches(':'));
        signature += ", step: &Step";
    }
    let keyword = format!("{keyword:?}").to_lowercase();
    let name = slug(&plain(&words).replace("'s ", " ").replace("should not", "should"));
    let is_usable = name.contains('_') && name.starts_with(char::is_alphabetic);
    let name = if is_usable { name } else { format!("{keyword}_{name}") };
    format!("#[{keyword}(expr = {expression:?})]\nasync fn {name}({signature}) {{\n    todo!()\n}}")
}

/// The noun after a number, or else the one before it.
fn name_of_number(before: &str, after: &str) -> String {
    let beside = [after.split(' ').nth(1), before.rsplit(' ').nth(1)].into_iter().flatten().map(slug);
    let is_usable = |word: &String| word.starts_with(|c: char| c.is_ascii_lowercase()) && !is_filler(word);
    let name = beside.into_iter().find(is_usable).unwrap_or("number".to_owned());
    if TAKEN.split_whitespace().any(|taken| taken == name) { format!("{name}_number") } else { name }
}

fn escaped(text: &str) -> String {
    ["\\", "(", "{", "/"].iter().fold(text.to_owned(), |text, mark| text.replace(mark, &format!("\\{mark}")))
}
