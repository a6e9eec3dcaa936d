//! Runs the `cucumber` test target as a user would, in a folder of the test's own.

#![allow(dead_code, reason = "each test target uses its own share of this")]

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub static RUNNER: LazyLock<PathBuf> = LazyLock::new(|| executable(&["test", "--no-run", "--test", "cucumber"]));

/// Cargo tells no test where another target's executable is, except when asked to build it. The name comes last.
pub fn executable(build: &[&str]) -> PathBuf {
    let output =
        Command::new(env!("CARGO")).args(build).arg("--message-format=json").current_dir(ROOT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>().flatten();
    let built = messages
        .find(|message| message["target"]["name"] == build[build.len() - 1] && message["executable"].is_string());
    built.unwrap()["executable"].as_str().unwrap().into()
}

/// A sample that the maintainers keep beside the checkout. Only ignored tests may use one.
pub fn shared(path: &str) -> PathBuf {
    [ROOT, "../shared", path].iter().collect()
}

pub struct Folder(TempDir);

pub struct Run {
    pub passed: bool,
    /// Standard output, then standard error.
    pub output: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        run_in(self.path(), arguments)
    }
}

pub fn run_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let output = Command::new(&*RUNNER)
        .args(arguments)
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .env_remove("CUCUMBER_FILTER_TAGS")
        .output()
        .unwrap();
    assert!(output.status.code().is_some_and(|code| code <= 2), "the runner crashed: {output:?}");
    Run { passed: output.status.success(), output: String::from_utf8([output.stdout, output.stderr].concat()).unwrap() }
}

/// The Cucumber JSON report of a run, whether or not it passes.
pub fn report_on(folder: impl AsRef<Path>, arguments: &[&str]) -> serde_json::Value {
    let scratch = Folder::new();
    run_in(folder, &[arguments, &["--json", scratch.path().join("r.json").to_str().unwrap()]].concat());
    serde_json::from_str(&scratch.read("r.json")).unwrap()
}

/// Runs one file, named `a.feature`.
pub fn run_file(content: impl AsRef<[u8]>) -> Run {
    Folder::new().with("a.feature", content).run(&["a.feature"])
}

impl Run {
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.output.contains(text), "there is no {text:?} in:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.output.contains(text), "there is a {text:?} in:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert!(self.passed, "the run failed:\n{}", self.output);
        self
    }

    #[track_caller]
    pub fn passes(&self, scenarios: usize) -> &Self {
        self.succeeds()
            .says(&format!("\n{scenarios} scenario{} ({scenarios} passed)", if scenarios == 1 { "" } else { "s" }))
    }

    /// For the project's own features, whose number may grow.
    #[track_caller]
    pub fn passes_all(&self) -> &Self {
        self.succeeds().says(" passed)").never_says("skipped")
    }

    #[track_caller]
    pub fn fails_with(&self, text: &str) -> &Self {
        assert!(!self.passed, "the run was green:\n{}", self.output);
        self.says(text)
    }
}
