//! What a finished run came to, and where that puts its player.

use super::{medal_line, medal_role};
use crate::competition::{Figure, Medal};
use crate::game::{Mode, Outcome, Seat, Unranked, precise_text};
use crate::hub::{Opponent, SeatResult, SharedRun, rounds, secrecy};
use crate::store::{ClubPlace, Placing};
use crate::term::{Look, Role};
use crate::text::{Section, twists_text};
use crate::ui::input::leftover_keys::RESULT_KEY_DELAY;
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Card, Priority, StyledLine, bold, span};
use crate::words::ordinal;

/// Of the players that a result has passed, this many are named, and the rest counted.
const MAX_PASSED_NAMES: usize = 2;

pub fn outcome_words(result: &SeatResult) -> (&'static str, Role) {
    match result.outcome {
        Outcome::Won => ("You won", Role::Green),
        Outcome::Lost => ("Game over", Role::Red),
        Outcome::Abandoned => ("Abandoned", Role::Muted),
    }
}

/// Fills the card of a finished solo run.
pub fn add_result(card: &mut Card, context: &PageContext, run: &SharedRun, result: &SeatResult) {
    add_headline(card, result);
    add_placing(card, context, run, 0, result);

    let origin = match secrecy::seed_of_run(context.hub(), run) {
        None if run.spec.day().is_none() => "its seed is hidden for now".into(),
        None => "a line to share is left in your terminal when you quit".into(),
        Some(_) if run.spec.custom.is_some() => "your own board".into(),
        Some(seed) => format!("seed {seed}"),
    };
    card.text(
        Priority::Useful,
        Role::Muted,
        &format!("Run {} · {origin}", run.id),
    );
    card.gap();

    for (index, line) in claim_instructions(context, result, 0)
        .into_iter()
        .enumerate()
    {
        let role = if index == 0 { Role::Muted } else { Role::Cyan };
        card.line_to_copy(Priority::Vital, span(card.look, role, line));
    }
}

/// What happened, how it was counted, and the figure that ranks.
pub fn add_headline(card: &mut Card, result: &SeatResult) {
    let summary = &result.verdict.summary;
    let (_, role) = outcome_words(result);
    card.line(
        Priority::Vital,
        bold(card.look, role, summary.headline.clone()),
    );
    card.gap();
    card.rows(
        Priority::Extra,
        Role::Muted,
        &Section::new("", summary.breakdown.iter().cloned()),
    );

    let total = match result.figure {
        Figure::Score { points: score, .. } => {
            format!("Score {score} in {}", precise_text(summary.time))
        }
        Figure::Time(_) => format!("Time {}", result.figure),
    };
    card.text(Priority::Vital, Role::Yellow, &total);
    card.gap();
}

/// The rank and the achievements, which are told only once the result is on disk.
pub fn add_placing(
    card: &mut Card,
    context: &PageContext,
    run: &SharedRun,
    seat: Seat,
    result: &SeatResult,
) {
    let Some(receipt) = &result.receipt else {
        if context.now() < result.at + RESULT_KEY_DELAY {
            card.text(Priority::Vital, Role::Muted, "Storing the result…");
        } else {
            let warning =
                "This result is not stored yet. The arcade keeps trying for as long as it runs.";
            card.text(Priority::Vital, Role::Yellow, warning);
        }
        return;
    };

    if let Some(placing) = &receipt.placing {
        add_rank(card, run, result, seat, placing);
        add_next_rung(card, run, result);
    } else if let Some(opponent) = &run.setup.opponent
        && receipt.unranked == Some(Unranked::Challenge)
    {
        card.line(Priority::Vital, challenge_line(card.look, opponent, result));
    } else if let Some(reason) = receipt.unranked {
        card.text(
            Priority::Vital,
            Role::Muted,
            &format!("Not ranked: {reason}."),
        );
    }

    if let Some((place, entrants)) = receipt.place_if_tried {
        let words = format!("You would have come {} of {entrants}.", ordinal(place.rank));
        card.line(Priority::Vital, bold(card.look, Role::Text, words));
    }

    if let Some(earlier) = receipt.earlier_counts.get(&seat) {
        let discoveries = run
            .game
            .discoveries(earlier, &result.verdict.summary.counts);
        card.text(Priority::Useful, Role::Green, &discoveries.join(" · "));
    }

    let own_achievements = receipt.earned.iter().filter(|(earner, _)| *earner == seat);
    let titles: Vec<_> = own_achievements
        .map(|(_, achievement)| achievement.title)
        .collect();
    if !titles.is_empty() {
        card.text(
            Priority::Useful,
            Role::Magenta,
            &format!("★ Earned: {}", titles.join(", ")),
        );
    }
}

