//! What a run's rules are made from: its level, its rung and its twists.

use super::hardships::Hardship;
use super::levels::{Difficulty, RuleChange, Rules};
use super::twists::{Bane, Boon};
use crate::game::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub level: Difficulty,
    /// From 1 on the ladder, and 0 off it.
    pub rung: u8,
    pub boon: Option<Boon>,
    pub bane: Option<Bane>,
}

impl From<Difficulty> for Setup {
    /// The level without twists, on its lowest rung if it has any.
    fn from(level: Difficulty) -> Self {
        Self {
            level,
            rung: u8::from(level == Difficulty::Ladder),
            boon: None,
            bane: None,
        }
    }
}

impl Setup {
    pub fn new(level: Difficulty, variant: &Variant) -> Result<Self, String> {
        let name = level.rules().name;
        let rung = variant.rung;
        let rungs = match level {
            Difficulty::Ladder => 1..=Hardship::ALL.len(),
            _ => 0..=0,
        };
        if !rungs.contains(&rung.into()) {
            return Err(format!("{name} has no rung {rung}"));
        }
        if !variant.twists.is_empty() && !level.rules().has_items {
            return Err(format!("{name} takes no twists"));
        }

        let mut setup = Self {
            rung,
            ..level.into()
        };
        for id in &variant.twists {
            setup.add_twist(id)?;
        }
        Ok(setup)
    }

    fn add_twist(&mut self, id: &str) -> Result<(), String> {
        let is_second = if let Some(&boon) = Boon::ALL.iter().find(|boon| boon.id() == id) {
            self.boon.replace(boon).is_some()
        } else if let Some(&bane) = Bane::ALL.iter().find(|bane| bane.id() == id) {
            self.bane.replace(bane).is_some()
        } else {
            return Err(format!("the dungeon has no twist named {id}"));
        };
        if is_second {
            return Err("a run has at most one boon and one bane".to_owned());
        }
        Ok(())
    }

    pub fn variant(self) -> Variant {
        let ids = [self.boon.map(Boon::id), self.bane.map(Bane::id)];
        Variant {
            rung: self.rung,
            twists: ids.into_iter().flatten().map(String::from).collect(),
        }
    }

    /// The twists, and then the hardships from the highest down.
    pub fn changes(self) -> Vec<&'static RuleChange> {
        let mut changes = Vec::new();
        changes.extend(self.boon.map(Boon::entry));
        changes.extend(self.bane.map(Bane::entry));
        for hardship in Hardship::ALL.iter().take(self.rung.into()).rev() {
            changes.push(hardship.entry());
        }
        changes
    }

    pub fn rules(self) -> Rules {
        let mut rules = self.level.rules();
        for change in self.changes().into_iter().rev() {
            (change.apply)(&mut rules);
        }
        rules
    }
}
