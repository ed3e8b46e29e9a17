//! The measurements. Each starts a fresh arcade.

mod answers;
mod capacity;
mod greedy;
mod idle;
mod latency;
mod links;
mod scoreboards;
mod shared_runs;
mod soak;

pub use greedy::Row;

use crate::Bench;
use clap::ValueEnum;

/// A frame is late when it is drawn more than this many milliseconds after it was due.
const LATE_MS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Section {
    /// CPU, bytes, memory and late frames of fighting crowds, each beside the floor
    Fights,
    /// The same crowd as the last of `fights`, with the server free to use every core
    Cores,
    /// From a key to its frame in a menu, a puzzle and the dungeon, while others fight
    Keys,
    /// The cost of a login, and a burst of them beside running games
    Logins,
    /// Open scoreboards, while results come in
    Scoreboards,
    /// Long answers, unread answers and forced saves
    Answers,
    /// One address that asks for all that it can, beside measured players
    Greedy,
    /// A crowd that sits in the lobby
    Idle,
    /// One run with many watchers
    Watchers,
    /// A co-op run in which one player stalls
    Partner,
    /// A slow link, which then freezes
    Slow,
    /// Clients that stop reading
    Stalled,
    /// Players who come and go
    Soak,
}

impl Section {
    pub fn usual() -> Vec<Self> {
        Self::value_variants()
            .iter()
            .copied()
            .filter(|&section| section != Self::Soak)
            .collect()
    }

    pub async fn run(self, bench: &Bench) -> anyhow::Result<()> {
        match self {
            Self::Fights => capacity::fights(bench).await,
            Self::Cores => capacity::cores(bench).await,
            Self::Keys => latency::keys(bench).await,
            Self::Logins => latency::logins(bench).await,
            Self::Scoreboards => scoreboards::scoreboards(bench).await,
            Self::Answers => answers::answers(bench).await,
            Self::Greedy => greedy::greedy(bench).await,
            Self::Idle => idle::idle(bench).await,
            Self::Watchers => shared_runs::watchers(bench).await,
            Self::Partner => shared_runs::partner(bench).await,
            Self::Slow => links::slow(bench).await,
            Self::Stalled => links::stalled(bench).await,
            Self::Soak => soak::soak(bench).await,
        }
    }
}
