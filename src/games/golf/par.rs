//! The fewest keystrokes from one place to every other that is within a few keys.
//!
//! This is a shortest-path search. Its states are the cursor together with all that Vim remembers, and its edges are
//! commands, which cost their keystrokes. It leaves out only commands that cannot shorten a route: a find or a search
//! for something that is not there, and a count that does what a smaller one does.
//!
//! Equally short routes are told apart by their *effort*, a rough measure of how hard they are to think of.

use super::command::{Direction, Find, SIMPLE_MOTIONS, VimCommand, VimMotion, is_plain};
use super::page::{Offset, TextPage};
use super::skill::{SkillSet, VimSkill};
use super::vim::Vim;
use crate::games::trainer::count;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The effort of a command that nobody would see at a glance, such as `47w`.
const UNREADABLE: i32 = 1000;
/// What each favoured motion takes off the effort of its route.
const FAVOUR_BONUS: i32 = 20;
/// A find's key and character, or a search's key and Enter.
const TEXT_MOTION_KEYS: u32 = 2;

/// A route, kept as its last command and a link to the route before that.
#[derive(Clone, Copy)]
struct Node<'a> {
    /// The state at the end of the route.
    vim: Vim,
    /// In keystrokes.
    cost: u32,
    effort: i32,
    /// The index of the node before, and the command from there. `None` at the start.
    last: Option<(usize, VimCommand<'a>)>,
}

impl Node<'_> {
    fn beats(&self, other: &Self) -> bool {
        (self.cost, self.effort) < (other.cost, other.effort)
    }
}

/// The fewest keys that lead to one place.
pub struct Route<'a> {
    pub to: Offset,
    pub cost: u32,
    pub commands: Vec<VimCommand<'a>>,
    /// A person can see it without counting far.
    pub is_readable: bool,
}

/// The shortest routes from one state.
pub struct Routes<'a> {
    page: &'a TextPage,
    /// The motions that may be used.
    skills: SkillSet,
    favoured: SkillSet,
    max_keys: u32,
    /// Every piece of the page that is short enough to search for, the shortest first.
    patterns: Vec<&'a str>,
    /// The best route to each state, of those that leave room for another key.
    nodes: Vec<Node<'a>>,
    /// Each state's index in `nodes`.
    node_indexes: HashMap<Vim, usize>,
    /// For each offset in the page, the best route that ends there.
    best: Vec<Option<Node<'a>>>,
}

impl<'a> Routes<'a> {
    pub fn search(page: &'a TextPage, from: Vim, skills: SkillSet, max_keys: u32) -> Self {
        Self::favouring(SkillSet::default(), page, from, skills, max_keys)
    }

    /// Like [`Routes::search`], but of equally short routes it prefers one with a `favoured` motion.
    pub fn favouring(
        favoured: SkillSet,
        page: &'a TextPage,
        from: Vim,
        skills: SkillSet,
        max_keys: u32,
    ) -> Self {
        let start = Node {
            vim: from,
            cost: 0,
            effort: 0,
            last: None,
        };
        let max_pattern_length = if skills.has(VimSkill::Searches) {
            max_keys.saturating_sub(TEXT_MOTION_KEYS)
        } else {
            0
        };
        let mut routes = Self {
            page,
            skills,
            favoured,
            max_keys,
            patterns: search_patterns(page, max_pattern_length as usize),
            nodes: vec![start],
            node_indexes: HashMap::from([(from, 0)]),
            best: vec![None; page.text().len()],
        };
        routes.best[from.at] = Some(start);
        routes.explore();
        routes
    }

    /// `None` for a place that takes more keys than were searched.
    pub fn cost(&self, to: Offset) -> Option<u32> {
        self.best[to].map(|node| node.cost)
    }

