//! What cargo's own harness prints, for nextest and for the test runners of IDEs.

use serde_json::json;

use super::terminal::{plain_failure, say};
use crate::harness::{Case, Diagnostic, Options, Outcome, Results, Status, outcome::count};

pub fn list(options: &Options, cases: &[Case]) {
    cases.iter().for_each(|case| say(format_args!("{}: test", case.test_name())));
    if !options.is_quiet() {
        say(format_args!("\n{} tests, 0 benchmarks", cases.len()));
    }
}

pub fn begin(tests: usize) {
    say(json!({ "type": "suite", "event": "started", "test_count": tests }));
}

pub fn result(options: &Options, case: &Case, outcome: &Outcome) {
    let name = case.test_name();
    say(json!({ "type": "test", "event": "started", "name": name }));
    let mut event = match outcome.status {
        Status::Passed => json!({ "event": "ok" }),
        Status::Failed => json!({ "event": "failed", "stdout": plain_failure(options, case, outcome) }),
        Status::Pending => json!({ "event": "ignored", "message": format!("pending: {}", outcome.message) }),
        _ => json!({ "event": "ignored", "message": outcome.message }),
    };
    event["type"] = "test".into();
    event["name"] = name.into();
    if options.report_time {
        event["exec_time"] = outcome.took.as_secs_f64().into();
    }
    say(event);
}

pub fn finish(results: &Results, has_passed: bool) {
    let (passed, failed) = (count(results, Status::Passed), count(results, Status::Failed));
    end_suite(has_passed, [passed, failed, results.len() - passed - failed]);
}

/// Each becomes a failed test, since an IDE shows nothing else.
pub fn errors(errors: &[Diagnostic]) {
    begin(errors.len());
    for error in errors {
        let name = format!("{}:{}", error.path, error.line);
        say(json!({ "type": "test", "event": "started", "name": name }));
        say(json!({ "type": "test", "event": "failed", "name": name, "stdout": error.to_string() }));
    }
    end_suite(false, [0, errors.len(), 0]);
}

fn end_suite(has_passed: bool, [passed, failed, ignored]: [usize; 3]) {
    let event = if has_passed { "ok" } else { "failed" };
    say(json!({
        "type": "suite", "event": event, "passed": passed, "failed": failed, "ignored": ignored,
        "measured": 0, "filtered_out": 0,
    }));
}
