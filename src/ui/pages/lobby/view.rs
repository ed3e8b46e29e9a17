//! Draws the lobby: the sign or the news, the menu, a card about what is under the cursor, and the crowd.

use super::{Item, Lobby, card, level_names};
use crate::calendar::span_text;
use crate::game::clock_text;
use crate::hub::parts::events::EventKind;
use crate::store::Slot;
use crate::term::{Key, Role};
use crate::text::news_text;
use crate::ui::page::PageContext;
use crate::ui::pages::news;
use crate::ui::widgets::banner::Banner;
use crate::ui::widgets::frame::{Frame, Row, Text, bold, prose, span};
use crate::words::shortened;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::Span;

const LARGEST: Size = Size::new(132, 44);
const SIGN: (Role, Role) = (Role::Cyan, Role::Magenta);
/// What the corner with the player's name takes beside the sign.
const CORNER: u16 = 22;

pub fn draw(lobby: &Lobby, context: &PageContext, frame: &mut Frame) {
    let area = frame.middle(LARGEST);
    let narrow = frame.is_narrow();
    let roomy = area.height >= 34 && !narrow;
    let news = lobby
        .items
        .iter()
        .filter(|item| matches!(item, Item::News(_)))
        .count() as u16;
    // Where there is little room, the news takes the sign's place.
    let head = if roomy && area.width == LARGEST.width {
        7
    } else if narrow || news > 0 && !roomy {
        1
    } else {
        4
    };
    let [head, away, foot] = [
        head,
        if news > 0 { news + 2 } else { 0 },
        if roomy { 6 } else { 1 + u16::from(!narrow) },
    ]
    .map(Constraint::Length);
    let [head, away, body, foot] =
        Layout::vertical([head, away, Constraint::Fill(1), foot]).areas(area);
    let [left, right] = match narrow {
        true => Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]).areas(body),
        false => Layout::horizontal([
            Constraint::Length((area.width / 3).max(30)),
            Constraint::Fill(1),
        ])
        .areas(body),
    };
    sign(lobby, context, head.inner(Margin::new(2, 0)), frame);
    if news > 0 {
        while_away(lobby, context, away, frame);
    }
    menu(lobby, context, left, frame);
    if narrow {
        card::draw_brief(lobby, context, right.inner(Margin::new(2, 0)), frame)
    } else {
        card::draw(lobby, context, right, frame)
    }
    crowd(lobby, context, foot.inner(Margin::new(2, 0)), frame);
}

/// The arcade's name in lights, above a card in the middle of the screen.
pub fn backdrop(context: &PageContext, frame: &mut Frame) {
    let Size { width, height } = frame.screen.size();
    let room = Size::new(width, (height / 2).saturating_sub(8));
    if let Some(banner) = Banner::fit(&context.hub().config().name.0, room, &context.look) {
        let at = Position::new(
            (width - banner.size().width) / 2,
            room.height - banner.size().height + 1,
        );
        banner.draw(at, SIGN, &context.look, frame.screen);
    }
}

