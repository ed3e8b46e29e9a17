//! The settings file and its types.

use anyhow::{Context, ensure};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

mod listen;
mod lists;
mod members;
mod mistakes;
mod pasted;
#[cfg(test)]
mod tests;
mod text_file;
mod values;

pub use listen::read_listen_address;
pub use members::{MemberLine, Members};
pub use values::{Address, GameName, Network, StaffKey, TextLine, TimeSpan, Within, Zone};

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "listen::addresses")]
    pub listen: Vec<SocketAddr>,
    pub name: TextLine<40>,
    pub address: Option<Address>,
    pub motd: TextLine<200>,
    pub frame_rate: Within<10, 60>,
    #[serde(deserialize_with = "lists::one_or_many")]
    pub admins: Vec<StaffKey>,
    #[serde(deserialize_with = "lists::one_or_many")]
    pub moderators: Vec<StaffKey>,
    pub timezone: Zone,
    /// All, if it is not given.
    #[serde(deserialize_with = "lists::at_least_one")]
    pub games: Vec<GameName>,
    #[serde(deserialize_with = "lists::one_or_many")]
    pub reserved_names: Vec<TextLine<16>>,
    pub access: Access,
    pub limits: Limits,
    pub proxy: Proxy,
    pub metrics: MetricsConfig,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Access {
    /// `None` if the file does not state it.
    pub who: Option<Who>,
    pub members_file: Option<PathBuf>,
    /// What somebody who is not a member is told to do.
    pub how_to_ask: TextLine<200>,
    /// What `members_file` held when the config was loaded.
    #[serde(skip)]
    pub members: Members,
}

impl Access {
    pub fn who(&self) -> Who {
        self.who.unwrap_or_default()
    }

    pub fn is_private(&self) -> bool {
        self.who() == Who::Members
    }

    /// For data that has been private. A config that was emptied, or replaced by the package's, must not open it.
    pub fn check_is_stated(&self) -> anyhow::Result<()> {
        ensure!(
            self.who.is_some(),
            "this arcade has been private, and the config does not state access.who; \
             set it to \"members\", or to \"everyone\" to open the arcade"
        );
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Who {
    #[default]
    Everyone,
    Keys,
    Members,
}

impl TryFrom<String> for Who {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match word.as_str() {
            "everyone" => Ok(Self::Everyone),
            "keys" => Ok(Self::Keys),
            "members" => Ok(Self::Members),
            _ => Err(format!(
                "must be \"everyone\", \"keys\" or \"members\", not {word:?}"
            )),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Staff {
    Moderator,
    Admin,
}

type Count = Within<1, 1_000_000>;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub connections: Count,
    pub connections_per_address: Count,
    pub pending_logins: Count,
    pub login_seconds: TimeSpan<1>,
    pub idle_minutes: TimeSpan<60>,
    pub stalled_seconds: TimeSpan<1>,
    pub keepalive_seconds: TimeSpan<1>,
    #[serde(deserialize_with = "lists::one_or_many")]
    pub exempt: Vec<Network>,
    pub connections_per_minute: Count,
    pub profiles_per_hour: Count,
    pub commands_per_minute: Count,
    pub guesses_per_hour: Count,
    pub channels_per_connection: Within<1, 100>,
    pub input_bytes_per_second: Within<1024, 100_000_000>,
    pub command_bytes: Within<128, 16_384>,
    pub ranked_keys_per_second: Within<0, 1000>,
    pub tables_per_player: Within<1, 100>,
    pub rejoin_seconds: TimeSpan<1>,
    pub unplayed_profile_days: TimeSpan<86_400>,
    pub replay_megabytes: Within<0, 1_000_000>,
    pub answer_megabytes: Count,
    pub answer_megabytes_per_address: Count,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Proxy {
    #[serde(deserialize_with = "lists::one_or_many")]
    pub trusted: Vec<Network>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MetricsConfig {
    pub file: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: vec![(Ipv4Addr::LOCALHOST, 2222).into()],
            name: TextLine("SSH Arcade".into()),
            address: None,
            motd: TextLine(String::new()),
            frame_rate: Within(30),
            admins: Vec::new(),
            moderators: Vec::new(),
            timezone: Zone::default(),
            games: Vec::new(),
            reserved_names: Vec::new(),
            access: Access::default(),
            limits: Limits::default(),
            proxy: Proxy::default(),
            metrics: MetricsConfig::default(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let loopback = [
            IpNet::new_assert(IpAddr::from([127, 0, 0, 0]), 8),
            IpAddr::from(std::net::Ipv6Addr::LOCALHOST).into(),
        ];
        Self {
            connections: Within(4000),
            connections_per_address: Within(32),
            pending_logins: Within(512),
            login_seconds: TimeSpan::of(20),
            idle_minutes: TimeSpan::of(30),
            stalled_seconds: TimeSpan::of(60),
            keepalive_seconds: TimeSpan::of(60),
            exempt: loopback.map(Network).into(),
            connections_per_minute: Within(120),
            profiles_per_hour: Within(60),
            commands_per_minute: Within(240),
            guesses_per_hour: Within(20),
            channels_per_connection: Within(10),
            input_bytes_per_second: Within(131_072),
            command_bytes: Within(4096),
            ranked_keys_per_second: Within(15),
            tables_per_player: Within(2),
            rejoin_seconds: TimeSpan::of(120),
            unplayed_profile_days: TimeSpan::of(30),
            replay_megabytes: Within(256),
            answer_megabytes: Within(48),
            answer_megabytes_per_address: Within(20),
        }
    }
}

impl Config {
    /// Reads the members file too. A relative path to it starts at the config's folder.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut config = text_file::decode(&bytes)
            .and_then(|text| Self::parse(&text))
            .with_context(|| path.display().to_string())?;
        if let Some(file) = &config.access.members_file {
            config.access.members = Members::load(&path.with_file_name("").join(file))?;
        }
        Ok(config)
    }

    /// An error names the line and the key.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let text = text_file::plain_lines(text);
        mistakes::check_is_readable(&text)?;
        toml::from_str(&text).map_err(|error| mistakes::explain(&error, &text))
    }

    /// What is allowed, but is unlikely to be meant.
    pub fn warning(&self) -> Option<&'static str> {
        let is_private = self.access.is_private();
        let has_members_file = self.access.members_file.is_some();
        if has_members_file && !is_private {
            return Some("access.members_file keeps nobody out until access.who is \"members\"");
        }
        if is_private && !has_members_file && self.admins.is_empty() {
            return Some(
                "access.who is \"members\", but there is no members_file and no admin to invite any",
            );
        }
        None
    }

    pub fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.frame_rate.0
    }

    pub fn staff(&self, fingerprint: &str) -> Option<Staff> {
        let is_among = |keys: &[StaffKey]| keys.iter().any(|key| key.fingerprint == fingerprint);
        if is_among(&self.admins) {
            return Some(Staff::Admin);
        }
        if is_among(&self.moderators) {
            return Some(Staff::Moderator);
        }
        None
    }

    pub fn offers(&self, game: &str) -> bool {
        self.games.is_empty() || self.games.iter().any(|offered| offered.0 == game)
    }
}
