//! Big moments: words in large letters across the room, and the sunrise that ends a run.

use super::super::frame::{Banner, Hue, METER, SEATS, Status, Tone};
use super::art::Scale;
use super::canvas::Canvas;
use super::palette::{FLOOR, Palette, darker};
use super::sprite::{self, Sprite};
use crate::term::Screen;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use std::sync::LazyLock;

/// `A` to `Z`, an apostrophe and a space, five pixels tall.
static FONT: LazyLock<Vec<Sprite>> = LazyLock::new(|| sprite::pixels(include_str!("art/font.txt")));

/// How many pixels wide each of the font's is drawn.
fn weight(scale: Scale) -> i32 {
    if scale.lettered { 1 } else { scale.tile / 4 }
}

/// Along the top of the room, or along the bottom when what matters is in its upper half.
pub fn area(room: Rect, scale: Scale, is_action_high: bool) -> Rect {
    let height = if scale.lettered {
        4
    } else {
        (5 * weight(scale) as u16).div_ceil(2) + 2
    };
    Rect {
        y: if is_action_high {
            room.bottom() - height
        } else {
            room.y
        },
        height,
        ..room
    }
}

/// Capitals, centred on `x`, with their top at `y`.
fn headline(canvas: &mut Canvas, x: i32, y: i32, hue: Hue, title: &str) {
    let title = title.to_ascii_uppercase();
    let weight = weight(canvas.scale);
    let glyph = |char: char| {
        &FONT["ABCDEFGHIJKLMNOPQRSTUVWXYZ'"
            .find(char)
            .unwrap_or(FONT.len() - 1)]
    };
    let width = title
        .chars()
        .map(|char| (glyph(char).width + 1) * weight)
        .sum::<i32>()
        - weight;
    if canvas.scale.lettered || width > 2 * x {
        canvas.modifier = Modifier::BOLD;
        canvas.words(
            x,
            y + 1,
            hue,
            &title
                .chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(" "),
        );
        canvas.modifier = Modifier::empty();
        return;
    }
    let mut left = x - width / 2;
    for glyph in title.chars().map(glyph) {
        for dot in &glyph.dots {
            canvas.fill(
                left + i32::from(dot.x) * weight,
                y + i32::from(dot.y) * weight,
                weight,
                weight,
                hue,
            );
        }
        left += (glyph.width + 1) * weight;
    }
}

pub fn draw(screen: &mut Screen, banner: &Banner, scale: Scale, palette: &Palette) {
    let hue = match banner.tone {
        Tone::Peril => b'r',
        Tone::Prize => b'y',
        Tone::Wonder => b'm',
        Tone::Silent | Tone::Place | Tone::Triumph => b'w',
    };
    let area = screen.area();
    let width = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let mut canvas = Canvas::new(screen, area, scale, palette);
    canvas.clear(if scale.lettered { FLOOR } else { b'k' });
    if scale.lettered {
        for y in [0, height - 1] {
            canvas.words(width / 2, y, hue, &"=".repeat(area.width.into()));
        }
    } else {
        canvas.fill(0, 0, width, 1, darker(hue));
    }
    headline(&mut canvas, width / 2, 2, hue, &banner.title);
    canvas.words(
        width / 2,
        height - if scale.lettered { 3 } else { 1 },
        b'e',
        &banner.text,
    );
}

/// The heroes on a hill, as the sun comes up.
pub fn draw_triumph(
    screen: &mut Screen,
    banner: &Banner,
    status: &Status,
    scale: Scale,
    palette: &Palette,
) {
    const SKY: &[Hue] = b"kkkMMMJJoj";
    let area = screen.area();
    let width = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let tile = scale.tile;
    let horizon = height * 3 / 4;
    let dawn = i32::from(banner.dawn.min(METER));
    let sun = (width * 7 / 10, horizon + tile / 2 - dawn * tile / 2);
    let radius = 7 * tile / 4;
    let ground = |x: i32| horizon - tile / 2 + (x - width / 3).pow(2) * 3 * tile / width.pow(2);
    let peak = |x: i32, every: i32| (x % every - every / 2).abs() / 2;
    let mountains = |x: i32| horizon - 2 * tile + peak(x, 7 * tile) + peak(x + tile, 3 * tile);
    let mut canvas = Canvas::new(screen, area, scale, palette);
    canvas.clear(FLOOR);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let is_by_title =
            (tile / 2..tile * 11 / 4).contains(&y) && (x - width / 2).abs() < width / 3;
        let is_star =
            y < horizon / 3 && !is_by_title && (x * x * 7 + y * 53 + x * y * 29) % 89 == 0;
        // Neighbouring bands of the sky are woven together.
        let sky = (y + (x + y) % 2 * tile / 2 - tile / 2).max(0) * (5 + dawn) / horizon;
        let (hue, sign) = match y - ground(x) {
            0..2 => (b'G', b'"'),
            2.. => (b'k', b' '),
            _ if y >= mountains(x) => (b'A', if y < mountains(x) + 2 { b'^' } else { b' ' }),
            _ if (x - sun.0).pow(2) + (y - sun.1).pow(2) < radius.pow(2) => (b'y', b'O'),
            _ if is_star => (b's', b'.'),
            _ => (SKY[sky.min(9) as usize], b' '),
        };
        match scale.lettered {
            true if y % 2 == 0 => canvas.letter(x, y, hue, sign),
            true => {}
            false => canvas.pixel(x, y, hue),
        }
    }
    let party = i32::from(status.party.clamp(1, 4));
    for ((index, hero), own) in (0..party).zip(&status.heroes).zip(SEATS) {
        let Some(sprite) = scale.sheet().sprite(hero.kit.class, 0) else {
            continue;
        };
        let x = width / 3 + (2 * index + 1 - party) * tile;
        let tint = |hue| {
            if hue == b'H' {
                own
            } else if hue == b'h' {
                darker(own)
            } else {
                hue
            }
        };
        canvas.sprite(
            sprite,
            x,
            ground(x) - (sprite.height * scale.zoom() + 1) / 2,
            false,
            tint,
        );
    }
    headline(&mut canvas, width / 2, tile, b'w', &banner.title);
    canvas.words(width / 2, height - 3, b'e', &banner.text);
}
