//! The copies of the database that an upgrade and a restore leave beside it.
//!
//! They hold profiles that have been deleted since, so they age out as the daily backups do.

use super::dir::DATABASE_FILES;
use super::replacement::ASIDE_PREFIX;
use crate::calendar::{DAY, Moment};
use anyhow::Context;
use std::fs;
use std::path::Path;

pub const OLD_COPY_DAYS: i64 = 7;

/// Deletes the copies in the database's `folder` that are too old at `now`.
pub(super) fn prune(folder: &Path, now: Moment) -> anyhow::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_from_restore = name.starts_with(ASIDE_PREFIX);
        // Earlier releases left such a file when they were killed during a copy.
        let is_draft = name.starts_with(".tmp") && entry.file_type()?.is_file();
        if !is_from_restore && !is_draft && !name.starts_with("arcade.db.before-upgrade-") {
            continue;
        }
        let made = jiff::Timestamp::try_from(entry.metadata()?.modified()?)?;
        if now < Moment(made.as_second()).plus(OLD_COPY_DAYS * DAY) {
            continue;
        }

        let path = entry.path();
        if is_from_restore && entry.file_type()?.is_dir() {
            remove_database_in(&path)?;
        } else {
            remove(&path)?;
        }
    }
    Ok(())
}

/// A host key in the folder stays, since it holds nobody's data and there may be no other copy.
fn remove_database_in(folder: &Path) -> anyhow::Result<()> {
    for name in DATABASE_FILES {
        let file = folder.join(name);
        if file.exists() {
            remove(&file)?;
        }
    }
    if fs::read_dir(folder)?.next().is_none() {
        fs::remove_dir(folder)?;
    }
    Ok(())
}

fn remove(file: &Path) -> anyhow::Result<()> {
    fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
    tracing::info!("removed {file:?}, which was over {OLD_COPY_DAYS} days old");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar::HOUR;
    use crate::clock::Clock;

    #[test]
    fn copies_go_after_a_week_and_nothing_else_does() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let copies = [
            "arcade.db.before-upgrade-2",
            "before-restore-a/arcade.db",
            "before-restore-a/arcade.db-wal",
            "before-restore-b/arcade.db",
            "before-restore-b/arcade.db-journal",
            ".tmpAb12Cd",
        ];
        let others = [
            "arcade.db",
            "mine.db",
            "before-restore-b/ssh_host_ed25519_key",
        ];
        for name in copies.iter().chain(&others) {
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let exists = |name: &&str| folder.join(name).exists();
        let in_a_week = Clock::system().moment().plus(7 * DAY);

        prune(folder, in_a_week.plus(-HOUR)).unwrap();
        assert!(copies.iter().all(exists));

        prune(folder, in_a_week.plus(HOUR)).unwrap();
        assert!(!copies.iter().any(exists));
        assert!(!exists(&"before-restore-a"));
        assert!(others.iter().all(exists));
    }
}
