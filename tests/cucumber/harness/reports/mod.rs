//! The report files. All are made from the parsed features and the run's results.

mod book;
mod json;
mod junit;

use std::fs;

use minijinja::{Environment, value::Serde};
use serde_json::Value;

use super::{help, load::Problem, options::Options, outcome::Results, usage::Usage};

/// Writes the reports that were asked for. It is called on problems too, so no stale green report stays behind.
pub fn write(options: &Options, results: &Results, problems: &[Problem], usage: &Usage) -> Result<(), Problem> {
    let reports: [(_, &dyn Fn() -> String); 3] = [
        (&options.junit, &|| junit::report(options, results, problems)),
        (&options.json, &|| json::report(results, problems)),
        (&options.html, &|| book::report(results, problems, &help::groups(usage), options.against.is_some())),
    ];
    for (path, report) in reports {
        let Some(path) = path else { continue };
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, report()));
        written.map_err(|error| Problem::new(path, (0, format!("the report cannot be written: {error}"))))?;
    }
    Ok(())
}

/// Fills a template, escaping every value. The control codes that XML forbids are replaced.
fn render(name: &str, template: &str, values: &Value) -> String {
    let page =
        Environment::new().render_named_str(name, template, Serde(values)).unwrap_or_else(|error| panic!("{error:#}"));
    page.replace(
        |c: char| c.is_control() && !c.is_whitespace() || matches!(c, '\u{b}' | '\u{c}' | '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
