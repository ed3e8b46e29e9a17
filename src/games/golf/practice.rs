//! What a profile's counts say of a player's motions, and the practice rounds that follow from them.

use super::card::count_names;
use super::course::Plan;
use super::skill::{Skill, Skills};
use crate::game::{Catalogue, Counts, Exercise, Shelf};
use crate::words::count;
use std::cmp::Reverse;

/// How many skills one round of the weakest has.
pub const WEAKEST: usize = 3;
/// A skill is learnt after so many holes, with at most one key lost on each.
const HOLES_TO_LEARN: u32 = 9;

struct Record {
    skill: Skill,
    holes: u32,
    lost: u32,
}

impl Record {
    fn of(skill: Skill, counts: &Counts) -> Self {
        let [holes, lost] = count_names(skill).map(|name| counts.get(&name).copied().unwrap_or(0));
        Self { skill, holes, lost }
    }

    fn lost_a_hole(&self) -> String {
        format!(
            "+{:.1}",
            f64::from(self.lost) / f64::from(self.holes.max(1))
        )
    }
}

/// The skills that have cost keys, the costliest first.
fn costly(counts: &Counts) -> Vec<Record> {
    let mut records = Vec::from(Skill::ALL.map(|skill| Record::of(skill, counts)));
    records.retain(|record| record.lost > 0);
    records.sort_by_key(|record| Reverse(record.lost));
    records
}

fn weakest(counts: &Counts) -> Skills {
    costly(counts)
        .iter()
        .take(WEAKEST)
        .map(|record| record.skill)
        .collect()
}

pub fn collection(counts: &Counts) -> Vec<Shelf> {
    let row = |record: &Record| {
        let lost = count(record.lost, "key");
        let holes = count(record.holes, "hole");
        (
            record.skill.keys().to_owned(),
            format!("{lost} lost on {holes}, {} a hole", record.lost_a_hole()),
        )
    };
    let mut rows: Vec<_> = costly(counts).iter().map(row).collect();
    rows.push(match rows.is_empty() {
        true => (
            "None yet".to_owned(),
            "A hole over par counts against the motion that wins it.".to_owned(),
        ),
        false => (
            "To practise".to_owned(),
            format!("golf --practice {}", weakest(counts).ids()),
        ),
    });
    vec![Shelf {
        heading: "Motions you lose most keys on".to_owned(),
        rows,
    }]
}

pub fn exercises(counts: &Counts) -> Vec<Exercise> {
    let weakest = weakest(counts);
    let keys = weakest
        .iter()
        .map(Skill::keys)
        .collect::<Vec<_>>()
        .join(" and ");
    let own = (!keys.is_empty()).then(|| Exercise {
        name: "Your weakest".to_owned(),
        about: format!("Nine holes that are won by the motions you lose most keys on: {keys}"),
        progress: String::new(),
        done: false,
        custom: weakest.ids(),
    });
    let each = Skill::ALL.map(|skill| {
        let record = Record::of(skill, counts);
        Exercise {
            name: format!("{}: {}", skill.title(), skill.keys()),
            about: skill.lesson().replace('`', ""),
            progress: if record.holes == 0 {
                String::new()
            } else {
                record.lost_a_hole()
            },
            done: record.holes >= HOLES_TO_LEARN && record.lost <= record.holes,
            custom: skill.id().to_owned(),
        }
    });
    own.into_iter().chain(each).collect()
}

pub fn catalogue() -> Catalogue {
    let entry = |skill: Skill| {
        let about = format!("{}: {}", skill.title(), skill.keys());
        let fields = [
            ("name", skill.id()),
            ("about", &about),
            ("level", Plan::with(skill).level),
        ];
        fields
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value.into()))
            .collect()
    };
    Catalogue {
        name: "motions",
        entries: Skill::ALL.map(entry).into(),
    }
}
