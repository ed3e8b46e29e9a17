//! Looks at a crawl, and notes what is to be seen.

use super::super::content::balance::*;
use super::super::content::{Attack, Champion, Code, FUSE, Form, Power, Weapon, Worn};
use super::super::floors::{Loot, Pickup, Price, Purpose, beside};
use super::super::rules::{
    Burst, Cause, Crawl, Foe, Gadget, Herald, Hero, State, VentPhase, time_of,
};
use super::super::space::{MIDDLE, Point, SPOTS, Side, TILE};
use super::super::terrain::{Passage, Tile};
use super::format::*;

/// The code of a piece of art, worked out when this is compiled.
macro_rules! art {
    ($name:literal) => {
        const { Code::of($name) }
    };
}

/// Nothing that can hurt a hero is ever left out, but their own fireworks are thinned, which would otherwise take
/// most of a fight's bytes. This many shots are shown for each hero. Beyond a few, they move only once in
/// `SHOT_BEAT` steps.
const SHOTS_SHOWN: usize = 14;
const SMOOTH_SHOTS: usize = 5;
const SHOT_BEAT: u32 = 4;
const BURSTS_SHOWN: usize = 4;

fn grains(length: i32) -> u8 {
    (length * GRAIN / TILE).clamp(0, 255) as u8
}

fn thing(shape: Shape, at: Point) -> Thing {
    Thing {
        shape,
        x: grains(at.x),
        y: grains(at.y),
        ..Thing::default()
    }
}

fn sprite(art: Code, hue: Hue, at: Point) -> Thing {
    Thing {
        art,
        hue,
        ..thing(Shape::Sprite, at)
    }
}

fn pointing(shape: Shape, at: Point, way: Point, length: i32) -> Thing {
    Thing {
        angle: way.angle() as u8,
        size: grains(length),
        ..thing(shape, at)
    }
}

fn round(shape: Shape, at: Point, radius: i32, frame: u8) -> Thing {
    Thing {
        size: grains(radius),
        frame,
        ..thing(shape, at)
    }
}

fn loot_at(loot: Loot, at: Point) -> Thing {
    match loot {
        Loot::Coin => sprite(art!("coin"), 0, at),
        Loot::Heart => sprite(art!("heart"), 0, at),
        Loot::Vessel => sprite(art!("vessel"), 0, at),
        Loot::Item(item) => sprite(item.icon.0, item.hue, at),
        Loot::Stairs(way) => sprite(art!("stairs"), if way.perilous { b'r' } else { b'w' }, at),
        Loot::Gong => sprite(art!("gong"), 0, at),
    }
}

/// Legs change as the ground goes by, so whatever stands still also looks still.
fn gait(at: Point) -> u8 {
    (grains(at.x) / 12 + grains(at.y) / 12) % 2
}

/// How much of a warning has passed, from 0 to 3.
fn urgency(left: u16, whole: u16) -> u8 {
    (whole.saturating_sub(left) * 4 / whole).min(3) as u8
}

fn meter(wait: u16, whole: u16) -> u8 {
    METER - (u32::from(wait.min(whole)) * u32::from(METER)).div_ceil(whole.into()) as u8
}

/// The hue of the newest item that shows there.
fn worn(hero: &Hero, place: Worn) -> Option<Hue> {
    hero.gear
        .items()
        .iter()
        .rfind(|item| item.icon.1 == place)
        .map(|item| item.hue)
}

fn vitals(hero: &Hero) -> Vitals {
    Vitals {
        health: Health {
            now: hero.health,
            full: hero.full,
            wards: hero.wards,
            away: hero.away.is_some(),
        },
        kit: Kit {
            class: hero.class.code(),
            weapons: [false, true].map(|is_close| hero.weapon_for(is_close).code()),
            is_close: hero.is_close,
            dodge: meter(hero.dodge.wait, hero.whole_dodge_wait()),
            ability: meter(hero.ability_wait, hero.whole_ability_wait()),
            item: hero
                .gear
                .active()
                .map_or(Code::default(), |active| active.0.code()),
            item_wait: hero.item_wait,
        },
        scheme: hero.hands.scheme,
        worn: [Worn::Head, Worn::Back, Worn::Feet].map(|place| worn(hero, place).unwrap_or(0)),
        ping: hero.ping,
    }
}

