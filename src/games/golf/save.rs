//! A round as it is stored. These types are the format: a change to them needs a new version and a migration.

use super::command::{Direction, Find, ParsedKeys, commands, parse};
use super::course::{GolfCourse, Hole};
use super::frame::Remark;
use super::page::{LineColumn, Offset, TextPage};
use super::round::{Attempt, GolfShot, MAX_COMMAND_LENGTH, MAX_SHOTS, Pending, Round};
use super::skill::{SkillSet, VimSkill};
use super::vim::{LINE_END, LastSearch, Vim};
use super::writing::PageStyle;
use crate::game::Millis;
use crate::games::trainer::stored;
use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_HOLES: usize = 99;

#[derive(Serialize, Deserialize)]
struct GolfSave {
    version: u32,
    level: String,
    style: PageStyle,
    rows: Vec<String>,
    start: LineColumn,
    holes: Vec<SavedHole>,
    cursor: LineColumn,
    /// The column that `j` and `k` aim for. `None` after `$`.
    column: Option<u8>,
    find: Option<SavedFind>,
    search: Option<SavedSearch>,
    done: Vec<SavedAttempt>,
    attempt: SavedAttempt,
    /// The half-typed command's keys, and its keystrokes.
    pending: (String, u32),
    remark: Option<Remark>,
    ended: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct SavedHole {
    target: LineColumn,
    best: String,
    skill: String,
    allowed: String,
}

#[derive(Serialize, Deserialize)]
struct SavedFind {
    forward: bool,
    till: bool,
    byte: u8,
}

#[derive(Serialize, Deserialize)]
struct SavedSearch {
    forward: bool,
    whole_word: bool,
    pattern: String,
}

#[derive(Serialize, Deserialize)]
struct SavedAttempt {
    keystrokes: u32,
    used: String,
    /// Each command's keys, and where it ended.
    shots: Vec<(String, LineColumn)>,
}

pub fn write(round: &Round) -> serde_json::Result<String> {
    let Round { course, vim, .. } = round;
    let page = &course.page;
    let hole = |hole: &Hole| SavedHole {
        target: page.place(hole.target),
        best: hole.best.clone(),
        skill: hole.skill.id().to_owned(),
        allowed: hole.allowed.ids(),
    };
    let attempt = |attempt: &Attempt| SavedAttempt {
        keystrokes: attempt.keystrokes,
        used: attempt.used.ids(),
        shots: attempt
            .shots
            .iter()
            .map(|shot| (shot.keys.clone(), page.place(shot.to)))
            .collect(),
    };
    serde_json::to_string(&GolfSave {
        version: VERSION,
        level: round.level.clone(),
        style: course.style,
        rows: page.rows(),
        start: page.place(course.start),
        holes: course.holes.iter().map(hole).collect(),
        cursor: page.place(vim.at),
        // `LINE_END` is the only column that does not fit in a byte.
        column: vim.column.try_into().ok(),
        find: vim.find.map(
            |Find {
                 direction,
                 till,
                 byte,
             }| SavedFind {
                forward: direction == Direction::Forward,
                till,
                byte,
            },
        ),
        search: vim.search.map(|search| SavedSearch {
            forward: search.direction == Direction::Forward,
            whole_word: search.whole_word,
            pattern: search.pattern(page).to_owned(),
        }),
        done: round.done.iter().map(attempt).collect(),
        attempt: attempt(&round.attempt),
        pending: (round.pending.keys.clone(), round.pending.keystrokes),
        remark: round.remark.clone(),
        ended: round.ended,
    })
}

pub fn read(save: &str) -> anyhow::Result<Round> {
    stored::read_save::<GolfSave>(save, VERSION, "round")?
        .into_round()
        .context("the saved round is damaged")
}

impl GolfSave {
    fn into_round(self) -> anyhow::Result<Round> {
        let page = TextPage::new(&self.rows).map_err(anyhow::Error::msg)?;
        ensure!(
            (1..=MAX_HOLES).contains(&self.holes.len()),
            "it has {} holes",
            self.holes.len()
        );
        let is_over = self.done.len() == self.holes.len();
        ensure!(
            self.done.len() <= self.holes.len() && is_over == self.ended.is_some(),
            "its holes do not add up"
        );
        let (keys, keystrokes) = self.pending;
        let is_partial = matches!(
            parse(&keys),
            ParsedKeys::Partial | ParsedKeys::Finding | ParsedKeys::Searching
        );
        ensure!(
            is_partial && keys.len() <= MAX_COMMAND_LENGTH,
            "its half-typed command is none"
        );

        let vim = Vim {
            at: offset(&page, self.cursor)?,
            column: self.column.map_or(LINE_END, usize::from),
            find: self.find.map(SavedFind::into_find),
            search: self.search.map(|search| search.into_search(&page)),
        };
        let mut holes = Vec::new();
        for hole in self.holes {
            holes.push(hole.into_hole(&page)?);
        }
        let mut done = Vec::new();
        for attempt in self.done {
            done.push(attempt.into_attempt(&page)?);
        }
        let attempt = self.attempt.into_attempt(&page)?;
        let start = offset(&page, self.start)?;

        Ok(Round {
            level: self.level,
            course: GolfCourse {
                page,
                style: self.style,
                start,
                holes,
            },
            vim,
            done,
            attempt,
            pending: Pending { keys, keystrokes },
            remark: self.remark,
            ended: self.ended,
            events: Vec::new(),
        })
    }
}

impl SavedFind {
    fn into_find(self) -> Find {
        Find {
            direction: direction(self.forward),
            till: self.till,
            byte: self.byte,
        }
    }
}

impl SavedSearch {
    fn into_search(self, page: &TextPage) -> LastSearch {
        LastSearch::new(
            page,
            direction(self.forward),
            self.pattern.as_bytes(),
            self.whole_word,
        )
    }
}

impl SavedHole {
    fn into_hole(self, page: &TextPage) -> anyhow::Result<Hole> {
        ensure!(
            self.best.len() <= MAX_COMMAND_LENGTH && commands(&self.best).next().is_some(),
            "a hole has no best line"
        );
        Ok(Hole {
            target: offset(page, self.target)?,
            skill: VimSkill::named(&self.skill).context("a hole has an unknown motion")?,
            allowed: SkillSet::parse(&self.allowed).map_err(anyhow::Error::msg)?,
            best: self.best,
        })
    }
}

impl SavedAttempt {
    fn into_attempt(self, page: &TextPage) -> anyhow::Result<Attempt> {
        let used = SkillSet::parse(&self.used).map_err(anyhow::Error::msg)?;
        let mut shots = Vec::new();
        for (keys, place) in self.shots.into_iter().take(MAX_SHOTS) {
            let to = offset(page, place)?;
            shots.push(GolfShot { keys, to });
        }
        Ok(Attempt {
            keystrokes: self.keystrokes,
            used,
            shots,
        })
    }
}

fn direction(forward: bool) -> Direction {
    if forward {
        Direction::Forward
    } else {
        Direction::Back
    }
}

fn offset(page: &TextPage, place: LineColumn) -> anyhow::Result<Offset> {
    page.offset(place)
        .ok_or_else(|| anyhow!("{place:?} is not on its page"))
}
