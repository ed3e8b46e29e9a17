//! How answers are made: off the async workers, and the long ones in pieces as they are read.

use crate::hub::parts::budget::Reservation;
use crate::hub::{Hub, User};
use futures_util::stream::{self, BoxStream, StreamExt};
use serde::Serialize;
use std::sync::Arc;

/// What a long answer may hold at a time: a piece of it, and what that was made from.
pub const LONG_ANSWER: usize = 384 << 10;
/// The rows in one piece. An answer of no more rows is short, and is outside the budget.
pub const PAGE: u32 = 100;

/// A command's output, in pieces that are made only as fast as the client takes them.
pub type Output = BoxStream<'static, anyhow::Result<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Text,
    Json,
}

pub enum Answer {
    Whole(Box<dyn FnOnce(Form) -> anyhow::Result<String> + Send>),
    InPieces(Output),
}

impl Answer {
    /// A line or two.
    pub fn new(
        text: impl Into<String>,
        json: impl Serialize + Send + 'static,
    ) -> anyhow::Result<Self> {
        Self::of((text.into(), json), |(text, _)| text, |(_, json)| json)
    }

    /// Only the form that was asked for is made from `data`.
    pub fn of<D: Send + 'static, J: Serialize>(
        data: D,
        text: impl FnOnce(D) -> String + Send + 'static,
        json: impl FnOnce(D) -> J + Send + 'static,
    ) -> anyhow::Result<Self> {
        Ok(Self::Whole(Box::new(move |form| {
            let answer = if form == Form::Json {
                serde_json::to_string(&json(data))?
            } else {
                text(data)
            };
            Ok(format!("{}\n", answer.trim_end_matches('\n')))
        })))
    }

    /// Has it hold `reservation` until it has been read.
    pub async fn holding(
        self,
        reservation: Option<Reservation>,
        hub: &Arc<Hub>,
        form: Form,
    ) -> anyhow::Result<Self> {
        let pieces = self.output(hub, form).await?;
        Ok(Self::InPieces(
            pieces.inspect(move |_| _ = &reservation).boxed(),
        ))
    }

    pub async fn output(self, hub: &Arc<Hub>, form: Form) -> anyhow::Result<Output> {
        match self {
            Self::Whole(make) => {
                Ok(
                    stream::iter([hub.workers.short_answers.run(move || make(form)).await?])
                        .boxed(),
                )
            }
            Self::InPieces(pieces) => Ok(pieces),
        }
    }
}

/// Takes room from the budget for an answer of that many rows, if it is a long one.
pub fn reserve_rows(user: &User, rows: u32) -> anyhow::Result<Option<Reservation>> {
    Ok((rows > PAGE)
        .then(|| user.reserve(LONG_ANSWER))
        .transpose()?)
}

/// An answer that `piece` makes from `state` on a worker, for as long as it gives something.
pub fn made_in_pieces<S: Send + 'static>(
    hub: Arc<Hub>,
    state: S,
    piece: fn(&mut S) -> anyhow::Result<Option<String>>,
) -> Answer {
    let pieces = stream::try_unfold((hub, state), move |(hub, mut state)| async move {
        let (piece, state) = hub
            .workers
            .long_answers
            .run(move || (piece(&mut state), state))
            .await?;
        Ok(piece?.map(|piece| (piece, (hub, state))))
    });
    Answer::InPieces(pieces.boxed())
}

/// How the pages of a long list are written.
pub struct Listing<R> {
    pub form: Form,
    /// Around the rows of the JSON.
    pub brackets: (String, &'static str),
    pub grid: fn(&[R]) -> crate::text::Grid,
    pub json: fn(&Hub, &[R]) -> Vec<serde_json::Value>,
    /// The text when there are no rows.
    pub none: &'static str,
    /// What the next page is read from below.
    pub number: fn(&R) -> i64,
}

struct Paging<R> {
    listing: Listing<R>,
    before: i64,
    left: Option<u32>,
    /// Those of the text's columns, once its headings have been written.
    widths: Option<Vec<usize>>,
    _reservation: Option<Reservation>,
}

impl<R> Paging<R> {
    fn write(&mut self, hub: &Hub, rows: &[R], asked: u32) -> String {
        let listing = &self.listing;
        let is_first = self.widths.is_none();
        self.left = self
            .left
            .map(|left| left - asked)
            .filter(|&left| left > 0 && rows.len() == asked as usize);
        self.before = rows.last().map_or(0, listing.number);
        let widths = self.widths.get_or_insert_default();
        if listing.form == Form::Json {
            let objects: Vec<_> = (listing.json)(hub, rows)
                .iter()
                .map(ToString::to_string)
                .collect();
            let start = if is_first {
                &listing.brackets.0
            } else if rows.is_empty() {
                ""
            } else {
                ","
            };
            return format!(
                "{start}{}{}",
                objects.join(","),
                if self.left.is_none() {
                    listing.brackets.1
                } else {
                    ""
                }
            );
        }
        if is_first && rows.is_empty() {
            return format!("{}\n", listing.none);
        }
        let grid = (listing.grid)(rows);
        *widths = grid
            .widths()
            .into_iter()
            .enumerate()
            .map(|(column, width)| width.max(*widths.get(column).unwrap_or(&0)))
            .collect();
        let lines = grid.lines_in(&widths.iter().copied().enumerate().collect::<Vec<_>>());
        lines
            .iter()
            .skip(usize::from(!is_first))
            .map(|line| format!("{}\n", line.trim_end()))
            .collect()
    }
}

/// Up to `limit` rows, newest first. `read` gives so many from below a number.
pub fn paged<R: Send + 'static, F: Future<Output = anyhow::Result<Vec<R>>> + Send>(
    hub: Arc<Hub>,
    reservation: Option<Reservation>,
    limit: u32,
    listing: Listing<R>,
    read: impl Fn(i64, u32) -> F + Send + 'static,
) -> Answer {
    let paging = Paging {
        listing,
        before: i64::MAX,
        left: Some(limit),
        widths: None,
        _reservation: reservation,
    };
    let pieces = stream::try_unfold((hub, paging, read), |(hub, mut paging, read)| async move {
        let Some(asked) = paging.left.map(|left| left.min(PAGE)) else {
            return Ok(None);
        };
        let reading = read(paging.before, asked);
        let rows = reading.await?;
        let shared = hub.clone();
        let (piece, paging) = hub
            .workers
            .long_answers
            .run(move || (paging.write(&shared, &rows, asked), paging))
            .await?;
        Ok(Some((piece, (hub, paging, read))))
    });
    Answer::InPieces(pieces.boxed())
}
