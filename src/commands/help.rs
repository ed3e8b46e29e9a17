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

pub fn help(user: &User, topic: Option<String>) -> anyhow::Result<Answer> {
    let mut root = grammar(&user.hub.games());
    root.build();
    match topic {
        Some(topic) => command_help(&root, &topic),
        None => list_commands(user, &root),
    }
}

/// `topic` starts with a command, which may be followed by a subcommand, as in `admin ban`.
fn command_help(root: &Command, topic: &str) -> anyhow::Result<Answer> {
    let mut words = topic.split(' ');
    let name = words.next().unwrap_or_default().to_ascii_lowercase();
    let Some(command) = root.find_subcommand(&name) else {
        return Err(usage(format_args!("there is no command {name:?}")));
    };
    let subcommand = words.next().and_then(|word| command.find_subcommand(word));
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
