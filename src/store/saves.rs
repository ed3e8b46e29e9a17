//! Saved runs.

use super::{Code, Db, NewResult, Owner, PlayerId};
use crate::calendar::{Day, Moment, Now};
use crate::game::{Millis, RunId, Seat, Snapshot};
use rusqlite::{Row, params};
use std::fmt;

/// Once a profile's saves hold this much in input logs, a save that grows loses its log, and so its replay.
const LOGS_A_PROFILE: usize = 4 << 20;

/// What a saved run is found by. After a merge a profile may have two in one slot: the newer is found first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Level {
        game: String,
        level: String,
    },
    Practice {
        game: String,
    },
    Challenge {
        game: String,
    },
    Daily {
        game: String,
        day: Day,
    },
    /// A co-op run.
    Table(Code),
    /// It is found only by its run's number.
    Spare,
}

impl Slot {
    pub fn daily(game: &str, day: Day) -> Self {
        Self::Daily {
            game: game.into(),
            day,
        }
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match text.split('/').collect::<Vec<_>>()[..] {
            ["level", game, level] => Self::Level {
                game: game.into(),
                level: level.into(),
            },
            ["practice", game] => Self::Practice { game: game.into() },
            ["challenge", game] => Self::Challenge { game: game.into() },
            ["daily", game, day] => Self::daily(game, Day(day.parse().ok()?)),
            ["table", code] => Self::Table(Code::typed(code)),
            ["spare", ..] => Self::Spare,
            _ => return None,
        })
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level { game, level } => write!(f, "level/{game}/{level}"),
            Self::Practice { game } => write!(f, "practice/{game}"),
            Self::Challenge { game } => write!(f, "challenge/{game}"),
            Self::Daily { game, day } => write!(f, "daily/{game}/{}", day.0),
            Self::Table(code) => write!(f, "table/{code}"),
            Self::Spare => write!(f, "spare"),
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
    /// By seat; `None` for a guest.
    pub party: Vec<Option<PlayerId>>,
    pub snapshot: Snapshot,
}

const SUMMARY: &str = "slot, run, game, level, time_ms, progress, saved_at, expires_at";
const USABLE: &str = "NOT lapsed AND slot NOT LIKE 'unreadable/%'";

impl SaveSummary {
    /// A daily's end moves with the arcade's time zone.
    pub fn has_expired(&self, now: Now) -> bool {
        let is_open_daily = matches!(self.slot, Slot::Daily { day, .. } if now.is_open(day));
        self.expires_at.is_some_and(|end| end <= now.at) && !is_open_daily
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        let (slot, run, game, level, time, progress, saved_at, expires_at) = row.try_into()?;
        Ok(Self {
            slot,
            run,
            game,
            level,
            time,
            progress,
            saved_at,
            expires_at,
        })
    }
}

impl Db {
    pub fn put_save(
        &self,
        Save {
            summary,
            party,
            snapshot,
        }: &Save,
    ) -> anyhow::Result<()> {
        self.note_run(summary.run)?;
        let mut seats = Vec::new();
        let mut log = snapshot.log.as_slice();
        for (seat, player) in party.iter().enumerate() {
            let heir = player
                .map(|player| self.heir_of(Owner::Player(player)))
                .transpose()?
                .flatten();
            if let Some(player) = heir.and_then(Owner::player) {
                let sql = "SELECT total(length(log)) FROM save_seats JOIN saves USING (run) WHERE player = ? AND run != ?";
                if self.value::<f64>(sql, params![player, summary.run])? as usize + log.len()
                    > LOGS_A_PROFILE
                {
                    log = &[];
                }
                seats.push((seat, player));
            }
        }
        if seats.is_empty() {
            return Ok(());
        }
        let SaveSummary {
            slot,
            run,
            game,
            level,
            time,
            progress,
            saved_at,
            expires_at,
        } = summary;
        self.run(
            "INSERT INTO saves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 0, ?10, ?11) ON CONFLICT DO UPDATE
             SET time_ms = ?6, progress = ?7, saved_at = ?8, expires_at = ?9, snapshot = ?10, log = ?11",
            params![
                run,
                slot,
                game,
                level,
                party.len(),
                time,
                progress,
                saved_at,
                expires_at,
                snapshot.json,
                log
            ],
        )?;
        seats.into_iter().try_for_each(|(seat, player)| {
            self.run(
                "INSERT OR IGNORE INTO save_seats VALUES (?, ?, ?)",
                params![run, seat, player],
            )?;
            self.mark_played(player)
        })
    }

