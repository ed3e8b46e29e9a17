//! Keeps a player who is in another window informed: by the window's title, the bell and notifications.

use super::Session;
use crate::term::{Glyphs, window};

/// Where the player is. It is compared at each frame, and so holds nothing that is allocated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    page: &'static str,
    game: Option<&'static str>,
}

impl Session {
    /// It goes out with the next frame. A newer alert replaces one that is still waiting.
    pub(super) fn alert(&mut self, text: String) {
        self.unsent_alert = Some(text);
        self.needs_redraw = true;
    }

    /// Every page is asked, since a table's round starts under its help too.
    pub(super) fn collect_alerts(&mut self) {
        for index in 0..self.pages.len() {
            if let Some(text) = self.pages[index].take_alert() {
                self.alert(text);
            }
        }
    }

    /// Appends the title, if it has changed, and the alert that is waiting.
    pub(super) fn write_alerts(&mut self, out: &mut Vec<u8>) {
        let alert = self.unsent_alert.take();
        if !self.context.user.session.profile().settings.alerts.is_on() {
            self.restore_title(out);
            return;
        }
        if alert.is_some() {
            out.extend_from_slice(window::BELL);
        }
        if !self.context.client.has_window() {
            return;
        }
        if let Some(text) = alert {
            out.extend(window::notification(&text, self.context.look.glyphs));
        }
        self.write_title(out);
    }

    fn write_title(&mut self, out: &mut Vec<u8>) {
        let Some(place) = self.place() else { return };
        match self.titled_place.replace(place) {
            Some(titled) if titled == place => return,
            Some(_) => {}
            None => out.extend_from_slice(window::PUSH_TITLE),
        }
        let config = self.context.hub().config();
        let title = match place.game {
            Some(game) => format!("{}: {game} - {}", place.page, config.name.0),
            None => format!("{} - {}", place.page, config.name.0),
        };
        out.extend(window::title(&title, self.context.look.glyphs));
    }

    /// The title is emptied first, for a terminal that has no stack of titles.
    pub(super) fn restore_title(&mut self, out: &mut Vec<u8>) {
        if self.titled_place.take().is_some() {
            out.extend(window::title("", Glyphs::Ascii));
            out.extend_from_slice(window::POP_TITLE);
        }
    }

    fn place(&self) -> Option<Place> {
        self.pages.iter().rev().find_map(|page| {
            Some(Place {
                page: page.window_title()?,
                game: page.help_topic().map(|game| game.spec().name),
            })
        })
    }
}
