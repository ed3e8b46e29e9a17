//! Draws the floor's name and map, in two sizes. A `place` is a room's index on the floor's grid, in reading order.

use crate::game::Seat;
use crate::games::dungeon::content::{ContentCode, Realm};
use crate::games::dungeon::floors::{Discovery, FloorMap, GRID_SIZE, RoomKind};
use crate::games::dungeon::frame::DungeonFrame;
use crate::games::dungeon::view::panels::PanelWriter;
use crate::term::{Look, Role, Screen};
use ratatui::style::Style;

const MAX_PING_SHOWN: u16 = 9999;
/// A longer round trip is shown in orange.
const MAX_GOOD_PING: u16 = 200;
/// On the large map: three cells for a room, and one for the door beside it.
const LARGE_ROOM_PITCH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Minimap {
    map: FloorMap,
    /// The party's place.
    here: u8,
    realm: ContentCode,
    depth: u8,
    floors: u8,
    /// The round trip in milliseconds, or 0 if it is not known.
    ping: u16,
    is_large: bool,
}

/// How a place is shown.
#[derive(Clone, Copy)]
enum MapMark {
    Unknown,
    /// A plain room that has been seen only through a door.
    Unvisited,
    Visited,
    /// The party, or a special room.
    Letter(&'static str, Role),
}

impl Minimap {
    pub fn new(frame: &DungeonFrame, seat: Seat, is_large: bool) -> Self {
        Self {
            map: frame.map,
            here: frame.room.place,
            realm: frame.room.realm,
            depth: frame.room.depth,
            floors: frame.status.floors,
            ping: frame.status.heroes[seat].ping,
            is_large,
        }
    }

    pub fn height(&self) -> u16 {
        // The large map has a row for doors between each two rows of rooms.
        let map_rows = if self.is_large {
            2 * GRID_SIZE - 1
        } else {
            GRID_SIZE
        };
        let name_and_borders = 3;
        map_rows as u16 + name_and_borders
    }

    pub fn draw(&self, screen: &mut Screen, look: &Look) {
        let mut writer = PanelWriter::new(screen, look);
        let realm = Realm::from_code(self.realm).map_or("", |realm| realm.name);
        writer.bold(realm, Role::Accent);
        writer.next_line();

        let title = format!(" Floor {}/{} ", u16::from(self.depth) + 1, self.floors);
        self.draw_border(&mut writer, ["╭", "╮"], &title, Role::Muted);

        for row in 0..GRID_SIZE {
            if self.is_large {
                self.draw_large_row(&mut writer, row, look);
            } else {
                self.draw_small_row(&mut writer, row, look);
            }
        }

        let ping = match self.ping {
            0 => String::new(),
            ping => format!(" ping {} ms ", ping.min(MAX_PING_SHOWN)),
        };
        let role = if self.ping > MAX_GOOD_PING {
            Role::Orange
        } else {
            Role::Muted
        };
        self.draw_border(&mut writer, ["╰", "╯"], &ping, role);
    }

    /// A line with `label` in it. Only the small map is boxed in, and so has `corners`.
    fn draw_border(&self, writer: &mut PanelWriter, corners: [&str; 2], label: &str, role: Role) {
        let [left, right] = if self.is_large { ["─"; 2] } else { corners };
        let right_margin = if self.is_large { 0 } else { 1 };
        writer.put(left, Role::Border);
        writer.put(label, role);
        let length = writer.columns_left().saturating_sub(1 + right_margin);
        writer.put(&"─".repeat(length), Role::Border);
        writer.put(right, Role::Border);
        writer.next_line();
    }

    fn knowledge(&self, place: usize) -> Discovery {
        match self.map.as_flattened().get(place) {
            Some(&(known, _)) => known,
            None => Discovery::Unknown,
        }
    }

    fn is_known(&self, place: usize) -> bool {
        self.knowledge(place) != Discovery::Unknown
    }

    /// A line for the door between `place` and the room to its left, if both are known.
    fn left_door(&self, place: usize) -> &'static str {
        let is_at_left_edge = place.is_multiple_of(GRID_SIZE);
        if !is_at_left_edge && self.is_known(place) && self.is_known(place - 1) {
            "─"
        } else {
            " "
        }
    }

    fn mark(&self, place: usize) -> MapMark {
        if place == usize::from(self.here) {
            return MapMark::Letter("@", Role::Cyan);
        }
        match self.map.as_flattened()[place] {
            (Discovery::Unknown, _) => MapMark::Unknown,
            (_, RoomKind::Boss) => MapMark::Letter("B", Role::Red),
            (_, RoomKind::Treasure) => MapMark::Letter("T", Role::Yellow),
            (_, RoomKind::Shop) => MapMark::Letter("$", Role::Green),
            (_, RoomKind::Altar) => MapMark::Letter("A", Role::Magenta),
            (_, RoomKind::Trial) => MapMark::Letter("!", Role::Orange),
            (_, RoomKind::Secret) => MapMark::Letter("?", Role::Blue),
            (Discovery::Glimpsed, _) => MapMark::Unvisited,
            (Discovery::Visited, _) => MapMark::Visited,
        }
    }

    fn draw_small_row(&self, writer: &mut PanelWriter, row: usize, look: &Look) {
        writer.put("│", Role::Border);
        for place in row * GRID_SIZE..(row + 1) * GRID_SIZE {
            writer.put(self.left_door(place), Role::Border);
            match self.mark(place) {
                MapMark::Unknown => writer.bold(" ", Role::Text),
                MapMark::Unvisited => writer.put("□", Role::Text),
                MapMark::Visited => writer.put("■", Role::Muted),
                MapMark::Letter(letter, role) if place == usize::from(self.here) => {
                    writer.styled(letter, look.on(role).bold());
                }
                MapMark::Letter(letter, role) => writer.bold(letter, role),
            }
        }
        writer.put(" │", Role::Border);
        writer.next_line();
    }

    /// A row of rooms, and below it a row for the doors that lead down from them.
    fn draw_large_row(&self, writer: &mut PanelWriter, row: usize, look: &Look) {
        let map_width = LARGE_ROOM_PITCH * GRID_SIZE - 1;
        let margin = writer.columns_left().saturating_sub(map_width) / 2;
        writer.x = margin as u16;
        for column in 0..GRID_SIZE {
            let place = row * GRID_SIZE + column;
            if column > 0 {
                writer.put(self.left_door(place), Role::Muted);
            }
            match self.mark(place) {
                MapMark::Unknown => writer.styled("   ", Style::new()),
                MapMark::Unvisited => writer.put("[ ]", Role::Text),
                MapMark::Visited => writer.put("███", Role::Border),
                MapMark::Letter(letter, role) if self.knowledge(place) == Discovery::Glimpsed => {
                    writer.bold(&format!("[{letter}]"), role);
                }
                MapMark::Letter(letter, role) => {
                    writer.styled(&format!(" {letter} "), look.on(role).bold());
                }
            }
        }
        writer.next_line();

        if row == GRID_SIZE - 1 {
            return;
        }
        for column in 0..GRID_SIZE {
            let place = row * GRID_SIZE + column;
            if self.is_known(place) && self.is_known(place + GRID_SIZE) {
                writer.x = (margin + LARGE_ROOM_PITCH * column + 1) as u16;
                writer.put("│", Role::Muted);
            }
        }
        writer.next_line();
    }
}
