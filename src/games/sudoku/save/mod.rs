//! The format of a save, and the way from each earlier one.

mod first;
mod parts;

use super::command::Mode;
use super::diary::Diary;
use super::drill::{Drill, Problem, ROUND};
use super::generate::Puzzle;
use super::grid::{Cell, Cells, Digit, Grid};
use super::history::History;
use super::play::{Notice, Play};
use super::position::Candidates;
use super::selection::Selection;
use super::sheet::Sheet;
use super::solver::Technique;
use super::square::Hue;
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

#[derive(Serialize, Deserialize)]
struct SavedPlay {
    level: String,
    custom: bool,
    technique: Option<String>,
    drill: Option<SavedDrill>,
    givens: Grid,
    solution: Grid,
    squares: Vec<SavedSquare>,
    undo: String,
    redo: String,
    cursor: Cell,
    selection: SavedSelection,
    digit: Digit,
    hue: Hue,
    lasting: Mode,
    once: Option<Mode>,
    awaiting: Option<Mode>,
    direct: bool,
    pairs: bool,
    has_placed: bool,
    hint: Option<SavedHint>,
    notice: Option<Notice>,
    glow: Option<(Cells, Millis)>,
    hints: u16,
    fills: u16,
    penalty_ms: u32,
    diary: Option<SavedDiary>,
    racing: bool,
    won_at: Option<Millis>,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedSelection {
    picked: Cells,
    anchor: Option<Cell>,
    settled: bool,
    dragging: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedDiary {
    answers: Vec<(Cell, Millis)>,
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
    problems: [(Grid, Grid, Candidates); ROUND],
    results: Vec<bool>,
    spoiled: bool,
}

pub fn write(play: &Play) -> serde_json::Result<String> {
    let sheet = &play.sheet;
    let Selection {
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
        squares: Cell::all().map(|cell| sheet.square(cell).into()).collect(),
        undo: write_changes(sheet.history().made()),
        redo: write_changes(sheet.history().undone()),
        cursor: play.cursor,
        selection: SavedSelection {
            picked,
            anchor,
            settled,
            dragging,
        },
        digit: play.digit,
        hue: play.hue,
        lasting: play.lasting,
        once: play.once,
        awaiting: play.awaiting,
        direct: play.direct,
        pairs: play.pairs,
        has_placed: play.has_placed,
        hint: play.hint.clone().map(Into::into),
        notice: play.notice.clone(),
        glow: play.glow,
        hints: play.hints,
        fills: play.fills,
        penalty_ms: play.penalty_ms,
        diary: play.diary.as_ref().map(SavedDiary::of),
        racing: play.racing,
        won_at: play.won_at,
    };
    serde_json::to_string(&Envelope {
        version: VERSION,
        play: saved,
    })
}

pub fn read(save: &str) -> anyhow::Result<Play> {
    let Envelope { version, play } = serde_json::from_str::<Envelope<&RawValue>>(save)?;
    let saved = match version {
        1 => serde_json::from_str::<first::FirstPlay>(play.get())?.migrate()?,
        VERSION => serde_json::from_str(play.get())?,
        _ => bail!("the save is of format {version}, which this release does not know"),
    };
    saved.into_play().context("the saved board is damaged")
}

impl SavedPlay {
    fn into_play(self) -> anyhow::Result<Play> {
        let technique = self.technique.as_deref().and_then(Technique::named);
        let puzzle = Puzzle {
            givens: self.givens,
            solution: self.solution,
        };
        let history = History::new(read_changes(&self.undo)?, read_changes(&self.redo)?);
        let sheet = Sheet::restored(puzzle, parts::squares(self.squares)?, history);
        let SavedSelection {
            picked,
            anchor,
            settled,
            dragging,
        } = self.selection;
        Ok(Play {
            level: self.level,
            custom: self.custom,
            technique,
            drill: self
                .drill
                .map(|drill| drill.into_drill(technique))
                .transpose()?,
            sheet: sheet.context("its givens and its solution differ")?,
            cursor: self.cursor,
            selection: Selection {
                picked,
                anchor,
                settled,
                dragging,
            },
            digit: self.digit,
            hue: self.hue,
            lasting: self.lasting,
            once: self.once,
            awaiting: self.awaiting,
            direct: self.direct,
            pairs: self.pairs,
            has_placed: self.has_placed,
            hint: self.hint.map(Into::into),
            notice: self.notice,
            glow: self.glow,
            hints: self.hints,
            fills: self.fills,
            penalty_ms: self.penalty_ms,
            diary: self.diary.map(SavedDiary::into_diary),
            racing: self.racing,
            won_at: self.won_at,
        })
    }
}

impl SavedDiary {
    fn of(diary: &Diary) -> Self {
        let Diary {
            answered_at,
            helped,
            helping,
            wrong_entries,
            marks,
            colors,
            returns,
        } = *diary;
        let answers = Cell::all()
            .zip(answered_at)
            .filter_map(|(cell, at)| Some((cell, at?)))
            .collect();
        Self {
            answers,
            helped,
            helping,
            wrong_entries,
            marks,
            colors,
            returns,
        }
    }

    fn into_diary(self) -> Diary {
        let Self {
            answers,
            helped,
            helping,
            wrong_entries,
            marks,
            colors,
            returns,
        } = self;
        let mut answered_at = [None; 81];
        for (cell, at) in answers {
            answered_at[cell.index()] = Some(at);
        }
        Diary {
            answered_at,
            helped,
            helping,
            wrong_entries,
            marks,
            colors,
            returns,
        }
    }
}

impl SavedDrill {
    fn of(drill: &Drill) -> Self {
        let problems = drill
            .problems
            .map(|it| (it.puzzle.givens, it.puzzle.solution, it.candidates));
        Self {
            problems,
            results: drill.results.clone(),
            spoiled: drill.spoiled,
        }
    }

    fn into_drill(self, technique: Option<&'static Technique>) -> anyhow::Result<Drill> {
        ensure!(
            self.results.len() <= ROUND,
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
