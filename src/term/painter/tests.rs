//! Checks the painter's bytes against a terminal emulator.

use super::*;
use crate::term::{Cell, Ink, Look};
use proptest::collection::vec;
use proptest::prelude::*;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use ratatui::widgets::Widget;

const SIZE: Size = Size::new(14, 5);

fn color() -> impl Strategy<Value = Color> {
    use Color::*;
    prop::sample::select(vec![
        Reset,
        Black,
        Red,
        White,
        DarkGray,
        Indexed(16),
        Indexed(234),
        Rgb(0, 128, 255),
    ])
}

/// A column, a row, and some styled text to draw there.
fn placed_span() -> impl Strategy<Value = (u16, u16, Span<'static>)> {
    let modifiers = [
        Modifier::BOLD,
        Modifier::DIM,
        Modifier::UNDERLINED,
        Modifier::REVERSED,
        Modifier::BOLD | Modifier::REVERSED,
    ];
    let modifier =
        prop_oneof![3 => Just(Modifier::empty()), 1 => prop::sample::select(modifiers.to_vec())];
    (
        0..SIZE.width,
        0..SIZE.height,
        "[ a▄─界]{1,6}",
        color(),
        color(),
        modifier,
    )
        .prop_map(|(x, y, text, fg, bg, modifier)| {
            (
                x,
                y,
                Span::styled(text, Style::new().fg(fg).bg(bg).add_modifier(modifier)),
            )
        })
}

fn from_emulator(cell: &vt100::Cell) -> Cell {
    if cell.is_wide_continuation() {
        return Cell::WIDE_TAIL;
    }
    let ink = |color| match color {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(0) => Color::Black,
        vt100::Color::Idx(1) => Color::Red,
        vt100::Color::Idx(8) => Color::DarkGray,
        vt100::Color::Idx(15) => Color::White,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
    };
    let mut modifier = Modifier::empty();
    modifier.set(Modifier::BOLD, cell.bold());
    modifier.set(Modifier::DIM, cell.dim());
    modifier.set(Modifier::UNDERLINED, cell.underline());
    modifier.set(Modifier::REVERSED, cell.inverse());
    let char = cell.contents().chars().next().unwrap_or(' ');
    Cell::styled(
        char,
        ink(cell.fgcolor()).into(),
        ink(cell.bgcolor()).into(),
        modifier,
    )
}

#[test]
fn wiping_a_block_also_wipes_what_it_spilled() {
    let blank = Cell::blank(Ink::DEFAULT);
    for (char, wiped) in [('a', 1), ('▄', 2), ('▀', 2), ('█', 2), ('▐', 2)] {
        let mut painter = Painter::default();
        let mut screen = Screen::new(SIZE, blank);
        let mut bytes = Vec::new();
        screen.put(3, 1, Cell::new(char, Ink::DEFAULT, Ink::DEFAULT));
        painter.paint(&mut screen, &mut Vec::new());
        painter.paint(&mut Screen::new(SIZE, blank), &mut bytes);
        assert_eq!(
            bytes.iter().filter(|&&byte| byte == b' ').count(),
            wiped,
            "{char}"
        );
    }
}

#[test]
fn the_linux_console_gets_the_colours_that_were_meant() {
    let mut screen = Screen::new(Size::new(4, 1), Cell::blank(Ink::DEFAULT));
    let mut bytes = Vec::new();
    let [bright, dark] = [Color::LightRed, Color::Blue].map(Ink::from);
    let cells = [
        Cell::new('a', bright, dark),
        Cell::new('b', dark, Ink::DEFAULT),
        Cell::halves(bright, dark),
        Cell::blank(bright),
    ];
    for (x, cell) in (0..).zip(cells) {
        screen.put(x, 0, cell);
    }
    screen.set_cursor(Position::new(1, 0));
    Painter::for_console().paint(&mut screen, &mut bytes);
    let expected = "\x1b[m\x1b[2J\x1b[1H\x1b[91;44ma\x1b[0;34mb\x1b[91;44m▀\x1b[101m█\x1b[1;2H";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_terminal_always_shows_the_intended_screen(
        frames in vec((vec((placed_span(), any::<bool>()), 0..12), 0..10u8), 1..10),
    ) {
        let look = Look::default();
        let mut terminal = vt100::Parser::new(SIZE.height.try_into().unwrap(), SIZE.width.try_into().unwrap(), 0);
        let mut painter = Painter::default();
        let mut fill = look.blank();
        let mut layers = Vec::new();
        let mut screen = Screen::default();
        for (new_spans, disturbance) in frames {
            match disturbance {
                0 => layers.clear(),
                1 => painter.invalidate(),
                2 => fill = Cell::blank(Color::Red.into()),
                3 => layers.reverse(),
                4 => layers.truncate(layers.len() / 2),
                _ => {}
            }
            for ((x, y, span), is_picture) in new_spans {
                let area = Rect::new(x, y, span.width() as u16, 1);
                let mut offscreen = Screen::new(area.as_size(), fill);
                offscreen.widgets(offscreen.area(), &look, |area, buffer| span.clone().render(area, buffer));
                layers.push((area, span, is_picture.then(|| offscreen.picture())));
            }

            screen.reset(SIZE, fill);
            let mut bytes = Vec::new();
            for (area, span, picture) in &layers {
                match picture {
                    Some(picture) => screen.stamp(area.as_position(), picture),
                    None => screen.widgets(*area, &look, |area, buffer| span.render(area, buffer)),
                }
            }
            painter.paint(&mut screen, &mut bytes);
            terminal.process(&crate::term::for_vt100(&bytes));
            for at in screen.area().positions() {
                let shown = from_emulator(terminal.screen().cell(at.y, at.x).unwrap());
                prop_assert_eq!(shown, screen.get(at.x, at.y), "at {}", at);
            }
            bytes.clear();
            painter.paint(&mut screen, &mut bytes);
            prop_assert!(bytes.is_empty(), "a still screen costs nothing");
        }
    }
}
