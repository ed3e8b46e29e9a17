//! Encodes the same dungeon frames with the arcade's painter and with ratatui's crossterm backend.
//!
//! The frames are the fights of whole runs that the bot plays, 30 a second. `cargo run --release --features ratatui-crossterm --example encoder`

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

/// What it took to encode one frame.
#[derive(Clone, Copy)]
struct Cost {
    bytes: usize,
    time: Duration,
}

impl Cost {
    fn measure(encode: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> std::io::Result<Self> {
        let mut bytes = Vec::with_capacity(1024);
        let began = Instant::now();
        encode(&mut bytes)?;
        Ok(Self {
            time: began.elapsed(),
            bytes: bytes.len(),
        })
    }
}

struct FrameCosts {
    painter: Cost,
    ratatui: Cost,
}

fn mean(frames: &[FrameCosts], value: impl Fn(&FrameCosts) -> f64) -> f64 {
    frames.iter().map(value).sum::<f64>() / frames.len() as f64
}

fn main() -> anyhow::Result<()> {
    crossterm::style::force_color_output(true);
    let level = Dungeon
        .spec()
        .level("normal")
        .context("the dungeon has no such level")?;
    let mut runs = Vec::new();
    for seed in 0..RUNS {
        let request = DealRequest::solo(level, seed);
        let played = bot::play(&request, bot::FightingStyle::Both).map_err(anyhow::Error::msg)?;
        runs.push((request, played.presses));
    }

    println!("window  colours  frames  bytes  ratatui's  ratio   KB/s     µs  ratatui's");
    for (width, height, depth) in WINDOWS {
        let mut costs = Vec::new();
        for (request, presses) in &runs {
            let viewer = Offscreen::new(width, height, Look::plain(depth, Glyphs::Unicode));
            costs.extend(measure_fights(request, presses, viewer)?);
        }
        let frames = costs.len();
        let bytes = mean(&costs, |frame| frame.painter.bytes as f64);
        let their_bytes = mean(&costs, |frame| frame.ratatui.bytes as f64);
        let micros = mean(&costs, |frame| 1e6 * frame.painter.time.as_secs_f64());
        let their_micros = mean(&costs, |frame| 1e6 * frame.ratatui.time.as_secs_f64());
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
fn measure_fights(
    request: &DealRequest,
    presses: &[bot::Press],
    mut viewer: Offscreen,
) -> anyhow::Result<Vec<FrameCosts>> {
    let mut world = Dungeon.deal(request).map_err(anyhow::Error::msg)?;
    let mut presses = presses.iter().peekable();
    let mut costs = Vec::new();
    let mut painter = Painter::default();
    let mut shown = to_ratatui_buffer(&Screen::new(viewer.size, viewer.look.blank()));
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
        let wanted = to_ratatui_buffer(&screen);
        let ours = Cost::measure(|out| {
            painter.paint(&mut screen, out);
            Ok(())
        })?;
        // Unlike ratatui's `Terminal`, this sends nothing for an unchanged frame, and never hides the cursor again.
        let theirs = Cost::measure(|out| {
            let changes = shown.diff(&wanted);
            if changes.is_empty() {
                return Ok(());
            }
            CrosstermBackend::new(out).draw(changes.into_iter())
        })?;
        if world.in_danger() {
            costs.push(FrameCosts {
                painter: ours,
                ratatui: theirs,
            });
        }
        shown = wanted;
    }
    Ok(costs)
}

fn to_ratatui_buffer(screen: &Screen) -> Buffer {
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
