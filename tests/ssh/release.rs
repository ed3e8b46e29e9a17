//! What earlier releases stored still opens, and what they answered is still answered.
//!
//! Each release has a fixture in `tests/release-N/`. Its README says who the players are, and which keys, saved runs
//! and replays they have.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player};
use russh::keys::PrivateKey;
use russh::keys::ssh_key::certificate::CertType;
use russh::keys::ssh_key::private::Ed25519Keypair;
use serde_json::Value;
use ssh_arcade::calendar::Moment;
use ssh_arcade::config::Config;
use std::mem::discriminant;
use std::path::Path;
use std::sync::Arc;

/// The key number that stands for a client without a key.
const GUEST: u8 = 0;

/// The player who has a fixture's key `number`: the Ed25519 key whose seed is 32 bytes of that number.
fn with_key(number: u8, port: u16) -> Player {
    let mut player = Player::new(port);
    player.key = if number == GUEST {
        None
    } else {
        let pair = Ed25519Keypair::from_seed(&[number; 32]);
        Some(Arc::new(PrivateKey::from(pair)))
    };
    player
}

/// One line of a fixture's `answers.jsonl`.
#[derive(serde::Deserialize)]
struct RecordedAnswer {
    key: u8,
    command: String,
    status: u32,
    /// A command that failed has none.
    json: Option<Value>,
}

fn recorded_answers(jsonl: &str) -> impl Iterator<Item = RecordedAnswer> {
    jsonl
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
}

/// Runs the recorded command again, and checks that the answer still has all that it had.
async fn assert_answers_as_recorded(arcade: &Arcade, recorded: &RecordedAnswer) {
    let command = &recorded.command;
    // Some answers list who is connected, so the client of the last command must have gone.
    arcade.wait_until_empty().await;
    let player = with_key(recorded.key, arcade.port());
    let output = player.run(&format!("{command} --json")).await;
    assert_eq!(
        output.status,
        Some(recorded.status),
        "{command}: {output:?}"
    );

    if let Some(old) = &recorded.json {
        let new = serde_json::from_str(&output.stdout).unwrap();
        assert_compatible(old, &new, command, "");
    }
}

/// Whether `command` describes the arcade's commands or games. Such a list may grow, and may be reworded.
fn is_description(command: &str) -> bool {
    command.starts_with("help") || command.starts_with("info")
}

fn is_standings(command: &str) -> bool {
    command.starts_with("scores overall") || command.starts_with("scores season")
}

/// Whether a field of a command's answer has to keep only its type, and not its value.
fn may_change(command: &str, field: &str) -> bool {
    const HELP_FIELDS: [&str; 3] = ["usage", "about", "help"];
    const INFO_FIELDS: [&str; 8] = [
        "objective",
        "about",
        "controls",
        "rules",
        "scoring",
        "game_over",
        "generation",
        "edition",
    ];
    const STATUS_FIELDS: [&str; 6] = [
        "version",
        "uptime_seconds",
        "connections",
        "tasks",
        "replay_bytes",
        "database_bytes",
    ];

    let words: Vec<&str> = command.split(' ').collect();
    match words[..] {
        // Three achievements spoke of a "rank time", which is now just the time.
        ["profile" | "achievements" | "export", ..] | ["admin", "export", ..]
            if field == "about" =>
        {
            true
        }
        ["help", ..] => HELP_FIELDS.contains(&field),
        ["info", ..] => INFO_FIELDS.contains(&field),
        ["feed", ..] => field == "text",
        ["admin", "status"] => STATUS_FIELDS.contains(&field),
        ["scores", "overall" | "season", ..] => {
            ["rank", "name", "points", "games", "days"].contains(&field)
        }

        // A missed weekend no longer ends a streak.
        ["export"] | ["admin", "export", ..] if field == "streak" => true,
        // Dailies earn medals now.
        ["profile" | "export", ..] | ["admin", "export", ..] => field == "medals",
        ["admin", "who"] => field == "since",
        ["admin", "metrics"] => true,
        _ => false,
    }
}

/// Dailies now count among the bests and earn medals, and the news tells how a week or a season ended.
fn may_come_or_go(entry: &Value, path: &str) -> bool {
    let is_daily_best = path == ".bests" && entry["level"] == "daily";
    is_daily_best || matches!(entry["kind"].as_str(), Some("medal" | "week" | "season"))
}

/// Equal figures share a rank now, so a rank on a board can be better than it was, and never worse.
fn shares_rank(command: &str, old_row: &serde_json::Map<String, Value>, new_rank: &Value) -> bool {
    command.starts_with("scores")
        && new_rank.is_u64()
        && new_rank.as_u64() <= old_row["rank"].as_u64()
}

/// What identifies an entry in a list of commands, games, levels and the like.
fn entry_name(entry: &Value) -> Option<&Value> {
    entry.get("name").or(entry.get("command"))
}

