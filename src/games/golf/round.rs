//! One round being played: what each key does.

use super::command::{Command, ENTER, Parsed, parse, shown};
use super::course::{Course, Hole, Plan};
use super::frame::{Remark, Tone};
use super::page::Offset;
use super::skill::{Skill, Skills};
use super::vim::Vim;
use crate::game::{Millis, Reply, WorldEvent};
use crate::games::trainer::pen::shortened;
use crate::games::trainer::score::Score;
use crate::term::Key;

/// Of a count and a pattern together.
pub const LONGEST_COMMAND: usize = 30;
/// The commands of one hole that are kept for the review.
pub const MAX_SHOTS: usize = 60;

/// One command of the player's, and where the cursor was after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    pub keys: String,
    pub to: Offset,
}

/// How one hole was played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub keystrokes: u32,
    pub used: Skills,
    pub shots: Vec<Shot>,
}

/// The half-typed command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pending {
    pub keys: String,
    /// More than the length of `keys` after a Backspace.
    pub keystrokes: u32,
}

pub struct Round {
    pub level: String,
    pub course: Course,
    pub vim: Vim,
    /// One for each hole that is done.
    pub done: Vec<Attempt>,
    pub attempt: Attempt,
    pub pending: Pending,
    /// It stands until the next key.
    pub remark: Option<Remark>,
    pub ended: Option<Millis>,
    pub news: Vec<WorldEvent>,
}

impl Round {
    pub fn new(level: &str, course: Course) -> Self {
        Self {
            level: level.to_owned(),
            vim: Vim::fresh(&course.page, course.start),
            course,
            done: Vec::new(),
            attempt: Attempt::default(),
            pending: Pending::default(),
            remark: None,
            ended: None,
            news: Vec::new(),
        }
    }

    /// The one being played, or the last once the round is over.
    pub fn hole(&self) -> &Hole {
        &self.course.holes[self.done.len().min(self.course.holes.len() - 1)]
    }

    /// On the hole being played.
    pub fn keystrokes(&self) -> u32 {
        self.attempt
            .keystrokes
            .saturating_add(self.pending.keystrokes)
    }

    pub fn score(&self) -> Score {
        let keystrokes = self.done.iter().fold(self.keystrokes(), |sum, it| {
            sum.saturating_add(it.keystrokes)
        });
        Score {
            keystrokes,
            par: self.course.par(),
        }
    }

    pub fn awaits_text(&self) -> bool {
        matches!(
            parse(&self.pending.keys),
            Parsed::Finding | Parsed::Searching
        )
    }

    pub fn press(&mut self, key: Key, now: Millis) -> Reply {
        let is_idle = self.pending.keys.is_empty();
        let is_searching = parse(&self.pending.keys) == Parsed::Searching;
        let typed = match key {
            Key::Char('q') if !self.awaits_text() => return Reply::Pause,
            Key::Esc if is_idle => return Reply::Ignored,
            Key::Esc => return self.drop_command(),
            Key::Backspace if is_searching => return self.rub_out(),
            Key::Enter if is_searching => ENTER,
            Key::Char(typed) if typed.is_ascii() && !typed.is_ascii_control() => typed,
            _ if is_searching => {
                return self.say(Tone::Refusal, "Searches take plain ASCII text".to_owned());
            }
            Key::Left | Key::Down | Key::Up | Key::Right => {
                return self.refuse("No arrows here: use `h` `j` `k` `l`".to_owned());
            }
            // The core has a word for a letter of another script.
            Key::Char(_) if is_idle => return Reply::Unknown,
            Key::Char(_) => {
                return self.refuse("That is not a motion here, and was free".to_owned());
            }
            _ => return self.refuse_key(key),
        };
        let keys = format!("{}{typed}", self.pending.keys);
        match parse(&keys) {
            Parsed::Unsupported if is_idle => self.refuse_key(key),
            Parsed::Unsupported => self.refuse(format!(
                "`{}` is not a motion here, and was free",
                brief(&keys)
            )),
            Parsed::NotPlain => {
                self.say(Tone::Refusal, format!("`{typed}` is not plain text to Vim"))
            }
            Parsed::Whole(command) => self.play(command, &keys, now),
            _ if keys.len() > LONGEST_COMMAND => {
                self.say(Tone::Refusal, "That is too long: Esc drops it".to_owned())
            }
            _ => {
                self.pending = Pending {
                    keys,
                    keystrokes: self.pending.keystrokes.saturating_add(1),
                };
                self.remark = self.warning();
                Reply::Used
            }
        }
    }

