//! Recorded play, pinned so that the rules cannot change under a board.

use super::*;
use crate::game::pin::play_hash;

/// Runs of release 1, one a line: the seed, the number of heroes, and `time:seat:key` for each press.
const CLASSIC: &str = include_str!("fixtures/classic-1.txt");

#[test]
fn classic_plays_as_in_the_first_release() {
    let hash = |line: &str| {
        let mut words = line.split(' ');
        let [seed, heroes] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        let inputs = words.map(|word| {
            let parts: Vec<_> = word.split(':').collect();
            (parts[0].parse().unwrap(), parts[1].parse().unwrap(), Input::Key(keys(parts[2])[0]))
        });
        play_hash(&Dungeon, &order("classic", seed, heroes as usize), inputs, 200_000)
    };
    insta::assert_snapshot!(CLASSIC.lines().map(hash).collect::<Vec<_>>().join("\n"));
}
