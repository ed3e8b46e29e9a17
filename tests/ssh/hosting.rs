//! What a host relies on over the years: retired host keys, and old copies that age out.

use crate::harness::{Player, Process, wait_until};
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};
use tempfile::{TempDir, tempdir};

const HOST_KEY: &str = "data/host_keys/ssh_host_ed25519_key";

fn run(dir: &Path, command: &str) -> Result<String, String> {
    let mut arguments: Vec<_> = command.split(' ').collect();
    arguments.extend(["--data-dir", "data"]);
    Process::run(dir, &arguments)
}

fn host_key(dir: &Path) -> Vec<u8> {
    fs::read(dir.join(HOST_KEY)).unwrap()
}

/// A stopped arcade, with the backup `old.db`.
fn backed_up_arcade() -> TempDir {
    let dir = tempdir().unwrap();
    let _server = Process::serve(dir.path(), "");
    run(dir.path(), "backup old.db").unwrap();
    dir
}

fn assert_restore_keeps_the_key(dir: &Path) {
    let key = host_key(dir);
    let said = run(dir, "restore old.db").unwrap();
    assert!(said.contains("retired"), "{said}");
    let error = run(dir, "restore old.db --keep-database").unwrap_err();
    assert!(error.contains("--allow-retired-host-key"), "{error}");
    assert_eq!(host_key(dir), key);
}

#[test]
fn a_retired_host_key_returns_only_on_request() {
    let dir = backed_up_arcade();
    let dir = dir.path();
    let leaked = host_key(dir);
    run(dir, "new-host-key").unwrap();
    fs::remove_file(dir.join(HOST_KEY).with_extension("old-1")).unwrap();
    assert_restore_keeps_the_key(dir);

    run(dir, "restore old.db --allow-retired-host-key").unwrap();
    assert_eq!(host_key(dir), leaked);
}

#[test]
fn a_restore_leaves_no_journal_beside_the_new_database() {
    let dir = backed_up_arcade();
    let journal = dir.path().join("data/db/arcade.db-journal");
    fs::write(&journal, "of the old database").unwrap();
    run(dir.path(), "restore old.db").unwrap();
    assert!(!journal.exists());
}

#[test]
fn a_backup_completes_a_restore_that_was_cut_short_before_it_copies_anything() {
    let dir = backed_up_arcade();
    let dir = dir.path();
    let key = host_key(dir);
    let pending = dir.join("data/host_keys/.pending");
    fs::create_dir(&pending).unwrap();
    fs::rename(dir.join(HOST_KEY), pending.join("ssh_host_ed25519_key")).unwrap();
    fs::write(dir.join("data/db/.committed"), "").unwrap();
    run(dir, "backup new.db").unwrap();
    assert_eq!(host_key(dir), key);
}

#[test]
fn a_key_that_release_2_replaced_is_retired() {
    let dir = backed_up_arcade();
    run(dir.path(), "new-host-key").unwrap();
    fs::remove_file(dir.path().join("data/host_keys/retired")).unwrap();
    assert_restore_keeps_the_key(dir.path());
}

#[test]
fn a_key_stays_retired_on_a_new_machine_even_if_it_was_deleted_first() {
    for is_deleted_first in [false, true] {
        let dir = backed_up_arcade();
        let dir = dir.path();
        if is_deleted_first {
            fs::remove_file(dir.join(HOST_KEY)).unwrap();
        }
        run(dir, "new-host-key").unwrap();
        let key = host_key(dir);
        run(dir, "backup new.db").unwrap();

        fs::remove_dir_all(dir.join("data")).unwrap();
        run(dir, "restore new.db").unwrap();
        assert_restore_keeps_the_key(dir);

        fs::remove_file(dir.join(HOST_KEY)).unwrap();
        run(dir, "restore new.db --keep-database").unwrap();
        assert_eq!(host_key(dir), key);
    }
}

#[tokio::test]
async fn the_copy_from_before_an_upgrade_ages_out_as_forget_says() {
    let dir = backed_up_arcade();
    let copy = |format: u32| {
        dir.path()
            .join(format!("data/db/arcade.db.before-upgrade-{format}"))
    };
    for (format, days_old) in [(1, 8), (2, 6)] {
        let made = SystemTime::now() - Duration::from_secs(days_old * 86_400);
        File::create(copy(format))
            .unwrap()
            .set_modified(made)
            .unwrap();
    }
    let admin = Player::new(0);
    let server = Process::serve(dir.path(), &format!("admins = [{:?}]", admin.public_key()));
    wait_until("the older copy is gone", async || !copy(1).exists()).await;
    assert!(copy(2).exists());

    let ada = Player::new(server.port).named("ada").await;
    let said = ada.ok("forget ada").await;
    assert!(said.contains("Earlier backups still hold"), "{said}");
    Player::new(server.port).named("bob").await;
    let said = server.client_for(&admin).ok("admin forget bob").await;
    assert!(
        said.contains("upgrade or a restore go after 7 days"),
        "{said}"
    );
}
