//! An address to listen on, as the config and `--listen` give it.

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};

/// A port alone means all interfaces to some servers and loopback to others. A wrong guess would open an arcade to
/// the world, so it is refused with both forms.
pub fn read_listen_address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(address) = text.parse() {
        return Ok(address);
    }
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let port = port.parse::<u16>().ok();
    if let Some(port) = port
        && host.eq_ignore_ascii_case("localhost")
    {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let port = port.unwrap_or(2222);
    Err(format!(
        "{text:?} is not an IP address with a port; \
         write \"127.0.0.1:{port}\" for this machine alone, or \"[::]:{port}\" to let others in"
    ))
}

struct ListenAddress(SocketAddr);

impl<'de> Deserialize<'de> for ListenAddress {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AddressVisitor).map(Self)
    }
}

struct AddressVisitor;

impl Visitor<'_> for AddressVisitor {
    type Value = SocketAddr;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an address with a port")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<SocketAddr, E> {
        read_listen_address(text).map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, port: i64) -> Result<SocketAddr, E> {
        self.visit_str(&port.to_string())
    }
}

pub(super) fn addresses<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<SocketAddr>, D::Error> {
    let addresses: Vec<ListenAddress> = super::lists::at_least_one(from)?;
    Ok(addresses.into_iter().map(|address| address.0).collect())
}
