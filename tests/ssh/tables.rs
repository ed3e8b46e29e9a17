//! Races and co-op runs.

use crate::harness::{ANY_SPEED, Arcade, Terminal, begin, column, gather, until};
use serde_json::{Value, json};

async fn race(game: &str, solve: impl AsyncFn(&Terminal)) {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let cy = arcade.player("cy").await;
    let (code, terminals) = gather(game, &[&ada, &bob, &cy]).await;
    assert_eq!(arcade.guest().json("who").await[0]["code"], code);
    begin(&terminals).await;
    arcade
        .guest()
        .open(&format!("join {code}"))
        .await
        .sent_away("has started")
        .await;
    cy.open("watch ada")
        .await
        .sent_away("finish your own race first")
        .await;

    solve(&terminals[1]).await;
    terminals[1].sees("1st").await;
    terminals[1].insist("w", "watching").await;
    terminals[1].press("q", "Standings").await;
    solve(&terminals[2]).await;
    terminals[2].sees("2nd").await;
    solve(&terminals[0]).await;
    for terminal in &terminals {
        let screen = terminal.sees("1 win").await;
        let row = |place| {
            screen
                .lines()
                .position(|line| line.contains(place))
                .map(|row| (row, screen.lines().nth(row).unwrap()))
                .unwrap()
        };
        let rows = ["1st", "2nd", "3rd"].map(row);
        assert!(
            rows.is_sorted()
                && rows
                    .iter()
                    .zip(["bob", "cy", "ada"])
                    .all(|((_, line), name)| line.contains(name)),
            "{screen}"
        );
    }
    arcade.server.hub.settled().await;
    for (player, place, outcome) in [(&bob, 1, "won"), (&cy, 2, "lost"), (&ada, 3, "lost")] {
        let result = player.last_result().await;
        assert_eq!(
            [&result["place"], &result["outcome"], &result["ranked"]],
            [&json!(place), &json!(outcome), &json!(false)]
        );
    }
    assert_eq!(bob.json("export").await["statistics"][0]["race_wins"], 1);
    assert_eq!(bob.json(&format!("scores {game}")).await, json!([]));

    // The host leaves, and the other two have a rematch.
    terminals[0].quit().await;
    terminals[1].sees("2 of 8").await;
    terminals[1].send("\r").await;
    terminals[2].sees("p leave").await;
}

#[tokio::test]
async fn three_race_through_a_maze() {
    race("maze beginner", async |terminal| {
        terminal.solve_maze().await
    })
    .await;
}

#[tokio::test]
async fn three_race_through_a_sudoku() {
    race("sudoku easy", async |terminal| {
        terminal.solve_sudoku().await
    })
    .await;
}

#[tokio::test]
async fn tables_say_why_they_cannot_be_joined_and_go_when_empty() {
    let arcade = Arcade::open("[limits]\ntables_per_player = 1").await;
    let ada = arcade.player("ada").await;
    let guest = arcade.guest();
    let (code, terminals) = gather("dungeon --private", &[&ada, &guest, &guest, &guest]).await;
    assert_eq!(guest.json("who").await, json!([]));
    guest
        .open(&format!("join {code}"))
        .await
        .sent_away("is full")
        .await;
    ada.open("host maze")
        .await
        .sent_away("as many tables")
        .await;
    terminals[1].press("\r", "Only the host").await;
    for terminal in terminals {
        terminal.quit().await;
    }
    until("the table goes", async || {
        (arcade.census().tables == 0).then_some(())
    })
    .await;
    guest
        .open(&format!("join {code}"))
        .await
        .sent_away("has expired")
        .await;
}

#[tokio::test]
async fn a_dropped_host_finds_their_table_again_whatever_others_have_guessed() {
    let arcade = Arcade::open("[limits]\nguesses_per_hour = 1").await;
    let admin = arcade.admin().await;
    let ada = arcade.player("ada").await;
    let (code, terminals) = gather("maze --private", &[&ada]).await;
    drop(terminals);
    arcade.wait_until_empty().await;
    ada.open("join WRONG1")
        .await
        .sent_away("there is no table")
        .await;
    ada.open("join WRONG2")
        .await
        .sent_away("Too many wrong codes")
        .await;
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
    let (code, mut terminals) = gather("maze", &[&ada, &bob, &cy]).await;
    begin(&terminals).await;
    drop(terminals.pop());
    until("cy is given up", async || {
        (cy.last_result().await["outcome"] == "abandoned").then_some(())
    })
    .await;
    cy.open(&format!("join {code}"))
        .await
        .sent_away("has started")
        .await;

    let arcade = arcade.restart().await;
    terminals[0].sent_away("shutting down").await;
    assert_eq!(arcade.count("results"), 1);
}

