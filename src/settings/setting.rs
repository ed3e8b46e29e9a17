//! The list of settings, with the name, help text and values of each.

use crate::game::{Game, GameSetting};
use crate::term::Rgb;
use anyhow::bail;

const ON_OR_OFF: &[&str] = &["on", "off"];

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Theme,
    Highlight,
    Colors,
    Glyphs,
    Controls,
    Layout,
    Mouse,
    Clock,
    Watchable,
    Invitations,
    Alerts,
    /// One that a game declares in its `GameSpec`.
    OfGame(&'static GameSetting),
}

/// The arcade's own settings, and then those of `games`.
pub fn all_settings(games: &[&dyn Game]) -> Vec<Setting> {
    let mut settings = vec![
        Setting::Theme,
        Setting::Highlight,
        Setting::Colors,
        Setting::Glyphs,
        Setting::Controls,
        Setting::Layout,
        Setting::Mouse,
        Setting::Clock,
        Setting::Watchable,
        Setting::Invitations,
        Setting::Alerts,
    ];
    for game in games {
        settings.extend(game.spec().choices.iter().map(Setting::OfGame));
    }
    settings
}

impl Setting {
    /// As in `set NAME VALUE`.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub fn help(self) -> &'static str {
        self.description().about
    }

    /// The first is the default.
    pub fn values(self) -> &'static [&'static str] {
        self.description().values
    }

    /// Whether it takes any colour in hex, besides its listed values.
    pub fn takes_color(self) -> bool {
        matches!(self, Self::Highlight)
    }

    fn description(self) -> &'static GameSetting {
        match self {
            Self::Theme => &GameSetting {
                name: "theme",
                about: "The colours of every screen",
                values: &[
                    "tokyo-night",
                    "ember",
                    "phosphor",
                    "paper",
                    "colorblind",
                    "terminal",
                ],
            },
            Self::Highlight => &GameSetting {
                name: "highlight",
                about: "Marks what you are looking for; any colour such as ff8800 works too",
                values: &[
                    "yellow", "orange", "red", "magenta", "blue", "cyan", "green",
                ],
            },
            Self::Colors => &GameSetting {
                name: "colors",
                about: "How many colours your terminal shows",
                values: &["auto", "truecolor", "256", "16", "none"],
            },
            Self::Glyphs => &GameSetting {
                name: "glyphs",
                about: "Choose ascii if lines and blocks look broken or too wide",
                values: &["auto", "unicode", "ascii"],
            },
            Self::Controls => &GameSetting {
                name: "controls",
                about: "Real-time movement: auto walks while a key is held",
                values: &["auto", "steer", "step"],
            },
            Self::Layout => &GameSetting {
                name: "layout",
                about: "Your keyboard, so that keys keep their places",
                values: &["qwerty", "azerty", "dvorak", "colemak"],
            },
            Self::Mouse => &GameSetting {
                name: "mouse",
                about: "Off lets you select text without Shift",
                values: ON_OR_OFF,
            },
            Self::Clock => &GameSetting {
                name: "clock",
                about: "Off hides a puzzle's running clock; the result still gives the time",
                values: ON_OR_OFF,
            },
            Self::Watchable => &GameSetting {
                name: "watchable",
                about: "Whether others may watch your runs",
                values: ON_OR_OFF,
            },
            Self::Invitations => &GameSetting {
                name: "invitations",
                about: "Whether others may invite you to their tables",
                values: ON_OR_OFF,
            },
            Self::Alerts => &GameSetting {
                name: "alerts",
                about: "The bell, notifications and the window's title",
                values: ON_OR_OFF,
            },
            Self::OfGame(choice) => choice,
        }
    }
}

/// A setting, and a value that it can take.
#[derive(Clone, Debug)]
pub struct SettingValue {
    pub setting: Setting,
    pub value: String,
}

impl SettingValue {
    /// Reads what a player typed, ignoring case.
    pub fn new(games: &[&dyn Game], name: &str, value: &str) -> anyhow::Result<Self> {
        let setting = find_setting(games, name)?;
        let value = parse_value(setting, value)?;
        Ok(Self { setting, value })
    }
}

fn find_setting(games: &[&dyn Game], name: &str) -> anyhow::Result<Setting> {
    let settings = all_settings(games);
    for &setting in &settings {
        if setting.name().eq_ignore_ascii_case(name) {
            return Ok(setting);
        }
    }
    let names: Vec<_> = settings.into_iter().map(Setting::name).collect();
    bail!(
        "there is no setting {name:?}; there are {}",
        names.join(", ")
    )
}

fn parse_value(setting: Setting, typed: &str) -> anyhow::Result<String> {
    for listed in setting.values() {
        if listed.eq_ignore_ascii_case(typed) {
            return Ok(listed.to_string());
        }
    }

    let mut allowed = setting.values().join(", ");
    if setting.takes_color() {
        if let Ok(color) = typed.parse::<Rgb>() {
            return Ok(color.to_string());
        }
        allowed += ", or six hex digits such as ff8800";
    }
    bail!("{} cannot be {typed:?}; choose {allowed}", setting.name())
}
