//! Draws a sight: things stamped over a kept backdrop, with the sidebar beside it.

mod art;
mod backdrop;
mod canvas;
mod hud;
mod palette;
mod things;

use super::floor::Purpose;
use super::sight::{Chamber, Figure, Layer, Sight, Thing};
use crate::game::{Controls, Scene};
use crate::term::{Cell, Look, Picture, Screen};
use art::Scale;
use canvas::Canvas;
use hud::Hud;
use palette::{FLOOR, Palette};
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

/// With the two columns that part it from the room.
const SIDEBAR: u16 = 20;

/// What one viewer keeps between frames.
#[derive(Default)]
struct Viewer {
    sight: Sight,
    backdrop: Option<Backdrop>,
    hud: Hud,
}

struct Backdrop {
    chamber: Chamber,
    setting: (Scale, Look, Option<Controls>),
    palette: Palette,
    picture: Picture,
}

impl Backdrop {
    fn new(chamber: &Chamber, setting: (Scale, Look, Option<Controls>)) -> Self {
        let (scale, look, lesson) = setting;
        let palette = Palette::new(&look, palette::realm(chamber.realm));
        let mut cells = Screen::new(scale.room(), Cell::blank(palette.ink(FLOOR)));
        let area = cells.area();
        let mut canvas =
            Canvas { screen: &mut cells, area, scale, palette: &palette, modifier: Modifier::empty() };
        backdrop::draw(&mut canvas, chamber, lesson);
        Self { chamber: chamber.clone(), setting, palette, picture: cells.picture() }
    }
}

fn centred(size: Size, within: Rect) -> Rect {
    let spare = |outer: u16, inner: u16| outer.saturating_sub(inner) / 2;
    let (x, y) = (spare(within.width, size.width), spare(within.height, size.height));
    Rect::new(within.x + x, within.y + y, size.width, size.height)
}

/// `see` says what there is to draw, by filling in the last frame's sight.
pub fn draw(see: impl FnOnce(&mut Sight), scene: &mut Scene, screen: &mut Screen) {
    let mut cache = std::mem::take(scene.cache);
    let Viewer { sight, backdrop, hud } = cache.get();
    see(sight);

    let space = Size::new(scene.area.width.saturating_sub(SIDEBAR), scene.area.height.saturating_sub(1));
    let scale = Scale::fitting(space, scene.look);
    let whole = centred(Size::new(scale.room().width + SIDEBAR, scale.room().height + 1), scene.area);
    let room = Rect::from((whole.as_position(), scale.room()));

    let chamber = &sight.chamber;
    let teaches = scene.playing && chamber.realm == 0 && chamber.purpose == Purpose::Spawn;
    let lesson = sight.status.heroes.get(scene.seat).filter(|_| teaches).map(|hero| hero.scheme);
    let setting = (scale, *scene.look, lesson);
    backdrop.take_if(|kept| kept.chamber != *chamber || kept.setting != setting);
    let Backdrop { palette, picture, .. } = backdrop.get_or_insert_with(|| Backdrop::new(chamber, setting));
    screen.stamp(room.as_position(), picture);

    let mut canvas = Canvas { screen, area: room, scale, palette, modifier: Modifier::empty() };
    // In a party, one's own hero is drawn again so that no friend hides it.
    let is_own = |thing: &&Thing| thing.figure == Figure::Hero && usize::from(thing.detail) == scene.seat;
    let own = sight.layers[Layer::Heroes as usize].iter().find(is_own).filter(|_| sight.status.party > 1);
    for &thing in sight.layers.iter().flatten().chain(own) {
        things::draw(&mut canvas, thing, sight.status.party);
    }
    let sidebar = Rect::new(room.right() + 2, room.y, SIDEBAR - 2, whole.height);
    hud.draw(sight, sidebar, Rect::new(room.x, room.bottom(), room.width, 1), scene, screen);
    *scene.cache = cache;
}

/// A hero firing at the Tyrant. Places are in grains.
pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let is_roomy = area.width >= 48 && area.height >= 10;
    let scale = Scale { tile: if is_roomy { 8 } else { 4 }, ..Scale::fitting(Size::ZERO, look) };
    let area = centred(if is_roomy { Size::new(48, 10) } else { Size::new(24, 6) }, area).intersection(area);
    let palette = Palette::new(look, palette::realm(0));
    screen.fill(area, Cell::blank(palette.ink(FLOOR)));
    let mut canvas = Canvas { screen, area, scale, palette: &palette, modifier: Modifier::empty() };
    let cast = [
        (Figure::Hero, 12, 26),
        (Figure::Shot, 30, 26),
        (Figure::Shot, 42, 26),
        (Figure::Bolt, 40, 10),
        (Figure::Tyrant, 72, 21),
    ];
    for (figure, x, y) in cast {
        things::draw(&mut canvas, Thing { figure, x, y, ..Thing::default() }, 1);
    }
}
