//! Hints, told in three stages: where to look, why, and the step itself.

use super::grid::{CellId, Cells, Digits};
use super::position::{Candidate, Candidates, Position};
use super::sheet::{Mistake, Worksheet};
use super::solver::{self, SolverStep, Technique};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintStage {
    Where,
    Why,
    Done,
}

/// What the last stage does to the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HintAction {
    Place(Candidate),
    /// Removes the candidates in [`SudokuHint::removes`].
    Strike,
    /// Takes back the mistake in this cell.
    Rewind(CellId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SudokuHint {
    pub stage: HintStage,
    /// The technique, or "mistake".
    pub name: String,
    /// The text of each stage.
    pub words: [String; 3],
    /// The cells highlighted at the first stage.
    pub region: Cells,
    /// The cells highlighted at the later stages.
    pub cells: Cells,
    /// The candidates of the highlighted cells, shown whatever the player has marked there.
    pub marks: Candidates,
    /// The candidates that the reasoning rests on.
    pub pattern: Candidates,
    pub removes: Candidates,
    pub remedy: HintAction,
}

impl SudokuHint {
    /// A mistake if there is one, or else the easiest step, or else a guess. `None` only on a solved sheet.
    pub fn find(sheet: &Worksheet) -> Option<Self> {
        if let Some(mistake) = sheet.mistake() {
            return Self::of_mistake(sheet, mistake);
        }
        let position = sheet.position();
        if let Some((technique, step)) = solver::next_step(&position) {
            return Some(Self::of_step(technique, &step, &position));
        }
        Self::of_guess(sheet, &position)
    }

    /// Where no technique applies: gives away the cell with the fewest candidates.
    fn of_guess(sheet: &Worksheet, position: &Position) -> Option<Self> {
        let cell = position
            .open()
            .iter()
            .min_by_key(|&cell| position.digits(cell).len())?;
        let digit = sheet.answer(cell)?;
        let choices = solver::list(position.digits(cell).iter(), "or");
        let words = [
            format!(
                "No technique that hints know works here. Look at {}.",
                cell.block()
            ),
            format!("{cell} is {choices}. Try one, and undo if it leads to a conflict."),
            format!("{cell} is {digit}."),
        ];
        Some(Self::of_cell(
            "trial and error",
            words,
            cell,
            HintAction::Place((cell, digit)),
        ))
    }

    fn of_cell(name: &str, words: [String; 3], cell: CellId, remedy: HintAction) -> Self {
        let region = cell.block().cells();
        let cells = Cells::of(cell);
        let none = Candidates::default();
        Self {
            stage: HintStage::Where,
            name: name.into(),
            words,
            region,
            cells,
            marks: none,
            pattern: none,
            removes: none,
            remedy,
        }
    }

    pub fn of_step(technique: &Technique, step: &SolverStep, position: &Position) -> Self {
        let (region, where_to_look) = step.where_to_look();
        // A single's pattern is the digit to place, so showing it would give the answer away.
        let pattern = if step.places.is_some() {
            Candidates::default()
        } else {
            step.pattern
        };
        Self {
            stage: HintStage::Where,
            name: technique.name.into(),
            words: [where_to_look, step.why(), step.effect()],
            region,
            cells: step.pattern.cells(),
            marks: position.within((pattern | step.removes).cells(), Digits::ALL),
            pattern,
            removes: step.removes,
            remedy: step.places.map_or(HintAction::Strike, HintAction::Place),
        }
    }

    fn of_mistake(sheet: &Worksheet, Mistake { cell, changes_ago }: Mistake) -> Option<Self> {
        let what = match sheet.square(cell).digit {
            Some(digit) => format!("The {digit} in {cell} is wrong."),
            None => format!("A mark that you removed from {cell} is its answer."),
        };
        let (offer, done) = match changes_ago {
            Some(1) => ("undo that change".into(), "Undid the mistake.".into()),
            Some(count) => (
                format!("undo {count} changes, back to before it"),
                format!(
                    "Undid {count} changes, back to before the mistake. Redo brings them back."
                ),
            ),
            None => ("clear the cell".into(), format!("Cleared {cell}.")),
        };
        let words = [
            format!("There is a mistake in {}.", cell.block()),
            format!("{what} Mend it, or let the hint {offer}."),
            done,
        ];
        Some(Self::of_cell(
            "mistake",
            words,
            cell,
            HintAction::Rewind(cell),
        ))
    }

    /// Whether writing marks leaves the hint true.
    pub fn outlives_marks(&self) -> bool {
        !matches!(self.remedy, HintAction::Rewind(_))
    }

    /// Carries the hint out, and gives the cell to move to.
    pub fn apply(&self, sheet: &mut Worksheet) -> Option<CellId> {
        match self.remedy {
            HintAction::Place((cell, digit)) => {
                let changed = sheet.place((cell, digit));
                changed.then_some(cell)
            }
            HintAction::Strike => {
                sheet.fill_marks(self.cells | self.removes.cells(), self.removes);
                self.removes.cells().first()
            }
            HintAction::Rewind(cell) => {
                if let Some(count) = sheet.mistake()?.changes_ago {
                    for _ in 0..count {
                        sheet.undo();
                    }
                } else {
                    sheet.clear(Cells::of(cell));
                }
                Some(cell)
            }
        }
    }
}
