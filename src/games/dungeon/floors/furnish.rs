//! Fills the rooms of a floor's map with terrain, enemies and loot.

use super::super::content::balance::{HEART_PRICE, ITEM_PRICES};
use super::super::content::{Kind, Rank, Realm, layouts};
use super::super::space::{COLUMNS, MIDDLE, Point, tile_index};
use super::super::terrain::{Terrain, Tile};
use super::deal::{DungeonSeed, Party, RandomStream};
use super::floor::{DoorDestination, Loot, Pickup, Price, Room, RoomKind};
use super::map::MapRoom;
use super::stock::Stock;
use crate::game::Random;

/// The chance in percent that a room has one of its realm's own layouts, and not a shared one.
const REALM_LAYOUT_CHANCE: u32 = 65;
const TRIAL_WAVES: usize = 3;
/// Of an altar's common item, and of its rare one.
const ALTAR_PRICES: [Price; 2] = [Price::Health(1), Price::Health(2)];

/// A run starts with a choice of this many items, and one more for each further hero.
const STARTING_CHOICES: usize = 3;
/// The column and row of each. Those of a solo run stand in a row above the hero, too far off to be taken by accident.
const STARTING_STANDS: [(usize, usize); 6] = [(3, 2), (7, 2), (11, 2), (3, 7), (11, 7), (7, 7)];
/// The walkers in a gentle fight. Each further hero adds one.
const GENTLE_WALKERS: usize = 3;
/// Of a shop's three items, where shops take health.
const BLOOD_PRICES: [Price; 3] = [Price::Health(1), Price::Health(1), Price::Health(2)];

const GONG_PLACE: Point = Point::centre_of(tile_index(10, 3));
const SAFE_STAIRS_PLACE: Point = Point::centre_of(tile_index(2, 8));
const PERILOUS_STAIRS_PLACE: Point = Point::centre_of(tile_index(12, 8));

/// Furnishes the rooms of one floor, in order.
pub struct Furnisher<'a> {
    descent: DungeonSeed,
    depth: u8,
    way: DoorDestination,
    party: Party<'a>,
    /// Both are shuffled, and taken in turn so that none repeats early.
    shared_layouts: Vec<&'static Terrain>,
    realm_layouts: Vec<&'static Terrain>,
    layout_random: Random,
    wave_random: Random,
    extra_random: Random,
    prize_random: Random,
    stock: Stock,
}

impl<'a> Furnisher<'a> {
    pub fn new(descent: DungeonSeed, depth: u8, way: DoorDestination, party: Party<'a>) -> Self {
        let mut layout_random = descent.stream(depth, RandomStream::Layouts);
        let mut shared_layouts = layouts::rooms(None);
        let mut realm_layouts = layouts::rooms(Some(way.realm));
        layout_random.shuffle(&mut shared_layouts);
        layout_random.shuffle(&mut realm_layouts);
        Self {
            descent,
            depth,
            way,
            party,
            shared_layouts,
            realm_layouts,
            layout_random,
            wave_random: descent.stream(depth, RandomStream::Waves),
            extra_random: descent.stream(depth, RandomStream::Extras),
            prize_random: descent.stream(depth, RandomStream::Prizes),
            stock: Stock::new(party.found, &mut descent.stream(depth, RandomStream::Items)),
        }
    }

    pub fn furnish(
        &mut self,
        MapRoom {
            place,
            kind: purpose,
        }: MapRoom,
    ) -> Room {
        let mut room = Room::empty(place, purpose);
        match purpose {
            RoomKind::Spawn if self.depth == 0 => room.pickups = self.starting_gifts(),
            RoomKind::Spawn => {}
            RoomKind::Normal => self.furnish_normal(&mut room),
            RoomKind::Boss => self.furnish_arena(&mut room),
            RoomKind::Trial => self.furnish_trial(&mut room),
            RoomKind::Treasure => room.pickups = self.treasure(),
            RoomKind::Shop => room.pickups = self.shop_wares(),
            RoomKind::Altar => room.pickups = self.altar_wares(),
            RoomKind::Secret => room.pickups = self.secret_hoard(),
        }
        if self.descent.rules.is_icy && !room.waves.is_empty() {
            freeze(&mut room.terrain);
        }
        room
    }

