//! The words around a run: before it, while it is paused, and after it.

mod result;

pub use result::{KEYS_IGNORED, claim, headline, leave_exit_lines, outcome_words, placing, result};

use crate::game::{Figure, GameSpec, Level, Medal, Mode, Status, Unranked, clock_text};
use crate::hub::account;
use crate::hub::parts::live::{RunState, SharedRun};
use crate::settings::Movement;
use crate::term::{Look, Role};
use crate::text::Section;
use crate::ui::page::{PageContext, Releases};
use crate::ui::widgets::frame::{Card, Need, Text, bold, span};

/// The rows that a pause screen needs beside a game's notes.
const AROUND_NOTES: usize = 14;

pub fn medal_role(medal: Medal) -> Role {
    [Role::Orange, Role::Text, Role::Yellow][medal as usize]
}

/// The medal that `best` holds, and the mark of the next.
pub fn medal_line(look: &Look, about: &GameSpec, level: &Level, best: Option<Figure>) -> Text {
    let mut line = Text::default();
    if let Some(held) = best.and_then(|best| Medal::earned(level, about.ranking, best)) {
        line.push_span(bold(look, medal_role(held), format!("● {}  ", held.name())));
    }
    if let Some((next, mark)) = Medal::next(level, about.ranking, best) {
        line.push_span(span(
            look,
            medal_role(next),
            format!("○ {} at {}", next.name(), mark.round()),
        ));
    }
    line
}

pub fn controls(context: &PageContext) -> Text {
    let (name, how) = match context.user.visitor.profile().settings.controls {
        Movement::Auto if matches!(context.releases, Releases::Claimed | Releases::Seen) => {
            ("held", "hold keys to move and to attack")
        }
        Movement::Auto => ("auto", "hold a key to walk; tap an arrow, or use the mouse"),
        Movement::Steer => ("steer", "a tap keeps you walking"),
        Movement::Step => ("step", "each press moves a short way"),
    };
    let look = &context.look;
    span(look, Role::Muted, "Controls: ")
        + bold(look, Role::Green, name)
        + span(look, Role::Muted, format!(" · {how}"))
}

pub fn key_list(context: &PageContext, about: &GameSpec, shared: bool) -> Section {
    let keymap = account::keymap(&context.user.visitor.profile(), about);
    let listed = about
        .controls
        .iter()
        .filter(|binding| !(shared && binding.solo));
    Section::new(
        "",
        listed.map(|binding| (keymap.spell(binding.keys), keymap.spell(binding.does))),
    )
}

/// What is at stake in a run that waits or is paused.
fn stakes(context: &PageContext, live: &SharedRun, state: &RunState) -> String {
    let run = &state.run;
    let is_waiting = state.run.status() == Status::Waiting;
    match (run.cannot_rank(), &live.setup.against) {
        (_, Some((name, record))) => {
            format!(
                "You take on {name}'s run, which came to {}. It is never ranked.",
                record.figure()
            )
        }
        (Some(Unranked::Practice), _) if live.terms.day.is_some() => {
            "Today's ranked attempt is over: this one is practice.".into()
        }
        (Some(Unranked::Practice), _) => "Practice: in your history, never ranked.".into(),
        (Some(Unranked::RulesChanged), _) => {
            "The rules have changed since this run was dealt. It plays on, unranked.".into()
        }
        (Some(_), _) => String::new(),
        (None, _) if is_waiting && live.terms.mode == Mode::Daily => {
            let pauses = run
                .most_pause_charge()
                .map_or("", |_| " Pauses add to your time.");
            format!("Today's board, the same for everyone. You have one ranked attempt.{pauses}")
        }
        (None, _) if is_waiting && context.user.is_guest() => {
            "You are a guest: your runs are not kept.".into()
        }
        (None, _) if is_waiting => String::new(),
        (None, _) => match (run.most_pause_charge(), run.fight_pause_charge()) {
            (Some(most), _) => {
                format!(
                    "On the board, pauses add to your time: {} at most.",
                    clock_text(most)
                )
            }
            (None, 0) if run.world(0).in_danger() => {
                "Three pauses in fights are free. Each one more costs 2% of the score.".into()
            }
            (None, 0) => String::new(),
            (None, percent) => format!("Pauses in fights have cost {percent}% of the score."),
        },
    }
}

/// The waiting and the pause screen, down to the call to play.
pub fn standing(
    card: &mut Card,
    context: &PageContext,
    live: &SharedRun,
    state: &RunState,
    best: Option<Figure>,
) {
    let look = &context.look;
    let about = live.game.about();
    let run = &state.run;
    let level = about.level(&live.terms.level);
    if run.status() == Status::Waiting {
        card.text(Need::Useful, Role::Text, about.objective);
        for level in level.iter() {
            _ = card.text(
                Need::Useful,
                Role::Muted,
                &format!("{}: {}", level.name, level.about),
            )
        }
        if let Some(level) = level.filter(|_| run.cannot_rank().is_none()) {
            let mut line = medal_line(look, about, level, best);
            line.extend(best.map(|best| span(look, Role::Muted, format!("  your best: {best}"))));
            card.line(Need::Useful, line);
        }
    } else {
        let progress = format!(
            "  at {}, {}% of the way",
            clock_text(run.tally(0).time),
            run.world(0).progress()
        );
        card.line(
            Need::Vital,
            bold(look, Role::Yellow, "Paused") + span(look, Role::Muted, progress),
        );
    }
    // Those that there is no room to explain are at least named.
    let mut notes = run.world(0).notes(0);
    let explained = usize::from(context.size.height).saturating_sub(AROUND_NOTES);
    if notes.len() > explained + 1 {
        let rest: Vec<_> = notes.drain(explained..).map(|(name, _)| name).collect();
        notes.push(("And".into(), rest.join(", ")));
    }
    card.rows(Need::Useful, Role::Yellow, &Section::new("", notes));
    card.gap()
        .rows(Need::Extra, Role::Accent, &key_list(context, about, false))
        .gap();
    if about.is_real_time() {
        card.line(Need::Vital, controls(context));
    }
    card.text(Need::Vital, Role::Muted, &stakes(context, live, state))
        .gap();
}
