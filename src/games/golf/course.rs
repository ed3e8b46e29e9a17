//! A page with its holes, and how they are placed.

use super::command::{Command, Motion, commands};
use super::page::{MAX_LINES, Offset, Page, Unit};
use super::par::{Route, Routes};
use super::skill::{Skill, Skills};
use super::vim::Vim;
use super::writing::Style;
use crate::game::{Random, Seed};

/// Pages that are tried before a deal gives up. Nearly every first one will do.
const MAX_PAGES: u64 = 50;
/// How often on one page a hole is taken back, because no next one could be placed from it.
const MAX_RETRIES: usize = 30;
const HOLES: usize = 9;
/// The tutorial leaves room for its lessons, and is the same for everybody.
const TUTORIAL_LINES: usize = 16;
const TUTORIAL_SEED: Seed = 57;

#[derive(Clone, Debug)]
pub struct Course {
    pub page: Page,
    pub style: Style,
    pub start: Offset,
    /// Never empty.
    pub holes: Vec<Hole>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    pub target: Offset,
    /// A shortest line from the hole before, which works whatever Vim remembers there.
    pub best: String,
    /// What it was placed to show off. The best line uses it.
    pub skill: Skill,
    pub allowed: Skills,
}

impl Hole {
    pub fn par(&self) -> u32 {
        self.best.len() as u32
    }
}

/// What a ranked level deals.
pub struct Plan {
    pub level: &'static str,
    style: Style,
    /// It allows the skills up to the second of these, and those from the first on are new.
    skills: (Skill, Skill),
    pars: [u32; HOLES],
}

#[rustfmt::skip]
pub const PLANS: [Plan; 3] = [
    Plan { level: "words", style: Style::Prose, skills: (Skill::Words, Skill::BigWords), pars: [2, 2, 2, 3, 3, 3, 3, 4, 4] },
    Plan { level: "lines", style: Style::Prose, skills: (Skill::Edges, Skill::Refinds), pars: [2, 2, 3, 3, 3, 3, 4, 4, 4] },
    Plan { level: "code", style: Style::Code, skills: (Skill::Brackets, Skill::Repeats), pars: [2, 3, 3, 3, 3, 3, 4, 4, 4] },
];

impl Plan {
    /// The easiest that allows `skill`.
    pub fn with(skill: Skill) -> &'static Self {
        PLANS
            .iter()
            .find(|plan| plan.allowed().has(skill))
            .unwrap_or(&PLANS[PLANS.len() - 1])
    }

    pub fn allowed(&self) -> Skills {
        Skills::up_to(self.skills.1)
    }
}

/// What is asked of the next hole.
struct Wish {
    allowed: Skills,
    /// The pars that will do, the most wanted first.
    pars: Vec<u32>,
    /// The skills that may win it, the most wanted first.
    skills: Vec<Skill>,
    /// Its best line has more commands than this only if it must.
    commands: usize,
    /// Where the skills win no hole outright, one will do that they share, or else one that sets up a repeat.
    is_lenient: bool,
}

impl Course {
    /// Every round of a level has the same pars, the lowest first and the others in an order of its own.
    pub fn ranked(plan: &Plan, seed: Seed) -> Result<Self, String> {
        let mut pars = plan.pars;
        Random::new(seed).shuffle(&mut pars[1..]);
        deal(plan.style, MAX_LINES, HOLES, seed, |builder| {
            let mut skills = builder.least_used(plan.allowed());
            // The level's own motions come first, until each has won a hole.
            skills.sort_by_key(|&skill| (builder.uses(skill), skill < plan.skills.0));
            Wish {
                allowed: plan.allowed(),
                pars: vec![pars[builder.holes.len()]],
                skills,
                commands: 2,
                is_lenient: false,
            }
        })
    }

    /// Holes that `wanted` win, on the easiest level that has them all.
    pub fn practice(wanted: Skills, seed: Seed) -> Result<Self, String> {
        let plan = Plan::with(
            wanted
                .iter()
                .next_back()
                .ok_or("name the motions to practise")?,
        );
        deal(plan.style, MAX_LINES, HOLES, seed, |builder| {
            // `fx;` takes a fourth key to get off its line.
            let longer = builder.holes.len() % 2 == 1
                && wanted.has(Skill::Refinds)
                && plan.style == Style::Prose;
            let pars = match builder.random.percent(40) {
                _ if longer => vec![4, 3],
                true => vec![2, 3],
                false => vec![3, 2],
            };
            Wish {
                allowed: plan.allowed(),
                pars,
                skills: builder.least_used(wanted),
                commands: 2,
                is_lenient: true,
            }
        })
    }

    /// Two holes for each skill, with only the motions taught so far.
    pub fn tutorial() -> Result<Self, String> {
        deal(
            Style::Code,
            TUTORIAL_LINES,
            2 * Skill::ALL.len(),
            TUTORIAL_SEED,
            |builder| {
                let skill = Skill::ALL[builder.holes.len() / 2];
                let is_first = builder.holes.len() % 2 == 0;
                let pars = if is_first { vec![1, 2, 3] } else { vec![2, 3] };
                Wish {
                    allowed: Skills::up_to(skill),
                    pars,
                    skills: vec![skill],
                    commands: 1,
                    is_lenient: false,
                }
            },
        )
    }