fn sign(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let config = context.hub().config();
    let now = context.hub().now();
    let name = bold(look, Role::Text, context.user.visitor.name().to_string());
    let standing = match lobby.today.streak.current {
        _ if context.user.is_guest() => span(look, Role::Yellow, "runs are not kept"),
        0 => span(look, Role::Muted, "no daily streak yet"),
        days => span(look, Role::Orange, format!("★ {days}-day streak")),
    };
    if area.height == 1 {
        let corner = if frame.is_narrow() {
            name.into()
        } else {
            standing + Span::raw("  ") + name
        };
        let room = area.width.saturating_sub(corner.width() as u16 + 1);
        frame.lines(area, vec![corner.right_aligned()]);
        let title = if config.motd.0.is_empty() {
            bold(look, SIGN.0, config.name.0.clone())
        } else {
            span(look, Role::Yellow, config.motd.0.clone())
        };
        let title = Span::styled(
            shortened(
                &title.content,
                usize::from(room) * title.content.chars().count() / title.width().max(1),
            ),
            title.style,
        );
        frame.lines(
            Rect {
                width: room,
                ..area
            },
            vec![title.into()],
        );
        return;
    }
    let letters = Rect {
        width: area.width - CORNER,
        height: (area.height - 1).min(5),
        ..area
    };
    let left = now
        .at
        .seconds_until(now.today.plus(1).start_in(&config.timezone.0))
        .max(60);
    let next = span(
        look,
        Role::Muted,
        format!("next daily in {}", span_text(left)),
    );
    frame.lines(
        area,
        [name, standing, next]
            .map(|span| Text::from(span).right_aligned())
            .into(),
    );
    match Banner::fit(&config.name.0, letters.as_size(), look) {
        Some(banner) => banner.draw(letters.as_position(), SIGN, look, frame.screen),
        None => {
            let name = bold(look, SIGN.0, config.name.0.as_str());
            let rule = span(
                look,
                SIGN.1,
                "═".repeat(name.width().min(letters.width.into())),
            );
            frame.lines(
                Rect {
                    y: letters.y + 1,
                    height: 2,
                    ..letters
                },
                vec![name.into(), rule.into()],
            );
        }
    }
    let below = Rect {
        y: letters.bottom(),
        height: area.bottom() - letters.bottom(),
        ..area
    };
    let motd = if context.user.is_guest() && config.motd.0.is_empty() {
        context.guest_advice()
    } else {
        config.motd.0.clone()
    };
    let mut lines = prose(look, Role::Yellow, &motd, below.width.into());
    lines.truncate(below.height.into());
    frame.lines(below, lines);
}

fn while_away(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let today = context.hub().now().today;
    let shown = usize::from(area.height) - 2;
    let more = lobby.today.news.len() - shown;
    let title = if more > 0 {
        format!("While you were away · n for {more} more")
    } else {
        "While you were away".into()
    };
    let inside = frame.boxed(area, Role::Border, bold(look, Role::Yellow, title));
    let rows = lobby
        .today
        .news
        .iter()
        .take(shown)
        .enumerate()
        .map(|(index, item)| {
            let (mark, role) = news::mark(&item.story);
            let text = news_text(&item.story, today);
            (
                span(look, role, format!("{mark} "))
                    + span(
                        look,
                        Role::Text,
                        shortened(&text, usize::from(inside.width) - 2),
                    ),
                Some(index),
            )
        });
    frame.list(inside, rows.collect(), lobby.cursor.row);
}

/// An item's heading, its name, and what stands to its right.
fn entry(
    lobby: &Lobby,
    context: &PageContext,
    item: &Item,
    here: bool,
) -> Option<(&'static str, Vec<Span<'static>>, String)> {
    let look = &context.look;
    let choice = |name: &str| {
        if here {
            format!("‹ {name} ›")
        } else {
            format!("{name}  ")
        }
    };
    let named = |game: &str, text: String| {
        vec![span(
            look,
            context
                .hub()
                .game(game)
                .map_or(Role::Text, |game| game.about().color),
            text,
        )]
    };
    let plain = |text: &str| vec![span(look, Role::Text, text)];
    Some(match item {
        Item::News(_) => return None,
        &Item::Game(index) => {
            let about = lobby.games[index].about();
            (
                "Play",
                named(about.name, about.title.into()),
                choice(level_names(about)[lobby.levels[index]]),
            )
        }
        Item::Daily => {
            let marks = lobby.games.iter().map(|game| {
                span(
                    look,
                    game.about().color,
                    if lobby.has_played_daily(*game) {
                        "✓"
                    } else {
                        "·"
                    },
                )
            });
            let chosen = lobby.games[lobby.daily];
            let name = format!(
                "{}{}",
                if lobby.has_played_daily(chosen) {
                    "✓ "
                } else {
                    ""
                },
                chosen.about().name
            );
            (
                "Play",
                [span(look, Role::Yellow, "Daily ")]
                    .into_iter()
                    .chain(marks)
                    .collect(),
                choice(&name),
            )
        }
        Item::Resume(save) => {
            let kind = match save.slot {
                Slot::Practice { .. } => "practice",
                Slot::Challenge { .. } => "challenge",
                Slot::Table(_) => "co-op",
                _ => &save.level,
            };
            (
                "Resume",
                named(&save.game, format!("{} {kind}", save.game)),
                clock_text(save.time),
            )
        }
        Item::Return(table) => (
            "Resume",
            named(table.game, format!("{} table", table.game)),
            table.code.to_string(),
        ),
        Item::Table(table) if !table.public => (
            "With others",
            vec![bold(look, Role::Yellow, table.name.clone())],
            "invites you".into(),
        ),
        Item::Table(table) => (
            "With others",
            plain(&table.name),
            format!("{} {}/{}", table.game, table.players, table.seats),
        ),
        Item::Live(run) => (
            "With others",
            plain(&run.name),
            format!("watch {}", run.game),
        ),
        Item::Page(page) => {
            let (name, _) = card::page_words(*page);
            let key = super::KEYS
                .iter()
                .find(|shortcut| shortcut.0 == *page)
                .map(|shortcut| shortcut.1.label());
            ("Arcade", plain(name), key.unwrap_or_default())
        }
    })
}

