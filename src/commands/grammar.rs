//! The grammar of SSH commands.

use super::admin::AdminAction;
use super::scores::Query;
use super::usage;
use crate::game::{About, CUSTOM, Game, Level, RunId, Seed};
use crate::hub::Request;
use crate::ui::Destination;
use anyhow::Context;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Args, Command, FromArgMatches, Subcommand};

pub enum Asked {
    Screen(Destination),
    Text { command: Text, json: bool },
}

#[derive(Args)]
struct Deal {
    /// `info GAME` lists the levels; without one, the level that you last played
    level: Option<String>,
    /// Practise on the board that this seed deals
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
}

#[derive(Subcommand)]
enum Screen {
    /// Today's challenge: one ranked attempt
    Daily { game: String },
    /// Open a table for a race or a co-op run
    Host {
        game: String,
        level: Option<String>,
        /// Keep the table out of the lobby
        #[arg(long)]
        private: bool,
    },
    /// Sit down at a table
    Join { code: String },
    /// Follow a live run
    Watch { name: String },
    /// Play a recorded run; --cast and --json need no terminal
    Replay {
        run: i64,
        /// Write an asciicast v2 file
        #[arg(long)]
        cast: bool,
    },
}

#[derive(Subcommand)]
pub enum Text {
    /// A scoreboard; GAME may be `overall`, and LEVEL `daily`
    Scores(Query),
    /// Your results, newest first
    History {
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000))]
        limit: u32,
    },
    /// Live runs and open tables
    Who,
    /// What happens in the arcade, as JSON lines
    Feed,
    /// A game's rules, levels and keys
    Info { game: Option<String> },
    /// The board that a seed deals
    Print {
        game: String,
        level: Option<String>,
        #[arg(long, value_name = "N")]
        seed: Option<Seed>,
    },
    /// Your name, keys and settings
    Whoami,
    /// Change your name
    Name { new: String },
    /// Change a setting; `whoami` lists them
    Set { setting: String, value: String },
    /// List your keys, or remove one
    Keys {
        #[command(subcommand)]
        action: Option<KeysAction>,
    },
    /// Get a code for another key, or use one
    Link {
        code: Option<String>,
        /// Bring this key's own runs along
        #[arg(long, requires = "code")]
        merge: bool,
    },
    /// All of your data, as JSON
    Export,
    /// Delete your profile and all of its data
    Forget { name: String },
    /// Run the arcade
    Admin {
        #[command(subcommand)]
        action: AdminAction,
    },
    /// This list, or the options of one command
    Help { command: Option<String> },
    #[command(skip)]
    Cast(RunId),
    #[command(skip)]
    KeyLog(RunId),
}

#[derive(Subcommand)]
pub enum KeysAction {
    /// Remove a key from your profile
    Remove { fingerprint: String },
}

pub(super) fn grammar(games: &[&dyn Game]) -> Command {
    let json = Arg::new("json")
        .long("json")
        .global(true)
        .action(ArgAction::SetTrue)
        .help("Answer with one JSON value");
    let root = Command::new("")
        .no_binary_name(true)
        .disable_help_subcommand(true)
        .color(clap::ColorChoice::Never)
        .arg(json);
    let root = root.subcommands(games.iter().map(|game| {
        Deal::augment_args(Command::new(game.about().name)).about(game.about().tagline).args(game.options())
    }));
    Text::augment_subcommands(Screen::augment_subcommands(root))
}

/// Whether the command opens a screen, and so needs `-t`.
pub(super) fn is_screen(name: &str) -> bool {
    !Text::has_subcommand(name)
}

/// Splits as a shell would where there are quotes. `ssh` has usually taken those away, and then an
/// apostrophe or a `#` is only itself, and line breaks and tabs, as in a pasted puzzle, stay.
fn split(line: &str) -> Vec<String> {
    let line = line.trim();
    let quoted = line
        .split([' ', '='])
        .any(|word| word.starts_with(['"', '\'']))
        .then(|| shlex::split(line))
        .flatten();
    quoted.unwrap_or_else(|| line.split(' ').filter(|word| !word.is_empty()).map(String::from).collect())
}

