//! Encodes the same dungeon frames with the arcade's painter and with ratatui's crossterm backend.
//!
//! The frames are the fights of whole runs that the bot plays, 30 a second. `cargo run --release --example encoder`

use anyhow::Context;
use ratatui::backend::Backend;
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui_crossterm::{CrosstermBackend, crossterm};
use ssh_arcade::game::{DealRequest, Game, Input, Offscreen, Seed};
use ssh_arcade::games::dungeon::{Dungeon, bot};
use ssh_arcade::term::{Depth, Glyphs, KeyEvent, Look, Painter, Screen};
use std::time::{Duration, Instant};

const RUNS: Seed = 4;
const FRAME_RATE: u64 = 30;
const WINDOWS: [(u16, u16, Depth); 4] = [
    (80, 24, Depth::Indexed),
    (80, 24, Depth::True),
    (80, 24, Depth::Basic),
    (160, 48, Depth::Indexed),
];

#[derive(Clone, Copy, Default)]
struct Cost {
    bytes: usize,
    time: Duration,
}

impl Cost {
    fn of(encode: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> std::io::Result<Self> {
        let mut bytes = Vec::with_capacity(1024);
        let began = Instant::now();
        encode(&mut bytes)?;
        Ok(Self {
            time: began.elapsed(),
            bytes: bytes.len(),
        })
    }
}

fn main() -> anyhow::Result<()> {
    crossterm::style::force_color_output(true);
    let level = Dungeon
        .about()
        .level("normal")
        .context("the dungeon has no such level")?;
    let record = |seed| {
        let order = DealRequest::solo(level, seed);
        bot::play(&order, bot::Style::Both)
            .map(|played| (order, played.presses))
            .map_err(anyhow::Error::msg)
    };
    let runs: Vec<_> = (0..RUNS).map(record).collect::<Result<_, _>>()?;
    println!("window  colours  frames  bytes  ratatui's  ratio   KB/s     µs  ratatui's");
    for (width, height, depth) in WINDOWS {
        let mut costs = Vec::new();
        for (order, presses) in &runs {
            costs.extend(fights(
                order,
                presses,
                Offscreen::new(width, height, Look::plain(depth, Glyphs::Unicode)),
            )?);
        }
        let frames = costs.len();
        let mean =
            |of: &dyn Fn(&[Cost; 2]) -> f64| costs.iter().map(of).sum::<f64>() / frames as f64;
        let [bytes, their_bytes] = [0, 1].map(|whose| mean(&|costs| costs[whose].bytes as f64));
        let [micros, their_micros] =
            [0, 1].map(|whose| mean(&|costs| 1e6 * costs[whose].time.as_secs_f64()));
        println!(
            "{:<7} {:<8} {frames:>6} {bytes:>6.0} {their_bytes:>10.0} {:>6.2} {:>6.1} {micros:>6.1} {their_micros:>10.1}",
            format!("{width}×{height}"),
            format!("{depth:?}"),
            bytes / their_bytes,
            bytes * FRAME_RATE as f64 / 1000.0,
        );
    }
    Ok(())
}

/// What each frame of a fight costs the painter, and ratatui.
fn fights(
    order: &DealRequest,
    presses: &[bot::Press],
    mut viewer: Offscreen,
) -> anyhow::Result<Vec<[Cost; 2]>> {
    let mut world = Dungeon.deal(order).map_err(anyhow::Error::msg)?;
    let mut presses = presses.iter().peekable();
    let mut costs = Vec::new();
    let mut painter = Painter::default();
    let mut shown = buffer(&Screen::new(viewer.size, viewer.look.blank()));
    for now in (0..).map(|frame| frame * 1000 / FRAME_RATE) {
        while let Some(press) = presses.next_if(|press| press.at <= now) {
            world.advance(press.at);
            world.input(press.seat, Input::Key(KeyEvent::press(press.key)), press.at);
        }
        if presses.peek().is_none() {
            break;
        }
        world.advance(now);
        let mut screen = viewer.draw(&*world, now);
        let wanted = buffer(&screen);
        let ours = Cost::of(|out| {
            painter.paint(&mut screen, out);
            Ok(())
        })?;
        // Unlike ratatui's `Terminal`, this sends nothing for an unchanged frame, and never hides the cursor again.
        let theirs = Cost::of(|out| match shown.diff(&wanted) {
            changes if changes.is_empty() => Ok(()),
            changes => CrosstermBackend::new(out).draw(changes.into_iter()),
        })?;
        costs.extend(world.in_danger().then_some([ours, theirs]));
        shown = wanted;
    }
    Ok(costs)
}

fn buffer(screen: &Screen) -> Buffer {
    let mut buffer = Buffer::empty(screen.area());
    for at in screen.area().positions() {
        let cell = screen.get(at.x, at.y);
        let style = Style::new()
            .fg(cell.fg().into())
            .bg(cell.bg().into())
            .add_modifier(cell.modifier());
        buffer[at].set_char(cell.char()).set_style(style);
    }
    buffer
}
