//! What a game supplies. Games are only ever called: they have no clock, socket or database.

use super::{
    CUSTOM, Counts, GamePoint, GameSpec, Input, KeyHelp, Keymap, Level, Millis, Outcome, Prefs,
    Reply, RunSummary, Scene, Seed, Twist, Variant,
};
use crate::term::{Key, Look, Screen};
use ratatui::layout::{Position, Rect};
use std::any::Any;
use std::process::ExitCode;

/// A player's place in a run, from 0.
pub type Seat = usize;

/// A kind of game, apart from any run of it.
pub trait Game: Send + Sync {
    fn spec(&self) -> &'static GameSpec;

    /// Generates a world. The same request always gives the same one. This may be slow: it runs off the async workers.
    ///
    /// An error is shown to the player, and names the cause.
    fn deal(&self, request: &DealRequest) -> Result<Box<dyn World>, String>;

    /// Reads what [`World::save`] wrote, in this release or an earlier one.
    ///
    /// The text may be damaged: whatever this accepts must play and draw without a panic.
    fn restore(&self, save: &str) -> anyhow::Result<Box<dyn World>>;

    /// Draws what [`World::write_frame`] wrote, in this release or an earlier one, without using any rule.
    fn draw_frame(
        &self,
        frame: &[u8],
        scene: &mut Scene,
        screen: &mut Screen,
    ) -> anyhow::Result<()>;

    /// The game's picture in the lobby, centred in `area`: at least 24×6, and up to 48×12.
    fn draw_emblem(&self, area: Rect, look: &Look, screen: &mut Screen);

    /// One of [`Level::heroes`], centred in `area`, for picking them: 16×5 or more.
    fn draw_hero(&self, _hero: &str, _area: Rect, _look: &Look, _screen: &mut Screen) {}

    /// The twists of a daily, the boon first. They are public, so `seed` has nothing to do with the seed of the
    /// deal, which is told them by [`Variant::twists`]. The same `seed` always gives the same ones.
    fn daily_twists(&self, _seed: Seed) -> Vec<Twist> {
        Vec::new()
    }

