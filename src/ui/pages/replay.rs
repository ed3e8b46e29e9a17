//! A recorded run, with pause, speed and seeking.

use crate::game::{Game, Millis, PauseCause, clock_text};
use crate::hub::replays::Replay;
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Motion, Page, PageContext, Step, Tick};
use crate::ui::pages::profile;
use crate::ui::widgets::frame::{Card, Frame, Need};
use crate::ui::widgets::shortcuts::{self, Hint, Shortcut, on};
use crate::ui::widgets::viewer::{Viewer, Viewpoint};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Play,
    Challenge,
    Rewind,
    Forward,
    Slower,
    Faster,
    LeapBack,
    LeapOn,
    Start,
    End,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<Do>; 12] = [
    on(Do::Play, ' ', "pause"),
    on(Do::Challenge, 'a', "take on"),
    on(Do::Rewind, 'h', "back 5 s"),
    on(Do::Forward, 'l', "on 5 s"),
    on(Do::Slower, 'j', "slower"),
    on(Do::Faster, 'k', "faster"),
    on(Do::LeapBack, 'H', "back 30 s"),
    on(Do::LeapOn, 'L', "on 30 s"),
    on(Do::Start, 'g', "to the start"),
    on(Do::End, 'G', "to the end"),
    on(Do::Profile, 'u', "the player"),
    on(Do::Back, 'q', "back"),
];

/// In quarters of the speed that it was played at.
const SPEEDS: [(u32, &str); 7] = [
    (1, "1/4×"),
    (2, "1/2×"),
    (4, "1×"),
    (8, "2×"),
    (16, "4×"),
    (32, "8×"),
    (64, "16×"),
];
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

pub fn open(replay: Replay, now: Instant) -> Box<dyn Page> {
    Box::new(Player {
        viewer: Viewer::new(replay.game),
        replay,
        position: Duration::ZERO,
        speed: NORMAL,
        rolling: Some(now),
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
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let now = context.now();
        self.roll(now);
        let at = self.at();
        let length = self.replay.length;
        let letter = match key {
            Key::Char('p') => ' ',
            Key::Left => 'h',
            Key::Right => 'l',
            Key::Down | Key::Char('-') => 'j',
            Key::Up | Key::Char('+' | '=') => 'k',
            Key::PageUp => 'H',
            Key::PageDown => 'L',
            Key::Home => 'g',
            Key::End | Key::Char('$') => 'G',
            Key::Esc => 'q',
            Key::Char(char) => char,
            _ => return Ok(Step::Stay),
        };
        match (
            shortcuts::action(&KEYS, Key::Char(letter)),
            letter.to_digit(10),
        ) {
            (Some(Do::Play), _) => {
                self.seek(if at == length { 0 } else { at });
                self.rolling = self.rolling.xor(Some(now));
            }
            (Some(Do::Rewind), _) => self.seek(at.saturating_sub(SKIP)),
            (Some(Do::Forward), _) => self.seek(at + SKIP),
            (Some(Do::LeapBack), _) => self.seek(at.saturating_sub(LEAP)),
            (Some(Do::LeapOn), _) => self.seek(at + LEAP),
            (Some(Do::Start), _) => self.seek(0),
            (Some(Do::End), _) => self.seek(length),
            (Some(Do::Faster), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Some(Do::Slower), _) => self.speed = self.speed.saturating_sub(1),
            (Some(Do::Challenge), _) => {
                return Destination::Challenge(self.replay.record.run)
                    .go(context)
                    .await;
            }
            (Some(Do::Profile), _) => {
                return Ok(profile::open_first_of(&self.replay.names.join("+")));
            }
            (Some(Do::Back), _) => return Ok(Step::Back),
            (None, Some(tenths)) => self.seek(length * Millis::from(tenths) / 10),
            (None, None) => _ = self.viewer.key(context, key),
        }
        Ok(Step::Stay)
    }

    fn tick(&mut self, _: &mut PageContext, now: Instant) -> Tick {
        self.roll(now);
        let (at, Some(_)) = (self.at(), self.rolling) else {
            return Tick::default();
        };
        self.replay.reader.seek(at);
        let next = self
            .replay
            .reader
            .next_frame()
            .unwrap_or(Millis::MAX)
            .min(at - at % 1000 + 1000)
            .min(self.replay.length);
        let wait =
            Duration::from_millis(next).saturating_sub(self.position) * 4 / SPEEDS[self.speed].0;
        let motion = if self.replay.game.about().is_real_time() {
            Motion::Moving
        } else {
            Motion::Still
        };
        Tick {
            due: Some(now + wait),
            motion,
            ..Tick::default()
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let at = self.at();
        let Replay {
            game,
            reader,
            names,
            length,
            ..
        } = &mut self.replay;
        let view = Viewpoint {
            now: at,
            names,
            ..Viewpoint::default()
        };
        if let Err(error) = self.viewer.scene(context, view, |scene| {
            game.draw_frame(reader.seek(at), scene, frame.screen)
        }) {
            let mut card = Card::new(frame);
            card.text(Need::Useful, Role::Text, &error.to_string());
            card.draw(frame, Role::Red, "This replay is damaged");
        }
        let state = match self.rolling {
            Some(_) => SPEEDS[self.speed].1,
            None if at == *length => "end",
            None => "paused",
        };
        let who = if frame.is_narrow() {
            String::new()
        } else if let [name] = &names[..] {
            format!("{name} ")
        } else {
            "team ".into()
        };
        let status = format!("{who}{}/{} {state}", clock_text(at), clock_text(*length));
        frame.footer(&self.hints(context), &status);
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let mut hints: Vec<_> = shortcuts::hints(&KEYS, |_| true)
            .chain([Hint::new("?", "help")])
            .collect();
        hints.insert(hints.len() - 2, Hint::new("0-9", "to that tenth"));
        if self.rolling.is_none() {
            hints[0].does = if self.at() == self.replay.length {
                "again"
            } else {
                "play"
            }
            .into();
        }
        hints
    }

    fn smallest(&self) -> Size {
        self.replay.game.about().smallest
    }

    fn interrupt(&mut self, context: &mut PageContext, _: PauseCause) {
        self.roll(context.now());
        self.rolling = None;
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.replay.game)
    }
}
