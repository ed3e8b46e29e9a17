//! `docs/reference.md` is made from the key tables and the games' descriptions.

use crate::game::Keymap;
use crate::games::GAMES;
use crate::text::{Section, manual};
use crate::ui::widgets::shortcuts::{Shortcut, hints};
use crate::ui::{
    pages::bindings, pages::lobby, pages::news, pages::play, pages::profile, pages::replay,
    pages::scores, pages::table, pages::watch,
};
use std::fmt::Write;

fn keys<A: Copy>(table: &[Shortcut<A>]) -> String {
    hints(table, |_| true)
        .map(|hint| format!("`{}` {}", hint.keys, hint.does))
        .collect::<Vec<_>>()
        .join(", ")
}

fn reference() -> Result<String, std::fmt::Error> {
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
        ("a game's keys", keys(&bindings::KEYS)),
    ] {
        writeln!(page, "| {screen} | {keys} |")?;
    }
    for (game, about) in GAMES.iter().map(|game| (game, game.about())) {
        writeln!(page, "\n## {}", about.title)?;
        for Section { heading, rows } in manual(about, &Keymap::plain(about.actions)) {
            match rows[0].0.as_str() {
                "" => writeln!(page, "\n**{heading}.** {}", rows[0].1)?,
                "-" => {
                    writeln!(page, "\n**{heading}**\n")?;
                    rows.iter()
                        .try_for_each(|(_, rule)| writeln!(page, "- {rule}"))?;
                }
                _ => {
                    writeln!(page, "\n| {heading} | |\n|---|---|")?;
                    rows.iter()
                        .try_for_each(|(label, text)| writeln!(page, "| `{label}` | {text} |"))?;
                }
            }
        }
        let actions = about
            .actions
            .iter()
            .map(|action| format!("`{}` ({})", action.name, action.key.label()));
        writeln!(
            page,
            "\n**Actions,** for `bind`: {}.",
            actions.collect::<Vec<_>>().join(", ")
        )?;
        for catalogue in game.catalogues() {
            writeln!(
                page,
                "\n| {} | |\n|---|---|",
                crate::words::sentence(catalogue.name).trim_end_matches('.')
            )?;
            for entry in &catalogue.entries {
                let [name, about] =
                    ["name", "about"].map(|field| entry[field].as_str().unwrap_or_default());
                writeln!(page, "| {name} | {about} |")?;
            }
        }
    }
    Ok(page)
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
