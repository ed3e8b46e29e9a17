//! What follows `ssh HOST`: reading it, and answering the commands that are only text.

mod admin;
mod games;
mod grammar;
mod live;
mod profile;
mod replay;
mod scores;

pub use grammar::{Asked, parse};

use crate::hub::{Hub, Visitor};
use futures_util::stream::BoxStream;
use grammar::Text;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// An error in how a command was written, as opposed to a refusal.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Usage {}

fn usage(error: impl fmt::Display) -> anyhow::Error {
    Usage(error.to_string()).into()
}

/// A command's output, in pieces that are made only as fast as the client takes them.
pub type Output = BoxStream<'static, anyhow::Result<String>>;

/// One answer in both of its forms.
struct Answer {
    text: String,
    json: serde_json::Value,
}

impl Answer {
    fn new(text: impl Into<String>, json: impl Serialize) -> anyhow::Result<Self> {
        Ok(Self { text: text.into(), json: serde_json::to_value(json)? })
    }
}

pub async fn run(hub: &Arc<Hub>, visitor: &Visitor, command: Text, json: bool) -> anyhow::Result<Output> {
    let answer = match command {
        Text::Feed => return Ok(live::feed(hub)),
        Text::Cast(run) => return replay::cast(hub, visitor, run).await,
        Text::KeyLog(run) => replay::key_log(hub, visitor, run).await,
        Text::Help { command } => games::help(hub, visitor, command.as_deref()),
        Text::Info { game } => games::info(hub, game.as_deref()),
        Text::Print { game, level, seed } => games::print(hub, &game, level.as_deref(), seed).await,
        Text::Scores(query) => scores::scores(hub, visitor, query).await,
        Text::History { limit } => scores::history(hub, visitor, limit).await,
        Text::Who => live::who(hub),
        Text::Whoami => profile::whoami(hub, visitor).await,
        Text::Name { new } => profile::name(hub, visitor, &new).await,
        Text::Set { setting, value } => profile::set(hub, visitor, &setting, &value).await,
        Text::Keys { action } => profile::keys(hub, visitor, action).await,
        Text::Link { code, merge } => profile::link(hub, visitor, code.as_deref(), merge).await,
        Text::Export => profile::export(hub, visitor).await,
        Text::Forget { name } => profile::forget(hub, visitor, &name).await,
        Text::Admin { action } => admin::run(hub, visitor, action).await,
    }?;
    let text = if json { answer.json.to_string() } else { answer.text };
    Ok(Box::pin(futures_util::stream::iter([Ok(format!("{}\n", text.trim_end_matches('\n')))])))
}
