//! What the feed and the lobby's ticker are told of a run.

use super::SharedRun;
use super::ending::{EndedSeats, SeatResult};
use super::state::RunReport;
use crate::competition::Medal;
use crate::game::{Achievement, Outcome, Seat, Seating, Unranked};
use crate::hub::Hub;
use crate::hub::events::{EventKind, FeedEvent};
use crate::store::{Name, Placing, Receipt};

/// A private party's result is public all the same, since it goes on a board.
pub fn has_private_result(run: &SharedRun) -> bool {
    run.spec.seating() != Seating::Team && run.state().is_private()
}

pub fn announce_report(hub: &Hub, run: &SharedRun, report: &RunReport) {
    let title = run.title();
    let is_private = run.state().is_private();
    match report {
        RunReport::Started | RunReport::Milestone(..) if is_private => {}
        RunReport::Ended(..) | RunReport::Placed(..) if has_private_result(run) => {}
        RunReport::Ended(ended, _) if ended.result.awaits_place => {}
        RunReport::Started => {
            let base = base_event(hub, run, None);
            hub.events
                .publish(base.with(EventKind::Started, format_args!("started {title}")));
        }
        RunReport::Milestone(seat, what) => {
            let base = base_event(hub, run, Some(*seat));
            hub.events
                .publish(base.with(EventKind::Milestone, format_args!("{what} in {title}")));
        }
        RunReport::Ended(ended, _) => announce_ending(hub, run, ended.seats.start, &ended.result),
        RunReport::Placed(racers, _) => {
            for racer in racers {
                announce_ending(hub, run, racer.seat, &racer.result);
            }
        }
        RunReport::Withdrawn | RunReport::ListingChanged => hub.events.note_activity(),
    }
}

fn announce_ending(hub: &Hub, run: &SharedRun, seat: Seat, result: &SeatResult) {
    let base = base_event_of_ending(hub, run, seat, result);
    let rank = result.place.map(|place| place.rank);
    if let Some(event) = base.ending(result.outcome, result.figure, rank) {
        hub.events.publish(event);
    }
}

/// Tells what a result has earned, which is known only once it is stored.
pub fn announce_earnings(hub: &Hub, run: &SharedRun, ended: &EndedSeats, receipt: &Receipt) {
    if has_private_result(run) {
        return;
    }
    let result = &ended.result;
    let base = base_event_of_ending(hub, run, ended.seats.start, result);

    if let Some(placing) = &receipt.placing
        && placing.best
    {
        if placing.rank == 1
            && let Some(event) = base.new_lead(result.outcome, result.figure)
        {
            hub.events.publish(event);
        }
        if let Some(medal) = new_medal(run, result, placing) {
            let deed = format!("earned {} in {}", medal.name(), base.title());
            hub.events.publish(base.with(EventKind::Medal, deed));
        }
    }

    if receipt.unranked == Some(Unranked::Challenge)
        && !receipt.rivals.is_empty()
        && let Some(opponent) = &run.setup.opponent
    {
        let record = &opponent.record;
        let verb = if record.is_beaten_by(result.outcome, result.figure) {
            "beat"
        } else if result.outcome != Outcome::Abandoned && result.figure == record.figure() {
            "equalled"
        } else {
            "fell short of"
        };
        let rival = Name::join(&receipt.rivals);
        let deed = format!("{verb} {rival}'s {} {}", record.game, record.level);
        let mut event = base.with(EventKind::Challenge, deed);
        event.concerns.extend_from_slice(&receipt.rivals);
        hub.events.publish(event);
    }

    for &(seat, achievement) in &receipt.earned {
        announce_achievement(hub, run, seat, achievement);
    }
}

/// An achievement is one player's, even in a party.
pub fn announce_achievement(hub: &Hub, run: &SharedRun, seat: Seat, achievement: &Achievement) {
    if has_private_result(run) {
        return;
    }
    let Some(result) = run.view(|state| state.result(seat).cloned()) else {
        return;
    };
    let name = run.state().name(seat);
    let own = FeedEvent {
        name: name.to_string(),
        concerns: vec![name],
        ..base_event_of_ending(hub, run, seat, &result)
    };
    let deed = format!(
        "earned \"{}\" in {}",
        achievement.title,
        run.game.spec().name
    );
    hub.events.publish(own.with(EventKind::Achievement, deed));
}

/// The medal of a solo result, if it is better than that of the player's earlier best.
fn new_medal(run: &SharedRun, result: &SeatResult, placing: &Placing) -> Option<Medal> {
    if run.spec.seats != 1 {
        return None;
    }
    let spec = run.game.spec();
    let level = spec.dealt_from(&run.spec.level)?;
    let medal_of = |figure| Medal::earned(level, spec.ranking, figure);
    let medal = medal_of(result.figure)?;
    let earlier_medal = placing.earlier_personal_best.and_then(medal_of);
    (earlier_medal < Some(medal)).then_some(medal)
}

/// What all the events of a run have in common. It names the whole party, or in a race the racer at `seat`.
fn base_event(hub: &Hub, run: &SharedRun, seat: Option<Seat>) -> FeedEvent {
    let state = run.state();
    let players = match seat {
        Some(seat) if run.spec.seating() == Seating::Race => vec![state.name(seat)],
        _ => (0..state.seat_count())
            .map(|seat| state.name(seat))
            .collect(),
    };
    let game = run.game.spec().name;
    FeedEvent::new(
        players,
        game,
        &run.spec.level,
        run.spec.mode,
        run.id,
        hub.clock.moment(),
    )
}

fn base_event_of_ending(hub: &Hub, run: &SharedRun, seat: Seat, result: &SeatResult) -> FeedEvent {
    let summary = &result.verdict.summary;
    FeedEvent {
        time_ms: Some(summary.time),
        rank_time_ms: Some(summary.rank_time),
        score: summary.score,
        ..base_event(hub, run, Some(seat))
    }
}
