//! A player's news: who passed or challenged them, and what they earned.
//!
//! For being passed or challenged, only the ids of the two runs are stored. The rest is worked out
//! when the news is read. So it always agrees with the results, through renames, merges, bans and
//! hidden runs.

use super::club_mates::RIVAL_IS_CLUB_MATE;
use super::{
    AchievementProgress, ClubId, ClubName, Cup, CupEnd, Db, Placing, PlayerId, Record, Scoreboard,
    Trophy,
};
use crate::calendar::{Day, Moment, Now};
use crate::competition::{Medal, Span, Standing};
use crate::game::{Outcome, RunId};
use rusqlite::{named_params, params};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

/// The room for items. Those about being passed, and rewards, give way to the rest.
const MAX_ITEMS: usize = 30;
const MAX_CHALLENGES: usize = 25;
/// Rivals who passed one player: on one board, and on all.
const MAX_PASSERS_PER_BOARD: usize = 50;
const MAX_PASSERS: usize = 300;
/// How far back a player's habit of dailies is judged.
const HABIT_DAYS: i64 = 28;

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
    /// Where they came in a week or a month that has ended, and among how many. A club's can be of a day too.
    Standing {
        club: Option<(ClubId, ClubName)>,
        span: Span,
        standing: Standing,
        players: usize,
    },
    CupOpened(Box<Cup>),
    CupEnded(Box<Cup>, CupEnd),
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
            Self::Dailies(..) | Self::Standing { .. } | Self::Trophy(_) => None,
            Self::CupOpened(_) | Self::CupEnded(..) => None,
        }
    }

    /// Whether it is about one of the player's clubs, or a club mate. Such news comes first.
    pub fn is_about_club(&self) -> bool {
        match self {
            Self::Passed(rivalry) | Self::Challenged(rivalry) => rivalry.is_club_mate,
            Self::Standing { club, .. } => club.is_some(),
            Self::CupOpened(cup) | Self::CupEnded(cup, _) => cup.club.is_some(),
            _ => false,
        }
    }

    /// Whether it stays in the news, however much else happens.
    pub fn is_kept(&self) -> bool {
        !matches!(
            self,
            Self::Passed(_) | Self::Achievement(_) | Self::Medal(..) | Self::Trophy(_)
        )
    }
}

/// A rival's run that passed or challenged one of the player's own.
#[derive(Clone, Debug)]
pub struct Rivalry {
    pub name: String,
    pub theirs: Record,
    pub own: Record,
    /// How often this rival has done so. `theirs` is the latest time, or a challenge's best win.
    pub times: u32,
    /// How many more rivals passed the player on the same board.
    pub others: usize,
    pub is_club_mate: bool,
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

/// Cuts the news to its room. That of clubs comes first, and within each part the newest.
pub fn fit_news(items: &mut Vec<NewsItem>) {
    items.sort_by_key(|item| {
        (
            !item.story.is_about_club(),
            !item.story.is_kept(),
            Reverse(item.at),
        )
    });
    items.truncate(MAX_ITEMS);
    items.sort_by_key(|item| (!item.story.is_about_club(), Reverse(item.at)));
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
        let rival = self.rival_id(theirs)?;
        let is_challenge = theirs.against.is_some();
        let notified = self.query_column(
            "INSERT INTO news (player, topic, rival, run, own, times, at, challenge)
             SELECT player, :topic, :rival, :theirs, run, 1, :at, :challenge FROM results
             WHERE run = :own AND player IS NOT NULL AND (mode != 'race' OR place = 1)
             AND player NOT IN (SELECT player FROM results WHERE run = :theirs AND player IS NOT NULL)
             ON CONFLICT DO UPDATE SET times = times + (run != :theirs), run = :theirs, own = :own, at = :at
             RETURNING player",
            named_params! {
                ":topic": topic,
                ":rival": rival,
                ":challenge": is_challenge,
                ":theirs": theirs.run,
                ":own": own,
                ":at": theirs.at,
            },
        )?;
        for &player in &notified {
            if is_challenge {
                self.trim_news(player, true, None, MAX_CHALLENGES)?;
            } else {
                self.trim_news(player, false, Some(topic), MAX_PASSERS_PER_BOARD)?;
                self.trim_news(player, false, None, MAX_PASSERS)?;
            }
        }
        Ok(notified)
    }

    /// The run's first player with a profile, or 0.
    fn rival_id(&self, theirs: &Record) -> anyhow::Result<i64> {
        let rivals = self.players_in(theirs)?;
        let first = rivals.iter().find_map(|(player, _)| *player);
        Ok(first.map_or(0, |player| player.0))
    }

