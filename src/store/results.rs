//! Results: storing them, and reading them back as a history.

use super::columns::Json;
use super::{Code, Db, Name, Owner, Placing, PlayerId, SortKey};
use crate::calendar::{Day, Moment, Now};
use crate::game::{
    Achievement, Edition, Ending, Figure, GameSpec, Millis, Mode, Outcome, RecordedRun, RunId,
    RunSpec, Seat, Seed, Unranked, Verdict,
};
use rusqlite::{Row, named_params, params};
use serde_json::{Map, Value, json};

/// The end of a run, for the seats that it ended for.
#[derive(Clone, Debug)]
pub struct NewResult {
    pub run: RunId,
    pub about: &'static GameSpec,
    pub terms: RunSpec,
    pub owners: Vec<(Seat, Owner)>,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// In a race.
    pub place: Option<usize>,
    pub recording: Option<Recording>,
    pub ended: Now,
}

/// All that it takes to play a run again, and to know that it went the same way.
#[derive(Clone, Debug)]
pub struct Recording {
    pub tape: RecordedRun,
    pub length: Millis,
    pub ending: Ending,
}

/// What came of storing a result.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub unranked: Option<Unranked>,
    /// For one that ranks.
    pub placing: Option<Placing>,
    /// What each guest types to keep it.
    pub claims: Vec<(Seat, Code)>,
    pub earned: Vec<(Seat, &'static Achievement)>,
    /// Who has news because of it.
    pub told: Vec<PlayerId>,
    /// Whose run a challenge took on, if that is still in sight.
    pub rival: Option<String>,
}

/// A stored result.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Results are numbered in the order that they ended.
    pub id: i64,
    pub run: RunId,
    pub game: String,
    pub level: String,
    pub mode: Mode,
    pub seats: usize,
    pub day: Option<Day>,
    seed: Seed,
    pub edition: Edition,
    pub outcome: Outcome,
    pub unranked: Option<String>,
    pub hidden: bool,
    pub score: Option<i64>,
    pub time: Millis,
    pub merit: SortKey,
    pub paused: bool,
    pub place: Option<usize>,
    pub against: Option<RunId>,
    pub metrics: Map<String, Value>,
    pub at: Moment,
    pub ended_day: Day,
    pub took_lead: bool,
    pub has_replay: bool,
}

pub(super) const RECORDS: &str =
    "SELECT id, run, game, level, mode, seats, day, seed, edition, outcome, unranked, hidden,
    score, time_ms, merit, paused, place, against, metrics, ended_at, ended_day, took_lead,
    EXISTS (SELECT 1 FROM replays WHERE replays.run = results.run) FROM results";

impl Record {
    /// By position, in the order of [`RECORDS`]: looking names up would take most of a board's time.
    pub(super) fn read(row: &Row) -> rusqlite::Result<Self> {
        let hidden: bool = row.get(11)?;
        Ok(Self {
            id: row.get(0)?,
            run: row.get(1)?,
            game: row.get(2)?,
            level: row.get(3)?,
            mode: row.get(4)?,
            seats: row.get(5)?,
            day: row.get(6)?,
            seed: row.get::<_, Json<_>>(7)?.0,
            edition: row.get(8)?,
            outcome: row.get(9)?,
            unranked: if hidden {
                Some(Unranked::Removed.to_string())
            } else {
                row.get(10)?
            },
            hidden,
            score: row.get(12)?,
            time: row.get(13)?,
            merit: row.get(14)?,
            paused: row.get(15)?,
            place: row.get(16)?,
            against: row.get(17)?,
            metrics: row.get::<_, Json<_>>(18)?.0,
            at: row.get(19)?,
            ended_day: row.get(20)?,
            took_lead: row.get(21)?,
            has_replay: row.get(22)?,
        })
    }

    /// What its board goes by.
    pub fn figure(&self) -> Figure {
        self.merit.figure()
    }

    /// For dealing its board again. Players are told it only through [`Record::json`].
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// False for one that was pasted or too fast, or that staff have hidden.
    pub fn is_fair(&self) -> bool {
        self.unranked.as_deref().is_none_or(Unranked::is_fair)
    }

