//! Saves: JSON of the types in `format`, which earlier formats are migrated to.

mod format;
mod migrate_v1;
mod record;

use super::content::Setup;
use super::floors::GRID_SIZE;
use super::rules::Crawl;
use crate::game::Multiplayer;
use anyhow::{bail, ensure};
use format::SavedCrawl;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 3;
/// Over a year: far enough from the end of a `u32` that no sum of steps overflows.
pub const MAX_STEPS: u32 = u32::MAX / 2;
// Limits that any rules could cope with. They bound a damaged save, and are well above what play can reach.
const MAX_DEPTH: u8 = 15;
const MAX_FOES: usize = 60;
/// Bolts, shots, marks and devices together.
const MAX_MISSILES: usize = 1000;

/// `C` is plain JSON on reading, until the version says how to migrate it.
#[derive(Serialize, Deserialize)]
struct VersionedSave<C> {
    version: u32,
    crawl: C,
}

pub fn write(crawl: &Crawl) -> serde_json::Result<String> {
    serde_json::to_string(&VersionedSave {
        version: VERSION,
        crawl: SavedCrawl::from(crawl),
    })
}

pub fn read(text: &str) -> anyhow::Result<Crawl> {
    let mut save: VersionedSave<Value> = serde_json::from_str(text)?;
    match save.version {
        1 => migrate_v1::migrate(&mut save.crawl)?,
        // What the third format adds has defaults.
        2 | VERSION => {}
        version => bail!("the save is of format {version}, which this release does not know"),
    }
    let saved: SavedCrawl = serde_json::from_value(save.crawl)?;
    let mut crawl = Crawl::from(saved);
    validate(&crawl)?;
    for hero in &mut crawl.heroes {
        hero.gear.set_innate(crawl.dungeon.rules.powers);
    }
    crawl.update_map();
    crawl.share_rules();
    Ok(crawl)
}

/// Refuses a damaged save that would make the rules panic, or run for too long.
fn validate(crawl: &Crawl) -> anyhow::Result<()> {
    let setup = crawl.dungeon.setup;
    Setup::new(setup.level, &setup.variant()).map_err(anyhow::Error::msg)?;

    let max_heroes = Multiplayer::Coop.max_seats();
    ensure!(
        (1..=max_heroes).contains(&crawl.heroes.len()),
        "the party has no possible size"
    );
    for hero in &crawl.heroes {
        ensure!(
            hero.health <= hero.max_health,
            "a hero has more health than they can hold"
        );
    }
    validate_floor(crawl)?;

    let fight = &crawl.fight;
    let missiles = fight.bolts.len() + fight.shots.len() + fight.marks.len() + fight.devices.len();
    ensure!(
        fight.foes.len() <= MAX_FOES && missiles <= MAX_MISSILES,
        "the room is too full"
    );

    let ends_in_future = crawl.finish.is_some_and(|finish| finish.step > crawl.steps);
    ensure!(
        crawl.steps <= MAX_STEPS && !ends_in_future,
        "the clock is wrong"
    );
    Ok(())
}

fn validate_floor(crawl: &Crawl) -> anyhow::Result<()> {
    const PLACES: usize = GRID_SIZE * GRID_SIZE;
    let floor = &crawl.floor;
    ensure!(floor.depth <= MAX_DEPTH, "the floor is too deep");

    let rooms = &floor.rooms;
    let are_on_grid =
        rooms.len() <= PLACES && rooms.iter().all(|room| usize::from(room.place) < PLACES);
    ensure!(
        are_on_grid && crawl.room_index < rooms.len(),
        "a room is not on the map"
    );

    let are_walled =
        (0..rooms.len()).all(|index| floor.has_valid_walls(index, &rooms[index].terrain));
    let is_fight_walled = floor.has_valid_walls(crawl.room_index, &crawl.fight.terrain);
    ensure!(
        are_walled && is_fight_walled,
        "a room's walls or doors are broken"
    );
    Ok(())
}
