//! Saved runs.

use super::chores::Chore;
use super::{Code, Db, NewResult, Owner, PlayerId};
use crate::calendar::{Moment, Now};
use crate::game::{Millis, RoundId, RunId, Seat, Snapshot};
use rusqlite::types::FromSqlError;
use rusqlite::{Row, named_params, params};

/// The limit on the input logs in all of one profile's saves. A save that would pass it is stored
/// without its log, and so that run gets no replay.
const MAX_LOG_BYTES_PER_PROFILE: usize = 4 << 20;
/// How many expired saves are read at a time.
const EXPIRED_BATCH: u32 = 200;

/// What a saved run is found by. After a merge, a profile may have two saves in one slot, and the
/// newer is found first.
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
    /// The player's one try at it.
    Round {
        game: String,
        round: RoundId,
    },
    /// A co-op run.
    Table(Code),
    /// It is found only by its run's number.
    Spare,
}

impl Slot {
    pub fn round(game: &str, round: RoundId) -> Self {
        Self::Round {
            game: game.into(),
            round,
        }
    }

    /// The value of the column `slot`.
    fn kind(&self) -> &'static str {
        match self {
            Self::Level { .. } => "level",
            Self::Practice { .. } => "practice",
            Self::Challenge { .. } => "challenge",
            Self::Round { .. } => "round",
            Self::Table(_) => "table",
            Self::Spare => "spare",
        }
    }

    fn level(&self) -> Option<&str> {
        match self {
            Self::Level { level, .. } => Some(level),
            _ => None,
        }
    }

    pub fn round_id(&self) -> Option<RoundId> {
        match self {
            Self::Round { round, .. } => Some(*round),
            _ => None,
        }
    }

    fn table_code(&self) -> Option<&str> {
        match self {
            Self::Table(code) => Some(&code.0),
            _ => None,
        }
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        let kind: String = row.get("slot")?;
        let game = row.get("game")?;
        let slot = match kind.as_str() {
            "level" => Self::Level {
                game,
                level: row.get("slot_level")?,
            },
            "practice" => Self::Practice { game },
            "challenge" => Self::Challenge { game },
            "round" => Self::Round {
                game,
                round: RoundId {
                    series: row.get("slot_series")?,
                    number: row.get("slot_round")?,
                },
            },
            "table" => Self::Table(Code(row.get("slot_table")?)),
            "spare" => Self::Spare,
            _ => return Err(FromSqlError::InvalidType.into()),
        };
        Ok(slot)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveSummary {
    pub slot: Slot,
    pub run: RunId,
    pub game: String,
    pub level: String,
    pub time: Millis,
    /// How far the run has come, in percent.
    pub progress: u8,
    pub saved_at: Moment,
    /// When the run will be recorded as abandoned, if ever.
    pub expires_at: Option<Moment>,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub summary: SaveSummary,
    /// By seat; `None` for a guest.
    pub party: Vec<Option<PlayerId>>,
    pub snapshot: Snapshot,
}

const SUMMARY: &str =
    "slot, slot_level, slot_series, slot_round, slot_table, run, game, level, time_ms, progress,
    saved_at, expires_at";
const USABLE: &str = "NOT lapsed AND NOT unreadable";

impl SaveSummary {
    pub fn has_expired(&self, now: Now) -> bool {
        self.expires_at.is_some_and(|end| end <= now.at)
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            slot: Slot::read(row)?,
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

impl Db {
    /// Stores nothing for a run that has only guests.
    pub fn put_save(&self, save: &Save) -> anyhow::Result<()> {
        let run = save.summary.run;
        self.note_run(run)?;
        let seats = self.seats_with_profiles(&save.party)?;
        if seats.is_empty() {
            return Ok(());
        }

        let mut log = save.snapshot.log.as_slice();
        for &(_, player) in &seats {
            if self.log_bytes_besides(player, run)? + log.len() > MAX_LOG_BYTES_PER_PROFILE {
                log = &[];
            }
        }
        self.upsert_save(save, log)?;

        for (seat, player) in seats {
            self.execute(
                "INSERT OR IGNORE INTO save_seats VALUES (?, ?, ?)",
                params![run, seat, player],
            )?;
            self.mark_played(player)?;
        }
        Ok(())
    }

    pub fn delete_save(&self, run: RunId) -> anyhow::Result<()> {
        self.execute("DELETE FROM saves WHERE run = ?", [run])?;
        Ok(())
    }

    /// Leaves out guests and deleted profiles, and follows merges.
    fn seats_with_profiles(
        &self,
        party: &[Option<PlayerId>],
    ) -> anyhow::Result<Vec<(Seat, PlayerId)>> {
        let mut seats = Vec::new();
        for (seat, &player) in party.iter().enumerate() {
            if let Some(player) = player
                && let Some(Owner::Player(current)) = self.resolve_owner(Owner::Player(player))?
            {
                seats.push((seat, current));
            }
        }
        Ok(seats)
    }

    /// The size of the input logs in the player's other saves.
    fn log_bytes_besides(&self, player: PlayerId, run: RunId) -> anyhow::Result<usize> {
        let sql = "SELECT coalesce(sum(length(log)), 0) FROM save_seats JOIN saves USING (run)
                   WHERE player = ? AND run != ?";
        self.query_value(sql, params![player, run])
    }

    fn upsert_save(&self, save: &Save, log: &[u8]) -> anyhow::Result<()> {
        let summary = &save.summary;
        self.execute(
            "INSERT INTO saves (run, slot, slot_level, slot_series, slot_round, slot_table, game, level, seats,
                 time_ms, progress, saved_at, expires_at, snapshot, log)
             VALUES (:run, :slot, :slot_level, :slot_series, :slot_round, :slot_table, :game, :level, :seats,
                 :time_ms, :progress, :saved_at, :expires_at, :snapshot, :log)
             ON CONFLICT DO UPDATE SET time_ms = :time_ms, progress = :progress,
                 saved_at = :saved_at, expires_at = :expires_at, snapshot = :snapshot, log = :log",
            named_params! {
                ":run": summary.run,
                ":slot": summary.slot.kind(),
                ":slot_level": summary.slot.level(),
                ":slot_series": summary.slot.round_id().map(|round| round.series),
                ":slot_round": summary.slot.round_id().map(|round| round.number),
                ":slot_table": summary.slot.table_code(),
                ":game": summary.game,
                ":level": summary.level,
                ":seats": save.party.len(),
                ":time_ms": summary.time,
                ":progress": summary.progress,
                ":saved_at": summary.saved_at,
                ":expires_at": summary.expires_at,
                ":snapshot": save.snapshot.json,
                ":log": log,
            },
        )?;
        Ok(())
    }

    pub fn save(&self, run: RunId) -> anyhow::Result<Option<Save>> {
        let sql =
            format!("SELECT {SUMMARY}, seats, snapshot, log FROM saves WHERE run = ? AND {USABLE}");
        let read = |row: &Row| {
            let party = vec![None; row.get::<_, u8>("seats")?.into()];
            let snapshot = Snapshot {
                json: row.get("snapshot")?,
                log: row.get("log")?,
            };
            Ok(Save {
                summary: SaveSummary::read(row)?,
                party,
                snapshot,
            })
        };
        let Some(mut save) = self.query_optional(&sql, [run], read)? else {
            return Ok(None);
        };
        let sql = "SELECT seat, player FROM save_seats WHERE run = ?";
        for (seat, player) in self.query_all(sql, [run], |row| <(Seat, _)>::try_from(row))? {
            if let Some(occupant) = save.party.get_mut(seat) {
                *occupant = player;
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
        self.query_all(&sql, [player], SaveSummary::read)
    }

    /// Some of the saves whose time is up.
    pub fn expired_saves(&self, now: Moment) -> anyhow::Result<Vec<SaveSummary>> {
        let sql = format!(
            "SELECT {SUMMARY} FROM saves WHERE expires_at <= ? AND {USABLE} LIMIT {EXPIRED_BATCH}"
        );
        self.query_all(&sql, [now], SaveSummary::read)
    }

    /// Records an expired run as abandoned. The wall clock may be wrong, so the save is only marked
    /// as lapsed, and [`Db::settle_lapsed_saves`] later deletes it or brings it back.
    pub fn lapse_save(&self, result: &NewResult) -> anyhow::Result<()> {
        let sql = "UPDATE saves SET lapsed = 1 WHERE run = ? AND NOT lapsed";
        let marked = self.execute(sql, [result.run])?;
        if marked == 1 {
            self.add_result(result)?;
        }
        Ok(())
    }

    /// Brings back the saves that lapsed under a clock that has since gone back.
    pub(super) fn revive_lapsed_saves(&self, wall: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE saves SET lapsed = 0 WHERE expires_at > ? AND lapsed RETURNING run";
        let revived: Vec<RunId> = self.query_column(sql, [wall])?;
        for run in revived {
            let sql = "DELETE FROM results WHERE run = ? RETURNING player";
            let players: Vec<Option<PlayerId>> = self.query_column(sql, [run])?;
            for player in players.into_iter().flatten() {
                self.add_chore(&Chore::Recount(player))?;
            }
        }
        Ok(())
    }

    /// Deletes up to `limit` of those that have expired by the trusted time too, and gives their number.
    pub(super) fn delete_lapsed_saves(
        &self,
        trusted: Moment,
        limit: usize,
    ) -> anyhow::Result<usize> {
        let sql = "DELETE FROM saves WHERE run IN (SELECT run FROM saves WHERE expires_at <= ? AND lapsed LIMIT ?)";
        self.execute(sql, params![trusted, limit])
    }

    /// Frees the slot of a save that cannot be read, and keeps the save for whoever mends the
    /// cause.
    pub fn set_save_aside(&self, run: RunId) -> anyhow::Result<()> {
        self.execute(
            "UPDATE saves SET unreadable = 1, expires_at = NULL WHERE run = ?",
            [run],
        )?;
        Ok(())
    }
}
