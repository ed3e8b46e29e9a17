//! What reaches a player who is looking elsewhere: the window's title, the bell and desktop notifications.

use super::Glyphs;

pub const BELL: &[u8] = b"\x07";
/// Has the terminal keep the title that it has, on a stack of its own.
pub const PUSH_TITLE: &[u8] = b"\x1b[22;2t";
pub const POP_TITLE: &[u8] = b"\x1b[23;2t";

const MAX_TEXT_CHARS: usize = 120;

/// An empty title gives most terminals their default one.
pub fn title(text: &str, glyphs: Glyphs) -> Vec<u8> {
    control_string("2;", text, glyphs)
}

/// A desktop notification, which a terminal that has none ignores. Some terminals read a number at the start of this
/// sequence as a command, so it starts with a word of ours and never with `text`.
pub fn notification(text: &str, glyphs: Glyphs) -> Vec<u8> {
    control_string("9;Arcade: ", text, glyphs)
}

/// A control character could end the string early and start another sequence, so `text` loses them all.
fn control_string(head: &str, text: &str, glyphs: Glyphs) -> Vec<u8> {
    let text: String = text
        .chars()
        .filter(|char| !char.is_control())
        .map(|char| glyphs.fit(char))
        .take(MAX_TEXT_CHARS)
        .collect();
    format!("\x1b]{head}{text}\x1b\\").into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let text = "4;a\x07\x1b\\\u{9c}\n\x18é";
        assert_eq!(
            title(text, Glyphs::Unicode),
            "\x1b]2;4;a\\é\x1b\\".as_bytes()
        );
        assert_eq!(
            notification(text, Glyphs::Ascii),
            b"\x1b]9;Arcade: 4;a\\?\x1b\\"
        );
    }

    #[test]
    fn long_text_is_cut() {
        let title_of = |length| title(&"x".repeat(length), Glyphs::Unicode);
        assert_eq!(title_of(5000), title_of(MAX_TEXT_CHARS));
    }
}
