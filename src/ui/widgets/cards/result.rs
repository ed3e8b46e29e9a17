//! What a finished run came to, and where that puts its player.

use super::{medal_line, medal_role};
use crate::game::{Figure, Medal, Mode, Outcome, Seat, Unranked, precise_text};
use crate::hub::parts::live::{Finish, SharedRun};
use crate::store::{Code, Placing};
use crate::term::Role;
use crate::text::Section;
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Card, Need, bold, span};
use crate::words::ordinal;
use std::time::Duration;

/// A result screen takes no key for this long: the player may still be pressing the game's.
pub const KEYS_IGNORED: Duration = Duration::from_secs(1);
const NAMED: usize = 2;

pub fn outcome_words(finish: &Finish) -> (&'static str, Role) {
    match finish.outcome {
        Outcome::Won => ("You won", Role::Green),
        Outcome::Lost => ("Game over", Role::Red),
        Outcome::Abandoned => ("Abandoned", Role::Muted),
    }
}

/// What happened, how it was counted, and the figure that ranks.
pub fn headline(card: &mut Card, finish: &Finish) {
    let look = card.look;
    let tally = &finish.verdict.tally;
    card.line(
        Need::Vital,
        bold(look, outcome_words(finish).1, tally.headline.clone()),
    )
    .gap();
    card.rows(
        Need::Extra,
        Role::Muted,
        &Section::new("", tally.breakdown.iter().cloned()),
    );
    let total = match finish.figure {
        Figure::Points(score) => format!("Score {score} in {}", precise_text(tally.time)),
        Figure::Time(time) if finish.verdict.unranked.is_none() && time != tally.time => {
            format!("Ranks as {}", precise_text(time))
        }
        Figure::Time(_) => String::new(),
    };
    card.text(Need::Vital, Role::Yellow, &total).gap();
}

fn rank(card: &mut Card, live: &SharedRun, finish: &Finish, placing: &Placing) {
    let look = card.look;
    let about = live.game.about();
    let place = format!("{} of {}", ordinal(placing.rank), placing.entrants);
    let line = match placing.earlier {
        _ if placing.best && live.terms.mode == Mode::Daily => {
            bold(look, Role::Text, format!("Rank {place} today")).into()
        }
        _ if placing.best && finish.figure == Figure::Points(0) => {
            bold(look, Role::Text, format!("Rank {place}")).into()
        }
        _ if placing.best => {
            bold(look, Role::Text, format!("Rank {place}"))
                + bold(look, Role::Yellow, "  ★ New personal best!")
        }
        Some((_, standing)) => {
            bold(look, Role::Text, format!("Rank {place}"))
                + span(
                    look,
                    Role::Muted,
                    format!("  Your best stands {}.", ordinal(standing)),
                )
        }
        None => bold(look, Role::Text, format!("This would rank {place}.")).into(),
    };
    card.line(Need::Vital, line);

    let earlier = placing.earlier.map(|(figure, _)| figure);
    let best = earlier.filter(|_| !placing.best).unwrap_or(finish.figure);
    let (nearest, passed) = &placing.passed;
    let names: Vec<_> = nearest
        .iter()
        .take(NAMED)
        .map(|(name, _)| name.as_str())
        .collect();
    let passed = match passed.saturating_sub(NAMED as u64) {
        _ if names.is_empty() => None,
        0 => Some(format!("You passed {}.", names.join(" and "))),
        more => Some(format!("You passed {} and {more} more.", names.join(", "))),
    };
    let next = placing
        .next
        .as_ref()
        .map(|(name, figure)| format!("Next is {name}, {} ahead.", figure.gap(best)));
    card.text(
        Need::Useful,
        Role::Cyan,
        &passed.into_iter().chain(next).collect::<Vec<_>>().join(" "),
    );

    if let Some(level) = about
        .level(&live.terms.level)
        .filter(|_| live.terms.seats == 1)
    {
        let medal = |figure| Medal::earned(level, about.ranking, figure);
        let mut line = medal_line(look, about, level, Some(best));
        if let Some(new) =
            medal(best).filter(|&new| placing.best && earlier.and_then(medal) < Some(new))
        {
            line.spans[0] = bold(
                look,
                medal_role(new),
                format!("● New medal: {}!  ", new.name()),
            );
        }
        card.line(Need::Useful, line);
    }
    if finish.verdict.paused {
        card.text(
            Need::Useful,
            Role::Muted,
            "Marked on the boards: paused for over a minute.",
        );
    }
}

