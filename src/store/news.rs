//! What has happened to a player.
//!
//! Only two runs' numbers are stored for being passed or challenged, and nothing for the rest. So the news always
//! agrees with the results, through renames, merges, bans and hidden runs.

use super::{Attainment, Board, Db, Placing, PlayerId, Record, Trophy};
use crate::calendar::{Day, Moment, Now};
use crate::game::{Medal, Outcome, RunId};
use rusqlite::params;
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
    Achievement(Attainment),
    Medal(Medal, Box<Record>),
    Trophy(Trophy),
}

impl Story {
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Passed(rivalry) | Self::Challenged(rivalry) => Some(&rivalry.own.game),
            Self::Achievement(attainment) => Some(attainment.about.name),
            Self::Medal(_, record) => Some(&record.game),
            Self::Dailies(..) | Self::Trophy(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Rivalry {
    pub name: String,
    pub theirs: Record,
    pub own: Record,
    /// How often they have done this on this board or to this run. The rest is of the last time.
    pub times: u32,
}

#[derive(Clone, Debug)]
pub struct DailyEnd {
    pub board: Board,
    pub rank: u64,
    pub entrants: u64,
    pub winner: String,
}

fn board_topic(record: &Record) -> String {
    let Record {
        game,
        level,
        edition,
        seats,
        day,
        ..
    } = record;
    format!(
        "passed/{game}/{level}/{edition}/{seats}/{}",
        day.map_or(0, |day| day.0)
    )
}

impl Db {
    /// Tells the players of the run `own`, but for those in `theirs`.
    fn tell(&self, topic: &str, theirs: &Record, own: RunId) -> anyhow::Result<Vec<PlayerId>> {
        // Only the same rival's doing folds into one item.
        let rival = self
            .players_in(theirs)?
            .iter()
            .find_map(|(player, _)| *player)
            .map_or(0, |player| player.0);
        let topic = format!("{topic}/{rival}");
        let sql = "INSERT INTO news SELECT player, ?1, ?2, run, 1, ?3 FROM results
                   WHERE run = ?4 AND player IS NOT NULL AND coalesce(place, 1) = 1
                   AND player NOT IN (SELECT player FROM results WHERE run = ?2 AND player IS NOT NULL)
                   ON CONFLICT DO UPDATE SET times = times + (run != ?2), run = ?2, own = ?4, at = ?3 RETURNING player";
        let told = self.all(sql, params![topic, theirs.run, theirs.at, own], |row| {
            row.get(0)
        })?;
        for &player in &told {
            let sql = "DELETE FROM news WHERE player = ?1 AND topic IN (
                           SELECT topic FROM news WHERE player = ?1 ORDER BY at DESC LIMIT -1 OFFSET ?2)";
            self.run(sql, params![player, MAX_ITEMS])?;
        }
        Ok(told)
    }

    pub(super) fn tell_passed(
        &self,
        record: &Record,
        placing: &Placing,
    ) -> anyhow::Result<Vec<PlayerId>> {
        let topic = board_topic(record);
        let mut told = Vec::new();
        if placing.best {
            let sql = "DELETE FROM news WHERE topic GLOB ? || '/*' AND player IN (SELECT player FROM results WHERE run = ?)";
            self.run(sql, params![topic, record.run])?;
        }
        for &(_, passed) in &placing.passed.0 {
            told.extend(self.tell(&topic, record, passed)?);
        }
        Ok(told)
    }

    pub(super) fn tell_challenged(&self, record: &Record) -> anyhow::Result<Vec<PlayerId>> {
        let own = record
            .against
            .filter(|_| record.outcome != Outcome::Abandoned);
        own.map_or(Ok(Vec::new()), |own| {
            self.tell(&format!("challenged/{own}"), record, own)
        })
    }

    /// Newest first. `end_of` gives the moment at which a day ended.
    pub fn news(
        &self,
        player: PlayerId,
        now: Now,
        end_of: impl Fn(Day) -> Moment,
    ) -> anyhow::Result<Vec<NewsItem>> {
        let mut items = self.rivalries(player)?;
        // How a past daily ended says all there is to say of it.
        items.retain(
            |item| !matches!(&item.story, Story::Passed(it) if it.own.day.is_some_and(|day| day < now.today)),
        );
        let mut add = |at, story| items.push(NewsItem { at, story });
        if let Some((day, ends)) = self.last_dailies(player, now.today)? {
            add(end_of(day), Story::Dailies(day, ends));
        }
        for trophy in self.trophies(player)? {
            add(trophy.at, Story::Trophy(trophy));
        }
        for attainment in self.attainments(Some(player))? {
            for at in attainment.earned_at {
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
        let mut items = Vec::new();
        for (run, own, times) in
            self.all(sql, [player], |row| <(RunId, RunId, u32)>::try_from(row))?
        {
            let Some((theirs, own)) = self.record(run)?.zip(self.record(own)?) else {
                continue;
            };
            let is_own = self
                .players_in(&theirs)?
                .iter()
                .any(|(id, _)| *id == Some(player));
            if !(theirs.hidden || own.hidden || is_own || self.is_barred(run)?) {
                let at = theirs.at;
                let story = if theirs.against.is_some() {
                    Story::Challenged
                } else {
                    Story::Passed
                };
                let rivalry = Rivalry {
                    name: self.name_of(&theirs)?,
                    theirs,
                    own,
                    times,
                };
                items.push(NewsItem {
                    at,
                    story: story(rivalry.into()),
                });
            }
        }
        Ok(items)
    }

    fn last_dailies(
        &self,
        player: PlayerId,
        today: Day,
    ) -> anyhow::Result<Option<(Day, Vec<DailyEnd>)>> {
        let sql =
            "SELECT day FROM results WHERE player = ? AND day < ? AND mode = 'daily' AND unranked IS NULL
                   ORDER BY day DESC LIMIT 1";
        let Some(day) = self.one(sql, params![player, today], |row| row.get(0))? else {
            return Ok(None);
        };
        let mut ends = Vec::new();
        for game in self.games {
            let Some(attempt) = self.daily_attempt(player, game.about().name, day)? else {
                continue;
            };
            let board = Board::of(&attempt);
            let Some((id, entrants)) = self.board_row(&board)? else {
                continue;
            };
            if let Some(((merit, run), first)) = self
                .best(id, player.0)?
                .zip(self.leaders(&board, 1)?.entries.first().cloned())
            {
                ends.push(DailyEnd {
                    rank: self.rank(id, merit, run)?,
                    entrants,
                    winner: first.name(),
                    board,
                });
            }
        }
        Ok((!ends.is_empty()).then_some((day, ends)))
    }
}
