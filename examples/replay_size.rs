//! What the bot's `normal` dungeon runs cost to keep and to show. `cargo run --release --example replay_size`

use anyhow::Context;
use ssh_arcade::game::film::FilmWriter;
use ssh_arcade::game::{DealRequest, Game, Millis, Offscreen, Pace, World};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Played, Style};
use ssh_arcade::term::{Depth, Glyphs, Look, Painter, Screen};
use std::time::{Duration, Instant};

const SEEDS: u64 = 24;
const FRAME_RATE: u64 = 30;
const WINDOWS: [(u16, u16, Depth); 3] = [
    (80, 24, Depth::Indexed),
    (80, 24, Depth::True),
    (150, 48, Depth::True),
];

/// Plays the run again, and stops to `see` it at each of these times.
fn replay(
    (order, played): &(DealRequest, Played),
    times: impl Iterator<Item = Millis>,
    mut see: impl FnMut(&dyn World, Millis),
) -> anyhow::Result<()> {
    let mut world = Dungeon.deal(order).map_err(anyhow::Error::msg)?;
    let mut inputs = played.inputs.iter().peekable();
    for now in times.take_while(|&now| now < played.length) {
        while let Some(&(at, seat, input)) = inputs.next_if(|input| input.0 <= now) {
            world.advance(at);
            world.input(seat, input, at);
        }
        world.advance(now);
        see(&*world, now);
    }
    Ok(())
}

/// In KB for ten minutes.
fn film_size(run: &(DealRequest, Played)) -> anyhow::Result<u64> {
    let Pace::RealTime { film_step } = Dungeon.about().pace else {
        anyhow::bail!("the dungeon is real-time")
    };
    let mut film = FilmWriter::default();
    let mut frame = Vec::new();
    replay(run, (0..).step_by(film_step as usize), |world, now| {
        frame.clear();
        world.write_frame(&mut frame);
        film.push(now, &frame);
    })?;
    Ok(film.finish()?.len() as u64 * 600 / run.1.length)
}

/// What the frames of one fight took to draw and to encode.
#[derive(Default)]
struct Fight {
    frames: u64,
    bytes: u64,
    time: Duration,
}

fn fights(run: &(DealRequest, Played), viewer: &mut Offscreen) -> anyhow::Result<Vec<Fight>> {
    let mut painter = Painter::default();
    let mut screen = Screen::default();
    let mut out = Vec::new();
    let mut fights = Vec::new();
    let mut fight = Fight::default();
    let size = viewer.size;
    let blank = viewer.look.blank();
    replay(
        run,
        (0..).map(|frame| frame * 1000 / FRAME_RATE),
        |world, now| {
            out.clear();
            // Like a session, this draws on one screen again and again.
            viewer.show(now, &[], |scene, _| {
                let began = Instant::now();
                screen.reset(size, blank);
                world.draw(scene, &mut screen);
                painter.paint(&mut screen, &mut out);
                fight.time += began.elapsed();
            });
            fight.frames = fight.frames + 1;
            fight.bytes = fight.bytes + out.len() as u64;
            if !world.in_danger() {
                fights.extend(
                    Some(std::mem::take(&mut fight)).filter(|fight| fight.frames > FRAME_RATE),
                );
            }
        },
    )?;
    Ok(fights)
}

fn main() -> anyhow::Result<()> {
    let level = Dungeon
        .about()
        .level("normal")
        .context("the dungeon has no such level")?;
    let play = |seed: u64| {
        let hero = level.heroes[seed as usize % level.heroes.len()].name;
        let order = DealRequest {
            party: vec![hero],
            ..DealRequest::solo(level, seed)
        };
        bot::play(&order, Style::Both)
            .map(|played| (order, played))
            .map_err(anyhow::Error::msg)
    };
    let runs = (0..SEEDS).map(play).collect::<Result<Vec<_>, _>>()?;
    let mut sizes = runs.iter().map(film_size).collect::<Result<Vec<_>, _>>()?;
    sizes.sort_unstable();
    println!(
        "Ten minutes of replay: median {} KB, most {} KB",
        sizes[sizes.len() / 2],
        sizes[sizes.len() - 1]
    );

    println!(
        "| Window | Colours | Fights | Mean KB/s | Median | 99th percentile | Most | µs a frame |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (width, height, depth) in WINDOWS {
        let mut viewer = Offscreen::new(width, height, Look::plain(depth, Glyphs::Unicode));
        let mut all = Vec::new();
        for run in &runs {
            all.extend(fights(run, &mut viewer)?);
        }
        let rate = |bytes: u64, frames: u64| (bytes * FRAME_RATE) as f64 / frames as f64 / 1000.0;
        let mut rates: Vec<f64> = all
            .iter()
            .map(|fight| rate(fight.bytes, fight.frames))
            .collect();
        rates.sort_by(f64::total_cmp);
        let [median, high, most] =
            [50, 99, 100].map(|percent| rates[(rates.len() - 1) * percent / 100]);
        let frames = all.iter().map(|fight| fight.frames).sum();
        let mean = rate(all.iter().map(|fight| fight.bytes).sum(), frames);
        let micros = all
            .iter()
            .map(|fight| fight.time)
            .sum::<Duration>()
            .as_micros() as u64
            / frames;
        println!(
            "| {width}×{height} | {depth:?} | {} | {mean:.1} | {median:.1} | {high:.1} | {most:.1} | {micros} |",
            all.len()
        );
    }
    Ok(())
}