pub fn parse(games: &'static [&'static dyn Game], line: &[u8], terminal: bool) -> anyhow::Result<Asked> {
    let line = str::from_utf8(line).map_err(|_| usage("the command is not UTF-8"))?;
    if line.contains(|char: char| char.is_control() && !"\r\n\t".contains(char)) {
        return Err(usage("the command has a control character in it"));
    }
    let mut words = split(line);
    words.iter_mut().take(1).for_each(|word| word.make_ascii_lowercase());
    let help = |command| Ok(Asked::Text { command: Text::Help { command }, json: false });
    let mut matches = match grammar(games).try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            return help(Some(words.join(" ")).filter(|line| !line.starts_with('-')));
        }
        Err(error)
            if error.kind() == ErrorKind::InvalidSubcommand
                && grammar(games).find_subcommand(&words[0]).is_none() =>
        {
            return Err(usage(format_args!("there is no command {:?}; `help` lists them", words[0])));
        }
        Err(error) => {
            return Err(usage(
                error.to_string().trim_start_matches("error: ").replace("Usage:  ", "Usage: ").trim_end(),
            ));
        }
    };
    let json = matches.get_flag("json");
    let text = |command| Ok(Asked::Text { command, json });
    let destination = match matches.subcommand() {
        None if terminal && !json => Destination::Lobby,
        None => return text(Text::Help { command: None }),
        Some((name, _)) if !is_screen(name) => return text(Text::from_arg_matches_mut(&mut matches)?),
        Some((name, _)) if Screen::has_subcommand(name) => {
            match Screen::from_arg_matches_mut(&mut matches)? {
                Screen::Replay { run, cast: true } => return text(Text::Cast(RunId(run))),
                Screen::Replay { run, .. } if json => return text(Text::KeyLog(RunId(run))),
                Screen::Replay { run, .. } => Destination::Replay(RunId(run)),
                Screen::Watch { name } => Destination::Watch(name),
                Screen::Join { code } => Destination::Join(code),
                Screen::Daily { game } => Destination::Play(game_named(games, &game)?, Request::Daily),
                Screen::Host { game, level, private } => {
                    let game = game_named(games, &game)?;
                    Destination::Host {
                        game,
                        level: level_named(game.about(), level.as_deref())?,
                        public: !private,
                    }
                }
            }
        }
        Some((name, options)) => {
            let (game, deal) = (game_named(games, name)?, Deal::from_arg_matches(options)?);
            let named = deal
                .level
                .as_deref()
                .filter(|level| game.about().custom.is_none() || !level.eq_ignore_ascii_case(CUSTOM));
            let level = level_named(game.about(), named)?;
            match (deal.seed, game.custom(options)) {
                (_, Some(_)) if named.is_some() => {
                    return Err(usage("give a level or a board of your own, not both"));
                }
                (_, None) if named.is_none() && deal.level.is_some() => Destination::Custom(game),
                (None, None) if named.is_none() => Destination::Play(game, Request::Usual),
                (None, None) => Destination::Play(game, Request::Level(level)),
                (seed, custom) => Destination::Play(game, Request::Practice { level, seed, custom }),
            }
        }
    };
    if !terminal {
        return Err(usage(format_args!("{} needs a terminal: add -t after ssh", words[0])));
    }
    Ok(Asked::Screen(destination))
}

pub(super) fn game_named(games: &[&'static dyn Game], name: &str) -> anyhow::Result<&'static dyn Game> {
    crate::game::named(games, name).map_err(usage)
}

/// The default level where none is named.
pub(super) fn level_named(about: &About, name: Option<&str>) -> anyhow::Result<&'static Level> {
    let Some(name) = name else { return Ok(about.usual_level()) };
    let names: Vec<_> = about.levels.iter().map(|level| level.name).collect();
    about
        .level(name)
        .with_context(|| format!("{} has no level {name:?}; it has {}", about.name, names.join(", ")))
        .map_err(usage)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::Usage;
    use crate::games::GAMES;
    use proptest::prelude::*;

    #[test]
    fn the_grammar_is_sound() {
        grammar(GAMES).debug_assert();
    }

    #[test]
    fn words_are_split_with_or_without_quotes() {
        assert_eq!(split("set  highlight #ff8800\n"), ["set", "highlight", "#ff8800"]);
        assert_eq!(split("announce don't, it's late"), ["announce", "don't,", "it's", "late"]);
        assert_eq!(split("ban al 'far too rude'"), ["ban", "al", "far too rude"]);
    }

    #[test]
    fn mistakes_say_what_is_wrong() {
        for (line, terminal, said) in [
            ("pong", true, "there is no command \"pong\""),
            ("maze huge", true, "maze has no level \"huge\"; it has beginner"),
            ("MAZE", false, "maze needs a terminal: add -t"),
            ("maze --seed 99999999999999999999", true, "too large"),
            ("maze small --rows 9 --cols 9", true, "not both"),
            ("name \x1b[2J", false, "control character"),
            ("daily chess", true, "there is no game \"chess\""),
        ] {
            let error = parse(GAMES, line.as_bytes(), terminal).err().unwrap();
            assert!(error.is::<Usage>() && error.to_string().contains(said), "{line}: {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_line_is_read_or_is_a_usage_error(
            line in "((maze|sudoku|scores|admin|ban|replay|keys|--json|--seed|--puzzle|--for|--help|-h|--|1|'|\"|\\PC) ?){0,6}",
            terminal: bool,
        ) {
            prop_assert!(parse(GAMES, line.as_bytes(), terminal).err().is_none_or(|error| error.is::<Usage>()));
        }
    }
}
