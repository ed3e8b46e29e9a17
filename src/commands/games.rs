//! `help`, `info` and `print`.

use super::answer::Answer;
use super::grammar::{grammar, is_screen};
use super::names::{game_named, level_named, usage};
use crate::game::{DealRequest, Game, Keymap, Medal, Seed};
use crate::hub::parts::dealer::random_seed;
use crate::hub::{Hub, User, account};
use crate::text::{COMMON_KEYS, Grid, Section, manual};
use anyhow::Context;
use serde_json::{Value, json};

pub fn help(user: &User, about: Option<String>) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    let mut root = grammar(&user.hub.games());
    root.build();
    if let Some(line) = about {
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default().to_ascii_lowercase();
        let command = root
            .find_subcommand(&name)
            .ok_or_else(|| usage(format_args!("there is no command {name:?}")))?;
        let mut command = words
            .next()
            .and_then(|word| command.find_subcommand(word))
            .unwrap_or(command)
            .clone();
        let text = command
            .render_help()
            .to_string()
            .replace("Usage:  ", "Usage: ");
        return Answer::new(&text, json!({ "command": name, "help": text }));
    }

    let listed = root
        .get_subcommands()
        .filter(|command| command.get_name() != "admin" || user.staff().is_some());
    let row = |command: &clap::Command| {
        let mut synopsis = command.get_name().to_string();
        for argument in command.get_positionals() {
            let name = argument.get_id().as_str().to_uppercase();
            synopsis += &if argument.is_required_set() {
                format!(" {name}")
            } else {
                format!(" [{name}]")
            };
        }
        (
            command.get_name().to_string(),
            synopsis,
            command
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default(),
        )
    };
    let rows: Vec<_> = listed.map(row).collect();
    let mut text = format!(
        "{}\n\nTo play:  {}\n",
        hub.config().name.0,
        hub.ssh_line(true, "")
    );
    for (screen, heading, option) in [(true, "Screens", ""), (false, "Text", " [--json]")] {
        text += &format!(
            "\n{heading}:  {}{option}\n",
            hub.ssh_line(screen, "COMMAND")
        );
        let own = rows.iter().filter(|(name, ..)| is_screen(name) == screen);
        text.extend(own.map(|(_, synopsis, about)| format!("  {synopsis:<20} {about}\n")));
    }
    let entry = |(name, synopsis, about): &(String, _, _)| json!({ "command": name, "usage": synopsis, "about": about, "terminal": is_screen(name) });
    Answer::new(text, rows.iter().map(entry).collect::<Vec<_>>())
}

fn describe(game: &dyn Game, keys: &Keymap) -> Value {
    let about = game.about();
    let levels = about.levels.iter().map(|level| {
        let marks = Medal::ALL.iter().zip(level.medals.into_iter().flatten()).map(|(medal, mark)| (medal.name().into(), mark.into()));
        json!({
            "name": level.name, "about": level.about, "ranked": level.is_ranked(), "default": level.name == about.default_level,
            "edition": level.edition, "medals": Value::Object(marks.collect()),
        })
    });
    let controls = about.controls.iter().chain(&COMMON_KEYS);
    let controls = controls.map(
        |binding| json!({ "keys": keys.spell(binding.keys), "does": keys.spell(binding.does) }),
    );
    let mut description = json!({
        "name": about.name,
        "objective": about.objective,
        "levels": levels.collect::<Vec<_>>(),
        "controls": controls.collect::<Vec<_>>(),
        "rules": about.rules.iter().map(|rule| keys.spell(rule)).collect::<Vec<_>>(),
        "scoring": about.scoring,
        "game_over": about.game_over,
        "generation": about.generation,
        "metrics": about.metrics.iter().map(|(name, about)| json!({ "name": name, "about": about })).collect::<Vec<_>>(),
        "edition": about.edition(),
    });
    for catalogue in game.catalogues() {
        description[catalogue.name] = catalogue.entries.into();
    }
    description
}

fn manual_text(game: &dyn Game, keys: &Keymap) -> String {
    let catalogues = game.catalogues().into_iter().map(|catalogue| {
        let row = |entry: &serde_json::Map<String, Value>| {
            ["name", "about"]
                .map(|field| entry[field].as_str().unwrap_or_default().to_string())
                .into()
        };
        Section {
            heading: catalogue.name,
            rows: catalogue.entries.iter().map(row).collect(),
        }
    });
    let mut text = format!("{}\n", game.about().title);
    for section in manual(game.about(), keys).into_iter().chain(catalogues) {
        text += &format!(
            "\n{}\n",
            crate::words::sentence(section.heading).trim_end_matches('.')
        );
        text.extend(
            section
                .lines(76)
                .iter()
                .map(|(label, line)| format!("  {label}{line}\n")),
        );
    }
    text
}

pub fn info(user: &User, game: Option<&str>) -> anyhow::Result<Answer> {
    let with_keys =
        |game: &'static dyn Game| (game, account::keymap(&user.visitor.profile(), game.about()));
    if let Some(game) = game {
        let game = with_keys(game_named(&user.hub.games(), game)?);
        return Answer::of(
            game,
            |(game, keys)| manual_text(game, &keys),
            |(game, keys)| describe(game, &keys),
        );
    }
    Answer::of(
        user.hub
            .games()
            .into_iter()
            .map(with_keys)
            .collect::<Vec<_>>(),
        |games| {
            let rows = games
                .iter()
                .map(|(game, _)| [game.about().name.into(), game.about().objective.into()]);
            Grid::new(["game", "goal"]).with(rows).to_string()
        },
        |games| {
            games
                .iter()
                .map(|(game, keys)| describe(*game, keys))
                .collect::<Vec<_>>()
        },
    )
}

pub async fn print(
    hub: &Hub,
    game: &str,
    level: Option<&str>,
    seed: Option<Seed>,
) -> anyhow::Result<Answer> {
    let game = game_named(&hub.games(), game)?;
    let about = game.about();
    let seed = seed.unwrap_or_else(random_seed);
    let level = level_named(about, level)?;
    let dealing = hub.workers.long_answers.run(move || {
        game.deal(&DealRequest::solo(level, seed))
            .map(|world| world.print())
    });
    let printout = dealing.await?.map_err(anyhow::Error::msg)?;
    let printout = printout
        .with_context(|| format!("the {} has no board to print", about.name))
        .map_err(usage)?;
    let head = [
        ("game", json!(about.name)),
        ("level", json!(level.name)),
        ("seed", json!(seed)),
        ("rows", json!(printout.rows)),
    ];
    let fields: serde_json::Map<_, _> = head
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .chain(printout.extra)
        .collect();
    Answer::new(printout.rows.join("\n"), fields)
}
