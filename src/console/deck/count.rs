//! Reads a follower count as people write it: `1,200,000`, `1.200.000`, `1.2M`, `1,2 million`.

/// A written number, cut at its marks: `1,200.5k` is the groups 1, 200 and 5, times 10³.
struct Written<'a> {
    groups: Vec<&'a str>,
    marks: Vec<char>,
    power: u32,
}

/// The mark that this file puts between thousands, if that can be told.
pub fn thousands_mark<'a>(counts: impl Iterator<Item = &'a str>, separator: u8) -> Option<char> {
    let mut evidence = counts.filter_map(Written::cut).filter_map(|written| {
        let last = *written.marks.last().filter(|mark| ",.".contains(**mark))?;
        let other = if last == ',' { '.' } else { ',' };
        Some(if written.ends_in_decimals()? { other } else { last })
    });
    match evidence.next() {
        Some(mark) => evidence.all(|another| another == mark).then_some(mark),
        // Spreadsheets save with semicolons just where the comma is the decimal mark.
        None => (separator != b';').then_some(','),
    }
}

pub fn is_a_number(text: &str) -> bool {
    Written::cut(text).is_some()
}

/// Whether this reads as the rest of a count: the `200` of `1,200`, or the `2M` of `1,2M`.
pub fn could_follow_a_comma(text: &str) -> bool {
    Written::cut(text).is_some_and(|written| written.groups[0].len() == 3 || written.power > 0)
}

pub fn read(text: &str, thousands: Option<char>) -> Result<u64, String> {
    if text.is_empty() {
        return Err("the follower count is missing".into());
    }
    let shown: String = text.chars().take(40).collect();
    let no_count = || format!("{shown} is not a count, such as 1200000 or 1.2M");
    let written = Written::cut(text).ok_or_else(no_count)?;
    let has_decimals = match (written.ends_in_decimals(), thousands) {
        (Some(certain), _) => certain,
        // Only the reading that is usual for this file is taken: 1,200 as thousands, 1.200M as decimals.
        (None, Some(mark)) if (mark == written.marks[0]) == (written.power == 0) => written.power > 0,
        (None, _) => {
            let mark = written.marks[0];
            return Err(format!("{shown} is ambiguous: is {mark} a decimal mark? Write the count in plain digits"));
        }
    };
    let (whole, decimals) = written.groups.split_at(written.groups.len() - usize::from(has_decimals));
    if !is_well_grouped(whole, &written.marks[..whole.len() - 1]) {
        return Err(no_count());
    }
    let decimals = decimals.first().map_or("", |digits| digits.trim_end_matches('0'));
    let zeros = (written.power as usize).checked_sub(decimals.len());
    let zeros = zeros.ok_or(format!("{shown} is not a whole number of followers"))?;
    (whole.concat() + decimals + &"0".repeat(zeros)).parse().map_err(|_| format!("{shown} is too large"))
}

impl<'a> Written<'a> {
    fn cut(text: &'a str) -> Option<Self> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let power = match unit.to_lowercase().trim_end_matches('.') {
            "" => 0,
            "k" | "thousand" => 3,
            "m" | "mn" | "mio" | "million" => 6,
            "b" | "bn" | "billion" => 9,
            exponent => exponent.strip_prefix('e')?.parse::<u8>().ok()?.into(),
        };
        let number = number.trim_end();
        let is_mark = |c: char| !c.is_ascii_digit();
        let (groups, marks): (Vec<_>, Vec<_>) =
            (number.split(is_mark).collect(), number.chars().filter(|c| is_mark(*c)).collect());
        let is_sound = groups.iter().all(|group| !group.is_empty()) && marks.iter().all(|mark| ",. '’".contains(*mark));
        is_sound.then_some(Self { groups, marks, power })
    }

    /// Whether the last mark is a decimal mark. `None` for the likes of `1.200`, where it could be either.
    fn ends_in_decimals(&self) -> Option<bool> {
        match (&self.marks[..], &self.groups[..]) {
            ([',' | '.'], [first, last]) => (last.len() != 3 || first.len() > 3 || *first == "0").then_some(true),
            ([.., before, last @ (',' | '.')], _) => Some(before != last),
            _ => Some(false),
        }
    }
}

/// Threes from the right, or twos before the last three as in India, with one kind of mark.
fn is_well_grouped(groups: &[&str], marks: &[char]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    let all_of = |digits| middle.iter().all(|group| group.len() == digits);
    first.len() <= 3 && last.len() == 3 && (all_of(3) || all_of(2)) && marks.iter().all(|mark| *mark == marks[0])
}
