//! Writes a page and places holes on it, one after another, each to meet the criteria that its round sets.
//!
//! A hole's best line must work whatever Vim remembers, and the earlier best lines must leave no shorter way to it.

use super::command::{VimCommand, VimMotion, commands};
use super::course::{GolfCourse, Hole};
use super::page::{Offset, TextPage, WordKind};
use super::par::{Route, Routes};
use super::skill::{SkillSet, VimSkill};
use super::vim::Vim;
use super::writing::PageStyle;
use crate::game::{Random, Seed};

/// Pages that are tried before a deal gives up. Nearly every first one will do.
const MAX_PAGES: u64 = 50;
/// How often on one page holes are taken back, because no next one could be placed from the last.
const MAX_RETRIES: usize = 30;
/// After each this many retries, a retry takes back one more hole.
const RETRIES_PER_EXTRA_HOLE: usize = 10;

/// What is asked of the next hole.
pub struct HoleCriteria {
    /// The motions that the player may use.
    pub allowed: SkillSet,
    /// The pars that will do, the most wanted first.
    pub pars: Vec<u32>,
    /// The best line must use one of these. The most wanted is first.
    pub skills: Vec<VimSkill>,
    /// The best line has more commands than this only if it must.
    pub preferred_max_commands: usize,
    /// Allows two fallbacks if no hole's easiest best line uses the skills. The first is a hole where they are only as
    /// short as another motion. The second is a hole that gives them something to repeat, such as a find before `;`.
    pub is_lenient: bool,
}

/// Deals a course of `holes` holes on a page of at most `lines` lines. `next_criteria` is asked before each hole.
pub fn deal(
    style: PageStyle,
    lines: usize,
    holes: usize,
    seed: Seed,
    next_criteria: impl Fn(&mut CourseBuilder) -> HoleCriteria,
) -> Result<GolfCourse, String> {
    for attempt in 0..MAX_PAGES {
        let mut page_random = Random::stream(seed, 2 * attempt);
        let page = TextPage::new(&style.write(lines, &mut page_random))?;

        let mut random = Random::stream(seed, 2 * attempt + 1);
        let word_ends = &page.stops(WordKind::BigWord).ends;
        let start = random.pick(word_ends).copied().unwrap_or(0);
        let builder = CourseBuilder {
            page: &page,
            start,
            random,
            holes: Vec::new(),
        };
        if let Some(holes) = builder.place_holes(holes, &next_criteria) {
            return Ok(GolfCourse {
                page,
                style,
                start,
                holes,
            });
        }
    }
    Err("no page has room for such holes; try another seed".to_owned())
}

/// A page, and the holes that have been placed on it so far.
pub struct CourseBuilder<'a> {
    page: &'a TextPage,
    start: Offset,
    pub random: Random,
    pub holes: Vec<Hole>,
}

impl<'a> CourseBuilder<'a> {
    /// How many holes have been placed for `skill`.
    pub fn uses(&self, skill: VimSkill) -> usize {
        self.holes.iter().filter(|hole| hole.skill == skill).count()
    }

    /// `skills`, the least used first, and equally used ones in a random order.
    pub fn least_used(&mut self, skills: SkillSet) -> Vec<VimSkill> {
        let mut skills: Vec<VimSkill> = skills.iter().collect();
        self.random.shuffle(&mut skills);
        skills.sort_by_key(|&skill| self.uses(skill));
        skills
    }

    /// Places `count` holes, and backtracks when it is stuck. `None` if this page will not do.
    fn place_holes(
        mut self,
        count: usize,
        next_criteria: impl Fn(&mut CourseBuilder) -> HoleCriteria,
    ) -> Option<Vec<Hole>> {
        let mut retries = 0;
        while self.holes.len() < count {
            let criteria = next_criteria(&mut self);
            if let Some(hole) = self.next_hole(criteria) {
                self.holes.push(hole);
                continue;
            }

            retries += 1;
            if retries == MAX_RETRIES {
                return None;
            }
            let taken_back = 1 + retries / RETRIES_PER_EXTRA_HOLE;
            self.holes
                .truncate(self.holes.len().saturating_sub(taken_back));
        }
        Some(self.holes)
    }

