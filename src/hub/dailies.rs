//! Whose hero a daily has, who has had their attempt at it, and who may see it.

use super::{Hub, User};
use crate::calendar::Day;
use crate::game::{DAILY, GameSpec, Seed};
use crate::store::Slot;
use anyhow::ensure;

/// The hero of that day's challenge, where the game has any.
pub fn daily_hero(hub: &Hub, about: &GameSpec, day: Day) -> Option<&'static str> {
    let heroes = about.dealt_from(DAILY)?.heroes;
    heroes
        .get(
            hub.dealer
                .daily_seed(about, day)
                .checked_rem(heroes.len() as Seed)? as usize,
        )
        .map(|hero| hero.name)
}

/// Whether the one ranked attempt is behind them.
pub(super) async fn has_ended_daily(
    user: &User,
    about: &'static GameSpec,
    day: Day,
) -> anyhow::Result<bool> {
    let owner = user.visitor.owner();
    let slot = Some(Slot::daily(about.name, day));
    let Some(player) = owner.player() else {
        return Ok(false);
    };
    if user
        .hub
        .runs
        .of(owner)
        .iter()
        .any(|live| live.setup.slot == slot && live.state().finish(0).is_some())
    {
        return Ok(true);
    }
    user.hub
        .store
        .read(move |db| db.has_attempted(player, about.name, day, None))
        .await
}

/// Keeps an open daily's board from those who have not finished it.
pub(super) async fn guard_daily(
    user: &User,
    about: &'static GameSpec,
    day: Option<Day>,
) -> anyhow::Result<()> {
    if let Some(day) = day.filter(|&day| user.hub.now().is_open(day)) {
        ensure!(
            has_ended_daily(user, about, day).await?,
            "that is the daily {}: finish it yourself first",
            about.name
        );
    }
    Ok(())
}
