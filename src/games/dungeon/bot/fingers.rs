//! Turns what the bot means to do into inputs, which take a while to land.

use super::super::space::{Heading, Point, Side};
use super::habits::Scheme;
use crate::game::{Button, Controls, Input, Pointer, Spot, Stroke};
use crate::term::{Key, KeyEvent, KeyKind};
use std::collections::VecDeque;

/// In the order of [`Side::ALL`].
const WALK: [Key; 4] = [
    Key::Char('w'),
    Key::Char('d'),
    Key::Char('s'),
    Key::Char('a'),
];
const AIM: [Key; 4] = [Key::Up, Key::Right, Key::Down, Key::Left];
const STOP: Key = Key::Char('x');

pub struct Fingers {
    pub scheme: Scheme,
    /// Inputs on their way, each with the step at which it lands.
    pub sent: VecDeque<(u32, Input)>,
    /// The step at which what is sent now lands.
    pub lands: u32,
    /// There is no fight, and so time to stop before each turn.
    pub is_calm: bool,
    /// The way that it last meant to walk.
    pub course: Heading,
    /// The arrows that are down, or that was last tapped.
    aim: Heading,
    pointer: Option<Point>,
}

fn pulls(heading: Heading, side: Side) -> bool {
    let way = side.heading();
    way.0 * heading.0 + way.1 * heading.1 > 0
}

impl Fingers {
    pub fn new(scheme: Scheme) -> Self {
        Self {
            scheme,
            sent: VecDeque::new(),
            lands: 0,
            is_calm: true,
            course: Heading::NONE,
            aim: Heading::NONE,
            pointer: None,
        }
    }

    pub fn landed(&mut self, step: u32) -> Option<Input> {
        self.sent.front().filter(|(lands, _)| *lands <= step)?;
        self.sent.pop_front().map(|(_, input)| input)
    }

    fn key(&mut self, key: Key, kind: KeyKind) {
        self.sent
            .push_back((self.lands, Input::Key(KeyEvent::new(key, kind))));
    }

    pub fn tap(&mut self, key: Key) {
        self.key(key, KeyKind::Press);
    }

    pub fn is_tapping(&self, key: Key) -> bool {
        self.sent
            .iter()
            .any(|sent| sent.1 == Input::Key(KeyEvent::press(key)))
    }

    fn shift(&mut self, keys: [Key; 4], from: Heading, to: Heading) {
        let holds =
            self.scheme.has_releases() || keys == WALK && self.scheme.controls() == Controls::Held;
        for (key, side) in keys.into_iter().zip(Side::ALL) {
            match (holds, pulls(from, side), pulls(to, side)) {
                (false, _, true) | (true, false, true) => self.tap(key),
                (true, true, false) => self.key(key, KeyKind::Release),
                _ => {}
            }
        }
    }

    pub fn walk(&mut self, from: Heading, to: Heading) {
        let meant = std::mem::replace(&mut self.course, to);
        match to {
            _ if to == from && self.scheme != Scheme::Step => {}
            Heading::NONE if self.scheme == Scheme::Steer => self.tap(STOP),
            _ if matches!(self.scheme, Scheme::Repeats | Scheme::RepeatsAndStops) => {
                self.shift(WALK, meant, Heading::NONE);
                if to == Heading::NONE
                    || to == meant
                    || self.is_calm
                    || self.scheme == Scheme::RepeatsAndStops
                {
                    self.tap(STOP);
                }
                self.shift(WALK, Heading::NONE, to);
            }
            _ => self.shift(WALK, from, to),
        }
    }

    /// While the mind wanders, the fingers keep up their steps.
    pub fn carry_on(&mut self) {
        self.walk(self.course, self.course);
    }

    /// Attacks `target` from `from`, or stops. `is_firing` says whether the hero is seen to attack.
    pub fn aim(&mut self, from: Point, target: Option<Point>, is_firing: bool) {
        let way = target.map_or(Point::ZERO, |target| target - from);
        let heading = match self.scheme {
            Scheme::Mouse => return self.point(target),
            Scheme::Held => Heading::towards(way),
            _ if way.x.abs() > way.y.abs() => Heading(way.x.signum() as i8, 0),
            _ => Heading(0, way.y.signum() as i8),
        };
        let has_lapsed = !self.scheme.has_releases()
            && !is_firing
            && !AIM.iter().any(|&key| self.is_tapping(key));
        if heading != self.aim || has_lapsed {
            self.shift(AIM, self.aim, heading);
            self.aim = heading;
        }
    }

    fn point(&mut self, target: Option<Point>) {
        let (stroke, Point { x, y }) = match (std::mem::replace(&mut self.pointer, target), target)
        {
            (None, None) => return,
            (None, Some(at)) => (Stroke::Press, at),
            (Some(_), Some(at)) => (Stroke::Drag, at),
            (Some(at), None) => (Stroke::Release, at),
        };
        let pointer = Pointer {
            button: Button::Left,
            stroke,
            spot: Spot { x, y },
        };
        self.sent.push_back((self.lands, Input::Pointer(pointer)));
    }
}