    /// A hole that meets the criteria, or else one of the fallbacks of lenient ones.
    fn next_hole(&mut self, criteria: HoleCriteria) -> Option<Hole> {
        if let Some(hole) = self.hole_for_skills(&criteria) {
            return Some(hole);
        }
        if !criteria.is_lenient {
            return None;
        }
        let skills = criteria
            .skills
            .iter()
            .filter_map(|skill| skill.prerequisite())
            .collect();
        self.hole_for_skills(&HoleCriteria {
            skills,
            pars: vec![3],
            ..criteria
        })
    }

    /// A hole whose easiest best line uses a wanted skill, or else, if lenient, one with any best line that does.
    fn hole_for_skills(&mut self, criteria: &HoleCriteria) -> Option<Hole> {
        if let Some(hole) = self.pick_hole(criteria, SkillSet::default()) {
            return Some(hole);
        }
        if !criteria.is_lenient {
            return None;
        }
        let favoured = criteria.skills.iter().copied().collect();
        self.pick_hole(criteria, favoured)
    }

    /// Picks at random among the fair routes of the most wanted par and skill that there are any of.
    fn pick_hole(&mut self, criteria: &HoleCriteria, favoured: SkillSet) -> Option<Hole> {
        for &par in &criteria.pars {
            let mut routes = self.fair_routes(criteria.allowed, favoured, par);
            self.random.shuffle(&mut routes);
            // The sort is stable, so the routes that are short enough keep their random order.
            routes.sort_by_key(|route| route.commands.len().max(criteria.preferred_max_commands));
            for &skill in &criteria.skills {
                if let Some(route) = routes.iter().find(|route| uses_skill(route, skill)) {
                    let best = route.commands.iter().map(VimCommand::to_string).collect();
                    return Some(Hole {
                        target: route.to,
                        best,
                        skill,
                        allowed: criteria.allowed,
                    });
                }
            }
        }
        None
    }

    /// The state of a player who has played every hole so far by its best line.
    fn vim_after_holes(&self) -> Vim {
        let mut vim = Vim::fresh(self.page, self.start);
        for hole in &self.holes {
            for command in commands(&hole.best) {
                vim = vim.after(self.page, command);
            }
        }
        vim
    }

    /// The readable routes of exactly `par` keys to a new target.
    ///
    /// Vim remembers the last find, search and column from hole to hole, and par must not depend on that. So a route
    /// is left out if a player who followed the best lines could get there in fewer keys, such as by `;`, or if it
    /// works only with a certain remembered column.
    fn fair_routes(&self, allowed: SkillSet, favoured: SkillSet, par: u32) -> Vec<Route<'a>> {
        let page = self.page;
        let vim = self.vim_after_holes();
        let tee = vim.at;
        let shortcuts = Routes::search(page, vim, allowed, par - 1);
        // Only at the end of a line can the remembered column differ from the cursor's.
        let column_is_unsure = tee + 1 >= page.line_at(tee).end;

        let is_fair = |route: &Route| {
            if route.cost != par || !route.is_readable {
                return false;
            }
            if shortcuts.cost(route.to).is_some() {
                return false;
            }
            if column_is_unsure && matches!(route.commands[0].motion, VimMotion::Line(_)) {
                return false;
            }
            let is_visible = page.bytes()[route.to].is_ascii_graphic();
            let is_new = self.holes.iter().all(|hole| hole.target != route.to);
            is_visible && is_new
        };
        let routes = Routes::favouring(favoured, page, Vim::fresh(page, tee), allowed, par);
        routes.all().filter(is_fair).collect()
    }
}

fn uses_skill(route: &Route, skill: VimSkill) -> bool {
    route
        .commands
        .iter()
        .any(|command| VimSkill::of(command.motion) == skill)
}
