//! Ways to cheat the boards that must gain nothing.

use crate::harness::{Arcade, NO_TYPING_LIMIT, column, seat_at_table, start_round, wait_until};
use serde_json::json;
use ssh_arcade::calendar::DAY;

#[tokio::test]
async fn a_solution_sent_in_one_packet_after_a_wait_does_not_rank() {
    let arcade = Arcade::open("[limits]\nranked_keys_per_second = 100").await;
    let terminal = arcade.player("ada").await.start("maze").await;
    // The clock counts down from 10:00. After two seconds, the average speed is within the limit.
    terminal.sees("09:5").await;
    terminal.stops_seeing("09:59").await;
    terminal.solve_maze().await;
    terminal
        .sees("Not ranked: too many keys came at once")
        .await;
}

#[tokio::test]
async fn forgetting_a_profile_buys_no_second_attempt_and_nothing_is_kept_past_the_day() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    // Pause, ask for a new run, and confirm.
    ada.start("daily maze").await.press("pny", "practice").await;
    let _begun = ada.start("daily sudoku").await;
    ada.ok("forget ada").await;
    ada.ok("name eve").await;
    for game in ["maze", "sudoku"] {
        ada.open(&format!("daily {game}"))
            .await
            .sees("this one is practice")
            .await;
    }
    arcade.clock.skip(DAY);
    arcade.sweep().await;
    assert_eq!(arcade.count("spent_tries"), 0);
}

#[tokio::test]
async fn a_races_seed_is_secret_until_it_is_over() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let scout = arcade.player("scout").await;

    let (_, terminals) = seat_at_table("maze beginner", &[&ada, &scout]).await;
    start_round(&terminals).await;
    // Leave the race, and confirm.
    terminals[1].press("py", "PLAY").await;
    wait_until("the scout's result is stored", async || {
        !scout.last_result().await.is_null()
    })
    .await;
    assert!(scout.last_result().await.get("seed").is_none());
    let export = scout.json("export").await;
    assert!(export["history"][0].get("seed").is_none());

    terminals[0].solve_maze().await;
    wait_until("the seed is shown", async || {
        scout.last_result().await.get("seed").is_some()
    })
    .await;
}

#[tokio::test]
async fn nobody_is_a_team_with_themselves() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let (_, terminals) = seat_at_table("dungeon classic", &[&ada, &arcade.guest()]).await;
    start_round(&terminals).await;
    terminals[0].get_killed().await;
    let guests_code = terminals[1].word_after("localhost link ").await;
    ada.ok(&format!("link {guests_code}")).await;
    assert_eq!(
        ada.names_on_board("dungeon classic --team 2").await,
        ["ada+guest"]
    );
    assert_eq!(column(&ada.json("history").await, "mode"), ["coop"]);
}

#[tokio::test]
async fn a_merge_in_the_middle_of_a_party_keeps_the_seat_and_the_one_save() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let old = arcade.player("old").await;
    let bob = arcade.player("bob").await;

    let (code, terminals) = seat_at_table("dungeon classic", &[&old, &bob]).await;
    start_round(&terminals).await;
    old.ok(&format!("{} --merge", ada.link_command().await))
        .await;
    terminals[0]
        .assert_disconnected("has joined the profile ada")
        .await;
    let back = ada.open(&format!("join {code}")).await;
    back.sees("p leave").await;
    back.sees("00:02").await;

    let _arcade = arcade.restart().await;
    let adas_saves = ada.json("export").await["saves"].clone();
    let bobs_saves = bob.json("export").await["saves"].clone();
    assert_eq!(adas_saves, bobs_saves);
    assert_eq!(adas_saves.as_array().unwrap().len(), 1);
    assert!(adas_saves[0]["time_ms"].as_u64().unwrap() >= 2000);
}

#[tokio::test]
async fn what_is_earned_is_public_and_follows_hidden_runs_and_bans() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    bob.win_maze("maze").await;
    let best = ada.json("print maze tutorial").await["best_keys"].clone();
    ada.start("maze tutorial")
        .await
        .press(best.as_str().unwrap(), "Earned")
        .await;
    ada.win_maze("daily maze").await;
    let profile = bob.json("profile ADA").await;
    let fields: Vec<_> = profile.as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "name",
            "bests",
            "medals",
            "achievements",
            "trophies",
            "rungs",
            "head_to_head"
        ]
    );
    assert!(column(&ada.json("news").await, "kind").contains(&json!("achievement")));
    assert!(ada.json("achievements").await.as_array().unwrap().len() >= 30);
    assert_eq!(bob.json("scores season").await[0]["points"], 1);

    admin.ok("admin hide --all ada").await;
    assert_eq!(bob.json("profile ada").await["achievements"], json!([]));
    assert_eq!(bob.json("scores season").await, json!([]));
    admin.ok("admin unhide --all ada").await;
    assert_eq!(bob.json("profile ada").await, profile);
    admin.ok("admin ban ada").await;
    bob.fails("profile ada", 1, "there is no player").await;
    assert_eq!(bob.json("scores season").await, json!([]));
}
