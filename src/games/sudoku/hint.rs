//! Hints, told in three stages: where to look, why, and the step itself.

use super::grid::{Cell, Cells, Digits};
use super::position::{Candidate, Candidates, Position};
use super::sheet::{Mistake, Sheet};
use super::solver::{self, Step, Technique};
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
pub enum Remedy {
    Place(Candidate),
    Strike,
    /// Takes back the mistake in this cell.
    Rewind(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub stage: HintStage,
    /// The technique, or "mistake".
    pub name: String,
    /// By stage.
    pub words: [String; 3],
    /// Lit at the first stage.
    pub region: Cells,
    /// Lit after that.
    pub cells: Cells,
    /// The candidates of the lit cells, shown whatever the player has marked there.
    pub marks: Candidates,
    pub pattern: Candidates,
    pub removes: Candidates,
    pub remedy: Remedy,
}

impl Hint {
    /// `None` only on a solved sheet.
    pub fn find(sheet: &Sheet) -> Option<Self> {
        if let Some(mistake) = sheet.mistake() {
            return Self::of_mistake(sheet, mistake);
        }
        let position = sheet.position();
        if let Some((technique, step)) = solver::next_step(&position) {
            return Some(Self::of_step(technique, &step, &position));
        }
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
            Remedy::Place((cell, digit)),
        ))
    }

    fn of_cell(name: &str, words: [String; 3], cell: Cell, remedy: Remedy) -> Self {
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

    pub fn of_step(technique: &Technique, step: &Step, position: &Position) -> Self {
        let (region, whereabouts) = step.whereabouts();
        // The pattern of a single is its answer.
        let pattern = if step.places.is_some() {
            Candidates::default()
        } else {
            step.pattern
        };
        Self {
            stage: HintStage::Where,
            name: technique.name.into(),
            words: [whereabouts, step.why(), step.effect()],
            region,
            cells: step.pattern.cells(),
            marks: position.within((pattern | step.removes).cells(), Digits::ALL),
            pattern,
            removes: step.removes,
            remedy: step.places.map_or(Remedy::Strike, Remedy::Place),
        }
    }

    fn of_mistake(sheet: &Sheet, Mistake { cell, changes_ago }: Mistake) -> Option<Self> {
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
        Some(Self::of_cell("mistake", words, cell, Remedy::Rewind(cell)))
    }

    /// Whether writing marks leaves the hint true.
    pub fn outlives_marks(&self) -> bool {
        !matches!(self.remedy, Remedy::Rewind(_))
    }

    /// Carries the hint out, and gives the cell to move to.
    pub fn apply(&self, sheet: &mut Sheet) -> Option<Cell> {
        match self.remedy {
            Remedy::Place(candidate) => sheet.place(candidate).then_some(candidate.0),
            Remedy::Strike => {
                sheet.fill_marks(self.cells | self.removes.cells(), self.removes);
                self.removes.cells().first()
            }
            Remedy::Rewind(cell) => {
                match sheet.mistake()?.changes_ago {
                    Some(count) => (0..count).for_each(|_| _ = sheet.undo()),
                    None => _ = sheet.clear(Cells::of(cell)),
                }
                Some(cell)
            }
        }
    }
}
