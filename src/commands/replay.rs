//! A replay as a file: an asciicast, or the timed key log.

use super::{Answer, Output};
use crate::game::{Input, Millis, Offscreen, RunId};
use crate::hub::{Hub, Replay, Visitor};
use crate::term::{Client, KeyKind, Painter, SMALLEST, modes};
use crate::text::feat;
use futures_util::stream;
use serde_json::{Value, json};
use std::fmt::Write;
use std::sync::Arc;

/// A cast is drawn and sent in pieces of about this many bytes.
const PIECE: usize = 32 << 10;

pub async fn key_log(hub: &Arc<Hub>, visitor: &Visitor, run: RunId) -> anyhow::Result<Answer> {
    let (replay, now) = (hub.replay(visitor, run).await?, hub.clock.now());
    hub.in_projection_room(move || {
        let keys = replay.log.entries().filter_map(|(at, seat, input)| {
            let Input::Key(event) = input else { return None };
            let kind = match event.kind {
                KeyKind::Press => "press",
                KeyKind::Repeat => "repeat",
                KeyKind::Release => "release",
            };
            Some(json!({ "at_ms": at, "seat": seat, "key": event.key.to_string(), "kind": kind }))
        });
        let mut json = replay.record.json(now);
        json.extend([("name".into(), replay.names.join("+").into()), ("keys".into(), keys.collect())]);
        Answer { text: String::new(), json: Value::Object(json) }
    })
    .await
}

/// A replay being drawn, in the caller's theme, at 80×24.
struct Cast {
    replay: Replay,
    title: String,
    stage: Offscreen,
    painter: Painter,
    /// Of the next frame.
    at: Option<Millis>,
}

impl Cast {
    fn piece(&mut self) -> anyhow::Result<String> {
        let (mut piece, Replay { game, projector, length, .. }) = (String::new(), &mut self.replay);
        while let Some(at) = self.at.filter(|_| piece.len() < PIECE) {
            let mut drawn = Ok(());
            let mut screen = self
                .stage
                .show(at, &[], |scene, screen| drawn = game.draw_frame(projector.seek(at), scene, screen));
            drawn?;
            screen.print(1, SMALLEST.height - 1, &self.title, self.stage.look.base(), &self.stage.look);
            let mut bytes = if at == 0 { modes::HIDE_CURSOR.to_vec() } else { Vec::new() };
            self.painter.paint(&mut screen, &mut bytes);
            // Between a puzzle's moves, the clock still ticks.
            let next = projector.next_frame().unwrap_or(*length).min(at - at % 1000 + 1000).min(*length);
            self.at = (at < *length).then_some(next);
            if self.at.is_none() {
                bytes.extend_from_slice(modes::SIGN_OFF);
            }
            if !bytes.is_empty() {
                writeln!(piece, "{}", json!([at as f64 / 1000.0, "o", String::from_utf8(bytes)?]))?;
            }
        }
        Ok(piece)
    }
}

pub async fn cast(hub: &Arc<Hub>, visitor: &Visitor, run: RunId) -> anyhow::Result<Output> {
    let replay = hub.replay(visitor, run).await?;
    let record = &replay.record;
    let title = format!("{}: {} {}, {}", replay.names.join("+"), record.game, record.level, feat(record));
    let header = json!({
        "version": 2, "width": SMALLEST.width, "height": SMALLEST.height, "timestamp": record.at.0,
        "duration": replay.length as f64 / 1000.0, "title": title, "env": { "TERM": "xterm-256color" },
    });
    let profile = visitor.profile().clone();
    let mut stage =
        Offscreen::new(SMALLEST.width, SMALLEST.height, profile.settings.look(&Client::default()));
    stage.prefs = profile.habits.prefs.get(&record.game).cloned().unwrap_or_default();
    (stage.playing, stage.names) = (false, replay.names.clone());
    let cast = Cast { replay, title, stage, painter: Painter::default(), at: Some(0) };
    let frames = stream::try_unfold((hub.clone(), cast), |(hub, mut cast)| async move {
        if cast.at.is_none() {
            return Ok(None);
        }
        let (piece, cast) = hub.in_projection_room(move || (cast.piece(), cast)).await?;
        Ok(Some((piece?, (hub, cast))))
    });
    Ok(Box::pin(stream::StreamExt::chain(stream::iter([Ok(format!("{header}\n"))]), frames)))
}
