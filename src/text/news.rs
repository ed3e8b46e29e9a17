//! A player's news, in words and as JSON.

use crate::calendar::Day;
use crate::store::{NewsItem, Rivalry, Story};
use crate::words::ordinal;
use serde_json::{Value, json};

pub fn news_text(story: &Story, today: Day) -> String {
    let again = |times: u32| {
        if times > 1 {
            format!(" (×{times})")
        } else {
            String::new()
        }
    };
    match story {
        Story::Passed(rivalry) => {
            let Rivalry {
                name,
                theirs,
                own,
                times,
            } = &**rivalry;
            let gap = theirs.figure().gap(own.figure());
            format!(
                "{name} passed you in {} {} by {gap}{}",
                own.game,
                own.level,
                again(*times)
            )
        }
        Story::Challenged(rivalry) => {
            let Rivalry {
                name,
                theirs,
                own,
                times,
            } = &**rivalry;
            let deed = match own.is_beaten_by(theirs.outcome, theirs.figure()) {
                _ if !theirs.is_fair() => "did not play it by hand".into(),
                true => format!("won by {}", theirs.figure().gap(own.figure())),
                false => "lost".into(),
            };
            format!(
                "{name} took on your {} {} and {deed}{}",
                own.game,
                own.level,
                again(*times)
            )
        }
        Story::Dailies(day, ends) => {
            let when = if day.plus(1) == today {
                "Yesterday".into()
            } else {
                format!("On {day}")
            };
            let places = ends.iter().map(|end| {
                let winner = if end.rank > 1 && ends.len() <= 2 {
                    format!(" ({} won)", end.winner)
                } else {
                    String::new()
                };
                format!(
                    "{} of {} in {}{winner}",
                    ordinal(end.rank),
                    end.entrants,
                    end.board.game
                )
            });
            format!("{when}: {}", places.collect::<Vec<_>>().join(", "))
        }
        Story::Achievement(it) => format!(
            "You earned \"{}\" in {}",
            it.achievement.title, it.about.name
        ),
        Story::Medal(medal, record) => {
            format!(
                "You hold {} in {} {}",
                medal.name(),
                record.game,
                record.level
            )
        }
        Story::Trophy(trophy) => {
            format!(
                "You came {} in the season of {}",
                ordinal(trophy.place),
                trophy.month.title()
            )
        }
    }
}

pub fn news_json(NewsItem { at, story }: &NewsItem, today: Day) -> Value {
    let rivalry = |Rivalry {
                       name,
                       theirs,
                       own,
                       times,
                   }: &Rivalry| json!({ "name": name, "game": own.game, "level": own.level, "run": theirs.run, "own_run": own.run, "times": times });
    let (kind, details) = match story {
        Story::Passed(it) => ("passed", rivalry(it)),
        Story::Challenged(it) => ("challenged", rivalry(it)),
        Story::Dailies(day, ends) => {
            let ends = ends.iter().map(|end| json!({ "game": end.board.game, "rank": end.rank, "entrants": end.entrants, "winner": end.winner }));
            (
                "daily",
                json!({ "day": day.to_string(), "places": ends.collect::<Vec<_>>() }),
            )
        }
        Story::Achievement(it) => (
            "achievement",
            json!({ "game": it.about.name, "id": it.achievement.id }),
        ),
        Story::Medal(medal, record) => (
            "medal",
            json!({ "game": record.game, "level": record.level, "medal": medal, "run": record.run }),
        ),
        Story::Trophy(trophy) => (
            "trophy",
            json!({ "month": trophy.month, "place": trophy.place }),
        ),
    };
    let mut item = json!({ "at": at, "kind": kind, "text": news_text(story, today) });
    for (field, value) in details.as_object().into_iter().flatten() {
        item[field] = value.clone();
    }
    item
}