/// Panics where `new` lacks something that `old` had. It may have more fields. `path` is where the two stand in the
/// answer, for the message.
fn assert_compatible(old: &Value, new: &Value, command: &str, path: &str) {
    match (old, new) {
        (Value::Object(old_fields), Value::Object(new_fields)) => {
            for (field, old) in old_fields {
                let path = format!("{path}.{field}");
                let Some(new) = new_fields.get(field) else {
                    panic!("{command}: {path} is gone");
                };
                if field == "rank" && shares_rank(command, old_fields, new) {
                    continue;
                }
                if may_change(command, field) {
                    assert_eq!(discriminant(old), discriminant(new), "{command}: {path}");
                } else {
                    assert_compatible(old, new, command, &path);
                }
            }
        }
        (Value::Array(old_entries), Value::Array(new_entries)) if is_description(command) => {
            for old in old_entries {
                let name = entry_name(old);
                let Some(new) = new_entries.iter().find(|new| entry_name(new) == name) else {
                    panic!("{command}: {old} is gone");
                };
                assert_compatible(old, new, command, path);
            }
        }
        // Points are counted by other rules now, so other players may be listed, in another order.
        (Value::Array(old_rows), Value::Array(new_rows)) if is_standings(command) => {
            assert_eq!(old_rows.is_empty(), new_rows.is_empty(), "{command}");
            for (old, new) in old_rows.iter().zip(new_rows) {
                assert_compatible(old, new, command, path);
            }
        }
        (Value::Array(old_entries), Value::Array(new_entries)) => {
            let old_entries: Vec<_> = old_entries
                .iter()
                .filter(|entry| !may_come_or_go(entry, path))
                .collect();
            let new_entries: Vec<_> = new_entries
                .iter()
                .filter(|entry| !may_come_or_go(entry, path))
                .collect();
            assert_eq!(
                old_entries.len(),
                new_entries.len(),
                "{command}: the length of {path}"
            );
            for (old, new) in old_entries.iter().zip(new_entries) {
                assert_compatible(old, new, command, path);
            }
        }
        _ => assert_eq!(old, new, "{command}: {path}"),
    }
}

/// Checks that `command` opens a saved run with `clock` on its clock, and that the run can be played on.
async fn assert_resumes(arcade: &Arcade, key: u8, command: &str, clock: &str) {
    let terminal = with_key(key, arcade.port()).open(command).await;
    terminal.sees(&format!("Paused  at {clock}")).await;
    terminal.start().await;
    terminal.quit().await;
}

/// Checks that keys 1 and 2 can play on with the co-op run that they saved at the table `code`.
async fn assert_party_resumes(arcade: &Arcade, code: &str) {
    let join = format!("join {code}");
    let ada = with_key(1, arcade.port()).open(&join).await;
    let bob = with_key(2, arcade.port()).open(&join).await;
    for terminal in [&ada, &bob] {
        terminal.sees("saved run is here").await;
        terminal.send(" ").await;
    }
    ada.sees("p leave").await;
}

fn assert_no_save_was_unreadable(arcade: &Arcade) {
    assert_eq!(arcade.count("saves WHERE unreadable"), 0);
}

async fn assert_replay_plays(arcade: &Arcade, key: u8, run: u32) {
    let viewer = with_key(key, arcade.port());
    let cast = viewer.ok(&format!("replay {run} --cast")).await;
    // The first line is the asciicast's header.
    assert!(cast.lines().count() > 1, "run {run}");
}

mod release_1 {
    use super::*;

    const DATABASE: &[u8] = include_bytes!("../release-1/arcade.db");
    const ANSWERS: &str = include_str!("../release-1/answers.jsonl");
    const RECORDED_AT: Moment = Moment(1_798_259_480);
    const ADMIN: u8 = 9;

    async fn upgraded_arcade() -> Arcade {
        let admin_key = with_key(ADMIN, 0).public_key();
        let config =
            Config::parse(&format!("admins = [{admin_key:?}]\n{NO_TYPING_LIMIT}")).unwrap();
        Arcade::from_database(DATABASE, RECORDED_AT, config).await
    }

    #[tokio::test]
    async fn every_command_answers_as_it_did() {
        let arcade = upgraded_arcade().await;
        for mut recorded in recorded_answers(ANSWERS) {
            // Release 1 showed the replays of banned players, and later ones do not.
            if recorded.command == "replay 4" {
                assert_eq!(
                    arcade.count("bans JOIN results USING (player) WHERE run = 4"),
                    1
                );
                let viewer = with_key(recorded.key, arcade.port());
                viewer.fails("replay 4 --json", 1, "taken down").await;
                continue;
            }
            // The dungeon's rules have changed since, so its old boards are asked for by their edition.
            if recorded.command.starts_with("scores dungeon") && recorded.json.is_some() {
                recorded.command += " --edition 1";
            }
            assert_answers_as_recorded(&arcade, &recorded).await;
        }
    }

