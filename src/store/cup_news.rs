//! The news of a player's cups. None of it is stored: it follows from their schedules and tables.

use super::{Cup, Db, Name, NewsItem, PlayerId, Story};
use crate::calendar::{DAY, Moment};
use crate::competition::{Heat, Phase};
use jiff::tz::TimeZone;
use std::cmp::Reverse;

/// For how long after its close a cup is in the news.
const NEWS_SECONDS: i64 = 30 * DAY;
const MAX_CUPS_READ: u32 = 100;
/// An ending costs the reading of a table.
const MAX_CUP_ITEMS: usize = 5;

/// How a cup ended for one player.
#[derive(Clone, Debug)]
pub struct CupEnd {
    /// `None` if they did not play.
    pub rank: Option<u64>,
    /// How many played.
    pub entrants: usize,
    /// Several if they tied, and none if nobody has points.
    pub winners: Vec<Name>,
}

impl Db {
    pub fn cup_news(
        &self,
        player: PlayerId,
        now: Moment,
        zone: &TimeZone,
    ) -> anyhow::Result<Vec<NewsItem>> {
        let cups = self.cups_of(player, now.plus(-NEWS_SECONDS), MAX_CUPS_READ)?;
        let mut happenings = Vec::new();
        for cup in &cups {
            let latest = cup.schedule.latest_heat(now, zone);
            let mut last_closed = latest;
            if matches!(latest.phase(now), Phase::Open | Phase::Closing) {
                happenings.push((latest.window.opens_at.max(cup.created_at), cup, None));
                last_closed = cup.schedule.heat((latest.number - 1).max(0), zone);
            }
            if last_closed.phase(now) == Phase::Closed {
                happenings.push((last_closed.window.closes_at, cup, Some(last_closed)));
            }
        }
        happenings.sort_by_key(|&(at, ..)| Reverse(at));
        happenings.truncate(MAX_CUP_ITEMS);

        let mut items = Vec::new();
        for (at, cup, closed_heat) in happenings {
            let story = match closed_heat {
                None => Story::CupOpened(cup.clone().into()),
                Some(heat) => {
                    let end = self.cup_end(player, cup, heat)?;
                    if end.entrants == 0 && cup.schedule.next_opening(now, zone).is_some() {
                        continue;
                    }
                    Story::CupEnded(cup.clone().into(), end)
                }
            };
            items.push(NewsItem { at, story });
        }
        Ok(items)
    }

    fn cup_end(&self, player: PlayerId, cup: &Cup, heat: Heat) -> anyhow::Result<CupEnd> {
        let mut rows = self.cup_table(cup, heat, &[])?;
        rows.retain(|row| row.has_started());
        let own = rows.iter().find(|row| row.player == player);
        let winners = rows
            .iter()
            .filter(|row| row.standing.rank == 1 && row.standing.points > 0);
        Ok(CupEnd {
            rank: own.map(|row| row.standing.rank),
            entrants: rows.len(),
            winners: winners.map(|row| row.name.clone()).collect(),
        })
    }
}
