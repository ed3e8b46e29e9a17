//! One terminal's session: it takes bytes, keeps the stack of pages, and sends frames.
//!
//! A session is one task with one loop, [`Session::run`]. Each pass does all that is due, works out
//! when something will next be due, and sleeps until then, or until input or mail from the hub
//! wakes it. There is no fixed tick, so a screen on which nothing moves costs nothing.
//!
//! Frames are never queued. A change only sets `needs_redraw`, and a frame of the present state is
//! drawn once the terminal has taken the last one. So a slow link gets fewer frames, not older ones.

use crate::calendar::Moment;
use crate::game::PauseCause;
use crate::hub::User;
use crate::hub::sign_in::SignedIn;
use crate::hub::{Dismissal, TableInvitation};
use crate::share::HeldMemory;
use crate::term::Client;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, ScreenMotion};
use crate::ui::pages::lobby;
use futures_util::future::OptionFuture;
use ratatui::layout::Size;
use std::pin::pin;
use std::time::{Duration, Instant};
use terminal_io::TerminalIo;
use tokio::sync::mpsc;
use vim_command::VimCommandLine;

mod alerts;
mod idle;
mod input;
mod navigation;
mod output;
mod pacer;
mod schedule;
mod share;
mod teardown;
mod terminal_io;
mod vim_command;

pub use teardown::Teardown;
pub use terminal_io::{Incoming, OutputSink};

const ANNOUNCEMENT_DURATION: Duration = Duration::from_secs(15);
/// A run that the player is steering is paused once the terminal is this far behind.
const MAX_LAG_WHILE_STEERING: Duration = Duration::from_secs(1);

/// Why a session ended.
pub enum Exit {
    /// The player left. The text is printed in their terminal afterwards.
    Quit(Option<String>),
    /// The server ended it.
    Dismissed(Dismissal),
    /// The client has stopped reading.
    Stalled,
    /// The connection has closed.
    Gone,
}

type Inbox = mpsc::Receiver<Incoming>;

/// When the loop needs its next pass, if no input or mail wakes it sooner.
struct NextPass {
    /// For the next frame of a moving screen, which waits in the hub's queue of frames.
    frame_at: Option<Instant>,
    /// For all else.
    timer_at: Instant,
}

/// A message that covers the foot of the screen for a while.
struct Announcement {
    text: String,
    until: Instant,
}

pub struct Session {
    /// The lobby is first, and the page on the screen is last. This field is declared, and so
    /// dropped, before `context`: runs are then paused by the time the hub sees the player leave.
    pages: Vec<Box<dyn Page>>,
    context: PageContext,
    io: TerminalIo,
    /// What it holds in its client's share.
    memory: HeldMemory,
    /// The step that opens the session's destination. The loop's first pass takes it.
    first_step: Option<PageStep>,

    /// When the last key or click came, or a page that needs none was last on top.
    last_input_at: Instant,
    /// The session ends when this does.
    idle_warning: Option<Announcement>,
    command_line: VimCommandLine,

    /// Something may have changed since the last frame.
    needs_redraw: bool,
    /// The hub's queue of frames has woken the session for this pass.
    has_frame_turn: bool,
    /// What the top page said of itself at its last tick.
    motion: ScreenMotion,
    /// When the screen next changes by itself.
    next_tick_at: Option<Instant>,
    announcement: Option<Announcement>,
    /// An invitation that is held back while a clock is running for the player.
    held_invitation: Option<TableInvitation>,
    unsent_alert: Option<String>,
    /// What the window's title says. `None` while the terminal has its own.
    titled_place: Option<alerts::Place>,

    /// When the top page last loaded what it shows.
    refreshed_at: Instant,
    /// The midnight after that refresh, when all that the page calls "today" goes out of date.
    day_ends_at: Moment,
    /// The arcade has changed since that refresh.
    is_stale: bool,
    /// News or an invitation has come for this player since that refresh.
    has_mail: bool,
}

impl Session {
    /// Fails, before anything is drawn, if the destination cannot be opened.
    pub async fn open(
        user: SignedIn,
        client: Client,
        size: Size,
        destination: Destination,
    ) -> anyhow::Result<Box<Self>> {
        let memory = share::hold_memory(&user, size)?;
        let context = PageContext::new(user, client, size);
        let lobby = lobby::open(&context, destination.game());
        let first_step = destination.open(&context).await?;
        let now = context.now();
        Ok(Box::new(Self {
            pages: vec![lobby],
            io: TerminalIo::new(&context),
            context,
            memory,
            first_step: Some(first_step),
            last_input_at: now,
            idle_warning: None,
            command_line: VimCommandLine::default(),
            needs_redraw: true,
            has_frame_turn: false,
            motion: ScreenMotion::Still,
            next_tick_at: None,
            announcement: None,
            held_invitation: None,
            unsent_alert: None,
            titled_place: None,
            refreshed_at: now,
            day_ends_at: Moment(0),
            is_stale: false,
            has_mail: false,
        }))
    }

    pub fn receive(&mut self, incoming: Incoming) {
        self.io.receive(incoming, self.context.now());
    }

