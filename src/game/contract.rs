//! What a game supplies. Games are only ever called: they have no clock, socket or database.

use super::{About, Binding, Level, Millis, Outcome, Prefs, Scene, Seed, Tally};
use crate::term::{Key, KeyEvent, Look, Screen};
use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::process::ExitCode;

/// A player's place in a run, from 0.
pub type Seat = usize;

/// A kind of game, apart from any run of it.
pub trait Game: Send + Sync {
    fn about(&self) -> &'static About;

    /// The same order always gives the same world. This may be slow: it runs off the async workers.
    ///
    /// An error is shown to the player, and names the cause.
    fn deal(&self, order: &Order) -> Result<Box<dyn World>, String>;

    /// Reads what [`World::save`] wrote, in this release or an earlier one.
    ///
    /// The text may be damaged: whatever this accepts must play and draw without a panic.
    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>>;

    /// Draws what [`World::sight`] wrote, in this release or an earlier one, without using any rule.
    fn draw_sight(&self, sight: &[u8], scene: &mut Scene, screen: &mut Screen) -> anyhow::Result<()>;

    /// The game's picture in the lobby, centred in `area`: at least 24×6, and up to 48×12.
    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen);

    /// Takes a key that changes only how this viewer sees the game. Watchers and replays get these too.
    fn view_key(&self, _key: Key, _prefs: &mut Prefs) -> bool {
        false
    }

    /// Options of the game's SSH command that ask for a custom board. `--seed` is common to all.
    fn options(&self) -> Vec<clap::Arg> {
        Vec::new()
    }

    /// The text for [`Order::custom`], if any of [`Game::options`] was given.
    fn custom(&self, _options: &clap::ArgMatches) -> Option<String> {
        None
    }

    /// Subcommands of `ssh-arcade GAME`.
    fn tools(&self) -> Vec<clap::Command> {
        Vec::new()
    }

    fn run_tool(&self, name: &str, _arguments: &clap::ArgMatches) -> anyhow::Result<ExitCode> {
        anyhow::bail!("there is no tool named {name}")
    }
}

/// The game of that name, in any case.
pub fn named(games: &[&'static dyn Game], name: &str) -> anyhow::Result<&'static dyn Game> {
    games.iter().copied().find(|game| game.about().name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = games.iter().map(|game| game.about().name).collect();
        anyhow::anyhow!("there is no game {name:?}; there are {}", names.join(", "))
    })
}

/// What to deal.
#[derive(Clone, Debug)]
pub struct Order {
    /// The default level, and of no meaning, where there is a `custom` board.
    pub level: &'static Level,
    pub seed: Seed,
    /// How many share the world: 1 but in co-op.
    pub heroes: usize,
    /// The player's own board or its size, as they typed or pasted it: up to 4,096 bytes.
    pub custom: Option<String>,
}

impl Order {
    pub fn solo(level: &'static Level, seed: Seed) -> Self {
        Self { level, seed, heroes: 1, custom: None }
    }
}

/// One run's board and everything on it.
///
/// The same inputs at the same times give the same world, however often it is advanced, drawn,
/// saved or restored in between. Times never go back.
pub trait World: Any + Send {
    /// Lets time pass up to `now`. The core calls this before every input, drawing and save.
    fn advance(&mut self, now: Millis);

    /// How far it has been advanced, if advancing costs work for every moment that passes.
    fn stepped_to(&self) -> Option<Millis> {
        None
    }

    /// Never called once there is an outcome.
    fn input(&mut self, seat: Seat, input: Input, now: Millis) -> Reply;

    /// When the picture or the outcome next changes without an input; `now` for every frame.
    fn next_change(&self, now: Millis) -> Millis;

    /// How and when the run ended: won or lost, and no later than the last time given.
    fn outcome(&self) -> Option<(Outcome, Millis)>;

    /// The result so far; `now` is the outcome's time if there is one.
    fn tally(&self, now: Millis) -> Tally;

    /// How far the run has come, from 0 to 100.
    fn progress(&self) -> u8;

    /// What has happened since the last call.
    fn take_news(&mut self) -> Vec<News>;

    /// Draws within `scene.area`, over the look's background.
    fn draw(&self, scene: &mut Scene, screen: &mut Screen);

    /// JSON that carries its format's version and the whole board, not only its seed.
    fn save(&self) -> serde_json::Result<String>;

    /// Appends one frame of a replay: what is seen now, starting with its format's version.
    ///
    /// Frames are stored as byte-wise differences from the one before, so keep each thing at one offset.
    fn sight(&self, out: &mut Vec<u8>);

    /// Called before the first input of a race. Help, such as hints, is off from then on.
    fn enter_race(&mut self) {}

    /// Whether resuming now needs a countdown. Inputs arrive during it, but no time passes.
    fn in_danger(&self) -> bool {
        false
    }

    /// Rows of label and value for the pause screen, such as the items held. They must not help to solve a puzzle.
    fn notes(&self, _seat: Seat) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The board as dealt, for `print`.
    fn print(&self) -> Option<Printout> {
        None
    }

    /// Something to look through after the run, offered on the result screen.
    fn review(&self) -> Option<Box<dyn Review>> {
        None
    }
}

/// Input logs store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// Puzzles get presses only.
    Key(KeyEvent),
    /// The seat's scheme from now on. Sent to real-time games at each start and resume.
    Controls(Controls),
    /// The player's hands are off the keys: the run pauses, or their window lost the focus.
    Halt,
    /// In co-op, the seat's player dropped. The others play on, and must be able to finish alone.
    Away,
    /// The seat's player is back.
    Back,
}

/// How keys move a hero in real time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Controls {
    /// The terminal reports releases.
    Held,
    #[default]
    Steer,
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Nothing at all changed, so the input is not logged.
    Ignored,
    Used,
    /// The player asks for the pause screen. Like those below, it changes nothing in the world.
    Pause,
    /// The player asks for the level's scoreboard.
    Scores,
    /// The player asks for the lobby.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// For the feed, after the player's name: "took the key".
    Milestone(String),
    /// A real-time game wants to be saved now.
    Checkpoint,
}

#[derive(Clone, Debug)]
pub struct Printout {
    pub rows: Vec<String>,
    /// Added to the JSON.
    pub extra: serde_json::Map<String, serde_json::Value>,
}

/// A screen of the game's own about a finished run. `q` and Esc leave it.
pub trait Review: Send {
    /// What the result screen calls it: "best line".
    fn title(&self) -> &'static str;
    fn footer(&self) -> &'static [Binding];
    fn key(&mut self, key: Key);
    fn draw(&self, scene: &mut Scene, screen: &mut Screen);
}
