//! Draws what stays put in a room: floor, walls, doors, and the lesson on the first room's floor.

use super::super::floor::Purpose;
use super::super::sight::Chamber;
use super::super::space::{COLUMNS, Point, ROWS, SPOTS, Side, Spot, TILE, spot};
use super::super::terrain::Tile;
use super::canvas::Canvas;
use super::palette::{Hue, MORTAR, RIM, SHADOW};
use crate::game::{Controls, Random};
use crate::term::Ink;
use ratatui::style::Modifier;

const TORCHES: [Spot; 2] = [spot(3, 0), spot(11, 0)];

fn lesson(scheme: Controls) -> [&'static str; 4] {
    let [walk, attack] = match scheme {
        Controls::Held => ["Hold W A S D to move", "Hold the arrows to attack"],
        Controls::Steer => ["Tap W A S D to walk on, X to stop", "Tap an arrow to keep attacking that way"],
        Controls::Step => ["Press or hold W A S D to step", "Tap an arrow to keep attacking that way"],
    };
    [walk, "Two keys at once go diagonally", attack, "Tab switches between pistol and knife"]
}

pub fn draw(canvas: &mut Canvas, chamber: &Chamber, teach: Option<Controls>) {
    let (tiles, sheet) = (chamber.tiles.as_flattened(), canvas.scale.sheet());
    let mut random = Random::stream(chamber.realm.into(), chamber.place.into());
    for spot in 0..SPOTS {
        // Half of all tiles are the first, plain variant.
        let variant = random.below(48).saturating_sub(24);
        let names: &[&str] = match tiles[spot] {
            Tile::Floor => &["floor"],
            Tile::Wall if TORCHES.contains(&spot) => &["face", "torch"],
            Tile::Wall if (1..COLUMNS - 1).contains(&spot) => &["face"],
            Tile::Wall => &["wall"],
            Tile::Door if !chamber.shut => &["floor"],
            Tile::Door if matches!(spot / COLUMNS, 1..10) => &["floor", "sidegate"],
            Tile::Door => &["floor", "gate"],
            Tile::Rock => &["floor", "rock"],
            Tile::Pit if spot >= COLUMNS && tiles[spot - COLUMNS] == Tile::Pit => &["pit"],
            Tile::Pit => &["lip"],
            Tile::Spikes if chamber.shut => &["floor", "spikes"],
            Tile::Spikes => &["floor", "holes"],
        };
        // Without colours, harmless scenery steps back so that the figures stand out.
        let recedes = canvas.palette.ink(RIM) == Ink::DEFAULT && tiles[spot] != Tile::Spikes;
        canvas.modifier = if recedes { Modifier::DIM } else { Modifier::empty() };
        let middle = Point::of(spot).scaled(canvas.scale.tile, TILE);
        for sprite in names.iter().filter_map(|name| sheet.scenery(name, variant)) {
            canvas.sprite(sprite, middle.x, middle.y, false, |hue| hue);
        }
    }
    canvas.modifier = Modifier::empty();
    if !canvas.scale.lettered {
        draw_edges(canvas, tiles);
    }
    for side in Side::ALL.into_iter().filter(|side| tiles[side.door()] == Tile::Door) {
        draw_door(canvas, side, chamber);
    }
    let tile = canvas.scale.tile;
    for (line, row) in teach.map(lesson).into_iter().flatten().zip([2, 3, 7, 8]) {
        canvas.text(COLUMNS as i32 * tile / 2, row * tile + tile / 2, b's', line);
    }
}

/// A lit rim where wall meets floor, and the shadow that the top and left walls cast.
fn draw_edges(canvas: &mut Canvas, tiles: &[Tile]) {
    let (tile, line) = (canvas.scale.tile, canvas.scale.zoom());
    let (right, bottom) = ((COLUMNS as i32 - 1) * tile, (ROWS as i32 - 1) * tile);
    for column in 1..COLUMNS - 1 {
        let x = column as i32 * tile;
        if tiles[spot(column, 0)] == Tile::Wall && tiles[spot(column, 1)] == Tile::Floor {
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

/// The posts tell what lies beyond, and an open door fades into the dark.
fn draw_door(canvas: &mut Canvas, side: Side, chamber: &Chamber) {
    let (hue, label): (Hue, &str) = match chamber.beyond[side as usize] {
        Purpose::Boss => (b'R', "BOSS"),
        Purpose::Treasure => (b'y', "GIFT"),
        Purpose::Shop => (b'C', "SHOP"),
        Purpose::Normal | Purpose::Spawn => (RIM, ""),
    };
    let tile = canvas.scale.tile;
    let middle = Point::of(side.door()).scaled(tile, TILE);
    if !canvas.scale.lettered {
        // A strip of the doorway, by how far it lies along the wall and out through it.
        let mut strip = |along: i32, length: i32, out: i32, depth: i32, hue| {
            let out = if matches!(side, Side::Up | Side::Left) { -out - depth } else { out };
            match side.is_upright() {
                true => canvas.fill(middle.x + along, middle.y + out, length, depth, hue),
                false => canvas.fill(middle.x + out, middle.y + along, depth, length, hue),
            }
        };
        let (half, quarter) = (tile * 3 / 2, tile / 4);
        if !chamber.shut {
            strip(-half, 2 * half, -quarter, 2 * quarter, SHADOW);
            strip(-half, 2 * half, quarter, tile / 2 - quarter, if label.is_empty() { b'k' } else { hue });
        }
        for (post, edge) in [(-half - 2 * quarter, -half - 3 * quarter), (half, half + 2 * quarter)] {
            strip(post, 2 * quarter, -tile / 2, tile, hue);
            strip(edge, quarter, -tile / 2, tile, MORTAR);
        }
    }
    if canvas.scale.lettered || !chamber.shut {
        canvas.text(middle.x, middle.y - 1, hue, label);
    }
}
