//! Measures what a dungeon frame costs in time and bytes, and how large a replay is.
//!
//! Many runs are stepped in turn, as on a busy server, so each frame starts with cold caches.
//! `cargo run --release --example dungeon_speed`

use ratatui::layout::{Rect, Size};
use ssh_arcade::game::film::Camera;
use ssh_arcade::game::{Cache, Game, Input, Millis, Order, Pace, Prefs, Scene, World};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Press, Style};
use ssh_arcade::term::{KeyEvent, Look, Painter, Screen};
use std::time::{Duration, Instant};

const PLAYERS: usize = 1000;
const SEEDS: u64 = 25;
const FRAMES: u64 = 900;
/// A frame that took longer than this was interrupted by another process.
const INTERRUPTED: Duration = Duration::from_millis(1);
const WINDOW: Size = Size::new(80, 24);

/// A run that follows the bot's recorded keys.
struct Rerun<'a> {
    world: Box<dyn World>,
    presses: &'a [Press],
}

impl<'a> Rerun<'a> {
    fn new((order, presses): &'a (Order, Vec<Press>)) -> Self {
        Self { world: Dungeon.deal(order).expect("the bot has played this order"), presses }
    }

    fn advance(&mut self, now: Millis) {
        while let Some((press, rest)) = self.presses.split_first().filter(|(press, _)| press.at <= now) {
            self.world.advance(press.at);
            self.world.input(press.seat, Input::Key(KeyEvent::press(press.key)), press.at);
            self.presses = rest;
        }
        self.world.advance(now);
    }
}

fn main() -> anyhow::Result<()> {
    let level = Dungeon.about().level("normal").expect("the dungeon has this level");
    let record = |seed| {
        let order = Order::solo(level, seed);
        bot::play(&order, Style::Both).map(|played| (order, played.presses)).map_err(anyhow::Error::msg)
    };
    let records: Vec<_> = (0..SEEDS).map(record).collect::<Result<_, _>>()?;
    frames(&records);
    films(&records)
}

fn frames(records: &[(Order, Vec<Press>)]) {
    let (look, prefs, mut screen, mut bytes) = (Look::default(), Prefs::new(), Screen::default(), Vec::new());
    let join = |index: usize| {
        let mut run = Rerun::new(&records[index % records.len()]);
        let start = run.presses.last().map_or(0, |last| last.at) * index as u64 / PLAYERS as u64;
        run.advance(start);
        (run, start, Cache::default(), Painter::default())
    };
    let before = resident_kib();
    let mut players: Vec<_> = (0..PLAYERS).map(join).collect();
    let (mut spent, mut fights, mut sent, mut interrupted) = ([Duration::ZERO; 3], 0, 0, 0);
    for frame in 0..=FRAMES {
        for (run, start, cache, painter) in &mut players {
            let now = *start + frame * 1000 / 30;
            screen.reset(WINDOW, look.blank());
            bytes.clear();
            let area = Rect::new(0, 0, WINDOW.width, WINDOW.height - 1);
            let (look, prefs) = (&look, &prefs);
            let mut scene =
                Scene { area, look, prefs, now, seat: 0, playing: true, names: &[], rivals: &[], cache };
            let began = Instant::now();
            run.advance(now);
            let stepped = Instant::now();
            run.world.draw(&mut scene, &mut screen);
            let drawn = Instant::now();
            painter.paint(&mut screen, &mut bytes);
            let took = [stepped - began, drawn - stepped, drawn.elapsed()];
            if began.elapsed() > INTERRUPTED {
                interrupted += 1;
            } else if frame > 0 && run.world.in_danger() {
                spent.iter_mut().zip(took).for_each(|(spent, took)| *spent += took);
                (fights, sent) = (fights + 1, sent + bytes.len() as u32);
            }
        }
    }
    if let Some((before, after)) = before.zip(resident_kib()) {
        println!(
            "{} KiB a player: the world, its drawn parts and the painter's screen",
            (after - before) / PLAYERS
        );
    }
    println!("{interrupted} frames of over {INTERRUPTED:?} are left out");
    let [rules, draw, paint] = spent.map(|spent| spent / fights);
    println!(
        "{fights} frames of fighting: rules {rules:?}, draw {draw:?}, paint {paint:?}, {} bytes",
        sent / fights
    );
}

/// Only Linux tells.
fn resident_kib() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?.parse().ok()
}

fn films(records: &[(Order, Vec<Press>)]) -> anyhow::Result<()> {
    let Pace::RealTime { film_step } = Dungeon.about().pace else {
        anyhow::bail!("the dungeon is real-time")
    };
    let mut sizes = Vec::new();
    for record in records {
        let (mut run, mut camera, mut sight, mut now) =
            (Rerun::new(record), Camera::default(), Vec::new(), 0);
        while !run.presses.is_empty() {
            run.advance(now);
            sight.clear();
            run.world.sight(&mut sight);
            camera.shoot(now, &sight);
            now += film_step;
        }
        sizes.push(camera.finish()?.len() as u64 * 600 / now);
    }
    sizes.sort_unstable();
    println!("replay KB for ten minutes: median {}, most {}", sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    Ok(())
}
