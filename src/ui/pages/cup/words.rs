//! What the screens say of a cup: its title, its rounds and how long it has left.

use crate::calendar::{MINUTE, span_text};
use crate::competition::{CUP_GRACE, Phase};
use crate::game::Outcome;
use crate::hub::Hub;
use crate::hub::cups::{CupRound, CupView};
use crate::store::{Cup, CupTry};
use crate::words::count;

pub fn title(cup: &Cup) -> String {
    match &cup.club {
        Some((_, club)) => format!("{} · {club}", cup.name),
        None => cup.name.clone(),
    }
}

/// "round 2 of 3: maze small"
pub fn round(cup: &Cup, round: &CupRound) -> String {
    format!(
        "round {} of {}: {}",
        round.position + 1,
        cup.rounds.len(),
        round.level
    )
}

pub fn grace() -> String {
    format!(
        "A round that has begun gets {} more.",
        count(CUP_GRACE / MINUTE, "minute")
    )
}

/// "Open for 54m"
pub fn state(hub: &Hub, view: &CupView) -> String {
    let now = hub.now().at;
    let window = view.heat.window;
    let time_to = |moment| span_text(now.seconds_until(moment));
    match (view.phase, view.next_opening) {
        (Phase::Open, _) => format!("Open for {}", time_to(window.ends_at)),
        (Phase::Closing, _) => format!("Ended: {} to finish", time_to(window.closes_at)),
        (_, Some(opening)) => format!("Opens in {}", time_to(opening)),
        (_, None) => "Closed".into(),
    }
}

/// A figure, or why there is none.
pub fn try_text(attempt: &CupTry) -> String {
    match attempt {
        CupTry::NotStarted => "·".into(),
        CupTry::Playing(_) => "playing".into(),
        CupTry::Ended {
            record,
            place: Some(_),
        } => record.figure().to_string(),
        CupTry::Ended { record, .. } if record.outcome == Outcome::Abandoned => "gave up".into(),
        CupTry::Ended { .. } => "unranked".into(),
    }
}
