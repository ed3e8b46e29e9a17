//! What has happened to the player. Each item leads to its answer.

use crate::calendar::span_text;
use crate::hub::play::Request;
use crate::hub::records;
use crate::store::{NewsItem, Story};
use crate::term::{Key, Role};
use crate::text::news_text;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, Step};
use crate::ui::widgets::frame::{Frame, Row, flow, prose, span};
use crate::ui::widgets::shortcuts::{self, Cursor, Hint, Shortcut, on};
use crate::ui::{pages::profile, pages::scores};
use async_trait::async_trait;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Do {
    Answer,
    Challenge,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<Do>; 4] = [
    Shortcut(Do::Answer, Key::Enter, "answer"),
    on(Do::Challenge, 'a', "take on"),
    on(Do::Profile, 'u', "player"),
    on(Do::Back, 'q', "back"),
];

#[derive(Default)]
struct News {
    items: Vec<NewsItem>,
    cursor: Cursor,
}

pub fn open() -> Box<dyn Page> {
    Box::<News>::default()
}

pub fn mark(story: &Story) -> (&'static str, Role) {
    match story {
        Story::Passed(_) => ("▼", Role::Orange),
        Story::Challenged(_) => ("◆", Role::Cyan),
        Story::Dailies(..) => ("●", Role::Green),
        Story::Achievement(_) | Story::Medal(..) | Story::Trophy(_) => ("★", Role::Yellow),
    }
}

/// What the footer calls Enter on it.
pub fn answer_name(story: &Story) -> &'static str {
    match story {
        Story::Passed(rivalry) if rivalry.own.day.is_none() && rivalry.own.seats == 1 => {
            "win it back"
        }
        Story::Challenged(_) => "take them on",
        Story::Achievement(_) | Story::Medal(..) => "your profile",
        _ => "the board",
    }
}

/// A lost place is won back by a ranked run, and a challenge is answered by one.
pub async fn answer(story: &Story, context: &PageContext) -> anyhow::Result<Step> {
    Ok(Step::Push(match story {
        Story::Passed(rivalry) => {
            let game = context.hub().game(&rivalry.own.game)?;
            match game
                .about()
                .level(&rivalry.own.level)
                .filter(|_| rivalry.own.seats == 1)
            {
                Some(level) => {
                    return Destination::Play(game, Request::level(level))
                        .go(context)
                        .await;
                }
                None => scores::open_board(context, &crate::store::Board::of(&rivalry.own)),
            }
        }
        Story::Challenged(rivalry) => {
            return Destination::Challenge(rivalry.theirs.run).go(context).await;
        }
        Story::Dailies(_, ends) => scores::open_board(context, &ends[0].board),
        Story::Trophy(trophy) => scores::open_season(context, trophy.month),
        Story::Achievement(_) => profile::open_earned(),
        Story::Medal(..) => profile::open(None),
    }))
}

/// What the keys for a rival's run and profile do on a story that has one.
pub async fn rival_key(story: &Story, action: Do, context: &PageContext) -> anyhow::Result<Step> {
    match (story, action) {
        (Story::Passed(rivalry) | Story::Challenged(rivalry), Do::Challenge) => {
            Destination::Challenge(rivalry.theirs.run).go(context).await
        }
        (Story::Passed(rivalry) | Story::Challenged(rivalry), Do::Profile) => {
            Ok(profile::open_first_of(&rivalry.name))
        }
        _ => Ok(Step::Stay),
    }
}

pub fn has_rival(story: &Story) -> bool {
    matches!(story, Story::Passed(_) | Story::Challenged(_))
}

#[async_trait]
impl Page for News {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<Step> {
        self.items = records::today(context.user()).await?.news;
        self.cursor.keep_within(self.items.len());
        Ok(Step::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<Step> {
        self.cursor.key(key, self.items.len());
        match (
            shortcuts::action(&KEYS, key),
            self.items.get(self.cursor.row),
        ) {
            (Some(Do::Back), _) => Ok(Step::Back),
            (Some(Do::Answer), Some(item)) => answer(&item.story, context).await,
            (Some(action), Some(item)) => rival_key(&item.story, action, context).await,
            _ => Ok(Step::Stay),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let area = frame.sheet("News");
        let now = context.hub().now();
        let mut rows: Vec<Row> = Vec::new();
        for (index, NewsItem { at, story }) in self.items.iter().enumerate() {
            let (mark, role) = mark(story);
            let ago = span_text(at.seconds_until(now.at).max(60));
            let text = span(look, Role::Text, news_text(story, now.today))
                + span(look, Role::Muted, format!("  {ago} ago"));
            for (part, mut line) in flow(text, usize::from(area.width) - 2)
                .into_iter()
                .enumerate()
            {
                line.spans.insert(
                    0,
                    span(
                        look,
                        role,
                        format!("{} ", if part == 0 { mark } else { " " }),
                    ),
                );
                rows.push((line, Some(index)));
            }
        }
        if rows.is_empty() {
            let words = "Nothing yet. You hear here when somebody passes you or takes on your run, how the dailies ended, and what you earned.";
            frame.lines(area, prose(look, Role::Muted, words, area.width.into()));
        }
        frame.list(area, rows, self.cursor.row);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<Hint> {
        let story = self.items.get(self.cursor.row).map(|item| &item.story);
        let answer = story.map(|story| Hint::new("Enter", answer_name(story)));
        let others = shortcuts::hints(&KEYS, |action| {
            action == Do::Back || action != Do::Answer && story.is_some_and(has_rival)
        });
        answer
            .into_iter()
            .chain(others)
            .chain([Hint::new("?", "help")])
            .collect()
    }
}
