//! A run's state, and the form in which it is stored.
//!
//! A change to the stored types needs a new version and a migration. That includes the types that saves share with
//! replay frames, such as [`Flash`].

use super::board::{HeroState, MazeBoard};
use super::frame::Flash;
use super::motion::{MazeMotion, MotionParser};
use crate::game::{Millis, Outcome};
use crate::games::trainer::stored;
use anyhow::Context;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// All of a run that cannot be worked out again.
pub struct MazeState {
    pub level: String,
    /// Rows × cols, as the score counts them.
    pub area: u16,
    /// The time limit. The tutorial has none.
    pub limit: Option<Millis>,
    /// One board, or one for each lesson of the tutorial.
    pub boards: Vec<MazeBoard>,
    /// Which of `boards` the hero is in.
    pub board_index: usize,
    pub hero: HeroState,
    pub parser: MotionParser,
    pub keystrokes: u32,
    /// What `keystrokes` was when the hero entered this board.
    pub keystrokes_before_board: u32,
    /// What `keystrokes` was before the half-typed command.
    pub keystrokes_before_command: u32,
    /// The keys pressed on this board, up to a limit, for the review.
    pub typed: String,
    /// The last few keystrokes, for the status line.
    pub recent: String,
    pub flash: Option<Flash>,
    pub outcome: Option<(Outcome, Millis)>,
}

#[derive(Serialize, Deserialize)]
struct MazeSave {
    version: u32,
    level: String,
    area: u16,
    limit: Option<Millis>,
    /// The rows that `print` shows, with `.` for the trail.
    boards: Vec<Vec<String>>,
    #[serde(rename = "stage")]
    board_index: usize,
    hero: HeroState,
    #[serde(rename = "typist")]
    parser: SavedParser,
    keystrokes: u32,
    keystrokes_before_board: u32,
    keystrokes_before_command: u32,
    typed: String,
    recent: String,
    flash: Option<Flash>,
    outcome: Option<(Outcome, Millis)>,
}

#[derive(Serialize, Deserialize)]
struct SavedParser {
    count: u16,
    after_g: bool,
    last: Option<MazeMotion>,
}

pub fn write(state: &MazeState) -> serde_json::Result<String> {
    let MotionParser {
        count,
        after_g,
        last,
    } = state.parser;
    serde_json::to_string(&MazeSave {
        version: VERSION,
        level: state.level.clone(),
        area: state.area,
        limit: state.limit,
        boards: state.boards.iter().map(|board| board.rows('.')).collect(),
        board_index: state.board_index,
        hero: state.hero,
        parser: SavedParser {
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

pub fn read(save: &str) -> anyhow::Result<MazeState> {
    let saved: MazeSave = stored::read_save(save, VERSION, "maze")?;
    let SavedParser {
        count,
        after_g,
        last,
    } = saved.parser;
    let boards = saved
        .boards
        .iter()
        .map(|rows| MazeBoard::parse(rows))
        .collect::<Result<_, _>>()
        .map_err(anyhow::Error::msg)
        .context("the saved maze is damaged")?;
    Ok(MazeState {
        level: saved.level,
        area: saved.area,
        limit: saved.limit,
        boards,
        board_index: saved.board_index,
        hero: saved.hero,
        parser: MotionParser {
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
