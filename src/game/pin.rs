//! For tests: a hash of recorded play, which changes when a game's rules do.

use super::{DealRequest, Game, Input, Millis, Seat};
use sha2::{Digest, Sha256};

/// Plays `inputs` and then on to `until`, and gives a line such as `normal, edition 2: 8f03…`.
///
/// Each game pins one for every level. If the hash differs and the edition does not, the rules have changed under
/// a board: raise the level's edition, and pin the new line.
pub fn play_hash(
    game: &dyn Game,
    order: &DealRequest,
    inputs: impl IntoIterator<Item = (Millis, Seat, Input)>,
    until: Millis,
) -> String {
    let mut world = game.deal(order).expect("the order can be dealt");
    let mut hash = Sha256::new();
    let moments = inputs
        .into_iter()
        .map(|(at, seat, input)| (at, Some((seat, input))))
        .chain([(until, None)]);
    for (at, input) in moments {
        world.advance(at);
        if let Some((seat, input)) = input.filter(|_| world.outcome().is_none()) {
            world.input(seat, input, at);
        }
        let outcome = world.outcome();
        let progress = world.progress();
        let tally = world.tally(outcome.map_or(at, |(_, at)| at));
        hash.update(format!(
            "{outcome:?} {progress} {:?} {}",
            tally.score, tally.rank_time
        ));
    }
    let digits: String = hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!(
        "{}, edition {}: {digits}",
        order.level.name, order.level.edition
    )
}
