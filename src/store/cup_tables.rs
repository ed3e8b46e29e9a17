//! A cup's table, which is worked out from its results whenever it is read.

use super::records::SELECT_RECORDS;
use super::{Cup, Db, Label, Name, PlayerId, Record, SortKey};
use crate::calendar::Moment;
use crate::competition::{Heat, Place, Standing, Standings, places};
use crate::game::{Edition, RoundId, RunId, SeriesId};
use rusqlite::params;
use std::collections::{BTreeMap, HashMap};

/// How many of a repeating cup's latest heats its totals add up.
pub const TOTAL_HEATS: i64 = 30;

/// How far one player is with one round.
#[derive(Clone, Debug, PartialEq)]
pub enum CupTry {
    NotStarted,
    /// It has begun and not ended. It may be paused.
    Playing(RunId),
    Ended {
        record: Box<Record>,
        /// `None` if it does not rank.
        place: Option<Place>,
    },
}

/// A try that has begun, and has no stored result.
#[derive(Clone, Copy, Debug)]
pub struct BegunTry {
    pub player: PlayerId,
    pub round: RoundId,
    pub run: RunId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CupRow {
    pub player: PlayerId,
    pub name: Name,
    /// Only in a club's cup.
    pub label: Option<Label>,
    /// In this heat. Those without points share the last rank.
    pub standing: Standing,
    /// The points of the [`TOTAL_HEATS`] heats up to this one.
    pub total_points: u64,
    /// One for each of the cup's rounds.
    pub tries: Vec<CupTry>,
}

impl CupRow {
    pub fn has_started(&self) -> bool {
        self.tries.iter().any(|one| *one != CupTry::NotStarted)
    }

    pub fn is_playing(&self) -> bool {
        self.tries
            .iter()
            .any(|one| matches!(one, CupTry::Playing(_)))
    }
}

impl Db {
    /// Most points first, and those who have not started last. The organiser, who need not play, has a row only once
    /// they have. `unstored` are the tries that are in memory.
    pub fn cup_table(
        &self,
        cup: &Cup,
        heat: Heat,
        unstored: &[BegunTry],
    ) -> anyhow::Result<Vec<CupRow>> {
        let (mut rows, joined_at) = self.cup_entrants(cup, heat)?;
        let mut set_try = |player, round, state| {
            let (number, position) = Cup::heat_and_position(round);
            if number == heat.number
                && let Some(row) = rows.get_mut(&player)
                && let Some(slot) = row.tries.get_mut(position)
            {
                *slot = state;
            }
        };
        for begun in self.saved_tries(cup.id)?.iter().chain(unstored) {
            set_try(begun.player, begun.round, CupTry::Playing(begun.run));
        }
        for (player, record) in self.ended_tries(cup, heat)? {
            if let Some(round) = record.round {
                let record = Box::new(record);
                set_try(
                    player,
                    round,
                    CupTry::Ended {
                        record,
                        place: None,
                    },
                );
            }
        }
        self.give_places(cup, heat, &mut rows)?;

        rows.retain(|player, row| {
            let was_there = joined_at
                .get(player)
                .is_some_and(|&at| at <= heat.window.ends_at);
            let was_expected = was_there && !cup.is_organised_by(*player);
            row.has_started() || row.total_points > 0 || was_expected
        });
        let standings: Standings<PlayerId> = rows
            .values()
            .map(|row| (row.player, row.standing))
            .collect();
        let mut table = Vec::with_capacity(rows.len());
        for (player, standing) in standings.ranked() {
            table.extend(rows.remove(&player).map(|row| CupRow { standing, ..row }));
        }
        table.sort_by_cached_key(|row| {
            (
                row.standing.rank,
                !row.has_started(),
                row.label
                    .as_ref()
                    .map(|label| label.as_str().to_lowercase()),
                row.name.as_str().to_lowercase(),
            )
        });
        Ok(table)
    }

