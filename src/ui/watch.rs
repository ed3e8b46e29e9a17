//! Somebody else's run, live.

use super::board::{self, Viewer};
use super::cards;
use super::page::{Follow, Page, Step, Tick, Visit};
use super::parts::{self, BACK, HELP, is_back};
use crate::game::{Binding, Game, Status};
use crate::hub::Watching;
use crate::term::{Key, Role, Screen};
use async_trait::async_trait;
use std::time::{Duration, Instant};

/// How many runs `n` tries before it gives up.
const CANDIDATES: usize = 200;

struct Watch {
    watching: Watching,
    viewer: Viewer,
}

pub fn open(watching: Watching) -> Box<dyn Page> {
    Box::new(Watch { viewer: Viewer::new(watching.live.game), watching })
}

impl Watch {
    fn name(&self) -> String {
        self.watching.live.state().names[self.watching.seat].clone()
    }

    async fn hop(&mut self, visit: &Visit) -> anyhow::Result<Step> {
        let (mut others, name) = (visit.hub.listings(CANDIDATES), self.name());
        let after = others.iter().position(|other| other.name == name).map_or(0, |own| own + 1);
        others.rotate_left(after);
        for other in others.iter().filter(|other| other.watchable && other.name != name) {
            if let Ok(watching) = visit.hub.watch(&visit.visitor, &other.name).await {
                return Ok(Step::Swap(open(watching)));
            }
        }
        anyhow::bail!("there is nobody else to watch just now")
    }
}

#[async_trait]
impl Page for Watch {
    /// Stays with the player when they go on to another run.
    async fn refresh(&mut self, visit: &mut Visit) -> anyhow::Result<Step> {
        let name = self.name();
        if self.follows().is_some()
            && let Ok(next) = visit.hub.watch(&visit.visitor, &name).await
            && !std::sync::Arc::ptr_eq(&next.live, &self.watching.live)
        {
            return Ok(Step::Swap(open(next)));
        }
        Ok(Step::Stay)
    }

    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        match key {
            Key::Char('n') | Key::Tab => self.hop(visit).await,
            key if is_back(key) => Ok(Step::Back),
            key => {
                self.viewer.key(visit, key);
                Ok(Step::Stay)
            }
        }
    }

    fn tick(&mut self, visit: &mut Visit, now: Instant) -> Tick {
        if self.watching.live.state().minds_watchers() {
            visit.remark = Some(format!("{} no longer wants to be watched.", self.name()));
            return Tick { step: Step::Back, ..Tick::default() };
        }
        board::tick(&self.watching.live, now, false)
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, live, seat) = (&visit.look, &self.watching.live, self.watching.seat);
        let state = live.state();
        let name = &state.names[seat];
        if state.run.status() == Status::Paused {
            let what = if state.is_held(seat) { "has paused" } else { "has left, and may be back" };
            parts::card(
                screen,
                look,
                Role::Yellow,
                &live.title(),
                cards::prose(look, Role::Text, &format!("{name} {what}.")),
            );
        } else {
            self.viewer.draw(visit, &state, seat, false, screen);
        }
        if let Some(finish) = state.finish(seat) {
            let mut lines = cards::breakdown(look, finish);
            lines.extend([
                Default::default(),
                parts::span(look, Role::Muted, format!("Waiting for {name}'s next run.")).into(),
            ]);
            screen.dim(look);
            parts::card(screen, look, cards::verdict(finish).1, &format!("{name} · {}", live.title()), lines);
        }
        let status = format!("watching {name} · {}", live.title());
        parts::footer(screen, look, &[Binding::new("n", "next"), BACK, HELP], &status);
    }

    fn follows(&self) -> Option<Follow> {
        let state = self.watching.live.state();
        (state.is_over() || !state.is_held(self.watching.seat))
            .then_some(Follow { gap: Duration::from_secs(1), rests_after: None })
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.watching.live.game)
    }
}
