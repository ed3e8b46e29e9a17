//! A run through one maze, or through the tutorial's in turn.

use super::board::{HeroMove, HeroState, MazeBoard, UNREACHABLE};
use super::comparison::retrace;
use super::frame::{Cue, Flash, MazeFrame};
use super::grid::TileGrid;
use super::motion::{ESCAPE, KeyEffect, MotionParser};
use super::par::{KeystrokeCosts, best_keys, par};
use super::plan::MazePlan;
use super::save::{self, MazeState};
use super::score::Scorecard;
use super::spec::TUTORIAL;
use super::tutorial::{LESSONS, MazeLesson};
use super::view::{self, Marker, MazeReview, MazeRivals};
use crate::game::{
    Input, Millis, Outcome, Printout, Reply, Review, RunSummary, Scene, Seat, World, WorldEvent,
};
use crate::games::trainer::score::ParScore;
use crate::games::trainer::standings::{Standing, competitors};
use crate::term::{Key, Role, Screen};
use anyhow::ensure;

/// The keys kept for the review: several times the par of the largest maze.
const MAX_KEYS_KEPT: usize = 32_768;
const MAX_RECENT_KEYS: usize = 12;

/// How far each tile of the current board is from the goals, in keystrokes and in steps. It is worked out again after a
/// restore.
struct BoardDistances {
    costs: KeystrokeCosts,
    to_key: TileGrid<u16>,
    to_exit: TileGrid<u16>,
}

impl BoardDistances {
    fn of(board: &MazeBoard) -> Self {
        let to_key = board.tiles.distances(board.key);
        let to_exit = board.tiles.distances(board.exit);
        Self {
            costs: KeystrokeCosts::of(board),
            to_key,
            to_exit,
        }
    }
}

pub struct MazeWorld {
    state: MazeState,
    distances: BoardDistances,
    /// The par of all the boards together.
    par: u32,
    events: Vec<WorldEvent>,
}

impl MazeWorld {
    pub fn new(level: &str, plan: &MazePlan, board: MazeBoard) -> Self {
        let limit = Millis::from(plan.seconds) * 1000;
        Self::start(level, plan.area(), Some(limit), vec![board])
    }

    pub fn tutorial() -> Self {
        let boards = LESSONS.iter().map(MazeLesson::board).collect();
        Self::start(TUTORIAL, 0, None, boards)
    }

    fn start(level: &str, area: u16, limit: Option<Millis>, boards: Vec<MazeBoard>) -> Self {
        Self::from_state(MazeState {
            level: level.to_owned(),
            area,
            limit,
            hero: boards[0].hero_at_start(),
            boards,
            board_index: 0,
            parser: MotionParser::default(),
            keystrokes: 0,
            keystrokes_before_board: 0,
            keystrokes_before_command: 0,
            typed: String::new(),
            recent: String::new(),
            flash: None,
            outcome: None,
        })
    }

    fn from_state(state: MazeState) -> Self {
        let par = state.boards.iter().map(|board| u32::from(par(board))).sum();
        Self {
            distances: BoardDistances::of(&state.boards[state.board_index]),
            par,
            state,
            events: Vec::new(),
        }
    }

    pub fn restore(state: MazeState) -> anyhow::Result<Self> {
        ensure!(
            state.board_index < state.boards.len(),
            "the saved maze has no board for its hero"
        );
        ensure!(
            state.boards.iter().all(|board| par(board) != UNREACHABLE),
            "the saved maze cannot be won"
        );
        let world = Self::from_state(state);
        ensure!(
            world.distances.costs.get(world.state.hero) != UNREACHABLE,
            "the saved maze's hero is walled in"
        );
        Ok(world)
    }

    fn board(&self) -> &MazeBoard {
        &self.state.boards[self.state.board_index]
    }

    fn is_tutorial(&self) -> bool {
        self.state.level == TUTORIAL
    }

    pub fn hero(&self) -> HeroState {
        self.state.hero
    }

    /// The steps to the exit, by way of the key if the hero lacks it.
    fn steps_from(&self, hero: HeroState) -> u32 {
        let BoardDistances {
            to_key, to_exit, ..
        } = &self.distances;
        if hero.has_key {
            return to_exit[hero.pos].into();
        }
        u32::from(to_key[hero.pos]) + u32::from(to_exit[self.board().key])
    }

    fn steps_left(&self) -> u32 {
        self.steps_from(self.state.hero)
    }

    fn score(&self) -> ParScore {
        ParScore {
            keystrokes: self.state.keystrokes,
            par: self.par,
        }
    }

