//! A game's own review of a finished run, which the player can step through.

use crate::game::{Game, Keymap, Review};
use crate::hub::play::Request;
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, Step};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, Hint};
use crate::ui::widgets::viewer::{Viewer, Viewpoint};
use async_trait::async_trait;
use ratatui::layout::Size;

struct ReviewPage {
    game: &'static dyn Game,
    review: Box<dyn Review>,
    viewer: Viewer,
}

pub fn open(game: &'static dyn Game, review: Box<dyn Review>) -> Box<dyn Page> {
    Box::new(ReviewPage {
        game,
        review,
        viewer: Viewer::new(game),
    })
}

#[async_trait]
impl Page for ReviewPage {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        if shortcuts::is_back(key) {
            return Ok(Step::Back);
        }
        let changed_the_view = self.viewer.key(context, key);
        if changed_the_view {
            return Ok(Step::Stay);
        }
        // A review may answer a key with a board to practise on.
        let Some(custom) = self.review.key(key) else {
            return Ok(Step::Stay);
        };
        let request = Request::custom(self.game.about(), custom);
        Destination::Play(self.game, request).go(context).await
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        self.viewer.scene(context, Viewpoint::default(), |scene| {
            self.review.draw(scene, frame.screen)
        });
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let keymap = Keymap::plain(self.game.about().actions);
        let bindings = self.review.footer();
        let mut hints: Vec<_> = bindings
            .iter()
            .map(|binding| Hint::of_game(binding, &keymap))
            .collect();
        hints.push(Hint::new("q", "back"));
        hints
    }

    fn smallest(&self) -> Size {
        self.game.about().smallest
    }

    fn topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
