//! A recorded run, with pause, speed and seeking.

use crate::game::{Game, Millis, PauseCause, clock_text};
use crate::hub::replays::Replay;
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, ScreenMotion, Tick};
use crate::ui::pages::profile;
use crate::ui::widgets::frame::{Card, Frame, Priority};
use crate::ui::widgets::shortcuts::{self, KeyHint, Shortcut, on};
use crate::ui::widgets::viewer::{GameViewer, Viewpoint};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayAction {
    PlayOrPause,
    Challenge,
    Rewind,
    Forward,
    Slower,
    Faster,
    LongRewind,
    LongForward,
    Start,
    End,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<ReplayAction>; 12] = [
    on(ReplayAction::PlayOrPause, ' ', "pause"),
    on(ReplayAction::Challenge, 'a', "take on"),
    on(ReplayAction::Rewind, 'h', "back 5 s"),
    on(ReplayAction::Forward, 'l', "on 5 s"),
    on(ReplayAction::Slower, 'j', "slower"),
    on(ReplayAction::Faster, 'k', "faster"),
    on(ReplayAction::LongRewind, 'H', "back 30 s"),
    on(ReplayAction::LongForward, 'L', "on 30 s"),
    on(ReplayAction::Start, 'g', "to the start"),
    on(ReplayAction::End, 'G', "to the end"),
    on(ReplayAction::Profile, 'u', "the player"),
    on(ReplayAction::Back, 'q', "back"),
];

struct Speed {
    /// In quarters of the speed that the run was played at.
    quarters: u32,
    label: &'static str,
}

#[rustfmt::skip]
const SPEEDS: [Speed; 7] = [
    Speed { quarters: 1, label: "1/4×" },
    Speed { quarters: 2, label: "1/2×" },
    Speed { quarters: 4, label: "1×" },
    Speed { quarters: 8, label: "2×" },
    Speed { quarters: 16, label: "4×" },
    Speed { quarters: 32, label: "8×" },
    Speed { quarters: 64, label: "16×" },
];
/// An index into [`SPEEDS`].
const NORMAL_SPEED: usize = 2;
const SHORT_SEEK: Millis = 5000;
const LONG_SEEK: Millis = 30_000;
/// How much of a lost run its result screen replays.
const LAST_SECONDS: Millis = 7000;

struct ReplayPage {
    replay: Replay,
    viewer: GameViewer,
    /// Where it started playing, and starts again from the end.
    opened_at: Millis,
    position: Duration,
    speed_index: usize,
    /// When `position` was last brought up to date. `None` while paused.
    playing_since: Option<Instant>,
}

pub fn open(replay: Replay, now: Instant) -> Box<dyn Page> {
    open_at(replay, 0, now)
}

pub fn open_near_end(replay: Replay, now: Instant) -> Box<dyn Page> {
    let position = replay.length.saturating_sub(LAST_SECONDS);
    open_at(replay, position, now)
}

fn open_at(replay: Replay, position: Millis, now: Instant) -> Box<dyn Page> {
    Box::new(ReplayPage {
        viewer: GameViewer::new(replay.game),
        replay,
        opened_at: position,
        position: Duration::from_millis(position),
        speed_index: NORMAL_SPEED,
        playing_since: Some(now),
    })
}

/// The key in [`KEYS`] that an arrow, or another key that people try, stands for.
fn canonical_key(key: Key) -> Option<char> {
    let char = match key {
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
        _ => return None,
    };
    Some(char)
}

impl ReplayPage {
    fn is_at_end(&self) -> bool {
        self.position_millis() == self.replay.length
    }

    fn play_or_pause(&mut self, now: Instant) {
        let from = if self.is_at_end() {
            self.opened_at
        } else {
            self.position_millis()
        };
        self.seek(from);
        self.playing_since = match self.playing_since {
            Some(_) => None,
            None => Some(now),
        };
    }

    fn status(&self, is_narrow: bool) -> String {
        let who = match &self.replay.names[..] {
            _ if is_narrow => String::new(),
            [name] => format!("{name} "),
            _ => "team ".into(),
        };
        let state = match self.playing_since {
            Some(_) => SPEEDS[self.speed_index].label,
            None if self.is_at_end() => "end",
            None => "paused",
        };
        let position = clock_text(self.position_millis());
        format!("{who}{position}/{} {state}", clock_text(self.replay.length))
    }

    fn position_millis(&self) -> Millis {
        self.position.as_millis() as Millis
    }

    fn seek(&mut self, to: Millis) {
        self.position = Duration::from_millis(to.min(self.replay.length));
    }

