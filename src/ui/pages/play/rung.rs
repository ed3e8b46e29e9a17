//! The rung on a run's start card, and the keys that choose another.

use super::PlayPage;
use crate::game::{Origin, RunStatus};
use crate::term::{Key, Role};
use crate::ui::widgets::frame::{Card, Priority, bold};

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

    /// What the rung adds is among the game's own notes.
    pub(super) fn add_rung_line(&self, card: &mut Card) {
        let run_spec = &self.run().spec;
        if let Some(level) = self.game.spec().level(&run_spec.level)
            && let Some(rung) = run_spec.rung()
        {
            let text = match level.rung(rung + 1) {
                Some(_) => format!("Rung {rung} of {}: a win opens the next", level.rungs.len()),
                None => format!("Rung {rung} of {rung}"),
            };
            card.line(Priority::Vital, bold(card.look, Role::Magenta, text));
        }
    }
}
