//! The terminal modes that the arcade switches, and the questions that it asks.

/// The alternate screen, no cursor, bracketed paste.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h";
/// It ends the last line first, for a terminal that has no alternate screen to leave.
pub const LEAVE: &[u8] = b"\x1b[m\x1b[999H\r\n\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// For a recording, which stays on the screen that it was played on.
pub const SIGN_OFF: &[u8] = b"\x1b[m\x1b[?25h\x1b[24;80H";
pub const HIDE_CURSOR: &[u8] = b"\x1b[?25l";

/// The kitty keyboard protocol with releases and physical keys. A link that drops in this mode leaves
/// the player's shell unusable, so it is on only during live play.
pub const RELEASES_ON: &[u8] = b"\x1b[>15u";
pub const RELEASES_OFF: &[u8] = b"\x1b[<u";
/// Switches the protocol on only for the question: some terminals have it, but without releases.
pub const ASK_RELEASES: &[u8] = b"\x1b[>15u\x1b[?u\x1b[<u";

/// Buttons and drags, as SGR reports. Every movement would flood a shell after a dropped link.
pub const MOUSE_ON: &[u8] = b"\x1b[?1002h\x1b[?1006h";
pub const MOUSE_OFF: &[u8] = b"\x1b[?1002l\x1b[?1006l";

pub const FOCUS_ON: &[u8] = b"\x1b[?1004h";
pub const FOCUS_OFF: &[u8] = b"\x1b[?1004l";

/// Asks where the cursor is. The answer proves that the terminal has shown all that came before.
pub const PROBE: &[u8] = b"\x1b[6n";

/// Writes ASCII `text` over the last line, whatever is on the screen.
pub fn status_line(text: &str) -> Vec<u8> {
    format!("\x1b[m\x1b[999H\x1b[2K\x1b[7m{text}\x1b[m").into_bytes()
}