    /// Whether a challenge that came to this has beaten it. A puzzle that was not won has no time to compare.
    pub fn is_beaten_by(&self, outcome: Outcome, figure: Figure) -> bool {
        let has_won = self.outcome == Outcome::Won || self.place.is_some();
        match figure {
            Figure::Points(_) => figure.beats(self.figure()),
            Figure::Time(_) => outcome == Outcome::Won && (!has_won || figure.beats(self.figure())),
        }
    }

    /// The fields that every command gives for a result. The seed is left out while it is `secret`.
    pub fn json(&self, secret: bool) -> Map<String, Value> {
        let optional = [
            (
                "unranked_reason",
                self.unranked.as_ref().map(|reason| json!(reason)),
            ),
            ("score", self.score.map(Value::from)),
            ("place", self.place.map(Value::from)),
            ("against", self.against.map(|run| json!(run))),
            ("day", self.day.map(|day| json!(day.to_string()))),
            ("seed", (!secret).then(|| self.seed.into())),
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
            ("rank_time_ms", json!(self.merit.rank_time())),
            ("paused", json!(self.paused)),
            ("replay", json!(self.has_replay)),
            ("edition", json!(self.edition)),
            ("at", json!(self.at)),
        ];
        let present = optional
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        let fields = always
            .into_iter()
            .chain(present)
            .map(|(key, value)| (key.to_string(), value));
        fields.chain(self.metrics.clone()).collect()
    }
}

impl Db {
    /// Stores the result with all that follows from it, and deletes the run's save. Doing so again changes nothing.
    pub fn put_result(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        self.run("DELETE FROM saves WHERE run = ?", [result.run])?;
        self.add_result(result)
    }

    pub(super) fn add_result(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        self.note_run(result.run)?;
        let mut receipt = Receipt {
            unranked: result.verdict.unranked,
            ..Receipt::default()
        };
        for &(seat, owner) in &result.owners {
            let Some(owner) = self.heir_of(owner)? else {
                continue;
            };
            if let (Mode::Daily, Some(day), Some(player)) =
                (result.terms.mode, result.terms.day, owner.player())
                && self.has_attempted(player, result.about.name, day, Some(result.run))?
            {
                receipt.unranked = Some(Unranked::SecondAttempt);
            }
            let is_new = self.insert_seat(result, seat, owner, receipt.unranked)?;
            match owner {
                Owner::Player(player) if is_new => {
                    self.mark_played(player)?;
                    receipt.earned.extend(
                        self.credit_latest(player)?
                            .into_iter()
                            .map(|earned| (seat, earned)),
                    );
                }
                Owner::Player(_) => {}
                Owner::Guest(_) => receipt
                    .claims
                    .push((seat, self.issue_code(owner, result.ended.at)?)),
            }
        }
        let Some(record) = self.record(result.run)? else {
            return Ok(receipt);
        };
        if let (Some(recording), Some(&(seat, _))) = (&result.recording, result.owners.first()) {
            self.put_recording(
                result.run,
                seat,
                recording,
                result.ended.at,
                !receipt.claims.is_empty(),
            )?;
        }
        if receipt.unranked.is_none() {
            let placing = self.file_new(&record)?;
            receipt.told = self.tell_passed(&record, &placing)?;
            receipt.placing = Some(placing);
        }
        receipt.told.extend(self.tell_challenged(&record)?);
        receipt.rival = record
            .against
            .map(|run| self.name_in_sight(run))
            .transpose()?
            .flatten();
        Ok(receipt)
    }

