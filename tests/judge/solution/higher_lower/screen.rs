//! Reads what a Higher Lower program has printed, among its art and prompts.

use std::sync::LazyLock;

use regex::Regex;
use rulebook::higher_lower::Deck;

use super::Habits;

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?<side>[AB])\s*[:)\].=-]\s*|^\W*(?i:(?<verb>compare|against))\b\W*"));
static SCORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?<record>(?:high|highest|best|top)\W*)?scored?[^0-9\n]{0,30}(?<n>[0-9]+)|(?<points>[0-9]+) points?\b",
    )
});
static WRONG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:wrong|sorry|incorrect|lose|lost|nope|oops|not (?:right|correct))\b"));
static RIGHT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:right|correct|well done|congratulations|you win|you won)\b"));
static END: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:final|game over)\b"));
static OFFER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:play again|another (?:game|round)|replay|restart)\b|\by\W*/\W*n\b"));

fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid pattern")
}

#[derive(Default)]
pub struct Screen {
    /// The names of A and B, if both are shown.
    pub question: Option<[String; 2]>,
    /// The lines that show them.
    pub sides: [String; 2],
    /// In a question that is laid out like any other, a name that is not in the deck.
    pub stranger: Option<String>,
    pub score: Option<usize>,
    pub says_right: bool,
    pub says_wrong: bool,
    pub says_over: bool,
    pub offers_another: bool,
}

impl Screen {
    pub fn read(lines: &[String], habits: &Habits) -> Self {
        let (mut screen, mut sides, mut rest) = (Self::default(), [None, None], String::new());
        // The line of each side's label, and the name after it if that is a stranger's.
        let mut labelled: [Option<(usize, Option<&str>)>; 2] = [None, None];
        for (at, line) in lines.iter().enumerate() {
            let line = line.trim_start_matches(&habits.prompt).trim_end_matches(&habits.prompt);
            let mut is_a_side = false;
            for label in LABEL.captures_iter(line) {
                let after = &line[label.get_match().end()..];
                let is_b = label
                    .name("side")
                    .map_or_else(|| label["verb"].eq_ignore_ascii_case("against"), |side| side.as_str() == "B");
                if let Some(name) = name_at_start_of(after, &habits.deck) {
                    // A new A starts a new question.
                    sides = if is_b { [sides[0].take(), Some(name)] } else { [Some(name), None] };
                    screen.sides[usize::from(is_b)] = line.to_owned();
                    labelled[usize::from(is_b)] = Some((at, None));
                    is_a_side = true;
                } else if label.name("side").is_some() && after.contains(',') {
                    labelled[usize::from(is_b)] = Some((at, after.split(',').next()));
                }
            }
            // An account's name or description may hold any word.
            let said = if is_a_side { LABEL.split(line).next().unwrap_or_default() } else { line };
            rest += &format!("{said}\n");
        }
        if let [Some(a), Some(b)] = sides {
            screen.question = Some([a, b]);
        } else if let [Some((line_of_a, a)), Some((line_of_b, b))] = labelled {
            // A prompt such as "A or B: " has its labels on one line.
            screen.stranger = b.or(a).filter(|_| line_of_a < line_of_b).map(str::to_owned);
        }
        let last = |group: &str| {
            let scores = SCORE.captures_iter(&rest).filter(|found| found.name("record").is_none());
            scores.filter_map(|found| found.name(group)?.as_str().parse().ok()).last()
        };
        // Beside a score, points are what the last guess has added to it.
        screen.score = last("n").or_else(|| last("points"));
        Self {
            says_right: RIGHT.is_match(&rest),
            says_wrong: WRONG.is_match(&rest),
            says_over: END.is_match(&rest) || OFFER.is_match(&rest),
            offers_another: OFFER.is_match(&rest),
            ..screen
        }
    }
}

/// The longest, since one name may begin another.
fn name_at_start_of(text: &str, deck: &Deck) -> Option<String> {
    let text = text.trim_start_matches(['"', '\'', '*']);
    let starts_it = |name: &&String| {
        let (start, rest) = text.split_at_checked(name.len()).unwrap_or_default();
        start.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric)
    };
    deck.accounts().iter().map(|account| &account.profile.name).filter(starts_it).max_by_key(|name| name.len()).cloned()
}
