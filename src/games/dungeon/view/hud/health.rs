//! The sidebar's hearts, and in a party the players' names.

use crate::game::Seat;
use crate::games::dungeon::content::{ContentCode, Realm};
use crate::games::dungeon::frame::{Health, PartyStatus, hue};
use crate::games::dungeon::view::art::{SMALL_TILE, Scale};
use crate::games::dungeon::view::canvas::Canvas;
use crate::games::dungeon::view::palette::Palette;
use crate::games::dungeon::view::panels::{PanelWriter, truncate};
use crate::games::dungeon::view::placement::Placement;
use crate::term::{Look, Role, Screen};

const LAST_HEART: &str = " LAST HEART ";
const LARGE_HEARTS_PER_LINE: u8 = 7;
const MAX_LARGE_HEART_LINES: u8 = 3;

#[derive(PartialEq)]
pub struct PartyHealth {
    /// By seat. Only the first `hero_count` are in play.
    healths: [Health; 4],
    hero_count: usize,
    own_seat: Seat,
    /// Empty for a hero who is alone.
    names: Vec<String>,
    is_wide: bool,
    has_large_hearts: bool,
}

impl PartyHealth {
    pub fn new(
        status: &PartyStatus,
        own_seat: Seat,
        names: &[String],
        placement: &Placement,
    ) -> Self {
        let hero_count = status.party().len();
        let is_wide = placement.has_wide_sidebar();
        Self {
            healths: status.heroes.map(|hero| hero.health),
            hero_count,
            own_seat,
            names: if hero_count > 1 {
                names.to_vec()
            } else {
                Vec::new()
            },
            is_wide,
            has_large_hearts: is_wide && hero_count == 1 && !placement.scale.uses_characters,
        }
    }

    pub fn height(&self) -> u16 {
        if self.has_large_hearts {
            let lines = heart_count(self.healths[0]).div_ceil(LARGE_HEARTS_PER_LINE);
            return 2 * u16::from(lines.clamp(1, MAX_LARGE_HEART_LINES));
        }
        match self.hero_count as u16 {
            1 => 1,
            heroes if self.is_wide || heroes == 2 => 2 * heroes,
            heroes => heroes,
        }
    }

    pub fn draw(&self, screen: &mut Screen, look: &Look) {
        if self.has_large_hearts {
            draw_large_hearts(screen, self.healths[0], look);
        } else if self.hero_count == 1 {
            draw_solo(screen, self.healths[0], look);
        } else {
            self.draw_party(screen, look);
        }
    }

    /// Each name has hearts below it, or where there are too few rows for that, a number beside it.
    fn draw_party(&self, screen: &mut Screen, look: &Look) {
        let has_two_rows_each = usize::from(screen.size().height) >= 2 * self.hero_count;
        let mut writer = PanelWriter::new(screen, look);
        let width = writer.columns_left();
        for (seat, &health) in self.healths[..self.hero_count].iter().enumerate() {
            if has_two_rows_each {
                self.write_name(&mut writer, seat, width, look);
                writer.next_line();
                write_hearts(&mut writer, health);
            } else {
                let (summary, role) = summary(health);
                let name_width = width.saturating_sub(summary.chars().count() + 2);
                self.write_name(&mut writer, seat, name_width, look);
                writer.align_right(&summary);
                writer.put(&summary, role);
            }
            writer.next_line();
        }
    }

    fn write_name(&self, writer: &mut PanelWriter, seat: Seat, max_width: usize, look: &Look) {
        let name = self.names.get(seat).map_or("Hero", String::as_str);
        let label = truncate(&format!("{} {name}", seat + 1), max_width);
        let role = Role::of_seat(seat);
        let style = if seat == self.own_seat {
            look.on(role)
        } else {
            look.fg(role)
        };
        writer.styled(&label, style.bold());
    }
}

/// Full and empty hearts, and wards.
fn heart_count(health: Health) -> u8 {
    health.max.saturating_add(health.wards)
}

fn summary(health: Health) -> (String, Role) {
    if health.is_away {
        ("away".to_owned(), Role::Muted)
    } else {
        (format!("♥{}/{}", health.current, health.max), Role::Red)
    }
}

fn write_hearts(writer: &mut PanelWriter, health: Health) {
    if health.is_away {
        writer.put("away", Role::Muted);
        return;
    }
    let has_room_for_spaces = 2 * usize::from(heart_count(health)) <= writer.columns_left();
    let space = if has_room_for_spaces { " " } else { "" };
    let repeated = |symbol: &str, count: u8| format!("{symbol}{space}").repeat(count.into());
    let lost = health.max.saturating_sub(health.current);
    writer.put(&repeated("♥", health.current), Role::Red);
    writer.put(&repeated("·", lost), Role::Muted);
    writer.put(&repeated("◇", health.wards), Role::Cyan);
}

fn draw_solo(screen: &mut Screen, health: Health, look: &Look) {
    let mut writer = PanelWriter::new(screen, look);
    write_hearts(&mut writer, health);
    if health.is_last_heart() && !health.is_away {
        // Over the empty hearts.
        writer.x = 2;
        writer.styled(LAST_HEART, look.on(Role::Red).bold());
    }
}

/// Each is the heart of the smallest pixel art.
fn draw_large_hearts(screen: &mut Screen, health: Health, look: &Look) {
    let scale = Scale {
        tile_pixels: SMALL_TILE,
        uses_characters: false,
    };
    let Some(heart) = scale.sheet().sprite(ContentCode::of("heart"), 0) else {
        return;
    };
    let palette = Palette::new(look, Realm::Crypt);
    let area = screen.area();
    let mut canvas = Canvas::new(screen, area, scale, &palette);

    for index in 0..heart_count(health) {
        let hue = if index < health.current {
            hue::RED
        } else if index < health.max {
            hue::DARK_GREY
        } else {
            hue::SKY
        };
        let x = i32::from(index % LARGE_HEARTS_PER_LINE) * SMALL_TILE + 1;
        let y = i32::from(index / LARGE_HEARTS_PER_LINE) * SMALL_TILE + 2;
        canvas.sprite(heart, x, y, false, |_| hue);
    }
    if health.is_last_heart() {
        screen.print(5, 1, LAST_HEART, look.on(Role::Red).bold(), look);
    }
}
