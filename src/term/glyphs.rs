//! What stands in for Unicode on terminals that lack it.

/// The characters that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    Ascii,
}

impl Glyphs {
    /// `char` itself if the terminal can show it, or else the ASCII character that looks most like it.
    pub fn fit(self, char: char) -> char {
        if self == Self::Unicode || char.is_ascii() {
            return char;
        }
        match char {
            '─' | '━' | '╌' | '┄' | '–' | '—' | '−' | '╴' | '╶' => '-',
            '═' => '=',
            '│' | '┃' | '║' | '╎' | '┆' | '▏' | '▕' | '▌' | '▐' => '|',
            '\u{2500}'..='\u{257f}' | '✓' | '±' => '+',
            '░' | '·' | '…' | '∙' | '▂' => '.',
            '▁' => '_',
            '▒' | '▃' | '▄' => ':',
            '\u{2580}'..='\u{259f}' | '■' => '#',
            '←' | '◀' | '◂' | '‹' | '«' => '<',
            '→' | '▶' | '▸' | '›' | '»' => '>',
            '↑' | '▲' | '▴' => '^',
            '↓' | '▼' | '▾' => 'v',
            '↖' | '↘' => '\\',
            '↗' | '↙' => '/',
            '•' | '●' | '◆' | '★' | '♥' | '✦' => '*',
            '○' | '◇' | '☆' | '♡' | '□' => 'o',
            '×' | '✗' => 'x',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => '?',
        }
    }
}
