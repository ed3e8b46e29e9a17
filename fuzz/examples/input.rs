//! A terminal's bytes give the same keys however they are cut into packets, and no key is a control character.
#![no_main]

use ssh_arcade::term::{Key, KeyEvent, Parser, TerminalEvent};

/// Parses `bytes` in packets of `packet_size`, and checks that the parser then still reads a plain key.
fn read(bytes: &[u8], packet_size: usize) -> Vec<TerminalEvent> {
    let mut parser = Parser::default();
    let mut events = Vec::new();
    for packet in bytes.chunks(packet_size) {
        parser.feed(packet, &mut events);
    }
    parser.flush(&mut events);
    assert_eq!(parser.timeout(), None);

    let mut after = Vec::new();
    parser.feed(b"j", &mut after);
    assert_eq!(
        after,
        [TerminalEvent::Key(KeyEvent::press(Key::Char('j')))],
        "the parser is stuck"
    );
    events
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let events = read(bytes, usize::MAX);
    let small_packet_size = 1 + bytes.len() % 7;
    assert_eq!(events, read(bytes, small_packet_size));
    assert!(events.len() <= bytes.len());
    for event in events {
        if let TerminalEvent::Key(KeyEvent {
            key: Key::Char(char) | Key::Ctrl(char),
            ..
        }) = event
        {
            assert!(!char.is_control(), "{event:?}");
        }
    }
});
