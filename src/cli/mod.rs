//! The binary's flags and subcommands.

mod data;
mod log;
mod serve;

use crate::config::Config;
use crate::games::GAMES;
use crate::store::{DataDir, Store};
use crate::words::count;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    serve: serve::Flags,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open the arcade (the default)
    Serve(serve::Flags),
    /// Check a config file, and name the line and key of a mistake
    CheckConfig {
        file: PathBuf,
        /// Check it against this arcade's data too [default: $STATE_DIRECTORY, if that is set]
        #[arg(long, value_name = "DIR")]
        data_dir: Option<PathBuf>,
    },
    /// Copy the database and host key into one file; the arcade may be running
    Backup(data::BackupArgs),
    /// Put a backup in place; the arcade must be stopped
    Restore(data::RestoreArgs),
    /// Make a new host key, and keep the old one beside it; the arcade must be stopped
    NewHostKey(data::DataDirArg),
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        log::fatal(&error);
        ExitCode::FAILURE
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let matches = command_line().get_matches();
    if let Some((name, tools)) = matches.subcommand()
        && let Ok(game) = crate::game::find_game(GAMES, name)
        && let Some((tool, arguments)) = tools.subcommand()
    {
        return game.run_tool(tool, arguments);
    }
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command.unwrap_or(CliCommand::Serve(cli.serve)) {
        CliCommand::Serve(flags) => serve::serve(&flags)?,
        CliCommand::CheckConfig { file, data_dir } => check_config(&file, data_dir)?,
        CliCommand::Backup(args) => data::backup(&args)?,
        CliCommand::Restore(args) => data::restore(&args)?,
        CliCommand::NewHostKey(data_dir) => data::new_host_key(&data_dir)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn check_config(file: &Path, data_dir: Option<PathBuf>) -> anyhow::Result<()> {
    let config = Config::load(file)?;
    let data_dir = data_dir.or_else(|| std::env::var_os("STATE_DIRECTORY").map(PathBuf::from));
    if config.access.who.is_none()
        && let Some(dir) = data_dir
        && Store::was_private(&DataDir(dir))?
    {
        config.access.check_is_stated()?;
    }
    if let Some(warning) = config.warning() {
        eprintln!("warning: {warning}");
    }
    println!("{} is fine{}.", file.display(), members_note(&config));
    Ok(())
}

/// The fixed subcommands, and one more for each game that has tools.
fn command_line() -> Command {
    let mut command_line = Cli::command();
    for game in GAMES {
        let tools = game.tools();
        if tools.is_empty() {
            continue;
        }
        let name = game.spec().name;
        let subcommand = Command::new(name)
            .about(format!("Tools for the {name}"))
            .subcommands(tools)
            .subcommand_required(true)
            .arg_required_else_help(true);
        command_line = command_line.subcommand(subcommand);
    }
    command_line
}

/// Counts the keys of the members file, so that an admin notices if one was not read.
fn members_note(config: &Config) -> String {
    if config.access.members_file.is_none() {
        return String::new();
    }
    let keys = count(config.access.members.lines().count(), "key");
    format!(", with {keys} in the members file")
}
