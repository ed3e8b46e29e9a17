//! A player's news, in words.

use crate::calendar::Day;
use crate::competition::Span;
use crate::store::{Cup, CupEnd, DailyEnd, Rivalry, Story};
use crate::words::{count, ordinal};

/// With more dailies than this, the line has no room for their winners.
const MAX_DAILIES_WITH_WINNERS: usize = 2;

pub fn news_text(story: &Story, today: Day) -> String {
    match story {
        Story::Passed(rivalry) => passed_text(rivalry),
        Story::Challenged(rivalry) => challenged_text(rivalry),
        Story::Dailies(day, ends) => dailies_text(*day, ends, today),
        Story::Standing {
            club,
            span,
            standing,
            players,
        } => {
            let when = match *span {
                Span::Day(day) if day.plus(1) == today => "yesterday".into(),
                Span::Day(day) => format!("on {day}"),
                Span::Month(month) => format!("in the season of {}", month.title()),
                _ => format!("in the week of {}", span.days().start),
            };
            let among = club
                .as_ref()
                .map_or(String::new(), |(_, name)| format!(" in {name}"));
            let place = ordinal(standing.rank);
            format!(
                "You came {place} of {players}{among} {when}, with {}",
                count(standing.points, "point")
            )
        }
        Story::CupOpened(cup) => format!("{} has opened: {}", cup.name, cup_rounds_text(cup)),
        Story::CupEnded(cup, end) => format!("{} has ended: {}", cup.name, cup_end_text(end)),
        Story::Achievement(earned) => {
            let title = earned.achievement.title;
            format!("You earned \"{title}\" in {}", earned.spec.name)
        }
        Story::Medal(medal, record) => {
            let medal = medal.name();
            format!("You hold {medal} in {} {}", record.game, record.level)
        }
        Story::Trophy(trophy) => {
            let place = ordinal(trophy.place);
            format!("You came {place} in the season of {}", trophy.month.title())
        }
    }
}

/// Such as "maze small, golf words".
pub fn cup_rounds_text(cup: &Cup) -> String {
    let rounds: Vec<_> = cup.rounds.iter().map(ToString::to_string).collect();
    rounds.join(", ")
}

fn cup_end_text(end: &CupEnd) -> String {
    let winners = match end.winners.as_slice() {
        [] => return "nobody won".into(),
        [winner] => format!("{winner} won"),
        several => format!("{} shared first place", several.len()),
    };
    let Some(rank) = end.rank else {
        return winners;
    };
    let own = format!("you came {} of {}", ordinal(rank), end.entrants);
    if rank == 1 {
        return own;
    }
    format!("{own}, and {winners}")
}

fn passed_text(rivalry: &Rivalry) -> String {
    let Rivalry {
        name, theirs, own, ..
    } = rivalry;
    let gap = theirs.figure().gap(own.figure());
    let suffix = match rivalry.others {
        0 => times_suffix(rivalry.times),
        others => format!(", as did {others} more"),
    };
    format!(
        "{name} passed you in {} {} by {gap}{suffix}",
        own.game, own.level
    )
}

fn challenged_text(rivalry: &Rivalry) -> String {
    let Rivalry {
        name, theirs, own, ..
    } = rivalry;
    let outcome = if !theirs.is_fair() {
        "did not play it by hand".into()
    } else if own.is_beaten_by(theirs.outcome, theirs.figure()) {
        format!("won by {}", theirs.figure().gap(own.figure()))
    } else if theirs.outcome == own.outcome && theirs.figure() == own.figure() {
        "equalled it".into()
    } else {
        "lost".into()
    };
    let times = times_suffix(rivalry.times);
    format!(
        "{name} took on your {} {} and {outcome}{times}",
        own.game, own.level
    )
}

fn times_suffix(times: u32) -> String {
    if times > 1 {
        format!(" (×{times})")
    } else {
        String::new()
    }
}

fn dailies_text(day: Day, ends: &[DailyEnd], today: Day) -> String {
    let mut places = Vec::new();
    for end in ends {
        let rank = ordinal(end.rank);
        let mut place = format!("{rank} of {} in {}", end.entrants, end.board.game);
        if end.rank > 1 && ends.len() <= MAX_DAILIES_WITH_WINNERS {
            place += &format!(" ({} won)", end.winner);
        }
        places.push(place);
    }

    let when = if day.plus(1) == today {
        "Yesterday".into()
    } else {
        format!("On {day}")
    };
    format!("{when}: {}", places.join(", "))
}
