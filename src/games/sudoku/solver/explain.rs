//! Puts a step into words.

use super::rectangles::Escape;
use super::{Reason, Step};
use crate::games::sudoku::grid::{Cells, Houses};
use crate::games::sudoku::position::Candidate;
use std::fmt::Display;

/// A longer chain is told by its two ends, so that it fits an 80×24 window.
const LONGEST_CHAIN_TOLD: usize = 12;

/// "1, 2 and 3".
pub fn list(items: impl Iterator<Item = impl Display>, last_word: &str) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {last_word} {last}", items.join(", "))
    }
}

fn and(cells: Cells) -> String {
    list(cells.iter(), "and")
}

/// "rows 2 and 7".
fn lines(lines: Houses) -> String {
    let kind = lines.first().map_or("line", |line| line.kind());
    format!(
        "{kind}s {}",
        list(lines.iter().map(|line| line.number()), "and")
    )
}

impl Step {
    /// Where to look, without saying for what: the cells, and a sentence.
    pub fn whereabouts(&self) -> (Cells, String) {
        let digits = list(
            self.pattern
                .digits()
                .iter()
                .map(|digit| format!("{digit}s")),
            "and",
        );
        match self.reason {
            Reason::OnlyPlace(house) | Reason::Naked(house) | Reason::Hidden(house) => {
                (house.cells(), format!("Look at {house}."))
            }
            Reason::OnlyDigit(cell) => (
                cell.block().cells(),
                format!("Look at the empty cells of {}.", cell.block()),
            ),
            Reason::Locked { house, .. } => {
                (house.cells(), format!("Look at the {digits} in {house}."))
            }
            Reason::Fish { lines: houses, .. } => (
                houses.cells(),
                format!("Look at the {digits} in {}.", lines(houses)),
            ),
            Reason::Strings {
                lines: [one, other],
                ..
            } => (
                one.cells() | other.cells(),
                format!("Look at the {digits} in {one} and {other}."),
            ),
            Reason::Chain {
                start: (cell, digit),
                ..
            } => (
                Cells::of(cell),
                format!("Look at what follows if {cell} is not {digit}."),
            ),
            Reason::Wing { .. } | Reason::Twins { .. } | Reason::Rectangle(_) => {
                let blocks: Houses = self
                    .pattern
                    .cells()
                    .iter()
                    .map(|cell| cell.block())
                    .collect();
                (
                    blocks.cells(),
                    format!("Look at the {digits} in {}.", lines(blocks)),
                )
            }
        }
    }

    /// Why the step holds.
    pub fn why(&self) -> String {
        let cells = and(self.pattern.cells());
        let digits = list(self.pattern.digits().iter(), "and");
        let gone = list(self.removes.digits().iter(), "or");
        match &self.reason {
            Reason::OnlyPlace(house) => {
                format!("One digit that {house} lacks has no place left in it but {cells}.")
            }
            Reason::OnlyDigit(cell) => format!("Eight of the nine digits are ruled out in {cell}."),
            Reason::Locked { house, other } => {
                format!(
                    "The {digits} of {house} must be in {other}, so the rest of {other} cannot hold one."
                )
            }
            Reason::Naked(house) => {
                format!(
                    "{cells} hold only {digits} between them, so no other cell of {house} can hold those."
                )
            }
            Reason::Hidden(house) => {
                format!(
                    "The {digits} of {house} fit only in {cells}, so those cells can hold nothing else."
                )
            }
            Reason::Fish {
                lines: houses,
                crossing,
            } => format!(
                "The {digits}s of {} fit only in {}, so no other cell there can hold one.",
                lines(*houses),
                lines(*crossing)
            ),
            Reason::Strings {
                lines: [one, other],
                near,
                far,
            } => format!(
                "There are two places for {digits} in {one}, and two in {other}. {} cannot both be {digits}, \
                 so one of {} is, and no cell that sees those two can be.",
                and(*near),
                and(*far)
            ),
            Reason::Wing { pivot, pincers } => format!(
                "Whichever of {} goes in {pivot}, one of {} is {gone}, so no cell that sees {} can be.",
                list(self.pattern.at(*pivot).iter(), "and"),
                and(*pincers
                    | self
                        .removes
                        .digits()
                        .first()
                        .map_or(Cells::NONE, |digit| self.pattern[digit])),
                if self.pattern.at(*pivot).len() == 2 {
                    "both"
                } else {
                    "all three"
                }
            ),
            Reason::Twins {
                twins,
                house,
                digit,
            } => format!(
                "{} hold only {digits}. If both were {digit}, {house} would have no place for it. \
                 So one is {gone}, and no cell that sees both can be.",
                and(*twins)
            ),
            Reason::Rectangle(escape) => {
                let roof = and(self.removes.cells());
                let so = match escape {
                    Escape::Corner => format!("So {roof} is neither."),
                    Escape::Extra(extra) => {
                        format!(
                            "So one of them is {extra}, and no cell that sees all their {extra}s can be."
                        )
                    }
                    Escape::Locked(house, digit) => {
                        format!("One of {roof} is the {digit} of {house}, so neither is {gone}.")
                    }
                };
                format!(
                    "If {cells} held only {digits}, the two could swap and there would be two solutions. {so}"
                )
            }
            Reason::Chain {
                start: (cell, digit),
                then,
            } => {
                let is = |(cell, digit): &Candidate| format!("{cell} is {digit}");
                let mut truths: Vec<_> = then.iter().map(is).collect();
                if truths.len() > LONGEST_CHAIN_TOLD {
                    truths.splice(
                        LONGEST_CHAIN_TOLD - 2..truths.len() - 1,
                        ["and so on".to_owned()],
                    );
                }
                let last = then.last().map(is).unwrap_or_default();
                format!(
                    "If {cell} is not {digit}, then {}. So {cell} is {digit} or {last}, and what both rule out is false.",
                    truths.join(", ")
                )
            }
        }
    }

    /// What the step does.
    pub fn effect(&self) -> String {
        if let Some((cell, digit)) = self.places {
            return format!("{cell} is {digit}.");
        }
        let from = |digit| format!("{digit} from {}", and(self.removes[digit]));
        format!(
            "Removed {}.",
            self.removes
                .digits()
                .iter()
                .map(from)
                .collect::<Vec<_>>()
                .join("; ")
        )
    }
}
