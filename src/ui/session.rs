//! One terminal's session: it takes bytes, keeps the stack of pages, and sends frames.

use crate::calendar::span_text;
use crate::game::PauseCause;
use crate::hub::User;
use crate::hub::parts::admission::Limited;
use crate::hub::parts::governor::Governor;
use crate::hub::parts::presence::{Dismissal, TableInvitation};
use crate::hub::sign_in::SignedIn;
use crate::rate::RateLimiter;
use crate::term::Client;
use crate::ui::destination::Destination;
use crate::ui::page::{Leaving, Motion, Page, PageContext, Releases, Step, Tick};
use crate::ui::pages::lobby;
use crate::ui::session::pacer::FROZEN;
use crate::words::sentence;
use ratatui::layout::Size;
use std::pin::pin;
use std::time::{Duration, Instant};
use terminal_io::TerminalIo;
use tokio::sync::mpsc;

mod input;
mod output;
pub(super) mod pacer;
mod teardown;
mod terminal_io;

pub use teardown::Teardown;
pub use terminal_io::{Incoming, Wire};

const ANNOUNCEMENT: Duration = Duration::from_secs(15);
const DEEPEST: usize = 8;

pub enum Exit {
    /// With words for the scrollback.
    Quit(Option<String>),
    Dismissed(Dismissal),
    /// The client has stopped reading.
    Stalled,
    Gone,
}

type Inbox = mpsc::Receiver<Incoming>;

pub struct Session {
    /// Dropped first, so that runs are paused by the time the visitor is seen to have gone.
    pages: Vec<Box<dyn Page>>,
    context: PageContext,
    line: TerminalIo,
    /// The step that the destination asked for, until the first turn.
    first: Option<Step>,

    key_at: Instant,
    key_time: RateLimiter,
    /// What has been typed of `:q` or `ZZ`.
    command: Option<String>,

    /// Something may have changed since the last frame.
    dirty: bool,
    motion: Motion,
    page_due: Option<Instant>,
    announcement: Option<(String, Instant)>,
    /// It waits until no clock is running.
    invitation: Option<TableInvitation>,

