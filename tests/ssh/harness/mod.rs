//! Servers, players and terminals for the tests.

mod arcade;
mod player;
mod process;
mod solving;
mod terminal;

pub use arcade::Arcade;
pub use player::{Connection, Player};
pub use process::Process;
pub use terminal::{Terminal, Window};

use std::time::Duration;

/// No condition takes this long unless something is wrong.
pub const PATIENCE: Duration = Duration::from_secs(40);
/// Scripts type faster than anybody.
pub const ANY_SPEED: &str = "[limits]\nranked_keys_per_second = 0\n";

/// Tries until the condition gives something.
pub async fn until<T>(what: &str, mut condition: impl AsyncFnMut() -> Option<T>) -> T {
    let trying = async {
        loop {
            match condition().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, trying)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}

/// One field of each object in a JSON list.
pub fn column(list: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}

/// The emulator lacks `ESC D`, and moves down on a vertical tab.
pub fn for_vt100(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for at in 1..bytes.len() {
        if bytes[at - 1..=at] == *b"\x1bD" {
            bytes[at - 1..=at].copy_from_slice(b"\0\x0b");
        }
    }
    bytes
}

/// Seats the players at a new table, and gives its code.
pub async fn gather(game: &str, players: &[&Player]) -> (String, Vec<Terminal>) {
    let host = players[0].open(&format!("host {game}")).await;
    let code = host.word_after("localhost join ").await;
    let mut terminals = vec![host];
    for (seated, player) in players.iter().enumerate().skip(1) {
        terminals.push(player.open(&format!("join {code}")).await);
        terminals[seated].sees(&format!("{} of", seated + 1)).await;
    }
    (code, terminals)
}

/// Starts the round at a table, and waits out its countdown.
pub async fn begin(terminals: &[Terminal]) {
    for terminal in terminals {
        terminal.send(" ").await;
    }
    for terminal in terminals {
        terminal.sees("p leave").await;
        terminal.loses_sight_of("Get ready").await;
    }
}
