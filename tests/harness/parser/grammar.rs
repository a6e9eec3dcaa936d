//! Builds a feature from its lines, and refuses any line that is neither Gherkin nor description.

use std::path::Path;

use cucumber::gherkin::{Background, Examples, Feature, LineCol, Rule, Scenario, Step, StepType, Table};

use super::{
    Document,
    dialect::{Heading, Meaning},
    lexer::{Line, Token, fence_of, language_in, lex},
    slips::Prose,
};
use crate::harness::{Diagnostic, Vocabulary};

const MOST_STEPS: usize = 50_000;

enum Error {
    /// This line is lost.
    Line(String),
    /// There is no telling what the lines below belong to.
    Fatal(String),
}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        Self::Line(cause.to_owned())
    }
}

/// Reads as much of a file as makes sense, and adds what is wrong with it to `errors`.
pub fn parse(path: &Path, text: &str, vocabulary: &Vocabulary, errors: &mut Vec<Diagnostic>) -> Option<Document> {
    let unknown = |line| errors.push(Diagnostic::new(path, line, "Gherkin has no such language"));
    let (lines, dialect) = lex(text).map_err(unknown).ok()?;
    let document = Document {
        path: path.to_owned(),
        feature: Feature::builder().keyword(String::new()).name(String::new()).build(),
        is_whole: true,
        dialect,
        tag_lines: Default::default(),
        row_lines: Default::default(),
        untyped_steps: Default::default(),
        media_types: Default::default(),
        comments: Default::default(),
    };
    let mut parser = Parser { vocabulary, document, section: None, tags: Vec::new(), prose: None, rest: &lines };
    while let [line, below @ ..] = parser.rest {
        parser.rest = below;
        let Err(error) = parser.take(line) else { continue };
        let (Error::Line(cause) | Error::Fatal(cause)) = &error;
        errors.push(Diagnostic::new(path, line.number, cause));
        parser.document.is_whole = false;
        if matches!(error, Error::Fatal(_)) {
            break;
        }
    }
    parser.end_description();
    if parser.section.is_none() && parser.document.is_whole {
        let feature = parser.document.dialect.spelling(Meaning::Feature);
        errors.push(Diagnostic::new(path, 1, format!("there is no `{feature}:` in this file")));
    }
    parser.section.map(|_| parser.document)
}

struct Parser<'a> {
    vocabulary: &'a Vocabulary,
    document: Document,
    /// The latest heading.
    section: Option<Heading>,
    /// Those that wait for their heading, each with its line.
    tags: Vec<(String, usize)>,
    /// The latest heading's description, for as long as nothing else has followed it.
    prose: Option<Vec<&'a Line<'a>>>,
    /// The lines below the one in hand.
    rest: &'a [Line<'a>],
}

impl<'a> Parser<'a> {
    fn take(&mut self, line: &'a Line<'a>) -> Result<(), Error> {
        let is_describing = self.prose.is_some();
        match line.token {
            Token::Blank => self.prose.iter_mut().for_each(|prose| prose.push(line)),
            Token::Comment if language_in(line.text).is_some() => {}
            Token::Comment => drop(self.document.comments.insert(line.number, line.text.to_owned())),
            Token::Tags if self.heading_below().is_some() || !is_describing => self.tags(line)?,
            Token::Heading(heading) if !self.is_sentence(heading, line) => self.heading(heading, line)?,
            Token::Step(length, ty) if self.steps().is_some() => self.step(line, length, ty)?,
            Token::Row if self.table().is_some() => self.row(line)?,
            Token::Fence if !is_describing || line.text.starts_with('`') => self.fenced(line)?,
            _ if is_describing => self.describe(line)?,
            _ => return Err(self.stray(line)),
        }
        Ok(())
    }

    fn heading_below(&self) -> Option<Heading> {
        match self.rest.iter().find(|line| line.is_significant() && line.token != Token::Tags)?.token {
            Token::Heading(heading) => Some(heading),
            _ => None,
        }
    }

    fn tags(&mut self, line: &Line) -> Result<(), Error> {
        let slip = |word| Error::Line(format!("`{word}` is not a tag: each starts with @, and spaces separate them"));
        let tags = line.tags().map_err(slip)?;
        match self.heading_below() {
            None => return Err("tags go right above a Feature, Rule, Scenario or Examples".into()),
            Some(Heading::Background) => return Err("a Background takes no tags".into()),
            Some(_) => self.tags.extend(tags.into_iter().map(|tag| (tag, line.number))),
        }
        self.end_description();
        Ok(())
    }

