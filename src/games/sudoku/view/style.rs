//! The colours of a cell, and what stands in for them on terminals that have few or none.
//!
//! A terminal with shades shows a highlight as a *tint*: a little of its colour mixed into the background. One without
//! shows a *solid* block of the colour, and one with no colour at all uses reversed, bold and underlined text.

use super::shape::{CellFormat, GridShape};
use crate::game::Millis;
use crate::games::sudoku::command::InputMode;
use crate::games::sudoku::frame::{HintHighlight, SudokuFrame};
use crate::games::sudoku::grid::{CellId, Digit};
use crate::games::sudoku::square::PlayerHue;
use crate::term::{Depth, Look, Rgb, Role};
use ratatui::style::{Color, Style};

// How much of its colour a tinted cell takes, in percent.
const STRONG_TINT: u8 = 50;
const TINT: u8 = 28;
const SELECTION_TINT: u8 = 38;
const FAINT_TINT: u8 = 12;
const CHEQUER_TINT: u8 = 7;

pub fn mode_color(mode: InputMode) -> Role {
    match mode {
        InputMode::Edit => Role::Accent,
        InputMode::Mark => Role::Magenta,
        InputMode::Corner => Role::Orange,
        InputMode::Go | InputMode::Find => Role::Green,
    }
}

pub fn hue_color(hue: PlayerHue) -> Role {
    match hue {
        PlayerHue::Plain => Role::Text,
        PlayerHue::A => Role::Green,
        PlayerHue::B => Role::Magenta,
        PlayerHue::C => Role::Cyan,
        PlayerHue::D => Role::Orange,
    }
}

/// A dark tint of `color` for a 256-colour terminal.
///
/// The palette's nearest to a real dark tint is a grey. So each channel is snapped to one of the palette's darkest
/// levels, by where it lies between the colour's weakest and strongest channel, which keeps the hue.
fn dark_palette_tint(color: Rgb, is_strong: bool) -> Rgb {
    const DARKEST: u8 = 95;
    const DARK: u8 = 135;
    let weakest = color.0.min(color.1).min(color.2);
    let strongest = color.0.max(color.1).max(color.2);
    if weakest == strongest {
        return Rgb(DARKEST, DARKEST, DARKEST);
    }

    let snap = |channel: u8| {
        let percent = u32::from(channel - weakest) * 100 / u32::from(strongest - weakest);
        match percent {
            56.. if is_strong => DARK,
            56.. => DARKEST,
            20.. if is_strong => DARKEST,
            _ => 0,
        }
    };
    Rgb(snap(color.0), snap(color.1), snap(color.2))
}

/// A cell's background in the player's colour. These are fixed colours of the 256-colour palette, since two of a
/// theme's tints may round to the same one there.
fn hue_background(hue: PlayerHue, look: &Look) -> Color {
    let [dark, light] = match hue {
        PlayerHue::Plain | PlayerHue::A => [0x005f00, 0xafd787],
        PlayerHue::B => [0x5f0087, 0xd7afff],
        PlayerHue::C => [0x005f87, 0x87d7ff],
        PlayerHue::D => [0x875f00, 0xffaf87],
    };
    Rgb::hex(if look.theme.light { light } else { dark }).at(look.depth)
}

/// Whether the player's colours are also shown as letters.
pub fn needs_letters(look: &Look) -> bool {
    look.depth == Depth::Mono || look.theme.color_blind
}

/// Why a cell is highlighted, the most pressing reason first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accent {
    /// A hint, a conflict or a finished house.
    Emphasis(Role),
    Selected,
    Colored(PlayerHue),
    /// It holds the preselected digit, or has two marks while such cells are highlighted.
    Match,
    /// It has a mark of the preselected digit.
    HasMark,
}

/// Works out the style of everything in the cells of one frame.
pub struct CellStyler<'a> {
    pub frame: &'a SudokuFrame,
    pub look: &'a Look,
    /// A hint has highlighted some cells.
    pub hinting: bool,
    glowing: bool,
    /// `None` for marks that are listed away from their cell.
    shape: Option<&'a GridShape>,
}

impl<'a> CellStyler<'a> {
    pub fn new(frame: &'a SudokuFrame, shape: &'a GridShape, look: &'a Look, now: Millis) -> Self {
        Self {
            glowing: now < frame.glow_until,
            shape: Some(shape),
            ..Self::outside_grid(frame, look)
        }
    }

    /// For marks that are listed outside the grid, and so have no cell's background.
    pub fn outside_grid(frame: &'a SudokuFrame, look: &'a Look) -> Self {
        let hinting = frame.tiles().any(|tile| tile.light != HintHighlight::Off);
        Self {
            frame,
            look,
            hinting,
            glowing: false,
            shape: None,
        }
    }

