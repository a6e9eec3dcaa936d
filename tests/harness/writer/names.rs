//! A name for each case of a report. JUnit's readers and Allure take two cases with one name for one.

use std::collections::HashMap;

use crate::harness::Case;

/// How often each class has used each name.
#[derive(Default)]
pub struct Names(HashMap<(String, String), usize>);

impl Names {
    /// The title and the row's values. If that is taken, the rule follows, and then a number.
    pub fn unique(&mut self, class: &str, case: &Case) -> String {
        let mut name = case.values().map_or(case.title(), |values| format!("{} ({values})", case.title()));
        if let Some(rule) = case.rule.filter(|_| self.0.contains_key(&(class.to_owned(), name.clone()))) {
            name = format!("{name} ({})", rule.name);
        }
        loop {
            let uses = self.0.entry((class.to_owned(), name.clone())).or_default();
            *uses += 1;
            if *uses == 1 {
                return name;
            }
            name = format!("{name} #{uses}");
        }
    }
}
