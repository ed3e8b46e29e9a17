//! How one viewer sees the arcade: their theme, fitted to their terminal.

use super::{Cell, Depth, Glyphs, Rgb, THEMES, Theme};
use ratatui::style::{Color, Style};

/// What a colour is for. A theme gives each role its shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Background,
    /// A raised surface. In 16 colours it is the background.
    Panel,
    Border,
    Muted,
    Text,
    Accent,
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
    /// The player's own choice.
    Highlight,
}

const ROLE_COUNT: usize = Role::Highlight as usize + 1;
/// A theme has a colour for every role but the highlight, which is the last.
const THEME_ROLE_COUNT: usize = ROLE_COUNT - 1;
/// A block that is brighter than this needs dark text.
const MAX_DARK_LUMA: u8 = 115;
/// On a block of this luminance, black and white text have the same contrast.
const MIDDLE_LUMINANCE: f64 = 0.179;

impl Role {
    /// The colour that tells a seat apart from the others at its table.
    pub fn of_seat(seat: usize) -> Self {
        use Role::*;
        [Cyan, Orange, Magenta, Green, Yellow, Red, Blue, Text][seat % 8]
    }
}

/// With 16 colours a theme's own cannot be shown, so all dark themes use these, in the order of [`Role`].
#[rustfmt::skip]
const BASIC_DARK: [Color; THEME_ROLE_COUNT] = {
    use Color::*;
    [Black, Black, DarkGray, Gray, White, LightCyan,
     LightRed, Yellow, LightYellow, LightGreen, LightCyan, LightBlue, LightMagenta]
};
/// The same for light themes.
#[rustfmt::skip]
const BASIC_LIGHT: [Color; THEME_ROLE_COUNT] = {
    use Color::*;
    [White, White, DarkGray, DarkGray, Black, Blue, Red, Red, Magenta, Green, Blue, Blue, Magenta]
};

/// The same for a background that may be either, which rules out yellow, cyan and dark blue.
#[rustfmt::skip]
const BASIC_EITHER: [Color; THEME_ROLE_COUNT] = {
    use Color::*;
    [Reset, Reset, DarkGray, DarkGray, Reset, LightBlue,
     LightRed, Red, Magenta, Green, LightBlue, LightBlue, Magenta]
};

/// All that drawing needs to know about a viewer: a colour for each [`Role`], and which characters
/// their terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub depth: Depth,
    pub glyphs: Glyphs,
    pub theme: &'static Theme,
    highlight: Rgb,
    colors: [Color; ROLE_COUNT],
}

impl Look {
    /// Without a `highlight`, the theme's yellow is used.
    pub fn new(
        theme: &'static Theme,
        highlight: Option<Rgb>,
        depth: Depth,
        glyphs: Glyphs,
    ) -> Self {
        let highlight = highlight.unwrap_or(theme.color(Role::Yellow as usize));
        let mut colors = [highlight.at(depth); ROLE_COUNT];
        for (index, color) in colors.iter_mut().enumerate().take(THEME_ROLE_COUNT) {
            *color = match depth {
                Depth::Basic if theme.keeps_background => BASIC_EITHER[index],
                Depth::Basic if theme.light => BASIC_LIGHT[index],
                Depth::Basic => BASIC_DARK[index],
                _ => theme.color(index).at(depth),
            };
        }
        if theme.keeps_background {
            for role in [Role::Background, Role::Panel, Role::Text] {
                colors[role as usize] = Color::Reset;
            }
        }
        // The yellows of 16 colours cannot be read on white.
        let is_yellow = matches!(
            colors[Role::Highlight as usize],
            Color::Yellow | Color::LightYellow
        );
        if (theme.light || theme.keeps_background) && is_yellow {
            colors[Role::Highlight as usize] = colors[Role::Yellow as usize];
        }
        if depth == Depth::Basic && theme.color_blind {
            colors[Role::Green as usize] = Color::LightBlue;
        }
        Self {
            depth,
            glyphs,
            theme,
            highlight,
            colors,
        }
    }

    /// The default theme on such a terminal.
    pub fn plain(depth: Depth, glyphs: Glyphs) -> Self {
        Self::new(&THEMES[0], None, depth, glyphs)
    }

    /// The same, with no more colours than `depth` has.
    pub fn within(&self, depth: Depth) -> Self {
        let has_fewer_colors = depth as u8 > self.depth as u8;
        let depth = if has_fewer_colors { depth } else { self.depth };
        Self::new(self.theme, Some(self.highlight), depth, self.glyphs)
    }

    pub fn color(&self, role: Role) -> Color {
        self.colors[role as usize]
    }

    /// The role's exact shade, for mixing.
    pub fn shade(&self, role: Role) -> Rgb {
        match role {
            Role::Highlight => self.highlight,
            _ => self.theme.color(role as usize),
        }
    }

