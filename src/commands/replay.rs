//! A replay as a file: an asciicast, or the timed key log.

use super::answer::{Answer, LONG_ANSWER_BYTES, made_in_pieces};
use super::json;
use crate::game::{Input, InputLog, LogCursor, Millis, Offscreen, RunId};
use crate::hub::Reservation;
use crate::hub::User;

use crate::hub::replays::{self, Replay};
use crate::store::Name;
use crate::term::{Client, DEFAULT_WINDOW, KeyKind, Painter, modes};
use serde_json::json;
use std::fmt::Write;

/// A piece ends once it has this many bytes.
const PIECE_BYTES: usize = 32 << 10;
/// A still picture adds no bytes, so a piece also ends after this many frames.
const MAX_FRAMES_PER_PIECE: usize = 200;

/// A result's JSON being written, with its keys last.
struct KeyLog {
    /// The JSON up to the first key. It is taken for the first piece.
    opening: Option<String>,
    log: InputLog,
    cursor: LogCursor,
    needs_comma: bool,
    is_finished: bool,
    _reservation: Reservation,
}

impl KeyLog {
    fn piece(&mut self) -> anyhow::Result<Option<String>> {
        if self.is_finished {
            return Ok(None);
        }
        let mut piece = self.opening.take().unwrap_or_default();
        while piece.len() < PIECE_BYTES {
            let Some((at, seat, input)) = self.log.next(&mut self.cursor) else {
                piece += "]}\n";
                self.is_finished = true;
                break;
            };
            let Input::Key(event) = input else { continue };
            let kind = match event.kind {
                KeyKind::Press => "press",
                KeyKind::Repeat => "repeat",
                KeyKind::Release => "release",
            };
            if self.needs_comma {
                piece += ",";
            }
            self.needs_comma = true;
            let key = event.key.to_string();
            let entry = json!({ "at_ms": at, "seat": seat, "key": key, "kind": kind });
            write!(piece, "{entry}")?;
        }
        Ok(Some(piece))
    }
}

pub async fn key_log(user: &User, run: RunId) -> anyhow::Result<Answer> {
    let reservation = user.reserve(InputLog::MAX_BYTES + 4 * PIECE_BYTES)?;
    let (_, stored) = user
        .hub
        .workers
        .long_answers
        .run_async(replays::find(user, run))
        .await?;
    let mut head = json::result(&stored.record, &user.hub);
    head["name"] = Name::join(&stored.names).into();
    let state = KeyLog {
        opening: Some(json::with_open_array(&head, "keys")),
        log: stored.log,
        cursor: LogCursor::default(),
        needs_comma: false,
        is_finished: false,
        _reservation: reservation,
    };
    Ok(made_in_pieces(user.hub.clone(), state, KeyLog::piece))
}

/// A replay being drawn, in the caller's theme, at 80×24.
struct Asciicast {
    header: Option<String>,
    replay: Replay,
    title: String,
    viewer: Offscreen,
    painter: Painter,
    /// The time of the next frame. `None` after the last.
    at: Option<Millis>,
    _reservation: Reservation,
}

impl Asciicast {
    fn piece(&mut self) -> anyhow::Result<Option<String>> {
        if let Some(header) = self.header.take() {
            return Ok(Some(header));
        }
        if self.at.is_none() {
            return Ok(None);
        }

        let mut piece = String::new();
        for _ in 0..MAX_FRAMES_PER_PIECE {
            let Some(at) = self.at else { break };
            let mut bytes = self.paint_frame(at)?;
            self.at = self.frame_after(at);
            if self.at.is_none() {
                bytes.extend_from_slice(modes::END_RECORDING);
            }
            if !bytes.is_empty() {
                // An asciicast event is the time in seconds, "o" for output, and the text.
                let event = json!([at as f64 / 1000.0, "o", String::from_utf8(bytes)?]);
                writeln!(piece, "{event}")?;
            }
            if piece.len() >= PIECE_BYTES {
                break;
            }
        }
        Ok(Some(piece))
    }

    /// The bytes that turn the previous frame into the one at `at`.
    fn paint_frame(&mut self, at: Millis) -> anyhow::Result<Vec<u8>> {
        self.viewer.pause_charge = self.replay.pause_charge(at);
        let Replay { game, reader, .. } = &mut self.replay;
        let mut drawn = Ok(());
        let mut screen = self.viewer.show(at, &[], |scene, screen| {
            drawn = game.draw_frame(reader.seek(at), scene, screen);
        });
        drawn?;
        let look = &self.viewer.look;
        screen.print(1, DEFAULT_WINDOW.height - 1, &self.title, look.base(), look);

        let mut bytes = Vec::new();
        if at == 0 {
            bytes.extend_from_slice(modes::HIDE_CURSOR);
        }
        self.painter.paint(&mut screen, &mut bytes);
        Ok(bytes)
    }

    fn frame_after(&mut self, at: Millis) -> Option<Millis> {
        let length = self.replay.length;
        if at >= length {
            return None;
        }
        let next_change = self.replay.reader.next_frame().unwrap_or(length);
        // Between a puzzle's moves, its clock still ticks.
        let next_second = (at / 1000 + 1) * 1000;
        Some(next_change.min(next_second).min(length))
    }
}

pub async fn cast(user: &User, run: RunId) -> anyhow::Result<Answer> {
    let reservation = user.reserve(LONG_ANSWER_BYTES)?;
    let replay = replays::open(user, run).await?;
    let record = &replay.record;
    let profile = user.session.profile();
    let title = format!(
        "{}: {} {}, {}",
        replay.names.join("+"),
        record.game,
        record.level,
        record.figure()
    );
    let start_if_never_paused = record.at.plus(-((replay.length / 1000) as i64));
    let started = record.started.unwrap_or(start_if_never_paused);
    let header = json!({
        "version": 2,
        "width": DEFAULT_WINDOW.width,
        "height": DEFAULT_WINDOW.height,
        "timestamp": started.0,
        "duration": replay.length as f64 / 1000.0,
        "title": title,
        "env": { "TERM": "xterm-256color" },
    });

    let look = profile.settings.look(&Client::default());
    let prefs = profile.ui_state.prefs.get(&record.game);
    let mut viewer = Offscreen::new(DEFAULT_WINDOW.width, DEFAULT_WINDOW.height, look)
        .with_keys(replay.game.spec());
    viewer.prefs = prefs.cloned().unwrap_or_default();
    viewer.playing = false;
    viewer.names = replay.names.clone();
    let header = Some(format!("{header}\n"));
    let cast = Asciicast {
        header,
        replay,
        title,
        viewer,
        painter: Painter::default(),
        at: Some(0),
        _reservation: reservation,
    };
    Ok(made_in_pieces(user.hub.clone(), cast, Asciicast::piece))
}
