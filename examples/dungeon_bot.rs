//! Lets the bot play the dungeon, and prints its win rates, run lengths and causes of death as Markdown.
//!
//! `cargo run --release --example dungeon_bot -- [SEEDS] [HEROES]`

use ssh_arcade::game::{Game, Order, Outcome, clock_text};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Played, Style};
use std::collections::BTreeMap;

fn main() -> anyhow::Result<()> {
    let argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u64>());
    let (seeds, heroes) = (argument(1, 200)?, argument(2, 1)? as usize);
    println!("| Level | Bot | Won | Stuck | Median win | Median loss | Health lost a minute | Most deaths |");
    println!("|---|---|---|---|---|---|---|---|");
    for level in Dungeon.about().levels {
        for style in [Style::Both, Style::Pistol, Style::Knife, Style::StandStill, Style::Alert] {
            let play =
                |seed| bot::play(&Order { party: vec![""; heroes], ..Order::solo(level, seed) }, style);
            let runs: Vec<Played> =
                (0..seeds).map(play).collect::<Result<_, _>>().map_err(anyhow::Error::msg)?;
            let minutes = runs.iter().map(|run| run.tally.time as f64 / 60_000.0).sum::<f64>();
            let ended = |outcome| runs.iter().filter(move |run| run.outcome == outcome);
            let median = |outcome| {
                let mut times: Vec<_> = ended(Some(outcome)).map(|run| run.tally.time).collect();
                times.sort_unstable();
                times.get(times.len() / 2).map_or("–".to_owned(), |&time| clock_text(time))
            };
            println!(
                "| {} | {style:?} | {:.1}% | {} | {} | {} | {:.1} | {} |",
                level.name,
                100.0 * ended(Some(Outcome::Won)).count() as f64 / seeds as f64,
                ended(None).count(),
                median(Outcome::Won),
                median(Outcome::Lost),
                runs.iter().map(|run| f64::from(run.health_lost)).sum::<f64>() / minutes,
                killers(&runs),
            );
        }
    }
    Ok(())
}

fn killers(runs: &[Played]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for killer in runs.iter().filter_map(|run| run.tally.metrics["killed_by"].as_str()) {
        *counts.entry(killer.rsplit(' ').next().unwrap_or(killer)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().take(4).map(|(killer, count)| format!("{killer} {count}")).collect::<Vec<_>>().join(", ")
}
