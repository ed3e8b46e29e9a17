//! The shipped config and its manual keep up with the code.

use ssh_arcade::config::Config;

const SHIPPED: &str = include_str!("../deploy/config.toml");
const MANUAL: &str = include_str!("../docs/config.md");
const TABLES: [&str; 3] = ["limits", "proxy", "metrics"];
/// These have no default, so the shipped file gives an example.
const EXAMPLES: [&str; 2] = ["address", "file"];

/// Every key, as the parser lists them when it meets an unknown one.
fn every_key() -> Vec<String> {
    let headers = TABLES.map(|table| format!("[{table}]"));
    let mut keys = Vec::new();
    for header in headers.iter().chain([&String::new()]) {
        let error = Config::parse(&format!("{header}\nunknown = 1")).unwrap_err().to_string();
        let (_, expected) = error.split_once("expected").unwrap();
        keys.extend(expected.split('`').skip(1).step_by(2).map(String::from));
    }
    keys.retain(|key| !TABLES.contains(&key.as_str()));
    keys.sort();
    keys
}

/// The shipped file's keys and values.
fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    SHIPPED.lines().filter_map(|line| line.strip_prefix("# ")?.split_once(" = "))
}

fn uncommented(but: &[&str]) -> Config {
    let lines = SHIPPED.lines().map(|line| line.strip_prefix("# ").unwrap_or(line));
    let kept = lines.filter(|line| !line.split_once(" = ").is_some_and(|(key, _)| but.contains(&key)));
    Config::parse(&kept.collect::<Vec<_>>().join("\n")).unwrap()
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
        let default = if EXAMPLES.contains(&key) { "none".into() } else { format!("`{value}`") };
        let row = format!("| `{key}` | {default} |");
        assert!(MANUAL.contains(&row), "docs/config.md has no row {row}");
    }
}
