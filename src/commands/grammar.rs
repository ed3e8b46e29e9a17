//! The grammar of SSH commands.

use super::names::{game_named, hero_named, level_named, usage};
use super::options::Text;
use crate::game::{CUSTOM, Game, RunId, Seed};
use crate::hub::play::Request;
use crate::ui::Destination;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Args, Command, FromArgMatches, Subcommand};

const HERO: &str = "Whom to play; `info GAME` lists them";

pub enum Asked {
    Screen(Destination),
    Text { command: Text, json: bool },
}

impl Asked {
    /// Whether it is `link CODE`, which a stranger may use.
    pub fn is_link(&self) -> bool {
        matches!(
            self,
            Self::Text {
                command: Text::Link { code: Some(_), .. },
                ..
            }
        )
    }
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
        #[arg(long, value_name = "NAME", help = HERO)]
        hero: Option<String>,
    },
    /// Sit down at a table
    Join {
        code: String,
        #[arg(long, value_name = "NAME", help = HERO)]
        hero: Option<String>,
    },
    /// Take on a run, with its player as a ghost
    Challenge { run: i64 },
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
        let has_heroes = game
            .about()
            .levels
            .iter()
            .any(|level| !level.heroes.is_empty());
        let hero = has_heroes.then(|| Arg::new("hero").long("hero").value_name("NAME").help(HERO));
        Deal::augment_args(Command::new(game.about().name))
            .about(game.about().tagline)
            .args(hero)
            .args(game.options())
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
    quoted.unwrap_or_else(|| {
        line.split(' ')
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    })
}

pub fn parse(games: &[&'static dyn Game], line: &[u8], terminal: bool) -> anyhow::Result<Asked> {
    let line = str::from_utf8(line).map_err(|_| usage("the command is not UTF-8"))?;
    if line.contains(|char: char| char.is_control() && !"\r\n\t".contains(char)) {
        return Err(usage("the command has a control character in it"));
    }
    let mut words = split(line);
    for word in words.iter_mut().take(1) {
        word.make_ascii_lowercase();
    }
    let help = |command| {
        Ok(Asked::Text {
            command: Text::Help { command },
            json: false,
        })
    };
    let mut matches = match grammar(games).try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            return help(Some(words.join(" ")).filter(|line| !line.starts_with('-')));
        }
        Err(error)
            if error.kind() == ErrorKind::InvalidSubcommand
                && grammar(games).find_subcommand(&words[0]).is_none() =>
        {
            return Err(usage(format_args!(
                "there is no command {:?}; `help` lists them",
                words[0]
            )));
        }
        Err(error) => {
            return Err(usage(
                error
                    .to_string()
                    .trim_start_matches("error: ")
                    .replace("Usage:  ", "Usage: ")
                    .trim_end(),
            ));
        }
    };
    let json = matches.get_flag("json");
    let text = |command| Ok(Asked::Text { command, json });
    let destination = match matches.subcommand() {
        None if terminal && !json => Destination::Lobby,
        None => return text(Text::Help { command: None }),
        Some((name, _)) if !is_screen(name) => {
            return text(Text::from_arg_matches_mut(&mut matches)?);
        }
        Some((name, _)) if Screen::has_subcommand(name) => {
            match Screen::from_arg_matches_mut(&mut matches)? {
                Screen::Replay { run, cast: true } => return text(Text::Cast(RunId(run))),
                Screen::Replay { run, .. } if json => return text(Text::KeyLog(RunId(run))),
                Screen::Replay { run, .. } => Destination::Replay(RunId(run)),
                Screen::Challenge { run } => Destination::Challenge(RunId(run)),
                Screen::Watch { name } => Destination::Watch(name),
                Screen::Join { code, hero } => {
                    let levels = games.iter().flat_map(|game| game.about().levels);
                    Destination::Join {
                        code,
                        hero: hero.map(|hero| hero_named(levels, &hero)).transpose()?,
                    }
                }
                Screen::Daily { game } => {
                    Destination::Play(game_named(games, &game)?, Request::Daily)
                }
                Screen::Host {
                    game,
                    level,
                    private,
                    hero,
                } => {
                    let game = game_named(games, &game)?;
                    let level = level_named(game.about(), level.as_deref())?;
                    let hero = hero.map(|hero| hero_named([level], &hero)).transpose()?;
                    Destination::Host {
                        game,
                        level,
                        public: !private,
                        hero,
                    }
                }
            }
        }
        Some((name, options)) => {
            let game = game_named(games, name)?;
            let deal = Deal::from_arg_matches(options)?;
            let named = deal.level.as_deref().filter(|level| {
                game.about().custom.is_none() || !level.eq_ignore_ascii_case(CUSTOM)
            });
            let level = level_named(game.about(), named)?;
            let hero = options
                .try_get_one::<String>("hero")
                .ok()
                .flatten()
                .map(|hero| hero_named([level], hero))
                .transpose()?;
            let asked = Some(level).filter(|_| named.is_some());
            match (deal.seed, game.custom(options)) {
                (_, Some(_)) if named.is_some() => {
                    return Err(usage("give a level or a board of your own, not both"));
                }
                (_, None) if named.is_none() && deal.level.is_some() => Destination::Custom(game),
                (None, None) => Destination::Play(game, Request::Level { level: asked, hero }),
                (seed, custom) => Destination::Play(
                    game,
                    Request::Practice {
                        level,
                        seed,
                        custom,
                        hero,
                    },
                ),
            }
        }
    };
    if !terminal {
        return Err(usage(format_args!(
            "{} needs a terminal: add -t after ssh",
            words[0]
        )));
    }
    Ok(Asked::Screen(destination))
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
        assert_eq!(
            split("set  highlight #ff8800\n"),
            ["set", "highlight", "#ff8800"]
        );
        assert_eq!(
            split("announce don't, it's late"),
            ["announce", "don't,", "it's", "late"]
        );
        assert_eq!(
            split("ban al 'far too rude'"),
            ["ban", "al", "far too rude"]
        );
    }

    #[test]
    fn mistakes_say_what_is_wrong() {
        for (line, terminal, said) in [
            ("pong", true, "there is no command \"pong\""),
            (
                "maze huge",
                true,
                "maze has no level \"huge\"; it has beginner",
            ),
            ("MAZE", false, "maze needs a terminal: add -t"),
            ("maze --seed 99999999999999999999", true, "too large"),
            ("maze small --rows 9 --cols 9", true, "not both"),
            ("name \x1b[2J", false, "control character"),
            (
                "host maze --hero witch",
                true,
                "there is no choice of heroes here",
            ),
            (
                "join ABCDEF --hero bard",
                true,
                "there is no hero \"bard\"; there are knight, ranger, tinker, witch",
            ),
            ("daily chess", true, "there is no game \"chess\""),
        ] {
            let error = parse(GAMES, line.as_bytes(), terminal).err().unwrap();
            assert!(
                error.is::<Usage>() && error.to_string().contains(said),
                "{line}: {error}"
            );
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
