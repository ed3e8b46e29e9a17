//! The real process: its start, its signals, its faults and its backups.

use crate::harness::{
    Arcade, Connection, NO_TYPING_LIMIT, Player, Process, Terminal, column, poll, wait_until,
};
use futures_util::future::join_all;
use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::tempdir;

const DATABASE: &str = "data/db/arcade.db";
const HOST_KEY: &str = "data/host_keys/ssh_host_ed25519_key";

fn open_database(dir: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(dir.join(DATABASE)).unwrap()
}

fn assert_database_is_intact(dir: &Path) {
    let verdict: String = open_database(dir)
        .query_row("PRAGMA integrity_check", [], |row| row.get(0))
        .unwrap();
    assert_eq!(verdict, "ok");
}

/// The line of the greeting that has the host key's fingerprint.
fn host_key_line(server: &Process) -> String {
    let mut lines = server.greeting.lines();
    lines.find(|line| line.contains("SHA256")).unwrap().into()
}

/// Runs the binary, which must fail with `message` in its error.
fn assert_run_fails(dir: &Path, arguments: &[&str], message: &str) {
    let error = Process::run(dir, arguments).unwrap_err();
    assert!(error.contains(message), "{error}");
}

/// Starts a maze and fetches its key, so that there is progress to save.
async fn play_half_a_maze(player: &Player) -> Terminal {
    let maze = player.start("maze").await;
    let (to_key, _) = maze.maze_keys().await;
    maze.press(&to_key, "reach the exit").await;
    maze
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
        let metadata = fs::metadata(dir.path().join("data").join(path)).unwrap();
        let group_and_others = metadata.permissions().mode() & 0o077;
        assert_eq!(group_and_others, 0, "{path}");
    }

    let first_key = host_key_line(&server);
    drop(server);
    let server = Process::serve(dir.path(), "");
    assert_eq!(host_key_line(&server), first_key);
}

#[test]
fn a_start_that_cannot_work_says_why_and_overwrites_nothing() {
    let dir = tempdir().unwrap();
    let fails =
        |arguments: &[&str], message: &str| assert_run_fails(dir.path(), arguments, message);
    let server = Process::serve(dir.path(), "");
    let taken = format!("127.0.0.1:{}", server.port);
    fails(
        &["--data-dir", "other", "--listen", &taken],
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

    let misspelt_on_windows = "\u{feff}name = 'x'\r\nframe_rat = 30\r\n";
    fs::write(dir.path().join("config.toml"), misspelt_on_windows).unwrap();
    fails(&["check-config", "config.toml"], "line 2, key `frame_rat`");
    for (path, message) in [
        (DATABASE, "arcade.db, and left it untouched"),
        (HOST_KEY, "cannot use the host key"),
    ] {
        let _ = fs::remove_file(dir.path().join("data/db/arcade.db-wal"));
        fs::write(dir.path().join(path), "scribbled over").unwrap();
        fails(&["--data-dir", "data", "--listen", "127.0.0.1:0"], message);
        assert_eq!(fs::read(dir.path().join(path)).unwrap(), b"scribbled over");
    }
}

#[tokio::test]
async fn sigterm_tells_players_and_saves_their_runs() {
    let dir = tempdir().unwrap();
    let mut server = Process::serve(dir.path(), "");
    let ada = Player::new(server.port).named("ada").await;
    let maze = play_half_a_maze(&ada).await;
    let dungeon = ada.start("dungeon").await;
    // A client that never logs in must not hold up the stop.
    let _silent = ada.connect_tcp().await.unwrap();
    server.signal("TERM");
    maze.assert_disconnected("shutting down").await;
    dungeon.assert_disconnected("shutting down").await;
    assert!(server.exited().await.success());

    let server = Process::serve(dir.path(), "");
    let ada = server.client_for(&ada);
    ada.start("maze").await.sees("reach the exit").await;
    ada.open("dungeon").await.sees("Paused").await;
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
    let _maze = play_half_a_maze(&ada).await;
    let database = open_database(dir.path());
    let progress_saved = "SELECT 1 FROM saves WHERE progress > 0";
    poll("it is saved", async || {
        database.query_row(progress_saved, [], |_| Ok(())).ok()
    })
    .await;
    drop(server);
    drop(database);

    let server = Process::serve(dir.path(), "");
    let ada = server.client_for(&ada);
    ada.start("maze").await.sees("reach the exit").await;
}

/// Starts a new maze. One that the last kill cut short is abandoned first, which is one more write.
async fn start_fresh_maze(player: &Player) -> Terminal {
    let terminal = player.open("maze beginner").await;
    let screen = terminal.sees_any(&["to start", "to resume"]).await;
    if screen.contains("to resume") {
        terminal.press("ny", "to start").await;
    }
    terminal.start().await;
    terminal
}

#[tokio::test]
async fn fifty_kills_lose_no_result_that_was_shown() {
    const KILLS: usize = 50;

    let dir = tempdir().unwrap();
    let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
    let mut players = Vec::new();
    for name in ["ada", "bob", "cy"] {
        players.push(Player::new(server.port).named(name).await);
    }
    drop(server);

    // For each player, the runs whose rank they were shown.
    let mut shown_runs: Vec<Vec<Value>> = vec![Vec::new(); players.len()];
    for round in 0..KILLS {
        let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
        let mut terminals = Vec::new();
        for player in &players {
            terminals.push(start_fresh_maze(&server.client_for(player)).await);
        }

        // All finish at once, and the kill comes as one of them is told their rank.
        join_all(terminals.iter().map(Terminal::solve_maze)).await;
        terminals[round % players.len()].sees("Rank ").await;
        drop(server);

        for (terminal, shown) in terminals.iter().zip(&mut shown_runs) {
            terminal
                .wait_until("the link to drop", |state| state.closed)
                .await;
            if terminal.text().contains("Rank ") {
                let run = terminal.word_after("Run ").await;
                shown.push(run.parse().unwrap());
            }
        }
    }

    let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
    for (player, shown) in players.iter().zip(&shown_runs) {
        assert!(shown.len() >= KILLS / players.len());
        let history = server.client_for(player).json("history --limit 1000").await;
        let stored = column(&history, "run");
        for run in shown {
            let copies = stored.iter().filter(|&other| other == run).count();
            assert_eq!(copies, 1, "run {run}");
        }
    }
    assert_database_is_intact(dir.path());
}

/// Plays while the database cannot be written, and checks that nothing claims to be stored. Then calls `mend`, and
/// checks that the result is stored after all.
async fn outlast_fault(ada: &Player, mend: impl FnOnce()) {
    let terminal = ada.start("maze").await;
    terminal.solve_maze().await;
    assert!(!terminal.sees("not stored yet").await.contains("Rank "));
    ada.fails("name eve", 1, "cannot store anything just now")
        .await;
    assert_eq!(Player::new(ada.port).json("whoami").await["guest"], true);
    let farewell = ada.start("sudoku").await.quit().await;
    assert!(farewell.contains("Your run is not stored"));
    ada.open("sudoku").await.sees("Paused").await;
    mend();
    terminal.sees("Rank 1st of 1").await;
    assert_eq!(ada.outcomes().await, ["won"]);
}

#[tokio::test]
async fn play_goes_on_while_the_database_is_locked() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let database = arcade.database();
    arcade.server.hub.flush().await;
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    outlast_fault(&ada, || drop(database)).await;
}

