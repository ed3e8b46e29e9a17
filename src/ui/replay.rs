//! A recorded run, with pause, speed and seeking.

use super::board::{Sight, Viewer};
use super::page::{Motion, Page, Step, Tick, Visit};
use super::parts::{self, BACK, is_back};
use crate::game::{Binding, Game, Millis, clock_text};
use crate::hub::Replay;
use crate::term::{Key, Role, Screen};
use async_trait::async_trait;
use std::time::{Duration, Instant};

/// In quarters of the speed that it was played at.
const SPEEDS: [(u32, &str); 7] =
    [(1, "1/4×"), (2, "1/2×"), (4, "1×"), (8, "2×"), (16, "4×"), (32, "8×"), (64, "16×")];
const NORMAL: usize = 2;
const SKIP: Millis = 5000;
const LEAP: Millis = 30_000;

struct Player {
    replay: Replay,
    viewer: Viewer,
    position: Duration,
    speed: usize,
    /// When `position` was true, while it plays.
    rolling: Option<Instant>,
}

pub fn open(replay: Replay) -> Box<dyn Page> {
    Box::new(Player {
        viewer: Viewer::new(replay.game),
        replay,
        position: Duration::ZERO,
        speed: NORMAL,
        rolling: Some(Instant::now()),
    })
}

impl Player {
    fn at(&self) -> Millis {
        self.position.as_millis() as Millis
    }

    fn seek(&mut self, to: Millis) {
        self.position = Duration::from_millis(to.min(self.replay.length));
    }

    fn roll(&mut self, now: Instant) {
        if let Some(since) = self.rolling {
            self.position += now.saturating_duration_since(since) * SPEEDS[self.speed].0 / 4;
            self.rolling = Some(since.max(now));
        }
        if self.at() >= self.replay.length {
            self.seek(Millis::MAX);
            self.rolling = None;
        }
    }
}

#[async_trait]
impl Page for Player {
    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step> {
        let now = Instant::now();
        self.roll(now);
        let (at, length) = (self.at(), self.replay.length);
        match key {
            Key::Char(' ' | 'p') => {
                self.seek(if at == length { 0 } else { at });
                self.rolling = self.rolling.xor(Some(now));
            }
            Key::Char('h') | Key::Left => self.seek(at.saturating_sub(SKIP)),
            Key::Char('l') | Key::Right => self.seek(at + SKIP),
            Key::Char('H') | Key::PageUp => self.seek(at.saturating_sub(LEAP)),
            Key::Char('L') | Key::PageDown => self.seek(at + LEAP),
            Key::Char('g') | Key::Home => self.seek(0),
            Key::Char('G' | '$') | Key::End => self.seek(length),
            Key::Char(digit @ '0'..='9') => self.seek(length * Millis::from(digit as u8 - b'0') / 10),
            Key::Char('k' | '+' | '=') | Key::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Char('j' | '-') | Key::Down => self.speed = self.speed.saturating_sub(1),
            key if is_back(key) => return Ok(Step::Back),
            key => _ = self.viewer.key(visit, key),
        }
        Ok(Step::Stay)
    }

    fn tick(&mut self, _: &mut Visit, now: Instant) -> Tick {
        self.roll(now);
        let (at, Some(_)) = (self.at(), self.rolling) else { return Tick::default() };
        self.replay.projector.seek(at);
        let next = self
            .replay
            .projector
            .next_frame()
            .unwrap_or(Millis::MAX)
            .min(at - at % 1000 + 1000)
            .min(self.replay.length);
        let wait = Duration::from_millis(next).saturating_sub(self.position) * 4 / SPEEDS[self.speed].0;
        let motion = if self.replay.game.about().is_real_time() { Motion::Moving } else { Motion::Still };
        Tick { due: Some(now + wait), motion, ..Tick::default() }
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen) {
        let (look, at, Replay { game, projector, names, length, .. }) =
            (&visit.look, self.at(), &mut self.replay);
        let sight = Sight { now: at, seat: 0, playing: false, names, rivals: &[] };
        if let Err(error) = self
            .viewer
            .show(visit, sight, screen, |scene, screen| game.draw_frame(projector.seek(at), scene, screen))
        {
            parts::card(
                screen,
                look,
                Role::Red,
                "This replay is damaged",
                super::cards::prose(look, Role::Text, &error.to_string()),
            );
        }
        let (space, state) = match self.rolling {
            Some(_) => ("pause", SPEEDS[self.speed].1),
            None if at == *length => ("again", "end"),
            None => ("play", "paused"),
        };
        let who = if names.len() == 1 { &names[0] } else { "team" };
        let status = format!("{who} {}/{} {state}", clock_text(at), clock_text(*length));
        parts::footer(
            screen,
            look,
            &[Binding::new("Space", space), Binding::new("h/l", "seek"), Binding::new("j/k", "speed"), BACK],
            &status,
        );
    }

    fn interrupt(&mut self) {
        self.roll(Instant::now());
        self.rolling = None;
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.replay.game)
    }
}
