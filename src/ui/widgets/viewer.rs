//! One viewer's picture of a game. Playing, tables, watching and replays share it.

use crate::game::{Cache, Game, Keymap, Millis, Mode, Prefs, Rival, Scene, Seat, Spot};
use crate::hub::account;
use crate::hub::parts::live::{RunState, SharedRun};
use crate::term::{Key, Role};
use crate::ui::page::{Motion, PageContext, Tick};
use crate::ui::widgets::banner::Banner;
use crate::ui::widgets::frame::{Frame, bold};
use ratatui::layout::{Margin, Position, Rect, Size};
use std::time::Instant;

pub struct Viewer {
    game: &'static dyn Game,
    /// Read from the profile, at this version of it.
    chosen: Option<(u64, Prefs, Keymap)>,
    cache: Cache,
}

/// Whose view of a run is drawn.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint<'a> {
    pub now: Millis,
    pub seat: Seat,
    pub playing: bool,
    pub names: &'a [String],
    pub rivals: &'a [Rival<'a>],
}

impl Viewer {
    pub fn new(game: &'static dyn Game) -> Self {
        Self {
            game,
            chosen: None,
            cache: Cache::default(),
        }
    }

    fn chosen(&mut self, context: &PageContext) -> (&mut Prefs, &Keymap, &mut Cache) {
        self.chosen
            .take_if(|(version, ..)| *version != context.profile_version);
        let (_, prefs, keymap) = self.chosen.get_or_insert_with(|| {
            let profile = context.user.visitor.profile();
            let about = self.game.about();
            (
                context.profile_version,
                profile
                    .habits
                    .prefs
                    .get(about.name)
                    .cloned()
                    .unwrap_or_default(),
                account::keymap(&profile, about),
            )
        });
        (prefs, keymap, &mut self.cache)
    }

    pub fn keymap(&mut self, context: &PageContext) -> &Keymap {
        self.chosen(context).1
    }

    /// Takes a typed key that changes only the view, and remembers the change.
    pub fn key(&mut self, context: &PageContext, typed: Key) -> bool {
        let game = self.game;
        let (prefs, keymap, _) = self.chosen(context);
        let taken = keymap
            .translate(typed)
            .is_some_and(|key| game.view_key(key, prefs));
        if taken {
            account::remember(context.user(), |habits| {
                _ = habits.prefs.insert(game.about().name.into(), prefs.clone())
            });
        }
        taken
    }

    pub fn scene<T>(
        &mut self,
        context: &PageContext,
        view: Viewpoint,
        then: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        let Viewpoint {
            now,
            seat,
            playing,
            names,
            rivals,
        } = view;
        let (prefs, keys, cache) = self.chosen(context);
        let area = Rect::new(
            0,
            0,
            context.size.width,
            context.size.height.saturating_sub(1),
        );
        then(&mut Scene {
            area,
            look: &context.look,
            prefs,
            keys,
            now,
            seat,
            playing,
            names,
            rivals,
            cache,
        })
    }

    fn run_scene<T>(
        &mut self,
        context: &PageContext,
        state: &RunState,
        seat: Seat,
        playing: bool,
        then: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        let run = &state.run;
        let others =
            (0..run.terms.seats).filter(|&other| other != seat && run.terms.mode == Mode::Race);
        let ghost = run.ghost.as_ref().map(|ghost| Rival {
            seat: 1,
            name: &ghost.name,
            world: ghost.world(),
        });
        let rivals: Vec<_> = others
            .map(|seat| Rival {
                seat,
                name: &state.names[seat],
                world: run.world(seat),
            })
            .chain(ghost)
            .collect();
        self.scene(
            context,
            Viewpoint {
                now: run.time(seat),
                seat,
                playing,
                names: &state.names,
                rivals: &rivals,
            },
            then,
        )
    }

    pub fn locate(
        &mut self,
        context: &PageContext,
        state: &RunState,
        seat: Seat,
        at: Position,
    ) -> Option<Spot> {
        self.run_scene(context, state, seat, true, |scene| {
            state.run.world(seat).locate(at, scene)
        })
    }

    /// Draws the run as `seat` has it. A countdown hides a puzzle, and stands over a fight.
    pub fn draw(
        &mut self,
        context: &PageContext,
        state: &RunState,
        seat: Seat,
        playing: bool,
        frame: &mut Frame,
    ) {
        let count = state.run.status().count(context.now());
        let real_time = self.game.about().is_real_time();
        if count.is_none() || real_time {
            self.run_scene(context, state, seat, playing, |scene| {
                state.run.world(seat).draw(scene, frame.screen)
            });
        }
        if let Some((count, _)) = count {
            countdown(count, real_time, frame);
        }
    }
}

/// `aside` keeps it small and at the top, where it hides no danger.
fn countdown(count: u32, aside: bool, frame: &mut Frame) {
    let look = frame.look;
    if aside {
        let text = format!("  Get ready  {count}  ");
        return frame.screen.print(
            (frame.screen.size().width - text.len() as u16) / 2,
            0,
            &text,
            look.on(Role::Yellow),
            look,
        );
    }
    let area = frame.middle(Size::new(20, 9));
    frame.boxed(
        area,
        Role::Border,
        bold(look, Role::Yellow, format!("Get ready {count}")),
    );
    let inner = area.inner(Margin::new(7, 2));
    if let Some(digit) = Banner::fit(&count.to_string(), inner.as_size(), look) {
        digit.draw(
            inner.as_position(),
            (Role::Yellow, Role::Orange),
            look,
            frame.screen,
        );
    }
}

/// Plays the run up to `now`, for somebody who only looks.
pub fn tick(live: &SharedRun, now: Instant) -> Tick {
    let due = live.tick(now, |_| ()).and_then(|(due, ())| due);
    let is_moving = live.game.about().is_real_time() && due.is_some();
    Tick {
        due,
        motion: if is_moving {
            Motion::Moving
        } else {
            Motion::Still
        },
        ..Tick::default()
    }
}
