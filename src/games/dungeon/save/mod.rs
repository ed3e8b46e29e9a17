//! Saves: JSON of the types in `format`, which earlier formats are migrated to.

mod format;
mod migrate_v1;
mod record;

use super::floors::GRID;
use super::rules::Crawl;
use crate::game::Multiplayer;
use anyhow::{bail, ensure};
use format::SavedCrawl;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 2;
/// Over a year: far enough from the end of a `u32` that no sum of steps overflows.
pub const LAST_STEP: u32 = u32::MAX / 2;
/// What any rules could cope with. These bound a damaged save, and are not today's balance.
const DEEPEST: u8 = 15;
const MAX_FOES: usize = 60;
const MAX_THINGS: usize = 1000;

#[derive(Serialize, Deserialize)]
struct Save<C> {
    version: u32,
    crawl: C,
}

pub fn write(crawl: &Crawl) -> serde_json::Result<String> {
    serde_json::to_string(&Save {
        version: VERSION,
        crawl: SavedCrawl::from(crawl),
    })
}

pub fn read(text: &str) -> anyhow::Result<Crawl> {
    let Save { version, mut crawl } = serde_json::from_str::<Save<Value>>(text)?;
    match version {
        1 => migrate_v1::migrate(&mut crawl)?,
        VERSION => {}
        _ => bail!("the save is of format {version}, which this release does not know"),
    }
    let mut crawl = Crawl::from(serde_json::from_value::<SavedCrawl>(crawl)?);
    check(&crawl)?;
    crawl.survey();
    Ok(crawl)
}

fn check(crawl: &Crawl) -> anyhow::Result<()> {
    let Crawl {
        floor,
        heroes,
        fight,
        ..
    } = crawl;
    ensure!(
        (1..=Multiplayer::Coop.most_seats()).contains(&heroes.len()),
        "the party has no possible size"
    );
    ensure!(
        heroes.iter().all(|hero| hero.health <= hero.full),
        "a hero has more health than they can hold"
    );
    ensure!(floor.depth <= DEEPEST, "the floor is too deep");
    ensure!(
        crawl.here < floor.rooms.len()
            && floor.rooms.len() <= GRID * GRID
            && floor
                .rooms
                .iter()
                .all(|room| usize::from(room.place) < GRID * GRID),
        "a room is not on the map"
    );
    let mut terrains = floor
        .rooms
        .iter()
        .map(|room| &room.terrain)
        .enumerate()
        .chain([(crawl.here, &fight.terrain)]);
    ensure!(
        terrains.all(|(room, terrain)| floor.walls_hold(room, terrain)),
        "a room's walls or doors are broken"
    );
    let things = fight.bolts.len() + fight.shots.len() + fight.marks.len() + fight.devices.len();
    ensure!(
        fight.foes.len() <= MAX_FOES && things <= MAX_THINGS,
        "the room is too full"
    );
    ensure!(
        crawl.steps <= LAST_STEP && crawl.finish.is_none_or(|finish| finish.step <= crawl.steps),
        "the clock is wrong"
    );
    Ok(())
}
