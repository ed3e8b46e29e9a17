//! The binary's flags and subcommands.

mod data;
mod log;
mod serve;

use crate::config::Config;
use crate::games::GAMES;
use crate::words::count;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::PathBuf;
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
    CheckConfig { file: PathBuf },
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
        CliCommand::CheckConfig { file } => {
            let config = Config::load(&file)?;
            if let Some(warning) = config.warning() {
                eprintln!("warning: {warning}");
            }
            println!("{} is fine{}.", file.display(), members_note(&config));
        }
        CliCommand::Backup(args) => data::backup(&args)?,
        CliCommand::Restore(args) => data::restore(&args)?,
        CliCommand::NewHostKey(data_dir) => data::new_host_key(&data_dir)?,
    }
    Ok(ExitCode::SUCCESS)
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
    let keys = count(config.access.members.lines().len(), "key");
    format!(", with {keys} in the members file")
}
