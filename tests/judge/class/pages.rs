//! `--each` with `--html`: a page for each student, and the table as a page for the coach.

use std::{
    collections::HashSet,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use minijinja::{Environment, value::Serde};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Class, Student, in_order};
use crate::{
    harness::{
        Diagnostic, Status,
        output::{Output, resolved, start_of},
    },
    judge::scorecard::{Count, Line, Mark, Scorecard},
};

/// The coach's page holds its table as JSON too, after this, so that a later run can keep the other rows.
const DATA: &str = r#"<script type="application/json" id="table">"#;

/// The students' pages are in this folder. The coach's is beside it, so that no student is handed another's marks.
pub struct Pages {
    pub folder: PathBuf,
    /// How the work is run, such as `python3 main.py`. A kit needs no telling.
    command: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Table {
    exercise: String,
    titles: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    name: String,
    /// The name of the student's page, as in a link.
    page: String,
    work: String,
    marked: String,
    /// Why there is no scorecard.
    trouble: Option<String>,
    /// Each line's title, verdict and count.
    cells: Vec<[String; 3]>,
    total: String,
}

/// Every release's pages have this in their style.
pub fn is_a_page(path: &Path) -> bool {
    start_of(path).contains("body.student { max-width: 44rem;")
}

fn is_a_students(path: &Path) -> bool {
    is_a_page(path) && start_of(path).contains(r#"<body class="student">"#)
}

impl Pages {
    /// `marks.html` and `marks` both stand for the page `marks.html` and the folder `marks`.
    pub fn at(path: &Path, command: Option<String>) -> Result<Self, String> {
        let is_a_page = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
        let name = if is_a_page { path.file_stem() } else { path.file_name() };
        let name = name.ok_or(format!("--html needs a name such as marks.html, not {}", path.display()))?;
        Ok(Self { folder: path.with_file_name(name), command })
    }

    pub fn have_a_table(&self) -> bool {
        self.read_table().is_some()
    }

    pub(super) fn of_class(&self) -> Output {
        let path = self.folder.with_added_extension("html");
        Output::new(&path, "a class's table of marks", |path| is_a_page(path) && !is_a_students(path))
    }

    pub(super) fn of_student(&self, name: &OsStr) -> Output {
        Output::new(&self.folder.join(name).with_added_extension("html"), "a student's page", is_a_students)
    }

    /// Or one student would be handed everybody's.
    pub(super) fn check_are_apart_from(&self, class: &Class) -> Result<(), Diagnostic> {
        let own = resolved(&self.folder);
        match class.folders().find(|work| own.starts_with(resolved(work))) {
            Some(work) => {
                Err(Diagnostic::new(work, 0, "the pages would go among a student's files. Name another place"))
            }
            None => Ok(()),
        }
    }

    /// Or every page of the other exercise would be taken for a stale one.
    pub(super) fn check_are_of(&self, blank: &Scorecard) -> Result<(), Diagnostic> {
        let Some(Table { exercise, .. }) = self.read_table().filter(|table| table.exercise != blank.title) else {
            return Ok(());
        };
        let cause = format!("the run would overwrite these marks, which are for {exercise}. Name another file");
        Err(Diagnostic::new(self.of_class().path, 0, cause))
    }

    /// Writes the student's page, and their row of the coach's. That keeps the lines that are not selected.
    pub(super) fn save(&self, blank: &Scorecard, student: &Student) -> Result<(), Diagnostic> {
        let (mut table, page) = (self.table(blank), page_of(&student.name));
        let mut cells: Vec<_> = table.rows.extract_if(.., |row| row.page == page).flat_map(|row| row.cells).collect();
        for line in blank.lines.iter().filter(|line| line.size > 0) {
            for [.., earlier] in cells.extract_if(.., |[title, ..]| *title == line.title) {
                student.check_covers(line, &earlier, &self.of_class().path)?;
            }
            cells.push([line.title.clone(), student.cell(line).to_owned(), student.count(line).to_string()]);
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let row = Row {
            name: student.shown_name(),
            page,
            work: resolved(&student.path).to_string_lossy().into_owned(),
            marked: format!("{} UTC", now[..16].replace('T', " ")),
            trouble: student.result.as_ref().err().map(|unfit| unfit.state.to_owned()),
            total: cells.iter().filter_map(|[.., count]| Count::parse(count)).sum::<Count>().to_string(),
            cells,
        };
        let card = student.result.as_ref().map_or_else(|unfit| json!({ "trouble": unfit.why }), report);
        let total = student.total(&blank.lines).to_string();
        let values =
            json!({ "exercise": blank.title, "command": self.command, "row": row, "card": card, "total": total });
        self.of_student(&student.name).write(&render("student.html", include_str!("student.html"), values))?;

        table.rows.push(row);
        table.rows.sort_by_cached_key(|row| in_order(&row.name));
        self.write_table(&table)
    }

    /// Drops the row of each student whose work has left the class's folder, and deletes each page that has no row.
    pub(super) fn remove_stale(&self, blank: &Scorecard, class: &Class) -> Result<(), Diagnostic> {
        let (mut table, marked): (_, HashSet<_>) = (self.table(blank), class.names().map(|it| page_of(it)).collect());
        let has_left = |work: &Path| !work.exists() && work.parent().is_some_and(Path::exists);
        table.rows.retain(|row| marked.contains(&row.page) || !has_left(row.work.as_ref()));
        self.write_table(&table)?;
        let kept: HashSet<_> = table.rows.into_iter().map(|row| row.page).collect();
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let has_no_row = |page: &PathBuf| !kept.contains(&page_of(page.file_stem().unwrap_or_default()));
        let mut stale =
            files.filter(|page| page.extension() == Some("html".as_ref()) && has_no_row(page) && is_a_students(page));
        stale.try_for_each(|page| {
            fs::remove_file(&page).map_err(|error| Diagnostic::new(page, 0, format!("this page is stale: {error}")))
        })
    }

    /// The one so far, with this scorecard's lines too.
    fn table(&self, blank: &Scorecard) -> Table {
        let mut table = self.read_table().unwrap_or_default();
        let is_new = |title: &String| !table.titles.contains(title);
        let new: Vec<_> = blank.lines.iter().map(|line| line.title.clone()).filter(is_new).collect();
        table.titles.extend(new);
        Table { exercise: blank.title.clone(), ..table }
    }

    fn read_table(&self) -> Option<Table> {
        let page = fs::read_to_string(Some(self.of_class().path).filter(|path| path.is_file() && is_a_page(path))?);
        serde_json::from_str(page.ok()?.split_once(DATA)?.1.split_once("</script>")?.0).ok()
    }

    fn write_table(&self, table: &Table) -> Result<(), Diagnostic> {
        let data = format!("{DATA}{}</script>", json!(table).to_string().replace('<', r"\u003c"));
        let values =
            json!({ "table": table, "data": data, "folder": in_a_link(self.folder.file_name().unwrap_or_default()) });
        self.of_class().write(&render("class.html", include_str!("class.html"), values))
    }
}

fn report(card: &Scorecard) -> Value {
    let line = |Line { part, title, .. }: &Line| {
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
        let rows = step.table.map(|table| table.rows.iter().map(|row| row.join(" | ")).collect::<Vec<_>>().join("\n"));
        let text = format!("{}{}", step.keyword, step.value);
        json!({ "text": text, "argument": step.docstring.or(rows), "is_at_fault": outcome.failed_step == Some(at) })
    });
    json!({ "title": case.title(), "values": case.values(), "steps": steps.collect::<Value>(), "message": outcome.message })
}

/// The name's ending makes the template escape every value.
fn render(name: &str, template: &str, mut values: Value) -> Vec<u8> {
    values["style"] = include_str!("page.css").into();
    let page = Environment::new().render_named_str(name, template, Serde(&values));
    page.unwrap_or_else(|error| panic!("{error:#}")).into_bytes()
}

fn page_of(student: &OsStr) -> String {
    format!("{}.html", in_a_link(student))
}

fn in_a_link(name: &OsStr) -> String {
    percent_encode(name.as_encoded_bytes(), NON_ALPHANUMERIC).to_string()
}
