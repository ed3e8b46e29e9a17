//! Rounds: storing one when it is dealt, and closing it.

use super::{Db, NewResult, Owner, PlayerId, SortKey};
use crate::calendar::Moment;
use crate::competition::{Audience, Place, Round, Series, Window, places};
use crate::game::{Outcome, RoundId, Unranked};
use jiff::tz::TimeZone;
use rusqlite::{Row, params};

const SELECT_ROUNDS: &str = "SELECT * FROM rounds";

fn read_round(row: &Row) -> rusqlite::Result<Round> {
    let window = if row.get("closed")? {
        Window::CLOSED
    } else {
        Window {
            opens_at: row.get("opens_at")?,
            ends_at: row.get("ends_at")?,
            closes_at: row.get("closes_at")?,
        }
    };
    let audience: Option<i64> = row.get("audience")?;
    Ok(Round {
        id: RoundId {
            series: row.get("series")?,
            number: row.get("number")?,
        },
        game: row.get("game")?,
        level: row.get("level")?,
        edition: row.get("edition")?,
        seed: row.get("seed")?,
        window,
        audience: audience.map_or(Audience::Everybody, Audience::Members),
    })
}

impl Db {
    /// `None` if it has never been dealt.
    pub fn round(&self, game: &str, id: RoundId) -> anyhow::Result<Option<Round>> {
        let sql = format!("{SELECT_ROUNDS} WHERE series = ? AND number = ? AND game = ?");
        self.query_optional(&sql, params![id.series, id.number, game], read_round)
    }

    /// The rounds that have not closed for good.
    pub fn unclosed_rounds(&self) -> anyhow::Result<Vec<Round>> {
        let sql = format!("{SELECT_ROUNDS} INDEXED BY rounds_unclosed WHERE NOT closed");
        self.query_all(&sql, [], read_round)
    }

    /// A round that is stored already keeps its times. It takes the new deal only if that is of another edition.
    pub fn put_round(&self, round: &Round) -> anyhow::Result<()> {
        let audience = match round.audience {
            Audience::Everybody => None,
            Audience::Members(audience) => Some(audience),
        };
        self.execute(
            "INSERT INTO rounds (series, number, game, level, edition, seed, opens_at, ends_at, closes_at, audience)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET edition = excluded.edition, seed = excluded.seed
             WHERE edition != excluded.edition AND NOT closed",
            params![
                round.id.series,
                round.id.number,
                round.game,
                round.level,
                round.edition,
                round.seed,
                round.window.opens_at,
                round.window.ends_at,
                round.window.closes_at,
                audience
            ],
        )?;
        Ok(())
    }

    pub(super) fn add_to_audience(
        &self,
        audience: i64,
        player: PlayerId,
        now: Moment,
    ) -> anyhow::Result<()> {
        let sql = "INSERT INTO audience_members (player, audience, joined_at) VALUES (?, ?, ?)";
        self.execute(sql, params![player, audience, now])?;
        // A profile that never played expires, but a teacher's must last as long as the club or the cup.
        self.mark_played(player)
    }

    pub fn is_in_audience(&self, owner: Owner, audience: Audience) -> anyhow::Result<bool> {
        let Audience::Members(audience) = audience else {
            return Ok(true);
        };
        let sql =
            "SELECT EXISTS (SELECT 1 FROM audience_members WHERE player = ? AND audience = ?)";
        self.query_value(sql, params![owner.player(), audience])
    }

    /// Open dailies follow a change of the arcade's time zone. One whose close has passed does not, so that a
    /// closed round never reopens.
    pub(super) fn retime_open_dailies(&self, now: Moment, zone: &TimeZone) -> anyhow::Result<()> {
        for round in self.unclosed_rounds()? {
            let Some(day) = round.id.day() else {
                continue;
            };
            let window = Series::DAILIES.window_on(day, zone);
            if round.window.has_closed(now) || window == round.window {
                continue;
            }
            let RoundId { series, number } = round.id;
            self.execute(
                "UPDATE rounds SET opens_at = ?, ends_at = ?, closes_at = ? WHERE series = ? AND number = ? AND game = ?",
                params![window.opens_at, window.ends_at, window.closes_at, series, number, round.game],
            )?;
        }
        // A saved try lasts until its round closes.
        self.execute(
            "UPDATE saves SET expires_at = closes_at FROM rounds
             WHERE (series, number, rounds.game) = (slot_series, slot_round, saves.game)
             AND NOT closed AND NOT lapsed AND expires_at IS NOT NULL AND expires_at != closes_at",
            [],
        )?;
        Ok(())
    }

    /// Closes for good the rounds whose time is up, so that not even a clock that goes back reopens them.
    pub(super) fn close_rounds(&self, trusted: Moment) -> anyhow::Result<()> {
        let sql = "UPDATE rounds SET closed = 1 WHERE NOT closed AND closes_at <= ?";
        self.execute(sql, [trusted])?;
        self.execute(
            "DELETE FROM spent_tries WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE NOT closed
                 AND (rounds.series, number, rounds.game) = (spent_tries.series, round, spent_tries.game))",
            [],
        )?;
        Ok(())
    }

    /// Where practice on a daily's deal would have come among the others' tries, and out of how many. `None` for
    /// any other run, for one that would not have ranked, and where the rules have changed since.
    pub(super) fn place_if_tried(
        &self,
        result: &NewResult,
    ) -> anyhow::Result<Option<(Place, u64)>> {
        let run_spec = &result.run_spec;
        let would_rank = result.verdict.unranked == Some(Unranked::Practice)
            && (result.outcome == Outcome::Won || result.spec.pace.losses_rank);
        let (Some(id), Some(&(_, owner))) = (run_spec.round, result.owners.first()) else {
            return Ok(None);
        };
        let round = self.round(result.spec.name, id)?;
        if !would_rank
            || id.day().is_none()
            || round.is_none_or(|round| round.edition != run_spec.edition)
        {
            return Ok(None);
        }

        let sql = "SELECT merit FROM boards JOIN bests ON board = id
                   WHERE game = ? AND level = ? AND seats = 1 AND period = 'day' AND start = ? AND edition = ?
                   AND entrant IS NOT ?";
        let board = params![
            result.spec.name,
            run_spec.level,
            id.day(),
            run_spec.edition,
            owner.player()
        ];
        let mut field: Vec<SortKey> = self.query_column(sql, board)?;
        field.push(result.sort_key());
        let own_place = places(&field).pop();
        Ok(own_place.map(|place| (place, field.len() as u64)))
    }
}
