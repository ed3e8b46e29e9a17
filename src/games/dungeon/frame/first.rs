//! Reads a frame of the first format, which named content by its place in these lists.

use super::super::content::Code;
use super::super::floors::{Chart, Purpose};
use super::super::space::{COLUMNS, ROWS};
use super::super::terrain::Tile;
use super::format::{
    Caption, Chamber, DungeonFrame, Health, Kit, Mood, SEATS, Shape, Status, Thing, Vitals,
};
use crate::game::Controls;
use serde::Deserialize;

const REALMS: [&str; 5] = ["crypt", "warrens", "vault", "sanctum", "furnace"];

#[rustfmt::skip]
const FIGURES: [&str; 39] = [
    "nothing", "ranger", "grave", "walker", "runner", "archer", "bat", "slime", "slimelet", "charger", "turret",
    "bomber", "summoner", "gaoler", "broodmother", "lich", "watcher", "tyrant", "coin", "heart", "vessel", "stairs",
    "potion", "ring", "blade", "book", "gem", "skull", "shot", "orbital", "bolt", "portal", "barrel", "aim", "lane",
    "swing", "mark", "blast", "remains",
];

#[rustfmt::skip]
const ITEMS: [&str; 24] = [
    "ogres-blood", "quicksilver", "wolf-pelt", "long-arm", "whetstone", "bone-needle", "seekers-eye", "mirror-shard",
    "hydra-tooth", "janus-mask", "ghost-blade", "grave-dust", "thorn-crown", "pale-moon", "twin-wisps", "iron-fist",
    "ember-tome", "frost-tome", "loaded-die", "vampire-fang", "saints-ward", "troll-heart", "misers-ring", "doom-pact",
];

#[derive(Deserialize)]
struct FirstFrame {
    tiles: [[Tile; COLUMNS]; ROWS],
    depth: u8,
    place: u8,
    purpose: Purpose,
    beyond: [Purpose; 4],
    shut: bool,
    chart: Chart,
    floors: u8,
    party: u8,
    heroes: [FirstHero; 4],
    coins: [u8; 2],
    score: [u8; 4],
    layers: [Vec<FirstThing>; 7],
    /// Bar, price, title and text.
    captions: [(u8, u8, String, String); 4],
}

#[derive(Clone, Copy, Deserialize)]
struct FirstHero {
    health: u8,
    full: u8,
    wards: u8,
    has_knife: bool,
    scheme: Controls,
    away: bool,
    /// As bits.
    items: [u8; 4],
}

#[derive(Deserialize)]
struct FirstThing {
    figure: u8,
    /// A seat, an angle, or the figure that died.
    detail: u8,
    size: u8,
    mirrored: bool,
    mood: Mood,
    frame: u8,
    x: u8,
    y: u8,
}

pub fn read(bytes: &[u8]) -> postcard::Result<DungeonFrame> {
    let old: FirstFrame = postcard::from_bytes(bytes)?;
    let FirstFrame {
        tiles,
        depth,
        place,
        purpose,
        beyond,
        shut,
        chart,
        floors,
        party,
        ..
    } = old;
    let realm = Code::of(REALMS[usize::from(depth) % REALMS.len()]);
    let coins = u16::from_le_bytes(old.coins);
    let score = u32::from_le_bytes(old.score);
    let held = |hero: FirstHero| {
        let held = (0..)
            .zip(ITEMS)
            .filter(|(bit, _)| u32::from_le_bytes(hero.items) >> bit & 1 == 1);
        held.map(|(_, id)| Code::of(id)).collect()
    };
    let caption = |(bar, coins, title, text): (u8, u8, String, String)| Caption {
        bar,
        coins,
        title: title.into(),
        text: text.into(),
        ..Caption::default()
    };
    Ok(DungeonFrame {
        chamber: Chamber {
            tiles,
            realm,
            depth,
            place,
            purpose,
            beyond,
            shut,
        },
        chart,
        status: Status {
            floors,
            party,
            has_skills: false,
            heroes: old.heroes.map(vitals),
            coins,
            score,
            held: 0,
        },
        layers: old
            .layers
            .map(|layer| layer.into_iter().map(thing).collect()),
        belongings: old.heroes.map(held),
        banner: Default::default(),
        captions: old.captions.map(caption),
    })
}

fn vitals(old: FirstHero) -> Vitals {
    Vitals {
        health: Health {
            now: old.health,
            full: old.full,
            wards: old.wards,
            away: old.away,
        },
        kit: Kit {
            weapons: ["pistol", "knife"].map(Code::of),
            is_close: old.has_knife,
            ..Kit::default()
        },
        scheme: old.scheme,
        ..Vitals::default()
    }
}

fn thing(
    FirstThing {
        figure,
        detail,
        size,
        mirrored,
        mood,
        frame,
        x,
        y,
    }: FirstThing,
) -> Thing {
    let name = |figure: u8| {
        FIGURES
            .get(usize::from(figure))
            .copied()
            .unwrap_or("nothing")
    };
    let art = Code::of(name(figure));
    let hue = SEATS[usize::from(detail) % SEATS.len()];
    let thing = Thing {
        shape: Shape::Sprite,
        art,
        hue,
        size,
        angle: detail,
        mirrored,
        mood,
        frame,
        x,
        y,
    };
    let shaped = |shape| Thing { shape, ..thing };
    match name(figure) {
        "nothing" => Thing::default(),
        "ranger" => Thing {
            size: detail,
            ..shaped(Shape::Hero)
        },
        "grave" => Thing {
            frame: detail,
            ..shaped(Shape::Grave)
        },
        "potion" | "ring" | "blade" | "book" | "gem" | "skull" => Thing { hue: b'm', ..thing },
        "stairs" => Thing { hue: b'w', ..thing },
        "barrel" => Thing {
            hue: if frame == 1 { b'w' } else { b's' },
            ..shaped(Shape::Barrel)
        },
        "aim" => shaped(Shape::Aim),
        "lane" => shaped(Shape::Lane),
        "swing" => Thing {
            hue: b'w',
            ..shaped(Shape::Swing)
        },
        "mark" => shaped(Shape::Mark),
        "blast" => shaped(Shape::Blast),
        "remains" => Thing {
            art: Code::of(name(detail)),
            ..shaped(Shape::Remains)
        },
        _ => thing,
    }
}
