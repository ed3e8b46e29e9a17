//! Draws the lobby's menu: its items in groups, each with a name and a detail at the right.

use super::{KEYS, Lobby, LobbyItem, cups, details, level_names};
use crate::game::{DAILY, clock_text};
use crate::store::Slot;
use crate::term::{Key, Look, Role};
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{Frame, ListRow, StyledLine, bold, span};
use crate::words::shortened;
use ratatui::layout::Rect;
use ratatui::text::Span;

/// The columns of the cursor's mark, and of the least gap between a name and its detail.
const ROW_OVERHEAD: usize = 3;
/// The columns at the right of the selected row in which a click counts as one on an arrow.
const ARROW_TARGET_WIDTH: u16 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuGroup {
    Play,
    Resume,
    WithOthers,
    Arcade,
}

impl MenuGroup {
    /// `None` for news, which has a box of its own.
    fn of(item: &LobbyItem) -> Option<Self> {
        match item {
            LobbyItem::News(_) => None,
            LobbyItem::Game(_) | LobbyItem::Daily => Some(Self::Play),
            LobbyItem::Resume(_) | LobbyItem::Return(_) => Some(Self::Resume),
            LobbyItem::Cup(_) | LobbyItem::Table(_) | LobbyItem::Live(_) => Some(Self::WithOthers),
            LobbyItem::Page(_) => Some(Self::Arcade),
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Play => "PLAY",
            Self::Resume => "RESUME",
            Self::WithOthers => "WITH OTHERS",
            Self::Arcade => "ARCADE",
        }
    }
}

pub fn draw(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let inside = frame.boxed(area, Role::Border, Span::default());

    // Each group takes a heading, and an empty row above it if there is room for all of those.
    let groups: Vec<_> = lobby.items.iter().filter_map(MenuGroup::of).collect();
    let group_count = groups.chunk_by(|a, b| a == b).count();
    let has_room_for_gaps = groups.len() + 2 * group_count <= usize::from(inside.height) + 1;

    let mut rows: Vec<ListRow> = Vec::new();
    let mut last_group = None;
    for (index, item) in lobby.items.iter().enumerate() {
        let Some(group) = MenuGroup::of(item) else {
            continue;
        };
        if last_group != Some(group) {
            if has_room_for_gaps && last_group.is_some() {
                rows.push(ListRow::default());
            }
            rows.push((span(look, Role::Muted, group.heading()).into(), None));
            last_group = Some(group);
        }
        let is_selected = index == lobby.cursor.row;
        let name = item_name(lobby, context, item);
        let detail = item_detail(lobby, item, is_selected);
        let line = item_line(look, name, &detail, is_selected, inside.width.into());
        rows.push((line, Some(index)));
    }
    frame.list(inside, rows, lobby.cursor.row);

    // The list has left the screen's cursor on the selected row.
    let has_arrows = matches!(
        lobby.selected_item(),
        Some(LobbyItem::Game(_) | LobbyItem::Daily)
    );
    if has_arrows
        && let Some(at) = frame.screen.cursor()
        && inside.contains(at)
    {
        let right_x = inside.right() - ARROW_TARGET_WIDTH;
        let left_x = right_x - ARROW_TARGET_WIDTH;
        frame.click_target(Rect::new(left_x, at.y, ARROW_TARGET_WIDTH, 1), Key::Left, 1);
        frame.click_target(
            Rect::new(right_x, at.y, ARROW_TARGET_WIDTH + 1, 1),
            Key::Right,
            1,
        );
    }
}

fn item_line(
    look: &Look,
    mut name: Vec<Span<'static>>,
    detail: &str,
    is_selected: bool,
    width: usize,
) -> StyledLine {
    let detail_x = width - detail.chars().count();
    if let [only] = &mut name[..] {
        only.content = shortened(&only.content, detail_x - ROW_OVERHEAD).into();
    }
    let mut line = StyledLine::from(if is_selected { "▸ " } else { "  " });
    line.extend(name);
    let padding = " ".repeat(detail_x.saturating_sub(line.width()));
    let role = if is_selected { Role::Text } else { Role::Muted };
    line.push_span(span(look, role, padding + detail));
    line
}

fn item_name(lobby: &Lobby, context: &PageContext, item: &LobbyItem) -> Vec<Span<'static>> {
    let look = &context.look;
    let in_game_color = |game: &str, text: String| {
        let role = context
            .hub()
            .game(game)
            .map_or(Role::Text, |game| game.spec().color);
        vec![span(look, role, text)]
    };
    let plain = |text: &str| vec![span(look, Role::Text, text)];
    match item {
        LobbyItem::News(_) => Vec::new(),
        &LobbyItem::Game(index) => {
            let spec = lobby.games[index].spec();
            in_game_color(spec.name, spec.title.into())
        }
        LobbyItem::Daily => {
            let mut spans = vec![span(look, Role::Yellow, "Daily ")];
            for &game in &lobby.games {
                let mark = if lobby.has_played_daily(game) {
                    "✓"
                } else {
                    "·"
                };
                spans.push(span(look, game.spec().color, mark));
            }
            spans
        }
        LobbyItem::Resume(save) => {
            let kind = match save.slot {
                Slot::Practice { .. } => "practice",
                Slot::Challenge { .. } => "challenge",
                Slot::Table(_) => "co-op",
                Slot::Round { .. } if save.level != DAILY => "cup",
                _ => &save.level,
            };
            in_game_color(&save.game, format!("{} {kind}", save.game))
        }
        LobbyItem::Return(table) => in_game_color(table.game, format!("{} table", table.game)),
        LobbyItem::Table(table) if !table.public => {
            vec![bold(look, Role::Yellow, table.name.clone())]
        }
        LobbyItem::Table(table) => plain(&table.name),
        LobbyItem::Cup(view) => vec![span(look, Role::Yellow, view.cup.name.clone())],
        LobbyItem::Live(run) => plain(&run.name),
        &LobbyItem::Page(page) => plain(details::page_blurb(page).title),
    }
}

fn item_detail(lobby: &Lobby, item: &LobbyItem, is_selected: bool) -> String {
    // A value that left and right change.
    let choice = |name: &str| {
        if is_selected {
            format!("‹ {name} ›")
        } else {
            format!("{name}  ")
        }
    };
    match item {
        LobbyItem::News(_) => String::new(),
        &LobbyItem::Game(index) => {
            let levels = level_names(lobby.games[index].spec());
            choice(levels[lobby.level_by_game[index]])
        }
        LobbyItem::Daily => {
            let game = lobby.games[lobby.daily_game];
            let mark = if lobby.has_played_daily(game) {
                "✓ "
            } else {
                ""
            };
            choice(&format!("{mark}{}", game.spec().name))
        }
        LobbyItem::Resume(save) => clock_text(save.time),
        LobbyItem::Return(table) => table.code.to_string(),
        LobbyItem::Table(table) if !table.public => "invites you".into(),
        LobbyItem::Table(table) => format!("{} {}/{}", table.game, table.players, table.seats),
        LobbyItem::Cup(view) => cups::detail(view),
        LobbyItem::Live(run) => format!("watch {}", run.game),
        &LobbyItem::Page(page) => {
            let shortcut = KEYS.iter().find(|shortcut| shortcut.action() == page);
            shortcut
                .map(|shortcut| shortcut.key().label())
                .unwrap_or_default()
        }
    }
}
