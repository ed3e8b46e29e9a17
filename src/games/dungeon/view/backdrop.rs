//! Draws what stays put in a room: its floor, walls and doors. The picture is kept until one of them changes.

use super::art::{MEDIUM_TILE, Scale};
use super::canvas::Canvas;
use super::lesson::ControlsLesson;
use super::palette::Palette;
use super::placement::Placement;
use crate::game::{Keymap, Random};
use crate::games::dungeon::content::{ContentCode, Realm};
use crate::games::dungeon::floors::RoomKind;
use crate::games::dungeon::frame::{HueCode, RoomScenery, hue};
use crate::games::dungeon::space::{COLUMNS, Point, ROWS, Side, TILE, TileIndex, tile_index};
use crate::games::dungeon::terrain::{Tile, current_direction};
use crate::term::{Cell, Ink, Look, Picture, Screen};
use ratatui::style::Modifier;
use std::ops::Range;

const TORCHES: [TileIndex; 2] = [tile_index(3, 0), tile_index(11, 0)];
const ORNAMENTS: [TileIndex; 2] = [tile_index(1, 0), tile_index(13, 0)];
/// Each tile gets a number below this, which picks among the frames of its sprites.
const VARIANTS: usize = 24;
/// A floor tile with this variant or a higher one has some of the realm's litter on it.
const MIN_LITTERED_VARIANT: usize = 22;

/// All that a backdrop depends on, beside its room.
#[derive(Clone, Copy, PartialEq)]
pub struct BackdropOptions {
    pub placement: Placement,
    pub look: Look,
    pub lesson: Option<ControlsLesson>,
    pub is_last_heart: bool,
}

pub struct Backdrop {
    room: RoomScenery,
    options: BackdropOptions,
    pub palette: Palette,
    pub picture: Picture,
}

impl Backdrop {
    pub fn new(room: &RoomScenery, options: BackdropOptions, keymap: &Keymap) -> Self {
        let placement = options.placement;
        let realm = Realm::from_code(room.realm).unwrap_or(Realm::Crypt);
        let mut palette = Palette::new(&options.look, realm);
        if placement.scale.tile_pixels < MEDIUM_TILE {
            palette.use_indexed_floor(&options.look, realm);
        }
        if options.is_last_heart {
            palette.turn_wall_rims_red();
        }

        let floor = Cell::blank(palette.ink(hue::FLOOR));
        let mut screen = Screen::new(placement.room.as_size(), floor);
        let area = screen.area();
        let mut canvas = Canvas::new(&mut screen, area, placement.scale, &palette)
            .cropped(placement.cropped_rows);
        draw_scenery(&mut canvas, room);
        if let Some(lesson) = options.lesson {
            lesson.draw(&mut canvas, keymap);
        }

        Self {
            room: room.clone(),
            options,
            palette,
            picture: screen.picture(),
        }
    }

    pub fn shows(&self, room: &RoomScenery, options: &BackdropOptions) -> bool {
        self.room == *room && self.options == *options
    }
}

fn draw_scenery(canvas: &mut Canvas, room: &RoomScenery) {
    let tiles = room.tiles.as_flattened();
    draw_tiles(canvas, room);
    if !canvas.scale.uses_characters {
        draw_wall_edges(canvas, tiles);
    }
    for side in Side::ALL {
        if tiles[side.door()] == Tile::Door {
            draw_door(canvas, side, room);
        }
    }
}

