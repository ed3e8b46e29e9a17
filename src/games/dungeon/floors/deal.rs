//! Deals a floor from the seed.

use super::super::content::balance::{Difficulty, HEART_PRICE, ITEM_PRICES};
use super::super::content::{Item, Kind, Rank, Realm, layouts};
use super::super::space::{COLUMNS, MIDDLE, Point, spot};
use super::super::terrain::Terrain;
use super::floor::{Floor, Loot, Pickup, Price, Purpose, Room, Way};
use super::stock::Stock;
use super::{classic, map};
use crate::game::{Random, Seed};

/// The chances in percent that a floor has an altar, and a trial.
const ALTAR_CHANCE: u32 = 55;
const TRIAL_CHANCE: u32 = 60;
/// The chance in percent that a room has one of its realm's own layouts.
const OWN_LAYOUT_CHANCE: u32 = 65;

/// What a run's floors are dealt from.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    pub level: Difficulty,
    pub seed: Seed,
}

/// What a deal takes account of.
#[derive(Clone, Copy, Default)]
pub struct Party<'a> {
    pub heroes: usize,
    /// Every item that they have taken.
    pub found: &'a [Item],
    /// The realms of the floors above.
    pub realms: &'a [Realm],
}

/// Each draws on its own random numbers, so that new items move no walls and new layouts no enemies.
#[derive(Clone, Copy)]
enum Stream {
    Map = 1,
    Layouts,
    Waves,
    Items,
    Prizes,
    Ways,
}

impl Descent {
    /// Every floor and every wave has its own stream, so nothing done in one changes another.
    pub fn random(self, depth: u8, wave: Option<usize>) -> Random {
        Random::stream(
            self.seed,
            (u64::from(depth) + 1) << 8 | wave.map_or(0, |wave| wave as u64 + 1),
        )
    }

    fn stream(self, depth: u8, stream: Stream) -> Random {
        Random::stream(self.seed, (stream as u64) << 32 | u64::from(depth))
    }

    pub fn is_last(self, depth: u8) -> bool {
        depth >= self.level.plan().floors - 1
    }

    pub fn first_floor(self, heroes: usize) -> Floor {
        if self.level.is_classic() {
            return classic::deal(heroes, &mut self.random(0, None));
        }
        let shallow: Vec<Realm> = Realm::ALL
            .iter()
            .copied()
            .filter(|realm| realm.is_shallow)
            .collect();
        let realm = shallow[Random::stream(self.seed, 0).below(shallow.len())];
        self.deal(
            0,
            Way {
                realm,
                perilous: false,
            },
            Party {
                heroes,
                ..Party::default()
            },
        )
    }

    pub fn deal(self, depth: u8, way: Way, party: Party) -> Floor {
        let random = &mut self.stream(depth, Stream::Map);
        let count =
            random.within(self.level.plan().rooms.clone()) as usize + usize::from(depth) * 3 / 2;
        let mut map = loop {
            let mut map = map::draw(
                count,
                &[Purpose::Boss, Purpose::Treasure, Purpose::Shop],
                random,
            );
            if map::annex(&mut map, Purpose::Secret, random) {
                break map;
            }
        };
        for (purpose, chance) in [
            (Purpose::Altar, ALTAR_CHANCE),
            (Purpose::Trial, TRIAL_CHANCE),
        ] {
            if random.percent(chance) {
                map::annex(&mut map, purpose, random);
            }
        }
        let mut layouts = self.stream(depth, Stream::Layouts);
        let decks = [None, Some(way.realm)].map(|realm| {
            let mut deck = layouts::rooms(realm);
            layouts.shuffle(&mut deck);
            deck
        });
        let mut dealer = Dealer {
            descent: self,
            depth,
            way,
            party,
            decks,
            layouts,
            waves: self.stream(depth, Stream::Waves),
            prizes: self.stream(depth, Stream::Prizes),
            stock: Stock::new(party.found, &mut self.stream(depth, Stream::Items)),
        };
        let rooms = map
            .into_iter()
            .map(|(place, purpose)| dealer.furnish(Room::bare(place, purpose)))
            .collect();
        let mut floor = Floor { depth, way, rooms };
        floor.cut_doors();
        floor
    }
}

struct Dealer<'a> {
    descent: Descent,
    depth: u8,
    way: Way,
    party: Party<'a>,
    /// The layouts of any realm, and this one's own.
    decks: [Vec<&'static Terrain>; 2],
    layouts: Random,
    waves: Random,
    prizes: Random,
    stock: Stock,
}

