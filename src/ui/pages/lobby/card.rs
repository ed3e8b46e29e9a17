//! The lobby's card: what is under the cursor, what there is to earn there, and who leads.

use super::{Do, Item, Lobby};
use crate::game::{CUSTOM, DAILY, Game};
use crate::hub::dailies::daily_hero;
use crate::store::Slot;
use crate::term::Role;
use crate::text::news_text;
use crate::ui::page::PageContext;
use crate::ui::pages::scores;
use crate::ui::widgets::cards::medal_line;
use crate::ui::widgets::frame::{Frame, Text, bold, flow, prose, span};
use crate::words::{count, shortened};
use ratatui::layout::{Constraint, Layout, Rect};

pub fn page_words(page: Do) -> (&'static str, &'static str) {
    match page {
        Do::Scores => (
            "Scoreboards",
            "Every level and daily, and this month's season. Replay any run, or take it on.",
        ),
        Do::Profile => (
            "Profile",
            "Your bests, medals, achievements, collection and history, your name and your keys.",
        ),
        _ => (
            "Settings",
            "Themes, your keyboard and mouse, each game's keys, and who may watch or invite you.",
        ),
    }
}

/// One line on what Enter does here.
fn caption(lobby: &Lobby, context: &PageContext, game: &dyn Game, level: &str) -> String {
    let about = game.about();
    match lobby.item() {
        _ if !context.fits(about.smallest) => {
            format!(
                "Needs a window of {}×{}",
                about.smallest.width, about.smallest.height
            )
        }
        Some(Item::Daily) => match lobby
            .today
            .dailies
            .iter()
            .find(|record| record.game == about.name)
        {
            _ if context.user.is_guest() => "The daily needs an SSH key".into(),
            Some(attempt) if attempt.unranked.is_none() => {
                format!("Played today: {}", attempt.figure())
            }
            Some(attempt) => format!("Played today: {}, unranked", attempt.outcome.name()),
            None => match daily_hero(context.hub(), about, context.hub().now().today) {
                Some(hero) => format!("One ranked attempt, as the {hero}"),
                None => "One board for all, one ranked attempt".into(),
            },
        },
        Some(Item::Resume(save)) => {
            let kind = if matches!(save.slot, Slot::Table(_)) {
                "your party's run, saved"
            } else {
                "saved"
            };
            format!("{level}: {kind} {}% of the way", save.progress)
        }
        Some(Item::Return(_)) => "Your seat is being kept".into(),
        Some(Item::Table(table)) => {
            format!(
                "{}'s table: {} free",
                table.name,
                count(table.seats - table.players, "seat")
            )
        }
        Some(Item::Live(run)) => format!("{} is playing; {} watching", run.name, run.watchers),
        _ if level == DAILY => "The daily's board".into(),
        _ if level == CUSTOM => format!(
            "{level}: {}",
            about.custom.map_or("", |custom| custom.about)
        ),
        _ => {
            let habits = &context.user.visitor.profile().habits;
            let tutored = habits.tutored.contains(about.name);
            let played = habits.levels.contains_key(about.name);
            let note = match about.tutorial() {
                Some(tutorial) if tutorial.name == level && tutored => " ✓ done",
                Some(tutorial) if tutorial.name != level && !tutored && !played => {
                    " · has a tutorial"
                }
                _ => "",
            };
            let words = about
                .level(level)
                .map(|level| level.about)
                .or(about.course.map(|course| course.about));
            format!("{level}: {}{note}", words.unwrap_or_default())
        }
    }
}

