//! The content as lists: all of it for `info` and the reference, and what one player has met for their profile.

use super::content::{
    Bane, Boon, Class, Difficulty, Effect, Hardship, Item, Kind, Pair, Rank, Realm, RuleChange,
};
use crate::game::{Catalogue, CollectionSection, Counts};
use crate::words::count;
use serde_json::{Value, json};

/// All the content, as JSON.
pub fn catalogues() -> Vec<Catalogue> {
    vec![
        catalogue("heroes", Class::ALL, describe_hero),
        catalogue("floors", Realm::ALL, describe_realm),
        catalogue("items", Item::ALL, describe_item),
        catalogue("pairs", Pair::ALL, describe_pair),
        catalogue("enemies", &ordinary_enemies(), describe_enemy),
        catalogue("bosses", &bosses(), describe_enemy),
        catalogue("rungs", Hardship::ALL, describe_rung),
        twists(),
    ]
}

fn twists() -> Catalogue {
    let mut twists = catalogue("twists", Boon::ALL, |boon| {
        describe_twist(boon.id(), "boon", &boon)
    });
    let banes = catalogue("twists", Bane::ALL, |bane| {
        describe_twist(bane.id(), "bane", &bane)
    });
    twists.entries.extend(banes.entries);
    twists
}

fn describe_twist(id: &str, kind: &str, twist: &RuleChange) -> Value {
    json!({ "name": twist.name, "about": twist.about, "kind": kind, "id": id })
}

fn describe_rung(hardship: Hardship) -> Value {
    let rung = hardship as u8 + 1;
    json!({ "name": hardship.name, "about": hardship.about, "rung": rung, "id": hardship.id() })
}

fn catalogue<T: Copy>(name: &'static str, all: &[T], describe: fn(T) -> Value) -> Catalogue {
    let entries = all
        .iter()
        .filter_map(|&entry| describe(entry).as_object().cloned())
        .collect();
    Catalogue { name, entries }
}

fn bosses() -> Vec<Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|kind| kind.is_boss())
        .collect()
}

fn ordinary_enemies() -> Vec<Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|kind| !kind.is_boss())
        .collect()
}

fn describe_hero(class: Class) -> Value {
    json!({
        "name": class.id(),
        "about": class.about,
        "health": class.health,
        "weapons": class.weapons.map(|weapon| weapon.name).join(", "),
        "ability": format!("{}: {}", class.ability.name, class.ability.description),
    })
}

fn describe_realm(realm: Realm) -> Value {
    json!({ "name": realm.name, "about": realm.hazard })
}

fn describe_item(item: Item) -> Value {
    let kind = match item.effect {
        Effect::Passive(_) => "passive".to_owned(),
        Effect::Active(_, rooms) => format!("active, {}", count(rooms, "room")),
        Effect::Weapon(_) => "weapon".to_owned(),
    };
    let rarity = if item.is_rare { "rare" } else { "common" };
    json!({ "name": item.name, "about": item.description, "kind": kind, "rarity": rarity })
}

fn describe_pair(pair: Pair) -> Value {
    json!({ "name": pair.name, "about": pair.description, "of": item_names(pair) })
}

fn item_names(pair: Pair) -> String {
    pair.items.map(|item| item.name).join(" + ")
}

fn describe_enemy(kind: Kind) -> Value {
    let floor = match kind.rank {
        Rank::Roamer(realm) | Rank::Guardian(realm) => realm.name,
        Rank::Offspring => "any",
        Rank::FinalBoss => "the last",
        Rank::Finale => "the last, on the top rung",
    };
    json!({ "name": kind.title(), "about": kind.about, "floor": floor })
}

/// One player's collection. `counts` is the sum of their runs' counts, under keys such as `slain/bat`.
pub fn shelves(counts: &Counts) -> Vec<CollectionSection> {
    vec![
        wins(counts),
        realms_seen(counts),
        enemies_slain("Bosses", &bosses(), counts),
        enemies_slain("Enemies", &ordinary_enemies(), counts),
        pairs_made(counts),
        items_found(counts),
    ]
}

fn count_of(counts: &Counts, category: &str, id: &str) -> u32 {
    counts
        .get(&format!("{category}/{id}"))
        .copied()
        .unwrap_or(0)
}

fn wins(counts: &Counts) -> CollectionSection {
    let winners = Class::ALL.iter().map(|class| class.id()).chain(["party"]);
    CollectionSection {
        heading: "Wins".into(),
        rows: winners
            .map(|winner| (winner.to_owned(), wins_by_level(counts, winner)))
            .collect(),
    }
}

/// "easy 2, normal 1"
fn wins_by_level(counts: &Counts, winner: &str) -> String {
    let mut parts = Vec::new();
    for difficulty in Difficulty::ALL {
        let level = difficulty.rules().name;
        let wins = count_of(counts, "won", &format!("{winner}/{level}"));
        if wins > 0 {
            parts.push(format!("{level} {wins}"));
        }
    }
    if parts.is_empty() {
        return "none yet".to_owned();
    }
    parts.join(", ")
}

fn realms_seen(counts: &Counts) -> CollectionSection {
    let rows = Realm::ALL
        .iter()
        .filter(|realm| count_of(counts, "realm", realm.id()) > 0)
        .map(|realm| (realm.name.to_owned(), realm.hazard.to_owned()))
        .collect();
    section("Floors", rows, Realm::ALL.len())
}

fn enemies_slain(title: &str, kinds: &[Kind], counts: &Counts) -> CollectionSection {
    let mut rows = Vec::new();
    for kind in kinds {
        let slain = count_of(counts, "slain", kind.id());
        if slain > 0 {
            let text = format!("{slain} slain. {}", kind.about);
            rows.push((kind.title().to_owned(), text));
        }
    }
    section(title, rows, kinds.len())
}

fn pairs_made(counts: &Counts) -> CollectionSection {
    let mut rows = Vec::new();
    for &pair in Pair::ALL {
        if count_of(counts, "pair", pair.id()) > 0 {
            let text = format!("{}: {}", item_names(pair), pair.description);
            rows.push((pair.name.to_owned(), text));
        }
    }
    section("Pairs", rows, Pair::ALL.len())
}

fn items_found(counts: &Counts) -> CollectionSection {
    let rows = Item::ALL
        .iter()
        .filter(|item| count_of(counts, "item", item.id()) > 0)
        .map(|item| (item.name.to_owned(), item.description.to_owned()))
        .collect();
    section("Items", rows, Item::ALL.len())
}

/// Lists the rows that the player knows, and counts the rest of the `total`.
fn section(title: &str, mut rows: Vec<(String, String)>, total: usize) -> CollectionSection {
    let heading = format!("{title}: {} of {total}", rows.len());
    let unknown = total - rows.len();
    if unknown > 0 {
        rows.push(("???".to_owned(), format!("{unknown} still unknown")));
    }
    CollectionSection { heading, rows }
}
