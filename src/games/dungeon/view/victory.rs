//! Draws the picture that ends a won run: the heroes on a hill, as the sun comes up behind the mountains.

use super::art::Scale;
use super::banner::draw_title;
use super::canvas::Canvas;
use super::palette::Palette;
use crate::games::dungeon::frame::{FULL_METER, HueCode, PartyStatus, RoomBanner, hue};
use crate::games::dungeon::space::Point;
use crate::term::Screen;

/// From the top down. As the sun rises, more of the later ones come into view.
const SKY_BANDS: [HueCode; 10] = [
    hue::BLACK,
    hue::BLACK,
    hue::BLACK,
    hue::DARK_MAGENTA,
    hue::DARK_MAGENTA,
    hue::DARK_MAGENTA,
    hue::DARK_AMBER,
    hue::DARK_AMBER,
    hue::ORANGE,
    hue::AMBER,
];

/// The scenery, as formulas. Lengths are in pixels, and `y` grows downwards.
struct Landscape {
    width: i32,
    horizon: i32,
    /// A tile's width, by which everything is sized.
    tile: i32,
    /// From 0 to [`FULL_METER`].
    sunrise: i32,
}

impl Landscape {
    fn hilltop_x(&self) -> i32 {
        self.width / 3
    }

    /// A parabola.
    fn hill_y(&self, x: i32) -> i32 {
        let drop = (x - self.hilltop_x()).pow(2) * 3 * self.tile / self.width.pow(2);
        self.horizon - self.tile / 2 + drop
    }

    /// Two zigzags of different lengths, added together.
    fn mountains_y(&self, x: i32) -> i32 {
        let zigzag = |x: i32, period: i32| (x % period - period / 2).abs() / 2;
        let tile = self.tile;
        self.horizon - 2 * tile + zigzag(x, 7 * tile) + zigzag(x + tile, 3 * tile)
    }

    fn is_sun(&self, x: i32, y: i32) -> bool {
        let risen = self.sunrise * self.tile / 2;
        let centre = Point::new(self.width * 7 / 10, self.horizon + self.tile / 2 - risen);
        Point::new(x, y).is_near(centre, 7 * self.tile / 4)
    }

    fn is_star(&self, x: i32, y: i32) -> bool {
        let title_ys = self.tile / 2..self.tile * 11 / 4;
        let is_behind_title = title_ys.contains(&y) && (x - self.width / 2).abs() < self.width / 3;
        if y >= self.horizon / 3 || is_behind_title {
            return false;
        }
        // An arbitrary hash of the place, so that the stars look scattered and never move.
        (x * x * 7 + y * 53 + x * y * 29) % 89 == 0
    }

    fn sky_hue(&self, x: i32, y: i32) -> HueCode {
        // Every other pixel takes its colour from a little higher up, which blends neighbouring bands.
        let dither = if (x + y) % 2 == 0 { self.tile / 2 } else { 0 };
        let bands_in_view = 5 + self.sunrise;
        let band = (y - dither).max(0) * bands_in_view / self.horizon;
        SKY_BANDS[(band as usize).min(SKY_BANDS.len() - 1)]
    }

    /// The hue at a place, and the symbol that stands for it in character art.
    fn dot(&self, x: i32, y: i32) -> (HueCode, u8) {
        match y - self.hill_y(x) {
            0..2 => return (hue::DARK_GREEN, b'"'),
            2.. => return (hue::BLACK, b' '),
            _ => {}
        }
        match y - self.mountains_y(x) {
            0..2 => return (hue::DARK_ROCK, b'^'),
            2.. => return (hue::DARK_ROCK, b' '),
            _ => {}
        }
        if self.is_sun(x, y) {
            return (hue::YELLOW, b'O');
        }
        if self.is_star(x, y) {
            return (hue::GREY, b'.');
        }
        (self.sky_hue(x, y), b' ')
    }
}

/// Fills `screen`, which is of the room's size.
pub fn draw(
    screen: &mut Screen,
    banner: &RoomBanner,
    status: &PartyStatus,
    scale: Scale,
    palette: &Palette,
) {
    let area = screen.area();
    let width = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let landscape = Landscape {
        width,
        horizon: height * 3 / 4,
        tile: scale.tile_pixels,
        sunrise: banner.sunrise.min(FULL_METER).into(),
    };

    let mut canvas = Canvas::new(screen, area, scale, palette);
    canvas.clear(hue::FLOOR);
    for y in 0..height {
        for x in 0..width {
            let (hue, symbol) = landscape.dot(x, y);
            if !scale.uses_characters {
                canvas.pixel(x, y, hue);
            } else if y % 2 == 0 {
                canvas.character(x, y, hue, symbol);
            }
        }
    }
    draw_heroes(&mut canvas, &landscape, status);
    draw_title(
        &mut canvas,
        width / 2,
        scale.tile_pixels,
        hue::WHITE,
        &banner.title,
    );
    canvas.text(width / 2, height - 3, hue::BONE, &banner.text);
}

/// Two tiles apart, and centred on the hilltop.
fn draw_heroes(canvas: &mut Canvas, landscape: &Landscape, status: &PartyStatus) {
    let scale = canvas.scale;
    let party = status.party();
    let first_x = landscape.hilltop_x() - (party.len() as i32 - 1) * landscape.tile;
    for (seat, hero) in party.iter().enumerate() {
        let Some(sprite) = scale.sheet().sprite(hero.kit.class, 0) else {
            continue;
        };
        let x = first_x + 2 * seat as i32 * landscape.tile;
        let y = landscape.hill_y(x) - (sprite.height * scale.zoom() + 1) / 2;
        canvas.sprite(sprite, x, y, false, |art_hue| match art_hue {
            hue::OWN => hue::SEATS[seat],
            hue::DARK_OWN => hue::darker(hue::SEATS[seat]),
            _ => art_hue,
        });
    }
}
