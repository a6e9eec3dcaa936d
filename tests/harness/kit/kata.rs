//! A coach's own kata: features that are of none of our games, and so have no steps here.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::LazyLock,
};

use cucumber::gherkin::{Step, StepType::Then};
use cucumber_expressions::Expression;
use regex::Regex;

use crate::harness::{
    Case, Diagnostic, Options,
    cases::{chapter_of, slug, substitute},
    language::binder::{Binder, Fault},
    parser::straightened,
};

pub const HAS_NO_STEPS: &str = "this kata is of none of the games, so its steps are for a kit to define";
/// Stands for a word that an outline fills in.
const WORD: &str = "\u{e000}";
/// Quoted text, or else a whole word. One with digits in it may be a number, or several: `3`, `-1.5`, `2-1`.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\]|\\.)*"|\B'(?:[^'\\]|\\.)*'\B|(?:\B-)?\w+(?:\.[0-9]+)*|(?s:.)"#).expect("a valid pattern")
});

/// The files whose steps are not to be looked for here: a kit's, or a folder's under `features/`, if that is a kata.
pub fn files_among<'a>(cases: &[Case<'a>], binder: &mut Binder, options: &Options) -> HashSet<&'a Path> {
    let mut folders = HashMap::<_, Vec<_>>::new();
    for file in cases.chunk_by(|a, b| a.is_in_file_of(b)) {
        if let Some(name) = chapter_of(&file[0].document.path) {
            folders.entry(name).or_default().extend(file);
        }
    }
    let all = options.is_for_a_kit.then(|| Vec::from_iter(cases));
    let katas = folders.into_values().chain(all).filter(|cases| is_a_kata(cases, binder));
    katas.flatten().map(|case| case.document.path.as_path()).collect()
}

/// A run of nothing but a kata would be green and test nothing. No game's sentences are suggested for it.
pub fn refusal(cases: &[Case], katas: &HashSet<&Path>, options: &Options) -> Option<Diagnostic> {
    let is_to_run = !options.is_for_a_kit && options.html.is_none() && !options.list && !options.steps && !options.fix;
    let is_alone = cases.iter().all(|case| katas.contains(case.document.path.as_path()));
    let case = cases.iter().find(|case| !case.is_wip()).filter(|_| is_to_run && is_alone)?;
    let step = case.written_steps().next()?;
    let cause = format!(
        "undefined step: {}{}\nThis folder is in none of the games' words.\n\
         To hand it out as a kata, add: --kit python --out ../my-kata\n\
         To build it here, give it a chapter in tests/cucumber/main.rs. If it is about a game, move it to that game's folder",
        step.keyword,
        case.text_of(step)
    );
    Some(Diagnostic::new(&case.document.path, step.position.line, cause.replace('\n', "\n    ")))
}

/// Whether these cases are in no game's folder, and most of what they set up and do is in no game's words.
///
/// Their checks do not count, since a kata may well say `the score should be 20`.
pub fn is_a_kata(cases: &[&Case], binder: &mut Binder) -> bool {
    if cases
        .iter()
        .any(|case| chapter_of(&case.document.path).and_then(|name| binder.vocabulary.game_of_chapter(&name)).is_some())
    {
        return false;
    }
    let (mut is_defined, mut has_a_game) = (HashMap::new(), false);
    for bound in cases.chunk_by(|a, b| a.is_in_scenario_of(b)).map(|rows| binder.bind(rows[0])) {
        has_a_game |= bound.game.is_some();
        for step in bound.steps.iter().filter(|step| step.keyword != Then) {
            is_defined.insert(step.step.value.clone(), step.binding.err() != Some(Fault::Undefined));
        }
    }
    let defined = is_defined.values().filter(|is_defined| **is_defined).count();
    !is_defined.is_empty() && (2 * defined < is_defined.len() || (!has_a_game && defined < is_defined.len()))
}

