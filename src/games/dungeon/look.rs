//! Looks at a crawl, and notes what is to be seen.

use super::balance::*;
use super::bestiary::{Attack, FUSE};
use super::crawl::Crawl;
use super::fight::Burst;
use super::floor::{GRID, Loot, Purpose, beside};
use super::foe::{Foe, State};
use super::hero::{Hero, Weapon};
use super::sight::{Caption, Chart, Figure, GRAIN, Known, Layer, Mood, Sight, Status, Thing, Vitals};
use super::space::{Point, Side, TILE};
use super::terrain::Passage;

fn grains(length: i32) -> u8 {
    (length * GRAIN / TILE).clamp(0, 255) as u8
}

fn thing(figure: Figure, at: Point) -> Thing {
    Thing { figure, x: grains(at.x), y: grains(at.y), ..Thing::default() }
}

fn pointing(figure: Figure, at: Point, way: Point, length: i32) -> Thing {
    Thing { detail: way.angle() as u8, size: grains(length), ..thing(figure, at) }
}

/// Legs change as the ground goes by, so whatever stands still also looks still.
fn gait(at: Point) -> u8 {
    (grains(at.x) / 12 + grains(at.y) / 12) % 2
}

/// How much of a warning has passed, from 0 to 3.
fn urgency(left: u16, whole: u16) -> u8 {
    (whole.saturating_sub(left) * 4 / whole).min(3) as u8
}

fn describe(loot: Loot) -> Option<Caption> {
    let (title, text) = match loot {
        Loot::Coin => return None,
        Loot::Heart => ("Heart", "heals 2"),
        Loot::Vessel => ("Heart container", "+1 health for good, and heals"),
        Loot::Item(item) => (item.relic().name, item.relic().does),
        Loot::Stairs => ("Stairs", "down to the next floor, with no way back"),
    };
    Some(Caption { title: title.into(), text: text.into(), ..Caption::default() })
}

impl Crawl {
    /// Fills `sight` again without giving up its memory.
    pub fn look(&self, sight: &mut Sight) {
        self.look_at_rooms(sight);
        sight.layers.iter_mut().for_each(Vec::clear);
        sight.status = Status {
            floors: self.descent.level.plan().floors,
            party: self.heroes.len() as u8,
            heroes: Default::default(),
            coins: self.coins,
            score: self.points(),
        };
        for (seat, hero) in self.heroes.iter().enumerate() {
            sight.status.heroes[seat] = Vitals {
                health: hero.health,
                full: hero.full,
                wards: hero.wards,
                weapon: hero.weapon,
                scheme: hero.hands.scheme,
                away: hero.away.is_some(),
                items: hero.gear.bits(),
            };
            sight.captions[seat] = self.caption(hero).unwrap_or_default();
            if hero.away.is_none() {
                self.look_at_hero(seat as u8, hero, sight);
            }
        }
        for pickup in &self.room().pickups {
            let figure = match pickup.loot {
                Loot::Coin => Figure::Coin,
                Loot::Heart => Figure::Heart,
                Loot::Vessel => Figure::Vessel,
                Loot::Item(item) => item.relic().icon,
                Loot::Stairs => Figure::Stairs,
            };
            let mood = if self.settling > 0 { Mood::Faded } else { Mood::Plain };
            sight.add(Layer::Pickups, Thing { size: pickup.price, mood, ..thing(figure, pickup.at) });
        }
        self.look_at_fight(sight);
    }

