//! The task that goes with each run in memory. It tells the feed, stores saves and results, and retires the run.
//!
//! It tries again for as long as the database refuses, whatever the cause, and the run stays in memory meanwhile.

use super::Hub;
use super::parts::events::{Event, EventKind};
use super::parts::live::{Ended, Report, Setup, SharedRun};
use super::parts::runs::RunLease;
use super::records::League;
use crate::calendar::Now;
use crate::game::{Medal, Mode, Outcome, Run, Seat, Unranked};
use crate::rate::{Rate, RateLimiter};
use crate::store::{Leaders, NewResult, Owner, PAID_PLACES, Period, Receipt};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RETRY: Duration = Duration::from_millis(500);
/// In KiB: one run writes 64 KiB a second at most, after a first 512.
const SAVE_RATE: Rate = Rate {
    count: 512,
    period: Duration::from_secs(8),
};
/// What a commit costs the disk, however small the save.
const MIN_SAVE_KIB: usize = 32;

/// Lists the run, and starts its keeper.
pub(super) fn adopt(
    hub: &Arc<Hub>,
    mut run: Run,
    party: Vec<(Owner, String)>,
    setup: Setup,
) -> RunLease {
    let config = hub.config();
    run.keys_per_second = config.limits.ranked_keys_per_second.0;
    let closes_at = run
        .terms
        .day
        .map(|day| day.daily_deadline(&config.timezone.0));
    let live = SharedRun::new(run, party, Setup { closes_at, ..setup }, hub.clock.clone());
    let pinned = hub.runs.add(live.clone());
    hub.spawn(keep(hub.clone(), live));
    pinned
}

