//! The binary's flags and subcommands.

mod log;
mod serve;

use crate::config::Config;
use crate::games::GAMES;
use crate::ssh::host_key;
use crate::store::{self, DataDir};
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const SERVICE_DIR: &str = "/var/lib/ssh-arcade";

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    serve: serve::Flags,
}

#[derive(Subcommand)]
enum Action {
    /// Open the arcade (the default)
    Serve(serve::Flags),
    /// Check a config file, and name the line and key of a mistake
    CheckConfig { file: PathBuf },
    /// Copy the database and host key into one file; the arcade may be running
    Backup(Archive),
    /// Put a backup in place; the arcade must be stopped
    Restore {
        #[command(flatten)]
        archive: Archive,
        /// Keep the host key that is there now, and not the backup's
        #[arg(long)]
        keep_host_key: bool,
    },
    /// Make a new host key, and keep the old one beside it; the arcade must be stopped
    NewHostKey(Place),
}

#[derive(Args)]
struct Archive {
    file: PathBuf,
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
struct Place {
    /// Where host_keys/ and db/ are [default: $STATE_DIRECTORY, else ~/.local/state/ssh-arcade]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Place {
    fn dir(&self) -> anyhow::Result<DataDir> {
        self.data_dir.clone().map_or_else(DataDir::by_default, |path| Ok(DataDir(path)))
    }

    /// Root's own directory is hardly ever the arcade's, so root has to say which is meant.
    fn dir_to_change(&self) -> anyhow::Result<DataDir> {
        let is_root = rustix::process::geteuid().is_root() && std::env::var_os("STATE_DIRECTORY").is_none();
        anyhow::ensure!(
            self.data_dir.is_some()
                || !is_root
                || self.dir()?.database().exists() && !Path::new(SERVICE_DIR).exists(),
            "as root, say which arcade is meant: the service's is --data-dir {SERVICE_DIR}"
        );
        self.dir()
    }
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        log::fatal(&error);
        ExitCode::FAILURE
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let tools = GAMES.iter().filter(|game| !game.tools().is_empty()).map(|game| {
        let about = format!("Tools for the {}", game.about().name);
        Command::new(game.about().name)
            .about(about)
            .subcommands(game.tools())
            .subcommand_required(true)
            .arg_required_else_help(true)
    });
    let matches = Cli::command().subcommands(tools).get_matches();
    if let Some((name, tools)) = matches.subcommand()
        && let (Ok(game), Some((tool, arguments))) = (crate::game::named(GAMES, name), tools.subcommand())
    {
        return game.run_tool(tool, arguments);
    }
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.action.unwrap_or(Action::Serve(cli.serve)) {
        Action::Serve(flags) => serve::serve(&flags)?,
        Action::CheckConfig { file } => {
            Config::load(&file)?;
            println!("{} is fine.", file.display());
        }
        Action::Backup(Archive { file, place }) => {
            store::backup(&place.dir()?, &file)?;
            println!("Backed up to {}. It holds the host key: keep it private.", file.display());
        }
        Action::NewHostKey(place) => {
            let dir = place.dir_to_change()?;
            let (fingerprint, old) = host_key::replace(&dir)?;
            println!(
                "The host key is now {fingerprint}. Publish that: every client will warn that the key has changed."
            );
            old.iter().for_each(|old| println!("The old one is {}.", old.display()));
        }
        Action::Restore { archive: Archive { file, place }, keep_host_key } => {
            let dir = place.dir_to_change()?;
            let aside = store::restore(&dir, &file, keep_host_key, |key| host_key::parse(key).map(drop))?;
            println!("Restored {} into {}.", file.display(), dir.0.display());
            aside.iter().for_each(|aside| println!("What was there is now in {}.", aside.display()));
        }
    }
    Ok(ExitCode::SUCCESS)
}
