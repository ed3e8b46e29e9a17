//! The sidebar and the line below the room.

use super::super::floor::{GRID, Purpose};
use super::super::hero::Weapon;
use super::super::items::Item;
use super::super::sight::{Caption, Chart, Known, Sight, Status, Vitals};
use super::palette;
use crate::game::{Millis, Scene, Seat, clock_text};
use crate::term::{Look, Panel, Role, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget};

const MAP_HEIGHT: u16 = GRID as u16 + 2;
const MAP_WIDTH: u16 = 2 * GRID as u16 + 3;

/// Parts that change at different times are drawn apart.
#[derive(Default)]
pub struct Hud {
    party: Panel<([Vitals; 4], u8, Seat, usize)>,
    counts: Panel<(u16, u32, Millis)>,
    map: Panel<(Chart, u8, u8, u8)>,
    items: Panel<u32>,
    caption: Panel<Caption>,
}

impl Hud {
    pub fn draw(&mut self, sight: &Sight, sidebar: Rect, below: Rect, scene: &Scene, screen: &mut Screen) {
        let (Status { floors, party, heroes, coins, score }, look) = (sight.status, scene.look);
        let party = party.clamp(1, 4);
        let seat = scene.seat.min(usize::from(party) - 1);
        let mut rest = sidebar;
        let mut rows = |height: u16, gap: u16| {
            let area = Rect { height: height.min(rest.height), ..rest };
            rest = Rect { y: area.bottom() + gap, height: rest.height.saturating_sub(height + gap), ..rest };
            area
        };
        let gap = u16::from(party < 4 || sidebar.height > 30);

        let shows = (sight.chart, sight.chamber.place, sight.chamber.realm, floors);
        self.map.draw(screen, rows(MAP_HEIGHT + 1, 0), look, shows, |shows, area, buffer| {
            draw_map(shows, look, area, buffer);
        });
        let area = rows(if party == 1 { 2 } else { 2 * u16::from(party) + 1 }, gap);
        self.party.draw(screen, area, look, (heroes, party, seat, scene.names.len()), |_, area, buffer| {
            Paragraph::new(party_lines(&heroes[..party.into()], seat, scene.names, look))
                .render(area, buffer);
        });
        let seconds = scene.now / 1000;
        self.counts.draw(screen, rows(3, gap), look, (coins, score, seconds), |_, area, buffer| {
            let mut counts =
                vec![("Score", score.to_string(), Role::Text), ("Time", clock_text(scene.now), Role::Text)];
            counts.extend((floors > 1).then(|| ("Coins", coins.to_string(), Role::Yellow)));
            let line = |(label, value, role): (&str, String, Role)| {
                Line::from(vec![
                    Span::styled(format!("{label:<7}"), look.fg(Role::Muted)),
                    Span::styled(format!("{value:>10}"), look.fg(role).bold()),
                ])
            };
            Paragraph::new(counts.into_iter().map(line).collect::<Vec<_>>()).render(area, buffer);
        });
        let held = heroes[seat].items;
        self.items.draw(screen, rows(held.count_ones() as u16, 0), look, held, |_, area, buffer| {
            draw_items(held, look, area, buffer);
        });
        let caption = &sight.captions[seat];
        if !caption.title.is_empty() {
            self.caption.draw(screen, below, look, caption.clone(), |caption, area, buffer| {
                caption_line(caption, area.width, look).render(area, buffer);
            });
        }
    }
}