    pub fn par(&self) -> u32 {
        self.holes.iter().map(Hole::par).sum()
    }

    /// Where the hole of that index is played from.
    pub fn tee(&self, index: usize) -> Offset {
        index
            .checked_sub(1)
            .map_or(self.start, |before| self.holes[before].target)
    }
}

fn deal(
    style: Style,
    lines: usize,
    holes: usize,
    seed: Seed,
    wish: impl Fn(&mut Builder) -> Wish,
) -> Result<Course, String> {
    for attempt in 0..MAX_PAGES {
        let page = Page::new(&style.write(lines, &mut Random::stream(seed, 2 * attempt)))?;
        let mut random = Random::stream(seed, 2 * attempt + 1);
        let start = random
            .pick(&page.stops(Unit::BigWord).ends)
            .copied()
            .unwrap_or(0);
        let mut builder = Builder {
            page: &page,
            start,
            random,
            holes: Vec::new(),
        };
        let mut retries = 0;
        while builder.holes.len() < holes && retries < MAX_RETRIES {
            let wish = wish(&mut builder);
            let hole = builder.next_hole(&wish).or_else(|| {
                let skills = wish
                    .skills
                    .iter()
                    .filter_map(|skill| skill.repeats())
                    .collect();
                wish.is_lenient.then(|| {
                    builder.next_hole(&Wish {
                        skills,
                        pars: vec![3],
                        ..wish
                    })
                })?
            });
            if let Some(hole) = hole {
                builder.holes.push(hole);
            } else {
                retries += 1;
                builder
                    .holes
                    .truncate(builder.holes.len().saturating_sub(1 + retries / 10));
            }
        }
        if builder.holes.len() == holes {
            let holes = builder.holes;
            return Ok(Course {
                page,
                style,
                start,
                holes,
            });
        }
    }
    Err("no page has room for such holes; try another seed".to_owned())
}

struct Builder<'a> {
    page: &'a Page,
    start: Offset,
    random: Random,
    holes: Vec<Hole>,
}

impl<'a> Builder<'a> {
    fn uses(&self, skill: Skill) -> usize {
        self.holes.iter().filter(|hole| hole.skill == skill).count()
    }

    fn least_used(&mut self, skills: Skills) -> Vec<Skill> {
        let mut skills: Vec<Skill> = skills.iter().collect();
        self.random.shuffle(&mut skills);
        skills.sort_by_key(|&skill| self.uses(skill));
        skills
    }

    fn next_hole(&mut self, wish: &Wish) -> Option<Hole> {
        let favours = [Skills::default()].into_iter().chain(
            wish.is_lenient
                .then(|| wish.skills.iter().copied().collect()),
        );
        let mut tries =
            favours.flat_map(|favoured| wish.pars.iter().map(move |&par| (favoured, par)));
        let (skill, route) = tries.find_map(|(favoured, par)| {
            let mut routes = self.fair_routes(wish.allowed, favoured, par);
            self.random.shuffle(&mut routes);
            routes.sort_by_key(|route| route.commands.len().max(wish.commands));
            let uses = |route: &Route, skill| {
                route
                    .commands
                    .iter()
                    .any(|it| Skill::of(it.motion) == skill)
            };
            let (skill, index) = wish
                .skills
                .iter()
                .find_map(|&skill| Some((skill, routes.iter().position(|it| uses(it, skill))?)))?;
            Some((skill, routes.swap_remove(index)))
        })?;
        let best = route.commands.iter().map(Command::to_string).collect();
        Some(Hole {
            target: route.to,
            best,
            skill,
            allowed: wish.allowed,
        })
    }

    /// The readable lines of just `par` keys to a new target, for which it does not matter what Vim remembers.
    fn fair_routes(&self, allowed: Skills, favoured: Skills, par: u32) -> Vec<Route<'a>> {
        let page = self.page;
        let played = self.holes.iter().flat_map(|hole| commands(&hole.best));
        let carried = played.fold(Vim::fresh(page, self.start), |vim, command| {
            vim.after(page, command)
        });
        let tee = carried.at;
        let with_memory = Routes::search(page, carried, allowed, par - 1);
        // Only at the end of a line can the remembered column be another than the cursor's.
        let column_is_unsure = tee + 1 >= page.line_at(tee).end;
        let is_fair = |route: &Route| {
            route.cost == par
                && route.is_readable
                && with_memory.cost(route.to).is_none()
                && !(column_is_unsure && matches!(route.commands[0].motion, Motion::Line(_)))
                && page.bytes()[route.to].is_ascii_graphic()
                && self.holes.iter().all(|hole| hole.target != route.to)
        };
        Routes::favouring(favoured, page, Vim::fresh(page, tee), allowed, par)
            .all()
            .filter(is_fair)
            .collect()
    }
}
