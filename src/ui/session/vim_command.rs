//! Reads Vim's ways to leave, such as `:q` and `ZZ`, which work on every page.

use crate::term::Key;

/// In bytes, without the colon.
const MAX_COMMAND_LENGTH: usize = 23;

#[derive(Clone, Copy)]
pub enum ExCommand {
    ClosePage,
    QuitAll,
    Help,
    Unknown,
}

/// What became of a key that was offered to the command line.
pub enum KeyUse {
    /// It is no part of a command, so it is the page's.
    Unused,
    /// It started, changed or cancelled a command.
    Consumed,
    Completed(ExCommand),
}

/// What has been typed of a command.
#[derive(Default)]
pub enum VimCommandLine {
    #[default]
    Closed,
    AfterZ,
    /// With the text after the colon.
    AfterColon(String),
}

impl VimCommandLine {
    /// What to show at the foot of the screen.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::AfterColon(text) => Some(format!(":{text}")),
            Self::Closed | Self::AfterZ => None,
        }
    }

    /// Without `may_open`, `:` and `Z` start no command.
    pub fn handle_key(&mut self, key: Key, may_open: bool) -> KeyUse {
        // Every key closes the line, unless its arm opens it again.
        match (std::mem::take(self), key) {
            (Self::Closed, Key::Char(':')) if may_open => *self = Self::AfterColon(String::new()),
            (Self::Closed, Key::Char('Z')) if may_open => *self = Self::AfterZ,
            (Self::AfterZ, Key::Char('Z' | 'Q')) => {
                return KeyUse::Completed(ExCommand::ClosePage);
            }
            (Self::Closed | Self::AfterZ, _) => return KeyUse::Unused,
            (Self::AfterColon(text), Key::Enter) => {
                if let Some(command) = parse(&text) {
                    return KeyUse::Completed(command);
                }
            }
            (Self::AfterColon(mut text), Key::Char(char))
                if char.is_ascii() && text.len() < MAX_COMMAND_LENGTH =>
            {
                text.push(char);
                *self = Self::AfterColon(text);
            }
            (Self::AfterColon(mut text), Key::Backspace) if !text.is_empty() => {
                text.pop();
                *self = Self::AfterColon(text);
            }
            (Self::AfterColon(_), _) => {}
        }
        KeyUse::Consumed
    }
}

/// `None` for an empty command.
fn parse(text: &str) -> Option<ExCommand> {
    let name = text.trim().trim_end_matches('!').to_ascii_lowercase();
    match name.as_str() {
        "" => None,
        "q" | "quit" | "wq" | "x" | "exit" => Some(ExCommand::ClosePage),
        "qa" | "qall" | "wqa" | "xa" => Some(ExCommand::QuitAll),
        "h" | "help" => Some(ExCommand::Help),
        _ => Some(ExCommand::Unknown),
    }
}
