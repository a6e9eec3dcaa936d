//! Runs trials in a kit's own Cucumber, and reads what became of each.

use std::{
    collections::HashMap,
    fs::{self, File},
    hash::{BuildHasher as _, RandomState},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use cucumber::gherkin::{Step, StepType};
use serde_json::Value;
use tokio::process::Command;

use super::{
    command::{Stop, finish, shown},
    trials::{Kind, Trial},
};
use crate::{
    harness::kit::{Language, gherkin},
    judge::solution::Unfit,
};

/// More bytes than this for each scenario is a flood.
const FLOOD: usize = 100_000;
/// The gherkin crate takes quadratic time over a file.
const SCENARIOS_IN_A_FILE: usize = 20;
pub const REPORT: &str = "marking.json";

/// A copy of a kit, ready to run.
pub struct Cucumber {
    pub language: Language,
    pub folder: PathBuf,
    /// The program and its arguments.
    pub command: Vec<PathBuf>,
    /// No other run may use the folder while this is held.
    pub _lock: File,
}

#[derive(Clone)]
pub enum Ending {
    Passed,
    /// The place of the step, unless a hook failed, and what it said.
    Failed(Option<usize>, String),
    /// The place of a step that is pending or undefined.
    Unbuilt(usize),
    Stopped(Stop),
    GivenUp,
}

impl Cucumber {
    /// How long it takes to find that a step is undefined.
    pub async fn start_up(&self, patience: Duration) -> Result<Duration, Unfit> {
        let step = Step::builder().keyword(String::new()).ty(StepType::Given).value("a start".to_owned()).build();
        let (trial, since) = (Trial { case: 0, tags: Vec::new(), steps: vec![step], kind: Kind::True }, Instant::now());
        self.run(&[&trial], patience).await.map(|_| since.elapsed()).map_err(|stop| stop.as_unfit("Its Cucumber"))
    }

    pub async fn run(&self, trials: &[&Trial], patience: Duration) -> Result<Vec<Ending>, Stop> {
        // Neither a trial's title nor its turn tells whether it is false.
        let (mut order, chance) = (Vec::from_iter(0..trials.len()), RandomState::new());
        order.sort_by_cached_key(|at| chance.hash_one(at));
        self.write(order.iter().map(|at| trials[*at]).collect()).map_err(|error| Stop::crashed(&error.to_string()))?;

        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder).env("KEEP_GOING", "1").env("RUST_BACKTRACE", "0");
        command.env("PYTHONUTF8", "1").env("PYTHONUNBUFFERED", "1").env("PYTHONDONTWRITEBYTECODE", "1");
        let printed = finish(command.env_remove("CUCUMBER_FILTER_TAGS"), patience, FLOOD * trials.len()).await;
        let printed = printed.map_err(|stop| Stop { what: without(&self.folder, &stop.what), ..stop })?;
        let mut found = match self.language {
            Language::Rust => read_text(&printed.output),
            _ => read_json(&without(&self.folder, &fs::read_to_string(self.folder.join(REPORT)).unwrap_or_default())),
        };
        let mut endings = vec![Ending::GivenUp; trials.len()];
        for (title, at) in order.into_iter().enumerate() {
            // A scenario that a hook has cut short has not passed.
            let is_whole = |(passed, ending): &(usize, Ending)| {
                !matches!(ending, Ending::Passed) || *passed == trials[at].steps.len()
            };
            let stopped = || Stop::crashed(&without(&self.folder, &(printed.output.clone() + &printed.errors)));
            endings[at] = found.remove(&title).filter(is_whole).ok_or_else(stopped)?.1;
        }
        Ok(endings)
    }

    /// Each scenario's title is its place.
    fn write(&self, trials: Vec<&Trial>) -> io::Result<()> {
        let folder = self.folder.join("features/marking");
        let _ = (fs::remove_dir_all(&folder), fs::remove_file(self.folder.join(REPORT)));
        fs::create_dir_all(&folder)?;
        let scenario =
            |(title, trial): (usize, &Trial)| gherkin::scenario(&title.to_string(), &trial.tags, &trial.steps);
        let scenarios: Vec<_> = trials.into_iter().enumerate().map(scenario).collect();
        let mut files = scenarios.chunks(SCENARIOS_IN_A_FILE).enumerate();
        files.try_for_each(|(at, some)| {
            fs::write(folder.join(format!("{at}.feature")), format!("Feature: Marking\n\n{}", some.join("\n")))
        })
    }
}

