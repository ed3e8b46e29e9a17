//! What a page is, and what it works with.

use crate::game::{Game, GameSpec, PauseCause};
use crate::hub::parts::live::SharedRun;
use crate::hub::sign_in::SignedIn;
use crate::hub::{Hub, User};
use crate::term::{Client, Key, KeyEvent, Look, Mouse, SMALLEST};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::Hint;
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MAX_EXIT_LINES: usize = 8;

/// What is known of the terminal's key releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Releases {
    #[default]
    NotAsked,
    /// A page would like to know.
    Wanted,
    None,
    /// It says that it has them. Some terminals say so and send none, so it is believed only once it has.
    Claimed,
    Seen,
}

/// One person's stay at a screen.
pub struct PageContext {
    pub user: SignedIn,
    pub client: Client,
    pub size: Size,
    pub look: Look,
    pub releases: Releases,
    pub repeat: crate::ui::input::held_keys::Repeat,
    /// The link's round trip, if the terminal answers.
    pub lag: Option<Duration>,
    /// These count changes to the profile, and to the news.
    pub profile_version: u64,
    pub news_version: u64,
    /// When a frame can first show the last key of a fight.
    pub key_shows_at: Option<Instant>,
    /// For the foot of the screen, until the next key.
    pub remark: Option<String>,
    /// Left in the scrollback at the end.
    pub exit_lines: Vec<String>,
}

impl PageContext {
    pub fn fits(&self, need: Size) -> bool {
        self.size.width >= need.width && self.size.height >= need.height
    }

    pub fn hub(&self) -> &Arc<Hub> {
        &self.user.hub
    }

    pub fn user(&self) -> &User {
        &self.user
    }

    pub fn now(&self) -> Instant {
        self.user.hub.clock.instant()
    }

    /// Has the next frame ask the terminal about key releases, if the game can use them.
    pub fn ask_about_releases(&mut self, about: &GameSpec) {
        if about.is_real_time() && self.releases == Releases::NotAsked {
            self.releases = Releases::Wanted;
        }
    }

    pub fn leave_in_scrollback(&mut self, text: String) {
        if !self.exit_lines.contains(&text) && self.exit_lines.len() < MAX_EXIT_LINES {
            self.exit_lines.push(text);
        }
    }

    /// What a guest can do for a profile. One who has a key must not be told to make another over it.
    pub fn guest_advice(&self) -> String {
        match &self.user.visitor.demoted {
            Some(why) => sentence(&format!("you are a guest for now: {why}")),
            None => {
                "You are a guest. For a profile: ssh-keygen -t ed25519, then connect again.".into()
            }
        }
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

impl Step {
    /// Has a page that would go on top take the place of this one.
    pub fn instead(self) -> Self {
        match self {
            Self::Push(page) => Self::Swap(page),
            other => other,
        }
    }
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
    /// News for this very player does not wait for the gap.
    pub shows_mail: bool,
    /// It stops when no key has come for this long.
    pub rests_after: Option<Duration>,
}

/// A key as the terminal sent it.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub event: KeyEvent,
    /// It is named by its place on a US keyboard, and its release will follow.
    pub physical: bool,
}

/// Why a session is ending.
#[derive(Clone, Copy, Debug)]
pub struct Leaving {
    pub cause: PauseCause,
    /// The same key can come back to its run or seat.
    pub may_return: bool,
}

/// Words about a run that are true only once it is stored.
pub struct Promise {
    pub live: Arc<SharedRun>,
    pub words: String,
}

/// An error from any of these is shown at the foot of the screen.
#[async_trait]
pub trait Page: Send {
    /// Loads what the page shows: when it comes to the top, and when what it follows has changed.
    async fn refresh(&mut self, _visit: &mut PageContext) -> anyhow::Result<Step> {
        Ok(Step::Stay)
    }

    /// Gets each key first, as it was sent. Only here are there pasted keys, repeats and releases.
    /// `None` passes a key on: to help if it is `?`, else to [`Page::key`].
    fn intercept(&mut self, _visit: &mut PageContext, _typed: Typed) -> Option<Step> {
        None
    }

    /// A key that was typed, as the Latin letter or digit that it stands for.
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step>;

    /// True if the page has a use of its own for it. Otherwise a click presses the key of what it hits.
    fn mouse(&mut self, _visit: &mut PageContext, _mouse: Mouse) -> bool {
        false
    }

    /// Whether keys are text just now, so that `:` and `Z` are only themselves.
    fn wants_text(&self) -> bool {
        false
    }

    /// What `:q` and `ZZ` do.
    fn close(&mut self, _visit: &mut PageContext) -> Step {
        Step::Back
    }

    fn tick(&mut self, _visit: &mut PageContext, _now: Instant) -> Tick {
        Tick::default()
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame);

    /// The keys that work just now, for the footer and for help.
    fn hints(&self, context: &PageContext) -> Vec<Hint>;

    fn smallest(&self) -> Size {
        SMALLEST
    }

    /// Whether a clock is running for the player, who must then not be disturbed.
    fn is_timed(&self) -> bool {
        false
    }

    /// The player cannot see or steer: another page is on top, or the window or the link has failed them.
    fn interrupt(&mut self, _visit: &mut PageContext, _cause: PauseCause) {}

    /// The session is ending.
    fn leave(&mut self, _visit: &mut PageContext, _leaving: Leaving) -> Option<Promise> {
        None
    }

    fn follows(&self) -> Option<Follow> {
        None
    }

    /// The game that `?` explains here.
    fn topic(&self) -> Option<&'static dyn Game> {
        None
    }
}
