//! The task that goes with each run in memory. It tells the feed, stores saves and results, and retires the run.
//!
//! It tries again for as long as the database refuses, whatever the cause, and the run stays in memory meanwhile.

use super::announcements::{
    announce_achievement, announce_earnings, announce_report, has_private_result,
};
use super::ending::{EndedSeats, PlacedRacer};
use super::replays::replay_cap;
use super::result_queue::Ticket;
use super::state::RunReport;
use super::{RunLease, RunSetup, SharedRun};
use crate::calendar::Now;
use crate::game::{Mode, Outcome, Run};
use crate::hub::Hub;
use crate::hub::players::SharedProfile;
use crate::share::{self, Resource};
use crate::store::{Leaders, MAX_LEADERS, NewResult, Owner, Receipt, StoreError};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RETRY_DELAY: Duration = Duration::from_millis(500);

/// Puts the run in the registry, and starts its saver. `party` has the owner of each seat.
pub fn register(
    hub: &Arc<Hub>,
    mut run: Run,
    party: Vec<Arc<SharedProfile>>,
    mut setup: RunSetup,
) -> RunLease {
    let config = hub.config();
    run.max_keys_per_second = config.limits.ranked_keys_per_second.0;
    setup.round_windows = hub.round_windows.clone();

    let run = SharedRun::new(run, party, setup, hub.clock.clone());
    run.state().result_queue = Some(hub.result_queue.clone());
    let lease = hub.runs.add(run.clone());
    hub.spawn(save_until_retired(hub.clone(), run));
    lease
}

/// What a run has to store in its turn.
enum Unstored {
    Result(Box<EndedSeats>),
    Places(Vec<PlacedRacer>),
}

/// However the saver ends, the run must hold no ticket afterwards, or every later result would wait for it.
struct LeaveQueueOnDrop(Arc<SharedRun>);

impl Drop for LeaveQueueOnDrop {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.result_queue = None;
        state.reports.clear();
    }
}

async fn save_until_retired(hub: Arc<Hub>, run: Arc<SharedRun>) {
    let _leave_queue = LeaveQueueOnDrop(run.clone());
    let mut unstored = Vec::new();
    let mut has_save_to_delete = false;
    let mut save_postponed_until = None;
    let mut has_logged_failure = false;
    loop {
        for report in run.take_reports() {
            announce_report(&hub, &run, &report);
            match report {
                RunReport::Started => note_cup(&hub, &run),
                RunReport::Ended(ended, ticket) => {
                    hub.metrics.results.inc();
                    unstored.push((Unstored::Result(ended), ticket));
                }
                RunReport::Placed(racers, ticket) => {
                    unstored.push((Unstored::Places(racers), ticket));
                }
                RunReport::Withdrawn => has_save_to_delete = true,
                _ => {}
            }
        }

        // The writes are boxed so that a saver that sleeps, as thousands may, holds little memory.
        let mut retry_at = None;
        let mut failure = Box::pin(store_in_turn(&hub, &run, &mut unstored))
            .await
            .err();
        if run.wants_save() {
            match Box::pin(store_save(&hub, &run, &mut save_postponed_until)).await {
                Ok(postponed_until) => retry_at = postponed_until,
                Err(error) => failure = Some(error),
            }
        }

        if has_save_to_delete {
            let id = run.id;
            match Box::pin(hub.store.write(move |db| db.delete_save(id))).await {
                Ok(()) => {
                    has_save_to_delete = false;
                    note_cup(&hub, &run);
                }
                Err(error) => failure = Some(error),
            }
        }

        if let Some(error) = failure {
            retry_at = Some(hub.clock.instant() + RETRY_DELAY);
            // The writer logs a fault of the whole database.
            if !hub.store.is_faulty() && !has_logged_failure {
                has_logged_failure = true;
                let cause = format!("{error:#}");
                tracing::error!(
                    "run {} cannot be stored, and waits in memory: {cause:?}",
                    run.id
                );
            }
        }
        if unstored.is_empty() && !has_save_to_delete {
            run.saver_caught_up();
        }

        if hub.runs.retire(&run) {
            for report in run.take_reports() {
                announce_report(&hub, &run, &report);
            }
            return;
        }
        if !hub.runs.is_leased(&run) {
            run.fit_in_share();
        }
        match retry_at {
            Some(deadline) => {
                let _ = tokio::time::timeout_at(deadline.into(), run.needs_saver()).await;
            }
            None => run.needs_saver().await,
        }
    }
}

/// Stores from the front of `unstored`, until another run's result has to come first.
async fn store_in_turn(
    hub: &Hub,
    run: &SharedRun,
    unstored: &mut Vec<(Unstored, Option<Ticket>)>,
) -> anyhow::Result<()> {
    while let Some((next, ticket)) = unstored.first()
        && ticket.as_ref().is_none_or(Ticket::is_first)
    {
        let stored = match next {
            Unstored::Result(ended) => store_result(hub, run, ended).await,
            Unstored::Places(racers) => store_places(hub, run, racers).await,
        };
        if let Err(error) = stored {
            // If the trouble is with this run and not with the database, other runs must not wait for it.
            if !matches!(error.downcast_ref(), Some(StoreError::Unavailable(_))) {
                for (_, ticket) in unstored {
                    *ticket = None;
                }
            }
            return Err(error);
        }
        unstored.remove(0);
    }
    Ok(())
}

