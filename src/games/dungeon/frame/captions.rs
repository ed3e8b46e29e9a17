//! The words of a frame: the line below the room, and the banner across it.

use super::format::{BannerKind, Caption, FULL_METER, RoomBanner};
use crate::games::dungeon::content::balance::{ITEM_PRICES, SECOND};
use crate::games::dungeon::content::{Effect, Item, Power};
use crate::games::dungeon::floors::{Loot, Pickup, Price, RoomKind};
use crate::games::dungeon::rules::{Announcement, BOSS_DEATH_STEPS, Crawl, Hero};
use std::borrow::Cow;

/// The steps that each stage of the sunrise lasts.
const SUNRISE_STAGE_STEPS: u32 = 24;

fn plain_caption(title: &'static str, text: &'static str) -> Caption {
    Caption {
        title: title.into(),
        text: text.into(),
        ..Caption::default()
    }
}

fn plain_banner(kind: BannerKind, title: &'static str, text: &'static str) -> RoomBanner {
    RoomBanner {
        kind,
        title: title.into(),
        text: text.into(),
        sunrise: 0,
    }
}

/// Its name, and what it does.
fn describe(loot: Loot) -> (&'static str, &'static str) {
    match loot {
        Loot::Coin => ("Coin", "for the shop"),
        Loot::Heart => ("Heart", "heals 2"),
        Loot::HeartContainer => ("Heart container", "+1 health for good, and heals"),
        Loot::Item(item) => (item.name, item.description),
        Loot::Stairs(way) => (way.realm.name, way.realm.hazard),
        Loot::Gong => ("Gong", "three waves, for a rare gift and 300 points"),
    }
}

/// The one thing most worth knowing before `hero` takes `item`.
fn item_note(item: Item, hero: &Hero, health_price: u8) -> Cow<'static, str> {
    let health_change = item.amount_of(Power::MaxHealth);
    if health_price > 0 && health_change < 0 {
        let total_loss = i32::from(health_price) - health_change;
        return format!("-{total_loss}HP in all").into();
    }
    if hero.gear.completed_by(item).is_some() {
        return "makes a pair!".into();
    }
    if hero.gear.displaced_by(item).is_some() {
        return "replaces yours".into();
    }
    match item.effect {
        Effect::Active(_, 1) => "every room".into(),
        Effect::Active(_, rooms) => format!("every {rooms} rooms").into(),
        _ if item.is_rare => "rare".into(),
        _ => "".into(),
    }
}

impl Crawl {
    pub(super) fn banner(&self) -> RoomBanner {
        if let Some(victory) = self.victory_banner() {
            return victory;
        }
        let Some((announcement, _)) = self.announcement else {
            return RoomBanner::default();
        };
        match announcement {
            Announcement::Floor => {
                let way = self.floor.destination;
                let kind = if way.perilous {
                    BannerKind::Danger
                } else {
                    BannerKind::Neutral
                };
                let name = way.realm.name.trim_start_matches("The ");
                plain_banner(kind, name, way.realm.hazard)
            }
            Announcement::Boss(boss) => plain_banner(BannerKind::Danger, boss.title(), boss.about),
            Announcement::BossSlain(boss, _) => {
                plain_banner(BannerKind::Reward, "Slain", boss.name)
            }
            Announcement::Found(_, loot) => {
                let (name, text) = describe(loot);
                let title = if loot == Loot::HeartContainer {
                    "More heart"
                } else {
                    name
                };
                plain_banner(BannerKind::Reward, title, text)
            }
            Announcement::Pair(pair) => {
                plain_banner(BannerKind::Discovery, pair.name, pair.description)
            }
            // The whole room is left in view for the last second of the countdown.
            Announcement::Ready if self.freeze_left <= SECOND => RoomBanner::default(),
            Announcement::Ready => {
                plain_banner(BannerKind::Neutral, "Get ready", "the fight goes on")
            }
            Announcement::Secret => {
                plain_banner(BannerKind::Discovery, "A secret", "the wall gives way")
            }
        }
    }