    #[tokio::test]
    async fn every_save_resumes() {
        let arcade = upgraded_arcade().await;
        assert_resumes(&arcade, 1, "sudoku medium", "00:10").await;
        assert_resumes(&arcade, 1, "dungeon normal", "00:02").await;
        assert_resumes(&arcade, 1, "daily dungeon", "00:02").await;
        assert_resumes(&arcade, 2, "dungeon classic", "00:02").await;
        assert_resumes(&arcade, 2, "daily maze", "00:00").await;
        assert_resumes(&arcade, 2, "maze --rows 10 --cols 12", "00:00").await;

        let maze = with_key(1, arcade.port()).start("maze small").await;
        maze.sees("reach the exit").await;

        assert_party_resumes(&arcade, "D5QT6Y").await;
        assert_no_save_was_unreadable(&arcade);
    }

    #[tokio::test]
    async fn every_replay_plays() {
        let arcade = upgraded_arcade().await;
        for run in [1, 2, 3, 5, 6, 9, 10, 11, 12, 13, 14, 15] {
            assert_replay_plays(&arcade, 3, run).await;
        }
        assert_eq!(arcade.count("replays"), 15, "an upgrade deletes no replay");
    }
}

mod release_2 {
    use super::*;

    const DATABASE: &[u8] = include_bytes!("../release-2/arcade.db");
    const ANSWERS: &str = include_str!("../release-2/answers.jsonl");
    const RECORDED_AT: Moment = Moment(1_796_299_560);
    const NOT_A_MEMBER: &str = "for its members";

    async fn upgraded_arcade() -> Arcade {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-2/config.toml");
        Arcade::from_database(DATABASE, RECORDED_AT, Config::load(&path).unwrap()).await
    }

    /// Under this name, any client can log in with a key that is no member's.
    fn as_invited(key: u8, arcade: &Arcade) -> Player {
        let mut player = with_key(key, arcade.port());
        player.login = "invited";
        player
    }

    #[tokio::test]
    async fn every_command_answers_as_it_did() {
        let arcade = upgraded_arcade().await;
        for mut recorded in recorded_answers(ANSWERS) {
            // The dungeon's rules have changed since, but for those of `classic`.
            let command = &recorded.command;
            if command.starts_with("scores dungeon") && !command.contains("classic") {
                recorded.command += " --edition 2";
            }
            assert_answers_as_recorded(&arcade, &recorded).await;
        }
    }

    #[tokio::test]
    async fn every_save_resumes() {
        let arcade = upgraded_arcade().await;
        assert_resumes(&arcade, 1, "sudoku medium", "00:03").await;
        assert_resumes(&arcade, 1, "dungeon normal", "00:02").await;
        assert_resumes(&arcade, 2, "maze small", "00:02").await;
        assert_resumes(&arcade, 2, "maze --rows 10 --cols 12", "00:02").await;
        assert_resumes(&arcade, 3, "golf lines", "00:02").await;
        assert_resumes(&arcade, 3, "daily dungeon", "00:02").await;
        assert_resumes(&arcade, 7, "daily maze", "00:02").await;
        assert_resumes(&arcade, 14, "dungeon classic", "00:02").await;
        assert_party_resumes(&arcade, "CR47BZ").await;
        assert_no_save_was_unreadable(&arcade);
    }

    #[tokio::test]
    async fn every_replay_plays() {
        const RUNS_WITHOUT_A_REPLAY: [u32; 5] = [1, 10, 15, 56, 57];

        let arcade = upgraded_arcade().await;
        for run in 1..=61 {
            if RUNS_WITHOUT_A_REPLAY.contains(&run) {
                continue;
            }
            let viewer = match run {
                // Only staff see a banned player's run, or a hidden one.
                3 | 59 => 9,
                // A daily that is still open is shown only to those who have finished it.
                34 | 35 => 7,
                40 | 44 => 12,
                42 | 43 => 2,
                _ => 1,
            };
            assert_replay_plays(&arcade, viewer, run).await;
        }
        assert_eq!(arcade.count("replays"), 56, "an upgrade deletes no replay");
    }

    #[tokio::test]
    async fn every_members_key_gets_into_its_profile() {
        let arcade = upgraded_arcade().await;
        let profiles: [(&str, &[u8]); 9] = [
            ("ada", &[1, 5]),
            ("bob", &[2, 6]),
            ("cy", &[3, 21]),
            ("eve", &[7, 8]),
            ("boss", &[9]),
            ("sam", &[10]),
            ("fay", &[11, 12]),
            ("gus", &[13, 14]),
            ("kit", &[22, 23]),
        ];
        for (name, keys) in profiles {
            for &key in keys {
                let profile = with_key(key, arcade.port()).json("whoami").await;
                assert_eq!(profile["name"], name, "key {key}");
            }
        }

        let first_visit = with_key(24, arcade.port()).json("whoami").await;
        assert_eq!(first_visit["guest"], false);
        assert_eq!(arcade.count("players"), 14);
    }

