//! What a run has added to its player's collection, for the result screen.

use super::content::{Item, Kind, Pair};
use crate::game::Counts;

/// One kind of thing that is collected.
struct Collectable {
    singular: &'static str,
    plural: &'static str,
    /// The key in [`Counts`] of each that there is.
    keys: Vec<String>,
}

fn collectables() -> [Collectable; 4] {
    let item_key = |item: &Item| format!("item/{}", item.id());
    let pair_key = |pair: &Pair| format!("pair/{}", pair.id());
    let slain_key = |kind: &Kind| format!("slain/{}", kind.id());
    let (bosses, enemies): (Vec<Kind>, Vec<Kind>) =
        Kind::ALL.iter().partition(|kind| kind.is_boss());
    [
        Collectable {
            singular: "item",
            plural: "items",
            keys: Item::ALL.iter().map(item_key).collect(),
        },
        Collectable {
            singular: "pair",
            plural: "pairs",
            keys: Pair::ALL.iter().map(pair_key).collect(),
        },
        Collectable {
            singular: "enemy",
            plural: "enemies",
            keys: enemies.iter().map(slain_key).collect(),
        },
        Collectable {
            singular: "boss",
            plural: "bosses",
            keys: bosses.iter().map(slain_key).collect(),
        },
    ]
}

/// "3 new items, 21 of 76", and the like for each kind of thing of which something is new.
pub fn describe(earlier: &Counts, added: &Counts) -> Vec<String> {
    let mut phrases = Vec::new();
    for collectable in collectables() {
        let mut known = 0;
        let mut new = 0;
        for key in &collectable.keys {
            if earlier.contains_key(key) {
                known += 1;
            } else if added.contains_key(key) {
                new += 1;
            }
        }
        let noun = match new {
            0 => continue,
            1 => collectable.singular,
            _ => collectable.plural,
        };
        let total = collectable.keys.len();
        phrases.push(format!("{new} new {noun}, {} of {total}", known + new));
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(keys: &[&str]) -> Counts {
        keys.iter().map(|&key| (key.to_owned(), 1)).collect()
    }

    #[test]
    fn only_what_was_never_met_is_new() {
        let earlier = counts(&["item/black-tea", "slain/bat"]);
        let added = counts(&[
            "item/black-tea",
            "item/old-map",
            "item/red-mist",
            "slain/bat",
            "slain/walker",
        ]);
        assert_eq!(
            describe(&earlier, &added),
            ["2 new items, 3 of 76", "1 new enemy, 2 of 25"]
        );
        assert!(describe(&added, &earlier).is_empty());
    }
}
