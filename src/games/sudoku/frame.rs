//! What is seen of a run: all that the view draws, and one frame of a replay.

use super::command::Mode;
use super::grid::{Cell, Cells, Digit, Digits};
use super::hint::{Hint, HintStage, Remedy};
use super::message::Message;
use super::play::Play;
use super::square::Hue;
use crate::game::Millis;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

const VERSION: u8 = 2;

/// What a hint says about a cell. Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    Off,
    Region,
    Pattern,
    /// It is wrong, or loses a candidate.
    Target,
}

/// Digits that take two bytes whichever they are, so that nothing in a frame shifts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks([u8; 2]);

impl Marks {
    fn of(digits: Digits) -> Self {
        Self(digits.bits().to_le_bytes())
    }

    pub fn digits(self) -> Digits {
        Digits::from_bits(u16::from_le_bytes(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// 0 in an empty cell.
    value: u8,
    pub given: bool,
    pub conflict: bool,
    pub glows: bool,
    pub light: Light,
    pub marks: Marks,
    /// The marks that a hint reasons from, and those that it removes.
    pub pattern: Marks,
    pub doomed: Marks,
}

impl Tile {
    pub fn digit(&self) -> Option<Digit> {
        Digit::try_from(self.value).ok()
    }
}

/// The player's notes on a cell, other than its centre marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub corner: Marks,
    pub hue: Hue,
    pub mark_hues: [Hue; 9],
    pub selected: bool,
    /// Its digit was entered since the bookmark.
    pub on_trial: bool,
}

/// What format 2 has before the fields of format 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notation {
    notes: [[Notes; 9]; 9],
    pub hue: Hue,
    pub pairs: bool,
    pub bookmark: bool,
    /// In a drill, how each position so far went.
    pub drill: Option<Vec<bool>>,
}

impl Notation {
    fn of(play: &Play) -> Self {
        let selected = play.selection.cells(play.cursor);
        let bookmark = play.sheet.bookmark();
        let notes = |cell: Cell| {
            let square = play.sheet.square(cell);
            Notes {
                corner: Marks::of(if square.digit.is_none() {
                    square.corner
                } else {
                    Digits::NONE
                }),
                hue: square.hue,
                mark_hues: square.mark_hues,
                selected: selected.has(cell),
                on_trial: bookmark
                    .as_ref()
                    .is_some_and(|then| then[cell.index()].digit != square.digit),
            }
        };
        Self {
            notes: by_cell(notes),
            hue: play.hue,
            pairs: play.pairs,
            bookmark: bookmark.is_some(),
            drill: play.drill.as_ref().map(|drill| drill.results.clone()),
        }
    }
}

fn by_cell<T>(of: impl Fn(Cell) -> T) -> [[T; 9]; 9] {
    std::array::from_fn(|row| std::array::from_fn(|column| of(Cell::at(row, column))))
}

/// Its fields, in this order, are the format of a frame. Those that vary in length come last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SudokuFrame {
    /// Written apart, since format 1 lacks it.
    #[serde(skip)]
    pub notation: Notation,
    tiles: [[Tile; 9]; 9],
    pub cursor: Cell,
    pub digit: Digit,
    pub mode: Mode,
    pub once: bool,
    pub level: String,
    pub hints: u16,
    pub penalty_ms: u32,
    pub glow_until: Millis,
    pub won_at: Option<Millis>,
    pub message: Option<Message>,
}

impl SudokuFrame {
    pub fn of(play: &Play) -> Self {
        let sheet = &play.sheet;
        let grid = play.sheet.grid();
        let conflicts = grid.conflicts();
        let (glowing, glow_until) = play.glow.unwrap_or((Cells::NONE, 0));
        let tile = |cell| {
            let [marks, pattern, doomed] = match &play.hint {
                Some(hint) if hint.stage > HintStage::Where => {
                    [hint.marks, hint.pattern, hint.removes].map(|set| set.at(cell))
                }
                _ => [Digits::NONE; 3],
            };
            Tile {
                value: grid[cell].map_or(0, |digit| digit.index() as u8 + 1),
                given: sheet.is_given(cell),
                conflict: conflicts.has(cell),
                glows: glowing.has(cell),
                light: play
                    .hint
                    .as_ref()
                    .map_or(Light::Off, |hint| light(hint, cell)),
                marks: Marks::of(if grid[cell].is_none() {
                    sheet.square(cell).marks | marks
                } else {
                    Digits::NONE
                }),
                pattern: Marks::of(pattern),
                doomed: Marks::of(doomed),
            }
        };
        Self {
            notation: Notation::of(play),
            tiles: by_cell(tile),
            cursor: play.cursor,
            digit: play.digit,
            mode: play.mode(),
            once: play.once.is_some() && play.awaiting.is_none(),
            level: if play.custom {
                "custom".into()
            } else {
                play.level.clone()
            },
            hints: play.hints,
            penalty_ms: play.penalty_ms,
            glow_until,
            won_at: play.won_at,
            message: Message::of(play),
        }
    }

    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[cell.row()][cell.column()]
    }

    pub fn notes(&self, cell: Cell) -> &Notes {
        &self.notation.notes[cell.row()][cell.column()]
    }

    /// How many cells hold `digit`.
    pub fn placed(&self, digit: Digit) -> usize {
        self.tiles()
            .filter(|tile| tile.digit() == Some(digit))
            .count()
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.as_flattened().iter()
    }

    /// The time on the clock, penalties included.
    pub fn time(&self, now: Millis) -> Millis {
        self.won_at
            .map_or(now, |at| at.min(now))
            .saturating_add(self.penalty_ms.into())
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(VERSION);
        postcard::to_io(&(&self.notation, self), out)
            .expect("a frame is plain data, and a Vec takes any amount");
    }

    pub fn read(frame: &[u8]) -> anyhow::Result<Self> {
        let (&version, bytes) = frame.split_first().context("the frame is empty")?;
        let frame = match version {
            1 => postcard::from_bytes(bytes).map(|rest| Self {
                notation: Notation {
                    hue: Hue::A,
                    ..Notation::default()
                },
                ..rest
            }),
            VERSION => {
                postcard::from_bytes(bytes).map(|(notation, rest)| Self { notation, ..rest })
            }
            _ => bail!("the frame is of format {version}, which this release does not know"),
        };
        frame.context("the frame is damaged")
    }
}

fn light(hint: &Hint, cell: Cell) -> Light {
    match hint.stage {
        HintStage::Where if hint.region.has(cell) => Light::Region,
        HintStage::Where => Light::Off,
        _ if hint.remedy == Remedy::Rewind(cell) => Light::Target,
        _ if hint.cells.has(cell) => Light::Pattern,
        _ if hint.removes.cells().has(cell) => Light::Target,
        _ => Light::Off,
    }
}
