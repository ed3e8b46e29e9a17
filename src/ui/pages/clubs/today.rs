//! Says how a club stands in today's dailies, and who has yet to play, in the room that there is.

use crate::hub::clubs::ClubToday;
use crate::term::Role;
use crate::ui::page::PageContext;
use crate::ui::widgets::frame::{StyledLine, bold, span};
use crate::words::{count, ordinal, shortened};
use unicode_width::UnicodeWidthStr;

const SEPARATOR: &str = " · ";
/// A club's name is cut so that this much of a line is left for its standing.
const MIN_STANDING_WIDTH: usize = 24;
/// Where both share a line, the standing leaves this much for those who have yet to play.
const MIN_WAITING_WIDTH: usize = 24;

/// "2nd of 4", if the viewer has points today.
fn own_place(context: &PageContext, today: &ClubToday) -> Option<String> {
    let viewer = context.user.session.owner().player()?;
    let own = today.standings.iter().find(|row| row.player == viewer)?;
    Some(format!(
        "{} of {}",
        ordinal(own.standing.rank),
        today.standings.len()
    ))
}

/// A few words for a row of a list.
pub fn detail(context: &PageContext, today: &ClubToday) -> String {
    match own_place(context, today) {
        Some(place) => format!("{place} today"),
        None => count(today.club.members.len(), "member"),
    }
}

/// The first of the wordings that fits, or else the last one cut short.
fn first_that_fits(wordings: &[String], width: usize) -> String {
    let fitting = wordings.iter().find(|text| text.width() <= width);
    shortened(
        fitting.or(wordings.last()).map_or("", String::as_str),
        width,
    )
}

fn standing_text(context: &PageContext, today: &ClubToday, width: usize) -> String {
    let viewer = context.user.session.owner().player();
    let leaders: Vec<_> = today
        .standings
        .iter()
        .take_while(|row| row.standing.rank == 1)
        .collect();
    let lead = match leaders[..] {
        [] => return shortened("no points yet", width),
        [only] if Some(only.player) == viewer => "you lead".into(),
        [only] => format!("{} leads", only.name),
        _ => format!("{} lead", leaders.len()),
    };
    let wordings = match own_place(context, today) {
        Some(place) if leaders.iter().any(|row| Some(row.player) == viewer) => {
            vec![format!("you are {place}"), place]
        }
        Some(place) => vec![
            format!("you are {place}, {lead}"),
            format!("{place}, {lead}"),
            place,
        ],
        None => vec![lead],
    };
    first_that_fits(&wordings, width)
}

fn waiting_text(context: &PageContext, today: &ClubToday, width: usize) -> String {
    let own_name = context.user.session.name();
    let mut names = Vec::new();
    for name in &today.yet_to_play {
        if *name == own_name {
            names.insert(0, "you");
        } else {
            names.push(name.as_str());
        }
    }
    if names.is_empty() {
        return shortened("everybody has played", width);
    }

    // A name takes at least four columns, with its comma.
    let most = names.len().min(width / 4);
    let mut wordings = Vec::new();
    for shown in (1..=most).rev() {
        let mut text = format!("yet to play: {}", names[..shown].join(", "));
        if shown < names.len() {
            text += &format!(" +{}", names.len() - shown);
        }
        wordings.push(text);
    }
    wordings.push(format!("{} yet to play", names.len()));
    first_that_fits(&wordings, width)
}

/// One line, or two if `height` allows.
pub fn lines(
    context: &PageContext,
    today: &ClubToday,
    width: usize,
    height: u16,
) -> Vec<StyledLine> {
    let look = &context.look;
    let name = shortened(
        today.club.name.as_str(),
        width.saturating_sub(MIN_STANDING_WIDTH),
    );
    let mut line = bold(look, Role::Cyan, name) + span(look, Role::Muted, " today: ");
    let mut room = width.saturating_sub(line.width());
    if height == 1 {
        room = room.saturating_sub(MIN_WAITING_WIDTH);
    }
    line.push_span(span(look, Role::Text, standing_text(context, today, room)));

    if height > 1 {
        let waiting = span(look, Role::Muted, waiting_text(context, today, width));
        return vec![line, waiting.into()];
    }
    line.push_span(span(look, Role::Muted, SEPARATOR));
    let waiting = waiting_text(context, today, width.saturating_sub(line.width()));
    line.push_span(span(look, Role::Muted, waiting));
    vec![line]
}
