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
    Backup(data::Backup),
    /// Put a backup in place; the arcade must be stopped
    Restore(data::Restore),
    /// Make a new host key, and keep the old one beside it; the arcade must be stopped
    NewHostKey(data::Place),
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        log::fatal(&error);
        ExitCode::FAILURE
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let tools = GAMES
        .iter()
        .filter(|game| !game.tools().is_empty())
        .map(|game| {
            let about = format!("Tools for the {}", game.about().name);
            Command::new(game.about().name)
                .about(about)
                .subcommands(game.tools())
                .subcommand_required(true)
                .arg_required_else_help(true)
        });
    let matches = Cli::command().subcommands(tools).get_matches();
    if let Some((name, tools)) = matches.subcommand()
        && let (Ok(game), Some((tool, arguments))) =
            (crate::game::named(GAMES, name), tools.subcommand())
    {
        return game.run_tool(tool, arguments);
    }
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.action.unwrap_or(Action::Serve(cli.serve)) {
        Action::Serve(flags) => serve::serve(&flags)?,
        Action::CheckConfig { file } => {
            let config = Config::load(&file)?;
            for oddity in config.oddity().iter() {
                eprintln!("warning: {oddity}");
            }
            println!("{} is fine{}.", file.display(), with_members(&config));
        }
        Action::Backup(options) => data::backup(options)?,
        Action::Restore(options) => data::restore(options)?,
        Action::NewHostKey(place) => data::new_host_key(&place)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// So that a key which was not read can be missed.
fn with_members(config: &Config) -> String {
    let keys = count(config.access.members.keys(), "key");
    config
        .access
        .members_file
        .as_ref()
        .map_or(String::new(), |_| {
            format!(", with {keys} in the members file")
        })
}
