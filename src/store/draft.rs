//! Writing one file whole or not at all, and clearing away what a killed writer has left.
//!
//! A draft is written in a folder of its own beside its target, so that SQLite's journal goes with it. The writer holds
//! a lock on that folder, which the system releases when the process ends. So a draft that is not locked is abandoned.

use super::dir::{folder_of, sync};
use anyhow::Context;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = ".ssh-arcade-draft-";

/// Puts a private file at `path`, whole or not at all. `fill` writes it under a temporary name.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let folder = folder_of(path);
    clear_abandoned(folder);
    let cannot_write = || format!("cannot write to {}", folder.display());
    let (_lock, draft_folder) = make_locked_folder(folder).with_context(cannot_write)?;
    let draft = draft_folder.path().join("draft");
    create_private(&draft).with_context(cannot_write)?;
    fill(&draft)?;
    sync(&draft)?;
    fs::rename(&draft, path).with_context(|| format!("cannot write {}", path.display()))?;
    sync(folder)
}

pub(super) fn create_private(path: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(path)
}

fn make_locked_folder(parent: &Path) -> io::Result<(File, TempDir)> {
    // Until the folder is locked, another process may take it for abandoned and remove it.
    loop {
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        let lock = match File::open(folder.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            opened => opened?,
        };
        // Where the file system has no locks, nobody can take one to remove the draft either.
        let _ = lock.lock();
        if folder.path().try_exists()? {
            return Ok((lock, folder));
        }
    }
}

/// Removes the drafts in `folder` that nobody is writing. Those that it may not remove, such as another user's, stay.
pub(super) fn clear_abandoned(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && let Ok(lock) = File::open(&path)
            && lock.try_lock().is_ok()
            && let Err(error) = fs::remove_dir_all(&path)
        {
            tracing::warn!("cannot remove the abandoned draft {path:?}: {error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, text: &str) -> anyhow::Result<()> {
        write_atomically(path, |draft| Ok(fs::write(draft, text)?))
    }

    #[test]
    fn the_next_write_clears_an_abandoned_draft_and_spares_one_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let abandoned = folder.join(format!("{PREFIX}killed"));
        fs::create_dir(&abandoned).unwrap();
        fs::write(abandoned.join("draft"), "everybody's data").unwrap();
        fs::create_dir(folder.join(".tmpOthers")).unwrap();

        write_atomically(&folder.join("slow"), |draft| {
            fs::write(draft, "slow")?;
            write(&folder.join("quick"), "quick")
        })
        .unwrap();

        assert_eq!(fs::read(folder.join("slow")).unwrap(), b"slow");
        let entries = fs::read_dir(folder).unwrap();
        let mut left: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, [".tmpOthers", "quick", "slow"]);
    }
}