    /// Keeps `room` of a player's rows of one kind, and of one topic if that is given: club mates', then the newest.
    fn trim_news(
        &self,
        player: PlayerId,
        is_challenge: bool,
        topic: Option<&str>,
        room: usize,
    ) -> anyhow::Result<()> {
        const ROWS: &str =
            "news WHERE player = ?1 AND challenge = ?2 AND topic = coalesce(?3, topic)";
        // Most players have room left, and counting takes a tenth of the time of sorting.
        let sql = format!("SELECT count(*) FROM {ROWS}");
        let count: usize = self.query_value(&sql, params![player, is_challenge, topic])?;
        if count <= room {
            return Ok(());
        }
        let sql = format!(
            "DELETE FROM news WHERE player = ?1 AND (topic, rival) IN (
                 SELECT topic, rival FROM {ROWS}
                 ORDER BY {RIVAL_IS_CLUB_MATE} DESC, at DESC, run DESC LIMIT -1 OFFSET ?4)"
        );
        self.execute(&sql, params![player, is_challenge, topic, room])?;
        Ok(())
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
        let mut passed: BTreeSet<RunId> = nearest_passed.iter().map(|&(_, run)| run).collect();
        passed.extend(self.club_mates_passed(record, placing)?);
        let mut notified = Vec::new();
        for run in passed {
            notified.extend(self.notify(&topic, record, run)?);
        }
        Ok(notified)
    }

    pub(super) fn notify_challenged(&self, record: &Record) -> anyhow::Result<Vec<PlayerId>> {
        let Some(own) = record.against else {
            return Ok(Vec::new());
        };
        if record.outcome == Outcome::Abandoned {
            return Ok(Vec::new());
        }
        let topic = format!("challenged/{own}");
        if self.has_better_win(&topic, record, own)? {
            let sql = "UPDATE news SET times = times + 1 WHERE topic = ? AND rival = ?
                   AND player IN (SELECT player FROM results WHERE run = ?)";
            self.execute(sql, params![topic, self.rival_id(record)?, own])?;
            return Ok(Vec::new());
        }
        self.notify(&topic, record, own)
    }

    /// Whether the news already tells of a win by this challenger that `record` does not improve on.
    fn has_better_win(&self, topic: &str, record: &Record, own: RunId) -> anyhow::Result<bool> {
        let sql = "SELECT run FROM news WHERE topic = ? AND rival = ? AND run != ?
               AND player IN (SELECT player FROM results WHERE run = ?)";
        let params = params![topic, self.rival_id(record)?, record.run, own];
        let Some(earlier) = self.query_optional(sql, params, |row| row.get(0))? else {
            return Ok(false);
        };
        let Some((earlier, own)) = self.record(earlier)?.zip(self.record(own)?) else {
            return Ok(false);
        };
        let beats = |one: &Record, other: &Record| {
            one.is_fair() && other.is_beaten_by(one.outcome, one.figure())
        };
        Ok(beats(&earlier, &own) && !beats(record, &earlier))
    }

    /// In no order, and not yet cut to [`fit_news`]. `end_of` gives the moment at which a day ended.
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

        Ok(items)
    }

    fn rivalries(&self, player: PlayerId) -> anyhow::Result<Vec<NewsItem>> {
        let sql = format!(
            "SELECT topic, challenge, run, own, times, {RIVAL_IS_CLUB_MATE} AS is_club_mate FROM news
             WHERE player = ?1 ORDER BY is_club_mate DESC, at DESC, run DESC"
        );
        let rows: Vec<(String, bool, RunId, RunId, u32, bool)> =
            self.query_all(&sql, [player], |row| row.try_into())?;

        let mut items: Vec<NewsItem> = Vec::new();
        // Being passed is one item a board, which names the latest club mate, or else the latest rival.
        let mut item_by_board: HashMap<String, usize> = HashMap::new();
        for (topic, is_challenge, their_run, own_run, times, is_club_mate) in rows {
            if let Some(&index) = item_by_board.get(&topic) {
                if let Story::Passed(rivalry) = &mut items[index].story {
                    rivalry.others += 1;
                }
                continue;
            }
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
                others: 0,
                is_club_mate,
            });
            let story = if is_challenge {
                Story::Challenged(rivalry)
            } else {
                item_by_board.insert(topic, items.len());
                Story::Passed(rivalry)
            };
            items.push(NewsItem { at, story });
        }
        Ok(items)
    }

    /// The last day before `before` on which the player had a ranked daily.
    pub fn last_ranked_daily(&self, player: PlayerId, before: Day) -> anyhow::Result<Option<Day>> {
        let sql = "SELECT day FROM results WHERE player = ? AND day < ? AND mode = 'daily' AND unranked IS NULL
               ORDER BY day DESC LIMIT 1";
        self.query_optional(sql, params![player, before], |row| row.get(0))
    }

    /// The games whose dailies the player has played lately, the most played first.
    pub fn usual_dailies(&self, player: PlayerId, today: Day) -> anyhow::Result<Vec<String>> {
        let sql = "SELECT game FROM results WHERE player = ?1 AND mode = 'daily' AND day > (
                   SELECT max(day) - ?3 FROM results WHERE player = ?1 AND mode = 'daily' AND day <= ?2)
               GROUP BY game ORDER BY count(*) DESC, max(id) DESC";
        self.query_column(sql, params![player, today, HABIT_DAYS])
    }

    /// The last day before today on which the player had a ranked daily, and how each ended.
    fn last_dailies(
        &self,
        player: PlayerId,
        today: Day,
    ) -> anyhow::Result<Option<(Day, Vec<DailyEnd>)>> {
        let Some(day) = self.last_ranked_daily(player, today)? else {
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
