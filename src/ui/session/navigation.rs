//! A session's stack of pages: opening, closing and refreshing them.

use super::{Exit, Inbox, Session};
use crate::game::PauseCause;
use crate::term::Key;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::words::sentence;
use std::time::{Duration, Instant};

/// Pages can open each other without end. At this depth, a new page replaces the top one.
const MAX_PAGES: usize = 8;
const NEVER_EMPTY: &str = "going back from the lobby ends the session";

impl Session {
    pub(super) fn top_page(&self) -> &dyn Page {
        self.pages.last().expect(NEVER_EMPTY).as_ref()
    }

    /// Both at once, because a page's methods take the context.
    pub(super) fn top_page_and_context(&mut self) -> (&mut dyn Page, &mut PageContext) {
        let page = self.pages.last_mut().expect(NEVER_EMPTY);
        (page.as_mut(), &mut self.context)
    }

    pub(super) fn interrupt(&mut self, cause: PauseCause) {
        let (page, context) = self.top_page_and_context();
        page.interrupt(context, cause);
    }

    /// Takes a step, and refreshes the page that is then on top. That page may ask for another step,
    /// and so on until one stays. An error is shown at the foot of the screen.
    pub(super) async fn navigate(
        &mut self,
        mut step: anyhow::Result<PageStep>,
        inbox: &mut Inbox,
    ) -> Result<(), Exit> {
        loop {
            self.needs_redraw = true;
            match step {
                Ok(PageStep::Stay) => return Ok(()),
                Ok(PageStep::Quit(message)) => return Err(Exit::Quit(message)),
                Ok(PageStep::Back) if self.pages.len() == 1 => return Err(Exit::Quit(None)),
                Ok(PageStep::Back) => {
                    self.pages.pop();
                }
                Ok(PageStep::Refresh) => {}
                Ok(PageStep::Push(page)) if self.pages.len() < MAX_PAGES => {
                    self.interrupt(PauseCause::Player);
                    self.pages.push(page);
                }
                Ok(PageStep::Push(page) | PageStep::Swap(page)) => {
                    self.pages.pop();
                    self.pages.push(page);
                }
                Err(error) => {
                    self.context.remark = Some(sentence(&format!("{error:#}")));
                    return Ok(());
                }
            }

            // The refresh will see all that has happened until now, the waiting mail included.
            self.refreshed_at = self.context.now();
            self.day_ends_at = self.context.hub().next_midnight();
            self.is_stale = false;
            self.read_mail(self.refreshed_at)?;
            self.has_mail = false;

            let user = self.context.user().clone();
            let page = self.pages.last_mut().expect(NEVER_EMPTY);
            let refresh = page.refresh(&mut self.context);
            step = self.io.wait_with_spinner(inbox, user, refresh).await?;
        }
    }

    /// Has the top page handle a key, which may wait for the hub.
    pub(super) async fn send_key_to_page(
        &mut self,
        key: Key,
        inbox: &mut Inbox,
    ) -> Result<anyhow::Result<PageStep>, Exit> {
        let user = self.context.user().clone();
        let page = self.pages.last_mut().expect(NEVER_EMPTY);
        let handling = page.key(&mut self.context, key);
        self.io.wait_with_spinner(inbox, user, handling).await
    }

    /// When the top page should load its data again. `None` if it has no reason to.
    pub(super) fn next_refresh_at(&self, now: Instant) -> Option<Instant> {
        let policy = self.top_page().refresh_policy()?;
        let seconds_left = self.context.hub().now().at.seconds_until(self.day_ends_at);
        let midnight = now + Duration::from_secs(seconds_left as u64);
        let for_changes = self.refresh_for_changes_at(policy, now);
        Some(for_changes.map_or(midnight, |due| due.min(midnight)))
    }

    fn refresh_for_changes_at(&self, policy: RefreshPolicy, now: Instant) -> Option<Instant> {
        if !self.is_stale && !self.has_mail {
            return None;
        }
        if self.has_mail && policy.shows_mail {
            return Some(now);
        }
        let due = self.refreshed_at + policy.min_interval;
        if let Some(max_idle) = policy.max_idle
            && due.max(now) > self.last_input_at + max_idle
        {
            return None;
        }
        Some(due)
    }

    /// Tells the top page that time has passed, and takes any steps that follow from it.
    pub(super) async fn tick(&mut self, now: Instant, inbox: &mut Inbox) -> Result<(), Exit> {
        loop {
            let (page, context) = self.top_page_and_context();
            let tick = page.tick(context, now);
            self.motion = tick.motion;

            if self
                .announcement
                .as_ref()
                .is_some_and(|shown| now >= shown.until)
            {
                self.announcement = None;
            }
            let announcement_ends = self.announcement.as_ref().map(|shown| shown.until);
            self.next_tick_at = [tick.due, announcement_ends].into_iter().flatten().min();

            if matches!(tick.step, PageStep::Stay) {
                return Ok(());
            }
            Box::pin(self.navigate(Ok(tick.step), inbox)).await?;
        }
    }
}
