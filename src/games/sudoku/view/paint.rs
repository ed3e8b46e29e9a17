//! The colours of a cell, and what stands in for them on terminals that have few or none.

use super::shape::{Form, Shape};
use crate::game::Millis;
use crate::games::sudoku::command::Mode;
use crate::games::sudoku::frame::{Light, SudokuFrame, Tile};
use crate::games::sudoku::grid::{Cell, Digit};
use crate::games::sudoku::square::Hue;
use crate::term::{Depth, Look, Rgb, Role};
use ratatui::style::{Color, Style};

/// How much of its colour a tinted cell takes, in percent.
const STRONG_TINT: u8 = 50;
const TINT: u8 = 28;
const FAINT_TINT: u8 = 12;
const CHEQUER_TINT: u8 = 7;

pub fn mode_color(mode: Mode) -> Role {
    match mode {
        Mode::Edit => Role::Accent,
        Mode::Mark => Role::Magenta,
        Mode::Corner => Role::Orange,
        Mode::Go | Mode::Find => Role::Green,
    }
}

pub fn hue_color(hue: Hue) -> Role {
    [
        Role::Text,
        Role::Green,
        Role::Magenta,
        Role::Cyan,
        Role::Orange,
    ][hue as usize]
}

/// A cell's background in the player's colour. These are of the 256, and stay apart there as a theme's tints do not.
fn hue_ground(hue: Hue, look: &Look) -> Color {
    let [dark, light] = match hue {
        Hue::Plain | Hue::A => [0x005f00, 0xafd787],
        Hue::B => [0x5f0087, 0xd7afff],
        Hue::C => [0x005f87, 0x87d7ff],
        Hue::D => [0x875f00, 0xffaf87],
    };
    Rgb::hex(if look.theme.light { light } else { dark }).at(look.depth)
}

/// Whether the player's colours are also shown as letters.
pub fn needs_letters(look: &Look) -> bool {
    look.depth == Depth::Mono || look.theme.color_blind
}

/// What a cell is picked out for, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accent {
    /// A hint, a conflict or a finished house.
    Lit(Role),
    Selected,
    Colored(Hue),
    /// It holds the preselected digit, or passes the filter.
    Match,
    HasMark,
}

pub struct Paint<'a> {
    pub frame: &'a SudokuFrame,
    pub look: &'a Look,
    /// A hint has lit some cells.
    pub hinting: bool,
    glowing: bool,
    /// `None` for marks that are listed away from their cell.
    shape: Option<&'a Shape>,
}

impl<'a> Paint<'a> {
    pub fn new(frame: &'a SudokuFrame, shape: &'a Shape, look: &'a Look, now: Millis) -> Self {
        Self {
            glowing: now < frame.glow_until,
            shape: Some(shape),
            ..Self::off_the_grid(frame, look)
        }
    }

    pub fn off_the_grid(frame: &'a SudokuFrame, look: &'a Look) -> Self {
        let hinting = frame.tiles().any(|tile| tile.light != Light::Off);
        Self {
            frame,
            look,
            hinting,
            glowing: false,
            shape: None,
        }
    }

    fn is(&self, form: Form) -> bool {
        self.shape.is_some_and(|shape| shape.form == form)
    }

    /// Whether the cursor is this cell's background, since there is no rule to frame it on.
    fn fills_cursor(&self, cell: Cell) -> bool {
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
        // Of 256 colours the nearest to a dark tint is a grey, so take the darkest of its hue instead.
        let channels = [shade.0, shade.1, shade.2].map(u32::from);
        let least = channels.into_iter().fold(255, u32::min);
        let most = channels.into_iter().fold(0, u32::max);
        let [r, g, b] = channels.map(
            |value| match (value - least) * 100 / (most - least).max(1) {
                _ if most == least => 95,
                56.. if percent > TINT => 135,
                56.. => 95,
                20.. if percent > TINT => 95,
                _ => 0,
            },
        );
        Rgb(r, g, b).at(look.depth)
    }

