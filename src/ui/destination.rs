//! The screens that a command, the lobby or a piece of news can open.

use crate::game::{Game, Level, RunId};
use crate::hub::play::PlayRequest;
use crate::hub::{self, cups, replays, seating};
use crate::ui::page::{PageContext, PageStep};
use crate::ui::pages::{cup, play, prompt, replay, table, watch};

pub enum Destination {
    Lobby,
    Play(&'static dyn Game, PlayRequest),
    /// The prompt that asks the player to type or paste a board.
    Custom(&'static dyn Game),
    /// Playing against the ghost of a stored run.
    Challenge(RunId),
    /// Watching the live run of the player with this name.
    Watch(String),
    Replay(RunId),
    /// Joining the cup that has this code, and playing its next round if there is one.
    PlayCup(String),
    /// The table of the cup that has this code.
    ShowCup(String),
    /// Opening a new table.
    Host {
        game: &'static dyn Game,
        level: &'static Level,
        public: bool,
        hero: Option<&'static str>,
    },
    /// Sitting down at the table that has this code.
    Join {
        code: String,
        hero: Option<&'static str>,
    },
}

impl Destination {
    pub(super) fn join(code: impl ToString) -> Self {
        Self::Join {
            code: code.to_string(),
            hero: None,
        }
    }

    pub(super) fn game(&self) -> Option<&'static dyn Game> {
        match *self {
            Self::Play(game, _) | Self::Custom(game) | Self::Host { game, .. } => Some(game),
            _ => None,
        }
    }

    /// Makes the destination's page, and returns the step that shows it.
    pub(super) async fn open(self, context: &PageContext) -> anyhow::Result<PageStep> {
        let user = context.user();
        let page = match self {
            // It is always at the bottom of the stack already.
            Self::Lobby => return Ok(PageStep::Refresh),
            Self::Play(game, request) => play::open(user, game, request).await?,
            Self::Custom(game) => prompt::open(prompt::Question::Custom(game), ""),
            Self::Challenge(run) => {
                let game = replays::game_of(&user.hub, run).await?;
                play::open(user, game, PlayRequest::Challenge(run)).await?
            }
            Self::Watch(name) => watch::open(hub::watch::watch(user, &name).await?),
            Self::Replay(run) => replay::open(replays::open(user, run).await?, context.now()),
            Self::PlayCup(code) => {
                cup::open_next_round(context, &cups::join(user, &code).await?).await?
            }
            Self::ShowCup(code) => cup::open(context, &cups::find(user, &code).await?.cup).await?,
            Self::Host {
                game,
                level,
                public,
                hero,
            } => table::open(user, seating::host(user, game, level, public).await?, hero),
            Self::Join { code, hero } => table::open(user, seating::join(user, &code).await?, hero),
        };
        Ok(PageStep::Push(page))
    }
}
