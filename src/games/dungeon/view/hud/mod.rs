//! The sidebar and the line below the room. Each part is a panel of its own, drawn again only when it changes.

mod belongings;
mod caption;
mod health;
mod kit;
mod minimap;
mod score;

pub use score::ChallengeLead;

use super::panels::draw_cached;
use super::placement::Placement;
use crate::game::{Scene, Seat};
use crate::games::dungeon::frame::{Caption, DungeonFrame};
use crate::term::{Panel, Screen};
use belongings::BelongingsPanel;
use health::PartyHealth;
use kit::KitWithKeys;
use minimap::Minimap;
use ratatui::layout::Rect;
use score::Counters;

/// With this many rows to spare, the panels have an empty row between them.
const MIN_SPARE_ROWS_FOR_GAPS: u16 = 8;

#[derive(Default)]
pub struct Hud {
    map: Panel<Minimap>,
    health: Panel<PartyHealth>,
    kit: Panel<KitWithKeys>,
    counters: Panel<Counters>,
    lead: Panel<ChallengeLead>,
    belongings: BelongingsPanel,
    caption: Panel<Caption>,
}

/// Cuts `height` rows off the top of `rest`, or as many as there are, and skips `gap` more.
fn take_rows(rest: &mut Rect, height: u16, gap: u16) -> Rect {
    let taken = Rect {
        height: height.min(rest.height),
        ..*rest
    };
    rest.y = taken.bottom() + gap;
    rest.height = rest.height.saturating_sub(height + gap);
    taken
}

impl Hud {
    pub fn draw(
        &mut self,
        frame: &DungeonFrame,
        seat: Seat,
        lead: Option<ChallengeLead>,
        placement: &Placement,
        scene: &Scene,
        screen: &mut Screen,
    ) {
        let look = scene.look;
        let is_wide = placement.has_wide_sidebar();
        let map = Minimap::new(frame, seat, is_wide);
        let health = PartyHealth::new(&frame.status, seat, scene.names, placement);
        let kit = KitWithKeys::new(&frame.status, seat, scene);
        let counters = Counters::new(&frame.status, scene);

        let lead_height = if lead.is_some() {
            ChallengeLead::HEIGHT
        } else {
            0
        };
        let min_height =
            map.height() + health.height() + kit.height() + Counters::MIN_HEIGHT + lead_height;
        let spare_rows = placement.sidebar.height.saturating_sub(min_height);
        let gap = if spare_rows >= MIN_SPARE_ROWS_FOR_GAPS {
            1
        } else {
            0
        };
        let mut rest = placement.sidebar;

        let area = take_rows(&mut rest, map.height(), 0);
        draw_cached(&mut self.map, screen, area, look, map, |map, panel| {
            map.draw(panel, look);
        });

        let area = take_rows(&mut rest, health.height(), if is_wide { gap } else { 0 });
        draw_cached(
            &mut self.health,
            screen,
            area,
            look,
            health,
            |health, panel| health.draw(panel, look),
        );

        let area = take_rows(&mut rest, kit.height(), gap);
        draw_cached(&mut self.kit, screen, area, look, kit, |kit, panel| {
            kit.draw(panel, look);
        });

        let area = take_rows(&mut rest, counters.height(spare_rows), gap);
        draw_cached(
            &mut self.counters,
            screen,
            area,
            look,
            counters,
            |counters, panel| counters.draw(panel, look),
        );

        if let Some(lead) = lead
            && let Some(rival) = scene.rivals.first()
        {
            let area = take_rows(&mut rest, ChallengeLead::HEIGHT, gap);
            draw_cached(&mut self.lead, screen, area, look, lead, |lead, panel| {
                lead.draw(panel, rival.name, look);
            });
        }

        self.belongings
            .draw(&frame.belongings[seat], is_wide, rest, look, screen);

        let caption = &frame.captions[seat];
        if !caption.title.is_empty() {
            let draw = |caption: &Caption, panel: &mut Screen| {
                caption::draw(panel, caption, placement.room.width.into(), look);
            };
            draw_cached(
                &mut self.caption,
                screen,
                placement.caption,
                look,
                caption.clone(),
                draw,
            );
        }
    }
}
