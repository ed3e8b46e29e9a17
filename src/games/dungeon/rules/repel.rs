//! A hero who is hit throws back the enemies around them, so that one mistake does not cost several hearts.

use super::super::content::Gait;
use super::super::space::{Point, TILE};
use super::fight::Fight;

const REPEL_DISTANCE: i32 = 2 * TILE;
/// It dies away over about three tiles.
const REPEL_SPEED: i32 = 230;
/// Without this a boss would be back on the hero before their safe second had ended.
const REPEL_STUN_STEPS: u16 = 30;

impl Fight {
    /// Unlike a weapon's knockback, this moves bosses too. Only what is rooted to the floor stays.
    pub fn repel_foes(&mut self, from: Point) {
        for foe in &mut self.foes {
            if foe.is_touched(from, REPEL_DISTANCE) && foe.kind.gait != Gait::Stand {
                foe.recoil = (foe.at - from).resized(REPEL_SPEED);
                foe.stun = foe.stun.max(REPEL_STUN_STEPS);
            }
        }
    }
}
