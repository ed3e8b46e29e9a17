//! What the hub does in the background: the sweep of each minute, and dealing ahead.

use super::events::{EventKind, FeedEvent};
use super::records::{self, StandingsQuery};
use super::runs::{rounds, saves};
use super::{Hub, chores};
use crate::calendar::Month;
use crate::game::{DAILY, Mode, Outcome, RoundId, RunId};
use crate::store::{Db, MAX_TROPHY_RANK, NewResult, Owner, SweepRequest};
use crate::words::ordinal;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
/// How long a start waits for chores. That is enough for all of a small arcade's.
const MAX_WAIT_AT_START: Duration = Duration::from_millis(250);

pub(super) async fn restock_forever(hub: Arc<Hub>) {
    loop {
        hub.dealer.restock(&hub.workers, hub.all_games).await;
    }
}

pub(super) async fn sweep_forever(hub: Arc<Hub>) {
    loop {
        tokio::time::sleep(SWEEP_INTERVAL).await;
        log_failure(&hub, end_expired(&hub).await);
        chores::begin(&hub);
    }
}

/// Whoever comes first finds the bans as they should be by now. What takes long goes on beside them.
pub(super) async fn sweep_at_start(hub: &Hub) {
    log_failure(hub, end_expired(hub).await);
    // The task that does them logs a failure.
    let _ = tokio::time::timeout(MAX_WAIT_AT_START, chores::finish(hub)).await;
}

pub(super) fn log_failure(hub: &Hub, outcome: anyhow::Result<()>) {
    let Err(error) = outcome else { return };
    // The writer logs a fault of the whole database.
    if !hub.store.is_faulty() {
        tracing::warn!("housekeeping failed: {:?}", format!("{error:#}"));
    }
}

/// Ends whatever has expired, such as bans, seasons and saves, and waits for the boards and trophies to follow.
pub async fn sweep(hub: &Hub) -> anyhow::Result<()> {
    end_expired(hub).await?;
    chores::finish(hub).await
}

async fn end_expired(hub: &Hub) -> anyhow::Result<()> {
    hub.admission.prune_rate_limiters(hub.clock.instant());
    hub.shares.prune(hub.clock.instant());
    hub.presence.profiles.prune();

    let now = hub.now();
    let config = hub.config();
    let seconds_run = hub.clock.seconds_run();
    let seconds_at_last_sweep = hub.seconds_at_last_sweep.swap(seconds_run, Relaxed);
    let sweep = SweepRequest {
        wall: now.at,
        zone: config.timezone.0.clone(),
        seconds: seconds_run - seconds_at_last_sweep,
        unplayed_profile_seconds: config.limits.unplayed_profile_days.0.as_secs() as i64,
    };
    let round_windows = hub.round_windows.clone();
    let sweeping = hub.store.write(move |db| {
        let swept = db.sweep(sweep)?;
        round_windows.reload(db)?;
        Ok(swept)
    });
    let swept = sweeping.await?;
    if swept.boards_changed {
        hub.invalidate_boards();
    }
    reload_bans(hub).await?;
    if swept.season_ended {
        announce_trophies(hub, now.first_open.month().previous()).await?;
    }

    for save in hub.store.read(move |db| db.expired_saves(now.at)).await? {
        if save.has_expired(now) {
            expire_save(hub, save.run).await?;
        }
    }
    // A daily that nobody plays has a close too, and must not come back with a change of zone.
    for game in hub.games() {
        rounds::deal(hub, game.spec(), RoundId::daily(now.today)).await?;
    }
    hub.replay_added.notify_one();
    hub.store.prune_old_copies(swept.trusted).await
}

pub(super) async fn reload_bans(hub: &Hub) -> anyhow::Result<()> {
    let admission = hub.admission.clone();
    // It goes through the writer, which takes one job at a time, so that an older list cannot overtake a newer one.
    let reloading = hub.store.write(move |db: &Db| {
        admission.set_bans(db.bans()?);
        Ok(())
    });
    reloading.await
}

async fn announce_trophies(hub: &Hub, month: Month) -> anyhow::Result<()> {
    let season = records::standings(hub, StandingsQuery::season(month)).await?;
    let winners = season
        .table
        .iter()
        .filter(|line| line.standing.rank <= MAX_TROPHY_RANK);
    // The first place comes last, so that it heads the ticker.
    for line in winners.rev() {
        let no_run = RunId(0);
        let base = FeedEvent::new(
            vec![line.name.clone()],
            "season",
            DAILY,
            Mode::Daily,
            no_run,
            hub.clock.moment(),
        );
        let deed = format!(
            "came {} in the season of {}",
            ordinal(line.standing.rank),
            month.title()
        );
        hub.events.publish(base.with(EventKind::Trophy, deed));
    }
    Ok(())
}

/// Records a saved run as abandoned, unless it is in memory.
async fn expire_save(hub: &Hub, id: RunId) -> anyhow::Result<()> {
    let _load_lock = hub.load_locks.lock(id).await;
    if hub.runs.get(id).is_some() {
        return Ok(());
    }
    let Some(save) = hub.store.read(move |db| db.save(id)).await? else {
        return Ok(());
    };

    let mut owners = Vec::new();
    for (seat, player) in save.party.iter().enumerate() {
        if let Some(player) = *player {
            owners.push((seat, Owner::Player(player)));
        }
    }
    let run = saves::restore(hub, save).await?;
    let result = NewResult {
        run: id,
        spec: run.game.spec(),
        run_spec: run.spec.clone(),
        owners,
        outcome: Outcome::Abandoned,
        verdict: run.verdict(0, Outcome::Abandoned, false, hub.clock.instant()),
        recording: None,
        started: run.started,
        ended: hub.now(),
    };
    hub.store.write(move |db| db.lapse_save(&result)).await
}
