//! Turns keys and the pointer into what a hero means to do at each step.
//!
//! There are three control schemes, because most terminals never report that a key was released:
//!
//! - Held: releases are known, so the hero walks and attacks while a key is down.
//! - Steer: a press sets a direction, which is kept until another press or the stop key.
//! - Step: a press walks a short way, and auto-repeat keeps the hero going.

use super::super::space::{Heading, Point, Side, TILE};
use crate::game::{Controls, PointerAction};
use crate::term::{Key, KeyKind};

/// Two taps no more than this many steps apart make a diagonal; one key twice is the keyboard repeating.
const CHORD_STEPS: u8 = 5;
/// How many steps one press walks for in the step scheme: about two thirds of a tile.
const STEPS_PER_TAP: u8 = 9;
/// In the held scheme, a key that is released before the next step still walks this long.
const MIN_WALK_STEPS: u8 = 2;
/// How long an attack or a dodge that cannot be made yet is remembered.
const BUFFER_STEPS: u8 = 12;

/// A value that expires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timed<T> {
    pub value: T,
    pub steps_left: u8,
}

impl<T> Timed<T> {
    pub fn new(value: T, steps_left: u8) -> Self {
        Self { value, steps_left }
    }

    pub fn is_live(&self) -> bool {
        self.steps_left > 0
    }

    fn tick(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
    }
}

/// What a key asks of the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeroCommand {
    Walk(Side),
    Aim(Side),
    /// Take the offer that is in reach, or else attack the way the hero faces.
    AttackAhead,
    Stop,
    Switch,
    Dodge,
    Ability,
    /// Use the active item.
    UseItem,
}

impl HeroCommand {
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
                ' ' => Self::AttackAhead,
                'x' => Self::Stop,
                'q' => Self::Switch,
                'e' => Self::Dodge,
                'f' => Self::Ability,
                'c' => Self::UseItem,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// The last press of a walking key, in a scheme without releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    pub side: Side,
    /// Steps left in which another tap counts as made together with this one.
    pub chord_steps: u8,
    /// It followed a press of the same key, so it is probably auto-repeat.
    pub repeated: bool,
}

/// The state of four direction keys. Of two opposite ones, the later counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectionKeys {
    /// Indexed by [`Side`].
    pub down: [bool; 4],
    pub heading: Heading,
}

impl DirectionKeys {
    fn set(&mut self, side: Side, is_down: bool) {
        if self.down[side as usize] == is_down {
            return;
        }
        self.down[side as usize] = is_down;

        let heading = if is_down {
            side.heading()
        } else if self.down[side.opposite() as usize] {
            side.opposite().heading()
        } else {
            Heading::NONE
        };
        if side.is_vertical() {
            self.heading.1 = heading.1;
        } else {
            self.heading.0 = heading.0;
        }
    }
}

/// What a player's inputs so far ask of their hero. Inputs change it, and each step reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    pub scheme: Controls,
    pub walk_keys: DirectionKeys,
    pub aim_keys: DirectionKeys,
    /// Attack the way that the hero faces.
    pub attacks_ahead: bool,
    pub tap: Option<Tap>,
    /// A walk that goes on with no key down.
    pub timed_walk: Timed<Heading>,
    /// An attack to make once the weapon is ready, however briefly its key was down.
    pub buffered_attack: Timed<Heading>,
    /// The place that the left button is down on, or last was.
    pub pointer: Point,
    /// The left button is down.
    pub pointing: bool,
    /// Steps left of a buffered attack towards `pointer`.
    pub buffered_click: u8,
    /// A dodge to make once it is ready, and its direction if the hero stands still.
    pub buffered_dodge: Timed<Point>,
    /// The ability was asked for since the last step.
    pub wants_ability: bool,
    /// The active item was asked for since the last step.
    pub wants_item: bool,
}

impl Intent {
    pub fn new(scheme: Controls) -> Self {
        Self {
            scheme,
            ..Self::default()
        }
    }

    pub fn apply(&mut self, command: HeroCommand, kind: KeyKind, facing: Heading) {
        let is_press = kind == KeyKind::Press;
        match command {
            HeroCommand::Dodge if is_press => self.request_dodge(facing.with_length(TILE)),
            HeroCommand::Ability if is_press => self.wants_ability = true,
            HeroCommand::UseItem if is_press => self.wants_item = true,
            HeroCommand::Stop if kind != KeyKind::Release => self.stop(),
            _ if self.scheme == Controls::Held => self.apply_held(command, kind, facing),
            _ if kind != KeyKind::Release => self.apply_tapped(command, facing),
            _ => {}
        }
    }

