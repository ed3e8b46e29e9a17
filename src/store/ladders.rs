//! How high somebody has climbed.

use super::{Db, Owner};

/// The highest rung of one ladder that somebody has won with one hero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RungWon {
    pub game: String,
    pub level: String,
    /// `None` on a level without heroes.
    pub hero: Option<String>,
    pub rung: u8,
}

impl Db {
    /// From the wins that ranked, in any edition. Those of one ladder come together, the highest first.
    pub fn rungs_won(&self, owner: Owner) -> anyhow::Result<Vec<RungWon>> {
        let (column, id) = match owner {
            Owner::Player(player) => ("player", player.0),
            Owner::Guest(guest) => ("visit", guest.0),
        };
        let sql = format!(
            "SELECT game, level, heroes ->> 0 AS hero, max(rung) AS highest FROM results
             WHERE {column} = ? AND rung > 0 AND outcome = 'won' AND unranked IS NULL AND NOT hidden
             GROUP BY game, level, hero ORDER BY game, level, highest DESC, hero"
        );
        self.query_all(&sql, [id], |row| {
            let (game, level, hero, rung) = row.try_into()?;
            Ok(RungWon {
                game,
                level,
                hero,
                rung,
            })
        })
    }
}
