//! A player's news: who passed or challenged them, and what they earned.
//!
//! For being passed or challenged, only the ids of the two runs are stored. The rest is worked out
//! when the news is read. So it always agrees with the results, through renames, merges, bans and
//! hidden runs.

use super::{AchievementProgress, Db, Placing, PlayerId, Record, Scoreboard, Trophy};
use crate::calendar::{Day, Moment, Now};
use crate::competition::Medal;
use crate::game::{Outcome, RunId};
use rusqlite::{named_params, params};
use std::cmp::Reverse;

const MAX_ITEMS: usize = 30;

#[derive(Clone, Debug)]
pub struct NewsItem {
    pub at: Moment,
    pub story: Story,
}

#[derive(Clone, Debug)]
pub enum Story {
    Passed(Box<Rivalry>),
    Challenged(Box<Rivalry>),
    /// How the last day that they played ended.
    Dailies(Day, Vec<DailyEnd>),
    Achievement(AchievementProgress),
    Medal(Medal, Box<Record>),
    Trophy(Trophy),
}

impl Story {
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Passed(rivalry) | Self::Challenged(rivalry) => Some(&rivalry.own.game),
            Self::Achievement(attainment) => Some(attainment.spec.name),
            Self::Medal(_, record) => Some(&record.game),
            Self::Dailies(..) | Self::Trophy(_) => None,
        }
    }
}

/// A rival's run that passed or challenged one of the player's own.
#[derive(Clone, Debug)]
pub struct Rivalry {
    pub name: String,
    pub theirs: Record,
    pub own: Record,
    /// How often this rival has done so. The other fields describe the latest time.
    pub times: u32,
}

/// Where the player finished in one daily.
#[derive(Clone, Debug)]
pub struct DailyEnd {
    pub board: Scoreboard,
    pub rank: u64,
    pub entrants: u64,
    pub winner: String,
}

/// The key under which being passed on the record's main board is stored.
fn passed_topic(record: &Record) -> String {
    let Record {
        game,
        level,
        edition,
        seats,
        ..
    } = record;
    let day = record.day.map_or(0, |day| day.0);
    format!("passed/{game}/{level}/{edition}/{seats}/{day}")
}

/// Whether the story is of being passed in the daily of an earlier day.
fn is_about_past_daily(story: &Story, today: Day) -> bool {
    match story {
        Story::Passed(rivalry) => rivalry.own.day.is_some_and(|day| day < today),
        _ => false,
    }
}

