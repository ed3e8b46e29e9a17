//! Lists the runs of a cup, to watch, replay or take on. The hub says which of them the viewer may see.

use super::{LiveTable, words};
use crate::store::{CupLevel, CupRow, CupTry};
use crate::term::{Key, Role};
use crate::ui::destination::Destination;
use crate::ui::page::{Page, PageContext, PageStep, RefreshPolicy};
use crate::ui::widgets::frame::{Frame, span};
use crate::ui::widgets::shortcuts::{self, Cursor, KeyHint, Shortcut, on};
use crate::words::{padded, shortened};
use async_trait::async_trait;

const FIGURE_WIDTH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RunsAction {
    Watch,
    Challenge,
    Back,
}

const KEYS: [Shortcut<RunsAction>; 3] = [
    Shortcut(RunsAction::Watch, Key::Enter, "watch"),
    on(RunsAction::Challenge, 'a', "take on"),
    on(RunsAction::Back, 'q', "back"),
];

struct RunsPage {
    live: LiveTable,
    cursor: Cursor,
}

/// One player's try at one round.
struct Entry<'a> {
    position: usize,
    level: &'a CupLevel,
    row: &'a CupRow,
    attempt: &'a CupTry,
}

pub fn open(live: LiveTable) -> Box<dyn Page> {
    Box::new(RunsPage {
        live,
        cursor: Cursor::default(),
    })
}

impl RunsPage {
    /// Round by round, and in the table's order within each.
    fn entries(&self) -> Vec<Entry<'_>> {
        let table = &self.live.table;
        let mut entries = Vec::new();
        for (position, level) in table.view.cup.rounds.iter().enumerate() {
            for row in &table.rows {
                let attempt = &row.tries[position];
                if *attempt != CupTry::NotStarted {
                    entries.push(Entry {
                        position,
                        level,
                        row,
                        attempt,
                    });
                }
            }
        }
        entries
    }

    fn destination(&self, action: RunsAction) -> Option<Destination> {
        let entries = self.entries();
        let entry = entries.get(self.cursor.row)?;
        match (action, entry.attempt) {
            (RunsAction::Watch, CupTry::Playing(_)) => {
                Some(Destination::Watch(entry.row.name.to_string()))
            }
            (RunsAction::Watch, CupTry::Ended { record, .. }) => {
                Some(Destination::Replay(record.run))
            }
            (RunsAction::Challenge, CupTry::Ended { record, .. }) => {
                Some(Destination::Challenge(record.run))
            }
            _ => None,
        }
    }
}

#[async_trait]
impl Page for RunsPage {
    /// The cursor stays on its run, though the order changes.
    async fn refresh(&mut self, context: &mut PageContext) -> anyhow::Result<PageStep> {
        let identity = |entry: &Entry| (entry.position, entry.row.player);
        let selected = self.entries().get(self.cursor.row).map(identity);
        self.live.refresh(context.user()).await?;
        let row = self
            .entries()
            .iter()
            .position(|entry| Some(identity(entry)) == selected);
        self.cursor.row = row.unwrap_or(0);
        Ok(PageStep::Stay)
    }

    async fn key(&mut self, context: &mut PageContext, key: Key) -> anyhow::Result<PageStep> {
        self.cursor.key(key, self.entries().len());
        let destination = match shortcuts::action(&KEYS, key) {
            Some(RunsAction::Back) => return Ok(PageStep::Back),
            Some(action) => self.destination(action),
            None => None,
        };
        match destination {
            Some(destination) => destination.open(context).await,
            None => Ok(PageStep::Stay),
        }
    }

    fn draw(&mut self, context: &PageContext, frame: &mut Frame) {
        let look = &context.look;
        let area = frame.page_box(&words::title(&self.live.table.view.cup));
        let name_width = crate::store::Name::MAX_LENGTH;
        let mut rows = Vec::new();
        let mut last_position = None;
        for (index, entry) in self.entries().into_iter().enumerate() {
            if last_position != Some(entry.position) {
                let heading = format!("Round {}: {}", entry.position + 1, entry.level);
                rows.push((span(look, Role::Muted, heading).into(), None));
                last_position = Some(entry.position);
            }
            let name = padded(entry.row.name.as_str(), name_width);
            let figure = shortened(&words::try_text(entry.attempt), FIGURE_WIDTH);
            rows.push((format!("  {name} {figure}").into(), Some(index)));
        }
        frame.list(area, rows, self.cursor.row);
        frame.footer(&self.hints(context), "");
    }

    fn hints(&self, _: &PageContext) -> Vec<KeyHint> {
        let applies = |action| action == RunsAction::Back || self.destination(action).is_some();
        let mut hints: Vec<_> = shortcuts::hints(&KEYS, applies).collect();
        hints.push(KeyHint::help());
        hints
    }

    fn refresh_policy(&self) -> Option<RefreshPolicy> {
        Some(LiveTable::REFRESH_POLICY)
    }
}
