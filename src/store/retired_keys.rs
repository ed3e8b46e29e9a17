//! The host keys that `new-host-key` has replaced, which a restore must not bring back.
//!
//! They are listed in `host_keys/retired`. Backups carry the list, so it follows the arcade to a new machine.

use super::{DataDir, Replacement};
use anyhow::Context;
use russh::keys::{HashAlg, PrivateKey};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fmt, fs, io};

/// Starts the line for a key that was gone when it was replaced. Its successor's fingerprint follows.
const LOST: &str = "lost before ";

/// One line for each key: its fingerprint, or that it was lost.
#[derive(Default)]
pub struct RetiredKeys(BTreeSet<String>);

impl RetiredKeys {
    pub(super) fn parse(text: &str) -> Self {
        Self(text.lines().map(String::from).collect())
    }

    pub fn load(dir: &DataDir) -> anyhow::Result<Self> {
        let path = list_file(dir);
        let mut retired = match fs::read_to_string(&path) {
            Ok(text) => Self::parse(&text),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read {}", path.display()));
            }
        };

        // Release 2 kept no list, only the old keys themselves.
        let [_, key_folder] = dir.folders();
        if !key_folder.exists() {
            return Ok(retired);
        }
        for entry in fs::read_dir(key_folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().contains(".old-") {
                retired.0.extend(fingerprint(&fs::read(entry.path())?));
            }
        }
        Ok(retired)
    }

    /// Adds the directory's present key, which is about to give way to the one with the fingerprint `successor`.
    pub fn add_present_key(&mut self, dir: &DataDir, successor: &str) {
        let line = present_fingerprint(dir).unwrap_or_else(|| format!("{LOST}{successor}"));
        self.0.insert(line);
    }

    pub(super) fn add_all(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn stage(&self, dir: &DataDir, replacement: &Replacement) -> anyhow::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        replacement.stage_bytes(&list_file(dir), self.to_string().as_bytes())
    }

    /// Whether `key`, from a backup that carries the list `known_to_backup`, is one that `dir` has given up.
    pub(super) fn includes(&self, dir: &DataDir, key: &[u8], known_to_backup: &Self) -> bool {
        let Some(key) = fingerprint(key) else {
            return false;
        };
        if present_fingerprint(dir).as_ref() == Some(&key) {
            return false;
        }
        // A lost key's fingerprint is not known, but any backup from before the loss holds that key or an older one.
        let mut news_to_backup = self.0.difference(&known_to_backup.0);
        self.0.contains(&key) || news_to_backup.any(|line| line.starts_with(LOST))
    }
}

impl fmt::Display for RetiredKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.0 {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

fn list_file(dir: &DataDir) -> PathBuf {
    dir.host_key().with_file_name("retired")
}

fn present_fingerprint(dir: &DataDir) -> Option<String> {
    fingerprint(&fs::read(dir.host_key()).ok()?)
}

/// `None` for a damaged key.
fn fingerprint(openssh: &[u8]) -> Option<String> {
    let key = PrivateKey::from_openssh(openssh).ok()?;
    Some(key.fingerprint(HashAlg::Sha256).to_string())
}
