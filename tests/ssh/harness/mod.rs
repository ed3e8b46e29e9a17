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
pub const PATIENCE: Duration = Duration::from_secs(90);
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
    tokio::time::timeout(PATIENCE, trying).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}

/// One field of each object in a JSON list.
pub fn column(list: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}