#[tokio::test]
async fn a_result_that_meets_any_error_waits_until_it_can_be_stored() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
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
    let admin = server.client_for(&admin).named("boss").await;
    let ada = Player::new(server.port).named("ada").await;
    let database = open_database(dir.path());
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    admin
        .fails("admin ban ada", 1, "cannot store anything")
        .await;
    let playing = ada.start("sudoku").await;
    server.signal("TERM");
    playing.assert_disconnected("Your run is not stored").await;
    assert!(!server.exited().await.success());
    assert!(!server.log().contains("ban ada"));
}

#[tokio::test]
async fn after_a_stop_one_file_holds_all_that_is_kept_and_nothing_that_was_forgotten() {
    let dir = tempdir().unwrap();
    let mut server = Process::serve(dir.path(), NO_TYPING_LIMIT);
    let ada = Player::new(server.port).named("ada").await;
    let gone = Player::new(server.port).named("Zzyzx").await;
    gone.win_maze("maze").await;
    gone.ok("forget zzyzx").await;
    ada.win_maze("maze").await;
    server.signal("TERM");
    assert!(server.exited().await.success());
    for entry in fs::read_dir(dir.path().join("data/db")).unwrap() {
        let file = entry.unwrap().path();
        let bytes = fs::read(&file).unwrap();
        let has_name = bytes.windows(5).any(|part| part == b"Zzyzx");
        assert!(!has_name, "{file:?}");
        if !file.ends_with("arcade.db") {
            fs::remove_file(file).unwrap();
        }
    }
    let server = Process::serve(dir.path(), "");
    assert_eq!(
        server.client_for(&ada).names_on_board("maze").await,
        ["ada"]
    );
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use rlimit::{Resource, prlimit};
    use tokio::io::AsyncWriteExt;

    /// Sets the soft limit, and gives the old one.
    fn set_limit(server: &Process, resource: Resource, soft: u64) -> u64 {
        let id = server.id() as i32;
        let mut old_soft = 0;
        let mut hard = 0;
        prlimit(id, resource, None, Some((&mut old_soft, &mut hard))).unwrap();
        prlimit(id, resource, Some((soft, hard)), None).unwrap();
        old_soft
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
        let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
        let ada = Player::new(server.port).named("ada").await;
        let old_limit = set_limit(&server, Resource::FSIZE, 4096);
        let free_the_disk = || {
            set_limit(&server, Resource::FSIZE, old_limit);
        };
        outlast_fault(&ada, free_the_disk).await;
        assert_database_is_intact(dir.path());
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
        assert!(error.contains("disk"), "{error}");
        assert!(!error.contains("restore"), "{error}");
        assert!(!error.contains("damaged"), "{error}");
    }

    #[tokio::test]
    async fn running_out_of_descriptors_is_survived() {
        let dir = tempdir().unwrap();
        let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
        let ada = Player::new(server.port).named("ada").await;
        let playing = ada.start("maze").await;
        set_limit(&server, Resource::NOFILE, descriptors(&server) as u64 + 4);
        let crowd = join_all((0..16).map(|_| ada.connect_tcp())).await;
        server.logged("cannot accept connections").await;
        playing.solve_maze().await;
        playing.sees("Rank 1st").await;
        drop(crowd);
        ada.ok("whoami").await;
    }

    /// How much the server holds of each thing that a client could leak.
    async fn resources_held(server: &Process, admin: &Connection) -> Vec<u64> {
        const FIELDS: [&str; 6] = [
            "tasks",
            "connections",
            "pending_logins",
            "players",
            "runs",
            "tables",
        ];

        let output = admin.run("admin status --json").await;
        let status: Value = serde_json::from_str(&output.stdout).unwrap();
        let mut counts = Vec::new();
        for field in FIELDS {
            counts.push(status[field].as_u64().unwrap());
        }
        counts.push(descriptors(server) as u64);
        counts
    }

    /// Gets as far as one of ten stages, from a bare socket to a run in the dungeon, and then drops the link.
    async fn vanish_at(stage: usize, port: u16) {
        let player = Player::new(port);
        match stage {
            0 => drop(player.connect_tcp().await.unwrap()),
            1 => {
                let mut socket = player.connect_tcp().await.unwrap();
                socket.write_all(b"SSH-2.0-gone\r\n\0\0").await.unwrap();
            }
            2 => drop(player.handshake().await.unwrap()),
            3 => drop(player.connect().await),
            4 => drop(player.connect().await.channel_open_session().await.unwrap()),
            5 => drop(player.connect().await.exec("feed").await.wait().await),
            6 => drop(player.open("").await),
            7 => drop(player.open("host maze").await.sees("join").await),
            8 => drop(player.start("maze").await),
            _ => drop(player.start("dungeon").await),
        }
    }

    #[tokio::test]
    async fn a_thousand_clients_vanish_and_leave_nothing_behind() {
        let dir = tempdir().unwrap();
        let admin = Player::new(0);
        let admin_key = admin.public_key();
        let config = format!("admins = [{admin_key:?}]\n[limits]\nrejoin_seconds = 0.1");
        let server = Process::serve(dir.path(), &config);
        let admin = server.client_for(&admin).connect().await;
        let before = resources_held(&server, &admin).await;

        for _ in 0..50 {
            join_all((0..20).map(|client| vanish_at(client % 10, server.port))).await;
        }

        wait_until("all is as it was", async || {
            let now = resources_held(&server, &admin).await;
            now.iter().zip(&before).all(|(now, before)| now <= before)
        })
        .await;
    }
}

