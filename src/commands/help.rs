//! `help`, which is made from the grammar.

use super::answer::Answer;
use super::grammar::{grammar, is_screen};
use super::json;
use super::names::usage;
use crate::hub::User;
use clap::Command;
use serde_json::json;

/// One line in the list of commands.
struct CommandSummary {
    name: String,
    /// Such as `scores GAME [LEVEL]`.
    synopsis: String,
    description: String,
    opens_screen: bool,
}

impl CommandSummary {
    fn of(command: &Command) -> Self {
        let name = command.get_name().to_string();
        let mut synopsis = name.clone();
        for argument in command.get_positionals() {
            let placeholder = argument.get_id().as_str().to_uppercase();
            if argument.is_required_set() {
                synopsis += &format!(" {placeholder}");
            } else {
                synopsis += &format!(" [{placeholder}]");
            }
        }
        let description = command.get_about().map(ToString::to_string);
        Self {
            opens_screen: is_screen(&name),
            name,
            synopsis,
            description: description.unwrap_or_default(),
        }
    }

    fn line(&self) -> String {
        format!("  {:<20} {}\n", self.synopsis, self.description)
    }
}

/// `topic` is nothing, a command, or a command and its subcommand, as in `admin ban`.
pub fn help(user: &User, topic: &[String]) -> anyhow::Result<Answer> {
    let mut root = grammar(&user.hub.games());
    root.build();
    match topic {
        [name, rest @ ..] => command_help(&root, name, rest.first()),
        [] => list_commands(user, &root),
    }
}

fn command_help(root: &Command, name: &str, subcommand: Option<&String>) -> anyhow::Result<Answer> {
    let name = name.to_ascii_lowercase();
    let Some(command) = root.find_subcommand(&name) else {
        return Err(usage(format_args!("there is no command {name:?}")));
    };
    let subcommand = subcommand.and_then(|word| command.find_subcommand(word));
    let help = subcommand.unwrap_or(command).clone().render_help();
    // The root command has no name, which leaves two spaces after "Usage:".
    let text = help.to_string().replace("Usage:  ", "Usage: ");
    Answer::new(&text, json!({ "command": name, "help": text }))
}

fn list_commands(user: &User, root: &Command) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    let mut commands: Vec<_> = root.get_subcommands().map(CommandSummary::of).collect();
    if user.staff().is_none() {
        commands.retain(|command| command.name != "admin");
    }

    let mut text = format!("{}\n", hub.config().name.0);
    text += &format!("\nTo play:  {}\n", hub.ssh_line(true, ""));
    text += &format!("\nScreens:  {}\n", hub.ssh_line(true, "COMMAND"));
    for command in commands.iter().filter(|command| command.opens_screen) {
        text += &command.line();
    }
    text += &format!("\nText:  {} [--json]\n", hub.ssh_line(false, "COMMAND"));
    for command in commands.iter().filter(|command| !command.opens_screen) {
        text += &command.line();
    }

    let json = json::array(&commands, |command| {
        json!({
            "command": command.name,
            "usage": command.synopsis,
            "about": command.description,
            "terminal": command.opens_screen,
        })
    });
    Answer::new(text, json)
}
