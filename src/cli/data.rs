//! The subcommands that work on a data directory: backups, restores and a new host key.

use crate::clock::Clock;
use crate::ssh::host_key;
use crate::store::{self, DataDir, OLD_COPY_DAYS, RestoreParts};
use anyhow::ensure;
use clap::{Args, value_parser};
use std::path::{Path, PathBuf};

const SERVICE_DIR: &str = "/var/lib/ssh-arcade";

#[derive(Args)]
pub struct DataDirArg {
    /// Where host_keys/ and db/ are [default: $STATE_DIRECTORY, else ~/.local/state/ssh-arcade]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDirArg {
    pub fn dir(&self) -> anyhow::Result<DataDir> {
        match &self.data_dir {
            Some(path) => Ok(DataDir(path.clone())),
            None => DataDir::by_default(),
        }
    }

    /// Root's own directory is hardly ever the arcade's, so root has to say which is meant.
    fn dir_to_change(&self) -> anyhow::Result<DataDir> {
        let dir = self.dir()?;
        dir.complete_replacement()?;
        let is_named = self.data_dir.is_some() || std::env::var_os("STATE_DIRECTORY").is_some();
        let is_the_only_arcade = dir.database().exists() && !Path::new(SERVICE_DIR).exists();
        ensure!(
            is_named || is_the_only_arcade || !rustix::process::geteuid().is_root(),
            "as root, say which arcade is meant: the service's is --data-dir {SERVICE_DIR}"
        );
        Ok(dir)
    }
}

#[derive(Args)]
pub struct BackupArgs {
    /// A file to write, or a folder in which to make a new one that is named by the date
    file: PathBuf,
    #[command(flatten)]
    data_dir: DataDirArg,
    /// In a folder, keep the dated backups of only so many days
    #[arg(long, value_name = "DAYS", value_parser = value_parser!(u16).range(1..))]
    keep: Option<u16>,
}

pub fn backup(args: &BackupArgs) -> anyhow::Result<()> {
    let target = &args.file;
    let is_folder = target.is_dir();
    if !is_folder {
        ensure!(
            !target.to_string_lossy().ends_with('/'),
            "there is no folder {}",
            target.display()
        );
        ensure!(
            args.keep.is_none(),
            "--keep is for a folder, and {} is none",
            target.display()
        );
    }

    let today = Clock::system().moment().utc_day();
    let file = if is_folder {
        store::dated_backup(target, today)
    } else {
        target.clone()
    };
    let dir = args.data_dir.dir()?;
    dir.complete_replacement()?;
    store::backup(&dir, &file)?;
    println!(
        "Backed up to {}. It holds the host key: keep it private.",
        file.display()
    );

    // Old backups go only after a new one has been made, so that a run of failures never leaves none.
    if let Some(days) = args.keep {
        store::prune_backups(target, today, days.into())?;
    }
    Ok(())
}

#[derive(Args)]
pub struct RestoreArgs {
    file: PathBuf,
    #[command(flatten)]
    data_dir: DataDirArg,
    /// Keep the host key that is there now, and not the backup's
    #[arg(long)]
    keep_host_key: bool,
    /// Keep the database that is there now, and bring back only the host key
    #[arg(long, conflicts_with = "keep_host_key")]
    keep_database: bool,
    /// Bring back the backup's host key even if new-host-key has replaced it
    #[arg(long, conflicts_with = "keep_host_key")]
    allow_retired_host_key: bool,
}

pub fn restore(args: &RestoreArgs) -> anyhow::Result<()> {
    let dir = args.data_dir.dir_to_change()?;
    let file = &args.file;
    let (parts, what) = if args.keep_host_key {
        (RestoreParts::Database, "the database of ")
    } else if args.keep_database {
        (RestoreParts::HostKey, "the host key of ")
    } else {
        (RestoreParts::Both, "")
    };
    let before = host_key_fingerprint(&dir);
    let is_new = !dir.database().exists() && !dir.host_key().exists();
    let check_key = |key: &[u8]| host_key::parse(key).map(drop);
    let restored = store::restore(&dir, file, parts, args.allow_retired_host_key, check_key)?;
    println!(
        "Restored {what}{} into {}.",
        file.display(),
        dir.0.display()
    );
    if is_new {
        println!("There was no arcade there. If you meant to replace one, check --data-dir.");
    }
    if restored.skipped_retired_key {
        println!("Its host key was left out, because new-host-key has retired it.");
    }
    match (before, host_key_fingerprint(&dir)) {
        (Some(before), Some(now)) if before != now => {
            println!("The host key was {before}, and is now {now}.");
        }
        (_, None) => {
            println!(
                "There is no usable host key. Restore one with --keep-database, or run new-host-key."
            );
        }
        _ => {}
    }
    if let Some(aside) = restored.aside {
        println!(
            "What was there is now in {}. A database there is deleted after {OLD_COPY_DAYS} days.",
            aside.display()
        );
    }
    Ok(())
}

pub fn new_host_key(data_dir: &DataDirArg) -> anyhow::Result<()> {
    let (fingerprint, old) = host_key::replace(&data_dir.dir_to_change()?)?;
    println!(
        "The host key is now {fingerprint}. Publish that: every client will warn that the key has changed."
    );
    if let Some(old) = old {
        println!("The old one is {}.", old.display());
    }
    Ok(())
}

/// `None` where there is no usable host key.
fn host_key_fingerprint(dir: &DataDir) -> Option<String> {
    let key = host_key::load(dir).ok()?;
    Some(host_key::fingerprint(&key))
}
