//! A game's exercises, with the player's progress and a lesson on each.

use crate::game::{Exercise, Game};
use crate::hub::play::Request;
use crate::hub::records;
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, Step};
use crate::ui::widgets::frame::{Frame, prose, span};
use crate::ui::widgets::shortcuts::{self, Cursor, Hint};
use crate::words::shortened;
use async_trait::async_trait;
use ratatui::layout::{Constraint, Layout};

struct Course {
    game: &'static dyn Game,
    exercises: Vec<Exercise>,
    /// On the first that is not done, until the player moves it.
    cursor: Option<Cursor>,
}

pub fn open(game: &'static dyn Game) -> Box<dyn Page> {
    Box::new(Course {
        game,
        exercises: Vec::new(),
        cursor: None,
    })
}

#[async_trait]
impl Page for Course {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        self.exercises = self
            .game
            .exercises(&records::counts(context.user(), self.game.about()).await?);
        let first = self
            .exercises
            .iter()
            .position(|exercise| !exercise.done)
            .unwrap_or(0);
        self.cursor
            .get_or_insert(Cursor::at(first))
            .keep_within(self.exercises.len());
        Ok(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        let cursor = self.cursor.get_or_insert_default();
        cursor.key(key, self.exercises.len());
        match (key, self.exercises.get(cursor.row)) {
            (Key::Enter | Key::Char(' '), Some(exercise)) => {
                Destination::Play(
                    self.game,
                    Request::custom(self.game.about(), exercise.custom.clone()),
                )
                .go(context)
                .await
            }
            _ => Ok(if shortcuts::is_back(key) {
                Step::Back
            } else {
                Step::Stay
            }),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let about = self.game.about();
        let row = self.cursor.unwrap_or_default().row;
        let area = frame.sheet(&format!(
            "{} · {}",
            about.title,
            about.course.map_or("", |course| course.name)
        ));
        let lesson = |width: u16| {
            prose(
                look,
                Role::Text,
                self.exercises
                    .get(row)
                    .map_or("", |exercise| &exercise.about),
                width.into(),
            )
        };
        let [list, words] = match frame.is_narrow() {
            true => Layout::vertical([Constraint::Fill(1), Constraint::Length(8)])
                .spacing(1)
                .areas(area),
            false => Layout::horizontal([Constraint::Length(35), Constraint::Fill(1)])
                .spacing(3)
                .areas(area),
        };
        let rows = self.exercises.iter().enumerate().map(|(index, exercise)| {
            let room = usize::from(list.width) - 3 - exercise.progress.chars().count();
            let mark = span(look, Role::Green, if exercise.done { "✓ " } else { "  " });
            let name = span(
                look,
                Role::Text,
                format!("{:<room$} ", shortened(&exercise.name, room)),
            );
            (
                mark + name + span(look, Role::Muted, exercise.progress.clone()),
                Some(index),
            )
        });
        frame.list(list, rows.collect(), row);
        frame.lines(words, lesson(words.width));
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        [
            ("Enter", "practise"),
            ("j/k", "move"),
            ("q", "back"),
            ("?", "help"),
        ]
        .map(|(keys, does)| Hint::new(keys, does))
        .into()
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