    pub fn save(&self, run: RunId) -> anyhow::Result<Option<Save>> {
        let sql =
            format!("SELECT {SUMMARY}, seats, snapshot, log FROM saves WHERE run = ? AND {USABLE}");
        let read = |row: &Row| {
            let party = vec![None; row.get::<_, u8>(8)?.into()];
            let snapshot = Snapshot {
                json: row.get(9)?,
                log: row.get(10)?,
            };
            Ok(Save {
                summary: SaveSummary::read(row)?,
                party,
                snapshot,
            })
        };
        let Some(mut save) = self.one(&sql, [run], read)? else {
            return Ok(None);
        };
        let sql = "SELECT seat, player FROM save_seats WHERE run = ?";
        for (seat, player) in self.all(sql, [run], |row| <(Seat, _)>::try_from(row))? {
            for sitter in save.party.get_mut(seat) {
                *sitter = player;
            }
        }
        Ok(Some(save))
    }

    /// Newest first.
    pub fn saves(&self, player: PlayerId) -> anyhow::Result<Vec<SaveSummary>> {
        let sql = format!(
            "SELECT {SUMMARY} FROM save_seats JOIN saves USING (run) WHERE player = ? AND {USABLE}
             ORDER BY saved_at DESC, run DESC"
        );
        self.all(&sql, [player], SaveSummary::read)
    }

    /// Some of the saves whose time is up.
    pub fn expired_saves(&self, now: Moment) -> anyhow::Result<Vec<SaveSummary>> {
        let sql =
            format!("SELECT {SUMMARY} FROM saves WHERE expires_at <= ? AND {USABLE} LIMIT 200");
        self.all(&sql, [now], SaveSummary::read)
    }

    /// Records a run whose time is up. Its save stays until the clock can be trusted.
    pub fn lapse_save(&self, result: &NewResult) -> anyhow::Result<()> {
        if self.run(
            "UPDATE saves SET lapsed = 1 WHERE run = ? AND NOT lapsed",
            [result.run],
        )? == 1
        {
            self.add_result(result)?;
        }
        Ok(())
    }

    /// Brings back the saves that lapsed under a clock that has since gone back, and deletes those that are over.
    pub(super) fn settle_lapsed_saves(&self, wall: Moment, trusted: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE saves SET lapsed = 0 WHERE expires_at > ? AND lapsed RETURNING run";
        for run in self.all(sql, [wall], |row| row.get::<_, RunId>(0))? {
            let sql = "DELETE FROM results WHERE run = ? RETURNING player";
            let players = self.all(sql, [run], |row| row.get::<_, Option<PlayerId>>(0))?;
            players
                .into_iter()
                .flatten()
                .try_for_each(|player| self.credit_anew(player))?;
        }
        self.run(
            "DELETE FROM saves WHERE expires_at <= ? AND lapsed",
            [trusted],
        )
        .map(drop)
    }

    /// Frees the slot of a save that cannot be read, and keeps the save for whoever mends the cause.
    pub fn set_save_aside(&self, run: RunId) -> anyhow::Result<()> {
        self.run(
            "UPDATE saves SET slot = 'unreadable/' || run, expires_at = NULL WHERE run = ?",
            [run],
        )
        .map(drop)
    }
}