impl Crawl {
    /// Fills `frame` again without giving up its memory.
    pub fn look(&self, frame: &mut DungeonFrame) {
        self.look_at_room(frame);
        frame.status = Status {
            floors: self.descent.level.plan().floors,
            party: self.heroes.len() as u8,
            has_skills: !self.descent.level.is_classic(),
            heroes: Default::default(),
            coins: self.coins,
            score: self.points(),
            held: time_of(self.held) as u32,
        };
        frame.banner = self.banner();
        for (seat, hero) in self.heroes.iter().enumerate() {
            frame.status.heroes[seat] = vitals(hero);
            frame.captions[seat] = self.caption(hero).unwrap_or_default();
            let pairs = hero.gear.pairs().iter();
            let items = hero.gear.items().iter().rev();
            frame.belongings[seat].clear();
            frame.belongings[seat].extend(
                pairs
                    .map(|pair| pair.code())
                    .chain(items.map(|item| item.code())),
            );
            self.look_at_hero(seat as u8, hero, frame);
        }
        for pickup in self.room().pickups.iter() {
            frame.add(Layer::Pickups, self.ware(pickup));
        }
        for foe in self.fight.foes.iter() {
            self.look_at_foe(foe, frame);
        }
        self.look_at_missiles(frame);
        self.look_at_herald(frame);
    }

    fn look_at_room(&self, frame: &mut DungeonFrame) {
        let room = self.room();
        let chamber = &mut frame.chamber;
        chamber
            .tiles
            .as_flattened_mut()
            .copy_from_slice(&self.fight.terrain.0);
        chamber.realm = self.floor.way.realm.code();
        chamber.depth = self.floor.depth;
        chamber.place = room.place;
        chamber.purpose = room.purpose;
        chamber.shut = self.fight.is_on();
        let purpose = |place: u8| self.chart.as_flattened()[usize::from(place)].1;
        chamber.beyond =
            Side::ALL.map(|side| beside(room.place, side).map_or(Purpose::Normal, purpose));
        frame.chart = self.chart;

        frame.layers.iter_mut().for_each(Vec::clear);
        match room.purpose {
            Purpose::Shop => frame.add(Layer::Pickups, sprite(art!("keeper"), 0, MIDDLE)),
            Purpose::Altar => frame.add(Layer::Pickups, sprite(art!("altar"), 0, MIDDLE)),
            _ => {}
        }
        let art = match self.fight.vent_phase(0) {
            VentPhase::Resting => return,
            VentPhase::Glowing => art!("glow"),
            VentPhase::Erupting => art!("eruption"),
        };
        for vent in (0..SPOTS).filter(|&spot| self.fight.terrain.0[spot] == Tile::Vent) {
            frame.add(Layer::Warnings, sprite(art, 0, Point::of(vent)));
        }
    }

    fn ware(&self, pickup: &Pickup) -> Thing {
        let mood = if self.settling > 0 {
            Mood::Faded
        } else {
            Mood::Plain
        };
        let (shape, size) = match self.price(pickup) {
            _ if self.hold > 0 => (Shape::Nothing, 0),
            Price::Free => (Shape::Sprite, 0),
            Price::Coins(coins) => (Shape::Sprite, coins),
            Price::Health(health) => (Shape::Bargain, health),
        };
        Thing {
            shape,
            size,
            mood,
            ..loot_at(pickup.loot, pickup.at)
        }
    }

