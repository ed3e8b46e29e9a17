//! The PROXY protocol's header, by which a trusted load balancer passes on the client's address.

use anyhow::{anyhow, ensure};
use ppp::{v1, v2};
use std::net::IpAddr;
use tokio::io::{AsyncRead, AsyncReadExt};

const MIN_HEADER_BYTES: usize = 15;
const MAX_V1_BYTES: usize = 107;
const V2_FIXED_BYTES: usize = 16;
const MAX_V2_BYTES: usize = 4096;

/// Reads the header and not a byte more. `None` if the proxy speaks for itself, as in a health check.
pub async fn read_client(from: &mut (impl AsyncRead + Unpin)) -> anyhow::Result<Option<IpAddr>> {
    let mut header = vec![0; MIN_HEADER_BYTES];
    from.read_exact(&mut header[..5]).await?;
    ensure!(
        header.starts_with(b"PROXY") || header.starts_with(&v2::PROTOCOL_PREFIX[..5]),
        "there is no PROXY header"
    );
    from.read_exact(&mut header[5..]).await?;
    if header.starts_with(b"PROXY") {
        finish_v1(header, from).await
    } else {
        finish_v2(header, from).await
    }
}

/// Version 1 is a line of text. `header` holds its start.
async fn finish_v1(
    mut header: Vec<u8>,
    from: &mut (impl AsyncRead + Unpin),
) -> anyhow::Result<Option<IpAddr>> {
    while !header.ends_with(b"\n") && header.len() < MAX_V1_BYTES {
        header.push(from.read_u8().await?);
    }
    let header = v1::Header::try_from(header.as_slice()).map_err(|error| anyhow!("{error}"))?;
    Ok(match header.addresses {
        v1::Addresses::Tcp4(addresses) => Some(addresses.source_address.into()),
        v1::Addresses::Tcp6(addresses) => Some(addresses.source_address.into()),
        v1::Addresses::Unknown => None,
    })
}

/// Version 2 is binary: a fixed part, whose last two bytes give the length of the rest. `header` holds its start.
async fn finish_v2(
    mut header: Vec<u8>,
    from: &mut (impl AsyncRead + Unpin),
) -> anyhow::Result<Option<IpAddr>> {
    header.push(from.read_u8().await?);
    let length = V2_FIXED_BYTES + usize::from(u16::from_be_bytes([header[14], header[15]]));
    ensure!(length <= MAX_V2_BYTES, "the PROXY header is too long");
    header.resize(length, 0);
    from.read_exact(&mut header[V2_FIXED_BYTES..]).await?;

    let header = v2::Header::try_from(header.as_slice()).map_err(|error| anyhow!("{error}"))?;
    if header.command != v2::Command::Proxy {
        return Ok(None);
    }
    Ok(match header.addresses {
        v2::Addresses::IPv4(addresses) => Some(addresses.source_address.into()),
        v2::Addresses::IPv6(addresses) => Some(addresses.source_address.into()),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn read(header: &[u8]) -> anyhow::Result<Option<String>> {
        let stream = [header, b"SSH-2.0-client"].concat();
        let mut rest = stream.as_slice();
        let client = read_client(&mut rest).await?;
        assert_eq!(rest, b"SSH-2.0-client");
        Ok(client.map(|client| client.to_string()))
    }

    #[tokio::test]
    async fn both_versions_give_the_client() {
        assert_eq!(
            read(b"PROXY TCP4 192.0.2.1 192.0.2.2 5 22\r\n")
                .await
                .unwrap()
                .unwrap(),
            "192.0.2.1"
        );
        assert_eq!(
            read(b"PROXY TCP6 2001:db8::1 ::1 5 22\r\n")
                .await
                .unwrap()
                .unwrap(),
            "2001:db8::1"
        );
        assert_eq!(read(b"PROXY UNKNOWN\r\n").await.unwrap(), None);
        let binary = [
            v2::PROTOCOL_PREFIX,
            &[0x21, 0x11, 0, 12, 192, 0, 2, 9, 192, 0, 2, 2, 0, 5, 0, 22],
        ]
        .concat();
        assert_eq!(read(&binary).await.unwrap().unwrap(), "192.0.2.9");
        assert_eq!(
            read(&[v2::PROTOCOL_PREFIX, &[0x20, 0, 0, 0]].concat())
                .await
                .unwrap(),
            None
        );
    }

    #[tokio::test]
    async fn anything_else_is_refused() {
        for header in [
            &b""[..],
            b"PROXY TCP4 nonsense\r\n",
            &[b"PROXY ", &[b'x'; 200][..]].concat(),
        ] {
            assert!(read(header).await.is_err());
        }
    }
}
