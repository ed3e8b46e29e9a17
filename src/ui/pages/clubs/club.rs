//! One club: how it stands, what a member can do with it, and its members.

use super::{REFRESH_POLICY, member, menu, today_lines};
use crate::competition::Span;
use crate::hub::clubs::{self, ClubToday};
use crate::hub::records::StandingsQuery;
use crate::store::{Club, ClubId, ClubMember, PlayerId, StandingsRow};
use crate::term::{Key, Role};
use crate::text::TextTable;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::pages::scores;
use crate::ui::widgets::frame::{Card, Frame, ListRow, Priority, bold, span, split_top};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint};
use crate::words::{count, shortened};
use async_trait::async_trait;
use std::sync::Arc;

/// What the members' table takes beside their names and labels.
const POINTS_WIDTH: usize = 15;
/// Below this width for labels, the week's points give way to them.
const MIN_LABEL_WIDTH: usize = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Scores,
    Invite,
    ChangeCode,
    Leave,
    Member(PlayerId),
}

/// What lies over the list, and takes the next key.
#[derive(Clone, Copy)]
enum Overlay {
    Invitation,
    ConfirmNewCode,
    ConfirmLeaving,
}

struct ClubPage {
    id: ClubId,
    /// `None` until the first load.
    today: Option<ClubToday>,
    week: Arc<Vec<StandingsRow>>,
    rows: Vec<Row>,
    cursor: Cursor,
    overlay: Option<Overlay>,
}

pub fn open(id: ClubId) -> Box<dyn Page> {
    Box::new(ClubPage::new(id, None))
}

/// For a new club, which has nothing to show until somebody joins.
pub fn open_at_invitation(id: ClubId) -> Box<dyn Page> {
    Box::new(ClubPage::new(id, Some(Overlay::Invitation)))
}

pub(super) fn is_owner(context: &PageContext, club: &Club) -> bool {
    context.user.session.owner().player() == Some(club.owner)
}

fn standing_of(table: &[StandingsRow], player: PlayerId) -> Option<&StandingsRow> {
    table.iter().find(|row| row.player == player)
}

fn leaving_question(context: &PageContext, club: &Club) -> String {
    let heir = club
        .members
        .iter()
        .find(|member| member.player != club.owner);
    let consequence = match heir {
        _ if !is_owner(context, club) => "You need its code to come back.".into(),
        Some(heir) => format!("{} will own it.", heir.name),
        None => "That ends it, and its cups.".into(),
    };
    format!("Leave {}? {consequence}", club.name)
}

fn draw_invitation(context: &PageContext, club: &Club, frame: &mut Frame) {
    let line = bold(
        frame.look,
        Role::Cyan,
        clubs::join_line(context.user(), club),
    );
    let mut card = Card::new(frame);
    card.text(Priority::Vital, Role::Text, "A friend joins by pasting:")
        .line_to_copy(Priority::Vital, line)
        .gap();
    let note = format!(
        "On screen, they choose Join a club and type {}. The line is left in your terminal when you quit.",
        club.code
    );
    card.text(Priority::Useful, Role::Muted, &note);
    let area = card.draw(frame, Role::Accent, club.name.as_str());
    frame.screen.set_cursor(area.as_position());
}

impl ClubPage {
    fn new(id: ClubId, overlay: Option<Overlay>) -> Self {
        Self {
            id,
            today: None,
            week: Arc::default(),
            rows: Vec::new(),
            cursor: Cursor::default(),
            overlay,
        }
    }

    /// The members come last, the week's best first. The cursor stays on its row, if that is still there.
    fn list_rows(&mut self, context: &PageContext, club: &Club) {
        let selected = self.rows.get(self.cursor.row).copied();
        self.rows = vec![Row::Scores, Row::Invite];
        if is_owner(context, club) {
            self.rows.push(Row::ChangeCode);
        }
        self.rows.push(Row::Leave);

        let mut players: Vec<_> = club.members.iter().map(|member| member.player).collect();
        players.sort_by_cached_key(|&player| {
            standing_of(&self.week, player).map_or(u64::MAX, |row| row.standing.rank)
        });
        self.rows.extend(players.into_iter().map(Row::Member));
        match self.rows.iter().position(|&row| Some(row) == selected) {
            Some(index) => self.cursor.row = index,
            None => self.cursor.keep_within(self.rows.len()),
        }
    }

    fn choose(&mut self, context: &PageContext, row: Row) -> PageStep {
        let overlay = match row {
            Row::Scores => {
                let week = Span::week_of(context.hub().now().today);
                return PageStep::Push(scores::open_standings(context, week, Some(self.id)));
            }
            Row::Member(player) => return PageStep::Push(member::open(self.id, player)),
            Row::Invite => Overlay::Invitation,
            Row::ChangeCode => Overlay::ConfirmNewCode,
            Row::Leave => Overlay::ConfirmLeaving,
        };
        self.overlay = Some(overlay);
        PageStep::Refresh
    }

