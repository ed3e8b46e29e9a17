//! What the bot does in a room without enemies, and which risks it takes.

use crate::game::{Random, Seat};
use crate::games::dungeon::content::{Item, Power};
use crate::games::dungeon::floors::{Loot, Pickup, Price, RoomKind};
use crate::games::dungeon::rules::{Crawl, Hero};
use crate::games::dungeon::space::{MIDDLE, Point, Side, TILE};
use crate::games::dungeon::terrain::Tile;
use std::collections::VecDeque;

const SEES_CRACK_PERCENT: u32 = 50;
/// When the whole party is healthy.
const TAKES_PERILOUS_WAY_PERCENT: u32 = 40;
/// It takes no risk with less health than this, and no bargain that would leave it less.
const MIN_HEALTH: u8 = 5;

pub enum Errand {
    WalkTo(Point),
    /// Take the pickup that lies here.
    Take(Point),
    /// Attack the crack in the wall on this side.
    BreakWall(Side),
}

/// A question that the bot settles by chance.
enum Gamble {
    SeesCrack,
    TakesPerilousWay,
    LikesItem(Item),
}

/// Random numbers that are the same each time that they are asked for in this room, so that the bot does not change
/// its mind on the way.
fn random_for(gamble: Gamble, crawl: &Crawl) -> Random {
    let question = match gamble {
        Gamble::SeesCrack => 0,
        Gamble::TakesPerilousWay => 1,
        Gamble::LikesItem(item) => 2 + item as u64,
    };
    let stream = question << 16 | u64::from(crawl.floor.depth) << 8 | crawl.room_index as u64;
    // The seed is inverted so as to share no stream with the rules.
    Random::stream(!crawl.dungeon.seed, stream)
}

fn is_party_healthy(crawl: &Crawl) -> bool {
    let is_healthy = |hero: &Hero| hero.health >= MIN_HEALTH && hero.health + 1 >= hero.max_health;
    crawl.heroes.iter().all(is_healthy)
}

/// In order: a fallen friend, what can be taken, a secret, the stairs, and the next room. `None` is to wait.
pub fn next_errand(crawl: &Crawl, seat: Seat) -> Option<Errand> {
    if let Some(fallen) = crawl.heroes.iter().find(|hero| !hero.is_alive()) {
        return Some(Errand::WalkTo(fallen.at));
    }
    // A pickup that appeared under a hero cannot be taken until they have stepped clear of it.
    let is_underfoot = |pickup: &Pickup| pickup.is_locked && !crawl.needs_key(pickup);
    if crawl.room().pickups.iter().any(is_underfoot) {
        let clear_spot = crawl
            .fight
            .terrain
            .safe_place_near(MIDDLE + Point::new(0, TILE));
        return Some(Errand::WalkTo(clear_spot));
    }
    if let Some(at) = best_pickup(crawl, seat) {
        return Some(Errand::Take(at));
    }
    // Whoever leaves takes the party along, so wait for friends to collect theirs.
    if (0..crawl.heroes.len()).any(|friend| best_pickup(crawl, friend).is_some()) {
        return None;
    }
    if let Some(side) = noticed_crack(crawl) {
        return Some(Errand::BreakWall(side));
    }
    if let Some(at) = chosen_stairs(crawl) {
        return Some(Errand::Take(at));
    }
    let side = next_door(crawl)?;
    Some(Errand::WalkTo(Point::centre_of(side.door())))
}

fn best_pickup(crawl: &Crawl, seat: Seat) -> Option<Point> {
    let pickups = crawl.room().pickups.iter();
    let wanted = pickups.filter_map(|pickup| {
        pickup_priority(crawl, seat, pickup).map(|priority| (priority, pickup.at))
    });
    let (_, at) = wanted.max_by_key(|&(priority, at)| (priority, at.x, at.y))?;
    Some(at)
}

/// The highest is taken first. `None` is for what the bot leaves alone.
fn pickup_priority(crawl: &Crawl, seat: Seat, pickup: &Pickup) -> Option<usize> {
    if !crawl.can_take(seat, pickup) {
        return None;
    }
    let hero = &crawl.heroes[seat];
    let missing_health = hero.max_health.saturating_sub(hero.health);
    match pickup.loot {
        Loot::Coin => Some(100),
        Loot::Heart if pickup.is_loose() || missing_health >= 2 => Some(90),
        Loot::HeartContainer if missing_health >= 3 => Some(60),
        Loot::HeartContainer => Some(20),
        Loot::Item(item) => item_priority(crawl, hero, item, pickup.price),
        Loot::Gong if is_party_healthy(crawl) => Some(5),
        Loot::Heart | Loot::Gong | Loot::Stairs(_) => None,
    }
}

fn item_priority(crawl: &Crawl, hero: &Hero, item: Item, price: Price) -> Option<usize> {
    let mut health_cost = -item.amount_of(Power::MaxHealth).min(0);
    if let Price::Health(health) = price {
        health_cost += i32::from(health);
    }
    if health_cost > 0 && i32::from(hero.max_health) - health_cost < MIN_HEALTH.into() {
        return None;
    }

    let mut priority = 10;
    // An item that only replaces another is worth having, but not worth paying for.
    if hero.gear.displaced_by(item).is_some() {
        return (price == Price::Free).then_some(priority);
    }
    priority += random_for(Gamble::LikesItem(item), crawl).below(30);
    if item.is_rare {
        priority += 20;
    }
    if hero.gear.completed_by(item).is_some() {
        priority += 30;
    }
    Some(priority)
}

fn noticed_crack(crawl: &Crawl) -> Option<Side> {
    if !random_for(Gamble::SeesCrack, crawl).percent(SEES_CRACK_PERCENT) {
        return None;
    }
    Side::ALL
        .into_iter()
        .find(|side| crawl.fight.terrain.0[side.door()] == Tile::Crack)
}

/// The stairs of the kind that it prefers, or else any.
fn chosen_stairs(crawl: &Crawl) -> Option<Point> {
    let wants_peril = is_party_healthy(crawl)
        && random_for(Gamble::TakesPerilousWay, crawl).percent(TAKES_PERILOUS_WAY_PERCENT);
    let mut fallback = None;
    for pickup in &crawl.room().pickups {
        let Loot::Stairs(way) = pickup.loot else {
            continue;
        };
        if way.perilous == wants_peril {
            return Some(pickup.at);
        }
        fallback = fallback.or(Some(pickup.at));
    }
    fallback
}

/// The door towards the nearest room not yet visited, leaving the boss for last. It is a breadth-first search.
fn next_door(crawl: &Crawl) -> Option<Side> {
    let rooms = &crawl.floor.rooms;
    let mut towards_boss = None;
    let mut is_reached = vec![false; rooms.len()];
    is_reached[crawl.room_index] = true;
    // Each room, with the door of the party's room by which the way to it starts.
    let mut queue = VecDeque::from([(crawl.room_index, None)]);

    while let Some((index, first_door)) = queue.pop_front() {
        let room = &rooms[index];
        if room.kind == RoomKind::Boss {
            towards_boss = first_door;
        } else if !room.visited {
            return first_door;
        }
        if !room.visited {
            continue;
        }
        for side in Side::ALL {
            if room.terrain.0[side.door()] == Tile::Door
                && let Some(next) = crawl.floor.neighbour(index, side)
                && !is_reached[next]
            {
                is_reached[next] = true;
                queue.push_back((next, first_door.or(Some(side))));
            }
        }
    }
    towards_boss
}
