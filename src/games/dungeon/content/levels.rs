//! The one value of rules that a run plays by, and that value for each level.
//!
//! A rule asks [`Rules`], and never a level's name. A new switch is a field here, set in `NORMAL` and `CLASSIC`.

use super::balance::*;
use super::powers::Grants;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
    Ladder,
    Classic,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [
        Self::Easy,
        Self::Normal,
        Self::Hard,
        Self::Ladder,
        Self::Classic,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.rules().name == name)
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Easy => EASY,
            Self::Normal => NORMAL,
            Self::Hard => HARD,
            Self::Ladder => LADDER,
            Self::Classic => CLASSIC,
        }
    }
}

/// A number that grows with each floor down.
#[derive(Clone, Copy, Debug)]
pub struct ByDepth {
    pub first_floor: i32,
    pub added_per_floor: i32,
}

impl ByDepth {
    const fn new(first_floor: i32, added_per_floor: i32) -> Self {
        Self {
            first_floor,
            added_per_floor,
        }
    }

    pub fn scale(&mut self, percent: i32) {
        self.first_floor = self.first_floor * percent / 100;
        self.added_per_floor = self.added_per_floor * percent / 100;
    }

    pub fn at(self, depth: u8) -> i32 {
        self.first_floor + self.added_per_floor * i32::from(depth)
    }
}

/// A least and a greatest number. Unlike a range, it can be copied.
#[derive(Clone, Copy, Debug)]
pub struct Between(pub i32, pub i32);

impl Between {
    pub fn range(self) -> RangeInclusive<i32> {
        self.0..=self.1
    }
}

/// All that differs from one run to another, but for its seed and its heroes. Chances are in percent.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The level's name.
    pub name: &'static str,
    pub floors: u8,
    /// Rooms on the first floor, not counting the altar, the trial and the secret room. Every two floors add three.
    pub rooms: Between,
    /// Enemies in a wave on the first floor. Each floor adds one.
    pub foes: Between,
    /// The chance that a room has a second wave.
    pub second_wave: ByDepth,
    /// Enemy health, in percent.
    pub toughness: ByDepth,
    /// How fast enemies walk and how often they attack, in percent. Bolts gain half as much speed, and wind-ups are
    /// never shortened.
    pub pace: ByDepth,
    /// The chance that a cleared room leaves a heart, and not a coin.
    pub heart_chance: u32,
    /// Whether a boss leaves a heart besides its gifts.
    pub boss_heart: bool,
    /// Whether the first fight is a few walkers on a bare floor.
    pub gentle_start: bool,
    /// That an enemy drops a coin.
    pub coin_chance: u32,
    /// That an enemy is a champion.
    pub champion_chance: u32,
    /// The same in a trial, or on a perilous floor.
    pub perilous_champion_chance: u32,

    /// Enemies from other realms that join each wave.
    pub strangers: usize,
    /// Ordinary enemies that stand with each boss.
    pub boss_guards: usize,
    /// Bosses make their second list of moves from the start, and not from half health.
    pub bosses_start_enraged: bool,
    /// The Undying follows the Tyrant.
    pub has_finale: bool,
    /// Every enemy dies in a ring of bolts.
    pub slain_burst: bool,
    /// Wherever there is a fight, the bare floor is ice.
    pub is_icy: bool,
    /// What shops ask, in percent of the usual.
    pub price_percent: u8,
    /// A shop's items cost health, as an altar's do.
    pub shops_take_health: bool,
    /// Taken from the health that a hero starts with.
    pub health_lost: u8,
    pub max_starting_health: u8,
    pub starts_with_pair: bool,
    /// What every hero has without any item.
    pub powers: Grants,

    /// Floors have realms, layouts, shops and items. Without this they are bare rooms.
    pub has_items: bool,
    /// Players choose their heroes. Without this all are rangers.
    pub has_classes: bool,
    /// Heroes have a dodge, an ability and an active item.
    pub has_skills: bool,
    /// Attacks turn to an enemy near their line.
    pub assists_aim: bool,
    /// A hero picks a target and a weapon, unless their player does.
    pub attacks_automatically: bool,
    /// What costs something or is a choice takes a key. Without this it is taken by touch.
    pub takes_by_key: bool,
    /// A dodge that starts within this many steps of a hit undoes it.
    pub late_dodge_steps: u8,
    /// A hero who is hit throws back the enemies around them.
    pub hits_repel: bool,
    /// An enemy shoots only if its bolt would get past every corner.
    pub foes_mind_corners: bool,
    /// A held key walks on when another hero takes the party through a door.
    pub followers_walk_on: bool,
    /// Play stands still as a fight begins, for a boss's death, for a countdown, and for an epilogue.
    pub has_pauses: bool,
    /// A party enters a room two tiles apart, and not shoulder to shoulder.
    pub spreads_party: bool,
}

