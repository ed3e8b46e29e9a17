//! Migrates a save of the first format to the second.

use super::super::space::{Heading, TILE};
use anyhow::Context;
use serde::Deserialize;
use serde_json::{Value, json};

/// The first edition's floors came in this order.
const REALMS: [&str; 5] = ["crypt", "warrens", "vault", "sanctum", "furnace"];

pub fn migrate(crawl: &mut Value) -> anyhow::Result<()> {
    change(crawl).context("the save lacks something that its format had")
}

fn add(to: &mut Value, fields: Value) -> Option<()> {
    let Value::Object(fields) = fields else {
        return None;
    };
    to.as_object_mut().map(|object| object.extend(fields))
}

fn each(list: Option<&mut Value>, change: impl FnMut(&mut Value) -> Option<()>) -> Option<()> {
    list?.as_array_mut()?.iter_mut().try_for_each(change)
}

/// Items were stored by name, from which their ids were made: "Ogre's Blood" is `ogres-blood`.
fn name_to_id(item: &mut Value) -> Option<()> {
    *item = item
        .as_str()?
        .to_lowercase()
        .replace('\'', "")
        .replace(' ', "-")
        .into();
    Some(())
}

fn change(crawl: &mut Value) -> Option<()> {
    let depth = usize::try_from(crawl["floor"]["depth"].as_u64()?).ok()?;
    let realms = REALMS.get(..=depth)?;
    let way = |depth: usize| json!({ "realm": REALMS[depth % REALMS.len()], "perilous": false });
    add(crawl.get_mut("floor")?, json!({ "way": way(depth) }))?;
    each(crawl.pointer_mut("/floor/rooms"), |room| {
        let change = |list| {
            each(room.get_mut(list), |pickup| {
                change_pickup(pickup, way(depth + 1))
            })
        };
        ["pickups", "prizes"].into_iter().try_for_each(change)
    })?;
    let mut found = Vec::new();
    each(crawl.get_mut("heroes"), |hero| {
        change_hero(hero)?;
        found.extend(hero["gear"].as_array()?.clone());
        Some(())
    })?;
    change_fight(crawl.get_mut("fight")?)?;
    let feats = json!({
        "secrets": 0, "trials": 0, "perils": 0, "bargains": 0, "champions": 0, "flawless": 0,
        "slain": {}, "found": found, "pairs": [], "realms": realms,
    });
    add(crawl.get_mut("score")?, feats)?;
    add(
        crawl,
        json!({ "hold": 0, "held": 0, "herald": null, "finish": crawl["ending"] }),
    )
}

fn change_pickup(pickup: &mut Value, way_down: Value) -> Option<()> {
    match pickup.get_mut("loot")? {
        loot if loot == "stairs" => *loot = json!({ "stairs": way_down }),
        loot => loot.get_mut("item").map_or(Some(()), name_to_id)?,
    }
    let price = match pickup["price"].as_u64()? {
        0 => json!("free"),
        coins => json!({ "coins": coins }),
    };
    add(pickup, json!({ "price": price }))
}

fn change_hero(hero: &mut Value) -> Option<()> {
    each(hero.get_mut("gear"), name_to_id)?;
    let hands = json!({
        "pointer": [0, 0], "pointing": false, "clicked": 0, "dodge": [0, [0, 0]], "ability": false, "item": false,
    });
    add(hero.get_mut("hands")?, hands)?;
    let (heading, showing) = <(Heading, u16)>::deserialize(&hero["attack"]).ok()?;
    let fields = json!({
        "class": "ranger", "pace": [0, 0], "is_close": hero["weapon"] == "knife",
        "attack": [heading.times(TILE), showing],
        "dodge": { "velocity": [0, 0], "left": 0, "wait": 0, "evaded": false },
        "ability_wait": 0, "item_wait": 0, "frenzy": 0, "shield": 0, "riposte": 0, "unhurt": hero["last_harm"].is_null(),
        "ping": 0, "rewind": 0, "graze": null, "mercies": 0, "spared": 0, "evasions": 0,
        // Hits were not counted, but it is known whether there was one.
        "hits": u8::from(!hero["last_harm"].is_null()),
    });
    add(hero, fields)
}

fn change_fight(fight: &mut Value) -> Option<()> {
    let added = [
        ("foes", json!({ "champion": null, "stun": 0, "venom": 0 })),
        (
            "shots",
            json!({ "weapon": "pistol", "is_fragment": false, "is_returning": false }),
        ),
        ("bolts", json!({ "seeks": 0, "is_mirrored": false })),
        ("marks", json!({ "burns": false })),
    ];
    for (list, fields) in added {
        each(fight.get_mut(list), |thing| add(thing, fields.clone()))?;
    }
    each(fight.get_mut("bursts"), |burst| {
        let cause = if burst["of"].is_null() {
            json!("blast")
        } else {
            json!({ "remains": burst["of"] })
        };
        add(burst, json!({ "cause": cause }))
    })?;
    add(fight, json!({ "devices": [], "heat": 0 }))
}
