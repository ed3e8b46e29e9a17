//! The text commands and their options. The doc comments are what `help` shows to players.

use super::clubs::{ClubAction, StaffClubAction};
use super::cups::{CupAction, StaffCupAction};
use crate::calendar::{Day, Month, read_duration};
use crate::game::{Edition, RunId, Seed};
use crate::term::Key;
use clap::builder::ArgPredicate;
use clap::{Args, Subcommand, ValueEnum, value_parser};

#[derive(Subcommand)]
pub enum TextCommand {
    /// A scoreboard; GAME may be `overall` or `season`, and LEVEL `daily`
    Scores(ScoresQuery),
    /// Your results, newest first
    History {
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000))]
        limit: u32,
    },
    /// Who passed or challenged you, and what you earned
    News,
    /// A player's bests, medals and trophies, and how you compare
    Profile { name: Option<String> },
    /// Every achievement, and how far you are with it
    Achievements,
    /// List your clubs, or make, join or run one
    Club {
        #[command(subcommand)]
        action: Option<ClubAction>,
    },
    /// List your cups, or make, play or show one
    Cup {
        #[command(subcommand)]
        action: Option<CupAction>,
    },
    /// Live runs and open tables
    Who,
    /// What happens in the arcade, as JSON lines
    Feed {
        /// First tell of the results that came after this run's
        #[arg(long, value_name = "RUN")]
        since: Option<i64>,
        /// End after this many events
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        limit: Option<u32>,
    },
    /// A game's rules, levels and keys
    Info { game: Option<String> },
    /// The board that a seed deals
    Print {
        game: String,
        level: Option<String>,
        #[arg(long, value_name = "N")]
        seed: Option<Seed>,
    },
    /// Your name, keys and settings
    Whoami,
    /// Change your name
    Name { new: String },
    /// Change a setting; `whoami` lists them
    Set { setting: String, value: String },
    /// List a game's keys, or move an action to another
    Bind {
        game: String,
        #[arg(requires = "key")]
        action: Option<String>,
        /// Such as j, Space, Up or Ctrl-R
        #[arg(allow_hyphen_values = true)]
        key: Option<Key>,
        /// Go back to the default keys
        #[arg(long, conflicts_with = "action")]
        reset: bool,
    },
    /// List your SSH keys, or remove one
    Keys {
        #[command(subcommand)]
        action: Option<KeysAction>,
    },
    /// Get a code for another key, or use one
    Link {
        code: Option<String>,
        /// Bring this key's own runs along
        #[arg(long, requires = "code")]
        merge: bool,
    },
    /// All of your data, as JSON
    Export,
    /// Delete your profile and all of its data
    Forget { name: String },
    /// Run the arcade
    Admin {
        #[command(subcommand)]
        action: AdminAction,
    },
    /// This list, or the options of one command
    Help { command: Vec<String> },
    // These two are typed as `replay RUN --cast` and `replay RUN --json`.
    #[command(skip)]
    Cast(RunId),
    #[command(skip)]
    KeyLog(RunId),
}

#[derive(Subcommand)]
pub enum KeysAction {
    /// Remove a key from your profile, with the keys that it linked
    Remove { fingerprint: String },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PeriodOption {
    Day,
    Week,
    All,
}

#[derive(Args)]
pub struct ScoresQuery {
    pub game: String,
    pub level: Option<String>,
    /// For a level's board or `overall`; without it, all time
    #[arg(long, value_enum, ignore_case = true)]
    pub period: Option<PeriodOption>,
    /// For `overall` or `season`: only this game's dailies
    #[arg(long = "game", value_name = "GAME")]
    pub only_game: Option<String>,
    /// Among the members of one of your clubs, all of whom are listed
    #[arg(long, value_name = "NAME")]
    pub club: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1000))]
    #[arg(default_value_if("club", ArgPredicate::IsPresent, "1000"))]
    pub limit: u32,
    /// The board of co-op teams of this size
    #[arg(long, value_name = "SIZE", value_parser = value_parser!(u8).range(2..=4))]
    pub team: Option<u8>,
    /// The daily of this date, not today's
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<Day>,
    /// The board of earlier rules
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub edition: Option<Edition>,
    /// The season of this month, not this one's
    #[arg(long, value_name = "YYYY-MM")]
    pub month: Option<Month>,
    /// Answer in CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Subcommand)]
