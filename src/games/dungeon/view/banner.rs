//! Draws a banner: words in large letters across the top or the bottom of the room.

use super::art::{SMALL_TILE, Scale};
use super::canvas::Canvas;
use super::palette::Palette;
use super::sprite::Sprite;
use crate::games::dungeon::frame::{BannerKind, HueCode, RoomBanner, hue};
use crate::term::Screen;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use std::sync::LazyLock;

/// The letters of [`FONT`], in order. After them it has a space, which also stands for any other character.
const FONT_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ'";
const FONT_HEIGHT: u16 = 5;
static FONT: LazyLock<Vec<Sprite>> =
    LazyLock::new(|| Sprite::parse_pixels(include_str!("art/font.txt")));

fn glyph(letter: char) -> &'static Sprite {
    let space = FONT.len() - 1;
    &FONT[FONT_LETTERS.find(letter).unwrap_or(space)]
}

/// How many pixels wide each pixel of the font is drawn.
fn font_zoom(scale: Scale) -> i32 {
    scale.tile_pixels / SMALL_TILE
}

/// Along whichever edge of the room is away from the action.
pub fn area(room: Rect, scale: Scale, is_action_in_top_half: bool) -> Rect {
    let height = if scale.uses_characters {
        // The title and the text, between two rules.
        4
    } else {
        let title_rows = (FONT_HEIGHT * font_zoom(scale) as u16).div_ceil(2);
        title_rows + 2
    };
    let y = if is_action_in_top_half {
        room.bottom() - height
    } else {
        room.y
    };
    Rect { y, height, ..room }
}

/// Capitals, centred on `centre_x`. They are in the large font, if there are pixels and it fits.
pub fn draw_title(canvas: &mut Canvas, centre_x: i32, top: i32, hue: HueCode, title: &str) {
    let title = title.to_ascii_uppercase();
    let zoom = font_zoom(canvas.scale);
    let advance = |letter| (glyph(letter).width + 1) * zoom;
    let width = title.chars().map(advance).sum::<i32>() - zoom;

    if canvas.scale.uses_characters || width > 2 * centre_x {
        let letters: Vec<String> = title.chars().map(String::from).collect();
        canvas.modifier = Modifier::BOLD;
        canvas.text(centre_x, top + 1, hue, &letters.join(" "));
        canvas.modifier = Modifier::empty();
        return;
    }

    let mut left = centre_x - width / 2;
    for letter in title.chars() {
        for dot in &glyph(letter).dots {
            let x = left + i32::from(dot.x) * zoom;
            let y = top + i32::from(dot.y) * zoom;
            canvas.fill(x, y, zoom, zoom, hue);
        }
        left += advance(letter);
    }
}

/// Fills `screen`, which is of the size that [`area`] gave.
pub fn draw(screen: &mut Screen, banner: &RoomBanner, scale: Scale, palette: &Palette) {
    let hue = match banner.kind {
        BannerKind::Danger => hue::RED,
        BannerKind::Reward => hue::YELLOW,
        BannerKind::Discovery => hue::MAGENTA,
        BannerKind::Hidden | BannerKind::Neutral | BannerKind::Victory => hue::WHITE,
    };
    let area = screen.area();
    let width = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let mut canvas = Canvas::new(screen, area, scale, palette);

    if scale.uses_characters {
        let rule = "=".repeat(area.width.into());
        canvas.clear(hue::FLOOR);
        canvas.text(width / 2, 0, hue, &rule);
        canvas.text(width / 2, height - 1, hue, &rule);
    } else {
        canvas.clear(hue::BLACK);
        canvas.fill(0, 0, width, 1, hue::darker(hue));
    }
    draw_title(&mut canvas, width / 2, 2, hue, &banner.title);
    let text_y = if scale.uses_characters {
        height - 3
    } else {
        height - 1
    };
    canvas.text(width / 2, text_y, hue::BONE, &banner.text);
}
