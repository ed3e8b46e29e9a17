//! The words around a run: before it, while it is paused, and after it.

use super::page::Visit;
use super::parts::{bold, span};
use crate::game::{About, Controls, FREE_PAUSE, Mode, Outcome, Seat, Status, clock_text, precise_text};
use crate::hub::{Finish, Live, RunState};
use crate::store::{Code, Receipt};
use crate::term::{Look, Role};
use crate::text::{Section, ordinal, wrap};
use ratatui::text::Line;
use std::time::{Duration, Instant};

pub const WIDTH: usize = 68;
/// A result screen takes no key for this long: the player may still be pressing the game's.
pub const DEAF: Duration = Duration::from_secs(1);

pub fn prose<'a>(look: &Look, role: Role, text: &str) -> Vec<Line<'a>> {
    wrap(text, WIDTH).into_iter().map(|line| span(look, role, line).into()).collect()
}

pub fn labelled<'a>(look: &Look, role: Role, section: &Section, width: usize) -> Vec<Line<'a>> {
    section
        .lines(width)
        .into_iter()
        .map(|(label, text)| span(look, role, label) + span(look, Role::Text, text))
        .collect()
}

pub fn scheme<'a>(look: &Look, controls: Controls) -> Line<'a> {
    let (name, how) = match controls {
        Controls::Held => ("held", "hold keys to move and to attack"),
        Controls::Steer => ("steer", "a tap keeps you walking; x stops"),
        Controls::Step => ("step", "each press moves a short way"),
    };
    span(look, Role::Muted, "Controls: ")
        + bold(look, Role::Green, name)
        + span(look, Role::Muted, format!(" · {how}"))
}

pub fn key_list<'a>(look: &Look, about: &About, shared: bool, most: usize) -> Vec<Line<'a>> {
    let keys = about
        .controls
        .iter()
        .filter(|key| !(shared && key.solo))
        .take(most)
        .map(|binding| (binding.keys, binding.does));
    labelled(look, Role::Accent, &Section::new("", keys), WIDTH)
}

/// The waiting and the pause screen, in at most `height` lines.
pub fn standing<'a>(
    visit: &Visit,
    live: &Live,
    state: &RunState,
    controls: Option<Controls>,
    call: Line<'a>,
    height: usize,
) -> Vec<Line<'a>> {
    let (look, about, run) = (&visit.look, live.game.about(), &state.run);
    let mut head = Vec::new();
    let mut foot = vec![Line::default()];
    foot.extend(controls.map(|controls| scheme(look, controls)));
    if run.status() == Status::Waiting {
        head.extend(prose(look, Role::Text, about.objective));
        head.extend(
            about
                .level(&live.terms.level)
                .map(|level| span(look, Role::Muted, format!("{}: {}", level.name, level.about)).into()),
        );
    } else {
        let progress =
            format!("  at {}, {}% of the way", clock_text(run.tally(0).time), run.world(0).progress());
        head.push(bold(look, Role::Yellow, "Paused") + span(look, Role::Muted, progress));
        head.extend(labelled(look, Role::Yellow, &Section::new("", run.world(0).notes(0)), WIDTH));
    }
    let can_rank = matches!(live.terms.mode, Mode::Solo | Mode::Daily)
        && about.level(&live.terms.level).is_none_or(|level| level.is_ranked());
    let demotion = if live.terms.mode == Mode::Daily { " and ranks below the rest" } else { "" };
    let remark = match (live.terms.mode, run.status()) {
        (Mode::Practice, _) if live.terms.day.is_some() => {
            "You have had today's ranked attempt: this one is practice.".into()
        }
        (Mode::Practice, _) => "Practice: in your history, never ranked.".into(),
        (Mode::Daily, Status::Waiting) => {
            "Today's board, the same for everyone. You have one ranked attempt.".into()
        }
        (_, Status::Waiting) if visit.is_guest() => "You are a guest: your runs are not kept.".into(),
        (_, Status::Paused) if can_rank && !about.is_real_time() => match run.paused(Instant::now())
            > FREE_PAUSE
        {
            true => format!("Paused for over a minute in all: this run is marked on the boards{demotion}."),
            false => format!("A run paused for over a minute in all is marked on the boards{demotion}."),
        },
        _ => String::new(),
    };
    foot.extend(prose(look, Role::Muted, &remark));
    foot.extend((foot.len() > 1).then(Line::default));
    foot.push(call.centered());

    head.truncate(height.saturating_sub(foot.len()));
    let room = height.saturating_sub(head.len() + foot.len() + 1);
    if room >= 3 {
        head.push(Line::default());
        head.extend(key_list(look, about, false, room).into_iter().take(room));
    }
    head.extend(foot);
    head
}

