//! What the cards around a run say: before it starts, while it is paused, and after it.

mod result;

pub use result::{
    add_headline, add_placing, add_result, claim_command, leave_exit_lines, outcome_words,
};

use crate::competition::{Figure, Medal};
use crate::game::{GameSpec, Level, Mode, Run, RunStatus, Unranked, clock_text};
use crate::hub::{RunSetup, account};
use crate::settings::Movement;
use crate::term::{Look, Role};
use crate::text::Section;
use crate::ui::page::{KeyReleases, PageContext};
use crate::ui::widgets::frame::{Card, Priority, StyledLine, bold, span};

/// The rows that a pause screen needs beside a game's notes.
const ROWS_AROUND_NOTES: usize = 14;

fn medal_role(medal: Medal) -> Role {
    match medal {
        Medal::Bronze => Role::Orange,
        Medal::Silver => Role::Text,
        Medal::Gold => Role::Yellow,
    }
}

/// The medal that `best` has earned, and what the next one takes.
pub fn medal_line(look: &Look, spec: &GameSpec, level: &Level, best: Option<Figure>) -> StyledLine {
    let mut line = StyledLine::default();
    if let Some(earned) = best.and_then(|best| Medal::earned(level, spec.ranking, best)) {
        line.push_span(bold(
            look,
            medal_role(earned),
            format!("● {}  ", earned.name()),
        ));
    }
    if let Some((next, target)) = Medal::next(level, spec.ranking, best) {
        let text = format!("○ {} at {}", next.name(), target.short_text());
        line.push_span(span(look, medal_role(next), text));
    }
    line
}

/// How the player's keys move the hero of a real-time game, on this terminal.
fn controls_line(context: &PageContext) -> StyledLine {
    let has_releases = matches!(context.releases, KeyReleases::Claimed | KeyReleases::Seen);
    let (name, how) = match context.user.session.profile().settings.controls {
        Movement::Auto if has_releases => ("held", "you walk while a key is down"),
        Movement::Auto => ("auto", "hold a key to walk"),
        Movement::Steer => ("steer", "a tap keeps you walking"),
        Movement::Step => ("step", "each press moves a short way"),
    };
    let look = &context.look;
    span(look, Role::Muted, "Controls: ")
        + bold(look, Role::Green, name)
        + span(look, Role::Muted, format!(" · {how}"))
}

/// The game's keys, and how they move a hero.
pub fn add_keys(card: &mut Card, context: &PageContext, spec: &GameSpec, is_shared: bool) {
    card.rows(
        Priority::Extra,
        Role::Accent,
        &key_list(context, spec, is_shared),
    );
    card.gap();
    if spec.pace.keys_are_held {
        card.line(Priority::Vital, controls_line(context));
    }
}

/// The game's keys, as this player has bound them. A shared run has none of those that only work alone.
fn key_list(context: &PageContext, spec: &GameSpec, is_shared: bool) -> Section {
    let keymap = account::keymap(&context.user.session.profile(), spec);
    let bindings = spec
        .controls
        .iter()
        .filter(|binding| !(is_shared && binding.solo));
    let rows = bindings.map(|binding| {
        (
            keymap.fill_in_keys(binding.keys),
            keymap.fill_in_keys(binding.effect),
        )
    });
    Section::new("", rows)
}

/// Fills the card of a solo run that waits to start or is paused, all but its last line.
pub fn add_waiting_or_paused(
    card: &mut Card,
    context: &PageContext,
    setup: &RunSetup,
    run: &Run,
    best: Option<Figure>,
) {
    let look = &context.look;
    let spec = run.game.spec();
    if run.status() == RunStatus::Waiting {
        add_introduction(card, look, run, best);
    } else {
        let time = clock_text(run.summary(0).time);
        let progress = format!("  at {time}, {}% of the way", run.world(0).progress());
        card.line(
            Priority::Vital,
            bold(look, Role::Yellow, "Paused") + span(look, Role::Muted, progress),
        );
    }
    card.rows(Priority::Useful, Role::Yellow, &notes(context, run));
    card.gap();
    if run.status() != RunStatus::Waiting || !spec.pace.teaches_in_play {
        add_keys(card, context, spec, false);
    }
    card.text(Priority::Vital, Role::Muted, &stakes(context, setup, run));
    if run.status() != RunStatus::Waiting {
        card.text(Priority::Vital, Role::Muted, &cost_of_pauses(context, run));
    }
    card.gap();
}

