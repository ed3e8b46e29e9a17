//! The real process: its start, its signals, its faults and its backups.

use crate::harness::{ANY_SPEED, Arcade, Player, Process, column, until};
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::tempdir;

fn integrity(dir: &Path) -> String {
    rusqlite::Connection::open(dir.join("data/db/arcade.db"))
        .unwrap()
        .query_row("PRAGMA integrity_check", [], |row| row.get(0))
        .unwrap()
}

#[tokio::test]
async fn a_first_start_makes_private_files_and_says_how_to_play() {
    let dir = tempdir().unwrap();
    let server = Process::serve(dir.path(), "");
    for said in [
        &format!("ssh -p {} localhost", server.port),
        "SHA256:",
        "data",
        "--listen 0.0.0.0",
    ] {
        assert!(server.greeting.contains(said), "{}", server.greeting);
    }
    for path in [
        "host_keys",
        "host_keys/ssh_host_ed25519_key",
        "db",
        "db/arcade.db",
        "db/arcade.db-wal",
    ] {
        assert_eq!(
            fs::metadata(dir.path().join("data").join(path))
                .unwrap()
                .permissions()
                .mode()
                & 0o077,
            0,
            "{path}"
        );
    }
    let fingerprint = |server: &Process| {
        server
            .greeting
            .lines()
            .find(|line| line.contains("SHA256"))
            .map(String::from)
    };
    let first = fingerprint(&server);
    drop(server);
    assert_eq!(fingerprint(&Process::serve(dir.path(), "")), first);
}

#[test]
fn a_start_that_cannot_work_says_why_and_overwrites_nothing() {
    let dir = tempdir().unwrap();
    let fails = |arguments: &[&str], saying: &str| {
        let error = Process::run(dir.path(), arguments).unwrap_err();
        assert!(error.contains(saying), "{error}");
    };
    let server = Process::serve(dir.path(), "");
    fails(
        &[
            "--data-dir",
            "other",
            "--listen",
            &format!("127.0.0.1:{}", server.port),
        ],
        "another program has that port",
    );
    fails(
        &["serve", "--data-dir", "data", "--listen", "127.0.0.1:0"],
        "another ssh-arcade is using data",
    );
    fails(
        &["--data-dir", "config.toml/data", "--listen", "127.0.0.1:0"],
        "cannot write to the data directory",
    );
    drop(server);

    fs::write(
        dir.path().join("config.toml"),
        "\u{feff}name = 'x'\r\nframe_rat = 30\r\n",
    )
    .unwrap();
    fails(&["check-config", "config.toml"], "line 2, key `frame_rat`");
    for (path, saying) in [
        ("data/db/arcade.db", "arcade.db, and left it untouched"),
        (
            "data/host_keys/ssh_host_ed25519_key",
            "cannot use the host key",
        ),
    ] {
        let _ = fs::remove_file(dir.path().join("data/db/arcade.db-wal"));
        fs::write(dir.path().join(path), "scribbled over").unwrap();
        fails(&["--data-dir", "data", "--listen", "127.0.0.1:0"], saying);
        assert_eq!(fs::read(dir.path().join(path)).unwrap(), b"scribbled over");
    }
}

#[tokio::test]
async fn sigterm_tells_players_and_saves_their_runs() {
    let dir = tempdir().unwrap();
    let mut server = Process::serve(dir.path(), "");
    let ada = Player::new(server.port).named("ada").await;
    let maze = ada.start("maze").await;
    let dungeon = ada.start("dungeon").await;
    let _silent = ada.dial().await.unwrap();
    maze.press(&maze.maze_keys().await.0, "reach the exit")
        .await;
    server.signal("TERM");
    maze.sent_away("shutting down").await;
    dungeon.sent_away("shutting down").await;
    assert!(server.exited().await.success());

    let server = Process::serve(dir.path(), "");
    server
        .admit(&ada)
        .start("maze")
        .await
        .sees("reach the exit")
        .await;
    server
        .admit(&ada)
        .open("dungeon")
        .await
        .sees("Paused")
        .await;
}