#[tokio::test]
async fn a_live_backup_restores_to_the_same_arcade() {
    let dir = tempdir().unwrap();
    let backup = |file| Process::run(dir.path(), &["backup", file, "--data-dir", "data"]);
    let restore = |file| Process::run(dir.path(), &["restore", file, "--data-dir", "data"]);
    let error = backup("copy").unwrap_err();
    assert!(error.contains("there is no database in data"));

    let server = Process::serve(dir.path(), NO_TYPING_LIMIT);
    let ada = Player::new(server.port).named("ada").await;
    let host_key = host_key_line(&server);
    ada.win_maze("maze").await;
    backup("copy").unwrap();
    let error = backup(DATABASE).unwrap_err();
    assert!(error.contains("the arcade's own files"));
    assert!(restore("copy").unwrap_err().contains("stop it first"));
    ada.ok("forget ada").await;
    drop(server);

    let whole = fs::read(dir.path().join("copy")).unwrap();
    fs::write(dir.path().join("cut"), &whole[..whole.len() / 2]).unwrap();
    assert!(restore("cut").unwrap_err().contains("damaged"));

    fs::remove_file(dir.path().join(HOST_KEY)).unwrap();
    assert!(restore("copy").unwrap().contains("before-restore"));
    let server = Process::serve(dir.path(), "");
    assert_eq!(host_key_line(&server), host_key);
    assert_eq!(
        server.client_for(&ada).names_on_board("maze").await,
        ["ada"]
    );
}
