//! What a solo run has when it is a try at a round of a cup: the cup's lines on its cards, and the way to the next round.

use super::{PlayAction, PlayPage};
use crate::calendar::span_text;
use crate::game::{Mode, RunSpec, RunStatus};
use crate::hub::{User, cups};
use crate::store::{Cup, CupTry};
use crate::term::{Key, Role};
use crate::ui::page::{PageContext, PageStep};
use crate::ui::pages::cup::{self, LiveTable, words};
use crate::ui::widgets::frame::{Card, Priority, bold, span};
use crate::ui::widgets::shortcuts::KeyHint;
use crate::words::{count, ordinal};

pub struct CupRun {
    pub live: LiveTable,
    /// The round's index among the cup's.
    position: usize,
}

impl CupRun {
    /// `None` for any other run, and for a player who has left the cup.
    pub async fn load(user: &User, run_spec: &RunSpec) -> anyhow::Result<Option<Self>> {
        if run_spec.mode != Mode::Cup {
            return Ok(None);
        }
        let Some(round) = run_spec.try_at() else {
            return Ok(None);
        };
        let Some(view) = cups::of_round(user, round).await? else {
            return Ok(None);
        };
        let (heat, position) = Cup::heat_and_position(round);
        let live = LiveTable::load(user, &view.cup, Some(heat)).await?;
        Ok(Some(Self { live, position }))
    }

    pub fn cup(&self) -> &Cup {
        &self.live.table.view.cup
    }

    pub fn add_heading(&self, card: &mut Card) {
        let cup = self.cup();
        let round = format!(" · round {} of {}", self.position + 1, cup.rounds.len());
        let name = bold(card.look, Role::Accent, cup.name.clone());
        card.line(Priority::Vital, name + span(card.look, Role::Text, round));
    }

    /// The player's place in the round and in the cup, and what comes next.
    pub fn add_result(&self, card: &mut Card, context: &PageContext) {
        let look = card.look;
        let table = &self.live.table;
        if let Some(row) = self.live.row_of(context.user())
            && let CupTry::Ended {
                place: Some(place), ..
            } = row.tries[self.position]
        {
            let is_placed =
                |attempt: &&CupTry| matches!(attempt, CupTry::Ended { place: Some(_), .. });
            let tries = table.rows.iter().map(|row| &row.tries[self.position]);
            let placed = tries.filter(is_placed).count();
            let in_round = format!("{} of {placed} so far in this round", ordinal(place.rank));
            card.line(Priority::Vital, bold(look, Role::Text, in_round));
            let in_cup = format!(
                "{} of {} in {}, with {}.",
                ordinal(row.standing.rank),
                table.rows.iter().filter(|row| row.has_started()).count(),
                self.cup().name,
                count(row.standing.points, "point")
            );
            card.text(Priority::Useful, Role::Cyan, &in_cup);
        }

        let mut still_to_play = table.view.to_play.iter();
        let next = match still_to_play.find(|round| round.position != self.position) {
            Some(round) => format!(" for {}", words::round(self.cup(), round)),
            None => " for the table".into(),
        };
        card.gap();
        card.line(
            Priority::Vital,
            bold(look, Role::Green, "Space") + span(look, Role::Text, next),
        );
    }

    /// The table takes the run's place, so that the run is never open twice. An unfinished one is saved.
    pub async fn open_table(&self, context: &PageContext) -> anyhow::Result<PageStep> {
        Ok(PageStep::Swap(cup::open(context, self.cup()).await?))
    }
}

impl PlayPage {
    /// How long the cup's round has left. Empty for any other run.
    pub(super) fn cup_deadline(&self, context: &PageContext) -> String {
        let Some(window) = self.cup.as_ref().and(self.run().try_window()) else {
            return String::new();
        };
        let now = context.hub().now().at;
        if window.has_closed(now) {
            "The cup has closed.".into()
        } else if window.takes_new_tries(now) {
            format!(
                "Open for {}. {}",
                span_text(now.seconds_until(window.ends_at)),
                words::grace()
            )
        } else {
            format!(
                "Cup ended: {} to finish",
                span_text(now.seconds_until(window.closes_at))
            )
        }
    }

    /// For the footer during play, which says nothing until the cup has ended.
    pub(super) fn cup_warning(&self, context: &PageContext) -> String {
        match self.cup.as_ref().and_then(|_| self.run().try_window()) {
            Some(window) if !window.takes_new_tries(context.hub().now().at) => {
                self.cup_deadline(context)
            }
            _ => String::new(),
        }
    }

    /// Handles the actions that differ in a cup. `None` for any other action, and for any other run.
    pub(super) async fn perform_in_cup(
        &mut self,
        context: &mut PageContext,
        action: PlayAction,
        status: RunStatus,
    ) -> anyhow::Result<Option<PageStep>> {
        let Some(cup_run) = &self.cup else {
            return Ok(None);
        };
        match action {
            PlayAction::Start if status == RunStatus::Over => {
                let view = cups::refresh(context.user(), cup_run.cup()).await?;
                Ok(Some(PageStep::Swap(
                    cup::open_next_round(context, &view).await?,
                )))
            }
            PlayAction::Start if self.solo.is_too_late() => {
                context.remark = Some("The cup ended before you started.".into());
                cup_run.open_table(context).await.map(Some)
            }
            PlayAction::Scores => cup_run.open_table(context).await.map(Some),
            _ => Ok(None),
        }
    }
}

/// Whether the action applies in a cup, where that differs from other runs. There is no new deal to be had.
pub fn is_available(action: PlayAction, status: RunStatus) -> Option<bool> {
    match action {
        PlayAction::Start => Some(true),
        PlayAction::New => Some(status == RunStatus::Paused),
        PlayAction::Share => Some(false),
        _ => None,
    }
}

/// Gives the hints the words that they have in a cup.
pub fn relabel(hints: &mut [KeyHint], status: RunStatus) {
    for hint in hints {
        let label = match hint.click {
            Some(Key::Char(' ')) if status == RunStatus::Over => "next",
            Some(Key::Char('n')) => "give up",
            Some(Key::Char('s')) => "table",
            _ => continue,
        };
        hint.label = label.into();
    }
}
