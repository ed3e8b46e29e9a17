//! A round as it is stored. These types are the format: a change to them needs a new version and a migration.

use super::command::{Find, Parsed, Way, commands, parse};
use super::course::{Course, Hole};
use super::frame::Remark;
use super::page::{Offset, Page, Place};
use super::round::{Attempt, LONGEST_COMMAND, MAX_SHOTS, Pending, Round, Shot};
use super::skill::{Skill, Skills};
use super::vim::{LINE_END, Search, Vim};
use super::writing::Style;
use crate::game::Millis;
use crate::games::trainer::stored;
use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_HOLES: usize = 99;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    level: String,
    style: Style,
    rows: Vec<String>,
    start: Place,
    holes: Vec<SavedHole>,
    cursor: Place,
    /// `None` after `$`.
    column: Option<u8>,
    find: Option<SavedFind>,
    search: Option<SavedSearch>,
    done: Vec<SavedAttempt>,
    attempt: SavedAttempt,
    pending: (String, u32),
    remark: Option<Remark>,
    ended: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct SavedHole {
    target: Place,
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
    shots: Vec<(String, Place)>,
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
    serde_json::to_string(&Saved {
        version: VERSION,
        level: round.level.clone(),
        style: course.style,
        rows: page.rows(),
        start: page.place(course.start),
        holes: course.holes.iter().map(hole).collect(),
        cursor: page.place(vim.at),
        column: vim.column.try_into().ok(),
        find: vim.find.map(|Find { way, till, byte }| SavedFind {
            forward: way == Way::Forward,
            till,
            byte,
        }),
        search: vim.search.map(|search| SavedSearch {
            forward: search.way == Way::Forward,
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
    stored::read_save::<Saved>(save, VERSION, "round")?
        .into_round()
        .context("the saved round is damaged")
}

impl Saved {
    fn into_round(self) -> anyhow::Result<Round> {
        let page = Page::new(&self.rows).map_err(anyhow::Error::msg)?;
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
            Parsed::Partial | Parsed::Finding | Parsed::Searching
        );
        ensure!(
            is_partial && keys.len() <= LONGEST_COMMAND,
            "its half-typed command is none"
        );
        let way = |forward| if forward { Way::Forward } else { Way::Back };
        let vim = Vim {
            at: offset(&page, self.cursor)?,
            column: self.column.map_or(LINE_END, usize::from),
            find: self.find.map(
                |SavedFind {
                     forward,
                     till,
                     byte,
                 }| Find {
                    way: way(forward),
                    till,
                    byte,
                },
            ),
            search: self.search.map(|it| {
                Search::new(&page, way(it.forward), it.pattern.as_bytes(), it.whole_word)
            }),
        };
        let holes = self
            .holes
            .into_iter()
            .map(|hole| hole.into_hole(&page))
            .collect::<Result<_, _>>()?;
        Ok(Round {
            level: self.level,
            vim,
            done: self
                .done
                .into_iter()
                .map(|attempt| attempt.into_attempt(&page))
                .collect::<Result<_, _>>()?,
            attempt: self.attempt.into_attempt(&page)?,
            pending: Pending { keys, keystrokes },
            remark: self.remark,
            ended: self.ended,
            news: Vec::new(),
            course: Course {
                start: offset(&page, self.start)?,
                page,
                style: self.style,
                holes,
            },
        })
    }
}

impl SavedHole {
    fn into_hole(self, page: &Page) -> anyhow::Result<Hole> {
        ensure!(
            self.best.len() <= LONGEST_COMMAND && commands(&self.best).next().is_some(),
            "a hole has no best line"
        );
        Ok(Hole {
            target: offset(page, self.target)?,
            skill: Skill::named(&self.skill).context("a hole has an unknown motion")?,
            allowed: Skills::parse(&self.allowed).map_err(anyhow::Error::msg)?,
            best: self.best,
        })
    }
}

impl SavedAttempt {
    fn into_attempt(self, page: &Page) -> anyhow::Result<Attempt> {
        let shot = |(keys, to)| {
            anyhow::Ok(Shot {
                keys,
                to: offset(page, to)?,
            })
        };
        Ok(Attempt {
            keystrokes: self.keystrokes,
            used: Skills::parse(&self.used).map_err(anyhow::Error::msg)?,
            shots: self
                .shots
                .into_iter()
                .take(MAX_SHOTS)
                .map(shot)
                .collect::<Result<_, _>>()?,
        })
    }
}

fn offset(page: &Page, place: Place) -> anyhow::Result<Offset> {
    page.offset(place)
        .ok_or_else(|| anyhow!("{place:?} is not on its page"))
}