    async fn answer(
        &mut self,
        context: &PageContext,
        overlay: Overlay,
        key: Key,
    ) -> anyhow::Result<PageStep> {
        match overlay {
            Overlay::ConfirmNewCode if menu::is_yes(key) => {
                clubs::change_code(context.user(), self.id).await?;
                self.overlay = Some(Overlay::Invitation);
                Ok(PageStep::Refresh)
            }
            Overlay::ConfirmLeaving if menu::is_yes(key) => {
                clubs::leave(context.user(), self.id).await?;
                Ok(PageStep::Back)
            }
            _ => Ok(PageStep::Stay),
        }
    }

    /// A line of headings, and then one for each member.
    fn member_lines(
        &self,
        today: &ClubToday,
        members: &[&ClubMember],
        width: usize,
    ) -> Vec<String> {
        let longest_name = members
            .iter()
            .map(|member| member.name.as_str().len())
            .max();
        let label_width = width
            .saturating_sub(longest_name.unwrap_or(0).max("name".len()) + POINTS_WIDTH)
            .max(MIN_LABEL_WIDTH);
        let has_labels = members.iter().any(|member| member.label.is_some());
        let points = |table: &[StandingsRow], player| {
            standing_of(table, player).map_or("-".into(), |row| row.standing.points.to_string())
        };

        let mut headings = vec!["name", ">today", ">week"];
        if has_labels {
            headings.insert(1, "label");
        }
        let rows = members.iter().map(|member| {
            let mut row = vec![member.name.to_string()];
            if has_labels {
                let label = member.label.as_ref().map_or("", |label| label.as_str());
                row.push(shortened(label, label_width));
            }
            row.push(points(&today.standings, member.player));
            row.push(points(&self.week, member.player));
            row
        });
        TextTable::new(headings).with_rows(rows).lines(width)
    }

    fn list(&self, context: &PageContext, today: &ClubToday, width: usize) -> Vec<ListRow> {
        let look = &context.look;
        let mut list: Vec<ListRow> = Vec::new();
        let mut members = Vec::new();
        for (index, &row) in self.rows.iter().enumerate() {
            let name = match row {
                Row::Scores => "Scoreboards",
                Row::Invite => "Invite a friend",
                Row::ChangeCode => "Change the code",
                Row::Leave => "Leave",
                Row::Member(player) => {
                    members.extend(today.club.member(player));
                    continue;
                }
            };
            list.push((menu::line(look, name, "", width), Some(index)));
        }

        let first_member = list.len();
        let mut lines = self.member_lines(today, &members, width);
        list.push(ListRow::default());
        list.push((span(look, Role::Muted, lines.remove(0)).into(), None));
        for (index, line) in (first_member..).zip(lines) {
            list.push((span(look, Role::Text, line).into(), Some(index)));
        }
        list
    }

    fn draw_list(&self, context: &PageContext, today: &ClubToday, frame: &mut Frame) {
        let club = &today.club;
        let mut title = format!("{} · {}", club.name, count(club.members.len(), "member"));
        if let Some(owner) = club.owner_name() {
            title += &format!(" · {owner}'s");
        }
        let area = frame.page_box(&title);
        let width = usize::from(area.width);
        let rest = frame.lines(area, today_lines(context, today, width, 2));
        let (_, list_area) = split_top(rest, 1);
        frame.list(list_area, self.list(context, today, width), self.cursor.row);
    }
}

#[async_trait]
impl Page for ClubPage {
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let all = clubs::today(context.user()).await?;
        let Some(today) = all.into_iter().find(|today| today.club.id == self.id) else {
            context.remark = Some("You are no longer in that club.".into());
            return Ok(PageStep::Back);
        };
        let query = StandingsQuery {
            span: Span::week_of(context.hub().now().today),
            game: None,
        };
        self.week = clubs::standings(context.user(), self.id, query)
            .await?
            .table;
        self.list_rows(context, &today.club);
        if matches!(self.overlay, Some(Overlay::Invitation)) {
            let line = clubs::join_line(context.user(), &today.club);
            context.leave_in_scrollback(format!("To join {}:\n{line}", today.club.name));
        }
        self.today = Some(today);
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        if let Some(overlay) = self.overlay.take() {
            return self.answer(context, overlay, key).await;
        }
        self.cursor.key(key, self.rows.len());
        Ok(match self.rows.get(self.cursor.row) {
            _ if shortcuts::is_back(key) => PageStep::Back,
            Some(&row) if menu::is_enter(key) => self.choose(context, row),
            _ => PageStep::Stay,
        })
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let hints = self.hints(context);
        let Some(today) = &self.today else {
            frame.footer(&hints, "");
            return;
        };
        if matches!(self.overlay, Some(Overlay::Invitation)) {
            draw_invitation(context, &today.club, frame);
        } else {
            self.draw_list(context, today, frame);
        }
        match self.overlay {
            Some(Overlay::ConfirmNewCode) => {
                frame.question("Change the code? The old one will let nobody in.", &hints);
            }
            Some(Overlay::ConfirmLeaving) => {
                frame.question(&leaving_question(context, &today.club), &hints);
            }
            Some(Overlay::Invitation) | None => frame.footer(&hints, ""),
        }
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        match self.overlay {
            Some(Overlay::Invitation) => vec![KeyHint::new("q", "back")],
            Some(_) => shortcuts::yes_or_no(),
            None => menu::hints(),
        }
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(REFRESH_POLICY)
    }
}
