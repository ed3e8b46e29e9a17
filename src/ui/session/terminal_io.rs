//! A session's traffic with its terminal: the events that have come in, and the frame that is going out.

use super::{Exit, Inbox};
use crate::hub::User;
use crate::term::{Glyphs, Key, KeyEvent, Painter, Parser, TerminalEvent, Underlay, modes};
use crate::ui::page::PageContext;
use crate::ui::session::pacer::Pacer;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use std::collections::VecDeque;
use std::pin::pin;
use std::time::{Duration, Instant};

/// A wait for the hub shows a spinner after this long, which then turns at the same interval.
const SPINNER_INTERVAL: Duration = Duration::from_millis(300);
const SPINNER_FRAMES: [char; 4] = ['|', '/', '-', '\\'];
/// During such a wait, input must still be read to find a Ctrl-C. Past this many events, the rest waits unread.
const MAX_QUEUED_EVENTS: usize = 2048;
/// How long the rest of a probe's reply may take after its first byte, which is an Esc.
const REPLY_TIMEOUT: Duration = Duration::from_millis(600);

pub enum Incoming {
    Bytes(Vec<u8>),
    Resize(Size),
}

/// Sends bytes to the terminal. The future resolves when they are taken: to false if the client is gone.
pub type OutputSink = Box<dyn Fn(Vec<u8>) -> BoxFuture<'static, bool> + Send>;

/// The terminal's modes that come and go during a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    pub focus: bool,
    pub releases: bool,
    pub mouse: bool,
}

/// A frame that the client has not taken yet.
pub struct PendingSend {
    pub future: BoxFuture<'static, bool>,
    since: Instant,
}

pub struct TerminalIo {
    pub parser: Parser,
    /// Parsed, and not handled yet.
    pub events: VecDeque<TerminalEvent>,
    /// A change of the window's size that has not been applied yet.
    pub new_size: Option<Size>,
    last_bytes_at: Instant,

    /// `None` until the session runs.
    pub sink: Option<OutputSink>,
    pub painter: Painter,
    /// What the last frame was drawn over.
    pub underlay: Underlay,
    pub pacer: Pacer,
    /// The modes that the terminal is in.
    pub modes: Modes,
    /// The bytes that set the terminal up. They go out ahead of whatever is sent first.
    pub unsent_setup: Vec<u8>,
    pub pending_send: Option<PendingSend>,
}

impl TerminalIo {
    pub fn new(context: &PageContext) -> Self {
        let is_console = context.client.is_console() && context.look.glyphs == Glyphs::Unicode;
        Self {
            parser: Parser::default(),
            events: VecDeque::new(),
            new_size: None,
            last_bytes_at: context.now(),
            sink: None,
            painter: if is_console {
                Painter::for_console()
            } else {
                Painter::default()
            },
            underlay: Underlay::default(),
            pacer: Pacer::new(context.now()),
            modes: Modes::default(),
            unsent_setup: modes::ENTER.to_vec(),
            pending_send: None,
        }
    }

    pub fn receive(&mut self, incoming: Incoming, now: Instant) {
        match incoming {
            Incoming::Bytes(bytes) => {
                self.last_bytes_at = now;
                self.parser.feed(&bytes, &mut self.events);
            }
            Incoming::Resize(size) => {
                self.new_size = Some(size);
                self.painter.invalidate();
            }
        }
    }

    /// When to stop waiting for the rest of an unfinished escape sequence, if there is one.
    pub fn input_timeout_at(&self, now: Instant) -> Option<Instant> {
        let mut timeout = self.parser.timeout()?;
        // A lone Esc may be the start of a reply that a slow link has split.
        if self.pacer.pending_replies(now) > 0 {
            timeout = timeout.max(REPLY_TIMEOUT);
        }
        Some(self.last_bytes_at + timeout)
    }

    pub fn has_timed_out_input(&self, now: Instant) -> bool {
        self.events.is_empty() && self.input_timeout_at(now).is_some_and(|due| now >= due)
    }

    /// Appends the sequences that take the terminal from its present modes to `wanted`.
    pub fn switch_modes(&mut self, wanted: Modes, out: &mut Vec<u8>) {
        let mut switch = |is_on: bool, should_be_on: bool, on: &[u8], off: &[u8]| {
            if is_on != should_be_on {
                out.extend_from_slice(if should_be_on { on } else { off });
            }
        };
        let Modes {
            focus,
            releases,
            mouse,
        } = self.modes;
        switch(focus, wanted.focus, modes::FOCUS_ON, modes::FOCUS_OFF);
        switch(
            releases,
            wanted.releases,
            modes::RELEASES_ON,
            modes::RELEASES_OFF,
        );
        switch(mouse, wanted.mouse, modes::MOUSE_ON, modes::MOUSE_OFF);
        self.modes = wanted;
    }

