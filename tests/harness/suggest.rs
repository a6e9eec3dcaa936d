//! Help with a step that has no single definition: lines to paste, and a snippet to start from.

use std::collections::{HashMap, HashSet};

use cucumber::gherkin::{Step, StepType};
use regex::Regex;

use super::{Vocabulary, cases::slug, glossary::Glossary, vocabulary::Definition};

/// Explaining a step is slow, and nobody reads more explanations than this.
const MOST_EXPLAINED: usize = 50;

/// What varies in a step, each with the parameter type for it in a snippet.
const VALUE: &str = r#"(?<text>".*")|(?<name>\b\p{Lu}[\p{L}0-9]*\b(?: [0-9]\b)?)|(?<number>\b[0-9]+\b)"#;
const TYPES: [(&str, &str); 3] = [("text", "Text"), ("name", "Name"), ("number", "Number")];

/// Words that any step may have, and that so tell nothing of which is meant.
const FILLERS: [&str; 10] = ["not", "no", "does", "longer", "still", "now", "yet", "should", "have", "and"];

pub struct Adviser<'a> {
    vocabulary: &'a Vocabulary,
    /// Made at the first undefined step.
    tools: Option<(Glossary<'a>, Regex)>,
    snippets_shown: HashSet<String>,
    explained: usize,
}

impl<'a> Adviser<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, tools: None, snippets_shown: HashSet::new(), explained: 0 }
    }

    /// `chapters` are those of the scenario's folder and of its other steps. `opening` is its first step.
    pub fn explain(&mut self, step: &Step, chapters: &HashSet<String>, opening: Option<(&Definition, &str)>) -> String {
        let (keyword, vocabulary) = (step.ty, self.vocabulary);
        let text: String = step.value.chars().take(300).collect();
        let rivals = vocabulary.resolve(keyword, &step.value);
        if !rivals.is_empty() {
            let rivals: String =
                rivals.iter().map(|one| format!("\n      {}  ({})", one.phrase(), one.location)).collect();
            return format!("ambiguous step: {keyword:?} {text}\n    It matches all of these:{rivals}");
        }
        let headline = format!("undefined step: {keyword:?} {text}");
        self.explained += 1;
        if self.explained > MOST_EXPLAINED {
            return format!("{headline} (only the first {MOST_EXPLAINED} get suggestions)");
        }
        let (glossary, value) =
            self.tools.get_or_insert_with(|| (Glossary::new(vocabulary), Regex::new(VALUE).expect("a valid pattern")));
        let mut advice = headline;
        if let Some(other) = vocabulary.recommended().find(|one| one.is_match(&text)) {
            advice += &format!("\n    It exists under another keyword: write `{:?}` instead", other.keyword);
            if ["And ", "But "].contains(&step.keyword.as_str()) {
                advice += " (And and But repeat the keyword above them)";
            }
            if keyword != StepType::Then {
                return advice;
            }
            advice += "\n    But that makes it happen, so use other words if you mean to check it";
        }
        advice += "\n    The nearest steps are:";
        // A chapter that is used by the others says nothing of what the scenario is about.
        let is_shared = |name: &String| vocabulary.chapters.iter().any(|chapter| chapter.uses.contains(&name.as_str()));
        let mut topics: HashSet<_> = chapters.iter().filter(|name| !is_shared(name)).cloned().collect();
        if let Some((definition, words)) = opening.filter(|_| topics.is_empty()) {
            topics.extend(glossary.chapter_like(definition, likeness_to(words, value)));
        }
        for (definition, example) in nearest(keyword, &text, &topics, glossary, vocabulary, value) {
            let line = with_values_of(&text, example, definition, value);
            let keyword = if keyword == StepType::Given && definition.keyword == StepType::When {
                keyword
            } else {
                definition.keyword
            };
            advice += &format!("\n      {keyword:?} {line}");
        }
        let snippet = snippet(step, &text, value);
        if self.snippets_shown.insert(snippet.clone()) {
            advice +=
                &format!("\n    Or define it in tests/cucumber/steps/:\n      {}", snippet.replace('\n', "\n      "));
        }
        advice
    }
}

/// The three steps that share the most telling words with this one, those of its own chapters first.
/// Each comes with the example of it that is most alike.
fn nearest<'a>(
    keyword: StepType,
    text: &str,
    chapters: &HashSet<String>,
    glossary: &'a Glossary<'a>,
    vocabulary: &'a Vocabulary,
    value: &Regex,
) -> Vec<(&'a Definition, &'a str)> {
    let likeness = likeness_to(text, value);
    let candidate = |one: &'a Definition| {
        let example = glossary.example_like(one, chapters, &likeness);
        (one, example, stems(&format!("{} {example}", one.phrase())))
    };
    let candidates: Vec<_> = vocabulary.recommended().map(candidate).collect();
    let mut frequency = HashMap::new();
    for word in candidates.iter().flat_map(|(.., words)| words) {
        *frequency.entry(word).or_insert(1.0) += 1.0;
    }
    let rarity = |word: &String| f64::ln(candidates.len() as f64 / frequency.get(word).unwrap_or(&1.0));
    let wanted = stems(text);
    let score = |one: &Definition, example: &str, words: &HashSet<String>| {
        let shared =
            wanted.intersection(words).map(rarity).sum::<f64>() / wanted.iter().map(rarity).sum::<f64>().max(1.0);
        let alike = likeness(example);
        let fits_keyword = (one.keyword == StepType::Then) == (keyword == StepType::Then);
        shared + alike / 2.0 + f64::from(fits_keyword) / 3.0 + f64::from(glossary.serves(one, chapters)) / 2.0
    };
    // One that matches under another keyword has been pointed out already.
    let others = candidates.iter().filter(|(one, ..)| !one.is_match(text));
    let mut ranked: Vec<_> = others.map(|(one, example, words)| (score(one, example, words), *one, *example)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(3).map(|(_, one, example)| (one, example)).collect()
}

