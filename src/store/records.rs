//! Reading stored results: one by one, as a player's history, and for the feed.

use super::columns::Json;
use super::{Db, Name, Owner, PlayerId, SortKey};
use crate::calendar::{Day, Moment};
use crate::competition::Figure;
use crate::game::{
    Edition, Millis, Mode, Outcome, RoundId, RunId, Seat, Seating, SecretSeed, SeriesId, Unranked,
    Variant,
};
use rusqlite::types::FromSqlError;
use rusqlite::{Row, params};
use serde_json::{Map, Value};

/// A stored result. A run has one for each of its seats.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Results are numbered in the order that they ended.
    pub id: i64,
    pub run: RunId,
    pub game: String,
    pub level: String,
    pub mode: Mode,
    pub seats: usize,
    /// The day of the daily whose board was played, if it was one.
    pub day: Option<Day>,
    /// The round whose deal was played, whether or not it counted for it.
    pub round: Option<RoundId>,
    pub seed: SecretSeed,
    pub edition: Edition,
    pub outcome: Outcome,
    /// `None` if it ranks.
    pub unranked: Option<Unranked>,
    /// Staff have taken it off the boards and out of sight.
    pub hidden: bool,
    pub score: Option<i64>,
    pub time: Millis,
    pub sort_key: SortKey,
    /// A puzzle that was paused for long. Boards mark it with a `*`.
    pub paused: bool,
    /// The finishing place, in a race.
    pub place: Option<usize>,
    /// The run that a challenge took on.
    pub against: Option<RunId>,
    /// The game's own measurements, such as keystrokes.
    pub metrics: Map<String, Value>,
    /// Each seat's hero. Empty on a level without heroes.
    pub heroes: Vec<String>,
    pub variant: Variant,
    /// `None` for a run that an earlier release started.
    pub started: Option<Moment>,
    /// When it ended.
    pub at: Moment,
    /// The date on which it ended, in the arcade's time zone.
    pub ended_day: Day,
    /// It took first place on its main board.
    pub took_lead: bool,
    pub has_replay: bool,
}

/// The start of a query whose rows [`Record::read`] reads.
pub(super) const SELECT_RECORDS: &str =
    "SELECT id, run, game, level, mode, seats, day, seed, edition, outcome, unranked, hidden,
    score, time_ms, merit, paused, place, against, metrics, ended_at, ended_day, took_lead,
    EXISTS (SELECT 1 FROM replays WHERE replays.run = results.run), speed_limit, heroes, series, round,
    rung, twists, started_at FROM results";

fn read_unranked(
    code: Option<String>,
    speed_limit: Option<u32>,
) -> rusqlite::Result<Option<Unranked>> {
    let Some(code) = code else {
        return Ok(None);
    };
    let reason = Unranked::from_code(&code, speed_limit).ok_or(FromSqlError::InvalidType)?;
    Ok(Some(reason))
}

impl Record {
    /// By position, in the order of [`SELECT_RECORDS`]: looking names up would take most of a
    /// board's time.
    pub(super) fn read(row: &Row) -> rusqlite::Result<Self> {
        let hidden: bool = row.get(11)?;
        // Hiding leaves the stored reason as it is, so that it can be undone.
        let unranked = if hidden {
            Some(Unranked::Removed)
        } else {
            read_unranked(row.get(10)?, row.get(23)?)?
        };
        let series: Option<SeriesId> = row.get(25)?;
        let round = series.zip(row.get(26)?);
        Ok(Self {
            id: row.get(0)?,
            run: row.get(1)?,
            game: row.get(2)?,
            level: row.get(3)?,
            mode: row.get(4)?,
            seats: row.get(5)?,
            day: row.get(6)?,
            round: round.map(|(series, number)| RoundId { series, number }),
            seed: row.get(7)?,
            edition: row.get(8)?,
            outcome: row.get(9)?,
            unranked,
            hidden,
            score: row.get(12)?,
            time: row.get(13)?,
            sort_key: row.get(14)?,
            paused: row.get(15)?,
            place: row.get(16)?,
            against: row.get(17)?,
            metrics: row.get::<_, Json<_>>(18)?.0,
            heroes: row.get::<_, Json<_>>(24)?.0,
            variant: Variant {
                rung: row.get(27)?,
                twists: row.get::<_, Json<_>>(28)?.0,
            },
            started: row.get(29)?,
            at: row.get(19)?,
            ended_day: row.get(20)?,
            took_lead: row.get(21)?,
            has_replay: row.get(22)?,
        })
    }

