//! Servers, players and terminals for the tests.

mod arcade;
mod bots;
mod player;
mod process;
mod terminal;

pub use arcade::Arcade;
pub use player::{Connection, Player};
pub use process::Process;
pub use terminal::{CLEAR_SCREEN, CTRL_L, CTRL_U, Terminal, Window, for_vt100, paste};

use std::time::Duration;

/// Nothing that a test waits for takes this long, unless something is wrong.
pub const TIMEOUT: Duration = Duration::from_secs(40);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A config under which scripted wins rank, though scripts type faster than any person. It ends inside the `[limits]`
/// table, so more limits can be appended.
pub const NO_TYPING_LIMIT: &str = "[limits]\nranked_keys_per_second = 0\n";

/// Calls `attempt` until it gives a value. `what` completes the sentence "gave up waiting until …".
pub async fn poll<T>(what: &str, mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
    let polling = async {
        loop {
            if let Some(found) = attempt().await {
                return found;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    };
    tokio::time::timeout(TIMEOUT, polling)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}

/// Like [`poll`], for a condition that gives no value.
pub async fn wait_until(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    poll(what, async || condition().await.then_some(())).await;
}

/// One field of each object in a JSON list.
pub fn column(list: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    let rows = list.as_array().unwrap();
    rows.iter().map(|row| row[field].clone()).collect()
}

/// Reads text that has one JSON value on each line.
pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Seats the players at a new table, which the first of them hosts. Gives its code, and each player's terminal.
pub async fn seat_at_table(game: &str, players: &[&Player]) -> (String, Vec<Terminal>) {
    let host = players[0].open(&format!("host {game}")).await;
    let code = host.word_after("localhost join ").await;
    let mut terminals = vec![host];
    for player in &players[1..] {
        let terminal = player.open(&format!("join {code}")).await;
        let seats_taken = terminals.len() + 1;
        terminal.sees(&format!("{seats_taken} of")).await;
        terminals.push(terminal);
    }
    (code, terminals)
}

/// Starts the round at a table, and waits out its countdown.
pub async fn start_round(terminals: &[Terminal]) {
    for terminal in terminals {
        terminal.send(" ").await;
    }
    for terminal in terminals {
        terminal.sees("p leave").await;
        terminal.stops_seeing("Get ready").await;
    }
}