    fn look_at_hero(&self, seat: u8, hero: &Hero, frame: &mut DungeonFrame) {
        let hue = SEATS[usize::from(seat)];
        let mut add = |thing| frame.add(Layer::Heroes, thing);
        if !hero.stands() {
            let size = (hero.reviving.min(REVIVAL) * 8 / REVIVAL) as u8;
            return add(Thing {
                shape: Shape::Grave,
                size,
                frame: seat,
                ..sprite(art!("grave"), hue, hero.at)
            });
        }
        let is_acting = self.finish.is_none() && self.hold == 0;
        let (attack, showing) = if is_acting {
            hero.attack
        } else {
            (Point::ZERO, 0)
        };
        let faces = if showing > 0 {
            attack
        } else {
            hero.aim().unwrap_or(hero.facing.times(TILE))
        };
        let mood = match hero.safe {
            _ if !is_acting => Mood::Plain,
            _ if hero.is_dodging() => Mood::Dodging,
            _ if hero.away.is_some() => Mood::Faded,
            safe if (SAFE_AFTER_HIT - 12..=SAFE_AFTER_HIT).contains(&safe) => Mood::Hurt,
            safe if safe / 8 % 2 == 1 => Mood::Faded,
            _ => Mood::Plain,
        };
        let stride = if hero.pace == Point::ZERO {
            0
        } else {
            gait(hero.at)
        };
        let body = sprite(hero.class.code(), hue, hero.at);
        add(Thing {
            shape: Shape::Hero,
            size: seat,
            mirrored: faces.x < 0,
            mood,
            frame: stride,
            ..body
        });

        let in_hand = worn(hero, Worn::Hand);
        match hero.weapon().form {
            Form::Blade { reach, arc, .. } if showing > 0 => {
                let shape = match arc {
                    ..=-50 => Shape::Whirl,
                    50.. => Shape::Thrust,
                    _ => Shape::Swing,
                };
                let age = (SWING.saturating_sub(showing) * 3 / SWING) as u8;
                let hue = in_hand.unwrap_or(b'w');
                for front in hero.fronts(attack) {
                    let swing =
                        pointing(shape, hero.at, front, hero.gear.raise(reach, Power::Reach));
                    add(Thing {
                        frame: age,
                        hue,
                        ..swing
                    });
                }
            }
            form => {
                let is_blade = matches!(form, Form::Blade { .. });
                let hue = in_hand.unwrap_or(if is_blade { b'w' } else { b's' });
                add(Thing {
                    frame: is_blade.into(),
                    hue,
                    ..pointing(Shape::Barrel, hero.at, faces, TILE * 3 / 4)
                });
            }
        }
        let halos = [
            (hero.shield, b'w'),
            (hero.frenzy, b'y'),
            (hero.riposte, b'm'),
        ];
        if let Some(&(_, hue)) = halos.iter().find(|halo| halo.0 > 0) {
            add(Thing {
                hue,
                ..round(Shape::Halo, hero.at, TILE, 0)
            });
        }
        // Orbitals rest between fights, so that a quiet room costs no bytes.
        let step = if self.fight.is_on() && is_acting {
            self.steps
        } else {
            0
        };
        for at in hero.orbitals(step) {
            add(sprite(art!("orbital"), hue, at));
        }
        for at in hero.familiars() {
            add(sprite(art!("owl"), hue, at));
        }
    }

