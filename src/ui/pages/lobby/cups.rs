//! The player's open cups in the lobby: what Enter does on one, and what the details pane says of it.

use crate::hub::cups::CupView;
use crate::term::Role;
use crate::ui::page::{PageContext, PageStep};
use crate::ui::pages::cup::{self, words};
use crate::ui::widgets::frame::{Frame, StyledLine, bold};
use ratatui::layout::{Constraint, Rect};

/// An organiser gets the table, since they need not play.
pub fn enter_plays(view: &CupView) -> bool {
    !view.is_organiser && !view.to_play.is_empty()
}

pub async fn enter(context: &PageContext, view: &CupView) -> anyhow::Result<PageStep> {
    // The lobby's copy may be old.
    let view = crate::hub::cups::refresh(context.user(), &view.cup).await?;
    let page = if enter_plays(&view) {
        cup::open_next_round(context, &view).await?
    } else {
        cup::open(context, &view.cup).await?
    };
    Ok(PageStep::Push(page))
}

pub fn detail(view: &CupView) -> String {
    if enter_plays(view) {
        format!("{} to play", view.to_play.len())
    } else {
        "cup".into()
    }
}

pub fn draw_pane(context: &PageContext, view: &CupView, area: Rect, frame: &mut Frame) {
    let title = bold(frame.look, Role::Accent, words::title(&view.cup));
    let inside = frame.boxed(area, Role::Border, title);
    let lines = cup::summary(context, view, inside.as_size());
    let text_area = inside.centered_vertically(Constraint::Length(lines.len() as u16));
    frame.lines(
        text_area,
        lines.into_iter().map(StyledLine::centered).collect(),
    );
}