    #[tokio::test]
    async fn a_dungeon_save_plays_on_unranked_unless_it_is_of_classic() {
        let arcade = upgraded_arcade().await;
        for (key, command, has_changed) in [
            (1, "dungeon normal", true),
            (3, "daily dungeon", true),
            (14, "dungeon classic", false),
        ] {
            let terminal = with_key(key, arcade.port()).open(command).await;
            let card = terminal.sees("to resume").await;
            assert_eq!(
                card.contains("The rules have changed"),
                has_changed,
                "{card}"
            );
            terminal.quit().await;
        }
    }

    #[tokio::test]
    async fn a_dungeon_best_stays_on_its_editions_board_and_in_the_profile() {
        let arcade = upgraded_arcade().await;
        let ada = with_key(1, arcade.port());
        assert_eq!(
            ada.json("scores dungeon normal").await,
            Value::Array(Vec::new())
        );
        assert!(
            ada.ok("scores dungeon normal")
                .await
                .contains("--edition 2")
        );
        assert!(
            ada.ok("profile bob")
                .await
                .contains("dungeon normal (ed. 2)")
        );
    }

    #[tokio::test]
    async fn a_results_hero_becomes_a_list() {
        let arcade = upgraded_arcade().await;
        assert_eq!(
            arcade.count("results WHERE run = 36 AND heroes = '[\"witch\"]'"),
            1
        );
        assert_eq!(arcade.count("results WHERE heroes != '[]'"), 3);
    }

    #[tokio::test]
    async fn a_certificate_gets_its_holder_in() {
        let arcade = upgraded_arcade().await;
        let authority = with_key(16, arcade.port());
        let mut hal = with_key(15, arcade.port());
        hal.certificate =
            Some(authority.certify(&hal, CertType::User, "staff", Player::FAR_FUTURE));
        assert_eq!(hal.json("whoami").await["name"], "hal");
    }

    #[tokio::test]
    async fn the_admin_is_shown_which_grants_were_guessed() {
        let arcade = upgraded_arcade().await;
        let players = with_key(9, arcade.port()).json("admin players").await;
        let fingerprint = |key| Value::from(with_key(key, 0).fingerprint());
        let report = |key| {
            let players = players.as_array().unwrap().iter();
            let mut keys = players.flat_map(|player| player["keys"].as_array().unwrap());
            keys.find(|report| report["fingerprint"] == fingerprint(key))
                .unwrap()
        };
        for (borrower, lender) in [(5, 1), (21, 3), (12, 11), (22, 23)] {
            assert_eq!(
                report(borrower)["borrowed_from"],
                fingerprint(lender),
                "key {borrower}"
            );
            assert_eq!(report(borrower)["guessed"], true);
        }
        // These two were added in the same second, so nothing says which used the invitation.
        assert_eq!(
            [7, 8].map(|key| report(key)["grant"].clone()),
            ["invitation"; 2]
        );
        for listed in [1, 2, 6] {
            assert_eq!(report(listed)["grant"], "line");
            assert_eq!(report(listed)["guessed"], false);
        }
    }

    #[tokio::test]
    async fn every_other_key_is_kept_out() {
        let arcade = upgraded_arcade().await;
        with_key(4, arcade.port())
            .fails("whoami", 1, "banned")
            .await;
        with_key(GUEST, arcade.port())
            .fails("whoami", 1, NOT_A_MEMBER)
            .await;
        for key in 15..=20 {
            as_invited(key, &arcade)
                .fails("whoami", 1, NOT_A_MEMBER)
                .await;
        }
    }

    #[tokio::test]
    async fn every_open_code_works() {
        let arcade = upgraded_arcade().await;

        as_invited(30, &arcade).ok("link F5KXYFKD85").await;
        let invited = with_key(30, arcade.port()).json("whoami").await;
        assert_eq!(invited["guest"], false);

        // The line of `ivy` was deleted, so her new key has nothing to borrow.
        let linked = as_invited(31, &arcade).json("link 5DGPX5W3D4").await;
        assert_eq!(linked["name"], "ivy");
        with_key(31, arcade.port())
            .fails("whoami", 1, NOT_A_MEMBER)
            .await;
        as_invited(32, &arcade).ok("link MTN3TDKB3F").await;
        assert_eq!(
            with_key(32, arcade.port()).json("whoami").await["name"],
            "ada"
        );
    }
}
