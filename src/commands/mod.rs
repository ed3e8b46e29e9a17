//! What follows `ssh HOST`: reading it, and answering the commands that are only text.

mod admin;
mod answer;
mod games;
mod grammar;
mod json;
mod live;
mod names;
mod options;
mod profile;
mod replay;
mod rivals;
mod scores;

pub use answer::Output;
pub use grammar::{Asked, parse};
pub use names::Usage;

use crate::hub::User;
use answer::Form;
use options::Text;

pub async fn run(user: &User, command: Text, json: bool) -> anyhow::Result<Output> {
    let form = if json { Form::Json } else { Form::Text };
    let answer = match command {
        Text::Feed { since, limit } => live::feed(user, since, limit).await,
        Text::Cast(run) => replay::cast(user, run).await,
        Text::KeyLog(run) => replay::key_log(user, run).await,
        Text::Help { command } => games::help(user, command),
        Text::Info { game } => games::info(user, game.as_deref()),
        Text::Print { game, level, seed } => {
            games::print(&user.hub, &game, level.as_deref(), seed).await
        }
        Text::Scores(query) => scores::scores(user, query, form).await,
        Text::History { limit } => scores::history(user, user.visitor.owner(), limit, form),
        Text::Who => live::who(user),
        Text::News => rivals::news(user).await,
        Text::Profile { name } => rivals::profile(user, name).await,
        Text::Achievements => rivals::achievements(user).await,
        Text::Whoami => profile::whoami(user).await,
        Text::Name { new } => profile::name(user, &new).await,
        Text::Set { setting, value } => profile::set(user, &setting, &value).await,
        Text::Bind {
            game,
            action,
            key,
            reset,
        } => profile::bind(user, &game, action.zip(key), reset).await,
        Text::Keys { action } => profile::keys(user, action).await,
        Text::Link { code, merge } => profile::link(user, code.as_deref(), merge).await,
        Text::Export => profile::export(user, crate::hub::records::dossier(user)).await,
        Text::Forget { name } => profile::forget(user, &name).await,
        Text::Admin { action } => admin::run(user, action, form).await,
    };
    answer?.output(&user.hub, form).await
}
