//! Somebody else's run, live.

use crate::game::{Game, RunStatus};
use crate::hub::RunState;
use crate::hub::watch::{WatchHandle, listings, watch};
use crate::term::{Key, Role};
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy, Tick};
use crate::ui::pages::profile;
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::{Card, Frame, Priority};
use crate::ui::widgets::shortcuts::{self, KeyHint, Shortcut, on};
use crate::ui::widgets::viewer::{self, GameViewer};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WatchAction {
    Next,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<WatchAction>; 3] = [
    on(WatchAction::Next, 'n', "next"),
    on(WatchAction::Profile, 'u', "player"),
    on(WatchAction::Back, 'q', "back"),
];

/// How many runs `n` looks through for somebody else to watch.
const MAX_RUNS_SEARCHED: usize = 200;

struct WatchPage {
    handle: WatchHandle,
    viewer: GameViewer,
}

pub fn open(handle: WatchHandle) -> Box<dyn Page> {
    Box::new(WatchPage {
        viewer: GameViewer::new(handle.run.game),
        handle,
    })
}

impl WatchPage {
    fn player_name(&self) -> String {
        self.handle
            .run
            .view(|state| state.name(self.handle.seat).to_string())
    }

    fn has_player_gone(&self) -> bool {
        self.handle
            .run
            .view(|state| state.is_over() || !state.is_held(self.handle.seat))
    }

    /// Goes on to the next player in the list who may be watched, and from its end to its start.
    async fn watch_next(&mut self, context: &PageContext) -> anyhow::Result<PageStep> {
        let name = self.player_name();
        let mut players = listings(context.hub(), MAX_RUNS_SEARCHED);
        if let Some(current) = players.iter().position(|player| player.name == name) {
            players.rotate_left(current + 1);
        }
        for player in players {
            if player.watchable
                && player.name != name
                && let Ok(handle) = watch(context.user(), &player.name).await
            {
                return Ok(PageStep::Swap(open(handle)));
            }
        }
        anyhow::bail!("there is nobody else to watch just now")
    }

    fn draw_run(&mut self, context: &PageContext, state: &RunState, frame: &mut Frame) {
        let seat = self.handle.seat;
        let mut card = Card::new(frame);

        // A paused world is not shown, or a player could study their puzzle from a second screen.
        if state.run.status() == RunStatus::Paused {
            let what = if state.is_held(seat) {
                "has paused"
            } else {
                "has left, and may be back"
            };
            card.text(
                Priority::Vital,
                Role::Text,
                &format!("{} {what}.", state.name(seat)),
            );
            card.draw(frame, Role::Yellow, &self.handle.run.title());
            return;
        }

        self.viewer.draw(context, state, seat, false, frame);
        if let Some(result) = state.result(seat) {
            let name = state.name(seat);
            let (_, role) = cards::outcome_words(result);
            cards::add_headline(&mut card, result);
            card.text(
                Priority::Vital,
                Role::Muted,
                &format!("Waiting for {name}'s next run."),
            );
            frame.screen.dim(frame.look);
            card.draw(
                frame,
                role,
                &format!("{name} · {}", self.handle.run.title()),
            );
        }
    }
}

#[async_trait]
impl Page for WatchPage {
    /// Stays with the player when they go on to another run.
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let name = self.player_name();
        if self.has_player_gone()
            && let Ok(next) = watch(context.user(), &name).await
            && !Arc::ptr_eq(&next.run, &self.handle.run)
        {
            return Ok(PageStep::Swap(open(next)));
        }
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let action = match key {
            Key::Tab => Some(WatchAction::Next),
            _ => shortcuts::action(&KEYS, key),
        };
        match action {
            Some(WatchAction::Next) => self.watch_next(context).await,
            Some(WatchAction::Profile) => Ok(profile::open_entrant(&self.player_name())),
            Some(WatchAction::Back) => Ok(PageStep::Back),
            None => {
                self.viewer.key(context, key);
                Ok(PageStep::Stay)
            }
        }
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        if !self.handle.is_allowed() {
            context.remark = Some(format!(
                "{} no longer wants to be watched.",
                self.player_name()
            ));
            return Tick {
                step: PageStep::Back,
                ..Tick::default()
            };
        }
        viewer::tick(&self.handle.run, now)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let run = self.handle.run.clone();
        let status = run.view(|state| {
            self.draw_run(context, state, frame);
            let name = &self.viewer.names(state)[self.handle.seat];
            format!("watching {name} · {}", run.title())
        });
        frame.footer(&self.hints(context), &status);
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Watching")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let mut hints: Vec<_> = shortcuts::hints(&KEYS, |_| true).collect();
        hints.push(KeyHint::help());
        hints
    }

    fn needs_no_keys(&self) -> bool {
        let run = &self.handle.run;
        run.view(|state| state.run.status().is_running())
    }

    fn min_size(&self) -> Size {
        self.handle.run.game.spec().min_size
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        if !self.has_player_gone() {
            return None;
        }
        Some(RefreshPolicy {
            min_interval: Duration::from_secs(1),
            shows_mail: false,
            max_idle: None,
        })
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.handle.run.game)
    }
}