    /// False if the seat, or its player, is in the run already.
    fn insert_seat(
        &self,
        result: &NewResult,
        seat: Seat,
        owner: Owner,
        unranked: Option<Unranked>,
    ) -> anyhow::Result<bool> {
        let terms = &result.terms;
        let tally = &result.verdict.tally;
        let inserted = self.run(
            "INSERT INTO results (run, seat, seats, player, visit, game, level, mode, day, seed, edition, outcome, unranked,
                 score, time_ms, merit, paused, place, metrics, ended_at, ended_day, against, custom, counts)
             SELECT :run, :seat, :seats, :player, :visit, :game, :level, :mode, :day, :seed, :edition, :outcome, :unranked,
                 :score, :time_ms, :merit, :paused, :place, :metrics, :ended_at, :ended_day, :against, :custom, :counts
             WHERE NOT EXISTS (SELECT 1 FROM results WHERE run = :run AND (seat = :seat OR +player = :player))",
            named_params! {
                ":run": result.run, ":seat": seat, ":seats": terms.seats, ":player": owner.player(), ":visit": owner.visit(),
                ":game": result.about.name, ":level": terms.level, ":mode": terms.mode, ":day": terms.day,
                ":seed": Json(terms.seed), ":edition": terms.edition, ":outcome": result.outcome,
                ":unranked": unranked.map(|why| why.to_string()), ":score": tally.score, ":time_ms": tally.time,
                ":merit": SortKey::new(result.about.ranking, tally), ":paused": result.verdict.paused, ":place": result.place,
                ":metrics": Json(&tally.metrics), ":ended_at": result.ended.at, ":ended_day": result.ended.today,
                ":against": terms.against, ":custom": terms.custom.as_ref().filter(|_| result.recording.is_some()),
                ":counts": (!tally.counts.is_empty()).then_some(Json(&tally.counts)),
            },
        )?;
        Ok(inserted == 1)
    }

    pub(super) fn note_run(&self, run: RunId) -> anyhow::Result<()> {
        self.run("UPDATE arcade SET last_run = ?1 WHERE last_run < ?1", [run])
            .map(drop)
    }

    /// For a race, that of whoever was first to its end.
    pub fn record(&self, run: RunId) -> anyhow::Result<Option<Record>> {
        self.one(
            &format!("{RECORDS} WHERE run = ? ORDER BY place NULLS LAST, seat LIMIT 1"),
            [run],
            Record::read,
        )
    }

    /// Those who share the result, by seat: in a race, its one player. A guest has no id, nor has a banned player.
    pub fn players_in(&self, record: &Record) -> anyhow::Result<Vec<(Option<PlayerId>, Name)>> {
        let racer = (record.mode == Mode::Race).then_some(record.id);
        let mut players =
            vec![(None, Name::nobody()); if racer.is_some() { 1 } else { record.seats }];
        let sql = "SELECT seat, player, name FROM results JOIN players ON players.id = player
                   WHERE run = ?1 AND results.id = coalesce(?2, results.id)
                   AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = players.id AND NOT lapsed)";
        for (seat, player, name) in self.all(sql, params![record.run, racer], |row| {
            <(Seat, _, _)>::try_from(row)
        })? {
            if let Some(unknown) = players.get_mut(if racer.is_some() { 0 } else { seat }) {
                *unknown = (player, name);
            }
        }
        Ok(players)
    }

    /// The player, or the team joined by `+`.
    pub fn name_of(&self, record: &Record) -> anyhow::Result<String> {
        Ok(Name::join(
            self.players_in(record)?.iter().map(|(_, name)| name),
        ))
    }

    /// Newest first, from below the result numbered `before`.
    pub fn history(&self, owner: Owner, before: i64, limit: u32) -> anyhow::Result<Vec<Record>> {
        let (column, id) = match owner {
            Owner::Player(player) => ("player", player.0),
            Owner::Guest(visit) => ("visit", visit.0),
        };
        let sql = format!("{RECORDS} WHERE {column} = ? AND id < ? ORDER BY id DESC LIMIT ?");
        self.all(&sql, params![id, before, limit], Record::read)
    }

    /// The number of the last result of `run`; if it has none, of the last before the first later run's.
    pub fn result_of_run(&self, run: RunId) -> anyhow::Result<i64> {
        self.value(
            "SELECT coalesce((SELECT max(id) FROM results WHERE run = ?1),
                 (SELECT id - 1 FROM results WHERE run > ?1 ORDER BY run LIMIT 1), (SELECT max(id) FROM results), 0)",
            [run],
        )
    }

    /// What the feed told of, oldest first, from above the result numbered `after`. A party's counts once.
    pub fn results_after(&self, after: i64, limit: u32) -> anyhow::Result<Vec<Record>> {
        let sql = format!(
            "{RECORDS} WHERE id > ? AND outcome != 'abandoned' AND NOT hidden AND NOT private
             AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = results.player AND NOT lapsed)
             AND (mode != 'coop' OR id = (SELECT min(id) FROM results AS party WHERE party.run = results.run))
             ORDER BY id LIMIT ?"
        );
        self.all(&sql, params![after, limit], Record::read)
    }

    /// Keeps a race out of the feed and from strangers, or lets them see it.
    pub fn set_private(&self, run: RunId, private: bool) -> anyhow::Result<()> {
        self.run(
            "UPDATE results SET private = ?1 WHERE run = ?2 AND private != ?1",
            params![private, run],
        )
        .map(drop)
    }

    /// Whether it is private, and `viewer` was not in it.
    pub fn is_private_to(&self, run: RunId, viewer: Owner) -> anyhow::Result<bool> {
        let sql = "SELECT total(private) AND NOT total(player = ? OR visit = ?) FROM results WHERE run = ?";
        self.value(sql, params![viewer.player(), viewer.visit(), run])
    }

    /// Whose the run is now, unless it is gone or taken down.
    pub fn name_in_sight(&self, run: RunId) -> anyhow::Result<Option<String>> {
        let is_barred = self.is_barred(run)?;
        self.record(run)?
            .filter(|it| !it.hidden && !is_barred)
            .map(|it| self.name_of(&it))
            .transpose()
    }

    /// The results that took a first place or have come to hold one for all time, newest first.
    pub fn leads_taken(&self, limit: u32) -> anyhow::Result<Vec<Record>> {
        let sql = format!(
            "{RECORDS} WHERE id IN (SELECT id FROM results WHERE took_lead UNION SELECT min(id) FROM results WHERE run IN (
                 SELECT (SELECT run FROM bests WHERE board = boards.id ORDER BY merit, run LIMIT 1)
                 FROM boards WHERE period = 'all') GROUP BY run)
             ORDER BY id DESC LIMIT ?"
        );
        self.all(&sql, [limit], Record::read)
    }

    /// Takes runs off the boards and out of sight, or brings them back. They stay in their players' histories.
    pub fn set_hidden(&self, runs: &[RunId], hidden: bool) -> anyhow::Result<()> {
        let mut players = Vec::<Option<PlayerId>>::new();
        let mut months = Vec::new();
        for &run in runs {
            let sql = "UPDATE results SET hidden = ? WHERE run = ? RETURNING player, day";
            for (player, day) in self.all(sql, params![hidden, run], |row| {
                <(_, Option<Day>)>::try_from(row)
            })? {
                players.push(player);
                months.extend(day.map(Day::month));
            }
            self.let_replay_lapse(run)?;
        }
        players.sort_unstable();
        players.dedup();
        players
            .into_iter()
            .flatten()
            .try_for_each(|player| self.rebuild_derived(player, &[]))?;
        self.award_trophies(&months)
    }

    /// Everybody with a profile who was in the run, banned or not. `None` if there is no such run.
    pub fn players_of(&self, run: RunId) -> anyhow::Result<Option<Vec<(PlayerId, Name)>>> {
        let sql = "SELECT player, name FROM results LEFT JOIN players ON players.id = player WHERE run = ? ORDER BY seat";
        let seats = self.all(sql, [run], |row| Ok(Option::zip(row.get(0)?, row.get(1)?)))?;
        Ok((!seats.is_empty()).then(|| seats.into_iter().flatten().collect()))
    }

    pub fn runs_of(&self, player: PlayerId) -> anyhow::Result<Vec<RunId>> {
        self.all(
            "SELECT run FROM results WHERE player = ?",
            [player],
            |row| row.get(0),
        )
    }
}