impl Dealer<'_> {
    fn furnish(&mut self, mut room: Room) -> Room {
        let plan = self.descent.level.plan();
        let heroes = self.party.heroes;
        match room.purpose {
            Purpose::Spawn => {}
            Purpose::Normal => {
                room.terrain = self.layout();
                let waves = 1 + usize::from(
                    self.waves
                        .percent(plan.second_wave + 15 * u32::from(self.depth)),
                );
                room.waves = (0..waves).map(|_| self.wave()).collect();
                let prize = if self.prizes.percent(plan.hearts) {
                    Loot::Heart
                } else {
                    Loot::Coin
                };
                room.prizes = vec![Pickup::free(prize, room.terrain.floor_near(MIDDLE))];
            }
            Purpose::Boss => self.furnish_arena(&mut room),
            Purpose::Treasure => {
                let rare = self.items(usize::from(self.way.perilous), true);
                let partner = self.stock.draw_partner(self.party.found).map(Loot::Item);
                room.pickups = Pickup::on_stands(
                    self.items(heroes, false)
                        .into_iter()
                        .chain(partner)
                        .chain(rare),
                );
            }
            Purpose::Shop => {
                let partner = self.stock.draw_partner(self.party.found).map(Loot::Item);
                let items = [
                    self.items(1, false),
                    partner.into_iter().collect(),
                    self.items(1, true),
                ]
                .concat();
                let wares = items
                    .into_iter()
                    .zip(ITEM_PRICES)
                    .chain([(Loot::Heart, HEART_PRICE)]);
                room.pickups = priced(
                    wares
                        .map(|(loot, coins)| (loot, Price::Coins(coins)))
                        .collect(),
                );
            }
            Purpose::Altar => {
                let items = [self.items(1, false), self.items(1, true)].concat();
                room.pickups = priced(items.into_iter().zip([1, 2].map(Price::Health)).collect());
            }
            Purpose::Trial => {
                room.waves = (0..3).map(|_| self.wave()).collect();
                room.pickups = vec![Pickup::free(Loot::Gong, Point::of(spot(10, 3)))];
                room.prizes =
                    Pickup::on_stands([self.items(1, true), self.items(heroes, false)].concat());
            }
            Purpose::Secret => {
                let hoard = match self.prizes.below(3) {
                    0 => [vec![Loot::Coin; 5], vec![Loot::Heart]].concat(),
                    1 => [vec![Loot::Vessel], vec![Loot::Coin; 2]].concat(),
                    _ => [self.items(1, false), vec![Loot::Coin; 2]].concat(),
                };
                room.pickups = Pickup::on_stands(hoard);
            }
        }
        room
    }

    fn furnish_arena(&mut self, room: &mut Room) {
        let is_last = self.descent.is_last(self.depth);
        let bosses = Kind::of_rank(if is_last {
            Rank::Sovereign
        } else {
            Rank::Guardian(self.way.realm)
        });
        let boss = bosses[self.waves.below(bosses.len())];
        room.terrain = layouts::arena(boss);
        room.waves = vec![vec![boss]];
        if is_last {
            return;
        }
        room.prizes = Pickup::on_stands(
            self.items(self.party.heroes, false)
                .into_iter()
                .chain([Loot::Vessel]),
        );
        room.prizes.extend(
            self.descent
                .level
                .plan()
                .boss_heart
                .then(|| Pickup::free(Loot::Heart, MIDDLE)),
        );
        let mut realms = Realm::ALL.to_vec();
        self.descent
            .stream(self.depth, Stream::Ways)
            .shuffle(&mut realms);
        realms.sort_by_key(|realm| {
            (
                *realm == self.way.realm,
                self.party.realms.contains(realm),
                realm.is_shallow,
            )
        });
        for (realm, (perilous, column)) in realms.into_iter().zip([(false, 2), (true, 12)]) {
            room.prizes.push(Pickup::free(
                Loot::Stairs(Way { realm, perilous }),
                Point::of(spot(column, 8)),
            ));
        }
    }

    fn items(&mut self, count: usize, are_rare: bool) -> Vec<Loot> {
        (0..count)
            .filter_map(|_| self.stock.draw(are_rare))
            .map(Loot::Item)
            .collect()
    }

    fn layout(&mut self) -> Terrain {
        let deck = &mut self.decks[usize::from(self.layouts.percent(OWN_LAYOUT_CHANCE))];
        deck.rotate_left(1);
        let mut terrain = deck[0].clone();
        if self.layouts.percent(50) {
            terrain.0.reverse();
        }
        if self.layouts.percent(50) {
            terrain.0.chunks_mut(COLUMNS).for_each(<[_]>::reverse);
        }
        terrain
    }

    /// Few kinds at once, so that a wave has a character and can be read at a glance.
    fn wave(&mut self) -> Vec<Kind> {
        let mut kinds = Kind::of_rank(Rank::Roamer(self.way.realm));
        self.waves.shuffle(&mut kinds);
        kinds.truncate(if self.depth < 2 { 2 } else { 3 });
        let count = self.waves.within(self.descent.level.plan().foes.clone()) as usize;
        kinds
            .into_iter()
            .cycle()
            .take(count + usize::from(self.depth) + self.party.heroes - 1)
            .collect()
    }
}

fn priced(wares: Vec<(Loot, Price)>) -> Vec<Pickup> {
    let stands = Pickup::on_stands(wares.iter().map(|ware| ware.0));
    stands
        .into_iter()
        .zip(wares)
        .map(|(pickup, (_, price))| Pickup { price, ..pickup })
        .collect()
}
