//! Recorded play, pinned so that the rules cannot change under a board.
//!
//! When a line differs, raise that level's edition in `spec.rs`. `dungeon_bot record` makes new runs.

use super::*;
use crate::game::pin::play_hash;
use crate::games::dungeon::tests::items::fight_transcript;
use sha2::{Digest, Sha256};

/// Runs of release 1, one a line: the seed, the number of heroes, and `time:seat:key` for each press.
const CLASSIC: &str = include_str!("fixtures/classic-1.txt");
/// The level, the seed, the heroes, and `wait:seat:key` for each press.
const RECORDED: &str = include_str!("fixtures/recorded.txt");

/// Reads `time:seat:key`.
fn parse_press(word: &str) -> SentInput {
    let parts: Vec<_> = word.split(':').collect();
    SentInput {
        at: parts[0].parse().unwrap(),
        seat: parts[1].parse().unwrap(),
        input: Input::Key(keys(parts[2])[0]),
    }
}

fn hash_of_play(request: &DealRequest, inputs: &[SentInput], until: Millis) -> String {
    let inputs = inputs.iter().map(|sent| (sent.at, sent.seat, sent.input));
    play_hash(&Dungeon, request, inputs, until)
}

#[test]
fn classic_plays_as_in_the_first_release() {
    let mut hashes = Vec::new();
    for line in CLASSIC.lines() {
        let mut words = line.split(' ');
        let seed = words.next().unwrap().parse().unwrap();
        let heroes = words.next().unwrap().parse().unwrap();
        let inputs: Vec<_> = words.map(parse_press).collect();
        hashes.push(hash_of_play(
            &deal_request("classic", seed, heroes),
            &inputs,
            200_000,
        ));
    }
    insta::assert_snapshot!(hashes.join("\n"));
}

#[test]
fn each_level_plays_as_its_edition_did() {
    let mut results = Vec::new();
    for line in RECORDED.lines() {
        let mut words = line.split(' ');
        let level = words.next().unwrap();
        let seed = words.next().unwrap().parse().unwrap();
        let party = words.next().unwrap().split('+').collect();
        let request = DealRequest {
            party,
            ..deal_request(level, seed, 1)
        };

        // Each time is written as the wait since the press before.
        let mut inputs: Vec<_> = words.map(parse_press).collect();
        let mut last_press = 0;
        for sent in &mut inputs {
            sent.at += last_press;
            last_press = sent.at;
        }

        let end = last_press + 10_000;
        let mut world = Dungeon.deal(&request).unwrap();
        play_until(&mut *world, &inputs, end);
        let hash = hash_of_play(&request, &inputs, end);
        let headline = world.summary(last_press).headline;
        results.push(format!("{hash}  {headline}"));
    }
    insta::assert_snapshot!(results.join("\n"));
    assert_eq!(SPEC.daily_edition, SPEC.edition_of(SPEC.daily_level));
}

/// The recorded runs meet only some of the content, so this pins a short fight with each entry of it.
#[test]
fn each_item_pair_and_enemy_fights_as_its_edition_did() {
    let mut hash = Sha256::new();
    for &item in Item::ALL {
        hash.update(fight_transcript(&[item], Kind::Archer));
    }
    for pair in Pair::ALL {
        hash.update(fight_transcript(&pair.items, Kind::Archer));
    }
    for &kind in Kind::ALL {
        hash.update(fight_transcript(&[], kind));
    }
    let digits: String = hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    insta::assert_snapshot!(format!("edition {}: {digits}", SPEC.edition()));
}