/// How like this text another is, from 0 to 1, whatever their values.
fn likeness_to(text: &str, value: &Regex) -> impl Fn(&str) -> f64 {
    let shape = value.replace_all(text, "#");
    move |other| strsim::sorensen_dice(&shape, &value.replace_all(other, "#"))
}

/// The first letters of each word, so that `wounds` meets `wounded`.
fn stems(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1 && !FILLERS.contains(word));
    words.map(|word| word.to_lowercase().trim_end_matches('s').chars().take(4).collect()).collect()
}

/// The example, with the author's own words in each parameter that takes them.
fn with_values_of(text: &str, example: &str, definition: &Definition, value: &Regex) -> String {
    let is_a_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let mut values: Vec<_> = value.find_iter(text).map(|found| found.as_str()).collect();
    let words: Vec<_> = text.split(' ').collect();
    let mut line = example.to_owned();
    // The slots that take any word are filled last, with what the others have left.
    let groups = 1..definition.regex().captures_len();
    for (group, is_last_pass) in groups.clone().map(|group| (group, false)).chain(groups.map(|group| (group, true))) {
        let Some(slot) = definition.regex().captures(&line).and_then(|found| found.get(group)) else { continue };
        let with = |words: &str| format!("{}{words}{}", &line[..slot.start()], &line[slot.end()..]);
        let fits = |words: &str| {
            definition.regex().captures(&with(words)).and_then(|found| Some(found.get(group)?.as_str() == words))
                == Some(true)
        };
        let takes_any_word = fits("Anything");
        if takes_any_word != is_last_pass {
            continue;
        }
        if let Some(at) = values
            .iter()
            .position(|own| fits(own) && (!takes_any_word || is_a_number(own) == is_a_number(slot.as_str())))
        {
            line = with(values.remove(at));
        } else if !takes_any_word && !slot.is_empty() {
            // Such as `is not` or `super`. The longest run of words comes first.
            let runs = (1..=3).rev().flat_map(|length| words.windows(length)).map(|run| run.join(" "));
            let space = if slot.as_str().starts_with(' ') { " " } else { "" };
            // Another form of the same word, or a word that may be left out, would spoil the example's grammar.
            let is_safe = |run: &String| {
                is_a_denial(run) || value.is_match(run) || (run != "a" && stems(run) != stems(slot.as_str()))
            };
            let own = runs.map(|run| format!("{space}{run}")).find(|run| fits(run) && is_safe(run) && !fits(""));
            line = own.map_or(line.clone(), |own| with(&own));
        }
    }
    line
}

fn is_a_denial(words: &str) -> bool {
    words.split(' ').any(|word| ["not", "no"].contains(&word))
}

fn snippet(step: &Step, text: &str, value: &Regex) -> String {
    let escaped = |text: &str| {
        ["\\", "(", "{", "/"].iter().fold(text.to_owned(), |text, mark| text.replace(mark, &format!("\\{mark}")))
    };
    let (mut expression, mut parameters, mut done) = (String::new(), Vec::<String>::new(), 0);
    for found in value.captures_iter(text) {
        let (name, kind) = TYPES.iter().find(|(name, _)| found.name(name).is_some()).expect("each group has a type");
        expression += &format!("{}{{{name}}}", escaped(&text[done..found.get_match().start()]));
        done = found.get_match().end();
        let earlier = parameters.iter().filter(|other| other.ends_with(kind)).count();
        let suffix = if earlier == 0 { String::new() } else { (earlier + 1).to_string() };
        parameters.push(format!(", {name}{suffix}: {kind}"));
    }
    expression += &escaped(&text[done..]);
    if step.table.is_some() || step.docstring.is_some() {
        expression = format!("{}:", expression.trim_end_matches(':'));
        parameters.push(", step: &Step".to_owned());
    }
    let keyword = format!("{:?}", step.ty).to_lowercase();
    let name = slug(&format!("{keyword} {}", value.replace_all(text, " ").replace(" 's ", " ")));
    let parameters = parameters.concat();
    format!("#[{keyword}(expr = {expression:?})]\nasync fn {name}(world: &mut World{parameters}) {{\n    todo!()\n}}")
}
