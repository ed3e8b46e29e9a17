//! Somebody else's run, live.

use crate::game::{Game, Status};
use crate::hub::watch::{Watching, listings, watch};
use crate::term::{Key, Role};
use crate::ui::page::{Follow, Page, PageContext, Step, Tick};
use crate::ui::pages::profile;
use crate::ui::widgets::cards;
use crate::ui::widgets::frame::{Card, Frame, Need};
use crate::ui::widgets::shortcuts::{self, Hint, Shortcut, on};
use crate::ui::widgets::viewer::{self, Viewer};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Next,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<Do>; 3] = [
    on(Do::Next, 'n', "next"),
    on(Do::Profile, 'u', "player"),
    on(Do::Back, 'q', "back"),
];

/// How many runs `n` tries before it gives up.
const CANDIDATES: usize = 200;

struct Watch {
    watching: Watching,
    viewer: Viewer,
}

pub fn open(watching: Watching) -> Box<dyn Page> {
    Box::new(Watch {
        viewer: Viewer::new(watching.live.game),
        watching,
    })
}

impl Watch {
    fn name(&self) -> String {
        self.watching.live.state().names[self.watching.seat].clone()
    }

    async fn hop(&mut self, context: &PageContext) -> anyhow::Result<Step> {
        let mut others = listings(context.hub(), CANDIDATES);
        let name = self.name();
        let after = others
            .iter()
            .position(|other| other.name == name)
            .map_or(0, |own| own + 1);
        others.rotate_left(after);
        for other in others
            .iter()
            .filter(|other| other.watchable && other.name != name)
        {
            if let Ok(watching) = watch(context.user(), &other.name).await {
                return Ok(Step::Swap(open(watching)));
            }
        }
        anyhow::bail!("there is nobody else to watch just now")
    }
}

#[async_trait]
impl Page for Watch {
    /// Stays with the player when they go on to another run.
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        let name = self.name();
        if self.follows().is_some()
            && let Ok(next) = watch(context.user(), &name).await
            && !std::sync::Arc::ptr_eq(&next.live, &self.watching.live)
        {
            return Ok(Step::Swap(open(next)));
        }
        Ok(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        match if key == Key::Tab {
            Some(Do::Next)
        } else {
            shortcuts::action(&KEYS, key)
        } {
            Some(Do::Next) => self.hop(context).await,
            Some(Do::Profile) => Ok(profile::open_first_of(&self.name())),
            Some(Do::Back) => Ok(Step::Back),
            None => {
                self.viewer.key(context, key);
                Ok(Step::Stay)
            }
        }
    }

    fn tick(&mut self, context: &mut PageContext, now: Instant) -> Tick {
        if !self.watching.is_welcome() {
            context.remark = Some(format!("{} no longer wants to be watched.", self.name()));
            return Tick {
                step: Step::Back,
                ..Tick::default()
            };
        }
        viewer::tick(&self.watching.live, now)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let live = &self.watching.live;
        let seat = self.watching.seat;
        let mut card = Card::new(frame);
        let state = live.state();
        let name = &state.names[seat];
        if state.run.status() == Status::Paused {
            let what = if state.is_held(seat) {
                "has paused"
            } else {
                "has left, and may be back"
            };
            card.text(Need::Vital, Role::Text, &format!("{name} {what}."));
            card.draw(frame, Role::Yellow, &live.title());
        } else {
            self.viewer.draw(context, &state, seat, false, frame);
            if let Some(finish) = state.finish(seat) {
                cards::headline(&mut card, finish);
                card.text(
                    Need::Vital,
                    Role::Muted,
                    &format!("Waiting for {name}'s next run."),
                );
                frame.screen.dim(frame.look);
                card.draw(
                    frame,
                    cards::outcome_words(finish).1,
                    &format!("{name} · {}", live.title()),
                );
            }
        }
        frame.footer(
            &self.hints(context),
            &format!("watching {name} · {}", live.title()),
        );
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        shortcuts::hints(&KEYS, |_| true)
            .chain([Hint::new("?", "help")])
            .collect()
    }

    fn smallest(&self) -> Size {
        self.watching.live.game.about().smallest
    }

    fn follows(&self) -> Option<Follow> {
        let state = self.watching.live.state();
        (state.is_over() || !state.is_held(self.watching.seat)).then_some(Follow {
            gap: Duration::from_secs(1),
            shows_mail: false,
            rests_after: None,
        })
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.watching.live.game)
    }
}
