//! Opening the database: making it, checking it and upgrading it.

use super::write_atomically;
use anyhow::{Context, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, ffi};
use std::path::Path;
use std::time::Duration;

/// A database's `user_version` is the number of these that it has had. Released ones never change.
pub const MIGRATIONS: &[&str] = &[
    include_str!("../../db/0001_arcade.sql"),
    include_str!("../../db/0002_rivals.sql"),
    include_str!("../../db/0003_release_3.sql"),
];
/// Marks the file as an arcade's database. It is "ARCD" in ASCII.
const APPLICATION_ID: i32 = 0x4152_4344;
/// Short, since every other write waits meanwhile. Saves and results are tried again.
const WRITER_BUSY_TIMEOUT: Duration = Duration::from_millis(250);
const READER_BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// What only a backup can cure, unlike a full disk or a missing permission.
#[derive(Debug)]
struct Damaged(String);

impl std::fmt::Display for Damaged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "it is damaged: {}", self.0)
    }
}

/// Tells a damaged file from a failing disk, since their cures differ.
fn explain(error: rusqlite::Error) -> anyhow::Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            anyhow::anyhow!(Damaged(error.to_string()))
        }
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            anyhow::anyhow!("the disk is full or failing ({error})")
        }
        _ => error.into(),
    }
}

/// Opens the connection that writes. A missing database is created, and an old one is copied and
/// then upgraded.
pub fn open(path: &Path, migrations: &[&str]) -> anyhow::Result<Connection> {
    if !path.try_exists()? {
        write_atomically(path, |draft| {
            migrate(&Connection::open(draft)?, migrations, 0)
        })?;
    }
    let version = check_before_use(path, migrations)?;

    let connection = Connection::open(path)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    #[cfg(test)]
    connection.execute_batch("PRAGMA synchronous = OFF")?;

    if version < migrations.len() {
        let copy = path.with_extension(format!("db.before-upgrade-{version}"));
        write_atomically(&copy, |draft| copy_into(&connection, draft))
            .context("cannot back up before upgrading")?;
        migrate(&connection, migrations, version)
            .context("the upgrade failed, and changed nothing")?;
        tracing::info!("upgraded the database from format {version}, which is kept in {copy:?}");
    }

    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
         PRAGMA journal_size_limit = 16000000",
    )?;
    connection.busy_timeout(WRITER_BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(160);
    Ok(connection)
}

/// Returns the database's version. It only reads, so that a damaged file is left as it is.
fn check_before_use(path: &Path, migrations: &[&str]) -> anyhow::Result<usize> {
    let checked = open_reader(path).and_then(|db| check(&db, "quick_check", migrations));
    checked.map_err(|error| {
        let mut message = format!("cannot use {}, and left it untouched", path.display());
        if error.is::<Damaged>() {
            message += " (`ssh-arcade restore` brings back a backup)";
        }
        error.context(message)
    })
}