    fn has_format(&self, form: CellFormat) -> bool {
        self.shape.is_some_and(|shape| shape.form == form)
    }

    /// Whether the cursor is this cell's background, since there is no rule to frame it on.
    fn fills_cursor(&self, cell: CellId) -> bool {
        self.is_cursor(cell) && self.shape.is_some_and(|shape| !shape.is_framed())
    }

    fn tint(&self, role: Role, percent: u8) -> Color {
        let look = self.look;
        let shade = self.look.shade(role);
        if look.depth == Depth::True || look.theme.light || percent < TINT {
            return look
                .shade(Role::Background)
                .mix(shade, percent)
                .at(look.depth);
        }
        dark_palette_tint(shade, percent > TINT).at(look.depth)
    }

    pub fn is_cursor(&self, cell: CellId) -> bool {
        cell == self.frame.cursor && self.frame.won_at.is_none()
    }

    /// The style of a cell that is highlighted as part of a whole house.
    pub fn house_highlight(&self, cell: CellId) -> Option<Style> {
        let tile = self.frame.tile(cell);
        let glows = tile.glows && self.glowing && self.frame.won_at.is_none();
        if tile.light != HintHighlight::Region && !glows {
            return None;
        }
        if !self.look.has_shades() {
            return Some(self.look.on(Role::Green));
        }
        Some(Style::new().bg(self.tint(Role::Green, TINT)))
    }

    fn accent(&self, cell: CellId) -> Option<Accent> {
        if self.frame.won_at.is_some() || self.shape.is_none() {
            return None;
        }
        let tile = self.frame.tile(cell);
        let notes = self.frame.notes(cell);
        if notes.selected {
            return Some(Accent::Selected);
        }
        if tile.light == HintHighlight::Pattern {
            return Some(Accent::Emphasis(Role::Green));
        }
        if tile.light == HintHighlight::Target || tile.conflict {
            return Some(Accent::Emphasis(Role::Red));
        }
        if tile.light == HintHighlight::Region || (tile.glows && self.glowing) {
            return Some(Accent::Emphasis(Role::Green));
        }
        // While a hint is shown, no other colours compete with its own.
        if self.hinting {
            return None;
        }
        if notes.hue != PlayerHue::Plain {
            return Some(Accent::Colored(notes.hue));
        }

        let marks = tile.marks.digits();
        if self.frame.notation.pairs {
            return (marks.len() == 2).then_some(Accent::Match);
        }
        if tile.digit() == Some(self.frame.digit) {
            return Some(Accent::Match);
        }
        marks.has(self.frame.digit).then_some(Accent::HasMark)
    }

    /// The cell's colour, if it is drawn as a solid block. Text on such a block cannot have a colour of its own.
    fn solid(&self, cell: CellId) -> Option<Role> {
        let tile = self.frame.tile(cell);
        if self.fills_cursor(cell)
            && (self.has_format(CellFormat::Compact) || !self.look.has_shades())
        {
            let wrong = tile.conflict || tile.light == HintHighlight::Target;
            return Some(if wrong {
                Role::Red
            } else {
                mode_color(self.frame.mode)
            });
        }
        if self.look.has_shades() {
            return None;
        }

        let is_mono = self.look.depth == Depth::Mono;
        // Without colour a whole reversed cell would look selected, so only its contents are reversed.
        let only_contents =
            is_mono && !self.has_format(CellFormat::Compact) && tile.light == HintHighlight::Off;
        match self.accent(cell)? {
            Accent::Selected => Some(Role::Blue),
            _ if only_contents => None,
            Accent::Emphasis(role) => Some(role),
            Accent::Colored(_) if is_mono => None,
            Accent::Colored(hue) => Some(hue_color(hue)),
            Accent::Match => Some(Role::Highlight),
            Accent::HasMark => None,
        }
    }

    pub fn background(&self, cell: CellId) -> Style {
        if let Some(role) = self.solid(cell) {
            return self.look.on(role);
        }
        if !self.look.has_shades() {
            return self.look.base();
        }
        self.look.base().bg(self.shaded_background(cell))
    }

    fn shaded_background(&self, cell: CellId) -> Color {
        let look = self.look;
        if self.fills_cursor(cell) {
            return self.tint(mode_color(self.frame.mode), STRONG_TINT);
        }
        match self.accent(cell) {
            Some(Accent::Emphasis(role)) => self.tint(role, TINT),
            Some(Accent::Selected) => look
                .shade(Role::Background)
                .mix(look.shade(Role::Text), SELECTION_TINT)
                .at(look.depth),
            Some(Accent::Colored(hue)) => hue_background(hue, look),
            Some(Accent::Match) => self.tint(Role::Highlight, TINT),
            // With fewer colours this is a grey, and the mark's own colour says more.
            Some(Accent::HasMark)
                if look.depth == Depth::True && !self.has_format(CellFormat::Listed) =>
            {
                self.tint(Role::Highlight, FAINT_TINT + self.resting_tint(cell))
            }
            _ => self.tint(Role::Text, self.resting_tint(cell)),
        }
    }

