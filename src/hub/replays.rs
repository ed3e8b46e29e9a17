//! Turning the best runs into films, and fetching them.

use super::{Hub, Visitor};
use crate::game::film::FilmReader;
use crate::game::{Game, Log, Millis, RunId, Tape};
use crate::store::{Footage, Record, StoredReplay};
use anyhow::{Context, ensure};
use std::sync::Arc;

pub struct Replay {
    pub game: &'static dyn Game,
    pub record: Record,
    /// By seat.
    pub names: Vec<String>,
    pub length: Millis,
    pub log: Log,
    pub projector: FilmReader,
}

/// The film, made now if it was not before.
fn develop(game: &dyn Game, stored: &StoredReplay) -> anyhow::Result<Vec<u8>> {
    match &stored.footage {
        Footage::Film(film) => Ok(film.clone()),
        Footage::Opening(opening) => {
            ensure!(
                stored.record.edition == game.about().edition_of(&stored.record.level),
                "the rules changed before it was filmed"
            );
            Tape { opening: opening.clone(), log: stored.log.clone() }.film(game, stored.length)
        }
    }
}

impl Hub {
    pub async fn replay(self: &Arc<Self>, visitor: &Visitor, run: RunId) -> anyhow::Result<Replay> {
        let stored = self.store.read(move |db| {
            db.record(run)?.with_context(|| format!("there is no run {run}"))?;
            db.replay(run)?
                .with_context(|| format!("run {run} has no replay; those that stand on a scoreboard do"))
        });
        let stored = stored.await?;
        let game = self.game(&stored.record.game)?;
        self.guard_daily(visitor.owner(), game, stored.record.day).await?;
        let hub = self.clone();
        self.in_projection_room(move || {
            let film = develop(game, &stored)?;
            let projector = FilmReader::load(&film)?;
            if matches!(stored.footage, Footage::Opening(_)) {
                drop(hub.store.write(move |db| db.put_film(run, &film)));
            }
            let StoredReplay { record, names, length, log, .. } = stored;
            Ok(Replay {
                game,
                record,
                names: names.iter().map(ToString::to_string).collect(),
                length,
                log,
                projector,
            })
        })
        .await?
    }

    /// Films replays one at a time as they come, and keeps them all within the config's cap.
    pub(super) async fn develop_replays(self: Arc<Self>) {
        loop {
            match self.develop_next().await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => {
                    tracing::error!(error = %format_args!("{error:#}"), "replays could not be filmed")
                }
            }
            self.undeveloped.notified().await;
        }
    }

    /// False if there was nothing to film.
    async fn develop_next(&self) -> anyhow::Result<bool> {
        let cap = u64::from(self.config().limits.replay_megabytes.0) << 20;
        let surplus = self.store.read(move |db| db.surplus_replays(cap)).await?;
        if !surplus.is_empty() {
            self.store.keep(move |db| surplus.iter().try_for_each(|&run| db.drop_replay(run))).await?;
        }
        let next =
            self.store.read(|db| Ok(db.undeveloped()?.map(|run| db.replay(run)).transpose()?.flatten()));
        let Some(stored) = next.await? else { return Ok(false) };
        let (run, game) = (stored.record.run, self.game(&stored.record.game));
        let film = tokio::task::spawn_blocking(move || develop(game?, &stored)).await;
        match film.map_err(anyhow::Error::from).and_then(|film| film) {
            Ok(film) => self.store.keep(move |db| db.put_film(run, &film)).await?,
            Err(error) => {
                tracing::warn!(%run, %error, "a run keeps no replay");
                self.store.keep(move |db| db.drop_replay(run)).await?;
            }
        }
        Ok(true)
    }
}
