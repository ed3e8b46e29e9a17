//! What a client says about its terminal, and what follows from it.

use super::{Depth, Glyphs};
use ratatui::layout::Size;

/// The arcade's own screens fit in a window of this size. A game may need more.
pub const MIN_WINDOW: Size = Size::new(40, 20);
/// The size of recordings, and of a window whose size the client does not report.
pub const DEFAULT_WINDOW: Size = Size::new(80, 24);
/// Larger windows are used only this far, which bounds the memory that a viewer takes.
const MAX_WINDOW: Size = Size::new(300, 100);

/// The size to draw for a window that claims this one. Zero means unknown.
pub fn window_size(columns: u32, rows: u32) -> Size {
    let fit = |claimed: u32, unknown: u16, max: u16| match claimed {
        0 => unknown,
        _ => claimed.min(max.into()) as u16,
    };
    Size::new(
        fit(columns, DEFAULT_WINDOW.width, MAX_WINDOW.width),
        fit(rows, DEFAULT_WINDOW.height, MAX_WINDOW.height),
    )
}

/// Parts of the `TERM` names of terminals that have 24-bit colour.
const TRUE_COLOR_TERMS: [&str; 8] = [
    "direct",
    "truecolor",
    "kitty",
    "ghostty",
    "alacritty",
    "foot",
    "wezterm",
    "contour",
];
/// Parts of the `TERM` names of terminals that have 16 colours, unless the name also has `256`.
const BASIC_COLOR_TERMS: [&str; 5] = ["linux", "ansi", "color", "cons25", "cygwin"];

/// What the client's terminal can do, as told by its `TERM` and environment variables. The server's
/// own environment is never read.
#[derive(Clone, Copy, Debug)]
pub struct Client {
    /// What `TERM` alone implies. The variables below may override these two.
    term_depth: Depth,
    term_glyphs: Glyphs,
    is_linux_console: bool,
    is_legacy: bool,
    /// From `COLORTERM`.
    true_color: bool,
    /// From `NO_COLOR`.
    no_color: bool,
    /// From `LC_ALL`, `LC_CTYPE` and `LANG`: the first one that is set decides.
    locales: [Option<Glyphs>; 3],
}

impl Default for Client {
    fn default() -> Self {
        Self {
            term_depth: Depth::Indexed,
            term_glyphs: Glyphs::Unicode,
            is_linux_console: false,
            is_legacy: false,
            true_color: false,
            no_color: false,
            locales: [None; 3],
        }
    }
}

/// `dumb`, or a DEC model such as `vt100`. These have neither colour nor Unicode.
fn is_legacy_term(term: &str) -> bool {
    let model = term.strip_prefix("vt");
    term == "dumb" || model.is_some_and(|model| model.starts_with(char::is_numeric))
}

fn depth_of_term(term: &str) -> Depth {
    let contains_any = |parts: &[&str]| parts.iter().any(|part| term.contains(part));
    if is_legacy_term(term) || term.ends_with("-m") || term.contains("-mono") {
        return Depth::Mono;
    }
    if contains_any(&TRUE_COLOR_TERMS) {
        return Depth::True;
    }
    if !term.contains("256") && contains_any(&BASIC_COLOR_TERMS) {
        return Depth::Basic;
    }
    // Plain `xterm` too: PuTTY announces that, and has 256 colours.
    Depth::Indexed
}

/// What a locale such as `en_US.UTF-8` implies. An empty one counts as not set.
fn glyphs_of_locale(locale: &str) -> Option<Glyphs> {
    if locale.is_empty() {
        return None;
    }
    let is_utf8 = locale.to_ascii_lowercase().contains("utf");
    // A bare language, such as `en_US`, says nothing about the terminal's encoding.
    let names_encoding = locale.contains('.') || matches!(locale, "C" | "POSIX");
    if names_encoding && !is_utf8 {
        Some(Glyphs::Ascii)
    } else {
        Some(Glyphs::Unicode)
    }
}

impl Client {
    pub fn set_term(&mut self, term: &str) {
        self.is_linux_console = term.starts_with("linux");
        self.term_depth = depth_of_term(term);
        self.is_legacy = is_legacy_term(term);
        self.term_glyphs = if self.is_legacy {
            Glyphs::Ascii
        } else {
            Glyphs::Unicode
        };
    }

    pub fn set_variable(&mut self, name: &str, value: &str) {
        match name {
            "COLORTERM" => self.true_color = matches!(value, "truecolor" | "24bit"),
            "NO_COLOR" => self.no_color = !value.is_empty(),
            "LC_ALL" => self.locales[0] = glyphs_of_locale(value),
            "LC_CTYPE" => self.locales[1] = glyphs_of_locale(value),
            "LANG" => self.locales[2] = glyphs_of_locale(value),
            _ => {}
        }
    }

    /// The Linux console, which has no bright backgrounds.
    pub fn is_console(&self) -> bool {
        self.is_linux_console
    }

    /// Whether it may be sent a title or a notification. A terminal that has no window might print them.
    pub fn has_window(&self) -> bool {
        !self.is_linux_console && !self.is_legacy
    }

    pub fn depth(&self) -> Depth {
        if self.no_color {
            return Depth::Mono;
        }
        if self.true_color {
            return Depth::True;
        }
        self.term_depth
    }

    pub fn glyphs(&self) -> Glyphs {
        match self.locales.into_iter().flatten().next() {
            Some(Glyphs::Ascii) => Glyphs::Ascii,
            _ => self.term_glyphs,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminals_get_what_they_can_show() {
        use {Depth::*, Glyphs::*};
        let cases: [(&str, &[(&str, &str)], _); 9] = [
            ("xterm-256color", &[], (Indexed, Unicode)),
            ("xterm", &[("LANG", "en_US.UTF-8")], (Indexed, Unicode)),
            ("xterm-kitty", &[], (True, Unicode)),
            (
                "tmux-256color",
                &[("COLORTERM", "truecolor")],
                (True, Unicode),
            ),
            ("xterm-kitty", &[("NO_COLOR", "1")], (Mono, Unicode)),
            ("linux", &[], (Basic, Unicode)),
            ("vt100", &[("LANG", "C.UTF-8")], (Mono, Ascii)),
            (
                "vte-256color",
                &[("LC_ALL", "C"), ("LANG", "C.utf8")],
                (Indexed, Ascii),
            ),
            (
                "xterm-16color",
                &[("LANG", "de_DE.ISO-8859-1")],
                (Basic, Ascii),
            ),
        ];
        for (term, variables, expected) in cases {
            let mut client = Client::default();
            client.set_term(term);
            for (name, value) in variables {
                client.set_variable(name, value);
            }
            assert_eq!(
                (client.depth(), client.glyphs()),
                expected,
                "{term} {variables:?}"
            );
        }
    }

    #[test]
    fn consoles_have_no_window() {
        for (term, has_window) in [("xterm", true), ("linux", false), ("vt100", false)] {
            let mut client = Client::default();
            client.set_term(term);
            assert_eq!(client.has_window(), has_window, "{term}");
        }
    }

    #[test]
    fn window_sizes_are_bounded() {
        assert_eq!(window_size(0, 0), DEFAULT_WINDOW);
        assert_eq!(window_size(1, 1), Size::new(1, 1));
        assert_eq!(window_size(65_536, u32::MAX), MAX_WINDOW);
    }
}
