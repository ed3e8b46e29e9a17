//! Replays: on a screen, as an asciicast and as a key log.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player, for_vt100, json_lines, wait_until};
use serde_json::Value;
use ssh_arcade::game::{DealRequest, Game, GameSpec, Level, Scene, World};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::term::{Look, Screen};
use std::sync::LazyLock;

/// The screen at the end of a run's asciicast.
async fn cast_ending(viewer: &Player, run: &Value) -> String {
    let cast = viewer.ok(&format!("replay {run} --cast")).await;
    let lines = json_lines(&cast);
    let (header, events) = lines.split_first().unwrap();
    assert_eq!(header["version"], 2);
    assert_eq!(header["width"], 80);
    assert_eq!(header["height"], 24);

    // An event is `[seconds, "o", output]`.
    assert!(events.is_sorted_by_key(|event| event[0].as_f64()));
    let mut emulator = vt100::Parser::default();
    for event in events {
        let output = event[2].as_str().unwrap();
        emulator.process(&for_vt100(output.as_bytes()));
    }
    emulator.screen().contents()
}

#[tokio::test]
async fn a_maze_and_a_sudoku_replay_to_their_final_boards() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let playing = ada.start("maze").await;
    let dealt = playing.maze().await;
    let (to_key, to_exit) = playing.maze_keys().await;
    playing.stops_seeing("10:00").await;
    playing.press(&format!("{to_key}{to_exit}"), "Rank ").await;
    let run = ada.last_result().await["run"].clone();

    let viewing = bob.open("maze").await;
    viewing.sees("Space start").await;
    viewing.press("s", "1  ada").await;
    viewing.press("\r", " end").await;
    assert!(viewing.text().contains("escaped"));
    let ended = viewing.maze().await;
    assert!(ended.iter().any(|row| row.ends_with(&['@'])));
    assert!(!ended.concat().contains(&'K'));
    viewing.press("g", "paused").await;
    assert_eq!(viewing.maze().await, dealt, "seeking goes back");
    assert!(cast_ending(&bob, &run).await.contains("escaped"));
    let log = bob.json(&format!("replay {run}")).await;
    let presses = log["keys"].as_array().unwrap();
    let typed: String = presses
        .iter()
        .map(|press| press["key"].as_str().unwrap())
        .collect();
    assert_eq!(typed, to_key + &to_exit);
    assert_eq!(log["name"], "ada");
    assert_eq!(presses.last().unwrap()["at_ms"], log["time_ms"]);

    let playing = ada.start("sudoku easy").await;
    let given = playing.sudoku().await;
    playing.solve_sudoku().await;
    playing.sees("Rank ").await;
    let result = ada.last_result().await;
    let viewing = bob.open(&format!("replay {}", result["run"])).await;
    viewing.sees("81/81").await;
    let solved = viewing.sudoku().await;
    assert!(!solved.contains('.'));
    for (given, solved) in given.chars().zip(solved.chars()) {
        assert!(given == '.' || given == solved);
    }
}

/// The dungeon of a later release, whose every rule is different: none of today's can be run.
struct Rebalanced;

impl Game for Rebalanced {
    fn spec(&self) -> &'static GameSpec {
        static SPEC: LazyLock<GameSpec> = LazyLock::new(|| {
            let levels = Dungeon.spec().levels.iter().map(|level| Level {
                edition: 99,
                ..*level
            });
            GameSpec {
                levels: levels.collect::<Vec<_>>().leak(),
                ..*Dungeon.spec()
            }
        });
        &SPEC
    }

    fn deal(&self, _: &DealRequest) -> Result<Box<dyn World>, String> {
        Err("the rules have changed".into())
    }

    fn restore(&self, _: &str) -> anyhow::Result<Box<dyn World>> {
        anyhow::bail!("the rules have changed")
    }

    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()> {
        Dungeon.draw_frame(frame, scene, screen)
    }

    fn draw_emblem(&self, area: ratatui::layout::Rect, look: &Look, screen: &mut Screen) {
        Dungeon.draw_emblem(area, look, screen);
    }
}

#[tokio::test]
async fn a_dungeon_replay_ends_as_the_run_did_also_under_other_rules() {
    let mut arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let playing = ada.start("dungeon classic").await;
    playing.get_killed().await;
    playing.sees("Rank ").await;
    let result = ada.last_result().await;
    wait_until("it is filmed", async || {
        arcade.count("replays WHERE film IS NOT NULL") == 1
    })
    .await;
    let ending = cast_ending(&ada, &result["run"]).await;
    let clock = ssh_arcade::game::clock_text(result["time_ms"].as_u64().unwrap());
    assert!(
        ending.contains(&format!("Score  {:>10}", result["score"].to_string())),
        "{ending}"
    );
    assert!(ending.contains(&clock), "{ending}");

    arcade.games = &[&Rebalanced];

    let _arcade = arcade.restart().await;
    assert_eq!(cast_ending(&ada, &result["run"]).await, ending);
    ada.open(&format!("replay {}", result["run"]))
        .await
        .press("G", &format!("{clock}/{clock} end"))
        .await;
}

#[tokio::test]
async fn replays_keep_within_their_cap() {
    let arcade = Arcade::open(&format!("{NO_TYPING_LIMIT}replay_megabytes = 0")).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    wait_until("it is evicted", async || arcade.count("replays") == 0).await;
    let result = ada.last_result().await;
    let replay = format!("replay {} --json", result["run"]);
    ada.fails(&replay, 1, "has no replay").await;
}
