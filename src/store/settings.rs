//! What a player has chosen: their settings, and the habits that the arcade remembers for them.

use crate::game::{Choice, Controls, Game, Prefs};
use crate::term::{Client, Depth, Glyphs, Layout, Look, Rgb, Role, THEMES, Theme};
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const HIGHLIGHTS: [(&str, Role); 7] = [
    ("yellow", Role::Yellow),
    ("orange", Role::Orange),
    ("red", Role::Red),
    ("magenta", Role::Magenta),
    ("blue", Role::Blue),
    ("cyan", Role::Cyan),
    ("green", Role::Green),
];
const SWITCH: &[&str] = &["on", "off"];

static THEME: Choice = Choice {
    name: "theme",
    about: "The colours of every screen",
    values: &["tokyo-night", "ember", "phosphor", "paper", "colorblind"],
};
pub static HIGHLIGHT: Choice = Choice {
    name: "highlight",
    about: "Marks what you are looking for; any colour such as ff8800 works too",
    values: &[
        "yellow", "orange", "red", "magenta", "blue", "cyan", "green",
    ],
};
static OTHERS: [Choice; 7] = [
    Choice {
        name: "colors",
        about: "How many colours your terminal shows",
        values: &["auto", "truecolor", "256", "16", "none"],
    },
    Choice {
        name: "glyphs",
        about: "Choose ascii if lines and blocks look broken or too wide",
        values: &["auto", "unicode", "ascii"],
    },
    Choice {
        name: "controls",
        about: "Real-time movement: auto walks while a key is held",
        values: &["auto", "steer", "step"],
    },
    Choice {
        name: "layout",
        about: "Your keyboard, so that keys keep their places",
        values: &["qwerty", "azerty", "dvorak", "colemak"],
    },
    Choice {
        name: "mouse",
        about: "Off lets you select text without Shift",
        values: SWITCH,
    },
    Choice {
        name: "watchable",
        about: "Whether others may watch your runs",
        values: SWITCH,
    },
    Choice {
        name: "invitations",
        about: "Whether others may invite you to their tables",
        values: SWITCH,
    },
];

/// The arcade's own settings, and then those of `games`.
pub fn all_settings(games: &[&dyn Game]) -> Vec<&'static Choice> {
    let own = [&THEME, &HIGHLIGHT].into_iter().chain(&OTHERS);
    own.chain(games.iter().flat_map(|game| game.about().choices))
        .collect()
}