    fn look_at_rooms(&self, sight: &mut Sight) {
        let (room, chamber) = (self.room(), &mut sight.chamber);
        chamber.tiles.as_flattened_mut().copy_from_slice(&self.fight.terrain.0);
        (chamber.realm, chamber.place, chamber.purpose) = (self.floor.depth, room.place, room.purpose);
        chamber.shut = self.fight.is_on();

        let mut visited = [false; GRID * GRID];
        self.floor.rooms.iter().for_each(|room| visited[usize::from(room.place)] = room.visited);
        sight.chart = Chart::default();
        let chart = sight.chart.as_flattened_mut();
        for room in &self.floor.rooms {
            let around = Side::ALL.into_iter().filter_map(|side| beside(room.place, side));
            if room.visited {
                chart[usize::from(room.place)] = (Known::Visited, room.purpose);
            } else if around.map(usize::from).any(|place| visited[place]) {
                chart[usize::from(room.place)] = (Known::Glimpsed, room.purpose);
            }
        }
        let beyond =
            |side| beside(room.place, side).map_or(Purpose::Normal, |place| chart[usize::from(place)].1);
        chamber.beyond = Side::ALL.map(beyond);
    }

    fn caption(&self, hero: &Hero) -> Option<Caption> {
        if hero.health == 0 && self.ending.is_none() {
            let helped = self.heroes.iter().any(Hero::is_active);
            let text =
                if helped { "a friend beside you can revive you" } else { "waiting for a friend to return" };
            return Some(Caption { title: "Fallen".into(), text: text.into(), ..Caption::default() });
        }
        if self.fight.is_on() {
            let boss = self.fight.foes.iter().find(|foe| foe.kind.is_boss())?;
            let bar = (i32::from(boss.health) * 255 / i32::from(boss.full).max(1)).clamp(1, 255) as u8;
            return Some(Caption {
                bar,
                title: boss.kind.breed().name.trim_start_matches("the ").into(),
                ..Caption::default()
            });
        }
        let pickups = &self.room().pickups;
        let readable = pickups
            .iter()
            .filter(|pickup| pickup.price > 0 || !matches!(pickup.loot, Loot::Coin | Loot::Heart));
        let nearest = readable.min_by_key(|pickup| pickup.at.distance_squared(hero.at));
        match (nearest.filter(|pickup| pickup.at.is_near(hero.at, READING_DISTANCE)), self.taken) {
            (Some(pickup), _) => Some(Caption { price: pickup.price, ..describe(pickup.loot)? }),
            (None, Some((loot, _))) => describe(loot),
            (None, None) => (pickups.iter().filter(|pickup| pickup.is_gift()).count() > self.heroes.len())
                .then(|| Caption {
                    title: "Choose one".into(),
                    text: "walk near a gift to read it".into(),
                    ..Caption::default()
                }),
        }
    }

    fn look_at_hero(&self, seat: u8, hero: &Hero, sight: &mut Sight) {
        if hero.health == 0 {
            let size = (hero.reviving.min(REVIVAL) * 8 / REVIVAL) as u8;
            return sight.add(Layer::Heroes, Thing { detail: seat, size, ..thing(Figure::Grave, hero.at) });
        }
        let (attack, showing) = if self.ending.is_none() { hero.attack } else { (hero.facing, 0) };
        let aim = Some(hero.hands.aim(hero.facing)).filter(|aim| aim.is_some());
        let faces = aim.unwrap_or(if showing > 0 { attack } else { hero.facing });
        let mood = match hero.safe {
            _ if self.ending.is_some() => Mood::Plain,
            safe if (SAFE_AFTER_HIT - 12..=SAFE_AFTER_HIT).contains(&safe) => Mood::Hurt,
            safe if safe / 8 % 2 == 1 => Mood::Faded,
            _ => Mood::Plain,
        };
        let frame = if hero.moved { gait(hero.at) } else { 0 };
        let body = Thing { detail: seat, mirrored: faces.0 < 0, mood, frame, ..thing(Figure::Hero, hero.at) };
        sight.add(Layer::Heroes, body);
        if hero.weapon == Weapon::Knife && showing > 0 {
            let frame = (SWING.saturating_sub(showing) * 3 / SWING) as u8;
            for front in hero.fronts(attack) {
                sight.add(
                    Layer::Heroes,
                    Thing { frame, ..pointing(Figure::Swing, hero.at, front, hero.reach()) },
                );
            }
        } else {
            let barrel = pointing(Figure::Barrel, hero.at, faces.times(TILE), TILE * 3 / 4);
            sight.add(Layer::Heroes, Thing { frame: hero.weapon as u8, ..barrel });
        }
        // Orbitals rest between fights, so that a quiet room costs no bytes.
        for at in hero.orbitals(if self.fight.is_on() { self.steps } else { 0 }) {
            sight.add(Layer::Heroes, Thing { detail: seat, ..thing(Figure::Orbital, at) });
        }
    }

