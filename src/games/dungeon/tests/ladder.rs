//! The ladder's rungs, and the daily's twists.

use super::*;
use crate::game::Variant;
use crate::games::dungeon::content::{Bane, Boon, Hardship, Power, Rank};
use crate::games::dungeon::floors::Price;
use crate::games::dungeon::{save, world};
use std::collections::BTreeSet;

fn deal(level: &str, rung: u8, twists: &[&str]) -> Result<Crawl, String> {
    let twists = twists.iter().map(|&id| id.to_owned()).collect();
    world::deal(&DealRequest {
        variant: Variant { rung, twists },
        ..deal_request(level, 1, 1)
    })
}

fn on_rung_of(hardship: Hardship) -> Crawl {
    deal("ladder", hardship as u8 + 1, &[]).unwrap()
}

fn twisted(id: &str) -> Crawl {
    deal("normal", 0, &[id]).unwrap()
}

fn shop_prices(mut crawl: Crawl) -> Vec<Price> {
    crawl.visit(RoomKind::Shop);
    let wares = &crawl.room().pickups;
    wares.iter().map(|ware| ware.price).collect()
}

#[test]
fn every_rung_and_twist_changes_the_rules() {
    let mut crawls = vec![deal("normal", 0, &[]).unwrap()];
    crawls.extend(Hardship::ALL.iter().copied().map(on_rung_of));
    crawls.extend(Boon::ALL.iter().map(|boon| twisted(boon.id())));
    crawls.extend(Bane::ALL.iter().map(|bane| twisted(bane.id())));
    let mut distinct = BTreeSet::new();
    for crawl in &crawls {
        distinct.insert(format!("{:?}", crawl.dungeon.rules));
        for change in crawl.dungeon.setup.changes() {
            assert!(change.name.len() <= 20, "{}", change.name);
            assert!(change.about.len() <= 56, "{}", change.about);
        }
    }
    assert_eq!(distinct.len(), 1 + 12 + 12);
}

#[test]
fn a_rung_or_twist_that_does_not_exist_is_refused() {
    let refusal = |level, rung, twists| deal(level, rung, twists).unwrap_err();
    assert_eq!(refusal("ladder", 0, &[]), "ladder has no rung 0");
    assert_eq!(refusal("ladder", 13, &[]), "ladder has no rung 13");
    assert_eq!(refusal("normal", 1, &[]), "normal has no rung 1");
    assert_eq!(refusal("classic", 0, &["spite"]), "classic takes no twists");
    assert_eq!(
        refusal("normal", 0, &["fog"]),
        "the dungeon has no twist named fog"
    );
    assert_eq!(
        refusal("normal", 0, &["spite", "horde"]),
        "a run has at most one boon and one bane"
    );
}

#[test]
fn a_save_keeps_the_rung_the_twists_and_their_powers() {
    let crawl = deal("ladder", 7, &["gunpowder", "black-ice"]).unwrap();
    let restored = save::read(&crawl.save().unwrap()).unwrap();
    let variant = restored.summary(0).variant;
    assert_eq!(variant.rung, 7);
    assert_eq!(variant.twists, ["gunpowder", "black-ice"]);
    assert!(restored.dungeon.rules.is_icy);
    assert!(restored.heroes[0].gear.has_power(Power::Detonate));
}

#[test]
fn dailies_have_every_pairing_of_a_boon_and_a_bane() {
    let mut pairings = BTreeSet::new();
    for seed in 0..500 {
        let twists = Dungeon.daily_twists(seed);
        pairings.insert([twists[0].id, twists[1].id]);
    }
    assert_eq!(pairings.len(), Boon::ALL.len() * Bane::ALL.len());
    for pairing in pairings {
        let crawl = deal("normal", 0, &pairing).unwrap();
        assert_eq!(crawl.summary(0).variant.twists, pairing);
    }
}

#[test]
fn shops_ask_what_the_rules_say() {
    let dear = shop_prices(on_rung_of(Hardship::DearShops));
    assert_eq!(dear, [18, 24, 45, 12].map(Price::Coins));
    let bloody = shop_prices(twisted("blood-money"));
    assert_eq!(bloody[..3], [1, 1, 2].map(Price::Health));
}

#[test]
fn every_wave_has_one_stranger() {
    let crawl = on_rung_of(Hardship::Strangers);
    let native = Rank::Roamer(crawl.floor.destination.realm);
    for room in &crawl.floor.rooms {
        for wave in room.waves.iter().filter(|wave| !wave[0].is_boss()) {
            assert_eq!(wave.iter().filter(|kind| kind.rank != native).count(), 1);
        }
    }
}

#[test]
fn a_boss_brings_guards_and_rages_from_the_start() {
    let mut crawl = on_rung_of(Hardship::Guards.max(Hardship::Rage));
    crawl.visit(RoomKind::Boss);
    let raging: Vec<bool> = crawl.fight.foes.iter().map(|foe| foe.enraged).collect();
    assert_eq!(raging, [true, false, false]);
}

#[test]
fn the_last_rung_is_won_only_when_the_risen_tyrant_is_slain() {
    let mut crawl = on_rung_of(Hardship::Undying);
    let way = crawl.floor.destination;
    for _ in 1..crawl.dungeon.rules.floors {
        crawl.visit(RoomKind::Boss);
        crawl.slay_all();
        crawl.descend(way);
    }
    crawl.visit(RoomKind::Boss);
    assert_eq!(crawl.fight.foes[0].kind, Kind::Tyrant);
    crawl.fight.foes[0].health = 0;
    while crawl.fight.foes[0].kind != Kind::Undying || crawl.freeze_left > 0 {
        crawl.step();
    }
    assert!(!crawl.is_won());
    assert!(screen_text(&crawl).contains("Undying"));

    crawl.slay_all();
    assert!(crawl.is_won());
    assert_eq!(
        crawl.summary(0).headline,
        "The Undying is slain, 3 floors down"
    );
}

#[test]
fn heroes_start_as_the_rules_say() {
    assert_eq!(twisted("three-hearts").heroes[0].max_health, 3);
    assert_eq!(twisted("heirlooms").heroes[0].gear.pairs().len(), 1);
    let wounded = on_rung_of(Hardship::OldWound);
    assert_eq!(wounded.heroes[0].health, Class::Ranger.health - 1);
}

#[test]
fn black_ice_covers_the_floor_of_a_fight() {
    let mut crawl = twisted("black-ice");
    crawl.visit(RoomKind::Normal);
    assert!(crawl.fight.terrain.0.contains(&Tile::Ice));
    assert!(!crawl.fight.terrain.0.contains(&Tile::Floor));
}

#[test]
fn under_spite_the_slain_burst_into_bolts() {
    let mut crawl = twisted("spite");
    crawl.add_dummy(tile_centre(1, 1));
    crawl.add_foe(Kind::Walker, tile_centre(11, 5)).health = 0;
    crawl.step();
    assert_eq!(crawl.fight.bolts.len(), 4);
}