    fn advance_to(&mut self, now: Instant) {
        if let Some(since) = self.playing_since {
            self.position +=
                now.saturating_duration_since(since) * SPEEDS[self.speed_index].quarters / 4;
            self.playing_since = Some(since.max(now));
        }
        if self.position_millis() >= self.replay.length {
            self.seek(Millis::MAX);
            self.playing_since = None;
        }
    }
}

#[async_trait]
impl Page for ReplayPage {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let now = context.now();
        self.advance_to(now);
        let at = self.position_millis();
        let length = self.replay.length;
        let Some(char) = canonical_key(key) else {
            return Ok(PageStep::Stay);
        };
        let Some(action) = shortcuts::action(&KEYS, Key::Char(char)) else {
            if let Some(tenths) = char.to_digit(10) {
                self.seek(length * Millis::from(tenths) / 10);
            } else {
                self.viewer.key(context, key);
            }
            return Ok(PageStep::Stay);
        };
        match action {
            ReplayAction::PlayOrPause => self.play_or_pause(now),
            ReplayAction::Rewind => self.seek(at.saturating_sub(SHORT_SEEK)),
            ReplayAction::Forward => self.seek(at + SHORT_SEEK),
            ReplayAction::LongRewind => self.seek(at.saturating_sub(LONG_SEEK)),
            ReplayAction::LongForward => self.seek(at + LONG_SEEK),
            ReplayAction::Start => self.seek(0),
            ReplayAction::End => self.seek(length),
            ReplayAction::Faster => self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1),
            ReplayAction::Slower => self.speed_index = self.speed_index.saturating_sub(1),
            ReplayAction::Challenge => {
                return Destination::Challenge(self.replay.record.run)
                    .open(context)
                    .await;
            }
            ReplayAction::Profile => {
                return Ok(profile::open_first_player(
                    self.replay.names.iter().map(String::as_str),
                ));
            }
            ReplayAction::Back => return Ok(PageStep::Back),
        }
        Ok(PageStep::Stay)
    }

    fn tick(&mut self, _: &mut PageContext, now: Instant) -> Tick {
        self.advance_to(now);
        if self.playing_since.is_none() {
            return Tick::default();
        }

        // The screen next changes with the recording's next frame, or with the clock in the footer.
        let at = self.position_millis();
        self.replay.reader.seek(at);
        let next_frame = self.replay.reader.next_frame().unwrap_or(Millis::MAX);
        let next_second = at - at % 1000 + 1000;
        let next_change = next_frame.min(next_second).min(self.replay.length);
        let recorded_wait = Duration::from_millis(next_change).saturating_sub(self.position);
        let wait = recorded_wait * 4 / SPEEDS[self.speed_index].quarters;

        let motion = if self.replay.game.spec().pace.moves_by_itself {
            ScreenMotion::Moving
        } else {
            ScreenMotion::Still
        };
        Tick {
            due: Some(now + wait),
            motion,
            ..Tick::default()
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let at = self.position_millis();
        let pause_charge = self.replay.pause_charge(at);
        let Replay {
            game,
            reader,
            names,
            ..
        } = &mut self.replay;
        let view = Viewpoint {
            now: at,
            pause_charge,
            names,
            ..Viewpoint::default()
        };
        let drawn = self.viewer.with_scene(context, view, |scene| {
            game.draw_frame(reader.seek(at), scene, frame.screen)
        });
        if let Err(error) = drawn {
            let mut card = Card::new(frame);
            card.text(Priority::Useful, Role::Text, &error.to_string());
            card.draw(frame, Role::Red, "This replay is damaged");
        }
        let status = self.status(frame.is_narrow());
        frame.footer(&self.hints(context), &status);
    }

    fn needs_no_keys(&self) -> bool {
        self.playing_since.is_some()
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Replay")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        for shortcut in &KEYS {
            match shortcut.action() {
                ReplayAction::PlayOrPause if self.playing_since.is_none() => {
                    let label = if self.is_at_end() { "again" } else { "play" };
                    hints.push(shortcut.hint_labelled(label));
                }
                ReplayAction::Back => {
                    hints.push(KeyHint::new("0-9", "to that tenth"));
                    hints.push(shortcut.hint());
                }
                _ => hints.push(shortcut.hint()),
            }
        }
        hints.push(KeyHint::help());
        hints
    }

    fn min_size(&self) -> Size {
        self.replay.game.spec().min_size
    }

    fn interrupt(&mut self, context: &mut PageContext, _: PauseCause) {
        self.advance_to(context.now());
        self.playing_since = None;
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.replay.game)
    }
}