/// The aim of the game, the level, and its medals.
fn add_introduction(card: &mut Card, look: &Look, run: &Run, best: Option<Figure>) {
    let spec = run.game.spec();
    if !spec.pace.teaches_in_play {
        card.text(Priority::Useful, Role::Text, spec.objective);
    }
    let Some(level) = spec.dealt_from(&run.spec.level) else {
        return;
    };
    card.text(
        Priority::Useful,
        Role::Muted,
        &format!("{}: {}", level.name, level.about),
    );
    let is_first_lesson = spec.pace.teaches_in_play && best.is_none();
    let earns_medals = run.cannot_rank().is_none() && run.spec.mode != Mode::Cup;
    if !earns_medals || is_first_lesson {
        return;
    }
    let mut line = medal_line(look, spec, level, best);
    if let Some(best) = best {
        line.push_span(span(look, Role::Muted, format!("  your best: {best}")));
    }
    card.line(Priority::Useful, line);
}

/// The game's own notes on the run. Those that there is no room to explain are at least named.
fn notes(context: &PageContext, run: &Run) -> Section {
    let mut notes = run.world(0).notes(0);
    let max_explained = usize::from(context.size.height).saturating_sub(ROWS_AROUND_NOTES);
    if notes.len() > max_explained + 1 {
        let rest: Vec<_> = notes.drain(max_explained..).map(|(name, _)| name).collect();
        notes.push(("And".into(), rest.join(", ")));
    }
    Section::new("", notes)
}

/// Whether the run will rank. Empty if there is nothing to say.
fn stakes(context: &PageContext, setup: &RunSetup, run: &Run) -> String {
    if let Some(opponent) = &setup.opponent {
        let figure = opponent.record.figure();
        return format!(
            "You take on {}'s run, which came to {figure}. It is never ranked.",
            opponent.name
        );
    }
    if let Some(reason) = run.cannot_rank() {
        return why_unranked(context, reason, run);
    }
    if run.status() != RunStatus::Waiting {
        return String::new();
    }
    if run.spec.try_at().is_some() {
        let mut text = String::from(match run.spec.day() {
            Some(_) => "Today's board, the same for everyone. You have one ranked attempt.",
            None => "The same for everyone. You have one try.",
        });
        if run.game.spec().pace.can_be_planned {
            text += " Pauses add to your time.";
        }
        return text;
    }
    if context.user.is_guest() {
        return "You are a guest: your runs are not kept.".into();
    }
    String::new()
}

fn why_unranked(context: &PageContext, reason: Unranked, run: &Run) -> String {
    match (reason, run.spec.day()) {
        (Unranked::Practice, Some(day)) if day == context.hub().now().today => {
            "No ranked attempt is left today: this one is practice.".into()
        }
        (Unranked::Practice, Some(day)) => format!("The daily of {day}: this one is practice."),
        (Unranked::Practice, None) => "Practice: in your history, never ranked.".into(),
        (Unranked::RulesChanged, _) => {
            "The rules have changed since this run was dealt. It plays on, unranked.".into()
        }
        _ => String::new(),
    }
}

fn cost_of_pauses(context: &PageContext, run: &Run) -> String {
    if run.game.spec().pace.can_be_planned {
        if !context.user.session.profile().settings.clock.is_on() {
            return "Each pause adds up to a minute.".into();
        }
        let time = clock_text(run.running_time(0, context.now()));
        return format!("Your time is {time}. Each pause adds up to a minute.");
    }
    let percent = run.fight_pause_charge();
    if percent > 0 {
        return format!("Pauses in fights have cost {percent}% of the score.");
    }
    if run.world(0).in_danger() {
        return "On each floor, three pauses in fights are free. Each one more costs 2%.".into();
    }
    String::new()
}
