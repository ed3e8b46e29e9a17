//! A copy of a cup's table, which is read again only when it may have changed.

use crate::calendar::Moment;
use crate::competition::Phase;
use crate::hub::User;
use crate::hub::cups::{self, CupTable};
use crate::store::{Cup, CupRow};
use crate::ui::page::RefreshPolicy;
use std::time::Duration;

#[derive(Clone)]
pub struct LiveTable {
    pub table: CupTable,
    /// `None` follows the latest.
    heat: Option<i64>,
    /// The hub's counts of changes before the table was read.
    version: (u64, u64),
    /// The last reading failed, as it does for somebody who has been put out of the cup's club.
    has_failed: bool,
}

/// The boards' count also covers a club's members and labels, bans and merges.
fn current_version(user: &User) -> (u64, u64) {
    let changes = user.hub.changes();
    let changes = changes.borrow();
    (changes.cups, changes.boards)
}

impl LiveTable {
    pub const REFRESH_POLICY: RefreshPolicy = RefreshPolicy {
        min_interval: Duration::from_secs(1),
        shows_mail: false,
        max_idle: None,
    };

    pub async fn load(user: &User, cup: &Cup, heat: Option<i64>) -> anyhow::Result<Self> {
        let version = current_version(user);
        Ok(Self {
            table: cups::table(user, cup, heat).await?,
            heat,
            version,
            has_failed: false,
        })
    }

    pub async fn refresh(&mut self, user: &User) -> anyhow::Result<()> {
        let has_turned = self.turns_at().is_some_and(|at| at <= user.hub.now().at);
        if has_turned || self.has_failed || self.version != current_version(user) {
            self.has_failed = true;
            *self = Self::load(user, &self.table.view.cup, self.heat).await?;
        }
        Ok(())
    }

    /// When the clock next opens, ends or closes the cup. `None` once there is nothing more to wait for.
    pub fn turns_at(&self) -> Option<Moment> {
        if self.has_failed {
            return None;
        }
        let view = &self.table.view;
        let window = view.heat.window;
        let of_this_heat = match view.phase {
            Phase::Upcoming => Some(window.opens_at),
            Phase::Open => Some(window.ends_at),
            Phase::Closing => Some(window.closes_at),
            Phase::Closed => None,
        };
        of_this_heat.into_iter().chain(view.next_opening).min()
    }

    pub fn row_of(&self, user: &User) -> Option<&CupRow> {
        let player = user.session.owner().player()?;
        self.table.rows.iter().find(|row| row.player == player)
    }
}
