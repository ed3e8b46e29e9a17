//! Replacing several files of the data directory, all or none.
//!
//! The new files are first written to `.pending/` in the folder where each belongs. Making the file `db/.committed`
//! decides the matter, and only renames are left to do after it. Whoever claims the directory next completes a
//! replacement that was committed, and discards one that was not.

use super::dir::{folder_of, sync};
use super::draft::create_private;
use super::{DataDir, DirLock};
use crate::clock::Clock;
use anyhow::Context;
use std::fs;
use std::path::{Path, PathBuf};

const PENDING: &str = ".pending";
/// Starts the name of the folder in `db/` that keeps what a restore has replaced.
pub(super) const ASIDE_PREFIX: &str = "before-restore-";

/// Dropping it without a commit changes nothing.
pub struct Replacement<'a> {
    dir: &'a DataDir,
    _lock: DirLock,
}

impl<'a> Replacement<'a> {
    /// Claims the directory until the replacement is dropped.
    pub fn begin(dir: &'a DataDir) -> anyhow::Result<Self> {
        let _lock = dir.claim_for_its_owner()?;
        let replacement = Self { dir, _lock };
        for folder in dir.folders() {
            let pending = folder.join(PENDING);
            fs::create_dir(&pending)
                .with_context(|| format!("cannot write to {}", folder.display()))?;
            dir.chown_to_owner(&pending)?;
            sync(&folder)?;
        }
        Ok(replacement)
    }

    /// Prepares a private file that will be at `target`. `fill` writes it under a temporary name.
    pub fn stage(
        &self,
        target: &Path,
        fill: impl FnOnce(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let cannot_write = || format!("cannot write {}", target.display());
        let staged = staged_path(target);
        create_private(&staged).with_context(cannot_write)?;
        fill(&staged).with_context(cannot_write)?;
        self.dir.chown_to_owner(&staged)?;
        sync(&staged)
    }

    pub fn stage_bytes(&self, target: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        self.stage(target, |staged| Ok(fs::write(staged, bytes)?))
    }

    /// Prepares to keep the present host key as `target`, which is beside it.
    pub fn keep_host_key_as(&self, target: &Path) -> anyhow::Result<()> {
        link_or_copy(&self.dir.host_key(), &staged_path(target))
    }

    /// Prepares the folder that will keep the present database if another is staged, and the present host key if
    /// `with_host_key`. Returns where it will be.
    pub(super) fn keep_aside(&self, with_host_key: bool) -> anyhow::Result<PathBuf> {
        let [database_folder, _] = self.dir.folders();
        let prefix = format!("{ASIDE_PREFIX}{}-", Clock::system().moment().utc_day());
        let aside = tempfile::Builder::new()
            .prefix(&prefix)
            .tempdir_in(database_folder.join(PENDING))?
            .keep();
        self.dir.chown_to_owner(&aside)?;
        if with_host_key {
            let key = self.dir.host_key();
            link_or_copy(&key, &same_name_in(&aside, &key))?;
            sync(&aside)?;
        }
        Ok(same_name_in(&database_folder, &aside))
    }

    pub fn commit(self) -> anyhow::Result<()> {
        for folder in self.dir.folders() {
            sync(&folder.join(PENDING))?;
        }
        let marker = commit_marker(self.dir);
        create_private(&marker).with_context(|| format!("cannot write {}", marker.display()))?;
        complete(self.dir).context("the change is stored, and the next start will complete it")
    }
}

impl Drop for Replacement<'_> {
    fn drop(&mut self) {
        if is_committed(self.dir).is_ok_and(|is_committed| !is_committed) {
            discard(self.dir);
        }
    }
}

/// Whether a replacement is decided, but not yet complete.
pub(super) fn is_committed(dir: &DataDir) -> std::io::Result<bool> {
    commit_marker(dir).try_exists()
}

/// Completes or discards a replacement that was cut short. The caller holds the directory's lock.
pub(super) fn recover(dir: &DataDir) -> anyhow::Result<()> {
    if is_committed(dir)? {
        complete(dir).context("cannot complete a restore or a change of host key")?;
        tracing::info!("completed a restore or a change of host key that was cut short");
    } else {
        discard(dir);
    }
    Ok(())
}

/// Puts the staged files in place. It may be cut short anywhere, and done again.
fn complete(dir: &DataDir) -> anyhow::Result<()> {
    let marker = commit_marker(dir);
    sync(folder_of(&marker))?;
    if staged_path(&dir.database()).try_exists()? {
        move_database_aside(dir)?;
    }
    for folder in dir.folders() {
        for staged in staged_in(&folder)? {
            move_into(&folder, &staged)?;
        }
        sync(&folder)?;
    }
    fs::remove_file(marker)?;
    discard(dir);
    Ok(())
}