    /// Turns an ordinary room into a fight to learn on: a few walkers on a bare floor.
    pub fn make_gentle(&self, room: &mut Room) {
        let walkers = GENTLE_WALKERS + self.party.heroes - 1;
        room.terrain = Terrain::empty();
        room.waves = vec![vec![Kind::Walker; walkers]];
    }

    fn starting_gifts(&mut self) -> Vec<Pickup> {
        let count = STARTING_CHOICES + self.party.heroes - 1;
        let mut gifts = Vec::new();
        for (column, row) in STARTING_STANDS.into_iter().take(count) {
            let place = Point::centre_of(tile_index(column, row));
            gifts.extend(self.common_item().map(|item| Pickup::free(item, place)));
        }
        gifts
    }

    fn furnish_normal(&mut self, room: &mut Room) {
        let level = self.descent.rules;
        room.terrain = self.next_layout();

        let second_wave_chance = level.second_wave.at(self.depth) as u32;
        let has_second_wave = self.wave_random.percent(second_wave_chance);
        room.waves.push(self.wave());
        if has_second_wave {
            room.waves.push(self.wave());
        }

        let has_heart = self.prize_random.percent(level.heart_chance);
        let prize = if has_heart { Loot::Heart } else { Loot::Coin };
        room.prizes = vec![Pickup::free(prize, room.terrain.safe_place_near(MIDDLE))];
    }

    fn furnish_trial(&mut self, room: &mut Room) {
        for _ in 0..TRIAL_WAVES {
            room.waves.push(self.wave());
        }
        room.pickups = vec![Pickup::free(Loot::Gong, GONG_PLACE)];

        let mut prizes = Vec::from_iter(self.rare_item());
        prizes.extend(self.common_item_per_hero());
        room.prizes = Pickup::on_stands(prizes);
    }

    fn furnish_arena(&mut self, room: &mut Room) {
        let is_last = self.descent.is_last(self.depth);
        let rank = if is_last {
            Rank::FinalBoss
        } else {
            Rank::Guardian(self.way.realm)
        };
        let bosses = Kind::of_rank(rank);
        let boss = bosses[self.wave_random.below(bosses.len())];
        room.terrain = layouts::arena(boss);
        let mut wave = vec![boss];
        wave.extend(self.guards());
        room.waves = vec![wave];
        if is_last {
            if self.descent.rules.has_finale {
                // Waves are taken from the end.
                room.waves.insert(0, Kind::of_rank(Rank::Finale));
            }
            return;
        }

        let mut gifts = self.common_item_per_hero();
        gifts.push(Loot::HeartContainer);
        room.prizes = Pickup::on_stands(gifts);
        if self.descent.rules.boss_heart {
            room.prizes.push(Pickup::free(Loot::Heart, MIDDLE));
        }
        room.prizes.extend(self.stairs());
    }

    /// The two flights that a boss leaves. Each leads to another realm.
    fn stairs(&self) -> [Pickup; 2] {
        let mut realms = Realm::ALL.to_vec();
        let mut random = self.descent.stream(self.depth, RandomStream::Stairs);
        random.shuffle(&mut realms);
        // New realms come first, and of those the ones that a run cannot start in.
        realms.sort_by_key(|realm| {
            let is_current = *realm == self.way.realm;
            let is_visited = self.party.realms.contains(realm);
            (is_current, is_visited, realm.can_be_first)
        });

        let safe = DoorDestination {
            realm: realms[0],
            perilous: false,
        };
        let perilous = DoorDestination {
            realm: realms[1],
            perilous: true,
        };
        [
            Pickup::free(Loot::Stairs(safe), SAFE_STAIRS_PLACE),
            Pickup::free(Loot::Stairs(perilous), PERILOUS_STAIRS_PLACE),
        ]
    }

    fn treasure(&mut self) -> Vec<Pickup> {
        let rare = if self.way.perilous {
            self.rare_item()
        } else {
            None
        };
        let partner = self.partner_item();
        let mut gifts = self.common_item_per_hero();
        gifts.extend(partner);
        gifts.extend(rare);
        Pickup::on_stands(gifts)
    }

    fn shop_wares(&mut self) -> Vec<Pickup> {
        let partner = self.partner_item();
        let common = self.common_item();
        let rare = self.rare_item();

        let items = [common, partner, rare].into_iter().flatten();
        let prices = if self.descent.rules.shops_take_health {
            BLOOD_PRICES
        } else {
            ITEM_PRICES.map(|usual| self.in_coins(usual))
        };
        let mut wares: Vec<_> = items.zip(prices).collect();
        wares.push((Loot::Heart, self.in_coins(HEART_PRICE)));
        for_sale(&wares)
    }

