//! A part of the screen that is drawn again only when what it shows has changed.

use super::{Look, Picture, Screen};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// `K` is what it shows.
#[derive(Debug)]
pub struct Panel<K>(Option<(K, Look, Picture)>);

impl<K> Default for Panel<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> Panel<K> {
    /// `draw` gets a blank screen of the size of `area`.
    pub fn draw_cells(
        &mut self,
        screen: &mut Screen,
        area: Rect,
        look: &Look,
        shows: K,
        draw: impl FnOnce(&K, &mut Screen),
    ) {
        self.0
            .take_if(|old| old.0 != shows || old.1 != *look || old.2.size != area.as_size());
        let (.., picture) = self.0.get_or_insert_with(|| {
            let mut own = Screen::new(area.as_size(), look.blank());
            draw(&shows, &mut own);
            (shows, *look, own.picture())
        });
        screen.stamp(area.as_position(), picture);
    }

    /// The same for ratatui's widgets.
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        area: Rect,
        look: &Look,
        shows: K,
        draw: impl FnOnce(&K, Rect, &mut Buffer),
    ) {
        self.draw_cells(screen, area, look, shows, |shows, own| {
            own.widgets(own.area(), look, |area, buffer| draw(shows, area, buffer));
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