/// "2nd of 4 in Attic", for each of the seat's clubs.
fn club_places(result: &SeatResult, seat: Seat) -> Vec<String> {
    let Some(places) = result
        .receipt
        .as_ref()
        .and_then(|receipt| receipt.club_places.get(&seat))
    else {
        return Vec::new();
    };
    let text = |place: &ClubPlace| {
        format!(
            "{} of {} in {}",
            ordinal(place.rank),
            place.entrants,
            place.club
        )
    };
    places.iter().map(text).collect()
}

fn add_rank(card: &mut Card, run: &SharedRun, result: &SeatResult, seat: Seat, placing: &Placing) {
    let look = card.look;
    card.line(Priority::Vital, rank_line(look, run, result, placing));
    for (index, place) in club_places(result, seat).into_iter().enumerate() {
        let priority = if index == 0 {
            Priority::Vital
        } else {
            Priority::Useful
        };
        card.line(priority, bold(look, Role::Cyan, place));
    }

    let earlier_best = placing.earlier.map(|(figure, _)| figure);
    let best = match earlier_best {
        Some(earlier) if !placing.best => earlier,
        _ => result.figure,
    };
    card.text(
        Priority::Useful,
        Role::Cyan,
        &neighbours_text(placing, best),
    );

    let spec = run.game.spec();
    if run.spec.seats == 1
        && let Some(level) = spec.dealt_from(&run.spec.level)
    {
        let earlier_best = placing.earlier_personal_best;
        let best = earlier_best.map_or(best, |earlier| earlier.min(best));
        let medal_of = |figure| Medal::earned(level, spec.ranking, figure);
        let mut line = medal_line(look, spec, level, Some(best));
        if placing.best
            && let Some(medal) = medal_of(best)
            && earlier_best.and_then(medal_of) < Some(medal)
        {
            line.spans[0] = bold(
                look,
                medal_role(medal),
                format!("● New medal: {}!  ", medal.name()),
            );
        }
        card.line(Priority::Useful, line);
    }

    if result.verdict.paused {
        card.text(
            Priority::Useful,
            Role::Muted,
            "Marked on the boards: paused for over a minute.",
        );
    }
}

/// After a win on a ladder, what the rung above adds.
fn add_next_rung(card: &mut Card, run: &SharedRun, result: &SeatResult) {
    if let Some(won) = result.figure.rung_won()
        && let Some(level) = run.game.spec().level(&run.spec.level)
        && let Some(next) = level.rung(won + 1)
    {
        let text = format!("Rung {} is open. {}: {}", won + 1, next.name, next.about);
        card.text(Priority::Vital, Role::Magenta, &text);
    }
}

fn rank_line(look: &Look, run: &SharedRun, result: &SeatResult, placing: &Placing) -> StyledLine {
    let place = format!("{} of {}", ordinal(placing.rank), placing.entrants);
    let rank = bold(look, Role::Text, format!("Rank {place}"));
    if !placing.best {
        let Some((_, best_rank)) = placing.earlier else {
            return bold(look, Role::Text, format!("This would rank {place}.")).into();
        };
        return rank
            + span(
                look,
                Role::Muted,
                format!("  Your best stands {}.", ordinal(best_rank)),
            );
    }
    if run.spec.mode == Mode::Daily {
        return bold(look, Role::Text, format!("Rank {place} in this daily")).into();
    }
    // A score of nothing is no cause for a star, and nor is a run that a daily has bettered.
    let is_personal_best = placing
        .earlier_personal_best
        .is_none_or(|earlier| result.figure.beats(earlier));
    if !is_personal_best || matches!(result.figure, Figure::Score { points: 0, .. }) {
        return rank.into();
    }
    rank + bold(look, Role::Yellow, "  ★ New personal best!")
}

