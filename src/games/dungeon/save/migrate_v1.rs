//! Migrates a save of the first format to the second, as JSON.
//!
//! Each step returns `None` if the save lacks something that it needs.

use super::super::space::{Heading, TILE};
use anyhow::Context;
use serde::Deserialize;
use serde_json::{Value, json};

/// The first edition's floors came in this order.
const REALMS: [&str; 5] = ["crypt", "warrens", "vault", "sanctum", "furnace"];

pub fn migrate(crawl: &mut Value) -> anyhow::Result<()> {
    migrate_crawl(crawl).context("the save lacks something that its format had")
}

/// Sets the fields of the object `fields` in the object `target`.
fn merge(target: &mut Value, fields: Value) -> Option<()> {
    let Value::Object(fields) = fields else {
        return None;
    };
    target.as_object_mut()?.extend(fields);
    Some(())
}

fn array<'a>(object: &'a mut Value, field: &str) -> Option<&'a mut Vec<Value>> {
    object.get_mut(field)?.as_array_mut()
}

/// Items were stored by name, from which their ids were made: "Ogre's Blood" is `ogres-blood`.
fn name_to_id(item: &mut Value) -> Option<()> {
    let name = item.as_str()?;
    let id = name.to_lowercase().replace('\'', "").replace(' ', "-");
    *item = id.into();
    Some(())
}

fn destination(depth: usize) -> Value {
    json!({ "realm": REALMS[depth % REALMS.len()], "perilous": false })
}

fn migrate_crawl(crawl: &mut Value) -> Option<()> {
    let depth = usize::try_from(crawl["floor"]["depth"].as_u64()?).ok()?;
    let realms = REALMS.get(..=depth)?;
    migrate_floor(crawl.get_mut("floor")?, depth)?;
    migrate_fight(crawl.get_mut("fight")?)?;

    let mut found = Vec::new();
    for hero in array(crawl, "heroes")? {
        migrate_hero(hero)?;
        found.extend_from_slice(array(hero, "gear")?);
    }
    let score = json!({
        "secrets": 0, "trials": 0, "perils": 0, "bargains": 0, "champions": 0, "flawless": 0,
        "slain": {}, "found": found, "pairs": [], "realms": realms,
    });
    merge(crawl.get_mut("score")?, score)?;

    let fields = json!({ "hold": 0, "held": 0, "herald": null, "finish": crawl["ending"] });
    merge(crawl, fields)
}

fn migrate_floor(floor: &mut Value, depth: usize) -> Option<()> {
    merge(floor, json!({ "way": destination(depth) }))?;
    for room in array(floor, "rooms")? {
        for list in ["pickups", "prizes"] {
            for pickup in array(room, list)? {
                migrate_pickup(pickup, depth)?;
            }
        }
    }
    Some(())
}

fn migrate_pickup(pickup: &mut Value, depth: usize) -> Option<()> {
    let loot = pickup.get_mut("loot")?;
    if loot == "stairs" {
        *loot = json!({ "stairs": destination(depth + 1) });
    } else if let Some(item) = loot.get_mut("item") {
        name_to_id(item)?;
    }
    let price = match pickup["price"].as_u64()? {
        0 => json!("free"),
        coins => json!({ "coins": coins }),
    };
    merge(pickup, json!({ "price": price }))
}

fn migrate_hero(hero: &mut Value) -> Option<()> {
    for item in array(hero, "gear")? {
        name_to_id(item)?;
    }
    let intent = json!({
        "pointer": [0, 0], "pointing": false, "clicked": 0, "dodge": [0, [0, 0]],
        "ability": false, "item": false,
    });
    merge(hero.get_mut("hands")?, intent)?;

    let (heading, swing_steps) = <(Heading, u16)>::deserialize(&hero["attack"]).ok()?;
    let was_hurt = !hero["last_harm"].is_null();
    let fields = json!({
        "class": "ranger", "pace": [0, 0], "is_close": hero["weapon"] == "knife",
        "attack": [heading.with_length(TILE), swing_steps],
        "dodge": { "velocity": [0, 0], "left": 0, "wait": 0, "evaded": false },
        "ability_wait": 0, "item_wait": 0, "frenzy": 0, "shield": 0, "riposte": 0,
        "ping": 0, "graze": null, "spared": 0, "evasions": 0,
        "unhurt": !was_hurt,
        // Hits were not counted, but it is known whether there was one.
        "hits": u8::from(was_hurt),
    });
    merge(hero, fields)
}

fn migrate_fight(fight: &mut Value) -> Option<()> {
    for foe in array(fight, "foes")? {
        merge(foe, json!({ "champion": null, "stun": 0, "venom": 0 }))?;
    }
    for shot in array(fight, "shots")? {
        let fields = json!({ "weapon": "pistol", "is_fragment": false, "is_returning": false });
        merge(shot, fields)?;
    }
    for bolt in array(fight, "bolts")? {
        merge(bolt, json!({ "seeks": 0, "is_mirrored": false }))?;
    }
    for mark in array(fight, "marks")? {
        merge(mark, json!({ "burns": false }))?;
    }
    for burst in array(fight, "bursts")? {
        let cause = match &burst["of"] {
            Value::Null => json!("blast"),
            kind => json!({ "remains": kind }),
        };
        merge(burst, json!({ "cause": cause }))?;
    }
    merge(fight, json!({ "devices": [], "heat": 0 }))
}
