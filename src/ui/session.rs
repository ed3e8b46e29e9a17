//! One terminal's session: bytes come in, frames go out. It does no I/O and is told the time.

use super::pacer::{FROZEN, Pacer};
use super::page::{Destination, Motion, Page, Step, Tick, Visit};
use super::{help, lobby};
use crate::calendar::span_text;
use crate::hub::{Hub, Limited, Presence, Visitor};
use crate::term::{Client, Event, Key, KeyEvent, KeyKind, Painter, Parser, SMALLEST, modes};
use crate::text::sentence;
use ratatui::layout::Size;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

mod output;

pub use output::Parting;

/// Keys get this much of a worker at a time, and then wait three times as long, so a flood starves nobody.
const KEY_BUDGET: Duration = Duration::from_millis(2);
const LONGEST_REST: Duration = Duration::from_millis(60);
const ANNOUNCEMENT: Duration = Duration::from_secs(15);
const DEEPEST: usize = 8;

pub enum Ending {
    /// With words for the scrollback.
    Quit(Option<String>),
    Dismissed(String),
    /// The client has stopped reading.
    Stalled,
    Gone,
}

pub struct Session {
    /// Dropped first, so that runs are saved by the time the visitor is seen to have gone.
    pages: Vec<Box<dyn Page>>,
    visit: Visit,
    size: Size,

    parser: Parser,
    events: VecDeque<Event>,
    bytes_at: Instant,
    key_at: Instant,
    /// When the queued events may be handled.
    rested_at: Instant,

    painter: Painter,
    pacer: Pacer,
    /// Changes of mode that go before the next frame.
    preface: Vec<u8>,
    asked_about_releases: bool,
    /// Which of focus reports and key releases are switched on.
    live_modes: (bool, bool),
    frame_at: Instant,
    /// Something may have changed since the last frame.
    dirty: bool,
    motion: Motion,
    page_due: Option<Instant>,
    announcement: Option<(String, Instant)>,

    refreshed_at: Instant,
    /// The arcade has changed since then.
    stirred: bool,
    deadline: Instant,
}

impl Session {
    /// Fails, before anything is drawn, if the destination cannot be opened.
    pub async fn open(
        hub: Arc<Hub>,
        visitor: Presence,
        client: Client,
        size: Size,
        destination: Destination,
    ) -> anyhow::Result<Self> {
        let look = visitor.profile().settings.look(&client);
        let remark = visitor.demoted.as_ref().map(|why| sentence(&format!("you are a guest for now: {why}")));
        let mut visit = Visit {
            hub,
            visitor,
            client,
            look,
            releases: false,
            wonders_about_releases: false,
            remark,
            souvenirs: Vec::new(),
        };
        let lobby = lobby::open(&visit, destination.game());
        let (first, now) = (destination.go(&mut visit).await?, Instant::now());
        let mut session = Self {
            pages: vec![lobby],
            visit,
            size,
            parser: Parser::default(),
            events: VecDeque::new(),
            bytes_at: now,
            key_at: now,
            rested_at: now,
            painter: Painter::default(),
            pacer: Pacer::new(now),
            preface: modes::ENTER.to_vec(),
            asked_about_releases: false,
            live_modes: (false, false),
            frame_at: now,
            dirty: true,
            motion: Motion::Still,
            page_due: None,
            announcement: None,
            refreshed_at: now,
            stirred: false,
            deadline: now,
        };
        let first = if matches!(first, Step::Stay) { Step::Refresh } else { first };
        session.take(Ok(first)).await.ok().ok_or_else(|| anyhow::anyhow!("there is nothing to show"))?;
        Ok(session)
    }

    pub fn visitor(&self) -> Arc<Visitor> {
        Arc::clone(&self.visit.visitor)
    }