    /// The sunrise, which starts once the last boss has fallen.
    fn victory_banner(&self) -> Option<RoomBanner> {
        if !self.has_epilogue() {
            return None;
        }
        let since_finish = self.steps - self.finish?.step;
        let since_fall = since_finish.checked_sub(BOSS_DEATH_STEPS.into())?;
        let epilogue = match self.heroes.as_slice() {
            [hero] => hero.class.epilogue,
            _ => "They climb out together, and argue over who did most.",
        };
        Some(RoomBanner {
            sunrise: (since_fall / SUNRISE_STAGE_STEPS).min(FULL_METER.into()) as u8,
            ..plain_banner(BannerKind::Victory, "Daybreak", epilogue)
        })
    }

    pub(super) fn caption(&self, hero: &Hero) -> Option<Caption> {
        if !hero.is_alive() && self.finish.is_none() {
            let text = if self.heroes.iter().any(Hero::is_active) {
                "a friend beside you can revive you"
            } else {
                "waiting for a friend to return"
            };
            return Some(plain_caption("Fallen", text));
        }
        if self.fight.is_on() {
            return self.boss_caption();
        }
        if self.freeze_left > 0 {
            return None;
        }
        if let Some(pickup) = self.pickup_to_describe(hero) {
            return Some(self.pickup_caption(hero, pickup));
        }
        self.quiet_room_caption()
    }

    fn boss_caption(&self) -> Option<Caption> {
        let boss = self.fight.foes.iter().find(|foe| foe.kind.is_boss())?;
        let share = i32::from(boss.health) * 255 / i32::from(boss.max_health).max(1);
        Some(Caption {
            boss_health: share.clamp(1, 255) as u8,
            ..plain_caption(boss.kind.title(), "")
        })
    }

    fn pickup_to_describe(&self, hero: &Hero) -> Option<&Pickup> {
        self.room().pickups.get(self.offer_near(hero.at)?)
    }

    fn pickup_caption(&self, hero: &Hero, pickup: &Pickup) -> Caption {
        let (title, text) = describe(pickup.loot);
        let mut caption = plain_caption(title, text);
        match self.price(pickup) {
            Price::Free => {}
            Price::Coins(coins) => caption.coin_price = coins,
            Price::Health(health) => caption.health_price = health,
        }
        caption.note = match pickup.loot {
            Loot::Item(item) => item_note(item, hero, caption.health_price),
            Loot::Stairs(way) if way.perilous => "perilous".into(),
            _ => "".into(),
        };
        caption
    }

    /// A hint of what the room is for.
    fn quiet_room_caption(&self) -> Option<Caption> {
        let pickups = &self.room().pickups;
        let gifts = pickups.iter().filter(|pickup| pickup.is_gift());
        if gifts.count() > self.heroes.len() {
            return Some(plain_caption("Choose one", "walk near a gift to read it"));
        }
        let stairs = pickups
            .iter()
            .filter(|pickup| matches!(pickup.loot, Loot::Stairs(_)));
        if stairs.count() > 1 {
            return Some(plain_caption(
                "Two ways down",
                "the red has champions, and a rare gift",
            ));
        }
        if pickups.iter().any(|pickup| pickup.loot == Loot::Gong) {
            return Some(plain_caption("A trial", "strike the gong, if you dare"));
        }

        let realm = self.floor.destination.realm;
        match self.room().kind {
            RoomKind::Shop => Some(plain_caption("Keeper", self.shopkeeper_remark())),
            RoomKind::Altar if !pickups.is_empty() => Some(plain_caption(
                "An altar",
                "it takes its price in health, for good",
            )),
            RoomKind::Spawn if self.dungeon.rules.has_items => {
                Some(plain_caption(realm.name, realm.hazard))
            }
            _ => None,
        }
    }

    fn shopkeeper_remark(&self) -> &'static str {
        let [.., rare_price] = ITEM_PRICES;
        if self.room().pickups.is_empty() {
            "\"Sold out. Mind the stairs.\""
        } else if self.coins >= rare_price.into() {
            "\"Now that is a purse. Look closely.\""
        } else {
            "\"Save up. There is a rare one on every floor.\""
        }
    }
}
