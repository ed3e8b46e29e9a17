//! The [`Page`] trait, which every screen implements, and the types that its methods take and return.

use crate::game::{Game, PauseCause};
use crate::hub::SharedRun;
use crate::hub::sign_in::SignedIn;
use crate::hub::{Hub, User};
use crate::term::{Client, Key, KeyEvent, Look, MIN_WINDOW, Mouse};
use crate::ui::widgets::frame::Frame;
use crate::ui::widgets::shortcuts::KeyHint;
use crate::words::sentence;
use async_trait::async_trait;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MAX_EXIT_LINES: usize = 8;

/// What is known of whether the terminal reports key releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyReleases {
    #[default]
    NotAsked,
    /// A page would like to know, so the next frame will ask.
    Wanted,
    /// It has said no, or has not replied.
    Unsupported,
    /// It has said yes. Some terminals say so and then send none, so this is not relied on.
    Claimed,
    /// It has sent one.
    Seen,
}

/// What all the pages of one session share: who the player is, and what their terminal is like.
pub struct PageContext {
    pub user: SignedIn,
    pub client: Client,
    pub size: Size,
    pub look: Look,
    pub releases: KeyReleases,
    /// What has been measured of the keyboard's auto-repeat.
    pub repeat: crate::ui::input::held_keys::RepeatTiming,
    /// The link's round trip, if the terminal answers.
    pub lag: Option<Duration>,
    /// Goes up whenever the profile changes, so that a page can tell that its copy is old.
    pub profile_version: u64,
    /// The same for the player's news.
    pub news_version: u64,
    /// In a real-time game, when the last key takes effect. The session tries to draw a frame then.
    pub key_shows_at: Option<Instant>,
    /// A message for the foot of the screen, until the next key.
    pub remark: Option<String>,
    /// Printed in the player's shell when the session ends.
    pub exit_lines: Vec<String>,
}

impl PageContext {
    pub fn new(user: SignedIn, client: Client, size: Size) -> Self {
        let look = user.session.profile().settings.look(&client);
        let remark = demotion_notice(&user);
        Self {
            user,
            client,
            size,
            look,
            releases: KeyReleases::NotAsked,
            repeat: Default::default(),
            lag: None,
            profile_version: 0,
            news_version: 0,
            key_shows_at: None,
            remark,
            exit_lines: Vec::new(),
        }
    }

    /// Applies a change of the profile, such as a new theme.
    pub fn reload_profile(&mut self) {
        self.look = self.user.session.profile().settings.look(&self.client);
        self.profile_version += 1;
    }

    /// Whether the window is at least this large.
    pub fn fits(&self, size: Size) -> bool {
        self.size.width >= size.width && self.size.height >= size.height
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

    /// Has the next frame ask the terminal about key releases.
    pub fn ask_about_releases(&mut self) {
        if self.releases == KeyReleases::NotAsked {
            self.releases = KeyReleases::Wanted;
        }
    }

    /// It replaces an earlier text that has the same first line.
    pub fn leave_in_scrollback(&mut self, text: String) {
        let has_same_heading = |old: &String| old.lines().next() == text.lines().next();
        if let Some(index) = self.exit_lines.iter().position(has_same_heading) {
            self.exit_lines[index] = text;
        } else if self.exit_lines.len() < MAX_EXIT_LINES {
            self.exit_lines.push(text);
        }
    }

    /// Tells a guest how to get a profile. A guest who has a key is told why it was not accepted
    /// instead, since `ssh-keygen` would overwrite it.
    pub fn guest_advice(&self) -> String {
        match demotion_notice(&self.user) {
            Some(notice) => notice,
            None => {
                "You are a guest. For a profile: ssh-keygen -t ed25519, then connect again.".into()
            }
        }
    }
}

/// Why somebody who has a key was let in only as a guest, if they were.
fn demotion_notice(user: &User) -> Option<String> {
    let reason = user.session.guest_reason.as_ref()?;
    Some(sentence(&format!("you are a guest for now: {reason}")))
}

/// What a page asks the session to do with the stack of pages.
#[derive(Default)]
pub enum PageStep {
    #[default]
    Stay,
    /// Have the page load what it shows again.
    Refresh,
    Push(Box<dyn Page>),
    /// Replace the top page.
    Swap(Box<dyn Page>),
    Back,
    /// End the session, and print this afterwards.
    Quit(Option<String>),
}

impl PageStep {
    /// Turns a push into a swap, so that the new page replaces the one that opened it.
    pub fn replacing_page(self) -> Self {
        match self {
            Self::Push(page) => Self::Swap(page),
            other => other,
        }
    }
}

/// Whether a page is animated, which decides how its frames are paced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScreenMotion {
    #[default]
    Still,
    /// Every frame differs, so the link's lag is watched.
    Moving,
    /// Moving, under this player's keys.
    Steered,
}

