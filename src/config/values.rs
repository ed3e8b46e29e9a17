//! Values of the settings file that check themselves as they are read.

use super::pasted::{holds_two_keys, why_not_a_key};
use ipnet::IpNet;
use jiff::tz::{TimeZone, TimeZoneDatabase};
use russh::keys::{HashAlg, PublicKey};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;
use std::net::IpAddr;
use std::num::NonZeroU16;
use std::str::FromStr;
use std::time::Duration;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const MIN: u32, const MAX: u32>(pub u32);

impl<const MIN: u32, const MAX: u32> Within<MIN, MAX> {
    pub fn count(self) -> usize {
        self.0 as usize
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<i64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        match u32::try_from(value) {
            Ok(value) if (MIN..=MAX).contains(&value) => Ok(Self(value)),
            _ => Err(format!("must be from {MIN} to {MAX}, not {value}")),
        }
    }
}

/// A time, written as a number of `UNIT` seconds. Fractions are allowed.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct TimeSpan<const UNIT: u64>(pub Duration);

impl<const UNIT: u64> TimeSpan<UNIT> {
    pub(super) fn of(units: u64) -> Self {
        Self(Duration::from_secs(units * UNIT))
    }
}

impl<const UNIT: u64> TryFrom<f64> for TimeSpan<UNIT> {
    type Error = String;

    fn try_from(units: f64) -> Result<Self, String> {
        const TEN_YEARS: f64 = 3650.0 * 86_400.0;
        let seconds = units * UNIT as f64;
        if (0.001..=TEN_YEARS).contains(&seconds) {
            Ok(Self(Duration::from_secs_f64(seconds)))
        } else {
            Err(format!(
                "must be more than 0 and at most ten years, not {units}"
            ))
        }
    }
}

/// Text that is safe to show.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct TextLine<const MAX: usize>(pub String);

impl<const MAX: usize> TryFrom<String> for TextLine<MAX> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.chars().count() > MAX || text.contains(char::is_control) {
            return Err(format!(
                "must be one line of at most {MAX} characters, without control characters"
            ));
        }
        Ok(Self(text))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(pub TimeZone);

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        find_zone(jiff::tz::db(), &name)
            .map(Self)
            .map_err(|_| format!("not a time zone such as Europe/Paris: {name:?}"))
    }
}

/// The system's zones come first, since they get updates. They may lack a name, as Debian 13's lack `US/Eastern`.
pub(super) fn find_zone(system: &TimeZoneDatabase, name: &str) -> Result<TimeZone, jiff::Error> {
    system
        .get(name)
        .or_else(|_| TimeZoneDatabase::bundled().get(name))
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(pub GameId);

type GameId = &'static str;

impl TryFrom<String> for GameName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> anyhow::Result<Self> {
        Ok(Self(
            crate::game::find_game(crate::games::GAMES, &name)?
                .spec()
                .name,
        ))
    }
}

/// An address, or a block of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network(pub IpNet);

impl Network {
    /// The addresses that count as one client: an IPv4 address, or an IPv6 /64.
    pub fn of_client(address: IpAddr) -> Self {
        let address = address.to_canonical();
        let prefix_length = if address.is_ipv4() { 32 } else { 64 };
        Self(IpNet::new_assert(address, prefix_length).trunc())
    }

    /// Reads a block as sshd does, for which `192.0.2.9/24` is a mistake: it may mean one address or 256.
    pub fn parse_exact(text: &str) -> Result<Self, String> {
        let network: Self = text.parse()?;
        if text
            .parse::<IpNet>()
            .is_ok_and(|written| written != network.0)
        {
            return Err(format!(
                "{text} has bits set beyond its length; write {}, or the address alone",
                network.0
            ));
        }
        Ok(network)
    }

    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }

    pub fn any_contains(networks: &[Self], address: IpAddr) -> bool {
        networks.iter().any(|network| network.contains(address))
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(block) = text.parse::<IpNet>() {
            return Ok(Self(block.trunc()));
        }
        if let Ok(address) = text.parse::<IpAddr>() {
            return Ok(Self(address.to_canonical().into()));
        }
        Err(format!(
            "not an address or a block such as 192.0.2.0/24: {text:?}"
        ))
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_str(FromStrVisitor(PhantomData))
    }
}

#[derive(Clone, Debug)]
pub struct StaffKey {
    pub fingerprint: String,
}

impl<'de> Deserialize<'de> for StaffKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_str(FromStrVisitor(PhantomData))
    }
}

impl FromStr for StaffKey {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let key = PublicKey::from_openssh(line.trim()).map_err(|_| why_not_a_key(line))?;
        if holds_two_keys(line) {
            return Err("this holds two keys; put each in quotes of its own".into());
        }
        let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
        Ok(Self { fingerprint })
    }
}

/// Where players reach the arcade: `host`, `host:port` or `[v6]:port`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Address {
    pub host: String,
    pub port: Option<u16>,
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let wrong = || format!("not a host or host:port: {text:?}");
        let mut host = text.as_str();
        let mut port = None;
        // The colons of a bare IPv6 address set off no port.
        let is_bare_address = text.parse::<IpAddr>().is_ok() || text.ends_with(']');
        if !is_bare_address && let Some((before, after)) = text.rsplit_once(':') {
            let number: NonZeroU16 = after.parse().map_err(|_| wrong())?;
            host = before;
            port = Some(number.get());
        }
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let is_name = host.starts_with(|char: char| char.is_ascii_alphanumeric())
            && host
                .chars()
                .all(|char| char.is_ascii_alphanumeric() || "-._@".contains(char));
        if host.len() > 253 || !(is_name || host.parse::<IpAddr>().is_ok()) {
            return Err(wrong());
        }
        Ok(Self {
            host: host.into(),
            port,
        })
    }
}

/// Parses a string while it is being read, so that an error points at it and not at the list around it.
struct FromStrVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err = String>> Visitor<'_> for FromStrVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_with_and_without_ports() {
        for (text, host, port) in [
            ("play.example.com", "play.example.com", None),
            ("play.example.com:22", "play.example.com", Some(22)),
            ("2001:db8::1", "2001:db8::1", None),
            ("[2001:db8::1]:2222", "2001:db8::1", Some(2222)),
        ] {
            assert_eq!(
                Address::try_from(text.to_string()),
                Ok(Address {
                    host: host.into(),
                    port
                })
            );
        }
    }

    #[test]
    fn ipv6_clients_count_by_their_64_and_mapped_ones_as_ipv4() {
        let client = |text: &str| Network::of_client(text.parse().unwrap()).0.to_string();
        assert_eq!(client("2001:db8:0:1:2:3:4:5"), "2001:db8:0:1::/64");
        assert_eq!(client("::ffff:192.0.2.7"), "192.0.2.7/32");
    }
}
