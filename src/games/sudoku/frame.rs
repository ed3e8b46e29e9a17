//! What is seen of a run: all that the view draws, and one frame of a replay.

use super::command::InputMode;
use super::grid::{CellId, Cells, Digit, Digits};
use super::hint::{HintAction, HintStage, SudokuHint};
use super::message::Message;
use super::play::SudokuWorld;
use super::square::PlayerHue;
use crate::game::Millis;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

const VERSION: u8 = 2;

/// What a hint says about a cell. Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintHighlight {
    Off,
    /// It is in the area that the first stage says to look at.
    Region,
    /// The reasoning rests on it.
    Pattern,
    /// It is wrong, or loses a candidate.
    Target,
}

/// A set of digits that always takes two bytes. Replays are compressed by comparing frames byte by byte, so a field
/// that changed its length would make everything after it differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedDigits([u8; 2]);

impl PackedDigits {
    fn of(digits: Digits) -> Self {
        Self(digits.bits().to_le_bytes())
    }

    pub fn digits(self) -> Digits {
        Digits::from_bits(u16::from_le_bytes(self.0))
    }
}

/// What is shown in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellView {
    /// 0 in an empty cell.
    value: u8,
    pub given: bool,
    pub conflict: bool,
    /// It is in a house that has just been completed.
    pub glows: bool,
    pub light: HintHighlight,
    pub marks: PackedDigits,
    /// The marks that a hint reasons from.
    pub pattern: PackedDigits,
    /// The marks that a hint removes.
    pub removed: PackedDigits,
}

impl CellView {
    pub fn digit(&self) -> Option<Digit> {
        Digit::try_from(self.value).ok()
    }
}

/// The player's notes on a cell, other than its centre marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub corner: PackedDigits,
    pub hue: PlayerHue,
    pub mark_hues: [PlayerHue; 9],
    pub selected: bool,
    /// Its digit was entered since the bookmark.
    pub since_bookmark: bool,
}

/// Corner marks, colours, the selection and more: all that format 2 added. It is written before format 1's fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notation {
    notes: [[Notes; 9]; 9],
    pub hue: PlayerHue,
    pub pairs: bool,
    pub bookmark: bool,
    /// In a drill, how each position so far went.
    pub drill: Option<Vec<bool>>,
}

impl Notation {
    fn of(play: &SudokuWorld) -> Self {
        let selected = play.selection.cells(play.cursor);
        let bookmark = play.sheet.bookmark();
        let notes = |cell: CellId| {
            let square = play.sheet.square(cell);
            let corner = if square.digit.is_none() {
                square.corner
            } else {
                Digits::NONE
            };
            Notes {
                corner: PackedDigits::of(corner),
                hue: square.hue,
                mark_hues: square.mark_hues,
                selected: selected.has(cell),
                since_bookmark: bookmark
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

fn by_cell<T>(of: impl Fn(CellId) -> T) -> [[T; 9]; 9] {
    std::array::from_fn(|row| std::array::from_fn(|column| of(CellId::at(row, column))))
}

/// Its fields, in this order, are the format of a frame. Those that vary in length come last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SudokuFrame {
    /// Written apart, since format 1 lacks it.
    #[serde(skip)]
    pub notation: Notation,
    tiles: [[CellView; 9]; 9],
    pub cursor: CellId,
    pub digit: Digit,
    pub mode: InputMode,
    /// The mode lasts for one change only.
    pub once: bool,
    pub level: String,
    pub hints: u16,
    pub penalty_ms: u32,
    pub glow_until: Millis,
    pub won_at: Option<Millis>,
    pub message: Option<Message>,
}

impl SudokuFrame {
    pub fn of(play: &SudokuWorld) -> Self {
        let sheet = &play.sheet;
        let conflicts = sheet.grid().conflicts();
        let (glowing, glow_until) = play.glow.unwrap_or((Cells::NONE, 0));
        let tile = |cell| {
            let square = sheet.square(cell);
            let mut tile = CellView {
                value: square.digit.map_or(0, |digit| digit.index() as u8 + 1),
                given: sheet.is_given(cell),
                conflict: conflicts.has(cell),
                glows: glowing.has(cell),
                light: HintHighlight::Off,
                marks: PackedDigits::default(),
                pattern: PackedDigits::default(),
                removed: PackedDigits::default(),
            };
            let mut marks = square.marks;
            if let Some(hint) = &play.hint {
                tile.light = light(hint, cell);
                if hint.stage > HintStage::Where {
                    marks = marks | hint.marks.at(cell);
                    tile.pattern = PackedDigits::of(hint.pattern.at(cell));
                    tile.removed = PackedDigits::of(hint.removes.at(cell));
                }
            }
            if square.digit.is_none() {
                tile.marks = PackedDigits::of(marks);
            }
            tile
        };
        Self {
            notation: Notation::of(play),
            tiles: by_cell(tile),
            cursor: play.cursor,
            digit: play.digit,
            mode: play.mode(),
            once: play.once.is_some() && play.prefix_mode.is_none(),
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

    pub fn tile(&self, cell: CellId) -> &CellView {
        &self.tiles[cell.row()][cell.column()]
    }

    pub fn notes(&self, cell: CellId) -> &Notes {
        &self.notation.notes[cell.row()][cell.column()]
    }

    /// How many cells hold `digit`.
    pub fn placed(&self, digit: Digit) -> usize {
        self.tiles()
            .filter(|tile| tile.digit() == Some(digit))
            .count()
    }

    /// Whether all nine of `digit` are placed, and none conflicts.
    pub fn is_done(&self, digit: Digit) -> bool {
        let conflicts = self
            .tiles()
            .any(|tile| tile.digit() == Some(digit) && tile.conflict);
        self.placed(digit) == 9 && !conflicts
    }

    pub fn tiles(&self) -> impl Iterator<Item = &CellView> {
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
                    hue: PlayerHue::A,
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

fn light(hint: &SudokuHint, cell: CellId) -> HintHighlight {
    if hint.stage == HintStage::Where {
        return if hint.region.has(cell) {
            HintHighlight::Region
        } else {
            HintHighlight::Off
        };
    }
    if hint.remedy == HintAction::Rewind(cell) {
        HintHighlight::Target
    } else if hint.cells.has(cell) {
        HintHighlight::Pattern
    } else if hint.removes.cells().has(cell) {
        HintHighlight::Target
    } else {
        HintHighlight::Off
    }
}
