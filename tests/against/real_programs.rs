//! What real programs and real terminals do to a judge, whatever the exercise.

use std::process::Command;

use crate::{
    against,
    goose::SOLUTION,
    support::{Folder, RUNNER},
};

#[test]
fn a_missing_replit_module_comes_with_its_remedy() {
    against("echo \"ModuleNotFoundError: No module named 'replit'\"; exit 1", &[])
        .fails_with("replit.py")
        .says("def clear(): pass");
}

#[test]
fn a_program_that_wants_a_terminal_is_told_to_read_standard_input() {
    against("test -t 0 || { echo 'No console available'; exit 1; }", &[]).fails_with("If it wants a terminal");
    against("echo 'SyntaxError'; exit 1", &[]).fails_with("SyntaxError").never_says("terminal");
}

#[test]
#[ignore = "needs python3"]
fn python_writes_utf_8_whatever_its_system_would_choose() {
    let program = "print('\\u2588 art')\nwhile True: print('players:', input().split()[-1])";
    let steps = "Given a game of Goose\nWhen the user writes \"add player Zoë\"\n\
                 Then the system should respond \"players: Zoë\"";
    let folder = Folder::new()
        .with("main.py", program)
        .with("a.feature", format!("@kata-1 @source\nFeature: F\nScenario: S\n{steps}"));
    let mut judge = Command::new(&*RUNNER);
    judge.args(["a.feature", "--against", "python3 main.py"]).env("PYTHONIOENCODING", "cp1252");
    let output = judge.current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
#[ignore = "needs a C compiler with AddressSanitizer"]
fn a_c_program_built_with_address_sanitizer_needs_no_flush() {
    let program = r#"#include <stdio.h>
        int main(void) {
            char first[20], second[20];
            if (scanf("add player %19s", first) == 1) printf("players: %s\n", first);
            if (scanf(" add player %19s", second) == 1) printf("players: %s, %s\n", first, second);
            return scanf("%19s", first) == 0;
        }"#;
    let folder = Folder::new().with("main.c", program);
    let built = Command::new("cc").args(["-fsanitize=address", "main.c"]).current_dir(folder.path()).status();
    assert!(built.unwrap().success());
    against("./a.out", &["--in", folder.path().to_str().unwrap(), "--name", "Two players join"]).passes(1);
}

#[cfg(target_os = "linux")]
mod children {
    use std::{
        fs,
        path::Path,
        process::{Child, Stdio},
        time::Duration,
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::{at_once, support::ROOT};

    fn eventually(is_so: impl Fn() -> bool) -> bool {
        (0..600).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            is_so()
        })
    }

    /// A program that hangs, and notes in the folder the children that it starts.
    fn parent_of_children(folder: &Folder) -> String {
        format!("LEAVE_CHILDREN_IN='{}' {} hang-on-bridge", folder.path().display(), *SOLUTION)
    }

    fn assert_all_gone(folder: &Folder) {
        let children: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert!(children.len() >= 2);
        // A process that is dying, or dead and not yet reaped, has no command line.
        let is_alive = |child| {
            fs::read(Path::new("/proc").join(child).join("cmdline")).is_ok_and(|line| line.starts_with(b"sleep"))
        };
        assert!(eventually(|| !children.iter().any(is_alive)), "one of {children:?} lives on");
    }

    /// Starts the judge by way of `launcher`, and sends it the signal once the program is running.
    fn signalled(launcher: &[&str], folder: &Folder, signal: Signal) -> Child {
        let mut judge = Command::new(launcher[0]);
        judge.args(&launcher[1..]).arg(&*RUNNER).args(["--against", &parent_of_children(folder)]);
        judge.args(["--tags", "@kata-5 and @source", "--patience", "3"]).current_dir(ROOT);
        let judge = judge.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| fs::read_dir(folder.path()).unwrap().count() >= 2));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        judge
    }

    #[test]
    fn none_outlives_the_judge_however_that_ends() {
        let endings = [
            (&["env", "--default-signal"][..], Signal::HUP, 130),
            (&["env"], Signal::TERM, 130),
            (&["env"], Signal::INT, 130),
            (&["env"], Signal::QUIT, 130),
            // It goes on to its verdict.
            (&["nohup"], Signal::HUP, 1),
        ];
        at_once(endings, |(launcher, signal, code)| {
            let folder = Folder::new();
            assert_eq!(signalled(launcher, &folder, signal).wait().unwrap().code(), Some(code), "{signal:?}");
            assert_all_gone(&folder);
        });
    }
}
