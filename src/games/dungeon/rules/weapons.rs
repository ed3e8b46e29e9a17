//! A hero's attack with a weapon: aiming it, firing a gun, and swinging a blade.

use super::super::content::balance::*;
use super::super::content::{Power, WeaponForm};
use super::super::space::{FULL_TURN, Point, Side, TILE};
use super::super::terrain::{Passage, Terrain, Tile};
use super::fight::Fight;
use super::foe::Foe;
use super::hero::{Hero, WAIT_PER_STEP};
use super::hits::Attacker;
use super::missiles::{Bolt, fan_angle, swap_retain};

/// The angle between the extra shots of [`Power::Split`], and their share of the damage.
const SPLIT_ANGLE: i32 = 3;
const SPLIT_DAMAGE_PERCENT: i32 = 33;
/// The cosine of 180°, in percent: a blade with this arc hits all round.
const FULL_ARC: i32 = -100;

/// The slice of a circle that a blade passes through.
#[derive(Clone, Copy)]
struct SwingArea {
    from: Point,
    /// The middle of the slice, a tile long.
    direction: Point,
    reach: i32,
    /// The cosine of half the slice's angle, in percent.
    arc: i32,
}

impl SwingArea {
    /// `None` if the hero has a gun drawn.
    fn of(hero: &Hero, direction: Point) -> Option<Self> {
        let WeaponForm::Blade { reach, arc, .. } = hero.weapon().form else {
            return None;
        };
        Some(Self {
            from: hero.at,
            direction,
            reach: hero.gear.raise(reach, Power::Reach),
            arc,
        })
    }

    fn covers(self, at: Point, radius: i32) -> bool {
        if !at.is_near(self.from, self.reach + radius) {
            return false;
        }
        if self.arc <= FULL_ARC {
            return true;
        }
        // A dot product is the two lengths times the cosine. Taking half a tile off one widens the slice near the hero.
        let offset = at - self.from;
        let min_dot = i64::from(offset.length() - TILE / 2) * i64::from(TILE * self.arc);
        offset.dot(self.direction) * 100 >= min_dot
    }

    /// Whether it covers the place, with no rock or wall between.
    fn reaches(self, terrain: &Terrain, at: Point, radius: i32) -> bool {
        self.covers(at, radius) && terrain.is_clear(self.from, at, Passage::SHOT)
    }
}

/// The time until the hero's next attack, in the units of [`Hero::attack_wait`].
fn attack_wait(hero: &Hero) -> u16 {
    let mut speed_percent = hero.gear.raise(100, Power::Haste);
    if !hero.intent.walk().is_some() {
        speed_percent += hero.gear.get(Power::Stance);
    }
    if hero.frenzy > 0 {
        speed_percent *= 2;
    }
    let usual_wait = hero.weapon().attack_interval * i32::from(WAIT_PER_STEP);
    (usual_wait * 100 / speed_percent) as u16
}

/// Of the weapon that is drawn.
fn shot_speed(hero: &Hero) -> i32 {
    let by = Attacker {
        weapon: hero.weapon(),
        ..Attacker::without_weapon(0, hero, 0)
    };
    let (speed, _) = by.flight();
    speed
}

/// How much of the aiming the rules do for a hero.
#[derive(Clone, Copy)]
pub enum Aiming {
    Unaided,
    /// An attack turns to an enemy near its line.
    Assisted,
    /// The same, and the hero attacks unasked.
    Automatic,
}

impl Fight {
    /// One step of one hero's weapon.
    pub fn step_weapon(&mut self, seat: u8, hero: &mut Hero, coins: u16, aiming: Aiming) {
        if hero.attack_wait < WAIT_PER_STEP
            && let Some(aim) = self.prepare_attack(hero, aiming)
        {
            hero.attack_wait += attack_wait(hero);
            hero.attack = (aim, SWING_STEPS);
            hero.intent.clear_buffered_attack();

            let by = Attacker {
                seat,
                hero,
                weapon: hero.weapon(),
                coins,
            };
            self.attack_with(by, aim);
        }
        if let Some(aim) = hero.swing() {
            self.cut_bolts(Attacker::without_weapon(seat, hero, coins), aim);
        }
    }

    /// The direction of the attack to make now, if there is one.
    fn prepare_attack(&self, hero: &mut Hero, aiming: Aiming) -> Option<Point> {
        match aiming {
            Aiming::Unaided => hero.aim(),
            Aiming::Assisted => hero.aim().map(|aim| self.assisted_aim(hero, aim)),
            Aiming::Automatic => self.prepare_auto_attack(hero),
        }
    }

    fn assisted_aim(&self, hero: &Hero, aim: Point) -> Point {
        match self.aimed_at(hero, aim) {
            Some(foe) => (foe.at - hero.at).resized(TILE),
            None => aim,
        }
    }

