//! Which hero a daily has, who has had their attempt at it, and who may see it.

use crate::calendar::Day;
use crate::game::{DAILY, GameSpec, Seed};
use crate::hub::{Hub, User};
use crate::store::Slot;
use anyhow::ensure;

/// The hero of that day's daily, where the game has any.
pub fn daily_hero(hub: &Hub, spec: &GameSpec, day: Day) -> Option<&'static str> {
    let heroes = spec.dealt_from(DAILY)?.heroes;
    if heroes.is_empty() {
        return None;
    }
    let index = hub.dealer.daily_seed(spec, day) % heroes.len() as Seed;
    Some(heroes[index as usize].name)
}

/// Whether the user's one ranked attempt is over.
pub(super) async fn has_ended_daily(
    user: &User,
    spec: &'static GameSpec,
    day: Day,
) -> anyhow::Result<bool> {
    let hub = &user.hub;
    let owner = user.session.owner();
    let Some(player) = owner.player() else {
        return Ok(false);
    };
    // Its result may not be stored yet.
    let slot = Some(Slot::daily(spec.name, day));
    for run in hub.runs_of(owner) {
        if run.setup.slot == slot && run.state().result(0).is_some() {
            return Ok(true);
        }
    }
    hub.store
        .read(move |db| db.has_attempted(player, spec.name, day, None))
        .await
}

/// Keeps an open daily's board from those who have not finished it. `day` is `None` for any other run.
pub(super) async fn check_may_see_daily(
    user: &User,
    spec: &'static GameSpec,
    day: Option<Day>,
) -> anyhow::Result<()> {
    if let Some(day) = day
        && user.hub.now().is_open(day)
    {
        ensure!(
            has_ended_daily(user, spec, day).await?,
            "that is the daily {}: finish it yourself first",
            spec.name
        );
    }
    Ok(())
}
