//! Turns keys and the pointer into what a hero means to do at each step, under any of the three schemes.

use super::super::space::{Heading, Point, Side, TILE};
use crate::game::{Controls, Stroke};
use crate::term::{Key, KeyKind};

/// Two taps no more than this many steps apart make a diagonal; one key twice is the keyboard repeating.
const CHORD: u8 = 5;
/// How many steps one press walks for in the step scheme: about two thirds of a tile.
const STRIDE: u8 = 9;
/// How long a tapped attack or dodge waits until it can be made.
const PATIENCE: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Walk(Side),
    Aim(Side),
    /// Attack the way the hero faces.
    Ahead,
    Stop,
    Switch,
    Dodge,
    Ability,
    /// Use the active item.
    Use,
}

impl Command {
    pub fn of(key: Key) -> Option<Self> {
        Some(match key {
            Key::Up => Self::Aim(Side::Up),
            Key::Right => Self::Aim(Side::Right),
            Key::Down => Self::Aim(Side::Down),
            Key::Left => Self::Aim(Side::Left),
            Key::Tab => Self::Switch,
            Key::Enter => Self::Dodge,
            Key::Char(char) => match char.to_ascii_lowercase() {
                'w' => Self::Walk(Side::Up),
                'd' => Self::Walk(Side::Right),
                's' => Self::Walk(Side::Down),
                'a' => Self::Walk(Side::Left),
                ' ' => Self::Ahead,
                'x' => Self::Stop,
                'q' => Self::Switch,
                'e' => Self::Dodge,
                'f' => Self::Ability,
                'c' => Self::Use,
                _ => return None,
            },
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    pub side: Side,
    /// Steps left in which another tap counts as made together with this one.
    pub fresh: u8,
    pub repeated: bool,
}

/// The directions held on one hand. Of two opposite ones, the later counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    pub down: [bool; 4],
    pub heading: Heading,
}

impl Stick {
    fn set(&mut self, side: Side, down: bool) {
        if std::mem::replace(&mut self.down[side as usize], down) == down {
            return;
        }
        let wins = [side, side.opposite()]
            .into_iter()
            .find(|&side| self.down[side as usize]);
        let pull = wins.map_or(Heading::NONE, Side::heading);
        if side.is_upright() {
            self.heading.1 = pull.1;
        } else {
            self.heading.0 = pull.0;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hands {
    pub scheme: Controls,
    pub legs: Stick,
    pub arms: Stick,
    pub ahead: bool,
    pub tap: Option<Tap>,
    /// A walk that goes on by itself, and for how many steps.
    pub stride: (Heading, u8),
    /// An attack that is owed however briefly its key was down, and for how many more steps.
    pub owed: (Heading, u8),
    /// The place that the left button is down on, or last was.
    pub pointer: Point,
    pub pointing: bool,
    /// Like `owed`, for a click.
    pub clicked: u8,
    /// Steps for which a dodge is still wished for, and its way if the hero stands still.
    pub dodge: (u8, Point),
    /// Asked for since the last step.
    pub ability: bool,
    pub item: bool,
}

impl Hands {
    pub fn new(scheme: Controls) -> Self {
        Self {
            scheme,
            ..Self::default()
        }
    }

    pub fn take(&mut self, command: Command, kind: KeyKind, facing: Heading) {
        let down = kind != KeyKind::Release;
        match (self.scheme, command) {
            (Controls::Held, Command::Walk(side)) => {
                self.legs.set(side, down);
                if kind == KeyKind::Press {
                    self.stride = (self.legs.heading, 2);
                }
            }
            (Controls::Held, Command::Aim(side)) => {
                self.arms.set(side, down);
                if kind == KeyKind::Press {
                    self.owed = (self.arms.heading, PATIENCE);
                }
            }
            (Controls::Held, Command::Ahead) => {
                self.ahead = down;
                if kind == KeyKind::Press {
                    self.owed = (facing, PATIENCE);
                }
            }
            (_, Command::Dodge) if kind == KeyKind::Press => self.wish_dodge(facing.times(TILE)),
            (_, Command::Ability) => self.ability |= kind == KeyKind::Press,
            (_, Command::Use) => self.item |= kind == KeyKind::Press,
            _ if !down => {}
            (_, Command::Walk(side)) => self.tap(side),
            (_, Command::Aim(side)) if self.arms.heading != side.heading() => {
                self.arms.heading = side.heading();
                self.ahead = false;
                self.owed = (side.heading(), PATIENCE);
            }
            (_, Command::Ahead) if !self.ahead => {
                self.arms.heading = Heading::NONE;
                self.ahead = true;
                self.owed = (facing, PATIENCE);
            }
            (_, Command::Stop) => self.stop(),
            _ => {}
        }
    }

    pub fn wish_dodge(&mut self, way: Point) {
        self.dodge = (PATIENCE, way);
    }

    /// The left button. It takes over from an attack that the keys were keeping up.
    pub fn point(&mut self, stroke: Stroke, at: Point) {
        self.pointer = at;
        self.pointing = stroke != Stroke::Release;
        if stroke == Stroke::Press {
            self.clicked = PATIENCE;
            self.cease_fire();
        }
    }

    pub fn is_pointing(&self) -> bool {
        self.pointing || self.clicked > 0
    }

    fn cease_fire(&mut self) {
        if self.scheme != Controls::Held {
            self.arms.heading = Heading::NONE;
            self.ahead = false;
        }
    }

    pub fn stop(&mut self) {
        (self.legs, self.tap, self.stride) = Default::default();
    }

    fn tap(&mut self, side: Side) {
        let last = self.tap.filter(|tap| tap.fresh > 0);
        // Rolling from a repeating key to another is a turn, not a chord.
        let partner =
            last.filter(|tap| !tap.repeated && tap.side.is_upright() != side.is_upright());
        let heading = partner
            .map_or(Heading::NONE, |tap| tap.side.heading())
            .and(side.heading());
        self.tap = Some(Tap {
            side,
            fresh: CHORD + 1,
            repeated: last.is_some_and(|tap| tap.side == side),
        });
        match self.scheme {
            Controls::Step => self.stride = (heading, STRIDE),
            _ => self.legs.heading = heading,
        }
    }

    pub fn walk(&self) -> Heading {
        if self.legs.heading.is_some() || self.stride.1 == 0 {
            self.legs.heading
        } else {
            self.stride.0
        }
    }

    /// The way to attack from `at`, about a tile long.
    pub fn aim(&self, at: Point, facing: Heading) -> Option<Point> {
        let heading = match self.arms.heading {
            _ if self.is_pointing() => return Some((self.pointer - at).resized(TILE)),
            Heading::NONE if self.ahead => facing,
            Heading::NONE if self.owed.1 > 0 => self.owed.0,
            heading => heading,
        };
        heading.is_some().then(|| heading.times(TILE))
    }

    pub fn attacked(&mut self) {
        self.owed.1 = 0;
        self.clicked = 0;
    }

    pub fn has_wish(&self) -> bool {
        self.dodge.0 > 0 || self.ability || self.item
    }

    /// Ends a step. Without releases, fire is kept up only while there is something to fight.
    pub fn tick(&mut self, fighting: bool) {
        let fresh = self.tap.as_mut().map(|tap| &mut tap.fresh);
        let timers = [
            &mut self.stride.1,
            &mut self.owed.1,
            &mut self.clicked,
            &mut self.dodge.0,
        ];
        for timer in timers.into_iter().chain(fresh) {
            *timer = timer.saturating_sub(1);
        }
        if !fighting {
            self.cease_fire();
        }
    }
}
