//! What is seen at one moment: all that the view draws, and one frame of a replay.
//!
//! Live play and replays are both drawn from a [`DungeonFrame`], so a replay needs no rules and outlives them.

mod captions;
mod capture;
mod format;
mod format_v1;
pub mod hue;

use anyhow::{Context, bail};
pub use format::*;
pub use hue::HueCode;

const VERSION: u8 = 2;

/// A stored layer is padded to this many entries, in the order of [`DrawLayer`]. A replay stores the bytes that
/// differ from the frame before, so without padding one new shot would shift, and so change, every byte after it.
const MIN_LAYER_LENGTHS: [usize; 7] = [16, 40, 4, 24, 16, 24, 64];

impl DungeonFrame {
    pub fn write(mut self, out: &mut Vec<u8>) {
        for (layer, min_length) in self.layers.iter_mut().zip(MIN_LAYER_LENGTHS) {
            if layer.len() < min_length {
                layer.resize(min_length, Drawable::default());
            }
        }
        out.push(VERSION);
        postcard::to_io(&self, out).expect("plain data can always be written to a vector");
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let (&version, body) = bytes.split_first().context("the frame is empty")?;
        let frame = match version {
            1 => format_v1::read(body),
            VERSION => postcard::from_bytes(body),
            _ => bail!("the frame is of format {version}, which this release does not know"),
        };
        frame.context("the frame is damaged")
    }
}
