//! Cuts a step into words, and takes away what only grammar needs: endings, tense and the spelling of numbers.

use std::{ops::Range, sync::LazyLock};

use regex_lite::Regex;

use crate::harness::cases::Row;

/// Stands for the `(s)` of an expression.
pub const PLURAL: char = '\u{e001}';
/// They claim nothing, and tell nothing of which sentence is meant.
pub const FILLERS: &str = "should must shall will be been being is are was were has have had do does did the a an his \
    her their its this these that there of with on at in and now already yet also too then currently 's ' , : . ; !";
/// In order, from 0.
pub const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty";
/// Each after its plain form. `wounded` is kept apart, since to be wounded is not to have wounds.
const IRREGULAR: &str = "be:is be:are be:was be:were be:been have:has have:had go:goes go:going go:went go:gone \
    throw:threw throw:thrown choose:chose choose:chosen take:took take:taken win:won sink:sank sink:sunk lose:lost \
    hold:held drive:drove drive:driven begin:began begin:begun deal:dealt draw:drew draw:drawn run:ran see:saw see:seen \
    show:shown write:wrote write:written lay:laid become:became come:came pay:paid keep:kept get:got say:said \
    die:dies die:died die:dice lie:lies lie:lying hurt:wounded";

/// A word, a number, quoted text, a `<placeholder>`, a `{slot}` or a mark.
#[derive(Clone)]
pub struct Token {
    pub span: Range<usize>,
    /// With a number in digits, and for a placeholder its cell.
    pub text: String,
    /// In lower case and without its ending, so that `rolls` meets `rolled`.
    pub stem: String,
    pub is_filler: bool,
    /// With its angle brackets.
    pub placeholder: Option<String>,
}

/// `row` gives the placeholders their values.
pub fn tokens(text: &str, row: Option<Row>) -> Vec<Token> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let letter = r#"[^\s"',.;:!?<>{}%]"#;
        let word = format!(r"{letter}+(?:'t\b|[.:'][0-9A-Z]{letter}*|,[0-9]{{3}}\b)*");
        Regex::new(&format!(r#""[^"]*"|'s\b|\B'[^']+'\B|<[^<>]+>|\{{\w*\}}|{word}|\S"#)).expect("a valid pattern")
    });
    let mut tokens = Vec::new();
    for found in TOKEN.find_iter(text) {
        let (written, lower) = (found.as_str(), found.as_str().to_lowercase());
        let mut push = |text: &str, placeholder: Option<String>| {
            let plain = placeholder.as_deref().unwrap_or(text).trim_end_matches(PLURAL).to_lowercase();
            // `A` names something, unless it opens the step and a noun follows.
            let is_filler = is_one_of(&plain, FILLERS) && (text != "A" || found.start() == 0);
            tokens.push(Token { span: found.range(), text: text.into(), stem: stem(&plain), is_filler, placeholder });
        };
        let column = written.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
        match (lower.as_str(), NUMBERS.split(' ').position(|number| number == lower)) {
            _ if let Some(cell) = column.zip(row).and_then(|(name, row)| row.cell(name)) => {
                push(cell, Some(written.to_owned()))
            }
            (_, Some(number)) => push(&number.to_string(), None),
            ("once", _) => ["1", "time"].into_iter().for_each(|word| push(word, None)),
            ("twice", _) => ["2", "time"].into_iter().for_each(|word| push(word, None)),
            ("can't" | "cannot", _) => ["can", "not"].into_iter().for_each(|word| push(word, None)),
            _ if lower.ends_with("n't") => push("not", None),
            _ if written.len() > 2 && written.starts_with('\'') && !written.contains('"') => {
                push(&format!("\"{}\"", &written[1..written.len() - 1]), None)
            }
            _ if written.starts_with(|c: char| c.is_ascii_digit()) => push(&written.replace(',', ""), None),
            _ => push(written, None),
        }
    }
    tokens
}

impl Token {
    pub fn is(&self, words: &str) -> bool {
        self.placeholder.is_none() && is_one_of(&self.text.to_lowercase(), words)
    }

    pub fn is_a_word(&self) -> bool {
        self.placeholder.is_none() && self.text.chars().all(char::is_alphabetic)
    }

    pub fn has_a_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub fn is_one_of(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|known| known == word)
}

/// Of a word in lower case.
pub fn stem(word: &str) -> String {
    if !word.chars().all(char::is_alphabetic) {
        return word.to_owned();
    }
    let irregular =
        IRREGULAR.contains(word).then(|| IRREGULAR.split(' ').find_map(|it| it.strip_suffix(word)?.strip_suffix(':')));
    let word = irregular.flatten().unwrap_or(word);
    let without =
        |end: &&str| word.strip_suffix(end).filter(|rest| rest.len() > 2 && (*end != "s" || !rest.ends_with('s')));
    let mut letters: Vec<_> =
        ["ing", "ed", "es", "s", "e"].iter().find_map(without).unwrap_or(word).replace('y', "i").chars().collect();
    // `dropped` is `drop`, but `note` is not `not`.
    letters.dedup();
    let stem: String = letters.into_iter().collect();
    if is_one_of(&stem, "not no to of") { word.to_owned() } else { stem }
}

/// A step, and the `# remark` at its end if it has one.
pub fn without_remark(text: &str) -> (&str, Option<&str>) {
    let mut hashes = text.match_indices(" #").map(|(at, _)| at);
    let start = hashes.find(|at| text[..*at].matches('"').count().is_multiple_of(2));
    start.map_or((text, None), |at| (text[..at].trim_end(), Some(&text[at + 1..])))
}
