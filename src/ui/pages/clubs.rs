//! Lists the player's clubs and cups, and leads to making or joining one.

use crate::hub::clubs::{self, ClubToday};
use crate::hub::cups::{self, CupView};
use crate::term::{Key, Role};
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::pages::cup;
use crate::ui::pages::prompt::{self, Question};
use crate::ui::widgets::frame::{Frame, prose, split_top};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use async_trait::async_trait;
use ratatui::layout::Size;
use std::time::Duration;

mod club;
mod member;
mod menu;
mod today;

pub use club::{open as open_club, open_at_invitation};
pub use today::lines as today_lines;

pub const TITLE: &str = "Clubs and cups";
/// The rows below the list, which explain the selected one.
const NOTE_HEIGHT: u16 = 4;

const REFRESH_POLICY: RefreshPolicy = RefreshPolicy {
    min_interval: Duration::from_secs(5),
    shows_mail: false,
    max_idle: None,
};

#[derive(Clone, Copy)]
enum Row<'a> {
    Club(&'a ClubToday),
    NewClub,
    JoinClub,
    NewCup,
    JoinCup,
    Cup(&'a CupView),
}

#[derive(Default)]
struct ClubsPage {
    clubs: Vec<ClubToday>,
    cups: Vec<CupView>,
    cursor: Cursor,
}

pub fn open() -> Box<dyn Page> {
    Box::<ClubsPage>::default()
}

impl ClubsPage {
    fn rows(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<_> = self.clubs.iter().map(Row::Club).collect();
        rows.extend([Row::NewClub, Row::JoinClub, Row::NewCup, Row::JoinCup]);
        rows.extend(self.cups.iter().map(Row::Cup));
        rows
    }

    fn selected_row(&self) -> Row<'_> {
        self.rows()[self.cursor.row]
    }
}

#[async_trait]
impl Page for ClubsPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        self.cups = cups::list(context.user()).await?;
        self.clubs = clubs::today(context.user()).await?;
        self.cursor.keep_within(self.rows().len());
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        self.cursor.key(key, self.rows().len());
        if shortcuts::is_back(key) {
            return Ok(PageStep::Back);
        }
        if !menu::is_enter(key) {
            return Ok(PageStep::Stay);
        }
        anyhow::ensure!(!context.user.is_guest(), context.guest_advice());
        let page = match self.selected_row() {
            Row::Club(today) => open_club(today.club.id),
            Row::NewClub => prompt::open(Question::NewClub, ""),
            Row::JoinClub => prompt::open(Question::JoinClub, ""),
            Row::NewCup => cup::open_form(context).await?,
            Row::JoinCup => prompt::open(Question::JoinCup, ""),
            Row::Cup(view) => cup::open(context, &view.cup).await?,
        };
        Ok(PageStep::Push(page))
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let area = frame.page_box(TITLE);
        let width = usize::from(area.width);
        let mut rows = Vec::new();
        for (index, row) in self.rows().into_iter().enumerate() {
            let (name, detail) = match row {
                Row::Club(today) => (today.club.name.as_str(), today::detail(context, today)),
                Row::NewClub => ("New club", String::new()),
                Row::JoinClub => ("Join a club", String::new()),
                Row::NewCup => ("New cup", String::new()),
                Row::JoinCup => ("Join a cup", String::new()),
                Row::Cup(view) => (
                    view.cup.name.as_str(),
                    cup::words::state(context.hub(), view),
                ),
            };
            rows.push((menu::line(look, name, &detail, width), Some(index)));
        }
        let list_height = (rows.len() as u16).min(area.height - NOTE_HEIGHT - 1);
        let (list_area, rest) = split_top(area, list_height);
        frame.list(list_area, rows, self.cursor.row);

        let explain = |text: &str| prose(look, Role::Muted, text, width);
        let note = match self.selected_row() {
            Row::Club(today) => today_lines(context, today, width, 2),
            Row::NewClub => explain(
                "A club is your own people. Every scoreboard can show only them, and other players do not see it.",
            ),
            Row::JoinClub => explain("You need its code, which any member can give you."),
            Row::NewCup => explain(
                "Everybody gets the same hidden deals and one try at each, whenever they like while it is open.",
            ),
            Row::JoinCup => explain("You need its code. Your clubs' cups are here already."),
            Row::Cup(view) => cup::summary(context, view, Size::new(area.width, NOTE_HEIGHT)),
        };
        let (_, note_area) = split_top(rest, 1);
        frame.lines(note_area, note);
        frame.footer(&self.hints(context), "");
    }

    fn window_title(&self) -> Option<&'static str> {
        Some("Clubs and cups")
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        menu::hints()
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(REFRESH_POLICY)
    }
}
