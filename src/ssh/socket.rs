//! A socket that can be watched for a hang-up while russh has it.
//!
//! A connection whose screens are behind with their input is not read. It would not come to the end of its stream until
//! they had worked through all that it had sent.

use socket2::SockRef;
use std::io::{self, Read};
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;

#[derive(Clone)]
pub struct SharedSocket(Arc<TcpStream>);

impl SharedSocket {
    pub fn new(socket: TcpStream) -> Self {
        Self(Arc::new(socket))
    }

    /// Resolves when the client has closed its end, even if bytes of it are unread. Only Linux tells.
    pub async fn hung_up(&self) {
        // Of all interests, this one is met by a closed end and not by ordinary bytes.
        #[cfg(target_os = "linux")]
        if let Ok(ready) = self.0.ready(Interest::PRIORITY).await
            && ready.is_read_closed()
        {
            return;
        }
        std::future::pending::<()>().await;
    }
}

impl AsyncRead for SharedSocket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.0.poll_read_ready(context))?;
            let mut has_read = false;
            // tokio takes `WouldBlock` to mean that the socket is empty.
            let read = self.0.try_io(Interest::READABLE, || {
                let room = buffer.remaining();
                let count = (&*SockRef::from(&*self.0)).read(buffer.initialize_unfilled())?;
                buffer.advance(count);
                has_read = true;
                // A short read has emptied it too. Saying so saves a system call for each key.
                if count > 0 && count < room {
                    return Err(io::ErrorKind::WouldBlock.into());
                }
                Ok(())
            });
            match read {
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => {
                    return Poll::Ready(Err(error));
                }
                _ if has_read => return Poll::Ready(Ok(())),
                _ => {}
            }
        }
    }
}

impl AsyncWrite for SharedSocket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.0.poll_write_ready(context))?;
            match self.0.try_write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => return Poll::Ready(written),
            }
        }
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(SockRef::from(&*self.0).shutdown(Shutdown::Write))
    }
}
