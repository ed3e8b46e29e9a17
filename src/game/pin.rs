//! For tests: a hash of recorded play, which changes when a game's rules do.

use super::{DealRequest, Game, Input, Millis, Seat, World};
use sha2::{Digest, Sha256};

/// Plays `inputs` and then on to `until`, and gives a line such as `normal, edition 2: 8f03…`.
///
/// Each game pins one for every level. If the hash differs and the edition does not, the rules have changed under
/// a board: raise the level's edition, and pin the new line.
pub fn play_hash(
    game: &dyn Game,
    request: &DealRequest,
    inputs: impl IntoIterator<Item = (Millis, Seat, Input)>,
    until: Millis,
) -> String {
    let mut world = game.deal(request).expect("the request can be dealt");
    let mut hash = Sha256::new();
    for (at, seat, input) in inputs {
        world.advance(at);
        if world.outcome().is_none() {
            world.input(seat, input, at);
        }
        hash.update(describe(&*world, at));
    }
    world.advance(until);
    hash.update(describe(&*world, until));

    let digits: String = hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!(
        "{}, edition {}: {digits}",
        request.level.name, request.level.edition
    )
}

/// All of a world that a scoreboard depends on.
fn describe(world: &dyn World, now: Millis) -> String {
    let outcome = world.outcome();
    let progress = world.progress();
    let time = outcome.map_or(now, |(_, ended_at)| ended_at);
    let summary = world.summary(time);
    format!(
        "{outcome:?} {progress} {:?} {}",
        summary.score, summary.rank_time
    )
}
