//! What a player has chosen: their settings, and the habits that the arcade remembers for them.

use crate::game::{Controls, Prefs};
use crate::term::{Client, Depth, Glyphs, Look, Rgb, Role, THEMES, Theme};
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub struct Setting {
    pub name: &'static str,
    pub about: &'static str,
    /// The first is the default.
    pub choices: fn() -> Vec<&'static str>,
}

const HIGHLIGHTS: [(&str, Role); 7] = [
    ("yellow", Role::Yellow),
    ("orange", Role::Orange),
    ("red", Role::Red),
    ("magenta", Role::Magenta),
    ("blue", Role::Blue),
    ("cyan", Role::Cyan),
    ("green", Role::Green),
];

pub static SETTINGS: [Setting; 6] = [
    Setting {
        name: "theme",
        about: "The colours of every screen",
        choices: || THEMES.iter().map(|theme| theme.name).collect(),
    },
    Setting {
        name: "highlight",
        about: "Marks what you are looking for; any colour such as ff8800 works too",
        choices: || HIGHLIGHTS.map(|(name, _)| name).into(),
    },
    Setting {
        name: "colors",
        about: "How many colours your terminal shows",
        choices: || vec!["auto", "truecolor", "256", "16", "none"],
    },
    Setting {
        name: "glyphs",
        about: "Choose ascii if lines and blocks look broken or too wide",
        choices: || vec!["auto", "unicode", "ascii"],
    },
    Setting {
        name: "controls",
        about: "Real-time movement; auto holds keys where your terminal can, else steers",
        choices: || vec!["auto", "steer", "step"],
    },
    Setting { name: "watchable", about: "Whether others may watch your runs", choices: || vec!["on", "off"] },
];

/// The values that a player has set, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    pub fn get(&self, setting: &Setting) -> &str {
        self.0.get(setting.name).map_or_else(|| (setting.choices)()[0], String::as_str)
    }

    /// Every setting with its value, in order.
    pub fn list(&self) -> impl Iterator<Item = (&'static str, &str)> {
        SETTINGS.iter().map(|setting| (setting.name, self.get(setting)))
    }

    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<&'static Setting> {
        let setting =
            SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name)).with_context(|| {
                let names = SETTINGS.each_ref().map(|setting| setting.name);
                format!("there is no setting {name:?}; there are {}", names.join(", "))
            })?;
        let choices = (setting.choices)();
        let is_color = setting.name == "highlight";
        let value =
            match (choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)), value.parse::<Rgb>()) {
                (Some(choice), _) => choice.to_string(),
                (None, Ok(color)) if is_color => color.to_string(),
                _ => {
                    let hex = if is_color { ", or six hex digits such as ff8800" } else { "" };
                    bail!("{} cannot be {value:?}; choose {}{hex}", setting.name, choices.join(", "))
                }
            };
        self.0.insert(setting.name.into(), value);
        Ok(setting)
    }

    fn chosen(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn look(&self, client: &Client) -> Look {
        let theme = Theme::named(self.chosen("theme")).unwrap_or(&THEMES[0]);
        let depth = match self.chosen("colors") {
            "truecolor" => Depth::True,
            "256" => Depth::Indexed,
            "16" => Depth::Basic,
            "none" => Depth::Mono,
            _ => client.depth(),
        };
        let glyphs = match self.chosen("glyphs") {
            "unicode" => Glyphs::Unicode,
            "ascii" => Glyphs::Ascii,
            _ => client.glyphs(),
        };
        let plain = Look::new(theme, None, depth, glyphs);
        let highlight = self.chosen("highlight");
        let named =
            HIGHLIGHTS.iter().find(|(name, _)| *name == highlight).map(|&(_, role)| plain.shade(role));
        Look::new(theme, named.or(highlight.parse().ok()), depth, glyphs)
    }

    /// The scheme to use on a terminal that does or does not report key `releases`.
    pub fn controls(&self, releases: bool) -> Controls {
        match self.chosen("controls") {
            "step" => Controls::Step,
            "steer" => Controls::Steer,
            _ if releases => Controls::Held,
            _ => Controls::Steer,
        }
    }

    pub fn watchable(&self) -> bool {
        self.chosen("watchable") != "off"
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    /// The lobby has offered a change of name.
    pub welcomed: bool,
    /// The level last played, by game.
    pub levels: BTreeMap<String, String>,
    /// The games whose tutorial they have finished.
    pub tutored: BTreeSet<String>,
    /// By game.
    pub prefs: BTreeMap<String, Prefs>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_win_over_the_terminal() {
        let mut settings = Settings::default();
        for (name, value) in
            [("Colors", "TRUECOLOR"), ("glyphs", "ascii"), ("highlight", "FF8800"), ("theme", "paper")]
        {
            settings.set(name, value).unwrap();
        }
        let look = settings.look(&Client::default());
        assert_eq!((look.depth, look.glyphs, look.theme.name), (Depth::True, Glyphs::Ascii, "paper"));
        assert_eq!(look.shade(Role::Highlight), Rgb(255, 136, 0));
    }

    #[test]
    fn a_wrong_value_lists_the_right_ones() {
        let error = Settings::default().set("controls", "ff8800").err().unwrap();
        assert_eq!(error.to_string(), "controls cannot be \"ff8800\"; choose auto, steer, step");
    }
}
