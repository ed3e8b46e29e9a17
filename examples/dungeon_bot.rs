//! Lets the bot play the dungeon, and prints one of its tables as Markdown.
//!
//! `cargo run --release --example dungeon_bot -- [levels|heroes|styles|schemes|lag|items] [SEEDS] [PARTY]`
//!
//! The name of a level, an item, or a pair's items (`"Ember Tome + Frost Tome"`) in place of a table gives that row.
//!
//! `dungeon_bot record` prints the runs that the tests pin an edition with.

#[path = "../src/ui/input/held_keys.rs"]
pub mod holding;

use anyhow::{Context, bail};
use holding::{Holding, Repeat};
use ssh_arcade::game::{self, DealRequest, Game, Hold, Millis, Outcome, clock_text};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{self, Habits, Played, Press, Scheme, Style, Terminal};
use ssh_arcade::term::{self, Key, KeyEvent, KeyKind};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A terminal without releases, behind the session's own input layer. The key that was pressed last repeats, after
/// `DELAY` milliseconds, until it is let go.
struct Repeating<const DELAY: Millis> {
    holding: Holding,
    learnt: Repeat,
    start: Instant,
    repeat: Option<(Key, Millis)>,
    was_fighting: bool,
}

impl<const DELAY: Millis> Repeating<DELAY> {
    const INTERVAL: Millis = 33;

    fn habits(scheme: Scheme) -> Habits {
        let terminal = || -> Box<dyn Terminal> {
            Box::new(Self {
                holding: Holding::default(),
                learnt: Repeat::default(),
                start: Instant::now(),
                repeat: None,
                was_fighting: false,
            })
        };
        Habits {
            scheme,
            terminal: Some(terminal),
            ..Habits::default()
        }
    }
}

impl<const DELAY: Millis> Terminal for Repeating<DELAY> {
    fn pass(&mut self, keys: &[KeyEvent], now: Millis, fighting: bool) -> Vec<KeyEvent> {
        let action = |key| {
            Dungeon
                .about()
                .actions
                .iter()
                .find(|action| action.key == key)
        };
        let instant = self.start + Duration::from_millis(now);
        let mut events = Vec::new();
        for (event, action) in keys
            .iter()
            .filter_map(|event| Some((event, action(event.key)?)))
        {
            if event.kind == KeyKind::Release {
                self.repeat.take_if(|repeat| repeat.0 == event.key);
            } else {
                let is_held = matches!(action.hold, Hold::WalkAcross | Hold::WalkUpright);
                self.repeat = is_held.then_some((event.key, now + DELAY));
                events.extend(self.holding.tap(action, &mut self.learnt, instant));
            }
        }
        if let Some((key, due)) = self.repeat.as_mut().filter(|repeat| repeat.1 <= now) {
            *due += Self::INTERVAL;
            events.extend(
                action(*key)
                    .into_iter()
                    .flat_map(|action| self.holding.tap(action, &mut self.learnt, instant)),
            );
        }
        events.extend(self.holding.tick(instant, fighting));
        if !std::mem::replace(&mut self.was_fighting, fighting) && fighting {
            events.extend(self.holding.stop_walking());
        }
        events
    }
}

struct Trial {
    seeds: u64,
    party: usize,
}

impl Trial {
    /// Without a `hero`, the seeds take turns at them.
    fn row(
        &self,
        label: &str,
        level: &str,
        hero: Option<&'static str>,
        habits: &Habits,
    ) -> anyhow::Result<()> {
        let level = Dungeon
            .about()
            .level(level)
            .context("the dungeon has no such level")?;
        let play = |seed: u64| {
            let in_turn = |seat| {
                level
                    .heroes
                    .iter()
                    .cycle()
                    .nth(seed as usize + seat)
                    .map_or("", |hero| hero.name)
            };
            let party = (0..self.party)
                .map(|seat| hero.unwrap_or(in_turn(seat)))
                .collect();
            bot::play_with(
                &DealRequest {
                    party,
                    ..DealRequest::solo(level, seed)
                },
                habits,
            )
            .map_err(anyhow::Error::msg)
        };
        let runs = (0..self.seeds)
            .map(play)
            .collect::<anyhow::Result<Vec<_>>>()?;
        let wins: Vec<&Played> = runs
            .iter()
            .filter(|run| run.outcome == Some(Outcome::Won))
            .collect();
        let median = |of: fn(&Played) -> u64| {
            let mut values: Vec<_> = wins.iter().map(|run| of(run)).collect();
            values.sort_unstable();
            values.get(values.len() / 2).copied()
        };
        let minutes = runs
            .iter()
            .map(|run| run.tally.time as f64 / 60_000.0)
            .sum::<f64>();
        println!(
            "| {label} | {:.1}% | {} | {} | {} | {} | {:.2} | {} |",
            100.0 * wins.len() as f64 / self.seeds as f64,
            runs.iter().filter(|run| run.outcome.is_none()).count(),
            median(|run| run.tally.time).map_or("–".into(), clock_text),
            median(|run| run.tally.score.unwrap_or(0) as u64)
                .map_or("–".into(), |score| score.to_string()),
            runs.iter()
                .filter_map(|run| run.tally.score)
                .max()
                .unwrap_or(0),
            runs.iter()
                .filter_map(|run| run.tally.metrics["hits"].as_f64())
                .sum::<f64>()
                / minutes,
            killers(&runs),
        );
        Ok(())
    }
}

