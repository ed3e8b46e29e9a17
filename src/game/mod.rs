//! The core that all games share: what a game supplies, and the timing, saving and recording done for it.

mod achievement;
mod contract;
pub mod film;
mod ghost;
mod input;
mod input_log;
mod judge;
mod keymap;

mod mode;
mod pace;
mod pauses;
#[cfg(test)]
pub mod pin;
mod random;
mod run;
mod run_spec;
mod scene;
mod secret_seed;
mod spec;
mod summary;
mod time;
mod typing_check;
mod unranked;
mod variant;

pub use achievement::{Achievement, Goal, Progress, RunFacts};
pub use contract::{
    Catalogue, CollectionSection, DealRequest, Exercise, Game, Printout, RefusedCommand, Review,
    Seat, World, WorldEvent, find_game,
};
pub use ghost::Ghost;
pub use input::{Button, Controls, GamePoint, Input, Pointer, PointerAction, Reply};
pub use input_log::{Ending, InputLog, LogCursor, RecordedRun};
pub use judge::Verdict;
pub use keymap::{Action, BoundKeys, Hold, Keymap};

pub use mode::{Mode, Seating, Stakes};
pub use pace::Pace;
pub use pauses::{PauseCause, PauseCharge};
pub use random::{Random, Seed};
pub use run::{Run, RunStatus, Snapshot};
pub use run_spec::{CUSTOM, DAILY, Origin, RoundId, RunId, RunSpec, SeriesId};
pub use scene::{Offscreen, Prefs, Rival, Scene, ViewCache};
pub use secret_seed::SecretSeed;
pub use spec::{
    CourseSpec, CustomLevel, Edition, GameSetting, GameSpec, HeroSpec, KeyHelp, Level, Multiplayer,
    Ranking,
};
pub use summary::{Counts, Outcome, RunSummary};
pub use time::{Millis, clock_text, precise_text};
pub use unranked::Unranked;

pub use variant::{MAX_RUNGS, Rung, Twist, Variant};
