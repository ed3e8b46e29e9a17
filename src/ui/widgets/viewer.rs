//! One viewer's picture of a game. The pages for playing, tables, watching and replays all draw through it.

use crate::game::{
    Game, GamePoint, Keymap, Millis, PauseCharge, Prefs, Rival, Scene, Seat, Seating, ViewCache,
};
use crate::hub::{RunState, SharedRun, account};
use crate::term::{Key, Role};
use crate::ui::page::{PageContext, ScreenMotion, Tick};
use crate::ui::widgets::banner::Banner;
use crate::ui::widgets::frame::{Frame, bold};
use ratatui::layout::{Margin, Position, Rect, Size};
use std::time::Instant;

/// A challenge's ghost takes the colour of the second seat.
const GHOST_SEAT: Seat = 1;
const COUNTDOWN_BOX: Size = Size::new(20, 9);

pub struct GameViewer {
    game: &'static dyn Game,
    settings: Option<ViewerSettings>,
    /// What the game keeps between this viewer's frames.
    cache: ViewCache,
    /// A buffer for the players' names, filled from the run for each frame.
    names: Vec<String>,
}

/// What the viewer's profile says about this game, kept until the profile changes.
struct ViewerSettings {
    profile_version: u64,
    prefs: Prefs,
    keymap: Keymap,
    shows_clock: bool,
}

/// Whose view of a run is drawn.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint<'a> {
    pub now: Millis,
    pub pause_charge: PauseCharge,
    pub seat: Seat,
    /// The viewer is that seat's player, and not a watcher.
    pub playing: bool,
    /// By seat.
    pub names: &'a [String],
    pub rivals: &'a [Rival<'a>],
}

impl ViewerSettings {
    /// What is `cached`, read again first if it is out of date.
    fn current<'a>(
        cached: &'a mut Option<Self>,
        game: &dyn Game,
        context: &PageContext,
    ) -> &'a mut Self {
        cached.take_if(|settings| settings.profile_version != context.profile_version);
        cached.get_or_insert_with(|| {
            let profile = context.user.session.profile();
            let spec = game.spec();
            Self {
                profile_version: context.profile_version,
                prefs: profile
                    .ui_state
                    .prefs
                    .get(spec.name)
                    .cloned()
                    .unwrap_or_default(),
                keymap: account::keymap(&profile, spec),
                shows_clock: profile.settings.clock.is_on(),
            }
        })
    }
}

impl GameViewer {
    pub fn new(game: &'static dyn Game) -> Self {
        Self {
            game,
            settings: None,
            cache: ViewCache::default(),
            names: Vec::new(),
        }
    }

    pub fn keymap(&mut self, context: &PageContext) -> &Keymap {
        &ViewerSettings::current(&mut self.settings, self.game, context).keymap
    }

    /// The run's players by seat, without a new allocation for each frame.
    pub fn names(&mut self, state: &RunState) -> &[String] {
        state.refresh_names(&mut self.names);
        &self.names
    }

    /// Offers the game a key that may change only the view, and remembers the change. True if it was such a key.
    pub fn key(&mut self, context: &PageContext, typed: Key) -> bool {
        let settings = ViewerSettings::current(&mut self.settings, self.game, context);
        let Some(key) = settings.keymap.translate(typed) else {
            return false;
        };
        if !self.game.view_key(key, &mut settings.prefs) {
            return false;
        }
        let game_name = self.game.spec().name;
        account::remember(context.user(), |ui_state| {
            ui_state
                .prefs
                .insert(game_name.into(), settings.prefs.clone());
        });
        true
    }

    /// Calls `use_scene` with all that a game needs to draw itself, on all rows but the footer's.
    pub fn with_scene<T>(
        &mut self,
        context: &PageContext,
        viewpoint: Viewpoint,
        use_scene: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        let settings = ViewerSettings::current(&mut self.settings, self.game, context);
        let Size { width, height } = context.size;
        use_scene(&mut Scene {
            area: Rect::new(0, 0, width, height.saturating_sub(1)),
            look: &context.look,
            prefs: &settings.prefs,
            keys: &settings.keymap,
            now: viewpoint.now,
            pause_charge: viewpoint.pause_charge,
            shows_clock: settings.shows_clock,
            seat: viewpoint.seat,
            playing: viewpoint.playing,
            names: viewpoint.names,
            rivals: viewpoint.rivals,
            cache: &mut self.cache,
        })
    }

    fn with_scene_of_run<T>(
        &mut self,
        context: &PageContext,
        state: &RunState,
        seat: Seat,
        playing: bool,
        use_scene: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        let run = &state.run;
        let mut names = std::mem::take(&mut self.names);
        state.refresh_names(&mut names);

        let mut rivals = Vec::new();
        if run.spec.seating() == Seating::Race {
            for other in (0..run.spec.seats).filter(|&other| other != seat) {
                rivals.push(Rival {
                    seat: other,
                    name: &names[other],
                    world: run.world(other),
                });
            }
        }
        if let Some(ghost) = &run.ghost {
            rivals.push(Rival {
                seat: GHOST_SEAT,
                name: &ghost.name,
                world: ghost.world(),
            });
        }

        let viewpoint = Viewpoint {
            now: run.time(seat),
            pause_charge: run.pause_charge(context.now()),
            seat,
            playing,
            names: &names,
            rivals: &rivals,
        };
        let value = self.with_scene(context, viewpoint, use_scene);
        self.names = names;
        value
    }

    /// What in the seat's world is drawn at that cell of the screen.
    pub fn locate(
        &mut self,
        context: &PageContext,
        state: &RunState,
        seat: Seat,
        at: Position,
    ) -> Option<GamePoint> {
        self.with_scene_of_run(context, state, seat, true, |scene| {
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
        let countdown = state.run.status().countdown_digit(context.now());
        let shows_board = !self.game.spec().pace.can_be_planned;
        if countdown.is_none() || shows_board {
            self.with_scene_of_run(context, state, seat, playing, |scene| {
                state.run.world(seat).draw(scene, frame.screen);
            });
        }
        match countdown {
            Some((count, _)) if shows_board => draw_countdown_line(count, frame),
            Some((count, _)) => draw_countdown_box(count, frame),
            None => {}
        }
    }
}

/// Small and at the top, where it hides no danger.
fn draw_countdown_line(count: u32, frame: &mut Frame) {
    let look = frame.look;
    let text = format!("  Get ready  {count}  ");
    let x = (frame.screen.size().width - text.len() as u16) / 2;
    frame.screen.print(x, 0, &text, look.on(Role::Yellow), look);
}

fn draw_countdown_box(count: u32, frame: &mut Frame) {
    let look = frame.look;
    let area = frame.centered_area(COUNTDOWN_BOX);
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
pub fn tick(run: &SharedRun, now: Instant) -> Tick {
    let due = run.tick(now).and_then(|tick| tick.due);
    let is_moving = run.game.spec().pace.moves_by_itself && due.is_some();
    let motion = if is_moving {
        ScreenMotion::Moving
    } else {
        ScreenMotion::Still
    };
    Tick {
        due,
        motion,
        ..Tick::default()
    }
}