fn menu(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let inside = frame.boxed(area, Role::Border, Span::default());
    let items = lobby.items.iter().enumerate();
    let entries: Vec<_> = items
        .filter_map(|(index, item)| {
            Some((
                index,
                entry(lobby, context, item, index == lobby.cursor.row)?,
            ))
        })
        .collect();
    let groups = entries.chunk_by(|a, b| a.1.0 == b.1.0).count();
    let is_airy = entries.len() + 2 * groups <= usize::from(inside.height) + 1;
    let mut rows: Vec<Row> = Vec::new();
    let mut group = "";
    for (index, (heading, mut name, detail)) in entries {
        if std::mem::replace(&mut group, heading) != heading {
            rows.extend((is_airy && !rows.is_empty()).then(Row::default));
            rows.push((span(look, Role::Muted, heading.to_uppercase()).into(), None));
        }
        let here = index == lobby.cursor.row;
        let room = usize::from(inside.width) - 3 - detail.chars().count();
        if let [only] = &mut name[..] {
            only.content = shortened(&only.content, room).into();
        }
        let mut line = Text::from_iter(
            [Span::raw(if here { "▸ " } else { "  " })]
                .into_iter()
                .chain(name),
        );
        let padding = " ".repeat((room + 3).saturating_sub(line.width()));
        line.push_span(span(
            look,
            if here { Role::Text } else { Role::Muted },
            padding + &detail,
        ));
        rows.push((line, Some(index)));
    }
    frame.list(inside, rows, lobby.cursor.row);
    // The chosen row's arrows turn its level.
    if let Some(at) = frame.screen.cursor().filter(|at| {
        inside.contains(*at) && matches!(lobby.item(), Some(Item::Game(_) | Item::Daily))
    }) {
        frame.target(Rect::new(inside.right() - 14, at.y, 7, 1), Key::Left, 1);
        frame.target(Rect::new(inside.right() - 7, at.y, 8, 1), Key::Right, 1);
    }
}

fn crowd(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let (online, names) = &lobby.online;
    let width = usize::from(area.width);
    let count = bold(look, Role::Green, format!("● {online} online  "));
    let names = shortened(
        &names
            .iter()
            .map(|name| name.as_str())
            .collect::<Vec<_>>()
            .join(", "),
        width - count.width(),
    );
    let lately = lobby.ticker.iter().map(|event| {
        let (mark, role) = match event.event {
            EventKind::Record | EventKind::Trophy | EventKind::Medal | EventKind::Achievement => {
                ("★ ", Role::Yellow)
            }
            EventKind::Won | EventKind::Challenge => ("✓ ", Role::Green),
            _ => ("· ", Role::Muted),
        };
        span(look, role, mark) + span(look, Role::Muted, shortened(&event.text, width - 2))
    });
    frame.lines(
        area,
        [count + span(look, Role::Muted, names)]
            .into_iter()
            .chain(lately)
            .take(area.height.into())
            .collect(),
    );
}
