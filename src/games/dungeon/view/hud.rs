//! The sidebar and the line below the room. Parts that change at different times are kept apart.

use super::super::content::{Class, Code, Item, Pair, Realm, Weapon};
use super::super::frame::{Caption, DungeonFrame, Health, Kit, METER};
use super::art::Scale;
use super::canvas::Canvas;
use super::minimap::Minimap;
use super::palette::Palette;
use super::pen::{Pen, kept, shortened};
use super::placement::Placement;
use crate::game::{Millis, Scene, Seat, clock_text};
use crate::term::{Key, Look, Panel, Role, Screen};
use crate::words::{count, wrap};
use ratatui::layout::Rect;
use std::cmp::Ordering;

/// How far the run is ahead of the ghost that it challenges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lead {
    pub floors: i32,
    pub points: i64,
}

#[derive(Default)]
pub struct Hud {
    map: Panel<Minimap>,
    party: Panel<([Health; 4], u8, Seat, Vec<String>)>,
    kit: Panel<(Kit, [Option<Key>; 3])>,
    counts: Panel<(u16, u32, Millis)>,
    lead: Panel<Lead>,
    /// With what it lists, and a number that changes when that does.
    belongings: (Panel<u32>, Vec<Code>, u32),
    caption: Panel<Caption>,
}

impl Hud {
    pub fn draw(
        &mut self,
        frame: &DungeonFrame,
        seat: Seat,
        lead: Option<Lead>,
        placement: &Placement,
        scene: &Scene,
        screen: &mut Screen,
    ) {
        let status = &frame.status;
        let chamber = &frame.chamber;
        let look = scene.look;
        let own = &status.heroes[seat];
        let party = status.party.clamp(1, 4);
        let is_wide = placement.has_wide_sidebar();
        let has_coins = status.floors > 1;
        let map = Minimap {
            chart: frame.chart,
            here: chamber.place,
            realm: chamber.realm,
            depth: chamber.depth,
            floors: status.floors,
            ping: own.ping,
            is_large: is_wide,
        };
        let has_large_hearts = is_wide && party == 1 && !placement.scale.lettered;
        let party_rows = match party {
            _ if has_large_hearts => {
                2 * u16::from(own.health.full.saturating_add(own.health.wards))
                    .div_ceil(7)
                    .clamp(1, 3)
            }
            1 => 1,
            _ if is_wide || party == 2 => 2 * u16::from(party),
            _ => party.into(),
        };
        let kit_rows = if status.has_skills {
            3 + u16::from(own.kit.item != Code::default())
        } else {
            1
        };
        let lead_rows = if lead.is_some() { 2 } else { 0 };
        let spare = placement
            .sidebar
            .height
            .saturating_sub(map.height() + party_rows + kit_rows + 2 + lead_rows);
        let count_rows = 2 + u16::from(has_coins && spare > 0);
        let gap = u16::from(spare > 7);
        let mut rest = placement.sidebar;
        let mut rows = |height: u16, gap: u16| {
            let area = Rect {
                height: height.min(rest.height),
                ..rest
            };
            rest = Rect {
                y: area.bottom() + gap,
                height: rest.height.saturating_sub(height + gap),
                ..rest
            };
            area
        };

        kept(
            &mut self.map,
            screen,
            rows(map.height(), 0),
            look,
            map,
            |map, own| map.draw(own, look),
        );
        let healths = status.heroes.map(|hero| hero.health);
        let names = if party > 1 {
            scene.names.to_vec()
        } else {
            Vec::new()
        };
        let area = rows(party_rows, u16::from(is_wide) * gap);
        let shows = (healths, party, seat, names);
        kept(
            &mut self.party,
            screen,
            area,
            look,
            shows,
            |_, own| match has_large_hearts {
                true => draw_large_hearts(own, healths[0], look),
                false => draw_party(own, &healths[..party.into()], seat, scene.names, look),
            },
        );
        let keys = ["dodge", "ability", "item"]
            .map(|action| scene.keys.key_of(action).filter(|_| scene.playing));
        kept(
            &mut self.kit,
            screen,
            rows(kit_rows, gap),
            look,
            (own.kit, keys),
            |(kit, keys), own| {
                draw_kit(own, kit, *keys, look);
            },
        );
        let time = scene.now.saturating_sub(status.held.into());
        let shows = (status.coins, status.score, time / 1000);
        kept(
            &mut self.counts,
            screen,
            rows(count_rows, gap),
            look,
            shows,
            |_, own| {
                draw_counts(
                    own,
                    status.score,
                    time,
                    has_coins.then_some(status.coins),
                    look,
                );
            },
        );
        if let (Some(lead), Some(rival)) = (lead, scene.rivals.first()) {
            kept(
                &mut self.lead,
                screen,
                rows(lead_rows, gap),
                look,
                lead,
                |_, own| draw_lead(own, lead, rival.name, look),
            );
        }
        let (panel, listed, revision) = &mut self.belongings;
        if *listed != frame.belongings[seat] {
            listed.clone_from(&frame.belongings[seat]);
            *revision = revision.wrapping_add(1);
        }
        let area = rows(
            if listed.is_empty() {
                0
            } else {
                placement.sidebar.height
            },
            0,
        );
        kept(panel, screen, area, look, *revision, |_, own| {
            draw_belongings(own, listed, is_wide, look)
        });
        let caption = &frame.captions[seat];
        if !caption.title.is_empty() {
            kept(
                &mut self.caption,
                screen,
                placement.caption,
                look,
                caption.clone(),
                |caption, own| {
                    draw_caption(own, caption, placement.room.width, look);
                },
            );
        }
    }
}