    fn look_at_missiles(&self, frame: &mut DungeonFrame) {
        let fight = &self.fight;
        let mut looks = [(0, false); SEATS.len()];
        for ((look, hero), hue) in looks.iter_mut().zip(&self.heroes).zip(SEATS) {
            *look = (
                worn(hero, Worn::Shots).unwrap_or(hue),
                hero.gear.gives(Power::Bulk),
            );
        }
        let behind = if fight.shots.len() > SMOOTH_SHOTS {
            self.steps % SHOT_BEAT
        } else {
            0
        };
        for shot in fight.shots.iter().take(SHOTS_SHOWN * self.heroes.len()) {
            let at = shot.at - shot.velocity.scaled(behind as i32, 1);
            let (hue, is_bulky) = looks[usize::from(shot.seat) % SEATS.len()];
            let (art, hue) = match shot.weapon {
                Weapon::Axe | Weapon::Chakram => (art!("whirl"), hue),
                Weapon::Flame => (art!("shot"), b'j'),
                weapon if is_bulky || weapon.gives(Power::Bulk) > 0 => (art!("orb"), hue),
                _ => (art!("shot"), hue),
            };
            let spin = if art == art!("whirl") {
                (self.steps / (2 * SHOT_BEAT) % 2) as u8
            } else {
                0
            };
            frame.add(
                Layer::Shots,
                Thing {
                    frame: spin,
                    ..sprite(art, hue, at)
                },
            );
        }
        for bolt in &fight.bolts {
            frame.add(Layer::Bolts, sprite(art!("bolt"), 0, bolt.at));
        }
        for mark in &fight.marks {
            let warning = match mark.burns {
                true => sprite(art!("fire"), 0, mark.at),
                false => round(
                    Shape::Mark,
                    mark.at,
                    mark.radius.into(),
                    urgency(mark.fuse, FUSE),
                ),
            };
            frame.add(Layer::Warnings, warning);
        }
        for device in &fight.devices {
            let art = match device.gadget {
                Gadget::Cinder => art!("cinder"),
                Gadget::Mine => art!("mine"),
                Gadget::Sentry => art!("sentry"),
                Gadget::Meteor => art!("orb"),
            };
            let height = if device.gadget == Gadget::Meteor {
                i32::from(device.life) * TILE / 8
            } else {
                0
            };
            let hue = SEATS[usize::from(device.seat) % SEATS.len()];
            frame.add(
                Layer::Pickups,
                sprite(art, hue, device.at - Point::new(0, height)),
            );
        }
        for burst in fight.bursts.iter().take(BURSTS_SHOWN) {
            let shaped = |shape| {
                round(
                    shape,
                    burst.at,
                    burst.radius.into(),
                    burst.age / (Burst::LIFE / 4),
                )
            };
            let seen = match burst.cause {
                Cause::Blast => shaped(Shape::Blast),
                Cause::Flare => shaped(Shape::Flare),
                Cause::Remains(kind) => Thing {
                    art: kind.code(),
                    ..shaped(Shape::Remains)
                },
                Cause::Arc(_) if burst.age > Burst::LIFE / 2 => Thing::default(),
                Cause::Arc(to) => pointing(
                    Shape::Arc,
                    burst.at,
                    to - burst.at,
                    (to - burst.at).length(),
                ),
            };
            frame.add(Layer::Bursts, seen);
        }
    }

    fn look_at_herald(&self, frame: &mut DungeonFrame) {
        match self.herald {
            Some((Herald::Found(seat, loot), _)) => {
                let Some(hero) = self.heroes.get(usize::from(seat)) else {
                    return;
                };
                frame.add(
                    Layer::Heroes,
                    loot_at(loot, hero.at - Point::new(0, TILE * 3 / 2)),
                );
            }
            Some((Herald::Boss(_), left)) => {
                let Some(boss) = self.fight.foes.first() else {
                    return;
                };
                let ripple = round(
                    Shape::Halo,
                    boss.at,
                    TILE * 3 / 2 + i32::from(left / 6 % 8) * TILE / 3,
                    0,
                );
                frame.add(
                    Layer::Warnings,
                    Thing {
                        hue: b'R',
                        ..ripple
                    },
                );
            }
            // It shakes and flashes among small blasts, and then flies apart.
            Some((Herald::Fall(kind, at), left)) if left > Burst::LIFE.into() => {
                let beat = i32::from(left / 16);
                let mood = [Mood::Struck, Mood::Enraged][usize::from(left / 16 % 2)];
                let shaken = at + Point::new(i32::from(left / 4 % 2) * TILE / 4, 0);
                frame.add(
                    Layer::Foes,
                    Thing {
                        mood,
                        ..sprite(kind.code(), 0, shaken)
                    },
                );
                let spot = at + Point::new(TILE, 0).turned(beat * 27);
                frame.add(
                    Layer::Shots,
                    round(Shape::Blast, spot, TILE * 3 / 4, 3 - (left / 4 % 4) as u8),
                );
            }
            Some((Herald::Fall(kind, at), left)) => {
                let remains = round(
                    Shape::Remains,
                    at,
                    5 * TILE,
                    3u8.saturating_sub(left as u8 / 4),
                );
                frame.add(
                    Layer::Foes,
                    Thing {
                        art: kind.code(),
                        ..remains
                    },
                );
            }
            _ => {}
        }
    }

