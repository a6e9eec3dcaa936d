//! Finds the values in an author's words, for each type that they could have.

use std::ops::Range;

use regex_lite::Regex;

use super::{
    step_file::ParameterType,
    synonyms::Synonym,
    words::{Token, stem},
};

/// A word that has a capital only because it opens the step, or that stands for a name without being one.
const NO_NAMES: &str = "the a an it there no not both all each every i he she we you they nobody nothing everyone \
    everybody everything someone somebody something another this that";

pub struct Value {
    pub tokens: Range<usize>,
    /// A parameter type. A type that is a list has a value for each element.
    pub kind: String,
    /// As the type writes it.
    pub text: String,
    pub is_certain: bool,
    /// Its type is a game's own, and not a number, a name or text.
    pub is_telling: bool,
}

/// A parameter type whose values can be told by their looks, as names and text cannot.
pub struct OwnType {
    name: String,
    whole: Regex,
    /// The words that its regex spells out.
    pub words: Vec<String>,
    stems: Vec<String>,
}

impl OwnType {
    pub fn new(ParameterType { name, regex, .. }: &ParameterType) -> Option<Self> {
        let whole = Regex::new(&format!("^(?:{regex})$")).ok()?;
        let words = regex.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).map(str::to_owned);
        let stems = words.clone().map(|word| stem(&word)).collect();
        let is_free = ["Zoe", "should"].iter().any(|any| whole.is_match(any)) || name == "text";
        (!is_free).then(|| Self { name: name.clone(), whole, words: words.collect(), stems })
    }

    /// With the type's own spelling and capitals, if it is a value of this type.
    fn read(&self, tokens: &[Token]) -> Option<String> {
        let spelled = |token: &Token| {
            let bare = token.text.trim_matches('"');
            // `missed` is `miss`, but `starts` is not `Start`.
            let is_it = |(own, stem): &(&String, &String)| **stem == token.stem || own.eq_ignore_ascii_case(bare);
            let own = self.words.iter().zip(&self.stems).find(is_it).map(|(own, _)| own);
            let is_a_code = bare.len() <= 3 && bare.contains(|c: char| c.is_ascii_digit());
            own.cloned().unwrap_or(if is_a_code { bare.to_uppercase() } else { bare.to_owned() })
        };
        let as_written = tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
        let forms = [as_written, tokens.iter().map(spelled).collect::<Vec<_>>().join(" ")];
        forms.into_iter().find(|form| self.whole.is_match(form))
    }
}

