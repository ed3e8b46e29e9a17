//! The sudoku's side of the [`World`] trait: input, time, result, save and picture.

use super::command::SudokuCommand;
use super::drill::{ROUND_LENGTH, course};
use super::frame::SudokuFrame;
use super::grid::House;
use super::play::SudokuWorld;
use super::review::SolveReview;
use super::{save, summary, view};
use crate::game::{
    GamePoint, Input, Millis, Outcome, Printout, Reply, Review, RunSummary, Scene, Seat, World,
    WorldEvent, clock_text,
};
use crate::term::Screen;
use ratatui::layout::Position;

/// The position of `entry` among the spec's choices, and of `direct` among that choice's values.
const ENTRY_CHOICE: u8 = 0;
const DIRECT_ENTRY: u8 = 1;

impl World for SudokuWorld {
    fn extra_bytes(&self) -> usize {
        self.sheet.history().bytes()
    }

    fn advance(&mut self, now: Millis) {
        if let Some((_, until)) = self.glow
            && until <= now
        {
            self.glow = None;
        }
    }

    fn input(&mut self, _seat: Seat, input: Input, now: Millis) -> Reply {
        match input {
            Input::Key(event) => match SudokuCommand::of_key(event.key) {
                Some(command) => self.handle_command(command, now),
                None => Reply::Unknown,
            },
            Input::Pointer(pointer) => match SudokuCommand::of_pointer(pointer) {
                Some(command) => self.handle_command(command, now),
                None => Reply::Ignored,
            },
            Input::Choice {
                choice: ENTRY_CHOICE,
                value,
            } => {
                let wants_direct = value == DIRECT_ENTRY;
                if self.direct == wants_direct {
                    return Reply::Ignored;
                }
                self.direct = wants_direct;
                Reply::Used
            }
            _ => Reply::Ignored,
        }
    }

    fn locate(&self, at: Position, scene: &mut Scene) -> Option<GamePoint> {
        view::locate(&SudokuFrame::of(self), self.progress(), at, scene).map(|target| target.spot())
    }

    fn next_change(&self, now: Millis) -> Millis {
        let next_second = (now / 1000 + 1) * 1000;
        self.glow
            .map_or(next_second, |(_, until)| until.clamp(now, next_second))
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.won_at.map(|at| (Outcome::Won, at))
    }

    fn summary(&self, now: Millis) -> RunSummary {
        match &self.drill {
            Some(drill) => summary::of_drill(self, drill, now),
            None => summary::of_puzzle(self, self.progress(), now),
        }
    }

    /// Counts only what the player can see for themselves, so it never tells a right entry from a wrong one.
    fn progress(&self) -> u8 {
        if let Some(drill) = &self.drill {
            return (drill.results.len() * 100 / ROUND_LENGTH) as u8;
        }
        let grid = self.sheet.grid();
        let givens = self.sheet.givens().filled();
        let entries = grid.filled() - grid.conflicts() - givens;
        (entries.len() * 100 / (81 - givens.len()).max(1)) as u8
    }

    fn take_events(&mut self) -> Vec<WorldEvent> {
        Vec::new()
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(&SudokuFrame::of(self), Some(self.progress()), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(self)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        SudokuFrame::of(self).write(out);
    }

    fn enter_race(&mut self) {
        self.racing = true;
    }

    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        if let Some(drill) = &self.drill {
            let position = format!(
                "{} of {ROUND_LENGTH}",
                ROUND_LENGTH.min(drill.results.len() + 1)
            );
            return vec![
                ("Drill".into(), course::short_name(drill.technique).into()),
                ("Position".into(), position),
            ];
        }
        let mut notes = if self.custom {
            summary::grading(self)
        } else {
            Vec::new()
        };
        let filled = self.sheet.grid().filled().len();
        notes.push(("Filled".into(), format!("{filled}/81")));
        if self.penalty_ms > 0 {
            notes.push(("Hints".into(), self.hints.to_string()));
            notes.push((
                "Penalties".into(),
                format!("+{}", clock_text(self.penalty_ms.into())),
            ));
        }
        notes
    }

    fn review(&self) -> Option<Box<dyn Review>> {
        Some(Box::new(SolveReview::of(self)?))
    }

    fn print(&self) -> Option<Printout> {
        let givens = self.sheet.givens();
        let row = |row| {
            House::row(row)
                .cells()
                .iter()
                .map(|cell| givens[cell].map_or('.', |digit| digit.char()))
                .collect()
        };
        let extra = [("puzzle".to_owned(), givens.to_string().into())];
        Some(Printout {
            rows: (0..9).map(row).collect(),
            extra: extra.into_iter().collect(),
        })
    }
}