    /// A sentence of description may start with `Background:`, `Examples:` or `Ability:`.
    fn is_sentence(&self, heading: Heading, line: &Line) -> bool {
        let mut section = self.rest.iter().take_while(|line| !matches!(line.token, Token::Heading(_)));
        let is_in_scenario = matches!(self.section, Some(Heading::Scenario | Heading::Examples));
        self.prose.is_some()
            && match heading {
                Heading::Feature => {
                    !line.text.starts_with(self.document.dialect.spelling(Meaning::Feature)) || line.text.ends_with('.')
                }
                Heading::Background => {
                    !line.text.ends_with(':')
                        && section.all(|line| !matches!(line.token, Token::Step(..)) || line.text.ends_with('.'))
                }
                Heading::Examples => !is_in_scenario || line.text.ends_with('.'),
                Heading::Rule | Heading::Scenario => false,
            }
    }

    fn heading(&mut self, heading: Heading, line: &Line) -> Result<(), Error> {
        if self.section.is_none() && heading != Heading::Feature {
            return Err(self.no_feature());
        }
        if let Some(cause) = self.section.and_then(|after| misplaced(heading, after)) {
            return Err(Error::Fatal(cause.to_owned()));
        }
        self.end_description();
        let (keyword, name) = line.text.split_once(':').unwrap_or_default();
        let (keyword, name) = (keyword.to_owned(), name.trim().to_owned());
        let at = LineCol { line: line.number, col: 1 };
        let (tags, tag_lines): (Vec<_>, _) = self.tags.drain(..).unzip();
        self.document.tag_lines.insert(line.number, tag_lines);
        match heading {
            Heading::Feature => {
                self.document.feature = Feature::builder().keyword(keyword).name(name).tags(tags).position(at).build();
            }
            Heading::Rule => {
                let rule = Rule::builder().keyword(keyword).name(name).tags(tags).position(at);
                self.document.feature.rules.push(rule.scenarios(Vec::new()).build());
            }
            Heading::Background => {
                let background = Background::builder().keyword(keyword).name(name).position(at);
                *self.group().0 = Some(background.steps(Vec::new()).build());
            }
            Heading::Scenario => {
                let scenario = Scenario::builder().keyword(keyword).name(name).tags(tags).position(at);
                self.group().1.push(scenario.steps(Vec::new()).build());
            }
            Heading::Examples => {
                let examples = Examples::builder().keyword(keyword).name(Some(name)).tags(tags).position(at);
                self.scenario().examples.push(examples.table(None).build());
            }
        }
        self.section = Some(heading);
        self.prose = Some(Vec::new());
        Ok(())
    }

    fn step(&mut self, line: &Line, keyword_length: usize, ty: Option<StepType>) -> Result<(), Error> {
        self.end_description();
        if ty.is_none() {
            self.document.untyped_steps.insert(line.number);
        }
        let (keyword, text) = line.text.split_at(keyword_length);
        let step = Step::builder().keyword(keyword.replace('\t', " ")).value(text.trim().to_owned());
        let steps = self.steps().expect("this section takes steps");
        let ty = ty.or(steps.last().map(|above| above.ty)).unwrap_or(StepType::Given);
        steps.push(step.ty(ty).position(LineCol { line: line.number, col: 1 }).build());
        if steps.len() > MOST_STEPS {
            return Err(Error::Fatal(format!("a scenario has at most {MOST_STEPS} steps")));
        }
        Ok(())
    }

    fn row(&mut self, line: &Line) -> Result<(), Error> {
        self.end_description();
        if line.is_markdown_rule() {
            return Ok(());
        }
        let cells = line.cells().ok_or("a table row must end with |")?;
        let (owner, table) = self.table().expect("this section takes rows");
        let rows = &mut table.get_or_insert_with(|| Table::builder().rows(Vec::new()).build()).rows;
        if let Some(first) = rows.first().filter(|first| first.len() != cells.len()) {
            let (found, wanted) = (cells.len(), first.len());
            return Err(Error::Line(format!("this row has {found} cells, and the table's first row has {wanted}")));
        }
        rows.push(cells);
        self.document.row_lines.entry(owner).or_default().push(line.number);
        Ok(())
    }

    /// A doc string under a step, or a block of code in a description.
    fn fenced(&mut self, fence: &'a Line<'a>) -> Result<(), Error> {
        let mark = fence_of(fence.text).unwrap_or(fence.text);
        let closes = |line: &Line| line.text.starts_with(mark) && fence_of(line.text) == Some(line.text);
        let length = self.rest.iter().position(closes).ok_or(Error::Fatal(format!("this {mark} is never closed")))?;
        let (block, rest) = self.rest.split_at(length + 1);
        self.rest = rest;
        if let Some(prose) = &mut self.prose {
            prose.extend([fence].into_iter().chain(block));
            return Ok(());
        }
        // With two fences missing, one doc string would swallow the scenarios between them.
        let is_swallowed = |line: &&Line| {
            line.indentation() < fence.indentation() && matches!(line.token, Token::Heading(_) | Token::Step(..))
        };
        if let Some(lost) = block.iter().find(is_swallowed) {
            return Err(Error::Fatal(format!("this doc string swallows line {}: close it first", lost.number)));
        }
        let step = self.steps().and_then(|steps| steps.last_mut()).filter(|step| step.docstring.is_none());
        let step = step.ok_or("a doc string must stand right under its step")?;
        let lines: Vec<_> = block[..length].iter().map(|line| outdented(line, fence.indentation())).collect();
        let escaped_mark = format!("\\{}", &mark[..1]).repeat(3);
        step.docstring = Some(lines.join("\n").replace(&escaped_mark, &mark[..3]));
        let (line, media_type) = (step.position.line, fence.text[mark.len()..].trim());
        self.document.media_types.extend((!media_type.is_empty()).then(|| (line, media_type.to_owned())));
        Ok(())
    }

