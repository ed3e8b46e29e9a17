//! Draws the lobby: the sign, the menu, a card about what is under the cursor, and the crowd.

use super::{Door, Item, KEYS, Lobby, level_names};
use crate::calendar::span_text;
use crate::game::{Binding, CUSTOM, DAILY, Game, clock_text};
use crate::store::Slot;
use crate::term::{Look, Role, Screen};
use crate::text::{board_grid, count, feat, wrap};
use crate::ui::banner::Banner;
use crate::ui::page::Visit;
use crate::ui::parts::{self, bold, span};
use crate::ui::scores;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

const LARGEST: Size = Size::new(132, 44);
const SIGN: (Role, Role) = (Role::Cyan, Role::Magenta);
/// What the corner with the player's name takes beside the sign.
const CORNER: u16 = 22;

pub fn draw(lobby: &Lobby, visit: &Visit, screen: &mut Screen) {
    let area = parts::stage(screen, LARGEST);
    let roomy = area.height >= 34;
    let heights = [
        Constraint::Length(if roomy { 7 } else { 4 }),
        Constraint::Fill(1),
        Constraint::Length(if roomy { 7 } else { 2 }),
    ];
    let [head, body, foot] = Layout::vertical(heights).areas(area);
    let [left, right] =
        Layout::horizontal([Constraint::Length((area.width / 3).max(28)), Constraint::Fill(1)]).areas(body);
    sign(lobby, visit, Rect { x: head.x + 2, width: head.width - 4, ..head }, screen);
    menu(lobby, visit, left, screen);
    card(lobby, visit, right, screen);
    crowd(lobby, visit, foot, left.width, screen);
    let (choice, enter) = match lobby.items.get(lobby.cursor) {
        Some(Item::Game(_)) => (Some("level"), "play"),
        Some(Item::Daily) => (Some("game"), "play"),
        Some(Item::Resume(_) | Item::Return(_)) => (None, "resume"),
        Some(Item::Table(_)) => (None, "join"),
        Some(Item::Live(_)) => (None, "watch"),
        _ => (None, "open"),
    };
    let changing =
        [Some(KEYS[0]), choice.map(|choice| Binding::new("h/l", choice)), Some(Binding::new("Enter", enter))];
    parts::footer(screen, &visit.look, changing.iter().flatten().chain(&KEYS[3..]), "");
}

/// The arcade's name in lights, above a card in the middle of the screen.
pub fn backdrop(visit: &Visit, screen: &mut Screen) {
    let Size { width, height } = screen.size();
    let room = Size::new(width, (height / 2).saturating_sub(8));
    if let Some(banner) = Banner::fit(&visit.hub.config().name.0, room, &visit.look) {
        let at = Position::new((width - banner.size().width) / 2, room.height - banner.size().height + 1);
        banner.draw(at, SIGN, &visit.look, screen);
    }
}

fn sign(lobby: &Lobby, visit: &Visit, area: Rect, screen: &mut Screen) {
    let (look, config, streak) = (&visit.look, visit.hub.config(), lobby.dailies.streak.current);
    let letters = Rect { width: area.width - CORNER, height: (area.height - 1).min(5), ..area };
    let banner = Banner::fit(&config.name.0, letters.as_size(), look);
    let (today, now) = (visit.hub.clock.now().day(), visit.hub.clock.now());
    screen.widgets(area, look, |area, buffer| {
        let standing = match streak {
            _ if visit.is_guest() => span(look, Role::Yellow, "runs are not kept"),
            0 => span(look, Role::Muted, "no daily streak yet"),
            days => span(look, Role::Orange, format!("★ {days}-day streak")),
        };
        let next = span(
            look,
            Role::Muted,
            format!("next daily in {}", span_text(now.seconds_until(today.plus(1).start()).max(60))),
        );
        parts::rows(
            area,
            buffer,
            [bold(look, Role::Text, visit.visitor.name().to_string()), standing, next]
                .map(|span| Line::from(span).right_aligned()),
        );
        if banner.is_none() {
            let name = bold(look, SIGN.0, config.name.0.as_str());
            let rule = span(look, SIGN.1, "═".repeat(name.width()));
            parts::rows(Rect { y: letters.y + 1, height: 2, ..letters }, buffer, [name.into(), rule.into()]);
        }
        let below = Rect { y: letters.bottom(), height: area.bottom() - letters.bottom(), ..area };
        let motd = if visit.is_guest() && config.motd.0.is_empty() {
            visit.guest_advice()
        } else {
            config.motd.0.clone()
        };
        parts::rows(
            below,
            buffer,
            wrap(&motd, below.width.into()).into_iter().map(|line| span(look, Role::Yellow, line).into()),
        );
    });
    banner.iter().for_each(|banner| banner.draw(letters.as_position(), SIGN, look, screen));
}

