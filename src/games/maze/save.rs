//! A run's state, and the form in which it is stored.
//!
//! A change to the stored types needs a new version and a migration. They share the types of a replay's frames, which
//! are as fixed.

use super::board::{Board, Footing};
use super::frame::Flash;
use super::motion::{Motion, Typist};
use crate::game::{Millis, Outcome};
use crate::games::trainer::stored;
use anyhow::Context;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// All of a run that cannot be worked out again.
pub struct State {
    pub level: String,
    /// Rows × cols, as the score counts them.
    pub area: u16,
    pub limit: Option<Millis>,
    pub boards: Vec<Board>,
    /// Which of `boards` the hero is in.
    pub stage: usize,
    pub hero: Footing,
    pub typist: Typist,
    pub keystrokes: u32,
    /// The keystrokes before this board, and before the half-typed command.
    pub keystrokes_before_board: u32,
    pub keystrokes_before_command: u32,
    /// The first keys pressed on this board.
    pub typed: String,
    pub recent: String,
    pub flash: Option<Flash>,
    pub outcome: Option<(Outcome, Millis)>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    level: String,
    area: u16,
    limit: Option<Millis>,
    /// The rows that `print` shows, with `.` for the trail.
    boards: Vec<Vec<String>>,
    stage: usize,
    hero: Footing,
    typist: SavedTypist,
    keystrokes: u32,
    keystrokes_before_board: u32,
    keystrokes_before_command: u32,
    typed: String,
    recent: String,
    flash: Option<Flash>,
    outcome: Option<(Outcome, Millis)>,
}

#[derive(Serialize, Deserialize)]
struct SavedTypist {
    count: u16,
    after_g: bool,
    last: Option<Motion>,
}

pub fn write(state: &State) -> serde_json::Result<String> {
    let Typist {
        count,
        after_g,
        last,
    } = state.typist;
    serde_json::to_string(&Saved {
        version: VERSION,
        level: state.level.clone(),
        area: state.area,
        limit: state.limit,
        boards: state.boards.iter().map(|board| board.rows('.')).collect(),
        stage: state.stage,
        hero: state.hero,
        typist: SavedTypist {
            count,
            after_g,
            last,
        },
        keystrokes: state.keystrokes,
        keystrokes_before_board: state.keystrokes_before_board,
        keystrokes_before_command: state.keystrokes_before_command,
        typed: state.typed.clone(),
        recent: state.recent.clone(),
        flash: state.flash,
        outcome: state.outcome,
    })
}

pub fn read(save: &str) -> anyhow::Result<State> {
    let saved: Saved = stored::read_save(save, VERSION, "maze")?;
    let SavedTypist {
        count,
        after_g,
        last,
    } = saved.typist;
    let boards = saved
        .boards
        .iter()
        .map(|rows| Board::parse(rows))
        .collect::<Result<_, _>>();
    Ok(State {
        level: saved.level,
        area: saved.area,
        limit: saved.limit,
        boards: boards
            .map_err(anyhow::Error::msg)
            .context("the saved maze is damaged")?,
        stage: saved.stage,
        hero: saved.hero,
        typist: Typist {
            count,
            after_g,
            last,
        },
        keystrokes: saved.keystrokes,
        keystrokes_before_board: saved.keystrokes_before_board,
        keystrokes_before_command: saved.keystrokes_before_command,
        typed: saved.typed,
        recent: saved.recent,
        flash: saved.flash,
        outcome: saved.outcome,
    })
}
