//! The data directory: where it is, what is in it, and who may use it.

use super::{draft, replacement};
use anyhow::{Context, bail};
use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

/// The database, and what SQLite keeps beside it.
pub(super) const DATABASE_FILES: [&str; 4] = [
    "arcade.db",
    "arcade.db-wal",
    "arcade.db-shm",
    "arcade.db-journal",
];

#[derive(Clone, Debug)]
pub struct DataDir(pub PathBuf);

/// Held by the one process that may change the directory.
pub struct DirLock {
    _file: File,
}

impl DataDir {
    /// The checkout under `cargo run`, else systemd's state directory, else the user's.
    pub fn by_default() -> anyhow::Result<Self> {
        let path = cargo_checkout()
            .or_else(systemd_state_dir)
            .or_else(user_state_dir);
        path.map(Self)
            .context("there is no home directory: give --data-dir")
    }

    pub fn database(&self) -> PathBuf {
        self.0.join("db/arcade.db")
    }

    pub(super) fn database_files(&self) -> [PathBuf; 4] {
        DATABASE_FILES.map(|name| self.database().with_file_name(name))
    }

    pub fn host_key(&self) -> PathBuf {
        self.0.join("host_keys/ssh_host_ed25519_key")
    }

    pub(super) fn folders(&self) -> [PathBuf; 2] {
        ["db", "host_keys"].map(|name| self.0.join(name))
    }

    fn lock_file(&self) -> PathBuf {
        self.0.join("db/arcade.lock")
    }

    /// Whether a server uses `file`, by whatever path, even if it does not exist just now.
    pub(super) fn owns(&self, file: &Path) -> bool {
        let Some(file) = resolve(file) else {
            return false;
        };
        let mut own_files = self.database_files().to_vec();
        own_files.extend([self.host_key(), self.lock_file()]);
        own_files
            .iter()
            .any(|own| resolve(own).as_ref() == Some(&file))
    }

    fn open_lock_file(&self) -> io::Result<File> {
        for folder in self.folders() {
            fs::DirBuilder::new()
                .recursive(true)
                .mode(0o700)
                .create(&folder)?;
            fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        }
        File::options()
            .create(true)
            .append(true)
            .mode(0o600)
            .open(self.lock_file())
    }

    /// Makes the folders, private to the user, takes the lock, and clears up after a process that was killed.
    pub fn claim(&self) -> anyhow::Result<DirLock> {
        let file = self
            .open_lock_file()
            .with_context(|| format!("cannot write to the data directory {}", self.0.display()))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "another ssh-arcade is using {}; stop it first",
                self.0.display()
            ),
            Err(TryLockError::Error(error)) => {
                return Err(error).context("cannot lock the data directory");
            }
        }
        for folder in self.folders() {
            draft::clear_abandoned(&folder);
        }
        replacement::recover(self)?;
        Ok(DirLock { _file: file })
    }

    /// Completes a replacement that was cut short, for a command that looks at the files without a claim.
    pub fn complete_replacement(&self) -> anyhow::Result<()> {
        let is_committed = replacement::is_committed(self)
            .with_context(|| format!("cannot read {}", self.0.display()))?;
        if is_committed {
            self.claim()?;
        }
        Ok(())
    }

    /// Like [`DataDir::claim`], for root at work in a service's directory. What it creates is given
    /// to the directory's owner, so that the service can still open it.
    pub(super) fn claim_for_its_owner(&self) -> anyhow::Result<DirLock> {
        let lock = self.claim()?;
        for folder in self.folders() {
            self.chown_to_owner(&folder)?;
        }
        self.chown_to_owner(&self.lock_file())?;
        Ok(lock)
    }

    /// Gives a file to whoever owns the directory.
    pub fn chown_to_owner(&self, path: &Path) -> anyhow::Result<()> {
        let owner = fs::metadata(&self.0)?;
        // Only root gives files away, and the owner has no need to.
        if fs::symlink_metadata(path)?.uid() != owner.uid() {
            lchown(path, Some(owner.uid()), Some(owner.gid()))?;
        }
        Ok(())
    }
}

/// Waits until a file's contents, or a folder's names, are on the disk.
pub(super) fn sync(path: &Path) -> anyhow::Result<()> {
    let synced = File::open(path).and_then(|file| file.sync_all());
    synced.with_context(|| format!("cannot write {} to the disk", path.display()))
}

/// An empty variable counts as unset.
fn env_var(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn cargo_checkout() -> Option<PathBuf> {
    if env_var("CARGO_PKG_NAME")? != env!("CARGO_PKG_NAME") {
        return None;
    }
    env_var("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

fn systemd_state_dir() -> Option<PathBuf> {
    let paths = env_var("STATE_DIRECTORY")?;
    std::env::split_paths(&paths).next()
}

fn user_state_dir() -> Option<PathBuf> {
    let state_home = match env_var("XDG_STATE_HOME").map(PathBuf::from) {
        Some(path) if path.is_absolute() => path,
        _ => std::env::home_dir()?.join(".local/state"),
    };
    Some(state_home.join("ssh-arcade"))
}

/// The canonical path. The file need not exist, but its folder must.
fn resolve(path: &Path) -> Option<PathBuf> {
    if let Ok(resolved) = fs::canonicalize(path) {
        return Some(resolved);
    }
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    Some(folder.join(path.file_name()?))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_servers_files_are_known_by_any_path_and_before_they_exist() {
        let root = tempfile::tempdir().unwrap();
        let dir = DataDir(root.path().into());
        let _lock = dir.claim().unwrap();
        std::os::unix::fs::symlink(dir.0.join("db"), dir.0.join("link")).unwrap();
        for (file, is_owned) in [
            ("db/arcade.lock", true),
            ("link/arcade.db-wal", true),
            ("db/../host_keys/ssh_host_ed25519_key", true),
            ("db/copy.db", false),
            ("arcade.db", false),
        ] {
            assert_eq!(dir.owns(&dir.0.join(file)), is_owned, "{file}");
        }
    }
}
