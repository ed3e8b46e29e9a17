//! A part of the screen that is drawn again only when what it shows has changed.

use super::{Look, Picture, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Caches a picture under a key of type `K`, which must hold all that the picture depends on.
#[derive(Debug)]
pub struct Panel<K> {
    cached: Option<CachedPicture<K>>,
}

#[derive(Debug)]
struct CachedPicture<K> {
    key: K,
    look: Look,
    picture: Picture,
}

impl<K> Default for Panel<K> {
    fn default() -> Self {
        Self { cached: None }
    }
}

impl<K: PartialEq> Panel<K> {
    /// Shows the cached picture in `area`. If the key, the look or the size has changed, `draw` first
    /// makes a new one, on a blank screen of the size of `area`.
    pub fn draw_cells(
        &mut self,
        screen: &mut Screen,
        area: Rect,
        look: &Look,
        key: K,
        draw: impl FnOnce(&K, &mut Screen),
    ) {
        if let Some(cached) = &self.cached
            && cached.key == key
            && cached.look == *look
            && cached.picture.size == area.as_size()
        {
            screen.stamp(area.as_position(), &cached.picture);
            return;
        }

        let mut offscreen = Screen::new(area.as_size(), look.blank());
        draw(&key, &mut offscreen);
        let picture = offscreen.picture();
        screen.stamp(area.as_position(), &picture);
        self.cached = Some(CachedPicture {
            key,
            look: *look,
            picture,
        });
    }

    /// Like [`Panel::draw_cells`], for drawing with ratatui's widgets.
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        area: Rect,
        look: &Look,
        key: K,
        draw: impl FnOnce(&K, Rect, &mut Buffer),
    ) {
        self.draw_cells(screen, area, look, key, |key, offscreen| {
            offscreen.widgets(offscreen.area(), look, |area, buffer| {
                draw(key, area, buffer);
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ratatui::layout::Size;
    use ratatui::widgets::Widget;

    #[test]
    fn a_panel_is_drawn_only_when_it_changes() {
        let look = Look::default();
        let mut screen = Screen::new(Size::new(4, 1), look.blank());
        let mut panel = Panel::default();
        let mut drawn = 0;
        for number in [1, 1, 2, 2] {
            panel.draw(
                &mut screen,
                Rect::new(1, 0, 2, 1),
                &look,
                number,
                |number, area, buffer| {
                    drawn += 1;
                    number.to_string().render(area, buffer);
                },
            );
        }
        assert_eq!((drawn, screen.to_string().as_str()), (2, " 2\n"));
    }
}
