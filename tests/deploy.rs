//! The shipped config and its manual keep up with the code.

use ssh_arcade::config::{Config, Members};
use std::fs;
use std::path::Path;

const SHIPPED: &str = include_str!("../deploy/config.toml");
const MANUAL: &str = include_str!("../docs/config.md");
const TABLES: [&str; 4] = ["access", "limits", "proxy", "metrics"];
/// These have no default, so the shipped file gives an example.
const EXAMPLES: [&str; 4] = ["address", "games", "access.members_file", "metrics.file"];
/// What stands for the manual's `AAAA…`.
const KEY: &str = "AAAAC3NzaC1lZDI1NTE5AAAAILM+rvN+ot98qgEN796jTiQfZfG1KaT0PtFDJ/XFSqti";

/// Every key, as the parser lists them when it meets an unknown one.
fn every_key() -> Vec<String> {
    let prefixes = TABLES.map(|table| format!("{table}."));
    let mut keys = Vec::new();
    for prefix in prefixes.iter().chain([&String::new()]) {
        let error = Config::parse(&format!("{prefix}unknown = 1"))
            .unwrap_err()
            .to_string();
        let (_, expected) = error.split_once("expected").unwrap();
        keys.extend(
            expected
                .split('`')
                .skip(1)
                .step_by(2)
                .map(|key| format!("{prefix}{key}")),
        );
    }
    keys.retain(|key| !TABLES.contains(&key.as_str()));
    keys.sort();
    keys
}

/// The shipped file's keys and values.
fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    SHIPPED
        .lines()
        .filter_map(|line| line.strip_prefix("# ")?.split_once(" = "))
}

fn uncommented(but: &[&str]) -> Config {
    let lines = SHIPPED
        .lines()
        .map(|line| line.strip_prefix("# ").unwrap_or(line));
    let kept = lines.filter(|line| {
        !line
            .split_once(" = ")
            .is_some_and(|(key, _)| but.contains(&key))
    });
    Config::parse(&kept.collect::<Vec<_>>().join("\n")).unwrap()
}

/// For each page of the manual that has any, its name and all of its code blocks in `language`.
fn snippets(language: &str) -> Vec<(String, String)> {
    let mut pages = Vec::new();
    for page in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap() {
        let path = page.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            let text = fs::read_to_string(&path).unwrap().replace("AAAA…", KEY);
            let blocks = text
                .split("```")
                .skip(1)
                .step_by(2)
                .filter_map(|block| block.strip_prefix(language));
            pages.push((path.display().to_string(), blocks.collect::<String>()));
        }
    }
    pages.retain(|(_, blocks)| !blocks.is_empty());
    assert!(!pages.is_empty(), "the manual has no {language}");
    pages
}

#[test]
fn the_shipped_config_has_every_key() {
    let mut keys: Vec<_> = shipped().map(|(key, _)| key).collect();
    keys.sort();
    assert_eq!(keys, every_key());
    let config = uncommented(&[]);
    assert!(config.address.is_some() && config.metrics.file.is_some());
}

#[test]
fn the_shipped_config_shows_the_defaults() {
    for config in [Config::parse(SHIPPED).unwrap(), uncommented(&EXAMPLES)] {
        assert_eq!(format!("{config:?}"), format!("{:?}", Config::default()));
    }
}

#[test]
fn the_manual_has_every_key_with_its_default() {
    for (key, value) in shipped() {
        let default = if EXAMPLES.contains(&key) {
            "none".into()
        } else {
            format!("`{value}`")
        };
        let (heading, name) = key
            .split_once('.')
            .map_or(("General".into(), key), |(table, name)| {
                (format!("`{table}`"), name)
            });
        let section = MANUAL
            .split("\n## ")
            .find(|section| section.starts_with(&heading))
            .unwrap();
        let row = format!("| `{name}` | {default} |");
        assert!(
            section.contains(&row),
            "docs/config.md has no row {row} under {heading}"
        );
    }
}

#[test]
fn the_manuals_settings_can_be_added_to_the_shipped_config() {
    for (page, toml) in snippets("toml") {
        // A heading would swallow whatever is added after it.
        assert!(
            !toml.lines().any(|line| line.trim().starts_with('[')),
            "{page} has a table's heading"
        );
        let config = Config::parse(&format!("{SHIPPED}{toml}"))
            .unwrap_or_else(|error| panic!("{page}: {error}"));
        assert_eq!(config.oddity(), None, "{page}");
    }
}

#[test]
fn the_manuals_members_file_is_read() {
    for (page, file) in snippets("authorized_keys") {
        assert!(
            Members::parse(&file)
                .unwrap_or_else(|error| panic!("{page}: {error:#}"))
                .has_authorities()
        );
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|page| page.is_file())
        .chain(["README.md", "CHANGELOG.md"].map(|it| root.join(it)));
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .replace(|char| "`',:".contains(char), "");
        kept.to_lowercase().replace(' ', "-")
    };
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_section = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(
                target.exists() && (section.is_empty() || has_section()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
