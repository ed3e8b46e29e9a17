//! The lesson that is written on the floor of a run's first room: how to walk, and the one thing to do next.

use super::canvas::Canvas;
use crate::game::{Controls, Keymap};
use crate::games::dungeon::frame::{DrawLayer, DungeonFrame, hue};
use crate::games::dungeon::space::COLUMNS;
use crate::term::Key;

/// The actions whose keys the lesson names.
#[rustfmt::skip]
const ACTIONS: [&str; 11] = [
    "up", "left", "down", "right", "attack-up", "attack-left", "attack-down", "attack-right",
    "attack", "stop", "switch",
];

/// How far down the room each line is, in quarters of a tile. They are below the heroes and the gifts.
const LINE_POSITIONS: [i32; 2] = [34, 36];

#[derive(Clone, Copy, PartialEq)]
enum NextStep {
    TakeGift,
    Leave,
    /// For heroes who do not attack by themselves.
    LearnToAttack,
}

/// All that the lesson's words depend on, so that a change can be noticed without spelling them.
#[derive(Clone, Copy, PartialEq)]
pub struct ControlsLesson {
    controls: Controls,
    next_step: NextStep,
    keys: [Option<Key>; ACTIONS.len()],
}

impl ControlsLesson {
    pub fn new(controls: Controls, frame: &DungeonFrame, keymap: &Keymap) -> Self {
        let next_step = if !frame.status.has_skills {
            NextStep::LearnToAttack
        } else if frame.layer(DrawLayer::Pickups).next().is_none() {
            NextStep::Leave
        } else {
            NextStep::TakeGift
        };
        Self {
            controls,
            next_step,
            keys: ACTIONS.map(|action| keymap.key_of(action)),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap) {
        let tile = canvas.scale.tile_pixels;
        let centre_x = COLUMNS as i32 * tile / 2;
        for (line, quarters) in self.lines().into_iter().zip(LINE_POSITIONS) {
            let line = keymap.fill_in_keys(line);
            canvas.text(centre_x, quarters * tile / 4, hue::GREY, &line);
        }
    }

    fn lines(&self) -> [&'static str; 2] {
        let walk = match self.controls {
            Controls::Held => "Hold {up} {left} {down} {right} to walk",
            Controls::Steer => "Tap {up} {left} {down} {right} to walk on, {stop} to stop",
            Controls::Step => "Press or hold {up} {left} {down} {right} to step",
        };
        let next_step = match self.next_step {
            NextStep::TakeGift => "Go up to an item, and {attack} takes it",
            NextStep::Leave => "Leave by a door, and find the boss",
            NextStep::LearnToAttack => {
                "{attack-up} {attack-left} {attack-down} {attack-right} attack, and {switch} switches weapon"
            }
        };
        [walk, next_step]
    }
}