    pub fn is_cursor(&self, cell: Cell) -> bool {
        cell == self.frame.cursor && self.frame.won_at.is_none()
    }

    /// The style of a cell that is lit as part of a whole house.
    pub fn wash(&self, cell: Cell) -> Option<Style> {
        let tile = self.frame.tile(cell);
        let washed = tile.light == Light::Region
            || tile.glows && self.glowing && self.frame.won_at.is_none();
        washed.then(|| {
            if self.look.has_shades() {
                Style::new().bg(self.tint(Role::Green, TINT))
            } else {
                self.look.on(Role::Green)
            }
        })
    }

    fn accent(&self, cell: Cell) -> Option<Accent> {
        let tile = self.frame.tile(cell);
        let notes = self.frame.notes(cell);
        let chosen = self.frame.digit;
        Some(match tile.light {
            _ if self.frame.won_at.is_some() || self.shape.is_none() => return None,
            _ if notes.selected => Accent::Selected,
            Light::Pattern => Accent::Lit(Role::Green),
            Light::Target => Accent::Lit(Role::Red),
            _ if tile.conflict => Accent::Lit(Role::Red),
            Light::Region => Accent::Lit(Role::Green),
            _ if tile.glows && self.glowing => Accent::Lit(Role::Green),
            // A hint's colours are not to be mixed up with any others.
            _ if self.hinting => return None,
            _ if notes.hue != Hue::Plain => Accent::Colored(notes.hue),
            _ if self.frame.notation.pairs => {
                return (tile.marks.digits().len() == 2).then_some(Accent::Match);
            }
            _ if tile.digit() == Some(chosen) => Accent::Match,
            _ if tile.marks.digits().has(chosen) => Accent::HasMark,
            _ => return None,
        })
    }

    /// Whether the cell is a block of full colour, on which only its own ink can be read.
    fn solid(&self, cell: Cell) -> Option<Role> {
        let tile = self.frame.tile(cell);
        if self.fills_cursor(cell) && (self.is(Form::Compact) || !self.look.has_shades()) {
            let wrong = tile.conflict || tile.light == Light::Target;
            return Some(if wrong {
                Role::Red
            } else {
                mode_color(self.frame.mode)
            });
        }
        let is_mono = self.look.depth == Depth::Mono;
        match self.accent(cell).filter(|_| !self.look.has_shades())? {
            Accent::Selected => Some(Role::Blue),
            // Without colour a whole reversed cell would pass for a selected one, so only what it holds is.
            _ if is_mono && !self.is(Form::Compact) && tile.light == Light::Off => None,
            Accent::Lit(role) => Some(role),
            Accent::Colored(hue) => (!is_mono).then(|| hue_color(hue)),
            Accent::Match => Some(Role::Highlight),
            Accent::HasMark => None,
        }
    }

    pub fn ground(&self, cell: Cell) -> Style {
        if let Some(role) = self.solid(cell) {
            return self.look.on(role);
        }
        if !self.look.has_shades() {
            return self.look.base();
        }
        let plain = match self.shape {
            // A digit stands on a tile, and marks on the bare ground.
            _ if self.is(Form::Listed) && self.frame.tile(cell).digit().is_some() => FAINT_TINT,
            Some(shape)
                if shape.form == Form::Large && !shape.is_framed() && cell.index() % 2 == 1 =>
            {
                CHEQUER_TINT
            }
            _ => 0,
        };
        self.look.base().bg(match self.accent(cell) {
            _ if self.fills_cursor(cell) => self.tint(mode_color(self.frame.mode), STRONG_TINT),
            Some(Accent::Lit(role)) => self.tint(role, TINT),
            Some(Accent::Selected) => self
                .look
                .shade(Role::Background)
                .mix(self.look.shade(Role::Text), 38)
                .at(self.look.depth),
            Some(Accent::Colored(hue)) => hue_ground(hue, self.look),
            Some(Accent::Match) => self.tint(Role::Highlight, TINT),
            // With fewer colours this is a grey, and the mark's own colour says more.
            Some(Accent::HasMark) if self.look.depth == Depth::True && !self.is(Form::Listed) => {
                self.tint(Role::Highlight, FAINT_TINT + plain)
            }
            _ => self.tint(Role::Text, plain),
        })
    }

