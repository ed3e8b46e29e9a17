//! What a table shows when the player has no board: who is here, and how the last round went.

use crate::game::{Mode, Multiplayer, Outcome, precise_text};
use crate::hub::parts::live::RunState;
use crate::hub::parts::table::{Phase, Seating, Table};
use crate::term::Role;
use crate::ui::page::PageContext;
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::{Card, Frame, Need, Text, bold, span};
use crate::words::{count, ordinal, shortened};

/// A racer's place and time, and a key that sorts the standings.
fn standing(state: &RunState, seat: usize) -> ((usize, u8), String) {
    let progress = state.run.world(seat).progress();
    let behind = (usize::MAX, 100 - progress.min(100));
    match state
        .finish(seat)
        .map(|finish| (finish.place, finish.outcome, finish.verdict.tally.time))
    {
        Some((Some(place), _, time)) => (
            (place, 0),
            format!("{} {}", ordinal(place as u64), precise_text(time)),
        ),
        Some((None, Outcome::Abandoned, _)) => (behind, "gave up".into()),
        Some(_) => (behind, format!("out at {progress}%")),
        None => (behind, format!("racing: {progress}%")),
    }
}

/// A line for each who is here or was in the race. A narrow window has the name, the result and a mark.
fn roll(
    context: &PageContext,
    seating: &Seating,
    race: Option<&RunState>,
    width: usize,
) -> Vec<Text> {
    let look = &context.look;
    let is_wide = width >= 64;
    let members = seating
        .members
        .iter()
        .enumerate()
        .map(|(index, member)| (member.seat, index, &member.name, Some(member)));
    let names = race.iter().flat_map(|state| state.names.iter().enumerate());
    let left = names.filter(|&(seat, _)| {
        !seating
            .members
            .iter()
            .any(|member| member.seat == Some(seat))
    });
    let row = |(seat, index, name, member): (
        Option<usize>,
        usize,
        &String,
        Option<&crate::hub::parts::table::Member>,
    )| {
        let hero = member
            .and_then(|member| seating.level.hero(&member.hero))
            .map(|hero| hero.name.to_string());
        let (order, result) = race
            .zip(seat)
            .map_or(((usize::MAX, u8::MAX), String::new()), |(state, seat)| {
                standing(state, seat)
            });
        let (state, mark, role) = match member {
            None => ("left", "✗", Role::Muted),
            Some(member) if !member.is_here() => ("away", "…", Role::Muted),
            Some(member) if member.ready => ("✓ ready", "✓", Role::Green),
            Some(_) if seating.phase == Phase::Playing => ("", "", Role::Muted),
            Some(_) => ("not ready", "", Role::Muted),
        };
        let wins = member
            .filter(|_| seating.rounds_played > 0)
            .map(|member| count(member.wins, "win"))
            .unwrap_or_default();
        let is_host = member
            .zip(seating.host())
            .is_some_and(|(member, host)| std::ptr::eq(member, host));
        let own = if member.is_some_and(|member| member.is(&context.user.visitor)) {
            '▸'
        } else {
            ' '
        };
        let mut line = Text::from(bold(
            look,
            Role::of_seat(seat.unwrap_or(index)),
            format!("{own} {name:<17}"),
        ));
        line.extend(
            is_wide.then(|| span(look, Role::Muted, if is_host { "host  " } else { "      " })),
        );
        line.push_span(span(
            look,
            Role::Text,
            format!("{:<15}", shortened(&hero.unwrap_or(result), 15)),
        ));
        line.extend(is_wide.then(|| span(look, Role::Yellow, format!("{wins:<9}"))));
        line.push_span(span(
            look,
            role,
            if is_wide {
                format!("{state:<9}")
            } else {
                mark.into()
            },
        ));
        (order, line)
    };
    let mut rows: Vec<_> = members
        .chain(left.map(|(seat, name)| (Some(seat), seat, name, None)))
        .map(row)
        .collect();
    rows.sort_by_key(|(order, _)| *order);
    rows.into_iter().map(|(_, line)| line).collect()
}

