//! A replay as a file: an asciicast, or the timed key log.

use super::answer::{Answer, LONG_ANSWER, made_in_pieces};
use super::json;
use crate::game::{Input, InputLog, LogCursor, Millis, Offscreen, RunId};
use crate::hub::User;
use crate::hub::parts::budget::Reservation;
use crate::hub::records::Secrets;
use crate::hub::replays::{self, Replay};
use crate::store::Name;
use crate::term::{Client, KeyKind, Painter, USUAL, modes};
use serde_json::json;
use std::fmt::Write;

/// A piece is of about this many bytes.
const PIECE: usize = 32 << 10;
/// So many frames at most are drawn for one, since a still picture gives no bytes.
const FRAMES_A_PIECE: usize = 200;

struct KeyLog {
    /// What is still to be written before the next key.
    separator: Option<String>,
    log: InputLog,
    place: LogCursor,
    _reservation: Reservation,
}

impl KeyLog {
    fn piece(&mut self) -> anyhow::Result<Option<String>> {
        let Some(mut separator) = self.separator.take() else {
            return Ok(None);
        };
        let mut piece = String::new();
        while piece.len() < PIECE {
            let Some((at, seat, input)) = self.log.next(&mut self.place) else {
                return Ok(Some(piece + separator.trim_end_matches(',') + "]}\n"));
            };
            let Input::Key(event) = input else { continue };
            let kind = match event.kind {
                KeyKind::Press => "press",
                KeyKind::Repeat => "repeat",
                KeyKind::Release => "release",
            };
            piece += &std::mem::replace(&mut separator, ",".into());
            write!(
                piece,
                "{}",
                json!({ "at_ms": at, "seat": seat, "key": event.key.to_string(), "kind": kind })
            )?;
        }
        self.separator = Some(separator);
        Ok(Some(piece))
    }
}

pub async fn key_log(user: &User, run: RunId) -> anyhow::Result<Answer> {
    let reservation = user.reserve(InputLog::LONGEST + 4 * PIECE)?;
    let (_, stored) = user
        .hub
        .workers
        .long_answers
        .wait(replays::find(user, run))
        .await?;
    let mut head = json::result(&stored.record, &Secrets::of(&user.hub));
    head["name"] = Name::join(&stored.names).into();
    let separator = Some(json::with_open_array(&head, "keys"));
    let state = KeyLog {
        separator,
        log: stored.log,
        place: LogCursor::default(),
        _reservation: reservation,
    };
    Ok(made_in_pieces(user.hub.clone(), state, KeyLog::piece))
}

/// A replay being drawn, in the caller's theme, at 80×24.
struct Cast {
    header: Option<String>,
    replay: Replay,
    title: String,
    viewer: Offscreen,
    painter: Painter,
    /// Of the next frame.
    at: Option<Millis>,
    _reservation: Reservation,
}

impl Cast {
    fn piece(&mut self) -> anyhow::Result<Option<String>> {
        if self.header.is_some() || self.at.is_none() {
            return Ok(self.header.take());
        }
        let mut piece = String::new();
        let Replay {
            game,
            reader,
            length,
            ..
        } = &mut self.replay;
        for _ in 0..FRAMES_A_PIECE {
            let Some(at) = self.at.filter(|_| piece.len() < PIECE) else {
                break;
            };
            let mut drawn = Ok(());
            let mut screen = self.viewer.show(at, &[], |scene, screen| {
                drawn = game.draw_frame(reader.seek(at), scene, screen)
            });
            drawn?;
            screen.print(
                1,
                USUAL.height - 1,
                &self.title,
                self.viewer.look.base(),
                &self.viewer.look,
            );
            let mut bytes = if at == 0 {
                modes::HIDE_CURSOR.to_vec()
            } else {
                Vec::new()
            };
            self.painter.paint(&mut screen, &mut bytes);
            // Between a puzzle's moves, the clock still ticks.
            let next = reader
                .next_frame()
                .unwrap_or(*length)
                .min(at - at % 1000 + 1000)
                .min(*length);
            self.at = (at < *length).then_some(next);
            if self.at.is_none() {
                bytes.extend_from_slice(modes::SIGN_OFF);
            }
            if !bytes.is_empty() {
                writeln!(
                    piece,
                    "{}",
                    json!([at as f64 / 1000.0, "o", String::from_utf8(bytes)?])
                )?;
            }
        }
        Ok(Some(piece))
    }
}

pub async fn cast(user: &User, run: RunId) -> anyhow::Result<Answer> {
    let reservation = user.reserve(LONG_ANSWER)?;
    let replay = replays::open(user, run).await?;
    let record = &replay.record;
    let profile = user.visitor.profile();
    let title = format!(
        "{}: {} {}, {}",
        replay.names.join("+"),
        record.game,
        record.level,
        record.figure()
    );
    let header = json!({
        "version": 2, "width": USUAL.width, "height": USUAL.height, "timestamp": record.at.0,
        "duration": replay.length as f64 / 1000.0, "title": title, "env": { "TERM": "xterm-256color" },
    });
    let mut viewer = Offscreen::new(
        USUAL.width,
        USUAL.height,
        profile.settings.look(&Client::default()),
    )
    .with_keys(replay.game.about());
    viewer.prefs = profile
        .habits
        .prefs
        .get(&record.game)
        .cloned()
        .unwrap_or_default();
    viewer.playing = false;
    viewer.names = replay.names.clone();
    let header = Some(format!("{header}\n"));
    let cast = Cast {
        header,
        replay,
        title,
        viewer,
        painter: Painter::default(),
        at: Some(0),
        _reservation: reservation,
    };
    Ok(made_in_pieces(user.hub.clone(), cast, Cast::piece))
}