pub fn verdict(finish: &Finish) -> (&'static str, Role) {
    match finish.outcome {
        Outcome::Won => ("You won", Role::Green),
        Outcome::Lost => ("Game over", Role::Red),
        Outcome::Abandoned => ("Abandoned", Role::Muted),
    }
}

pub fn breakdown<'a>(look: &Look, finish: &Finish) -> Vec<Line<'a>> {
    let tally = &finish.tally;
    let mut lines = vec![bold(look, verdict(finish).1, tally.headline.clone()).into(), Line::default()];
    let total = tally.score.map(|score| ("Score".into(), format!("{score} in {}", precise_text(tally.time))));
    let rows = Section::new("", tally.breakdown.iter().cloned().chain(total));
    lines.extend(labelled(look, Role::Muted, &rows, WIDTH));
    if let Some(total) = lines.last_mut().filter(|_| tally.score.is_some()) {
        total.spans.iter_mut().for_each(|span| span.style = look.fg(Role::Yellow).bold());
    }
    lines
}

/// The rank, which is told only once the result is durable.
pub fn placing<'a>(visit: &Visit, finish: &Finish) -> Vec<Line<'a>> {
    let look = &visit.look;
    let Some(Receipt { rank, entrants, best, standing }) = finish.receipt else {
        return match finish.at.elapsed() < DEAF {
            true => prose(look, Role::Muted, "Storing the result…"),
            false => prose(
                look,
                Role::Yellow,
                "This result is not stored yet. It will be as soon as the arcade can.",
            ),
        };
    };
    if let Some(reason) = &finish.unranked {
        return prose(look, Role::Muted, &format!("Not ranked: {reason}."));
    }
    let place = format!("{} of {entrants}", ordinal(rank));
    let mut lines = vec![match standing {
        _ if best => {
            bold(look, Role::Text, format!("Rank {place}"))
                + bold(look, Role::Yellow, "  ★ New personal best!")
        }
        Some(standing) => {
            bold(look, Role::Text, format!("Rank {place}"))
                + span(look, Role::Muted, format!("  Your best stands {}.", ordinal(standing)))
        }
        None => bold(look, Role::Text, format!("This would rank {place}.")).into(),
    }];
    lines.extend(
        finish
            .paused
            .then(|| span(look, Role::Muted, "Marked on the boards: paused for over a minute.").into()),
    );
    lines
}

/// The lines that a guest types to keep their results. They work in PowerShell too.
pub fn claim(visit: &Visit, code: &Code) -> Vec<String> {
    let lines = [
        Some("Guests' runs are not kept. To keep this visit's, run within a day:".into()),
        visit.visitor.caller.key.is_none().then(|| "  ssh-keygen -t ed25519".into()),
        Some(format!("  {}", visit.hub.ssh_line(false, &format!("link {code}")))),
    ];
    lines.into_iter().flatten().collect()
}

/// Leaves in the scrollback what outlasts the screen: a daily's result to share, a guest's code.
pub fn leave_souvenirs(visit: &mut Visit, live: &Live, seat: Seat) {
    let Some(finish) = live.state().finish(seat).cloned() else { return };
    if let Some(day) = live.terms.day.filter(|_| live.terms.mode == Mode::Daily) {
        let game = live.game.about().name;
        let invitation = visit.hub.ssh_line(true, &format!("daily {game}"));
        visit.leave_in_scrollback(format!(
            "{} daily {game} {day}\n{}\n{invitation}\n",
            visit.hub.config().name.0,
            finish.tally.brag
        ));
    }
    if let Some(code) = &finish.claim {
        visit.leave_in_scrollback(claim(visit, code).join("\n"));
    }
}

pub fn result<'a>(visit: &Visit, live: &Live, finish: &Finish) -> Vec<Line<'a>> {
    let look = &visit.look;
    let mut lines = breakdown(look, finish);
    lines.push(Line::default());
    lines.extend(placing(visit, finish));
    let seed = match (live.terms.day, &live.terms.custom) {
        (Some(day), _) if visit.hub.clock.now() < day.daily_deadline() => {
            "a line to share is left in your terminal when you quit".into()
        }
        (_, Some(_)) => "your own board".into(),
        _ => format!("seed {}", live.terms.seed),
    };
    lines.push(span(look, Role::Muted, format!("Run {} · {seed}", live.id)).into());
    if let Some(code) = &finish.claim {
        lines.push(Line::default());
        lines.extend(
            claim(visit, code)
                .into_iter()
                .zip([Role::Muted, Role::Cyan, Role::Cyan])
                .map(|(line, role)| span(look, role, line).into()),
        );
    }
    lines
}