    /// When [`Session::turn`] is next needed if nothing comes.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    pub fn takes_input(&self) -> bool {
        self.events.is_empty()
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.bytes_at = Instant::now();
        self.parser.feed(bytes, &mut self.events);
    }

    pub fn resize(&mut self, size: Size) {
        (self.size, self.dirty) = (size, true);
        self.painter.forget();
        if self.is_cramped() {
            self.top().0.interrupt();
        }
    }

    /// The visitor's bell has rung.
    pub fn ring(&mut self) {
        self.dirty = true;
    }

    /// Whether to call [`Session::stir`] when the hub's pulse changes.
    pub fn follows_arcade(&self) -> bool {
        !self.stirred && self.pages.last().is_some_and(|page| page.follows().is_some())
    }

    pub fn stir(&mut self) {
        self.stirred = true;
    }

    fn top(&mut self) -> (&mut dyn Page, &mut Visit) {
        (&mut **self.pages.last_mut().expect("the lobby is never left but to quit"), &mut self.visit)
    }

    fn is_cramped(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    /// When the top page is to be refreshed, if it is.
    fn refresh_due(&self) -> Option<Instant> {
        let follow = self.pages.last().filter(|_| self.stirred)?.follows()?;
        let due = self.refreshed_at + follow.gap;
        follow.rests_after.is_none_or(|rest| due.max(Instant::now()) <= self.key_at + rest).then_some(due)
    }

    /// When the next frame may go. A still page may borrow one from the cap, so that a key never waits behind a
    /// tick of its clock.
    fn slot(&self, frame_time: Duration) -> Instant {
        let slot = self.pacer.slot();
        slot.checked_sub(frame_time).filter(|_| self.motion == Motion::Still).unwrap_or(slot)
    }

    /// Does all that is due. Gives the bytes to send, which are none unless the client `can_take` them.
    pub async fn turn(&mut self, now: Instant, can_take: bool) -> Result<Vec<u8>, Ending> {
        let config = self.visit.hub.config();
        let (limits, frame_time) = (&config.limits, config.frame_time());
        self.read_mail(now)?;
        if self.events.is_empty()
            && self.parser.patience().is_some_and(|patience| now >= self.bytes_at + patience)
        {
            self.parser.give_up(&mut self.events);
        }
        if !self.events.is_empty() && now >= self.rested_at {
            self.handle_events(now, frame_time).await?;
        }
        if self.refresh_due().is_some_and(|due| now >= due) {
            Box::pin(self.take(Ok(Step::Refresh))).await?;
        }
        if now >= self.key_at + limits.idle_minutes.0 {
            self.visit.hub.metrics.count_refusal(Limited::IdleTime);
            let saved = if self.visit.is_guest() { "" } else { " Any run is saved." };
            let idle = span_text(limits.idle_minutes.0.as_secs() as i64);
            return Err(Ending::Dismissed(format!("Disconnected after {idle} idle.{saved}")));
        }

        let behind_from =
            [self.pacer.overdue_at(), (!can_take).then_some(self.frame_at)].into_iter().flatten().min();
        let behind = behind_from.and_then(|from| now.checked_duration_since(from));
        if behind.is_some_and(|behind| behind >= limits.stalled_seconds.0) {
            return Err(Ending::Stalled);
        }
        if self.motion == Motion::Steered && behind.is_some_and(|behind| behind >= FROZEN) {
            self.top().0.interrupt();
        }

        let mut frame = Vec::new();
        let page_due = self.page_due.filter(|&due| now >= due);
        if now >= self.slot(frame_time) && (page_due.is_some() || self.dirty && behind.is_none()) {
            if let Some(due) = page_due {
                self.visit.hub.metrics.count_lag(now - due.max(self.slot(frame_time)));
            }
            self.tick(now).await?;
            self.dirty = behind.is_some();
            match behind {
                Some(_) => self.visit.hub.metrics.count_skipped_frame(),
                None => frame = self.frame(now),
            }
            if !frame.is_empty() || page_due.is_some() {
                self.pacer.advance(now, frame_time);
            }
        }

        let slot = self.slot(frame_time);
        let deadlines = [
            (self.dirty && behind.is_none()).then_some(slot),
            self.page_due.map(|due| due.max(slot)),
            self.refresh_due(),
            behind_from.or((!frame.is_empty()).then_some(now)).map(|from| from + limits.stalled_seconds.0),
            if self.events.is_empty() {
                self.parser.patience().map(|patience| self.bytes_at + patience)
            } else {
                Some(self.rested_at)
            },
        ];
        self.deadline =
            deadlines.into_iter().flatten().fold(self.key_at + limits.idle_minutes.0, Instant::min);
        Ok(frame)
    }

    fn read_mail(&mut self, now: Instant) -> Result<(), Ending> {
        let mail = self.visit.visitor.take_mail();
        if mail.profile_changed {
            self.visit.look = self.visit.visitor.profile().settings.look(&self.visit.client);
        }
        if let Some(notice) = mail.notice {
            self.announcement = Some((notice, now + ANNOUNCEMENT));
        }
        mail.dismissal.map_or(Ok(()), |why| Err(Ending::Dismissed(why)))
    }

    async fn handle_events(&mut self, now: Instant, frame_time: Duration) -> Result<(), Ending> {
        while let Some(event) = self.events.pop_front() {
            match event {
                Event::Echo => {
                    self.pacer.answered(now, frame_time);
                    continue;
                }
                Event::Releases(releases) => self.visit.releases = releases,
                Event::FocusLost => self.top().0.interrupt(),
                Event::Key(event) => {
                    self.key_at = now;
                    self.pacer.heard_key(now);
                    match self.key(event) {
                        Ok(Step::Stay) => {}
                        Ok(step) => Box::pin(self.take(Ok(step))).await?,
                        Err(key) => {
                            let (page, visit) = self.top();
                            let step = page.key(visit, key).await;
                            Box::pin(self.take(step)).await?;
                        }
                    }
                }
            }
            self.dirty = true;
            let spent = now.elapsed();
            if spent > KEY_BUDGET {
                self.rested_at = now + spent + LONGEST_REST.min(3 * spent);
                return Ok(());
            }
        }
        self.events.shrink_to(8);
        Ok(())
    }

    /// Gives the key back if it is one for the page's own `key`.
    fn key(&mut self, event: KeyEvent) -> Result<Step, Key> {
        let typed = (event.kind == KeyKind::Press && !event.pasted).then_some(event.key);
        match typed {
            Some(Key::Ctrl('c')) => return Ok(Step::Quit(None)),
            Some(Key::Ctrl('l')) => self.painter.forget(),
            _ if self.is_cramped() => {}
            _ => {
                let (page, visit) = self.top();
                visit.remark.take_if(|_| typed.is_some());
                return match (page.intercept(visit, event), typed) {
                    (Some(step), _) => Ok(step),
                    (None, Some(Key::Char('?'))) => Ok(Step::Push(help::open(page.topic()))),
                    (None, Some(key)) => Err(key),
                    (None, None) => Ok(Step::Stay),
                };
            }
        }
        Ok(Step::Stay)
    }

    /// Takes the step, and whatever steps the page that then comes to the top asks for.
    async fn take(&mut self, mut step: anyhow::Result<Step>) -> Result<(), Ending> {
        loop {
            self.dirty = true;
            match step {
                Ok(Step::Stay) => return Ok(()),
                Ok(Step::Quit(words)) => return Err(Ending::Quit(words)),
                Ok(Step::Back) if self.pages.len() == 1 => return Err(Ending::Quit(None)),
                Ok(Step::Back) => drop(self.pages.pop()),
                Ok(Step::Refresh) => {}
                Ok(Step::Push(page)) if self.pages.len() < DEEPEST => {
                    self.top().0.interrupt();
                    self.pages.push(page);
                }
                Ok(Step::Push(page) | Step::Swap(page)) => {
                    self.pages.pop();
                    self.pages.push(page);
                }
                Err(error) => {
                    self.visit.remark = Some(sentence(&format!("{error:#}")));
                    return Ok(());
                }
            }
            (self.refreshed_at, self.stirred) = (Instant::now(), false);
            let (page, visit) = self.top();
            step = page.refresh(visit).await;
        }
    }

    async fn tick(&mut self, now: Instant) -> Result<(), Ending> {
        loop {
            let (page, visit) = self.top();
            let Tick { step, due, motion } = page.tick(visit, now);
            self.announcement.take_if(|(_, until)| now >= *until);
            let until = self.announcement.as_ref().map(|(_, until)| *until);
            (self.page_due, self.motion) = (due.into_iter().chain(until).min(), motion);
            if matches!(step, Step::Stay) {
                return Ok(());
            }
            Box::pin(self.take(Ok(step))).await?;
        }
    }
}
