//! The lobby's details pane: what is under the cursor, what there is to earn there, and who leads.

use super::{Lobby, LobbyAction, LobbyItem, cups};
use crate::game::{CUSTOM, DAILY, Game, GameSpec};
use crate::hub::rounds::{daily_hero, daily_twists};
use crate::store::Slot;
use crate::term::Role;
use crate::text::{news_text, twists_text};
use crate::ui::page::PageContext;
use crate::ui::pages::{clubs, cup, scores};
use crate::ui::widgets::cards::medal_line;
use crate::ui::widgets::frame::{Frame, StyledLine, bold, prose, span, wrap_line};
use crate::words::{count, shortened};
use ratatui::layout::{Constraint, Layout, Rect, Size};

const EMBLEM_WIDTH: u16 = 48;
const MAX_BOARD_WIDTH: u16 = 66;
const MAX_BLURB_WIDTH: usize = 60;
/// From this height, the pane's three parts have an empty row between them.
const MIN_HEIGHT_FOR_SPACING: u16 = 17;

/// What the pane says about an item that is no game.
pub struct Blurb {
    pub title: &'static str,
    text: &'static str,
}

/// For news of a week, a season or a trophy.
const STANDINGS_BLURB: Blurb = Blurb {
    title: "Standings",
    text: "They add up the points of the dailies. The first three of each month keep a trophy.",
};

pub fn page_blurb(page: LobbyAction) -> Blurb {
    match page {
        LobbyAction::Clubs => Blurb {
            title: clubs::TITLE,
            text: "Scoreboards among your own people, and tournaments that anybody can hold.",
        },
        LobbyAction::Scores => Blurb {
            title: "Scoreboards",
            text: "Every level and daily, and this month's season. Replay any run, or take it on.",
        },
        LobbyAction::Profile => Blurb {
            title: "Profile",
            text: "Your bests, medals, achievements, collection and history, your name and your keys.",
        },
        _ => Blurb {
            title: "Settings",
            text: "Themes, your keyboard and mouse, each game's keys, and who may watch or invite you.",
        },
    }
}

/// One line on what Enter does here.
fn caption(lobby: &Lobby, context: &PageContext, game: &dyn Game, level: &str) -> String {
    let spec = game.spec();
    if !context.fits(spec.min_size) {
        let Size { width, height } = spec.min_size;
        return format!("Needs a window of {width}×{height}");
    }
    match lobby.selected_item() {
        Some(LobbyItem::Daily) => daily_caption(lobby, context, game),
        Some(LobbyItem::Resume(save)) => {
            let kind = match save.slot {
                Slot::Table(_) => "your party's run, saved",
                _ => "saved",
            };
            format!("{level}: {kind} {}% of the way", save.progress)
        }
        Some(LobbyItem::Return(_)) => "Your seat is being kept".into(),
        Some(LobbyItem::Table(table)) => {
            let free_seats = count(table.seats - table.players, "seat");
            format!("{}'s table: {free_seats} free", table.name)
        }
        Some(LobbyItem::Live(run)) => format!("{} is playing; {} watching", run.name, run.watchers),
        _ => level_caption(context, spec, level),
    }
}

fn daily_caption(lobby: &Lobby, context: &PageContext, game: &dyn Game) -> String {
    let spec = game.spec();
    if context.user.is_guest() {
        return "The daily needs an SSH key".into();
    }
    let attempt = lobby
        .today
        .dailies
        .iter()
        .find(|record| record.game == spec.name);
    match attempt {
        Some(attempt) if attempt.unranked.is_none() => {
            format!("Played today: {}", attempt.figure())
        }
        Some(attempt) => format!("Played today: {}, unranked", attempt.outcome.name()),
        None => match daily_hero(context.hub(), spec, context.hub().now().today) {
            Some(hero) => format!("One ranked attempt, as the {hero}"),
            None => "One board for all, one ranked attempt".into(),
        },
    }
}

/// The twists of today's daily, while the cursor is on one that has any.
fn twists_line(lobby: &Lobby, context: &PageContext, game: &dyn Game) -> Option<StyledLine> {
    if lobby.selected_item() != Some(&LobbyItem::Daily) {
        return None;
    }
    let twists = daily_twists(context.hub(), game, context.hub().now().today);
    if twists.is_empty() {
        return None;
    }
    Some(bold(&context.look, Role::Magenta, twists_text(&twists)).into())
}

fn level_caption(context: &PageContext, spec: &GameSpec, level_name: &str) -> String {
    if level_name == DAILY {
        return "The daily's board".into();
    }
    if level_name == CUSTOM {
        let description = spec.custom.map_or("", |custom| custom.about);
        return format!("{level_name}: {description}");
    }

    let ui_state = &context.user.session.profile().ui_state;
    let did_tutorial = ui_state.tutored.contains(spec.name);
    let is_newcomer = !did_tutorial && !ui_state.levels.contains_key(spec.name);
    let note = match spec.tutorial() {
        Some(tutorial) if tutorial.name == level_name && did_tutorial => " ✓ done",
        Some(tutorial) if tutorial.name != level_name && is_newcomer => " · has a tutorial",
        _ => "",
    };
    let description = match spec.level(level_name) {
        Some(level) => level.about,
        None => spec.course.map_or("", |course| course.about),
    };
    format!("{level_name}: {description}{note}")
}