    pub fn is_sending(&self) -> bool {
        self.pending_send.is_some()
    }

    /// The time from which the terminal counts as behind: it has not taken a frame, or its reply to
    /// a probe is overdue. This may be in the future, when a reply is awaited and not yet late.
    pub fn behind_since(&self) -> Option<Instant> {
        let send_started = self.pending_send.as_ref().map(|send| send.since);
        [self.pacer.overdue_at(), send_started]
            .into_iter()
            .flatten()
            .min()
    }

    /// For how long the terminal has been behind. `None` if it is keeping up.
    pub fn behind_by(&self, now: Instant) -> Option<Duration> {
        now.checked_duration_since(self.behind_since()?)
    }

    /// Nearly every frame is taken at once, so the send is polled here. Only one that has to wait
    /// costs another pass of the session's loop.
    pub fn send(&mut self, bytes: Vec<u8>, now: Instant) -> Result<(), Exit> {
        let sink = self.sink.as_ref().ok_or(Exit::Gone)?;
        let mut future = sink(bytes);
        match future.as_mut().now_or_never() {
            Some(true) => {}
            Some(false) => return Err(Exit::Gone),
            None => self.pending_send = Some(PendingSend { future, since: now }),
        }
        Ok(())
    }

    /// Resolves when the client has taken the last frame.
    pub async fn finish_sending(&mut self) -> Result<(), Exit> {
        let Some(send) = &mut self.pending_send else {
            return Ok(());
        };
        let is_sent = send.future.as_mut().await;
        self.pending_send = None;
        if is_sent { Ok(()) } else { Err(Exit::Gone) }
    }

    /// Awaits what a page has asked of the hub, which begins once the client's share allows it.
    ///
    /// Most work ends at once, and is never interrupted. If it does not, a spinner appears. From then
    /// on Ctrl-C, a dismissal or a dropped link ends the wait. Other keys stay queued, in order.
    pub async fn wait_with_spinner<T>(
        &mut self,
        inbox: &mut Inbox,
        user: User,
        work: impl Future<Output = T>,
    ) -> Result<T, Exit> {
        let clock = &user.hub.clock;
        let mut work = pin!(async {
            user.session.peer.share.wait_for_store().await;
            work.await
        });
        let mut spins = 0;
        let mut next_spin_at = clock.instant() + SPINNER_INTERVAL;
        // How many of the queued events have been searched for a Ctrl-C.
        let mut searched = 0;
        loop {
            let is_sending = self.is_sending();
            let wants_input = spins > 0 && self.events.len() < MAX_QUEUED_EVENTS;
            tokio::select! {
                biased;
                result = &mut work => return Ok(result),
                received = inbox.recv(), if wants_input => {
                    let incoming = received.ok_or(Exit::Gone)?;
                    self.receive(incoming, clock.instant());
                }
                sent = self.finish_sending(), if is_sending => sent?,
                dismissal = user.session.dismissed(), if spins > 0 => {
                    return Err(Exit::Dismissed(dismissal));
                }
                () = tokio::time::sleep_until(next_spin_at.into()) => {
                    spins += 1;
                    next_spin_at += SPINNER_INTERVAL;
                    self.show_spinner(spins, clock.instant())?;
                }
            }
            if spins > 0 && self.events.iter().skip(searched).any(is_ctrl_c) {
                return Err(Exit::Quit(None));
            }

            if spins > 0 {
                searched = self.events.len();
            }
        }
    }

    fn show_spinner(&mut self, spins: usize, now: Instant) -> Result<(), Exit> {
        if self.is_sending() {
            return Ok(());
        }
        let spinner = SPINNER_FRAMES[spins % SPINNER_FRAMES.len()];
        let mut bytes = std::mem::take(&mut self.unsent_setup);
        bytes.extend(modes::status_line(&format!(
            " {spinner} Working. Ctrl-C leaves. "
        )));
        // That line was written behind the painter's back.
        self.painter.invalidate();
        self.send(bytes, now)
    }
}

fn is_ctrl_c(event: &TerminalEvent) -> bool {
    match *event {
        TerminalEvent::Key(key) | TerminalEvent::PhysicalKey(key, _) => {
            key == KeyEvent::press(Key::Ctrl('c'))
        }
        _ => false,
    }
}
