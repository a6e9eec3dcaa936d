//! `--each` with `--html`: a page for each student, and the table as a page for the coach.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use super::{Student, write_file};
use crate::{
    harness::Status,
    judge::{
        Task,
        scorecard::{Line, Mark, Scorecard},
    },
};

/// The students' pages are in this folder. The coach's is beside it, so that no student is handed another's marks.
pub struct Pages {
    folder: PathBuf,
}

impl Pages {
    /// `marks.html` and `marks` both stand for the page `marks.html` and the folder `marks`.
    pub fn at(path: &Path) -> Result<Self, String> {
        let is_a_page = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
        let name = if is_a_page { path.file_stem() } else { path.file_name() };
        let name = name.ok_or(format!("--html needs a name such as marks.html, not {}", path.display()))?;
        Ok(Self { folder: path.with_file_name(name) })
    }

    /// Whether this folder holds an earlier run's pages and nothing else, and so is no student's.
    pub fn are_all_of(&self, folder: &Path) -> bool {
        let is_a_page = |entry: fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "html");
        folder.canonicalize().is_ok_and(|folder| self.folder.canonicalize().is_ok_and(|own| own == folder))
            && fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_a_page))
    }

    /// Writes the coach's page, and that of the last student.
    pub fn write(&self, task: &Task, lines: &[Line], students: &[Student]) -> Result<(), String> {
        let (exercise, command) = (task.exercise.title, &task.launcher.command);
        if let Some(student) = students.last() {
            let mut values = student.result.as_ref().map_or_else(|unfit| json!({ "trouble": unfit.why }), report);
            (values["name"], values["exercise"]) = (student.shown_name().into(), exercise.into());
            values["command"] = command.as_str().into();
            let page = self.folder.join(&student.name).with_added_extension("html");
            write_file(&page, render("student.html", include_str!("student.html"), values)?.as_bytes())?;
        }
        let folder = in_a_link(self.folder.file_name().unwrap_or_default());
        let row = |student: &Student| {
            let cells: Vec<_> = lines.iter().map(|line| student.cell(line.part)).collect();
            json!({ "name": student.shown_name(), "link": format!("{folder}/{}.html", in_a_link(&student.name)), "cells": cells })
        };
        let values = json!({
            "exercise": exercise,
            "titles": lines.iter().map(|line| line.title.as_str()).collect::<Value>(),
            "students": students.iter().map(row).collect::<Value>(),
        });
        write_file(
            &self.folder.with_added_extension("html"),
            render("class.html", include_str!("class.html"), values)?.as_bytes(),
        )
    }
}

fn report(card: &Scorecard) -> Value {
    let line = |Line { part, title }: &Line| {
        let (verdict, counts) = card.verdict(*part);
        let failures: Value = card.with(Status::Failed).filter(|mark| mark.part == *part).map(scenario).collect();
        json!({ "title": title, "verdict": verdict, "counts": counts, "reasons": card.gaps(*part), "failures": failures })
    };
    json!({
        "lines": card.lines.iter().map(line).collect::<Value>(),
        "notes": card.notes,
        "trouble": card.shortfall.as_ref().map(|shortfall| &shortfall.why),
        "advice": card.with(Status::Advice).map(scenario).collect::<Value>(),
    })
}

fn scenario(Mark { case, outcome, .. }: &Mark) -> Value {
    let steps = case.steps().into_iter().enumerate().map(|(at, step)| {
        json!({ "text": format!("{}{}", step.keyword, step.value), "is_at_fault": outcome.failed_step == Some(at) })
    });
    json!({ "title": case.title(), "values": case.values(), "steps": steps.collect::<Value>(), "message": outcome.message })
}

/// The name's ending makes the template escape every value.
fn render(name: &str, template: &str, mut values: Value) -> Result<String, String> {
    values["style"] = include_str!("page.css").into();
    Environment::new().render_named_str(name, template, Serde(&values)).map_err(|error| format!("{error:#}"))
}

fn in_a_link(name: &OsStr) -> String {
    let escaped = |byte: &u8| match byte.is_ascii_alphanumeric() {
        true => char::from(*byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    name.as_encoded_bytes().iter().map(escaped).collect()
}
