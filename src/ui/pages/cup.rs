//! A cup's live table, from which its rounds are played. It shows nothing of a deal, so it suits a projector.

mod form;
mod live_table;
mod runs;
mod view;
pub mod words;

pub use form::open as open_form;
pub use live_table::LiveTable;
pub use view::summary;

use crate::calendar::{MINUTE, Moment};
use crate::competition::Phase;
use crate::hub::cups::{self, CupView};
use crate::hub::play::PlayRequest;
use crate::store::{Cup, CupRow};
use crate::term::Key;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy, Tick};
use crate::ui::pages::play;
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use async_trait::async_trait;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CupAction {
    Play,
    Runs,
    Close,
    Leave,
    SitOut,
    Export,
    Back,
}

pub const KEYS: [Shortcut<CupAction>; 7] = [
    Shortcut(CupAction::Play, Key::Enter, "play"),
    on(CupAction::Runs, 'w', "watch"),
    on(CupAction::Close, 'x', "close"),
    on(CupAction::Leave, 'd', "leave"),
    on(CupAction::SitOut, 'o', "sit out"),
    on(CupAction::Export, 'e', "export"),
    on(CupAction::Back, 'q', "back"),
];

struct CupPage {
    live: LiveTable,
    /// Its row is the first of the table's that is in sight.
    scroll: Cursor,
    /// The furthest that it can scroll, as of the last frame.
    max_scroll: usize,
    /// What cannot be undone waits here for a yes.
    confirming: Option<CupAction>,
}

pub async fn open(context: &PageContext, cup: &Cup) -> anyhow::Result<Box<dyn Page>> {
    Ok(Box::new(CupPage {
        live: LiveTable::load(context.user(), cup, None).await?,
        scroll: Cursor::default(),
        max_scroll: 0,
        confirming: None,
    }))
}

/// The next round that the player has to play, or else the table.
pub async fn open_next_round(
    context: &PageContext,
    view: &CupView,
) -> anyhow::Result<Box<dyn Page>> {
    let Some(round) = view.to_play.first() else {
        return open(context, &view.cup).await;
    };
    let game = context.hub().game(&round.level.game)?;
    play::open(context.user(), game, PlayRequest::Round(round.id)).await
}

impl CupPage {
    fn view(&self) -> &CupView {
        &self.live.table.view
    }

    fn is_available(&self, action: CupAction, now: Moment) -> bool {
        let view = self.view();
        let has_ended = view.cup.schedule.has_ended(now);
        match action {
            CupAction::Play if view.is_member => !view.to_play.is_empty(),
            CupAction::Play => !has_ended,
            CupAction::Runs => self.live.table.rows.iter().any(CupRow::has_started),
            CupAction::Close => view.may_close && !has_ended,
            CupAction::Leave => view.is_member && !view.is_organiser && view.cup.club.is_none(),
            CupAction::SitOut => view.is_organiser && !view.to_play.is_empty(),
            CupAction::Export | CupAction::Back => true,
        }
    }

    fn question(&self) -> Option<String> {
        let question = match self.confirming? {
            CupAction::Close => format!("Close this cup for good? {}", words::grace()),
            CupAction::SitOut => "Give up your own tries, so that you can watch the others?".into(),
            _ => "Leave this cup? Your results stay in its table.".into(),
        };
        Some(question)
    }

    async fn perform(
        &mut self,
        context: &mut PageContext,
        action: CupAction,
    ) -> anyhow::Result<PageStep> {
        let user = context.user();
        let code = self.view().cup.code.to_string();
        match action {
            CupAction::Play => {
                let view = cups::join(user, &code).await?;
                Ok(PageStep::Swap(open_next_round(context, &view).await?))
            }
            CupAction::Runs => Ok(PageStep::Push(runs::open(self.live.clone()))),
            CupAction::Close => {
                cups::close(user, &code).await?;
                Ok(PageStep::Refresh)
            }
            CupAction::SitOut => {
                cups::sit_out(user, &code).await?;
                Ok(PageStep::Refresh)
            }
            CupAction::Leave => {
                cups::leave(user, &code).await?;
                Ok(PageStep::Back)
            }
            CupAction::Export => {
                let command = context
                    .hub()
                    .ssh_line(false, &format!("cup show {code} --csv"));
                let text = format!("For a spreadsheet:  {command}");
                context.leave_in_scrollback(text.clone());
                context.remark = Some(text);
                Ok(PageStep::Stay)
            }
            CupAction::Back => Ok(PageStep::Back),
        }
    }

    /// The earlier or later heat of a repeating cup that `key` turns to.
    fn heat_picked_by(&self, key: Key) -> Option<i64> {
        let heats = self.view().heat.number as usize + 1;
        let shown = self.live.table.heat.number as usize;
        let picked = shortcuts::cycle_tab(shown, heats, key)?;
        Some(picked as i64)
    }
}

#[async_trait]
impl Page for CupPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.live.refresh(context.user()).await?;
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if let Some(action) = self.confirming.take() {
            if matches!(key, Key::Char('y' | 'Y')) {
                return self.perform(context, action).await;
            }
            return Ok(PageStep::Stay);
        }
        if let Some(heat) = self.heat_picked_by(key) {
            // The latest is not pinned, so that the table goes on to the next when that opens.
            let pinned = (heat != self.view().heat.number).then_some(heat);
            self.live = LiveTable::load(context.user(), &self.view().cup, pinned).await?;
            return Ok(PageStep::Stay);
        }
        self.scroll.key(key, self.max_scroll + 1);
        match shortcuts::action(&KEYS, key) {
            Some(action) if !self.is_available(action, context.hub().now().at) => {}
            Some(action @ (CupAction::Close | CupAction::Leave | CupAction::SitOut)) => {
                self.confirming = Some(action);
            }
            Some(action) => return self.perform(context, action).await,
            None => {}
        }
        Ok(PageStep::Stay)
    }

    /// The countdown is in minutes, and in seconds for its last one.
    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        let Some(turns_at) = self.live.turns_at() else {
            return Tick::default();
        };
        let seconds_left = context.hub().now().at.seconds_until(turns_at);
        let wait = if seconds_left > MINUTE {
            seconds_left % MINUTE + 1
        } else {
            1
        };
        Tick {
            step: if seconds_left == 0 {
                PageStep::Refresh
            } else {
                PageStep::Stay
            },
            due: Some(now + Duration::from_secs(wait as u64)),
            ..Tick::default()
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let hidden_below = self.draw_table(context, frame);
        let status = match hidden_below {
            0 => String::new(),
            more => format!("↓ {more} more"),
        };
        frame.footer(&self.hints(context), &status);
        if let Some(question) = self.question() {
            frame.question(&question, &shortcuts::yes_or_no());
        }
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Cup")
    }

    fn hints(&self, context: &PageContext) -> Vec<KeyHint> {
        if self.confirming.is_some() {
            return shortcuts::yes_or_no();
        }
        let now = context.hub().now().at;
        let view = self.view();
        let mut hints: Vec<_> =
            shortcuts::hints(&KEYS, |action| self.is_available(action, now)).collect();
        if !view.is_member && view.phase != Phase::Open && self.is_available(CupAction::Play, now) {
            hints[0].label = "join".into();
        }
        if view.heat.number > 0 {
            hints.insert(0, KeyHint::new("h/l", "date"));
        }
        if self.max_scroll > 0 {
            hints.insert(0, KeyHint::new("j/k", "scroll"));
        }
        hints.push(KeyHint::help());
        hints
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(LiveTable::REFRESH_POLICY)
    }

    fn needs_no_keys(&self) -> bool {
        self.live.turns_at().is_some()
    }
}