    /// The time or the score by which it ranks.
    pub fn figure(&self) -> Figure {
        self.sort_key.figure()
    }

    /// A cup's result ranks in its cup alone.
    pub(super) fn is_for_the_boards(&self) -> bool {
        self.mode != Mode::Cup
    }

    /// Whether it counts towards achievements.
    pub fn is_fair(&self) -> bool {
        self.unranked.is_none_or(Unranked::is_fair)
    }

    /// Whether a challenger with this outcome and figure has beaten it. Only a puzzle that was
    /// solved has a time to compare, so any win beats one that was not.
    pub fn is_beaten_by(&self, outcome: Outcome, figure: Figure) -> bool {
        let has_won = self.outcome == Outcome::Won || self.place.is_some();
        match figure {
            Figure::Score { .. } => outcome != Outcome::Abandoned && figure.beats(self.figure()),
            Figure::Time(_) => outcome == Outcome::Won && (!has_won || figure.beats(self.figure())),
        }
    }
}

impl Db {
    /// The run's result. For a race, it is the winner's.
    pub fn record(&self, run: RunId) -> anyhow::Result<Option<Record>> {
        self.query_optional(
            &format!("{SELECT_RECORDS} WHERE run = ? ORDER BY place NULLS LAST, seat LIMIT 1"),
            [run],
            Record::read,
        )
    }

    /// Those who share the result, by seat. In a race, that is its one player. A guest or a banned
    /// player has no id, and is named `guest`.
    pub fn players_in(&self, record: &Record) -> anyhow::Result<Vec<(Option<PlayerId>, Name)>> {
        let is_race = record.mode.seating() == Seating::Race;
        let only_result = is_race.then_some(record.id);
        let sql = "SELECT seat, player, name FROM results JOIN players ON players.id = player
                   WHERE run = ?1 AND results.id = coalesce(?2, results.id) AND NOT EXISTS (
                       SELECT 1 FROM bans WHERE bans.player = players.id AND NOT lapsed)";
        let named: Vec<(Seat, PlayerId, Name)> =
            self.query_all(sql, params![record.run, only_result], |row| row.try_into())?;

        let count = if is_race { 1 } else { record.seats };
        let mut players = vec![(None, Name::nobody()); count];
        for (seat, player, name) in named {
            let index = if is_race { 0 } else { seat };
            if let Some(entry) = players.get_mut(index) {
                *entry = (Some(player), name);
            }
        }
        Ok(players)
    }

    /// By seat.
    pub fn names_in(&self, record: &Record) -> anyhow::Result<Vec<Name>> {
        let players = self.players_in(record)?;
        Ok(players.into_iter().map(|(_, name)| name).collect())
    }

    /// The player, or the team joined by `+`.
    pub fn name_of(&self, record: &Record) -> anyhow::Result<String> {
        Ok(Name::join(&self.names_in(record)?))
    }

    /// Newest first, from below the result numbered `before`.
    pub fn history(&self, owner: Owner, before: i64, limit: u32) -> anyhow::Result<Vec<Record>> {
        let (column, id) = match owner {
            Owner::Player(player) => ("player", player.0),
            Owner::Guest(guest) => ("visit", guest.0),
        };
        let sql = format!(
            "{SELECT_RECORDS} WHERE {column} = ? AND id < ? AND NOT awaits_place ORDER BY id DESC LIMIT ?"
        );
        self.query_all(&sql, params![id, before, limit], Record::read)
    }

