//! Writes pages from a seed, out of templates in which `` `name2` `` stands for the third of a shuffled list.

mod code;
mod prose;

use crate::game::Random;
use serde::{Deserialize, Serialize};

pub use code::KEYWORDS;

/// Saves store the variant's name, and replay frames its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Prose,
    Code,
}

impl Style {
    /// A page of nearly `lines` lines, and no more.
    pub fn write(self, lines: usize, random: &mut Random) -> Vec<String> {
        match self {
            Self::Prose => prose::write(lines, random),
            Self::Code => code::write(lines, random),
        }
    }
}

type Lists = [(&'static str, &'static [&'static str])];

/// The words of one page, so that its people and names come up again.
struct Cast(Vec<(&'static str, Vec<&'static str>)>);

impl Cast {
    fn new(lists: &Lists, random: &mut Random) -> Self {
        Self(
            lists
                .iter()
                .map(|&(name, words)| (name, shuffled(words, random)))
                .collect(),
        )
    }

    fn fill(&self, template: &str) -> String {
        let word = |slot: &str| {
            let (name, index) = slot.split_at(slot.len() - 1);
            let (_, words) = self
                .0
                .iter()
                .find(|list| list.0 == name)
                .expect("a slot names a list");
            words[index.parse::<usize>().expect("a slot ends in a digit")]
        };
        template
            .split('`')
            .enumerate()
            .map(|(index, part)| if index % 2 == 0 { part } else { word(part) })
            .collect()
    }
}

fn shuffled(items: &[&'static str], random: &mut Random) -> Vec<&'static str> {
    let mut items = items.to_vec();
    random.shuffle(&mut items);
    items
}
