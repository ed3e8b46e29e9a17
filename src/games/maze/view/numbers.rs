//! Draws each row's and column's distance from the hero, which is the count to type, like Vim's `relativenumber`.

use super::camera::Viewport;
use super::canvas::MazeCanvas;
use crate::games::maze::grid::{Dir, Pos};
use crate::term::Role;
use ratatui::style::Style;

impl MazeCanvas<'_> {
    /// A number is bright if the hero can go that far in a straight line. `has_rooms` is true of the odd rows and
    /// columns, where all turns are.
    fn number_style(&self, hero: Pos, dir: Dir, distance: u16, has_rooms: bool) -> Style {
        if distance == 0 {
            return self.look.fg(Role::Accent).bold();
        }
        let is_in_reach = hero
            .ray(dir)
            .take(distance.into())
            .all(|pos| self.tiles.is_floor(pos));
        if is_in_reach {
            self.look.fg(Role::Text).bold()
        } else if has_rooms {
            self.look.fg(Role::Muted)
        } else {
            self.look.fg(Role::Border)
        }
    }

    pub fn row_numbers(&mut self, hero: Pos) {
        let Viewport { corner, rows, .. } = self.viewport;
        for row in corner.y..corner.y + rows {
            let Some((x, y)) = self.cell(Pos::new(corner.x, row)) else {
                continue;
            };
            let distance = row.abs_diff(hero.y);
            let dir = if row < hero.y { Dir::Up } else { Dir::Down };
            let style = self.number_style(hero, dir, distance, row % 2 == 1);
            let text = format!("{distance:>2}");
            self.screen
                .overprint(x.saturating_sub(3), y, &text, style, self.look);
        }
    }

    pub fn column_numbers(&mut self, hero: Pos) {
        let Viewport { corner, cols, .. } = self.viewport;
        for col in corner.x..corner.x + cols {
            let Some((mut x, y)) = self.cell(Pos::new(col, corner.y)) else {
                continue;
            };
            let distance = col.abs_diff(hero.x);
            let has_rooms = col % 2 == 1;
            // Numbers of two digits would run together, so only the columns of rooms get them.
            let is_long = distance >= 10;
            if is_long && !has_rooms && self.zoom == 1 {
                continue;
            }

            let dir = if col < hero.x { Dir::Left } else { Dir::Right };
            let style = self.number_style(hero, dir, distance, has_rooms);
            let text = distance.to_string();
            // A long number grows away from the hero, but stays on the screen.
            if is_long && dir == Dir::Left {
                x = x.saturating_sub(1);
            }
            let max_x = self.screen.size().width.saturating_sub(text.len() as u16);
            self.screen
                .overprint(x.min(max_x), y.saturating_sub(1), &text, style, self.look);
        }
    }

    /// Where there is no line for column numbers, they stand in the hero's corridor, at each way out of it.
    pub fn numbers_at_turns(&mut self, hero: Pos) {
        let tiles = self.tiles;
        let style = self.look.fg(Role::Text).bold();
        for dir in [Dir::Left, Dir::Right] {
            for (distance, pos) in (1..).zip(tiles.floor_ray(hero, dir)) {
                let is_turn =
                    tiles.is_floor(pos.step(Dir::Up)) || tiles.is_floor(pos.step(Dir::Down));
                if is_turn && let Some((x, y)) = self.cell(pos) {
                    self.screen
                        .overprint(x, y, &distance.to_string(), style, self.look);
                }
            }
        }
    }
}
