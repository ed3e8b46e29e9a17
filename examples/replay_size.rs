//! Films the bot's `normal` dungeon runs, and gives their size. `cargo run --release --example replay_size`

use anyhow::{Context, bail};
use ssh_arcade::game::film::FilmWriter;
use ssh_arcade::game::{Game, Input, Order, Pace};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Style};
use ssh_arcade::term::KeyEvent;

const SEEDS: u64 = 25;

/// In KB for ten minutes.
fn size(order: &Order) -> anyhow::Result<u64> {
    let Pace::RealTime { film_step } = Dungeon.about().pace else { bail!("the dungeon is real-time") };
    let played = bot::play(order, Style::Both).map_err(anyhow::Error::msg)?;
    let mut presses = played.presses.iter().peekable();
    let mut world = Dungeon.deal(order).map_err(anyhow::Error::msg)?;
    let (mut camera, mut sight, mut now) = (FilmWriter::default(), Vec::new(), 0);
    while presses.peek().is_some() {
        while let Some(press) = presses.next_if(|press| press.at <= now) {
            world.advance(press.at);
            world.input(press.seat, Input::Key(KeyEvent::press(press.key)), press.at);
        }
        world.advance(now);
        sight.clear();
        world.write_frame(&mut sight);
        camera.push(now, &sight);
        now += film_step;
    }
    Ok(camera.finish()?.len() as u64 * 600 / now)
}

fn main() -> anyhow::Result<()> {
    let level = Dungeon.about().level("normal").context("the dungeon has no such level")?;
    let mut sizes = (0..SEEDS).map(|seed| size(&Order::solo(level, seed))).collect::<Result<Vec<_>, _>>()?;
    sizes.sort_unstable();
    println!("KB for ten minutes: median {}, most {}", sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    Ok(())
}