    /// An empty row for each who can be in the table, and when the members among them joined. Whoever has played
    /// keeps their row when they leave, so that nobody sees a deal without trace, and no points change afterwards.
    fn cup_entrants(
        &self,
        cup: &Cup,
        heat: Heat,
    ) -> anyhow::Result<(BTreeMap<PlayerId, CupRow>, HashMap<PlayerId, Moment>)> {
        let sql = "SELECT id, name, label, joined_at FROM players
                   LEFT JOIN audience_members ON player = id AND audience = ?1
                   WHERE id IN (SELECT player FROM audience_members WHERE audience = ?1
                       UNION SELECT player FROM results WHERE mode = 'cup' AND series = ?2 AND round >= ?3 AND round < ?4
                       UNION SELECT player FROM saves JOIN save_seats USING (run)
                           WHERE slot_series = ?2 AND slot_round >= ?3 AND slot_round < ?4)
                   AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = id AND NOT lapsed)";
        let numbers = Cup::round_numbers(heat.number..heat.number + 1);
        let params = params![cup.audience, cup.id, numbers.start, numbers.end];
        let found: Vec<(PlayerId, Name, Option<String>, Option<Moment>)> =
            self.query_all(sql, params, |row| row.try_into())?;

        let mut rows = BTreeMap::new();
        let mut joined_at = HashMap::new();
        for (player, name, label, joined) in found {
            let row = CupRow {
                player,
                name,
                label: label.map(Label),
                standing: Standing::default(),
                total_points: 0,
                tries: vec![CupTry::NotStarted; cup.rounds.len()],
            };
            rows.insert(player, row);
            joined_at.extend(joined.map(|at| (player, at)));
        }
        Ok((rows, joined_at))
    }

    /// Those of all heats.
    pub fn saved_tries(&self, series: SeriesId) -> anyhow::Result<Vec<BegunTry>> {
        let sql = "SELECT player, slot_round, run FROM saves JOIN save_seats USING (run)
                   WHERE slot_series = ? AND NOT lapsed AND NOT unreadable";
        self.query_all(sql, [series], |row| {
            let (player, number, run) = row.try_into()?;
            let round = RoundId { series, number };
            Ok(BegunTry { player, round, run })
        })
    }

    /// Newest first, so that of two tries that a merge has brought together, the one that counts comes last.
    fn ended_tries(&self, cup: &Cup, heat: Heat) -> anyhow::Result<Vec<(PlayerId, Record)>> {
        let sql = "SELECT player, id FROM results WHERE mode = 'cup' AND series = ? AND round >= ? AND round < ?
                   AND +player IS NOT NULL ORDER BY +id DESC";
        let numbers = Cup::round_numbers(heat.number..heat.number + 1);
        let params = params![cup.id, numbers.start, numbers.end];
        let found: Vec<(PlayerId, i64)> = self.query_all(sql, params, |row| row.try_into())?;

        let sql = format!("{SELECT_RECORDS} WHERE id = ?");
        let mut tries = Vec::with_capacity(found.len());
        for (player, id) in found {
            let record = self.query_optional(&sql, [id], Record::read)?;
            tries.extend(record.map(|record| (player, record)));
        }
        Ok(tries)
    }

    /// Where an upgrade has dealt a round anew, each deal has places of its own.
    fn give_places(
        &self,
        cup: &Cup,
        heat: Heat,
        rows: &mut BTreeMap<PlayerId, CupRow>,
    ) -> anyhow::Result<()> {
        let sql = "SELECT round, edition, player, merit FROM results
                   WHERE mode = 'cup' AND series = ? AND round >= ? AND round < ?
                   AND +player IS NOT NULL AND unranked IS NULL AND NOT hidden";
        let numbers = Cup::round_numbers(heat.number + 1 - TOTAL_HEATS..heat.number + 1);
        let params = params![cup.id, numbers.start, numbers.end];
        let ranked: Vec<(i64, Edition, PlayerId, SortKey)> =
            self.query_all(sql, params, |row| row.try_into())?;

        let mut deals: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (number, edition, player, sort_key) in ranked {
            if rows.contains_key(&player) {
                deals
                    .entry((number, edition))
                    .or_default()
                    .push((player, sort_key));
            }
        }
        for ((number, _), results) in deals {
            let (its_heat, position) = Cup::heat_and_position(RoundId {
                series: cup.id,
                number,
            });
            let sort_keys: Vec<SortKey> = results.iter().map(|&(_, sort_key)| sort_key).collect();
            for ((player, _), earned) in results.iter().zip(places(&sort_keys)) {
                let Some(row) = rows.get_mut(player) else {
                    continue;
                };
                row.total_points += earned.points;
                if its_heat == heat.number
                    && let Some(CupTry::Ended { place, .. }) = row.tries.get_mut(position)
                {
                    *place = Some(earned);
                    row.standing.add(earned);
                }
            }
        }
        Ok(())
    }
}
