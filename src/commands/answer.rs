//! How a command's output is made: off the async workers, and a long one in pieces.
//!
//! A client may ask for thousands of rows and then read slowly, or not at all. So a long answer is
//! a stream that makes its next piece only when the last has been taken. For as long as it lives,
//! it holds a `Reservation` of memory, from a budget that all clients share.

use crate::hub::Reservation;
use crate::hub::{Hub, User};
use futures_util::stream::{self, BoxStream, StreamExt};
use jiff::tz::TimeZone;
use serde::Serialize;
use std::sync::Arc;

/// The bytes that a long answer reserves: enough for one piece, and the rows that it is made from.
pub const LONG_ANSWER_BYTES: usize = 384 << 10;
/// The rows in one piece. An answer of no more rows than this is short, and reserves nothing.
pub const PAGE_ROWS: u32 = 100;

/// A command's output, in pieces that are made only as fast as the client takes them.
pub type Output = BoxStream<'static, anyhow::Result<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Text,
    Json,
}

pub enum Answer {
    /// A function that writes the whole answer, and is run on a worker.
    Whole(Box<dyn FnOnce(OutputFormat) -> anyhow::Result<String> + Send>),
    InPieces(Output),
}

impl Answer {
    /// A short answer, for which it is cheap to make both the text and the JSON.
    pub fn new(
        text: impl Into<String>,
        json: impl Serialize + Send + 'static,
    ) -> anyhow::Result<Self> {
        Self::lazy((text.into(), json), |(text, _)| text, |(_, json)| json)
    }

    /// An answer that is made from `data` on a worker, and only in the format that was asked for.
    pub fn lazy<D: Send + 'static, J: Serialize>(
        data: D,
        text: impl FnOnce(D) -> String + Send + 'static,
        json: impl FnOnce(D) -> J + Send + 'static,
    ) -> anyhow::Result<Self> {
        Ok(Self::Whole(Box::new(move |format| {
            let answer = if format == OutputFormat::Json {
                serde_json::to_string(&json(data))?
            } else {
                text(data)
            };
            Ok(format!("{}\n", answer.trim_end_matches('\n')))
        })))
    }

    /// Keeps `reservation` until the answer has been read, or the client has left.
    pub async fn with_reservation(
        self,
        reservation: Option<Reservation>,
        hub: &Arc<Hub>,
        format: OutputFormat,
    ) -> anyhow::Result<Self> {
        let pieces = self.output(hub, format).await?;
        // The closure owns the reservation, so it is dropped with the stream.
        let pieces = pieces.inspect(move |_| {
            let _held = &reservation;
        });
        Ok(Self::InPieces(pieces.boxed()))
    }

    pub async fn output(self, hub: &Arc<Hub>, format: OutputFormat) -> anyhow::Result<Output> {
        match self {
            Self::Whole(make) => {
                let whole = hub.workers.short_answers.run(move || make(format)).await?;
                Ok(stream::iter([whole]).boxed())
            }
            Self::InPieces(pieces) => Ok(pieces),
        }
    }
}

/// Takes room from the budget for an answer of that many rows, if it is a long one.
pub fn reserve_rows(user: &User, rows: u32) -> anyhow::Result<Option<Reservation>> {
    if rows <= PAGE_ROWS {
        return Ok(None);
    }
    Ok(Some(user.reserve(LONG_ANSWER_BYTES)?))
}

/// An answer whose pieces `next_piece` makes from `state`, on a worker, until it returns `None`.
pub fn made_in_pieces<S: Send + 'static>(
    hub: Arc<Hub>,
    state: S,
    next_piece: fn(&mut S) -> anyhow::Result<Option<String>>,
) -> Answer {
    let pieces = stream::try_unfold((hub, state), move |(hub, mut state)| async move {
        // The state goes to the worker, and comes back with the piece.
        let work = move || {
            let piece = next_piece(&mut state);
            (piece, state)
        };
        let (piece, state) = hub.workers.long_answers.run(work).await?;
        Ok(piece?.map(|piece| (piece, (hub, state))))
    });
    Answer::InPieces(pieces.boxed())
}

