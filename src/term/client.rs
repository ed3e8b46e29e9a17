//! What a client says about its terminal, and what follows from it.

use super::{Depth, Glyphs};
use ratatui::layout::Size;

/// The arcade's own screens fit in a window of this size. A game may need more.
pub const SMALLEST: Size = Size::new(40, 20);
/// For casts, and for a window that does not say.
pub const USUAL: Size = Size::new(80, 24);
/// Larger windows are used only this far, which bounds the memory that a viewer takes.
const LARGEST: Size = Size::new(300, 100);

/// The size to draw for a window that claims this one. Zero means unknown.
pub fn window_size(columns: u32, rows: u32) -> Size {
    let fit = |claimed: u32, unknown: u16, most: u16| match claimed {
        0 => unknown,
        _ => claimed.min(most.into()) as u16,
    };
    Size::new(
        fit(columns, USUAL.width, LARGEST.width),
        fit(rows, USUAL.height, LARGEST.height),
    )
}

/// The client's `TERM` and environment, reduced to what matters. The server's own are never read.
#[derive(Clone, Copy, Debug)]
pub struct Client {
    depth: Depth,
    glyphs: Glyphs,
    true_color: bool,
    no_color: bool,
    console: bool,
    /// From `LC_ALL`, `LC_CTYPE` and `LANG`: the first one that is set decides.
    locales: [Option<Glyphs>; 3],
}

impl Default for Client {
    fn default() -> Self {
        Self {
            depth: Depth::Indexed,
            glyphs: Glyphs::Unicode,
            true_color: false,
            no_color: false,
            console: false,
            locales: [None; 3],
        }
    }
}

impl Client {
    pub fn set_term(&mut self, term: &str) {
        let has = |parts: &[&str]| parts.iter().any(|part| term.contains(part));
        let antique = term == "dumb"
            || term
                .strip_prefix("vt")
                .is_some_and(|model| model.starts_with(char::is_numeric));
        self.console = term.starts_with("linux");
        self.glyphs = if antique {
            Glyphs::Ascii
        } else {
            Glyphs::Unicode
        };
        self.depth = if antique || term.ends_with("-m") || has(&["-mono"]) {
            Depth::Mono
        } else if has(&[
            "direct",
            "truecolor",
            "kitty",
            "ghostty",
            "alacritty",
            "foot",
            "wezterm",
            "contour",
        ]) {
            Depth::True
        } else if !has(&["256"]) && has(&["linux", "ansi", "color", "cons25", "cygwin"]) {
            Depth::Basic
        } else {
            // Plain `xterm` too: PuTTY announces that, and has 256 colours.
            Depth::Indexed
        };
    }

    pub fn set_variable(&mut self, name: &str, value: &str) {
        let utf8 = value
            .as_bytes()
            .windows(3)
            .any(|part| part.eq_ignore_ascii_case(b"utf"));
        // A bare language, such as `en_US`, says nothing about the terminal's encoding.
        let other = value.contains('.') || matches!(value, "C" | "POSIX");
        let glyphs = if other && !utf8 {
            Glyphs::Ascii
        } else {
            Glyphs::Unicode
        };
        let locale = (!value.is_empty()).then_some(glyphs);
        match name {
            "COLORTERM" => self.true_color = matches!(value, "truecolor" | "24bit"),
            "NO_COLOR" => self.no_color = !value.is_empty(),
            "LC_ALL" => self.locales[0] = locale,
            "LC_CTYPE" => self.locales[1] = locale,
            "LANG" => self.locales[2] = locale,
            _ => {}
        }
    }

    /// The Linux console, which has no bright backgrounds.
    pub fn is_console(&self) -> bool {
        self.console
    }

    pub fn depth(&self) -> Depth {
        match (self.no_color, self.true_color) {
            (true, _) => Depth::Mono,
            (_, true) => Depth::True,
            _ => self.depth,
        }
    }

    pub fn glyphs(&self) -> Glyphs {
        match self.locales.into_iter().flatten().next() {
            Some(Glyphs::Ascii) => Glyphs::Ascii,
            _ => self.glyphs,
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
            for (name, value) in variables.iter() {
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
    fn window_sizes_are_bounded() {
        assert_eq!(window_size(0, 0), USUAL);
        assert_eq!(window_size(1, 1), Size::new(1, 1));
        assert_eq!(window_size(65_536, u32::MAX), LARGEST);
    }
}
