//! Carries a screen's keys in and its frames out. A frame is drawn only when the last has been taken.

use super::channel::{Incoming, Link, for_client};
use crate::ui::{Ending, Parting, Session};
use futures_util::FutureExt;
use futures_util::future::{Fuse, FusedFuture};
use std::pin::pin;
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::time::{sleep_until, timeout};

/// How long a parting terminal gets to send what it still owes.
const PARTING: Duration = Duration::from_millis(700);

/// Gives the exit status.
pub async fn show(mut session: Box<Session>, link: &Link, incoming: &mut mpsc::Receiver<Incoming>) -> u32 {
    let visitor = session.visitor();
    let mut pulse = link.hub.pulse();
    let mut sending = pin!(Fuse::terminated());
    let mut timer = pin!(sleep_until(Instant::now().into()));
    let mut bell = pin!(visitor.bell.notified());
    let ending = loop {
        let frame = match session.turn(Instant::now(), sending.is_terminated()).await {
            Ok(frame) => frame,
            Err(ending) => break ending,
        };
        if !frame.is_empty() {
            sending.set(link.handle.data(link.id, frame).fuse());
            // Nearly every frame is taken at once, which then needs no turn of its own.
            if let Some(Err(_)) = sending.as_mut().now_or_never() {
                break Ending::Gone;
            }
        }
        let deadline = session.deadline().into();
        if deadline != timer.deadline() {
            timer.as_mut().reset(deadline);
        }
        tokio::select! {
            biased;
            sent = &mut sending, if !sending.is_terminated() => if sent.is_err() { break Ending::Gone },
            () = &mut timer => {}
            () = &mut bell => {
                bell.set(visitor.bell.notified());
                session.ring();
            }
            received = incoming.recv(), if session.takes_input() => match received {
                Some(Incoming::Bytes(bytes)) => session.receive(&bytes),
                Some(Incoming::Resize(size)) => session.resize(size),
                None => break Ending::Gone,
            },
            Ok(()) = pulse.changed(), if session.follows_arcade() => session.stir(),
        }
    };

    // The run is saved here, before anything that waits on the client.
    let Parting { restore, souvenirs, mut owed } = session.close(&ending);
    let (status, words) = match ending {
        Ending::Gone => return 1,
        Ending::Stalled => {
            link.cut();
            return 1;
        }
        Ending::Quit(words) => (0, words),
        Ending::Dismissed(why) => (1, Some(why)),
    };
    let goodbye = async {
        if !sending.is_terminated() {
            link.patiently(sending).await?;
        }
        link.send(&restore).await?;
        let text: String = souvenirs.into_iter().chain(words).map(|text| text + "\n").collect();
        link.send(&for_client(&text, true)).await
    };
    // Answers and key releases that are still on their way would be typed into the player's shell.
    let settled = tokio::sync::Notify::new();
    let listen = async {
        loop {
            if owed.is_paid() {
                settled.notify_one();
            }
            match incoming.recv().await {
                Some(Incoming::Bytes(bytes)) => owed.receive(&bytes),
                Some(Incoming::Resize(_)) => {}
                None => break,
            }
        }
    };
    let leave = async {
        if goodbye.await.is_ok() {
            let _ = timeout(PARTING, settled.notified()).await;
        }
    };
    tokio::select! {
        () = Box::pin(leave) => {}
        () = listen => {}
    }
    status
}