    /// The nearest enemy that is close to the pointer, or without one to the attack's line.
    pub fn aimed_at(&self, hero: &Hero, aim: Point) -> Option<&Foe> {
        if !hero.intent.is_pointing() {
            return self.nearest_in_line(hero, aim);
        }
        let is_pointed_at =
            |foe: &Foe| foe.at.is_near(hero.intent.pointer, POINTER_ASSIST_DISTANCE);
        self.nearest_target(hero.at, shot_speed(hero), is_pointed_at)
    }

    pub fn nearest_in_line(&self, hero: &Hero, aim: Point) -> Option<&Foe> {
        let is_in_line = |foe: &Foe| {
            let offset = foe.at - hero.at;
            offset.dot(aim) * 100
                >= i64::from(offset.length()) * i64::from(TILE * AIM_ASSIST_COSINE)
        };
        self.nearest_target(hero.at, shot_speed(hero), is_in_line)
    }

    /// A blade takes bolts out of the air for as long as its swing shows.
    fn cut_bolts(&mut self, by: Attacker, aim: Point) {
        for direction in by.hero.attack_directions(aim) {
            let Some(area) = SwingArea::of(by.hero, direction) else {
                return;
            };
            if by.has(Power::Parry) {
                self.reflect_bolts(by, |terrain, at| area.reaches(terrain, at, 0));
            } else {
                swap_retain(&mut self.bolts, |bolt| {
                    !area.reaches(&self.terrain, bolt.at, 0)
                });
            }
        }
    }

    /// Turns the bolts whose places `catches` accepts into shots of the hero's.
    pub fn reflect_bolts(&mut self, by: Attacker, catches: impl Fn(&Terrain, Point) -> bool) {
        let mut bolts = std::mem::take(&mut self.bolts);
        swap_retain(&mut bolts, |bolt| {
            let is_caught = catches(&self.terrain, bolt.at);
            if is_caught {
                self.send_back(by, bolt);
            }
            !is_caught
        });
        self.bolts = bolts;
    }

    /// Fires a shot from where the bolt was: at the nearest enemy in sight, or else back the way it came.
    pub fn send_back(&mut self, by: Attacker, bolt: &Bolt) {
        let (speed, _) = by.flight();
        let direction = match self.nearest_target(bolt.at, speed, |_| true) {
            Some(foe) => foe.at - bolt.at,
            None => Point::ZERO - bolt.velocity,
        };
        self.add_shot(by.shot(bolt.at, direction, 2 * by.weapon.damage));
    }

    fn attack_with(&mut self, by: Attacker, aim: Point) {
        let hero = by.hero;
        let by_item = Attacker::without_weapon(by.seat, hero, by.coins);
        for direction in hero.attack_directions(aim) {
            match by.weapon.form {
                WeaponForm::Gun { shots, apart, .. } => self.fire(by, direction, shots, apart),
                WeaponForm::Blade { shove, .. } => self.swing(by, direction, shove),
            }
            if by.weapon.is_close && by.has(Power::Throw) {
                self.fire(by_item, direction, 1, 0);
            }
        }
        if by.has(Power::Flanks) {
            // In proportion to the time between attacks, so that every weapon gains as much in a second.
            let damage = by.weapon.attack_interval * 2 / 3;
            for angle in [-FULL_TURN / 4, FULL_TURN / 4] {
                self.add_shot(by_item.shot(hero.at, aim.turned(angle), damage));
            }
        }
    }

    fn fire(&mut self, by: Attacker, direction: Point, shots: i32, apart: i32) {
        let at = by.hero.at;
        for index in 0..shots {
            let angle = fan_angle(index, shots, apart);
            self.add_shot(by.shot(at, direction.turned(angle), by.weapon.damage));
        }

        let outermost_angle = fan_angle(shots - 1, shots, apart);
        let split_damage = by.weapon.damage * SPLIT_DAMAGE_PERCENT / 100;
        for pair in 1..=by.get(Power::Split) {
            let angle = outermost_angle + pair * SPLIT_ANGLE;
            self.add_shot(by.shot(at, direction.turned(-angle), split_damage));
            self.add_shot(by.shot(at, direction.turned(angle), split_damage));
        }
    }

    fn swing(&mut self, by: Attacker, direction: Point, shove: i32) {
        let Some(area) = SwingArea::of(by.hero, direction) else {
            return;
        };
        if by.has(Power::Crush) {
            self.break_rocks(area.from + direction, TILE * 5 / 4);
        }
        for door in Side::ALL.map(Side::door) {
            if self.terrain.0[door] == Tile::Crack && area.covers(Point::centre_of(door), 0) {
                self.struck_crack = true;
            }
        }
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            if foe.is_solid() && area.reaches(&self.terrain, foe.at, foe.kind.radius) {
                self.hit(index, by, by.weapon.damage, foe.at - area.from, shove);
            }
        }
    }
}
