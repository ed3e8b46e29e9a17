//! Saved runs.

use super::columns::Json;
use super::{Code, Db, PlayerId};
use crate::calendar::{Day, Moment};
use crate::game::{Millis, RunId, Snapshot};
use rusqlite::{Row, params};
use std::fmt;

/// A place for one saved run in a profile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Level {
        game: String,
        level: String,
    },
    Practice {
        game: String,
    },
    Daily {
        game: String,
        day: i64,
    },
    /// A co-op run.
    Table(Code),
    /// A run whose own slot was taken when two profiles merged.
    Spare(RunId),
}

impl Slot {
    pub fn daily(game: &str, day: Day) -> Self {
        Self::Daily { game: game.into(), day: day.0 }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match text.split('/').collect::<Vec<_>>()[..] {
            ["level", game, level] => Self::Level { game: game.into(), level: level.into() },
            ["practice", game] => Self::Practice { game: game.into() },
            ["daily", game, day] => Self::daily(game, Day(day.parse().ok()?)),
            ["table", code] => Self::Table(Code::typed(code)),
            ["spare", run] => Self::Spare(RunId(run.parse().ok()?)),
            _ => return None,
        })
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level { game, level } => write!(f, "level/{game}/{level}"),
            Self::Practice { game } => write!(f, "practice/{game}"),
            Self::Daily { game, day } => write!(f, "daily/{game}/{day}"),
            Self::Table(code) => write!(f, "table/{code}"),
            Self::Spare(run) => write!(f, "spare/{run}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveSummary {
    pub slot: Slot,
    pub run: RunId,
    pub game: String,
    pub level: String,
    pub time: Millis,
    pub progress: u8,
    pub saved_at: Moment,
    /// When it is given up for its players, if ever.
    pub expires_at: Option<Moment>,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub summary: SaveSummary,
    /// By seat; `None` for a guest. Each player has a copy of the save.
    pub party: Vec<Option<PlayerId>>,
    pub snapshot: Snapshot,
}

impl SaveSummary {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            slot: row.get("slot")?,
            run: row.get("run")?,
            game: row.get("game")?,
            level: row.get("level")?,
            time: row.get("time_ms")?,
            progress: row.get("progress")?,
            saved_at: row.get("saved_at")?,
            expires_at: row.get("expires_at")?,
        })
    }
}

impl Save {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            summary: SaveSummary::read(row)?,
            party: row.get::<_, Json<_>>("party")?.0,
            snapshot: Snapshot { json: row.get("snapshot")?, log: row.get("log")? },
        })
    }
}

impl Db {
    pub(super) fn put_save(&self, save: &Save) -> anyhow::Result<()> {
        let Save { summary, party, snapshot } = save;
        self.note_run(summary.run)?;
        for &player in party.iter().flatten() {
            self.mark_played(player)?;
            self.run(
                "REPLACE INTO saves SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?",
                params![
                    summary.slot,
                    summary.run,
                    summary.game,
                    summary.level,
                    summary.time,
                    summary.progress,
                    summary.saved_at,
                    summary.expires_at,
                    Json(party),
                    snapshot.json,
                    snapshot.log,
                    player,
                ],
            )?;
        }
        Ok(())
    }

    pub fn save(&self, player: PlayerId, slot: &Slot) -> anyhow::Result<Option<Save>> {
        self.one("SELECT * FROM saves WHERE player = ? AND slot = ?", params![player, slot], Save::read)
    }

    /// Newest first.
    pub fn saves(&self, player: PlayerId) -> anyhow::Result<Vec<SaveSummary>> {
        let sql = "SELECT slot, run, game, level, time_ms, progress, saved_at, expires_at FROM saves
                   WHERE player = ? AND slot NOT LIKE 'unreadable/%' ORDER BY saved_at DESC, run DESC";
        self.all(sql, [player], SaveSummary::read)
    }

    /// Some of the runs whose time is up, once each.
    pub fn expired_saves(&self, now: Moment) -> anyhow::Result<Vec<Save>> {
        let mut saves = self.all("SELECT * FROM saves WHERE expires_at <= ? LIMIT 200", [now], Save::read)?;
        saves.sort_by_key(|save| save.summary.run);
        saves.dedup_by_key(|save| save.summary.run);
        Ok(saves)
    }

    /// Frees the slot of a save that cannot be read, and keeps the save for whoever mends the cause.
    pub fn set_saves_aside(&self, run: RunId) -> anyhow::Result<()> {
        self.run("UPDATE saves SET slot = 'unreadable/' || run, expires_at = NULL WHERE run = ?", [run])
            .map(drop)
    }

    /// Where both players have a save in one slot, that of `from` gets a spare one.
    pub(super) fn move_saves(&self, from: PlayerId, into: PlayerId) -> anyhow::Result<()> {
        self.run("UPDATE OR IGNORE saves SET player = ? WHERE player = ?", [into, from])?;
        self.run("UPDATE saves SET player = ?, slot = 'spare/' || run WHERE player = ? AND slot NOT LIKE 'table/%'", [into, from])?;
        self.run(
            "UPDATE saves SET party = (SELECT json_group_array(iif(value = ?1, ?2, value)) FROM json_each(party))
             WHERE run IN (SELECT run FROM saves WHERE player = ?2)",
            [from, into],
        )
        .map(drop)
    }
}
