//! What a player has chosen: their settings, and what the screens remember for them.

mod setting;
mod ui_state;

pub use setting::{Setting, SettingValue, all_settings};
pub use ui_state::UiState;

use crate::game::{Controls, GameSetting};
use crate::term::{Client, Depth, Glyphs, KeyboardLayout, Look, Role, THEMES, Theme};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The highlights that have names, each with the theme's colour that it stands for.
const HIGHLIGHTS: [(&str, Role); 7] = [
    ("yellow", Role::Yellow),
    ("orange", Role::Orange),
    ("red", Role::Red),
    ("magenta", Role::Magenta),
    ("blue", Role::Blue),
    ("cyan", Role::Cyan),
    ("green", Role::Green),
];

// Each enum's variants, in the order of the words in `Setting::values`.
const COLORS: &[Colors] = &[
    Colors::Auto,
    Colors::Truecolor,
    Colors::Indexed,
    Colors::Basic,
    Colors::None,
];
const GLYPHS: &[GlyphSet] = &[GlyphSet::Auto, GlyphSet::Unicode, GlyphSet::Ascii];
const MOVEMENTS: &[Movement] = &[Movement::Auto, Movement::Steer, Movement::Step];
const LAYOUTS: &[KeyboardLayout] = &[
    KeyboardLayout::Qwerty,
    KeyboardLayout::Azerty,
    KeyboardLayout::Dvorak,
    KeyboardLayout::Colemak,
];
const SWITCHES: &[Switch] = &[Switch::On, Switch::Off];

/// One player's settings. They are stored as a JSON object of the words that `set` takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    theme: Option<String>,
    highlight: Option<String>,
    colors: Colors,
    glyphs: GlyphSet,
    pub controls: Movement,
    pub layout: KeyboardLayout,
    pub mouse: Switch,
    pub clock: Switch,
    pub watchable: Switch,
    pub invitations: Switch,
    pub alerts: Switch,
    /// The values of the games' own settings, by name.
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
enum GlyphSet {
    #[default]
    Auto,
    Unicode,
    Ascii,
}

/// How keys move a hero in a real-time game.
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

impl Settings {
    /// The setting's value, as the word that `set` takes.
    pub fn get(&self, setting: Setting) -> &str {
        let default = setting.values()[0];
        match setting {
            Setting::Theme => self.theme.as_deref().unwrap_or(default),
            Setting::Highlight => self.highlight.as_deref().unwrap_or(default),
            Setting::Colors => to_word(setting, COLORS, self.colors),
            Setting::Glyphs => to_word(setting, GLYPHS, self.glyphs),
            Setting::Controls => to_word(setting, MOVEMENTS, self.controls),
            Setting::Layout => to_word(setting, LAYOUTS, self.layout),
            Setting::Mouse => to_word(setting, SWITCHES, self.mouse),
            Setting::Clock => to_word(setting, SWITCHES, self.clock),
            Setting::Watchable => to_word(setting, SWITCHES, self.watchable),
            Setting::Invitations => to_word(setting, SWITCHES, self.invitations),
            Setting::Alerts => to_word(setting, SWITCHES, self.alerts),
            Setting::OfGame(choice) => self
                .of_games
                .get(choice.name)
                .map_or(default, String::as_str),
        }
    }

    /// The index in `choice.values` of the player's value for one of a game's own settings.
    pub fn chosen(&self, choice: &GameSetting) -> usize {
        let Some(value) = self.of_games.get(choice.name) else {
            return 0;
        };
        choice
            .values
            .iter()
            .position(|listed| listed == value)
            .unwrap_or(0)
    }

    pub fn select(&mut self, selection: &SettingValue) {
        let value = selection.value.clone();
        match selection.setting {
            Setting::Theme => self.theme = Some(value),
            Setting::Highlight => self.highlight = Some(value),
            Setting::Colors => self.colors = to_variant(selection, COLORS),
            Setting::Glyphs => self.glyphs = to_variant(selection, GLYPHS),
            Setting::Controls => self.controls = to_variant(selection, MOVEMENTS),
            Setting::Layout => self.layout = to_variant(selection, LAYOUTS),
            Setting::Mouse => self.mouse = to_variant(selection, SWITCHES),
            Setting::Clock => self.clock = to_variant(selection, SWITCHES),
            Setting::Watchable => self.watchable = to_variant(selection, SWITCHES),
            Setting::Invitations => self.invitations = to_variant(selection, SWITCHES),
            Setting::Alerts => self.alerts = to_variant(selection, SWITCHES),
            Setting::OfGame(choice) => {
                self.of_games.insert(choice.name.into(), value);
            }
        }
    }

    /// The colours and glyphs to draw with. A setting of `auto` follows the client's terminal.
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
            GlyphSet::Auto => client.glyphs(),
            GlyphSet::Unicode => Glyphs::Unicode,
            GlyphSet::Ascii => Glyphs::Ascii,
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

fn to_word<T: PartialEq>(setting: Setting, variants: &[T], value: T) -> &'static str {
    let index = variants.iter().position(|variant| *variant == value);
    setting.values()[index.expect("every variant is listed")]
}

fn to_variant<T: Copy>(selection: &SettingValue, variants: &[T]) -> T {
    let words = selection.setting.values();
    let index = words.iter().position(|word| *word == selection.value);
    variants[index.expect("a selection holds a listed value")]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;
    use crate::term::Rgb;

    #[test]
    fn every_listed_value_can_be_set_and_the_first_is_the_default() {
        for setting in all_settings(GAMES) {
            let mut settings = Settings::default();
            assert_eq!(settings.get(setting), setting.values()[0]);
            for value in setting.values() {
                settings.select(&SettingValue::new(GAMES, setting.name(), value).unwrap());
                assert_eq!(settings.get(setting), *value);
                let stored = serde_json::json!(settings);
                assert_eq!(stored[setting.name()], *value);
            }
        }
        assert_eq!(
            Setting::Theme.values(),
            THEMES.each_ref().map(|theme| theme.name)
        );
        assert_eq!(
            Setting::Highlight.values(),
            HIGHLIGHTS.map(|(name, _)| name)
        );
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
            settings.select(&SettingValue::new(GAMES, name, value).unwrap());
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
        let error = SettingValue::new(GAMES, "controls", "ff8800").unwrap_err();
        assert_eq!(
            error.to_string(),
            "controls cannot be \"ff8800\"; choose auto, steer, step"
        );
    }
}
