//! One round being played: what each key does.

use super::command::{ENTER, ParsedKeys, VimCommand, parse, shown};
use super::course::{GolfCourse, Hole, LevelPlan};
use super::frame::{Remark, RemarkTone};
use super::page::Offset;
use super::skill::{SkillSet, VimSkill};
use super::vim::Vim;
use crate::game::{Millis, Reply, WorldEvent};
use crate::games::trainer::pen::shortened;
use crate::games::trainer::score::ParScore;
use crate::term::Key;

/// In characters, for a count and a pattern together.
pub const MAX_COMMAND_LENGTH: usize = 30;
/// The commands of one hole that are kept for the review.
pub const MAX_SHOTS: usize = 60;

/// One command of the player's, and where the cursor was after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GolfShot {
    pub keys: String,
    pub to: Offset,
}

/// How one hole was played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub keystrokes: u32,
    /// The skills of the commands that were played.
    pub used: SkillSet,
    /// The first [`MAX_SHOTS`] commands.
    pub shots: Vec<GolfShot>,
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
    pub course: GolfCourse,
    pub vim: Vim,
    /// One for each hole that is done.
    pub done: Vec<Attempt>,
    /// On the hole being played.
    pub attempt: Attempt,
    pub pending: Pending,
    /// What to tell the player about the last key. It is shown until the next one.
    pub remark: Option<Remark>,
    /// When the last hole was done.
    pub ended: Option<Millis>,
    pub events: Vec<WorldEvent>,
}

impl Round {
    pub fn new(level: &str, course: GolfCourse) -> Self {
        Self {
            level: level.to_owned(),
            vim: Vim::fresh(&course.page, course.start),
            course,
            done: Vec::new(),
            attempt: Attempt::default(),
            pending: Pending::default(),
            remark: None,
            ended: None,
            events: Vec::new(),
        }
    }

    /// The hole being played, or the last once the round is over.
    pub fn hole(&self) -> &Hole {
        &self.course.holes[self.done.len().min(self.course.holes.len() - 1)]
    }

    /// The keystrokes on the hole being played, with those of the half-typed command.
    pub fn keystrokes(&self) -> u32 {
        self.attempt
            .keystrokes
            .saturating_add(self.pending.keystrokes)
    }

    pub fn score(&self) -> ParScore {
        let mut keystrokes = self.keystrokes();
        for attempt in &self.done {
            keystrokes = keystrokes.saturating_add(attempt.keystrokes);
        }
        ParScore {
            keystrokes,
            par: self.course.par(),
        }
    }

    /// Whether the next key is a find's character or a part of a search, and so not a command.
    pub fn awaits_text(&self) -> bool {
        matches!(
            parse(&self.pending.keys),
            ParsedKeys::Finding | ParsedKeys::Searching
        )
    }

    pub fn press(&mut self, key: Key, now: Millis) -> Reply {
        let has_pending = !self.pending.keys.is_empty();
        let is_searching = parse(&self.pending.keys) == ParsedKeys::Searching;
        match key {
            Key::Char('q') if !self.awaits_text() => return Reply::Pause,
            Key::Esc if !has_pending => return Reply::Ignored,
            Key::Esc => self.drop_command(),
            Key::Backspace if is_searching => self.backspace(),
            Key::Enter if is_searching => self.type_char(ENTER, now),
            Key::Char(typed) if typed.is_ascii() && !typed.is_ascii_control() => {
                self.type_char(typed, now);
            }
            _ if is_searching => self.warn("Searches take plain ASCII text".to_owned()),
            Key::Left | Key::Down | Key::Up | Key::Right => {
                self.refuse("No arrows here: use `h` `j` `k` `l`".to_owned());
            }
            // The core has its own message for a letter of another script.
            Key::Char(_) if !has_pending => return Reply::Unknown,
            Key::Char(_) => self.refuse("That is not a motion here, and was free".to_owned()),
            _ => self.refuse_key(key),
        }
        Reply::Used
    }

    /// Adds a character to the half-typed command, and plays the command if it is then whole.
    fn type_char(&mut self, typed: char, now: Millis) {
        let keys = format!("{}{typed}", self.pending.keys);
        match parse(&keys) {
            ParsedKeys::Whole(command) => self.play(command, &keys, now),
            ParsedKeys::Unsupported if self.pending.keys.is_empty() => {
                self.refuse_key(Key::Char(typed));
            }
            ParsedKeys::Unsupported => {
                let keys = keys_for_remark(&keys);
                self.refuse(format!("`{keys}` is not a motion here, and was free"));
            }
            ParsedKeys::NotPlain => self.warn(format!("`{typed}` is not plain text to Vim")),
            ParsedKeys::Partial | ParsedKeys::Finding | ParsedKeys::Searching => {
                if keys.len() > MAX_COMMAND_LENGTH {
                    self.warn("That is too long: Esc drops it".to_owned());
                    return;
                }
                self.pending.keys = keys;
                self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
                self.remark = self.locked_command_warning();
            }
        }
    }

    /// When a skill will be allowed, such as "at level code". `None` if it is allowed now.
    fn when_unlocked(&self, skill: VimSkill) -> Option<String> {
        if self.hole().allowed.has(skill) {
            return None;
        }
        if self.is_tutorial() {
            return Some("in a later lesson".to_owned());
        }
        Some(format!("at level {}", LevelPlan::easiest_with(skill).level))
    }