    fn rivals(&self, scene: &Scene) -> MazeRivals {
        let competitors = competitors(self, scene);
        let mut rivals = MazeRivals::default();
        for competitor in &competitors {
            let progress = competitor.world.progress();
            let (text, color) = if competitor.world.hero().has_key {
                (format!("◆{progress:>2}%"), Role::Yellow)
            } else {
                (format!("{progress:>3}%"), Role::Muted)
            };
            rivals
                .standings
                .push(Standing::of(competitor, scene.playing, text, color));
        }

        // The leader comes last, to be drawn on top.
        for competitor in competitors.iter().rev() {
            // In the tutorial, a rival may be in another maze.
            let is_on_this_board = competitor.world.state.board_index == self.state.board_index;
            if !competitor.is_shown && is_on_this_board {
                rivals.ghosts.push(Marker {
                    pos: competitor.world.hero().pos,
                    letter: competitor.number(),
                    color: Role::of_seat(competitor.seat),
                });
            }
        }
        rivals
    }

    fn flash(&mut self, cue: Cue, now: Millis) {
        self.state.flash = Some(Flash {
            cue,
            until: now.saturating_add(cue.duration()),
        });
    }

    fn press(&mut self, key: char, now: Millis) -> Reply {
        let effect = self.state.parser.press(key);
        if effect == KeyEffect::Nothing {
            return if key == ESCAPE {
                Reply::Ignored
            } else {
                Reply::Unknown
            };
        }
        self.record_key(key, effect);
        match effect {
            KeyEffect::Motion(motion) => {
                let hero_move = self.board().travel(self.state.hero, motion);
                self.apply_move(hero_move, now);
            }
            KeyEffect::NothingToRepeat => self.flash(Cue::NothingToRepeat, now),
            _ => {}
        }
        Reply::Used
    }

    /// Counts the key, and keeps it for the review and the status line.
    fn record_key(&mut self, key: char, effect: KeyEffect) {
        let state = &mut self.state;
        if state.typed.len() < MAX_KEYS_KEPT {
            state.typed.push(key);
        }
        if effect.is_keystroke() {
            state.keystrokes = state.keystrokes.saturating_add(1);
            state.recent.push(key);
            if state.recent.len() > MAX_RECENT_KEYS {
                state.recent.remove(0);
            }
        }
        if effect != KeyEffect::Pending {
            state.keystrokes_before_command = state.keystrokes;
        }
    }

    fn apply_move(&mut self, hero_move: HeroMove, now: Millis) {
        let dir = hero_move.motion.dir();
        let exit = self.board().exit;
        let cue = match hero_move.length() {
            0 if hero_move.to.pos.step(dir) == exit => Cue::Locked(dir),
            0 => Cue::Blocked(dir),
            _ => Cue::Moved(hero_move),
        };
        self.flash(cue, now);
        self.state.boards[self.state.board_index].mark_trail(hero_move);
        self.state.hero = hero_move.to;
        if hero_move.to.has_key && !hero_move.from.has_key && !self.is_tutorial() {
            self.events
                .push(WorldEvent::Milestone("took the key".to_owned()));
        }
        if hero_move.to.pos == exit {
            self.leave_board(now);
        }
    }

    /// Goes on to the next lesson's board, or wins if there is none.
    fn leave_board(&mut self, now: Millis) {
        let state = &mut self.state;
        let Some(next) = state.boards.get(state.board_index + 1) else {
            state.outcome = Some((Outcome::Won, now));
            return;
        };
        self.distances = BoardDistances::of(next);
        state.hero = next.hero_at_start();
        state.board_index += 1;
        state.parser = MotionParser::default();
        state.keystrokes_before_board = state.keystrokes;
        state.typed.clear();
        state.recent.clear();
        self.flash(Cue::LessonDone, now);
    }

    fn current_frame(&self) -> MazeFrame {
        let state = &self.state;
        let board = self.board();
        let distances = &self.distances;
        let par = distances.costs.get(board.hero_at_start()).into();
        // A half-typed command is left out, since it may yet turn out to be the best one.
        let spent = state
            .keystrokes_before_command
            .saturating_sub(state.keystrokes_before_board);
        let best_finish = spent.saturating_add(distances.costs.get(state.hero).into());
        MazeFrame {
            tiles: board.tiles_with_trail(state.hero),
            key: board.key,
            exit: board.exit,
            level: state.level.clone(),
            limit: state.limit,
            lesson: self.is_tutorial().then_some(state.board_index),
            par,
            hero: state.hero,
            keystrokes: state
                .keystrokes
                .saturating_sub(state.keystrokes_before_board),
            over_par: best_finish.saturating_sub(par),
            steps_to_key: distances.to_key[state.hero.pos],
            steps_to_exit: distances.to_exit[state.hero.pos],
            pending: state.parser.pending(),
            recent: state.recent.clone(),
            flash: state.flash,
            ended: state.outcome.map(|(_, at)| at),
        }
    }
}

