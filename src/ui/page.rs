//! What a page is, and what it works with.

use super::{play, prompt, replay, table, watch};
use crate::game::{Game, Level, RunId};
use crate::hub::{Hub, Presence, Request};
use crate::term::{Client, Key, KeyEvent, Look, Screen};
use crate::text::sentence;
use async_trait::async_trait;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// One person's stay at a screen.
pub struct Visit {
    pub hub: Arc<Hub>,
    pub visitor: Presence,
    pub client: Client,
    pub look: Look,
    /// Whether the terminal reports key releases.
    pub releases: bool,
    /// Set by a page that would like to know that.
    pub wonders_about_releases: bool,
    /// For the foot of the screen, until the next key.
    pub remark: Option<String>,
    /// Left in the scrollback at the end.
    pub souvenirs: Vec<String>,
}

impl Visit {
    pub fn leave_in_scrollback(&mut self, text: String) {
        const MOST: usize = 8;
        if !self.souvenirs.contains(&text) && self.souvenirs.len() < MOST {
            self.souvenirs.push(text);
        }
    }

    /// What a guest can do for a profile. One who has a key must not be told to make another over it.
    pub fn guest_advice(&self) -> String {
        match &self.visitor.demoted {
            Some(why) => sentence(&format!("you are a guest for now: {why}")),
            None => "You are a guest. For a profile: ssh-keygen -t ed25519, then connect again.".into(),
        }
    }

    pub fn is_guest(&self) -> bool {
        self.visitor.owner().player().is_none()
    }
}

#[derive(Default)]
pub enum Step {
    #[default]
    Stay,
    /// Have the page load what it shows again.
    Refresh,
    Push(Box<dyn Page>),
    Swap(Box<dyn Page>),
    Back,
    /// End the session, with these words.
    Quit(Option<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Still,
    /// Every frame differs, so the link's lag is watched.
    Moving,
    /// Moving, under this player's keys.
    Steered,
}

/// What a page needs after time has passed.
#[derive(Default)]
pub struct Tick {
    pub step: Step,
    /// When it next changes by itself.
    pub due: Option<Instant>,
    pub motion: Motion,
}

/// How a page keeps up with the rest of the arcade.
#[derive(Clone, Copy)]
pub struct Follow {
    /// The least time between two refreshes.
    pub gap: Duration,
    /// It stops when no key has come for this long.
    pub rests_after: Option<Duration>,
}

/// An error from any of these is shown at the foot of the screen.
#[async_trait]
pub trait Page: Send {
    /// Loads what the page shows: when it comes to the top, and when what it follows has changed.
    async fn refresh(&mut self, _visit: &mut Visit) -> anyhow::Result<Step> {
        Ok(Step::Stay)
    }

    /// A key that was typed.
    async fn key(&mut self, visit: &mut Visit, key: Key) -> anyhow::Result<Step>;

    /// Takes an event before `key` would. Only here are there pasted keys, repeats and releases.
    fn intercept(&mut self, _visit: &mut Visit, _event: KeyEvent) -> Option<Step> {
        None
    }

    fn tick(&mut self, _visit: &mut Visit, _now: Instant) -> Tick {
        Tick::default()
    }

    fn draw(&mut self, visit: &Visit, screen: &mut Screen);

    /// The player cannot see or steer: another page is on top, or the window or the link has failed them.
    fn interrupt(&mut self) {}

    /// The session is ending: by the player's own choice, or not.
    fn leave(&mut self, _visit: &mut Visit, _chosen: bool) {}

    fn follows(&self) -> Option<Follow> {
        None
    }

    /// The game that `?` explains here.
    fn topic(&self) -> Option<&'static dyn Game> {
        None
    }
}

/// A screen that a command or the lobby can open.
pub enum Destination {
    Lobby,
    Play(&'static dyn Game, Request),
    /// The box that asks for a board of one's own.
    Custom(&'static dyn Game),
    Watch(String),
    Replay(RunId),
    Host {
        game: &'static dyn Game,
        level: &'static Level,
        public: bool,
    },
    Join(String),
}

impl Destination {
    pub(super) fn game(&self) -> Option<&'static dyn Game> {
        match *self {
            Self::Play(game, _) | Self::Custom(game) | Self::Host { game, .. } => Some(game),
            _ => None,
        }
    }

    /// The step that goes there from the lobby.
    pub(super) async fn go(self, visit: &mut Visit) -> anyhow::Result<Step> {
        let hub = visit.hub.clone();
        Ok(Step::Push(match self {
            Self::Lobby => return Ok(Step::Stay),
            Self::Play(game, request) => play::open(visit, game, request).await?,
            Self::Custom(game) => prompt::open(prompt::Question::Custom(game), ""),
            Self::Watch(name) => watch::open(hub.watch(&visit.visitor, &name).await?),
            Self::Replay(run) => replay::open(hub.replay(&visit.visitor, run).await?),
            Self::Host { game, level, public } => {
                table::open(hub.host(&visit.visitor, game, level, public)?)
            }
            Self::Join(code) => table::open(hub.join(&visit.visitor, &code).await?),
        }))
    }
}