/// An item's heading, its name with its colour, and what stands to its right.
fn entry(lobby: &Lobby, visit: &Visit, item: &Item, here: bool) -> (&'static str, String, Role, String) {
    let games = visit.hub.games;
    let choice = |name: &str| if here { format!("‹ {name} ›") } else { format!("{name}  ") };
    let color = |game: &str| visit.hub.game(game).map_or(Role::Text, |game| game.about().color);
    match item {
        &Item::Game(index) => {
            let about = games[index].about();
            ("Play", about.title.into(), about.color, choice(level_names(about)[lobby.levels[index]]))
        }
        Item::Daily => {
            let done = lobby.dailies.attempts.iter().flatten().count();
            (
                "Play",
                format!("Daily {done}/{}", games.len()),
                Role::Yellow,
                choice(games[lobby.daily].about().name),
            )
        }
        Item::Resume(save) => {
            ("Resume", format!("{} {}", save.game, save.level), color(&save.game), clock_text(save.time))
        }
        Item::Return(table) => {
            ("Resume", format!("{} table", table.game), color(table.game), table.code.to_string())
        }
        Item::Table(table) => (
            "Tables",
            table.name.clone(),
            Role::Text,
            format!("{} {}/{}", table.game, table.players, table.seats),
        ),
        Item::Live(run) => ("Watch", run.name.clone(), Role::Text, run.game.into()),
        Item::Door(door) => {
            let (name, key, _) = door_words(*door);
            ("Arcade", name.into(), Role::Text, key.into())
        }
    }
}

fn door_words(door: Door) -> (&'static str, &'static str, &'static str) {
    match door {
        Door::Join => (
            "Join a table",
            "c",
            "Type a friend's code to race them or fight beside them. To open a table of your own, press t on a game, or T for a private one.",
        ),
        Door::Scores => (
            "Scoreboards",
            "s",
            "Today, this week and all time, for every game and level, and the ranking across them all. Every best run can be replayed.",
        ),
        Door::Profile => (
            "Profile",
            "u",
            "Your statistics, bests and history. Change your name here, or add another machine's key.",
        ),
        Door::Settings => {
            ("Settings", "o", "Themes, colours, glyphs and controls, and whether others may watch you.")
        }
        Door::Help => ("Help", "?", "How the arcade works, and the rules and keys of every game."),
    }
}

