//! Other ways to write a step, for one that no sentence fits as it stands.

use std::{collections::BTreeSet, ops::Range};

use super::{synonyms::Synonym, template::Query, words::Token};

/// A step with one slip of the fingers undone.
pub struct Correction {
    pub text: String,
    /// The place of the token that was changed.
    pub token: usize,
    /// The word is too long to be another one by chance.
    pub is_safe: bool,
}

/// A letter or a space is missing, extra, wrong or out of place. `spellings` are the words that it may have been.
pub fn corrections(
    text: &str,
    tokens: &[Token],
    spellings: &BTreeSet<String>,
    is_suspect: impl Fn(&Token) -> bool,
) -> Vec<Correction> {
    let mut corrections = Vec::new();
    for (at, token) in
        tokens.iter().enumerate().filter(|(_, token)| !token.text.starts_with(['"', '<']) && is_suspect(token))
    {
        let word = &text[token.span.clone()];
        let mut add = |end: usize, new: &str, is_safe| {
            corrections.push(Correction {
                text: [&text[..token.span.start], new, &text[end..]].concat(),
                token: at,
                is_safe,
            })
        };
        // One slip leaves the first letter or the last as it was, except in a word of one or two.
        let shares_an_end = |other: &str| {
            word.len() < 3
                || other.bytes().next() == word.bytes().next()
                || other.bytes().next_back() == word.bytes().next_back()
        };
        let is_near = |other: &&String| {
            other.len().abs_diff(word.len()) <= 1 && shares_an_end(other) && strsim::osa_distance(word, other) == 1
        };
        for other in
            spellings.iter().filter(is_near).filter(|_| word.parse::<i64>().is_err() && token.placeholder.is_none())
        {
            add(token.span.end, other, other.len() >= 6 && other.chars().next() == word.chars().next());
        }
        // A space may be missing from this word, or stand in the wrong place before the next.
        for end in tokens[at..].iter().take(2).map(|last| last.span.end) {
            let letters = text[token.span.start..end].replace(' ', "");
            for (first, second) in letters.char_indices().map(|(cut, _)| letters.split_at(cut)) {
                let is_new = first != word
                    && second != word
                    && (first.is_empty() || first.len().abs_diff(word.len()) == 1 || end == token.span.end);
                let lengthens_a_name = token.has_a_capital() && first.len() > word.len();
                if is_new && !lengthens_a_name && (spellings.contains(first) || spellings.contains(second)) {
                    add(end, format!("{first} {second}").trim_start(), false);
                }
            }
        }
    }
    corrections
}

/// `the winner is Ann` as `Ann is the winner`, and the other way round. One side must be just names.
pub fn inverted(text: &str, tokens: &[Token]) -> Option<String> {
    let start = tokens.iter().position(|token| token.is("should is are was were"))?;
    let end = start + tokens[start..].iter().take_while(|token| token.is("should not be is are was were")).count();
    let are_names = |side: &[Token]| side.iter().all(|it| it.has_a_capital() || it.is(", and 1 2"));
    let (verb, rest) = (tokens[start].span.start, tokens.get(end)?.span.start);
    (start > 0 && (are_names(&tokens[..start]) || are_names(&tokens[end..])))
        .then(|| format!("{} {}{}", &text[rest..], &text[verb..rest], &text[..verb]))
}

/// `Ann joins` as `the user writes "add player Ann"`, by each exact synonym that stands for a whole step.
pub fn replaced(text: &str, Query { tokens, values, synonyms, .. }: &Query) -> Vec<String> {
    let mut names = values.iter().filter(|value| value.kind == "name").map(|value| &value.tokens);
    let Some(first) = names.next() else { return Vec::new() };
    let names = first.start..names.next_back().unwrap_or(first).end;
    let written = |at: &Range<usize>| &text[tokens[at.start].span.start..tokens[at.end - 1].span.end];
    let whole = |(synonym, place): &(&Synonym, Range<usize>)| {
        let step = synonym.step.filter(|step| !step.contains('"') || names.len() == 1)?;
        let rest = (0..tokens.len()).filter(|at| !names.contains(at) && !place.contains(at));
        Some(rest.fold(step.replace('*', written(&names)), |step, at| step + " " + written(&(at..at + 1))))
    };
    synonyms.iter().filter_map(whole).collect()
}

/// The ways to cut a step that says two things. Each has the first, and the forms that the second could take alone.
pub fn halves<'a>(text: &'a str, tokens: &[Token]) -> Vec<(&'a str, Vec<String>)> {
    // To deny the whole is not to deny each half.
    let denied_from = tokens.iter().position(|token| token.is("not never")).unwrap_or(tokens.len());
    let subject = tokens.iter().take_while(|token| token.has_a_capital() || token.is("1 2")).last();
    let subject = subject.map_or("", |last| &text[..last.span.end]);
    let cut = |token: &Token| {
        let rest = &text[if token.is("without") { token.span.start } else { token.span.end }..];
        let mut starts = vec!["", subject];
        starts.extend(token.is("with").then_some("the players are"));
        (&text[..token.span.start], starts.iter().map(|start| format!("{start} {rest}")).collect())
    };
    tokens[..denied_from].iter().skip(1).filter(|token| token.is("and but with without ,")).take(4).map(cut).collect()
}
