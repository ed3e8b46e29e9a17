//! The arcade's own key: made once, and replaced only on request.

use crate::store::{DataDir, Replacement, RetiredKeys, write_atomically};
use anyhow::{Context, ensure};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey};
use std::fs;
use std::path::{Path, PathBuf};

pub fn load_or_make(dir: &DataDir) -> anyhow::Result<PrivateKey> {
    let path = dir.host_key();
    if !path.try_exists()? {
        ensure!(
            !dir.database().try_exists()?,
            "there is a database but no host key {}, and a new key would make every player's client refuse to connect. \
             Put the key back, by hand or with `ssh-arcade restore FILE --keep-database --data-dir {dir}`, \
             or replace it with `ssh-arcade new-host-key --data-dir {dir}`",
            path.display(),
            dir = dir.0.display()
        );
        install(dir, &generate()?)?;
    }
    load(dir)
}

pub fn load(dir: &DataDir) -> anyhow::Result<PrivateKey> {
    let path = dir.host_key();
    read(&path).with_context(|| {
        format!(
            "cannot use the host key {}, and left it untouched",
            path.display()
        )
    })
}

fn read(path: &Path) -> anyhow::Result<PrivateKey> {
    parse(&fs::read(path)?)
}

fn generate() -> anyhow::Result<PrivateKey> {
    Ok(PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?)
}

fn install(dir: &DataDir, key: &PrivateKey) -> anyhow::Result<()> {
    write_atomically(&dir.host_key(), |draft| {
        fs::write(draft, key.to_openssh(LineEnding::LF)?)?;
        dir.chown_to_owner(draft)
    })
}

/// Gives the new key's fingerprint, and where the old key is kept.
pub fn replace(dir: &DataDir) -> anyhow::Result<(String, Option<PathBuf>)> {
    ensure!(
        dir.database().try_exists()?,
        "there is no arcade in {}; give its --data-dir",
        dir.0.display()
    );
    let replacement = Replacement::begin(dir)?;
    let path = dir.host_key();
    let mut old = None;
    if path.exists() {
        let mut names = (1..).map(|number| path.with_extension(format!("old-{number}")));
        old = names.find(|name| !name.exists());
    }
    if let Some(old) = &old {
        replacement.keep_host_key_as(old)?;
    }
    let key = generate()?;
    let mut retired = RetiredKeys::load(dir)?;
    retired.add_present_key(dir, &fingerprint(&key));
    retired.stage(dir, &replacement)?;
    replacement.stage_bytes(&path, key.to_openssh(LineEnding::LF)?.as_bytes())?;
    replacement.commit()?;
    Ok((fingerprint(&key), old))
}

pub fn parse(bytes: &[u8]) -> anyhow::Result<PrivateKey> {
    let key = PrivateKey::from_openssh(bytes)
        .context("it is damaged, or not a private key in OpenSSH's format")?;
    ensure!(
        key.algorithm() == Algorithm::Ed25519 && !key.is_encrypted(),
        "it must be an Ed25519 key without a passphrase"
    );
    Ok(key)
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}
