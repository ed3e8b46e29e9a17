//! A panic in a game harms only the session that met it.

use crate::harness::Arcade;
use ssh_arcade::game::{
    DealRequest, Game, GameSpec, Input, Millis, Outcome, Reply, RunSummary, Scene, Seat, World,
    WorldEvent,
};
use ssh_arcade::games::maze::Maze;
use ssh_arcade::term::{Key, KeyEvent, Look, Screen};

/// The maze, with a bug in its rules and one in its view.
struct Buggy;
struct BuggyWorld(Box<dyn World>);

impl Game for Buggy {
    fn spec(&self) -> &'static GameSpec {
        Maze.spec()
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        Ok(Box::new(BuggyWorld(Maze.deal(request)?)))
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Ok(Box::new(BuggyWorld(Maze.restore(save)?)))
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        Maze.draw_frame(frame, scene, screen)
    }

    fn draw_emblem(&self, _: ratatui::layout::Rect, _: &Look, _: &mut Screen) {}
}

impl World for BuggyWorld {
    fn input(&mut self, seat: Seat, input: Input, now: Millis) -> Reply {
        assert_ne!(
            input,
            Input::Key(KeyEvent::press(Key::Char('!'))),
            "the bug in the rules"
        );
        self.0.input(seat, input, now)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        assert_ne!(scene.area.width, 99, "the bug in the view");
        self.0.draw(scene, screen);
    }

    fn advance(&mut self, now: Millis) {
        self.0.advance(now);
    }

    fn next_change(&self, now: Millis) -> Millis {
        self.0.next_change(now)
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        self.0.outcome()
    }

    fn summary(&self, now: Millis) -> RunSummary {
        self.0.summary(now)
    }

    fn progress(&self) -> u8 {
        self.0.progress()
    }

    fn take_events(&mut self) -> Vec<WorldEvent> {
        self.0.take_events()
    }

    fn save(&self) -> serde_json::Result<String> {
        self.0.save()
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        self.0.write_frame(out);
    }
}

#[tokio::test]
async fn a_panic_ends_one_session_and_its_last_save_stands() {
    let arcade = Arcade::with_games(&[&Buggy], "").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let unlucky = ada.start("maze").await;
    let lucky = bob.start("maze").await;
    let watcher = arcade.guest().open("watch bob").await;
    watcher.sees("watching bob").await;
    watcher.resize(99, 24).await;
    watcher.assert_disconnected("Something went wrong").await;
    unlucky.send("!").await;
    unlucky.assert_disconnected("Something went wrong").await;

    lucky.solve_maze().await;
    lucky.sees("You won").await;
    ada.open("maze").await.sees("Paused").await;
}
