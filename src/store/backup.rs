//! A backup is one SQLite file: the database, with the host key and the list of retired ones in one more table.

use super::schema::{self, MIGRATIONS};
use super::{DataDir, Replacement, RetiredKeys, write_atomically};
use crate::calendar::Day;
use anyhow::{Context, ensure};
use rusqlite::Connection;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Writes a backup to `file`. It is safe to do while the server runs.
pub fn backup(dir: &DataDir, file: &Path) -> anyhow::Result<()> {
    let database = dir.database();
    let found = database
        .try_exists()
        .with_context(|| format!("cannot read {}", database.display()))?;
    ensure!(
        found,
        "there is no database in {}; give the arcade's --data-dir",
        dir.0.display()
    );
    ensure!(
        !dir.owns(file),
        "{} is one of the arcade's own files",
        file.display()
    );
    let host_key = fs::read(dir.host_key())
        .with_context(|| format!("cannot read {}", dir.host_key().display()))?;
    let retired = RetiredKeys::load(dir)?.to_string();
    let source = schema::open_reader(&database)
        .with_context(|| format!("cannot read {}", database.display()))?;
    write_atomically(file, |draft| {
        schema::copy_into(&source, draft).context("cannot copy the database")?;
        let copy = Connection::open(draft)?;
        copy.execute(
            "CREATE TABLE host_key (openssh BLOB NOT NULL, retired TEXT NOT NULL)",
            [],
        )?;
        copy.execute("INSERT INTO host_key VALUES (?, ?)", (&host_key, &retired))?;
        schema::check(&copy, "integrity_check", MIGRATIONS).context("the copy failed its check")?;
        Ok(())
    })
}

/// A name in `folder` that is not taken: `arcade-DATE.db`, and then `arcade-DATE-2.db` and so on.
pub fn dated_backup(folder: &Path, day: Day) -> PathBuf {
    let mut file = folder.join(format!("arcade-{day}.db"));
    let mut number = 1;
    while file.exists() {
        number += 1;
        file.set_file_name(format!("arcade-{day}-{number}.db"));
    }
    file
}

/// The date in a name that [`dated_backup`] made. `None` for any other name.
fn day_of_backup(name: &str) -> Option<Day> {
    let stem = name.strip_prefix("arcade-")?.strip_suffix(".db")?;
    let (date, suffix) = stem.split_at_checked("YYYY-MM-DD".len())?;
    let is_numbered = suffix
        .strip_prefix('-')
        .is_some_and(|number| number.parse::<u16>().is_ok());
    if !suffix.is_empty() && !is_numbered {
        return None;
    }
    date.parse().ok()
}

/// Deletes the dated backups in `folder`, except those of the last `days` days that have any.
/// Backups dated after `today` come from a wrong clock, and are neither counted nor deleted.
pub fn prune_backups(folder: &Path, today: Day, days: usize) -> anyhow::Result<()> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut by_day = BTreeMap::<Day, Vec<PathBuf>>::new();
    for entry in entries {
        let entry = entry?;
        if let Some(day) = entry.file_name().to_str().and_then(day_of_backup)
            && day <= today
        {
            by_day.entry(day).or_default().push(entry.path());
        }
    }

    let newest_first = by_day.into_values().rev();
    for file in newest_first.skip(days).flatten() {
        fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
    }
    Ok(())
}

/// What is taken from a backup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RestoreParts {
    Both,
    Database,
    HostKey,
}

