//! Results: storing them, and reading them back as a history.

use super::columns::Json;
use super::{Db, Name, Owner, PlayerId, Receipt};
use crate::calendar::{Day, Moment};
use crate::game::{Millis, Mode, Outcome, RunId, Seat, Seed, Tally, Tape, Terms};
use rusqlite::{Row, named_params, params};
use serde_json::{Map, Value, json};

pub(super) const SECOND_ATTEMPT: &str = "a second attempt at this daily";

/// The end of a run, for the seats that it ended for.
#[derive(Clone, Debug)]
pub struct NewResult {
    pub run: RunId,
    pub game: &'static str,
    pub edition: u32,
    pub terms: Terms,
    pub owners: Vec<(Seat, Owner)>,
    pub outcome: Outcome,
    pub tally: Tally,
    /// Why it does not rank.
    pub unranked: Option<String>,
    /// It stood for longer than is free.
    pub paused: bool,
    /// In a race.
    pub place: Option<usize>,
    /// With the time that it runs to.
    pub tape: Option<(Tape, Millis)>,
    pub at: Moment,
}

impl NewResult {
    /// One number that orders a board, lowest first: a paused daily last, then by score, then by time.
    pub(super) fn merit(&self) -> i64 {
        const TIME_BITS: u32 = 36;
        const TOP_SCORE: i64 = (1 << 25) - 1;
        let demoted = i64::from(self.paused && self.terms.mode == Mode::Daily);
        let shortfall = self.tally.score.map_or(0, |score| TOP_SCORE - score.clamp(0, TOP_SCORE));
        demoted << 62 | shortfall << TIME_BITS | self.tally.rank_time.min((1 << TIME_BITS) - 1) as i64
    }
}

/// A stored result.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub run: RunId,
    pub game: String,
    pub level: String,
    pub mode: Mode,
    pub seats: usize,
    pub day: Option<Day>,
    seed: Seed,
    pub edition: u32,
    pub outcome: Outcome,
    pub unranked: Option<String>,
    pub score: Option<i64>,
    pub time: Millis,
    pub paused: bool,
    pub place: Option<usize>,
    pub metrics: Map<String, Value>,
    pub at: Moment,
    pub has_replay: bool,
}

const RECORDS: &str =
    "SELECT *, EXISTS (SELECT 1 FROM replays WHERE replays.run = results.run) AS has_replay FROM results";

impl Record {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            run: row.get("run")?,
            game: row.get("game")?,
            level: row.get("level")?,
            mode: row.get("mode")?,
            seats: row.get("seats")?,
            day: row.get("day")?,
            seed: row.get::<_, Json<_>>("seed")?.0,
            edition: row.get("edition")?,
            outcome: row.get("outcome")?,
            unranked: row.get("unranked")?,
            score: row.get("score")?,
            time: row.get("time_ms")?,
            paused: row.get("paused")?,
            place: row.get("place")?,
            metrics: row.get::<_, Json<_>>("metrics")?.0,
            at: row.get("ended_at")?,
            has_replay: row.get("has_replay")?,
        })
    }

    /// The day of the daily that this would give away, while it can still be played.
    pub fn spoils(&self, now: Moment) -> Option<Day> {
        self.day.filter(|day| now < day.daily_deadline())
    }

    /// The fields that every command gives for a result.
    pub fn json(&self, now: Moment) -> Map<String, Value> {
        let optional = [
            ("unranked_reason", self.unranked.as_ref().map(|reason| json!(reason))),
            ("score", self.score.map(Value::from)),
            ("place", self.place.map(Value::from)),
            ("day", self.day.map(|day| json!(day.to_string()))),
            ("seed", self.spoils(now).is_none().then(|| self.seed.into())),
        ];
        let always = [
            ("run", json!(self.run)),
            ("game", json!(self.game)),
            ("level", json!(self.level)),
            ("mode", json!(self.mode)),
            ("players", json!(self.seats)),
            ("outcome", json!(self.outcome)),
            ("ranked", json!(self.unranked.is_none())),
            ("time_ms", json!(self.time)),
            ("paused", json!(self.paused)),
            ("replay", json!(self.has_replay)),
            ("edition", json!(self.edition)),
            ("at", json!(self.at)),
        ];
        let present = optional.into_iter().filter_map(|(key, value)| Some((key, value?)));
        always
            .into_iter()
            .chain(present)
            .map(|(key, value)| (key.to_string(), value))
            .chain(self.metrics.clone())
            .collect()
    }
}