fn draw_tiles(canvas: &mut Canvas, room: &RoomScenery) {
    let scale = canvas.scale;
    let realm = Realm::from_code(room.realm).map_or("", Realm::id);
    let litter = format!("{realm}-litter");
    let ornament = format!("{realm}-ornament");
    let is_monochrome = canvas.palette.ink(hue::RIM) == Ink::DEFAULT;
    // Seeded by where the room is, so that it looks the same at every visit.
    let mut random = Random::stream(room.depth.into(), room.place.into());

    for (index, &tile) in room.tiles.as_flattened().iter().enumerate() {
        // Half of all tiles are the first, plain variant.
        let variant = random.below(2 * VARIANTS).saturating_sub(VARIANTS);
        let decoration = match tile {
            Tile::Floor if variant >= MIN_LITTERED_VARIANT => Some(litter.as_str()),
            Tile::Wall if ORNAMENTS.contains(&index) => Some(ornament.as_str()),
            Tile::Wall if TORCHES.contains(&index) => Some("torch"),
            _ => None,
        };

        // Without colours, harmless scenery is dimmed so that the figures stand out.
        let is_dimmed = is_monochrome && tile != Tile::Spikes;
        canvas.modifier = if is_dimmed {
            Modifier::DIM
        } else {
            Modifier::empty()
        };
        let centre = Point::centre_of(index).scaled(scale.tile_pixels, TILE);
        for name in sprite_names(room, index, scale)
            .iter()
            .copied()
            .chain(decoration)
        {
            if let Some(sprite) = scale.scenery_sheet().sprite(ContentCode::of(name), variant) {
                canvas.sprite(sprite, centre.x, centre.y, false, |hue| hue);
            }
        }
    }
    canvas.modifier = Modifier::empty();
}

/// The sprites of one tile, from the bottom up. Hazards look harmless outside a fight, as they then are.
fn sprite_names(room: &RoomScenery, index: TileIndex, scale: Scale) -> &'static [&'static str] {
    let tiles = room.tiles.as_flattened();
    // The top wall is seen from the front, and the others from above.
    let is_top_wall = (1..COLUMNS - 1).contains(&index);
    let is_side_wall = (1..ROWS - 1).contains(&(index / COLUMNS));
    let is_below_pit = index >= COLUMNS && tiles[index - COLUMNS] == Tile::Pit;
    // The smallest arrows need still water around them to be read.
    let has_room_for_arrow =
        index.is_multiple_of(2) || scale.tile_pixels >= MEDIUM_TILE || scale.uses_characters;

    match tiles[index] {
        Tile::Floor => &["floor"],
        Tile::Wall if is_top_wall => &["face"],
        Tile::Wall => &["wall"],
        Tile::Crack if is_top_wall => &["face", "crack"],
        Tile::Crack => &["wall", "crack"],
        Tile::Door if !room.is_fighting => &["floor"],
        Tile::Door if is_side_wall => &["floor", "sidegate"],
        Tile::Door => &["floor", "gate"],
        Tile::Rock => &["floor", "rock"],
        Tile::Mirror => &["floor", "mirror"],
        Tile::Pit if is_below_pit => &["pit"],
        Tile::Pit => &["lip"],
        Tile::Vent => &["floor", "vent"],
        Tile::Spikes if room.is_fighting => &["floor", "spikes"],
        Tile::Web if room.is_fighting => &["floor", "web"],
        Tile::Spikes | Tile::Web => &["floor", "holes"],
        Tile::Ice if room.is_fighting => &["ice"],
        Tile::Current if room.is_fighting && has_room_for_arrow => match current_direction(index) {
            Side::Up => &["current-up"],
            Side::Right => &["current-right"],
            Side::Down => &["current-down"],
            Side::Left => &["current-left"],
        },
        Tile::Ice | Tile::Current => &["puddle"],
    }
}

/// The shadow that the top wall casts, and a lit rim where the other walls meet the floor.
fn draw_wall_edges(canvas: &mut Canvas, tiles: &[Tile]) {
    let tile = canvas.scale.tile_pixels;
    let rim = canvas.scale.zoom();
    let right = (COLUMNS as i32 - 1) * tile;
    let bottom = (ROWS as i32 - 1) * tile;
    for column in 1..COLUMNS - 1 {
        let x = column as i32 * tile;
        if tiles[tile_index(column, 0)] != Tile::Door && tiles[tile_index(column, 1)] == Tile::Floor
        {
            canvas.fill(x, tile, tile, tile / 4, hue::SHADOW);
        }
        if tiles[tile_index(column, ROWS - 1)] == Tile::Wall {
            canvas.fill(x, bottom, tile, rim, hue::RIM);
        }
    }
    for row in 1..ROWS - 1 {
        let y = row as i32 * tile;
        if tiles[tile_index(0, row)] == Tile::Wall {
            canvas.fill(tile - rim, y, rim, tile, hue::RIM);
        }
        if tiles[tile_index(COLUMNS - 1, row)] == Tile::Wall {
            canvas.fill(right, y, rim, tile, hue::RIM);
        }
    }
}

