//! The reasons for which a result is on no board.

use std::fmt;

/// The database stores a reason's [`code`](Self::code), so the words that `Display` gives are free
/// to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Abandoned,
    Practice,
    Challenge,
    Race,
    /// The level has no scoreboard, like a tutorial.
    NoBoard,
    /// A puzzle that was lost.
    NotWon,
    DailyClosed,
    CupClosed,
    /// The store finds this one: merging two profiles can bring two attempts together.
    SecondAttempt,
    /// The run was saved under one edition of the rules, and finished under another.
    RulesChanged,
    Pasted,
    /// Typed faster than this many keys a second, which was the limit at the time.
    TooFast(u32),
    /// Many keys arrived at the same moment, as they do from a script.
    Bunched,
    /// Staff took it off the boards.
    Removed,
}

impl Unranked {
    /// Whether a result with this reason still counts towards achievements.
    pub fn is_fair(self) -> bool {
        matches!(
            self,
            Self::Practice | Self::Challenge | Self::Race | Self::NoBoard | Self::NotWon
        )
    }

    /// The name under which it is stored. A released code never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Abandoned => "abandoned",
            Self::Practice => "practice",
            Self::Challenge => "challenge",
            Self::Race => "race",
            Self::NoBoard => "no_board",
            Self::NotWon => "not_won",
            Self::DailyClosed => "daily_closed",
            Self::CupClosed => "cup_closed",
            Self::SecondAttempt => "second_attempt",
            Self::RulesChanged => "rules_changed",
            Self::Pasted => "pasted",
            Self::TooFast(_) => "too_fast",
            Self::Bunched => "bunched",
            Self::Removed => "removed",
        }
    }

    /// The limit that was broken, in keys a second. It is stored beside the code.
    pub fn speed_limit(self) -> Option<u32> {
        match self {
            Self::TooFast(limit) => Some(limit),
            _ => None,
        }
    }

    /// The inverse of [`Self::code`] and [`Self::speed_limit`].
    pub fn from_code(code: &str, speed_limit: Option<u32>) -> Option<Self> {
        let reason = match code {
            "abandoned" => Self::Abandoned,
            "practice" => Self::Practice,
            "challenge" => Self::Challenge,
            "race" => Self::Race,
            "no_board" => Self::NoBoard,
            "not_won" => Self::NotWon,
            "daily_closed" => Self::DailyClosed,
            "cup_closed" => Self::CupClosed,
            "second_attempt" => Self::SecondAttempt,
            "rules_changed" => Self::RulesChanged,
            "pasted" => Self::Pasted,
            "too_fast" => Self::TooFast(speed_limit?),
            "bunched" => Self::Bunched,
            "removed" => Self::Removed,
            _ => return None,
        };
        Some(reason)
    }
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Abandoned => "abandoned",
            Self::Practice => "practice",
            Self::Challenge => "a challenge",
            Self::Race => "a race",
            Self::NoBoard => "this level has no board",
            Self::NotWon => "only wins rank",
            Self::DailyClosed => "the daily had closed",
            Self::CupClosed => "the cup had closed",
            Self::SecondAttempt => "a second attempt at this daily",
            Self::RulesChanged => "it was dealt under earlier rules",
            Self::Pasted => "keys were pasted",
            Self::TooFast(limit) => return write!(f, "faster than {limit} keys a second"),
            Self::Bunched => "too many keys came at once",
            Self::Removed => "removed by an admin",
        })
    }
}