    /// Walking and attacking, in the scheme that has releases.
    fn apply_held(&mut self, command: HeroCommand, kind: KeyKind, facing: Heading) {
        let is_down = kind != KeyKind::Release;
        let is_press = kind == KeyKind::Press;
        match command {
            HeroCommand::Walk(side) => {
                self.walk_keys.set(side, is_down);
                if is_press {
                    self.timed_walk = Timed::new(self.walk_keys.heading, MIN_WALK_STEPS);
                }
            }
            HeroCommand::Aim(side) => {
                self.aim_keys.set(side, is_down);
                if is_press {
                    self.buffered_attack = Timed::new(self.aim_keys.heading, BUFFER_STEPS);
                }
            }
            HeroCommand::AttackAhead => {
                self.attacks_ahead = is_down;
                if is_press {
                    self.buffered_attack = Timed::new(facing, BUFFER_STEPS);
                }
            }
            _ => {}
        }
    }

    /// Walking and attacking, in the schemes without releases.
    fn apply_tapped(&mut self, command: HeroCommand, facing: Heading) {
        match command {
            HeroCommand::Walk(side) => self.tap(side),
            HeroCommand::Aim(side) if self.aim_keys.heading != side.heading() => {
                self.aim_keys.heading = side.heading();
                self.attacks_ahead = false;
                self.buffered_attack = Timed::new(side.heading(), BUFFER_STEPS);
            }
            HeroCommand::AttackAhead if !self.attacks_ahead => {
                self.aim_keys.heading = Heading::NONE;
                self.attacks_ahead = true;
                self.buffered_attack = Timed::new(facing, BUFFER_STEPS);
            }
            _ => {}
        }
    }

    pub fn request_dodge(&mut self, direction: Point) {
        self.buffered_dodge = Timed::new(direction, BUFFER_STEPS);
    }

    /// The left button. It takes over from an attack that the keys were keeping up.
    pub fn point(&mut self, stroke: PointerAction, at: Point) {
        self.pointer = at;
        self.pointing = stroke != PointerAction::Release;
        if stroke == PointerAction::Press {
            self.buffered_click = BUFFER_STEPS;
            self.cease_fire();
        }
    }

    pub fn is_pointing(&self) -> bool {
        self.pointing || self.buffered_click > 0
    }

    fn cease_fire(&mut self) {
        if self.scheme != Controls::Held {
            self.aim_keys.heading = Heading::NONE;
            self.attacks_ahead = false;
        }
    }

    /// Stops walking.
    pub fn stop(&mut self) {
        self.walk_keys = DirectionKeys::default();
        self.tap = None;
        self.timed_walk = Timed::default();
    }

    fn tap(&mut self, side: Side) {
        let recent = self.tap.filter(|tap| tap.chord_steps > 0);
        let mut heading = side.heading();
        // Rolling from a repeating key to another is a turn, not a diagonal.
        if let Some(recent) = recent
            && !recent.repeated
            && recent.side.is_vertical() != side.is_vertical()
        {
            heading = heading.combined_with(recent.side.heading());
        }

        self.tap = Some(Tap {
            side,
            chord_steps: CHORD_STEPS + 1,
            repeated: recent.is_some_and(|tap| tap.side == side),
        });
        if self.scheme == Controls::Step {
            self.timed_walk = Timed::new(heading, STEPS_PER_TAP);
        } else {
            self.walk_keys.heading = heading;
        }
    }

    pub fn walk(&self) -> Heading {
        if !self.walk_keys.heading.is_some() && self.timed_walk.is_live() {
            self.timed_walk.value
        } else {
            self.walk_keys.heading
        }
    }

    /// The direction in which to attack from `at`, about a tile long.
    pub fn aim(&self, at: Point, facing: Heading) -> Option<Point> {
        if self.is_pointing() {
            return Some((self.pointer - at).resized(TILE));
        }
        let heading = match self.aim_keys.heading {
            Heading::NONE if self.attacks_ahead => facing,
            Heading::NONE if self.buffered_attack.is_live() => self.buffered_attack.value,
            heading => heading,
        };
        heading.is_some().then(|| heading.with_length(TILE))
    }

    pub fn clear_buffered_attack(&mut self) {
        self.buffered_attack.steps_left = 0;
        self.buffered_click = 0;
    }

    /// Whether a dodge, the ability or the active item is asked for.
    pub fn has_request(&self) -> bool {
        self.buffered_dodge.is_live() || self.wants_ability || self.wants_item
    }

    /// Ends a step. Without releases, an attack goes on only while `keeps_attacking` says so.
    pub fn tick(&mut self, keeps_attacking: bool) {
        self.timed_walk.tick();
        self.buffered_attack.tick();
        self.buffered_dodge.tick();
        self.buffered_click = self.buffered_click.saturating_sub(1);
        self.age_tap();
        if !keeps_attacking {
            self.cease_fire();
        }
    }

    /// Called at frozen steps too, or any two taps in them would make a diagonal.
    pub fn age_tap(&mut self) {
        if let Some(tap) = &mut self.tap {
            tap.chord_steps = tap.chord_steps.saturating_sub(1);
        }
    }
}