fn draw_party(screen: &mut Screen, party: &[Health], own: Seat, names: &[String], look: &Look) {
    let is_terse = party.len() > 1 && usize::from(screen.size().height) < 2 * party.len();
    let mut pen = Pen::new(screen, look);
    for (seat, &health) in party.iter().enumerate() {
        let terse = if health.away {
            "away".to_owned()
        } else {
            format!("♥{}/{}", health.now, health.full)
        };
        if party.len() > 1 {
            let name = names.get(seat).map_or("Hero", String::as_str);
            let role = Role::of_seat(seat);
            let room = pen.room().saturating_sub(if is_terse {
                terse.chars().count() + 2
            } else {
                0
            });
            let style = if seat == own {
                look.on(role)
            } else {
                look.fg(role)
            };
            pen.styled(
                &shortened(&format!("{} {name}", seat + 1), room),
                style.bold(),
            );
            if !is_terse {
                pen.next_line();
            }
        }
        let role = if health.away { Role::Muted } else { Role::Red };
        match health {
            _ if is_terse => pen
                .align_right(&format!("{terse} "))
                .put(&terse, role)
                .next_line(),
            Health { away: true, .. } => pen.put(&terse, role).next_line(),
            _ => draw_hearts(&mut pen, health, party.len() == 1, look),
        }
    }
}

fn draw_hearts(pen: &mut Pen, health: Health, warns: bool, look: &Look) {
    let is_roomy = 2 * (usize::from(health.full) + usize::from(health.wards)) <= pen.room();
    let runs = [
        ("♥", health.now, Role::Red),
        ("·", health.full.saturating_sub(health.now), Role::Muted),
        ("◇", health.wards, Role::Cyan),
    ];
    for (sign, count, role) in runs {
        pen.put(
            &format!("{sign}{}", if is_roomy { " " } else { "" }).repeat(count.into()),
            role,
        );
    }
    if warns && health.is_last() {
        pen.x = 2;
        pen.styled(" LAST HEART ", look.on(Role::Red).bold());
    }
    pen.next_line();
}

/// In the pixels of the smallest art, seven to a row.
fn draw_large_hearts(screen: &mut Screen, health: Health, look: &Look) {
    let scale = Scale {
        tile: 4,
        lettered: false,
    };
    let palette = Palette::new(look, Realm::Crypt);
    let area = screen.area();
    let mut canvas = Canvas::new(screen, area, scale, &palette);
    let Some(heart) = scale.sheet().sprite(Code::of("heart"), 0) else {
        return;
    };
    for index in 0..health.full.saturating_add(health.wards) {
        let hue = if index < health.now {
            b'r'
        } else if index < health.full {
            b'd'
        } else {
            b'i'
        };
        canvas.sprite(
            heart,
            i32::from(index % 7) * 4 + 1,
            i32::from(index / 7) * 4 + 2,
            false,
            |_| hue,
        );
    }
    if health.is_last() {
        screen.print(5, 1, " LAST HEART ", look.on(Role::Red).bold(), look);
    }
}

fn draw_kit(screen: &mut Screen, kit: &Kit, keys: [Option<Key>; 3], look: &Look) {
    let rows = screen.size().height;
    let length = if screen.size().width > 20 { 2 } else { 1 };
    let mut pen = Pen::new(screen, look);
    for (weapon, is_close) in kit.weapons.into_iter().zip([false, true]) {
        let name = Weapon::from_code(weapon).map_or("?", |weapon| weapon.name);
        match kit.is_close == is_close {
            true => pen.bold(&format!("[{name}]"), Role::Text),
            false => pen.put(&format!(" {name} "), Role::Muted),
        };
    }
    let meter = |filled: u8| {
        let filled = usize::from(filled.min(METER));
        (
            filled == usize::from(METER),
            "■".repeat(filled * length) + &"·".repeat((usize::from(METER) - filled) * length),
        )
    };
    let charge = if kit.item_wait == 0 {
        "■".to_owned()
    } else {
        kit.item_wait.to_string()
    };
    let skills = [
        ("Dodge", meter(kit.dodge)),
        (
            Class::from_code(kit.class).map_or("Ability", |class| class.ability.name),
            meter(kit.ability),
        ),
        (
            Item::from_code(kit.item).map_or("Item", |item| item.name),
            (kit.item_wait == 0, charge),
        ),
    ];
    for ((name, (is_ready, gauge)), key) in skills.into_iter().zip(keys).take(usize::from(rows) - 1)
    {
        pen.next_line();
        pen.put(
            &key.map_or(String::new(), |key| shortened(&key.label(), 5) + " "),
            Role::Accent,
        );
        let name = shortened(name, pen.room().saturating_sub(gauge.chars().count() + 2));
        pen.put(&name, if is_ready { Role::Text } else { Role::Muted });
        pen.align_right(&format!("{gauge} "))
            .put(&gauge, if is_ready { Role::Green } else { Role::Muted });
    }
}

