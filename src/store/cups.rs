//! Cups. A cup is a series of rounds, with a name, a code and a schedule.

use super::chores::STEP_ROWS;
use super::columns::Json;
use super::{ClubId, ClubName, Code, Db, Name, PlayerId};
use crate::calendar::{DAY, Moment};
use crate::competition::{Audience, Schedule};
use crate::game::{RoundId, SeriesId};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;

const CODE_LENGTH: usize = 8;
/// A round's number is this many times its heat's, and its position more. Stored results depend on it.
const NUMBERS_PER_HEAT: i64 = 100;
/// For how long after its end a cup that nobody played is kept.
const UNPLAYED_KEPT_SECONDS: i64 = 30 * DAY;

/// What one round of a cup deals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupLevel {
    pub game: String,
    pub level: String,
}

impl fmt::Display for CupLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.game, self.level))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cup {
    pub id: SeriesId,
    pub code: Code,
    /// One line, and safe to show.
    pub name: String,
    /// `None` once their profile is deleted, and while they are banned.
    pub organiser: Option<(PlayerId, Name)>,
    pub club: Option<(ClubId, ClubName)>,
    /// The club's, or else one of its own.
    pub(super) audience: i64,
    /// The same in each heat.
    pub rounds: Vec<CupLevel>,
    pub schedule: Schedule,
    pub created_at: Moment,
}

pub struct NewCup {
    pub name: String,
    pub organiser: PlayerId,
    pub club: Option<ClubId>,
    pub rounds: Vec<CupLevel>,
    pub schedule: Schedule,
}

impl Cup {
    pub fn audience(&self) -> Audience {
        Audience::Members(self.audience)
    }

    pub fn is_organised_by(&self, player: PlayerId) -> bool {
        self.organiser.as_ref().is_some_and(|(id, _)| *id == player)
    }

    /// `position` is an index into `rounds`.
    pub fn round_id(&self, heat: i64, position: usize) -> RoundId {
        RoundId {
            series: self.id,
            number: heat * NUMBERS_PER_HEAT + position as i64,
        }
    }

    /// The inverse of [`Self::round_id`].
    pub fn heat_and_position(round: RoundId) -> (i64, usize) {
        let position = round.number.rem_euclid(NUMBERS_PER_HEAT);
        (round.number.div_euclid(NUMBERS_PER_HEAT), position as usize)
    }

    /// The numbers of the rounds of those heats.
    pub(super) fn round_numbers(heats: Range<i64>) -> Range<i64> {
        heats.start * NUMBERS_PER_HEAT..heats.end * NUMBERS_PER_HEAT
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        let audience = row.get("audience")?;
        let organiser: Option<PlayerId> = row.get("organiser")?;
        let club_name: Option<String> = row.get("club_name")?;
        Ok(Self {
            id: row.get("id")?,
            code: Code(row.get("code")?),
            name: row.get("name")?,
            organiser: organiser.zip(row.get("organiser_name")?),
            club: club_name.map(|name| (ClubId(audience), ClubName(name))),
            audience,
            rounds: row.get::<_, Json<_>>("rounds")?.0,
            schedule: Schedule {
                opens_at: row.get("opens_at")?,
                seconds: row.get("seconds")?,
                every: row.get("every")?,
                ends_at: row.get("ends_at")?,
                closes_at: row.get("closes_at")?,
            },
            created_at: row.get("created_at")?,
        })
    }
}

const SELECT_CUPS: &str = "SELECT *, (SELECT name FROM clubs WHERE clubs.id = cups.audience) AS club_name,
    (SELECT name FROM players WHERE players.id = organiser
        AND NOT EXISTS (SELECT 1 FROM bans WHERE player = organiser AND NOT lapsed)) AS organiser_name
    FROM cups";

impl Db {
    pub fn cup(&self, id: SeriesId) -> anyhow::Result<Option<Cup>> {
        self.query_optional(&format!("{SELECT_CUPS} WHERE id = ?"), [id], Cup::read)
    }

    pub fn cup_with_code(&self, code: &Code) -> anyhow::Result<Option<Cup>> {
        let sql = format!("{SELECT_CUPS} WHERE code = ?");
        self.query_optional(&sql, [&code.0], Cup::read)
    }

    /// The cups that the player has joined or organised, and those of their clubs, but for those that had
    /// closed by `since`. Those that close last come first.
    pub fn cups_of(&self, player: PlayerId, since: Moment, limit: u32) -> anyhow::Result<Vec<Cup>> {
        let sql = format!(
            "{SELECT_CUPS} WHERE audience IN (SELECT audience FROM audience_members WHERE player = ?1)
             AND (closes_at IS NULL OR closes_at > ?2) ORDER BY closes_at DESC NULLS FIRST, id DESC LIMIT ?3"
        );
        self.query_all(&sql, params![player, since, limit], Cup::read)
    }

