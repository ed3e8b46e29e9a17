//! Draws what stays put in a room: floor, walls, doors, and the lesson on the first room's floor.

use super::super::content::{Code, Realm};
use super::super::floors::Purpose;
use super::super::frame::{Chamber, Hue};
use super::super::space::{COLUMNS, Point, ROWS, SPOTS, Side, Spot, TILE, spot};
use super::super::terrain::{Tile, current};
use super::canvas::Canvas;
use super::palette::{MORTAR, OPEN_DOOR, RIM, SHADOW};
use crate::game::{Controls, Keymap, Random};
use crate::term::Ink;
use ratatui::style::Modifier;

const TORCHES: [Spot; 2] = [spot(3, 0), spot(11, 0)];
const ORNAMENTS: [Spot; 2] = [spot(1, 0), spot(13, 0)];

/// The lines of the lesson, in the player's own keys.
pub fn lesson(scheme: Controls, has_skills: bool, keys: &Keymap) -> [String; 5] {
    let (walk, attack) = match scheme {
        Controls::Held => (
            "Hold {up} {left} {down} {right} to move; {stop} stops at once",
            "Hold # to attack",
        ),
        Controls::Steer => (
            "Tap {up} {left} {down} {right} to walk on, {stop} to stop",
            "Tap # to keep attacking",
        ),
        Controls::Step => (
            "Press or hold {up} {left} {down} {right} to step",
            "Tap # to keep attacking",
        ),
    };
    let arrows = keys.spell("{attack-up} {attack-left} {attack-down} {attack-right}");
    let attack = attack.replace(
        '#',
        if arrows == "↑ ← ↓ →" {
            "the arrows"
        } else {
            &arrows
        },
    );
    let skills = if has_skills {
        "{dodge} dodges through anything, {ability} is your ability"
    } else {
        ""
    };
    let [walk, switch, skills] =
        [walk, "{switch} switches weapon", skills].map(|line| keys.spell(line));
    [
        walk,
        attack,
        "or hold the mouse button to aim".into(),
        switch,
        skills,
    ]
}

pub fn draw(canvas: &mut Canvas, chamber: &Chamber, lesson: &[String]) {
    let tiles = chamber.tiles.as_flattened();
    let sheet = canvas.scale.sheet();
    let mut random = Random::stream(chamber.depth.into(), chamber.place.into());
    let realm = Realm::from_code(chamber.realm).map_or("", Realm::id);
    let [litter, ornament] = ["litter", "ornament"].map(|part| format!("{realm}-{part}"));
    for spot in 0..SPOTS {
        // Half of all tiles are the first, plain variant.
        let variant = random.below(48).saturating_sub(24);
        let is_face = (1..COLUMNS - 1).contains(&spot);
        let names: &[&str] = match tiles[spot] {
            Tile::Floor if variant > 21 => &["floor", &litter],
            Tile::Floor => &["floor"],
            Tile::Wall if ORNAMENTS.contains(&spot) => &["face", &ornament],
            Tile::Wall if TORCHES.contains(&spot) => &["face", "torch"],
            Tile::Wall if is_face => &["face"],
            Tile::Wall => &["wall"],
            Tile::Crack if is_face => &["face", "crack"],
            Tile::Crack => &["wall", "crack"],
            Tile::Door if !chamber.shut => &["floor"],
            Tile::Door if matches!(spot / COLUMNS, 1..10) => &["floor", "sidegate"],
            Tile::Door => &["floor", "gate"],
            Tile::Rock => &["floor", "rock"],
            Tile::Mirror => &["floor", "mirror"],
            Tile::Pit if spot >= COLUMNS && tiles[spot - COLUMNS] == Tile::Pit => &["pit"],
            Tile::Pit => &["lip"],
            Tile::Spikes if chamber.shut => &["floor", "spikes"],
            Tile::Spikes => &["floor", "holes"],
            Tile::Vent => &["floor", "vent"],
            Tile::Web if chamber.shut => &["floor", "web"],
            Tile::Web => &["floor", "holes"],
            Tile::Ice if chamber.shut => &["ice"],
            // The smallest arrows need still water around them to be read.
            Tile::Current
                if chamber.shut
                    && (spot % 2 == 0 || canvas.scale.tile > 4 || canvas.scale.lettered) =>
            {
                &[[
                    "current-up",
                    "current-right",
                    "current-down",
                    "current-left",
                ][current(spot) as usize]]
            }
            Tile::Ice | Tile::Current => &["puddle"],
        };
        // Without colours, harmless scenery steps back so that the figures stand out.
        let recedes = canvas.palette.ink(RIM) == Ink::DEFAULT && tiles[spot] != Tile::Spikes;
        canvas.modifier = if recedes {
            Modifier::DIM
        } else {
            Modifier::empty()
        };
        let middle = Point::of(spot).scaled(canvas.scale.tile, TILE);
        for sprite in names
            .iter()
            .filter_map(|name| sheet.sprite(Code::of(name), variant))
        {
            canvas.sprite(sprite, middle.x, middle.y, false, |hue| hue);
        }
    }
    canvas.modifier = Modifier::empty();
    if !canvas.scale.lettered {
        draw_edges(canvas, tiles);
    }
    for side in Side::ALL
        .into_iter()
        .filter(|side| tiles[side.door()] == Tile::Door)
    {
        draw_door(canvas, side, chamber);
    }
    let tile = canvas.scale.tile;
    for (line, quarters) in lesson.iter().zip([8, 12, 14, 30, 34]) {
        canvas.words(COLUMNS as i32 * tile / 2, quarters * tile / 4, b's', line);
    }
}