/// The folder that all these cases are in, as words: `string calculator`.
pub fn name_of(cases: &[&Case]) -> String {
    let whole = |case: &&Case| std::path::absolute(&case.document.path).unwrap_or_default();
    let paths: HashSet<_> = cases.iter().map(whole).collect();
    let first = cases.first().map(whole).unwrap_or_default();
    let shared = first.ancestors().skip(1).filter(|folder| paths.iter().all(|path| path.starts_with(folder)));
    let mut names = shared.filter_map(Path::file_name).map(|name| slug(&name.to_string_lossy()));
    names.find(|name| !name.is_empty() && name != "features").unwrap_or("kata".to_owned()).replace('_', " ")
}

/// A Cucumber expression for each sentence, so that no sentence matches two.
pub fn expressions(cases: &[&Case]) -> HashMap<String, String> {
    let sentences = || cases.iter().flat_map(|case| case.written_steps().map(move |step| (*case, step)));
    let mut chosen: HashMap<_, _> =
        sentences().map(|(case, step)| case.text_of(step)).map(|text| (text.clone(), expression(&text))).collect();
    // One expression serves for `1 pin` and `2 pins`, for `2` and `2.5`, and for all the words of a column.
    let plain = || chosen.values().cloned();
    let mut wider: Vec<_> = sentences().filter_map(|(case, step)| with_words(case, step)).collect();
    wider.extend(plain().filter(|one| one.contains("{float}")).map(|one| one.replace("{int}", "{float}")));
    let plural = Regex::new(r"(\{int\} \w+)s\b").expect("a valid pattern");
    let mut singulars = HashMap::<_, Vec<_>>::new();
    plain().for_each(|one| singulars.entry(plural.replace_all(&one, "$1").into_owned()).or_default().push(one));
    wider.extend(singulars.iter().map(|(singular, all)| with_optional_plurals(singular, all)));
    wider.sort();
    wider.dedup();
    let mut widened = HashSet::new();
    for wide in wider {
        let Ok(pattern) = Expression::regex(wide.as_str()) else { continue };
        let replaced: HashSet<_> =
            chosen.iter().filter(|(text, _)| pattern.is_match(text)).map(|(_, own)| own.clone()).collect();
        let covers_all = chosen.iter().all(|(text, own)| !replaced.contains(own) || pattern.is_match(text));
        if replaced.len() > 1 && covers_all && replaced.is_disjoint(&widened) {
            chosen.values_mut().filter(|own| replaced.contains(*own)).for_each(|own| own.clone_from(&wide));
            widened.insert(wide);
        }
    }
    chosen
}

/// With numbers and quoted text as its parameters.
fn expression(sentence: &str) -> String {
    let piece = |text: &str| match text {
        WORD => "{word}".to_owned(),
        "\\" | "(" | "{" | "/" => format!("\\{text}"),
        _ if text.len() > 1 && text.starts_with(['"', '\'']) => "{string}".to_owned(),
        _ if text.parse::<i64>().is_ok() => "{int}".to_owned(),
        _ if text.contains('.') && text.parse::<f64>().is_ok() && !text.contains(['e', 'E']) => "{float}".to_owned(),
        _ => text.to_owned(),
    };
    PIECE.find_iter(sentence).map(|found| piece(found.as_str())).collect()
}

/// These expressions differ from the singular only in some words' last letter.
fn with_optional_plurals(singular: &str, all: &[String]) -> String {
    let word = |(at, singular): (usize, &str)| {
        let forms: HashSet<_> = all.iter().filter_map(|one| one.split(' ').nth(at)).collect();
        let stem = singular.trim_end_matches(|c: char| !c.is_alphanumeric());
        match Vec::from_iter(forms)[..] {
            [only] => only.to_owned(),
            _ => format!("{stem}(s){}", &singular[stem.len()..]),
        }
    };
    singular.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// The expression of an outline's step, if this row fills a word into it.
fn with_words(case: &Case, step: &Step) -> Option<String> {
    let row = case.row.filter(|_| !case.is_in_background(step))?;
    let filler = |name: &str| {
        let cell = row.cells[row.columns.iter().position(|column| column == name)?].as_str();
        let is_a_word = !cell.is_empty() && !cell.contains(char::is_whitespace) && !expression(cell).starts_with('{');
        Some(if is_a_word { WORD } else { cell })
    };
    Some(expression(&straightened(substitute(&step.value, filler)))).filter(|wide| wide.contains("{word}"))
}
