//! The tip below the room in a fight. Each fight teaches one key, until the player has been shown them all.

use super::panels::{PanelWriter, draw_cached};
use super::placement::Placement;
use crate::game::{Scene, Seat};
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::frame::{DungeonFrame, FULL_METER, Kit};
use crate::term::{Key, Panel, Role, Screen};

/// The actions whose keys the tips name.
#[rustfmt::skip]
const ACTIONS: [&str; 8] = [
    "attack-up", "attack-left", "attack-down", "attack-right", "dodge", "ability", "item", "switch",
];

#[derive(Clone, Copy, PartialEq)]
enum Tip {
    KeepAway,
    Dodge,
    Item,
    Ability,
    Aim,
    Switch,
}

impl Tip {
    /// In the order that they are taught.
    const ALL: [Self; 6] = [
        Self::KeepAway,
        Self::Dodge,
        Self::Item,
        Self::Ability,
        Self::Aim,
        Self::Switch,
    ];

    fn text(self) -> &'static str {
        match self {
            Self::KeepAway => "Attacks are automatic. Keep out of reach",
            Self::Dodge => "{dodge} dodges through anything",
            Self::Item => "{item} uses your item",
            Self::Ability => "{ability} uses your ability",
            Self::Aim => {
                "{attack-up} {attack-left} {attack-down} {attack-right} or the mouse aim, if you would rather"
            }
            Self::Switch => "{switch} switches weapon",
        }
    }

    /// An item may be found on any floor. The rest is taught on the first.
    fn is_of_use(self, kit: &Kit, depth: u8) -> bool {
        match self {
            Self::Item => kit.active_item != ContentCode::default() && kit.item_wait == 0,
            _ => depth == 0,
        }
    }

    /// Whether the player has just used the key, and so needs no tip about it.
    fn is_known(self, kit: &Kit) -> bool {
        match self {
            Self::Dodge => kit.dodge_meter < FULL_METER,
            Self::Item => kit.item_wait > 0,
            Self::Ability => kit.ability_meter < FULL_METER,
            Self::KeepAway | Self::Aim | Self::Switch => false,
        }
    }
}

/// What one player has been taught in this run.
#[derive(Default)]
pub struct FightTips {
    /// By [`Tip`]: it has been shown, or its key has been used.
    is_taught: [bool; Tip::ALL.len()],
    /// That of the fight which is on.
    current: Option<Tip>,
    was_fighting: bool,
    panel: Panel<(Tip, [Option<Key>; ACTIONS.len()])>,
}

impl FightTips {
    pub fn draw(
        &mut self,
        frame: &DungeonFrame,
        seat: Seat,
        attacks_by_itself: bool,
        scene: &Scene,
        screen: &mut Screen,
    ) {
        // Whoever has turned the automatic attack off needs no lesson in it.
        if !attacks_by_itself {
            self.is_taught[Tip::KeepAway as usize] = true;
        }
        // A caption, such as a boss's health, needs the same line.
        let has_caption = !frame.captions[seat].title.is_empty();
        if !frame.status.has_skills || has_caption {
            self.was_fighting = false;
            return;
        }
        self.follow(frame, &frame.status.heroes[seat].kit);
        let Some(tip) = self.current else {
            return;
        };

        let placement = Placement::new(scene.area, scene.look);
        let draw = |_: &_, panel: &mut Screen| {
            let text = scene.keys.fill_in_keys(tip.text());
            let mut writer = PanelWriter::new(panel, scene.look);
            writer.x = placement
                .room
                .width
                .saturating_sub(text.chars().count() as u16)
                / 2;
            writer.bold(&text, Role::Accent);
        };
        let keys = ACTIONS.map(|action| scene.keys.key_of(action));
        draw_cached(
            &mut self.panel,
            screen,
            placement.caption,
            scene.look,
            (tip, keys),
            draw,
        );
    }

    /// Chooses a tip as a fight begins, and drops it when the fight ends or its key is used.
    fn follow(&mut self, frame: &DungeonFrame, kit: &Kit) {
        for tip in Tip::ALL {
            if tip.is_known(kit) {
                self.is_taught[tip as usize] = true;
            }
        }

        let is_fighting = frame.room.is_fighting;
        if is_fighting && !self.was_fighting {
            let is_due =
                |&tip: &Tip| !self.is_taught[tip as usize] && tip.is_of_use(kit, frame.room.depth);
            self.current = Tip::ALL.into_iter().find(is_due);
        }
        self.was_fighting = is_fighting;

        if let Some(tip) = self.current {
            self.is_taught[tip as usize] = true;
            if !is_fighting || tip.is_known(kit) {
                self.current = None;
            }
        }
    }
}
