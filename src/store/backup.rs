//! A backup is one SQLite file: the database, with the host key and the list of retired ones in one more table.

use super::schema::{self, MIGRATIONS};
use super::{DataDir, RetiredKeys};
use crate::calendar::Day;
use crate::clock::Clock;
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
    DataDir::write_atomically(file, |draft| {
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

/// Restores from the backup `file`.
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

    let _lock = dir.claim_for_its_owner()?;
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
    retired.save(dir)?;

    let mut replaced = Vec::new();
    if host_key.is_some() {
        replaced.push(dir.host_key());
    }
    let mut aside = None;
    if parts == RestoreParts::HostKey {
        aside = move_aside(dir, replaced)?;
    } else {
        replaced.extend(dir.database_files());
        DataDir::write_atomically(&database, |draft| {
            schema::copy_into(&source, draft)?;
            Connection::open(draft)?.execute("DROP TABLE IF EXISTS host_key", [])?;
            dir.chown_to_owner(draft)?;
            aside = move_aside(dir, replaced)?;
            Ok(())
        })?;
    }
    if let Some(host_key) = host_key {
        DataDir::write_atomically(&dir.host_key(), |draft| {
            fs::write(draft, host_key)?;
            dir.chown_to_owner(draft)
        })?;
    }
    Ok(Restored {
        aside,
        skipped_retired_key,
    })
}

/// Moves those of the files that exist into a new folder.
fn move_aside(dir: &DataDir, mut files: Vec<PathBuf>) -> anyhow::Result<Option<PathBuf>> {
    files.retain(|path| path.exists());
    if files.is_empty() {
        return Ok(None);
    }
    let prefix = format!("before-restore-{}-", Clock::system().moment().utc_day());
    let [database_folder, _] = dir.folders();
    let folder = tempfile::Builder::new()
        .prefix(&prefix)
        .tempdir_in(database_folder)?
        .keep();
    dir.chown_to_owner(&folder)?;
    for path in &files {
        let name = path.file_name().unwrap_or_default();
        fs::rename(path, folder.join(name))?;
    }
    Ok(Some(folder))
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
