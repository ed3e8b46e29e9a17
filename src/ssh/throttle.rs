//! A socket that is read no faster than a rate, and not while its client is past its share of the workers. What a
//! client sends beyond that waits at the client.

use crate::rate::{Rate, RateLimiter};
use crate::share::{self, Resource};
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::Sleep;

/// This many seconds' worth may come at once, so that a paste is not slowed.
const BURST_SECONDS: u32 = 4;

pub struct Throttled<S> {
    socket: S,
    rate: Rate,
    limiter: RateLimiter,
    delay: Option<Pin<Box<Sleep>>>,
}

impl<S> Throttled<S> {
    pub fn new(socket: S, bytes_per_second: u32) -> Self {
        let rate = Rate {
            count: bytes_per_second * BURST_SECONDS,
            period: Duration::from_secs(BURST_SECONDS.into()),
        };
        Self {
            socket,
            rate,
            limiter: RateLimiter::full(Instant::now()),
            delay: None,
        }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Throttled<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if let Some(delay) = &mut this.delay {
            ready!(delay.as_mut().poll(context));
            this.delay = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut this.socket).poll_read(context, buffer))?;
        let now = Instant::now();
        let bytes_read = buffer.filled().len() - before;
        this.limiter.spend(bytes_read as u32, this.rate, now);
        let mut wait = this.limiter.wait(this.rate, now);
        if let Some(share) = share::current() {
            wait = wait.max(share.debt(&[Resource::WorkerTime], now));
        }
        if !wait.is_zero() {
            this.delay = Some(Box::pin(tokio::time::sleep(wait)));
        }
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Throttled<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::FutureExt;
    use tokio::io::AsyncReadExt;

    #[tokio::test]
    async fn reading_rests_once_the_burst_is_spent() {
        let mut socket = Throttled::new(tokio::io::repeat(0), 1);
        let mut ready = |bytes: usize| socket.read(&mut vec![0; bytes]).now_or_never().is_some();
        assert_eq!([ready(3), ready(1000), ready(1)], [true, true, false]);
    }
}
