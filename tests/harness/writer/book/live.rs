//! The book and pieces of it, for `--serve`.

use serde_json::json;

use super::{PAGE, render, values, view::View};
use crate::harness::{Plan, Results, Writer, picture::Picture, writer::Report};

impl Writer<'_> {
    /// The page of the outcomes so far, with the means to add to it. `edition` counts from 1.
    pub fn live_book(mut self, plan: &Plan, edition: u32) -> String {
        self.settle();
        let Self { options, vocabulary, grammar, .. } = self;
        let (selection, results, errors) = (&plan.cases[..], &self.results[..], &plan.errors[..]);
        let report = Report { options, vocabulary, grammar, selection, results, errors, appendix: None, subject: None };
        let mut values = values(&report);
        values["edition"] = edition.into();
        values["editor"] = include_str!("../../serve/page/editor.html").into();
        render(PAGE, values)
    }
}

/// A draft's rows. `offset` is the line of the file above its first.
pub fn scenario(rows: &Results, offset: usize) -> String {
    let mut view = View::of(rows);
    view.file = rows[0].0.document.path.clone();
    render("{{ example(scenario) }}", json!({ "scenario": view.scenario(rows), "offset": offset }))
}

pub fn pictures(pictures: &[Picture]) -> String {
    render("{{ pictures(list) }}", json!({ "list": pictures }))
}
