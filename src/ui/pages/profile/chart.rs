//! A chart of a player's recent results on one level, by the figure that it ranks by.

use crate::competition::Figure;
use crate::game::{DAILY, Edition, GameSpec, Outcome, clock_text};
use crate::store::Record;
use crate::term::{Glyphs, Role};
use crate::ui::widgets::frame::{Frame, span};
use ratatui::layout::Rect;
use ratatui::symbols::bar;
use ratatui::widgets::{Bar, BarChart, Widget};

/// Draws the results in `history` that compare with `best`, oldest first. `history` is newest first.
/// With fewer than two such results, nothing is drawn.
pub fn draw(best: &Record, spec: &GameSpec, history: &[Record], area: Rect, frame: &mut Frame) {
    let look = frame.look;
    // Each bar takes a column, and so does the gap after it.
    let max_bars = usize::from(area.width - 3) / 2;
    let recent: Vec<_> = history
        .iter()
        .filter(|record| is_comparable(spec, record, best))
        .take(max_bars)
        .collect();
    if recent.len() < 2 {
        return;
    }
    let Some(lowest) = recent.iter().min_by_key(|record| magnitude(record)) else {
        return;
    };
    let Some(highest) = recent.iter().max_by_key(|record| magnitude(record)) else {
        return;
    };

    let title = match best.figure() {
        Figure::Score { .. } => "recent scores",
        Figure::Time(_) => "recent times",
    };
    let inside = frame.boxed(area, Role::Border, span(look, Role::Muted, title));
    let scale = format!(" {} to {} ", scale_label(lowest), scale_label(highest));
    frame.screen.print(
        area.x + 1,
        area.bottom() - 1,
        &scale,
        look.fg(Role::Muted),
        look,
    );

    // Bars start a little below the lowest result. From zero, close results would all look the same.
    let range = magnitude(highest) - magnitude(lowest);
    let baseline = magnitude(lowest).saturating_sub(range / 4 + 1);
    let mut bars = Vec::new();
    for record in recent.iter().rev() {
        let role = match record.outcome {
            _ if record.run == best.run => Role::Highlight,
            Outcome::Won => Role::Green,
            _ => Role::Red,
        };
        bars.push(
            Bar::new(magnitude(record) - baseline)
                .text_value("")
                .style(look.fg(role)),
        );
    }
    let symbols = match look.glyphs {
        Glyphs::Ascii => bar::THREE_LEVELS,
        Glyphs::Unicode => bar::NINE_LEVELS,
    };
    let chart = BarChart::vertical(bars).bar_set(symbols);
    frame
        .screen
        .widgets(inside, look, |area, buffer| chart.render(area, buffer));
}

/// Whether `record` is a ranked solo run of the same level as `best`, under the same rules.
fn is_comparable(spec: &GameSpec, record: &Record, best: &Record) -> bool {
    record.game == best.game
        && level_played(spec, record) == level_played(spec, best)
        && record.seats == 1
        && record.unranked.is_none()
}

/// A daily under today's rules counts as a run of the level that it deals.
fn level_played<'a>(spec: &GameSpec, record: &'a Record) -> (&'a str, Edition) {
    if record.level == DAILY && record.edition == spec.daily_edition {
        return (spec.daily_level, spec.edition_of(spec.daily_level));
    }
    (&record.level, record.edition)
}

fn magnitude(record: &Record) -> u64 {
    match record.figure() {
        Figure::Score { points, .. } => points.unsigned_abs(),
        Figure::Time(time) => time,
    }
}

/// Without a unit, for which the border has no room.
fn scale_label(record: &Record) -> String {
    match record.figure() {
        Figure::Score { points, .. } => points.max(0).to_string(),
        Figure::Time(time) => clock_text(time),
    }
}
