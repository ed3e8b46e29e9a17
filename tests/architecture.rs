//! Holds the modules of `src/` to the order of the table in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../docs/architecture.md");

/// Each top-level module with its row in the table, counted from the top.
fn rows() -> BTreeMap<&'static str, usize> {
    let table = PAGE
        .lines()
        .skip_while(|line| !line.starts_with("| In `src/`"));
    let mut rows = BTreeMap::new();
    for (row, line) in table
        .take_while(|line| line.starts_with('|'))
        .skip(2)
        .enumerate()
    {
        let first_cell = line.split('|').nth(1).unwrap();
        for name in first_cell.split(',') {
            rows.insert(name.trim().trim_matches('`'), row);
        }
    }
    rows
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The top-level modules that `code` names after `crate::`, alone or in a list in braces.
fn imports(code: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        let Some(list) = path.strip_prefix('{') else {
            modules.push(first_word(path));
            continue;
        };
        modules.push(first_word(list));
        let mut depth = 0;
        for (index, char) in list.char_indices() {
            match char {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => modules.push(first_word(&list[index + 1..])),
                _ => {}
            }
        }
    }
    modules.retain(|module| !module.is_empty());
    modules
}

fn first_word(text: &str) -> String {
    let chars = text.trim_start().chars();
    chars
        .take_while(|char| char.is_alphanumeric() || *char == '_')
        .collect()
}

/// A file without its comments and its tests. Tests may set up any part of the arcade.
fn product_code(path: &Path) -> String {
    let is_test = |part: &std::ffi::OsStr| ["tests", "tests.rs"].iter().any(|name| part == *name);
    if path.iter().any(is_test) {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn imports_are_found_in_lists_too() {
    let code = "use crate::{game::{Run, Seat}, ui,};\nlet now = crate::clock::now();";
    assert_eq!(imports(code), ["game", "ui", "clock"]);
}

#[test]
fn each_module_imports_only_from_rows_below_it() {
    let rows = rows();
    let mut faults = Vec::new();
    for path in rust_files(Path::new("src")) {
        let module = first_word(path.strip_prefix("src").unwrap().to_str().unwrap());
        if module == "lib" || module == "main" {
            continue;
        }
        let Some(row) = rows.get(module.as_str()) else {
            faults.push(format!("the table lacks {module}"));
            continue;
        };
        for import in imports(&product_code(&path)) {
            let is_below = rows.get(import.as_str()).is_some_and(|other| other > row);
            if import != module && !is_below {
                faults.push(format!("{} imports {import}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_store_knows_sqlite() {
    for path in rust_files(Path::new("src")) {
        let is_in_store = path.starts_with("src/store");
        assert!(
            is_in_store || !product_code(&path).contains("rusqlite"),
            "{}",
            path.display()
        );
    }
}

#[test]
fn a_seed_is_exposed_only_to_deal_it_to_store_it_and_through_the_visibility_function() {
    let mut files = rust_files(Path::new("src"));
    files.retain(|path| product_code(path).contains("expose_seed"));
    files.sort();
    let allowed = [
        "src/competition/visibility.rs",
        "src/game/run/snapshot.rs",
        "src/game/run_spec.rs",
        "src/game/secret_seed.rs",
        // The server's own log, after a panic.
        "src/hub/runs/shared_run.rs",
        "src/store/columns.rs",
    ];
    assert_eq!(files, allowed.map(PathBuf::from));
}
