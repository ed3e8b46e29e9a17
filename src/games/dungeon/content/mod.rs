//! What the dungeon is made of, as tables. A new enemy, item or layout is one entry here, and its art in `view/art/`.

pub mod balance;
mod enemies;
mod enemy_spec;
mod gear;
mod hardships;
mod heroes;
mod items;
pub mod layouts;
mod levels;
mod pairs;
mod powers;
mod realms;
mod setup;
mod table;
mod twists;
mod weapons;

pub use enemies::Kind;
pub use enemy_spec::{Attack, Champion, EnemyMove, FUSE_STEPS, Gait, Quirk, Rank};
pub use gear::Gear;
pub use hardships::Hardship;
pub use heroes::Class;
pub use items::{Effect, Item, Worn};
pub use levels::{Difficulty, RuleChange, Rules};
pub use pairs::Pair;
pub use powers::{HeroSkill, Power};
pub use realms::Realm;
pub use setup::Setup;
pub use table::ContentCode;
pub use twists::{Bane, Boon};
pub use weapons::{Weapon, WeaponForm};

table::decodable!(Class, Item, Pair, Realm, Weapon);