    fn describe(&mut self, line: &'a Line<'a>) -> Result<(), Error> {
        let above = self.prose.iter().flatten().next_back().copied();
        let prose =
            Prose { line, above, below: self.rest, dialect: &self.document.dialect, vocabulary: self.vocabulary };
        match self.section {
            Some(Heading::Background | Heading::Scenario) => prose.check_above_steps().map_err(Error::Line)?,
            Some(Heading::Examples) if line.text.contains('|') => return Err("a table row must start with |".into()),
            _ => prose.check_outside_scenario().map_err(Error::Fatal)?,
        }
        self.prose.iter_mut().for_each(|prose| prose.push(line));
        Ok(())
    }

    /// A line where no description can be.
    fn stray(&self, line: &Line) -> Error {
        let dialect = &self.document.dialect;
        match (dialect.not_a_heading(line.text), line.token, self.section) {
            (Some(cause), Token::Prose, _) => Error::Fatal(cause),
            (.., None) => self.no_feature(),
            (_, Token::Step(..), _) => Error::Line(format!(
                "a step cannot follow Examples: is a `{}:` line missing?",
                dialect.spelling(Meaning::Scenario)
            )),
            _ => Error::Line(dialect.not_a_step(line.text)),
        }
    }

    fn no_feature(&self) -> Error {
        Error::Fatal(format!("the file must start with `{}:`", self.document.dialect.spelling(Meaning::Feature)))
    }

    fn end_description(&mut self) {
        let prose = self.prose.take().unwrap_or_default();
        let Some(margin) = prose.iter().filter(|line| line.token != Token::Blank).map(|line| line.indentation()).min()
        else {
            return;
        };
        let lines: Vec<_> = prose.iter().map(|line| outdented(line, margin)).collect();
        let description = match self.section {
            Some(Heading::Rule) => self.document.feature.rules.last_mut().map(|rule| &mut rule.description),
            Some(Heading::Background) => self.group().0.as_mut().map(|background| &mut background.description),
            Some(Heading::Scenario) => Some(&mut self.scenario().description),
            Some(Heading::Examples) => self.scenario().examples.last_mut().map(|examples| &mut examples.description),
            Some(Heading::Feature) | None => Some(&mut self.document.feature.description),
        };
        *description.expect("the section has begun") = Some(lines.join("\n").trim_matches('\n').to_owned());
    }

    /// The background and scenarios of the latest rule, or of the feature if it has none yet.
    fn group(&mut self) -> (&mut Option<Background>, &mut Vec<Scenario>) {
        let feature = &mut self.document.feature;
        match feature.rules.last_mut() {
            Some(rule) => (&mut rule.background, &mut rule.scenarios),
            None => (&mut feature.background, &mut feature.scenarios),
        }
    }

    fn scenario(&mut self) -> &mut Scenario {
        self.group().1.last_mut().expect("a scenario has begun")
    }

    /// Where a step would go.
    fn steps(&mut self) -> Option<&mut Vec<Step>> {
        match self.section? {
            Heading::Background => self.group().0.as_mut().map(|background| &mut background.steps),
            Heading::Scenario => Some(&mut self.scenario().steps),
            _ => None,
        }
    }

    /// Where a row would go, and the line of the step or heading that owns it.
    fn table(&mut self) -> Option<(usize, &mut Option<Table>)> {
        if self.section == Some(Heading::Examples) {
            return self.scenario().examples.last_mut().map(|examples| (examples.position.line, &mut examples.table));
        }
        self.steps()?.last_mut().map(|step| (step.position.line, &mut step.table))
    }
}

fn misplaced(heading: Heading, after: Heading) -> Option<&'static str> {
    use Heading::{Background, Examples, Feature, Rule, Scenario};
    match (heading, after) {
        (Feature, _) => Some("a file holds one Feature: start a new file"),
        (Background, Background) => Some("this is a second Background: merge the two"),
        (Background, Scenario | Examples) => Some("a Background must come before the scenarios"),
        (Examples, Feature | Rule | Background) => Some("Examples must follow the steps of a Scenario Outline"),
        _ => None,
    }
}

fn outdented<'a>(line: &Line<'a>, margin: usize) -> &'a str {
    &line.raw[line.indentation().min(margin)..]
}
