//! Where the marks are kept: the file of `--marks` and the pages of `--html`.

use std::{path::Path, slice};

use super::{Class, Pages, Student, marks::Marks};
use crate::{
    harness::{Diagnostic, Writer},
    judge::scorecard::Scorecard,
};

pub struct Records<'a> {
    /// It gives the exercise and its lines.
    pub blank: &'a Scorecard<'a>,
    marks: Option<Marks<'a>>,
    pages: Option<&'a Pages>,
}

impl<'a> Records<'a> {
    pub fn new(blank: &'a Scorecard<'a>, marks: Option<&Path>, pages: Option<&'a Pages>) -> Self {
        Self { blank, marks: marks.map(|path| Marks::at(path, &blank.lines)), pages }
    }

    /// What would keep them, or the writer's own reports, from being saved. Ask before anything runs.
    pub fn problems(&self, class: Option<&Class>, writer: &mut Writer) -> Vec<Diagnostic> {
        let names = class.into_iter().flat_map(Class::names);
        let pages: Vec<_> = names.filter_map(|name| Some(self.pages?.of_student(name))).collect();
        // One student's page stands for them all, where paths are compared.
        let mut outputs = Vec::from_iter(self.marks.as_ref().map(|marks| marks.output.clone()));
        outputs.extend(self.pages.map(Pages::of_class).into_iter().chain(pages.first().cloned()));
        let mut problems = writer.check_outputs(&outputs);
        problems.extend(pages.iter().skip(1).filter_map(|page| page.check(slice::from_ref(page)).err()));
        problems.extend(self.pages.zip(class).and_then(|(pages, class)| pages.check_are_apart_from(class).err()));
        problems
    }

    /// Adds or updates this student, and keeps everybody else.
    pub fn save(&self, student: &Student) -> Result<(), Diagnostic> {
        self.marks.iter().try_for_each(|marks| marks.save(student))?;
        self.pages.iter().try_for_each(|pages| pages.save(self.blank, student))
    }

    pub(super) fn tidy(&self, class: &Class) -> Result<(), Diagnostic> {
        self.pages.iter().try_for_each(|pages| pages.remove_stale(self.blank, class))
    }
}
