//! The shipped config and its manual keep up with the code.

use ssh_arcade::config::{Config, Members};
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Every setting in it is commented out, as `# key = value`.
const SHIPPED: &str = include_str!("../deploy/config.toml");
const MANUAL: &str = include_str!("../docs/config.md");
const TABLES: [&str; 4] = ["access", "limits", "proxy", "metrics"];
/// These have no default, so the shipped file gives an example.
const EXAMPLES: [&str; 4] = ["address", "games", "access.members_file", "metrics.file"];
/// What stands for the manual's `AAAA…`.
const KEY: &str = "AAAAC3NzaC1lZDI1NTE5AAAAILM+rvN+ot98qgEN796jTiQfZfG1KaT0PtFDJ/XFSqti";

/// The parts of `text` that stand between pairs of `delimiter`.
fn enclosed<'a>(text: &'a str, delimiter: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(delimiter).skip(1).step_by(2)
}

/// The keys that may follow `prefix`, as the parser lists them when it meets an unknown one.
fn keys_under(prefix: &str) -> Vec<String> {
    let error = Config::parse(&format!("{prefix}unknown = 1")).unwrap_err();
    let message = error.to_string();
    let (_, expected) = message.split_once("expected").unwrap();
    enclosed(expected, "`")
        .map(|key| format!("{prefix}{key}"))
        .collect()
}

/// Every key that the parser knows, sorted.
fn every_key() -> Vec<String> {
    let mut keys = keys_under("");
    keys.retain(|key| !TABLES.contains(&key.as_str()));
    for table in TABLES {
        keys.extend(keys_under(&format!("{table}.")));
    }
    keys.sort();
    keys
}

/// The shipped file's keys and values.
fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    SHIPPED
        .lines()
        .filter_map(|line| line.strip_prefix("# ")?.split_once(" = "))
}

/// The shipped file with every setting uncommented, but for those in `left_out`.
fn uncommented(left_out: &[&str]) -> Config {
    let mut lines = Vec::new();
    for line in SHIPPED.lines() {
        let line = line.strip_prefix("# ").unwrap_or(line);
        if let Some((key, _)) = line.split_once(" = ")
            && left_out.contains(&key)
        {
            continue;
        }
        lines.push(line);
    }
    Config::parse(&lines.join("\n")).unwrap()
}

fn files_in_docs() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

/// For each page of the manual that has code blocks in `language`: its path, and those blocks joined.
fn snippets(language: &str) -> Vec<(String, String)> {
    let mut pages = Vec::new();
    for path in files_in_docs() {
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap().replace("AAAA…", KEY);
        let blocks: String = enclosed(&text, "```")
            .filter_map(|block| block.strip_prefix(language))
            .collect();
        if !blocks.is_empty() {
            pages.push((path.display().to_string(), blocks));
        }
    }
    assert!(!pages.is_empty(), "the manual has no {language}");
    pages
}

/// Where each `[text](target)` in Markdown leads.
fn link_targets(markdown: &str) -> Vec<&str> {
    let mut targets = Vec::new();
    for rest in markdown.split("](").skip(1) {
        if let Some((target, _)) = rest.split_once(')') {
            targets.push(target);
        }
    }
    targets
}

/// What follows `#` in a link to a Markdown heading.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim();
    let without_punctuation = title.replace(['`', '\'', ',', ':'], "");
    without_punctuation.to_lowercase().replace(' ', "-")
}

/// Whether `link`, on `page`, leads to a file that exists, and to a heading that it has.
fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_owned()
    } else {
        page.with_file_name(file)
    };
    if !target.exists() {
        return false;
    }
    if section.is_empty() {
        return true;
    }
    let text = fs::read_to_string(&target).unwrap();
    text.lines()
        .any(|line| line.starts_with('#') && anchor(line) == section)
}

#[test]
fn the_shipped_config_has_every_key() {
    let mut keys: Vec<_> = shipped().map(|(key, _)| key).collect();
    keys.sort();
    assert_eq!(keys, every_key());
    let config = uncommented(&[]);
    assert!(config.address.is_some());
    assert!(config.metrics.file.is_some());
}

#[test]
fn the_shipped_config_shows_the_defaults() {
    for mut config in [Config::parse(SHIPPED).unwrap(), uncommented(&EXAMPLES)] {
        // Stating the default is the same as leaving it out, but for data that has been private.
        assert_eq!(config.access.who(), Config::default().access.who());
        config.access.who = None;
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
        let (heading, name) = match key.split_once('.') {
            Some((table, name)) => (format!("`{table}`"), name),
            None => ("General".into(), key),
        };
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
        assert_eq!(config.warning(), None, "{page}");
    }
}

#[test]
fn the_manuals_members_file_is_read() {
    for (page, file) in snippets("authorized_keys") {
        let members = Members::parse(&file).unwrap_or_else(|error| panic!("{page}: {error:#}"));
        assert!(members.lines().any(|line| line.is_authority));
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let mut pages = files_in_docs();
    pages.push(Path::new(ROOT).join("README.md"));
    pages.push(Path::new(ROOT).join("CHANGELOG.md"));
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for link in link_targets(&text) {
            if link.starts_with("https:") {
                continue;
            }
            assert!(leads_somewhere(&page, link), "{}: {link}", page.display());
        }
    }
}
