//! A run through one maze, or through the tutorial's in turn.

use super::board::{Board, Footing, Move, NO_WAY};
use super::comparison::retrace;
use super::frame::{Cue, Flash, MazeFrame};
use super::grid::Grid;
use super::motion::{ESCAPE, Typed, Typist};
use super::par::{Costs, best_keys, par};
use super::plan::Plan;
use super::save::{self, State};
use super::score::Scorecard;
use super::spec::TUTORIAL;
use super::tutorial::{LESSONS, Lesson};
use super::view::{self, BestLine, Company};
use crate::game::{
    Input, Millis, Outcome, Printout, Reply, Review, RunSummary, Scene, Seat, World, WorldEvent,
};
use crate::games::trainer::score::Score;
use crate::games::trainer::standings::{Racer, Standing, racers};
use crate::term::{Key, Role, Screen};
use anyhow::ensure;

/// The keys kept for the review: several times the par of the largest maze.
const MAX_KEYS_KEPT: usize = 32_768;
const RECENT_KEYS: usize = 12;

/// What is worked out from the board that the hero is in.
struct Survey {
    costs: Costs,
    to_key: Grid<u16>,
    to_exit: Grid<u16>,
}

impl Survey {
    fn of(board: &Board) -> Self {
        let to_key = board.tiles.distances(board.key);
        let to_exit = board.tiles.distances(board.exit);
        Self {
            costs: Costs::of(board),
            to_key,
            to_exit,
        }
    }
}

pub struct MazeWorld {
    state: State,
    survey: Survey,
    /// Of all the boards together.
    par: u32,
    news: Vec<WorldEvent>,
}

impl MazeWorld {
    pub fn new(level: &str, plan: &Plan, board: Board) -> Self {
        Self::start(
            level,
            plan.area(),
            Some(Millis::from(plan.seconds) * 1000),
            vec![board],
        )
    }

    pub fn tutorial() -> Self {
        Self::start(
            TUTORIAL,
            0,
            None,
            LESSONS.iter().map(Lesson::board).collect(),
        )
    }

    fn start(level: &str, area: u16, limit: Option<Millis>, boards: Vec<Board>) -> Self {
        Self::from_state(State {
            level: level.to_owned(),
            area,
            limit,
            hero: boards[0].first_footing(),
            boards,
            stage: 0,
            typist: Typist::default(),
            keystrokes: 0,
            keystrokes_before_board: 0,
            keystrokes_before_command: 0,
            typed: String::new(),
            recent: String::new(),
            flash: None,
            outcome: None,
        })
    }

    fn from_state(state: State) -> Self {
        let par = state.boards.iter().map(|board| u32::from(par(board))).sum();
        Self {
            survey: Survey::of(&state.boards[state.stage]),
            par,
            state,
            news: Vec::new(),
        }
    }

    pub fn restore(state: State) -> anyhow::Result<Self> {
        ensure!(
            state.stage < state.boards.len(),
            "the saved maze has no board for its hero"
        );
        ensure!(
            state.boards.iter().all(|board| par(board) != NO_WAY),
            "the saved maze cannot be won"
        );
        let world = Self::from_state(state);
        ensure!(
            world.survey.costs.from(world.state.hero) != NO_WAY,
            "the saved maze's hero is walled in"
        );
        Ok(world)
    }

    fn board(&self) -> &Board {
        &self.state.boards[self.state.stage]
    }

    fn is_tutorial(&self) -> bool {
        self.state.level == TUTORIAL
    }

    pub fn hero(&self) -> Footing {
        self.state.hero
    }

    /// To the exit, by way of the key.
    fn steps_from(&self, footing: Footing) -> u32 {
        let Survey {
            to_key, to_exit, ..
        } = &self.survey;
        match footing.has_key {
            true => to_exit[footing.pos].into(),
            false => u32::from(to_key[footing.pos]) + u32::from(to_exit[self.board().key]),
        }
    }

    fn steps_left(&self) -> u32 {
        self.steps_from(self.state.hero)
    }

    fn score(&self) -> Score {
        Score {
            keystrokes: self.state.keystrokes,
            par: self.par,
        }
    }

    fn company(&self, scene: &Scene) -> Company {
        let racers = racers(self, scene);
        let standing = |racer: &Racer<Self>| {
            let figure = match (racer.world.hero().has_key, racer.world.progress()) {
                (true, progress) => (format!("◆{progress:>2}%"), Role::Yellow),
                (false, progress) => (format!("{progress:>3}%"), Role::Muted),
            };
            Standing::of(racer, scene.playing, figure)
        };
        // In the tutorial, a rival may be in another maze.
        let rivals = racers
            .iter()
            .rev()
            .filter(|racer| !racer.is_shown && racer.world.state.stage == self.state.stage);
        Company {
            ghosts: rivals
                .map(|racer| {
                    (
                        racer.world.hero().pos,
                        racer.number(),
                        Role::of_seat(racer.seat),
                    )
                })
                .collect(),
            standings: racers.iter().map(standing).collect(),
        }
    }

    fn flash(&mut self, cue: Cue, now: Millis) {
        self.state.flash = Some(Flash {
            cue,
            until: now.saturating_add(cue.lasts()),
        });
    }

