//! A player's news: what the store has, and where they came in their last week and month, in the arcade and
//! in their clubs.

use super::{StandingsQuery, standings};
use crate::competition::Span;
use crate::hub::Hub;
use crate::store::{NewsItem, PlayerId, Story, fit_news};

/// In the order of [`fit_news`].
pub(super) async fn news_of(hub: &Hub, player: PlayerId) -> anyhow::Result<Vec<NewsItem>> {
    let now = hub.now();
    let config = hub.config();
    let zone = config.timezone.0.clone();
    let reading = hub.store.read(move |db| {
        let mut items = db.news(player, now, |day| day.plus(1).start_in(&zone))?;
        items.extend(db.cup_news(player, now.at, &zone)?);
        // A week or a month has ended once its last daily has closed.
        let mut ended_spans = Vec::new();
        for open in [
            Span::week_of(now.first_open),
            Span::Month(now.first_open.month()),
        ] {
            let last_played = db.last_ranked_daily(player, open.days().start)?;
            ended_spans.extend(last_played.map(|day| open.moved_to(day)));
        }

        let last_day = db.last_ranked_daily(player, now.today)?;
        if let Some(day) = last_day {
            let ended_at = day.plus(1).start_in(&zone);
            items.extend(db.club_news(player, Span::Day(day), ended_at, now.today)?);
        }
        for &span in &ended_spans {
            let ended_at = span.days().end.plus(-1).daily_deadline(&zone);
            items.extend(db.club_news(player, span, ended_at, now.today)?);
        }
        Ok((items, ended_spans))
    });
    let (mut items, ended_spans) = reading.await?;

    for span in ended_spans {
        let has_trophy = |item: &NewsItem| matches!(&item.story, Story::Trophy(trophy) if Span::Month(trophy.month) == span);
        if items.iter().any(has_trophy) {
            continue;
        }
        let view = standings(hub, StandingsQuery { span, game: None }).await?;
        let Some(own) = view.table.iter().find(|row| row.player == player) else {
            continue;
        };
        let last_day = span.days().end.plus(-1);
        items.push(NewsItem {
            at: last_day.daily_deadline(&config.timezone.0),
            story: Story::Standing {
                club: None,
                span,
                standing: own.standing,
                players: view.table.len(),
            },
        });
    }
    fit_news(&mut items);
    Ok(items)
}
