//! What a player is told of their clubs without asking: a result's place in them, and their part of the news.

use super::{Club, ClubName, Db, NewsItem, Placing, PlayerId, Record, Scoreboard, SortKey, Story};
use crate::calendar::{Day, Moment};
use crate::competition::Span;
use crate::game::RunId;
use rusqlite::params;

/// Results, the news and the lobby give a player's place in this many clubs: those that they joined first.
pub const MAX_FEATURED_CLUBS: usize = 3;
/// Of the club mates whom a result passes, this many, the nearest, get news of it.
const MAX_MATES_TOLD: usize = 30;
/// A place in a club is worked out whenever the news is read, so it is news for only this long.
const PLACE_NEWS_DAYS: i64 = 7;

/// SQL for whether the `rival` of a row of `news` shares a club with player `?1`.
pub(super) const RIVAL_IS_CLUB_MATE: &str = "EXISTS (
    SELECT 1 FROM audience_members AS mine CROSS JOIN clubs CROSS JOIN audience_members AS theirs
    WHERE mine.player = ?1 AND clubs.id = mine.audience AND theirs.player = rival AND theirs.audience = clubs.id)";

/// Where a result stands among the bests of a club's other members, on its main board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClubPlace {
    pub club: ClubName,
    pub rank: u64,
    pub entrants: u64,
}

impl Db {
    fn featured_clubs(&self, player: PlayerId) -> anyhow::Result<Vec<Club>> {
        let mut clubs = Vec::new();
        for id in self
            .club_ids_of(player)?
            .into_iter()
            .take(MAX_FEATURED_CLUBS)
        {
            clubs.extend(self.club(id)?);
        }
        Ok(clubs)
    }

    pub(super) fn club_places(
        &self,
        player: PlayerId,
        record: &Record,
    ) -> anyhow::Result<Vec<ClubPlace>> {
        let mut places = Vec::new();
        for club in self.featured_clubs(player)? {
            if let Some((rank, entrants)) = self.club_rank(&club, record)? {
                places.push(ClubPlace {
                    club: club.name,
                    rank,
                    entrants,
                });
            }
        }
        Ok(places)
    }

    /// The runs of the club mates whom a new best has passed, however many strangers lie between.
    pub(super) fn club_mates_passed(
        &self,
        record: &Record,
        placing: &Placing,
    ) -> anyhow::Result<Vec<RunId>> {
        if !placing.best {
            return Ok(Vec::new());
        }
        let Some(board) = self.board_row(&Scoreboard::of(record))? else {
            return Ok(Vec::new());
        };
        let earlier = placing.earlier.map(|(figure, _)| SortKey::of(figure));
        let sql = "SELECT DISTINCT bests.run, bests.merit FROM results
                   CROSS JOIN audience_members AS mine CROSS JOIN clubs CROSS JOIN audience_members AS theirs
                   CROSS JOIN bests
                   WHERE results.id = ?1 AND mine.player = results.player AND clubs.id = mine.audience
                   AND theirs.audience = clubs.id AND bests.entrant = theirs.player AND bests.board = ?2
                   AND +bests.merit > ?3 AND (?4 IS NULL OR +bests.merit <= ?4)
                   ORDER BY +bests.merit LIMIT ?5";
        let params = params![
            record.id,
            board.id,
            record.sort_key,
            earlier,
            MAX_MATES_TOLD
        ];
        self.query_column(sql, params)
    }

    /// Where the player came in a span that has ended, in each club in which somebody else played too.
    pub fn club_news(
        &self,
        player: PlayerId,
        span: Span,
        ended_at: Moment,
        today: Day,
    ) -> anyhow::Result<Vec<NewsItem>> {
        let mut items = Vec::new();
        if span.days().end.plus(PLACE_NEWS_DAYS) <= today {
            return Ok(items);
        }
        for club in self.featured_clubs(player)? {
            let table = self.club_standings(&club, span.days(), None)?;
            if table.len() > 1
                && let Some(own) = table.iter().find(|row| row.player == player)
            {
                let story = Story::Standing {
                    club: Some((club.id, club.name)),
                    span,
                    standing: own.standing,
                    players: table.len(),
                };
                items.push(NewsItem {
                    at: ended_at,
                    story,
                });
            }
        }
        Ok(items)
    }
}
