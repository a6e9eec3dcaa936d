//! The step definitions, as cucumber's macros registered them.

use std::{fs, path::Path, sync::OnceLock};

use cucumber::{
    codegen::{Regex, StepConstructor, WorldInventory, inventory},
    gherkin::StepType,
    step::{Collection, Location},
};

use crate::steps::World;

pub struct Definition {
    /// Its place in the vocabulary.
    pub id: usize,
    pub keyword: StepType,
    pub regex: Regex,
    pub location: Location,
    run: cucumber::Step<World>,
    phrase: OnceLock<String>,
}

/// Every definition, in the order of the source.
pub struct Vocabulary(Vec<Definition>);

impl Vocabulary {
    pub fn new() -> Self {
        fn registered<T: inventory::Collect + StepConstructor<World>>(
            keyword: StepType,
        ) -> impl Iterator<Item = Definition> {
            inventory::iter::<T>.into_iter().map(move |step| {
                let (location, regex, run) = step.inner();
                Definition { id: 0, keyword, regex: regex(), location, run, phrase: OnceLock::new() }
            })
        }
        let mut all: Vec<_> = registered::<<World as WorldInventory>::Given>(StepType::Given)
            .chain(registered::<<World as WorldInventory>::When>(StepType::When))
            .chain(registered::<<World as WorldInventory>::Then>(StepType::Then))
            .collect();
        all.sort_by_key(|definition| definition.location);
        all.iter_mut().enumerate().for_each(|(id, definition)| definition.id = id);
        Self(all)
    }

    pub fn all(&self) -> std::slice::Iter<'_, Definition> {
        self.0.iter()
    }

    pub fn matching(&self, keyword: StepType, text: &str) -> impl Iterator<Item = &Definition> {
        self.all().filter(move |definition| definition.keyword == keyword && definition.regex.is_match(text))
    }

    /// Just these definitions. Cucumber tries every one it has on every step, so fewer is faster.
    pub fn collection(&self, ids: impl IntoIterator<Item = usize>) -> Collection<World> {
        ids.into_iter().map(|id| &self.0[id]).fold(Collection::new(), |steps, definition| {
            let add = match definition.keyword {
                StepType::Given => Collection::given,
                StepType::When => Collection::when,
                StepType::Then => Collection::then,
            };
            add(steps, Some(definition.location), definition.regex.clone(), definition.run)
        })
    }
}

impl Definition {
    /// The step as its author wrote it. Cucumber keeps only the regex, so this is read from the source.
    pub fn phrase(&self) -> &str {
        self.phrase.get_or_init(|| self.phrase_in_source().unwrap_or_else(|| self.regex.to_string()))
    }

    /// By this project's convention, a step takes a table or doc string just if it ends in a colon.
    pub fn takes_an_argument(&self) -> bool {
        self.regex.as_str().ends_with(":$")
    }

    /// Whether some part of it matches any words at all.
    pub fn is_open_ended(&self) -> bool {
        ["(.+)", "(.*)"].iter().any(|anything| self.regex.as_str().contains(anything))
    }

    /// Its file under `steps/`, such as `race/original`.
    pub fn module(&self) -> String {
        let path = self.location.path.replace('\\', "/");
        path.rsplit("steps/").next().unwrap_or_default().trim_end_matches(".rs").trim_end_matches("/mod").to_owned()
    }

    fn phrase_in_source(&self) -> Option<String> {
        let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(self.location.path)).ok()?;
        let mut attribute = source.lines().skip(self.location.line as usize - 1).take(2);
        let line = attribute.find(|line| line.contains('"'))?;
        Some(line.get(line.find('"')? + 1..line.rfind('"')?)?.replace("\\\"", "\"").replace("\\\\", ""))
    }
}