/// Each scenario's number of passed steps and its ending, by its title.
type Endings = HashMap<usize, (usize, Ending)>;

/// Cucumber JSON, as cucumber-js and behave write it.
fn read_json(report: &str) -> Endings {
    let features: Vec<Value> = serde_json::from_str(report).unwrap_or_default();
    let scenarios = features.iter().filter_map(|feature| feature["elements"].as_array()).flatten();
    let read = |scenario: &Value| {
        let (mut passed, mut ending) = (0, Ending::Passed);
        for step in scenario["steps"].as_array()? {
            let (result, is_a_hook) = (&step["result"], step["hidden"] == true);
            let lines = result["error_message"].as_array().into_iter().flatten().chain([&result["error_message"]]);
            let message = lines.filter_map(Value::as_str).collect::<Vec<_>>().join("\n");
            ending = match result["status"].as_str() {
                Some("passed") => {
                    passed += usize::from(!is_a_hook);
                    continue;
                }
                Some("pending" | "pending_warn" | "undefined" | "skipped") => Ending::Unbuilt(passed),
                Some(_) if message.contains("NotImplementedError") => Ending::Unbuilt(passed),
                Some(status) => Ending::Failed((!is_a_hook).then_some(passed), told(&message, status)),
                None => break,
            };
            break;
        }
        // behave tells of its hooks only here.
        match (scenario["status"].as_str(), &ending) {
            (Some("skipped"), Ending::Passed) => ending = Ending::Unbuilt(passed),
            (Some(status), Ending::Passed) if status != "passed" => {
                ending = Ending::Failed(None, "a hook failed".into())
            }
            _ => {}
        }
        Some((scenario["name"].as_str()?.parse().ok()?, (passed, ending)))
    };
    scenarios.filter_map(read).collect()
}

/// What cucumber-rs prints. It writes JSON only if the kit's own `main` asks for that.
fn read_text(output: &str) -> Endings {
    let output = output.split_once("\n[Summary]\n").map_or("", |(scenarios, _)| scenarios);
    let read = |scenario: &str| {
        let (title, steps) = scenario.split_once('\n')?;
        let stop = [" ✘  ", " ?  "].into_iter().filter_map(|mark| steps.find(&format!("  {mark}"))).min();
        let (before, after) = steps.split_at(stop.unwrap_or(steps.len()));
        let passed = before.matches("   ✔  ").count();
        let said = after.split_once("Captured output: ").map_or(after, |(_, said)| said);
        let said = said.split("\nFeature: ").next().unwrap_or(said).replace("\n      ", "\n");
        let is_unbuilt = said.starts_with("not yet implemented") || said.starts_with("not implemented");
        let ending = match after.lines().next() {
            None => Ending::Passed,
            Some(line)
                if is_unbuilt || line.starts_with("   ?") || after.contains("Step doesn't match any function") =>
            {
                Ending::Unbuilt(passed)
            }
            Some(line) => Ending::Failed((!line.contains(" hook failed")).then_some(passed), told(&said, "failed")),
        };
        Some((title.trim().parse().ok()?, (passed, ending)))
    };
    output.split("  Scenario: ").filter_map(read).collect()
}

fn told(message: &str, status: &str) -> String {
    let message = shown(message);
    if message.trim().is_empty() {
        format!("the step {}", if status == "error" { "raised an error" } else { status })
    } else {
        message
    }
}

/// The place of the copy means nothing to the student.
pub fn without(folder: &Path, text: &str) -> String {
    text.replace(&format!("file://{}/", folder.display()), "").replace(&folder.join("").display().to_string(), "")
}
