//! Saves and replay frames that start with their format's version.

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Reads JSON of the format `known`. `noun` is for errors: "maze".
pub fn read_save<T: DeserializeOwned>(save: &str, known: u32, noun: &str) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let damaged = || format!("the saved {noun} is damaged");
    let Header { version } = serde_json::from_str(save).with_context(damaged)?;
    ensure!(
        version == known,
        "the saved {noun} is of format {version}, unknown to this release"
    );
    serde_json::from_str(save).with_context(damaged)
}

pub fn write_frame(frame: &impl Serialize, version: u8, out: &mut Vec<u8>) {
    out.push(version);
    postcard::to_io(frame, out).expect("a Vec takes any bytes");
}

pub fn read_frame<T: DeserializeOwned>(frame: &[u8], known: u8) -> anyhow::Result<T> {
    let (&version, bytes) = frame.split_first().context("the frame is empty")?;
    ensure!(
        version == known,
        "the frame is of format {version}, which this release does not know"
    );
    postcard::from_bytes(bytes).context("the frame is damaged")
}