    /// The keys that the footer names on a level.
    fn footer(&self, _level: &str) -> &'static [KeyHelp] {
        self.spec().footer
    }

    /// Lists of the game's content, for `info` and the reference.
    fn catalogues(&self, _keys: &Keymap) -> Vec<Catalogue> {
        Vec::new()
    }

    /// The game's page in a profile, from the sums of the player's [`RunSummary::counts`].
    fn collection(&self, _counts: &Counts, _keys: &Keymap) -> Vec<CollectionSection> {
        Vec::new()
    }

    /// What a run with the counts `added` brings to a collection that was `earlier`: "3 new items, 21 of 76".
    fn discoveries(&self, _earlier: &Counts, _added: &Counts) -> Vec<String> {
        Vec::new()
    }

    /// What the lobby lists under [`GameSpec::course`] for a player with these sums of [`RunSummary::counts`].
    fn exercises(&self, _counts: &Counts, _keys: &Keymap) -> Vec<Exercise> {
        Vec::new()
    }

    /// What titles and histories give as the level of a run on this [`DealRequest::custom`]: one word.
    fn custom_level(&self, _custom: &str) -> &'static str {
        CUSTOM
    }

    /// A short text that deals the same as this [`DealRequest::custom`]; `None` if that deals nothing. Only this is
    /// stored, so that a player cannot have the arcade keep other text along with their board.
    fn canonical_custom(&self, _custom: &str) -> Option<String> {
        None
    }

    /// Takes a key that changes only how this viewer sees the game. Watchers and replays get these too.
    fn view_key(&self, _key: Key, _prefs: &mut Prefs) -> bool {
        false
    }

    /// Options of the game's SSH command that ask for a custom board. `--seed` is common to all.
    fn options(&self) -> Vec<clap::Arg> {
        Vec::new()
    }

    /// The text for [`DealRequest::custom`], if any of [`Game::options`] was given.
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
pub fn find_game(games: &[&'static dyn Game], name: &str) -> anyhow::Result<&'static dyn Game> {
    for &game in games {
        if game.spec().name.eq_ignore_ascii_case(name) {
            return Ok(game);
        }
    }
    let names: Vec<_> = games.iter().map(|game| game.spec().name).collect();
    anyhow::bail!("there is no game {name:?}; there are {}", names.join(", "))
}

/// What to deal.
#[derive(Clone, Debug)]
pub struct DealRequest {
    /// The default level, and of no meaning, where there is a `custom` board.
    pub level: &'static Level,
    pub seed: Seed,
    /// One entry for each who shares the world: their choice among [`Level::heroes`], or "" for the default.
    pub party: Vec<&'static str>,
    /// The player's own board or its size, as they typed or pasted it: up to 4,096 bytes.
    pub custom: Option<String>,
    pub variant: Variant,
}

impl DealRequest {
    pub fn solo(level: &'static Level, seed: Seed) -> Self {
        Self {
            level,
            seed,
            party: vec![""],
            custom: None,
            variant: level.first_variant(),
        }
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

    /// When a world that moves in steps takes its next, which is the first moment that can show a key.
    fn next_step(&self) -> Option<Millis> {
        None
    }

    /// About how much memory it holds in parts that a player can make large, such as an undo history.
    fn extra_bytes(&self) -> usize {
        0
    }

    /// Never called once there is an outcome.
    fn input(&mut self, seat: Seat, input: Input, now: Millis) -> Reply;

    /// Whether the next key is a character to find or text to type. It then comes as typed, `p` and `?` too.
    fn wants_text(&self) -> bool {
        false
    }

    /// If the world would refuse `key` as the start of a longer command, what takes the rest of that command.
    fn refused_command(&self, _key: Key) -> Option<Box<dyn RefusedCommand>> {
        None
    }

    /// What the cell `at` shows, when the world is drawn in this scene. `None` where a click does nothing.
    fn locate(&self, _at: Position, _scene: &mut Scene) -> Option<GamePoint> {
        None
    }

    /// When the picture or the outcome next changes without an input; `now` for every frame.
    fn next_change(&self, now: Millis) -> Millis;

    /// How and when the run ended: won or lost, and no later than the last time given.
    fn outcome(&self) -> Option<(Outcome, Millis)>;

    /// The result so far; `now` is the outcome's time if there is one.
    fn summary(&self, now: Millis) -> RunSummary;

    /// How far the run has come, from 0 to 100.
    fn progress(&self) -> u8;

    /// What has happened since the last call.
    fn take_events(&mut self) -> Vec<WorldEvent>;

    /// Draws within `scene.area`, over the look's background.
    fn draw(&self, scene: &mut Scene, screen: &mut Screen);

    /// JSON that carries its format's version and the whole board, not only its seed.
    fn save(&self) -> serde_json::Result<String>;

    /// Appends one frame of a replay: what is seen now, starting with its format's version.
    ///
    /// Frames are stored as byte-wise differences from the one before, so keep each thing at one offset.
    fn write_frame(&self, out: &mut Vec<u8>);

    /// Called before the first input of a race. Help, such as hints, is off from then on.
    fn enter_race(&mut self) {}

    /// Whether a party is still where it started, and so would lose nothing if it were dealt again for one more.
    fn is_at_start(&self) -> bool {
        false
    }

    /// Whether resuming now needs a countdown. Inputs arrive during it, but no time passes.
    fn in_danger(&self) -> bool {
        false
    }

    /// Whether the seat's hero attacks with no key down. If not, and the terminal reports no releases, a tap on a
    /// key that attacks lasts for the whole fight.
    fn attacks_by_itself(&self, _seat: Seat) -> bool {
        false
    }

    /// Each floor has its own free pauses in fights.
    fn floor(&self) -> u32 {
        0
    }

    /// The time that the sidebar shows, before pauses. It may count keystrokes over par that are already in sight.
    fn running_time(&self, now: Millis) -> Millis {
        self.summary(now).rank_time
    }

    /// Rows of label and value for the waiting and pause screens, such as a grade or the items held.
    /// They must not help to solve a puzzle.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorldEvent {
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

/// A list of one kind of content.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// Its field in `info`: "items".
    pub name: &'static str,
    /// Each has `name` and `about`, and may have more.
    pub entries: Vec<serde_json::Map<String, serde_json::Value>>,
}

/// A part of a player's collection. The core wraps and scrolls it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollectionSection {
    /// "Items: 12 of 64"
    pub heading: String,
    /// A label of up to 18 characters, and its text.
    pub rows: Vec<(String, String)>,
}

/// One step of a game's course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// Up to 22 characters.
    pub name: String,
    /// A short lesson: up to 240 characters.
    pub about: String,
    /// Up to 10 characters: "4/5".
    pub progress: String,
    pub done: bool,
    /// The [`DealRequest::custom`] that deals it.
    pub custom: String,
}

/// The rest of a command that a world refused at its first key. These keys reach neither the world nor the input log.
pub trait RefusedCommand: Send + Sync {
    /// Takes a key, and says whether the command has more.
    fn continues_after(&mut self, key: Key) -> bool;
}

/// A screen of the game's own about a finished run. `q` and Esc leave it.
pub trait Review: Send {
    /// What the result screen calls it: "best line".
    fn title(&self) -> &'static str;
    fn footer(&self) -> &'static [KeyHelp];
    /// Gives the [`DealRequest::custom`] of a practice run, if the key asks for one.
    fn key(&mut self, key: Key) -> Option<String>;
    fn draw(&self, scene: &mut Scene, screen: &mut Screen);
}
