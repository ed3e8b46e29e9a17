//! The arcade's own key: made once, and never replaced.

use crate::store::DataDir;
use anyhow::{Context, ensure};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use std::fs;

pub fn load_or_make(dir: &DataDir) -> anyhow::Result<PrivateKey> {
    let path = dir.host_key();
    if !path.try_exists()? {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
        DataDir::place(&path, |draft| Ok(fs::write(draft, key.to_openssh(LineEnding::LF)?)?))?;
    }
    let read = fs::read(&path).map_err(Into::into).and_then(|bytes| parse(&bytes));
    read.with_context(|| format!("cannot use the host key {}, and left it untouched", path.display()))
}

pub fn parse(bytes: &[u8]) -> anyhow::Result<PrivateKey> {
    let key =
        PrivateKey::from_openssh(bytes).context("it is damaged, or not a private key in OpenSSH's format")?;
    ensure!(
        key.algorithm() == Algorithm::Ed25519 && !key.is_encrypted(),
        "it must be an Ed25519 key without a passphrase"
    );
    Ok(key)
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}
