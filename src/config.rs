//! The settings file and its types.

use anyhow::{Context, ensure};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

mod members;
mod mistakes;
mod pasted;
mod values;

pub use members::{MemberLine, Members};
pub use values::{Address, GameName, Network, StaffKey, TextLine, TimeSpan, Within, Zone};

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "values::at_least_one")]
    pub listen: Vec<SocketAddr>,
    pub name: TextLine<40>,
    pub address: Option<Address>,
    pub motd: TextLine<200>,
    pub frame_rate: Within<10, 60>,
    pub admins: Vec<StaffKey>,
    pub moderators: Vec<StaffKey>,
    pub timezone: Zone,
    /// All, if it is not given.
    #[serde(deserialize_with = "values::at_least_one")]
    pub games: Vec<GameName>,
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
#[serde(rename_all = "lowercase")]
pub enum Who {
    #[default]
    Everyone,
    Keys,
    Members,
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
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !is_garbled,
            "cannot read {}: save it as UTF-8",
            path.display()
        );
        let mut config = Self::parse(&text).with_context(|| path.display().to_string())?;
        if let Some(file) = &config.access.members_file {
            config.access.members = Members::load(&path.with_file_name("").join(file))?;
        }
        Ok(config)
    }

    /// An error names the line and the key.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        toml::from_str(text).map_err(|error| mistakes::explain(&error, text))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_that_the_system_lacks_comes_from_the_bundled_ones() {
        let system = jiff::tz::TimeZoneDatabase::none();
        let zone = values::find_zone(&system, "US/Eastern").unwrap();
        assert_eq!(
            zone.to_offset(jiff::Timestamp::UNIX_EPOCH),
            jiff::tz::offset(-5)
        );
        assert!(values::find_zone(&system, "US/Nowhere").is_err());
    }

    const KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILM+rvN+ot98qgEN796jTiQfZfG1KaT0PtFDJ/XFSqti";

    fn error(text: &str) -> String {
        Config::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn files_from_windows_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let config = "\u{feff}name = 'Café'\r\naccess.members_file = 'members'\r\n";
        let members = format!("\u{feff}{KEY} ada\r\n");
        let encodings: [fn(&str) -> Vec<u8>; 2] = [
            |text| text.into(),
            |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for encode in encodings {
            std::fs::write(folder.path().join("config"), encode(config)).unwrap();
            std::fs::write(folder.path().join("members"), encode(&members)).unwrap();
            let config = Config::load(&folder.path().join("config")).unwrap();
            assert_eq!(
                (
                    config.name.0.as_str(),
                    config.access.members.lines().count()
                ),
                ("Café", 1)
            );
        }
    }

    #[test]
    fn a_members_file_that_is_not_used_is_pointed_out() {
        let warning = |who| {
            Config::parse(&format!(
                "access.who = {who:?}\naccess.members_file = \"members\""
            ))
            .unwrap()
            .warning()
        };
        assert_eq!(
            ["everyone", "keys", "members"].map(|who| warning(who).is_some()),
            [true, true, false]
        );
    }

    #[test]
    fn two_keys_in_one_entry_are_refused() {
        let joined = error(&format!("admins = ['{KEY} a, {KEY} b']"));
        assert!(joined.starts_with("line 1, key `admins`: this holds two keys"));
        let apart = Config::parse(&format!("admins = ['{KEY} a', '{KEY} b']"));
        assert_eq!(apart.unwrap().admins.len(), 2);
    }

    #[test]
    fn a_file_in_another_encoding_is_told_apart() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"name = 'Caf\xe9'").unwrap();
        assert!(
            Config::load(file.path())
                .unwrap_err()
                .to_string()
                .ends_with("save it as UTF-8")
        );
    }

    #[test]
    fn mistakes_name_their_line_and_key() {
        for (text, start) in [
            (
                "name = \"x\"\nframe_rate = 99",
                "line 2, key `frame_rate`: must be from 10 to 60",
            ),
            (
                "\n[limits]\nconections = 5",
                "line 3, key `conections`: unknown field",
            ),
            (
                "[metrics]\nname = \"x\"",
                "line 2, key `name`: this belongs above the first [table] line",
            ),
            (
                "[metrics]\naccess.who = \"keys\"",
                "line 2, key `access.who`: this belongs above",
            ),
            (
                "limits.conections = 5",
                "line 1, key `limits.conections`: unknown field",
            ),
            ("[limts]", "line 1, key `limts`: unknown field"),
            (
                "admins = [\n  \"ssh-ed25519 nonsense=\",\n]",
                "line 2, key `admins`: not a public key",
            ),
            (
                "[limits]\nexempt = [\"10.0.0.0/33\"]",
                "line 2, key `exempt`: not an address",
            ),
            (
                "[limits]\nlogin_seconds = -1",
                "line 2, key `login_seconds`: must be more than 0",
            ),
            ("listen = [\"2222\"]", "line 1, key `listen`"),
            ("listen = []", "line 1, key `listen`: needs at least one"),
            (
                "motd = \"\\u001b[2J\"",
                "line 1, key `motd`: must be one line",
            ),
            (
                r#"admins = ["KEY DOM\user@pc"]"#,
                "line 1, key `admins`: text with a backslash goes in",
            ),
            (
                r#"admins = ["KEY DOM\sam@pc"]"#,
                "line 1, key `admins`: text with a backslash goes in",
            ),
            ("name = unquoted", "line 1, key `name`"),
            ("address = \"a b\"", "line 1, key `address`"),
            (
                "timezone = \"Mars/Olympus\"",
                "line 1, key `timezone`: not a time zone",
            ),
            (
                "games = [\"chess\"]",
                "line 1, key `games`: there is no game",
            ),
            (
                "\"\\u001b[2J\\nFAKE\" = 1",
                "line 1: unknown field `\\u{1b}[2J\\nFAKE`",
            ),
        ] {
            assert!(
                error(text).starts_with(start),
                "{text:?} gave {:?}",
                error(text)
            );
        }
    }
}
