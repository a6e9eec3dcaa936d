//! Rules most expressions out by their fixed words, so that a run compiles only the few regexes that it can need.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use super::step_file::Attribute;

pub struct Sieve {
    /// For each expression, groups of words. A match holds some word of every group.
    needs: Vec<Vec<Vec<String>>>,
    known: RefCell<HashMap<String, Rc<[usize]>>>,
}

impl Sieve {
    pub fn new<'a>(attributes: impl Iterator<Item = &'a Attribute>) -> Self {
        let needs = |one: &Attribute| if one.is_a_regex { needs_of_regex(&one.pattern) } else { needs(&one.pattern) };
        Self { needs: attributes.map(needs).collect(), known: RefCell::default() }
    }

    /// The places of the expressions that may match.
    pub fn candidates(&self, text: &str) -> Rc<[usize]> {
        // A long dialogue differs only between its quotes.
        let shape = match text.split('"').collect::<Vec<_>>()[..] {
            [before, _, after] => format!("{before}\"{after}"),
            _ => text.to_owned(),
        };
        let sift = |shape: &String| {
            let may_match = |at: &usize| self.needs[*at].iter().all(|group| group.iter().any(|w| shape.contains(w)));
            (0..self.needs.len()).filter(may_match).collect()
        };
        self.known.borrow_mut().entry(shape).or_insert_with_key(sift).clone()
    }
}

/// The text outside `{parameters}` and `(options)`, with `alter/natives` as one group. The rarest comes first.
fn needs(expression: &str) -> Vec<Vec<String>> {
    if expression.contains('\\') {
        return Vec::new();
    }
    let outside = |text: &str, brackets, gap| text.split(brackets).step_by(2).collect::<Vec<_>>().join(gap);
    let fixed = outside(&outside(expression, ['{', '}'], " "), ['(', ')'], "\n");
    let longest_piece = |word: &str| word.lines().max_by_key(|piece| piece.len()).unwrap_or_default().to_owned();
    let mut groups: Vec<Vec<_>> = fixed.split(' ').map(|words| words.split('/').map(longest_piece).collect()).collect();
    groups.retain(|group| !group.iter().any(String::is_empty));
    groups.sort_by_key(|group| std::cmp::Reverse(group[0].len()));
    groups
}

/// The plain words that stand outside all brackets, up to the first quote. There are none if it has alternatives there.
fn needs_of_regex(regex: &str) -> Vec<Vec<String>> {
    let (mut outside, mut depth, mut characters) = (String::new(), 0, regex.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '[' => drop(characters.find(|it| *it == ']')),
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        outside.push(if depth == 0 { character } else { '(' });
    }
    if outside.contains('|') || regex.starts_with("(?") || regex.starts_with("^(?i") {
        return Vec::new();
    }
    let words = outside.split('"').next().unwrap_or_default().trim_matches(['^', '$']).split(' ');
    words.filter(|word| word.chars().all(char::is_alphabetic)).map(|word| vec![word.to_owned()]).collect()
}
