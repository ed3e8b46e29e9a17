//! What the bot does in a quiet room, and which risks it takes.

use super::super::content::Power;
use super::super::floors::{Loot, Pickup, Price, Purpose};
use super::super::rules::{Crawl, Hero};
use super::super::space::{MIDDLE, Point, Side, TILE};
use super::super::terrain::Tile;
use crate::game::{Random, Seat};

/// The chances in percent that it sees a crack, and that it takes the perilous way when it is well.
const SHARPNESS: u32 = 50;
const DARING: u32 = 40;
/// The health that it keeps, whatever is on offer.
const RESERVE: u8 = 5;

pub enum Errand {
    Visit(Point),
    /// Attack the wall on this side.
    Knock(Side),
}

/// A toss of a coin that comes out the same for as long as the party is in this room.
fn whim(crawl: &Crawl, about: u64) -> Random {
    Random::stream(
        !crawl.descent.seed,
        about << 16 | u64::from(crawl.floor.depth) << 8 | crawl.here as u64,
    )
}

fn is_well(hero: &Hero) -> bool {
    hero.health >= RESERVE && hero.health + 1 >= hero.full
}

/// `None` for what it leaves alone.
fn worth(crawl: &Crawl, seat: Seat, pickup: &Pickup) -> Option<usize> {
    let hero = &crawl.heroes[seat];
    let toll = if let Price::Health(health) = pickup.price {
        health.into()
    } else {
        0
    };
    let worth = match pickup.loot {
        Loot::Coin => 100,
        Loot::Heart if pickup.is_loose() || hero.health + 2 <= hero.full => 90,
        Loot::Vessel => {
            if hero.health + 3 <= hero.full {
                60
            } else {
                20
            }
        }
        Loot::Item(item) => {
            let toll = toll - item.gives(Power::Vigour).min(0);
            let is_too_dear = toll > 0 && i32::from(hero.full) - toll < RESERVE.into();
            let is_a_swap = hero.gear.displaced_by(item).is_some();
            if is_too_dear || is_a_swap && pickup.price != Price::Free {
                return None;
            }
            let pairs_up = hero.gear.completed_by(item).is_some();
            let taste = whim(crawl, item as u64 + 2).below(30);
            10 + if is_a_swap {
                0
            } else {
                taste + 20 * usize::from(item.is_rare) + 30 * usize::from(pairs_up)
            }
        }
        Loot::Gong if crawl.heroes.iter().all(is_well) => 5,
        Loot::Heart | Loot::Gong | Loot::Stairs(_) => return None,
    };
    crawl.can_take(seat, pickup).then_some(worth)
}

/// To what can be taken, then the nearest room not seen, and the boss last.
pub fn errand(crawl: &Crawl, seat: Seat) -> Option<Errand> {
    let pickups = &crawl.room().pickups;
    let wanted = |seat| {
        pickups
            .iter()
            .filter_map(move |pickup| Some((worth(crawl, seat, pickup)?, pickup.at)))
    };
    if pickups.iter().any(|pickup| pickup.shy) {
        return Some(Errand::Visit(
            crawl.fight.terrain.floor_near(MIDDLE + Point::new(0, TILE)),
        ));
    }
    if (0..crawl.heroes.len()).any(|seat| wanted(seat).next().is_some()) {
        return wanted(seat)
            .max_by_key(|&(worth, at)| (worth, at.x, at.y))
            .map(|(_, at)| Errand::Visit(at));
    }
    let crack = Side::ALL
        .into_iter()
        .find(|side| crawl.fight.terrain.0[side.door()] == Tile::Crack);
    if let Some(side) = crack.filter(|_| whim(crawl, 0).percent(SHARPNESS)) {
        return Some(Errand::Knock(side));
    }
    let dares = crawl.heroes.iter().all(is_well) && whim(crawl, 1).percent(DARING);
    let stairs = pickups.iter().filter_map(|pickup| match pickup.loot {
        Loot::Stairs(way) => Some((way.perilous != dares, pickup.at)),
        _ => None,
    });
    let stairs = stairs
        .min_by_key(|(is_other, _)| *is_other)
        .map(|(_, at)| at);
    stairs
        .or_else(|| next_door(crawl).map(|side| Point::of(side.door())))
        .map(Errand::Visit)
}

fn next_door(crawl: &Crawl) -> Option<Side> {
    let rooms = &crawl.floor.rooms;
    let mut ways: Vec<(usize, Option<Side>)> = vec![(crawl.here, None)];
    let mut done = 0;
    while let Some(&(from, first)) = ways.get(done) {
        done += 1;
        let is_open =
            |side: &Side| rooms[from].visited && rooms[from].terrain.0[side.door()] == Tile::Door;
        for side in Side::ALL.into_iter().filter(is_open) {
            let next = crawl
                .floor
                .through(from, side)
                .filter(|&next| ways.iter().all(|way| way.0 != next));
            ways.extend(next.map(|next| (next, first.or(Some(side)))));
        }
    }
    let unseen = ways
        .iter()
        .filter(|way| !rooms[way.0].visited || rooms[way.0].purpose == Purpose::Boss);
    unseen
        .min_by_key(|way| rooms[way.0].purpose == Purpose::Boss)?
        .1
}