fn draw_counts(screen: &mut Screen, score: u32, time: Millis, coins: Option<u16>, look: &Look) {
    let has_third_row = screen.size().height > 2;
    let mut pen = Pen::new(screen, look);
    let mut row = |label: &str, role, value: String, value_role| {
        pen.put(label, role)
            .align_right(&format!("{value} "))
            .bold(&value, value_role)
            .next_line();
    };
    row("Score", Role::Muted, score.to_string(), Role::Text);
    match coins {
        Some(coins) if !has_third_row => row(
            &format!("${coins}"),
            Role::Yellow,
            clock_text(time),
            Role::Text,
        ),
        _ => row("Time", Role::Muted, clock_text(time), Role::Text),
    }
    if let Some(coins) = coins.filter(|_| has_third_row) {
        row("Coins", Role::Muted, coins.to_string(), Role::Yellow);
    }
}

fn draw_lead(screen: &mut Screen, lead: Lead, rival: &str, look: &Look) {
    let mut pen = Pen::new(screen, look);
    let (sign, word, role) = match (lead.floors, lead.points).cmp(&(0, 0)) {
        Ordering::Greater => ("▲", "ahead", Role::Green),
        Ordering::Less => ("▼", "behind", Role::Red),
        Ordering::Equal => ("=", "level", Role::Text),
    };
    let standing = match lead.floors.unsigned_abs() {
        0 => format!("{sign} {word}"),
        floors => format!("{sign} {}", count(floors, "floor")),
    };
    let rival = shortened(rival, pen.room() - 2);
    let points = format!("{:+}", lead.points);
    pen.put(
        if rival.chars().count() + 3 > pen.room() {
            "v "
        } else {
            "vs "
        },
        Role::Muted,
    )
    .put(&rival, Role::Text)
    .next_line();
    pen.bold(&standing, role)
        .align_right(&format!("{points} "))
        .bold(&points, role);
}

/// The newest first. In a wide sidebar, as many as there is room for say what they do.
fn draw_belongings(screen: &mut Screen, belongings: &[Code], is_wide: bool, look: &Look) {
    let named = |&code: &Code| {
        let pair = Pair::from_code(code).map(|pair| (pair.name, pair.does, Role::Yellow));
        pair.or(Item::from_code(code).map(|item| (item.name, item.does, Role::Magenta)))
    };
    let entries: Vec<_> = belongings.iter().filter_map(named).collect();
    let rows: usize = screen.size().height.into();
    let mut spare = if is_wide {
        rows.saturating_sub(entries.len())
    } else {
        0
    };
    let shown = if entries.len() > rows {
        rows - 1
    } else {
        entries.len()
    };
    let mut pen = Pen::new(screen, look);
    for &(name, does, role) in &entries[..shown] {
        pen.put(name, role).next_line();
        let lines = wrap(does, pen.room() - 2);
        match spare.checked_sub(lines.len()) {
            Some(left) => {
                for line in lines.iter() {
                    pen.put("  ", role).put(line, Role::Muted).next_line();
                }
                spare = left;
            }
            None => spare = 0,
        }
    }
    match entries.len() - shown {
        0 => {}
        hidden if shown == 0 => pen.put(&count(hidden, "item"), Role::Muted).next_line(),
        hidden => pen
            .put(&format!("and {hidden} more"), Role::Muted)
            .next_line(),
    }
}

/// It is centred under the room, and runs on under the sidebar if it must.
fn draw_caption(screen: &mut Screen, caption: &Caption, room: u16, look: &Look) {
    let mut pen = Pen::new(screen, look);
    if caption.bar > 0 {
        let length = usize::from(room).saturating_sub(caption.title.len() + 3);
        let left = (length * usize::from(caption.bar)).div_ceil(255);
        pen.put(" ", Role::Red)
            .bold(&caption.title, Role::Red)
            .put(&format!(" {}", "█".repeat(left)), Role::Red);
        pen.put(&"░".repeat(length - left), Role::Border);
        return;
    }
    let price = match (caption.coins, caption.health) {
        (0, 0) => String::new(),
        (0, health) => format!(" -{health}HP"),
        (coins, _) => format!(" ${coins}"),
    };
    let note = if caption.note.is_empty() {
        String::new()
    } else {
        format!(" ({})", caption.note)
    };
    let text = format!(": {}", caption.text);
    pen.x = usize::from(room)
        .saturating_sub(caption.title.len() + price.len() + text.len() + note.len())
        as u16
        / 2;
    pen.bold(&caption.title, Role::Yellow).bold(
        &price,
        if caption.health > 0 {
            Role::Red
        } else {
            Role::Text
        },
    );
    pen.put(&text, Role::Text).put(&note, Role::Magenta);
}