/// A named change to the rules: a rung's hardship, or a twist.
pub struct RuleChange {
    /// Up to 20 characters.
    pub name: &'static str,
    /// Up to 56 characters.
    pub about: &'static str,
    pub apply: fn(&mut Rules),
}

pub const fn change(name: &'static str, about: &'static str, apply: fn(&mut Rules)) -> RuleChange {
    RuleChange { name, about, apply }
}

const NORMAL: Rules = Rules {
    name: "normal",
    floors: 4,
    rooms: Between(9, 10),
    foes: Between(4, 5),
    second_wave: ByDepth::new(30, 15),
    toughness: ByDepth::new(220, 200),
    pace: ByDepth::new(131, 16),
    heart_chance: 7,
    boss_heart: false,
    gentle_start: false,
    coin_chance: COIN_CHANCE,
    champion_chance: CHAMPION_CHANCE,
    perilous_champion_chance: PERILOUS_CHAMPION_CHANCE,

    strangers: 0,
    boss_guards: 0,
    bosses_start_enraged: false,
    has_finale: false,
    slain_burst: false,
    is_icy: false,
    price_percent: 100,
    shops_take_health: false,
    health_lost: 0,
    max_starting_health: MAX_HEALTH,
    starts_with_pair: false,
    powers: &[],

    has_items: true,
    has_classes: true,
    has_skills: true,
    assists_aim: true,
    attacks_automatically: true,
    takes_by_key: true,
    late_dodge_steps: LATE_DODGE_STEPS,
    hits_repel: true,
    foes_mind_corners: true,
    followers_walk_on: true,
    has_pauses: true,
    spreads_party: true,
};

const EASY: Rules = Rules {
    name: "easy",
    floors: 3,
    toughness: ByDepth::new(160, 165),
    pace: ByDepth::new(112, 14),
    heart_chance: 9,
    boss_heart: true,
    gentle_start: true,
    ..NORMAL
};

const HARD: Rules = Rules {
    name: "hard",
    floors: 5,
    foes: Between(4, 6),
    second_wave: ByDepth::new(20, 15),
    toughness: ByDepth::new(280, 280),
    pace: ByDepth::new(152, 16),
    heart_chance: 2,
    ..NORMAL
};

/// What the rungs add their hardships to.
const LADDER: Rules = Rules {
    name: "ladder",
    floors: 3,
    toughness: ByDepth::new(180, 140),
    pace: ByDepth::new(145, 16),
    heart_chance: 9,
    boss_heart: true,
    ..NORMAL
};

/// The game of the first release. Its play is pinned, so whatever is added to the rules is turned off here.
const CLASSIC: Rules = Rules {
    name: "classic",
    floors: 1,
    rooms: Between(8, 12),
    foes: Between(2, 4),
    second_wave: ByDepth::new(0, 0),
    toughness: ByDepth::new(100, 0),
    pace: ByDepth::new(100, 0),
    heart_chance: 0,
    coin_chance: 0,
    champion_chance: 0,
    perilous_champion_chance: 0,

    has_items: false,
    has_classes: false,
    has_skills: false,
    assists_aim: false,
    attacks_automatically: false,
    takes_by_key: false,
    late_dodge_steps: 0,
    hits_repel: false,
    foes_mind_corners: false,
    followers_walk_on: false,
    has_pauses: false,
    spreads_party: false,
    ..NORMAL
};
