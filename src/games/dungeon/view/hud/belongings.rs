//! The sidebar's list of a hero's pairs and items.

use crate::games::dungeon::content::{ContentCode, Item, Pair};
use crate::games::dungeon::view::panels::{PanelWriter, draw_cached};
use crate::term::{Look, Panel, Role, Screen};
use crate::words::{count, wrap};
use ratatui::layout::Rect;

const INDENT: &str = "  ";

/// The panel's key is a counter and not the list itself, which would have to be copied for every frame.
#[derive(Default)]
pub struct BelongingsPanel {
    panel: Panel<u32>,
    listed: Vec<ContentCode>,
    /// Goes up whenever `listed` changes.
    revision: u32,
}

impl BelongingsPanel {
    pub fn draw(
        &mut self,
        belongings: &[ContentCode],
        is_wide: bool,
        area: Rect,
        look: &Look,
        screen: &mut Screen,
    ) {
        if self.listed != belongings {
            belongings.clone_into(&mut self.listed);
            self.revision = self.revision.wrapping_add(1);
        }
        if belongings.is_empty() {
            return;
        }
        draw_cached(
            &mut self.panel,
            screen,
            area,
            look,
            self.revision,
            |_, panel| {
                draw_list(panel, belongings, is_wide, look);
            },
        );
    }
}

struct Belonging {
    name: &'static str,
    description: &'static str,
    role: Role,
}

impl Belonging {
    fn from_code(code: ContentCode) -> Option<Self> {
        if let Some(pair) = Pair::from_code(code) {
            return Some(Self {
                name: pair.name,
                description: pair.description,
                role: Role::Yellow,
            });
        }
        let item = Item::from_code(code)?;
        Some(Self {
            name: item.name,
            description: item.description,
            role: Role::Magenta,
        })
    }
}

/// In a wide sidebar, the rows that the names leave go to descriptions, from the top until one does not fit.
fn draw_list(screen: &mut Screen, codes: &[ContentCode], is_wide: bool, look: &Look) {
    let belongings: Vec<_> = codes
        .iter()
        .copied()
        .filter_map(Belonging::from_code)
        .collect();
    let rows = usize::from(screen.size().height);
    // If some must be left out, the last row counts them.
    let shown = if belongings.len() > rows {
        rows - 1
    } else {
        belongings.len()
    };
    let mut spare_rows = if is_wide {
        rows.saturating_sub(belongings.len())
    } else {
        0
    };

    let mut writer = PanelWriter::new(screen, look);
    for belonging in &belongings[..shown] {
        writer.put(belonging.name, belonging.role);
        writer.next_line();

        let lines = wrap(belonging.description, writer.columns_left() - INDENT.len());
        if lines.len() > spare_rows {
            spare_rows = 0;
            continue;
        }
        spare_rows -= lines.len();
        for line in &lines {
            writer.put(INDENT, belonging.role);
            writer.put(line, Role::Muted);
            writer.next_line();
        }
    }

    match belongings.len() - shown {
        0 => {}
        hidden if shown == 0 => writer.put(&count(hidden, "item"), Role::Muted),
        hidden => writer.put(&format!("and {hidden} more"), Role::Muted),
    }
}