    fn press(&mut self, key: char, now: Millis) -> Reply {
        let state = &mut self.state;
        let typed = state.typist.press(key);
        if typed == Typed::Nothing {
            return if key == ESCAPE {
                Reply::Ignored
            } else {
                Reply::Unknown
            };
        }
        if state.typed.len() < MAX_KEYS_KEPT {
            state.typed.push(key);
        }
        if typed.is_keystroke() {
            state.keystrokes = state.keystrokes.saturating_add(1);
            state.recent.push(key);
            if state.recent.len() > RECENT_KEYS {
                state.recent.remove(0);
            }
        }
        if typed != Typed::Pending {
            state.keystrokes_before_command = state.keystrokes;
        }
        match typed {
            Typed::Motion(motion) => self.make(self.board().travel(self.state.hero, motion), now),
            Typed::NothingToRepeat => self.flash(Cue::NothingToRepeat, now),
            _ => {}
        }
        Reply::Used
    }

    fn make(&mut self, made: Move, now: Millis) {
        let dir = made.motion.dir();
        let exit = self.board().exit;
        let cue = match made.length() {
            0 if made.to.pos.step(dir) == exit => Cue::Locked(dir),
            0 => Cue::Blocked(dir),
            _ => Cue::Moved(made),
        };
        self.flash(cue, now);
        self.state.boards[self.state.stage].tread(made);
        self.state.hero = made.to;
        if made.to.has_key && !made.from.has_key && !self.is_tutorial() {
            self.news
                .push(WorldEvent::Milestone("took the key".to_owned()));
        }
        if made.to.pos == exit {
            self.leave_board(now);
        }
    }

    fn leave_board(&mut self, now: Millis) {
        let state = &mut self.state;
        let Some(next) = state.boards.get(state.stage + 1) else {
            state.outcome = Some((Outcome::Won, now));
            return;
        };
        self.survey = Survey::of(next);
        state.hero = next.first_footing();
        state.stage += 1;
        state.typist = Typist::default();
        state.keystrokes_before_board = state.keystrokes;
        state.typed.clear();
        state.recent.clear();
        self.flash(Cue::LessonDone, now);
    }

    fn seen(&self) -> MazeFrame {
        let state = &self.state;
        let board = self.board();
        let survey = &self.survey;
        let par = survey.costs.from(board.first_footing()).into();
        let spent = state
            .keystrokes_before_command
            .saturating_sub(state.keystrokes_before_board);
        MazeFrame {
            tiles: board.trodden(state.hero),
            key: board.key,
            exit: board.exit,
            level: state.level.clone(),
            limit: state.limit,
            lesson: self.is_tutorial().then_some(state.stage),
            par,
            hero: state.hero,
            keystrokes: state
                .keystrokes
                .saturating_sub(state.keystrokes_before_board),
            over_par: spent
                .saturating_add(survey.costs.from(state.hero).into())
                .saturating_sub(par),
            steps_to_key: survey.to_key[state.hero.pos],
            steps_to_exit: survey.to_exit[state.hero.pos],
            pending: state.typist.pending(),
            recent: state.recent.clone(),
            flash: state.flash,
            ended: state.outcome.map(|(_, at)| at),
        }
    }
}

impl World for MazeWorld {
    fn advance(&mut self, now: Millis) {
        if let Some(limit) = self.state.limit.filter(|&limit| now >= limit) {
            self.state.outcome.get_or_insert((Outcome::Lost, limit));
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
        let fades = self
            .state
            .flash
            .map(|flash| flash.until)
            .filter(|&until| until > now);
        (now - now % 1000)
            .saturating_add(1000)
            .min(fades.unwrap_or(Millis::MAX))
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.state.outcome
    }

    fn tally(&self, now: Millis) -> RunSummary {
        let card = Scorecard {
            outcome: self.state.outcome.map(|(outcome, _)| outcome),
            time: now,
            score: self.score(),
            moves: retrace(self.board(), &self.state.typed),
            area: self.state.area,
            has_key: self.state.hero.has_key,
            steps_left: self.steps_left(),
        };
        let mut tally = card.tally();
        if self.is_tutorial() && self.state.outcome.is_some() {
            tally.headline = "Every lesson done: beginner is the place to go next".to_owned();
        }
        tally
    }

    fn progress(&self) -> u8 {
        let whole = self.steps_from(self.board().first_footing());
        let here = (whole.saturating_sub(self.steps_left()) * 100 / whole) as usize;
        ((self.state.stage * 100 + here) / self.state.boards.len()) as u8
    }

    fn take_news(&mut self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.news)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(&self.seen(), &self.company(scene), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(&self.state)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        self.seen().write(out);
    }

    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        let state = &self.state;
        let mut notes = vec![
            self.score().row(),
            (
                "Key".to_owned(),
                if state.hero.has_key {
                    "held"
                } else {
                    "not yet"
                }
                .to_owned(),
            ),
        ];
        if self.is_tutorial() {
            notes.insert(
                0,
                (
                    "Lesson".to_owned(),
                    format!("{} of {}", state.stage + 1, state.boards.len()),
                ),
            );
        }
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
        let State {
            outcome,
            boards,
            typed,
            ..
        } = &self.state;
        let (Some((Outcome::Won, _)), [board]) = (outcome, boards.as_slice()) else {
            return None;
        };
        Some(Box::new(BestLine::new(board.clone(), typed, self.score())))
    }
}