fn killers(runs: &[Played]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for killer in runs
        .iter()
        .filter_map(|run| run.tally.metrics["killed_by"].as_str())
    {
        *counts
            .entry(killer.rsplit(' ').next().unwrap_or(killer))
            .or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
        .iter()
        .take(4)
        .map(|(killer, count)| format!("{killer} {count}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Each item alone, and each pair.
fn head_starts() -> Vec<String> {
    let catalogues = Dungeon.catalogues();
    let fields = [("items", "name"), ("pairs", "of")]
        .into_iter()
        .flat_map(|(list, field)| {
            let entries = catalogues
                .iter()
                .filter(move |it| it.name == list)
                .flat_map(|it| &it.entries);
            entries.filter_map(move |entry| entry[field].as_str())
        });
    fields.map(String::from).collect()
}

/// One run a line: its level, seed and heroes, and `wait:seat:key` for each press.
fn record() -> anyhow::Result<()> {
    let runs = [
        ("easy", "knight"),
        ("normal", "ranger"),
        ("normal", "witch+tinker"),
        ("hard", "tinker"),
    ];
    for (seed, (name, heroes)) in (1..).zip(runs) {
        let level = Dungeon
            .about()
            .level(name)
            .context("the dungeon has no such level")?;
        let order = DealRequest {
            party: heroes.split('+').collect(),
            ..DealRequest::solo(level, seed)
        };
        print!("{name} {seed} {heroes}");
        let mut last = 0;
        for Press { at, seat, key } in bot::play(&order, Style::Alert)
            .map_err(anyhow::Error::msg)?
            .presses
        {
            print!(" {}:{seat}:{key}", at - std::mem::replace(&mut last, at));
        }
        println!();
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    if std::env::args()
        .nth(1)
        .is_some_and(|table| table == "record")
    {
        return record();
    }
    let number = |index, default| {
        std::env::args()
            .nth(index)
            .map_or(Ok(default), |text| text.parse::<u64>())
    };
    let trial = Trial {
        seeds: number(2, 200)?,
        party: number(3, 1)? as usize,
    };
    let about = Dungeon.about();
    let plain = Habits::default;
    let normal = |label: String, habits: Habits| trial.row(&label, "normal", None, &habits);
    let holding = |names: String| {
        let head_start = names.split(" + ").map(String::from).collect();
        normal(
            names,
            Habits {
                head_start,
                ..plain()
            },
        )
    };
    println!(
        "| | Won | Stuck | Median win | Its score | Best score | Hits a minute | Most deaths |\n|---|---|---|---|---|---|---|---|"
    );
    match std::env::args().nth(1).as_deref().unwrap_or("levels") {
        "levels" => about
            .levels
            .iter()
            .try_for_each(|level| trial.row(level.name, level.name, None, &plain())),
        "heroes" => (about.usual_level().heroes.iter())
            .try_for_each(|hero| trial.row(hero.name, "normal", Some(hero.name), &plain())),
        "styles" => [Style::Far, Style::Close, Style::StandStill, Style::Alert]
            .into_iter()
            .try_for_each(|style| normal(format!("{style:?}"), Habits { style, ..plain() })),
        "schemes" => {
            for scheme in [Scheme::Repeats, Scheme::RepeatsAndStops] {
                normal(
                    format!("{scheme:?}, 500 ms"),
                    Repeating::<500>::habits(scheme),
                )?;
                normal(
                    format!("{scheme:?}, 250 ms"),
                    Repeating::<250>::habits(scheme),
                )?;
            }
            [Scheme::Held, Scheme::Mouse, Scheme::Step, Scheme::Steer]
                .into_iter()
                .try_for_each(|scheme| normal(format!("{scheme:?}"), Habits { scheme, ..plain() }))
        }
        "lag" => [
            (0, 0),
            (100, 0),
            (100, 100),
            (150, 0),
            (150, 150),
            (200, 0),
            (200, 200),
            (0, 200),
        ]
        .into_iter()
        .try_for_each(|(lag, claimed_lag)| {
            normal(
                format!("{lag} ms, told {claimed_lag}"),
                Habits {
                    lag,
                    claimed_lag,
                    ..plain()
                },
            )
        }),
        "items" => head_starts().into_iter().try_for_each(holding),
        level if about.level(level).is_some() => trial.row(level, level, None, &plain()),
        names if head_starts().iter().any(|known| known == names) => holding(names.into()),
        other => {
            bail!(
                "there is no table {other:?}; there are levels, heroes, styles, schemes, lag and items"
            )
        }
    }
}
