//! The content as lists: all of it for `info` and the reference, and what one player has met for their profile.

use super::content::balance::Difficulty;
use super::content::{Class, Effect, Item, Kind, Pair, Rank, Realm};
use crate::game::{Catalogue, Counts, Shelf};
use crate::words::count;
use serde_json::{Value, json};

fn catalogue<T: Copy>(name: &'static str, all: &[T], entry: impl Fn(T) -> Value) -> Catalogue {
    Catalogue {
        name,
        entries: all
            .iter()
            .filter_map(|&each| entry(each).as_object().cloned())
            .collect(),
    }
}

fn kinds(bosses: bool) -> Vec<Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|kind| kind.is_boss() == bosses)
        .collect()
}

fn describe_kind(kind: Kind) -> Value {
    let floor = match kind.rank {
        Rank::Roamer(realm) | Rank::Guardian(realm) => realm.name,
        Rank::Offspring => "any",
        Rank::Sovereign => "the last",
    };
    json!({ "name": kind.title(), "about": kind.about, "floor": floor })
}

fn describe_item(item: Item) -> Value {
    let kind = match item.effect {
        Effect::Passive(_) => "passive".to_owned(),
        Effect::Active(_, rooms) => format!("active, {}", count(rooms, "room")),
        Effect::Arm(_) => "weapon".to_owned(),
    };
    json!({ "name": item.name, "about": item.does, "kind": kind, "rarity": if item.is_rare { "rare" } else { "common" } })
}

pub fn catalogues() -> Vec<Catalogue> {
    let hero = |class: Class| {
        let weapons = class.weapons.map(|weapon| weapon.name).join(", ");
        let ability = format!("{}: {}", class.ability.name, class.ability.does);
        json!({ "name": class.id(), "about": class.about, "health": class.health, "weapons": weapons, "ability": ability })
    };
    let pair = |pair: Pair| json!({ "name": pair.name, "about": pair.does, "of": pair.of.map(|item| item.name).join(" + ") });
    vec![
        catalogue("heroes", Class::ALL, hero),
        catalogue(
            "floors",
            Realm::ALL,
            |realm| json!({ "name": realm.name, "about": realm.hazard }),
        ),
        catalogue("items", Item::ALL, describe_item),
        catalogue("pairs", Pair::ALL, pair),
        catalogue("enemies", &kinds(false), describe_kind),
        catalogue("bosses", &kinds(true), describe_kind),
    ]
}

/// Lists what `row` knows of, and counts the rest.
fn shelf<T: Copy>(
    title: &str,
    all: &[T],
    row: impl Fn(T) -> Option<(&'static str, String)>,
) -> Shelf {
    let mut rows: Vec<_> = all
        .iter()
        .filter_map(|&each| row(each))
        .map(|(label, text)| (label.to_owned(), text))
        .collect();
    let heading = format!("{title}: {} of {}", rows.len(), all.len());
    let unknown = all.len() - rows.len();
    rows.extend((unknown > 0).then(|| ("???".to_owned(), format!("{unknown} still unknown"))));
    Shelf { heading, rows }
}

pub fn shelves(counts: &Counts) -> Vec<Shelf> {
    let times = |kind: &str, id: &str| {
        counts
            .get(&format!("{kind}/{id}"))
            .copied()
            .filter(|&times| times > 0)
    };
    let wins = |who: &str| {
        let levels = Difficulty::ALL.into_iter().map(|level| level.plan().name);
        let won = levels.filter_map(|level| {
            Some(format!(
                "{level} {}",
                times("won", &format!("{who}/{level}"))?
            ))
        });
        let won = won.collect::<Vec<_>>().join(", ");
        (
            who.to_owned(),
            if won.is_empty() {
                "none yet".to_owned()
            } else {
                won
            },
        )
    };
    let slain = |kind: Kind| {
        Some((
            kind.title(),
            format!("{} slain. {}", times("slain", kind.id())?, kind.about),
        ))
    };
    vec![
        Shelf {
            heading: "Wins".into(),
            rows: Class::ALL
                .iter()
                .map(|class| class.id())
                .chain(["party"])
                .map(wins)
                .collect(),
        },
        shelf("Floors", Realm::ALL, |realm| {
            times("realm", realm.id()).map(|_| (realm.name, realm.hazard.into()))
        }),
        shelf("Bosses", &kinds(true), slain),
        shelf("Enemies", &kinds(false), slain),
        shelf("Pairs", Pair::ALL, |pair| {
            times("pair", pair.id()).map(|_| {
                (
                    pair.name,
                    format!("{} + {}: {}", pair.of[0].name, pair.of[1].name, pair.does),
                )
            })
        }),
        shelf("Items", Item::ALL, |item| {
            times("item", item.id()).map(|_| (item.name, item.does.into()))
        }),
    ]
}