    /// Whether subtle shades show. Where they do not, say it with bold, reverse or a glyph.
    /// A shade is mixed with the background, so there are none on a background that is not known.
    pub fn has_shades(&self) -> bool {
        matches!(self.depth, Depth::True | Depth::Indexed) && !self.theme.keeps_background
    }

    /// Text in this role's colour, over whatever is behind it.
    pub fn fg(&self, role: Role) -> Style {
        Style::new().fg(self.color(role))
    }

    /// Ordinary text on the background.
    pub fn base(&self) -> Style {
        self.fg(Role::Text).bg(self.color(Role::Background))
    }

    /// Readable text on a block of this role's colour; reverse video without colours.
    pub fn on(&self, role: Role) -> Style {
        if self.depth == Depth::Mono {
            return Style::new().reversed();
        }
        if self.theme.keeps_background {
            return self.on_any_background(role);
        }
        // The theme's text colour suits a block that is as light, or as dark, as its background.
        let is_light_block = self.shade(role).luma() > MAX_DARK_LUMA;
        let text_role = if is_light_block == self.theme.light {
            Role::Text
        } else {
            Role::Background
        };
        self.fg(text_role).bg(self.color(role))
    }

    /// [`Look::on`] in bold, except in 16 colours, where terminals show bold black as grey.
    pub fn bold_on(&self, role: Role) -> Style {
        if self.depth == Depth::Basic {
            self.on(role)
        } else {
            self.on(role).bold()
        }
    }

    /// [`Look::on`], where the terminal's own text colour may suit the block or not.
    fn on_any_background(&self, role: Role) -> Style {
        let block = self.color(role);
        if block == Color::Reset {
            return self.base().reversed();
        }
        let is_dark_block = Rgb::of(block).is_some_and(|rgb| rgb.luminance() < MIDDLE_LUMINANCE);
        let text = if is_dark_block {
            Rgb::WHITE
        } else {
            Rgb::BLACK
        };
        Style::new().fg(text.at(self.depth)).bg(block)
    }

    /// An empty cell of background.
    pub fn blank(&self) -> Cell {
        Cell::blank(self.color(Role::Background).into())
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::plain(Depth::Indexed, Glyphs::Unicode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_colour_stands_out_from_the_background() {
        for theme in THEMES.iter().filter(|theme| !theme.keeps_background) {
            for index in Role::Muted as usize..THEME_ROLE_COUNT {
                let contrast = theme.color(index).luma().abs_diff(theme.color(0).luma());
                assert!(contrast > 100, "{} colour {index}", theme.name);
            }
        }
    }

    /// The contrast ratio of WCAG 2, from 1 to 21.
    fn contrast(one: Color, other: Color) -> f64 {
        let [one, other] = [one, other].map(|color| Rgb::of(color).unwrap().luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    #[test]
    fn the_terminal_theme_can_be_read_on_light_and_on_dark() {
        use Role::*;
        let theme = Theme::named("terminal").unwrap();
        let backgrounds = [0x000000, 0x1e1e1e, 0x002b36, 0xfdf6e3, 0xffffff];
        for depth in [Depth::True, Depth::Indexed] {
            let look = Look::new(theme, None, depth, Glyphs::Unicode);
            for role in [
                Border, Muted, Accent, Red, Orange, Yellow, Green, Cyan, Blue, Magenta, Highlight,
            ] {
                let color = look.color(role);
                for background in backgrounds {
                    let ratio = contrast(color, Rgb::hex(background).at(Depth::True));
                    assert!(ratio >= 3.0, "{role:?} on {background:06x}: {ratio}");
                }
                let ratio = contrast(look.on(role).fg.unwrap(), color);
                assert!(ratio >= 4.5, "text on {role:?}: {ratio}");
            }
            assert_eq!(look.on(Text), look.base().reversed());
        }
    }

    #[test]
    fn the_terminal_themes_dark_green_takes_white_and_no_black_is_bold_in_16_colours() {
        let theme = Theme::named("terminal").unwrap();
        let look = |depth| Look::new(theme, None, depth, Glyphs::Unicode);
        for depth in [Depth::True, Depth::Indexed] {
            let style = look(depth).bold_on(Role::Green);
            assert_eq!(style.fg, Some(Rgb::WHITE.at(depth)));
        }
        let black_on_green = Style::new().fg(Color::Black).bg(Color::Green);
        assert_eq!(look(Depth::Basic).bold_on(Role::Green), black_on_green);
    }

    #[test]
    fn no_colour_means_none() {
        let look = Look::new(&THEMES[3], Some(Rgb(1, 2, 3)), Depth::Mono, Glyphs::Ascii);
        assert_eq!(look.colors, [Color::Reset; ROLE_COUNT]);
    }
}
