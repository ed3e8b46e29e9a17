//! What follows `ssh HOST`: reading it, and answering the commands that are only text.

mod admin;
mod answer;
mod clubs;
mod csv;
mod cup_table;
mod cups;
mod games;
mod grammar;
mod help;
mod json;
mod live;
mod members;
mod names;
mod options;
mod profile;
mod replay;
mod rivals;
mod scores;
mod staff_reports;

pub use answer::Output;
pub use grammar::{ParsedCommand, parse};
pub use names::UsageError;

use crate::hub::User;
use answer::OutputFormat;
use options::TextCommand;

/// Carries out a text command, and returns its output as text or as JSON.
pub async fn run(user: &User, command: TextCommand, json: bool) -> anyhow::Result<Output> {
    let format = if json {
        OutputFormat::Json
    } else {
        OutputFormat::Text
    };
    let answer = match command {
        TextCommand::Feed { since, limit } => live::feed(user, since, limit).await,
        TextCommand::Cast(run) => replay::cast(user, run).await,
        TextCommand::KeyLog(run) => replay::key_log(user, run).await,
        TextCommand::Help { command } => help::help(user, &command),
        TextCommand::Info { game } => games::info(user, game.as_deref()),
        TextCommand::Print { game, level, seed } => {
            games::print(&user.hub, &game, level.as_deref(), seed).await
        }
        TextCommand::Scores(query) => scores::scores(user, query, format).await,
        TextCommand::History { limit } => {
            scores::history(user, user.session.owner(), limit, format)
        }
        TextCommand::Who => live::who(user),
        TextCommand::News => rivals::news(user).await,
        TextCommand::Profile { name } => rivals::profile(user, name).await,
        TextCommand::Achievements => rivals::achievements(user).await,
        TextCommand::Club { action } => clubs::run(user, action, format).await,
        TextCommand::Cup { action } => cups::run(user, action, format).await,
        TextCommand::Whoami => profile::whoami(user).await,
        TextCommand::Name { new } => profile::name(user, &new).await,
        TextCommand::Set { setting, value } => profile::set(user, &setting, &value).await,
        TextCommand::Bind {
            game,
            action,
            key,
            reset,
        } => profile::bind(user, &game, action.zip(key), reset).await,
        TextCommand::Keys { action } => profile::keys(user, action).await,
        TextCommand::Link { code, merge } => profile::link(user, code.as_deref(), merge).await,
        TextCommand::Export => profile::export(user, crate::hub::records::export(user)).await,
        TextCommand::Forget { name } => profile::forget(user, &name).await,
        TextCommand::Admin { action } => admin::run(user, action, format).await,
    };
    answer?.output(&user.hub, format).await
}
