//! The tables, and the lists that are made from them.

use super::super::content::layouts::LAYOUTS;
use super::super::content::{Effect, Weapon};
use super::*;
use crate::game::{Counts, Facts, Mode, Progress};
use std::collections::BTreeSet;

#[test]
fn info_lists_every_entry_by_name() {
    let catalogues = Dungeon.catalogues();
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
            ("bosses", 9)
        ]
    );
    for entry in catalogues.iter().flat_map(|list| &list.entries) {
        assert!(
            ["name", "about"]
                .iter()
                .all(|&key| entry[key].as_str().is_some_and(|text| !text.is_empty()))
        );
    }
    assert_eq!(
        Item::ALL
            .iter()
            .filter(|item| matches!(item.effect, Effect::Active(..)))
            .count(),
        12
    );
    assert_eq!(LAYOUTS.len(), 91);
}

#[test]
fn no_two_ids_share_a_code() {
    let mut ids: Vec<_> = Item::ALL.iter().map(|it| (it.code(), it.id())).collect();
    ids.extend(Pair::ALL.iter().map(|it| (it.code(), it.id())));
    ids.extend(Kind::ALL.iter().map(|it| (it.code(), it.id())));
    ids.extend(Class::ALL.iter().map(|it| (it.code(), it.id())));
    ids.extend(Weapon::ALL.iter().map(|it| (it.code(), it.id())));
    ids.extend(Realm::ALL.iter().map(|it| (it.code(), it.id())));
    let codes: BTreeSet<_> = ids
        .iter()
        .map(|id| id.0)
        .chain([Default::default()])
        .collect();
    assert_eq!(codes.len(), ids.len() + 1);
}

#[test]
fn words_keep_to_their_stated_lengths() {
    let items = Item::ALL
        .iter()
        .flat_map(|it| [(it.name, 13), (it.does, 40)]);
    let pairs = Pair::ALL
        .iter()
        .flat_map(|it| [(it.name, 13), (it.does, 40)]);
    let realms = Realm::ALL
        .iter()
        .flat_map(|it| [(it.name, 17), (it.hazard, 40)]);
    let heroes = Class::ALL
        .iter()
        .flat_map(|it| [(it.about, 56), (it.epilogue, 56), (it.ability.name, 8)]);
    let feats = SPEC
        .achievements
        .iter()
        .flat_map(|it| [(it.title, 20), (it.about, 60)]);
    let all = items.chain(pairs).chain(realms).chain(heroes).chain(feats);
    let all = all
        .chain(Kind::ALL.iter().map(|it| (it.about, 56)))
        .chain(Weapon::ALL.iter().map(|it| (it.name, 7)));
    assert_eq!(
        all.filter(|(text, most)| text.len() > *most)
            .collect::<Vec<_>>(),
        []
    );
}

/// A win by the witch, who took one pair and went straight for each boss.
fn won() -> Crawl {
    let mut crawl = playing(Class::Witch, &[]);
    for item in Pair::Scald.of {
        crawl.take(0, Loot::Item(item));
    }
    loop {
        crawl.visit(Purpose::Boss);
        crawl.slay_all();
        if crawl.is_won() {
            return crawl;
        }
        crawl.reach_for(0, |loot| matches!(loot, Loot::Stairs(way) if way.perilous));
    }
}

#[test]
fn a_collection_holds_what_was_met_and_counts_the_rest() {
    let text = |counts: &Counts| {
        let shelves = Dungeon.collection(counts).into_iter().flat_map(|shelf| {
            let rows = shelf
                .rows
                .into_iter()
                .map(|(label, text)| format!("  {label:<18} {text}"));
            [shelf.heading].into_iter().chain(rows)
        });
        shelves.collect::<Vec<_>>().join("\n")
    };
    assert!(text(&Counts::new()).contains("Items: 0 of 76"));
    insta::assert_snapshot!(text(&won().tally(0).counts));
}

#[test]
fn a_run_earns_the_achievements_that_it_proves_and_practice_none() {
    let tally = won().tally(0);
    let earned = |ranked| {
        let mode = Mode::Solo;
        let outcome = Outcome::Won;
        let metrics = &tally.metrics;
        let facts = Facts {
            level: "normal",
            mode,
            seats: 1,
            outcome,
            ranked,
            score: tally.score,
            time: 0,
            rank_time: 0,
            metrics,
        };
        let standings = SPEC.achievements.iter().map(|it| {
            (
                it.id,
                it.goal.standing(it.goal.advance(Progress(0), &facts)),
            )
        });
        let begun = standings.filter(|(_, (done, _))| *done > 0);
        begun
            .map(|(id, (done, goal))| format!("{id} {done}/{goal}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        earned(true),
        "daybreak 1/1, travelling-light 1/1, all-comers 1/4, rogues-gallery 3/8, untouched 3/3, matchmaker 1/3, \
         the-hard-way 3/3"
    );
    assert_eq!(earned(false), "");
}
