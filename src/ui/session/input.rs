//! Routes a terminal's keys and clicks: to the session's own shortcuts first, and then to the top page.
//!
//! A client can send keys far faster than a person types, and some keys are costly. So they are
//! handled a slice of time at once. The rest of the queue waits for the client's next turn, and
//! nothing more is read from the client until the queue is empty.

use super::vim_command::{ExCommand, KeyUse};
use super::{Exit, Inbox, Session};
use crate::game::PauseCause;
use crate::term::{Key, KeyEvent, KeyKind, Mouse, MouseAction, TerminalEvent};
use crate::ui::page::{KeyReleases, PageStep, ScreenMotion, TypedKey};
use crate::ui::{pages::help, widgets::shortcuts};
use std::time::{Duration, Instant};

/// For how long events are handled in one turn.
const INPUT_SLICE: Duration = Duration::from_millis(1);
/// The queue's memory is given back down to this many events after a burst.
const IDLE_QUEUE_CAPACITY: usize = 8;

/// What is left to do about a key, after all that can be done without awaiting.
enum KeyRoute {
    Navigate(PageStep),
    /// It goes to the page's `key` method, which may wait for the hub.
    ToPage(Key),
}

impl Session {
    /// When there will be input to handle, even if no more bytes come.
    pub(super) fn next_input_at(&self, now: Instant) -> Option<Instant> {
        if self.io.events.is_empty() {
            self.io.input_timeout_at(now)
        } else {
            Some(now)
        }
    }

    /// Handles queued events until none is left or the slice is over.
    pub(super) async fn handle_events(
        &mut self,
        frame_time: Duration,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        let mut started = self.context.now();
        let slice_ends = started + INPUT_SLICE;
        while let Some(event) = self.io.events.pop_front() {
            let mut typed = None;
            match event {
                TerminalEvent::ProbeReply => {
                    self.io.pacer.record_reply(started, frame_time);
                    self.context.lag = self.io.pacer.round_trip();
                    continue;
                }
                TerminalEvent::ReleaseSupport(is_supported) => {
                    self.record_release_support(is_supported);
                }
                TerminalEvent::FocusLost => self.interrupt(PauseCause::Player),
                TerminalEvent::Mouse(mouse) => {
                    self.last_input_at = started;
                    self.handle_mouse(mouse);
                }
                TerminalEvent::Key(event) => {
                    typed = Some(TypedKey {
                        event,
                        physical: false,
                        printed: None,
                    });
                }
                TerminalEvent::PhysicalKey(event, printed) => {
                    typed = Some(TypedKey {
                        event,
                        physical: true,
                        printed,
                    });
                }
            }
            self.needs_redraw = true;

            if let Some(typed) = typed {
                self.last_input_at = started;
                self.io.pacer.record_key(started);
                let route = self.route_key(typed);
                if !matches!(route, KeyRoute::Navigate(PageStep::Stay)) {
                    Box::pin(self.follow_route(route, inbox)).await?;
                }
            }

            started = self.context.now();
            if started >= slice_ends && !self.io.events.is_empty() {
                // The time is charged when the task yields.
                tokio::task::yield_now().await;
                return self.drop_input_if_gone(inbox);
            }
        }
        self.io.events.shrink_to(IDLE_QUEUE_CAPACITY);
        Ok(())
    }

    fn record_release_support(&mut self, is_supported: bool) {
        // A release that has been seen is better evidence than what the terminal says.
        if self.context.releases == KeyReleases::Seen {
            return;
        }
        self.context.releases = if is_supported {
            KeyReleases::Claimed
        } else {
            KeyReleases::Unsupported
        };
    }

    async fn follow_route(&mut self, route: KeyRoute, inbox: &mut Inbox) -> Result<(), Exit> {
        let step = match route {
            KeyRoute::Navigate(step) => Ok(step),
            KeyRoute::ToPage(key) => self.send_key_to_page(key, inbox).await?,
        };
        self.read_mail(self.context.now())?;
        self.navigate(step, inbox).await?;
        // A page that needs nothing from the hub never yields, and would keep other tasks waiting.
        tokio::task::yield_now().await;
        Ok(())
    }

