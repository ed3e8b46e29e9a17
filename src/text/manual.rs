//! A game's description, laid out for the help screen, `info` and the docs.

use crate::competition::Medal;
use crate::game::{CUSTOM, GameSpec, KeyHelp, Keymap};
use crate::words::wrap;
use unicode_width::UnicodeWidthStr;

pub const COMMON_KEYS: [KeyHelp; 5] = [
    KeyHelp::new("p", "pause"),
    KeyHelp::new("?", "help"),
    KeyHelp::new(":q, ZZ", "save and go back, except in a fight"),
    KeyHelp::new("Ctrl-L", "redraw the screen"),
    KeyHelp::new("Ctrl-C", "save and disconnect"),
];

pub struct Section {
    pub heading: &'static str,
    /// A label, which may be empty, and its text.
    pub rows: Vec<(String, String)>,
}

impl Section {
    pub fn new<L: ToString, T: ToString>(
        heading: &'static str,
        rows: impl IntoIterator<Item = (L, T)>,
    ) -> Self {
        Self {
            heading,
            rows: rows
                .into_iter()
                .map(|(label, text)| (label.to_string(), text.to_string()))
                .collect(),
        }
    }

    /// The rows as lines of `width`: each a padded label and a piece of text.
    pub fn lines(&self, width: usize) -> Vec<(String, String)> {
        let widest = self
            .rows
            .iter()
            .map(|(label, _)| label.width())
            .max()
            .unwrap_or(0);
        let indent = if widest == 0 {
            0
        } else {
            (widest + 2).min(width / 2)
        };
        let mut lines = Vec::new();
        for (label, text) in &self.rows {
            // A label that is too long for a narrow window gets lines of its own.
            let mut label = label.as_str();
            if label.width() >= indent.max(1) {
                for line in wrap(label, width) {
                    lines.push((line, String::new()));
                }
                label = "";
            }
            for line in wrap(text, width.saturating_sub(indent)) {
                let padding = " ".repeat(indent - label.width());
                lines.push((format!("{label}{padding}"), line));
                label = "";
            }
        }
        lines
    }
}

/// The sections of a game's manual, with its keys named as the player has bound them.
pub fn manual(spec: &GameSpec, keys: &Keymap) -> Vec<Section> {
    let prose = |heading, text| Section::new(heading, [("", text)]);
    let bindings = spec.controls.iter().chain(&COMMON_KEYS);
    let key_rows = bindings.map(|binding| {
        (
            keys.fill_in_keys(binding.keys),
            keys.fill_in_keys(binding.effect),
        )
    });
    let rules = spec.rules.iter().map(|rule| ("-", keys.fill_in_keys(rule)));
    let achievements = spec
        .achievements
        .iter()
        .map(|achievement| (achievement.title, achievement.about));

    let mut sections = vec![
        prose("Goal", spec.objective),
        Section::new("Keys", key_rows),
        Section::new("Rules", rules),
        levels_section(spec),
        Section::new("Scoring", [("", keys.fill_in_keys(spec.scoring))]),
        medals_section(spec),
        prose("Game over", spec.game_over),
        prose("How boards are made", spec.generation),
        Section::new("What is measured", spec.metrics.iter().copied()),
        Section::new("Achievements", achievements),
    ];
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn levels_section(spec: &GameSpec) -> Section {
    let mut rows = Vec::new();
    for level in spec.levels {
        let mut text = level.about.to_string();
        if level.name == spec.default_level {
            text += " (default)";
        }
        rows.push((level.name, text));
    }
    if let Some(custom) = &spec.custom {
        rows.push((CUSTOM, custom.about.into()));
    }
    Section::new("Levels", rows)
}

fn medals_section(spec: &GameSpec) -> Section {
    let rows = spec.ranked_levels().map(|level| {
        let marks: Vec<_> = Medal::marks(level, spec.ranking)
            .map(|(medal, mark)| format!("{} {}", medal.name(), mark.short_text()))
            .collect();
        (level.name, marks.join(", "))
    });
    Section::new("Medals", rows)
}
