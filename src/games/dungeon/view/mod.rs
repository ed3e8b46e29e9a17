//! Draws a frame: things stamped over a kept backdrop, with the sidebar beside it. It uses no rule.

mod art;
mod backdrop;
mod banner;
mod canvas;
mod hud;
mod minimap;
pub mod palette;
mod pen;
mod placement;
pub mod portraits;
mod sprite;
mod things;

pub use hud::Lead;
pub use placement::Placement;

use super::content::Realm;
use super::floors::Purpose;
use super::frame::{Banner, Chamber, DungeonFrame, GRAIN, Layer, Shape, Thing, Tone};
use super::space::{Point, ROWS};
use crate::game::{Controls, Scene};
use crate::term::{Cell, Key, Look, Panel, Picture, Screen};
use canvas::Canvas;
use hud::Hud;
use palette::{FLOOR, Palette};

/// The actions that the lesson names.
#[rustfmt::skip]
const TAUGHT: [&str; 12] = [
    "up", "left", "down", "right", "attack-up", "attack-left", "attack-down", "attack-right",
    "stop", "switch", "dodge", "ability",
];

/// What one viewer keeps between frames.
#[derive(Default)]
struct Viewer {
    frame: DungeonFrame,
    backdrop: Option<Backdrop>,
    banner: Panel<Banner>,
    hud: Hud,
}

/// All that a backdrop depends on, beside its chamber.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    placement: Placement,
    look: Look,
    lesson: Option<(Controls, [Option<Key>; TAUGHT.len()])>,
    is_alarmed: bool,
}

struct Backdrop {
    chamber: Chamber,
    setting: Setting,
    palette: Palette,
    picture: Picture,
}

impl Backdrop {
    fn new(frame: &DungeonFrame, setting: Setting, scene: &Scene) -> Self {
        let Setting {
            placement,
            look,
            lesson,
            is_alarmed,
        } = setting;
        let realm = Realm::from_code(frame.chamber.realm).unwrap_or(Realm::Crypt);
        let palette = Palette::new(&look, realm);
        let palette = if placement.scale.tile == 4 {
            palette.with_plain_floor(&look, realm)
        } else {
            palette
        };
        let palette = if is_alarmed {
            palette.alarmed()
        } else {
            palette
        };
        let mut cells = Screen::new(placement.room.as_size(), Cell::blank(palette.ink(FLOOR)));
        let area = cells.area();
        let mut canvas =
            Canvas::new(&mut cells, area, placement.scale, &palette).cropped(placement.cropped);
        let lesson =
            lesson.map(|(scheme, _)| backdrop::lesson(scheme, frame.status.has_skills, scene.keys));
        backdrop::draw(
            &mut canvas,
            &frame.chamber,
            lesson.as_ref().map_or(&[], |lines| lines),
        );
        Self {
            chamber: frame.chamber.clone(),
            setting,
            palette,
            picture: cells.picture(),
        }
    }
}

/// `see` says what there is to draw, by filling in the last frame.
pub fn draw(
    see: impl FnOnce(&mut DungeonFrame),
    lead: Option<Lead>,
    scene: &mut Scene,
    screen: &mut Screen,
) {
    let mut cache = std::mem::take(scene.cache);
    let Viewer {
        frame,
        backdrop,
        banner,
        hud,
    } = cache.get();
    see(frame);

    let placement = Placement::new(scene.area, scene.look);
    let chamber = &frame.chamber;
    let status = &frame.status;
    let room = placement.room;
    let seat = scene.seat.min(usize::from(status.party.clamp(1, 4)) - 1);
    let teaches = scene.playing && chamber.depth == 0 && chamber.purpose == Purpose::Spawn;
    let setting = Setting {
        placement,
        look: *scene.look,
        lesson: teaches.then(|| {
            (
                status.heroes[seat].scheme,
                TAUGHT.map(|action| scene.keys.key_of(action)),
            )
        }),
        is_alarmed: status.heroes[seat].health.is_last(),
    };
    backdrop.take_if(|kept| kept.chamber != *chamber || kept.setting != setting);
    let Backdrop {
        palette, picture, ..
    } = backdrop.get_or_insert_with(|| Backdrop::new(frame, setting, scene));

    if frame.banner.tone == Tone::Triumph {
        pen::kept(
            banner,
            screen,
            room,
            scene.look,
            frame.banner.clone(),
            |shown, own| {
                banner::draw_triumph(own, shown, status, placement.scale, palette);
            },
        );
    } else {
        screen.stamp(room.as_position(), picture);
        let mut canvas =
            Canvas::new(screen, room, placement.scale, palette).cropped(placement.cropped);
        let is_own = |thing: &&Thing| thing.shape == Shape::Hero && usize::from(thing.size) == seat;
        let own = frame.layers[Layer::Heroes as usize].iter().find(is_own);
        // In a party, one's own hero is drawn again so that no friend hides it.
        for &thing in frame
            .layers
            .iter()
            .flatten()
            .chain(own.filter(|_| status.party > 1))
        {
            things::draw(&mut canvas, thing, status);
        }
        let at = own.map_or(Point::ZERO, |hero| Point::new(hero.x.into(), hero.y.into()));
        if own.is_some() {
            screen.park(placement.cell_at(at.scaled(placement.scale.tile, GRAIN)));
        }
        if frame.banner.tone != Tone::Silent {
            // While a boss falls, it is the one to watch.
            let boss = frame.layers[Layer::Foes as usize]
                .first()
                .filter(|_| !chamber.shut);
            let watched = boss.map_or(at.y, |boss| boss.y.into());
            let area = banner::area(room, placement.scale, watched < ROWS as i32 * GRAIN / 2);
            pen::kept(
                banner,
                screen,
                area,
                scene.look,
                frame.banner.clone(),
                |shown, own| {
                    banner::draw(own, shown, placement.scale, palette);
                },
            );
        }
    }
    hud.draw(frame, seat, lead, &placement, scene, screen);
    *scene.cache = cache;
}