/// A page's reply to [`Page::tick`].
#[derive(Default)]
pub struct Tick {
    pub step: PageStep,
    /// When the page next changes by itself, and so needs another tick.
    pub due: Option<Instant>,
    pub motion: ScreenMotion,
}

/// How often a page that shows the rest of the arcade is refreshed when that changes.
#[derive(Clone, Copy)]
pub struct RefreshPolicy {
    pub min_interval: Duration,
    /// The page shows the player's own news and invitations, so these refresh it at once.
    pub shows_mail: bool,
    /// Refreshing stops when no key has come for this long.
    pub max_idle: Option<Duration>,
}

/// A key as the terminal sent it.
#[derive(Clone, Copy, Debug)]
pub struct TypedKey {
    pub event: KeyEvent,
    /// It is named by its place on a US keyboard, and its release will follow.
    pub physical: bool,
    /// For such a key, the character that the player's own keyboard has there.
    pub printed: Option<char>,
}

/// Why a session is ending.
#[derive(Clone, Copy, Debug)]
pub struct LeaveReason {
    pub cause: PauseCause,
    /// The player will be let in again, and so can come back to their run or seat.
    pub may_return: bool,
}

/// A line for the exit message, such as "Your run is saved", that is held back until the run is stored.
pub struct SaveNotice {
    pub run: Arc<SharedRun>,
    pub text: String,
}

/// One screen. An error from any of its methods is shown at the foot of the screen.
#[async_trait]
pub trait Page: Send {
    /// Loads what the page shows: when it comes to the top, and as its refresh policy asks.
    async fn refresh(&mut self, _context: &mut PageContext) -> anyhow::Result<PageStep> {
        Ok(PageStep::Stay)
    }

    /// Gets each key first, as it was sent. Only here are there pasted keys, repeats and releases.
    /// `None` passes a key on: to help if it is `?`, else to [`Page::key`].
    fn intercept(&mut self, _context: &mut PageContext, _typed: TypedKey) -> Option<PageStep> {
        None
    }

    /// A key that was typed, as the Latin letter or digit that it stands for.
    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep>;

    /// Returns whether the page used the event. If not, a click presses the key of what it hits.
    fn mouse(&mut self, _context: &mut PageContext, _mouse: Mouse) -> bool {
        false
    }

    /// Whether keys are text just now, so that `:` and `Z` are only themselves.
    fn wants_text(&self) -> bool {
        false
    }

    /// What `:q` and `ZZ` do.
    fn close(&mut self, _context: &mut PageContext) -> PageStep {
        PageStep::Back
    }

    /// Called before each frame, to let the page catch up with the time.
    fn tick(&mut self, _context: &mut PageContext, _now: Instant) -> Tick {
        Tick::default()
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame);

    /// The keys that work just now, for the footer and for help.
    fn hints(&self, context: &PageContext) -> Vec<KeyHint>;

    /// In a smaller window, the session shows a message in place of the page.
    fn min_size(&self) -> Size {
        MIN_WINDOW
    }

    /// Whether a clock is running for the player, who must then not be disturbed.
    fn is_timed(&self) -> bool {
        false
    }

    /// Whether the page is there to be looked at, as on a projector, so that its session is not idle without keys.
    fn needs_no_keys(&self) -> bool {
        false
    }

    /// Where the player is, for the window's title. `None` keeps the title of the page below.
    fn window_title(&self) -> Option<&'static str> {
        None
    }

    /// What has happened since the last call that should call the player back from another window.
    fn take_alert(&mut self) -> Option<String> {
        None
    }

    /// The player cannot see or steer: another page is on top, or the window or the link has failed them.
    fn interrupt(&mut self, _context: &mut PageContext, _cause: PauseCause) {}

    /// The session is ending.
    fn leave(&mut self, _context: &mut PageContext, _leaving: LeaveReason) -> Option<SaveNotice> {
        None
    }

    /// `None` for a page that is refreshed only when it comes to the top.
    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        None
    }

    /// The game that `?` explains here.
    fn help_topic(&self) -> Option<&'static dyn Game> {
        None
    }
}
