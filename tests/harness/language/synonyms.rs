//! Reads `synonyms.txt`, and finds its phrases in a step.

use std::ops::Range;

use super::words::{Token, tokens};

/// One other way to say some of the language's own words.
pub struct Synonym {
    /// As stems. There are none if the other words can be dropped.
    pub own: Vec<String>,
    /// There are none if the own words can be left out.
    pub other: Vec<Token>,
    /// A whole step to put in the place of the other words, with `*` for the names. Its own words are then none.
    pub step: Option<&'static str>,
    /// It means just the same, and not only much the same.
    pub is_exact: bool,
    /// As `afloat` is to `sunk`.
    pub is_opposite: bool,
}

/// Those for every game, and for this one.
pub fn of(game: &str) -> Vec<Synonym> {
    let (mut synonyms, mut is_wanted) = (Vec::new(), true);
    for line in include_str!("synonyms.txt").lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        if let Some(games) = line.strip_prefix('[') {
            is_wanted = games.split([' ', ']']).any(|name| name == game);
        }
        let (line, loose) = line.split_once('~').map_or((line, None), |(line, loose)| (line, Some(loose)));
        let (own, exact) = line.split_once('=').map_or((line, None), |(own, exact)| (own, Some(exact)));
        let step = own.contains('*').then_some(own.trim());
        let own: Vec<_> = tokens(if step.is_some() { "" } else { own }, None)
            .into_iter()
            .filter(|word| !word.is_filler)
            .map(|word| word.stem)
            .collect();
        for (others, is_exact) in [(exact, true), (loose, false)].into_iter().filter(|_| is_wanted) {
            synonyms.extend(others.into_iter().flat_map(|others| others.split(',')).map(str::trim).map(|other| {
                Synonym {
                    own: own.clone(),
                    step,
                    other: tokens(other.trim_start_matches(['!', '-']), None),
                    is_exact,
                    is_opposite: other.starts_with('!'),
                }
            }));
        }
    }
    // The surest first, and of those the longest. Whole steps stay in the order of the file.
    synonyms
        .sort_by_key(|one| (!one.is_exact, one.own.is_empty(), one.step.map_or(usize::MAX - one.other.len(), |_| 0)));
    synonyms
}

impl Synonym {
    /// Each place where a step has the other words, with nothing but fillers between them.
    pub fn places_in(&self, step: &[Token]) -> Vec<Range<usize>> {
        let Some((first, rest)) = self.other.split_first() else { return vec![Range::default()] };
        if step.iter().all(|token| token.stem != first.stem) {
            return Vec::new();
        }
        let end_from = |start: usize| {
            rest.iter().try_fold(start + 1, |from, word| {
                let next = (from..step.len()).find(|at| step[*at].stem == word.stem || !step[*at].is_filler)?;
                (step[next].stem == word.stem).then_some(next + 1)
            })
        };
        (0..step.len()).filter(|at| step[*at].stem == first.stem).filter_map(|at| Some(at..end_from(at)?)).collect()
    }
}
