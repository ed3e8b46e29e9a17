//! Puts a step into words.

use super::rectangles::RectangleEscape;
use super::{SolverStep, StepReason};
use crate::games::sudoku::grid::{CellId, Cells, Houses};
use crate::games::sudoku::position::Candidate;
use std::fmt::Display;

/// The middle of a longer chain is left out, so that its explanation fits an 80×24 window.
const MAX_LINKS_TOLD: usize = 12;

/// Joins items as prose does: "1, 2 and 3", where `last_word` is "and".
pub fn list(items: impl Iterator<Item = impl Display>, last_word: &str) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {last_word} {last}", items.join(", "))
    }
}

fn cell_list(cells: Cells) -> String {
    list(cells.iter(), "and")
}

/// "rows 2 and 7".
fn house_list(houses: Houses) -> String {
    let kind = houses.first().map_or("line", |house| house.kind());
    let numbers = list(houses.iter().map(|house| house.number()), "and");
    format!("{kind}s {numbers}")
}

impl SolverStep {
    /// Where to look, without saying for what: the cells, and a sentence.
    pub fn where_to_look(&self) -> (Cells, String) {
        let plurals = self
            .pattern
            .digits()
            .iter()
            .map(|digit| format!("{digit}s"));
        let digits = list(plurals, "and");
        match self.reason {
            StepReason::OnlyPlace(house) | StepReason::Naked(house) | StepReason::Hidden(house) => {
                (house.cells(), format!("Look at {house}."))
            }
            StepReason::OnlyDigit(cell) => (
                cell.block().cells(),
                format!("Look at the empty cells of {}.", cell.block()),
            ),
            StepReason::Locked { house, .. } => {
                (house.cells(), format!("Look at the {digits} in {house}."))
            }
            StepReason::Fish { lines: houses, .. } => (
                houses.cells(),
                format!("Look at the {digits} in {}.", house_list(houses)),
            ),
            StepReason::Strings {
                lines: [one, other],
                ..
            } => (
                one.cells() | other.cells(),
                format!("Look at the {digits} in {one} and {other}."),
            ),
            StepReason::Chain {
                start: (cell, digit),
                ..
            } => (
                Cells::of(cell),
                format!("Look at what follows if {cell} is not {digit}."),
            ),
            StepReason::Wing { .. } | StepReason::Twins { .. } | StepReason::Rectangle(_) => {
                let blocks: Houses = self
                    .pattern
                    .cells()
                    .iter()
                    .map(|cell| cell.block())
                    .collect();
                (
                    blocks.cells(),
                    format!("Look at the {digits} in {}.", house_list(blocks)),
                )
            }
        }
    }

    /// Why the step holds.
    pub fn why(&self) -> String {
        let cells = cell_list(self.pattern.cells());
        let digits = list(self.pattern.digits().iter(), "and");
        let gone = list(self.removes.digits().iter(), "or");
        match &self.reason {
            StepReason::OnlyPlace(house) => {
                format!("One digit that {house} lacks has no place left in it but {cells}.")
            }
            StepReason::OnlyDigit(cell) => {
                format!("Eight of the nine digits are ruled out in {cell}.")
            }
            StepReason::Locked { house, other } => {
                format!(
                    "The {digits} of {house} must be in {other}, so the rest of {other} cannot hold one."
                )
            }
            StepReason::Naked(house) => {
                format!(
                    "{cells} hold only {digits} between them, so no other cell of {house} can hold those."
                )
            }
            StepReason::Hidden(house) => {
                format!(
                    "The {digits} of {house} fit only in {cells}, so those cells can hold nothing else."
                )
            }
            StepReason::Fish {
                lines: houses,
                crossing,
            } => format!(
                "The {digits}s of {} fit only in {}, so no other cell there can hold one.",
                house_list(*houses),
                house_list(*crossing)
            ),
            StepReason::Strings {
                lines: [one, other],
                near,
                far,
            } => format!(
                "There are two places for {digits} in {one}, and two in {other}. {} cannot both be {digits}, \
                 so one of {} is, and no cell that sees those two can be.",
                cell_list(*near),
                cell_list(*far)
            ),
            StepReason::Wing { pivot, pincers } => self.explain_wing(*pivot, *pincers, &gone),
            StepReason::Twins {
                twins,
                house,
                digit,
            } => format!(
                "{} hold only {digits}. If both were {digit}, {house} would have no place for it. \
                 So one is {gone}, and no cell that sees both can be.",
                cell_list(*twins)
            ),
            StepReason::Rectangle(escape) => {
                let roof = cell_list(self.removes.cells());
                let so = match escape {
                    RectangleEscape::Corner => format!("So {roof} is neither."),
                    RectangleEscape::Extra(extra) => {
                        format!(
                            "So one of them is {extra}, and no cell that sees all their {extra}s can be."
                        )
                    }
                    RectangleEscape::Locked(house, digit) => {
                        format!("One of {roof} is the {digit} of {house}, so neither is {gone}.")
                    }
                };
                format!(
                    "If {cells} held only {digits}, the two could swap and there would be two solutions. {so}"
                )
            }
            StepReason::Chain { start, then } => explain_chain(*start, then),
        }
    }

    fn explain_wing(&self, pivot: CellId, pincers: Cells, gone: &str) -> String {
        let pivot_digits = self.pattern.at(pivot);
        // In an XYZ-Wing the pivot can hold the removed digit too.
        let mut holders = pincers;
        if let Some(digit) = self.removes.digits().first() {
            holders = holders | self.pattern[digit];
        }
        let all = if pivot_digits.len() == 2 {
            "both"
        } else {
            "all three"
        };
        format!(
            "Whichever of {} goes in {pivot}, one of {} is {gone}, so no cell that sees {all} can be.",
            list(pivot_digits.iter(), "and"),
            cell_list(holders)
        )
    }

    /// What the step does.
    pub fn effect(&self) -> String {
        if let Some((cell, digit)) = self.places {
            return format!("{cell} is {digit}.");
        }
        let removal = |digit| format!("{digit} from {}", cell_list(self.removes[digit]));
        let removals: Vec<_> = self.removes.digits().iter().map(removal).collect();
        format!("Removed {}.", removals.join("; "))
    }
}

fn explain_chain((cell, digit): Candidate, truths: &[Candidate]) -> String {
    let mut claims: Vec<_> = truths
        .iter()
        .map(|(cell, digit)| format!("{cell} is {digit}"))
        .collect();
    let last = claims.last().cloned().unwrap_or_default();
    if claims.len() > MAX_LINKS_TOLD {
        let middle = MAX_LINKS_TOLD - 2..claims.len() - 1;
        claims.splice(middle, ["and so on".to_owned()]);
    }
    format!(
        "If {cell} is not {digit}, then {}. So {cell} is {digit} or {last}, and what both rule out is false.",
        claims.join(", ")
    )
}
