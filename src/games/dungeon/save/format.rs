//! The third format of a save. A change to what is stored needs a new version, and a migration.
//!
//! `record.rs` explains the notation.

use super::super::content::{
    Bane, Boon, Champion, Class, Difficulty, Item, Kind, Pair, Realm, Setup, Weapon,
};
use super::super::floors::{
    DoorDestination, DungeonSeed, Floor, Loot, Pickup, Price, Room, RoomKind,
};
use super::super::rules::*;
use super::super::space::{Heading, Point, Side};
use super::super::terrain::Terrain;
use super::record::record;
use crate::game::{Controls, Outcome, Random, Seed};
use std::collections::BTreeMap;

record! {
    SavedCrawl for Crawl {
        steps: u32,
        freeze_left as "hold": u16,
        frozen_steps as "held": u32,
        room_index as "here": usize,
        coins: u16,
        pickup_wait as "settling": u16,
        door_wait as "regrouping": u16,
        announcement as "herald": Option<(Announcement, u16)>;
        one
            dungeon as "descent": SavedDungeonSeed,
            floor: SavedFloor,
            fight: SavedFight,
            score: SavedScore;
        maybe
            finish: SavedCrawlEnd;
        many
            heroes: SavedHero;
        derived
            map,
            events
    }

    SavedCrawlEnd for CrawlEnd {
        outcome: Outcome,
        step: u32,
        killer: Option<Harm>
    }

    SavedScore for CrawlScore {
        kills: u16,
        kill_points: u16,
        rooms: u8,
        treasures: u8,
        floors: u8,
        spare_seconds: u16,
        floor_began: u32,
        secrets: u8,
        trials: u8,
        perils: u8,
        bargains: u8,
        champions: u8,
        flawless: u8,
        slain: BTreeMap<Kind, u16>,
        found: Vec<Item>,
        pairs: Vec<Pair>,
        realms: Vec<Realm>
    }

    SavedFloor for Floor {
        depth: u8,
        destination as "way": DoorDestination;
        many
            rooms: SavedRoom
    }

    SavedRoom for Room {
        place: u8,
        kind as "purpose": RoomKind,
        terrain: Terrain,
        waves: Vec<Vec<Kind>>,
        gifted: u8,
        visited: bool;
        many
            pickups: SavedPickup,
            prizes: SavedPickup
    }

    SavedPickup for Pickup {
        loot: Loot,
        at: Point,
        price: Price,
        is_locked as "shy": bool
    }

    SavedHero for Hero {
        class: Class,
        at: Point,
        facing: Heading,
        velocity as "pace": Point,
        health: u8,
        max_health as "full": u8,
        wards: u8,
        uses_close_weapon as "is_close": bool,
        gear: Vec<Item>,
        attack_wait as "rest": u16,
        attack: (Point, u16),
        safe_steps as "safe": u16,
        ability_wait: u16,
        item_wait: u8,
        frenzy: u16,
        shield: u16,
        riposte: u16,
        lifesteal_kills as "thirst": u8,
        reviving: u16,
        away: Option<u16>,
        last_harm: Option<Harm>,
        just_hurt as "stung": bool,
        unhurt: bool,
        ping: u16,
        #[serde(default)] attacks_manually: bool,
        #[serde(default)] manual_aim_steps: u16,
        #[serde(default)] manual_weapon_steps: u16,
        hits: u16,
        spared: u16,
        evasions: u16;
        one
            intent as "hands": SavedIntent,
            dodge: SavedDodge;
        maybe
            pending_hit as "graze": SavedPendingHit;
        derived
            late_dodge_steps
    }

    SavedDodge for Dodge {
        velocity: Point,
        steps_left as "left": u8,
        wait: u16,
        evaded: bool
    }

    SavedPendingHit for PendingHit {
        harm: Harm,
        steps_left as "left": u8
    }