pub fn draw(context: &PageContext, table: &Table, frame: &mut Frame) {
    let seating = table.seating();
    let look = &context.look;
    let mut card = Card::new(frame);
    let about = seating.game.about();
    let own = seating.member(&context.user.visitor);
    let state = seating.round.as_ref().map(|round| round.state());
    let race = state
        .as_deref()
        .filter(|state| state.run.terms.mode == Mode::Race);
    let seat = own.and_then(|own| own.seat);
    let finish = state
        .as_ref()
        .zip(seat)
        .and_then(|(state, seat)| state.finish(seat));
    match (finish, seating.round.as_ref().zip(seat)) {
        (Some(finish), Some((round, seat))) => {
            if race.is_none() {
                cards::headline(&mut card, finish);
                cards::placing(&mut card, context, round, seat, finish);
            } else {
                card.line(
                    Need::Useful,
                    bold(
                        look,
                        Role::Yellow,
                        format!("Standings in {}", round.title()),
                    ),
                );
            }
            if let Some(line) = cards::claim(context, finish, seat).pop() {
                card.line_to_copy(
                    Need::Useful,
                    span(look, Role::Muted, "To keep it once you have a key: ")
                        + span(look, Role::Cyan, line.trim()),
                );
            }
        }
        _ if seating.phase == Phase::Regathering => {
            _ = card.text(
                Need::Vital,
                Role::Text,
                "Your party's saved run is here, where it stood.",
            )
        }
        _ => {
            card.text(Need::Useful, Role::Text, about.objective).gap();
            card.rows(
                Need::Extra,
                Role::Accent,
                &cards::key_list(context, about, true),
            );
            about
                .is_real_time()
                .then(|| card.line(Need::Useful, cards::controls(context)));
        }
    }
    card.gap();
    roll(context, &seating, race, card.width)
        .into_iter()
        .take(about.together.most_seats().max(8))
        .for_each(|line| _ = card.line(Need::Vital, line));
    card.gap();
    if seating.phase != Phase::Playing {
        let kind = if seating.public { "public" } else { "private" };
        let seats = format!(
            " · {kind} · {} of {} seats",
            seating.members.len(),
            about.together.most_seats()
        );
        card.line(
            Need::Vital,
            span(look, Role::Muted, "Code ")
                + bold(look, Role::Yellow, table.code.to_string())
                + span(look, Role::Muted, seats),
        );
        card.line_to_copy(
            Need::Vital,
            bold(
                look,
                Role::Cyan,
                context
                    .hub()
                    .ssh_line(true, &format!("join {}", table.code)),
            ),
        )
        .gap();
    }
    let (key, words) = match (seating.phase, own.is_some_and(|own| own.ready)) {
        (Phase::Dealing, _) => ("", "Dealing…"),
        (Phase::Playing, false) => ("Space", " asks for a rematch, and leaves the rest a minute"),
        (Phase::Playing, true) => ("", "Waiting for the others"),
        _ if context.hub().admission.draining(context.now()).is_some() => {
            ("", "No round starts until the arcade has restarted")
        }
        _ if !seating.can_start() => ("", "Waiting for somebody to join"),
        (_, true) => ("", "Waiting for the others"),
        (_, false) if finish.is_some() => ("Space", " for another round"),
        (_, false) => ("Space", " when you are ready"),
    };
    card.line(
        Need::Vital,
        (bold(look, Role::Green, key) + span(look, Role::Text, words)).centered(),
    );
    let kind = if about.together == Multiplayer::Race {
        "race"
    } else {
        "co-op"
    };
    let area = card.draw(
        frame,
        about.color,
        &format!("{} {kind} · {}", about.title, seating.level.name),
    );
    frame.screen.park((area.x, area.bottom() - 1).into());
}
