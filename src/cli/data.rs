//! The subcommands that work on a data directory: backups, restores and a new host key.

use crate::clock::Clock;
use crate::ssh::host_key;
use crate::store::{self, DataDir, Restoring};
use anyhow::ensure;
use clap::{Args, value_parser};
use std::path::{Path, PathBuf};

const SERVICE_DIR: &str = "/var/lib/ssh-arcade";

#[derive(Args)]
pub struct Place {
    /// Where host_keys/ and db/ are [default: $STATE_DIRECTORY, else ~/.local/state/ssh-arcade]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Place {
    pub fn dir(&self) -> anyhow::Result<DataDir> {
        self.data_dir
            .clone()
            .map_or_else(DataDir::by_default, |path| Ok(DataDir(path)))
    }

    /// Root's own directory is hardly ever the arcade's, so root has to say which is meant.
    fn dir_to_change(&self) -> anyhow::Result<DataDir> {
        let dir = self.dir()?;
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
pub struct Backup {
    /// A file to write, or a folder in which to make a new one that is named by the date
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// In a folder, keep the dated backups of only so many days
    #[arg(long, value_name = "DAYS", value_parser = value_parser!(u16).range(1..))]
    keep: Option<u16>,
}

pub fn backup(
    Backup {
        file: target,
        place,
        keep,
    }: Backup,
) -> anyhow::Result<()> {
    let is_folder = target.is_dir();
    let today = Clock::system().moment().utc_day();
    ensure!(
        is_folder || !target.to_string_lossy().ends_with('/'),
        "there is no folder {}",
        target.display()
    );
    ensure!(
        is_folder || keep.is_none(),
        "--keep is for a folder, and {} is none",
        target.display()
    );
    let file = if is_folder {
        store::dated_backup(&target, today)
    } else {
        target.clone()
    };
    store::backup(&place.dir()?, &file)?;
    println!(
        "Backed up to {}. It holds the host key: keep it private.",
        file.display()
    );
    // Only now, so that failures never use up the good ones.
    keep.map_or(Ok(()), |days| {
        store::prune_backups(&target, today, days.into())
    })
}

#[derive(Args)]
pub struct Restore {
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// Keep the host key that is there now, and not the backup's
    #[arg(long)]
    keep_host_key: bool,
    /// Keep the database that is there now, and bring back only the host key
    #[arg(long, conflicts_with = "keep_host_key")]
    keep_database: bool,
}

pub fn restore(
    Restore {
        file,
        place,
        keep_host_key,
        keep_database,
    }: Restore,
) -> anyhow::Result<()> {
    let dir = place.dir_to_change()?;
    let (parts, what) = match (keep_host_key, keep_database) {
        (true, _) => (Restoring::Database, "the database of "),
        (_, true) => (Restoring::HostKey, "the host key of "),
        _ => (Restoring::Both, ""),
    };
    let fingerprint = || {
        host_key::load(&dir)
            .ok()
            .map(|key| host_key::fingerprint(&key))
    };
    let before = fingerprint();
    let is_new = !dir.database().exists() && !dir.host_key().exists();
    let aside = store::restore(&dir, &file, parts, |key| host_key::parse(key).map(drop))?;
    println!(
        "Restored {what}{} into {}.",
        file.display(),
        dir.0.display()
    );
    if is_new {
        println!("There was no arcade there. If you meant to replace one, check --data-dir.");
    }
    match (before, fingerprint()) {
        (Some(before), Some(now)) if before != now => {
            println!("The host key was {before}, and is now {now}.")
        }
        (_, None) => {
            println!(
                "There is no usable host key. Restore one with --keep-database, or run new-host-key."
            )
        }
        _ => {}
    }
    for aside in aside.iter() {
        println!("What was there is now in {}.", aside.display());
    }
    Ok(())
}

pub fn new_host_key(place: &Place) -> anyhow::Result<()> {
    let (fingerprint, old) = host_key::replace(&place.dir_to_change()?)?;
    println!(
        "The host key is now {fingerprint}. Publish that: every client will warn that the key has changed."
    );
    for old in old.iter() {
        println!("The old one is {}.", old.display());
    }
    Ok(())
}