/// The medals of a level, or which of the dailies are done.
fn goal_line(
    lobby: &Lobby,
    context: &PageContext,
    game: &dyn Game,
    level_name: &str,
) -> StyledLine {
    let look = &context.look;
    if lobby.selected_item() == Some(&LobbyItem::Daily) {
        let mut line = StyledLine::default();
        for &game in &lobby.games {
            let name = game.spec().name;
            if lobby.has_played_daily(game) {
                line.push_span(span(look, Role::Green, format!("✓ {name} ")));
            } else {
                line.push_span(span(look, Role::Muted, format!("· {name} ")));
            }
        }
        return line;
    }

    let Some(level) = game.spec().level(level_name) else {
        return StyledLine::default();
    };
    let best = lobby.bests.get(&(game.spec().name, level.name));
    medal_line(look, game.spec(), level, best.copied())
}

/// A few lines below the menu, which stand in for the pane in a narrow window.
pub fn draw_compact(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let width = usize::from(area.width);
    let mut lines = Vec::new();
    if let Some(story) = lobby.selected_story() {
        let text = news_text(story, context.hub().now().today);
        lines.extend(prose(look, Role::Text, &text, width));
    } else if let Some((game, level)) = lobby.selected_level() {
        let caption = caption(lobby, context, game, level);
        lines.extend(prose(look, Role::Muted, &caption, width));
        if let Some(line) = twists_line(lobby, context, game) {
            lines.extend(wrap_line(line, width));
        }
        lines.extend(wrap_line(goal_line(lobby, context, game, level), width));
    } else if let Some(&LobbyItem::Page(page)) = lobby.selected_item() {
        lines.extend(prose(look, Role::Muted, page_blurb(page).text, width));
    } else if let Some(LobbyItem::Cup(view)) = lobby.selected_item() {
        lines.extend(cup::summary(context, view, area.as_size()));
    }
    lines.truncate(area.height.into());
    frame.lines(area, lines);
}

pub fn draw(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    if let Some((game, level)) = lobby.selected_level() {
        draw_level(lobby, context, game, level, area, frame);
    } else if let Some(&LobbyItem::Page(page)) = lobby.selected_item() {
        draw_blurb(page_blurb(page), area, frame);
    } else if let Some(LobbyItem::Cup(view)) = lobby.selected_item() {
        cups::draw_pane(context, view, area, frame);
    } else {
        draw_blurb(STANDINGS_BLURB, area, frame);
    }
}

fn centered(lines: Vec<StyledLine>) -> Vec<StyledLine> {
    lines.into_iter().map(StyledLine::centered).collect()
}

fn draw_blurb(blurb: Blurb, area: Rect, frame: &mut Frame) {
    let look = frame.look;
    let inside = frame.boxed(area, Role::Border, bold(look, Role::Accent, blurb.title));
    let width = usize::from(inside.width).min(MAX_BLURB_WIDTH) - 4;
    let lines = prose(look, Role::Text, blurb.text, width);
    let text_area = inside.centered_vertically(Constraint::Length(lines.len() as u16));
    frame.lines(text_area, centered(lines));
}

/// From top to bottom: the game's emblem, three lines about the level, and the top of its board.
fn draw_level(
    lobby: &Lobby,
    context: &PageContext,
    game: &dyn Game,
    level: &str,
    area: Rect,
    frame: &mut Frame,
) {
    let look = &context.look;
    let spec = game.spec();
    let title = if level == DAILY {
        format!("Daily {}", spec.name)
    } else {
        spec.title.into()
    };
    let inside = frame.boxed(area, Role::Border, bold(look, spec.color, title));

    let emblem_height = match inside.height {
        24.. => 12,
        12.. => 6,
        _ => 0,
    };
    let has_spacing = inside.height >= MIN_HEIGHT_FOR_SPACING;
    let [emblem_area, text_area, mut board_area] = Layout::vertical([
        Constraint::Length(emblem_height),
        Constraint::Length(3),
        Constraint::Fill(1),
    ])
    .spacing(if has_spacing { 1 } else { 0 })
    .areas(inside);
    if !has_spacing && board_area.height > 4 {
        // It can still spare a row to set it off from the text.
        board_area.y += 1;
        board_area.height -= 1;
    }

    if emblem_height > 0 {
        let emblem_area = emblem_area.centered_horizontally(Constraint::Length(EMBLEM_WIDTH));
        game.draw_emblem(emblem_area, look, frame.screen);
    }

    let caption = shortened(
        &caption(lobby, context, game, level),
        text_area.width.into(),
    );
    let tagline = bold(look, Role::Text, spec.tagline).into();
    let text = vec![
        twists_line(lobby, context, game).unwrap_or(tagline),
        span(look, Role::Muted, caption).into(),
        goal_line(lobby, context, game, level),
    ];
    frame.lines(text_area, centered(text));

    let board = board_lines(lobby, context, spec, level, board_area.as_size());
    frame.lines(board_area, centered(board));
}

fn board_lines(
    lobby: &Lobby,
    context: &PageContext,
    spec: &GameSpec,
    level: &str,
    mut size: Size,
) -> Vec<StyledLine> {
    let note = |text: &str| vec![span(&context.look, Role::Muted, text).into()];
    if level != DAILY && !spec.is_ranked(level) {
        return note("This has no scoreboard.");
    }
    if let Some(view) = &lobby.board
        && view.leaders.entrants > 0
    {
        size.width = size.width.min(MAX_BOARD_WIDTH);
        return scores::summary(context, spec, view, size);
    }
    note("This board is still empty. Be the first.")
}