    /// Runs until the session ends. Rare steps that await are boxed, here and below, to keep this
    /// future small: every connected player has one.
    pub async fn run(mut self: Box<Self>, sink: OutputSink, inbox: &mut Inbox) -> Teardown {
        self.io.sink = Some(sink);
        let User {
            hub,
            session: handle,
        } = self.context.user().clone();
        let session_id = handle.id;
        let mut hub_changes = hub.changes();
        let mut timer = pin!(tokio::time::sleep_until(self.last_input_at.into()));
        let exit = loop {
            let NextPass { frame_at, timer_at } = match self.do_due_work(inbox).await {
                Ok(next_pass) => next_pass,
                Err(exit) => break exit,
            };
            if timer_at != timer.deadline().into_std() {
                timer.as_mut().reset(timer_at.into());
            }
            let frame_turn =
                OptionFuture::from(frame_at.map(|due| hub.frame_queue.turn(due, session_id)));

            // Reading no more until the queue is empty is the back-pressure on a client that floods.
            let wants_input = self.io.events.is_empty();
            let is_sending = self.io.is_sending();
            let wants_changes = !self.is_stale && self.top_page().refresh_policy().is_some();
            tokio::select! {
                biased;
                Some(()) = frame_turn => self.has_frame_turn = true,
                received = inbox.recv(), if wants_input => match received {
                    Some(incoming) => self.receive(incoming),
                    None => break Exit::Gone,
                },
                sent = self.io.finish_sending(), if is_sending => {
                    if let Err(exit) = sent {
                        break exit;
                    }
                }
                () = &mut timer => {}
                () = handle.wake.notified() => self.needs_redraw = true,
                Ok(()) = hub_changes.changed(), if wants_changes => self.is_stale = true,
            }
        };
        self.close(exit)
    }

    /// One pass of the loop.
    async fn do_due_work(&mut self, inbox: &mut Inbox) -> Result<NextPass, Exit> {
        let config = self.context.hub().config();
        let frame_time = config.frame_time();
        let max_idle = config.limits.idle_minutes.0;
        let max_stall = config.limits.stalled_seconds.0;

        let mut now = self.context.now();
        if self.context.user.session.peer.share.must_take_turns(now) {
            Box::pin(self.wait_for_turn(inbox)).await?;
            now = self.context.now();
        }
        self.read_mail(now)?;
        if self.top_page().needs_no_keys() {
            self.last_input_at = now;
        }
        if let Some(step) = self.first_step.take() {
            Box::pin(self.navigate(Ok(step), inbox)).await?;
        }
        if let Some(size) = self.io.new_size.take() {
            self.resize(size);
        }
        // The rest of an escape sequence may be in the inbox.
        if self.io.has_timed_out_input(now) && inbox.is_empty() {
            self.io.parser.flush(&mut self.io.events);
        }
        if !self.io.events.is_empty() {
            self.handle_events(frame_time, inbox).await?;
        }
        if self.next_refresh_at(now).is_some_and(|due| now >= due) {
            Box::pin(self.navigate(Ok(PageStep::Refresh), inbox)).await?;
        }

        // Those steps may have waited for the hub.
        let now = self.context.now();
        self.collect_alerts();
        let idle_at = self.check_idle(now, max_idle)?;
        let behind_by = self.io.behind_by(now);
        if behind_by.is_some_and(|lag| lag >= max_stall) {
            return Err(Exit::Stalled);
        }
        self.pause_if_player_cannot_see(behind_by);

        let is_behind = behind_by.is_some();
        self.draw_if_due(now, is_behind, frame_time, inbox).await?;

        let draw_at = self.next_draw_at(is_behind, frame_time);
        let (still_frame_at, frame_at) = match self.motion {
            ScreenMotion::Still => (draw_at, None),
            ScreenMotion::Moving | ScreenMotion::Steered => (None, draw_at),
        };
        let deadlines = [
            still_frame_at,
            self.next_refresh_at(now),
            self.next_input_at(now),
            self.io.behind_since().map(|since| since + max_stall),
        ];
        let timer_at = deadlines.into_iter().flatten().fold(idle_at, Instant::min);
        Ok(NextPass { frame_at, timer_at })
    }

    /// A run must not go on behind a frozen link, or behind the "window too small" message.
    fn pause_if_player_cannot_see(&mut self, behind_by: Option<Duration>) {
        let is_frozen = behind_by.is_some_and(|lag| lag >= MAX_LAG_WHILE_STEERING);
        if is_frozen && self.motion == ScreenMotion::Steered {
            self.interrupt(PauseCause::Link);
        } else if self.needs_redraw && self.is_window_too_small() {
            self.interrupt(PauseCause::Player);
        }
    }

    fn is_window_too_small(&self) -> bool {
        !self.context.fits(self.top_page().min_size())
    }

    /// Acts on what the hub has left for this session: changes, notices, or an order to leave.
    fn read_mail(&mut self, now: Instant) -> Result<(), Exit> {
        let mail = self.context.user.session.take_mail();
        if mail.profile_changed {
            self.context.reload_profile();
            self.needs_redraw = true;
        }
        if mail.has_news {
            self.context.news_version += 1;
            self.has_mail = true;
        }
        if let Some(invitation) = mail.invitation {
            self.held_invitation = Some(invitation);
            self.has_mail = true;
        }

        let invitation_text = self.take_invitation_text();
        if let Some(text) = &invitation_text {
            self.alert(text.clone());
        }
        if let Some(text) = mail.notice.or(invitation_text) {
            self.announcement = Some(Announcement {
                text,
                until: now + ANNOUNCEMENT_DURATION,
            });
            self.needs_redraw = true;
        }

        match mail.dismissal {
            Some(dismissal) => Err(Exit::Dismissed(dismissal)),
            None => Ok(()),
        }
    }

    /// Words for the held invitation, once the player may be disturbed.
    fn take_invitation_text(&mut self) -> Option<String> {
        if self.held_invitation.is_none() || self.top_page().is_timed() {
            return None;
        }
        let TableInvitation { from, title, .. } = self.held_invitation.take()?;
        Some(format!(
            "{from} invites you to {title}. The table is in the lobby."
        ))
    }
}
