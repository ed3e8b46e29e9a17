//! The lesson in the controls that is written on the floor of a run's first room.

use super::canvas::Canvas;
use crate::game::{Controls, Keymap};
use crate::games::dungeon::frame::hue;
use crate::games::dungeon::space::COLUMNS;
use crate::term::Key;

/// The actions whose keys the lesson names.
#[rustfmt::skip]
const ACTIONS: [&str; 12] = [
    "up", "left", "down", "right", "attack-up", "attack-left", "attack-down", "attack-right",
    "stop", "switch", "dodge", "ability",
];

/// How far down the room each line is, in quarters of a tile. The gap is where the heroes start.
const LINE_POSITIONS: [i32; 5] = [8, 12, 14, 30, 34];

/// All that the lesson's words depend on, so that a change can be noticed without spelling them.
#[derive(Clone, Copy, PartialEq)]
pub struct ControlsLesson {
    controls: Controls,
    has_skills: bool,
    keys: [Option<Key>; ACTIONS.len()],
}

impl ControlsLesson {
    pub fn new(controls: Controls, has_skills: bool, keymap: &Keymap) -> Self {
        Self {
            controls,
            has_skills,
            keys: ACTIONS.map(|action| keymap.key_of(action)),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap) {
        let tile = canvas.scale.tile_pixels;
        let centre_x = COLUMNS as i32 * tile / 2;
        for (line, quarters) in self.lines(keymap).iter().zip(LINE_POSITIONS) {
            canvas.text(centre_x, quarters * tile / 4, hue::GREY, line);
        }
    }

    /// In the player's own keys.
    fn lines(&self, keymap: &Keymap) -> [String; 5] {
        let walk = match self.controls {
            Controls::Held => "Hold {up} {left} {down} {right} to move; {stop} stops at once",
            Controls::Steer => "Tap {up} {left} {down} {right} to walk on, {stop} to stop",
            Controls::Step => "Press or hold {up} {left} {down} {right} to step",
        };

        let mut attack_keys =
            keymap.fill_in_keys("{attack-up} {attack-left} {attack-down} {attack-right}");
        if attack_keys == "↑ ← ↓ →" {
            attack_keys = "the arrows".to_owned();
        }
        let attack = match self.controls {
            Controls::Held => format!("Hold {attack_keys} to attack"),
            Controls::Steer | Controls::Step => format!("Tap {attack_keys} to keep attacking"),
        };

        let skills = if self.has_skills {
            "{dodge} dodges through anything, {ability} is your ability"
        } else {
            ""
        };
        [
            keymap.fill_in_keys(walk),
            attack,
            "or hold the mouse button to aim".to_owned(),
            keymap.fill_in_keys("{switch} switches weapon"),
            keymap.fill_in_keys(skills),
        ]
    }
}
