//! The ranking across all games.

use super::{Db, Name, Period, PlayerId};
use crate::game::DAILY;
use rusqlite::params;
use std::cmp::Reverse;
use std::collections::BTreeMap;

pub const OVERALL_FORMULA: &str =
    "A solo board gives 100 points for 1st, down to 1 for 100th. Your best three boards in each game count.";
const PAID_PLACES: u32 = 100;
const BOARDS_A_GAME: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Points {
    /// Equal totals share a rank.
    pub rank: u64,
    pub name: Name,
    pub own: bool,
    pub total: u32,
    pub by_game: BTreeMap<String, u32>,
}

impl Db {
    /// The top, then the viewer with their neighbours if they are below it. A viewer without points is last,
    /// unless nobody has any.
    pub fn overall(&self, period: Period, top: u32, viewer: Option<PlayerId>) -> anyhow::Result<Vec<Points>> {
        let (kind, start) = period.key();
        let boards =
            "SELECT id, game FROM boards WHERE period = ? AND start = ? AND seats = 1 AND level != ?";
        let mut earned: BTreeMap<(PlayerId, String), Vec<u32>> = BTreeMap::new();
        for (board, game) in
            self.all(boards, params![kind, start, DAILY], |row| <(i64, String)>::try_from(row))?
        {
            let leaders = "SELECT entrant FROM bests WHERE board = ? ORDER BY merit, run LIMIT ?";
            let leaders = self.all(leaders, params![board, PAID_PLACES], |row| row.get(0))?;
            for (player, points) in leaders.into_iter().zip((1..=PAID_PLACES).rev()) {
                earned.entry((player, game.clone())).or_default().push(points);
            }
        }
        let mut players: BTreeMap<PlayerId, BTreeMap<String, u32>> =
            viewer.into_iter().filter(|_| !earned.is_empty()).map(|own| (own, BTreeMap::new())).collect();
        for ((player, game), mut points) in earned {
            points.sort_unstable_by_key(|&points| Reverse(points));
            players.entry(player).or_default().insert(game, points.iter().take(BOARDS_A_GAME).sum());
        }
        let mut table: Vec<_> =
            players.into_iter().map(|(player, games)| (games.values().sum::<u32>(), player, games)).collect();
        table.sort_by_key(|&(total, ..)| Reverse(total));

        let own = table.iter().position(|&(_, player, _)| Some(player) == viewer);
        let shown = |index: &usize| *index < top as usize || own.is_some_and(|own| own.abs_diff(*index) <= 2);
        let points = |index: usize| {
            let (total, player, by_game) = table[index].clone();
            let rank = 1 + table.partition_point(|other| other.0 > total) as u64;
            let name = self.value("SELECT name FROM players WHERE id = ?", [player])?;
            Ok(Points { rank, name, own: own == Some(index), total, by_game })
        };
        (0..table.len()).filter(shown).map(points).collect()
    }
}