#[tokio::test]
async fn sighup_reloads_a_good_config_and_refuses_a_bad_one() {
    let dir = tempdir().unwrap();
    let server = Process::serve(dir.path(), "name = 'Old'");
    for (config, logged) in [
        ("name = 'New'", "reloaded"),
        ("name = 'Bad'\nframe_rate = 0", "line 2, key `frame_rate`"),
    ] {
        fs::write(dir.path().join("config.toml"), config).unwrap();
        server.signal("HUP");
        server.logged(logged).await;
        assert!(Player::new(server.port).ok("help").await.starts_with("New"));
    }
}

#[tokio::test]
async fn a_puzzle_is_saved_while_it_is_played() {
    let dir = tempdir().unwrap();
    let server = Process::serve(dir.path(), "");
    let ada = Player::new(server.port).named("ada").await;
    let maze = ada.start("maze").await;
    maze.press(&maze.maze_keys().await.0, "reach the exit")
        .await;
    let database = rusqlite::Connection::open(dir.path().join("data/db/arcade.db")).unwrap();
    until("it is saved", async || {
        database
            .query_row("SELECT 1 FROM saves WHERE progress > 0", [], |_| Ok(()))
            .ok()
    })
    .await;
    drop((server, database));
    let server = Process::serve(dir.path(), "");
    server
        .admit(&ada)
        .start("maze")
        .await
        .sees("reach the exit")
        .await;
}

#[tokio::test]
async fn fifty_kills_lose_no_result_that_was_shown() {
    let dir = tempdir().unwrap();
    let first = Process::serve(dir.path(), ANY_SPEED);
    let mut players = Vec::new();
    for name in ["ada", "bob", "cy"] {
        players.push((
            Player::new(first.port).named(name).await,
            Vec::<Value>::new(),
        ));
    }
    drop(first);
    for round in 0..50 {
        let server = Process::serve(dir.path(), ANY_SPEED);
        let mut terminals = Vec::new();
        for (player, _) in &players {
            let terminal = server.admit(player).open("maze beginner").await;
            // What the last kill cut short is given up, which is one more write.
            if terminal
                .sees_any(&["to start", "to resume"])
                .await
                .contains("to resume")
            {
                terminal.press("ny", "to start").await;
            }
            terminal.start().await;
            terminals.push(terminal);
        }
        // All finish at once, and the kill comes as one of them is told their rank.
        futures_util::future::join_all(terminals.iter().map(|terminal| terminal.solve_maze()))
            .await;
        terminals[round % 3].sees("Rank ").await;
        drop(server);
        for (terminal, (_, shown)) in terminals.iter().zip(&mut players) {
            terminal
                .wait("the link to drop", |state| state.closed.then_some(()))
                .await;
            if terminal.text().contains("Rank ") {
                shown.push(terminal.word_after("Run ").await.parse().unwrap());
            }
        }
    }
    let server = Process::serve(dir.path(), ANY_SPEED);
    for (player, shown) in &players {
        let stored = column(
            &server.admit(player).json("history --limit 1000").await,
            "run",
        );
        assert!(
            shown.len() >= 16
                && shown
                    .iter()
                    .all(|run| stored.iter().filter(|&other| other == run).count() == 1)
        );
    }
    assert_eq!(integrity(dir.path()), "ok");
}

/// Wins during a fault, and sees the result stored once `mend` has been called.
async fn outlast_fault(ada: &Player, mend: impl FnOnce()) {
    let terminal = ada.start("maze").await;
    terminal.solve_maze().await;
    assert!(!terminal.sees("not stored yet").await.contains("Rank "));
    ada.fails("name eve", 1, "cannot store anything just now")
        .await;
    assert_eq!(Player::new(ada.port).json("whoami").await["guest"], true);
    assert!(
        ada.start("sudoku")
            .await
            .quit()
            .await
            .contains("Your run is not stored")
    );
    ada.open("sudoku").await.sees("Paused").await;
    mend();
    terminal.sees("Rank 1st of 1").await;
    assert_eq!(column(&ada.json("history").await, "outcome"), ["won"]);
}

#[tokio::test]
async fn play_goes_on_while_the_database_is_locked() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let database = arcade.database();
    arcade.server.hub.settled().await;
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    outlast_fault(&ada, || drop(database)).await;
}