pub enum AdminAction {
    /// The arcade's health and size
    Status,
    /// Every session, with its address and key
    Who,
    /// Disconnect a player; their run is saved
    Kick { name: String },
    /// Keep a player or an address out; a banned player leaves the boards
    Ban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
        /// Shown to the banned
        reason: Vec<String>,
        /// Such as 30m, 12h, 7d or 2w; without it, for good
        #[arg(long = "for", value_name = "DURATION", value_parser = read_duration)]
        seconds: Option<i64>,
        /// Ban the player's current address too
        #[arg(long)]
        address: bool,
    },
    /// End a ban
    Unban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
    },
    /// List the bans
    Bans,
    /// Take no new profiles or renames; new keys play as guests
    Lock,
    /// End the lock
    Unlock,
    /// Change a player's name; they cannot change it back
    Rename {
        name: String,
        new: String,
        /// Let them choose another
        #[arg(long)]
        free: bool,
    },
    /// A player's results, newest first
    Runs {
        name: String,
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
        limit: u32,
    },
    /// Take runs off the boards, and keep their replays for staff
    Hide(RunSelection),
    /// Bring hidden runs back
    Unhide(RunSelection),
    /// The latest first places, with the timing of their keys
    Firsts {
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100))]
        limit: u32,
    },
    /// Every club, newest first
    Clubs {
        #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=100_000))]
        limit: u32,
    },
    /// Rename or close a club
    Club {
        #[command(subcommand)]
        action: StaffClubAction,
    },
    /// The latest cups
    Cups {
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1000))]
        limit: u32,
    },
    /// Rename or close a cup
    Cup {
        #[command(subcommand)]
        action: StaffCupAction,
    },
    /// Every table, the private ones too
    Tables,
    /// Send everybody away from a table
    Close { code: String },
    /// Every player, newest first, with their keys and why each gets in
    Players {
        #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
        limit: u32,
    },
    /// Put a key out, and the keys that borrow from it
    Revoke {
        #[arg(value_parser = parse_fingerprint)]
        fingerprint: String,
    },
    /// Undo a revocation
    Unrevoke {
        #[arg(value_parser = parse_fingerprint)]
        fingerprint: String,
    },
    /// List the revoked keys
    Revoked,
    /// Get a code that makes a new key a member
    Invite {
        /// Whom it is for
        note: Vec<String>,
        /// How many keys can use it
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
        uses: u32,
        #[arg(long = "for", value_name = "DURATION", default_value = "7d", value_parser = read_duration)]
        seconds: i64,
    },
    /// The invitations that can still be used
    Invitations,
    /// The members who came by invitation
    Invited,
    /// Withdraw an invitation, or the membership of the player who used one
    Uninvite {
        #[arg(value_name = "CODE|NAME")]
        target: String,
    },
    /// Get a code for a player who has lost their key
    Link { name: String },
    /// All of a player's data, as JSON
    Export { name: String },
    /// Delete a player's profile and all of its data, their ban too
    Forget { name: String },
    /// Before a restart: warn everybody, and wait for fights and races to end
    Drain {
        /// The longest to wait
        #[arg(long = "for", value_name = "DURATION", default_value = "5m", value_parser = read_duration)]
        seconds: i64,
        /// Call the restart off
        #[arg(long)]
        cancel: bool,
    },
    /// Show a line on every screen
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// What admins and moderators have done, newest first
    Audit {
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
        limit: u32,
    },
    /// Prometheus's text format
    Metrics,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct RunSelection {
    pub run: Option<i64>,
    /// Every run of this player
    #[arg(long, value_name = "NAME")]
    pub all: Option<String>,
}

/// The `SHA256:` in front may be left out.
fn parse_fingerprint(text: &str) -> Result<String, &'static str> {
    let hash = text.strip_prefix("SHA256:").unwrap_or(text);
    match format!("SHA256:{hash}").parse::<russh::keys::ssh_key::Fingerprint>() {
        Ok(fingerprint) => Ok(fingerprint.to_string()),
        Err(_) => Err(
            "give a whole fingerprint, as `admin players` or `ssh-keygen -lf KEY.pub` prints it",
        ),
    }
}
