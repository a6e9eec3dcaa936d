//! `--kit`: writes a starter project, with one game's features and a pending definition for each of their sentences.

pub mod gherkin;
mod handout;
pub mod kata;

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
    process::ExitCode,
};

pub use handout::Handout;
use minijinja::{Environment, UndefinedBehavior, value::Serde};
use serde_json::json;

use super::{
    Diagnostic, Plan, Vocabulary, Writer,
    output::write_folder,
    writer::terminal::{counted, say},
};

#[derive(clap::Args)]
#[group(id = "kit_flags")]
pub struct Flags {
    /// Write a starter project for the game or the folder of features that PATH selects, and run nothing
    #[arg(long, value_name = "LANGUAGE", requires = "out", conflicts_with_all = ["fix", "list", "steps", "dry_run"])]
    kit: Option<Language>,
    /// The folder for the starter project, which must be new or empty
    #[arg(long, value_name = "DIR", requires = "kit")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Language {
    Rust,
    Javascript,
    Python,
}

/// The text of each file, by its path in the kit.
type Files = BTreeMap<String, String>;

impl Flags {
    pub fn is_asked_for(&self) -> bool {
        self.kit.is_some()
    }

    /// `None` if no kit is asked for, or if the plan has problems to report first.
    pub fn write(&self, plan: &Plan, vocabulary: &Vocabulary, writer: &Writer) -> Option<ExitCode> {
        let (language, out) = self.kit.zip(self.out.as_ref()).filter(|_| plan.errors.is_empty())?;
        let written = Handout::of(&plan.cases, vocabulary, "--kit").and_then(|handout| {
            let mut files = scaffolding(language, &handout, vocabulary);
            files.extend(handout.files());
            write_folder(out, &files).map_err(|why| Diagnostic::new(out, 0, format!("no kit was written: {why}")))?;
            Ok(handout)
        });
        Some(match written {
            Ok(Handout { features, steps, .. }) => {
                let (features, steps) = (counted(features.len(), "feature"), counted(steps.len(), "pending step"));
                say(format_args!("Wrote {features} and {steps}. Start at {}", out.join("README.md").display()));
                ExitCode::SUCCESS
            }
            Err(error) => writer.refuse(&[error]),
        })
    }
}

/// All but the features. A template holds several files, each under a line `=== PATH`.
pub fn scaffolding(language: Language, handout: &Handout, vocabulary: &Vocabulary) -> Files {
    let template = match language {
        Language::Rust => include_str!("rust.jinja"),
        Language::Javascript => include_str!("javascript.jinja"),
        Language::Python => include_str!("python.jinja"),
    };
    let used: HashSet<_> = handout.steps.iter().flat_map(|step| &step.stub.parameters).map(|one| &one.kind).collect();
    let types = vocabulary.parameter_types().iter().filter(|one| used.contains(&one.name)).map(|one| {
        let is_a_list = one.regex.ends_with(")*");
        json!({ "name": one.name, "regex": one.regex, "rust_type": one.rust_type, "note": one.note, "is_a_list": is_a_list })
    });
    let values = json!({
        "game": handout.name,
        "title": handout.title,
        "credit": handout.credit,
        "noun": if handout.is_a_kata() { "code" } else { "game" },
        "first_feature": format!("features/{}", handout.features[0].name),
        "types": types.collect::<Vec<_>>(),
        "steps": handout.steps,
        "licence": include_str!("../../../LICENSE"),
    });
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // As a string literal in any of the three languages.
    environment.add_filter("quoted", |text: String| json!(text).to_string());
    let rendered = environment.render_str(&[template, include_str!("shared.jinja")].concat(), Serde(&values));
    let rendered = rendered.unwrap_or_else(|error| panic!("{error:#}"));
    let files = rendered.split("\n=== ").filter_map(|file| file.split_once('\n')).skip(1);
    files.map(|(path, text)| (path.to_owned(), format!("{}\n", text.trim()))).collect()
}
