//! What a table shows when the player has no board: who is here, and how the last round went.

use crate::game::{Mode, Outcome, Together, precise_text};
use crate::hub::{Phase, RunState, Seating, Table};
use crate::term::{Role, Screen};
use crate::text::{count, ordinal};
use crate::ui::cards;
use crate::ui::page::Visit;
use crate::ui::parts::{self, bold, span};
use ratatui::text::Line;

/// A racer's place and time, and a key that sorts the standings.
fn standing(state: &RunState, seat: usize) -> ((usize, u8), String) {
    let progress = state.run.world(seat).progress();
    let behind = (usize::MAX, 100 - progress.min(100));
    match state.finish(seat).map(|finish| (finish.place, finish.outcome, finish.tally.time)) {
        Some((Some(place), _, time)) => {
            ((place, 0), format!("{} {}", ordinal(place as u64), precise_text(time)))
        }
        Some((None, Outcome::Abandoned, _)) => (behind, "gave up".into()),
        Some(_) => (behind, format!("out at {progress}%")),
        None => (behind, format!("racing: {progress}%")),
    }
}

fn roll<'a>(visit: &Visit, seating: &Seating, race: Option<&RunState>) -> Vec<Line<'a>> {
    let look = &visit.look;
    let members = seating
        .members
        .iter()
        .enumerate()
        .map(|(index, member)| (member.seat, index, &member.name, Some(member)));
    let names = race.iter().flat_map(|state| state.names.iter().enumerate());
    let left = names.filter(|&(seat, _)| !seating.members.iter().any(|member| member.seat == Some(seat)));
    let mut rows: Vec<_> = members
        .chain(left.map(|(seat, name)| (Some(seat), seat, name, None)))
        .map(|(seat, index, name, member)| {
            let (order, result) = race
                .zip(seat)
                .map_or(((usize::MAX, u8::MAX), String::new()), |(state, seat)| standing(state, seat));
            let own = member.is_some_and(|member| member.is(&visit.visitor));
            let (state, role) = match member {
                None => ("left", Role::Muted),
                Some(member) if !member.is_here() => ("away", Role::Muted),
                Some(member) if member.ready => ("✓ ready", Role::Green),
                Some(_) if seating.phase == Phase::Playing => ("", Role::Muted),
                Some(_) => ("not ready", Role::Muted),
            };
            let wins = member
                .filter(|_| seating.rounds_played > 0)
                .map(|member| count(member.wins, "win"))
                .unwrap_or_default();
            let hosts = member.zip(seating.host()).is_some_and(|(member, host)| std::ptr::eq(member, host));
            let line = Line::from_iter([
                bold(
                    look,
                    Role::of_seat(seat.unwrap_or(index)),
                    format!("{} {name:<17}", if own { '▸' } else { ' ' }),
                ),
                span(look, Role::Muted, if hosts { "host  " } else { "      " }),
                span(look, Role::Text, format!("{result:<0$}", if race.is_some() { 15 } else { 0 })),
                span(
                    look,
                    Role::Yellow,
                    format!("{wins:<0$}", if seating.rounds_played > 0 { 9 } else { 0 }),
                ),
                span(look, role, format!("{state:<9}")),
            ]);
            (order, line)
        })
        .collect();
    rows.sort_by_key(|(order, _)| *order);
    rows.into_iter().map(|(_, line)| line).collect()
}

pub fn draw(visit: &Visit, table: &Table, seating: &Seating, screen: &mut Screen) {
    let (look, about) = (&visit.look, table.game.about());
    let state = seating.round.as_ref().map(|round| round.state());
    let race = state.as_deref().filter(|state| state.run.terms.mode == Mode::Race);
    let own = seating.member(&visit.visitor);
    let finish =
        state.as_ref().zip(own.and_then(|own| own.seat)).and_then(|(state, seat)| state.finish(seat));

    let mut lines = Vec::new();
    match finish {
        Some(finish) if race.is_none() => {
            lines.extend(cards::breakdown(look, finish));
            lines.extend(cards::placing(visit, finish));
        }
        Some(_) => lines.push(bold(look, Role::Yellow, "Standings").into()),
        None if seating.phase == Phase::Regathering => {
            lines.extend(cards::prose(look, Role::Text, "Your party's saved run is here, where it stood."))
        }
        None => {
            lines.extend(cards::prose(look, Role::Text, about.objective));
            lines.push(Line::default());
            let room = usize::from(screen.size().height).saturating_sub(16 + seating.members.len());
            lines.extend(cards::key_list(look, about, true, room.min(8)));
            let controls = visit.visitor.profile().settings.controls(visit.releases);
            lines.extend(about.is_real_time().then(|| cards::scheme(look, controls)));
        }
    }
    if let Some(code) = finish.and_then(|finish| finish.claim.as_ref()) {
        let line = visit.hub.ssh_line(false, &format!("link {code}"));
        lines
            .push(span(look, Role::Muted, "To keep it once you have a key: ") + span(look, Role::Cyan, line));
    }
    lines.push(Line::default());
    lines.extend(roll(visit, seating, race));
    lines.push(Line::default());
    if seating.phase != Phase::Playing {
        let seats = format!("{} of {} seats", seating.members.len(), about.together.most_seats());
        let kind = if seating.public { "public" } else { "private" };
        lines.push(
            span(look, Role::Muted, "Code ")
                + bold(look, Role::Yellow, table.code.to_string())
                + span(look, Role::Muted, format!(" · {kind} · {seats} · friends join with:")),
        );
        lines.extend([
            bold(look, Role::Cyan, visit.hub.ssh_line(true, &format!("join {}", table.code))).into(),
            Line::default(),
        ]);
    }
    let call = match (seating.phase, own.is_some_and(|own| own.ready)) {
        (Phase::Dealing, _) => span(look, Role::Text, "Dealing…").into(),
        (Phase::Playing, false) => {
            bold(look, Role::Green, "Space")
                + span(look, Role::Text, " asks for a rematch, and leaves the rest a minute")
        }
        _ if !seating.can_start() && seating.phase != Phase::Playing => {
            span(look, Role::Text, "Waiting for somebody to join").into()
        }
        (_, true) => span(look, Role::Text, "Waiting for the others").into(),
        (_, false) if finish.is_some() => {
            bold(look, Role::Green, "Space") + span(look, Role::Text, " for a rematch")
        }
        (_, false) => bold(look, Role::Green, "Space") + span(look, Role::Text, " when you are ready"),
    };
    lines.push(Line::centered(call));
    let kind = if about.together == Together::Race { "race" } else { "co-op" };
    parts::card(screen, look, about.color, &format!("{} {kind} · {}", about.title, table.level.name), lines);
}
