//! `help`, `info` and `print`.

use super::grammar::{game_named, grammar, is_screen, level_named};
use super::{Answer, usage};
use crate::game::{About, Order, Seed};
use crate::hub::{Hub, Visitor};
use crate::text::{COMMON_KEYS, Grid, manual};
use anyhow::Context;
use serde_json::{Value, json};
use std::fmt::Write;

pub fn help(hub: &Hub, visitor: &Visitor, about: Option<&str>) -> anyhow::Result<Answer> {
    let mut root = grammar(hub.games);
    root.build();
    if let Some(line) = about {
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default().to_ascii_lowercase();
        let command =
            root.find_subcommand(&name).ok_or_else(|| usage(format_args!("there is no command {name:?}")))?;
        let mut command =
            words.next().and_then(|word| command.find_subcommand(word)).unwrap_or(command).clone();
        let text = command.render_help().to_string().replace("Usage:  ", "Usage: ");
        return Answer::new(&text, json!({ "command": name, "help": text }));
    }

    let listed = root
        .get_subcommands()
        .filter(|command| command.get_name() != "admin" || hub.is_admin(&visitor.caller));
    let rows: Vec<_> = listed
        .map(|command| {
            let mut synopsis = command.get_name().to_string();
            for argument in command.get_positionals() {
                let name = argument.get_id().as_str().to_uppercase();
                synopsis +=
                    &if argument.is_required_set() { format!(" {name}") } else { format!(" [{name}]") };
            }
            (command.get_name(), synopsis, command.get_about().map(ToString::to_string).unwrap_or_default())
        })
        .collect();
    let mut text = format!("{}\n\nTo play:  {}\n", hub.config().name.0, hub.ssh_line(true, ""));
    for (screen, heading) in [(true, "Screens"), (false, "Text")] {
        writeln!(
            text,
            "\n{heading}:  {}{}",
            hub.ssh_line(screen, "COMMAND"),
            if screen { "" } else { " [--json]" }
        )?;
        for (_, synopsis, about) in rows.iter().filter(|(name, ..)| is_screen(name) == screen) {
            writeln!(text, "  {synopsis:<20} {about}")?;
        }
    }
    let entry = |(name, synopsis, about): &(&str, _, _)| json!({ "command": name, "usage": synopsis, "about": about, "terminal": is_screen(name) });
    Answer::new(text, rows.iter().map(entry).collect::<Vec<_>>())
}

fn describe(about: &About) -> Value {
    let levels = about.levels.iter().map(|level| {
        json!({ "name": level.name, "about": level.about, "ranked": level.is_ranked(), "default": level.name == about.default_level })
    });
    let controls = about
        .controls
        .iter()
        .chain(&COMMON_KEYS)
        .map(|binding| json!({ "keys": binding.keys, "does": binding.does }));
    json!({
        "name": about.name,
        "objective": about.objective,
        "levels": levels.collect::<Vec<_>>(),
        "controls": controls.collect::<Vec<_>>(),
        "rules": about.rules,
        "scoring": about.scoring,
        "game_over": about.game_over,
        "generation": about.generation,
        "metrics": about.metrics.iter().map(|(name, about)| json!({ "name": name, "about": about })).collect::<Vec<_>>(),
        "edition": about.edition(),
    })
}

pub fn info(hub: &Hub, game: Option<&str>) -> anyhow::Result<Answer> {
    let Some(game) = game else {
        let all = || hub.games.iter().map(|game| game.about());
        let grid =
            Grid::new(["game", "goal"]).with(all().map(|about| [about.name.into(), about.objective.into()]));
        return Answer::new(grid.to_string(), all().map(describe).collect::<Vec<_>>());
    };
    let about = game_named(hub.games, game)?.about();
    let mut text = format!("{}\n", about.title);
    for section in manual(about) {
        writeln!(text, "\n{}", section.heading)?;
        section.lines(76).iter().try_for_each(|(label, line)| writeln!(text, "  {label}{line}"))?;
    }
    Answer::new(text, describe(about))
}

pub async fn print(hub: &Hub, game: &str, level: Option<&str>, seed: Option<Seed>) -> anyhow::Result<Answer> {
    let game = game_named(hub.games, game)?;
    let (about, seed) = (game.about(), seed.unwrap_or_else(Hub::random_seed));
    let level = level_named(about, level)?;
    let printout = hub.deal(game, Order::solo(level, seed)).await?.print();
    let printout =
        printout.with_context(|| format!("the {} has no board to print", about.name)).map_err(usage)?;
    let head = [
        ("game", json!(about.name)),
        ("level", json!(level.name)),
        ("seed", json!(seed)),
        ("rows", json!(printout.rows)),
    ];
    let fields: serde_json::Map<_, _> =
        head.into_iter().map(|(key, value)| (key.into(), value)).chain(printout.extra).collect();
    Answer::new(printout.rows.join("\n"), fields)
}
