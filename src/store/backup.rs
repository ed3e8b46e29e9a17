//! A backup is one SQLite file: the database, with the host key in one more table.

use super::DataDir;
use super::schema::{self, MIGRATIONS};
use crate::clock::Clock;
use anyhow::{Context, ensure};
use rusqlite::Connection;
use std::fs;
use std::path::{Path, PathBuf};

/// Works beside a running server.
pub fn backup(dir: &DataDir, file: &Path) -> anyhow::Result<()> {
    let database = dir.database();
    let found = database.try_exists().with_context(|| format!("cannot read {}", database.display()))?;
    ensure!(found, "there is no database in {}; give the arcade's --data-dir", dir.0.display());
    if let Ok(target) = fs::canonicalize(file) {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let in_use = [&database, &dir.host_key()]
            .into_iter()
            .filter_map(|path| fs::canonicalize(path).ok())
            .any(|own| {
                own.parent() == target.parent()
                    && ["", "-wal", "-shm"]
                        .iter()
                        .any(|suffix| own.ends_with(name.strip_suffix(suffix).unwrap_or(&name)))
            });
        ensure!(!in_use, "{} is one of the arcade's own files", file.display());
    }
    let host_key =
        fs::read(dir.host_key()).with_context(|| format!("cannot read {}", dir.host_key().display()))?;
    let source =
        schema::open_reader(&database).with_context(|| format!("cannot read {}", database.display()))?;
    DataDir::place(file, |draft| {
        schema::copy_into(&source, draft).context("cannot copy the database")?;
        let copy = Connection::open(draft)?;
        copy.execute("CREATE TABLE host_key (openssh BLOB NOT NULL)", [])?;
        copy.execute("INSERT INTO host_key VALUES (?)", [&host_key])?;
        schema::check(&copy, "integrity_check", MIGRATIONS).context("the copy failed its check").map(drop)
    })
}

/// Replaces the directory's database, and its host key unless that is to be kept.
/// Gives the folder that the old ones were moved to.
pub fn restore(
    dir: &DataDir,
    file: &Path,
    keep_host_key: bool,
    check_key: impl Fn(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<Option<PathBuf>> {
    let read = || {
        fs::metadata(file)?;
        let source = schema::open_reader(file)?;
        schema::check(&source, "integrity_check", MIGRATIONS)?;
        // The copy made before an upgrade has no key: the directory's own stays.
        let has_key: bool = source.table_exists(None, "host_key")?;
        let host_key = (has_key && !keep_host_key)
            .then(|| source.query_row("SELECT openssh FROM host_key", [], |row| row.get::<_, Vec<u8>>(0)))
            .transpose()?;
        host_key.as_deref().map(&check_key).transpose().context("its host key is damaged")?;
        anyhow::Ok((source, host_key))
    };
    let (source, host_key) = read().with_context(|| format!("cannot restore from {}", file.display()))?;

    let _lock = dir.claim_for_its_owner()?;
    let database = dir.database();
    let mut old =
        vec![database.clone(), database.with_extension("db-wal"), database.with_extension("db-shm")];
    old.extend(host_key.is_some().then(|| dir.host_key()));
    old.retain(|path| path.exists());
    let mut aside = None;
    DataDir::place(&database, |draft| {
        schema::copy_into(&source, draft)?;
        Connection::open(draft)?.execute("DROP TABLE IF EXISTS host_key", [])?;
        dir.hand_over(draft)?;
        if !old.is_empty() {
            let prefix = format!("before-restore-{}-", Clock::system().moment().utc_day());
            let folder =
                aside.insert(tempfile::Builder::new().prefix(&prefix).tempdir_in(&dir.folders()[0])?.keep());
            dir.hand_over(folder)?;
            old.iter()
                .try_for_each(|path| fs::rename(path, folder.join(path.file_name().unwrap_or_default())))?;
        }
        Ok(())
    })?;
    if let Some(host_key) = host_key {
        DataDir::place(&dir.host_key(), |draft| {
            fs::write(draft, host_key)?;
            dir.hand_over(draft)
        })?;
    }
    Ok(aside)
}
