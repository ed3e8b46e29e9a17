//! The heroes that a player can choose from.

use super::balance::SECOND;
use super::powers::HeroSkill;
use super::table::table;
use super::weapons::Weapon;

pub struct HeroSpec {
    /// What the menu says of the hero, in up to 56 characters.
    pub about: &'static str,
    pub health: u8,
    pub speed: i32,
    /// The far weapon, then the close one.
    pub weapons: [Weapon; 2],
    pub ability: Ability,
    /// What is shown after a win, in up to 56 characters.
    pub epilogue: &'static str,
}

pub struct Ability {
    /// Up to 8 characters.
    pub name: &'static str,
    pub description: &'static str,
    pub skill: HeroSkill,
    /// Steps of fighting before it can be used again.
    pub wait: u16,
}

table! {
    /// The first is the default, and the hero of `classic`.
    Class of HeroSpec {
        Ranger "ranger" => HeroSpec {
            about: "a quick pistol, a knife, and a volley when it counts",
            health: 6, speed: 44, weapons: [Weapon::Pistol, Weapon::Knife],
            ability: Ability { name: "Volley", description: "attack twice as fast for 3 s",
                               skill: HeroSkill::Frenzy(3 * SECOND), wait: 10 * SECOND },
            epilogue: "The ranger takes the long road home, and does not hurry.",
        },
        Knight "knight" => HeroSpec {
            about: "tough and slow: a sword, an axe that returns, a shield",
            health: 7, speed: 41, weapons: [Weapon::Axe, Weapon::Sword],
            ability: Ability { name: "Shield", description: "for 1.5 s, take no harm and send bolts back",
                               skill: HeroSkill::Shield(3 * SECOND / 2), wait: 17 * SECOND },
            epilogue: "The knight hangs up the shield, and plants beans.",
        },
        Witch "witch" => HeroSpec {
            about: "frail: sparks that seek, a gout of flame, and frost",
            health: 5, speed: 46, weapons: [Weapon::Wand, Weapon::Flame],
            ability: Ability { name: "Frost", description: "freeze every enemy, and melt the bolts nearby",
                               skill: HeroSkill::Freeze(2 * SECOND), wait: 12 * SECOND },
            epilogue: "The witch keeps the crown. It makes a fine cauldron.",
        },
        Tinker "tinker" => HeroSpec {
            about: "shells that burst, a scattergun, and a sentry to set",
            health: 6, speed: 44, weapons: [Weapon::Mortar, Weapon::Scatter],
            ability: Ability { name: "Sentry", description: "set down a gun that fires for 7 s",
                               skill: HeroSkill::Sentry(7 * SECOND), wait: 12 * SECOND },
            epilogue: "The tinker is already drawing plans for a lift.",
        },
    }
}

impl Class {
    /// The hero of that id, or else the default one.
    pub fn named(id: &str) -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|class| class.id().eq_ignore_ascii_case(id))
            .unwrap_or(Self::Ranger)
    }
}