impl World for MazeWorld {
    fn extra_bytes(&self) -> usize {
        // A tile, and its four distances.
        const BYTES_PER_TILE: usize = 1 + 4 * size_of::<u16>();
        usize::from(self.state.area) * BYTES_PER_TILE + self.state.typed.len()
    }

    fn advance(&mut self, now: Millis) {
        if let Some(limit) = self.state.limit
            && now >= limit
            && self.state.outcome.is_none()
        {
            self.state.outcome = Some((Outcome::Lost, limit));
        }
    }

    fn input(&mut self, _seat: Seat, input: Input, now: Millis) -> Reply {
        let Input::Key(event) = input else {
            return Reply::Ignored;
        };
        match event.key {
            Key::Char('q') => Reply::Pause,
            Key::Char(key) => self.press(key, now),
            Key::Esc => self.press(ESCAPE, now),
            Key::Left | Key::Down | Key::Up | Key::Right => {
                self.flash(Cue::ArrowKey, now);
                Reply::Used
            }
            _ => Reply::Unknown,
        }
    }

    /// Limits are whole seconds, so the next second covers running out of time too.
    fn next_change(&self, now: Millis) -> Millis {
        let next_second = (now - now % 1000).saturating_add(1000);
        match self.state.flash {
            Some(flash) if flash.until > now => next_second.min(flash.until),
            _ => next_second,
        }
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.state.outcome
    }

    fn summary(&self, now: Millis) -> RunSummary {
        let card = Scorecard {
            outcome: self.state.outcome.map(|(outcome, _)| outcome),
            time: now,
            score: self.score(),
            moves: retrace(self.board(), &self.state.typed),
            area: self.state.area,
            has_key: self.state.hero.has_key,
            steps_left: self.steps_left(),
        };
        let mut summary = card.summary();
        if self.is_tutorial() && self.state.outcome.is_some() {
            summary.headline = "Every lesson done: beginner is the place to go next".to_owned();
        }
        summary
    }

    fn running_time(&self, now: Millis) -> Millis {
        self.current_frame().running_time(now)
    }

    fn progress(&self) -> u8 {
        let total_steps = self.steps_from(self.board().hero_at_start());
        let steps_done = total_steps.saturating_sub(self.steps_left());
        let board_percent = (steps_done * 100 / total_steps) as usize;
        ((self.state.board_index * 100 + board_percent) / self.state.boards.len()) as u8
    }

    fn take_events(&mut self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.events)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(&self.current_frame(), &self.rivals(scene), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(&self.state)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        self.current_frame().write(out);
    }

    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        let state = &self.state;
        let mut notes = Vec::new();
        if self.is_tutorial() {
            let lesson = format!("{} of {}", state.board_index + 1, state.boards.len());
            notes.push(("Lesson".to_owned(), lesson));
        }
        notes.push(self.score().row());
        let key = if state.hero.has_key {
            "held"
        } else {
            "not yet"
        };
        notes.push(("Key".to_owned(), key.to_owned()));
        notes
    }

    /// The tutorial's mazes stand one below another, and its best keys go through them all.
    fn print(&self) -> Option<Printout> {
        let boards = &self.state.boards;
        let rows = boards
            .iter()
            .map(|board| board.rows(' '))
            .collect::<Vec<_>>()
            .join(&String::new());
        let keys: String = boards.iter().map(best_keys).collect();
        let extra = [
            ("par".to_owned(), self.par.into()),
            ("best_keys".to_owned(), keys.into()),
        ];
        Some(Printout {
            rows,
            extra: extra.into_iter().collect(),
        })
    }

    fn review(&self) -> Option<Box<dyn Review>> {
        let Some((Outcome::Won, _)) = self.state.outcome else {
            return None;
        };
        // The tutorial has several boards, and no review.
        let [board] = self.state.boards.as_slice() else {
            return None;
        };
        let review = MazeReview::new(board.clone(), &self.state.typed, self.score());
        Some(Box::new(review))
    }
}