    /// Where `skill` is not allowed yet, when it will be.
    fn comes(&self, skill: Skill) -> Option<String> {
        (!self.hole().allowed.has(skill)).then(|| match self.is_tutorial() {
            true => "in a later lesson".to_owned(),
            false => format!("at level {}", Plan::with(skill).level),
        })
    }

    /// For a half-typed find or search that is not allowed, its key and when it will be. It still takes its text, which
    /// would otherwise be played as motions.
    fn early_command(&self) -> Option<(char, String)> {
        let key = self
            .pending
            .keys
            .chars()
            .find(|key| !key.is_ascii_digit())?;
        let skill = match key {
            'f' | 'F' => Skill::Finds,
            't' | 'T' => Skill::Tills,
            '/' | '?' => Skill::Searches,
            _ => return None,
        };
        Some((key, self.comes(skill)?))
    }

    fn warning(&self) -> Option<Remark> {
        let (key, when) = self.early_command()?;
        Some(Remark {
            tone: Tone::Refusal,
            text: format!("`{key}` comes {when}: press Esc"),
        })
    }

    /// Names a key that golf lacks, and the one to use where Vim has two for a motion.
    fn refuse_key(&mut self, key: Key) -> Reply {
        let instead = match key {
            Key::Char(' ') => "use `l`",
            Key::Backspace => "use `h`",
            Key::Enter => "use `+`",
            _ => "it was free",
        };
        self.refuse(format!(
            "`{}` is not a motion here: {instead}",
            brief(&key.label())
        ))
    }

    fn say(&mut self, tone: Tone, text: String) -> Reply {
        self.remark = Some(Remark { tone, text });
        Reply::Used
    }

    /// Drops the half-typed command, at no cost.
    fn refuse(&mut self, why: String) -> Reply {
        self.pending = Pending::default();
        self.say(Tone::Refusal, why)
    }

    /// Its keys were pressed, so they count, unless the level lacks the command. Esc does not.
    fn drop_command(&mut self) -> Reply {
        if let Some((key, when)) = self.early_command() {
            return self.refuse(format!("`{key}` comes {when}, and was free"));
        }
        let keys = std::mem::take(&mut self.pending.keys);
        self.record(keys);
        Reply::Used
    }

    fn rub_out(&mut self) -> Reply {
        self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
        self.remark = self.warning();
        match self.pending.keys.pop() {
            // As in Vim, rubbing out the prompt itself ends the search.
            Some(prompt) if !self.awaits_text() => {
                self.pending.keys.push(prompt);
                self.drop_command()
            }
            _ => Reply::Used,
        }
    }

    fn record(&mut self, keys: String) {
        self.attempt.keystrokes = self.keystrokes();
        self.pending = Pending::default();
        self.remark = None;
        if self.attempt.shots.len() < MAX_SHOTS {
            self.attempt.shots.push(Shot {
                keys,
                to: self.vim.at,
            });
        }
    }

    fn play(&mut self, command: Command, keys: &str, now: Millis) -> Reply {
        let skill = Skill::of(command.motion);
        let from = self.vim.at;
        if let Some(when) = self.comes(skill) {
            return self.refuse(format!("`{}` comes {when}, and was free", brief(keys)));
        }
        self.vim = self.vim.after(&self.course.page, command);
        self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
        self.attempt.used = self.attempt.used.with(skill);
        self.record(keys.to_owned());
        if self.vim.at == from {
            return self.say(Tone::Refusal, format!("`{}` went nowhere", brief(keys)));
        }
        if self.vim.at == self.hole().target {
            self.hole_out(now);
        }
        Reply::Used
    }

    fn hole_out(&mut self, now: Millis) {
        if self.attempt.keystrokes < self.hole().par() && !self.is_tutorial() {
            self.news.push(WorldEvent::Milestone(format!(
                "made a birdie on hole {}",
                self.done.len() + 1
            )));
        }
        self.done.push(std::mem::take(&mut self.attempt));
        if self.done.len() == self.course.holes.len() {
            self.ended = Some(now);
        }
    }

    pub fn is_tutorial(&self) -> bool {
        self.level == super::spec::TUTORIAL
    }
}

/// Keys for a remark, where a backtick would end them.
fn brief(keys: &str) -> String {
    shortened(&shown(keys).replace('`', "'"), 14)
}
