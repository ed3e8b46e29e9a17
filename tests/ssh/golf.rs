//! Golf, played over SSH from what `print` gives.

use crate::harness::{Arcade, NO_TYPING_LIMIT};
use serde_json::Value;

/// For each hole of a printed round, what to type for its best keys, which are printed in Vim's notation.
fn best_keys(printed: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for hole in printed["holes"].as_array().unwrap() {
        let notation = hole["best_keys"].as_str().unwrap();
        keys.push(notation.replace("<CR>", "\r").replace("<lt>", "<"));
    }
    keys
}

#[tokio::test]
async fn a_round_is_played_resumed_and_reviewed() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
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
    terminal.press_until("v", "a perfect line").await;
    let result = &ada.json("history").await[0];
    assert_eq!(result["keystrokes"], 28);
    assert_eq!(result["par"], 28);
}
