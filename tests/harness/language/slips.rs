//! A step with one small slip undone, in each of the ways that authors make them.

use super::words::plain;

/// Forms that can only mean the same: without a full stop or a remark, and with its `should` said another way.
pub fn same_words(text: &str) -> Vec<String> {
    let bare = without_remark(text).0.trim_end_matches(['.', '!', ';', ' ']);
    let (first, rest) = bare.split_once(' ').unwrap_or((bare, ""));
    let mut forms = vec![bare.to_owned()];
    forms.extend(
        ["The", "It", "There", "Nobody", "Nothing", "Both"]
            .contains(&first)
            .then(|| format!("{} {rest}", first.to_lowercase())),
    );
    let modal = [" should ", " must ", " will "].into_iter().find_map(|modal| forms.last()?.split_once(modal));
    let Some((subject, rest)) = modal.filter(|(subject, _)| subject.matches('"').count() % 2 == 0) else {
        return forms;
    };
    let words: Vec<_> = rest.split(' ').collect();
    let adverbs = words.iter().take_while(|word| ["not", "still", "both", "all", "now", "also"].contains(word)).count();
    let Some((verb, object)) = words[adverbs..].split_first() else { return forms };
    let kept: String =
        words[..adverbs].iter().filter(|word| ["not", "still"].contains(word)).map(|word| format!(" {word}")).collect();
    let verbs = match *verb {
        "be" => vec![format!("is{kept}"), format!("are{kept}")],
        "have" => vec![format!("has{kept}"), format!("have{kept}")],
        verb if kept.is_empty() => vec![format!("{verb}s"), verb.to_owned()],
        verb => vec![format!("does{kept} {verb}")],
    };
    let sentences: Vec<_> = verbs.iter().map(|verb| [&[subject, verb], object].concat().join(" ")).collect();
    [forms, sentences].concat()
}

/// Forms with one word exchanged, left out or moved. `is_idle` tells the words that no sentence needs.
pub fn near_words(text: &str, synonyms: &[Vec<String>], is_idle: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut exchanged, mut shortened) = (Vec::new(), Vec::new());
    for form in same_words(&plain(text)) {
        let words: Vec<_> = form.split(' ').collect();
        let with = |at: usize, new: &[&str]| [&words[..at], new, &words[at + 1..]].concat().join(" ");
        let is_quoted = |at: usize| words[..=at].concat().matches('"').count() % 2 == 1;
        for (at, word) in
            words.iter().enumerate().filter(|(at, word)| word.starts_with(char::is_lowercase) && !is_quoted(*at))
        {
            let is_in = |group: &&Vec<String>| {
                group[1..]
                    .iter()
                    .any(|other| word.starts_with(other.trim_end_matches('e')) && word.len() <= other.len() + 3)
            };
            exchanged.extend(synonyms.iter().filter(is_in).map(|group| with(at, &[&group[0]])));
            shortened.extend(is_idle(word).then(|| with(at, &[])));
        }
        // `has 2 ships placed` is `has placed 2 ships`.
        if let [subject @ .., count, noun, verb] = &words[..]
            && verb.ends_with("ed")
        {
            exchanged.push([subject, &[verb, count, noun]].concat().join(" "));
        }
        exchanged.insert(0, form);
    }
    [exchanged, shortened].concat()
}

/// The ways to cut a check that says two things: `the game is over, with no winner`, or `with a score of 1`.
pub fn halves(text: &str) -> Vec<(String, String)> {
    let cuts = [(" and ", ""), (" but ", ""), (" with ", "there is "), (" with a ", "the ")].into_iter().flat_map(
        |(gap, start)| {
            text.match_indices(gap)
                .map(move |(at, _)| (text[..at].trim_end_matches(','), format!("{start}{}", &text[at + gap.len()..])))
        },
    );
    cuts.map(|(first, second)| (first.to_owned(), second.replace(" of ", " is "))).collect()
}

/// A step, and the `# remark` at its end if it has one.
pub fn without_remark(text: &str) -> (&str, Option<&str>) {
    let mut hashes = text.match_indices(" #").map(|(at, _)| at);
    let start = hashes.find(|at| text[..*at].matches('"').count().is_multiple_of(2));
    start.map_or((text, None), |at| (text[..at].trim_end(), Some(&text[at + 1..])))
}
