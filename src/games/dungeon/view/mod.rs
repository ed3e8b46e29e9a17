//! Draws a frame: whatever moves over a cached backdrop, with the sidebar beside it. It uses no rule.

mod art;
mod backdrop;
mod banner;
mod canvas;
mod drawables;
mod hud;
mod lesson;
pub mod palette;
mod panels;
mod placement;
pub mod portraits;
mod sprite;
mod tips;
mod victory;

pub use hud::ChallengeLead;
pub use placement::Placement;

use super::floors::RoomKind;
use super::frame::{
    BannerKind, DrawLayer, DrawShape, Drawable, DungeonFrame, RoomBanner, UNITS_PER_TILE,
};
use super::space::ROWS;
use crate::game::{Scene, Seat};
use crate::term::{Panel, Screen};
use backdrop::{Backdrop, BackdropOptions};
use canvas::Canvas;
use hud::Hud;
use lesson::ControlsLesson;
use std::cell::RefCell;
use tips::FightTips;

thread_local! {
    /// Every live frame is captured here. Viewers share it, so that it stays in the processor's cache.
    static LIVE_FRAME: RefCell<DungeonFrame> = RefCell::default();
}

/// What a live run shows beyond its frame. A replay has none of it.
#[derive(Clone, Copy, Default)]
pub struct LiveExtras {
    pub lead: Option<ChallengeLead>,
    /// Whether the hero attacks unasked, if the viewer is their player. A watcher gets no tips.
    pub attacks_by_itself: Option<bool>,
}

/// What one viewer keeps between frames.
#[derive(Default)]
struct ViewCache {
    backdrop: Option<Backdrop>,
    banner: Panel<RoomBanner>,
    hud: Hud,
    tips: FightTips,
}

/// `capture` overwrites some earlier frame with the one to draw.
pub fn draw_live(
    capture: impl FnOnce(&mut DungeonFrame),
    extras: LiveExtras,
    scene: &mut Scene,
    screen: &mut Screen,
) {
    LIVE_FRAME.with_borrow_mut(|frame| {
        capture(frame);
        draw(frame, extras, scene, screen);
    });
}

pub fn draw(frame: &DungeonFrame, extras: LiveExtras, scene: &mut Scene, screen: &mut Screen) {
    // Taken out for a while, so that the rest of the scene can be borrowed beside it.
    let mut cache = std::mem::take(scene.cache);
    let view: &mut ViewCache = cache.get();
    let seat = scene.seat.min(frame.status.party().len() - 1);
    view.draw(frame, seat, extras.lead, scene, screen);
    if let Some(attacks_by_itself) = extras.attacks_by_itself {
        view.tips
            .draw(frame, seat, attacks_by_itself, scene, screen);
    }
    *scene.cache = cache;
}

impl ViewCache {
    fn draw(
        &mut self,
        frame: &DungeonFrame,
        seat: Seat,
        lead: Option<ChallengeLead>,
        scene: &Scene,
        screen: &mut Screen,
    ) {
        let placement = Placement::new(scene.area, scene.look);
        let options = backdrop_options(frame, seat, placement, scene);
        self.backdrop
            .take_if(|cached| !cached.shows(&frame.room, &options));
        let backdrop = self
            .backdrop
            .get_or_insert_with(|| Backdrop::new(&frame.room, options, scene.keys));
        let palette = &backdrop.palette;
        let scale = placement.scale;

        if frame.banner.kind == BannerKind::Victory {
            let draw = |banner: &RoomBanner, panel: &mut Screen| {
                victory::draw(panel, banner, &frame.status, scale, palette);
            };
            panels::draw_cached(
                &mut self.banner,
                screen,
                placement.room,
                scene.look,
                frame.banner.clone(),
                draw,
            );
        } else {
            let own_hero = find_hero(frame, seat);
            draw_room(frame, own_hero, backdrop, &placement, screen);
            if frame.banner.kind != BannerKind::Hidden {
                let area = banner::area(
                    placement.room,
                    scale,
                    is_action_in_top_half(frame, own_hero),
                );
                let draw = |banner: &RoomBanner, panel: &mut Screen| {
                    banner::draw(panel, banner, scale, palette);
                };
                panels::draw_cached(
                    &mut self.banner,
                    screen,
                    area,
                    scene.look,
                    frame.banner.clone(),
                    draw,
                );
            }
        }
        self.hud.draw(frame, seat, lead, &placement, scene, screen);
    }
}

fn backdrop_options(
    frame: &DungeonFrame,
    seat: Seat,
    placement: Placement,
    scene: &Scene,
) -> BackdropOptions {
    let hero = &frame.status.heroes[seat];
    let is_first_room = frame.room.depth == 0 && frame.room.kind == RoomKind::Spawn;
    let lesson = if scene.playing && is_first_room {
        Some(ControlsLesson::new(hero.controls, frame, scene.keys))
    } else {
        None
    };
    BackdropOptions {
        placement,
        look: *scene.look,
        lesson,
        is_last_heart: hero.health.is_last_heart(),
    }
}

/// `None` if that hero has fallen.
fn find_hero(frame: &DungeonFrame, seat: Seat) -> Option<Drawable> {
    let mut heroes = frame.layer(DrawLayer::Heroes);
    heroes.find(|drawable| drawable.shape == DrawShape::Hero && usize::from(drawable.size) == seat)
}

/// What is drawn later hides what was drawn before, so the things that a player must see come last.
fn draw_room(
    frame: &DungeonFrame,
    own_hero: Option<Drawable>,
    backdrop: &Backdrop,
    placement: &Placement,
    screen: &mut Screen,
) {
    screen.stamp(placement.room.as_position(), &backdrop.picture);
    let mut canvas = Canvas::new(screen, placement.room, placement.scale, &backdrop.palette)
        .cropped(placement.cropped_rows);
    let status = &frame.status;
    let layer = |layer| frame.layer(layer);
    let of_heroes = |shape| layer(DrawLayer::Heroes).filter(move |part| part.shape == shape);

    let strokes_and_companions = layer(DrawLayer::Heroes)
        .filter(|part| !matches!(part.shape, DrawShape::Hero | DrawShape::HeldWeapon));
    let under_enemies = layer(DrawLayer::Pickups)
        .chain(layer(DrawLayer::Warnings))
        .chain(layer(DrawLayer::Bursts))
        .chain(layer(DrawLayer::Shots))
        .chain(strokes_and_companions);
    for drawable in under_enemies {
        drawables::draw(&mut canvas, drawable, status);
    }

    let friends = of_heroes(DrawShape::Hero).filter(|&hero| Some(hero) != own_hero);
    for figure in layer(DrawLayer::Foes).chain(friends).chain(own_hero) {
        drawables::draw_outline(&mut canvas, figure);
        drawables::draw(&mut canvas, figure, status);
    }
    for drawable in of_heroes(DrawShape::HeldWeapon).chain(layer(DrawLayer::Bolts)) {
        drawables::draw(&mut canvas, drawable, status);
    }

    if let Some(own_hero) = own_hero {
        screen.set_cursor(placement.cell_at(placement.scale.centre_of(own_hero)));
    }
}

/// The action is the viewer's own hero, but while a boss falls it is the boss.
fn is_action_in_top_half(frame: &DungeonFrame, own_hero: Option<Drawable>) -> bool {
    let y = if !frame.room.is_fighting
        && let Some(falling_boss) = frame.layer(DrawLayer::Foes).next()
    {
        falling_boss.y
    } else {
        own_hero.map_or(0, |hero| hero.y)
    };
    i32::from(y) < ROWS as i32 * UNITS_PER_TILE / 2
}
