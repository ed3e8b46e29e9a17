//! Golf, played over SSH from what `print` gives.

use crate::harness::{ANY_SPEED, Arcade};
use serde_json::Value;

/// The bytes that type a printed round's best keys.
fn best_keys(printed: &Value) -> Vec<String> {
    let typed = |hole: &Value| {
        hole["best_keys"]
            .as_str()
            .unwrap()
            .replace("<CR>", "\r")
            .replace("<lt>", "<")
    };
    printed["holes"]
        .as_array()
        .unwrap()
        .iter()
        .map(typed)
        .collect()
}

#[tokio::test]
async fn a_round_is_played_resumed_and_reviewed() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let printed = ada.json("print golf lines --seed 3").await;
    let holes = best_keys(&printed);

    let terminal = ada.start("golf lines --seed 3").await;
    terminal.sees(printed["rows"][0].as_str().unwrap()).await;
    terminal.press("/the\r", "comes at level code").await;
    terminal.press(&holes[0], "Hole 1: par").await;
    terminal.quit().await;

    let terminal = ada.start("golf lines --seed 3").await;
    terminal.press(&holes[1..].concat(), "You won").await;
    terminal.insist("v", "a perfect line").await;
    let result = &ada.json("history").await[0];
    assert_eq!([&result["keystrokes"], &result["par"]], [28, 28]);
}
