//! The binary's flags and subcommands.

mod log;
mod serve;

use crate::config::Config;
use crate::games::GAMES;
use crate::ssh::host_key;
use crate::store::{self, DataDir};
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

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
    Restore(Archive),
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
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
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
        Action::Restore(Archive { file, place }) => {
            let dir = place.dir()?;
            let aside = store::restore(&dir, &file, |key| host_key::parse(key).map(drop))?;
            println!("Restored {} into {}.", file.display(), dir.0.display());
            aside.iter().for_each(|aside| println!("What was there is now in {}.", aside.display()));
        }
    }
    Ok(ExitCode::SUCCESS)
}