/// The dungeon's room, without the sidebar, which puts one's own hero first.
fn room(screen: &str) -> Vec<String> {
    screen
        .lines()
        .take(22)
        .map(|line| line.chars().take(60).collect::<String>().trim_end().into())
        .collect()
}

/// Changes the heroes of a saved co-op run.
fn stage(db: &rusqlite::Connection, change: impl FnOnce(&mut [Value])) {
    let saved: String = db
        .query_row("SELECT snapshot FROM saves", [], |row| row.get(0))
        .unwrap();
    let mut saved: Value = serde_json::from_str(&saved).unwrap();
    change(
        saved
            .pointer_mut("/world/crawl/heroes")
            .unwrap()
            .as_array_mut()
            .unwrap(),
    );
    assert_eq!(
        db.execute("UPDATE saves SET snapshot = ?", [saved.to_string()]),
        Ok(1)
    );
}

#[tokio::test]
async fn two_share_a_dungeon_through_a_drop_a_return_a_restart_and_a_revival() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let (code, mut terminals) = gather("dungeon classic", &[&ada, &bob]).await;
    let join = format!("join {code}");
    begin(&terminals).await;
    drop(terminals.pop());
    terminals[0].sees("away").await;
    terminals.push(bob.open(&join).await);
    terminals[1].sees("p leave").await;
    terminals[0].loses_sight_of("away").await;

    // Bob has fallen, beside Ada on her last heart.
    let arcade = arcade
        .restart_after(|db| {
            stage(db, |heroes| {
                heroes[0]["health"] = json!(1);
                heroes[1]["health"] = json!(0);
            })
        })
        .await;
    let terminals = [ada.open(&join).await, bob.open("").await];
    terminals[0].sees("saved run is here").await;
    terminals[1].sees("RESUME").await;
    terminals[1].press("jjjjj\r", "saved run is here").await;
    terminals[0].press("v", ". public").await;
    begin(&terminals).await;
    for terminal in &terminals {
        terminal.sees("* * . . . .").await;
    }
    let before = room(&terminals[1].text());
    terminals[0].send("sd").await;
    terminals[1]
        .wait("Ada walk", |state| {
            (room(&state.text()) != before).then_some(())
        })
        .await;
    let watcher = arcade.player("cy").await.open("watch bob").await;
    watcher.sees("watching bob").await;
    until("both see one world", async || {
        (room(&terminals[0].text()) == room(&terminals[1].text())).then_some(())
    })
    .await;

    drop((terminals, watcher));
    let _arcade = arcade
        .restart_after(|db| {
            stage(db, |heroes| {
                for hero in heroes.iter_mut() {
                    hero["health"] = json!(0);
                }
            })
        })
        .await;
    let terminals = [ada.open(&join).await, bob.open(&join).await];
    for terminal in &terminals {
        terminal.sees("saved run is here").await;
        terminal.send(" ").await;
    }
    terminals[1].sees("Rank 1st of 1").await;
    assert_eq!(
        column(&ada.json("scores dungeon classic --team 2").await, "name"),
        ["ada+bob"]
    );
    assert_eq!(ada.json("scores dungeon classic").await, json!([]));
}

#[tokio::test]
async fn a_party_that_falls_has_a_replay_and_a_rematch() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let (_, terminals) = gather("dungeon classic", &[&ada, &arcade.guest()]).await;
    begin(&terminals).await;
    crate::playing::get_killed(&terminals[0]).await;
    terminals[1].sees("To keep it once you have a key").await;
    let team = ada.json("scores dungeon classic --team 2").await[0].clone();
    assert_eq!(team["name"], "ada+guest");
    ada.open(&format!("replay {}", team["run"]))
        .await
        .press("G", " end")
        .await;
    terminals[0].insist("\r", "p leave").await;
}
