//! Recorded play, pinned so that the rules cannot change under a board.
//!
//! When a line differs, raise that level's edition in `about.rs`. `dungeon_bot record` makes new runs.

use super::*;
use crate::game::pin::play_hash;
use sha2::{Digest, Sha256};

/// Runs of release 1, one a line: the seed, the number of heroes, and `time:seat:key` for each press.
const CLASSIC: &str = include_str!("fixtures/classic-1.txt");
/// The level, the seed, the heroes, and `wait:seat:key` for each press.
const RECORDED: &str = include_str!("fixtures/recorded.txt");

fn press(word: &str) -> (Millis, Seat, Input) {
    let parts: Vec<_> = word.split(':').collect();
    (
        parts[0].parse().unwrap(),
        parts[1].parse().unwrap(),
        Input::Key(keys(parts[2])[0]),
    )
}

#[test]
fn classic_plays_as_in_the_first_release() {
    let hash = |line: &str| {
        let mut words = line.split(' ');
        let [seed, heroes] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        play_hash(
            &Dungeon,
            &order("classic", seed, heroes as usize),
            words.map(press),
            200_000,
        )
    };
    insta::assert_snapshot!(CLASSIC.lines().map(hash).collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_level_plays_as_its_edition_did() {
    let hash = |line: &'static str| {
        let mut words = line.split(' ');
        let [level, seed, heroes] = [(); 3].map(|()| words.next().unwrap());
        let order = DealRequest {
            party: heroes.split('+').collect(),
            ..order(level, seed.parse().unwrap(), 1)
        };
        let mut now = 0;
        let timed = words.map(press).map(|(wait, seat, input)| {
            now += wait;
            (now, seat, input)
        });
        let inputs: Vec<_> = timed.collect();
        let mut world = Dungeon.deal(&order).unwrap();
        follow(&mut *world, &inputs, now + 10_000);
        format!(
            "{}  {}",
            play_hash(&Dungeon, &order, inputs, now + 10_000),
            world.tally(now).headline
        )
    };
    insta::assert_snapshot!(RECORDED.lines().map(hash).collect::<Vec<_>>().join("\n"));
    assert_eq!(SPEC.daily_edition, SPEC.edition_of(SPEC.daily_level));
}

/// A few runs meet only some of the content.
#[test]
fn each_item_pair_and_enemy_fights_as_its_edition_did() {
    let items = Item::ALL.iter().map(|&item| (vec![item], Kind::Archer));
    let pairs = Pair::ALL
        .iter()
        .map(|pair| (pair.of.to_vec(), Kind::Archer));
    let mut hash = Sha256::new();
    for (items, kind) in items
        .chain(pairs)
        .chain(Kind::ALL.iter().map(|&kind| (Vec::new(), kind)))
    {
        hash.update(items::skirmish(&items, kind));
    }
    let digits: String = hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    insta::assert_snapshot!(format!("edition {}: {digits}", SPEC.edition()));
}
