//! Writes a run as a JSON save, and reads saves of this and earlier formats.
//!
//! The `Saved…` types repeat the game's own, so that a change to the game cannot change the format by accident.

mod parts;
mod v1;

use super::command::InputMode;
use super::drill::{Drill, Problem, ROUND_LENGTH};
use super::generate::Puzzle;
use super::grid::{CellId, Cells, Digit, SudokuGrid};
use super::history::History;
use super::play::{Notice, SudokuWorld};
use super::position::Candidates;
use super::selection::CellSelection;
use super::sheet::Worksheet;
use super::solver::Technique;
use super::square::PlayerHue;
use super::stats::SolveStats;
use crate::game::Millis;
use anyhow::{Context, bail, ensure};
use parts::{SavedHint, SavedSquare, read_changes, write_changes};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Envelope<P> {
    version: u32,
    play: P,
}

/// The fields mean what those of [`SudokuWorld`] do.
#[derive(Serialize, Deserialize)]
struct SavedPlay {
    level: String,
    custom: bool,
    technique: Option<String>,
    drill: Option<SavedDrill>,
    givens: SudokuGrid,
    solution: SudokuGrid,
    squares: Vec<SavedSquare>,
    /// The history, as [`write_changes`] writes it.
    undo: String,
    redo: String,
    #[serde(default)]
    conflicts_spare_marks: bool,
    cursor: CellId,
    selection: SavedSelection,
    digit: Digit,
    hue: PlayerHue,
    #[serde(rename = "lasting")]
    base_mode: InputMode,
    once: Option<InputMode>,
    #[serde(rename = "awaiting")]
    prefix_mode: Option<InputMode>,
    direct: bool,
    pairs: bool,
    has_placed: bool,
    hint: Option<SavedHint>,
    notice: Option<Notice>,
    glow: Option<(Cells, Millis)>,
    hints: u16,
    fills: u16,
    penalty_ms: u32,
    #[serde(rename = "diary")]
    stats: Option<SavedStats>,
    racing: bool,
    won_at: Option<Millis>,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedSelection {
    picked: Cells,
    anchor: Option<CellId>,
    settled: bool,
    dragging: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedStats {
    answers: Vec<(CellId, Millis)>,
    helped: Cells,
    helping: bool,
    wrong_entries: u32,
    marks: u32,
    colors: u32,
    returns: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedDrill {
    /// The digits, the solution, and for each digit the cells that have its mark.
    problems: [(SudokuGrid, SudokuGrid, Candidates); ROUND_LENGTH],
    results: Vec<bool>,
    spoiled: bool,
}

pub fn write(play: &SudokuWorld) -> serde_json::Result<String> {
    let sheet = &play.sheet;
    let CellSelection {
        picked,
        anchor,
        settled,
        dragging,
    } = play.selection;
    let saved = SavedPlay {
        level: play.level.clone(),
        custom: play.custom,
        technique: play.technique.map(|technique| technique.id.into()),
        drill: play.drill.as_ref().map(SavedDrill::of),
        givens: *sheet.givens(),
        solution: sheet.puzzle().solution,
        squares: CellId::all()
            .map(|cell| sheet.square(cell).into())
            .collect(),
        undo: write_changes(sheet.history().made()),
        redo: write_changes(sheet.history().undone()),
        conflicts_spare_marks: sheet.conflicts_spare_marks,
        cursor: play.cursor,
        selection: SavedSelection {
            picked,
            anchor,
            settled,
            dragging,
        },
        digit: play.digit,
        hue: play.hue,
        base_mode: play.base_mode,
        once: play.once,
        prefix_mode: play.prefix_mode,
        direct: play.direct,
        pairs: play.pairs,
        has_placed: play.has_placed,
        hint: play.hint.clone().map(Into::into),
        notice: play.notice.clone(),
        glow: play.glow,
        hints: play.hints,
        fills: play.fills,
        penalty_ms: play.penalty_ms,
        stats: play.stats.as_ref().map(SavedStats::of),
        racing: play.racing,
        won_at: play.won_at,
    };
    serde_json::to_string(&Envelope {
        version: VERSION,
        play: saved,
    })
}

pub fn read(save: &str) -> anyhow::Result<SudokuWorld> {
    let Envelope { version, play } = serde_json::from_str::<Envelope<&RawValue>>(save)?;
    let saved = match version {
        1 => serde_json::from_str::<v1::PlayV1>(play.get())?.migrate()?,
        VERSION => serde_json::from_str(play.get())?,
        _ => bail!("the save is of format {version}, which this release does not know"),
    };
    saved.into_play().context("the saved board is damaged")
}

impl SavedPlay {
    fn into_play(self) -> anyhow::Result<SudokuWorld> {
        let technique = self.technique.as_deref().and_then(Technique::named);
        let puzzle = Puzzle {
            givens: self.givens,
            solution: self.solution,
        };
        let history = History::new(read_changes(&self.undo)?, read_changes(&self.redo)?);
        let mut sheet = Worksheet::restored(puzzle, parts::squares(self.squares)?, history)
            .context("its givens and its solution differ")?;
        sheet.conflicts_spare_marks = self.conflicts_spare_marks;
        let SavedSelection {
            picked,
            anchor,
            settled,
            dragging,
        } = self.selection;
        let drill = match self.drill {
            Some(drill) => Some(drill.into_drill(technique)?),
            None => None,
        };
        Ok(SudokuWorld {
            level: self.level,
            custom: self.custom,
            technique,
            drill,
            sheet,
            cursor: self.cursor,
            selection: CellSelection {
                picked,
                anchor,
                settled,
                dragging,
            },
            digit: self.digit,
            hue: self.hue,
            base_mode: self.base_mode,
            once: self.once,
            prefix_mode: self.prefix_mode,
            direct: self.direct,
            pairs: self.pairs,
            has_placed: self.has_placed,
            hint: self.hint.map(Into::into),
            notice: self.notice,
            glow: self.glow,
            hints: self.hints,
            fills: self.fills,
            penalty_ms: self.penalty_ms,
            stats: self.stats.map(SavedStats::into_stats),
            racing: self.racing,
            won_at: self.won_at,
        })
    }
}

impl SavedStats {
    fn of(stats: &SolveStats) -> Self {
        let answers = CellId::all()
            .zip(stats.answered_at)
            .filter_map(|(cell, at)| Some((cell, at?)))
            .collect();
        Self {
            answers,
            helped: stats.helped,
            helping: stats.helping,
            wrong_entries: stats.wrong_entries,
            marks: stats.marks,
            colors: stats.colors,
            returns: stats.returns,
        }
    }

    fn into_stats(self) -> SolveStats {
        let mut answered_at = [None; 81];
        for (cell, at) in self.answers {
            answered_at[cell.index()] = Some(at);
        }
        SolveStats {
            answered_at,
            helped: self.helped,
            helping: self.helping,
            wrong_entries: self.wrong_entries,
            marks: self.marks,
            colors: self.colors,
            returns: self.returns,
        }
    }
}

impl SavedDrill {
    fn of(drill: &Drill) -> Self {
        let problems = drill.problems.map(|problem| {
            (
                problem.puzzle.givens,
                problem.puzzle.solution,
                problem.candidates,
            )
        });
        Self {
            problems,
            results: drill.results.clone(),
            spoiled: drill.spoiled,
        }
    }

    fn into_drill(self, technique: Option<&'static Technique>) -> anyhow::Result<Drill> {
        ensure!(
            self.results.len() <= ROUND_LENGTH,
            "the drill has more results than positions"
        );
        let problem = |(givens, solution, candidates)| Problem {
            puzzle: Puzzle { givens, solution },
            candidates,
        };
        Ok(Drill {
            technique: technique.context("the drill's technique is unknown")?,
            problems: self.problems.map(problem),
            results: self.results,
            spoiled: self.spoiled,
        })
    }
}
