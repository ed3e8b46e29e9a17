//! Lets the bot play the dungeon, and prints one of its tables as Markdown.
//!
//! `cargo run --release --example dungeon_bot -- [levels|heroes|styles|schemes|lag|items|ladder|twists] [SEEDS] [PARTY]`
//!
//! The label of a row (`hard`, `"5. Guards"`, `"Ember Tome + Frost Tome"`) in place of a table gives that row.
//!
//! `dungeon_bot record` prints the runs that the tests pin an edition with.

#[path = "../src/ui/input/held_keys.rs"]
pub mod held_keys;

use anyhow::{Context, bail};
use held_keys::{HeldKeys, RepeatTiming};
use ssh_arcade::game::{
    self, Action, DealRequest, Game, Hold, Keymap, Level, Millis, Outcome, Variant, World,
    clock_text,
};
use ssh_arcade::games::dungeon::Dungeon;
use ssh_arcade::games::dungeon::bot::{
    self, BotConfig, BotRun, FightingStyle, InputMethod, SimulatedTerminal,
};
use ssh_arcade::term::{self, Key, KeyEvent, KeyKind};
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

const DEFAULT_SEEDS: u64 = 200;
const MAX_KILLERS_LISTED: usize = 4;
const REPEAT_INTERVAL: Millis = 33;

/// The rows of the `lag` table, in milliseconds.
const LAGS: [u16; 3] = [0, 75, 150];
/// How long a finger takes to come up from a key and press it again.
const LIFT_TIME: Millis = 120;

/// A terminal that reports no releases, behind the session's own input layer. The key that was pressed last repeats,
/// after `DELAY` milliseconds, until it is let go.
struct AutoRepeatTerminal<const DELAY: Millis> {
    held_keys: HeldKeys,
    /// What the input layer has learnt of this keyboard.
    repeat_timing: RepeatTiming,
    start: Instant,
    repeating: Option<RepeatingKey>,
    /// The last key that was sent, and when.
    last_sent: Option<(Key, Millis)>,
    /// Presses that wait for a finger to lift.
    waiting: VecDeque<KeyEvent>,
    was_fighting: bool,
}

struct RepeatingKey {
    action: &'static Action,
    next_at: Millis,
}

impl<const DELAY: Millis> AutoRepeatTerminal<DELAY> {
    fn boxed() -> Box<dyn SimulatedTerminal> {
        Box::new(Self {
            held_keys: HeldKeys::default(),
            repeat_timing: RepeatTiming::default(),
            start: Instant::now(),
            repeating: None,
            last_sent: None,
            waiting: VecDeque::new(),
            was_fighting: false,
        })
    }

    fn send(&mut self, action: &Action, now: Millis) -> Vec<KeyEvent> {
        self.last_sent = Some((action.key, now));
        let instant = self.start + Duration::from_millis(now);
        self.held_keys
            .press(action, &mut self.repeat_timing, instant)
    }

    /// The next key to go down or up. One that was sent just now cannot be pressed again yet, so another goes first.
    fn next_key(&mut self, now: Millis) -> Option<KeyEvent> {
        let is_ready = |event: &KeyEvent| match self.last_sent {
            Some((key, at)) if key == event.key && event.kind == KeyKind::Press => {
                now >= at + LIFT_TIME
            }
            _ => true,
        };
        let first = self.waiting.front()?;
        if is_ready(first) {
            return self.waiting.pop_front();
        }
        if self.waiting.get(1)?.key == first.key {
            return None;
        }
        self.waiting.remove(1)
    }
}

fn action_of(key: Key) -> Option<&'static Action> {
    Dungeon
        .spec()
        .actions
        .iter()
        .find(|action| action.key == key)
}

impl<const DELAY: Millis> SimulatedTerminal for AutoRepeatTerminal<DELAY> {
    fn translate(&mut self, keys: &[KeyEvent], now: Millis, world: &dyn World) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        self.waiting.extend(keys);
        while let Some(event) = self.next_key(now) {
            let Some(action) = action_of(event.key) else {
                continue;
            };
            if event.kind == KeyKind::Release {
                self.repeating
                    .take_if(|repeating| repeating.action.key == event.key);
                continue;
            }
            // The bot holds only the keys that walk. Any other ends the repeating, as on a real keyboard.
            self.repeating = match action.hold {
                Hold::WalkHorizontally | Hold::WalkVertically => Some(RepeatingKey {
                    action,
                    next_at: now + DELAY,
                }),
                _ => None,
            };
            events.extend(self.send(action, now));
        }

        if let Some(repeating) = &mut self.repeating
            && repeating.next_at <= now
        {
            repeating.next_at += REPEAT_INTERVAL;
            let action = repeating.action;
            events.extend(self.send(action, now));
        }

