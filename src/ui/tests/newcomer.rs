//! The first minutes of the dungeon: its start card, its death card, and a friend who comes late.

use super::Tty;
use crate::games::GAMES;
use crate::hub::play::resumable;
use crate::hub::rig::TestHub;
use crate::hub::{RunState, account};
use crate::settings::SettingValue;
use crate::ui::input::leftover_keys::RESULT_KEY_DELAY;
use std::time::Duration;
use tokio::time::sleep;

async fn with_players() -> TestHub {
    let rig = TestHub::open("").await;
    for name in ["ada", "bob", "cy", "di"] {
        rig.enrol(name).await;
    }
    rig
}

/// The key that walks towards a fight next door. The map shows that room as `□`, and the hero's as `@`.
fn key_to_a_fight(screen: &str) -> &'static str {
    const MAP_LEFT: usize = 61;

    let (column, row) = screen
        .lines()
        .enumerate()
        .find_map(|(row, line)| {
            let column = line.chars().skip(MAP_LEFT).position(|char| char == '@')?;
            Some((MAP_LEFT + column, row))
        })
        .unwrap();
    let neighbours = [
        ("w", column, row - 1),
        ("s", column, row + 1),
        ("a", column - 2, row),
        ("d", column + 2, row),
    ];
    for (key, column, row) in neighbours {
        if screen.lines().nth(row).unwrap().chars().nth(column) == Some('□') {
            return key;
        }
    }
    panic!("no fight is next door:\n{screen}");
}

/// Holds `key` down, in ada's terminal, until her run is as `is_done` wants it.
async fn hold_until(rig: &TestHub, ada: &Tty, key: &str, is_done: impl Fn(&RunState) -> bool) {
    let run = rig.seat_of("ada").run;
    for _ in 0..3000 {
        if run.view(&is_done) {
            return;
        }
        ada.press(key).await;
    }
    panic!("holding {key} led to:\n{}", ada.settle().await);
}

async fn leave_first_room(rig: &TestHub, ada: &Tty) {
    let key = key_to_a_fight(&ada.settle().await);
    hold_until(rig, ada, key, RunState::is_in_a_fight).await;
}

#[tokio::test(start_paused = true)]
async fn a_newcomer_starts_on_easy_from_a_short_card() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "dungeon").await;
    let card = ada.expect("", "Dungeon · easy").await;
    let words = card
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphabetic));
    assert!(words.count() <= 50, "{card}");
    ada.quit().await;

    let ada = Tty::open(&rig, "ada", "dungeon hard").await;
    ada.expect(" p", "dodge").await;
    ada.quit().await;
    let ada = Tty::open(&rig, "ada", "dungeon").await;
    ada.expect("", "Dungeon · hard").await;
}

#[tokio::test(start_paused = true)]
async fn a_death_card_ignores_a_held_key_says_what_was_new_and_replays_the_end() {
    let rig = with_players().await;
    let user = rig.sign_in("ada").await;
    let manual = SettingValue::new(GAMES, "attack", "manual").unwrap();
    account::set(&user, manual).await.unwrap();
    let ada = Tty::open(&rig, "ada", "dungeon hard --seed 7").await;
    ada.press(" ").await;
    sleep(Duration::from_secs(1)).await;
    // One step to the middle item, and one back.
    for key in ["w", " ", "s", "x"] {
        ada.press(key).await;
    }
    leave_first_room(&rig, &ada).await;
    hold_until(&rig, &ada, "s", RunState::is_over).await;

    for _ in 0..15 {
        ada.expect("s", "Game over").await;
    }
    sleep(RESULT_KEY_DELAY).await;
    ada.expect("", "1 new item, 1 of 76").await;
    ada.expect("b", "back 5 s").await;
    sleep(Duration::from_secs(7)).await;
    ada.expect("", " end").await;
    ada.expect("q", "Game over").await;
    assert!(!ada.press("s").await.contains("Game over"));
}

#[tokio::test(start_paused = true)]
async fn a_friend_joins_a_party_until_it_leaves_its_first_room() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "host dungeon").await;
    let join = format!("join {}", rig.hub.all_tables()[0].code);
    let _bob = Tty::open(&rig, "bob", &join).await;
    ada.press("\r").await;
    sleep(Duration::from_secs(8)).await;
    let first_run = rig.seat_of("ada").run;

    let cy = Tty::open(&rig, "cy", &format!("{join} --hero witch")).await;
    cy.expect("", "Space to join the party").await;
    ada.expect("", "a friend is joining").await;
    cy.press(" ").await;
    sleep(Duration::from_secs(8)).await;
    cy.expect("", "p leave").await;

    let run = rig.seat_of("cy").run;
    assert_eq!(run.spec.seats, 3);
    assert!(run.spec.seed == first_run.spec.seed);
    assert_eq!(
        run.view(|state| state.run.hero(2)).as_deref(),
        Some("witch")
    );
    assert!(first_run.view(|state| state.is_over() && state.result(0).is_none()));
    let saves = resumable(&*rig.sign_in("ada").await).await.unwrap();
    let saved_runs: Vec<_> = saves.iter().map(|save| save.run).collect();
    assert_eq!(saved_runs, [run.id]);

    leave_first_room(&rig, &ada).await;
    let too_late = Tty::try_open(crate::term::DEFAULT_WINDOW, &rig, "di", &join).await;
    assert!(too_late.is_err_and(|error| error.to_string().contains("has started")));
}