fn menu(lobby: &Lobby, visit: &Visit, area: Rect, screen: &mut Screen) {
    let look = &visit.look;
    let block = parts::block(look, Role::Accent, &visit.hub.config().name.0);
    let inner = block.inner(area);
    let (width, height) = (usize::from(inner.width), usize::from(inner.height));
    let entries: Vec<_> = lobby
        .items
        .iter()
        .enumerate()
        .map(|(index, item)| entry(lobby, visit, item, index == lobby.cursor))
        .collect();
    let groups = entries.chunk_by(|a, b| a.0 == b.0).count();
    let airy = entries.len() + 2 * groups <= height + 1;
    let (mut lines, mut cursor, mut group) = (Vec::new(), 0, "");
    for (index, (heading, name, role, detail)) in entries.into_iter().enumerate() {
        if std::mem::replace(&mut group, heading) != heading {
            lines.extend((airy && index > 0).then(Line::default));
            lines.push(span(look, Role::Muted, heading.to_uppercase()).into());
        }
        let here = index == lobby.cursor;
        cursor = if here { lines.len() } else { cursor };
        let room = width.saturating_sub(3 + detail.chars().count());
        let name = span(look, role, format!("{} {name:<room$.room$} ", if here { '▸' } else { ' ' }));
        lines.push(parts::row(
            look,
            name + span(look, if here { Role::Text } else { Role::Muted }, detail),
            here,
        ));
    }
    let first = parts::scrolled(cursor, lines.len(), height);
    let more = if first + height < lines.len() { " ↓ more " } else { "" };
    screen.widgets(area, look, |area, buffer| {
        block.title_bottom(Line::from(span(look, Role::Muted, more)).right_aligned()).render(area, buffer);
        parts::rows(inner, buffer, lines.into_iter().skip(first));
    });
}

/// One line on what Enter does here.
fn caption(lobby: &Lobby, visit: &Visit, game: &dyn Game, level: &str) -> String {
    let about = game.about();
    match &lobby.items[lobby.cursor] {
        Item::Daily => match lobby.dailies.attempts.get(lobby.daily).and_then(Option::as_ref) {
            _ if visit.is_guest() => "The daily needs an SSH key".into(),
            Some(attempt) => format!("Played today: {}, {}", attempt.outcome.name(), feat(attempt)),
            None => "One board for everyone, one ranked attempt".into(),
        },
        Item::Resume(save) => {
            let kind = match save.slot {
                Slot::Practice { .. } => "Practice, saved",
                Slot::Table(_) => "Your party's run, saved",
                _ => "Saved",
            };
            format!("{kind} {}% of the way", save.progress)
        }
        Item::Return(_) => "Your seat is being kept".into(),
        Item::Table(table) => {
            format!("{}'s table: {} free", table.name, count(table.seats - table.players, "seat"))
        }
        Item::Live(run) => format!("{} is playing; {} watching", run.name, run.watchers),
        _ if level == CUSTOM => {
            format!("{level}: {}", about.custom.as_ref().map_or("", |custom| custom.about))
        }
        _ => {
            let habits = &visit.visitor.profile().habits;
            let (tutored, played) =
                (habits.tutored.contains(about.name), habits.levels.contains_key(about.name));
            let note = match about.tutorial() {
                Some(tutorial) if tutorial.name == level && tutored => " ✓ done",
                Some(tutorial) if tutorial.name != level && !tutored && !played => " · has a tutorial",
                _ => "",
            };
            format!("{level}: {}{note}", about.level(level).map_or("", |level| level.about))
        }
    }
}

fn card(lobby: &Lobby, visit: &Visit, area: Rect, screen: &mut Screen) {
    let look = &visit.look;
    let inner = parts::block(look, Role::Accent, "").inner(area);
    let Some((game, level)) = lobby.subject(visit) else {
        let Some(&Item::Door(door)) = lobby.items.get(lobby.cursor) else { return };
        let (title, _, text) = door_words(door);
        let lines = wrap(text, usize::from(inner.width).min(60) - 4);
        return screen.widgets(area, look, |area, buffer| {
            parts::block(look, Role::Accent, title).render(area, buffer);
            let middle = inner.centered_vertically(Constraint::Length(lines.len() as u16));
            parts::rows(middle, buffer, lines.into_iter().map(|line| Line::from(line).centered()));
        });
    };
    let about = game.about();
    let picture = if inner.height >= 24 { 12 } else { 6 };
    let air = u16::from(inner.height >= 17);
    let [emblem, words, board] =
        Layout::vertical([Constraint::Length(picture), Constraint::Length(2), Constraint::Fill(1)])
            .spacing(air)
            .areas(inner);
    screen.widgets(area, look, |area, buffer| {
        let title = if level == DAILY { format!("Daily {}", about.name) } else { about.title.into() };
        parts::block(look, about.color, &title).render(area, buffer);
        let lines = [
            bold(look, Role::Text, about.tagline),
            span(look, Role::Muted, caption(lobby, visit, game, level)),
        ];
        parts::rows(words, buffer, lines.map(|line| Line::from(line).centered()));
        let board = if air == 0 { Rect { y: board.y + 1, height: board.height - 1, ..board } } else { board };
        parts::rows(
            board,
            buffer,
            leaders(lobby, visit, game, level, board.as_size()).into_iter().map(Line::centered),
        );
    });
    game.draw_emblem(emblem.centered_horizontally(Constraint::Length(48)), look, screen);
}

