//! The fewest keystrokes from one place to every other within a few keys.
//!
//! This is a shortest-path search over the cursor and all that Vim remembers. It leaves out only commands that
//! cannot shorten a line: a find or a search for something that is not there, and a count that does what a smaller
//! one does.

use super::command::{Command, Find, Motion, PLAIN, Way, is_plain};
use super::page::{Offset, Page};
use super::skill::{Skill, Skills};
use super::vim::Vim;
use crate::games::trainer::count;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The effort of a command that nobody would see at a glance, such as `47w`.
const UNREADABLE: i32 = 1000;
/// What a favoured motion takes off the effort of its line.
const FAVOUR: i32 = 20;
/// A find's key and character, or a search's key and Enter.
const TEXT_MOTION_KEYS: u32 = 2;

/// A line of keys, as its last command and the line before that.
#[derive(Clone, Copy)]
struct Node<'a> {
    vim: Vim,
    cost: u32,
    /// Of equally short lines, the one with the least is kept.
    effort: i32,
    last: Option<(usize, Command<'a>)>,
}

impl Node<'_> {
    fn beats(&self, other: &Self) -> bool {
        (self.cost, self.effort) < (other.cost, other.effort)
    }
}

/// A shortest line to one place.
pub struct Route<'a> {
    pub to: Offset,
    pub cost: u32,
    pub commands: Vec<Command<'a>>,
    /// A person can see it without counting far.
    pub is_readable: bool,
}

pub struct Routes<'a> {
    page: &'a Page,
    skills: Skills,
    favoured: Skills,
    most_keys: u32,
    /// Every piece of the page that is short enough to search for, the shortest first.
    patterns: Vec<&'a str>,
    /// The lines that leave room for another key, one for each state.
    nodes: Vec<Node<'a>>,
    known: HashMap<Vim, usize>,
    /// By offset.
    best: Vec<Option<Node<'a>>>,
}

impl<'a> Routes<'a> {
    pub fn search(page: &'a Page, from: Vim, skills: Skills, most_keys: u32) -> Self {
        Self::favouring(Skills::default(), page, from, skills, most_keys)
    }

    /// Of equally short lines, it keeps one with a `favoured` motion.
    pub fn favouring(
        favoured: Skills,
        page: &'a Page,
        from: Vim,
        skills: Skills,
        most_keys: u32,
    ) -> Self {
        let start = Node {
            vim: from,
            cost: 0,
            effort: 0,
            last: None,
        };
        let longest = if skills.has(Skill::Searches) {
            most_keys.saturating_sub(TEXT_MOTION_KEYS)
        } else {
            0
        };
        let pieces = |length: usize| -> BTreeSet<&str> {
            (0..page.text().len())
                .filter_map(|at| page.text().get(at..at + length))
                .collect()
        };
        let mut routes = Self {
            page,
            skills,
            favoured,
            most_keys,
            patterns: [""]
                .into_iter()
                .chain((1..=longest as usize).flat_map(pieces))
                .collect(),
            nodes: vec![start],
            known: HashMap::from([(from, 0)]),
            best: vec![None; page.text().len()],
        };
        routes.best[from.at] = Some(start);
        let mut left_from = HashSet::new();
        for cost in 0..most_keys {
            let mut layer: Vec<usize> = (0..routes.nodes.len())
                .filter(|&it| routes.nodes[it].cost == cost)
                .collect();
            layer.sort_by_key(|&index| routes.nodes[index].effort);
            for index in layer {
                let vim = routes.nodes[index].vim;
                // With one key left, states that differ only in their last find or search differ only in repeats.
                let is_new = left_from.insert((vim.at, vim.column));
                routes.extend(index, !is_new && cost + 1 == most_keys);
            }
        }
        routes
    }

    /// `None` for a place that takes more keys than were searched.
    pub fn cost(&self, to: Offset) -> Option<u32> {
        self.best[to].map(|node| node.cost)
    }

