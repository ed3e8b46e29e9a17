//! Races and co-op runs.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Terminal, seat_at_table, start_round, wait_until};
use serde_json::{Value, json};

/// Checks that the screen lists these three, from first place down.
fn assert_standings(screen: &str, names: [&str; 3]) {
    let lines: Vec<&str> = screen.lines().collect();
    let mut rows = Vec::new();
    for (place, name) in ["1st", "2nd", "3rd"].into_iter().zip(names) {
        let row = lines.iter().position(|line| line.contains(place)).unwrap();
        assert!(lines[row].contains(name), "{screen}");
        rows.push(row);
    }
    assert!(rows.is_sorted(), "{screen}");
}

/// Ada hosts a race of `game`, which Bob wins, with Cy second. `solve` finishes one racer's puzzle.
async fn race(game: &str, solve: impl AsyncFn(&Terminal)) {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let cy = arcade.player("cy").await;

    let (code, terminals) = seat_at_table(game, &[&ada, &bob, &cy]).await;
    assert_eq!(arcade.guest().json("who").await[0]["code"], code);
    start_round(&terminals).await;
    arcade
        .guest()
        .open_fails(&format!("join {code}"), "has started")
        .await;
    cy.open_fails("watch ada", "finish your own race first")
        .await;

    let [adas, bobs, cys] = &terminals[..] else {
        unreachable!("three were seated")
    };
    solve(bobs).await;
    bobs.sees("done 0").await;
    bobs.press_until("w", "watching").await;
    bobs.press("q", "Standings").await;
    solve(cys).await;
    cys.sees("Standings").await;
    solve(adas).await;

    for terminal in &terminals {
        let screen = terminal.sees("3 pts, 1 win").await;
        assert_standings(&screen, ["bob", "cy", "ada"]);
    }
    arcade.server.hub.flush().await;
    for (player, place, outcome) in [(&bob, 1, "won"), (&cy, 2, "lost"), (&ada, 3, "lost")] {
        let result = player.last_result().await;
        assert_eq!(result["place"], place);
        assert_eq!(result["outcome"], outcome);
        assert_eq!(result["ranked"], false);
    }
    assert_eq!(bob.json("export").await["statistics"][0]["race_wins"], 1);
    assert_eq!(bob.json(&format!("scores {game}")).await, json!([]));

    // The host leaves, and the other two have a rematch.
    adas.quit().await;
    bobs.sees("2 of 8").await;
    bobs.send("\r").await;
    cys.sees("p leave").await;
}

#[tokio::test]
async fn three_race_through_a_maze() {
    race("maze beginner", async |terminal| {
        terminal.solve_maze().await;
    })
    .await;
}

#[tokio::test]
async fn three_race_through_a_sudoku() {
    race("sudoku easy", async |terminal| {
        terminal.solve_sudoku().await;
    })
    .await;
}

#[tokio::test]
async fn tables_say_why_they_cannot_be_joined_and_go_when_empty() {
    let arcade = Arcade::open("[limits]\ntables_per_player = 1").await;
    let ada = arcade.player("ada").await;
    let guest = arcade.guest();

    let (code, terminals) =
        seat_at_table("dungeon --private", &[&ada, &guest, &guest, &guest]).await;
    assert_eq!(guest.json("who").await, json!([]));
    guest.open_fails(&format!("join {code}"), "is full").await;
    ada.open_fails("host maze", "as many tables").await;
    terminals[1].press("\r", "Only the host").await;
    for terminal in terminals {
        terminal.quit().await;
    }
    wait_until("the table goes", async || arcade.census().tables == 0).await;
    guest
        .open_fails(&format!("join {code}"), "has expired")
        .await;
}

#[tokio::test]
async fn a_dropped_host_finds_their_table_again_whatever_others_have_guessed() {
    let arcade = Arcade::open("[limits]\nguesses_per_hour = 1").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;

    let (code, terminals) = seat_at_table("maze --private", &[&ada]).await;
    drop(terminals);
    arcade.wait_until_empty().await;
    ada.open_fails("join WRONG1", "there is no table").await;
    ada.open_fails("join WRONG2", "Too many wrong codes").await;
    let back = ada.open(&format!("join {code}")).await;
    back.sees("1 of 8").await;
    admin.ok("admin rename ada eve").await;
    back.sees("> eve").await;
}

