//! Writes pages from a seed, by filling in templates.
//!
//! A slot in a template stands between backticks, and is the name of a word list and one digit. The lists are shuffled
//! once for each page, and `` `name2` `` is the third word of the list `name`.

mod code;
mod prose;

use crate::game::Random;
use serde::{Deserialize, Serialize};

pub use code::KEYWORDS;

/// Saves store the variant's name, and replay frames its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PageStyle {
    Prose,
    Code,
}

impl PageStyle {
    /// A page of nearly `lines` lines, and no more.
    pub fn write(self, lines: usize, random: &mut Random) -> Vec<String> {
        match self {
            Self::Prose => prose::write(lines, random),
            Self::Code => code::write(lines, random),
        }
    }
}

/// Lists of words, each with the name that slots know it by.
type WordLists = [(&'static str, &'static [&'static str])];

/// The words of one page, so that its people and names come up again.
struct PageWords(Vec<(&'static str, Vec<&'static str>)>);

impl PageWords {
    fn new(lists: &WordLists, random: &mut Random) -> Self {
        let mut shuffled_lists = Vec::new();
        for &(name, words) in lists {
            shuffled_lists.push((name, shuffled(words, random)));
        }
        Self(shuffled_lists)
    }

    fn fill(&self, template: &str) -> String {
        let mut text = String::new();
        for (index, part) in template.split('`').enumerate() {
            let is_slot = index % 2 == 1;
            text.push_str(if is_slot { self.word(part) } else { part });
        }
        text
    }

    fn word(&self, slot: &str) -> &'static str {
        let (name, digit) = slot.split_at(slot.len() - 1);
        let index: usize = digit.parse().expect("a slot ends in a digit");
        let (_, words) = self
            .0
            .iter()
            .find(|(list_name, _)| *list_name == name)
            .expect("a slot names a list");
        words[index]
    }
}

fn shuffled(items: &[&'static str], random: &mut Random) -> Vec<&'static str> {
    let mut items = items.to_vec();
    random.shuffle(&mut items);
    items
}
