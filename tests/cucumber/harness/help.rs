//! Help for whoever writes scenarios: near misses, a snippet to start from, and the vocabulary.

use cucumber::{codegen::Regex, gherkin::Step};
use serde::Serialize;

use super::{
    cases::slug,
    usage::Usage,
    vocabulary::{Definition, Vocabulary},
};

/// Why a step has no single definition, and what to do about it.
pub fn unmatched(vocabulary: &Vocabulary, step: &Step, text: &str) -> String {
    let keyword = step.ty;
    let listed = |definitions: &[&Definition]| -> String {
        definitions.iter().map(|one| format!("\n      {:?} {}", one.keyword, one.phrase())).collect()
    };
    let rivals: Vec<_> = vocabulary.matching(keyword, text).collect();
    if !rivals.is_empty() {
        return format!("ambiguous step: {keyword:?} {text}\n    It matches all of these:{}", listed(&rivals));
    }
    let text: String = text.chars().take(300).collect();
    let headline = format!("undefined step: {keyword:?} {text}");
    if let Some(other) = vocabulary.all().find(|one| one.regex.is_match(&text)) {
        let note = if ["And ", "But "].contains(&step.keyword.as_str()) {
            " (And and But repeat the keyword above them)"
        } else {
            ""
        };
        return format!("{headline}\n    It exists under another keyword: write `{:?}` instead{note}", other.keyword);
    }
    let variable = Regex::new(r#"\{[a-z]*\}|".*"|[0-9]+"#).expect("a valid pattern");
    let wording = |text: &str| variable.replace_all(text, "#").to_lowercase();
    let wanted = wording(&text);
    let likeness = |one: &Definition| {
        strsim::sorensen_dice(&wanted, &wording(one.phrase())) + if one.keyword == keyword { 0.05 } else { 0.0 }
    };
    let mut nearest: Vec<_> = vocabulary.all().map(|one| (likeness(one), one)).collect();
    nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
    nearest.dedup_by_key(|(_, one)| one.phrase());
    let nearest: Vec<_> = nearest.iter().take(3).map(|(_, one)| *one).collect();
    format!(
        "{headline}\n    The nearest steps are:{}\n    Or define it in tests/cucumber/steps/:\n      {}",
        listed(&nearest),
        snippet(step, &text).replace('\n', "\n      "),
    )
}

fn snippet(step: &Step, text: &str) -> String {
    let piece = Regex::new(r#"(?<text>".*")|(?<number>\b[0-9]+\b)|[(){}/\\]"#).expect("a valid pattern");
    let (mut expression, mut parameters, mut done, mut n) = (String::new(), String::new(), 0, 0);
    for found in piece.captures_iter(text) {
        let whole = found.get_match();
        expression += &text[done..whole.start()];
        done = whole.end();
        match [("text", "Text"), ("number", "Number")].into_iter().find(|(name, _)| found.name(name).is_some()) {
            Some((name, kind)) => {
                n += 1;
                expression += &format!("{{{name}}}");
                parameters += &format!(", {name}{n}: {kind}");
            }
            None => expression += &format!("\\{}", whole.as_str()),
        }
    }
    expression += &text[done..];
    if step.table.is_some() || step.docstring.is_some() {
        expression = format!("{}:", expression.trim_end_matches(':'));
        parameters += ", step: &Step";
    }
    let keyword = format!("{:?}", step.ty).to_lowercase();
    let name = slug(&format!("{keyword} {}", piece.replace_all(text, " ")));
    format!("#[{keyword}(expr = {expression:?})]\nfn {name}(world: &mut World{parameters}) {{\n    todo!()\n}}")
}

/// The steps of one game or front.
#[derive(Serialize)]
pub struct Group {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    /// `Given`, or `Given/When` for a step that serves as both.
    pub keywords: String,
    pub phrase: String,
    /// A use from the feature files.
    pub example: Option<String>,
}

pub fn groups(usage: &Usage) -> Vec<Group> {
    let mut all: Vec<_> = usage.vocabulary.all().map(|definition| (shelf(&definition.module()), definition)).collect();
    all.sort_by_key(|(shelf, definition)| (shelf.clone(), definition.keyword as u8));
    let group = |members: &[((usize, String), &Definition)]| {
        let mut entries: Vec<Entry> = Vec::new();
        for (_, definition) in members {
            let (keywords, phrase) = (format!("{:?}", definition.keyword), definition.phrase().to_owned());
            match entries.iter_mut().find(|entry| entry.phrase == phrase) {
                Some(entry) => entry.keywords += &format!("/{keywords}"),
                None => entries.push(Entry { keywords, phrase, example: usage.example(definition).map(str::to_owned) }),
            }
        }
        Group { title: members[0].0.1.clone(), entries }
    };
    all.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}

/// Where a folder of features or a module of steps comes in the reading order, and what it is called.
pub fn shelf(module: &str) -> (usize, String) {
    const SHELVES: [(&str, &str); 9] = [
        ("goose", "The Goose game"),
        ("race", "Emerson's car race"),
        ("battleship", "Battleship"),
        ("survivors", "Zombie Survivor"),
        ("higher_lower", "Higher Lower"),
        ("console", "The console"),
        ("online", "The race online"),
        ("chance", "Luck, in any game"),
        ("refusals", "Refusals, in any game"),
    ];
    let (folder, file) = module.split_once('/').unwrap_or((module, ""));
    let place = SHELVES.iter().position(|(known, _)| *known == folder).unwrap_or(SHELVES.len());
    let title = SHELVES.get(place).map_or(folder, |(_, title)| title);
    (place, if file == "original" { format!("{title}, in its original wording") } else { title.to_owned() })
}

/// The text of `--steps`, for the games that the words name, or all of them.
pub fn listing(groups: &[Group], words: &[&str]) -> String {
    let is_named =
        |group: &&Group| words.iter().any(|word| slug(&group.title).contains(slug(word).trim_end_matches('s')));
    let groups = groups.iter().filter(|group| words.is_empty() || is_named(group));
    let mut text =
        String::from("{name} is one word, or several in quotes. {text} is in quotes. A {list} is `A, B and C`.\n");
    text += "A step that ends in a colon takes a table or a doc string.\n";
    for Group { title, entries } in groups {
        text += &format!("\n{title}\n");
        for Entry { keywords, phrase, example } in entries {
            text += &format!("  {keywords:>10} {phrase}\n");
            if let Some(example) = example.as_ref().filter(|example| *example != phrase) {
                text += &format!("{:13}  e.g. {example}\n", "");
            }
        }
    }
    text
}
