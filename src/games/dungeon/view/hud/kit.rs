//! The sidebar's two weapons, and the meters of the dodge, the ability and the active item.

use crate::game::{Scene, Seat};
use crate::games::dungeon::content::{Class, ContentCode, Item, Weapon};
use crate::games::dungeon::frame::{FULL_METER, Kit, PartyStatus};
use crate::games::dungeon::view::panels::{PanelWriter, truncate};
use crate::term::{Key, Look, Role, Screen};

const MAX_KEY_LABEL_WIDTH: usize = 5;
/// In a panel this wide, each step of a meter takes two cells.
const MIN_WIDTH_FOR_LONG_METERS: u16 = 21;

#[derive(PartialEq)]
pub struct KitWithKeys {
    kit: Kit,
    has_skills: bool,
    /// For the dodge, the ability and the active item. Those who only watch are shown none.
    keys: [Option<Key>; 3],
}

/// One line: something that has to recharge.
struct SkillRow {
    name: &'static str,
    gauge: String,
    is_ready: bool,
}

impl SkillRow {
    fn with_meter(name: &'static str, meter: u8, cells_per_step: usize) -> Self {
        let filled = usize::from(meter.min(FULL_METER));
        let empty = usize::from(FULL_METER) - filled;
        Self {
            name,
            gauge: "■".repeat(filled * cells_per_step) + &"·".repeat(empty * cells_per_step),
            is_ready: empty == 0,
        }
    }

    /// Its gauge is the number of rooms still to clear.
    fn of_active_item(kit: &Kit) -> Self {
        let is_ready = kit.item_wait == 0;
        Self {
            name: Item::from_code(kit.active_item).map_or("Item", |item| item.name),
            gauge: if is_ready {
                "■".to_owned()
            } else {
                kit.item_wait.to_string()
            },
            is_ready,
        }
    }

    fn write(&self, writer: &mut PanelWriter, key: Option<Key>) {
        if let Some(key) = key {
            let label = truncate(&key.label(), MAX_KEY_LABEL_WIDTH);
            writer.put(&format!("{label} "), Role::Accent);
        }
        let name_role = if self.is_ready {
            Role::Text
        } else {
            Role::Muted
        };
        let gauge_role = if self.is_ready {
            Role::Green
        } else {
            Role::Muted
        };
        let name_width = writer
            .columns_left()
            .saturating_sub(self.gauge.chars().count() + 2);
        writer.put(&truncate(self.name, name_width), name_role);
        writer.align_right(&self.gauge);
        writer.put(&self.gauge, gauge_role);
    }
}

impl KitWithKeys {
    pub fn new(status: &PartyStatus, seat: Seat, scene: &Scene) -> Self {
        let keys = if scene.playing {
            ["dodge", "ability", "item"].map(|action| scene.keys.key_of(action))
        } else {
            [None; 3]
        };
        Self {
            kit: status.heroes[seat].kit,
            has_skills: status.has_skills,
            keys,
        }
    }

    pub fn height(&self) -> u16 {
        let skill_rows = if !self.has_skills {
            0
        } else if self.kit.active_item == ContentCode::default() {
            2
        } else {
            3
        };
        1 + skill_rows
    }

    pub fn draw(&self, screen: &mut Screen, look: &Look) {
        let kit = &self.kit;
        let size = screen.size();
        let mut writer = PanelWriter::new(screen, look);

        let [far_weapon, close_weapon] = kit.weapons;
        write_weapon(&mut writer, far_weapon, !kit.holds_close_weapon);
        write_weapon(&mut writer, close_weapon, kit.holds_close_weapon);

        let cells_per_step = if size.width >= MIN_WIDTH_FOR_LONG_METERS {
            2
        } else {
            1
        };
        let ability = Class::from_code(kit.class).map_or("Ability", |class| class.ability.name);
        let skills = [
            SkillRow::with_meter("Dodge", kit.dodge_meter, cells_per_step),
            SkillRow::with_meter(ability, kit.ability_meter, cells_per_step),
            SkillRow::of_active_item(kit),
        ];
        let rows_left = usize::from(size.height) - 1;
        for (skill, key) in skills.iter().zip(self.keys).take(rows_left) {
            writer.next_line();
            skill.write(&mut writer, key);
        }
    }
}

fn write_weapon(writer: &mut PanelWriter, weapon: ContentCode, is_in_hand: bool) {
    let name = Weapon::from_code(weapon).map_or("?", |weapon| weapon.name);
    if is_in_hand {
        writer.bold(&format!("[{name}]"), Role::Text);
    } else {
        writer.put(&format!(" {name} "), Role::Muted);
    }
}
