//! Feeds the parser what real terminals send, and broken input.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;

fn events(packets: &[&[u8]]) -> Vec<TerminalEvent> {
    let mut parser = Parser::default();
    let mut events = Vec::new();
    for packet in packets {
        parser.feed(packet, &mut events);
    }
    parser.flush(&mut events);
    events
}

/// The events in `bytes` as text: presses in Vim's notation, pasted keys in parentheses, and all
/// else in square brackets.
fn read(bytes: &[u8]) -> String {
    events(&[bytes]).into_iter().map(describe).collect()
}

fn describe(event: TerminalEvent) -> String {
    match event {
        TerminalEvent::Key(typed) if typed.pasted => format!("({})", typed.key),
        TerminalEvent::Key(typed) | TerminalEvent::PhysicalKey(typed, _) => match typed.kind {
            KeyKind::Press => typed.key.to_string(),
            kind => format!("[{kind:?} {}]", typed.key),
        },
        TerminalEvent::Mouse(mouse) => format!(
            "[{:?} {} {}]",
            mouse.action,
            u8::from(mouse.secondary),
            mouse.at
        ),
        other => format!("[{other:?}]"),
    }
}

#[test]
fn plain_terminals() {
    assert_eq!(read(b"5j\r\n\t\x7f\x03"), "5j<Enter><Tab><BS><C-c>");
    assert_eq!(
        read(b"\x1b[A\x1bOB\x1b[1;5C\x1b[5~"),
        "<Up><Down><Right><PageUp>"
    );
    assert_eq!(read("é→".as_bytes()), "é→");
}

#[test]
fn esc_is_never_alt_and_swallows_nothing() {
    assert_eq!(
        read(b"\x1bj\x1b\x1b\x1b]a\x1bPb\x1b"),
        "<Esc>j<Esc><Esc><Esc>]a<Esc>Pb<Esc>"
    );
    assert_eq!(read(b"\x1b\x1b[A"), "<Esc><Up>");
}

#[test]
fn kitty_keys() {
    assert_eq!(
        read(b"\x1b[119u\x1b[119;1:2u\x1b[119;1:3u"),
        "w[Repeat w][Release w]"
    );
    assert_eq!(
        read(b"\x1b[1;1:3D\x1b[27u\x1b[99;5u"),
        "[Release <Left>]<Esc><C-c>"
    );
    assert_eq!(
        read(b"\x1b[119;65u\x1b[119:87;2u"),
        "ww",
        "Caps Lock and Shift change nothing"
    );
    assert_eq!(
        read(b"\x1b[122::119u\x1b[1094::119u"),
        "ww",
        "AZERTY and Russian layouts"
    );
    assert_eq!(read(b"\x1b[1089::99;5u\x1b[47:63;2u"), "<C-c>?");
    assert_eq!(read(b"\x1b[119;5:3u\x1b[57441;2u"), "[Release w]");
}

#[test]
fn keypads_give_digits_and_arrows() {
    assert_eq!(
        read(b"\x1bOt\x1bOq\x1bOp\x1bOk\x1bOM\x1b[3~"),
        "410+<Enter><Del>"
    );
    assert_eq!(
        read(b"\x1b[57417u\x1b[57420;1:3u\x1b[57400u"),
        "<Left>[Release <Down>]1"
    );
    assert_eq!(
        read(b"\x1b[122::119;5:3u"),
        "[Release w]",
        "AZERTY's z, let go under Ctrl"
    );
}

#[test]
fn odd_function_keys_are_nothing_and_swallow_nothing() {
    for sequence in [
        "[[A", "[[E", "OP", "O2P", "O1;2S", "Oa", "[23$", "[11^", "[a",
    ] {
        assert_eq!(
            read(format!("\x1b{sequence}j").as_bytes()),
            "j",
            "{sequence}"
        );
    }
}