    /// Those that the player has organised, joined or played in, oldest first. A club's others are not theirs.
    pub fn cups_in_export(&self, player: PlayerId) -> anyhow::Result<Vec<Cup>> {
        let sql = format!(
            "{SELECT_CUPS} WHERE id IN (
                 SELECT id FROM cups WHERE organiser = ?1
                 UNION SELECT series FROM results WHERE player = ?1 AND is_try
                 UNION SELECT id FROM audience_members JOIN cups USING (audience)
                     WHERE player = ?1 AND audience NOT IN (SELECT id FROM clubs))
             ORDER BY id"
        );
        self.query_all(&sql, [player], Cup::read)
    }

    /// The cups of the whole arcade, newest first.
    pub fn all_cups(&self, limit: u32) -> anyhow::Result<Vec<Cup>> {
        let sql = format!("{SELECT_CUPS} ORDER BY id DESC LIMIT ?");
        self.query_all(&sql, [limit], Cup::read)
    }

    /// How many cups of the whole arcade have not ended.
    pub fn running_cup_count(&self, now: Moment) -> anyhow::Result<usize> {
        let sql = "SELECT count(*) FROM cups WHERE ends_at IS NULL OR ends_at > ?";
        self.query_value(sql, [now])
    }

    pub fn cups_made_since(&self, organiser: PlayerId, since: Moment) -> anyhow::Result<usize> {
        let sql = "SELECT count(*) FROM cups WHERE organiser = ? AND created_at > ?";
        self.query_value(sql, params![organiser, since])
    }

    pub fn add_cup(&self, cup: &NewCup, now: Moment) -> anyhow::Result<Code> {
        let audience = match cup.club {
            Some(club) => club.0,
            None => {
                let sql = "INSERT INTO audiences DEFAULT VALUES RETURNING id";
                let audience = self.query_value(sql, [])?;
                self.add_to_audience(audience, cup.organiser, now)?;
                audience
            }
        };
        let mut code = Code::random(CODE_LENGTH);
        while self.cup_with_code(&code)?.is_some() {
            code = Code::random(CODE_LENGTH);
        }
        let schedule = &cup.schedule;
        self.execute(
            "INSERT INTO cups (code, name, organiser, audience, rounds, opens_at, seconds, every, ends_at, closes_at, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                code.0,
                cup.name,
                cup.organiser,
                audience,
                Json(&cup.rounds),
                schedule.opens_at,
                schedule.seconds,
                schedule.every,
                schedule.ends_at,
                schedule.closes_at,
                now
            ],
        )?;
        Ok(code)
    }

    pub fn add_cup_player(&self, cup: &Cup, player: PlayerId, now: Moment) -> anyhow::Result<()> {
        self.add_to_audience(cup.audience, player, now)
    }

    pub fn drop_cup_player(&self, cup: &Cup, player: PlayerId) -> anyhow::Result<()> {
        let sql = "DELETE FROM audience_members WHERE player = ? AND audience = ?";
        self.execute(sql, params![player, cup.audience])?;
        Ok(())
    }

    /// Banned players count too.
    pub fn cup_size(&self, cup: &Cup) -> anyhow::Result<usize> {
        let sql = "SELECT count(*) FROM audience_members WHERE audience = ?";
        self.query_value(sql, [cup.audience])
    }

    pub fn rename_cup(&self, cup: SeriesId, name: &str) -> anyhow::Result<()> {
        self.execute("UPDATE cups SET name = ? WHERE id = ?", params![name, cup])?;
        Ok(())
    }

    /// Brings its end and its close forward, with those of its rounds and their saves. It makes nothing later.
    pub fn end_cup(&self, cup: SeriesId, ends_at: Moment, closes_at: Moment) -> anyhow::Result<()> {
        self.execute(
            "UPDATE cups SET ends_at = min(coalesce(ends_at, ?2), ?2), closes_at = min(coalesce(closes_at, ?3), ?3)
             WHERE id = ?1",
            params![cup, ends_at, closes_at],
        )?;
        self.execute(
            "UPDATE rounds SET ends_at = min(ends_at, ?2), closes_at = min(closes_at, ?3)
             WHERE series = ?1 AND NOT closed",
            params![cup, ends_at, closes_at],
        )?;
        let sql = "UPDATE saves SET expires_at = ?2 WHERE slot_series = ?1 AND expires_at > ?2";
        self.execute(sql, params![cup, closes_at])?;
        Ok(())
    }

    /// Keeps the cup for good.
    pub fn mark_cup_dealt(&self, cup: SeriesId) -> anyhow::Result<()> {
        self.execute("UPDATE cups SET dealt = 1 WHERE id = ?", [cup])?;
        Ok(())
    }

    /// Deletes a step's worth of the old cups that nobody played, and gives their number.
    pub(super) fn delete_unplayed_cups(&self, now: Moment) -> anyhow::Result<usize> {
        let sql = "DELETE FROM cups WHERE id IN (SELECT id FROM cups WHERE NOT dealt AND closes_at < ? LIMIT ?)";
        self.execute(sql, params![now.plus(-UNPLAYED_KEPT_SECONDS), STEP_ROWS])
    }

    /// `heir` is `None` for a profile that is deleted.
    pub(super) fn pass_cups_on(
        &self,
        from: PlayerId,
        heir: Option<PlayerId>,
    ) -> anyhow::Result<()> {
        let sql = "UPDATE cups SET organiser = ? WHERE organiser = ?";
        self.execute(sql, params![heir, from])?;
        Ok(())
    }
}
