//! What a game is told about the viewer that it draws for.

use super::{Keymap, Millis, PauseCharge, Seat, World, clock_text};
use crate::term::{Look, Screen};
use ratatui::layout::{Rect, Size};
use std::any::Any;
use std::collections::BTreeMap;

/// A viewer's choices within one game, kept in their profile.
pub type Prefs = BTreeMap<String, String>;

pub struct Scene<'a> {
    /// The window without its last line, which names the keys: up to 300×99.
    /// The window is never smaller than [`super::GameSpec::smallest`].
    pub area: Rect,
    pub look: &'a Look,
    pub prefs: &'a Prefs,
    /// For naming keys in tips, by [`Keymap::spell`].
    pub keys: &'a Keymap,
    pub now: Millis,
    /// A game shows its time or score through this, so that what it shows is the run's figure.
    pub pause_charge: PauseCharge,
    /// The viewer's `clock` setting, which puzzles follow through [`Scene::running_clock`].
    pub shows_clock: bool,
    /// The seat that is played or watched.
    pub seat: Seat,
    /// Whether the viewer is the one playing. Watchers and replays need no tips.
    pub playing: bool,
    /// By seat. Empty where nobody is named.
    pub names: &'a [String],
    /// The other boards of a race, or the ghost of a challenge: a world of the same deal, at the same time.
    pub rivals: &'a [Rival<'a>],
    pub cache: &'a mut ViewCache,
}

impl Scene<'_> {
    /// What a puzzle's running clock reads: `time`, or dashes for a viewer who has turned the clock off.
    pub fn running_clock(&self, time: Millis) -> String {
        if self.shows_clock {
            clock_text(time)
        } else {
            "--:--".into()
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rival<'a> {
    /// Its colour is [`crate::term::Role::of_seat`].
    pub seat: Seat,
    pub name: &'a str,
    pub world: &'a dyn World,
}

impl<'a> Rival<'a> {
    /// The rival's world as the game's own type.
    pub fn world<W: World>(&self) -> Option<&'a W> {
        (self.world as &dyn Any).downcast_ref()
    }
}

/// Whatever a game keeps between one viewer's frames of one run: a camera, a drawn room.
#[derive(Default)]
pub struct ViewCache(Option<Box<dyn Any + Send>>);

impl ViewCache {
    pub fn get<T: Any + Send + Default>(&mut self) -> &mut T {
        if self.0.as_ref().is_some_and(|kept| !kept.is::<T>()) {
            self.0 = None;
        }
        let kept = self.0.get_or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut()
            .expect("a value of any other type was just dropped")
    }
}

/// A viewer with no connection: for casts, tests and benchmarks.
pub struct Offscreen {
    /// The whole window.
    pub size: Size,
    pub look: Look,
    pub prefs: Prefs,
    pub keys: Keymap,
    pub seat: Seat,
    pub playing: bool,
    pub names: Vec<String>,
    pub pause_charge: PauseCharge,
    cache: ViewCache,
}

impl Offscreen {
    pub fn new(width: u16, height: u16, look: Look) -> Self {
        Self {
            size: Size::new(width, height),
            look,
            prefs: Prefs::new(),
            keys: Keymap::default(),
            seat: 0,
            playing: true,
            names: Vec::new(),
            pause_charge: PauseCharge::default(),
            cache: ViewCache::default(),
        }
    }

    /// With the game's default keys, for tips that name them.
    pub fn with_keys(self, spec: &super::GameSpec) -> Self {
        Self {
            keys: Keymap::plain(spec.actions),
            ..self
        }
    }

    /// A fresh screen with what `draw` puts on it.
    pub fn show(
        &mut self,
        now: Millis,
        rivals: &[Rival],
        draw: impl FnOnce(&mut Scene, &mut Screen),
    ) -> Screen {
        let mut screen = Screen::new(self.size, self.look.blank());
        let mut scene = Scene {
            area: Rect::new(0, 0, self.size.width, self.size.height.saturating_sub(1)),
            look: &self.look,
            prefs: &self.prefs,
            keys: &self.keys,
            now,
            pause_charge: self.pause_charge,
            shows_clock: true,
            seat: self.seat,
            playing: self.playing,
            names: &self.names,
            rivals,
            cache: &mut self.cache,
        };
        draw(&mut scene, &mut screen);
        screen
    }

    pub fn draw(&mut self, world: &dyn World, now: Millis) -> Screen {
        self.show(now, &[], |scene, screen| world.draw(scene, screen))
    }
}
