//! A game's description, laid out for the help screen, `info` and the docs.

use super::wrap;
use crate::game::{About, Binding, CUSTOM};
use unicode_width::UnicodeWidthStr;

pub const COMMON_KEYS: [Binding; 4] = [
    Binding::new("p", "pause"),
    Binding::new("?", "help"),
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
            rows: rows.into_iter().map(|(label, text)| (label.to_string(), text.to_string())).collect(),
        }
    }

    /// The rows as lines of `width`: each a padded label and a piece of text.
    pub fn lines(&self, width: usize) -> Vec<(String, String)> {
        let widest = self.rows.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
        let indent = if widest == 0 { 0 } else { widest + 2 };
        let mut lines = Vec::new();
        for (label, text) in &self.rows {
            let labels = std::iter::once(label.as_str()).chain(std::iter::repeat(""));
            let padded = labels.map(|label| format!("{label}{}", " ".repeat(indent - label.width())));
            lines.extend(padded.zip(wrap(text, width.saturating_sub(indent))));
        }
        lines
    }
}

pub fn manual(about: &About) -> Vec<Section> {
    let prose = |heading, text| Section::new(heading, [("", text)]);
    let levels = about.levels.iter().map(|level| {
        (
            level.name,
            format!("{}{}", level.about, if level.name == about.default_level { " (default)" } else { "" }),
        )
    });
    vec![
        prose("Goal", about.objective),
        Section::new(
            "Keys",
            about.controls.iter().chain(&COMMON_KEYS).map(|binding| (binding.keys, binding.does)),
        ),
        Section::new("Rules", about.rules.iter().map(|rule| ("-", rule))),
        Section::new("Levels", levels.chain(about.custom.iter().map(|custom| (CUSTOM, custom.about.into())))),
        prose("Scoring", about.scoring),
        prose("Game over", about.game_over),
        prose("How boards are made", about.generation),
        Section::new("What is measured", about.metrics.iter().copied()),
    ]
}
