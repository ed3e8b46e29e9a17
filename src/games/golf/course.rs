//! A page with its holes, and what each kind of round asks of them.

use super::page::{MAX_LINES, Offset, TextPage};
use super::placement::{HoleCriteria, deal};
use super::skill::{SkillSet, VimSkill};
use super::writing::PageStyle;
use crate::game::{Random, Seed};

const HOLES: usize = 9;
/// The tutorial leaves room for its lessons, and is the same for everybody.
const TUTORIAL_LINES: usize = 16;
const TUTORIAL_SEED: Seed = 57;

#[derive(Clone, Debug)]
pub struct GolfCourse {
    pub page: TextPage,
    pub style: PageStyle,
    pub start: Offset,
    /// Never empty.
    pub holes: Vec<Hole>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    pub target: Offset,
    /// The fewest keys from the hole before. They work whatever Vim remembers there.
    pub best: String,
    /// The skill that the hole was placed to exercise. `best` uses it.
    pub skill: VimSkill,
    /// The motions that the player may use.
    pub allowed: SkillSet,
}

impl Hole {
    pub fn par(&self) -> u32 {
        self.best.len() as u32
    }
}

/// What a ranked level deals.
pub struct LevelPlan {
    pub level: &'static str,
    style: PageStyle,
    /// The first skill that the level before did not have.
    first_new_skill: VimSkill,
    /// The level allows this skill and all that are taught before it.
    last_skill: VimSkill,
    pars: [u32; HOLES],
}

pub const PLANS: [LevelPlan; 3] = [
    LevelPlan {
        level: "words",
        style: PageStyle::Prose,
        first_new_skill: VimSkill::Words,
        last_skill: VimSkill::BigWords,
        pars: [2, 2, 2, 3, 3, 3, 3, 4, 4],
    },
    LevelPlan {
        level: "lines",
        style: PageStyle::Prose,
        first_new_skill: VimSkill::LineEnds,
        last_skill: VimSkill::RepeatFinds,
        pars: [2, 2, 3, 3, 3, 3, 4, 4, 4],
    },
    LevelPlan {
        level: "code",
        style: PageStyle::Code,
        first_new_skill: VimSkill::Brackets,
        last_skill: VimSkill::RepeatSearches,
        pars: [2, 3, 3, 3, 3, 3, 4, 4, 4],
    },
];

impl LevelPlan {
    /// The easiest level that allows `skill`.
    pub fn easiest_with(skill: VimSkill) -> &'static Self {
        PLANS
            .iter()
            .find(|plan| plan.allowed().has(skill))
            .unwrap_or(&PLANS[PLANS.len() - 1])
    }

    pub fn allowed(&self) -> SkillSet {
        SkillSet::up_to(self.last_skill)
    }
}

impl GolfCourse {
    /// Every round of a level has the same pars, the lowest first and the others in an order of its own.
    pub fn ranked(plan: &LevelPlan, seed: Seed) -> Result<Self, String> {
        let mut pars = plan.pars;
        Random::new(seed).shuffle(&mut pars[1..]);
        deal(plan.style, MAX_LINES, HOLES, seed, |builder| {
            let mut skills = builder.least_used(plan.allowed());
            // Of skills that have been used equally often, the level's new ones come first.
            skills.sort_by_key(|&skill| (builder.uses(skill), skill < plan.first_new_skill));
            HoleCriteria {
                allowed: plan.allowed(),
                pars: vec![pars[builder.holes.len()]],
                skills,
                preferred_max_commands: 2,
                is_lenient: false,
            }
        })
    }

    /// Holes that are best played with the `wanted` skills, on the easiest level that has them all.
    pub fn practice(wanted: SkillSet, seed: Seed) -> Result<Self, String> {
        let Some(hardest) = wanted.iter().next_back() else {
            return Err("name the motions to practise".to_owned());
        };
        let plan = LevelPlan::easiest_with(hardest);
        // `fx;` takes a fourth key to get off its line, so every other hole is longer.
        let has_long_holes = wanted.has(VimSkill::RepeatFinds) && plan.style == PageStyle::Prose;
        deal(plan.style, MAX_LINES, HOLES, seed, |builder| {
            // Drawn for every hole, used or not: a seed's course depends on the order of the draws.
            let prefers_short = builder.random.percent(40);
            let pars = if has_long_holes && builder.holes.len() % 2 == 1 {
                vec![4, 3]
            } else if prefers_short {
                vec![2, 3]
            } else {
                vec![3, 2]
            };
            let skills = builder.least_used(wanted);
            HoleCriteria {
                allowed: plan.allowed(),
                pars,
                skills,
                preferred_max_commands: 2,
                is_lenient: true,
            }
        })
    }

    /// Two holes for each skill, with only the motions taught so far.
    pub fn tutorial() -> Result<Self, String> {
        let holes = 2 * VimSkill::ALL.len();
        deal(
            PageStyle::Code,
            TUTORIAL_LINES,
            holes,
            TUTORIAL_SEED,
            |builder| {
                let skill = VimSkill::ALL[builder.holes.len() / 2];
                let is_first = builder.holes.len() % 2 == 0;
                let pars = if is_first { vec![1, 2, 3] } else { vec![2, 3] };
                HoleCriteria {
                    allowed: SkillSet::up_to(skill),
                    pars,
                    skills: vec![skill],
                    preferred_max_commands: 1,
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
        if index == 0 {
            self.start
        } else {
            self.holes[index - 1].target
        }
    }
}
