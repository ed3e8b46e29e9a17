//! What is seen at one moment: all that the view draws, and one frame of a replay.

mod captions;
mod first;
mod format;
mod look;

use anyhow::{Context, bail};
pub use format::*;

const VERSION: u8 = 2;
/// A frame keeps this much room for each layer, so that one's growth does not shift the others.
const LAYER_ROOM: [usize; 7] = [16, 40, 4, 24, 16, 24, 64];

impl DungeonFrame {
    pub fn write(mut self, out: &mut Vec<u8>) {
        for (layer, room) in self.layers.iter_mut().zip(LAYER_ROOM) {
            layer.resize(room.max(layer.len()), Thing::default());
        }
        out.push(VERSION);
        postcard::to_io(&self, out).expect("plain data can always be written to a vector");
    }

    pub fn read(frame: &[u8]) -> anyhow::Result<Self> {
        let read = match frame.split_first().context("the frame is empty")? {
            (1, rest) => first::read(rest),
            (&VERSION, rest) => postcard::from_bytes(rest),
            (version, _) => {
                bail!("the frame is of format {version}, which this release does not know")
            }
        };
        read.context("the frame is damaged")
    }
}