/// The log and the journal go too, or SQLite would apply them to the new database.
fn move_database_aside(dir: &DataDir) -> anyhow::Result<()> {
    let [folder, _] = dir.folders();
    let staged = staged_in(&folder)?;
    let aside = staged.iter().find(|path| path.is_dir());
    for file in dir.database_files() {
        if file.try_exists()? {
            let aside = aside.with_context(|| format!("{} is in the way", file.display()))?;
            move_into(aside, &file)?;
            sync(aside)?;
        }
    }
    sync(&folder)
}

/// What cannot be removed does no harm, and is tried again at the next claim.
fn discard(dir: &DataDir) {
    for folder in dir.folders() {
        let pending = folder.join(PENDING);
        // An empty folder goes even if root was killed before giving it to the directory's owner.
        let removed = fs::remove_dir(&pending).or_else(|_| fs::remove_dir_all(&pending));
        if let Err(error) = removed
            && error.kind() != std::io::ErrorKind::NotFound
        {
            tracing::warn!("cannot remove {pending:?}: {error}");
        }
    }
}

fn commit_marker(dir: &DataDir) -> PathBuf {
    dir.database().with_file_name(".committed")
}

fn staged_path(target: &Path) -> PathBuf {
    same_name_in(&folder_of(target).join(PENDING), target)
}

/// All that waits to be moved into `folder`.
fn staged_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let pending = folder.join(PENDING);
    // Root must not be led out of the service's directory by a link.
    if pending.is_symlink() || !pending.try_exists()? {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(pending)?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

fn same_name_in(folder: &Path, file: &Path) -> PathBuf {
    folder.join(file.file_name().unwrap_or_default())
}

fn move_into(folder: &Path, file: &Path) -> anyhow::Result<()> {
    fs::rename(file, same_name_in(folder, file))
        .with_context(|| format!("cannot move {} to {}", file.display(), folder.display()))
}

/// A link keeps the file's owner, but not every file system has links, and none has them to another.
fn link_or_copy(file: &Path, copy: &Path) -> anyhow::Result<()> {
    if fs::hard_link(file, copy).is_ok() {
        return Ok(());
    }
    fs::copy(file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    sync(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stages new files over old ones, and returns the folder that will keep those.
    fn stage_over_old_files(dir: &DataDir) -> (Replacement<'_>, PathBuf) {
        let replacement = Replacement::begin(dir).unwrap();
        for file in [dir.database(), journal(dir), dir.host_key()] {
            fs::write(file, "old").unwrap();
        }
        let aside = replacement.keep_aside(true).unwrap();
        replacement.stage_bytes(&dir.database(), b"new").unwrap();
        replacement.stage_bytes(&dir.host_key(), b"new").unwrap();
        (replacement, aside)
    }

    fn journal(dir: &DataDir) -> PathBuf {
        dir.database().with_extension("db-journal")
    }

    fn contents(dir: &DataDir) -> [String; 2] {
        [dir.database(), dir.host_key()].map(|file| fs::read_to_string(file).unwrap())
    }

    #[test]
    fn without_a_commit_nothing_changes() {
        let root = tempfile::tempdir().unwrap();
        let dir = DataDir(root.path().into());
        let (replacement, aside) = stage_over_old_files(&dir);
        drop(replacement);
        assert_eq!(contents(&dir), ["old", "old"]);
        assert!(!aside.exists());
        assert!(!staged_path(&dir.database()).exists());
    }

    #[test]
    fn a_commit_that_fails_half_way_is_completed_by_the_next_claim() {
        let root = tempfile::tempdir().unwrap();
        let dir = DataDir(root.path().into());
        let (replacement, aside) = stage_over_old_files(&dir);
        // No file can be renamed over a folder.
        fs::remove_file(dir.host_key()).unwrap();
        fs::create_dir(dir.host_key()).unwrap();
        let error = replacement.commit().unwrap_err();
        assert!(error.to_string().contains("the next start"), "{error}");

        fs::remove_dir(dir.host_key()).unwrap();
        dir.claim().unwrap();
        assert_eq!(contents(&dir), ["new", "new"]);
        assert!(!journal(&dir).exists());
        for name in ["arcade.db", "arcade.db-journal", "ssh_host_ed25519_key"] {
            assert_eq!(fs::read(aside.join(name)).unwrap(), b"old");
        }
    }
}