    /// To each place that is reached, in the page's order.
    pub fn all(&self) -> impl Iterator<Item = Route<'a>> {
        self.best.iter().flatten().map(|node| {
            let steps = std::iter::successors(node.last, |&(before, _)| self.nodes[before].last);
            let mut commands: Vec<_> = steps.map(|(_, command)| command).collect();
            commands.reverse();
            Route {
                to: node.vim.at,
                cost: node.cost,
                commands,
                is_readable: node.effort < UNREADABLE / 2,
            }
        })
    }

    fn extend(&mut self, index: usize, only_repeats: bool) {
        let Node { vim, cost, .. } = self.nodes[index];
        for (keys, motion) in PLAIN {
            if !only_repeats || is_repeat(motion) {
                self.try_counts(index, motion, keys.len() as u32);
            }
        }
        let Some(spare) = (self.most_keys - cost).checked_sub(TEXT_MOTION_KEYS) else {
            return;
        };
        let line = self.page.line_at(vim.at);
        for till in [false, true] {
            for (way, side) in [
                (Way::Forward, vim.at + 1..line.end),
                (Way::Back, line.start..vim.at),
            ] {
                let mut tried = [false; 128];
                for byte in side.map(|at| self.page.bytes()[at]) {
                    if !std::mem::replace(&mut tried[usize::from(byte)], true) {
                        self.try_counts(
                            index,
                            Motion::Find(Find { way, till, byte }),
                            TEXT_MOTION_KEYS,
                        );
                    }
                }
            }
        }
        for piece in 0..self
            .patterns
            .partition_point(|pattern| pattern.len() as u32 <= spare)
        {
            let pattern = self.patterns[piece];
            for way in Way::BOTH.into_iter().filter(|&way| is_plain(way, pattern)) {
                self.try_counts(
                    index,
                    Motion::Search(way, pattern),
                    TEXT_MOTION_KEYS + pattern.len() as u32,
                );
            }
        }
    }

    fn try_counts(&mut self, index: usize, motion: Motion<'a>, keys: u32) {
        let room = self.most_keys - self.nodes[index].cost;
        if keys > room || !self.skills.has(Skill::of(motion)) {
            return;
        }
        self.follow(index, Command { count: 0, motion }, keys);
        let (counts, is_absolute) = match motion {
            Motion::LineStart | Motion::FirstNonBlank => return,
            Motion::Jump(_) => (1..=self.page.last_line() as u32, true),
            Motion::Percent => (1..=100, true),
            _ => (2..=u32::MAX, false),
        };
        // Once a count ends where the one before it did, or has wrapped around to the first, no larger one is new.
        let mut first = None;
        let mut last = None;
        for count in counts.take_while(|&count| keys + count::cost(count) <= room) {
            let vim =
                Some(self.follow(index, Command { count, motion }, keys + count::cost(count)));
            if !is_absolute && (vim == first || vim == last) {
                break;
            }
            first = first.or(vim);
            last = vim;
        }
    }

    fn follow(&mut self, index: usize, command: Command<'a>, keys: u32) -> Vim {
        let from = &self.nodes[index];
        let vim = from.vim.after(self.page, command);
        let favour = if self.favoured.has(Skill::of(command.motion)) {
            FAVOUR
        } else {
            0
        };
        let effort = from.effort - favour
            + if vim.at == from.vim.at {
                UNREADABLE
            } else {
                effort(command)
            };
        let node = Node {
            vim,
            cost: from.cost + keys,
            effort,
            last: Some((index, command)),
        };
        if self.best[vim.at]
            .as_ref()
            .is_none_or(|best| node.beats(best))
        {
            self.best[vim.at] = Some(node);
        }
        if node.cost < self.most_keys {
            match self.known.entry(vim) {
                Entry::Occupied(known) if node.beats(&self.nodes[*known.get()]) => {
                    self.nodes[*known.get()] = node
                }
                Entry::Occupied(_) => {}
                Entry::Vacant(unknown) => {
                    unknown.insert(self.nodes.len());
                    self.nodes.push(node);
                }
            }
        }
        vim
    }
}

fn is_repeat(motion: Motion) -> bool {
    matches!(motion, Motion::RepeatFind(_) | Motion::RepeatSearch(_))
}

/// How hard a command is to think of.
fn effort(Command { count, motion }: Command) -> i32 {
    let (effort, largest_count) = match motion {
        // The margin gives these counts.
        Motion::Line(_) | Motion::LineHead(_) | Motion::Jump(_) => return 4 + i32::from(count > 0),
        Motion::Find(Find { byte: b' ', .. }) => return UNREADABLE,
        Motion::Search(_, pattern) if pattern.is_empty() || pattern.contains(' ') => {
            return UNREADABLE;
        }
        Motion::Column(_) => (4, 6),
        Motion::WordStart(..) | Motion::WordEnd(..) => (4, 5),
        Motion::LineEnd | Motion::Paragraph(_) => (4, 3),
        Motion::Find(_) | Motion::SearchWord(_) => (5, 2),
        Motion::RepeatFind(_) | Motion::RepeatSearch(_) => (1, 0),
        Motion::Search(..) => (8, 0),
        Motion::LineStart | Motion::FirstNonBlank | Motion::Percent => (4, 0),
    };
    if count > largest_count {
        UNREADABLE
    } else {
        effort + count as i32
    }
}