/// A lit rim where wall meets floor, and the shadow that the top and left walls cast.
fn draw_edges(canvas: &mut Canvas, tiles: &[Tile]) {
    let tile = canvas.scale.tile;
    let line = canvas.scale.zoom();
    let right = (COLUMNS as i32 - 1) * tile;
    let bottom = (ROWS as i32 - 1) * tile;
    for column in 1..COLUMNS - 1 {
        let x = column as i32 * tile;
        if tiles[spot(column, 0)] != Tile::Door && tiles[spot(column, 1)] == Tile::Floor {
            canvas.fill(x, tile, tile, tile / 4, SHADOW);
        }
        if tiles[spot(column, ROWS - 1)] == Tile::Wall {
            canvas.fill(x, bottom, tile, line, RIM);
        }
    }
    for row in 1..ROWS - 1 {
        let y = row as i32 * tile;
        if tiles[spot(0, row)] == Tile::Wall {
            canvas.fill(tile - line, y, line, tile, RIM);
        }
        if tiles[spot(COLUMNS - 1, row)] == Tile::Wall {
            canvas.fill(right, y, line, tile, RIM);
        }
    }
}

/// The posts tell what lies beyond, and an open door has a bright arrow or a word in it.
fn draw_door(canvas: &mut Canvas, side: Side, chamber: &Chamber) {
    let (hue, label): (Hue, &[u8]) = match chamber.beyond[side as usize] {
        Purpose::Boss => (b'r', b"BOSS"),
        Purpose::Treasure => (b'y', b"GIFT"),
        Purpose::Shop => (b'g', b"SHOP"),
        Purpose::Altar => (b'm', b"PACT"),
        Purpose::Trial => (b'o', b"DARE"),
        Purpose::Normal | Purpose::Spawn | Purpose::Secret if chamber.shut => (RIM, b""),
        Purpose::Normal | Purpose::Spawn | Purpose::Secret => (OPEN_DOOR, b""),
    };
    let tile = canvas.scale.tile;
    let middle = Point::of(side.door()).scaled(tile, TILE);
    if !canvas.scale.lettered {
        // A strip of the doorway, by how far it lies along the wall and out through it.
        let mut strip = |along: i32, length: i32, out: i32, depth: i32, hue| {
            let out = if matches!(side, Side::Up | Side::Left) {
                -out - depth
            } else {
                out
            };
            match side.is_upright() {
                true => canvas.fill(middle.x + along, middle.y + out, length, depth, hue),
                false => canvas.fill(middle.x + out, middle.y + along, depth, length, hue),
            }
        };
        let half = tile * 3 / 2;
        let quarter = tile / 4;
        if !chamber.shut {
            strip(-half, 2 * half, -quarter, tile / 2 + quarter, b'k');
            for row in (0..tile / 2).filter(|_| label.is_empty()) {
                strip(row - tile / 2, tile - 2 * row, row - tile / 2, 1, hue);
            }
        }
        for (post, edge) in [
            (-half - 2 * quarter, -half - 3 * quarter),
            (half, half + 2 * quarter),
        ] {
            strip(post, 2 * quarter, -tile / 2, tile, hue);
            strip(edge, quarter, -tile / 2, tile, MORTAR);
        }
    }
    if canvas.scale.lettered || !chamber.shut {
        // In the inner half of the wall, which even the lowest window shows.
        canvas.modifier = Modifier::BOLD;
        canvas.text(middle.x, middle.y - i32::from(side != Side::Up), hue, label);
        canvas.modifier = Modifier::empty();
    }
}
