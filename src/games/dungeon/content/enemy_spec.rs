//! The types that describe a kind of enemy. The table of them is in `enemies.rs`.
//!
//! The parameter `K` is always that table's enum, which these types cannot name without importing it in a circle.

use super::realms::Realm;
use serde::{Deserialize, Serialize};

/// The steps from when ground is marked until it bursts.
pub const FUSE_STEPS: u16 = 62;

/// Where a kind of enemy appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    /// In the ordinary rooms of this realm.
    Roamer(Realm),
    /// Only when another enemy splits into it or summons it.
    Offspring,
    /// As one of the bosses of this realm.
    Guardian(Realm),
    /// As the boss of the last floor.
    FinalBoss,
    /// After that boss, on the ladder's last rung.
    Finale,
}

/// How an enemy walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Takes the shortest way to a hero.
    Chase,
    /// Keeps its distance while it can see a hero.
    Stalk,
    /// Weaves over rocks and pits.
    Fly,
    Stand,
}

/// A special rule for one kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk<K> {
    None,
    /// Two of these are left when it dies.
    Splits(K),
    /// It takes a third of the damage, except while it attacks, is dazed or is stunned.
    Armoured,
    /// It leaves burning ground.
    Smoulders,
    /// It dies in a ring of bolts.
    Bursts,
}

#[derive(Clone, Copy, Debug)]
pub enum Attack<K> {
    /// Bolts `apart` in angle, around the line that the wind-up showed.
    Fan {
        bolts: i32,
        apart: i32,
        speed: i32,
    },
    /// Bolts all round. Each volley is turned by `twist` from the last.
    Ring {
        bolts: i32,
        twist: i32,
        speed: i32,
    },
    /// A slow bolt that turns after a hero for a while.
    Seeker {
        speed: i32,
    },
    /// A line of bolts that crosses the room, with one gap.
    Wave {
        speed: i32,
    },
    /// Runs down the lane that the wind-up showed for up to `steps`, and is dazed at its end.
    Charge {
        speed: i32,
        steps: u16,
    },
    /// Marks the ground under a hero, which then bursts.
    Smite {
        radius: i32,
    },
    /// Marks a line of ground along its aim.
    Fissure {
        radius: i32,
    },
    /// Marks the ground at random.
    Hail {
        radius: i32,
        marks: usize,
    },
    /// Leaves the room, and comes down on ground that it has marked under a hero.
    Leap {
        radius: i32,
    },
    /// Marks the ground around itself, which bursts as the wind-up ends.
    Stomp {
        radius: i32,
    },
    /// A stomp that it does not survive.
    Explode {
        radius: i32,
    },
    Summon {
        kind: K,
        count: usize,
    },
    /// Appears somewhere else.
    Blink,
    /// Heals every other enemy by this percent.
    Mend {
        percent: i32,
    },
}

/// An attack, with its warning and its repeats.
#[derive(Clone, Copy, Debug)]
pub struct EnemyMove<K> {
    /// Steps of warning before the attack.
    pub wind_up: u16,
    pub attack: Attack<K>,
    /// How many times the attack is made.
    pub volleys: u16,
    /// Steps between volleys.
    pub gap: u16,
}

pub struct EnemySpec<K: 'static> {
    /// As in "slain by a walker".
    pub name: &'static str,
    /// What the collection says of it, in up to 56 characters.
    pub about: &'static str,
    pub rank: Rank,
    /// In whole points, before the level's toughness is applied.
    pub health: i32,
    pub speed: i32,
    pub radius: i32,
    pub gait: Gait,
    /// The score for slaying it.
    pub points: u32,
    /// Steps between moves, before the level's pace is applied.
    pub rest: u16,
    /// It makes these in turn, and then starts again.
    pub moves: &'static [EnemyMove<K>],
    /// A boss's moves once half its health is gone.
    pub enraged_moves: &'static [EnemyMove<K>],
    pub quirk: Quirk<K>,
}

impl<K> EnemySpec<K> {
    pub fn is_boss(&self) -> bool {
        matches!(
            self.rank,
            Rank::Guardian(_) | Rank::FinalBoss | Rank::Finale
        )
    }

    /// Its name without the article.
    pub fn title(&self) -> &'static str {
        self.name
            .split_once(' ')
            .map_or(self.name, |(_, title)| title)
    }
}

/// What sets a rare, crowned enemy apart. Each has more health, and is worth more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Champion {
    /// It walks faster, and rests half as long.
    Swift,
    /// It has yet more health, and nothing moves it.
    Stout,
    /// It dies in a ring of bolts.
    Spiteful,
}

impl Champion {
    pub const ALL: [Self; 3] = [Self::Swift, Self::Stout, Self::Spiteful];
}