        let instant = self.start + Duration::from_millis(now);
        let is_fighting = world.in_danger();
        let attacks_unasked = world.attacks_by_itself(0);
        events.extend(self.held_keys.tick(instant, is_fighting, attacks_unasked));
        if is_fighting && !self.was_fighting {
            self.held_keys.stop_walking(&mut events);
        }
        self.was_fighting = is_fighting;
        events
    }
}

fn level_named(name: &str) -> anyhow::Result<&'static Level> {
    Dungeon
        .spec()
        .level(name)
        .context("the dungeon has no such level")
}

/// What the runs of one row of a table have in common.
struct Experiment {
    label: String,
    level: &'static str,
    variant: Variant,
    /// Without one, the seeds take turns at the heroes.
    hero: Option<&'static str>,
    config: BotConfig,
}

impl Experiment {
    fn on_level(level: &'static Level) -> Self {
        Self {
            label: level.name.to_owned(),
            level: level.name,
            variant: level.first_variant(),
            hero: None,
            config: BotConfig::default(),
        }
    }

    fn on_normal(label: String, config: BotConfig) -> Self {
        Self {
            label,
            level: "normal",
            variant: Variant::default(),
            hero: None,
            config,
        }
    }

    /// `names` is an item's name, or two with ` + ` between them.
    fn with_items(names: String) -> Self {
        let starting_items = names.split(" + ").map(String::from).collect();
        Self::on_normal(
            names,
            BotConfig {
                starting_items,
                ..BotConfig::default()
            },
        )
    }

    fn play(&self, seed: u64, party_size: usize) -> anyhow::Result<BotRun> {
        let level = level_named(self.level)?;
        let mut party = Vec::new();
        for seat in 0..party_size {
            // A level that offers no choice of hero takes an empty name.
            let in_turn = level.heroes.iter().cycle().nth(seed as usize + seat);
            let in_turn = in_turn.map_or("", |hero| hero.name);
            party.push(self.hero.unwrap_or(in_turn));
        }
        let request = DealRequest {
            party,
            variant: self.variant.clone(),
            ..DealRequest::solo(level, seed)
        };
        bot::play_with(&request, &self.config).map_err(anyhow::Error::msg)
    }
}

fn rows_of(table: &str) -> anyhow::Result<Vec<Experiment>> {
    let spec = Dungeon.spec();
    let mut rows = Vec::new();
    match table {
        "levels" => rows.extend(spec.levels.iter().map(Experiment::on_level)),
        "heroes" => {
            for hero in spec.default_level().heroes {
                let mut row = Experiment::on_normal(hero.name.to_owned(), BotConfig::default());
                row.hero = Some(hero.name);
                rows.push(row);
            }
        }
        "styles" => {
            for style in [
                FightingStyle::Far,
                FightingStyle::Close,
                FightingStyle::StandStill,
                FightingStyle::Alert,
            ] {
                let config = BotConfig {
                    style,
                    ..BotConfig::default()
                };
                rows.push(Experiment::on_normal(format!("{style:?}"), config));
            }
        }
        "schemes" => {
            rows.push(auto_repeat_row::<500>());
            rows.push(auto_repeat_row::<250>());
            for input_method in [
                InputMethod::Held,
                InputMethod::Mouse,
                InputMethod::Step,
                InputMethod::Steer,
            ] {
                let config = BotConfig {
                    input_method,
                    ..BotConfig::default()
                };
                rows.push(Experiment::on_normal(format!("{input_method:?}"), config));
            }
        }
        "lag" => {
            for lag in LAGS {
                let config = BotConfig {
                    lag,
                    ..BotConfig::default()
                };
                rows.push(Experiment::on_normal(format!("{lag} ms"), config));
            }
        }
        "items" => rows.extend(items_and_pairs().into_iter().map(Experiment::with_items)),
        "ladder" => rows = rung_rows()?,
        "twists" => rows = twist_rows(),
        name => rows.push(single_row(name)?),
    }
    Ok(rows)
}

fn auto_repeat_row<const DELAY: Millis>() -> Experiment {
    let config = BotConfig {
        input_method: InputMethod::Repeats,
        new_terminal: Some(AutoRepeatTerminal::<DELAY>::boxed),
        ..BotConfig::default()
    };
    Experiment::on_normal(format!("Repeats, {DELAY} ms"), config)
}

fn rung_rows() -> anyhow::Result<Vec<Experiment>> {
    let ladder = level_named("ladder")?;
    let mut rows = Vec::new();
    for (number, rung) in (1..).zip(ladder.rungs) {
        let mut row = Experiment::on_level(ladder);
        row.label = format!("{number}. {}", rung.name);
        row.variant.rung = number;
        rows.push(row);
    }
    Ok(rows)
}

/// Every boon with every bane.
fn twist_rows() -> Vec<Experiment> {
    let mut rows = Vec::new();
    for boon in twist_ids("boon") {
        for bane in twist_ids("bane") {
            let mut row = Experiment::on_normal(format!("{boon} + {bane}"), BotConfig::default());
            row.variant.twists = vec![boon.clone(), bane];
            rows.push(row);
        }
    }
    rows
}

