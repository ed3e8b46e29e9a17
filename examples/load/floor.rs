//! The floor, which is the least that any SSH server would spend on the arcade's traffic.
//!
//! It is a bare russh server that sends fixed bytes, and drops what it is sent. Its one command is
//! `BYTES MICROSECONDS`: the size of each frame, and the time between two.

use crate::terminal::new_key;
use anyhow::Context;
use bytes::Bytes;
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, Server, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::time::{Instant, MissedTickBehavior, interval_at};

pub const ROLE: &str = "floor";

struct Floor;

/// Returns only with an error.
pub fn serve() -> anyhow::Result<()> {
    crate::runtime(0)?.block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        println!("listening {}", listener.local_addr()?);
        let config = Config {
            keys: vec![new_key()],
            nodelay: true,
            inactivity_timeout: None,
            ..Config::default()
        };
        Floor.run_on_socket(Arc::new(config), &listener).await?;
        anyhow::bail!("the floor stopped")
    })
}

impl Server for Floor {
    type Handler = Self;

    fn new_client(&mut self, _: Option<SocketAddr>) -> Self {
        Self
    }
}

impl Handler for Floor {
    type Error = anyhow::Error;

    async fn auth_publickey(&mut self, _: &str, _: VerifiedPublicKey<'_>) -> anyhow::Result<Auth> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> anyhow::Result<()> {
        reply.accept().await;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> anyhow::Result<()> {
        let (bytes, micros) = str::from_utf8(command)?
            .split_once(' ')
            .context("two numbers are needed")?;
        let frame = Bytes::from(vec![b'x'; bytes.parse()?]);
        let period = Duration::from_micros(micros.parse()?);
        // A random start keeps the clients out of step.
        let first_frame = Instant::now() + period.mul_f64(rand::random());
        let mut ticks = interval_at(first_frame, period);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let handle = session.handle();
        tokio::spawn(async move {
            loop {
                ticks.tick().await;
                if handle.data(id, frame.clone()).await.is_err() {
                    break;
                }
            }
        });
        Ok(())
    }
}
