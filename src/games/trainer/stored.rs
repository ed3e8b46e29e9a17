//! Saves and replay frames that start with their format's version.

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Reads a JSON save, and refuses any version but `known`. `noun` names what was saved, for errors: "maze".
pub fn read_save<T: DeserializeOwned>(save: &str, known: u32, noun: &str) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    // The version is read alone first, so that a newer format is not reported as damage.
    let damaged = || format!("the saved {noun} is damaged");
    let Header { version } = serde_json::from_str(save).with_context(damaged)?;
    ensure!(
        version == known,
        "the saved {noun} is of format {version}, unknown to this release"
    );
    serde_json::from_str(save).with_context(damaged)
}

/// Appends one byte of version, and then the frame in postcard.
pub fn write_frame(frame: &impl Serialize, version: u8, out: &mut Vec<u8>) {
    out.push(version);
    postcard::to_io(frame, out).expect("a Vec takes any bytes");
}

/// Reads what [`write_frame`] wrote, and refuses any version but `known`.
pub fn read_frame<T: DeserializeOwned>(frame: &[u8], known: u8) -> anyhow::Result<T> {
    let (&version, bytes) = frame.split_first().context("the frame is empty")?;
    ensure!(
        version == known,
        "the frame is of format {version}, which this release does not know"
    );
    postcard::from_bytes(bytes).context("the frame is damaged")
}