    fn in_coins(&self, usual: u8) -> Price {
        let coins = u16::from(usual) * u16::from(self.descent.rules.price_percent) / 100;
        Price::Coins(coins as u8)
    }

    fn altar_wares(&mut self) -> Vec<Pickup> {
        let common = self.common_item();
        let rare = self.rare_item();
        let items = [common, rare].into_iter().flatten();
        let wares: Vec<_> = items.zip(ALTAR_PRICES).collect();
        for_sale(&wares)
    }

    fn secret_hoard(&mut self) -> Vec<Pickup> {
        let mut hoard = Vec::new();
        match self.prize_random.below(3) {
            0 => {
                hoard.extend([Loot::Coin; 5]);
                hoard.push(Loot::Heart);
            }
            1 => {
                hoard.push(Loot::HeartContainer);
                hoard.extend([Loot::Coin; 2]);
            }
            _ => {
                hoard.extend(self.common_item());
                hoard.extend([Loot::Coin; 2]);
            }
        }
        Pickup::on_stands(hoard)
    }

    fn common_item(&mut self) -> Option<Loot> {
        self.stock.draw(false).map(Loot::Item)
    }

    fn rare_item(&mut self) -> Option<Loot> {
        self.stock.draw(true).map(Loot::Item)
    }

    /// An item that makes a pair with one that the party has found, if there is one.
    fn partner_item(&mut self) -> Option<Loot> {
        self.stock.draw_partner(self.party.found).map(Loot::Item)
    }

    fn common_item_per_hero(&mut self) -> Vec<Loot> {
        let mut items = Vec::new();
        for _ in 0..self.party.heroes {
            items.extend(self.common_item());
        }
        items
    }

    fn next_layout(&mut self) -> Terrain {
        let layouts = if self.layout_random.percent(REALM_LAYOUT_CHANCE) {
            &mut self.realm_layouts
        } else {
            &mut self.shared_layouts
        };
        layouts.rotate_left(1);
        let mut terrain = layouts[0].clone();

        // Half the rooms are turned upside down, and half are mirrored.
        if self.layout_random.percent(50) {
            terrain.0.reverse();
        }
        if self.layout_random.percent(50) {
            for row in terrain.0.chunks_mut(COLUMNS) {
                row.reverse();
            }
        }
        terrain
    }

    /// A wave has few kinds of enemy, so that it can be read at a glance.
    fn wave(&mut self) -> Vec<Kind> {
        let mut kinds = Kind::of_rank(Rank::Roamer(self.way.realm));
        self.wave_random.shuffle(&mut kinds);
        let max_kinds = if self.depth < 2 { 2 } else { 3 };
        kinds.truncate(max_kinds);

        let base_count = self.wave_random.within(self.descent.rules.foes.range());
        let count = base_count as usize + usize::from(self.depth) + self.party.heroes - 1;
        let mut wave: Vec<Kind> = kinds.into_iter().cycle().take(count).collect();
        wave.extend(self.strangers());
        wave
    }

    fn strangers(&mut self) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for &realm in Realm::ALL {
            if realm != self.way.realm {
                kinds.extend(Kind::of_rank(Rank::Roamer(realm)));
            }
        }
        self.extra_random.shuffle(&mut kinds);
        kinds.truncate(self.descent.rules.strangers);
        kinds
    }

    fn guards(&mut self) -> Vec<Kind> {
        let mut kinds = Kind::of_rank(Rank::Roamer(self.way.realm));
        self.extra_random.shuffle(&mut kinds);
        kinds.truncate(self.descent.rules.boss_guards);
        kinds
    }
}

fn freeze(terrain: &mut Terrain) {
    for tile in &mut terrain.0 {
        if *tile == Tile::Floor {
            *tile = Tile::Ice;
        }
    }
}

fn for_sale(wares: &[(Loot, Price)]) -> Vec<Pickup> {
    let mut pickups = Pickup::on_stands(wares.iter().map(|&(loot, _)| loot));
    for (pickup, &(_, price)) in pickups.iter_mut().zip(wares) {
        pickup.price = price;
    }
    pickups
}
