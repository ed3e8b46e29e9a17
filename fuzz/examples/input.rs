//! A terminal's bytes give the same keys however they are cut into packets, and no key is a control character.
#![no_main]

use ssh_arcade::term::{Event, Key, KeyEvent, Parser};

/// Parses `bytes` in packets of `packet_size`, and checks that the parser then still reads a plain key.
fn read(bytes: &[u8], packet_size: usize) -> Vec<Event> {
    let mut parser = Parser::default();
    let mut events = Vec::new();
    for packet in bytes.chunks(packet_size) {
        parser.feed(packet, &mut events);
    }
    parser.give_up(&mut events);
    assert_eq!(parser.patience(), None);

    let mut after = Vec::new();
    parser.feed(b"j", &mut after);
    assert_eq!(
        after,
        [Event::Key(KeyEvent::press(Key::Char('j')))],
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
        if let Event::Key(KeyEvent {
            key: Key::Char(char) | Key::Ctrl(char),
            ..
        }) = event
        {
            assert!(!char.is_control(), "{event:?}");
        }
    }
});
