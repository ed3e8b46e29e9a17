//! The loopback addresses that clients come from. Linux takes all of 127.0.0.0/8 for its own.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use tokio::net::TcpSocket;

/// The only address that the arcade under test frees of its limits. The admin comes from it, and so does a player who
/// makes what a section needs.
pub const EXEMPT: Ipv4Addr = Ipv4Addr::LOCALHOST;

static NEXT: AtomicU32 = AtomicU32::new(Ipv4Addr::new(127, 1, 0, 1).to_bits());

/// An address that no client has had.
pub fn unused() -> Ipv4Addr {
    Ipv4Addr::from_bits(NEXT.fetch_add(1, Relaxed))
}

pub fn socket_at(address: Ipv4Addr) -> std::io::Result<TcpSocket> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(SocketAddr::from((address, 0)))?;
    socket.set_nodelay(true)?;
    Ok(socket)
}