    fn look_at_fight(&self, sight: &mut Sight) {
        let fight = &self.fight;
        for foe in &fight.foes {
            self.look_at_foe(foe, sight);
        }
        for shot in &fight.shots {
            sight.add(Layer::Shots, Thing { detail: shot.seat, ..thing(Figure::Shot, shot.at) });
        }
        for bolt in &fight.bolts {
            sight.add(Layer::Bolts, thing(Figure::Bolt, bolt.at));
        }
        for mark in &fight.marks {
            let (size, frame) = (grains(mark.radius.into()), urgency(mark.fuse, FUSE));
            sight.add(Layer::Warnings, Thing { size, frame, ..thing(Figure::Mark, mark.at) });
        }
        for burst in &fight.bursts {
            let figure = if burst.of.is_some() { Figure::Remains } else { Figure::Blast };
            let detail = burst.of.map_or(0, |kind| kind.breed().figure as u8);
            let (size, frame) = (grains(burst.radius.into()), burst.age / (Burst::LIFE / 4));
            sight.add(Layer::Bursts, Thing { detail, size, frame, ..thing(figure, burst.at) });
        }
    }

    fn look_at_foe(&self, foe: &Foe, sight: &mut Sight) {
        let breed = foe.kind.breed();
        if foe.state == State::Arriving {
            let frame = (foe.timer / 9 % 2) as u8;
            return sight.add(Layer::Foes, Thing { frame, ..thing(Figure::Portal, foe.at) });
        }
        let mood = match foe.state {
            State::WindingUp => Mood::WindingUp,
            // A boss under steady fire would strobe.
            _ if foe.flash > 0 && (!foe.kind.is_boss() || self.steps % 40 < 10) => Mood::Struck,
            _ if foe.chill > 0 => Mood::Chilled,
            _ if foe.burn > 0 => Mood::Burning,
            _ if foe.enraged => Mood::Enraged,
            _ => Mood::Plain,
        };
        let mirrored = match foe.state {
            State::WindingUp | State::Attacking => foe.aim.x < 0,
            _ => self
                .heroes
                .iter()
                .map(|hero| hero.at - foe.at)
                .min_by_key(|way| way.dot(*way))
                .is_some_and(|way| way.x < 0),
        };
        sight.add(Layer::Foes, Thing { mirrored, mood, frame: gait(foe.at), ..thing(breed.figure, foe.at) });

        let Some(made) = foe.next_move().filter(|_| foe.state == State::WindingUp) else { return };
        let warning = match made.attack {
            Attack::Fan { .. } => pointing(Figure::Aim, foe.at, foe.aim, breed.radius + 2 * TILE),
            Attack::Charge { .. } => {
                let is_open = |&halves: &i32| {
                    Passage::WALK.enters(self.fight.terrain.at(foe.at + foe.aim.scaled(halves, 2)))
                };
                let length = (1..28).take_while(is_open).count() as i32 * TILE / 2;
                Thing { frame: grains(breed.radius), ..pointing(Figure::Lane, foe.at, foe.aim, length) }
            }
            Attack::Stomp { radius } | Attack::Explode { radius } => Thing {
                size: grains(radius),
                frame: urgency(foe.timer, made.wind_up),
                ..thing(Figure::Mark, foe.at)
            },
            Attack::Ring { .. } | Attack::Smite { .. } | Attack::Summon { .. } => return,
        };
        sight.add(Layer::Warnings, warning);
    }
}
