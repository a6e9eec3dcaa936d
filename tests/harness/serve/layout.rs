//! Indents a draft as its file is indented, however it was typed.

use cucumber::gherkin::{Rule, Scenario};

use super::draft::Source;
use crate::harness::parser::{
    dialect::{Heading, Meaning},
    lexer::{Line, Token, fence_of, lex},
};

/// The indentation of each kind of heading, and how much further in each kind of line is than the one that it is under.
struct Margins<'a> {
    rule: String,
    scenario: String,
    scenario_of_a_rule: String,
    step: &'a str,
    argument: &'a str,
    examples: &'a str,
    row: &'a str,
}

/// The draft's lines, one for one. It must start with a heading that cannot be taken for a part of what is above it.
pub fn laid_out(
    draft: &[String],
    source: &Source,
    rule: Option<&Rule>,
    is_new_rule: bool,
) -> Result<Vec<String>, String> {
    // The file's own head says which language the keywords are in.
    let head = source.document.feature.position.line;
    let text = source.text.lines().take(head).chain(draft.iter().map(String::as_str)).collect::<Vec<_>>().join("\n");
    let lines = lex(&text).map_err(|_| "The file's language is unknown.")?.0.split_off(head);
    let is_labelled = |line: &&Line| line.is_significant() && line.token != Token::Tags;
    match lines.iter().find(is_labelled).map(|line| line.token) {
        Some(Token::Heading(Heading::Rule)) => {}
        Some(Token::Heading(Heading::Scenario)) if !is_new_rule => {}
        _ => {
            let keyword = source.document.dialect.spelling(if is_new_rule { Meaning::Rule } else { Meaning::Scenario });
            return Err(format!("Start with “{keyword}: ” and a title."));
        }
    }

    let margins = Margins::of(source, rule);
    let (mut is_in_a_rule, mut section, mut heading) = (rule.is_some(), Heading::Rule, String::new());
    let (mut is_prose, mut rest, mut laid) = (true, &lines[..], Vec::<String>::new());
    // Tags and comments take the margin of the line below them.
    let mut waiting = 0;
    while let [line, below @ ..] = rest {
        let mut length = 1;
        let margin = match line.token {
            Token::Blank | Token::Comment | Token::Tags => {
                laid.push(line.text.to_owned());
                (waiting, rest) = (waiting + 1, below);
                continue;
            }
            Token::Heading(Heading::Examples) => {
                (section, is_prose) = (Heading::Examples, true);
                format!("{heading}{}", margins.examples)
            }
            Token::Heading(kind) => {
                is_in_a_rule |= kind == Heading::Rule;
                let scenario = if is_in_a_rule { &margins.scenario_of_a_rule } else { &margins.scenario };
                heading = if kind == Heading::Rule { &margins.rule } else { scenario }.clone();
                (section, is_prose) = (kind, true);
                heading.clone()
            }
            Token::Step(..) => {
                is_prose = false;
                format!("{heading}{}", margins.step)
            }
            _ => {
                length += match (line.token, fence_of(line.text)) {
                    (Token::Fence, Some(mark)) => below.iter().position(|it| it.text == mark).map_or(0, |at| at + 1),
                    (Token::Prose, _) => below.iter().take_while(|it| is_of_a_description(it, section)).count(),
                    _ => 0,
                };
                match section {
                    Heading::Examples => [&heading, margins.examples, margins.row].concat(),
                    _ if is_prose => [&heading, margins.step].concat(),
                    _ => [&heading, margins.step, margins.argument].concat(),
                }
            }
        };
        let indented = |text: &str| if text.is_empty() { String::new() } else { format!("{margin}{text}") };
        laid.iter_mut().rev().take(std::mem::take(&mut waiting)).for_each(|text| *text = indented(text));
        // A doc string or a description keeps its own shape.
        let own = |it: &Line| it.raw[it.indentation().min(line.indentation())..].to_owned();
        let text = |it: &Line| if line.token == Token::Fence { own(it) } else { own(it).trim_end().to_owned() };
        laid.extend(rest[..length].iter().map(|it| indented(&text(it))));
        rest = &rest[length..];
    }
    let last = |text: &mut String| *text = format!("{heading}{}{text}", margins.step).trim_end().to_owned();
    laid.iter_mut().rev().take(waiting).for_each(last);
    Ok(laid)
}

fn is_of_a_description(line: &Line, section: Heading) -> bool {
    matches!(line.token, Token::Prose | Token::Blank) || (line.token == Token::Row && section == Heading::Rule)
}

impl<'a> Margins<'a> {
    /// Each is taken from the file if it has an instance, from this rule for choice.
    fn of(Source { text, document, .. }: &'a Source, rule: Option<&Rule>) -> Self {
        let (lines, feature): (Vec<_>, _) = (text.lines().collect(), &document.feature);
        let margin = |line: usize| lines.get(line - 1).map_or("", |it| &it[..it.len() - it.trim_start().len()]);
        let beyond = |outer: usize, inner: usize| margin(inner).strip_prefix(margin(outer));
        let own = rule.map_or(&feature.scenarios, |rule| &rule.scenarios);
        let scenarios = || own.iter().rev().chain(document.scenarios().map(|(_, scenario)| scenario));
        let line_of = |scenario: &Scenario| scenario.position.line;

        let top = feature.rules.last().map(|rule| rule.position.line).or(feature.scenarios.last().map(line_of));
        let step = scenarios().find_map(|it| beyond(it.position.line, it.steps.first()?.position.line));
        let step = step.or_else(|| beyond(feature.position.line, top?)).unwrap_or("  ");
        let top = top.map_or(format!("{}{step}", margin(feature.position.line)), |line| margin(line).to_owned());
        let of_a_rule = rule.into_iter().chain(&feature.rules).find_map(|rule| rule.scenarios.last());
        let rule = rule.map_or(top.clone(), |rule| margin(rule.position.line).to_owned());
        let mut with_arguments =
            scenarios().flat_map(|it| &it.steps).filter(|it| it.table.is_some() || it.docstring.is_some());
        let first_below = |line: usize| (line + 1..=lines.len()).find(|at| !lines[at - 1].trim().is_empty());
        let argument = with_arguments.find_map(|it| beyond(it.position.line, first_below(it.position.line)?));
        let examples = scenarios().find_map(|it| beyond(it.position.line, it.examples.first()?.position.line));
        let mut tables = scenarios().flat_map(|it| &it.examples);
        Self {
            scenario: feature.scenarios.last().map_or(top, |it| margin(line_of(it)).to_owned()),
            scenario_of_a_rule: of_a_rule.map_or(format!("{rule}{step}"), |it| margin(line_of(it)).to_owned()),
            rule,
            step,
            argument: argument.unwrap_or(step),
            examples: examples.unwrap_or(step),
            row: tables.find_map(|it| beyond(it.position.line, document.rows(it).next()?.0)).unwrap_or(step),
        }
    }
}