    refreshed_at: Instant,
    /// The arcade has changed since then.
    stale: bool,
    /// Something has come for this very player since then.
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
        let look = user.visitor.profile().settings.look(&client);
        let remark = user
            .visitor
            .demoted
            .as_ref()
            .map(|why| sentence(&format!("you are a guest for now: {why}")));
        let context = PageContext {
            user,
            client,
            size,
            look,
            releases: Releases::NotAsked,
            repeat: Default::default(),
            lag: None,
            profile_version: 0,
            news_version: 0,
            key_shows_at: None,
            remark,
            exit_lines: Vec::new(),
        };
        let lobby = lobby::open(&context, destination.game());
        let first = destination.go(&context).await?;
        let now = context.now();
        Ok(Box::new(Self {
            pages: vec![lobby],
            line: TerminalIo::new(&context),
            context,
            first: Some(first),
            key_at: now,
            key_time: RateLimiter::full(now),
            command: None,
            dirty: true,
            motion: Motion::Still,
            page_due: None,
            announcement: None,
            invitation: None,
            refreshed_at: now,
            stale: false,
            has_mail: false,
        }))
    }

    pub fn receive(&mut self, incoming: Incoming) {
        self.line.receive(incoming, self.context.now());
    }

    /// A frame is drawn only when the last has been taken.
    pub async fn run(mut self: Box<Self>, wire: Wire, inbox: &mut Inbox) -> Teardown {
        self.line.wire = Some(wire);
        let User { hub, visitor } = self.context.user().clone();
        let mut changes = hub.events.changes();
        let mut timer = pin!(tokio::time::sleep_until(self.key_at.into()));
        let exit = loop {
            let deadline = match self.turn(&hub.governor, inbox).await {
                Ok(deadline) => deadline,
                Err(exit) => break exit,
            };
            if deadline != timer.deadline().into_std() {
                timer.as_mut().reset(deadline.into());
            }
            let follows = !self.stale
                && self
                    .pages
                    .last()
                    .is_some_and(|page| page.follows().is_some());
            let takes_input = self.line.events.is_empty();
            let is_sending = self.line.is_sending();
            tokio::select! {
                biased;
                received = inbox.recv(), if takes_input => match received {
                    Some(incoming) => self.receive(incoming),
                    None => break Exit::Gone,
                },
                sent = self.line.sent(), if is_sending => if let Err(exit) = sent { break exit },
                () = &mut timer => {}
                () = visitor.wake.notified() => self.dirty = true,
                Ok(()) = changes.changed(), if follows => self.stale = true,
            }
        };
        let is_stopping = self.context.hub().closing.is_cancelled();
        let (cause, may_return) = match &exit {
            Exit::Quit(_) => (PauseCause::Player, true),
            Exit::Dismissed(dismissal) => (PauseCause::Link, dismissal.may_return),
            Exit::Stalled | Exit::Gone => (PauseCause::Link, true),
        };
        self.close(
            exit,
            Leaving {
                cause: if is_stopping {
                    PauseCause::Server
                } else {
                    cause
                },
                may_return,
            },
        )
    }

    fn top(&mut self) -> (&mut dyn Page, &mut PageContext) {
        (
            &mut **self
                .pages
                .last_mut()
                .expect("the lobby is never left but to quit"),
            &mut self.context,
        )
    }

    fn interrupt(&mut self, cause: PauseCause) {
        let (page, context) = self.top();
        page.interrupt(context, cause);
    }

    /// The window that the top page needs, if this one is smaller.
    fn cramped(&self) -> Option<Size> {
        Some(self.pages.last()?.smallest()).filter(|&need| !self.context.fits(need))
    }

    /// When the top page is to be refreshed, if it is.
    fn refresh_due(&self, now: Instant) -> Option<Instant> {
        let follow = self
            .pages
            .last()
            .filter(|_| self.stale || self.has_mail)?
            .follows()?;
        if self.has_mail && follow.shows_mail {
            return Some(now);
        }
        let due = self.refreshed_at + follow.gap;
        follow
            .rests_after
            .is_none_or(|rest| due.max(now) <= self.key_at + rest)
            .then_some(due)
    }

    /// Does all that is due, and says when the next turn is needed if nothing comes.
    async fn turn(&mut self, governor: &Governor, inbox: &mut Inbox) -> Result<Instant, Exit> {
        let config = self.context.hub().config();
        let now = self.context.now();
        let limits = &config.limits;
        let frame_time = config.frame_time();
        self.read_mail(now)?;
        if let Some(first) = self.first.take() {
            Box::pin(self.take(Ok(first), inbox)).await?;
        }
        if let Some(size) = self.line.resized.take() {
            self.context.size = size;
            self.dirty = true;
        }
        self.line.end_unfinished_input(now);
        if !self.line.events.is_empty() && self.rest(now).is_zero() {
            self.handle_events(frame_time, inbox).await?;
        }
        if self.refresh_due(now).is_some_and(|due| now >= due) {
            Box::pin(self.take(Ok(Step::Refresh), inbox)).await?;
        }
        let now = self.context.now();
        if now >= self.key_at + limits.idle_minutes.0 {
            self.context
                .hub()
                .metrics
                .count_refusal(Limited::IdleTime.name());
            let idle = span_text(limits.idle_minutes.0.as_secs() as i64);
            return Err(Exit::Dismissed(Dismissal::for_now(format!(
                "Disconnected after {idle} idle."
            ))));
        }

        let behind = self
            .line
            .behind_since()
            .and_then(|from| now.checked_duration_since(from));
        if behind.is_some_and(|behind| behind >= limits.stalled_seconds.0) {
            return Err(Exit::Stalled);
        }
        let is_frozen =
            self.motion == Motion::Steered && behind.is_some_and(|behind| behind >= FROZEN);
        if is_frozen {
            self.interrupt(PauseCause::Link);
        } else if self.dirty && self.cramped().is_some() {
            self.interrupt(PauseCause::Player);
        }

        let slot = self.slot(frame_time);
        let page_due = self.page_due.filter(|&due| now >= due);
        if now >= slot && (page_due.is_some() || self.dirty && behind.is_none()) {
            if self.motion != Motion::Still && self.hurried_by(frame_time).is_none() {
                self.give_way(governor, frame_time, inbox).await?;
            }
            let now = self.context.now();
            if let Some(due) = page_due {
                self.context.hub().metrics.count_lag(now - due.max(slot));
            }
            self.tick(now, inbox).await?;
            self.dirty = behind.is_some();
            match behind {
                None => self.send_frame(now)?,
                Some(_) => self.context.hub().metrics.skipped_frames.inc(),
            }
            // A frame that shows nothing new takes its slot too, since it cost as much to draw.
            let period = match self.motion {
                Motion::Still => frame_time,
                _ => governor.period(frame_time),
            };
            self.line.pacer.advance(now, period);
            self.context.key_shows_at.take_if(|at| *at <= now);
        }

        let slot = self.slot(frame_time);
        let deadlines = [
            (self.dirty && behind.is_none()).then_some(slot),
            self.page_due.map(|due| due.max(slot)),
            self.refresh_due(now),
            self.line
                .behind_since()
                .map(|from| from + limits.stalled_seconds.0),
            if self.line.events.is_empty() {
                self.line.input_due(now)
            } else {
                Some(now + self.rest(now))
            },
        ];
        Ok(deadlines
            .into_iter()
            .flatten()
            .fold(self.key_at + limits.idle_minutes.0, Instant::min))
    }

    /// Waits for the frame's turn. The player's own keys do not wait with it.
    async fn give_way(
        &mut self,
        governor: &Governor,
        frame_time: Duration,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        let mut turn = pin!(governor.give_way(frame_time));
        loop {
            tokio::select! {
                biased;
                () = &mut turn => return Ok(()),
                received = inbox.recv(), if self.line.events.is_empty() => self.receive(received.ok_or(Exit::Gone)?),
            }
            if self.rest(self.context.now()).is_zero() {
                self.handle_events(frame_time, inbox).await?;
            }
        }
    }

    /// When the next frame may go. A key may have the next frame early, so that it waits neither behind a tick of a
    /// puzzle's clock nor for a fight's turn.
    fn slot(&self, frame_time: Duration) -> Instant {
        let pacer = &self.line.pacer;
        match (self.motion, self.hurried_by(frame_time)) {
            (Motion::Still, _) => pacer.early_slot(frame_time),
            (_, Some(at)) => at.max(pacer.early_slot(frame_time)).min(pacer.slot()),
            _ => pacer.slot(),
        }
    }

    /// When a key will show, if a moving picture may hurry for it. On a busy arcade none may.
    fn hurried_by(&self, frame_time: Duration) -> Option<Instant> {
        self.context
            .key_shows_at
            .filter(|_| self.context.hub().governor.period(frame_time) == frame_time)
    }

    fn read_mail(&mut self, now: Instant) -> Result<(), Exit> {
        let mail = self.context.user.visitor.take_mail();
        let context = &mut self.context;
        if mail.profile_changed {
            context.look = context
                .user
                .visitor
                .profile()
                .settings
                .look(&context.client);
            context.profile_version = context.profile_version + 1;
            self.dirty = true;
        }
        context.news_version += u64::from(mail.has_news);
        self.has_mail |= mail.has_news || mail.invitation.is_some();
        self.invitation = mail.invitation.or(self.invitation.take());
        let is_free = |_: &mut _| !self.pages.last().is_some_and(|page| page.is_timed());
        let invited = self.invitation.take_if(is_free).map(|it| {
            format!(
                "{} invites you to {}. The table is in the lobby.",
                it.from, it.title
            )
        });
        if let Some(notice) = mail.notice.or(invited) {
            self.announcement = Some((notice, now + ANNOUNCEMENT));
            self.dirty = true;
        }
        mail.dismissal
            .map_or(Ok(()), |dismissal| Err(Exit::Dismissed(dismissal)))
    }

    /// Takes the step, and whatever steps the page that then comes to the top asks for.
    async fn take(
        &mut self,
        mut step: anyhow::Result<Step>,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        loop {
            self.dirty = true;
            match step {
                Ok(Step::Stay) => return Ok(()),
                Ok(Step::Quit(words)) => return Err(Exit::Quit(words)),
                Ok(Step::Back) if self.pages.len() == 1 => return Err(Exit::Quit(None)),
                Ok(Step::Back) => drop(self.pages.pop()),
                Ok(Step::Refresh) => {}
                Ok(Step::Push(page)) if self.pages.len() < DEEPEST => {
                    self.interrupt(PauseCause::Player);
                    self.pages.push(page);
                }
                Ok(Step::Push(page) | Step::Swap(page)) => {
                    self.pages.pop();
                    self.pages.push(page);
                }
                Err(error) => {
                    self.context.remark = Some(sentence(&format!("{error:#}")));
                    return Ok(());
                }
            }
            self.refreshed_at = self.context.now();
            self.stale = false;
            self.read_mail(self.refreshed_at)?;
            self.has_mail = false;
            let Some(page) = self.pages.last_mut() else {
                return Ok(());
            };
            step = self
                .line
                .attend(
                    inbox,
                    self.context.user().clone(),
                    page.refresh(&mut self.context),
                )
                .await?;
        }
    }

    async fn tick(&mut self, now: Instant, inbox: &mut Inbox) -> Result<(), Exit> {
        loop {
            let (page, context) = self.top();
            let Tick { step, due, motion } = page.tick(context, now);
            self.announcement.take_if(|(_, until)| now >= *until);
            let until = self.announcement.as_ref().map(|(_, until)| *until);
            self.page_due = due.into_iter().chain(until).min();
            self.motion = motion;
            if matches!(step, Step::Stay) {
                return Ok(());
            }
            Box::pin(self.take(Ok(step), inbox)).await?;
        }
    }
}
