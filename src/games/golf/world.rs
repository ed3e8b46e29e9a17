//! Implements [`World`] for a round: its input, its frames, its printout and its review.

use super::command::{ParsedKeys, notation, parse, shown, without_last_word};
use super::course::Hole;
use super::frame::{GolfFrame, LessonText};
use super::page::Offset;
use super::refused::Awaited;
use super::round::Round;
use super::view::{self, GolfReview, GolfRivals};
use super::{card, save};
use crate::game::{
    Input, Millis, Outcome, Printout, RefusedCommand, Reply, Review, RunSummary, Scene, Seat,
    World, WorldEvent,
};
use crate::games::trainer::pen::tail;
use crate::games::trainer::standings::{Standing, competitors};
use crate::term::{Key, Role, Screen};
use serde_json::json;

const MAX_RECENT_KEYS: u16 = 16;

impl Round {
    pub fn frame(&self) -> GolfFrame {
        let page = &self.course.page;
        let hole = self.hole();
        let recent: String = self
            .attempt
            .shots
            .iter()
            .map(|shot| shot.keys.as_str())
            .collect();
        GolfFrame {
            rows: page.rows(),
            style: self.course.style,
            level: self.level.clone(),
            motions: hole
                .allowed
                .iter()
                .map(|skill| skill.keys().to_owned())
                .collect(),
            pars: self.course.holes.iter().map(Hole::par).collect(),
            cursor: page.place(self.vim.at),
            target: page.place(hole.target),
            keystrokes: self.keystrokes(),
            done: self.done.iter().map(|attempt| attempt.keystrokes).collect(),
            recent: tail(&shown(&recent), MAX_RECENT_KEYS),
            pending: self.pending.keys.clone(),
            is_searching: parse(&self.pending.keys) == ParsedKeys::Searching,
            remark: self.remark.clone().or_else(|| card::verdict(self)),
            lesson: self.lesson(),
            ended: self.ended,
        }
    }

    /// The tutorial's text for the hole being played. The first hole of each skill gives its answer away.
    fn lesson(&self) -> Option<LessonText> {
        if !self.is_tutorial() {
            return None;
        }
        let hole = self.hole();
        let is_new_skill = card::played(self).all(|played| played.hole.skill != hole.skill);
        Some(LessonText {
            title: hole.skill.title().to_owned(),
            text: hole.skill.lesson().to_owned(),
            answer: is_new_skill.then(|| shown(&hole.best)),
        })
    }

    fn rivals(&self, scene: &Scene) -> GolfRivals {
        let competitors = competitors(self, scene);
        let mut rivals = GolfRivals::default();
        for competitor in &competitors {
            let progress = format!("hole {}", competitor.world.done.len() + 1);
            let standing = Standing::of(competitor, scene.playing, progress, Role::Muted);
            rivals.standings.push(standing);
        }

        // The leader comes last, to be drawn on top.
        for competitor in competitors.iter().rev() {
            if !competitor.is_shown {
                let cursor = competitor.world.course.page.place(competitor.world.vim.at);
                rivals.ghosts.push((cursor, competitor.seat));
            }
        }
        rivals
    }
}

impl World for Round {
    fn advance(&mut self, _now: Millis) {}

    fn input(&mut self, _seat: Seat, input: Input, now: Millis) -> Reply {
        match input {
            Input::Key(event) => self.press(event.key, now),
            Input::EraseWord => self.erase(without_last_word),
            Input::EraseLine => self.erase(|_| ""),
            _ => Reply::Ignored,
        }
    }

    fn refused_command(&self, key: Key) -> Option<Box<dyn RefusedCommand>> {
        let awaited = Awaited::after(&self.pending.keys, key)?;
        Some(Box::new(awaited))
    }

    fn wants_text(&self) -> bool {
        self.awaits_text()
    }

    /// Only the clock changes by itself, on each second.
    fn next_change(&self, now: Millis) -> Millis {
        (now - now % 1000).saturating_add(1000)
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.ended.map(|at| (Outcome::Won, at))
    }

    fn summary(&self, now: Millis) -> RunSummary {
        card::summary(self, now)
    }

    fn running_time(&self, now: Millis) -> Millis {
        self.frame().running_time(now)
    }

    fn progress(&self) -> u8 {
        (self.done.len() * 100 / self.course.holes.len()) as u8
    }

    fn take_events(&mut self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.events)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(self.frame(), &self.rivals(scene), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        save::write(self)
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        self.frame().write(out);
    }

    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        let holes = self.course.holes.len();
        let number = holes.min(self.done.len() + 1);
        let hole_row = ("Hole".to_owned(), format!("{number} of {holes}"));
        vec![hole_row, self.score().row()]
    }

    fn print(&self) -> Option<Printout> {
        let place = |at: Offset| {
            let place = self.course.page.place(at);
            json!({ "line": place.line + 1, "column": place.column + 1 })
        };
        let hole = |hole: &Hole| {
            let mut json = place(hole.target);
            json["par"] = hole.par().into();
            json["best_keys"] = notation(&hole.best).into();
            json
        };
        let extra = [
            ("start", place(self.course.start)),
            ("holes", self.course.holes.iter().map(hole).collect()),
        ];
        let extra = extra
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        Some(Printout {
            rows: self.course.page.rows(),
            extra,
        })
    }

    fn review(&self) -> Option<Box<dyn Review>> {
        match self.ended {
            Some(_) => Some(Box::new(GolfReview::new(self))),
            None => None,
        }
    }
}
