//! The escape sequences that switch a terminal's modes, and that query it.

/// Starts a session: the alternate screen, a hidden cursor, and bracketed paste.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h";
/// Undoes [`ENTER`]. It first moves below the last line, in case the terminal has no alternate
/// screen and keeps showing the last frame.
pub const LEAVE: &[u8] = b"\x1b[m\x1b[999H\r\n\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// Ends a recording. Its last frame stays on the screen, with the cursor shown in the corner.
pub const END_RECORDING: &[u8] = b"\x1b[m\x1b[?25h\x1b[24;80H";
pub const HIDE_CURSOR: &[u8] = b"\x1b[?25l";

/// Turns on the kitty keyboard protocol, which reports key releases and physical keys. If the
/// connection drops in this mode the player's shell is unusable, so it is on only during live play.
pub const RELEASES_ON: &[u8] = b"\x1b[>15u";
pub const RELEASES_OFF: &[u8] = b"\x1b[<u";
/// Asks whether the terminal reports key releases. Some have the kitty protocol without releases, so
/// this turns the protocol on, asks which of its flags took effect, and turns it off again.
pub const ASK_RELEASES: &[u8] = b"\x1b[>15u\x1b[?u\x1b[<u";

/// Reports buttons and drags, in the SGR format. Plain movement is left out, because its reports
/// would flood the player's shell after a dropped connection.
pub const MOUSE_ON: &[u8] = b"\x1b[?1002h\x1b[?1006h";
pub const MOUSE_OFF: &[u8] = b"\x1b[?1002l\x1b[?1006l";

pub const FOCUS_ON: &[u8] = b"\x1b[?1004h";
pub const FOCUS_OFF: &[u8] = b"\x1b[?1004l";

/// Asks where the cursor is. The position is of no interest: the reply proves that the terminal has
/// processed all that was sent before, so the time to it measures the lag.
pub const PROBE: &[u8] = b"\x1b[6n";

/// Writes ASCII `text` over the last line, whatever is on the screen.
pub fn status_line(text: &str) -> Vec<u8> {
    format!("\x1b[m\x1b[999H\x1b[2K\x1b[7m{text}\x1b[m").into_bytes()
}