/// Opens and checks a backup. Returns it with its host key, if that is there and is wanted.
fn open_backup(
    file: &Path,
    parts: RestoreParts,
    check_key: impl Fn(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<(Connection, Option<Vec<u8>>)> {
    ensure!(
        !fs::metadata(file)?.is_dir(),
        "it is a folder; name one of the backups in it"
    );
    let source = schema::open_reader(file)?;
    schema::check(&source, "integrity_check", MIGRATIONS)?;

    // The copy made before an upgrade has no key, and then the directory's own stays.
    let has_key = source.table_exists(None, "host_key")?;
    ensure!(
        has_key || parts != RestoreParts::HostKey,
        "it holds no host key"
    );
    if !has_key || parts == RestoreParts::Database {
        return Ok((source, None));
    }
    let host_key: Vec<u8> =
        source.query_row("SELECT openssh FROM host_key", [], |row| row.get(0))?;
    check_key(&host_key).context("its host key is damaged")?;
    Ok((source, Some(host_key)))
}

/// The retired keys that a backup lists. Those of earlier releases have no list.
fn retired_keys_in(backup: &Connection) -> anyhow::Result<RetiredKeys> {
    if !backup.column_exists(None, "host_key", "retired")? {
        return Ok(RetiredKeys::default());
    }
    let list: String = backup.query_row("SELECT retired FROM host_key", [], |row| row.get(0))?;
    Ok(RetiredKeys::parse(&list))
}

pub struct Restored {
    /// The new folder with the files that were replaced.
    pub aside: Option<PathBuf>,
    /// The backup's host key was left out, because it is retired.
    pub skipped_retired_key: bool,
}

/// Restores from the backup `file`, all or nothing.
pub fn restore(
    dir: &DataDir,
    file: &Path,
    parts: RestoreParts,
    allow_retired_key: bool,
    check_key: impl Fn(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<Restored> {
    let (source, mut host_key) = open_backup(file, parts, check_key)
        .with_context(|| format!("cannot restore from {}", file.display()))?;
    let database = dir.database();
    match parts {
        RestoreParts::Both => {}
        RestoreParts::Database => {
            ensure!(
                dir.host_key().exists(),
                "there is no host key to keep in {}",
                dir.0.display()
            );
        }
        RestoreParts::HostKey => {
            ensure!(
                database.exists(),
                "there is no database to keep in {}",
                dir.0.display()
            );
        }
    }

    let replacement = Replacement::begin(dir)?;
    let mut retired = RetiredKeys::load(dir)?;
    let known_to_backup = retired_keys_in(&source)?;
    let is_retired = host_key
        .as_ref()
        .is_some_and(|key| retired.includes(dir, key, &known_to_backup));
    let skipped_retired_key = is_retired && !allow_retired_key;
    if skipped_retired_key {
        ensure!(
            parts != RestoreParts::HostKey,
            "the host key in {} was retired by new-host-key; use a later backup, or add --allow-retired-host-key",
            file.display()
        );
        host_key = None;
    }
    retired.add_all(known_to_backup);
    retired.stage(dir, &replacement)?;

    let takes_database = parts != RestoreParts::HostKey;
    let replaces_database = takes_database && dir.database_files().iter().any(|file| file.exists());
    let replaces_key = host_key.is_some() && dir.host_key().exists();
    let mut aside = None;
    if replaces_database || replaces_key {
        aside = Some(replacement.keep_aside(replaces_key)?);
    }
    if takes_database {
        replacement.stage(&database, |staged| {
            schema::copy_into(&source, staged)?;
            Connection::open(staged)?.execute("DROP TABLE IF EXISTS host_key", [])?;
            Ok(())
        })?;
    }
    if let Some(host_key) = host_key {
        replacement.stage_bytes(&dir.host_key(), &host_key)?;
    }
    replacement.commit()?;
    Ok(Restored {
        aside,
        skipped_retired_key,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backups_are_kept_by_the_day_and_none_replaces_another() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let day = |date: &str| format!("2031-04-{date}").parse::<Day>().unwrap();
        for date in ["01", "01", "02", "09", "09", "09", "30"] {
            fs::write(dated_backup(folder, day(date)), "").unwrap();
        }
        fs::write(folder.join("arcade-2031-04-01-by-hand.db"), "").unwrap();
        prune_backups(folder, day("09"), 2).unwrap();
        let mut left: Vec<_> = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        left.sort();
        assert_eq!(
            left,
            ["01-by-hand", "02", "09-2", "09-3", "09", "30"]
                .map(|end| format!("arcade-2031-04-{end}.db"))
        );
    }
}