impl Db {
    /// Adds news of `theirs` for the players of the run `own`, except any who were in both, and
    /// returns those players. News with the same topic and rival is counted, not repeated.
    fn notify(&self, topic: &str, theirs: &Record, own: RunId) -> anyhow::Result<Vec<PlayerId>> {
        let rivals = self.players_in(theirs)?;
        let first_rival = rivals.iter().find_map(|(player, _)| *player);
        let notified = self.query_column(
            "INSERT INTO news (player, topic, rival, run, own, times, at)
             SELECT player, :topic, :rival, :theirs, run, 1, :at FROM results
             WHERE run = :own AND player IS NOT NULL AND coalesce(place, 1) = 1
             AND player NOT IN (SELECT player FROM results WHERE run = :theirs AND player IS NOT NULL)
             ON CONFLICT DO UPDATE SET times = times + (run != :theirs), run = :theirs, own = :own, at = :at
             RETURNING player",
            named_params! {
                ":topic": topic,
                ":rival": first_rival.map_or(0, |player| player.0),
                ":theirs": theirs.run,
                ":own": own,
                ":at": theirs.at,
            },
        )?;
        for &player in &notified {
            self.execute(
                "DELETE FROM news WHERE player = ?1 AND (topic, rival) IN (
                     SELECT topic, rival FROM news WHERE player = ?1
                     ORDER BY at DESC LIMIT -1 OFFSET ?2)",
                params![player, MAX_ITEMS],
            )?;
        }
        Ok(notified)
    }

    pub(super) fn notify_passed(
        &self,
        record: &Record,
        placing: &Placing,
    ) -> anyhow::Result<Vec<PlayerId>> {
        let topic = passed_topic(record);
        // A new best answers the player's own news of being passed on this board.
        if placing.best {
            let sql = "DELETE FROM news
                       WHERE topic = ? AND player IN (SELECT player FROM results WHERE run = ?)";
            self.execute(sql, params![topic, record.run])?;
        }

        let (nearest_passed, _) = &placing.passed;
        let mut notified = Vec::new();
        for &(_, run) in nearest_passed {
            notified.extend(self.notify(&topic, record, run)?);
        }
        Ok(notified)
    }

    pub(super) fn notify_challenged(&self, record: &Record) -> anyhow::Result<Vec<PlayerId>> {
        match record.against {
            Some(run) if record.outcome != Outcome::Abandoned => {
                self.notify(&format!("challenged/{run}"), record, run)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Newest first. `end_of` gives the moment at which a day ended.
    pub fn news(
        &self,
        player: PlayerId,
        now: Now,
        end_of: impl Fn(Day) -> Moment,
    ) -> anyhow::Result<Vec<NewsItem>> {
        let mut items = self.rivalries(player)?;
        // The final place in a past daily is told below, and says all there is to say of it.
        items.retain(|item| !is_about_past_daily(&item.story, now.today));

        let mut add = |at, story| items.push(NewsItem { at, story });
        if let Some((day, ends)) = self.last_dailies(player, now.today)? {
            add(end_of(day), Story::Dailies(day, ends));
        }
        for trophy in self.trophies(player)? {
            add(trophy.at, Story::Trophy(trophy));
        }
        for attainment in self.achievements(Some(player))? {
            if let Some(at) = attainment.earned_at {
                add(at, Story::Achievement(attainment));
            }
        }
        for best in self.bests(player)? {
            if let Some(medal) = best.medal {
                add(best.record.at, Story::Medal(medal, best.record.into()));
            }
        }
        items.sort_by_key(|item| Reverse(item.at));
        items.truncate(MAX_ITEMS);
        Ok(items)
    }

    fn rivalries(&self, player: PlayerId) -> anyhow::Result<Vec<NewsItem>> {
        let sql = "SELECT run, own, times FROM news WHERE player = ? ORDER BY run DESC";
        let rows: Vec<(RunId, RunId, u32)> = self.query_all(sql, [player], |row| row.try_into())?;

        let mut items = Vec::new();
        for (their_run, own_run, times) in rows {
            let Some(theirs) = self.record(their_run)? else {
                continue;
            };
            let Some(own) = self.record(own_run)? else {
                continue;
            };
            // After a merge, the rival may be the player themselves.
            let rivals = self.players_in(&theirs)?;
            let is_self = rivals.iter().any(|(id, _)| *id == Some(player));
            if theirs.hidden || own.hidden || is_self || self.has_banned_player(their_run)? {
                continue;
            }

            let at = theirs.at;
            let name = self.name_of(&theirs)?;
            let rivalry = Box::new(Rivalry {
                name,
                theirs,
                own,
                times,
            });
            let story = if rivalry.theirs.against.is_some() {
                Story::Challenged(rivalry)
            } else {
                Story::Passed(rivalry)
            };
            items.push(NewsItem { at, story });
        }
        Ok(items)
    }

    /// The last day before today on which the player had a ranked daily, and how each ended.
    fn last_dailies(
        &self,
        player: PlayerId,
        today: Day,
    ) -> anyhow::Result<Option<(Day, Vec<DailyEnd>)>> {
        let sql =
            "SELECT day FROM results WHERE player = ? AND day < ? AND mode = 'daily' AND unranked IS NULL
                   ORDER BY day DESC LIMIT 1";
        let Some(day) = self.query_optional(sql, params![player, today], |row| row.get(0))? else {
            return Ok(None);
        };
        let mut ends = Vec::new();
        for game in self.games {
            if let Some(attempt) = self.daily_attempt(player, game.spec().name, day)? {
                ends.extend(self.daily_end(player, Scoreboard::of(&attempt))?);
            }
        }
        if ends.is_empty() {
            return Ok(None);
        }
        Ok(Some((day, ends)))
    }

    /// `None` if the player is not on the board.
    fn daily_end(&self, player: PlayerId, board: Scoreboard) -> anyhow::Result<Option<DailyEnd>> {
        let Some(row) = self.board_row(&board)? else {
            return Ok(None);
        };
        let Some(best) = self.best(row.id, player.0)? else {
            return Ok(None);
        };
        let leaders = self.leaders(&board, 1)?;
        let Some(winner) = leaders.entries.first() else {
            return Ok(None);
        };
        Ok(Some(DailyEnd {
            rank: self.rank(row.id, best)?,
            entrants: row.entrants,
            winner: winner.name(),
            board,
        }))
    }
}
