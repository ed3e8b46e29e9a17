//! Lists what has happened to the player. Enter on an item follows it up, for example with a rematch.

use crate::calendar::{MINUTE, span_text};
use crate::competition::Span;
use crate::hub::play::PlayRequest;
use crate::hub::records;
use crate::store::{NewsItem, Scoreboard, Story};
use crate::term::{Key, Role};
use crate::text::news_text;
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep};
use crate::ui::widgets::frame::{Frame, ListRow, prose, span, split_top, wrap_line};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use crate::ui::{pages::profile, pages::scores};
use async_trait::async_trait;
use ratatui::layout::Rect;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewsAction {
    FollowUp,
    Challenge,
    Profile,
    Back,
}

pub const KEYS: [Shortcut<NewsAction>; 4] = [
    Shortcut(NewsAction::FollowUp, Key::Enter, "answer"),
    on(NewsAction::Challenge, 'a', "take on"),
    on(NewsAction::Profile, 'u', "player"),
    on(NewsAction::Back, 'q', "back"),
];

#[derive(Default)]
struct NewsPage {
    items: Vec<NewsItem>,
    cursor: Cursor,
}

pub fn open() -> Box<dyn Page> {
    Box::<NewsPage>::default()
}

/// The symbol that stands before a story, and its colour.
pub fn icon(story: &Story) -> (&'static str, Role) {
    match story {
        Story::Passed(_) => ("▼", Role::Orange),
        Story::Challenged(_) | Story::CupOpened(_) => ("◆", Role::Cyan),
        Story::CupEnded(..) => ("●", Role::Green),
        Story::Dailies(..) | Story::Standing { .. } => ("●", Role::Green),
        Story::Achievement(_) | Story::Medal(..) | Story::Trophy(_) => ("★", Role::Yellow),
    }
}

/// What the footer calls Enter on it.
pub fn follow_up_label(story: &Story) -> &'static str {
    match story {
        Story::Passed(rivalry) if rivalry.own.day.is_none() && rivalry.own.seats == 1 => {
            "win it back"
        }
        Story::Challenged(_) => "take them on",
        Story::CupOpened(_) => "play it",
        Story::Achievement(_) | Story::Medal(..) => "your profile",
        _ => "the board",
    }
}

/// What Enter does on a story. A lost place is won back by a ranked run, and a challenge is returned.
pub async fn follow_up(story: &Story, context: &PageContext) -> anyhow::Result<PageStep> {
    let page = match story {
        Story::Passed(rivalry) => {
            let game = context.hub().game(&rivalry.own.game)?;
            if rivalry.own.seats == 1
                && let Some(level) = game.spec().level(&rivalry.own.level)
            {
                return Destination::Play(game, PlayRequest::level(level))
                    .open(context)
                    .await;
            }
            // A daily or a team's run cannot simply be played again.
            scores::open_board(context, &Scoreboard::of(&rivalry.own))
        }
        Story::Challenged(_) => return challenge_rival(story, context).await,
        Story::CupOpened(cup) => {
            return Destination::PlayCup(cup.code.to_string())
                .open(context)
                .await;
        }
        Story::CupEnded(cup, _) => {
            return Destination::ShowCup(cup.code.to_string())
                .open(context)
                .await;
        }
        Story::Dailies(_, ends) => scores::open_board(context, &ends[0].board),
        Story::Trophy(trophy) => scores::open_standings(context, Span::Month(trophy.month), None),
        Story::Standing { span, club, .. } => {
            scores::open_standings(context, *span, club.as_ref().map(|(id, _)| *id))
        }
        Story::Achievement(_) => profile::open_earned(),
        Story::Medal(..) => profile::open(None),
    };
    Ok(PageStep::Push(page))
}

/// Takes on the run of the story's rival, if it has one.
pub async fn challenge_rival(story: &Story, context: &PageContext) -> anyhow::Result<PageStep> {
    match story {
        Story::Passed(rivalry) | Story::Challenged(rivalry) => {
            Destination::Challenge(rivalry.theirs.run)
                .open(context)
                .await
        }
        _ => Ok(PageStep::Stay),
    }
}

fn open_rival_profile(story: &Story) -> PageStep {
    match story {
        Story::Passed(rivalry) | Story::Challenged(rivalry) => profile::open_entrant(&rivalry.name),
        _ => PageStep::Stay,
    }
}

pub fn has_rival(story: &Story) -> bool {
    matches!(story, Story::Passed(_) | Story::Challenged(_))
}

/// The whole message of the day, for which the lobby may lack the room. Returns the area that is left below it.
fn draw_motd(context: &PageContext, area: Rect, frame: &mut Frame) -> Rect {
    let config = context.hub().config();
    let mut lines = prose(
        &context.look,
        Role::Yellow,
        &config.motd.0,
        area.width.into(),
    );
    if lines.is_empty() {
        return area;
    }
    // An empty row follows it, and the news keeps at least one.
    lines.truncate(usize::from(area.height) - 2);
    let (motd_area, rest) = split_top(area, lines.len() as u16 + 1);
    frame.lines(motd_area, lines);
    rest
}

#[async_trait]
impl Page for NewsPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.items = records::today(context.user()).await?.news;
        self.cursor.keep_within(self.items.len());
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        self.cursor.key(key, self.items.len());
        let action = shortcuts::action(&KEYS, key);
        match (action, self.items.get(self.cursor.row)) {
            (Some(NewsAction::Back), _) => Ok(PageStep::Back),
            (Some(NewsAction::FollowUp), Some(item)) => follow_up(&item.story, context).await,
            (Some(NewsAction::Challenge), Some(item)) => {
                challenge_rival(&item.story, context).await
            }
            (Some(NewsAction::Profile), Some(item)) => Ok(open_rival_profile(&item.story)),
            _ => Ok(PageStep::Stay),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let area = frame.page_box("News");
        let area = draw_motd(context, area, frame);
        let now = context.hub().now();
        let mut rows: Vec<ListRow> = Vec::new();
        for (index, NewsItem { at, story }) in self.items.iter().enumerate() {
            let (icon, role) = icon(story);
            let ago = span_text(at.seconds_until(now.at).max(MINUTE));
            let text = span(look, Role::Text, news_text(story, now.today))
                + span(look, Role::Muted, format!("  {ago} ago"));
            let wrapped = wrap_line(text, usize::from(area.width) - 2);
            for (line_number, mut line) in wrapped.into_iter().enumerate() {
                let prefix = if line_number == 0 { icon } else { " " };
                line.spans.insert(0, span(look, role, format!("{prefix} ")));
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

    fn window_title(&self) -> Option<&'static str> {
        Some("News")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let story = self.items.get(self.cursor.row).map(|item| &item.story);
        let mut hints = Vec::new();
        if let Some(story) = story {
            hints.push(KeyHint::new("Enter", follow_up_label(story)));
        }
        hints.extend(shortcuts::hints(&KEYS, |action| match action {
            NewsAction::FollowUp => false,
            NewsAction::Challenge | NewsAction::Profile => story.is_some_and(has_rival),
            NewsAction::Back => true,
        }));
        hints.push(KeyHint::help());
        hints
    }
}