/// Stored, listed and set as the words of [`all_settings`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    theme: Option<String>,
    highlight: Option<String>,
    colors: Colors,
    glyphs: Lettering,
    pub controls: Movement,
    pub layout: Layout,
    pub mouse: Switch,
    pub watchable: Switch,
    pub invitations: Switch,
    #[serde(flatten)]
    of_games: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Colors {
    #[default]
    Auto,
    Truecolor,
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Lettering {
    #[default]
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Movement {
    #[default]
    Auto,
    Steer,
    Step,
}

impl Movement {
    pub fn scheme(self) -> Controls {
        match self {
            Self::Auto => Controls::Held,
            Self::Steer => Controls::Steer,
            Self::Step => Controls::Step,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Switch {
    #[default]
    On,
    Off,
}

impl Switch {
    pub fn is_on(self) -> bool {
        self == Self::On
    }
}

/// A value that its setting can take.
#[derive(Clone, Debug)]
pub struct Selection {
    pub setting: &'static Choice,
    pub value: String,
}

impl Selection {
    pub fn new(games: &[&dyn Game], name: &str, value: &str) -> anyhow::Result<Self> {
        let all = all_settings(games);
        let setting = *all
            .iter()
            .find(|setting| setting.name.eq_ignore_ascii_case(name))
            .with_context(|| {
                let names: Vec<_> = all.iter().map(|setting| setting.name).collect();
                format!(
                    "there is no setting {name:?}; there are {}",
                    names.join(", ")
                )
            })?;
        let is_color = std::ptr::eq(setting, &HIGHLIGHT);
        let value = match (
            setting
                .values
                .iter()
                .find(|known| known.eq_ignore_ascii_case(value)),
            value.parse::<Rgb>(),
        ) {
            (Some(known), _) => known.to_string(),
            (None, Ok(color)) if is_color => color.to_string(),
            _ => {
                let hex = if is_color {
                    ", or six hex digits such as ff8800"
                } else {
                    ""
                };
                bail!(
                    "{} cannot be {value:?}; choose {}{hex}",
                    setting.name,
                    setting.values.join(", ")
                )
            }
        };
        Ok(Self { setting, value })
    }
}

impl Settings {
    pub fn get(&self, setting: &Choice) -> String {
        serde_json::json!(self)[setting.name]
            .as_str()
            .unwrap_or(setting.values[0])
            .into()
    }

    /// The position of the value of one of a game's own choices.
    pub fn chosen(&self, choice: &Choice) -> usize {
        let value = self.of_games.get(choice.name);
        choice
            .values
            .iter()
            .position(|known| value.is_some_and(|value| value == known))
            .unwrap_or(0)
    }

    pub fn select(&mut self, Selection { setting, value }: &Selection) {
        let mut words = serde_json::json!(self);
        words[setting.name] = value.as_str().into();
        *self =
            serde_json::from_value(words).expect("each listed value is one that its type reads");
    }

    pub fn look(&self, client: &Client) -> Look {
        let theme = self
            .theme
            .as_deref()
            .and_then(Theme::named)
            .unwrap_or(&THEMES[0]);
        let depth = match self.colors {
            Colors::Auto => client.depth(),
            Colors::Truecolor => Depth::True,
            Colors::Indexed => Depth::Indexed,
            Colors::Basic => Depth::Basic,
            Colors::None => Depth::Mono,
        };
        let glyphs = match self.glyphs {
            Lettering::Auto => client.glyphs(),
            Lettering::Unicode => Glyphs::Unicode,
            Lettering::Ascii => Glyphs::Ascii,
        };
        let plain = Look::new(theme, None, depth, glyphs);
        let highlight = self.highlight.as_deref().unwrap_or_default();
        let named = HIGHLIGHTS
            .iter()
            .find(|(name, _)| *name == highlight)
            .map(|&(_, role)| plain.shade(role));
        Look::new(theme, named.or(highlight.parse().ok()), depth, glyphs)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UiState {
    /// The lobby has offered a change of name.
    pub welcomed: bool,
    /// The level last played, by game.
    pub levels: BTreeMap<String, String>,
    /// The hero last played, by game.
    pub heroes: BTreeMap<String, String>,
    /// The games whose tutorial they have finished.
    pub tutored: BTreeSet<String>,
    /// By game.
    pub prefs: BTreeMap<String, Prefs>,
    /// They have been shown the news from before this many seconds after 1970.
    pub news_seen: i64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;

    #[test]
    fn every_listed_value_can_be_set_and_the_first_is_the_default() {
        for setting in all_settings(GAMES) {
            let mut settings = Settings::default();
            assert_eq!(settings.get(setting), setting.values[0]);
            for value in setting.values {
                settings.select(&Selection::new(GAMES, setting.name, value).unwrap());
                assert_eq!(settings.get(setting), *value);
            }
        }
        assert_eq!(THEME.values, THEMES.each_ref().map(|theme| theme.name));
        assert_eq!(HIGHLIGHT.values, HIGHLIGHTS.map(|(name, _)| name));
    }

    #[test]
    fn settings_win_over_the_terminal() {
        let mut settings = Settings::default();
        for (name, value) in [
            ("Colors", "TRUECOLOR"),
            ("glyphs", "ascii"),
            ("highlight", "FF8800"),
            ("theme", "paper"),
        ] {
            settings.select(&Selection::new(GAMES, name, value).unwrap());
        }
        let look = settings.look(&Client::default());
        assert_eq!(
            (look.depth, look.glyphs, look.theme.name),
            (Depth::True, Glyphs::Ascii, "paper")
        );
        assert_eq!(look.shade(Role::Highlight), Rgb(255, 136, 0));
    }

    #[test]
    fn a_wrong_value_lists_the_right_ones() {
        let error = Selection::new(GAMES, "controls", "ff8800").unwrap_err();
        assert_eq!(
            error.to_string(),
            "controls cannot be \"ff8800\"; choose auto, steer, step"
        );
    }
}