/// If the client is past its share, this stores nothing, and gives the time to try again. At that time it does store,
/// so that no save is put off for ever. It does not wait itself, since a result may come meanwhile.
async fn store_save(
    hub: &Hub,
    run: &SharedRun,
    postponed_until: &mut Option<Instant>,
) -> anyhow::Result<Option<Instant>> {
    let now = hub.clock.instant();
    let debt = share::current().map_or(Duration::ZERO, |share| share.store_debt(now));
    let due = *postponed_until.get_or_insert(now + debt);
    let is_urgent = std::mem::take(&mut run.state().is_save_urgent);
    if now < due && !is_urgent && !hub.closing.is_cancelled() {
        return Ok(Some(due));
    }
    *postponed_until = None;

    let Some(save) = run.take_save() else {
        return Ok(None);
    };
    let bytes = save.snapshot.json.len() + save.snapshot.log.len();
    if let Err(error) = hub.store.write(move |db| db.put_save(&save)).await {
        run.save_failed();
        return Err(error);
    }
    share::charge(Resource::StoredBytes, bytes);
    Ok(None)
}

async fn store_result(hub: &Hub, run: &SharedRun, ended: &EndedSeats) -> anyhow::Result<()> {
    let all_owners = run.state().owners();
    let result = new_result(hub, run, ended, &all_owners);
    let is_private = has_private_result(run);
    let recording = result.recording.as_ref();
    let bytes = recording.map_or(0, |recording| recording.run.log.bytes().len());
    let storing = hub.store.write(move |db| {
        let receipt = db.put_result(&result)?;
        db.set_private(result.run, is_private)?;
        Ok(receipt)
    });
    let receipt = storing.await?;
    share::charge(Resource::StoredBytes, bytes);

    refresh_boards(hub, &receipt);
    run.deliver_receipt(ended.seats.clone(), &receipt);
    announce_earnings(hub, run, ended, &receipt);
    note_cup(hub, run);

    let players_with_news = receipt.told.iter().copied().map(Owner::Player);
    note_stored(hub, players_with_news.chain(all_owners));
    Ok(())
}

async fn store_places(hub: &Hub, run: &SharedRun, racers: &[PlacedRacer]) -> anyhow::Result<()> {
    let id = run.id;
    let placed: Vec<_> = racers
        .iter()
        .map(|racer| (racer.seat, racer.place))
        .collect();
    let earned = hub
        .store
        .write(move |db| db.settle_race(id, &placed))
        .await?;
    for (seat, achievement) in earned {
        announce_achievement(hub, run, seat, achievement);
    }
    let owners = run.state().owners();
    note_stored(hub, owners);
    Ok(())
}

/// If the run is a try at a cup, has the cups' tables read again.
fn note_cup(hub: &Hub, run: &SharedRun) {
    if run.spec.mode == Mode::Cup {
        hub.events.note_cups();
    }
}

/// Has the owners' screens read their news again, and the new replay filmed.
fn note_stored(hub: &Hub, owners: impl IntoIterator<Item = Owner>) {
    for owner in owners {
        for session in hub.presence.sessions_of(owner) {
            session.post(|mail| mail.has_news = true);
        }
    }
    hub.replay_added.notify_one();
}

fn new_result(hub: &Hub, run: &SharedRun, ended: &EndedSeats, all_owners: &[Owner]) -> NewResult {
    let result = &ended.result;
    let mut owners: Vec<_> = ended
        .seats
        .clone()
        .map(|seat| (seat, all_owners[seat]))
        .collect();
    // A guest has no use for a run that they gave up.
    if result.outcome == Outcome::Abandoned {
        owners.retain(|(_, owner)| owner.player().is_some());
    }
    let recording = match replay_cap(hub) {
        0 => None,
        _ => ended.recording(&run.state().run),
    };
    let started = run.state().run.started;
    NewResult {
        run: run.id,
        spec: run.game.spec(),
        run_spec: run.spec.clone(),
        owners,
        outcome: result.outcome,
        verdict: result.verdict.clone(),
        recording,
        started,
        ended: Now::new(ended.at, &hub.config().timezone.0),
    }
}

/// Only the boards that the result changed are read again, and only if it is among their leaders.
fn refresh_boards(hub: &Hub, receipt: &Receipt) {
    let Some(placing) = &receipt.placing else {
        return;
    };
    for changed in &placing.changed {
        let board = &changed.board;
        let is_among_leaders = changed.rank <= MAX_LEADERS.into();
        // In a daily, each result adds a point to all those above it.
        if is_among_leaders || board.is_daily() {
            hub.boards.invalidate(|cached| cached == board);
        } else {
            hub.boards.update(board.clone(), |old| Leaders {
                entrants: changed.entrants,
                ..old.clone()
            });
        }
        hub.standings.invalidate(|query| query.includes(board));
        hub.events.note_boards();
    }
}