/// The rank, which is told only once the result is durable.
pub fn placing(
    card: &mut Card,
    context: &PageContext,
    live: &SharedRun,
    seat: Seat,
    finish: &Finish,
) {
    let Some(receipt) = &finish.receipt else {
        match context.now() < finish.at + KEYS_IGNORED {
            true => card.text(Need::Vital, Role::Muted, "Storing the result…"),
            false => card.text(
                Need::Vital,
                Role::Yellow,
                "This result is not stored yet. The arcade keeps trying for as long as it runs.",
            ),
        };
        return;
    };
    match (&receipt.placing, &live.setup.against, receipt.unranked) {
        (Some(placing), ..) => rank(card, live, finish, placing),
        (_, Some((name, record)), Some(Unranked::Challenge)) => {
            let gap = finish.figure.gap(record.figure());
            let theirs = record.figure();
            let (role, text) = match (
                record.is_beaten_by(finish.outcome, finish.figure),
                finish.figure,
            ) {
                (true, _) => (Role::Green, format!("You beat {name}'s {theirs} by {gap}.")),
                (false, Figure::Time(_)) if finish.outcome != Outcome::Won => {
                    (Role::Orange, format!("{name}'s {theirs} stands."))
                }
                (false, _) => (Role::Orange, format!("{name}'s {theirs} stands, by {gap}.")),
            };
            card.line(Need::Vital, bold(card.look, role, text));
        }
        (.., reason) => {
            for reason in reason.iter() {
                _ = card.text(Need::Vital, Role::Muted, &format!("Not ranked: {reason}."))
            }
        }
    }
    let earned: Vec<_> = receipt
        .earned
        .iter()
        .filter(|(own, _)| *own == seat)
        .map(|(_, it)| it.title)
        .collect();
    if !earned.is_empty() {
        card.text(
            Need::Useful,
            Role::Magenta,
            &format!("★ Earned: {}", earned.join(", ")),
        );
    }
}

fn claim_code(finish: &Finish, seat: Seat) -> Option<&Code> {
    finish
        .receipt
        .as_ref()?
        .claims
        .iter()
        .find(|(own, _)| *own == seat)
        .map(|(_, code)| code)
}

/// The lines that a guest types to keep their results. They work in PowerShell too.
pub fn claim(context: &PageContext, finish: &Finish, seat: Seat) -> Vec<String> {
    let Some(code) = claim_code(finish, seat) else {
        return Vec::new();
    };
    let lines = [
        Some("To keep this visit's runs, within a day:".into()),
        context
            .user
            .visitor
            .caller
            .key()
            .is_none()
            .then(|| "  ssh-keygen -t ed25519".into()),
        Some(format!(
            "  {}",
            context.hub().ssh_line(false, &format!("link {code}"))
        )),
    ];
    lines.into_iter().flatten().collect()
}

/// Leaves in the scrollback what outlasts the screen: a daily's result to share, a guest's code.
pub fn leave_exit_lines(context: &mut PageContext, live: &SharedRun, seat: Seat) {
    let Some(finish) = live.state().finish(seat).cloned() else {
        return;
    };
    if let Some(day) = live.terms.day.filter(|_| live.terms.mode == Mode::Daily) {
        let game = live.game.about().name;
        let hub = context.hub();
        let invitation = hub.ssh_line(true, &format!("daily {game}"));
        context.leave_in_scrollback(format!(
            "{} daily {game} {day}\n{}\n{invitation}\n",
            hub.config().name.0,
            finish.verdict.tally.brag
        ));
    }
    if claim_code(&finish, seat).is_some() {
        context.leave_in_scrollback(claim(context, &finish, seat).join("\n"));
    }
}

pub fn result(card: &mut Card, context: &PageContext, live: &SharedRun, finish: &Finish) {
    headline(card, finish);
    placing(card, context, live, 0, finish);
    let seed = match (live.terms.day, &live.terms.custom) {
        (Some(day), _) if context.hub().now().is_open(day) => {
            "a line to share is left in your terminal when you quit".into()
        }
        (_, Some(_)) => "your own board".into(),
        _ => format!("seed {}", live.terms.seed),
    };
    card.text(
        Need::Useful,
        Role::Muted,
        &format!("Run {} · {seed}", live.id),
    )
    .gap();
    for (line, role) in
        claim(context, finish, 0)
            .into_iter()
            .zip([Role::Muted, Role::Cyan, Role::Cyan])
    {
        card.line_to_copy(Need::Vital, span(card.look, role, line));
    }
}
