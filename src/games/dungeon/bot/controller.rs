//! Turns what the bot means to do into keys and clicks, which take a while to arrive.

use super::config::InputMethod;
use crate::game::{Button, Controls, GamePoint, Input, Pointer, PointerAction};
use crate::games::dungeon::space::{Heading, Point, Side};
use crate::term::{Key, KeyEvent, KeyKind};
use std::collections::VecDeque;

/// These two are in the order of [`Side::ALL`].
const WALK_KEYS: [Key; 4] = [
    Key::Char('w'),
    Key::Char('d'),
    Key::Char('s'),
    Key::Char('a'),
];
const AIM_KEYS: [Key; 4] = [Key::Up, Key::Right, Key::Down, Key::Left];
const STOP_KEY: Key = Key::Char('x');

struct PendingInput {
    arrival_step: u32,
    input: Input,
}

pub struct Controller {
    pub method: InputMethod,
    /// The oldest first.
    pending: VecDeque<PendingInput>,
    /// The step at which an input that is sent now arrives.
    pub arrival_step: u32,

    /// The way that it last meant to walk.
    pub course: Heading,
    /// The arrows that are down, or the one that was last tapped.
    aim: Heading,
    /// Where the left button is down.
    pointer: Option<Point>,
}

/// Whether the key of `side` is one of those that make up `heading`.
fn includes(heading: Heading, side: Side) -> bool {
    let Heading(x, y) = side.heading();
    x * heading.0 + y * heading.1 > 0
}

impl Controller {
    pub fn new(method: InputMethod) -> Self {
        Self {
            method,
            pending: VecDeque::new(),
            arrival_step: 0,

            course: Heading::NONE,
            aim: Heading::NONE,
            pointer: None,
        }
    }

    /// The oldest input, if it has arrived by `step`.
    pub fn take_arrived(&mut self, step: u32) -> Option<Input> {
        if self.pending.front()?.arrival_step > step {
            return None;
        }
        self.pending.pop_front().map(|pending| pending.input)
    }

    pub fn keys_arriving_at(&self, step: u32) -> impl Iterator<Item = KeyEvent> {
        self.pending
            .iter()
            .filter_map(move |pending| match pending.input {
                Input::Key(event) if pending.arrival_step == step => Some(event),
                _ => None,
            })
    }

    /// How many presses of `key` have yet to arrive.
    pub fn pending_taps(&self, key: Key) -> usize {
        let press = Input::Key(KeyEvent::press(key));
        self.pending
            .iter()
            .filter(|pending| pending.input == press)
            .count()
    }

    pub fn is_tap_pending(&self, key: Key) -> bool {
        self.pending_taps(key) > 0
    }

    fn send(&mut self, input: Input) {
        self.pending.push_back(PendingInput {
            arrival_step: self.arrival_step,
            input,
        });
    }

    pub fn tap(&mut self, key: Key) {
        self.send(Input::Key(KeyEvent::press(key)));
    }

    /// Taps a key that would stay down under the held controls.
    pub fn tap_and_release(&mut self, key: Key) {
        self.tap(key);
        if self.method.controls() == Controls::Held {
            self.send(Input::Key(KeyEvent::new(key, KeyKind::Release)));
        }
    }

    fn tap_heading(&mut self, keys: [Key; 4], heading: Heading) {
        for (key, side) in keys.into_iter().zip(Side::ALL) {
            if includes(heading, side) {
                self.tap(key);
            }
        }
    }

    /// Presses and releases keys so that those held change from one heading to another.
    fn change_held(&mut self, keys: [Key; 4], from: Heading, to: Heading) {
        for (key, side) in keys.into_iter().zip(Side::ALL) {
            let should_be_down = includes(to, side);
            if includes(from, side) != should_be_down {
                let kind = if should_be_down {
                    KeyKind::Press
                } else {
                    KeyKind::Release
                };
                self.send(Input::Key(KeyEvent::new(key, kind)));
            }
        }
    }

    /// Turns the hero to `wanted`. They are expected to be walking towards `expected` when the keys arrive.
    pub fn walk(&mut self, expected: Heading, wanted: Heading) {
        let previous = self.course;
        self.course = wanted;
        if wanted == expected && self.method != InputMethod::Step {
            return;
        }
        match self.method {
            InputMethod::Steer if wanted == Heading::NONE => self.tap(STOP_KEY),
            InputMethod::Steer | InputMethod::Step => self.tap_heading(WALK_KEYS, wanted),
            InputMethod::Held | InputMethod::Mouse => self.change_held(WALK_KEYS, expected, wanted),
            InputMethod::Repeats => {
                // Only keys that go down together make a diagonal, so each turn starts with all keys up.
                self.change_held(WALK_KEYS, previous, Heading::NONE);
                if wanted == Heading::NONE {
                    self.tap(STOP_KEY);
                }
                self.change_held(WALK_KEYS, Heading::NONE, wanted);
            }
        }
    }

    /// Goes on as before, which under the step controls takes another tap.
    pub fn keep_walking(&mut self) {
        self.walk(self.course, self.course);
    }

    /// Attacks `target` from `from`, or with no target stops attacking. `is_firing` is what the hero is seen to do.
    pub fn aim(&mut self, from: Point, target: Option<Point>, is_firing: bool) {
        if self.method == InputMethod::Mouse {
            self.point_at(target);
            return;
        }

        let offset = target.map_or(Point::ZERO, |target| target - from);
        if self.method.has_releases() {
            let heading = Heading::towards(offset);
            self.change_held(AIM_KEYS, self.aim, heading);
            self.aim = heading;
            return;
        }

        let heading = if offset.x.abs() > offset.y.abs() {
            Heading(offset.x.signum() as i8, 0)
        } else {
            Heading(0, offset.y.signum() as i8)
        };
        let has_stopped_firing =
            !is_firing && !AIM_KEYS.iter().any(|&key| self.is_tap_pending(key));
        if heading != self.aim || has_stopped_firing {
            self.tap_heading(AIM_KEYS, heading);
            self.aim = heading;
        }
    }

    fn point_at(&mut self, target: Option<Point>) {
        let (stroke, at) = match (self.pointer, target) {
            (None, None) => return,
            (None, Some(at)) => (PointerAction::Press, at),
            (Some(_), Some(at)) => (PointerAction::Drag, at),
            (Some(at), None) => (PointerAction::Release, at),
        };
        self.pointer = target;
        self.send(Input::Pointer(Pointer {
            button: Button::Left,
            action: stroke,
            spot: GamePoint { x: at.x, y: at.y },
        }));
    }
}
