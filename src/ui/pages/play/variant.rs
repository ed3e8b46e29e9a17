//! The rung and the twists on a run's start card, and the keys that choose a rung.

use super::PlayPage;
use crate::game::{Origin, RunStatus};
use crate::hub::rounds;
use crate::term::{Key, Role};
use crate::text::Section;
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Card, Priority, StyledLine, bold, span};

impl PlayPage {
    /// A challenge comes with its rung.
    pub(super) fn can_pick_rung(&self, status: RunStatus) -> bool {
        let is_own_deal = matches!(self.run().spec.origin(), Origin::Fresh | Origin::Chosen);
        status == RunStatus::Waiting && is_own_deal && self.highest_open_rung > 1
    }

    /// The open rung that `key` moves the choice to, while there is a choice.
    pub(super) fn rung_picked_by(&self, key: Key, status: RunStatus) -> Option<u8> {
        if !self.can_pick_rung(status) {
            return None;
        }
        let current = self.run().spec.rung()?;
        let picked = match key {
            Key::Char('k' | 'K') | Key::Up => current + 1,
            Key::Char('j' | 'J') | Key::Down => current - 1,
            _ => return None,
        };
        (1..=self.highest_open_rung)
            .contains(&picked)
            .then_some(picked)
    }

    pub(super) fn add_variant_lines(&self, card: &mut Card, context: &PageContext) {
        let look = &context.look;
        let run_spec = &self.run().spec;
        if let Some(level) = self.game.spec().dealt_from(&run_spec.level)
            && let Some(number) = run_spec.rung()
            && let Some(rung) = level.rung(number)
        {
            let name = format!("Rung {number} of {}: {}", level.rungs.len(), rung.name);
            let mut heading = StyledLine::from(bold(look, Role::Magenta, name));
            if number > 1 {
                heading.push_span(span(look, Role::Muted, ", and all below it"));
            }
            card.line(Priority::Vital, heading);
            card.text(Priority::Useful, Role::Text, rung.about);
        }

        let twists = rounds::twists_of_run(context.hub(), self.game, run_spec);
        let rows = twists.iter().map(|twist| (twist.name, twist.about));
        card.rows(Priority::Vital, Role::Magenta, &Section::new("", rows));
    }
}
