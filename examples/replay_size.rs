//! What the bot's `normal` dungeon runs cost to keep and to show. `cargo run --release --example replay_size`

use anyhow::Context;
use ssh_arcade::game::film::FilmWriter;
use ssh_arcade::game::{DealRequest, Game, Millis, Offscreen, World};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, BotRun, FightingStyle};
use ssh_arcade::term::{Depth, Glyphs, Look, Painter, Screen};
use std::time::{Duration, Instant};

const SEEDS: u64 = 24;
const FRAME_RATE: u64 = 30;
const TEN_MINUTES: Millis = 600_000;
/// Width, height and colours.
const WINDOWS: [(u16, u16, Depth); 3] = [
    (80, 24, Depth::Indexed),
    (80, 24, Depth::True),
    (150, 48, Depth::True),
];

/// A run of the bot's, with the request that deals its world.
struct SampleRun {
    request: DealRequest,
    run: BotRun,
}

/// What the frames of one fight took to draw and to encode.
#[derive(Default)]
struct FightCost {
    frames: u64,
    bytes: u64,
    time: Duration,
}

impl FightCost {
    fn kilobytes_a_second(&self) -> f64 {
        (self.bytes * FRAME_RATE) as f64 / self.frames as f64 / 1000.0
    }
}

impl SampleRun {
    /// The seeds take turns at the heroes.
    fn play(seed: u64) -> anyhow::Result<Self> {
        let level = Dungeon
            .spec()
            .level("normal")
            .context("the dungeon has no such level")?;
        let hero = level.heroes[seed as usize % level.heroes.len()].name;
        let request = DealRequest {
            party: vec![hero],
            ..DealRequest::solo(level, seed)
        };
        let run = bot::play(&request, FightingStyle::Both).map_err(anyhow::Error::msg)?;
        Ok(Self { request, run })
    }

    /// Plays the run again, and calls `on_frame` at each of these times.
    fn replay(
        &self,
        times: impl Iterator<Item = Millis>,
        mut on_frame: impl FnMut(&dyn World, Millis),
    ) -> anyhow::Result<()> {
        let mut world = Dungeon.deal(&self.request).map_err(anyhow::Error::msg)?;
        let mut inputs = self.run.inputs.iter().peekable();
        for now in times.take_while(|&now| now < self.run.length) {
            while let Some(sent) = inputs.next_if(|sent| sent.at <= now) {
                world.advance(sent.at);
                world.input(sent.seat, sent.input, sent.at);
            }
            world.advance(now);
            on_frame(&*world, now);
        }
        Ok(())
    }

    fn film_kilobytes_per_ten_minutes(&self) -> anyhow::Result<u64> {
        let Some(film_step) = Dungeon.spec().pace.film_step else {
            anyhow::bail!("the dungeon is real-time")
        };
        let mut film = FilmWriter::default();
        let mut frame = Vec::new();
        self.replay((0..).step_by(film_step as usize), |world, now| {
            frame.clear();
            world.write_frame(&mut frame);
            film.push(now, &frame);
        })?;
        let bytes = film.finish()?.len() as u64;
        Ok(bytes * TEN_MINUTES / self.run.length / 1000)
    }

    /// For each fight that lasts more than a second.
    fn fight_costs(&self, viewer: &mut Offscreen) -> anyhow::Result<Vec<FightCost>> {
        let size = viewer.size;
        let blank = viewer.look.blank();
        let mut painter = Painter::default();
        // Like a session, this draws on one screen again and again.
        let mut screen = Screen::default();
        let mut output = Vec::new();
        let mut costs = Vec::new();
        let mut current = FightCost::default();

        let frame_times = (0..).map(|frame| frame * 1000 / FRAME_RATE);
        self.replay(frame_times, |world, now| {
            output.clear();
            viewer.show(now, &[], |scene, _| {
                let began = Instant::now();
                screen.reset(size, blank);
                world.draw(scene, &mut screen);
                painter.paint(&mut screen, &mut output);
                current.time += began.elapsed();
            });
            current.frames += 1;
            current.bytes += output.len() as u64;

            if !world.in_danger() {
                let finished = std::mem::take(&mut current);
                if finished.frames > FRAME_RATE {
                    costs.push(finished);
                }
            }
        })?;
        Ok(costs)
    }
}

fn print_film_sizes(samples: &[SampleRun]) -> anyhow::Result<()> {
    let mut sizes = Vec::new();
    for sample in samples {
        sizes.push(sample.film_kilobytes_per_ten_minutes()?);
    }
    sizes.sort_unstable();
    let median = sizes[sizes.len() / 2];
    let max = sizes[sizes.len() - 1];
    println!("Ten minutes of replay: median {median} KB, most {max} KB");
    Ok(())
}

fn print_window_row(
    samples: &[SampleRun],
    width: u16,
    height: u16,
    depth: Depth,
) -> anyhow::Result<()> {
    let mut viewer = Offscreen::new(width, height, Look::plain(depth, Glyphs::Unicode));
    let mut costs = Vec::new();
    for sample in samples {
        costs.extend(sample.fight_costs(&mut viewer)?);
    }

    let mut rates: Vec<f64> = costs.iter().map(FightCost::kilobytes_a_second).collect();
    rates.sort_by(f64::total_cmp);
    let percentile = |percent: usize| rates[(rates.len() - 1) * percent / 100];
    let total = FightCost {
        frames: costs.iter().map(|cost| cost.frames).sum(),
        bytes: costs.iter().map(|cost| cost.bytes).sum(),
        time: costs.iter().map(|cost| cost.time).sum(),
    };
    println!(
        "| {width}×{height} | {depth:?} | {} | {:.1} | {:.1} | {:.1} | {:.1} | {} |",
        costs.len(),
        total.kilobytes_a_second(),
        percentile(50),
        percentile(99),
        percentile(100),
        total.time.as_micros() as u64 / total.frames,
    );
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let samples = (0..SEEDS)
        .map(SampleRun::play)
        .collect::<anyhow::Result<Vec<_>>>()?;
    print_film_sizes(&samples)?;

    println!(
        "| Window | Colours | Fights | Mean KB/s | Median | 99th percentile | Most | µs a frame |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (width, height, depth) in WINDOWS {
        print_window_row(&samples, width, height, depth)?;
    }
    Ok(())
}
