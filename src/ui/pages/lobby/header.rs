//! The top of the lobby: the arcade's name, its message of the day, and the player's name and streak.

use super::{Lobby, motd};
use crate::calendar::{MINUTE, span_text};
use crate::term::Role;
use crate::ui::page::PageContext;
use crate::ui::widgets::banner::Banner;
use crate::ui::widgets::frame::{Frame, StyledLine, bold, span, split_top};
use crate::words::shortened;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Span;

const BANNER_LEFT: Role = Role::Cyan;
const BANNER_RIGHT: Role = Role::Magenta;
const BANNER_GRADIENT: (Role, Role) = (BANNER_LEFT, BANNER_RIGHT);
const MAX_BANNER_HEIGHT: u16 = 5;
/// The columns right of the banner that are kept for the player's name and streak.
const PLAYER_CORNER_WIDTH: u16 = 22;
/// How far above the middle of the screen the welcome card reaches, with a margin.
const CARD_CLEARANCE: u16 = 8;

/// Draws the arcade's name in large letters, above a card in the middle of the screen.
pub fn draw_banner_above_card(context: &PageContext, frame: &mut Frame) {
    let Size { width, height } = frame.screen.size();
    let room = Size::new(width, (height / 2).saturating_sub(CARD_CLEARANCE));
    if let Some(banner) = Banner::fit(&context.hub().config().name.0, room, &context.look) {
        let x = (width - banner.size().width) / 2;
        let y = room.height - banner.size().height + 1;
        banner.draw(
            Position::new(x, y),
            BANNER_GRADIENT,
            &context.look,
            frame.screen,
        );
    }
}

/// The rows that the message needs beyond those of a header of this size.
pub fn extra_rows(lobby: &Lobby, context: &PageContext, size: Size, is_narrow: bool) -> u16 {
    if size.height > 1 {
        let own_rows = size.height - banner_height(size.height);
        let needed = motd::rows_needed(&message_below_banner(context), size.width);
        return needed.saturating_sub(own_rows);
    }
    let config = context.hub().config();
    let title_width = width_beside(&one_line_corner(lobby, context, is_narrow), size.width);
    if motd::rows_needed(&config.motd.0, title_width) <= 1 {
        return 0;
    }
    motd::rows_needed(&config.motd.0, size.width)
}

/// The rows of `area` beyond `height` are for the message.
pub fn draw(lobby: &Lobby, context: &PageContext, area: Rect, height: u16, frame: &mut Frame) {
    if height == 1 {
        draw_one_line(lobby, context, area, frame);
        return;
    }
    let corner = [
        player_name(context),
        streak(lobby, context),
        next_daily(context),
    ];
    let corner = corner.map(|span| StyledLine::from(span).right_aligned());
    frame.lines(area, corner.into());

    let (mut banner_area, motd_area) = split_top(area, banner_height(height));
    banner_area.width -= PLAYER_CORNER_WIDTH;
    draw_arcade_name(context, banner_area, frame);
    motd::draw(&message_below_banner(context), motd_area, frame);
}

fn banner_height(header_height: u16) -> u16 {
    (header_height - 1).min(MAX_BANNER_HEIGHT)
}

fn message_below_banner(context: &PageContext) -> String {
    let motd = context.hub().config().motd.0.clone();
    if motd.is_empty() && context.user.is_guest() {
        return context.guest_advice();
    }
    motd
}

fn one_line_corner(lobby: &Lobby, context: &PageContext, is_narrow: bool) -> StyledLine {
    if is_narrow {
        player_name(context).into()
    } else {
        streak(lobby, context) + Span::raw("  ") + player_name(context)
    }
}

fn width_beside(corner: &StyledLine, width: u16) -> u16 {
    width.saturating_sub(corner.width() as u16 + 1)
}

/// The arcade's name, and the player at the right. A message that has no rows below takes the name's place.
fn draw_one_line(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let corner = one_line_corner(lobby, context, frame.is_narrow());
    let (mut title_area, motd_area) = split_top(area, 1);
    title_area.width = width_beside(&corner, area.width);
    frame.lines(area, vec![corner.right_aligned()]);

    let config = context.hub().config();
    if motd_area.height > 0 {
        motd::draw(&config.motd.0, motd_area, frame);
    } else if !config.motd.0.is_empty() {
        motd::draw(&config.motd.0, title_area, frame);
        return;
    }
    let name = shortened(&config.name.0, title_area.width.into());
    let name = bold(&context.look, BANNER_LEFT, name);
    frame.lines(title_area, vec![name.into()]);
}

/// As a banner if it fits, or else as underlined text.
fn draw_arcade_name(context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let config = context.hub().config();
    if let Some(banner) = Banner::fit(&config.name.0, area.as_size(), look) {
        banner.draw(area.as_position(), BANNER_GRADIENT, look, frame.screen);
        return;
    }
    let name = bold(look, BANNER_LEFT, config.name.0.as_str());
    let underline = span(
        look,
        BANNER_RIGHT,
        "═".repeat(name.width().min(area.width.into())),
    );
    let text_area = Rect::new(area.x, area.y + 1, area.width, 2);
    frame.lines(text_area, vec![name.into(), underline.into()]);
}

fn player_name(context: &PageContext) -> Span<'static> {
    bold(
        &context.look,
        Role::Text,
        context.user.session.name().to_string(),
    )
}

fn streak(lobby: &Lobby, context: &PageContext) -> Span<'static> {
    let look = &context.look;
    if context.user.is_guest() {
        return span(look, Role::Yellow, "runs are not kept");
    }
    match lobby.today.streak.current {
        0 => span(look, Role::Muted, "no daily streak yet"),
        days => span(look, Role::Orange, format!("★ {days}-day streak")),
    }
}

fn next_daily(context: &PageContext) -> Span<'static> {
    let now = context.hub().now();
    let midnight = now
        .today
        .plus(1)
        .start_in(&context.hub().config().timezone.0);
    let wait = span_text(now.at.seconds_until(midnight).max(MINUTE));
    span(&context.look, Role::Muted, format!("next daily in {wait}"))
}
