//! A game's description, laid out for the help screen, `info` and the docs.

use crate::game::{Binding, CUSTOM, GameSpec, Keymap, Medal};
use crate::words::wrap;
use unicode_width::UnicodeWidthStr;

pub const COMMON_KEYS: [Binding; 5] = [
    Binding::new("p", "pause"),
    Binding::new("?", "help"),
    Binding::new(":q, ZZ", "save and go back, except in a fight"),
    Binding::new("Ctrl-L", "redraw the screen"),
    Binding::new("Ctrl-C", "save and disconnect"),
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
            let is_long = label.width() + 1 > indent.max(1);
            lines.extend(
                wrap(if is_long { label } else { "" }, width)
                    .into_iter()
                    .map(|label| (label, String::new())),
            );
            let label = if is_long { &String::new() } else { label };
            let labels = std::iter::once(label.as_str()).chain(std::iter::repeat(""));
            let padded =
                labels.map(|label| format!("{label}{}", " ".repeat(indent - label.width())));
            lines.extend(padded.zip(wrap(text, width.saturating_sub(indent))));
        }
        lines
    }
}

pub fn manual(about: &GameSpec, keys: &Keymap) -> Vec<Section> {
    let prose = |heading, text| Section::new(heading, [("", text)]);
    let levels = about.levels.iter().map(|level| {
        (
            level.name,
            format!(
                "{}{}",
                level.about,
                if level.name == about.default_level {
                    " (default)"
                } else {
                    ""
                }
            ),
        )
    });
    let marks = about.ranked_levels().map(|level| {
        let marks = Medal::marks(level, about.ranking)
            .map(|(medal, mark)| format!("{} {}", medal.name(), mark.round()));
        (level.name, marks.collect::<Vec<_>>().join(", "))
    });
    let mut sections = vec![
        prose("Goal", about.objective),
        Section::new(
            "Keys",
            about
                .controls
                .iter()
                .chain(&COMMON_KEYS)
                .map(|binding| (keys.spell(binding.keys), keys.spell(binding.does))),
        ),
        Section::new(
            "Rules",
            about.rules.iter().map(|rule| ("-", keys.spell(rule))),
        ),
        Section::new(
            "Levels",
            levels.chain(
                about
                    .custom
                    .iter()
                    .map(|custom| (CUSTOM, custom.about.into())),
            ),
        ),
        prose("Scoring", about.scoring),
        Section::new("Medals", marks),
        prose("Game over", about.game_over),
        prose("How boards are made", about.generation),
        Section::new("What is measured", about.metrics.iter().copied()),
        Section::new(
            "Achievements",
            about.achievements.iter().map(|it| (it.title, it.about)),
        ),
    ];
    sections.retain(|section| !section.rows.is_empty());
    sections
}
