//! Any command line is understood, or is a usage error that is safe to print.
#![no_main]

use ssh_arcade::commands::{Asked, Usage, parse};
use ssh_arcade::games::GAMES;

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let terminal = line.len().is_multiple_of(2);
    match parse(GAMES, line, terminal) {
        Ok(Asked::Screen(_)) => assert!(terminal),
        Ok(Asked::Text { .. }) => {}
        Err(error) => {
            assert!(error.is::<Usage>(), "{error:?}");
            let commands = |char: char| char.is_control() && !"\r\n\t".contains(char);
            assert!(!error.to_string().contains(commands), "{error:?}");
        }
    }
});