fn twist_ids(kind: &str) -> Vec<String> {
    let mut ids = Vec::new();
    for catalogue in Dungeon.catalogues(&Keymap::default()) {
        for entry in catalogue.entries {
            if catalogue.name == "twists" && entry["kind"] == kind {
                ids.extend(entry["id"].as_str().map(String::from));
            }
        }
    }
    ids
}

fn single_row(name: &str) -> anyhow::Result<Experiment> {
    if let Some(level) = Dungeon.spec().level(name) {
        return Ok(Experiment {
            label: name.to_owned(),
            ..Experiment::on_level(level)
        });
    }
    for table in ["styles", "schemes", "lag", "ladder", "twists"] {
        if let Some(row) = rows_of(table)?.into_iter().find(|row| row.label == name) {
            return Ok(row);
        }
    }
    if items_and_pairs().iter().any(|known| known == name) {
        return Ok(Experiment::with_items(name.to_owned()));
    }
    bail!(
        "there is no table {name:?}; there are levels, heroes, styles, schemes, lag, items, ladder and twists"
    )
}

/// The name of each item, and then the names of each pair's two items.
fn items_and_pairs() -> Vec<String> {
    let mut names = Vec::new();
    for catalogue in Dungeon.catalogues(&Keymap::default()) {
        let field = match catalogue.name {
            "items" => "name",
            "pairs" => "of",
            _ => continue,
        };
        let values = catalogue
            .entries
            .iter()
            .filter_map(|entry| entry[field].as_str());
        names.extend(values.map(String::from));
    }
    names
}

fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

fn print_row(label: &str, runs: &[BotRun]) {
    let summaries = || runs.iter().map(|run| &run.summary);
    let wins: Vec<_> = runs
        .iter()
        .filter(|run| run.outcome == Some(Outcome::Won))
        .collect();
    let won_percent = 100.0 * wins.len() as f64 / runs.len() as f64;
    let stuck = runs.iter().filter(|run| run.outcome.is_none()).count();

    let win_time = median(wins.iter().map(|run| run.summary.time));
    let win_time = win_time.map_or("–".into(), clock_text);
    let win_score = median(wins.iter().map(|run| run.summary.score.unwrap_or(0)));
    let win_score = win_score.map_or("–".into(), |score| score.to_string());
    let best_score = summaries()
        .filter_map(|summary| summary.score)
        .max()
        .unwrap_or(0);

    let minutes: f64 = summaries()
        .map(|summary| summary.time as f64 / 60_000.0)
        .sum();
    let hits: f64 = summaries()
        .filter_map(|summary| summary.metrics["hits"].as_f64())
        .sum();
    let hit_rate = hits / minutes;
    let killers = commonest_killers(runs);
    println!(
        "| {label} | {won_percent:.1}% | {stuck} | {win_time} | {win_score} | {best_score} | {hit_rate:.2} | {killers} |"
    );
}

fn commonest_killers(runs: &[BotRun]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for run in runs {
        if let Some(killer) = run.summary.metrics["killed_by"].as_str() {
            let last_word = killer.rsplit(' ').next().unwrap_or(killer);
            *counts.entry(last_word).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(MAX_KILLERS_LISTED);
    let listed: Vec<_> = counts
        .iter()
        .map(|(killer, count)| format!("{killer} {count}"))
        .collect();
    listed.join(", ")
}

/// One run a line: its level, seed and heroes, and `wait:seat:key` for each press.
fn print_recorded_runs() -> anyhow::Result<()> {
    let runs = [
        ("easy", "knight"),
        ("normal", "ranger"),
        ("normal", "witch+tinker"),
        ("hard", "tinker"),
        ("ladder", "witch"),
    ];
    for (seed, (level, heroes)) in (1..).zip(runs) {
        let request = DealRequest {
            party: heroes.split('+').collect(),
            ..DealRequest::solo(level_named(level)?, seed)
        };
        let run = bot::play(&request, FightingStyle::Alert).map_err(anyhow::Error::msg)?;

        print!("{level} {seed} {heroes}");
        let mut previous_at = 0;
        for press in run.presses {
            print!(" {}:{}:{}", press.at - previous_at, press.seat, press.key);
            previous_at = press.at;
        }
        println!();
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let mut args = std::env::args().skip(1);
    let table = args.next().unwrap_or_else(|| "levels".to_owned());
    if table == "record" {
        return print_recorded_runs();
    }
    let seeds = args.next().map_or(Ok(DEFAULT_SEEDS), |text| text.parse())?;
    let party_size = args.next().map_or(Ok(1), |text| text.parse())?;

    println!(
        "| | Won | Stuck | Median win | Its score | Best score | Hits a minute | Most deaths |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for experiment in rows_of(&table)? {
        let mut runs = Vec::new();
        for seed in 0..seeds {
            runs.push(experiment.play(seed, party_size)?);
        }
        print_row(&experiment.label, &runs);
    }
    Ok(())
}