fn draw_map(
    &(chart, here, realm, floors): &(Chart, u8, u8, u8),
    look: &Look,
    area: Rect,
    buffer: &mut Buffer,
) {
    let name = palette::realm(realm).name;
    Line::styled(name, look.fg(Role::Accent).bold()).render(Rect { height: 1, ..area }, buffer);
    let rooms = chart.as_flattened();
    let row = |row: usize| {
        let spans = (row * GRID..(row + 1) * GRID).flat_map(|place| {
            let (sign, style) = match rooms[place] {
                _ if place == usize::from(here) => ("@", look.on(Role::Cyan).bold()),
                (Known::Not, _) => (" ", look.base()),
                (_, Purpose::Boss) => ("B", look.fg(Role::Red).bold()),
                (_, Purpose::Treasure) => ("T", look.fg(Role::Yellow).bold()),
                (_, Purpose::Shop) => ("$", look.fg(Role::Green).bold()),
                (Known::Glimpsed, _) => ("□", look.fg(Role::Text)),
                (Known::Visited, _) => ("■", look.fg(Role::Muted)),
            };
            let is_linked =
                place % GRID > 0 && rooms[place].0 != Known::Not && rooms[place - 1].0 != Known::Not;
            [
                Span::styled(if is_linked { "─" } else { " " }, look.fg(Role::Border)),
                Span::styled(sign, style),
            ]
        });
        Line::from_iter(spans)
    };
    let title = Span::styled(format!(" Floor {}/{floors} ", u16::from(realm) + 1), look.fg(Role::Muted));
    let frame =
        Block::bordered().border_type(BorderType::Rounded).border_style(look.fg(Role::Border)).title(title);
    let area = Rect::new(area.x, area.y + 1, MAP_WIDTH, MAP_HEIGHT).intersection(area);
    Paragraph::new((0..GRID).map(row).collect::<Vec<_>>()).block(frame).render(area, buffer);
}

fn party_lines<'a>(heroes: &[Vitals], own: Seat, names: &[String], look: &Look) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (seat, hero) in heroes.iter().enumerate() {
        if heroes.len() > 1 {
            let name = names.get(seat).map_or("Hero", String::as_str);
            let role = Role::of_seat(seat);
            let style = if seat == own { look.on(role) } else { look.fg(role) };
            lines.push(Line::from(Span::styled(format!("{} {name}", seat + 1), style.bold())));
        }
        lines.push(match hero {
            Vitals { away: true, .. } => Line::styled("away", look.fg(Role::Muted)),
            _ => hearts(hero, look),
        });
    }
    let weapon = |weapon: Weapon, name: &str| match heroes[own].weapon == weapon {
        true => Span::styled(format!("[{name}]"), look.fg(Role::Text).bold()),
        false => Span::styled(format!(" {name} "), look.fg(Role::Muted)),
    };
    lines.push(Line::from(vec![
        weapon(Weapon::Pistol, "Pistol"),
        "  ".into(),
        weapon(Weapon::Knife, "Knife"),
    ]));
    lines
}

fn hearts<'a>(hero: &Vitals, look: &Look) -> Line<'a> {
    let is_roomy = u16::from(hero.full) + u16::from(hero.wards) <= 9;
    let run = |sign: &str, count: u8, role| {
        Span::styled(format!("{sign}{}", if is_roomy { " " } else { "" }).repeat(count.into()), look.fg(role))
    };
    Line::from(vec![
        run("♥", hero.health, Role::Red),
        run("·", hero.full.saturating_sub(hero.health), Role::Muted),
        run("◇", hero.wards, Role::Cyan),
    ])
}

fn draw_items(held: u32, look: &Look, area: Rect, buffer: &mut Buffer) {
    let items = Item::all().filter(|item| held & item.bit() != 0);
    let mut lines: Vec<Line> =
        items.map(|item| Line::styled(item.relic().name, look.fg(Role::Magenta))).collect();
    if lines.len() > area.height.into() {
        let hidden = lines.split_off(usize::from(area.height) - 1);
        let count = hidden.len();
        let rest = if lines.is_empty() { format!("{count} items") } else { format!("and {count} more") };
        lines.push(Line::styled(rest, look.fg(Role::Muted)));
    }
    Paragraph::new(lines).render(area, buffer);
}

fn caption_line<'a>(caption: &'a Caption, width: u16, look: &Look) -> Line<'a> {
    let role = if caption.bar > 0 { Role::Red } else { Role::Yellow };
    let mut line = Line::from(Span::styled(caption.title.as_ref(), look.fg(role).bold())).centered();
    if caption.bar > 0 {
        let length = usize::from(width).saturating_sub(line.width() + 3);
        let left = (length * usize::from(caption.bar)).div_ceil(255);
        line.push_span(Span::styled(format!(" {}", "█".repeat(left)), look.fg(Role::Red)));
        line.push_span(Span::styled("░".repeat(length - left), look.fg(Role::Border)));
    } else {
        let price = if caption.price > 0 { format!(" ${}", caption.price) } else { String::new() };
        line.push_span(format!("{price}: {}", caption.text));
    }
    line
}