/// How a long list of rows of type `R` is written.
pub struct ListStyle<R> {
    pub format: OutputFormat,
    /// What comes before the first row of the JSON, and after the last.
    pub brackets: (String, &'static str),
    pub grid: fn(&[R], &TimeZone) -> crate::text::TextTable,
    pub json: fn(&Hub, &[R]) -> Vec<serde_json::Value>,
    /// The text when there are no rows.
    pub empty_text: &'static str,
    /// A row's id. The next page is read from below that of the last row.
    pub id: fn(&R) -> i64,
}

/// How far a long list has been written.
struct Pager<R> {
    style: ListStyle<R>,
    /// The next page holds rows with ids below this.
    before: i64,
    rows_left: u32,
    is_first_page: bool,
    is_finished: bool,
    /// The widths of the text's columns so far. A later page may widen them, but never narrows
    /// them.
    widths: Vec<usize>,
    _reservation: Option<Reservation>,
}

impl<R> Pager<R> {
    fn next_page_rows(&self) -> u32 {
        self.rows_left.min(PAGE_ROWS)
    }

    fn write_page(&mut self, hub: &Hub, rows: &[R]) -> String {
        let asked = self.next_page_rows();
        self.rows_left -= asked;
        self.is_finished = self.rows_left == 0 || rows.len() < asked as usize;
        self.before = rows.last().map_or(0, self.style.id);

        let piece = match self.style.format {
            OutputFormat::Json => self.json_page(hub, rows),
            OutputFormat::Text => self.text_page(hub, rows),
        };
        self.is_first_page = false;
        piece
    }

    fn json_page(&self, hub: &Hub, rows: &[R]) -> String {
        let (opening, closing) = &self.style.brackets;
        let mut piece = String::new();
        if self.is_first_page {
            piece += opening;
        } else if !rows.is_empty() {
            piece += ",";
        }
        let objects = (self.style.json)(hub, rows);
        let objects: Vec<_> = objects.iter().map(ToString::to_string).collect();
        piece += &objects.join(",");
        if self.is_finished {
            piece += closing;
        }
        piece
    }

    fn text_page(&mut self, hub: &Hub, rows: &[R]) -> String {
        if self.is_first_page && rows.is_empty() {
            return format!("{}\n", self.style.empty_text);
        }
        let grid = (self.style.grid)(rows, &hub.zone());
        let mut widths = grid.widths();
        for (width, &earlier) in widths.iter_mut().zip(&self.widths) {
            *width = earlier.max(*width);
        }
        self.widths = widths;

        let columns: Vec<_> = self.widths.iter().copied().enumerate().collect();
        let lines = grid.lines_in(&columns);
        // Only the first page has the line of headings.
        let shown = if self.is_first_page {
            &lines[..]
        } else {
            &lines[1..]
        };
        shown
            .iter()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect()
    }
}

/// Up to `limit` rows, newest first. `read(before, count)` gives `count` rows with ids below
/// `before`.
pub fn paged<R: Send + 'static, F: Future<Output = anyhow::Result<Vec<R>>> + Send>(
    hub: Arc<Hub>,
    reservation: Option<Reservation>,
    limit: u32,
    style: ListStyle<R>,
    read: impl Fn(i64, u32) -> F + Send + 'static,
) -> Answer {
    let pager = Pager {
        style,
        before: i64::MAX,
        rows_left: limit,
        is_first_page: true,
        is_finished: false,
        widths: Vec::new(),
        _reservation: reservation,
    };
    let pieces = stream::try_unfold((hub, pager, read), |(hub, mut pager, read)| async move {
        if pager.is_finished {
            return Ok(None);
        }
        let reading = read(pager.before, pager.next_page_rows());
        let rows = reading.await?;
        let workers_hub = hub.clone();
        let work = move || {
            let piece = pager.write_page(&workers_hub, &rows);
            (piece, pager)
        };
        let (piece, pager) = hub.workers.long_answers.run(work).await?;
        Ok(Some((piece, (hub, pager, read))))
    });
    Answer::InPieces(pieces.boxed())
}