    /// The route to each place that is reached, in the page's order.
    pub fn all(&self) -> impl Iterator<Item = Route<'a>> {
        self.best.iter().flatten().map(|node| self.route_to(node))
    }

    fn route_to(&self, node: &Node<'a>) -> Route<'a> {
        let mut commands = Vec::new();
        let mut link = node.last;
        while let Some((before, command)) = link {
            commands.push(command);
            link = self.nodes[before].last;
        }
        commands.reverse();
        // Favoured motions lower the effort a little, so an unreadable route may be somewhat under `UNREADABLE`.
        let is_readable = node.effort < UNREADABLE / 2;
        Route {
            to: node.vim.at,
            cost: node.cost,
            commands,
            is_readable,
        }
    }

    /// Extends the routes in order of cost, and those of one cost in order of effort.
    fn explore(&mut self) {
        let mut extended_from = HashSet::new();
        for cost in 0..self.max_keys {
            let mut layer: Vec<usize> = (0..self.nodes.len())
                .filter(|&index| self.nodes[index].cost == cost)
                .collect();
            layer.sort_by_key(|&index| self.nodes[index].effort);
            for index in layer {
                let vim = self.nodes[index].vim;
                let is_new_cursor = extended_from.insert((vim.at, vim.column));
                // This cursor was already extended, with another last find or search. With one key left,
                // only a repeat of that find or search can lead somewhere new.
                let only_repeats = !is_new_cursor && cost + 1 == self.max_keys;
                self.extend(index, only_repeats);
            }
        }
    }

    /// Tries every command after the route at `index`.
    fn extend(&mut self, index: usize, only_repeats: bool) {
        for (keys, motion) in SIMPLE_MOTIONS {
            if !only_repeats || is_repeat(motion) {
                self.try_counts(index, motion, keys.len() as u32);
            }
        }
        let keys_left = self.max_keys - self.nodes[index].cost;
        if keys_left >= TEXT_MOTION_KEYS {
            self.try_finds(index);
            self.try_searches(index, keys_left - TEXT_MOTION_KEYS);
        }
    }

    /// Tries `f`, `F`, `t` and `T` with each character on their side of the cursor.
    fn try_finds(&mut self, index: usize) {
        let at = self.nodes[index].vim.at;
        let line = self.page.line_at(at);
        for till in [false, true] {
            for direction in Direction::BOTH {
                let side = match direction {
                    Direction::Forward => at + 1..line.end,
                    Direction::Back => line.start..at,
                };
                let mut tried = [false; 128];
                for offset in side {
                    let byte = self.page.bytes()[offset];
                    if tried[usize::from(byte)] {
                        continue;
                    }
                    tried[usize::from(byte)] = true;
                    let motion = VimMotion::Find(Find {
                        direction,
                        till,
                        byte,
                    });
                    self.try_counts(index, motion, TEXT_MOTION_KEYS);
                }
            }
        }
    }

    fn try_searches(&mut self, index: usize, max_pattern_length: u32) {
        for pattern_index in 0..self.patterns.len() {
            let pattern = self.patterns[pattern_index];
            let length = pattern.len() as u32;
            if length > max_pattern_length {
                break;
            }
            for direction in Direction::BOTH {
                if is_plain(direction, pattern) {
                    self.try_counts(
                        index,
                        VimMotion::Search(direction, pattern),
                        TEXT_MOTION_KEYS + length,
                    );
                }
            }
        }
    }

    /// Tries a motion of `keys` keystrokes, without a count and with each count that may lead somewhere new.
    fn try_counts(&mut self, index: usize, motion: VimMotion<'a>, keys: u32) {
        let keys_left = self.max_keys - self.nodes[index].cost;
        if keys > keys_left || !self.skills.has(VimSkill::of(motion)) {
            return;
        }
        self.try_command(index, VimCommand { count: 0, motion }, keys);

        // An absolute count names a line. Any other repeats the motion.
        let (counts, is_absolute) = match motion {
            VimMotion::LineStart | VimMotion::FirstNonBlank => return,
            VimMotion::Jump(_) => (1..=self.page.last_line() as u32, true),
            VimMotion::Percent => (1..=100, true),
            _ => (2..=u32::MAX, false),
        };
        let mut first = None;
        let mut previous = None;
        for count in counts {
            let total_keys = keys + count::cost(count);
            if total_keys > keys_left {
                break;
            }
            let vim = self.try_command(index, VimCommand { count, motion }, total_keys);
            // Once a count ends where the one before it did, or has wrapped around to the first, no larger one is new.
            if !is_absolute && (first == Some(vim) || previous == Some(vim)) {
                break;
            }
            if first.is_none() {
                first = Some(vim);
            }
            previous = Some(vim);
        }
    }

    /// Adds a command to the route at `index`, keeps the result if it is the best so far, and returns its state.
    fn try_command(&mut self, index: usize, command: VimCommand<'a>, keys: u32) -> Vim {
        let from = &self.nodes[index];
        let vim = from.vim.after(self.page, command);
        let mut added_effort = if vim.at == from.vim.at {
            UNREADABLE
        } else {
            effort(command)
        };
        if self.favoured.has(VimSkill::of(command.motion)) {
            added_effort -= FAVOUR_BONUS;
        }
        let node = Node {
            vim,
            cost: from.cost + keys,
            effort: from.effort + added_effort,
            last: Some((index, command)),
        };

        let best = &mut self.best[vim.at];
        if best.as_ref().is_none_or(|best| node.beats(best)) {
            *best = Some(node);
        }
        if node.cost < self.max_keys {
            self.keep_for_extending(node);
        }
        vim
    }

    fn keep_for_extending(&mut self, node: Node<'a>) {
        match self.node_indexes.entry(node.vim) {
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get()];
                if node.beats(known) {
                    *known = node;
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(self.nodes.len());
                self.nodes.push(node);
            }
        }
    }
}

