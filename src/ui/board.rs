//! One viewer's picture of a game, and a player's hands on it. Playing, tables, watching and replays share these.

use super::banner::Banner;
use super::page::{Motion, Tick, Visit};
use super::parts::{self, HELP};
use crate::game::{
    Binding, Cache, Controls, Game, Input, Keymap, Millis, Mode, Prefs, Reply, Rival, Scene, Seat, Status,
};
use crate::hub::{Live, RunState, Seated};
use crate::term::{Key, KeyEvent, KeyKind, Panel, Role, Screen};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::widgets::Widget;
use std::sync::Arc;
use std::time::Instant;

pub struct Viewer {
    game: &'static dyn Game,
    /// Read from the profile when first needed.
    prefs: Option<Prefs>,
    keys: Keymap,
    cache: Cache,
}

/// Whose view of a run is drawn.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub now: Millis,
    pub seat: Seat,
    pub playing: bool,
    pub names: &'a [String],
    pub rivals: &'a [Rival<'a>],
}

fn saved_prefs(visit: &Visit, game: &dyn Game) -> Prefs {
    visit.visitor.profile().habits.prefs.get(game.about().name).cloned().unwrap_or_default()
}

impl Viewer {
    pub fn new(game: &'static dyn Game) -> Self {
        Self { game, prefs: None, keys: Keymap::plain(game.about().actions), cache: Cache::default() }
    }

    /// Takes a key that changes only the view, and remembers the change.
    pub fn key(&mut self, visit: &Visit, key: Key) -> bool {
        let prefs = self.prefs.get_or_insert_with(|| saved_prefs(visit, self.game));
        let taken = self.game.view_key(key, prefs);
        if taken {
            visit.hub.remember(&visit.visitor, |habits| {
                _ = habits.prefs.insert(self.game.about().name.into(), prefs.clone())
            });
        }
        taken
    }

    pub fn show<T>(
        &mut self,
        visit: &Visit,
        sight: Sight,
        screen: &mut Screen,
        draw: impl FnOnce(&mut Scene, &mut Screen) -> T,
    ) -> T {
        let mut scene = Scene {
            area: Rect { height: screen.area().height - 1, ..screen.area() },
            look: &visit.look,
            prefs: self.prefs.get_or_insert_with(|| saved_prefs(visit, self.game)),
            keys: &self.keys,
            now: sight.now,
            seat: sight.seat,
            playing: sight.playing,
            names: sight.names,
            rivals: sight.rivals,
            cache: &mut self.cache,
        };
        draw(&mut scene, screen)
    }

    /// Draws the run as `seat` has it. A countdown hides a puzzle, and stands over a fight.
    pub fn draw(&mut self, visit: &Visit, state: &RunState, seat: Seat, playing: bool, screen: &mut Screen) {
        let run = &state.run;
        let count = run.status().count(Instant::now()).map(|(count, _)| count);
        let real_time = self.game.about().is_real_time();
        if count.is_none() || real_time {
            let others = (0..run.terms.seats).filter(|&other| other != seat && run.terms.mode == Mode::Race);
            let rivals: Vec<_> =
                others.map(|seat| Rival { seat, name: &state.names[seat], world: run.world(seat) }).collect();
            let sight = Sight { now: run.time(seat), seat, playing, names: &state.names, rivals: &rivals };
            self.show(visit, sight, screen, |scene, screen| run.world(seat).draw(scene, screen));
        }
        if let Some(count) = count {
            countdown(visit, count, real_time, screen);
        }
    }
}

