//! The colours of a cell, and what stands in for them on terminals that have few or none.

use crate::games::sudoku::grid::{Cell, Digit};
use crate::games::sudoku::play::Mode;
use crate::games::sudoku::sight::{Light, Sight, Spot};
use crate::term::{Depth, Look, Rgb, Role};
use ratatui::style::{Color, Style};

/// How much of its colour a tinted cell takes, in percent.
const CURSOR_TINT: u8 = 50;
const TINT: u8 = 28;
const FAINT_TINT: u8 = 10;
const CHEQUER_TINT: u8 = 7;

pub fn mode_color(mode: Mode) -> Role {
    match mode {
        Mode::Edit => Role::Accent,
        Mode::Mark => Role::Magenta,
        Mode::Go => Role::Orange,
    }
}

pub struct Paint<'a> {
    pub sight: &'a Sight,
    pub look: &'a Look,
    pub glowing: bool,
    /// A hint has lit some cells.
    pub hinting: bool,
    /// Neighbours take turns in shade, since no rule parts them.
    pub chequered: bool,
    /// A cell is one line high, with no marks in it.
    pub small: bool,
}

impl Paint<'_> {
    fn tint(&self, role: Role, percent: u8) -> Color {
        let (look, shade) = (self.look, self.look.shade(role));
        if look.depth == Depth::True || look.theme.light || percent < TINT {
            return look.shade(Role::Background).mix(shade, percent).at(look.depth);
        }
        // Of 256 colours the nearest to a dark tint is a grey, so take the darkest of its hue instead.
        let channels = [shade.0, shade.1, shade.2].map(u32::from);
        let (least, most) =
            (channels.into_iter().fold(255, u32::min), channels.into_iter().fold(0, u32::max));
        let [r, g, b] = channels.map(|value| match (value - least) * 100 / (most - least).max(1) {
            _ if most == least => 95,
            56.. if percent > TINT => 135,
            56.. => 95,
            20.. if percent > TINT => 95,
            _ => 0,
        });
        Rgb(r, g, b).at(look.depth)
    }

    pub fn is_cursor(&self, cell: Cell) -> bool {
        cell == self.sight.cursor && self.sight.won_at.is_none()
    }

    /// The style of a cell that is lit as part of a whole house.
    pub fn wash(&self, cell: Cell) -> Option<Style> {
        let spot = self.sight.spot(cell);
        let washed = spot.light == Light::Region || spot.glows && self.glowing && self.sight.won_at.is_none();
        washed.then(|| {
            if self.look.has_shades() {
                Style::new().bg(self.tint(Role::Green, TINT))
            } else {
                self.look.on(Role::Green)
            }
        })
    }

    /// The colour that a cell is picked out in, and how strongly.
    fn accent(&self, spot: &Spot) -> Option<(Role, u8)> {
        let chosen = self.sight.digit;
        match spot.light {
            _ if self.sight.won_at.is_some() => None,
            Light::Pattern => Some((Role::Green, TINT)),
            Light::Target => Some((Role::Red, TINT)),
            _ if spot.conflict => Some((Role::Red, TINT)),
            Light::Region => Some((Role::Green, TINT)),
            _ if spot.glows && self.glowing => Some((Role::Green, TINT)),
            // A hint's colours are not to be mixed up with the highlight.
            _ if self.hinting => None,
            _ if spot.digit() == Some(chosen) => Some((Role::Highlight, TINT)),
            _ if spot.marks.digits().has(chosen) => Some((Role::Highlight, FAINT_TINT)),
            _ => None,
        }
    }

    /// Whether the cell is a block of full colour, on which only its own ink can be read.
    fn solid(&self, cell: Cell) -> Option<Role> {
        let spot = self.sight.spot(cell);
        if self.is_cursor(cell) && (self.small || !self.look.has_shades()) {
            let wrong = spot.conflict || spot.light == Light::Target;
            return Some(if wrong { Role::Red } else { mode_color(self.sight.mode) });
        }
        let (role, strength) = self.accent(spot)?;
        // Without colour a whole reversed cell would pass for the cursor, so only its digit is.
        let digit_only = self.look.depth == Depth::Mono && !self.small && spot.light == Light::Off;
        (!self.look.has_shades() && strength == TINT && !digit_only).then_some(role)
    }

    pub fn ground(&self, cell: Cell) -> Style {
        if let Some(role) = self.solid(cell) {
            return self.look.on(role);
        }
        if !self.look.has_shades() {
            return self.look.base();
        }
        let chequer = if self.chequered && (cell.row() + cell.column()) % 2 == 1 { CHEQUER_TINT } else { 0 };
        self.look.base().bg(match self.accent(self.sight.spot(cell)) {
            _ if self.is_cursor(cell) => self.tint(mode_color(self.sight.mode), CURSOR_TINT),
            Some((role, TINT)) => self.tint(role, TINT),
            // With fewer colours this is a grey, and the mark's own colour says more.
            Some((role, faint)) if self.look.depth == Depth::True => self.tint(role, faint + chequer),
            _ => self.tint(Role::Text, chequer),
        })
    }

    fn ink(&self, cell: Cell, role: Role) -> Style {
        let ground = self.ground(cell);
        if self.solid(cell).is_some() { ground } else { ground.fg(self.look.color(role)) }
    }

    pub fn digit(&self, cell: Cell) -> Style {
        let spot = self.sight.spot(cell);
        let style = self.ink(
            cell,
            match spot {
                Spot { conflict: true, .. } => Role::Red,
                _ if self.small && self.accent(spot) == Some((Role::Highlight, TINT)) => Role::Highlight,
                Spot { given: true, .. } => Role::Text,
                _ if self.sight.won_at.is_some() => Role::Green,
                // Blue is the furthest from a given, but too dim on a tint.
                _ if self.look.has_shades() && !self.is_cursor(cell) && self.accent(spot).is_none() => {
                    Role::Blue
                }
                _ => Role::Cyan,
            },
        );
        let picked_out = self.look.depth == Depth::Mono && self.accent(spot).is_some();
        let style = if picked_out { style.reversed() } else { style };
        let colorless = self.look.depth == Depth::Mono || self.solid(cell).is_some();
        match spot.given {
            true => style.bold(),
            false if colorless && self.small => style.underlined(),
            false => style,
        }
    }

    pub fn mark(&self, cell: Cell, digit: Digit) -> Style {
        let spot = self.sight.spot(cell);
        match digit {
            _ if spot.doomed.digits().has(digit) => self.stressed(cell, Role::Red).underlined(),
            _ if spot.pattern.digits().has(digit) => self.stressed(cell, Role::Green),
            _ if digit == self.sight.digit && !self.hinting => {
                let style = self.ink(cell, Role::Highlight);
                if self.look.depth == Depth::Mono { style.reversed() } else { style }
            }
            _ => self.blank(cell),
        }
    }

    pub fn stressed(&self, cell: Cell, role: Role) -> Style {
        self.ink(cell, role).bold()
    }

    pub fn blank(&self, cell: Cell) -> Style {
        let lit = self.is_cursor(cell) || self.sight.spot(cell).light != Light::Off;
        self.ink(cell, if lit { Role::Text } else { Role::Muted })
    }
}
