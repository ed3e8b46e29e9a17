//! A session's line to its terminal: what has come in, and what is going out.

use super::{Exit, Inbox};
use crate::hub::User;
use crate::term::{Event, Glyphs, Key, KeyEvent, Painter, Parser, modes};
use crate::ui::page::PageContext;
use crate::ui::session::pacer::Pacer;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use std::collections::VecDeque;
use std::pin::pin;
use std::time::{Duration, Instant};

/// Work that takes longer than this says so on the screen.
const NOTICED: Duration = Duration::from_millis(300);
/// Keys that are typed while a page waits are kept up to this many. More are dropped, so that Ctrl-C is still heard.
const TYPED_AHEAD: usize = 64 << 10;
/// How long the rest of an answer may take after its Esc.
const ANSWER_PATIENCE: Duration = Duration::from_millis(600);

pub enum Incoming {
    Bytes(Vec<u8>),
    Resize(Size),
}

/// Sends bytes to the terminal. False if the client is gone.
pub type Wire = Box<dyn Fn(Vec<u8>) -> BoxFuture<'static, bool> + Send>;

/// The terminal's modes that come and go during a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    pub focus: bool,
    pub releases: bool,
    pub mouse: bool,
}

pub struct TerminalIo {
    pub parser: Parser,
    pub events: VecDeque<Event>,
    pub resized: Option<Size>,
    bytes_at: Instant,

    pub wire: Option<Wire>,
    pub painter: Painter,
    pub pacer: Pacer,
    pub modes: Modes,
    /// What goes before the next frame.
    pub preface: Vec<u8>,
    /// The last frame, while the client has not taken it, and when it was sent.
    pub sending: Option<(BoxFuture<'static, bool>, Instant)>,
}

impl TerminalIo {
    pub fn new(context: &PageContext) -> Self {
        let is_console = context.client.is_console() && context.look.glyphs == Glyphs::Unicode;
        Self {
            parser: Parser::default(),
            events: VecDeque::new(),
            resized: None,
            bytes_at: context.now(),
            wire: None,
            painter: if is_console {
                Painter::for_console()
            } else {
                Painter::default()
            },
            pacer: Pacer::new(context.now()),
            modes: Modes::default(),
            preface: modes::ENTER.to_vec(),
            sending: None,
        }
    }

    pub fn receive(&mut self, incoming: Incoming, now: Instant) {
        match incoming {
            Incoming::Bytes(bytes) => {
                self.bytes_at = now;
                self.parser.feed(&bytes, &mut self.events);
            }
            Incoming::Resize(size) => {
                self.resized = Some(size);
                self.painter.forget();
            }
        }
    }

    /// When unfinished input is taken as it is. While the terminal owes an answer, a lone Esc may be its start.
    pub fn input_due(&self, now: Instant) -> Option<Instant> {
        let patience = self.parser.patience()?;
        Some(
            self.bytes_at
                + if self.pacer.owed(now) > 0 {
                    patience.max(ANSWER_PATIENCE)
                } else {
                    patience
                },
        )
    }

    pub fn end_unfinished_input(&mut self, now: Instant) {
        if self.events.is_empty() && self.input_due(now).is_some_and(|due| now >= due) {
            self.parser.give_up(&mut self.events);
        }
    }

    pub fn switch_modes(&mut self, wanted: Modes, out: &mut Vec<u8>) {
        let had = std::mem::replace(&mut self.modes, wanted);
        for (had, wanted, on, off) in [
            (had.focus, wanted.focus, modes::FOCUS_ON, modes::FOCUS_OFF),
            (
                had.releases,
                wanted.releases,
                modes::RELEASES_ON,
                modes::RELEASES_OFF,
            ),
            (had.mouse, wanted.mouse, modes::MOUSE_ON, modes::MOUSE_OFF),
        ] {
            if had != wanted {
                out.extend_from_slice(if wanted { on } else { off });
            }
        }
    }

    pub fn is_sending(&self) -> bool {
        self.sending.is_some()
    }

    /// From when the terminal is behind with what it was sent, unless it catches up first.
    pub fn behind_since(&self) -> Option<Instant> {
        self.pacer
            .overdue_at()
            .into_iter()
            .chain(self.sending.as_ref().map(|(_, since)| *since))
            .min()
    }

    /// Nearly every frame is taken at once, which then needs no turn of its own.
    pub fn send(&mut self, bytes: Vec<u8>, now: Instant) -> Result<(), Exit> {
        let mut sending = self.wire.as_ref().ok_or(Exit::Gone)?(bytes);
        match (&mut sending).now_or_never() {
            Some(false) => return Err(Exit::Gone),
            Some(true) => {}
            None => self.sending = Some((sending, now)),
        }
        Ok(())
    }

    /// Resolves when the client has taken the last frame.
    pub async fn sent(&mut self) -> Result<(), Exit> {
        let Some((sending, _)) = &mut self.sending else {
            return Ok(());
        };
        let is_sent = sending.await;
        self.sending = None;
        if is_sent { Ok(()) } else { Err(Exit::Gone) }
    }

    /// Waits for what a page has asked of the hub. Meanwhile the screen says so, and Ctrl-C, a dismissal or a dropped
    /// link ends the wait. Other keys keep their order, for afterwards.
    pub async fn attend<T>(
        &mut self,
        inbox: &mut Inbox,
        user: User,
        work: impl Future<Output = T>,
    ) -> Result<T, Exit> {
        let mut work = pin!(work);
        let mut beat = 0;
        let mut next_beat = user.hub.clock.instant() + NOTICED;
        let mut unread = self.events.len();
        loop {
            let is_sending = self.is_sending();
            tokio::select! {
                biased;
                done = &mut work => return Ok(done),
                incoming = inbox.recv(), if beat > 0 => self.receive(incoming.ok_or(Exit::Gone)?, user.hub.clock.instant()),
                sent = self.sent(), if is_sending => sent?,
                dismissal = user.visitor.dismissed(), if beat > 0 => return Err(Exit::Dismissed(dismissal)),
                () = tokio::time::sleep_until(next_beat.into()) => {
                    unread = if beat == 0 { 0 } else { unread };
                    (beat, next_beat) = (beat + 1, next_beat + NOTICED);
                    self.show_waiting(beat, user.hub.clock.instant())?;
                }
            }
            let quit = KeyEvent::press(Key::Ctrl('c'));
            if self
                .events
                .iter()
                .skip(unread)
                .any(|&event| event == Event::Key(quit) || event == Event::Physical(quit))
            {
                return Err(Exit::Quit(None));
            }
            self.events.truncate(TYPED_AHEAD);
            unread = self.events.len();
        }
    }

    fn show_waiting(&mut self, beat: usize, now: Instant) -> Result<(), Exit> {
        if self.is_sending() {
            return Ok(());
        }
        let mut bytes = std::mem::take(&mut self.preface);
        bytes.extend(modes::status_line(&format!(
            " {} Working. Ctrl-C leaves. ",
            ['|', '/', '-', '\\'][beat % 4]
        )));
        self.painter.forget();
        self.send(bytes, now)
    }
}
