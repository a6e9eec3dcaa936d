//! An editor cannot see the parameter types in Rust, so `.vscode/settings.json` repeats them.

use std::{fs, path::Path};

use regex::Regex;
use serde_json::{Value, json};

use crate::support::ROOT;

#[test]
fn the_editors_parameter_types_are_those_of_the_steps() {
    let read = |path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let attribute = Regex::new(r##"name = "(\w+)",\s+regex = r#?"(.*)"#?\s*\)\]"##).unwrap();
    let source = read("tests/cucumber/steps/parameters.rs");
    let types: Value =
        attribute.captures_iter(&source).map(|found| json!({ "name": found[1], "regexp": found[2] })).collect();
    assert_eq!(types.as_array().unwrap().len(), source.matches("#[param(").count());
    let settings: Value = serde_json::from_str(&read(".vscode/settings.json")).unwrap();
    assert!(settings["cucumber.parameterTypes"] == types, "cucumber.parameterTypes must be:\n{types:#}");
}
