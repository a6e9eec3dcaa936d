//! JUnit XML: a suite and a class for each feature, and a test case for each scenario or example row.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Report, terminal::plain_failure};
use crate::harness::{
    Case, Results, Status,
    cases::module_of,
    outcome::{by_file, count},
};

pub fn report(report: &Report) -> String {
    let mut names = Names::default();
    let suite = |results: &Results| {
        let (document, failures) = (results[0].0.document, count(results, Status::Failed));
        let class = module_of(&document.path).replace("::", ".");
        let cases = results.iter().map(|(case, outcome)| {
            json!({
                "name": names.unique(&class, case),
                "line": case.line(),
                "time": format!("{:.3}", outcome.took.as_secs_f64()),
                "status": outcome.status,
                "message": outcome.message,
                "detail": (outcome.status == Status::Failed).then(|| plain_failure(report.options, case, outcome)),
            })
        });
        json!({
            "name": document.feature.name,
            "class": class,
            "file": document.path.to_string_lossy(),
            "failures": failures,
            "skipped": results.len() - failures - count(results, Status::Passed),
            "cases": cases.collect::<Value>(),
        })
    };
    let values = json!({
        "suites": by_file(report.results).map(suite).collect::<Value>(),
        "problems": report.errors.iter().map(ToString::to_string).collect::<Value>(),
        "appendix": report.appendix,
    });
    super::render("junit.xml", include_str!("junit.xml"), &values)
}

/// How often each class has used each name. Tools take two cases with one name for one.
#[derive(Default)]
struct Names(HashMap<(String, String), usize>);

impl Names {
    /// The title and the row's values. If that is taken, the rule follows, and then a number.
    fn unique(&mut self, class: &str, case: &Case) -> String {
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