/// The values of a step. `is_known` tells the stems that the language has a use for.
pub fn find(
    tokens: &[Token],
    types: &[OwnType],
    synonyms: &[(&Synonym, Range<usize>)],
    is_known: impl Fn(&str) -> bool,
) -> Vec<Value> {
    let mut values = of_own_types(tokens, types, synonyms);
    for (at, token) in tokens.iter().enumerate() {
        let own = values.iter().filter(|one| one.is_telling && one.tokens.contains(&at));
        let (is_own, is_a_part) = own.fold((false, false), |(_, part), one| (true, part || one.is_compound()));
        let after_article = at > 0 && tokens[at - 1].is("a an the") && tokens[at - 1].is_filler;
        let mut add = |kinds: &[&str], length: usize, text: &str, is_certain| {
            let (tokens, text) = (at..at + length, text.to_owned());
            let value = |kind: &&str| Value {
                tokens: tokens.clone(),
                kind: (*kind).to_owned(),
                text: text.clone(),
                is_certain,
                is_telling: false,
            };
            values.extend(kinds.iter().map(value));
        };
        let is_loose = |token: &Token| token.is_a_word() && !token.is_filler && !is_known(&token.stem);
        if token.text.starts_with('"') {
            add(&["string", "text", "name", "names", "items"], 1, &token.text, true);
        } else if token.is("player") && is_a_part {
            let name = format!("Player {}", tokens[at + 1..].first().map_or("", |number| &number.text));
            add(&["name", "names"], 2, &name, true);
        } else if token.text.parse::<i64>().is_ok() {
            add(if is_a_part { &[] } else { &["int", "float"] }, 1, &token.text, true);
        } else if token.text.contains('.') && token.text.parse::<f64>().is_ok() {
            add(&["float"], 1, &token.text, true);
        } else if token.has_a_capital() && token.text.len() == 1 && !token.is_filler && !token.is("i") {
            add(&["string"], 1, &format!("\"{}\"", token.text), true);
        } else if !is_own && !token.is(NO_NAMES) && (token.has_a_capital() || is_loose(token)) {
            // `Mary Jane` and `frying pan` need quotes.
            let goes_on =
                |next: &&Token| (next.is_a_word() && next.has_a_capital()) || (after_article && is_loose(next));
            let words: Vec<_> = [token].into_iter().chain(tokens[at + 1..].iter().take_while(goes_on)).collect();
            let quoted = format!("\"{}\"", words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" "));
            let is_an_owner = tokens.get(at + 1).is_some_and(|next| next.text == "'s");
            let kinds = &["name", "names", "items"][if after_article { 2 } else { 0 }..if is_an_owner { 2 } else { 3 }];
            let is_plain = words.iter().all(|word| word.has_a_capital());
            if token.has_a_capital() {
                add(kinds, 1, &token.text, !token.text.contains(' '));
            }
            let ends_there = tokens.get(at + words.len()).is_none_or(|next| next.is_filler);
            if (words.len() > 1 || !is_plain) && ((after_article && ends_there) || is_plain || at == 0) {
                add(kinds, words.len(), &quoted, is_plain || (after_article && words.len() == 1));
            }
        }
    }
    for value in &mut values {
        for token in &tokens[value.tokens.clone()] {
            let Some(placeholder) = &token.placeholder else { continue };
            value.is_certain &= value.text.contains(&token.text);
            value.text = value.text.replacen(&token.text, placeholder, 1);
        }
    }
    values
}

fn of_own_types(tokens: &[Token], types: &[OwnType], synonyms: &[(&Synonym, Range<usize>)]) -> Vec<Value> {
    let mut values = Vec::new();
    for own in types {
        let mut add = |tokens, text: Option<String>, is_certain| {
            let value = |text: String| {
                // Dice look like any number, and a target like any text.
                let is_telling = text.parse::<i64>().is_err() && !text.starts_with('"');
                Value { tokens, kind: own.name.clone(), text, is_certain, is_telling }
            };
            values.extend(text.map(value));
        };
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !token.is_filler || token.text == "A") {
            add(at..at + 1, own.read(&tokens[at..=at]), true);
            let pair = tokens.get(at..at + 2).filter(|pair| !pair[1].is_filler);
            add(at..at + 2, pair.and_then(|pair| own.read(pair)), true);
            // `on 12` and `square 12` are `space 12`.
            let names_it =
                |(synonym, place): &(&Synonym, Range<usize>)| place.end == at && synonym.own == [stem(&own.name)];
            if own.words.contains(&own.name)
                && at > 0
                && (tokens[at - 1].is("on at to") || synonyms.iter().any(names_it))
            {
                let text = format!("{} {}", own.name, token.text);
                add(at..at + 1, own.whole.is_match(&text).then_some(text), true);
            }
        }
        for (synonym, place) in synonyms.iter().filter(|(one, place)| !one.is_opposite && !place.is_empty()) {
            let word = own
                .words
                .iter()
                .zip(&own.stems)
                .find(|(_, stem)| matches!(&synonym.own[..], [only] if only == *stem))
                .map(|(word, _)| word);
            add(place.clone(), word.filter(|word| own.whole.is_match(word)).cloned(), synonym.is_exact);
        }
    }
    values
}

impl Value {
    /// As `Player 1` is, whose words mean nothing apart.
    pub fn is_compound(&self) -> bool {
        self.is_telling && self.tokens.len() > 1 && self.text.contains(' ') && !is_a_list(&self.kind)
    }
}

/// By convention, the name of such a type is a plural.
pub fn is_a_list(kind: &str) -> bool {
    kind.ends_with('s') || kind == "dice"
}