/// The colour of its posts tells what lies beyond, and an open door has a word or a bright arrow in it.
fn draw_door(canvas: &mut Canvas, side: Side, room: &RoomScenery) {
    let is_open = !room.is_fighting;
    let (hue, label) = match room.neighbours[side as usize] {
        RoomKind::Boss => (hue::RED, "BOSS"),
        RoomKind::Treasure => (hue::YELLOW, "GIFT"),
        RoomKind::Shop => (hue::GREEN, "SHOP"),
        RoomKind::Altar => (hue::MAGENTA, "PACT"),
        RoomKind::Trial => (hue::ORANGE, "DARE"),
        RoomKind::Normal | RoomKind::Spawn | RoomKind::Secret if is_open => (hue::OPEN_DOOR, ""),
        RoomKind::Normal | RoomKind::Spawn | RoomKind::Secret => (hue::RIM, ""),
    };
    let centre = Point::centre_of(side.door()).scaled(canvas.scale.tile_pixels, TILE);

    if !canvas.scale.uses_characters {
        let mut doorway = DoorwayPainter {
            canvas,
            side,
            centre,
        };
        if is_open {
            doorway.opening();
        }
        if is_open && label.is_empty() {
            doorway.arrow(hue);
        }
        doorway.posts(hue);
    }
    if canvas.scale.uses_characters || is_open {
        // In the inner half of the wall, which even the lowest window shows.
        let y = if side == Side::Up {
            centre.y
        } else {
            centre.y - 1
        };
        canvas.modifier = Modifier::BOLD;
        canvas.label(centre.x, y, hue, label.as_bytes());
        canvas.modifier = Modifier::empty();
    }
}

/// Draws the same doorway, three tiles wide, in any of the four walls.
struct DoorwayPainter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    side: Side,
    /// In pixels.
    centre: Point,
}

impl DoorwayPainter<'_, '_> {
    /// A rectangle, by its pixels from the centre: `along` the wall, and `outward` through it.
    fn fill(&mut self, along: Range<i32>, outward: Range<i32>, hue: HueCode) {
        let flipped = -outward.end..-outward.start;
        let (xs, ys) = match self.side {
            Side::Up => (along, flipped),
            Side::Down => (along, outward),
            Side::Left => (flipped, along),
            Side::Right => (outward, along),
        };
        let corner = self.centre + Point::new(xs.start, ys.start);
        self.canvas.fill(
            corner.x,
            corner.y,
            xs.end - xs.start,
            ys.end - ys.start,
            hue,
        );
    }

    fn opening(&mut self) {
        let tile = self.canvas.scale.tile_pixels;
        let half_width = tile * 3 / 2;
        self.fill(-half_width..half_width, -tile / 4..tile / 2, hue::BLACK);
    }

    /// A triangle that points out of the room.
    fn arrow(&mut self, hue: HueCode) {
        let tile = self.canvas.scale.tile_pixels;
        for half_width in 1..=tile / 2 {
            let outward = -half_width;
            self.fill(-half_width..half_width, outward..outward + 1, hue);
        }
    }

    /// One at each end, with a dark line between it and the wall.
    fn posts(&mut self, hue: HueCode) {
        let tile = self.canvas.scale.tile_pixels;
        let quarter = tile / 4;
        let through_wall = -tile / 2..tile / 2;
        let post_start = tile * 3 / 2;
        let post_end = post_start + 2 * quarter;
        let line_end = post_end + quarter;
        self.fill(-post_end..-post_start, through_wall.clone(), hue);
        self.fill(-line_end..-post_end, through_wall.clone(), hue::MORTAR);
        self.fill(post_start..post_end, through_wall.clone(), hue);
        self.fill(post_end..line_end, through_wall, hue::MORTAR);
    }
}
