//! An upgrade that changes a game's rules.

use crate::harness::{Arcade, NO_TYPING_LIMIT, wait_until};
use serde_json::json;
use ssh_arcade::game::{DealRequest, Game, GameSpec, Level, Scene, World};
use ssh_arcade::games::maze::Maze;
use ssh_arcade::term::{Look, Screen};
use std::sync::LazyLock;

/// The maze of a later release, in which `small` and the daily have new rules.
struct RevisedMaze;

impl Game for RevisedMaze {
    fn spec(&self) -> &'static GameSpec {
        static SPEC: LazyLock<GameSpec> = LazyLock::new(|| {
            let mut levels = Vec::new();
            for level in Maze.spec().levels {
                let mut level = Level { ..*level };
                if level.name == "small" {
                    level.edition += 1;
                }
                levels.push(level);
            }
            GameSpec {
                levels: levels.leak(),
                daily_edition: 2,
                ..*Maze.spec()
            }
        });
        &SPEC
    }

    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String> {
        Maze.deal(request)
    }

    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>> {
        Maze.restore(save)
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

#[tokio::test]
async fn old_boards_stay_and_a_run_of_the_old_rules_plays_on_unranked() {
    let mut arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    for command in ["maze small", "maze beginner", "daily maze"] {
        ada.win_maze(command).await.quit().await;
    }
    bob.start("maze small").await.quit().await;
    wait_until("all are filmed", async || {
        arcade.count("replays WHERE film NOTNULL") == 3
    })
    .await;
    arcade.games = &[&RevisedMaze];

    let _arcade = arcade.restart().await;

    let resumed = bob.open("maze small").await;
    resumed.sees("The rules have changed").await;
    resumed.start().await;
    resumed.solve_maze().await;
    resumed
        .sees("Not ranked: it was dealt under earlier rules")
        .await;
    assert_eq!(bob.last_result().await["edition"], 1);
    bob.win_maze("daily maze").await;
    ada.open("daily maze")
        .await
        .sees("this one is practice")
        .await;
    for (board, names) in [
        ("small", json!([])),
        ("small --edition 1", json!(["ada"])),
        ("beginner", json!(["ada"])),
        ("daily", json!(["bob"])),
        ("daily --edition 1", json!(["ada"])),
    ] {
        let found = bob.names_on_board(&format!("maze {board}")).await;
        assert_eq!(json!(found), names, "{board}");
    }
    bob.fails("scores maze small --edition 3", 2, "is in edition 2")
        .await;
    bob.open_fails("challenge 1", "played under earlier rules")
        .await;
    // A result opens the board of its own edition.
    resumed
        .press_until("s", "Edition 1, under earlier rules")
        .await;
    resumed.sees("1  ada").await;
    resumed.press("\r", " end").await;
}

#[tokio::test]
async fn a_replay_that_does_not_end_as_its_run_did_is_never_shown() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze --seed 1").await.quit().await;

    let arcade = arcade
        .restart_after(|db| {
            db.execute_batch("UPDATE replays SET score = score + 1")
                .unwrap();
        })
        .await;
    ada.fails("replay 1 --cast", 1, "did not play the same way twice")
        .await;
    assert_eq!(
        arcade.count("replays WHERE film ISNULL AND flaw NOTNULL"),
        1
    );
}