    SavedIntent for Intent {
        scheme: Controls,
        attacks_ahead as "ahead": bool,
        timed_walk as "stride": (Heading, u8),
        buffered_attack as "owed": (Heading, u8),
        pointer: Point,
        pointing: bool,
        buffered_click as "clicked": u8,
        buffered_dodge as "dodge": (u8, Point),
        wants_ability as "ability": bool,
        wants_item as "item": bool;
        one
            walk_keys as "legs": SavedDirectionKeys,
            aim_keys as "arms": SavedDirectionKeys;
        maybe
            tap: SavedTap
    }

    SavedDirectionKeys for DirectionKeys {
        down: [bool; 4],
        heading: Heading
    }

    SavedTap for Tap {
        side: Side,
        chord_steps as "fresh": u8,
        repeated: bool
    }

    SavedFight for Fight {
        terrain: Terrain,
        random: Random,
        toughness: u16,
        pace: u8,
        last_foe_id as "born": u8,
        vent_step as "heat": u16;
        many
            foes: SavedFoe,
            shots: SavedShot,
            bolts: SavedBolt,
            marks: SavedMark,
            devices: SavedDevice,
            bursts: SavedBurst;
        derived
            struck_crack,
            foes_mind_corners,
            paths
    }

    SavedFoe for Foe {
        id: u8,
        kind: Kind,
        champion: Option<Champion>,
        at: Point,
        velocity: Point,
        shove: Point,
        #[serde(default)] recoil: Point,
        health: i16,
        max_health as "full": i16,
        state: FoeState,
        timer: u16,
        moves_made as "turn": u8,
        aim: Point,
        enraged: bool,
        flash: u16,
        chill: u16,
        burn: u16,
        stun: u16,
        contact_wait as "grazed": u16,
        venom: u8,
        hit_by: u8,
        loot: Option<Loot>,
        summoned: bool
    }

    SavedShot for HeroShot {
        at: Point,
        velocity: Point,
        seat: u8,
        weapon: Weapon,
        damage: i16,
        life: u8,
        pierces: u8,
        bounces: u8,
        inside: Option<u8>,
        is_fragment: bool,
        is_returning: bool
    }

    SavedBolt for Bolt {
        at: Point,
        velocity: Point,
        from: Kind,
        seek_steps as "seeks": u8,
        is_mirrored: bool
    }

    SavedMark for Mark {
        at: Point,
        radius: i16,
        fuse: u16,
        from: Kind,
        burns: bool
    }

    SavedDevice for Device {
        kind as "gadget": DeviceKind,
        at: Point,
        seat: u8,
        life: u16
    }

    SavedBurst for Burst {
        at: Point,
        radius: i16,
        kind as "cause": BurstKind,
        age: u8
    }
}

/// The rules are not stored: they are made again from this.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct SavedDungeonSeed {
    level: Difficulty,
    #[serde(default)]
    rung: u8,
    boon: Option<Boon>,
    bane: Option<Bane>,
    seed: Seed,
}

impl From<&DungeonSeed> for SavedDungeonSeed {
    fn from(live: &DungeonSeed) -> Self {
        Self {
            level: live.setup.level,
            rung: live.setup.rung,
            boon: live.setup.boon,
            bane: live.setup.bane,
            seed: live.seed,
        }
    }
}

impl From<SavedDungeonSeed> for DungeonSeed {
    fn from(saved: SavedDungeonSeed) -> Self {
        let setup = Setup {
            level: saved.level,
            rung: saved.rung,
            boon: saved.boon,
            bane: saved.bane,
        };
        Self::new(setup, saved.seed)
    }
}

// A timed heading is stored with its steps last, and a timed point with its steps first.

impl From<Timed<Heading>> for (Heading, u8) {
    fn from(timed: Timed<Heading>) -> Self {
        (timed.value, timed.steps_left)
    }
}

impl From<(Heading, u8)> for Timed<Heading> {
    fn from((value, steps_left): (Heading, u8)) -> Self {
        Self::new(value, steps_left)
    }
}

impl From<Timed<Point>> for (u8, Point) {
    fn from(timed: Timed<Point>) -> Self {
        (timed.steps_left, timed.value)
    }
}

impl From<(u8, Point)> for Timed<Point> {
    fn from((steps_left, value): (u8, Point)) -> Self {
        Self::new(value, steps_left)
    }
}
