//! The host that the lines for friends name, where the config has no `address`.

use std::net::IpAddr;

pub(super) fn default_host(listening: IpAddr) -> String {
    let system = rustix::system::uname();
    host_for(listening, &system.nodename().to_string_lossy())
}

fn host_for(listening: IpAddr, machine_name: &str) -> String {
    if listening.is_loopback() {
        return "localhost".into();
    }
    if !listening.is_unspecified() {
        return listening.to_string();
    }
    if !is_host_name(machine_name) {
        return "localhost".into();
    }
    machine_name.into()
}

/// The kernel takes any text as a name, and says `(none)` where none was set.
fn is_host_name(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    name.starts_with(|first: char| first.is_ascii_alphanumeric()) && name.chars().all(is_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arcade_on_all_interfaces_goes_by_the_machines_name() {
        for (listening, machine_name, host) in [
            ("0.0.0.0", "games.example.com", "games.example.com"),
            ("::", "attic", "attic"),
            ("::", "(none)", "localhost"),
            ("::", "", "localhost"),
            ("127.0.0.1", "attic", "localhost"),
            ("192.0.2.7", "attic", "192.0.2.7"),
        ] {
            assert_eq!(host_for(listening.parse().unwrap(), machine_name), host);
        }
    }
}
