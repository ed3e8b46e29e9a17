//! Draws a session's frames, and switches the terminal's modes to suit them.

use super::terminal_io::Modes;
use super::{Exit, Session};
use crate::settings::Movement;
use crate::share::Resource;
use crate::term::{Depth, Role, Screen, modes};
use crate::ui::page::{KeyReleases, ScreenMotion};
use crate::ui::widgets::frame::{Frame, KeyPresses, MouseUse};
use ratatui::layout::Position;
use std::cell::RefCell;
use std::future::poll_fn;
use std::task::{Context, Poll};
use std::time::Instant;

/// Enough for most frames without growing the buffer.
const FRAME_CAPACITY: usize = 512;

/// What is learned from drawing a frame, besides its cells.
struct Drawn {
    clicked: Option<KeyPresses>,
    mouse_use: MouseUse,
}

thread_local! {
    /// Every frame is drawn here, and then compared with what its terminal shows. Sessions share it, so
    /// that it stays in the processor's cache.
    static SCRATCH_SCREEN: RefCell<Screen> = RefCell::default();
}

/// Puts this task behind those that are ready to run. A batch of frames is then drawn first and sent afterwards, and
/// the kernel's code does not push the game's out of the cache between any two. `yield_now` would also read the sockets.
async fn let_batch_finish_drawing() {
    let mut has_waited = false;
    let wait_once = |context: &mut Context| {
        if has_waited {
            return Poll::Ready(());
        }
        has_waited = true;
        context.waker().wake_by_ref();
        Poll::Pending
    };
    poll_fn(wait_once).await;
}

impl Session {
    fn borrow_screen(&mut self) -> Screen {
        let mut screen = SCRATCH_SCREEN.take();
        screen.swap_underlay(&mut self.io.underlay);
        screen
    }

    fn return_screen(&mut self, mut screen: Screen) {
        screen.swap_underlay(&mut self.io.underlay);
        SCRATCH_SCREEN.set(screen);
    }

    /// Draws the top page, and any notice over it.
    fn draw(&mut self, screen: &mut Screen, click: Option<Position>) -> Drawn {
        let own_look = self.context.look;
        if self.motion != ScreenMotion::Still && self.io.pacer.is_low_bandwidth() {
            // Sixteen colours take a third of the bytes.
            self.context.look = own_look.within(Depth::Basic);
        }
        let look = self.context.look;

        screen.reset(self.context.size, look.blank());
        let mut frame = Frame::new(screen, &look, click);
        if self.is_window_too_small() {
            frame.too_small(self.top_page().min_size());
        } else {
            let (page, context) = self.top_page_and_context();
            page.draw(context, &mut frame);
        }
        self.draw_notice(&mut frame);

        self.context.look = own_look;
        Drawn {
            clicked: frame.clicked,
            mouse_use: frame.mouse_use,
        }
    }

    /// There is room for one notice, so the most urgent wins.
    fn draw_notice(&self, frame: &mut Frame) {
        if let Some(warning) = &self.idle_warning {
            frame.notice(&warning.text, Role::Red);
        } else if let Some(command) = self.command_line.text() {
            frame.notice(&command, Role::Text);
        } else if let Some(remark) = &self.context.remark {
            frame.notice(remark, Role::Yellow);
        } else if let Some(announcement) = &self.announcement {
            frame.notice(&announcement.text, Role::Accent);
        }
    }

    /// The keys that a click there stands for. The page is drawn again to find out, so that no map
    /// of click targets has to be kept between frames.
    pub(super) fn hit_test(&mut self, at: Position) -> Option<KeyPresses> {
        let mut screen = self.borrow_screen();
        let drawn = self.draw(&mut screen, Some(at));
        self.return_screen(screen);
        drawn.clicked
    }

    /// Sends nothing if nothing has changed.
    pub(super) async fn send_frame(&mut self, now: Instant) -> Result<(), Exit> {
        let bytes = self.paint_frame(now);
        if bytes.is_empty() {
            return Ok(());
        }
        self.context.hub().metrics.count_frame(bytes.len());
        let share = &self.context.user.session.peer.share;
        share.charge(Resource::BytesOut, bytes.len(), now);
        if self.motion != ScreenMotion::Still {
            let_batch_finish_drawing().await;
        }
        self.io.send(bytes, now)
    }

    fn paint_frame(&mut self, now: Instant) -> Vec<u8> {
        let began = self.context.now();
        let mut bytes = std::mem::take(&mut self.io.unsent_setup);
        bytes.reserve(FRAME_CAPACITY);
        let asks_about_releases = self.context.releases == KeyReleases::Wanted;
        if asks_about_releases {
            bytes.extend_from_slice(modes::ASK_RELEASES);
            // A terminal without the protocol does not reply at all.
            self.context.releases = KeyReleases::Unsupported;
        }

        let mut screen = self.borrow_screen();
        let drawn = self.draw(&mut screen, None);
        #[cfg(test)]
        crate::ui::tests::note_frame(&screen, self.is_window_too_small());
        let wanted = self.wanted_modes(drawn.mouse_use);
        self.io.switch_modes(wanted, &mut bytes);
        self.io.painter.paint(&mut screen, &mut bytes);
        self.return_screen(screen);
        self.write_alerts(&mut bytes);

        let is_moving = self.motion != ScreenMotion::Still;
        if is_moving {
            let drawing_time = self.context.now() - began;
            self.context.hub().governor.note_drawing(drawing_time);
        }

        let may_probe = !bytes.is_empty() && (asks_about_releases || is_moving);
        if may_probe && self.io.pacer.wants_probe(now, bytes.len()) {
            self.io.pacer.record_probe(now, bytes.len());
            bytes.extend_from_slice(modes::PROBE);
        }
        bytes
    }

    fn wanted_modes(&self, mouse_use: MouseUse) -> Modes {
        let fits = !self.is_window_too_small();
        let settings = &self.context.user.session.profile().settings;
        let is_steering = self.motion == ScreenMotion::Steered && fits;
        let has_releases = matches!(
            self.context.releases,
            KeyReleases::Claimed | KeyReleases::Seen
        );
        Modes {
            focus: is_steering,
            releases: is_steering && has_releases && settings.controls == Movement::Auto,
            mouse: fits && settings.mouse.is_on() && mouse_use == MouseUse::Clicking,
        }
    }
}