fn leaders<'a>(lobby: &Lobby, visit: &Visit, game: &dyn Game, level: &str, room: Size) -> Vec<Line<'a>> {
    let (look, about) = (&visit.look, game.about());
    match &lobby.board {
        _ if level != DAILY && !about.is_ranked(level) => {
            vec![span(look, Role::Muted, "This level has no scoreboard.").into()]
        }
        Some((_, view)) if !view.entries.is_empty() => {
            let rows: Vec<_> = view.entries.iter().map(|entry| (entry.rank, entry.own)).collect();
            let lines = board_grid(about, &view.entries).lines(usize::from(room.width.min(66)) - 2);
            scores::standings(look, lines, &rows, None, room.height.into())
        }
        _ => scores::vacancy(visit, about, level),
    }
}

fn crowd(lobby: &Lobby, visit: &Visit, area: Rect, split: u16, screen: &mut Screen) {
    let (look, (online, names)) = (&visit.look, &lobby.online);
    let names = names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
    let mut ticker = ticker(lobby, look);
    // An empty board has the invitation already.
    let invited = lobby.board.as_ref().is_some_and(|(_, view)| view.entries.is_empty());
    if (*online <= 1 || ticker.is_empty()) && !invited {
        let invitation = span(look, Role::Muted, "Bring a friend: ")
            + span(look, Role::Cyan, visit.hub.ssh_line(true, ""));
        ticker.insert(ticker.len().min(usize::from(area.height > 2) * 4 + 1), invitation);
    }
    screen.widgets(area, look, |area, buffer| {
        if area.height <= 2 {
            let who =
                bold(look, Role::Green, format!("● {online} online  ")) + span(look, Role::Muted, names);
            return parts::rows(
                Rect { x: area.x + 2, width: area.width - 4, ..area },
                buffer,
                [who].into_iter().chain(ticker),
            );
        }
        let [left, right] = Layout::horizontal([Constraint::Length(split), Constraint::Fill(1)]).areas(area);
        let names = wrap(&names, usize::from(split) - 4).into_iter().map(Line::from).collect();
        for (area, role, title, lines) in [
            (left, Role::Green, format!("● {online} online"), names),
            (right, Role::Muted, "Lately".into(), ticker),
        ] {
            let block = parts::block(look, role, &title);
            parts::rows(block.inner(area), buffer, lines);
            block.render(area, buffer);
        }
    });
}

fn ticker<'a>(lobby: &Lobby, look: &Look) -> Vec<Line<'a>> {
    let line = |event: &std::sync::Arc<crate::hub::Event>| {
        let (mark, role) = match event.event {
            "record" => ("★ ", Role::Yellow),
            "won" => ("✓ ", Role::Green),
            _ => ("· ", Role::Muted),
        };
        span(look, role, mark)
            + span(look, if event.event == "record" { role } else { Role::Muted }, event.text.clone())
    };
    lobby.ticker.iter().map(line).collect()
}