    /// The id of the last result of `run`, from which a feed goes on. If the run has no result, it
    /// is the id just before the next run's, or failing that the newest id.
    pub fn result_of_run(&self, run: RunId) -> anyhow::Result<i64> {
        self.query_value(
            "SELECT coalesce((SELECT max(id) FROM results WHERE run = ?1),
                 (SELECT id - 1 FROM results WHERE run > ?1 ORDER BY run LIMIT 1), (SELECT max(id) FROM results), 0)",
            [run],
        )
    }

    /// The results that the feed shows, oldest first, with ids above `after`. A co-op run has a
    /// result for each seat, of which only the first is given.
    pub fn results_after(&self, after: i64, limit: u32) -> anyhow::Result<Vec<Record>> {
        let sql = format!(
            "{SELECT_RECORDS} WHERE id > ? AND outcome != 'abandoned' AND NOT hidden AND NOT private AND NOT awaits_place
             AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = results.player AND NOT lapsed)
             AND (mode != 'coop' OR id = (SELECT min(id) FROM results AS party WHERE party.run = results.run))
             ORDER BY id LIMIT ?"
        );
        self.query_all(&sql, params![after, limit], Record::read)
    }

    pub fn is_private(&self, run: RunId) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM results WHERE run = ? AND private)";
        self.query_value(sql, [run])
    }

    /// Whether it is private, and `viewer` was neither in it nor in the run that it took on.
    pub fn is_private_to(&self, run: RunId, viewer: Owner) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM results WHERE (+player = ?1 OR +visit = ?2)
                       AND run IN (?3, (SELECT against FROM results WHERE run = ?3)))";
        let took_part: bool =
            self.query_value(sql, params![viewer.player(), viewer.guest(), run])?;
        Ok(self.is_private(run)? && !took_part)
    }

    /// The names of the run's players. Empty if it is gone or hidden, or a player is banned.
    pub fn visible_names(&self, run: RunId) -> anyhow::Result<Vec<Name>> {
        let Some(record) = self.record(run)? else {
            return Ok(Vec::new());
        };
        if record.hidden || self.has_banned_player(run)? {
            return Ok(Vec::new());
        }
        self.names_in(&record)
    }

    /// [`Db::visible_names`], joined by `+`.
    pub fn visible_name(&self, run: RunId) -> anyhow::Result<Option<String>> {
        let names = self.visible_names(run)?;
        Ok((!names.is_empty()).then(|| Name::join(&names)))
    }

    /// The results that took a first place, or that now lead an all-time board, newest first.
    pub fn leads_taken(&self, limit: u32) -> anyhow::Result<Vec<Record>> {
        let sql = format!(
            "{SELECT_RECORDS} WHERE id IN (
                 SELECT id FROM (SELECT id FROM results WHERE took_lead ORDER BY id DESC LIMIT ?1)
                 UNION SELECT min(id) FROM results WHERE run IN (
                 SELECT (SELECT run FROM bests WHERE board = boards.id ORDER BY merit, run LIMIT 1)
                 FROM boards WHERE period = 'all') GROUP BY run)
             ORDER BY id DESC LIMIT ?1"
        );
        self.query_all(&sql, [limit], Record::read)
    }

    /// Everybody with a profile who was in the run, banned or not. `None` if there is no such run.
    pub fn players_of(&self, run: RunId) -> anyhow::Result<Option<Vec<(PlayerId, Name)>>> {
        let sql = "SELECT player, name FROM results LEFT JOIN players ON players.id = player WHERE run = ? ORDER BY seat";
        let seats: Vec<(Option<PlayerId>, Option<Name>)> =
            self.query_all(sql, [run], |row| row.try_into())?;
        if seats.is_empty() {
            return Ok(None);
        }
        let players = seats
            .into_iter()
            .filter_map(|(player, name)| player.zip(name));
        Ok(Some(players.collect()))
    }

    pub fn runs_of(&self, player: PlayerId) -> anyhow::Result<Vec<RunId>> {
        self.query_all(
            "SELECT run FROM results WHERE player = ?",
            [player],
            |row| row.get(0),
        )
    }
}
