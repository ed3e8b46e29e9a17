//! The colours of a cell, and what stands in for them on terminals that have few or none.

use crate::games::sudoku::grid::{Cell, Digit};
use crate::games::sudoku::play::Mode;
use crate::games::sudoku::sight::{Light, Sight, Spot};
use crate::term::{Depth, Look, Role};
use ratatui::style::{Color, Style};

/// How much of its colour a tinted cell takes, in percent.
const TINT: u8 = 26;
const FAINT_TINT: u8 = 14;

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
    /// Neighbours take turns in shade, since no rule parts them.
    pub chequered: bool,
    /// A cell is one line high, with no marks in it.
    pub small: bool,
}

impl Paint<'_> {
    fn tint(&self, role: Role, percent: u8) -> Color {
        let background = self.look.shade(Role::Background);
        if self.look.depth == Depth::Indexed && !self.look.theme.light {
            // The palette's darkest colours are far brighter than a tint, which would come out grey.
            let channel = |value: u8| if value > 170 { 95 } else { 0 };
            let shade = self.look.shade(role);
            let top = u16::from(shade.0.max(shade.1).max(shade.2)).max(1);
            let [r, g, b] =
                [shade.0, shade.1, shade.2].map(|value| channel((u16::from(value) * 200 / top) as u8));
            if percent >= TINT {
                return crate::term::Rgb(r, g, b).at(self.look.depth);
            }
        }
        background.mix(self.look.shade(role), percent).at(self.look.depth)
    }

    pub fn is_cursor(&self, cell: Cell) -> bool {
        cell == self.sight.cursor && self.sight.won_at.is_none()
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
            _ if self.sight.spots().any(|spot| spot.light != Light::Off) => None,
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
        (!self.look.has_shades() && strength == TINT).then_some(role)
    }

    pub fn ground(&self, cell: Cell) -> Style {
        if let Some(role) = self.solid(cell) {
            return self.look.on(role);
        }
        if !self.look.has_shades() {
            return self.look.base();
        }
        self.look.base().bg(match self.accent(self.sight.spot(cell)) {
            _ if self.is_cursor(cell) => self.tint(mode_color(self.sight.mode), 45),
            Some((role, strength)) => self.tint(role, strength),
            None if self.chequered && (cell.row() + cell.column()) % 2 == 1 => self.tint(Role::Text, 6),
            None => self.look.color(Role::Background),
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
                Spot { given: true, .. } => Role::Text,
                _ if self.sight.won_at.is_some() => Role::Green,
                _ => Role::Cyan,
            },
        );
        match spot.given {
            true => style.bold(),
            false if self.look.depth == Depth::Mono && self.small => style.underlined(),
            false => style,
        }
    }

    pub fn mark(&self, cell: Cell, digit: Digit) -> Style {
        let spot = self.sight.spot(cell);
        match digit {
            _ if spot.doomed.digits().has(digit) => self.stressed(cell, Role::Red).underlined(),
            _ if spot.pattern.digits().has(digit) => self.stressed(cell, Role::Green),
            _ if digit == self.sight.digit && spot.light == Light::Off => {
                self.stressed(cell, Role::Highlight)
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
