//! Draws a session's frames, and switches the terminal's modes to suit them.

use super::terminal_io::Modes;
use super::{Exit, Session};
use crate::settings::Movement;
use crate::term::{Depth, Key, Role, Screen, modes};
use crate::ui::page::{Motion, Releases};
use crate::ui::widgets::frame::Frame;
use ratatui::layout::Position;
use std::cell::RefCell;
use std::time::Instant;

thread_local! {
    /// A frame is drawn here and compared with what the terminal shows, which is all that a viewer keeps.
    static DRAFT: RefCell<Screen> = RefCell::default();
}

impl Session {
    /// Gives what `read` makes of the finished frame.
    fn draw<T>(
        &mut self,
        screen: &mut Screen,
        click: Option<Position>,
        read: impl FnOnce(&Frame) -> T,
    ) -> T {
        // Sixteen colours take a third of the bytes.
        let is_thin = self.motion != Motion::Still && self.line.pacer.is_thin();
        let own = is_thin
            .then(|| self.context.look.within(Depth::Basic))
            .map(|cheap| std::mem::replace(&mut self.context.look, cheap));
        let cramped = self.cramped();
        let context = &self.context;
        screen.reset(context.size, context.look.blank());
        let mut frame = Frame::new(screen, &context.look, click);
        match (cramped, self.pages.last_mut()) {
            (None, Some(page)) => page.draw(context, &mut frame),
            (need, _) => frame.too_small(need.unwrap_or_default()),
        }
        let command = self
            .command
            .as_ref()
            .filter(|command| command.starts_with(':'))
            .map(|text| (text, Role::Text));
        let announcement = self
            .announcement
            .as_ref()
            .map(|(text, _)| (text, Role::Accent));
        if let Some((text, role)) = command
            .or(context.remark.as_ref().map(|text| (text, Role::Yellow)))
            .or(announcement)
        {
            frame.notice(text, role);
        }
        let value = read(&frame);
        self.context.look = own.unwrap_or(self.context.look);
        value
    }

    /// The key that a click there stands for, and how often.
    pub(super) fn key_at_place(&mut self, at: Position) -> Option<(Key, usize)> {
        let mut screen = DRAFT.take();
        let clicked = self.draw(&mut screen, Some(at), |frame| frame.clicked);
        DRAFT.set(screen);
        clicked
    }

    /// Sends nothing if nothing has changed.
    pub(super) fn send_frame(&mut self, now: Instant) -> Result<(), Exit> {
        let began = self.context.now();
        let mut bytes = std::mem::take(&mut self.line.preface);
        bytes.reserve(512);
        let is_asking = self.context.releases == Releases::Wanted;
        if is_asking {
            bytes.extend_from_slice(modes::ASK_RELEASES);
            self.context.releases = Releases::None;
        }
        let mut screen = DRAFT.take();
        let has_line_to_copy = self.draw(&mut screen, None, |frame| frame.has_line_to_copy);
        #[cfg(test)]
        crate::ui::tests::note_frame(&screen, self.cramped().is_some());
        let wanted = self.wanted_modes(has_line_to_copy);
        self.line.switch_modes(wanted, &mut bytes);
        self.line.painter.paint(&mut screen, &mut bytes);
        DRAFT.set(screen);
        if self.motion != Motion::Still {
            self.context
                .hub()
                .governor
                .note_drawing(self.context.now() - began);
        }
        if bytes.is_empty() {
            return Ok(());
        }
        if (is_asking || self.motion != Motion::Still) && self.line.pacer.probe(now, bytes.len()) {
            bytes.extend_from_slice(modes::PROBE);
        }
        self.context.hub().metrics.count_frame(bytes.len());
        self.line.send(bytes, now)
    }

    fn wanted_modes(&self, has_line_to_copy: bool) -> Modes {
        let fits = self.cramped().is_none();
        let settings = &self.context.user.visitor.profile().settings;
        let is_steering = self.motion == Motion::Steered && fits;
        let has_releases = matches!(self.context.releases, Releases::Claimed | Releases::Seen);
        Modes {
            focus: is_steering,
            releases: is_steering && has_releases && settings.controls == Movement::Auto,
            mouse: fits && settings.mouse.is_on() && !has_line_to_copy,
        }
    }
}
