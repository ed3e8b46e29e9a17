//! `info` and `print`.

use super::answer::Answer;
use super::json;
use super::names::{game_named, level_named, usage};
use crate::competition::Medal;
use crate::game::{DealRequest, Game, Keymap, Level, Seed};
use crate::hub::random_seed;
use crate::hub::{Hub, User, account};
use crate::text::{COMMON_KEYS, Section, TextTable, manual};
use crate::words::sentence;
use serde_json::{Map, Value, json};

const MANUAL_WIDTH: usize = 76;

fn level_json(level: &Level, is_default: bool) -> Value {
    let mut medals = Map::new();
    if let Some(marks) = level.medals {
        for (medal, mark) in Medal::ALL.iter().zip(marks) {
            medals.insert(medal.name().into(), mark.into());
        }
    }
    json!({
        "name": level.name,
        "about": level.about,
        "ranked": level.is_ranked(),
        "default": is_default,
        "edition": level.edition,
        "medals": medals,
    })
}

fn manual_json(game: &dyn Game, keys: &Keymap) -> Value {
    let spec = game.spec();
    let levels = json::array(spec.levels, |level| {
        level_json(level, level.name == spec.default_level)
    });
    let bindings = spec.controls.iter().chain(&COMMON_KEYS);
    let controls = json::array(
        bindings,
        |binding| json!({ "keys": keys.fill_in_keys(binding.keys), "does": keys.fill_in_keys(binding.effect) }),
    );
    let rules: Vec<_> = spec
        .rules
        .iter()
        .map(|rule| keys.fill_in_keys(rule))
        .collect();
    let metrics = json::array(
        spec.metrics,
        |(name, about)| json!({ "name": name, "about": about }),
    );

    let mut description = json!({
        "name": spec.name,
        "objective": spec.objective,
        "levels": levels,
        "controls": controls,
        "rules": rules,
        "scoring": keys.fill_in_keys(spec.scoring),
        "game_over": spec.game_over,
        "generation": spec.generation,
        "metrics": metrics,
        "edition": spec.edition(),
    });
    for catalogue in game.catalogues(keys) {
        description[catalogue.name] = catalogue.entries.into();
    }
    description
}

fn manual_text(game: &dyn Game, keys: &Keymap) -> String {
    let mut sections = manual(game.spec(), keys);
    for catalogue in game.catalogues(keys) {
        let rows = catalogue.entries.iter().map(|entry| {
            let name = entry["name"].as_str().unwrap_or_default();
            let about = entry["about"].as_str().unwrap_or_default();
            (name, about)
        });
        sections.push(Section::new(catalogue.name, rows));
    }

    let mut text = format!("{}\n", game.spec().title);
    for section in sections {
        let heading = sentence(section.heading);
        text += &format!("\n{}\n", heading.trim_end_matches('.'));
        for (label, line) in section.lines(MANUAL_WIDTH) {
            text += &format!("  {label}{line}\n");
        }
    }
    text
}

pub fn info(user: &User, game: Option<&str>) -> anyhow::Result<Answer> {
    let with_keys =
        |game: &'static dyn Game| (game, account::keymap(&user.session.profile(), game.spec()));
    if let Some(game) = game {
        let game = with_keys(game_named(&user.hub.games(), game)?);
        return Answer::lazy(
            game,
            |(game, keys)| manual_text(game, &keys),
            |(game, keys)| manual_json(game, &keys),
        );
    }

    let games: Vec<_> = user.hub.games().into_iter().map(with_keys).collect();
    Answer::lazy(
        games,
        |games| {
            let specs = games.iter().map(|(game, _)| game.spec());
            let rows = specs.map(|spec| [spec.name.into(), spec.objective.into()]);
            TextTable::new(["game", "goal"]).with_rows(rows).to_string()
        },
        |games| json::array(games, |(game, keys)| manual_json(game, &keys)),
    )
}

pub async fn print(
    hub: &Hub,
    game: &str,
    level: Option<&str>,
    seed: Option<Seed>,
) -> anyhow::Result<Answer> {
    let game = game_named(&hub.games(), game)?;
    let spec = game.spec();
    let seed = seed.unwrap_or_else(random_seed);
    let level = level_named(spec, level)?;
    let dealing = hub.workers.long_answers.run(move || {
        game.deal(&DealRequest::solo(level, seed))
            .map(|world| world.print())
    });
    let printout = dealing.await?.map_err(anyhow::Error::msg)?;
    let Some(printout) = printout else {
        return Err(usage(format_args!(
            "the {} has no board to print",
            spec.name
        )));
    };

    let text = printout.rows.join("\n");
    let head =
        json!({ "game": spec.name, "level": level.name, "seed": seed, "rows": printout.rows });
    let extra = printout.extra.into_iter().collect();
    Answer::new(text, json::merged(head, Value::Object(extra)))
}
