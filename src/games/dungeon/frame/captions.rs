//! The words of a frame: the line below the room, and the banner across it.

use super::super::content::balance::{ITEM_PRICES, READING_DISTANCE, SECOND};
use super::super::content::{Effect, Power};
use super::super::floors::{Loot, Pickup, Price, Purpose};
use super::super::rules::{BOSS_FALL, Crawl, Herald, Hero};
use super::format::{Banner, Caption, METER, Tone};

/// Steps for each part of the sunrise.
const DAWN: u32 = 24;

fn say(title: &'static str, text: &'static str) -> Caption {
    Caption {
        title: title.into(),
        text: text.into(),
        ..Caption::default()
    }
}

fn describe(loot: Loot) -> (&'static str, &'static str) {
    match loot {
        Loot::Coin => ("Coin", "for the shop"),
        Loot::Heart => ("Heart", "heals 2"),
        Loot::Vessel => ("Heart container", "+1 health for good, and heals"),
        Loot::Item(item) => (item.name, item.does),
        Loot::Stairs(way) => (way.realm.name, way.realm.hazard),
        Loot::Gong => ("Gong", "three waves, for a rare gift and 300 points"),
    }
}

impl Crawl {
    pub(super) fn banner(&self) -> Banner {
        let way = self.floor.way;
        let since_finish = self.finish.map_or(0, |finish| self.steps - finish.step);
        let mut dawn = 0;
        let (tone, (title, text)) = match self.herald.map(|herald| herald.0) {
            _ if self.is_triumphant() && since_finish >= BOSS_FALL.into() => {
                dawn = ((since_finish - u32::from(BOSS_FALL)) / DAWN).min(METER.into()) as u8;
                let epilogue = match self.heroes.as_slice() {
                    [hero] => hero.class.epilogue,
                    _ => "They climb out together, and argue over who did most.",
                };
                (Tone::Triumph, ("Daybreak", epilogue))
            }
            None => return Banner::default(),
            Some(Herald::Floor) => {
                let name = way.realm.name.trim_start_matches("The ");
                (
                    if way.perilous {
                        Tone::Peril
                    } else {
                        Tone::Place
                    },
                    (name, way.realm.hazard),
                )
            }
            Some(Herald::Boss(kind)) => (Tone::Peril, (kind.title(), kind.about)),
            Some(Herald::Fall(kind, _)) => (Tone::Prize, ("Slain", kind.name)),
            Some(Herald::Found(_, Loot::Vessel)) => {
                (Tone::Prize, ("More heart", describe(Loot::Vessel).1))
            }
            Some(Herald::Found(_, loot)) => (Tone::Prize, describe(loot)),
            Some(Herald::Pair(pair)) => (Tone::Wonder, (pair.name, pair.does)),
            // It leaves the whole room in view for the last second.
            Some(Herald::Ready) if self.hold <= SECOND => return Banner::default(),
            Some(Herald::Ready) => (Tone::Place, ("Get ready", "the fight goes on")),
            Some(Herald::Secret) => (Tone::Wonder, ("A secret", "the wall gives way")),
        };
        Banner {
            tone,
            title: title.into(),
            text: text.into(),
            dawn,
        }
    }

    pub(super) fn caption(&self, hero: &Hero) -> Option<Caption> {
        if !hero.stands() && self.finish.is_none() {
            let helped = self.heroes.iter().any(Hero::is_active);
            let text = if helped {
                "a friend beside you can revive you"
            } else {
                "waiting for a friend to return"
            };
            return Some(say("Fallen", text));
        }
        if self.fight.is_on() {
            let boss = self.fight.foes.iter().find(|foe| foe.kind.is_boss())?;
            let bar =
                (i32::from(boss.health) * 255 / i32::from(boss.full).max(1)).clamp(1, 255) as u8;
            return Some(Caption {
                bar,
                ..say(boss.kind.title(), "")
            });
        }
        let readable = self
            .room()
            .pickups
            .iter()
            .filter(|pickup| !pickup.is_loose());
        let nearest = readable.min_by_key(|pickup| pickup.at.distance_squared(hero.at));
        match nearest.filter(|pickup| pickup.at.is_near(hero.at, READING_DISTANCE)) {
            _ if self.hold > 0 => None,
            Some(pickup) => Some(self.label(hero, pickup)),
            None => self.greeting(),
        }
    }

    fn label(&self, hero: &Hero, pickup: &Pickup) -> Caption {
        let (title, text) = describe(pickup.loot);
        let (coins, health) = match self.price(pickup) {
            Price::Free => (0, 0),
            Price::Coins(coins) => (coins, 0),
            Price::Health(health) => (0, health),
        };
        let note = match pickup.loot {
            Loot::Item(item) if health > 0 && item.gives(Power::Vigour) < 0 => format!(
                "-{}HP in all",
                i32::from(health) - item.gives(Power::Vigour)
            )
            .into(),
            Loot::Item(item) if hero.gear.completed_by(item).is_some() => "makes a pair!".into(),
            Loot::Item(item) if hero.gear.displaced_by(item).is_some() => "replaces yours".into(),
            Loot::Item(item) if item.is_rare && !matches!(item.effect, Effect::Active(..)) => {
                "rare".into()
            }
            Loot::Item(item) => match item.effect {
                Effect::Active(_, 1) => "every room".into(),
                Effect::Active(_, rooms) => format!("every {rooms} rooms").into(),
                _ => "".into(),
            },
            Loot::Stairs(way) if way.perilous => "perilous".into(),
            _ => "".into(),
        };
        Caption {
            coins,
            health,
            note,
            ..say(title, text)
        }
    }

    /// What a quiet room has to say.
    fn greeting(&self) -> Option<Caption> {
        let pickups = &self.room().pickups;
        let realm = self.floor.way.realm;
        let count =
            |test: fn(&Pickup) -> bool| pickups.iter().filter(|pickup| test(pickup)).count();
        Some(match self.room().purpose {
            _ if count(Pickup::is_gift) > self.heroes.len() => {
                say("Choose one", "walk near a gift to read it")
            }
            _ if count(|pickup| matches!(pickup.loot, Loot::Stairs(_))) > 1 => {
                say("Two ways down", "the red has champions, and a rare gift")
            }
            _ if count(|pickup| pickup.loot == Loot::Gong) > 0 => {
                say("A trial", "walk up to the gong, if you dare")
            }
            Purpose::Shop if pickups.is_empty() => say("Keeper", "\"Sold out. Mind the stairs.\""),
            Purpose::Shop if self.coins >= ITEM_PRICES[2].into() => {
                say("Keeper", "\"Now that is a purse. Look closely.\"")
            }
            Purpose::Shop => say("Keeper", "\"Save up. There is a rare one on every floor.\""),
            Purpose::Altar if !pickups.is_empty() => {
                say("An altar", "it takes its price in health, for good")
            }
            Purpose::Spawn if !self.descent.level.is_classic() => say(realm.name, realm.hazard),
            _ => return None,
        })
    }
}
