//! Help for whoever is typing: a text to start from, the game's sentences, and suggestions that one click applies.

use std::{ops::RangeInclusive, sync::LazyLock};

use cucumber::gherkin::Step;
use regex_lite::{Captures, Regex};
use serde::Serialize;
use serde_json::{Value, json};

use super::draft::{Draft, Source};
use crate::harness::{
    Case, Diagnostic, Vocabulary, cases,
    glossary::Glossary,
    language::binder::Binder,
    parser::dialect::Meaning::{And, Examples, Given, Outline, Rule, Scenario, Then, When},
    writer::book::messages::for_a_reader,
};

/// A suggested step stands this far in, and its table or doc string further.
const SUGGESTED: &str = "      ";
/// Under these words each step is a suggestion of its own. Under any others, the steps together are one.
const ALTERNATIVES: &str = "The nearest steps are:";

static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(step on|swallows) line (\d+)").expect("a valid pattern"));

/// A problem with a draft.
#[derive(Serialize)]
pub struct Note {
    /// Of the draft. There is none if the problem is elsewhere, as in a Background.
    line: Option<usize>,
    text: String,
    /// Each is the text to put in the place of that line.
    suggestions: Vec<String>,
}

/// `own` are the file's lines that the draft takes, of which the first is the blank one above it.
pub fn note(problem: &Diagnostic, case: Option<&Case>, own: &RangeInclusive<usize>) -> Note {
    let in_the_draft = |line: usize| own.contains(&line).then(|| line - own.start());
    let renumbered = |found: &Captures| match found[2].parse().ok().and_then(in_the_draft) {
        Some(line) => format!("{} line {line}", &found[1]),
        None => format!("{} of the file", &found[0]),
    };
    let cause = LINE.replace_all(&for_a_reader(&problem.cause), renumbered).into_owned();
    let Some(line) = in_the_draft(problem.line) else {
        return Note {
            line: None,
            text: format!("Line {} of the file: {cause}", problem.line),
            suggestions: Vec::new(),
        };
    };
    let step =
        case.and_then(|case| Some((case, case.scenario.steps.iter().find(|it| it.position.line == problem.line)?)));
    let (mut told, mut suggestions) = (Vec::new(), Vec::<String>::new());
    for text in cause.lines() {
        let suggested = text.strip_prefix(SUGGESTED).zip(step);
        match (suggested.and_then(|(text, (case, step))| as_a_line(text, case, step, &cause)), suggestions.last_mut()) {
            (Some(text), Some(last)) if text.starts_with(' ') || !cause.contains(ALTERNATIVES) => {
                *last += &format!("\n{text}");
            }
            (Some(text), _) => suggestions.push(text),
            (None, _) => told.push(text.trim()),
        }
    }
    Note { line: Some(line), text: told.join("\n"), suggestions }
}

/// A suggested line in the file's language, with the step's own keyword if that will do, and with its placeholders.
fn as_a_line(suggested: &str, case: &Case, step: &Step, cause: &str) -> Option<String> {
    if suggested.starts_with(' ') {
        return Some(suggested.to_owned());
    }
    let (keyword, text) = suggested.split_once(' ')?;
    let ty = [Given, When, Then].into_iter().find(|ty| format!("{ty:?}") == keyword)?;
    let is_the_same = cause.split_once(": ").is_some_and(|(_, written)| written.starts_with(keyword));
    let mut words: Vec<_> = text.split(' ').map(str::to_owned).collect();
    for (column, cell) in case.row.iter().flat_map(|row| row.columns.iter().zip(row.cells)) {
        let placeholder = format!("<{column}>");
        let word = words.iter_mut().find(|word| word.trim_end_matches(',').trim_end_matches("'s") == cell);
        if let Some(word) = word.filter(|_| step.value.contains(&placeholder) && !text.contains(&placeholder)) {
            *word = word.replacen(cell, &placeholder, 1);
        }
    }
    Some([if is_the_same { &step.keyword } else { case.document.dialect.spelling(ty) }, &words.join(" ")].concat())
}

pub fn for_the_editor(draft: &Draft, vocabulary: &Vocabulary) -> Result<Value, String> {
    let source = Source::of(draft, vocabulary)?;
    let (document, mut binder) = (&source.document, Binder::new(vocabulary));
    let own_game = cases::all(std::slice::from_ref(document)).iter().find_map(|case| binder.bind(case).game);
    let (glossary, mut sentences) = (Glossary::new(vocabulary), Vec::new());
    for game in vocabulary.games().filter(|game| own_game.is_none_or(|own| own == *game)) {
        let definitions = vocabulary.steps_of(game);
        for entry in glossary.groups(&[game])?.into_iter().flat_map(|group| group.entries) {
            let definition = definitions.iter().find(|one| one.phrase() == entry.phrase && one.takes_an_argument());
            let mut sentence = json!(entry);
            sentence["argument"] = definition.map(|one| glossary.argument_of(one, game)).into();
            sentences.push(sentence);
        }
    }
    let headings @ [scenario, .., rule] = [Scenario, Outline, Examples, Rule].map(|it| document.dialect.spelling(it));
    let text = match draft.copy {
        Some(line) => copy_of(line, &source)?,
        None => format!("{}: ", if draft.is_new_rule { rule } else { scenario }),
    };
    let [given, when, then, and] = [Given, When, Then, And].map(|it| document.dialect.spelling(it));
    let types = vocabulary.parameter_types().iter().map(|one| (one.name.clone(), one.regex.as_str().into()));
    Ok(json!({
        "text": text,
        "keywords": { "Given": given, "When": when, "Then": then, "And": and },
        "headings": headings,
        "sentences": sentences,
        "types": Value::Object(types.collect()),
    }))
}

/// Without its tags, which say things of the original.
fn copy_of(line: usize, source: &Source) -> Result<String, String> {
    let document = &source.document;
    let scenarios = || document.scenarios().map(|(_, scenario)| scenario);
    let scenario = scenarios().find(|it| it.position.line == line).ok_or("That scenario has moved. Try again.")?;
    let headings =
        scenarios().map(|it| it.position.line).chain(document.feature.rules.iter().map(|it| it.position.line));
    let end = source.last_line_above(headings.filter(|heading| *heading > line).min());
    let tags: Vec<_> = scenario.examples.iter().flat_map(|it| document.tag_lines(it.position.line)).collect();
    let lines = source.text.lines().zip(1..=end).skip(line - 1).filter(|(_, line)| !tags.contains(&line));
    let lines: Vec<_> = lines.map(|(text, _)| text).collect();
    let margin = &lines[0][..lines[0].len() - lines[0].trim_start().len()];
    Ok(lines.iter().map(|text| text.strip_prefix(margin).unwrap_or(text)).collect::<Vec<_>>().join("\n"))
}