async fn keep(hub: Arc<Hub>, live: Arc<SharedRun>) {
    let mut unstored = Vec::new();
    let mut allowance = RateLimiter::full(hub.clock.instant());
    let mut complained = false;
    loop {
        for report in live.take_reports() {
            announce(&hub, &live, &report);
            if let Report::Ended(ended) = report {
                hub.metrics.results.inc();
                unstored.push(ended);
            }
        }
        let mut again = None;
        let mut failure = None;
        for ended in std::mem::take(&mut unstored) {
            if let Err(error) = Box::pin(store_result(&hub, &live, &ended)).await {
                failure = Some(error);
                unstored.push(ended);
            }
        }
        if live.wants_save() {
            match Box::pin(store_save(&hub, &live, &mut allowance)).await {
                Ok(due) => again = due,
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure {
            again = Some(hub.clock.instant() + RETRY);
            // The writer logs a fault of the whole database.
            if !hub.store.is_faulty() && !std::mem::replace(&mut complained, true) {
                tracing::error!(
                    "run {} cannot be stored, and waits in memory: {:?}",
                    live.id,
                    format!("{error:#}")
                );
            }
        }
        if unstored.is_empty() {
            live.caught_up();
        }
        if hub.runs.retire(&live) {
            return live
                .take_reports()
                .iter()
                .for_each(|report| announce(&hub, &live, report));
        }
        match again {
            Some(again) => _ = tokio::time::timeout_at(again.into(), live.needs_keeper()).await,
            None => live.needs_keeper().await,
        }
    }
}

/// Gives the time to come back, if the run has written too much of late.
async fn store_save(
    hub: &Hub,
    live: &SharedRun,
    allowance: &mut RateLimiter,
) -> anyhow::Result<Option<Instant>> {
    let now = hub.clock.instant();
    let wait = allowance.wait(SAVE_RATE, now);
    if !wait.is_zero() && !hub.closing.is_cancelled() {
        return Ok(Some(now + wait));
    }
    let Some(save) = live.take_save() else {
        return Ok(None);
    };
    let kib = ((save.snapshot.json.len() + save.snapshot.log.len()) >> 10).max(MIN_SAVE_KIB);
    hub.store
        .write(move |db| db.put_save(&save))
        .await
        .inspect_err(|_| live.save_failed())?;
    allowance.spend(kib as u32, SAVE_RATE, now);
    Ok(None)
}

/// An event of the whole party, or in a race of one seat.
fn event_of(hub: &Hub, live: &SharedRun, seat: Option<Seat>) -> Event {
    let names = &live.state().names;
    let name = seat
        .filter(|_| live.terms.mode == Mode::Race)
        .map_or_else(|| names.join("+"), |seat| names[seat].clone());
    Event::new(
        name,
        live.game.about().name,
        &live.terms.level,
        live.terms.mode,
        live.id,
        hub.clock.moment(),
    )
}

fn ending_event(hub: &Hub, live: &SharedRun, Ended { seats, finish, .. }: &Ended) -> Event {
    let tally = &finish.verdict.tally;
    let time_ms = Some(tally.time);
    let rank_time_ms = Some(tally.rank_time);
    Event {
        time_ms,
        rank_time_ms,
        score: tally.score,
        ..event_of(hub, live, Some(seats.start))
    }
}

/// A private party's result is public all the same, since it goes on a board.
fn is_private_race(live: &SharedRun) -> bool {
    live.terms.mode == Mode::Race && live.state().private
}

fn announce(hub: &Hub, live: &SharedRun, report: &Report) {
    let title = live.title();
    let private = live.state().private;
    let events = match report {
        Report::Started | Report::Milestone(..) if private => Vec::new(),
        Report::Started => {
            vec![event_of(hub, live, None).and(EventKind::Started, format_args!("started {title}"))]
        }
        Report::Milestone(seat, what) => {
            vec![
                event_of(hub, live, Some(*seat))
                    .and(EventKind::Milestone, format_args!("{what} in {title}")),
            ]
        }
        Report::Ended(_) if is_private_race(live) => Vec::new(),
        Report::Ended(ended) => {
            ending_event(hub, live, ended).endings(ended.finish.outcome, ended.finish.figure, false)
        }
        Report::Listing => return hub.events.note_activity(),
    };
    for event in events {
        hub.events.publish(event);
    }
}

async fn store_result(hub: &Hub, live: &SharedRun, ended: &Ended) -> anyhow::Result<()> {
    let finish = &ended.finish;
    let everybody = live.state().owners();
    let owners = ended.seats.clone().map(|seat| (seat, everybody[seat]));
    let result = NewResult {
        run: live.id,
        about: live.game.about(),
        terms: live.terms.clone(),
        owners: owners
            .filter(|(_, owner)| owner.player().is_some() || finish.outcome != Outcome::Abandoned)
            .collect(),
        outcome: finish.outcome,
        verdict: finish.verdict.clone(),
        place: finish.place,
        recording: ended.recording.clone(),
        ended: Now::new(ended.at, &hub.config().timezone.0),
    };
    let private = is_private_race(live);
    let storing = hub.store.write(move |db| {
        let receipt = db.put_result(&result)?;
        db.set_private(result.run, private).map(|()| receipt)
    });
    let receipt = storing.await?;
    refresh_boards(hub, &receipt);
    live.deliver(ended.seats.clone(), &receipt);
    celebrate(hub, live, ended, &receipt);
    let told = receipt
        .told
        .iter()
        .map(|&player| Owner::Player(player))
        .chain(everybody);
    for visitor in told.flat_map(|owner| hub.presence.of(owner)) {
        visitor.post(|mail| mail.has_news = true);
    }
    hub.replay_added.notify_one();
    Ok(())
}

/// Only the boards that the result changed are read again, and only if it is among their leaders.
fn refresh_boards(hub: &Hub, receipt: &Receipt) {
    for changed in receipt.placing.iter().flat_map(|placing| &placing.changed) {
        let board = &changed.board;
        let is_leading = changed.rank <= PAID_PLACES.into();
        if is_leading {
            hub.boards.forget(|cached| cached == board);
        } else {
            hub.boards.amend(board.clone(), |old| Leaders {
                entrants: changed.entrants,
                ..old.clone()
            });
        }
        hub.leagues.forget(|league| match (*league, board.period) {
            (League::Season(month), Period::Day(day)) if board.is_daily() => day.month() == month,
            (League::Overall(period), _) => {
                period == board.period && is_leading && !board.is_daily()
            }
            _ => false,
        });
        hub.events.note_boards();
    }
}

/// Tells the feed what the result has earned.
fn celebrate(hub: &Hub, live: &SharedRun, ended: &Ended, receipt: &Receipt) {
    let event = ending_event(hub, live, ended);
    let finish = &ended.finish;
    let about = live.game.about();
    let mut events = Vec::new();
    if let Some(placing) = receipt.placing.as_ref().filter(|placing| placing.best) {
        events.extend(
            event
                .endings(finish.outcome, finish.figure, placing.rank == 1)
                .into_iter()
                .skip(1),
        );
        let level = about
            .level(&live.terms.level)
            .filter(|_| live.terms.seats == 1);
        let medal = |figure| Medal::earned(level?, about.ranking, figure);
        if let Some(new) = medal(finish.figure)
            .filter(|&new| placing.earlier.and_then(|(old, _)| medal(old)) < Some(new))
        {
            events.push(event.and(
                EventKind::Medal,
                format_args!("earned {} in {}", new.name(), event.title()),
            ));
        }
    }
    let rival = receipt
        .rival
        .as_ref()
        .filter(|_| receipt.unranked == Some(Unranked::Challenge));
    if let Some((name, (_, record))) = rival.zip(live.setup.against.as_ref()) {
        let deed = if record.is_beaten_by(finish.outcome, finish.figure) {
            "beat"
        } else {
            "fell short of"
        };
        events.push(event.and(
            EventKind::Challenge,
            format_args!("{deed} {name}'s {} {}", record.game, record.level),
        ));
    }
    for (seat, achievement) in &receipt.earned {
        let own = Event {
            name: live.state().names[*seat].clone(),
            ..event.clone()
        };
        events.push(own.and(
            EventKind::Achievement,
            format_args!("earned \"{}\" in {}", achievement.title, about.name),
        ));
    }
    for event in events {
        hub.events.publish(event);
    }
}
