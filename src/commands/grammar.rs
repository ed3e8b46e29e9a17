//! The grammar of SSH commands.

use super::cups::CupAction;
use super::names::{game_named, hero_named, ladder_with_rung, level_named, usage};
use super::options::TextCommand;
use crate::calendar::{Day, read_time_of_day};
use crate::game::{CUSTOM, Game, RoundId, RunId, SecretSeed, Seed};
use crate::hub::play::PlayRequest;
use crate::ui::Destination;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

const HERO_HELP: &str = "Whom to play; `info GAME` lists them";

/// What a command line asks for.
pub enum ParsedCommand {
    Screen(Destination),
    Text { command: TextCommand, json: bool },
}

impl ParsedCommand {
    /// Whether it is `link CODE`, which a stranger may use.
    pub fn is_link(&self) -> bool {
        matches!(
            self,
            Self::Text {
                command: TextCommand::Link { code: Some(_), .. },
                ..
            }
        )
    }
}

// The arguments of `GAME [LEVEL]`. Here and below, doc comments are what `help` shows.
#[derive(Args)]
struct PlayArgs {
    /// `info GAME` lists the levels; without one, the level that you last played
    level: Option<String>,
    /// Practise on the board that this seed deals
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
}

#[derive(Subcommand)]
enum ScreenCommand {
    /// Today's challenge: one ranked attempt
    Daily {
        game: String,
        /// Practise on the deal of an earlier day, as YYYY-MM-DD
        #[arg(long)]
        date: Option<Day>,
    },
    /// Open a table for a race or a co-op run
    Host {
        game: String,
        level: Option<String>,
        /// Keep the table out of the lobby
        #[arg(long)]
        private: bool,
        #[arg(long, value_name = "NAME", help = HERO_HELP)]
        hero: Option<String>,
    },
    /// Sit down at a table
    Join {
        code: String,
        #[arg(long, value_name = "NAME", help = HERO_HELP)]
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
    let root = root.subcommands(games.iter().map(|game| play_command(*game)));
    let root = ScreenCommand::augment_subcommands(root);
    TextCommand::augment_subcommands(root)
}

/// The command that is a game's name.
fn play_command(game: &dyn Game) -> Command {
    let spec = game.spec();
    let mut command = PlayArgs::augment_args(Command::new(spec.name)).about(spec.tagline);
    if spec.levels.iter().any(|level| !level.heroes.is_empty()) {
        command = command.arg(
            Arg::new("hero")
                .long("hero")
                .value_name("NAME")
                .help(HERO_HELP),
        );
    }
    if spec.levels.iter().any(|level| level.is_ladder()) {
        command = command.arg(
            Arg::new("rung")
                .long("rung")
                .value_name("N")
                .value_parser(clap::value_parser!(u8))
                .help("A rung of the ladder; without one, the highest that is open to you"),
        );
    }
    command.args(game.options())
}

/// Whether the command opens a screen, and so needs `-t`.
pub(super) fn is_screen(name: &str) -> bool {
    !TextCommand::has_subcommand(name)
}

/// Splits a command line into words.
///
/// The player's shell has usually removed any quotes before `ssh` sends the line. What is left must
/// be taken literally: the apostrophe in `don't`, the `#` of a colour, the line breaks of a pasted
/// puzzle. So a shell's rules apply only if some word starts with a quote.
fn split(line: &str) -> Vec<String> {
    let line = line.trim();
    let has_quotes = line
        .split([' ', '='])
        .any(|word| word.starts_with(['"', '\'']));
    if has_quotes && let Some(words) = shlex::split(line) {
        return words;
    }
    line.split(' ')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Reads what followed `ssh HOST`. `terminal` says whether the client asked for one, as `-t` does.
pub fn parse(
    games: &[&'static dyn Game],
    line: &[u8],
    terminal: bool,
) -> anyhow::Result<ParsedCommand> {
    let words = read_words(line)?;
    let matches = match grammar(games).try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::DisplayHelp => return Ok(help_about(&words)),
        Err(error) => return Err(usage_error(games, &words, &error)),
    };

    let parsed = interpret(games, matches, terminal)?;
    if matches!(parsed, ParsedCommand::Screen(_)) && !terminal {
        return Err(usage(format_args!(
            "{} needs a terminal: add -t after ssh",
            words[0]
        )));
    }
    Ok(parsed)
}

/// The line's words, with the first in lower case.
fn read_words(line: &[u8]) -> anyhow::Result<Vec<String>> {
    let line = str::from_utf8(line).map_err(|_| usage("the command is not UTF-8"))?;
    if line.contains(|char: char| char.is_control() && !"\r\n\t".contains(char)) {
        return Err(usage("the command has a control character in it"));
    }
    let mut words = split(line);
    if let Some(command) = words.first_mut() {
        command.make_ascii_lowercase();
    }
    // The player's shell takes the quotes off `--at "fri 14:00"`.
    if let Some(at) = words.iter().position(|word| word == "--at")
        && let Some(time) = words.get(at + 2)
        && read_time_of_day(time).is_some()
    {
        let time = words.remove(at + 2);
        words[at + 1] += &format!(" {time}");
    }
    Ok(words)
}

/// `scores --help` is `help scores`, and `--help` alone is `help`.
fn help_about(words: &[String]) -> ParsedCommand {
    let names = words.iter().take_while(|word| !word.starts_with('-'));
    let topic = names.cloned().collect();
    ParsedCommand::Text {
        command: TextCommand::Help { command: topic },
        json: false,
    }
}

fn usage_error(games: &[&dyn Game], words: &[String], error: &clap::Error) -> anyhow::Error {
    if error.kind() == ErrorKind::InvalidSubcommand
        && grammar(games).find_subcommand(&words[0]).is_none()
    {
        return usage(format_args!(
            "there is no command {:?}; `help` lists them",
            words[0]
        ));
    }
    // The root command has no name, which leaves two spaces after "Usage:".
    let message = error.to_string().replace("Usage:  ", "Usage: ");
    usage(message.trim_start_matches("error: ").trim_end())
}

fn interpret(
    games: &[&'static dyn Game],
    mut matches: ArgMatches,
    terminal: bool,
) -> anyhow::Result<ParsedCommand> {
    let json = matches.get_flag("json");
    let Some((name, options)) = matches.subcommand() else {
        if terminal && !json {
            return Ok(ParsedCommand::Screen(Destination::Lobby));
        }
        let command = TextCommand::Help {
            command: Vec::new(),
        };
        return Ok(ParsedCommand::Text { command, json });
    };

    if TextCommand::has_subcommand(name) {
        let command = TextCommand::from_arg_matches_mut(&mut matches)?;
        if terminal && let Some(destination) = cup_screen(&command, json) {
            return Ok(ParsedCommand::Screen(destination));
        }
        return Ok(ParsedCommand::Text { command, json });
    }
    if ScreenCommand::has_subcommand(name) {
        let command = ScreenCommand::from_arg_matches_mut(&mut matches)?;
        return interpret_screen(games, command, json);
    }
    let game = game_named(games, name)?;
    Ok(ParsedCommand::Screen(play_destination(game, options)?))
}

/// The screen that a `cup` command opens when there is a terminal.
fn cup_screen(command: &TextCommand, json: bool) -> Option<Destination> {
    let TextCommand::Cup { action } = command else {
        return None;
    };
    match action.as_ref()? {
        CupAction::Play { code } => Some(Destination::PlayCup(code.clone())),
        CupAction::Show(options) if !json && !options.csv && options.date.is_none() => {
            Some(Destination::ShowCup(options.code.clone()))
        }
        _ => None,
    }
}

fn interpret_screen(
    games: &[&'static dyn Game],
    command: ScreenCommand,
    json: bool,
) -> anyhow::Result<ParsedCommand> {
    let text = |command| Ok(ParsedCommand::Text { command, json });
    let destination = match command {
        ScreenCommand::Replay { run, cast: true } => return text(TextCommand::Cast(RunId(run))),
        ScreenCommand::Replay { run, .. } if json => return text(TextCommand::KeyLog(RunId(run))),
        ScreenCommand::Replay { run, .. } => Destination::Replay(RunId(run)),
        ScreenCommand::Challenge { run } => Destination::Challenge(RunId(run)),
        ScreenCommand::Watch { name } => Destination::Watch(name),
        ScreenCommand::Join { code, hero } => {
            // The table's game is not known yet, so a hero of any game is accepted.
            let levels = games.iter().flat_map(|game| game.spec().levels);
            let hero = hero.map(|hero| hero_named(levels, &hero)).transpose()?;
            Destination::Join { code, hero }
        }
        ScreenCommand::Daily { game, date } => {
            let request = date
                .map(RoundId::daily)
                .map_or(PlayRequest::Daily, PlayRequest::Round);
            Destination::Play(game_named(games, &game)?, request)
        }
        ScreenCommand::Host {
            game,
            level,
            private,
            hero,
        } => {
            let game = game_named(games, &game)?;
            let level = level_named(game.spec(), level.as_deref())?;
            let hero = hero.map(|hero| hero_named([level], &hero)).transpose()?;
            Destination::Host {
                game,
                level,
                public: !private,
                hero,
            }
        }
    };
    Ok(ParsedCommand::Screen(destination))
}

/// Where `GAME [LEVEL] [OPTIONS]` leads.
fn play_destination(game: &'static dyn Game, options: &ArgMatches) -> anyhow::Result<Destination> {
    let spec = game.spec();
    let args = PlayArgs::from_arg_matches(options)?;
    // In a game that takes a player's own board, `custom` is not a level. It asks for that board.
    let asks_for_custom = spec.custom.is_some()
        && args
            .level
            .as_ref()
            .is_some_and(|level| level.eq_ignore_ascii_case(CUSTOM));
    let level_name = if asks_for_custom {
        None
    } else {
        args.level.as_deref()
    };
    // A game without a ladder, or without heroes, has no such option, which clap reports as an error.
    let rung = options.try_get_one::<u8>("rung").unwrap_or(None).copied();
    let level = match rung {
        Some(rung) => ladder_with_rung(spec, level_name, rung)?,
        None => level_named(spec, level_name)?,
    };
    let hero = match options.try_get_one::<String>("hero") {
        Ok(Some(name)) => Some(hero_named([level], name)?),
        _ => None,
    };

    let custom = game.custom(options);
    if custom.is_some() && level_name.is_some() {
        return Err(usage("give a level or a board of your own, not both"));
    }
    if asks_for_custom && custom.is_none() {
        return Ok(Destination::Custom(game));
    }
    let request = if args.seed.is_some() || custom.is_some() {
        PlayRequest::Practice {
            level,
            seed: args.seed.map(SecretSeed::from),
            custom,
            hero,
            rung,
        }
    } else {
        let is_level_given = level_name.is_some() || rung.is_some();
        let level = is_level_given.then_some(level);
        PlayRequest::Level { level, hero, rung }
    };
    Ok(Destination::Play(game, request))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::UsageError;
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
                error.is::<UsageError>() && error.to_string().contains(said),
                "{line}: {error}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_line_is_read_or_is_a_usage_error(
            line in "((maze|sudoku|scores|admin|ban|replay|keys|cup|new|--at|9:00|--json|--seed|--puzzle|--for|--help|-h|--|1|'|\"|\\PC) ?){0,6}",
            terminal: bool,
        ) {
            prop_assert!(parse(GAMES, line.as_bytes(), terminal).err().is_none_or(|error| error.is::<UsageError>()));
        }
    }
}
