//! The tables, and the lists that are made from them.

use super::*;
use crate::game::{Counts, Keymap, Mode, Progress, RunFacts};
use crate::games::dungeon::content::layouts::LAYOUTS;
use crate::games::dungeon::content::{ContentCode, Effect, Weapon};
use std::collections::BTreeSet;

#[test]
fn info_lists_every_entry_by_name() {
    let catalogues = Dungeon.catalogues(&Keymap::default());
    let sizes: Vec<_> = catalogues
        .iter()
        .map(|list| (list.name, list.entries.len()))
        .collect();
    assert_eq!(
        sizes,
        [
            ("heroes", 4),
            ("floors", 6),
            ("items", 76),
            ("pairs", 14),
            ("enemies", 25),
            ("bosses", 10),
            ("rungs", 12),
            ("twists", 12)
        ]
    );
    for entry in catalogues.iter().flat_map(|list| &list.entries) {
        for key in ["name", "about"] {
            assert_ne!(entry[key].as_str().unwrap(), "");
        }
    }
    let active_items = Item::ALL
        .iter()
        .filter(|item| matches!(item.effect, Effect::Active(..)));
    assert_eq!(active_items.count(), 12);
    assert_eq!(LAYOUTS.len(), 91);
}

#[test]
fn no_two_ids_share_a_code() {
    // The default code stands for nothing, so no id may have it either.
    let mut codes = vec![ContentCode::default()];
    codes.extend(Item::ALL.iter().map(|item| item.code()));
    codes.extend(Pair::ALL.iter().map(|pair| pair.code()));
    codes.extend(Kind::ALL.iter().map(|kind| kind.code()));
    codes.extend(Class::ALL.iter().map(|class| class.code()));
    codes.extend(Weapon::ALL.iter().map(|weapon| weapon.code()));
    codes.extend(Realm::ALL.iter().map(|realm| realm.code()));
    let distinct: BTreeSet<_> = codes.iter().collect();
    assert_eq!(distinct.len(), codes.len());
}

#[test]
fn words_keep_to_their_stated_lengths() {
    let assert_fits = |text: &str, max: usize| assert!(text.len() <= max, "{text:?} is over {max}");
    for item in Item::ALL {
        assert_fits(item.name, 13);
        assert_fits(item.description, 40);
    }
    for pair in Pair::ALL {
        assert_fits(pair.name, 13);
        assert_fits(pair.description, 40);
    }
    for realm in Realm::ALL {
        assert_fits(realm.name, 17);
        assert_fits(realm.hazard, 40);
    }
    for class in Class::ALL {
        assert_fits(class.about, 56);
        assert_fits(class.epilogue, 56);
        assert_fits(class.ability.name, 8);
    }
    for achievement in SPEC.achievements {
        assert_fits(achievement.title, 20);
        assert_fits(achievement.about, 60);
    }
    for kind in Kind::ALL {
        assert_fits(kind.about, 56);
    }
    for weapon in Weapon::ALL {
        assert_fits(weapon.name, 7);
    }
}

/// A win by the witch, who took one pair and went straight for each boss.
fn won_run() -> Crawl {
    let mut crawl = solo_as(Class::Witch, &[]);
    for item in Pair::Scald.items {
        crawl.take(0, Loot::Item(item));
    }
    loop {
        crawl.visit(RoomKind::Boss);
        crawl.slay_all();
        if crawl.is_won() {
            return crawl;
        }
        crawl.step_onto_pickup(0, |loot| matches!(loot, Loot::Stairs(way) if way.perilous));
    }
}

fn collection_text(counts: &Counts) -> String {
    let mut lines = Vec::new();
    for shelf in Dungeon.collection(counts, &Keymap::default()) {
        lines.push(shelf.heading);
        for (label, text) in shelf.rows {
            lines.push(format!("  {label:<18} {text}"));
        }
    }
    lines.join("\n")
}

#[test]
fn a_collection_holds_what_was_met_and_counts_the_rest() {
    assert!(collection_text(&Counts::new()).contains("Items: 0 of 76"));
    insta::assert_snapshot!(collection_text(&won_run().summary(0).counts));
}

/// Each achievement that [`won_run`] makes progress towards, as `id done/goal`.
fn achievement_progress(ranked: bool) -> Vec<String> {
    let summary = won_run().summary(0);
    let facts = RunFacts {
        level: "normal",
        mode: Mode::Solo,
        seats: 1,
        outcome: Outcome::Won,
        ranked,
        score: summary.score,
        time: 0,
        rank_time: 0,
        metrics: &summary.metrics,
    };
    let mut begun = Vec::new();
    for achievement in SPEC.achievements {
        let progress = achievement.goal.advance(Progress(0), &facts);
        let (done, goal) = achievement.goal.done_and_total(progress);
        if done > 0 {
            begun.push(format!("{} {done}/{goal}", achievement.id));
        }
    }
    begun
}

#[test]
fn a_run_earns_the_achievements_that_it_proves_and_practice_none() {
    assert_eq!(
        achievement_progress(true),
        [
            "daybreak 1/1",
            "travelling-light 1/1",
            "all-comers 1/4",
            "rogues-gallery 3/8",
            "untouched 3/3",
            "matchmaker 1/3",
            "the-hard-way 3/3"
        ]
    );
    assert!(achievement_progress(false).is_empty());
}
