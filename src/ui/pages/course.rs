//! A game's exercises, with the player's progress and a lesson on each.

use crate::game::{Exercise, Game};
use crate::hub::play::PlayRequest;
use crate::hub::{account, records};
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::widgets::frame::{Frame, prose, span};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use crate::words::shortened;
use async_trait::async_trait;
use ratatui::layout::{Constraint, Layout};

struct CoursePage {
    game: &'static dyn Game,
    exercises: Vec<Exercise>,
    /// `None` until the first refresh puts it on the first exercise that is not done.
    cursor: Option<Cursor>,
}

pub fn open(game: &'static dyn Game) -> Box<dyn Page> {
    Box::new(CoursePage {
        game,
        exercises: Vec::new(),
        cursor: None,
    })
}

#[async_trait]
impl Page for CoursePage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let counts = records::counts(context.user(), self.game.spec()).await?;
        let keymap = account::keymap(&context.user.session.profile(), self.game.spec());
        self.exercises = self.game.exercises(&counts, &keymap);
        let first_undone = self.exercises.iter().position(|exercise| !exercise.done);
        let cursor = self
            .cursor
            .get_or_insert(Cursor::at(first_undone.unwrap_or(0)));
        cursor.keep_within(self.exercises.len());
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        let cursor = self.cursor.get_or_insert_default();
        cursor.key(key, self.exercises.len());
        if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        }
        if matches!(key, Key::Enter | Key::Char(' '))
            && let Some(exercise) = self.exercises.get(cursor.row)
        {
            let request = PlayRequest::custom(self.game.spec(), exercise.custom.clone());
            return Destination::Play(self.game, request).open(context).await;
        }
        Ok(PageStep::Stay)
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let spec = self.game.spec();
        let course_name = spec.course.map_or("", |course| course.name);
        let area = frame.page_box(&format!("{} · {course_name}", spec.title));
        let layout = if frame.is_narrow() {
            Layout::vertical([Constraint::Fill(1), Constraint::Length(8)]).spacing(1)
        } else {
            Layout::horizontal([Constraint::Length(35), Constraint::Fill(1)]).spacing(3)
        };
        let [list_area, lesson_area] = layout.areas(area);

        let mut rows = Vec::new();
        for (index, exercise) in self.exercises.iter().enumerate() {
            let name_width = usize::from(list_area.width) - 3 - exercise.progress.chars().count();
            let name = format!("{:<name_width$} ", shortened(&exercise.name, name_width));
            let line = span(look, Role::Green, if exercise.done { "✓ " } else { "  " })
                + span(look, Role::Text, name)
                + span(look, Role::Muted, exercise.progress.clone());
            rows.push((line, Some(index)));
        }
        let selected = self.cursor.unwrap_or_default().row;
        frame.list(list_area, rows, selected);

        let lesson = self
            .exercises
            .get(selected)
            .map_or("", |exercise| &exercise.about);
        frame.lines(
            lesson_area,
            prose(look, Role::Text, lesson, lesson_area.width.into()),
        );
        frame.footer(&self.hints(context), "");
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Course")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        vec![
            KeyHint::new("Enter", "practise"),
            KeyHint::new("j/k", "move"),
            KeyHint::new("q", "back"),
            KeyHint::help(),
        ]
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