    fn look_at_foe(&self, foe: &Foe, frame: &mut DungeonFrame) {
        let mood = match foe.state {
            State::Arriving => {
                let portal = Thing {
                    frame: (foe.timer / 9 % 2) as u8,
                    ..sprite(art!("portal"), 0, foe.at)
                };
                return frame.add(Layer::Foes, portal);
            }
            State::Leaping => return frame.add(Layer::Foes, Thing::default()),
            _ if foe.stun > 0 => Mood::Stunned,
            State::WindingUp => Mood::WindingUp,
            _ if foe.is_armoured() => Mood::Armoured,
            // A boss under steady fire would strobe.
            _ if foe.flash > 0 && (!foe.kind.is_boss() || self.steps % 40 < 10) => Mood::Struck,
            _ if foe.chill > 0 => Mood::Chilled,
            _ if foe.burn > 0 => Mood::Burning,
            _ if foe.venom > 0 => Mood::Poisoned,
            _ if foe.enraged => Mood::Enraged,
            _ => Mood::Plain,
        };
        let ways = self.heroes.iter().map(|hero| hero.at - foe.at);
        let mirrored = match foe.state {
            State::WindingUp | State::Attacking => foe.aim.x < 0,
            _ => ways
                .min_by_key(|way| way.dot(*way))
                .is_some_and(|way| way.x < 0),
        };
        let (shape, hue) = match foe.champion {
            None => (Shape::Sprite, 0),
            Some(Champion::Swift) => (Shape::Champion, b'w'),
            Some(Champion::Stout) => (Shape::Champion, b'y'),
            Some(Champion::Spiteful) => (Shape::Champion, b'r'),
        };
        frame.add(
            Layer::Foes,
            Thing {
                shape,
                mirrored,
                mood,
                frame: gait(foe.at),
                ..sprite(foe.kind.code(), hue, foe.at)
            },
        );

        let Some(made) = foe.next_move().filter(|_| foe.state == State::WindingUp) else {
            return;
        };
        let warning = match made.attack {
            Attack::Fan { .. } | Attack::Seeker { .. } | Attack::Fissure { .. } => {
                pointing(Shape::Aim, foe.at, foe.aim, foe.kind.radius + 2 * TILE)
            }
            Attack::Charge { speed, steps } => {
                let is_open = |&halves: &i32| {
                    Passage::WALK.enters(self.fight.terrain.at(foe.at + foe.aim.scaled(halves, 2)))
                };
                let length = ((1..28).take_while(is_open).count() as i32 * TILE / 2)
                    .min(speed * i32::from(steps));
                Thing {
                    frame: grains(foe.kind.radius),
                    ..pointing(Shape::Lane, foe.at, foe.aim, length)
                }
            }
            Attack::Stomp { radius } | Attack::Explode { radius } => round(
                Shape::Mark,
                foe.at,
                radius,
                urgency(foe.timer, made.wind_up),
            ),
            _ => return,
        };
        frame.add(Layer::Warnings, warning);
    }
}