/// The empty pattern, and then every distinct piece of the page of up to `max_length`, the shortest first.
fn search_patterns(page: &TextPage, max_length: usize) -> Vec<&str> {
    let text = page.text();
    let mut patterns = vec![""];
    for length in 1..=max_length {
        let pieces: BTreeSet<&str> = (0..text.len())
            .filter_map(|at| text.get(at..at + length))
            .collect();
        patterns.extend(pieces);
    }
    patterns
}

fn is_repeat(motion: VimMotion) -> bool {
    matches!(
        motion,
        VimMotion::RepeatFind(_) | VimMotion::RepeatSearch(_)
    )
}

/// How hard a command is to think of: a base for its motion, plus its count. Above `max_count` nobody would see the
/// count at a glance.
fn effort(VimCommand { count, motion }: VimCommand) -> i32 {
    let (base, max_count) = match motion {
        // The line numbers in the margin give these counts, so a large one is no harder than a small one.
        VimMotion::Line(_) | VimMotion::LineHead(_) | VimMotion::Jump(_) => {
            return if count == 0 { 4 } else { 5 };
        }
        VimMotion::Find(Find { byte: b' ', .. }) => return UNREADABLE,
        VimMotion::Search(_, pattern) if pattern.is_empty() || pattern.contains(' ') => {
            return UNREADABLE;
        }
        VimMotion::Column(_) => (4, 6),
        VimMotion::WordStart(..) | VimMotion::WordEnd(..) => (4, 5),
        VimMotion::LineEnd | VimMotion::Paragraph(_) => (4, 3),
        VimMotion::Find(_) | VimMotion::SearchWord(_) => (5, 2),
        VimMotion::RepeatFind(_) | VimMotion::RepeatSearch(_) => (1, 0),
        VimMotion::Search(..) => (8, 0),
        VimMotion::LineStart | VimMotion::FirstNonBlank | VimMotion::Percent => (4, 0),
    };
    if count > max_count {
        UNREADABLE
    } else {
        base + count as i32
    }
}
