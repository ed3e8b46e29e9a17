//! What each input does to a crawl.

use super::super::content::balance::{LONGEST_REWIND, SECOND};
use super::super::space::Point;
use super::crawl::{Crawl, Herald};
use super::hero::Hero;
use super::intent::{Command, Hands};
use crate::game::{Button, Input, Pointer, Reply, Seat, Stroke};
use crate::term::{Key, KeyEvent, KeyKind};

impl Crawl {
    pub fn hear(&mut self, seat: Seat, input: Input) -> Reply {
        let is_classic = self.descent.level.is_classic();
        let is_stalled = self.heroes.len() > 1 && !self.heroes.iter().any(Hero::is_active);
        let Some(hero) = self.heroes.get_mut(seat) else {
            return Reply::Ignored;
        };
        match input {
            Input::Key(event) => return press(hero, event, is_classic),
            Input::Pointer(pointer) => return point(hero, pointer, is_classic),
            Input::Controls(scheme) => hero.hands = Hands::new(scheme),
            Input::Halt => hero.hands = Hands::new(hero.hands.scheme),
            Input::Away if hero.away.is_none() => {
                hero.away = Some(0);
                hero.hands = Hands::new(hero.hands.scheme);
            }
            Input::Back if hero.away.is_some() => {
                hero.away = None;
                if is_stalled
                    && hero.stands()
                    && self.fight.is_on()
                    && self.hold == 0
                    && self.finish.is_none()
                {
                    self.announce(Herald::Ready);
                }
            }
            Input::Lag(ping) if ping != hero.ping => {
                let steps = (u32::from(ping) * u32::from(SECOND) + 500) / 1000;
                hero.ping = ping;
                hero.rewind = if is_classic {
                    0
                } else {
                    steps.min(LONGEST_REWIND.into()) as u8
                };
            }
            _ => return Reply::Ignored,
        }
        Reply::Used
    }
}

fn press(hero: &mut Hero, event: KeyEvent, is_classic: bool) -> Reply {
    let before = hero.hands;
    let is_press = event.kind == KeyKind::Press;
    let exists = |command: &Command| {
        !is_classic || !matches!(command, Command::Dodge | Command::Ability | Command::Use)
    };
    match Command::of(event.key).filter(exists) {
        _ if event.pasted => {}
        None if is_press => {
            return if event.key == Key::Esc {
                Reply::Pause
            } else {
                Reply::Unknown
            };
        }
        Some(Command::Switch) if is_press => {
            hero.is_close = !hero.is_close;
            hero.attack.1 = 0;
            return Reply::Used;
        }
        Some(Command::Ability | Command::Use) if !hero.stands() => {}
        Some(command) => hero.hands.take(command, event.kind, hero.facing),
        None => {}
    }
    if hero.hands == before {
        Reply::Ignored
    } else {
        Reply::Used
    }
}

fn point(
    hero: &mut Hero,
    Pointer {
        button,
        stroke,
        spot,
    }: Pointer,
    is_classic: bool,
) -> Reply {
    let before = hero.hands;
    let at = Point::new(spot.x, spot.y).clamped();
    match button {
        Button::Left => hero.hands.point(stroke, at),
        Button::Right if stroke == Stroke::Press && !is_classic => {
            hero.hands.wish_dodge(at - hero.at)
        }
        // With both buttons down, a terminal may report the drag under either.
        Button::Right if stroke == Stroke::Drag && hero.hands.pointing => {
            hero.hands.point(stroke, at)
        }
        Button::Right => {}
    }
    if hero.hands == before {
        Reply::Ignored
    } else {
        Reply::Used
    }
}