    /// The tint of a cell that is not highlighted.
    fn resting_tint(&self, cell: CellId) -> u8 {
        let Some(shape) = self.shape else { return 0 };
        match shape.form {
            // This tells a digit from a lone mark.
            CellFormat::Listed if self.frame.tile(cell).digit().is_some() => FAINT_TINT,
            // With no rules between cells, a chequerboard tells them apart.
            CellFormat::Large if !shape.is_framed() && cell.index() % 2 == 1 => CHEQUER_TINT,
            _ => 0,
        }
    }

    /// Text in `role`'s colour on the cell's background.
    fn text(&self, cell: CellId, role: Role) -> Style {
        let background = self.background(cell);
        if self.solid(cell).is_some() {
            background
        } else {
            background.fg(self.look.color(role))
        }
    }

    fn digit_color(&self, cell: CellId) -> Role {
        let tile = self.frame.tile(cell);
        let accent = self.accent(cell);
        let is_won = self.frame.won_at.is_some();
        if tile.conflict {
            return Role::Red;
        }
        if self.frame.notes(cell).since_bookmark && !is_won {
            return Role::Orange;
        }
        if self.has_format(CellFormat::Compact) && accent == Some(Accent::Match) {
            return Role::Highlight;
        }
        if tile.given {
            return Role::Text;
        }
        if is_won {
            return Role::Green;
        }
        // Blue is the easiest to tell from a given, but too dim on a tint.
        if self.look.has_shades() && !self.fills_cursor(cell) && accent.is_none() {
            return Role::Blue;
        }
        Role::Cyan
    }

    pub fn digit(&self, cell: CellId) -> Style {
        let is_mono = self.look.depth == Depth::Mono;
        let mut style = self.text(cell, self.digit_color(cell));
        if is_mono && matches!(self.accent(cell), Some(Accent::Match | Accent::Emphasis(_))) {
            style = style.reversed();
        }
        if self.frame.tile(cell).given {
            return style.bold();
        }
        // Here neither colour nor brackets can tell an entry from a given.
        if self.has_format(CellFormat::Compact) && (is_mono || self.solid(cell).is_some()) {
            return style.underlined();
        }
        style
    }

    pub fn mark(&self, cell: CellId, digit: Digit) -> Style {
        let tile = self.frame.tile(cell);
        if tile.removed.digits().has(digit) {
            return self.bold_text(cell, Role::Red).underlined();
        }
        if tile.pattern.digits().has(digit) {
            return self.bold_text(cell, Role::Green);
        }
        if self.hinting {
            return self.muted_text(cell);
        }

        let hue = self.frame.notes(cell).mark_hues[digit.index()];
        let is_preselected = digit == self.frame.digit;
        if self.look.depth == Depth::Mono {
            let is_reversed = if self.frame.notation.pairs {
                self.accent(cell) == Some(Accent::Match)
            } else {
                is_preselected
            };
            if is_reversed {
                return self.muted_text(cell).reversed();
            }
        } else if hue != PlayerHue::Plain {
            return self.look.on(hue_color(hue)).bold();
        }
        if is_preselected {
            return self.bold_text(cell, Role::Highlight).underlined();
        }
        self.muted_text(cell)
    }

    pub fn corner_mark(&self, digit: Digit, background: Style) -> Style {
        let is_preselected = digit == self.frame.digit && !self.hinting;
        match self.look.depth {
            Depth::Mono if is_preselected => background.underlined().bold(),
            Depth::Mono => background.underlined(),
            _ if !self.look.has_shades() && background != self.look.base() => {
                background.underlined()
            }
            _ if is_preselected => background
                .fg(self.look.color(Role::Orange))
                .bold()
                .underlined(),
            _ => background.fg(self.look.color(Role::Orange)),
        }
    }

    pub fn bold_text(&self, cell: CellId, role: Role) -> Style {
        self.text(cell, role).bold()
    }

    /// For ordinary marks and an empty cell's dot: muted, unless the background is too bright for that.
    pub fn muted_text(&self, cell: CellId) -> Style {
        let is_highlighted =
            self.is_cursor(cell) || !matches!(self.accent(cell), None | Some(Accent::HasMark));
        self.text(
            cell,
            if is_highlighted {
                Role::Text
            } else {
                Role::Muted
            },
        )
    }
}
