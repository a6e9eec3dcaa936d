//! Puts an outline's placeholders back into the sentences that its rows stand for.

/// What one row makes of a step.
pub struct Filled<'a> {
    pub text: String,
    /// The row's cell for each of the step's placeholders.
    pub cells: Vec<&'a str>,
}

struct Search<'a> {
    /// Each with its angle brackets, and the text that must follow it.
    placeholders: Vec<(String, &'a str)>,
    rows: &'a [Filled<'a>],
}

/// The one text that gives each row's when its cells are filled in, and that has every placeholder of `written`.
pub fn template(written: &str, names: &[&str], rows: &[Filled]) -> Option<String> {
    // A column that is 0 in every row fits any 0. So at first, a placeholder must keep the word that follows it.
    [3, 0].into_iter().find_map(|letters| {
        let with_what_follows = |name: &&str| {
            let placeholder = format!("<{name}>");
            let after = written.split_once(&placeholder).map_or("", |(_, after)| after);
            (placeholder, after.split('<').next().and_then(|after| after.get(..letters)).unwrap_or_default())
        };
        let search = Search { placeholders: names.iter().map(with_what_follows).collect(), rows };
        search.finish(String::new(), rows.iter().map(|row| row.text.as_str()).collect())
    })
}

impl Search<'_> {
    /// Reads the rest of all the rows' texts side by side, and tries a placeholder wherever each has its own cell.
    fn finish(&self, mut done: String, mut rests: Vec<&str>) -> Option<String> {
        loop {
            let is_in_a_word = done.ends_with(char::is_alphanumeric) && rests[0].starts_with(char::is_alphanumeric);
            for (at, (placeholder, follower)) in self.placeholders.iter().enumerate().filter(|_| !is_in_a_word) {
                let cells = || self.rows.iter().map(|row| row.cells[at]);
                let after: Option<Vec<_>> = cells().zip(&rests).map(|(cell, rest)| rest.strip_prefix(cell)).collect();
                // One that is used already stands here again only if the rows differ here.
                let is_needed = !done.contains(placeholder) || cells().any(|cell| cell != self.rows[0].cells[at]);
                let after = after.filter(|after| is_needed && *after != rests && after[0].starts_with(follower));
                if let Some(whole) = after.and_then(|after| self.finish(done.clone() + placeholder, after)) {
                    return Some(whole);
                }
            }
            let Some(next) = rests[0].chars().next() else {
                let has_all = self.placeholders.iter().all(|(placeholder, _)| done.contains(placeholder));
                return (has_all && rests.iter().all(|rest| rest.is_empty())).then_some(done);
            };
            rests = rests.iter().map(|rest| rest.strip_prefix(next)).collect::<Option<_>>()?;
            done.push(next);
        }
    }
}
