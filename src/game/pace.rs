//! All the ways in which a real-time game differs from a puzzle.
//!
//! The rest of the arcade never asks which of the two a game is. It reads the one property that it depends on.

use super::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// The world moves without keys. Its frames are paced as an animation, a key shows at its next step, and time
    /// that passes while nobody can see it is not played.
    pub moves_by_itself: bool,
    /// Keys are held down, and not typed. The game hears of releases, also during a countdown; Caps Lock makes no
    /// difference; and the player's fingers rest on keys that a menu would use.
    pub keys_are_held: bool,
    /// A look at the board is an advantage. So it is hidden during a countdown, a pause adds to the time, and keys
    /// that come in a burst are suspect.
    pub can_be_planned: bool,
    /// The game names each key as it comes to be of use, so the card before a run explains nothing.
    pub teaches_in_play: bool,
    /// A lost run goes on the boards.
    pub losses_rank: bool,
    /// It is saved every few seconds. Otherwise the game asks for saves, by [`super::WorldEvent::Checkpoint`].
    pub saves_by_time: bool,
    /// The time between two frames of a replay. Without it, there is a frame for each input.
    pub film_step: Option<Millis>,
}

impl Pace {
    pub const PUZZLE: Self = Self {
        moves_by_itself: false,
        keys_are_held: false,
        can_be_planned: true,
        teaches_in_play: false,
        losses_rank: false,
        saves_by_time: true,
        film_step: None,
    };

    pub const REAL_TIME: Self = Self {
        moves_by_itself: true,
        keys_are_held: true,
        can_be_planned: false,
        teaches_in_play: true,
        losses_rank: true,
        saves_by_time: false,
        film_step: Some(83),
    };
}
