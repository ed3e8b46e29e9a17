//! The points of a round, and the standings that add them up.

use crate::game::Outcome;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Where one result stands in its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// One more than the number of better results, so equal figures share it.
    pub rank: u64,
    /// 1, and 1 more for each result that it beats.
    pub points: u64,
}

impl Place {
    pub fn new(better_results: u64, worse_results: u64) -> Self {
        Self {
            rank: better_results + 1,
            points: worse_results + 1,
        }
    }

    pub fn is_win(self) -> bool {
        self.rank == 1
    }

    /// What a race's result is stored as.
    pub fn outcome(self) -> Outcome {
        if self.is_win() {
            Outcome::Won
        } else {
            Outcome::Lost
        }
    }
}

/// The place of each of a round's ranked results, in the order given. `F` is a figure, or what sorts as one does.
pub fn places<F: Ord>(figures: &[F]) -> Vec<Place> {
    let mut sorted: Vec<&F> = figures.iter().collect();
    sorted.sort();
    let place_of = |figure| {
        let better = sorted.partition_point(|&other| other < figure);
        let as_good = sorted.partition_point(|&other| other <= figure);
        Place::new(better as u64, (sorted.len() - as_good) as u64)
    };
    figures.iter().map(place_of).collect()
}

/// One player's line in the standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Equal points share it.
    pub rank: u64,
    pub points: u64,
    /// The rounds in which they had a result that ranks.
    pub played: u64,
    pub won: u64,
}

impl Standing {
    /// Counts one more round. The rank is for [`Standings`] to give.
    pub fn add(&mut self, place: Place) {
        self.points += place.points;
        self.played += 1;
        if place.is_win() {
            self.won += 1;
        }
    }
}

/// The sum of some rounds. `P` identifies a player.
#[derive(Clone, Debug)]
pub struct Standings<P> {
    by_player: BTreeMap<P, Standing>,
}

impl<P> Default for Standings<P> {
    fn default() -> Self {
        Self {
            by_player: BTreeMap::new(),
        }
    }
}

/// From one sum for each player, whose ranks are ignored.
impl<P: Ord> FromIterator<(P, Standing)> for Standings<P> {
    fn from_iter<I: IntoIterator<Item = (P, Standing)>>(sums: I) -> Self {
        Self {
            by_player: sums.into_iter().collect(),
        }
    }
}

impl<P: Ord + Clone> Standings<P> {
    pub fn add(&mut self, player: P, place: Place) {
        self.by_player.entry(player).or_default().add(place);
    }

    /// Most points first.
    pub fn ranked(&self) -> Vec<(P, Standing)> {
        let totals: Vec<_> = self
            .by_player
            .values()
            .map(|standing| Reverse(standing.points))
            .collect();
        let mut lines = Vec::new();
        for ((player, &standing), place) in self.by_player.iter().zip(places(&totals)) {
            lines.push((
                player.clone(),
                Standing {
                    rank: place.rank,
                    ..standing
                },
            ));
        }
        lines.sort_by_key(|(_, standing)| standing.rank);
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_earns_one_point_and_one_for_each_that_it_beats() {
        let places = places(&[30, 10, 20, 20]);
        let ranks: Vec<_> = places.iter().map(|place| place.rank).collect();
        let points: Vec<_> = places.iter().map(|place| place.points).collect();
        assert_eq!(ranks, [4, 1, 2, 2]);
        assert_eq!(points, [1, 4, 2, 2]);
    }

    #[test]
    fn standings_add_up_and_equal_points_share_a_rank() {
        let mut standings = Standings::default();
        for (players, times) in [
            (&["ada", "bob"][..], &[1, 2][..]),
            (&["ada", "bob", "cy"], &[3, 2, 1]),
        ] {
            for (player, place) in players.iter().zip(places(times)) {
                standings.add(*player, place);
            }
        }
        let line = |played, won| Standing {
            rank: 1,
            points: 3,
            played,
            won,
        };
        assert_eq!(
            standings.ranked(),
            [("ada", line(2, 1)), ("bob", line(2, 0)), ("cy", line(1, 1))]
        );
    }
}
