//! Any command line is understood, or is a usage error that is safe to print.
#![no_main]

use ssh_arcade::commands::{ParsedCommand, UsageError, parse};
use ssh_arcade::games::GAMES;

/// Whether a terminal could take `char` as a command, and not as text.
fn is_unsafe_to_print(char: char) -> bool {
    char.is_control() && !"\r\n\t".contains(char)
}

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    // The length stands in for a coin toss, so that both kinds of client are tried.
    let has_terminal = line.len().is_multiple_of(2);
    match parse(GAMES, line, has_terminal) {
        Ok(ParsedCommand::Screen(_)) => assert!(has_terminal),
        Ok(ParsedCommand::Text { .. }) => {}
        Err(error) => {
            assert!(error.is::<UsageError>(), "{error:?}");
            assert!(!error.to_string().contains(is_unsafe_to_print), "{error:?}");
        }
    }
});
