//! What the hub does by the clock.

use super::parts::events::{Event, EventKind};
use super::records::{self, League};
use super::{Hub, play};
use crate::calendar::Month;
use crate::game::{DAILY, Mode, Outcome, RunId};
use crate::store::{Db, NewResult, Owner, Sweep};
use crate::words::ordinal;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const SWEEP_EVERY: Duration = Duration::from_secs(60);

pub(super) async fn keep_stocked(hub: Arc<Hub>) {
    loop {
        hub.dealer.restock(&hub.workers, hub.all_games).await;
    }
}

pub(super) async fn keep_house(hub: Arc<Hub>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        sweep_and_log(&hub).await;
    }
}

pub(super) async fn sweep_and_log(hub: &Hub) {
    // The writer logs a fault of the whole database.
    if let Some(error) = sweep(hub).await.err().filter(|_| !hub.store.is_faulty()) {
        tracing::warn!("housekeeping failed: {:?}", format!("{error:#}"));
    }
}

/// Ends what has had its time.
pub async fn sweep(hub: &Hub) -> anyhow::Result<()> {
    hub.admission.forget_full_allowances(hub.clock.instant());
    let now = hub.now();
    let config = hub.config();
    let seconds_run = hub.clock.seconds_run();
    let last = hub.swept_after.swap(seconds_run, Relaxed);
    let sweep = Sweep {
        wall: now.at,
        zone: config.timezone.0.clone(),
        seconds: seconds_run - last,
        unplayed_profiles_last: config.limits.unplayed_profile_days.0.as_secs() as i64,
    };
    let swept = hub.store.write(move |db| db.sweep(sweep)).await?;
    if swept.boards_changed {
        hub.boards_changed();
    }
    reload_bans(hub).await?;
    if swept.season_ended {
        announce_trophies(hub, now.first_open.month().previous()).await?;
    }
    for save in hub.store.read(move |db| db.expired_saves(now.at)).await? {
        if save.has_expired(now) {
            lapse(hub, save.run).await?;
        }
    }
    hub.replay_added.notify_one();
    Ok(())
}

pub(super) async fn reload_bans(hub: &Hub) -> anyhow::Result<()> {
    // As a write, so that an older list cannot overtake a newer one.
    let admission = hub.admission.clone();
    hub.store
        .write(move |db: &Db| db.bans().map(|bans| admission.set_bans(bans)))
        .await
}

async fn announce_trophies(hub: &Hub, month: Month) -> anyhow::Result<()> {
    let season = records::league(hub, League::Season(month)).await?;
    for line in season
        .table
        .iter()
        .take_while(|line| line.rank <= 3)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        let event = Event::new(
            line.name.to_string(),
            "season",
            DAILY,
            Mode::Daily,
            RunId(0),
            hub.clock.moment(),
        );
        let deed = format!(
            "came {} in the season of {}",
            ordinal(line.rank),
            month.title()
        );
        hub.events.publish(event.and(EventKind::Trophy, deed));
    }
    Ok(())
}

/// Records a saved run as abandoned, unless it is being played.
async fn lapse(hub: &Hub, id: RunId) -> anyhow::Result<()> {
    let _alone = hub.loading.lock(id).await;
    let save = if hub.runs.get(id).is_none() {
        hub.store.read(move |db| db.save(id)).await?
    } else {
        None
    };
    let Some(save) = save else { return Ok(()) };
    let owners = save
        .party
        .iter()
        .enumerate()
        .filter_map(|(seat, player)| Some((seat, Owner::Player((*player)?))))
        .collect();
    let run = play::revive(hub, save).await?;
    let result = NewResult {
        run: id,
        about: run.game.about(),
        terms: run.terms.clone(),
        owners,
        outcome: Outcome::Abandoned,
        verdict: run.verdict(0, Outcome::Abandoned, false, hub.clock.instant()),
        place: None,
        recording: None,
        ended: hub.now(),
    };
    hub.store.write(move |db| db.lapse_save(&result)).await
}
