//! How a fighter who does not look at the screen gets round the dungeon. The example `frames` walks the same way.

use std::time::Duration;

/// The time between two keys.
pub const KEY_INTERVAL: Duration = Duration::from_millis(200);
/// Each direction's key, and for how many key intervals it is followed. From the middle of a room, this walk tries all
/// four doors.
pub const WALK: [(char, usize); 6] = [
    ('d', 10),
    ('a', 18),
    ('d', 8),
    ('w', 8),
    ('s', 12),
    ('w', 6),
];