/// Opens a connection that only reads.
///
/// A kill or a full disk while WAL is being turned on leaves a hot journal. SQLite reads nothing until that is rolled
/// back, which only a connection that may write can do.
pub fn open_reader(path: &Path) -> anyhow::Result<Connection> {
    let read_only = || open_and_read(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let opened = match read_only() {
        Err(rusqlite::Error::SqliteFailure(error, _))
            if error.extended_code.get() == ffi::SQLITE_READONLY_ROLLBACK =>
        {
            open_and_read(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(explain)?;
            read_only()
        }
        opened => opened,
    };
    opened.map_err(explain)
}

fn open_and_read(path: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(READER_BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    // The first read opens the write-ahead log, or rolls back a journal.
    connection.execute_batch("SELECT count(*) FROM sqlite_schema")?;
    Ok(connection)
}

/// The database's version, if it is an arcade's, not too new, and passes the `test` pragma,
/// which is `quick_check` or `integrity_check`.
pub fn check(connection: &Connection, test: &str, migrations: &[&str]) -> anyhow::Result<usize> {
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    ensure!(
        number("application_id")? == APPLICATION_ID,
        Damaged("it is not an arcade's database".into())
    );
    let version = usize::try_from(number("user_version")?).context("its version is damaged")?;
    ensure!(
        version <= migrations.len(),
        "it is from a newer ssh-arcade (format {version}; this one reads up to {})",
        migrations.len()
    );
    let verdict: String = connection
        .pragma_query_value(None, test, |row| row.get(0))
        .map_err(explain)?;
    ensure!(
        verdict == "ok",
        Damaged(verdict.lines().last().unwrap_or_default().into())
    );
    Ok(version)
}

/// Writes a consistent copy into the empty file `target`, while others go on writing.
pub fn copy_into(connection: &Connection, target: &Path) -> anyhow::Result<()> {
    connection.execute(
        "VACUUM INTO ?",
        [target.to_str().context("the path is not UTF-8")?],
    )?;
    Ok(())
}

fn migrate(connection: &Connection, migrations: &[&str], from: usize) -> anyhow::Result<()> {
    // A migration that rebuilds a table must not set off its cascades.
    connection.execute_batch("PRAGMA foreign_keys = OFF")?;
    let transaction = connection.unchecked_transaction()?;
    for sql in &migrations[from..] {
        transaction.execute_batch(sql)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    const NEXT: &[&str] = &[MIGRATIONS[0], "ALTER TABLE players ADD COLUMN motto TEXT"];

    fn version(path: &Path) -> usize {
        check(&open_reader(path).unwrap(), "integrity_check", NEXT).unwrap()
    }

    #[test]
    fn an_upgrade_backs_up_first_and_cannot_be_opened_by_the_old_release() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("arcade.db");
        drop(open(&path, &NEXT[..1]).unwrap());
        drop(open(&path, NEXT).unwrap());
        assert_eq!(
            (
                version(&path),
                version(&dir.path().join("arcade.db.before-upgrade-1"))
            ),
            (2, 1)
        );

        let before = fs::read(&path).unwrap();
        let error = open(&path, &NEXT[..1]).err().unwrap();
        assert!(
            format!("{error:#}").contains("from a newer ssh-arcade"),
            "{error:#}"
        );
        assert_eq!(fs::read(&path).unwrap(), before);
    }

    #[test]
    fn a_failed_upgrade_changes_nothing() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("arcade.db");
        drop(open(&path, &NEXT[..1]).unwrap());
        assert!(open(&path, &[NEXT[0], "DROP TABLE audit; nonsense"]).is_err());
        assert_eq!(
            open(&path, &NEXT[..1])
                .unwrap()
                .query_row("SELECT count(*) FROM audit", [], |row| row.get(0)),
            Ok(0)
        );
    }

    #[test]
    fn a_hot_journal_is_rolled_back() {
        let dir = tempfile::tempdir().unwrap();
        let file = |name: &str| dir.path().join(name);
        let writer = open(&file("live.db"), MIGRATIONS).unwrap();
        writer
            .execute_batch(
                "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1;
                 BEGIN; CREATE TABLE unfinished AS SELECT zeroblob(500000)",
            )
            .unwrap();
        fs::copy(file("live.db"), file("killed.db")).unwrap();
        fs::copy(file("live.db-journal"), file("killed.db-journal")).unwrap();

        let recovered = open(&file("killed.db"), MIGRATIONS).unwrap();
        assert!(!recovered.table_exists(None, "unfinished").unwrap());
        assert!(!file("killed.db-journal").exists());
    }

    #[test]
    fn a_damaged_database_is_left_as_it_is() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("arcade.db");
        drop(open(&path, MIGRATIONS).unwrap());
        let whole = fs::read(&path).unwrap();
        let mut scribbled = whole.clone();
        scribbled[8192..12288].fill(0x55);
        for damaged in [
            &b""[..],
            b"not a database at all",
            &whole[..whole.len() / 2],
            &scribbled,
        ] {
            fs::write(&path, damaged).unwrap();
            let error = open(&path, MIGRATIONS).err().unwrap();
            assert!(format!("{error:#}").contains("damaged"), "{error:#}");
            assert_eq!(fs::read(&path).unwrap(), damaged);
        }
    }
}