impl Db {
    /// Stores the result, files it on its boards and deletes the run's saves. Doing so again changes nothing.
    pub fn put_result(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        self.note_run(result.run)?;
        self.run("DELETE FROM saves WHERE run = ?", [result.run])?;
        for &(seat, owner) in &result.owners {
            match owner {
                Owner::Player(player) if !self.exists(player)? => continue,
                Owner::Player(player) => self.mark_played(player)?,
                Owner::Guest(_) => {}
            }
            self.run(
                "INSERT INTO results (run, seat, seats, player, visit, game, level, mode, day, seed, edition, outcome,
                     unranked, score, time_ms, merit, paused, place, metrics, ended_at)
                 VALUES (:run, :seat, :seats, :player, :visit, :game, :level, :mode, :day, :seed, :edition, :outcome,
                     :unranked, :score, :time_ms, :merit, :paused, :place, :metrics, :ended_at)
                 ON CONFLICT DO NOTHING",
                named_params! {
                    ":run": result.run, ":seat": seat, ":seats": result.terms.seats,
                    ":player": owner.player(), ":visit": owner.visit(),
                    ":game": result.game, ":level": result.terms.level, ":mode": result.terms.mode,
                    ":day": result.terms.day, ":seed": Json(result.terms.seed), ":edition": result.edition,
                    ":outcome": result.outcome, ":unranked": result.unranked, ":score": result.tally.score,
                    ":time_ms": result.tally.time, ":merit": result.merit(), ":paused": result.paused,
                    ":place": result.place, ":metrics": Json(&result.tally.metrics), ":ended_at": result.at,
                },
            )?;
        }
        self.file_new(result)
    }

    pub(super) fn note_run(&self, run: RunId) -> anyhow::Result<()> {
        self.run("UPDATE arcade SET last_run = ?1 WHERE last_run < ?1", [run]).map(drop)
    }

    pub fn record(&self, run: RunId) -> anyhow::Result<Option<Record>> {
        self.one(&format!("{RECORDS} WHERE run = ? ORDER BY seat LIMIT 1"), [run], Record::read)
    }

    /// By seat.
    pub fn names_in(&self, record: &Record) -> anyhow::Result<Vec<Name>> {
        let mut names = vec![Name::nobody(); record.seats];
        let sql = "SELECT seat, name FROM results JOIN players ON players.id = player WHERE run = ?";
        for (seat, name) in self.all(sql, [record.run], |row| <(Seat, Name)>::try_from(row))? {
            if let Some(unknown) = names.get_mut(seat) {
                *unknown = name;
            }
        }
        Ok(names)
    }

    /// Newest first.
    pub fn history(&self, owner: Owner, limit: u32) -> anyhow::Result<Vec<Record>> {
        let (column, id) = match owner {
            Owner::Player(player) => ("player", player.0),
            Owner::Guest(visit) => ("visit", visit.0),
        };
        self.all(
            &format!("{RECORDS} WHERE {column} = ? ORDER BY id DESC LIMIT ?"),
            params![id, limit],
            Record::read,
        )
    }

    /// The player's ended attempt at that daily.
    pub fn daily_attempt(&self, player: PlayerId, game: &str, day: Day) -> anyhow::Result<Option<Record>> {
        let sql = format!(
            "{RECORDS} WHERE player = ? AND day = ? AND game = ? AND mode = 'daily' ORDER BY id LIMIT 1"
        );
        self.one(&sql, params![player, day, game], Record::read)
    }

    /// Why the result cannot rank, if its player has ended that daily before: a merge can bring that about.
    pub fn second_attempt(&self, result: &NewResult) -> anyhow::Result<Option<String>> {
        let (Mode::Daily, Some(day), [(_, Owner::Player(player))]) =
            (result.terms.mode, result.terms.day, &result.owners[..])
        else {
            return Ok(None);
        };
        Ok(self
            .daily_attempt(*player, result.game, day)?
            .filter(|first| first.run != result.run)
            .map(|_| SECOND_ATTEMPT.into()))
    }

    /// Takes a run off the boards. It stays in its players' histories. False if there is no such run.
    pub fn strike_run(&self, run: RunId, now: Moment) -> anyhow::Result<bool> {
        let sql = "UPDATE results SET unranked = 'removed by an admin' WHERE run = ? RETURNING entrant";
        let entrants: Vec<Option<i64>> = self.all(sql, [run], |row| row.get(0))?;
        self.run("DELETE FROM replays WHERE run = ?", [run])?;
        self.refile_entrants(&entrants.iter().flatten().copied().collect::<Vec<_>>(), now)?;
        Ok(!entrants.is_empty())
    }
}
