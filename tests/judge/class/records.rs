//! Where the marks are kept: the file of `--marks` and the pages of `--html`.

use std::path::Path;

use super::{Class, Pages, Student, marks::Marks};
use crate::{
    harness::{Diagnostic, Writer, output::Output},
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
        let marks = self.marks.as_ref().map(|marks| marks.output.clone());
        let mut outputs = Vec::from_iter(marks.clone());
        outputs.extend(self.pages.map(Pages::of_class).into_iter().chain(pages.first().cloned()));
        let mut problems = writer.check_outputs(&outputs);
        let beside_the_marks = |page: &Output| Vec::from_iter(marks.iter().chain([page]).cloned());
        problems.extend(pages.iter().skip(1).filter_map(|page| page.check(&beside_the_marks(page)).err()));
        problems.extend(self.pages.and_then(|pages| pages.check_are_of(self.blank).err()));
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
