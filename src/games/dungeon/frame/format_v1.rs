//! Reads a frame of format 1, which named content by its index in these lists, and converts it to today's.

use super::format::*;
use super::hue;
use crate::game::Controls;
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::floors::{FloorMap, RoomKind};
use crate::games::dungeon::space::{COLUMNS, ROWS};
use crate::games::dungeon::terrain::Tile;
use serde::Deserialize;

/// By depth.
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
struct FrameV1 {
    tiles: [[Tile; COLUMNS]; ROWS],
    depth: u8,
    place: u8,
    kind: RoomKind,
    neighbours: [RoomKind; 4],
    is_fighting: bool,
    map: FloorMap,
    floors: u8,
    hero_count: u8,
    heroes: [HeroV1; 4],
    coins: [u8; 2],
    score: [u8; 4],
    layers: [Vec<DrawableV1>; 7],
    captions: [CaptionV1; 4],
}

#[derive(Clone, Copy, Deserialize)]
struct HeroV1 {
    health: u8,
    max_health: u8,
    wards: u8,
    holds_knife: bool,
    controls: Controls,
    is_away: bool,
    /// One bit for each of [`ITEMS`].
    items: [u8; 4],
}

#[derive(Deserialize)]
struct DrawableV1 {
    /// An index into [`FIGURES`].
    figure: u8,
    /// A seat, an angle, or the figure that died.
    detail: u8,
    size: u8,
    mirrored: bool,
    appearance: Appearance,
    phase: u8,
    x: u8,
    y: u8,
}

#[derive(Deserialize)]
struct CaptionV1 {
    boss_health: u8,
    coin_price: u8,
    title: String,
    text: String,
}

pub fn read(bytes: &[u8]) -> postcard::Result<DungeonFrame> {
    let old: FrameV1 = postcard::from_bytes(bytes)?;
    let room = RoomScenery {
        tiles: old.tiles,
        realm: ContentCode::of(REALMS[usize::from(old.depth) % REALMS.len()]),
        depth: old.depth,
        place: old.place,
        kind: old.kind,
        neighbours: old.neighbours,
        is_fighting: old.is_fighting,
    };
    let status = PartyStatus {
        floors: old.floors,
        hero_count: old.hero_count,
        has_skills: false,
        heroes: old.heroes.map(convert_hero),
        coins: u16::from_le_bytes(old.coins),
        score: u32::from_le_bytes(old.score),
        frozen_millis: 0,
    };
    Ok(DungeonFrame {
        room,
        map: old.map,
        status,
        layers: old.layers.map(convert_layer),
        belongings: old.heroes.map(held_items),
        banner: RoomBanner::default(),
        captions: old.captions.map(convert_caption),
    })
}

fn held_items(hero: HeroV1) -> Vec<ContentCode> {
    let bits = u32::from_le_bytes(hero.items);
    let mut items = Vec::new();
    for (bit, id) in ITEMS.into_iter().enumerate() {
        if bits & (1 << bit) != 0 {
            items.push(ContentCode::of(id));
        }
    }
    items
}

fn convert_hero(old: HeroV1) -> HeroStatus {
    HeroStatus {
        health: Health {
            current: old.health,
            max: old.max_health,
            wards: old.wards,
            is_away: old.is_away,
        },
        kit: Kit {
            weapons: ["pistol", "knife"].map(ContentCode::of),
            holds_close_weapon: old.holds_knife,
            ..Kit::default()
        },
        controls: old.controls,
        ..HeroStatus::default()
    }
}

fn convert_caption(old: CaptionV1) -> Caption {
    Caption {
        boss_health: old.boss_health,
        coin_price: old.coin_price,
        title: old.title.into(),
        text: old.text.into(),
        ..Caption::default()
    }
}

fn figure_name(figure: u8) -> &'static str {
    FIGURES.get(usize::from(figure)).unwrap_or(&"nothing")
}

fn convert_layer(old: Vec<DrawableV1>) -> Vec<Drawable> {
    old.into_iter().map(convert_drawable).collect()
}

fn convert_drawable(old: DrawableV1) -> Drawable {
    let name = figure_name(old.figure);
    let mut new = Drawable {
        shape: DrawShape::Sprite,
        art: ContentCode::of(name),
        hue: hue::of_seat(old.detail),
        size: old.size,
        angle: old.detail,
        mirrored: old.mirrored,
        appearance: old.appearance,
        phase: old.phase,
        x: old.x,
        y: old.y,
    };
    match name {
        "nothing" => return Drawable::default(),
        "ranger" => {
            new.shape = DrawShape::Hero;
            new.size = old.detail;
        }
        "grave" => {
            new.shape = DrawShape::Grave;
            new.phase = old.detail;
        }
        "potion" | "ring" | "blade" | "book" | "gem" | "skull" => new.hue = hue::MAGENTA,
        "stairs" => new.hue = hue::WHITE,
        "barrel" => {
            let is_blade = old.phase == 1;
            new.shape = DrawShape::HeldWeapon;
            new.hue = if is_blade { hue::WHITE } else { hue::GREY };
        }
        "aim" => new.shape = DrawShape::Aim,
        "lane" => new.shape = DrawShape::Lane,
        "swing" => {
            new.shape = DrawShape::Swing;
            new.hue = hue::WHITE;
        }
        "mark" => new.shape = DrawShape::Mark,
        "blast" => new.shape = DrawShape::Blast,
        "remains" => {
            new.shape = DrawShape::Remains;
            new.art = ContentCode::of(figure_name(old.detail));
        }
        _ => {}
    }
    new
}