/// Whom the result passed on the board, and who is next above the player's `best`.
fn neighbours_text(placing: &Placing, best: Figure) -> String {
    let mut sentences = Vec::new();
    let (nearest_passed, passed_count) = &placing.passed;
    let names: Vec<_> = nearest_passed
        .iter()
        .take(MAX_PASSED_NAMES)
        .map(|(name, _)| name.as_str())
        .collect();
    if !names.is_empty() {
        sentences.push(match passed_count.saturating_sub(MAX_PASSED_NAMES as u64) {
            0 => format!("You passed {}.", names.join(" and ")),
            more => format!("You passed {} and {more} more.", names.join(", ")),
        });
    }
    if let Some((name, figure)) = &placing.next {
        sentences.push(format!("Next is {name}, {} ahead.", figure.gap(best)));
    }
    sentences.join(" ")
}

fn challenge_line(look: &Look, opponent: &Opponent, result: &SeatResult) -> StyledLine {
    let Opponent { name, record } = opponent;
    let theirs = record.figure();
    let gap = result.figure.gap(theirs);
    if record.is_beaten_by(result.outcome, result.figure) {
        return bold(
            look,
            Role::Green,
            format!("You beat {name}'s {theirs} by {gap}."),
        )
        .into();
    }
    // The time of an unfinished puzzle cannot be compared.
    if matches!(result.figure, Figure::Time(_)) && result.outcome != Outcome::Won {
        return bold(look, Role::Orange, format!("{name}'s {theirs} stands.")).into();
    }
    if result.figure == theirs {
        return bold(
            look,
            Role::Yellow,
            format!("You equalled {name}'s {theirs}."),
        )
        .into();
    }
    bold(
        look,
        Role::Orange,
        format!("{name}'s {theirs} stands, by {gap}."),
    )
    .into()
}

/// The command with which a guest, once they have a key, claims their results. `None` for a player.
pub fn claim_command(context: &PageContext, result: &SeatResult, seat: Seat) -> Option<String> {
    let claims = &result.receipt.as_ref()?.claims;
    let (_, code) = claims.iter().find(|(claimant, _)| *claimant == seat)?;
    Some(context.hub().ssh_line(false, &format!("link {code}")))
}

/// A heading, then the commands that a guest types to keep their results. They work in PowerShell too.
fn claim_instructions(context: &PageContext, result: &SeatResult, seat: Seat) -> Vec<String> {
    let Some(command) = claim_command(context, result, seat) else {
        return Vec::new();
    };
    let mut lines = vec!["To keep this visit's runs, within a day:".into()];
    if context.user.session.peer.key().is_none() {
        lines.push("  ssh-keygen -t ed25519".into());
    }
    lines.push(format!("  {command}"));
    lines
}

/// The figure, and the game's words. A puzzle that was not solved has no time to compare.
fn share_line(result: &SeatResult) -> String {
    let words = &result.verdict.summary.share_line;
    match result.figure {
        Figure::Time(_) if result.outcome != Outcome::Won => words.clone(),
        figure => format!("{figure}, {words}"),
    }
}

/// Leaves in the scrollback what should outlast the screen: a daily's result to share, and a guest's code.
pub fn leave_exit_lines(context: &mut PageContext, run: &SharedRun, seat: Seat) {
    let Some(result) = run.view(|state| state.result(seat).cloned()) else {
        return;
    };
    if run.spec.mode == Mode::Daily
        && let Some(day) = run.spec.day()
    {
        let hub = context.hub();
        let arcade = hub.config().name.0.clone();
        let game = run.game.spec().name;
        let mut title = format!("{arcade} daily {game} {day}");
        let twists = rounds::twists_of_run(hub, run.game, &run.spec);
        if !twists.is_empty() {
            title += &format!(": {}", twists_text(&twists));
        }
        let mut share_line = share_line(&result);
        for place in club_places(&result, seat) {
            share_line += &format!(" · {place}");
        }
        let command = hub.ssh_line(true, &format!("daily {game}"));
        context.leave_in_scrollback(format!("{title}\n{share_line}\n{command}\n"));
    }
    let instructions = claim_instructions(context, &result, seat);
    if !instructions.is_empty() {
        context.leave_in_scrollback(instructions.join("\n"));
    }
}
