//! Tells a control string, such as a terminal's answer about its colours, from keys that start the same way.
//!
//! A control string is Esc, one of `] P _ ^ X`, any text, and `ESC \` or BEL. A player can type Esc and then `^` too.
//! So the bytes are held back until they are known to be a string, and are read as keys if no end comes.
//!
//! A slow link can stall an answer right after its `ESC ]`. Alt-] is no key of ours, so those two bytes are dropped.
//! What comes next, however late, is the rest of the answer if it starts with a number and `;`.

/// Nobody types more bytes than this without a pause.
const MAX_HELD_BYTES: usize = 64;
/// A string that has not ended by then is given up.
const MAX_STRING_BYTES: usize = 64 * 1024;

#[derive(Debug, Default)]
pub(super) struct ControlString {
    /// The first bytes after the Esc.
    held: Vec<u8>,
    length: usize,
    /// Its `ESC ]` came before a stall, and is not in `held`.
    is_resumed: bool,
}

impl ControlString {
    pub fn resumed() -> Self {
        Self {
            is_resumed: true,
            ..Self::default()
        }
    }

    /// Whether nothing has come but `ESC ]`.
    pub fn is_bare_opening(&self) -> bool {
        self.held == b"]"
    }

    pub fn push(&mut self, byte: u8) {
        self.length += 1;
        if self.held.len() < MAX_HELD_BYTES {
            self.held.push(byte);
        }
    }

    pub fn is_full(&self) -> bool {
        self.length >= MAX_STRING_BYTES
    }

    /// False once it starts as terminals' answers do, or is too long to have been typed.
    pub fn may_be_keys(&self) -> bool {
        !self.is_answer() && self.length <= MAX_HELD_BYTES
    }

    fn is_answer(&self) -> bool {
        if self.is_resumed {
            let after_number = self.held.iter().find(|byte| !byte.is_ascii_digit());
            return after_number == Some(&b';');
        }
        matches!(
            self.held[..],
            [b']', b'0'..=b'9', ..] | [b'P', b'0'..=b'9' | b'>' | b'!', ..] | [b'_', b'G', ..]
        )
    }

    /// Whether an Esc came right before the bytes that are held.
    pub fn follows_esc(&self) -> bool {
        !self.is_resumed
    }

    /// For a string without an end: the bytes after the Esc, if they are to be read as keys.
    pub fn into_keys(self) -> Option<Vec<u8>> {
        self.may_be_keys().then_some(self.held)
    }
}