/// The medals of a level, or which of the dailies are done.
fn goal(lobby: &Lobby, context: &PageContext, game: &dyn Game, level: &str) -> Text {
    let look = &context.look;
    let own = context.user.visitor.owner().player();
    if lobby.item() == Some(&Item::Daily) {
        return Text::from_iter(lobby.games.iter().map(
            |game| match lobby.has_played_daily(*game) {
                true => span(look, Role::Green, format!("✓ {} ", game.about().name)),
                false => span(look, Role::Muted, format!("· {} ", game.about().name)),
            },
        ));
    }
    let best = lobby
        .board
        .as_ref()
        .and_then(|view| view.entries().find(|entry| entry.has(own)))
        .map(|entry| entry.record.figure());
    game.about()
        .level(level)
        .map(|level| medal_line(look, game.about(), level, best))
        .unwrap_or_default()
}

/// For a narrow window.
pub fn draw_brief(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let width = usize::from(area.width);
    let mut lines = match (lobby.story(), lobby.subject(), lobby.item()) {
        (Some(story), ..) => prose(
            look,
            Role::Text,
            &news_text(story, context.hub().now().today),
            width,
        ),
        (_, Some((game, level)), _) => [
            prose(
                look,
                Role::Muted,
                &caption(lobby, context, game, level),
                width,
            ),
            flow(goal(lobby, context, game, level), width),
        ]
        .concat(),
        (.., Some(&Item::Page(page))) => prose(look, Role::Muted, page_words(page).1, width),
        _ => Vec::new(),
    };
    lines.truncate(area.height.into());
    frame.lines(area, lines);
}

pub fn draw(lobby: &Lobby, context: &PageContext, area: Rect, frame: &mut Frame) {
    let look = &context.look;
    let Some((game, level)) = lobby.subject() else {
        let (title, text) = match lobby.item() {
            Some(&Item::Page(page)) => page_words(page),
            _ => (
                "Season",
                "The first three of each month's league of dailies keep a trophy for good.",
            ),
        };
        let inside = frame.boxed(area, Role::Border, bold(look, Role::Accent, title));
        let lines: Vec<_> = prose(
            look,
            Role::Text,
            text,
            usize::from(inside.width).min(60) - 4,
        )
        .into_iter()
        .map(Text::centered)
        .collect();
        frame.lines(
            inside.centered_vertically(Constraint::Length(lines.len() as u16)),
            lines,
        );
        return;
    };
    let about = game.about();
    let title = if level == DAILY {
        format!("Daily {}", about.name)
    } else {
        about.title.into()
    };
    let inside = frame.boxed(area, Role::Border, bold(look, about.color, title));
    let picture = if inside.height >= 24 {
        12
    } else if inside.height >= 12 {
        6
    } else {
        0
    };
    let air = u16::from(inside.height >= 17);
    let [emblem, words, board] = Layout::vertical([
        Constraint::Length(picture),
        Constraint::Length(3),
        Constraint::Fill(1),
    ])
    .spacing(air)
    .areas(inside);
    if picture > 0 {
        game.draw_emblem(
            emblem.centered_horizontally(Constraint::Length(48)),
            look,
            frame.screen,
        );
    }
    let caption = shortened(&caption(lobby, context, game, level), words.width.into());
    let lines = [
        bold(look, Role::Text, about.tagline).into(),
        span(look, Role::Muted, caption).into(),
        goal(lobby, context, game, level),
    ];
    frame.lines(words, lines.map(Text::centered).into());
    let board = if air == 0 && board.height > 4 {
        Rect {
            y: board.y + 1,
            height: board.height - 1,
            ..board
        }
    } else {
        board
    };
    let lines = match &lobby.board {
        _ if level != DAILY && !about.is_ranked(level) => {
            vec![span(look, Role::Muted, "This has no scoreboard.").into()]
        }
        Some(view) if view.leaders.entrants > 0 => scores::summary(
            context,
            about,
            view,
            Rect {
                width: board.width.min(66),
                ..board
            }
            .as_size(),
        ),
        _ => vec![
            span(
                look,
                Role::Muted,
                "This board is still empty. Be the first.",
            )
            .into(),
        ],
    };
    frame.lines(board, lines.into_iter().map(Text::centered).collect());
}
