//! What a profile's counts say of a player's motions, and the practice rounds that follow from them.

use super::card::count_names;
use super::course::LevelPlan;
use super::skill::{SkillSet, VimSkill};
use super::spelling::{spell_list, spell_sentence};
use crate::game::{Catalogue, CollectionSection, Counts, Exercise, Keymap};
use crate::words::count;
use std::cmp::Reverse;

/// A practice round of a player's weakest skills has at most this many.
pub const MAX_WEAKEST_SKILLS: usize = 3;
/// A skill is learnt after this many holes, with at most one key lost per hole on average.
const HOLES_TO_LEARN: u32 = 9;

/// The holes that a player has played of one skill, and the keys lost on them.
struct SkillRecord {
    skill: VimSkill,
    holes: u32,
    lost: u32,
}

impl SkillRecord {
    fn of(skill: VimSkill, counts: &Counts) -> Self {
        let [holes, lost] = count_names(skill).map(|name| counts.get(&name).copied().unwrap_or(0));
        Self { skill, holes, lost }
    }

    /// The average, as "+1.5".
    fn lost_per_hole(&self) -> String {
        let average = f64::from(self.lost) / f64::from(self.holes.max(1));
        format!("+{average:.1}")
    }
}

/// The skills that have cost keys, the costliest first.
fn costly(counts: &Counts) -> Vec<SkillRecord> {
    let mut records = Vec::from(VimSkill::ALL.map(|skill| SkillRecord::of(skill, counts)));
    records.retain(|record| record.lost > 0);
    records.sort_by_key(|record| Reverse(record.lost));
    records
}

fn weakest(counts: &Counts) -> SkillSet {
    costly(counts)
        .iter()
        .take(MAX_WEAKEST_SKILLS)
        .map(|record| record.skill)
        .collect()
}

/// The part of a profile that lists the skills on which the player loses keys.
pub fn collection(counts: &Counts, keymap: &Keymap) -> Vec<CollectionSection> {
    let mut rows = Vec::new();
    for record in costly(counts) {
        let lost = count(record.lost, "key");
        let holes = count(record.holes, "hole");
        let text = format!("{lost} lost on {holes}, {} a hole", record.lost_per_hole());
        rows.push((spell_list(record.skill.keys(), keymap), text));
    }
    if rows.is_empty() {
        let text = "A hole over par counts against the motion that wins it.";
        rows.push(("None yet".to_owned(), text.to_owned()));
    } else {
        let command = format!("golf --practice {}", weakest(counts).ids());
        rows.push(("To practise".to_owned(), command));
    }
    vec![CollectionSection {
        heading: "Motions you lose most keys on".to_owned(),
        rows,
    }]
}

/// The practice rounds on offer: one of the player's weakest skills, if there are any, and then one for each skill.
pub fn exercises(counts: &Counts, keymap: &Keymap) -> Vec<Exercise> {
    let mut exercises = Vec::new();
    let weakest = weakest(counts);
    let keys_of = |skill: VimSkill| spell_list(skill.keys(), keymap);
    let keys: Vec<String> = weakest.iter().map(keys_of).collect();
    if !keys.is_empty() {
        let keys = keys.join(" and ");
        exercises.push(Exercise {
            name: "Your weakest".to_owned(),
            about: format!("Nine holes that are won by the motions you lose most keys on: {keys}"),
            progress: String::new(),
            done: false,
            custom: weakest.ids(),
        });
    }
    for skill in VimSkill::ALL {
        let record = SkillRecord::of(skill, counts);
        exercises.push(Exercise {
            name: format!("{}: {}", skill.title(), keys_of(skill)),
            about: spell_sentence(skill.lesson(), keymap).replace('`', ""),
            progress: if record.holes == 0 {
                String::new()
            } else {
                record.lost_per_hole()
            },
            done: record.holes >= HOLES_TO_LEARN && record.lost <= record.holes,
            custom: skill.id().to_owned(),
        });
    }
    exercises
}

/// The skills, as `info golf` lists them.
pub fn catalogue(keymap: &Keymap) -> Catalogue {
    let entry = |skill: VimSkill| {
        let about = format!("{}: {}", skill.title(), spell_list(skill.keys(), keymap));
        let fields = [
            ("name", skill.id()),
            ("about", &about),
            ("level", LevelPlan::easiest_with(skill).level),
        ];
        fields
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value.into()))
            .collect()
    };
    Catalogue {
        name: "motions",
        entries: VimSkill::ALL.map(entry).into(),
    }
}
