//! A run as the core sees it: its time, result, save and picture.

use super::grid::House;
use super::play::Play;
use super::sight::Sight;
use super::view;
use crate::game::{Input, Millis, News, Outcome, Printout, Reply, Scene, Seat, Tally, World};
use crate::game::{clock_text, precise_text};
use crate::term::Screen;
use anyhow::ensure;
use serde::{Deserialize, Serialize};

const SAVE_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Save<P> {
    version: u32,
    play: P,
}

pub fn restore(save: &str) -> anyhow::Result<Play> {
    let Save { version, play } = serde_json::from_str::<Save<&serde_json::value::RawValue>>(save)?;
    ensure!(version == SAVE_VERSION, "the save is of format {version}, which this release does not know");
    let play: Play = serde_json::from_str(play.get())?;
    ensure!(play.sheet.is_sound(), "the saved board is damaged");
    Ok(play)
}

fn counted(count: u16, thing: &str) -> String {
    match count {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    }
}

impl World for Play {
    fn advance(&mut self, now: Millis) {
        self.glow.take_if(|&mut (_, until)| until <= now);
    }

    fn input(&mut self, _seat: Seat, input: Input, now: Millis) -> Reply {
        match input {
            Input::Key(event) => self.press(event.key, now),
            _ => Reply::Ignored,
        }
    }

    fn next_change(&self, now: Millis) -> Millis {
        let next_second = (now / 1000 + 1) * 1000;
        self.glow.map_or(next_second, |(_, until)| until.clamp(now, next_second))
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.won_at.map(|at| (Outcome::Won, at))
    }

    fn tally(&self, now: Millis) -> Tally {
        let penalty = Millis::from(self.penalty_ms);
        let time = now.saturating_add(penalty);
        let puzzle =
            if self.custom { "your own puzzle".into() } else { format!("the {} puzzle", self.level) };
        let hints = counted(self.hints, "hint");
        let headline = match self.won_at {
            Some(_) if penalty == 0 => format!("Solved {puzzle} without help"),
            Some(_) => format!("Solved {puzzle}"),
            None => format!("Filled {} of 81 cells", self.sheet.grid().filled().len()),
        };
        let mut breakdown = vec![("Givens".into(), self.sheet.givens().filled().len().to_string())];
        if self.custom {
            breakdown.push(("Grade".into(), self.level.clone()));
        }
        breakdown.push(("Hints".into(), self.hints.to_string()));
        if self.fills > 0 {
            breakdown.push(("Marks filled in".into(), counted(self.fills, "time")));
        }
        if penalty > 0 {
            breakdown.push(("Solving".into(), precise_text(now)));
            breakdown.push(("Penalties".into(), format!("+{}", clock_text(penalty))));
        }
        breakdown.push(("Time".into(), precise_text(time)));
        let metrics = [("hints", self.hints), ("fills", self.fills)];
        Tally {
            score: None,
            time,
            rank_time: time,
            metrics: metrics.into_iter().map(|(key, count)| (key.into(), count.into())).collect(),
            counts: Default::default(),
            headline,
            breakdown,
            brag: match self.won_at {
                Some(_) => format!("Solved in {} with {hints}", clock_text(time)),
                None => format!("{}% filled in {}", self.progress(), clock_text(time)),
            },
        }
    }

    /// Counts only what the player can see for themselves, so it never tells a right entry from a wrong one.
    fn progress(&self) -> u8 {
        let (grid, givens) = (self.sheet.grid(), self.sheet.givens().filled());
        let entries = grid.filled() - grid.conflicts() - givens;
        (entries.len() * 100 / (81 - givens.len()).max(1)) as u8
    }

    fn take_news(&mut self) -> Vec<News> {
        Vec::new()
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(&Sight::of(self), Some(self.progress()), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Save { version: SAVE_VERSION, play: self })
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        Sight::of(self).write(out);
    }

    fn enter_race(&mut self) {
        self.racing = true;
    }

    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        let mut notes = vec![("Filled".into(), format!("{}/81", self.sheet.grid().filled().len()))];
        if self.penalty_ms > 0 {
            notes.push(("Hints".into(), self.hints.to_string()));
            notes.push(("Penalties".into(), format!("+{}", clock_text(self.penalty_ms.into()))));
        }
        notes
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
        Some(Printout { rows: (0..9).map(row).collect(), extra: extra.into_iter().collect() })
    }
}