#[tokio::test]
async fn a_seat_is_kept_for_a_while_and_a_restart_records_no_loss() {
    let arcade = Arcade::open("[limits]\nrejoin_seconds = 0.2").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let cy = arcade.player("cy").await;

    let (code, mut terminals) = seat_at_table("maze", &[&ada, &bob, &cy]).await;
    start_round(&terminals).await;
    // Cy's link drops.
    drop(terminals.pop());
    wait_until("cy is given up", async || {
        cy.last_result().await["outcome"] == "abandoned"
    })
    .await;
    cy.open_fails(&format!("join {code}"), "has started").await;

    let arcade = arcade.restart().await;
    terminals[0].assert_disconnected("shutting down").await;
    assert_eq!(arcade.count("results"), 1);
}

/// The dungeon's room, without the sidebar, which puts one's own hero first.
fn room(screen: &str) -> Vec<String> {
    const COLUMNS: usize = 60;
    const ROWS: usize = 22;

    let mut rows = Vec::new();
    for line in screen.lines().take(ROWS) {
        let row: String = line.chars().take(COLUMNS).collect();
        rows.push(row.trim_end().into());
    }
    rows
}

/// Sets the health of each hero in the one saved run.
fn set_saved_health(db: &rusqlite::Connection, healths: [u8; 2]) {
    let json: String = db
        .query_row("SELECT snapshot FROM saves", [], |row| row.get(0))
        .unwrap();
    let mut save: Value = serde_json::from_str(&json).unwrap();
    let heroes = save.pointer_mut("/world/crawl/heroes").unwrap();
    for (seat, health) in healths.into_iter().enumerate() {
        heroes[seat]["health"] = json!(health);
    }
    let changed = db.execute("UPDATE saves SET snapshot = ?", [save.to_string()]);
    assert_eq!(changed, Ok(1));
}

#[tokio::test]
async fn two_share_a_dungeon_through_a_drop_a_return_a_restart_and_a_revival() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let (code, mut terminals) = seat_at_table("dungeon classic", &[&ada, &bob]).await;
    let join = format!("join {code}");
    start_round(&terminals).await;
    // Bob's link drops, and he comes back.
    drop(terminals.pop());
    terminals[0].sees("away").await;
    terminals.push(bob.open(&join).await);
    terminals[1].sees("p leave").await;
    terminals[0].stops_seeing("away").await;

    // Bob has fallen, beside Ada on her last heart.
    let arcade = arcade
        .restart_after(|db| set_saved_health(db, [1, 0]))
        .await;
    let terminals = [ada.open(&join).await, bob.open("").await];
    terminals[0].sees("saved run is here").await;
    terminals[1].sees("RESUME").await;
    // The saved run is listed below the games.
    terminals[1].press("jjjjj\r", "saved run is here").await;
    // The table is made public, so that it can be watched later.
    terminals[0].press("v", ". public").await;
    start_round(&terminals).await;
    // Ada revives Bob by standing beside him. This is a health bar after that.
    for terminal in &terminals {
        terminal.sees("* * . . . .").await;
    }
    let before = room(&terminals[1].text());
    terminals[0].send("sd").await;
    terminals[1]
        .wait_until("Ada walk", |state| room(&state.text()) != before)
        .await;
    let watcher = arcade.player("cy").await.open("watch bob").await;
    watcher.sees("watching bob").await;
    wait_until("both see one world", async || {
        room(&terminals[0].text()) == room(&terminals[1].text())
    })
    .await;

    drop(terminals);
    drop(watcher);

    // Both have fallen, so the run ends as soon as it resumes.
    let _arcade = arcade
        .restart_after(|db| set_saved_health(db, [0, 0]))
        .await;
    let terminals = [ada.open(&join).await, bob.open(&join).await];
    for terminal in &terminals {
        terminal.sees("saved run is here").await;
        terminal.send(" ").await;
    }
    terminals[1].sees("Rank 1st of 1").await;
    assert_eq!(
        ada.names_on_board("dungeon classic --team 2").await,
        ["ada+bob"]
    );
    assert_eq!(ada.json("scores dungeon classic").await, json!([]));
}

#[tokio::test]
async fn a_party_that_falls_has_a_replay_and_a_rematch() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let (_, terminals) = seat_at_table("dungeon classic", &[&ada, &arcade.guest()]).await;
    start_round(&terminals).await;
    terminals[0].get_killed().await;
    terminals[1].sees("To keep it once you have a key").await;
    let team = ada.json("scores dungeon classic --team 2").await[0].clone();
    assert_eq!(team["name"], "ada+guest");
    ada.open(&format!("replay {}", team["run"]))
        .await
        .press("G", " end")
        .await;
    terminals[0].press_until("\r", "p leave").await;
}
