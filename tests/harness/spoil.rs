//! Makes a scenario's false twins: the same steps, with one value of one check spoiled.
//!
//! A twin must fail. If it cannot, the value is noise or its step ignores it. A denial has only its `not` spoiled,
//! since other values would mostly leave it true.

use std::{ops::Range, process::ExitCode, sync::LazyLock};

use cucumber::gherkin::{Step, StepType};
use regex_lite::Regex;

use super::{Case, Diagnostic, Hooks, Plan, Runner, Status, Vocabulary, Writer};

/// A name that no scenario has, for a check whose every other name would do as well.
const STRANGER: &str = "Nemo";

/// Quoted text, a denial, a number or a word.
static VALUE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"".*"|should not|[0-9]+|[^\s\d,'"%:.]+"#).expect("a valid pattern"));

#[derive(Clone)]
pub struct Twin {
    /// With Backgrounds and rows written out. The last is the spoiled check.
    pub steps: Vec<Step>,
    /// What it had, and has no longer.
    pub spoiled: String,
}

/// For each value in each of the case's own checks, the ways to get it wrong. The nearest miss comes first.
pub fn twins(case: &Case, vocabulary: &Vocabulary) -> Vec<Vec<Twin>> {
    let steps = case.steps();
    let definition = |at: usize| case.bindings.get(at).map(|binding| &vocabulary.definitions[binding.definition]);
    let (word_sets, names) = (word_sets(vocabulary), names_in(&steps));
    let mut twins = Vec::new();
    for (at, check) in steps.iter().enumerate() {
        if definition(at).map_or(check.ty, |it| it.keyword) != StepType::Then || case.is_in_background(check) {
            continue;
        }
        // A change that makes another sentence, or none, has not spoiled a value.
        let is_the_same_sentence = |step: &Step| definition(at).is_none_or(|it| it.regex().is_match(&step.value));
        for (spoiled, mut ways) in spoiled_sentences(check, &word_sets, &names).chain(spoiled_arguments(check)) {
            ways.retain(is_the_same_sentence);
            let twin = |check| Twin { steps: [&steps[..at], &[check]].concat(), spoiled: spoiled.clone() };
            twins.extend((!ways.is_empty()).then(|| ways.into_iter().map(twin).collect()));
        }
    }
    twins
}

/// For each value, the first twin that our own game fails. If it fails none, the error is the first that it passes.
pub async fn false_twins<W: Hooks>(
    case: &Case<'_>,
    vocabulary: &Vocabulary,
    runner: &Runner<'_, W>,
) -> Vec<Result<Twin, Twin>> {
    let (script, values) = (runner.script(case), twins(case, vocabulary));
    let script_of = |twin: &Twin| script.with_steps(&twin.steps);
    let nearest = runner.once(&values.iter().map(|ways| script_of(&ways[0])).collect::<Vec<_>>()).await;
    let mut found = Vec::new();
    for (ways, nearest) in values.iter().zip(nearest) {
        let mut outcomes = vec![nearest];
        if outcomes[0].status != Status::Failed {
            outcomes.extend(runner.once(&ways[1..].iter().map(script_of).collect::<Vec<_>>()).await);
        }
        let failing = outcomes.iter().position(|outcome| outcome.status == Status::Failed);
        found.push(failing.map(|at| ways[at].clone()).ok_or_else(|| ways[0].clone()));
    }
    found
}

/// `--spoil`: reports each value that makes no difference to its scenario.
pub async fn check<'a, W: Hooks>(
    plan: &'a Plan<'a>,
    vocabulary: &Vocabulary,
    runner: &Runner<'_, W>,
    mut writer: Writer<'a>,
) -> ExitCode {
    let (mut noise, mut values) = (Vec::new(), 0);
    for case in plan.cases.iter().filter(|case| !case.is_wip()) {
        for twin in false_twins(case, vocabulary, runner).await {
            values += 1;
            noise.extend(twin.err().and_then(|Twin { steps, spoiled }| {
                let check = steps.last()?;
                let cause = format!("{spoiled} makes no difference. This passes too: {}", check.value);
                Some(Diagnostic::new(&case.document.path, check.position.line, cause))
            }));
        }
    }
    runner.run(plan, &mut writer).await;
    writer.finish(Some(&format!("{values} values were spoiled, and {} made no difference", noise.len())), &noise)
}