    /// If the half-typed command is a find or a search that is not allowed yet: its key, and when it will be.
    ///
    /// Such a command is not refused at its first key, because the text that the player types next would then be played
    /// as motions.
    fn locked_command(&self) -> Option<(char, String)> {
        let key = self
            .pending
            .keys
            .chars()
            .find(|key| !key.is_ascii_digit())?;
        let skill = match key {
            'f' | 'F' => VimSkill::Finds,
            't' | 'T' => VimSkill::Tills,
            '/' | '?' => VimSkill::Searches,
            _ => return None,
        };
        let when = self.when_unlocked(skill)?;
        Some((key, when))
    }

    fn locked_command_warning(&self) -> Option<Remark> {
        let (key, when) = self.locked_command()?;
        Some(Remark {
            tone: RemarkTone::Refusal,
            text: format!("`{key}` comes {when}: press Esc"),
        })
    }

    /// Refuses a key that golf lacks. Where Vim has two keys for a motion, it names the other one.
    fn refuse_key(&mut self, key: Key) {
        let instead = match key {
            Key::Char(' ') => "use `l`",
            Key::Backspace => "use `h`",
            Key::Enter => "use `+`",
            _ => "it was free",
        };
        let label = keys_for_remark(&key.label());
        self.refuse(format!("`{label}` is not a motion here: {instead}"));
    }

    /// Says what went wrong, and keeps the half-typed command.
    fn warn(&mut self, text: String) {
        self.remark = Some(Remark {
            tone: RemarkTone::Refusal,
            text,
        });
    }

    /// Says what went wrong, and drops the half-typed command at no cost.
    fn refuse(&mut self, why: String) {
        self.pending = Pending::default();
        self.warn(why);
    }

    /// Cancels the half-typed command. Its keystrokes count, unless the level lacks the command. Esc itself is free.
    fn drop_command(&mut self) {
        if let Some((key, when)) = self.locked_command() {
            self.refuse(format!("`{key}` comes {when}, and was free"));
            return;
        }
        self.record_shot(self.pending.keys.clone());
    }

    /// Takes back the last character of a search, for a keystroke.
    fn backspace(&mut self) {
        self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
        self.remark = self.locked_command_warning();
        let Some(erased) = self.pending.keys.pop() else {
            return;
        };
        // As in Vim, erasing the `/` or `?` itself ends the search. It is put back, to be recorded with the shot.
        if !self.awaits_text() {
            self.pending.keys.push(erased);
            self.drop_command();
        }
    }

    /// Cuts a search's text down to what `keep` leaves of it, for a keystroke. As in Vim, the search stays open.
    pub fn erase(&mut self, keep: fn(&str) -> &str) -> Reply {
        let keys = &self.pending.keys;
        let is_searching = parse(keys) == ParsedKeys::Searching;
        match keys.split_once(['/', '?']) {
            Some((_, pattern)) if is_searching => {
                let length = keys.len() - pattern.len() + keep(pattern).len();
                self.pending.keys.truncate(length);
                self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
                self.remark = self.locked_command_warning();
            }
            _ => self.refuse("That is not a motion here, and was free".to_owned()),
        }
        Reply::Used
    }

    /// Ends the half-typed command, and adds its keystrokes to the hole's.
    fn record_shot(&mut self, keys: String) {
        self.attempt.keystrokes = self.keystrokes();
        self.pending = Pending::default();
        self.remark = None;
        if self.attempt.shots.len() < MAX_SHOTS {
            self.attempt.shots.push(GolfShot {
                keys,
                to: self.vim.at,
            });
        }
    }

    fn play(&mut self, command: VimCommand, keys: &str, now: Millis) {
        let skill = VimSkill::of(command.motion);
        if let Some(when) = self.when_unlocked(skill) {
            let keys = keys_for_remark(keys);
            self.refuse(format!("`{keys}` comes {when}, and was free"));
            return;
        }

        let from = self.vim.at;
        self.vim = self.vim.after(&self.course.page, command);
        self.pending.keystrokes = self.pending.keystrokes.saturating_add(1);
        self.attempt.used = self.attempt.used.with(skill);
        self.record_shot(keys.to_owned());

        if self.vim.at == from {
            self.warn(format!("`{}` went nowhere", keys_for_remark(keys)));
        } else if self.vim.at == self.hole().target {
            self.finish_hole(now);
        }
    }

    fn finish_hole(&mut self, now: Millis) {
        let attempt = std::mem::take(&mut self.attempt);
        if attempt.keystrokes < self.hole().par() && !self.is_tutorial() {
            let text = format!("made a birdie on hole {}", self.done.len() + 1);
            self.events.push(WorldEvent::Milestone(text));
        }
        self.done.push(attempt);
        if self.done.len() == self.course.holes.len() {
            self.ended = Some(now);
        }
    }

    pub fn is_tutorial(&self) -> bool {
        self.level == super::spec::TUTORIAL
    }
}

/// Keys, shortened to fit in a remark. A remark puts keys between backticks, so a backtick among them is replaced.
fn keys_for_remark(keys: &str) -> String {
    const MAX_WIDTH: u16 = 14;
    shortened(&shown(keys).replace('`', "'"), MAX_WIDTH)
}
