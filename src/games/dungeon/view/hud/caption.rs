//! The line below the room: a boss's health, or a few words about what is near.

use crate::games::dungeon::frame::Caption;
use crate::games::dungeon::view::panels::PanelWriter;
use crate::term::{Look, Role, Screen};

pub fn draw(screen: &mut Screen, caption: &Caption, room_width: usize, look: &Look) {
    let mut writer = PanelWriter::new(screen, look);
    if caption.boss_health > 0 {
        write_boss_health(&mut writer, caption, room_width);
    } else {
        write_description(&mut writer, caption, room_width);
    }
}

fn write_boss_health(writer: &mut PanelWriter, caption: &Caption, room_width: usize) {
    // There is a space before the name, one after it, and one after the bar.
    let length = room_width.saturating_sub(caption.title.len() + 3);
    let filled = (length * usize::from(caption.boss_health)).div_ceil(255);
    writer.put(" ", Role::Red);
    writer.bold(&caption.title, Role::Red);
    writer.put(" ", Role::Red);
    writer.put(&"█".repeat(filled), Role::Red);
    writer.put(&"░".repeat(length - filled), Role::Border);
}

/// It is centred under the room, and runs on under the sidebar if it must.
fn write_description(writer: &mut PanelWriter, caption: &Caption, room_width: usize) {
    let price = if caption.coin_price > 0 {
        format!(" ${}", caption.coin_price)
    } else if caption.health_price > 0 {
        format!(" -{}HP", caption.health_price)
    } else {
        String::new()
    };
    let price_role = if caption.health_price > 0 {
        Role::Red
    } else {
        Role::Text
    };
    let text = format!(": {}", caption.text);
    let note = if caption.note.is_empty() {
        String::new()
    } else {
        format!(" ({})", caption.note)
    };

    let width = caption.title.len() + price.len() + text.len() + note.len();
    writer.x = room_width.saturating_sub(width) as u16 / 2;
    writer.bold(&caption.title, Role::Yellow);
    writer.bold(&price, price_role);
    writer.put(&text, Role::Text);
    writer.put(&note, Role::Magenta);
}
