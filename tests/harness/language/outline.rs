//! Puts an outline's placeholders back into the sentences that its rows stand for.

/// What one row makes of a step.
pub struct Filled<'a> {
    pub text: &'a str,
    /// The row's cell for each of the step's placeholders.
    pub cells: Vec<&'a str>,
}

/// The one text that gives each row's when its cells are filled in, and that has every placeholder.
pub fn template(placeholders: &[&str], rows: &[Filled]) -> Option<String> {
    let texts: Vec<_> = rows.iter().map(|row| row.text).collect();
    rest_of_template(placeholders, rows, texts, String::new())
}

/// Reads all the rows' texts side by side, and tries a placeholder wherever each has its own cell.
fn rest_of_template(placeholders: &[&str], rows: &[Filled], mut rests: Vec<&str>, mut done: String) -> Option<String> {
    loop {
        let is_between_words = !done.ends_with(char::is_alphanumeric) || !rests[0].starts_with(char::is_alphanumeric);
        for (at, name) in placeholders.iter().enumerate().filter(|_| is_between_words || placeholders.len() == 1) {
            let placeholder = format!("<{name}>");
            let after: Option<Vec<_>> =
                rows.iter().zip(&rests).map(|(row, rest)| rest.strip_prefix(row.cells[at])).collect();
            // One that is used already stands here again only if the rows differ here.
            let is_needed = !done.contains(&placeholder) || rows.iter().any(|row| row.cells[at] != rows[0].cells[at]);
            let whole = after.filter(|after| is_needed && *after != rests);
            if let Some(whole) =
                whole.and_then(|after| rest_of_template(placeholders, rows, after, done.clone() + &placeholder))
            {
                return Some(whole);
            }
        }
        let Some(next) = rests[0].chars().next() else {
            let has_all = placeholders.iter().all(|name| done.contains(&format!("<{name}>")));
            return (has_all && rests.iter().all(|rest| rest.is_empty())).then_some(done);
        };
        rests = rests.iter().map(|rest| rest.strip_prefix(next)).collect::<Option<_>>()?;
        done.push(next);
    }
}
