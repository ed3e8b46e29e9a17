//! A game's own review of a finished run, which the player can step through.

use crate::game::{Game, Keymap, Review};
use crate::hub::play::PlayRequest;
use crate::term::Key;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::{self, KeyHint};
use crate::ui::widgets::viewer::{GameViewer, Viewpoint};
use async_trait::async_trait;
use ratatui::layout::Size;

struct ReviewPage {
    game: &'static dyn Game,
    review: Box<dyn Review>,
    viewer: GameViewer,
}

pub fn open(game: &'static dyn Game, review: Box<dyn Review>) -> Box<dyn Page> {
    Box::new(ReviewPage {
        game,
        review,
        viewer: GameViewer::new(game),
    })
}

impl ReviewPage {
    fn is_in_footer(&self, key: Key) -> bool {
        let label = key.label();
        let footer = self.review.footer();
        footer
            .iter()
            .any(|help| help.keys.split(' ').any(|named| named == label))
    }
}

#[async_trait]
impl Page for ReviewPage {
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        }
        // A key does what the footer says, even if the player has bound the game's zoom to it.
        if !self.is_in_footer(key) {
            let changed_the_view = self.viewer.key(context, key);
            if changed_the_view {
                return Ok(PageStep::Stay);
            }
        }
        // A review may answer a key with a board to practise on.
        let Some(custom) = self.review.key(key) else {
            return Ok(PageStep::Stay);
        };
        let request = PlayRequest::custom(self.game.spec(), custom);
        Destination::Play(self.game, request).open(context).await
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        self.viewer
            .with_scene(context, Viewpoint::default(), |scene| {
                self.review.draw(scene, frame.screen);
            });
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let keymap = Keymap::plain(self.game.spec().actions);
        let bindings = self.review.footer();
        let mut hints: Vec<_> = bindings
            .iter()
            .map(|binding| KeyHint::of_game(binding, &keymap))
            .collect();
        hints.push(KeyHint::new("q", "back"));
        hints
    }

    fn min_size(&self) -> Size {
        self.game.spec().min_size
    }

    fn help_topic(&self) -> Option<&'static dyn Game> {
        Some(self.game)
    }
}
