//! Readies a copy of a kit to run. What kits depend on is installed or built once, and kept under `target/`.

use std::{
    collections::{BTreeSet, HashMap},
    fs::{self, File},
    hash::{DefaultHasher, Hash as _, Hasher as _},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde_json::{Value, json};
use tokio::process::Command;

use super::{
    command::{Printed, finish, shown},
    cucumber::{Cucumber, REPORT, without},
};
use crate::{
    harness::{
        Vocabulary,
        kit::{Handout, Language, scaffolding},
        output::write_folder,
    },
    judge::{note, solution::Unfit},
};

/// The file by which each language's kit is known, in the order of `LANGUAGES`.
pub const LANDMARKS: [&str; 3] = ["Cargo.toml", "features/environment.py", "package.json"];
const LANGUAGES: [Language; 3] = [Language::Rust, Language::Python, Language::Javascript];

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
const PYTHON_IN_A_VENV: &str = if cfg!(windows) { "venv/Scripts/python.exe" } else { "venv/bin/python" };
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// What tools leave behind, and what would change how they run. Hidden files stay behind too.
const NOT_COPIED: &str =
    "node_modules __pycache__ Cargo.lock rust-toolchain.toml behave.ini setup.cfg tox.ini pyproject.toml";
const LARGEST_KIT: u64 = 100_000_000;
/// Each file and folder counts for at least this many bytes, which bounds their number too.
const SMALLEST_ENTRY: u64 = 10_000;
const TIME_TO_INSTALL: Duration = Duration::from_secs(1200);

#[derive(Default)]
pub struct Workbench {
    /// What a kit that nobody has touched asks for, in `requirements.txt` or `package.json`.
    manifests: HashMap<Language, String>,
    /// The installs that have failed, which are not tried again.
    failures: HashMap<PathBuf, Unfit>,
}

impl Workbench {
    /// Readies an untouched kit in each of these folders' languages, so that no student is blamed for this machine.
    pub async fn for_all(
        folders: impl Iterator<Item = &Path>,
        handout: &Handout<'_>,
        vocabulary: &Vocabulary,
    ) -> Result<Self, String> {
        let (mut workbench, needed) = (Self::default(), Vec::from_iter(folders.filter_map(language_of)));
        for language in LANGUAGES.into_iter().filter(|language| needed.contains(language)) {
            let (name, programs): (_, &[_]) = match language {
                Language::Rust => ("Rust", &["cargo"]),
                Language::Python => ("Python 3.10 or later", &[PYTHON]),
                Language::Javascript => ("Node.js 20 or later", &["node", NPM]),
            };
            for program in programs {
                let missing = |_| {
                    format!(
                        "some of these kits need {name}, and `{program}` does not run here. Install it, and mark again"
                    )
                };
                succeed(Path::new("."), program, &["--version"]).await.map_err(missing)?;
            }
            let (files, kit) =
                (scaffolding(language, handout, vocabulary), tempfile::tempdir().map_err(|it| it.to_string())?);
            write_folder(kit.path(), &files).map_err(|error| error.to_string())?;
            let manifest = files.get("requirements.txt").or(files.get("package.json"));
            workbench.manifests.insert(language, manifest.cloned().unwrap_or_default());
            let unready = |unfit: Unfit| {
                format!("nobody was marked, since even an untouched kit cannot run here with {name}: {}", unfit.why)
            };
            workbench.ready(kit.path()).await.map_err(unready)?;
        }
        Ok(workbench)
    }

    pub async fn ready(&mut self, kit: &Path) -> Result<Cucumber, Unfit> {
        let no_kit = || Unfit {
            state: "not a kit",
            ..Unfit::new(format!("the folder has none of {}", LANDMARKS.join(", ")), "")
        };
        let language = language_of(kit).filter(|it| self.manifests.contains_key(it)).ok_or_else(no_kit)?;
        let needs = needs_of(kit, language, &self.manifests[&language]);
        let mut hasher = DefaultHasher::new();
        needs.hash(&mut hasher);
        let name =
            if needs.is_empty() { format!("{language:?}") } else { format!("{language:?}-{:x}", hasher.finish()) };
        let tools = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kits").join(name.to_lowercase());
        if let Some(unfit) = self.failures.get(&tools) {
            return Err(unfit.clone());
        }
        // Node.js finds its packages in the folder above.
        let (folder, lock) = (tools.join("kit"), locked(&tools).map_err(not_copied)?);
        let _ = fs::remove_dir_all(&folder);
        copy(kit, &folder, &mut LARGEST_KIT.clone()).map_err(not_copied)?;
        if language != Language::Rust && !tools.join("installed").exists() {
            let installed = install(language, &needs, &tools).await;
            installed.inspect_err(|unfit| drop(self.failures.insert(tools.clone(), unfit.clone())))?;
        }
        let (program, arguments) = match language {
            Language::Rust => (build(&folder, &tools).await?, "--color never".to_owned()),
            Language::Python => {
                fs::write(folder.join("marking_report.py"), include_str!("marking_report.py")).map_err(not_copied)?;
                let flags = "-D stop=no --no-capture --no-summary -f marking_report:Report";
                (tools.join(PYTHON_IN_A_VENV), format!("-m behave {flags} -o {REPORT}"))
            }
            Language::Javascript => {
                configure_cucumber_js(&folder).map_err(not_copied)?;
                ("node".into(), "../node_modules/@cucumber/cucumber/bin/cucumber.js --config cucumber.json".to_owned())
            }
        };
        let command = [program].into_iter().chain(arguments.split(' ').map(PathBuf::from)).collect();
        Ok(Cucumber { language, folder, command, _lock: lock })
    }
}

fn language_of(kit: &Path) -> Option<Language> {
    LANGUAGES
        .into_iter()
        .zip(LANDMARKS)
        .find(|(_, landmark)| kit.join(landmark).is_file())
        .map(|(language, _)| language)
}

/// A manifest that is the same for all who use the same packages. The Cucumber is always the one that we hand out.
fn needs_of(kit: &Path, language: Language, ours: &str) -> String {
    let read = |name| rulebook::console::decode(&fs::read(kit.join(name)).ok()?).ok().map(|file| file.text);
    match language {
        Language::Rust => String::new(),
        // Without their versions, since no two students' `pip freeze` agree.
        Language::Python => {
            let theirs = read("requirements.txt").unwrap_or_default().to_lowercase();
            let names = theirs
                .lines()
                .filter_map(|line| line.trim().split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next());
            let names = names.filter(|name| name.starts_with(char::is_alphanumeric) && *name != "behave");
            names.chain(ours.lines()).map(|line| format!("{line}\n")).collect::<BTreeSet<_>>().into_iter().collect()
        }
        Language::Javascript => {
            let manifests = [read("package.json").unwrap_or_default(), ours.to_owned()];
            let manifests = manifests.map(|text| serde_json::from_str::<Value>(&text).unwrap_or_default());
            let lists = manifests.iter().flat_map(|it| [&it["dependencies"], &it["devDependencies"]]);
            let packages: serde_json::Map<_, _> = lists
                .filter_map(Value::as_object)
                .flatten()
                .map(|(name, version)| (name.clone(), version.clone()))
                .collect();
            json!({ "private": true, "dependencies": packages }).to_string()
        }
    }
}

async fn install(language: Language, needs: &str, tools: &Path) -> Result<(), Unfit> {
    note(&format!("    Installing the packages that this {language:?} kit needs, once for all that need the same"));
    if language == Language::Python {
        fs::write(tools.join("requirements.txt"), needs).map_err(not_copied)?;
        succeed(tools, PYTHON, &["-m", "venv", "--clear", "venv"]).await?;
        succeed(tools, tools.join(PYTHON_IN_A_VENV), &["-m", "pip", "install", "-q", "-r", "requirements.txt"]).await?;
    } else {
        fs::write(tools.join("package.json"), needs).map_err(not_copied)?;
        succeed(tools, NPM, &["install", "--ignore-scripts", "--no-audit", "--no-fund"]).await?;
    }
    fs::write(tools.join("installed"), "").map_err(not_copied)
}

/// Every kit is built in one place, from one lock file, so only its own code is compiled.
async fn build(kit: &Path, tools: &Path) -> Result<PathBuf, Unfit> {
    let lock_file = tools.join("Cargo.lock");
    let is_the_first = fs::copy(&lock_file, kit.join("Cargo.lock")).is_err();
    if is_the_first {
        note("    Building cucumber-rs, once for all Rust kits");
    }
    let arguments = "test --no-run --test cucumber -q --target-dir ../target --message-format json-render-diagnostics";
    let built = succeed(kit, "cargo", &Vec::from_iter(arguments.split(' '))).await?;
    if is_the_first {
        fs::copy(kit.join("Cargo.lock"), lock_file).map_err(not_copied)?;
    }
    let messages = built.output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut tests = messages.filter(|message| message["target"]["name"] == "cucumber");
    let executable = tests.find_map(|message| message["executable"].as_str().map(PathBuf::from));
    executable.ok_or_else(|| Unfit::new("cargo built no test named cucumber".to_owned(), ""))
}

/// Of the student's own settings, only those stay that say where the steps are.
fn configure_cucumber_js(kit: &Path) -> io::Result<()> {
    let theirs: Value =
        serde_json::from_slice(&fs::read(kit.join("cucumber.json")).unwrap_or_default()).unwrap_or_default();
    let mut profile = json!({ "format": [["json", REPORT]], "forceExit": true });
    for key in ["import", "require", "requireModule", "loader", "worldParameters"] {
        theirs["default"].get(key).inspect(|value| profile[key] = (*value).clone());
    }
    fs::write(kit.join("cucumber.json"), json!({ "default": profile }).to_string())
}

async fn succeed(folder: &Path, program: impl AsRef<Path>, arguments: &[&str]) -> Result<Printed, Unfit> {
    let name = format!(
        "`{} {}`",
        program.as_ref().file_name().unwrap_or_default().display(),
        arguments[..arguments.len().min(2)].join(" ")
    );
    let mut command = Command::new(program.as_ref());
    let printed = finish(command.args(arguments).current_dir(folder), TIME_TO_INSTALL, LARGEST_KIT as usize).await;
    let printed = printed.map_err(|stop| stop.as_unfit(&name))?;
    if printed.has_succeeded {
        return Ok(printed);
    }
    // Warnings may come before a compiler's first error.
    let said = if printed.errors.trim().is_empty() { &printed.output } else { &printed.errors };
    let first_error = format!("\n{said}").find("\nerror").unwrap_or(0);
    let said = shown(&without(folder, &said[first_error..]));
    Err(Unfit { state: "did not start", ..Unfit::new(format!("{name} failed:\n{said}"), "") })
}

fn locked(tools: &Path) -> io::Result<File> {
    fs::create_dir_all(tools)?;
    let lock = File::create(tools.join("lock"))?;
    lock.lock().map(|()| lock)
}

/// Without the student's own features. Each file is written anew, since cargo tells what has changed by the time.
fn copy(from: &Path, to: &Path, room: &mut u64) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let is_a_feature = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("feature"));
        let is_listed = |name: &str| name.starts_with('.') || NOT_COPIED.split(' ').any(|listed| listed == name);
        let is_unwanted =
            name.to_str().is_some_and(is_listed) || (name == "target" && from.join("Cargo.toml").exists());
        let Ok(entry) = fs::metadata(&path) else { continue };
        if is_a_feature || is_unwanted || path.join("pyvenv.cfg").exists() || (entry.is_dir() && path.is_symlink()) {
            continue;
        }
        let too_large = || io::Error::other("a kit holds at most 100 MB and 10000 files");
        *room = room.checked_sub(entry.len().max(SMALLEST_ENTRY)).ok_or_else(too_large)?;
        if entry.is_dir() {
            copy(&path, &to.join(name), room)?;
        } else if entry.is_file() {
            fs::write(to.join(name), fs::read(path)?)?;
        }
    }
    Ok(())
}

fn not_copied(error: io::Error) -> Unfit {
    Unfit::new(format!("the kit cannot be copied: {error}"), "")
}
