//! A chart of a player's recent results on one board, by the figure that it ranks by.

use crate::game::{Figure, Outcome};
use crate::store::Record;
use crate::term::{Glyphs, Role};
use crate::ui::widgets::frame::{Frame, span};
use ratatui::layout::Rect;
use ratatui::symbols::bar;
use ratatui::widgets::{Bar, BarChart, Widget};

/// Oldest first. One result makes no chart.
pub fn draw(best: &Record, history: &[Record], area: Rect, frame: &mut Frame) {
    let is_alike = |record: &&Record| {
        (&record.game, &record.level, record.edition, record.seats)
            == (&best.game, &best.level, best.edition, 1)
            && record.unranked.is_none()
    };
    let look = frame.look;
    let recent: Vec<_> = history
        .iter()
        .filter(is_alike)
        .take(usize::from(area.width - 3) / 2)
        .collect();
    let value = |record: &Record| match record.figure() {
        Figure::Points(points) => points.unsigned_abs(),
        Figure::Time(time) => time,
    };
    let Some((least, most)) = recent
        .iter()
        .min_by_key(|record| value(record))
        .filter(|_| recent.len() > 1)
        .zip(recent.iter().max_by_key(|record| value(record)))
    else {
        return;
    };
    // From zero, results that are close would all look the same.
    let floor = value(least).saturating_sub((value(most) - value(least)) / 4 + 1);
    let title = if matches!(best.figure(), Figure::Points(_)) {
        "recent scores"
    } else {
        "recent times"
    };
    let inside = frame.boxed(area, Role::Border, span(look, Role::Muted, title));
    let scale = format!(
        " {} to {} ",
        least.figure().round().trim_end_matches(" points"),
        most.figure().round().trim_end_matches(" points")
    );
    frame.screen.print(
        area.x + 1,
        area.bottom() - 1,
        &scale,
        look.fg(Role::Muted),
        look,
    );
    let bars = recent.iter().rev().map(|record| {
        let role = match record.outcome {
            _ if record.run == best.run => Role::Highlight,
            Outcome::Won => Role::Green,
            _ => Role::Red,
        };
        Bar::new(value(record) - floor)
            .text_value("")
            .style(look.fg(role))
    });
    let steps = if look.glyphs == Glyphs::Ascii {
        bar::THREE_LEVELS
    } else {
        bar::NINE_LEVELS
    };
    frame.screen.widgets(inside, look, |area, buffer| {
        BarChart::vertical(bars.collect::<Vec<_>>())
            .bar_set(steps)
            .render(area, buffer)
    });
}
