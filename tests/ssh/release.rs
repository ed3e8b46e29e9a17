//! What release 1 stored still opens, and what it answered is still answered. See `tests/release-1/`.

use crate::harness::{ANY_SPEED, Arcade, Player};
use russh::keys::PrivateKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use serde_json::Value;
use ssh_arcade::calendar::Moment;
use std::sync::Arc;

const DATABASE: &[u8] = include_bytes!("../release-1/arcade.db");
const ANSWERS: &str = include_str!("../release-1/answers.jsonl");
const RECORDED_AT: Moment = Moment(1_798_259_480);

/// The fields of a command's answer that keep their type and not their value.
fn may_change(command: &str) -> &'static [&'static str] {
    match command {
        "help" => &["usage", "about"],
        "info" | "info maze" => &[
            "objective",
            "about",
            "controls",
            "rules",
            "scoring",
            "game_over",
            "generation",
            "edition",
        ],
        "admin status" => &[
            "version",
            "uptime_seconds",
            "connections",
            "tasks",
            "replay_bytes",
            "database_bytes",
        ],
        _ => &[],
    }
}

/// Says where `now` lacks something that `then` had. Descriptions may list more than they did.
fn check(then: &Value, now: &Value, command: &str, path: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (field, then) in then {
                let path = format!("{path}.{field}");
                let now = now.get(field);
                let now = now.unwrap_or_else(|| panic!("{command}: {path} is gone"));
                if may_change(command).contains(&field.as_str()) {
                    assert_eq!(
                        std::mem::discriminant(then),
                        std::mem::discriminant(now),
                        "{command}: {path}"
                    );
                } else {
                    check(then, now, command, &path);
                }
            }
        }
        (Value::Array(then), Value::Array(now))
            if command == "help" || command.starts_with("info") =>
        {
            let name = |entry: &Value| entry.get("name").or(entry.get("command")).cloned();
            for then in then {
                let now = now.iter().find(|now| name(now) == name(then));
                check(
                    then,
                    now.unwrap_or_else(|| panic!("{command}: {then} is gone")),
                    command,
                    path,
                );
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "{command}: the length of {path}");
            for (then, now) in then.iter().zip(now) {
                check(then, now, command, path);
            }
        }
        _ => assert_eq!(then, now, "{command}: {path}"),
    }
}

fn holder(key: u8, port: u16) -> Player {
    let pair = PrivateKey::from(Ed25519Keypair::from_seed(&[key; 32]));
    Player {
        key: (key > 0).then(|| Arc::new(pair)),
        ..Player::new(port)
    }
}

async fn upgraded() -> Arcade {
    let config = format!("admins = [{:?}]\n{ANY_SPEED}", holder(9, 0).public_key());
    Arcade::from_database(DATABASE, RECORDED_AT, &config).await
}

#[tokio::test]
async fn every_command_answers_as_it_did() {
    let arcade = upgraded().await;
    for line in ANSWERS.lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let command = then["command"].as_str().unwrap();
        let key = then["key"].as_u64().unwrap() as u8;
        // A board whose rules have changed is asked for by its edition.
        let is_board = command.starts_with("scores dungeon") && then.get("json").is_some();
        let edition = if is_board { " --edition 1" } else { "" };
        let now = holder(key, arcade.port())
            .run(&format!("{command}{edition} --json"))
            .await;
        if command == "replay 4" && now.stderr.contains("taken down") {
            assert_eq!(
                arcade.count("bans JOIN results USING (player) WHERE run = 4"),
                1,
                "only a ban takes a replay out of sight"
            );
            continue;
        }
        assert_eq!(
            now.status.map(u64::from),
            then["status"].as_u64(),
            "{command}: {now:?}"
        );
        if let Some(json) = then.get("json") {
            check(
                json,
                &serde_json::from_str(&now.stdout).unwrap(),
                command,
                "",
            );
        }
    }
}

#[tokio::test]
async fn every_save_resumes() {
    let arcade = upgraded().await;
    let [ada, bob] = [1, 2].map(|key| holder(key, arcade.port()));
    for (player, command, clock) in [
        (&ada, "sudoku medium", "00:10"),
        (&ada, "dungeon normal", "00:02"),
        (&ada, "daily dungeon", "00:02"),
        (&bob, "dungeon classic", "00:02"),
        (&bob, "daily maze", "00:00"),
        (&bob, "maze --rows 10 --cols 12", "00:00"),
    ] {
        let terminal = player.open(command).await;
        terminal.sees(&format!("Paused  at {clock}")).await;
        terminal.start().await;
        terminal.quit().await;
    }
    let maze = ada.open("maze small").await;
    maze.start().await;
    maze.sees("reach the exit").await;

    let party = [ada.open("join D5QT6Y").await, bob.open("join D5QT6Y").await];
    for terminal in &party {
        terminal.sees("saved run is here").await;
        terminal.send(" ").await;
    }
    party[0].sees("p leave").await;
    assert_eq!(arcade.count("saves WHERE slot LIKE 'unreadable/%'"), 0);
}

#[tokio::test]
async fn every_replay_plays() {
    let arcade = upgraded().await;
    let cy = holder(3, arcade.port());
    for run in [1, 2, 3, 5, 6, 9, 10, 11, 12, 13, 14, 15] {
        assert!(
            cy.ok(&format!("replay {run} --cast")).await.lines().count() > 1,
            "run {run}"
        );
    }
    assert_eq!(arcade.count("replays"), 15, "an upgrade deletes no replay");
}
