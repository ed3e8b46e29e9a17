//! `docs/reference.md` is made from the key tables and the games' descriptions.

use crate::game::{Game, Keymap};
use crate::games::GAMES;
use crate::text::{COMMON_KEYS, Section, manual};
use crate::ui::pages::{bindings, cup, lobby, news, play, profile, replay, scores, table, watch};
use crate::ui::widgets::shortcuts::{Shortcut, hints};
use crate::words::sentence;
use std::fmt::{self, Write};

fn keys<A: Copy>(table: &[Shortcut<A>]) -> String {
    hints(table, |_| true)
        .map(|hint| format!("`{}` {}", hint.keys, hint.label))
        .collect::<Vec<_>>()
        .join(", ")
}

fn reference() -> Result<String, fmt::Error> {
    let mut page = String::from(
        "# Keys and rules\n\nThis is what `?` and `info GAME` show. It is made from each game's description:\n\
             `UPDATE_DOCS=1 cargo test reference` writes it again.\n",
    );
    page += "\n## The arcade's screens\n\n`j` `k` move in a list, with counts, and `h` `l` turn a level or a tab. \
                 Arrows do the same.\n\n| Screen | Keys |\n|---|---|\n";
    for (screen, keys) in [
        ("lobby", keys(&lobby::KEYS)),
        ("before and after a run", keys(&play::KEYS)),
        ("news", keys(&news::KEYS)),
        ("scoreboards", keys(&scores::KEYS)),
        ("profile", keys(&profile::KEYS)),
        ("replay", keys(&replay::KEYS)),
        ("watching", keys(&watch::KEYS)),
        ("table", keys(&table::KEYS)),
        ("a cup", keys(&cup::KEYS)),
        ("a game's keys", keys(&bindings::KEYS)),
    ] {
        writeln!(page, "| {screen} | {keys} |")?;
    }
    let common_keys: Vec<_> = COMMON_KEYS
        .iter()
        .map(|help| format!("`{}` {}", help.keys, help.effect))
        .collect();
    writeln!(page, "| every game | {} |", common_keys.join("; "))?;
    for &game in GAMES {
        write_game(&mut page, game)?;
    }
    Ok(page)
}

fn write_game(page: &mut String, game: &dyn Game) -> fmt::Result {
    let spec = game.spec();
    writeln!(page, "\n## {}", spec.title)?;
    let is_common_key = |label: &str| COMMON_KEYS.iter().any(|help| help.keys == label);
    for mut section in manual(spec, &Keymap::plain(spec.actions)) {
        section.rows.retain(|(label, _)| !is_common_key(label));
        write_section(page, &section)?;
    }

    let actions: Vec<_> = spec
        .actions
        .iter()
        .map(|action| format!("`{}` ({})", action.name, action.key.label()))
        .collect();
    writeln!(page, "\n**Actions,** for `bind`: {}.", actions.join(", "))?;

    for catalogue in game.catalogues(&Keymap::plain(game.spec().actions)) {
        let heading = sentence(catalogue.name);
        writeln!(page, "\n| {} | |\n|---|---|", heading.trim_end_matches('.'))?;
        for entry in &catalogue.entries {
            let name = entry["name"].as_str().unwrap_or_default();
            let description = entry["about"].as_str().unwrap_or_default();
            writeln!(page, "| {name} | {description} |")?;
        }
    }
    Ok(())
}

/// A section without labels is a paragraph, one labelled with dashes a list, and any other a table.
fn write_section(page: &mut String, section: &Section) -> fmt::Result {
    let Section { heading, rows } = section;
    let (first_label, first_text) = &rows[0];
    match first_label.as_str() {
        "" => writeln!(page, "\n**{heading}.** {first_text}")?,
        "-" => {
            writeln!(page, "\n**{heading}**\n")?;
            for (_, rule) in rows {
                writeln!(page, "- {rule}")?;
            }
        }
        _ => {
            writeln!(page, "\n| {heading} | |\n|---|---|")?;
            for (label, text) in rows {
                writeln!(page, "| `{label}` | {text} |")?;
            }
        }
    }
    Ok(())
}

#[test]
fn the_reference_in_the_docs_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    let page = reference().unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "run `UPDATE_DOCS=1 cargo test reference`"
    );
}
