//! What a session sends: its frames, the terminal's modes, and the bytes that leave the terminal as it was found.

use super::{Ending, Session};
use crate::game::Controls;
use crate::term::{Event, Parser, Role, Screen, modes};
use crate::ui::page::Motion;
use crate::ui::parts;
use std::cell::RefCell;
use std::time::Instant;

thread_local! {
    /// A frame is drawn here and compared with what the terminal shows, which is all that a viewer keeps.
    static DRAFT: RefCell<Screen> = RefCell::default();
}

/// What is left to do with a terminal when its session is over.
pub struct Parting {
    pub restore: Vec<u8>,
    pub souvenirs: Vec<String>,
    pub owed: Owed,
}

/// The answers that a terminal has yet to send.
pub struct Owed {
    parser: Parser,
    answers: usize,
}

impl Owed {
    pub fn receive(&mut self, bytes: &[u8]) {
        let mut events = Vec::new();
        self.parser.feed(bytes, &mut events);
        self.answers =
            self.answers.saturating_sub(events.iter().filter(|&&event| event == Event::Echo).count());
    }

    pub fn is_paid(&self) -> bool {
        self.answers == 0
    }
}

impl Session {
    pub(super) fn frame(&mut self, now: Instant) -> Vec<u8> {
        let asking =
            self.visit.wonders_about_releases && !std::mem::replace(&mut self.asked_about_releases, true);
        if asking {
            self.preface.extend_from_slice(modes::ASK_RELEASES);
        }
        self.switch_modes(self.motion == Motion::Steered && !self.is_cramped());
        let mut frame = std::mem::take(&mut self.preface);
        frame.reserve(512);

        let mut screen = DRAFT.take();
        screen.reset(self.size, self.visit.look.blank());
        if self.is_cramped() {
            parts::too_small(&mut screen, &self.visit.look);
        } else {
            let (page, visit) = self.top();
            page.draw(visit, &mut screen);
            let announcement = self.announcement.as_ref().map(|(text, _)| (text, Role::Accent));
            if let Some((text, role)) =
                self.visit.remark.as_ref().map(|text| (text, Role::Yellow)).or(announcement)
            {
                parts::notice(&mut screen, &self.visit.look, text, role);
            }
        }
        self.painter.paint(&mut screen, &mut frame);
        DRAFT.set(screen);

        if !frame.is_empty() {
            if (asking || self.motion != Motion::Still) && self.pacer.probe(now) {
                frame.extend_from_slice(modes::PROBE);
            }
            self.frame_at = now;
            self.visit.hub.metrics.count_frame(frame.len());
        }
        frame
    }

    fn switch_modes(&mut self, steering: bool) {
        let held = || self.visit.visitor.profile().settings.controls(self.visit.releases) == Controls::Held;
        let wanted = (steering, steering && self.visit.releases && held());
        let had = std::mem::replace(&mut self.live_modes, wanted);
        if had.0 != wanted.0 {
            self.preface.extend_from_slice(if wanted.0 { modes::FOCUS_ON } else { modes::FOCUS_OFF });
        }
        if had.1 != wanted.1 {
            self.preface.extend_from_slice(if wanted.1 { modes::RELEASES_ON } else { modes::RELEASES_OFF });
        }
    }

    /// Saves what there is to save.
    pub fn close(mut self: Box<Self>, ending: &Ending) -> Parting {
        let confirm = self.live_modes != (false, false) && self.pacer.gets_answers();
        self.switch_modes(false);
        for mut page in self.pages.drain(..) {
            page.leave(&mut self.visit, matches!(ending, Ending::Quit(_)));
        }
        let restore = [&self.preface[..], if confirm { modes::PROBE } else { b"" }, modes::LEAVE].concat();
        self.events.retain(|&event| event == Event::Echo);
        let answers =
            (self.pacer.owed(Instant::now()) + usize::from(confirm)).saturating_sub(self.events.len());
        Parting { restore, souvenirs: self.visit.souvenirs, owed: Owed { parser: self.parser, answers } }
    }
}