#[tokio::test]
async fn a_result_that_meets_any_error_waits_until_it_can_be_stored() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let database = arcade.database();
    database
        .execute_batch(
            "CREATE TRIGGER odd BEFORE INSERT ON results BEGIN SELECT raise(ABORT, 'odd'); END",
        )
        .unwrap();
    let terminal = ada.start("maze").await;
    terminal.solve_maze().await;
    terminal.sees("not stored yet").await;
    database.execute_batch("DROP TRIGGER odd").unwrap();
    terminal.sees("Rank 1st of 1").await;
}

#[tokio::test]
async fn a_stop_or_a_ban_that_cannot_be_stored_does_not_say_that_it_was() {
    let dir = tempdir().unwrap();
    let admin = Player::new(0);
    let mut server = Process::serve(dir.path(), &format!("admins = [{:?}]", admin.public_key()));
    let admin = server.admit(&admin).named("boss").await;
    let ada = Player::new(server.port).named("ada").await;
    let database = rusqlite::Connection::open(dir.path().join("data/db/arcade.db")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    admin
        .fails("admin ban ada", 1, "cannot store anything")
        .await;
    let playing = ada.start("sudoku").await;
    server.signal("TERM");
    playing.sent_away("Your run is not stored").await;
    assert!(!server.exited().await.success() && !server.log().contains("ban ada"));
}

#[tokio::test]
async fn after_a_stop_one_file_holds_all_that_is_kept_and_nothing_that_was_forgotten() {
    let dir = tempdir().unwrap();
    let mut server = Process::serve(dir.path(), ANY_SPEED);
    let ada = Player::new(server.port).named("ada").await;
    let gone = Player::new(server.port).named("Zzyzx").await;
    gone.win_maze("maze").await;
    gone.ok("forget zzyzx").await;
    ada.win_maze("maze").await;
    server.signal("TERM");
    assert!(server.exited().await.success());
    for file in fs::read_dir(dir.path().join("data/db"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        assert!(
            !fs::read(&file)
                .unwrap()
                .windows(5)
                .any(|bytes| bytes == b"Zzyzx"),
            "{file:?}"
        );
        if !file.ends_with("arcade.db") {
            fs::remove_file(file).unwrap();
        }
    }
    let server = Process::serve(dir.path(), "");
    assert_eq!(
        column(&server.admit(&ada).json("scores maze").await, "name"),
        ["ada"]
    );
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use rlimit::{Resource, prlimit};
    use tokio::io::AsyncWriteExt;

    /// Sets the soft limit, and gives the old one.
    fn limit(server: &Process, resource: Resource, soft: u64) -> u64 {
        let mut old = 0;
        let mut hard = 0;
        prlimit(
            server.id() as i32,
            resource,
            None,
            Some((&mut old, &mut hard)),
        )
        .unwrap();
        prlimit(server.id() as i32, resource, Some((soft, hard)), None).unwrap();
        old
    }

    fn descriptors(server: &Process) -> usize {
        fs::read_dir(format!("/proc/{}/fd", server.id()))
            .unwrap()
            .count()
    }

    /// A limit on the size of files fails every write as a full disk would, and needs no privilege.
    #[tokio::test]
    async fn play_goes_on_while_the_disk_is_full() {
        let dir = tempdir().unwrap();
        let server = Process::serve(dir.path(), ANY_SPEED);
        let ada = Player::new(server.port).named("ada").await;
        let old = limit(&server, Resource::FSIZE, 4096);
        outlast_fault(&ada, || _ = limit(&server, Resource::FSIZE, old)).await;
        assert_eq!(integrity(dir.path()), "ok");
    }

    #[test]
    fn a_start_on_a_full_disk_blames_the_disk() {
        let dir = tempdir().unwrap();
        drop(Process::serve(dir.path(), ""));
        let script = "ulimit -f 1; exec \"$0\" --data-dir data --listen 127.0.0.1:0";
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .current_dir(dir.path())
            .args(["-c", script, env!("CARGO_BIN_EXE_ssh-arcade")])
            .output();
        let error = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(
            error.contains("disk") && !error.contains("restore") && !error.contains("damaged"),
            "{error}"
        );
    }

    #[tokio::test]
    async fn running_out_of_descriptors_is_survived() {
        let dir = tempdir().unwrap();
        let server = Process::serve(dir.path(), ANY_SPEED);
        let ada = Player::new(server.port).named("ada").await;
        let playing = ada.start("maze").await;
        limit(&server, Resource::NOFILE, descriptors(&server) as u64 + 4);
        let crowd = futures_util::future::join_all((0..16).map(|_| ada.dial())).await;
        server.logged("cannot accept connections").await;
        playing.solve_maze().await;
        playing.sees("Rank 1st").await;
        drop(crowd);
        ada.ok("whoami").await;
    }

    #[tokio::test]
    async fn a_thousand_clients_vanish_and_leave_nothing_behind() {
        let dir = tempdir().unwrap();
        let admin = Player::new(0);
        let server = Process::serve(
            dir.path(),
            &format!(
                "admins = [{:?}]\n[limits]\nrejoin_seconds = 0.1",
                admin.public_key()
            ),
        );
        let admin = server.admit(&admin).connect().await;
        let census = async || {
            let status: Value =
                serde_json::from_str(&admin.run("admin status --json").await.stdout).unwrap();
            let counts = [
                "tasks",
                "connections",
                "pending_logins",
                "players",
                "runs",
                "tables",
            ]
            .map(|field| status[field].as_u64().unwrap());
            (counts, descriptors(&server))
        };
        let before = census().await;
        let vanish = async |stage: usize| {
            let player = Player::new(server.port);
            match stage % 10 {
                0 => drop(player.dial().await.unwrap()),
                1 => player
                    .dial()
                    .await
                    .unwrap()
                    .write_all(b"SSH-2.0-gone\r\n\0\0")
                    .await
                    .unwrap(),
                2 => drop(player.greet().await.unwrap()),
                3 => drop(player.connect().await),
                4 => drop(player.connect().await.channel_open_session().await.unwrap()),
                5 => drop(player.connect().await.exec("feed").await.wait().await),
                6 => drop(player.open("").await),
                7 => drop(player.open("host maze").await.sees("join").await),
                8 => drop(player.start("maze").await),
                _ => drop(player.start("dungeon").await),
            }
        };
        for batch in 0..50 {
            futures_util::future::join_all((0..20).map(|client| vanish(batch * 20 + client))).await;
        }
        until("all is as it was", async || {
            let (counts, files) = census().await;
            (counts
                .iter()
                .zip(before.0)
                .all(|(&now, before)| now <= before)
                && files <= before.1)
                .then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn a_live_backup_restores_to_the_same_arcade() {
    let dir = tempdir().unwrap();
    let run = |arguments: &[&str]| Process::run(dir.path(), arguments);
    assert!(
        run(&["backup", "copy", "--data-dir", "data"])
            .unwrap_err()
            .contains("there is no database in data")
    );
    let server = Process::serve(dir.path(), ANY_SPEED);
    let ada = Player::new(server.port).named("ada").await;
    let greeting = server.greeting.clone();
    ada.win_maze("maze").await;
    run(&["backup", "copy", "--data-dir", "data"]).unwrap();
    assert!(
        run(&["backup", "data/db/arcade.db", "--data-dir", "data"])
            .unwrap_err()
            .contains("the arcade's own files")
    );
    assert!(
        run(&["restore", "copy", "--data-dir", "data"])
            .unwrap_err()
            .contains("stop it first")
    );
    ada.ok("forget ada").await;
    drop(server);

    let whole = fs::read(dir.path().join("copy")).unwrap();
    fs::write(dir.path().join("cut"), &whole[..whole.len() / 2]).unwrap();
    assert!(
        run(&["restore", "cut", "--data-dir", "data"])
            .unwrap_err()
            .contains("damaged")
    );
    fs::remove_file(dir.path().join("data/host_keys/ssh_host_ed25519_key")).unwrap();
    assert!(
        run(&["restore", "copy", "--data-dir", "data"])
            .unwrap()
            .contains("before-restore")
    );
    let server = Process::serve(dir.path(), "");
    assert_eq!(
        server.greeting.lines().nth(2),
        greeting.lines().nth(2),
        "the host key is the same"
    );
    assert_eq!(
        column(&server.admit(&ada).json("scores maze").await, "name"),
        ["ada"]
    );
}