    fn ink(&self, cell: Cell, role: Role) -> Style {
        let ground = self.ground(cell);
        if self.solid(cell).is_some() {
            ground
        } else {
            ground.fg(self.look.color(role))
        }
    }

    pub fn digit(&self, cell: Cell) -> Style {
        let tile = self.frame.tile(cell);
        let accent = self.accent(cell);
        let is_compact = self.is(Form::Compact);
        let on_trial = self.frame.notes(cell).on_trial && self.frame.won_at.is_none();
        let role = match tile {
            Tile { conflict: true, .. } => Role::Red,
            _ if on_trial => Role::Orange,
            _ if is_compact && accent == Some(Accent::Match) => Role::Highlight,
            Tile { given: true, .. } => Role::Text,
            _ if self.frame.won_at.is_some() => Role::Green,
            // Blue is the furthest from a given, but too dim on a tint.
            _ if self.look.has_shades() && !self.fills_cursor(cell) && accent.is_none() => {
                Role::Blue
            }
            _ => Role::Cyan,
        };
        let is_mono = self.look.depth == Depth::Mono;
        let picked_out = is_mono && matches!(accent, Some(Accent::Match | Accent::Lit(_)));
        let style = if picked_out {
            self.ink(cell, role).reversed()
        } else {
            self.ink(cell, role)
        };
        match tile.given {
            true => style.bold(),
            false if is_compact && (is_mono || self.solid(cell).is_some()) => style.underlined(),
            false => style,
        }
    }

    pub fn mark(&self, cell: Cell, digit: Digit) -> Style {
        let tile = self.frame.tile(cell);
        let hue = self.frame.notes(cell).mark_hues[digit.index()];
        let is_mono = self.look.depth == Depth::Mono;
        let is_chosen = digit == self.frame.digit;
        let is_filtering = self.frame.notation.pairs;
        match digit {
            _ if tile.doomed.digits().has(digit) => self.stressed(cell, Role::Red).underlined(),
            _ if tile.pattern.digits().has(digit) => self.stressed(cell, Role::Green),
            _ if self.hinting => self.blank(cell),
            _ if hue != Hue::Plain && !is_mono => self.look.on(hue_color(hue)).bold(),
            _ if is_mono
                && (if is_filtering {
                    self.accent(cell) == Some(Accent::Match)
                } else {
                    is_chosen
                }) =>
            {
                self.blank(cell).reversed()
            }
            _ if is_chosen => self.stressed(cell, Role::Highlight).underlined(),
            _ => self.blank(cell),
        }
    }

    pub fn corner_mark(&self, digit: Digit, ground: Style) -> Style {
        let is_chosen = digit == self.frame.digit && !self.hinting;
        match self.look.depth {
            Depth::Mono if is_chosen => ground.underlined().bold(),
            Depth::Mono => ground.underlined(),
            Depth::Basic if ground != self.look.base() => ground.underlined(),
            _ if is_chosen => ground.fg(self.look.color(Role::Orange)).bold().underlined(),
            _ => ground.fg(self.look.color(Role::Orange)),
        }
    }

    pub fn stressed(&self, cell: Cell, role: Role) -> Style {
        self.ink(cell, role).bold()
    }

    pub fn blank(&self, cell: Cell) -> Style {
        let is_lit =
            self.is_cursor(cell) || !matches!(self.accent(cell), None | Some(Accent::HasMark));
        self.ink(cell, if is_lit { Role::Text } else { Role::Muted })
    }
}