fn spoiled_sentences(
    check: &Step,
    word_sets: &[Vec<&str>],
    names: &[String],
) -> impl Iterator<Item = (String, Vec<Step>)> {
    let text = &check.value;
    let is_a_denial = VALUE.find_iter(text).any(|value| value.as_str() == "should not");
    let with = move |place: Range<usize>, other: &str| Step {
        value: format!("{}{other}{}", &text[..place.start], &text[place.end..]),
        ..check.clone()
    };
    VALUE.find_iter(text).filter(move |value| !is_a_denial || value.as_str() == "should not").map(move |value| {
        let others = others(value.as_str(), word_sets, names);
        (value.as_str().to_owned(), others.iter().map(|other| with(value.range(), other)).collect())
    })
}

/// Each cell under a table's header, and each line of a doc string.
fn spoiled_arguments(check: &Step) -> Vec<(String, Vec<Step>)> {
    let wrong =
        |text: &str| text.parse::<u64>().map_or(format!("{text}?"), |number| number.wrapping_add(1).to_string());
    let mut spoiled = Vec::new();
    for (row, cells) in check.table.iter().flat_map(|table| table.rows.iter().enumerate().skip(1)) {
        for (column, cell) in cells.iter().enumerate() {
            let mut step = check.clone();
            step.table.iter_mut().for_each(|table| table.rows[row][column] = wrong(cell));
            spoiled.push((cell.clone(), vec![step]));
        }
    }
    let lines: Vec<_> = check.docstring.iter().flat_map(|text| text.split('\n')).collect();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let text = [&lines[..at], &[&wrong(line)], &lines[at + 1..]].concat().join("\n");
        spoiled.push((line.to_string(), vec![Step { docstring: Some(text), ..check.clone() }]));
    }
    spoiled
}

/// What could stand in the place of a value. There is nothing for a word that is no value.
fn others(value: &str, word_sets: &[Vec<&str>], names: &[String]) -> Vec<String> {
    let all: Vec<String> = if let Some(text) = value.strip_suffix('"') {
        vec![format!("{text}?\"")]
    } else if let Ok(number) = value.parse::<u64>() {
        // A bound, as in `between 9400 and 10600`, takes more than a nudge.
        let numbers = [number.saturating_add(1), number.saturating_sub(1), number.saturating_mul(2), 0];
        numbers.iter().map(u64::to_string).collect()
    } else if let Some(set) = word_sets.iter().find(|set| set.contains(&value)) {
        set.iter().map(ToString::to_string).collect()
    } else if is_a_name(value) {
        names.iter().cloned().chain([STRANGER.to_owned()]).collect()
    } else {
        Vec::new()
    };
    all.into_iter().filter(|other| other != value).collect()
}

/// The words of each parameter that is one of a few, such as `upper|lower`.
fn word_sets(vocabulary: &Vocabulary) -> Vec<Vec<&str>> {
    let is_a_choice = |regex: &&str| !regex.contains(['[', '(', '*']);
    let regexes = vocabulary.parameter_types().iter().map(|parameter| parameter.regex.as_str()).filter(is_a_choice);
    regexes.map(|regex| regex.split('|').collect()).chain([vec!["should", "should not"]]).collect()
}

fn names_in(steps: &[Step]) -> Vec<String> {
    let words = steps.iter().flat_map(|step| VALUE.find_iter(&step.value)).map(|word| word.as_str());
    let mut names: Vec<_> = words.filter(|word| is_a_name(word)).map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

fn is_a_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().any(char::is_lowercase)
}