    fn route_key(&mut self, typed: TypedKey) -> KeyRoute {
        // Repeats, releases and pasted keys are never commands.
        let is_command = typed.event.kind == KeyKind::Press && !typed.event.pasted;
        if !is_command {
            if self.is_window_too_small() {
                return KeyRoute::Navigate(PageStep::Stay);
            }
            let (page, context) = self.top_page_and_context();
            let step = page.intercept(context, typed);
            return KeyRoute::Navigate(step.unwrap_or(PageStep::Stay));
        }

        let layout = self.context.user.session.profile().settings.layout;
        let key = layout.as_command(typed.event.key);
        self.context.remark = None;
        if let Some(step) = self.handle_session_key(key) {
            return KeyRoute::Navigate(step);
        }

        let (page, context) = self.top_page_and_context();
        if let Some(step) = page.intercept(context, typed) {
            return KeyRoute::Navigate(step);
        }
        if key == Key::Char('?') {
            return KeyRoute::Navigate(self.open_help());
        }
        context.remark = shortcuts::foreign_letter_remark(key);
        KeyRoute::ToPage(key)
    }

    /// Handles the keys that no page gets. `None` for any other.
    fn handle_session_key(&mut self, key: Key) -> Option<PageStep> {
        if key == Key::Ctrl('c') {
            return Some(PageStep::Quit(None));
        }
        if key == Key::Ctrl('l') {
            self.io.painter.invalidate();
            return Some(PageStep::Stay);
        }
        if self.is_window_too_small() {
            // The message that is shown in the page's place offers only `q`.
            let is_leaving = matches!(key, Key::Char('q' | 'Q'));
            return Some(if is_leaving {
                PageStep::Back
            } else {
                PageStep::Stay
            });
        }

        let may_open = self.motion != ScreenMotion::Steered && !self.top_page().wants_text();
        match self.command_line.handle_key(key, may_open) {
            KeyUse::Unused => None,
            KeyUse::Consumed => Some(PageStep::Stay),
            KeyUse::Completed(command) => Some(self.run_vim_command(command)),
        }
    }

    fn run_vim_command(&mut self, command: ExCommand) -> PageStep {
        match command {
            ExCommand::ClosePage => {
                let (page, context) = self.top_page_and_context();
                page.close(context)
            }
            ExCommand::QuitAll => PageStep::Quit(None),
            ExCommand::Help => self.open_help(),
            ExCommand::Unknown => {
                self.context.remark =
                    Some("The arcade knows :q, :qa and :help. A run saves itself.".into());
                PageStep::Stay
            }
        }
    }

    fn open_help(&self) -> PageStep {
        let page = self.top_page();
        PageStep::Push(help::open(page.help_topic(), page.hints(&self.context)))
    }

    /// The page gets the mouse first. If it has no use for it, the wheel and clicks become keys.
    fn handle_mouse(&mut self, mouse: Mouse) {
        if !self.io.modes.mouse || self.is_window_too_small() {
            return;
        }
        if mouse.action == MouseAction::Press {
            self.context.remark = None;
        }
        let (page, context) = self.top_page_and_context();
        if page.mouse(context, mouse) {
            return;
        }
        match mouse.action {
            MouseAction::WheelUp => self.press_next(Key::Up),
            MouseAction::WheelDown => self.press_next(Key::Down),
            MouseAction::Press if !mouse.secondary => {
                if let Some(click) = self.hit_test(mouse.at) {
                    for _ in 0..click.times {
                        self.press_next(click.key);
                    }
                }
            }
            _ => {}
        }
    }

    /// Puts a key press at the head of the queue.
    fn press_next(&mut self, key: Key) {
        self.io
            .events
            .push_front(TerminalEvent::Key(KeyEvent::press(key)));
    }
}