#[test]
#[ignore = "needs infocmp and Debian's ncurses-term"]
fn no_key_in_terminfo_turns_into_letters() {
    let terminals = "xterm xterm-256color xterm-new vte gnome konsole kitty alacritty foot st rxvt rxvt-unicode Eterm \
        mlterm terminator iTerm2.app nsterm putty putty-vt100 mintty cygwin ms-terminal vscode teraterm screen tmux linux \
        vt100 vt220 ansi";
    let mut checked = 0;
    for terminal in terminals.split_whitespace() {
        let entry = std::process::Command::new("infocmp")
            .args(["-1", "-x", terminal])
            .output()
            .unwrap();
        assert!(entry.status.success(), "there is no {terminal}");
        let keys = str::from_utf8(&entry.stdout)
            .unwrap()
            .lines()
            .filter_map(|line| line.trim().strip_prefix('k')?.split_once("=\\E"));
        // Terminal.app sends Alt with an arrow as Alt-b or Alt-f, the very bytes of Esc and then that letter.
        let is_esc_and_letter = |sequence| terminal == "nsterm" && ["b,", "f,"].contains(&sequence);
        for (name, sequence) in keys {
            // `kmous` is only the start of a mouse report.
            if name == "mous" || is_esc_and_letter(sequence) {
                continue;
            }
            // infocmp ends each entry with a comma.

            let bytes = format!("\x1b{}", &sequence[..sequence.len() - 1])
                .replace("\\E", "\x1b")
                .replace("\\^", "^")
                .replace("^I", "\t");
            let is_letter = |event: &TerminalEvent| matches!(event, TerminalEvent::Key(KeyEvent { key: Key::Char(char), .. }) if char.is_alphabetic());
            assert!(
                !events(&[bytes.as_bytes()]).iter().any(is_letter),
                "{terminal}: k{name}={sequence}"
            );
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

#[test]
fn the_mouse_is_read_from_sgr_reports() {
    assert_eq!(
        read(b"\x1b[<0;3;2M\x1b[<34;4;2M\x1b[<0;4;2m\x1b[<65;1;1M\x1b[<35;9;9M\x1b[<0;99999;1M"),
        "[Press 0 (2, 1)][Drag 1 (3, 1)][Release 0 (3, 1)][WheelDown 1 (0, 0)]"
    );
}

#[test]
fn answers_are_never_keys() {
    assert_eq!(
        read(b"\x1b[24;80R\x1b[?15u\x1b[?1u\x1b[?62;4c\x1b[I\x1b[O"),
        "[ProbeReply][ReleaseSupport(true)][ReleaseSupport(false)][FocusLost]"
    );
}

#[test]
fn control_strings_are_never_keys() {
    for string in [
        "]11;rgb:2020/2828/3030\x1b\\",
        "]10;rgb:0/0/0\x07",
        "]lA title, é\x1b\\",
        "P>|XTerm(379)\x1b\\",
        "P1$r0m\x1b\\",
        "_Gi=1;OK\x1b\\",
        "^private\x1b\\",
        "Xtext\x1b\\",
    ] {
        assert_eq!(read(format!("k\x1b{string}j").as_bytes()), "kj", "{string}");
    }
    assert_eq!(read(b"\x1b]11;rgb:20"), "", "cut short");
}

#[test]
fn keys_that_start_like_a_control_string_are_kept_and_wait_no_longer_than_esc() {
    assert_eq!(read(b"\x1b^3w\x1b[A\x1bXu\r"), "<Esc>^3w<Up><Esc>Xu<Enter>");
    let mut parser = Parser::default();
    parser.feed(b"\x1b^w", &mut Vec::new());
    assert_eq!(parser.timeout(), Some(ESC_TIMEOUT));
}

#[test]
fn an_answer_that_stalls_after_its_opening_is_no_keys() {
    let after_stall = |rest: &[u8]| -> String {
        let mut parser = Parser::default();
        let mut events = Vec::new();
        parser.feed(b"\x1b]", &mut events);
        parser.flush(&mut events);
        assert_eq!(parser.timeout(), None);
        parser.feed(rest, &mut events);
        parser.flush(&mut events);
        events.into_iter().map(describe).collect()
    };
    assert_eq!(after_stall(b"11;rgb:2020/2828/3030\x1b\\j"), "j");
    assert_eq!(after_stall(b"4;1;rgb:0/0/0\x07j"), "j");
    assert_eq!(after_stall(b"j11;"), "j11;");
    assert_eq!(after_stall(b"12j;"), "12j;");
    assert_eq!(after_stall(b"5\x1b[A"), "5<Up>");
}

#[test]
fn a_control_string_without_an_end_is_bounded() {
    assert_eq!(read(b"\x1b]11;rgb\x03j"), "<C-c>j");
    let endless = [b"\x1b]", &[b'1'; 64 * 1024 - 1][..], b"j"].concat();
    assert_eq!(read(&endless), "j");
}

#[test]
fn the_mouse_is_read_from_old_reports() {
    assert_eq!(
        read(b"\x1b[M #\"\x1b[M@$\"\x1b[M#$\"\x1b[M\"\xc8!\x1b[M#\xc8!\x1b[M`!!\x1b[M \0!j"),
        "[Press 0 (2, 1)][Drag 0 (3, 1)][Release 0 (3, 1)]\
         [Press 1 (167, 0)][Release 1 (167, 0)][WheelUp 0 (0, 0)]j"
    );
}

#[test]
fn kitty_keys_with_alt_or_super_are_nothing_and_ctrl_bracket_is_esc() {
    assert_eq!(read(b"\x1b[119;3u\x1b[119;9u\x1b[99;7u\x1b[9;3u"), "");
    assert_eq!(read(b"\x1b[119;3:3u"), "[Release w]");
    assert_eq!(read(b"\x1b[91;5u\x1b[1093::91;5u"), "<Esc><Esc>");
}

#[test]
fn pasted_keys_are_marked() {
    assert_eq!(read(b"a\x1b[200~b\r\n\x1b[201~c"), "a(b)(<Enter>)c");
}

#[test]
fn a_paste_without_an_end_is_given_up() {
    let mut parser = Parser::default();
    let mut events = Vec::new();
    parser.feed(b"\x1b[200~", &mut events);
    assert!(parser.timeout().is_some());
    parser.flush(&mut events);
    parser.feed(b"\x03", &mut events);
    assert_eq!(
        events,
        [TerminalEvent::Key(KeyEvent::press(Key::Ctrl('c')))]
    );
}

#[test]
fn broken_input_is_dropped() {
    assert_eq!(read(b"\xff\xc3a\xe2\x82b\xc2\x9bc\xed\xa0\x80d"), "abcd");
    assert_eq!(read(&[b"\x1b[", &[b'1'; 100_000][..], b"Ax"].concat()), "x");
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn packets_may_end_anywhere(
        bytes in vec(prop_oneof![any::<u8>(), prop::sample::select(b"\x1b\x1b[[O012;:u~ARM]^\\".to_vec())], 0..200),
        cut in any::<prop::sample::Index>(),
    ) {
        let (head, tail) = bytes.split_at(cut.index(bytes.len() + 1));
        let whole = events(&[&bytes]);
        prop_assert_eq!(&events(&[head, tail]), &whole);
        let control = |event: &TerminalEvent| matches!(event, TerminalEvent::Key(KeyEvent { key: Key::Char(char), .. }) if char.is_control());
        prop_assert!(!whole.iter().any(control));
    }
}