/// `aside` keeps it small and at the top, where it hides no danger.
fn countdown(visit: &Visit, count: u32, aside: bool, screen: &mut Screen) {
    let look = &visit.look;
    if aside {
        let text = format!("  Get ready  {count}  ");
        return screen.print(
            (screen.size().width - text.len() as u16) / 2,
            0,
            &text,
            look.on(Role::Yellow),
            look,
        );
    }
    let area = parts::stage(screen, Size::new(20, 9));
    screen.widgets(area, look, |area, buffer| {
        parts::block(look, Role::Yellow, &format!("Get ready {count}")).render(area, buffer)
    });
    let inner = area.inner(Margin::new(7, 2));
    if let Some(digit) = Banner::fit(&count.to_string(), inner.as_size(), look) {
        digit.draw(inner.as_position(), (Role::Yellow, Role::Orange), look, screen);
    }
}

/// Plays the run up to `now`, for somebody who is `playing` it or only looking.
pub fn tick(live: &Arc<Live>, now: Instant, playing: bool) -> Tick {
    let due = live.tick(now);
    let motion = match (live.game.about().is_real_time() && due.is_some(), playing) {
        (false, _) => Motion::Still,
        (true, false) => Motion::Moving,
        (true, true) => Motion::Steered,
    };
    Tick { due, motion, ..Tick::default() }
}

/// A player at their seat.
pub struct Hands {
    pub seated: Seated,
    pub viewer: Viewer,
    /// The scheme that the run was last told of.
    controls: Option<Controls>,
    /// It shows what `p` does, and a status.
    footer: Panel<(&'static str, String)>,
}

impl Hands {
    pub fn new(seated: Seated) -> Self {
        Self { viewer: Viewer::new(seated.live.game), seated, controls: None, footer: Panel::default() }
    }

    pub fn status(&self) -> Status {
        self.seated.live.state().run.status()
    }

    /// The scheme in use, for a game that has one.
    pub fn controls(&self) -> Option<Controls> {
        self.controls
    }

    pub fn tick(&mut self, visit: &mut Visit, now: Instant) -> Tick {
        self.sync_controls(visit);
        tick(&self.seated.live, now, true)
    }

    pub fn sync_controls(&mut self, visit: &mut Visit) {
        if self.seated.live.game.about().is_real_time() {
            visit.wonders_about_releases = true;
            let controls = visit.visitor.profile().settings.controls(visit.releases);
            if self.controls.replace(controls) != Some(controls) {
                self.seated.input(Input::Controls(controls));
            }
        }
    }

    /// Passes a key on to the game. `None` for `?`, which is the session's.
    pub fn key(&mut self, visit: &Visit, event: KeyEvent) -> Option<Reply> {
        let typed = (event.kind == KeyKind::Press && !event.pasted).then_some(event.key);
        let real_time = self.seated.live.game.about().is_real_time();
        Some(match typed {
            Some(Key::Char('?')) => return None,
            Some(Key::Char('p')) => Reply::Pause,
            Some(Key::Char('P')) if real_time => Reply::Pause,
            Some(key) if self.viewer.key(visit, key) => Reply::Ignored,
            None if !real_time && event.kind != KeyKind::Press => Reply::Ignored,
            _ => match self.seated.input(Input::Key(event)) {
                // Stray letters in a paste must not wander through the menus.
                Reply::Pause | Reply::Scores | Reply::Leave if typed.is_none() => Reply::Ignored,
                reply => reply,
            },
        })
    }

    /// The board with its keys below. `pause` is what `p` does here.
    pub fn draw(&mut self, visit: &Visit, pause: &Binding, status: &str, screen: &mut Screen) {
        let state = self.seated.live.state();
        self.viewer.draw(visit, &state, self.seated.seat, true, screen);
        let watchers = state.watchers();
        drop(state);
        let status =
            if watchers > 0 && status.is_empty() { format!("{watchers} watching") } else { status.into() };
        let (live, look) = (&self.seated.live, &visit.look);
        let area = Rect { y: screen.area().height - 1, height: 1, ..screen.area() };
        self.footer.draw_cells(screen, area, look, (pause.does, status), |(_, status), line| {
            let keys =
                live.game.about().footer.iter().filter(|key| !(live.terms.mode.is_shared() && key.solo));
            parts::footer(line, look, keys.chain([pause, &HELP]), status);
        });
    }
}
