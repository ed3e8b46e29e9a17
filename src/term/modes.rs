//! The terminal modes that the arcade switches, and the questions that it asks.

/// The alternate screen, no cursor, bracketed paste.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h";
pub const LEAVE: &[u8] = b"\x1b[m\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// For a recording, which stays on the screen that it was played on.
pub const SIGN_OFF: &[u8] = b"\x1b[m\x1b[?25h\x1b[24;80H";
pub const HIDE_CURSOR: &[u8] = b"\x1b[?25l";

/// The kitty keyboard protocol with releases and physical keys. A link that drops in this mode leaves
/// the player's shell unusable, so it is on only during live play.
pub const RELEASES_ON: &[u8] = b"\x1b[>15u";
pub const RELEASES_OFF: &[u8] = b"\x1b[<u";
/// Switches the protocol on only for the question: some terminals have it, but without releases.
pub const ASK_RELEASES: &[u8] = b"\x1b[>15u\x1b[?u\x1b[<u";

pub const FOCUS_ON: &[u8] = b"\x1b[?1004h";
pub const FOCUS_OFF: &[u8] = b"\x1b[?1004l";

/// Asks where the cursor is. The answer proves that the terminal has shown all that came before.
pub const PROBE: &[u8] = b"\x1b[6n";
