//! Checks a client's key or certificate against the members file.

mod certificate;
#[cfg(test)]
mod tests;

pub use certificate::PresentedCertificate;

use crate::calendar::Moment;
use crate::config::{MemberLine, Members};
use std::net::IpAddr;
use std::sync::Arc;

/// What a client has proved.
#[derive(Clone, Debug)]
pub struct Credential {
    /// Of its key, be that in a certificate or not.
    pub fingerprint: String,
    pub certificate: Option<Arc<PresentedCertificate>>,
}

impl Credential {
    pub fn of_key(fingerprint: String) -> Self {
        Self {
            fingerprint,
            certificate: None,
        }
    }
}

pub fn is_listed(members: &Members, credential: &Credential, address: IpAddr, now: Moment) -> bool {
    members
        .lines()
        .iter()
        .any(|line| line_admits(line, credential, address, now))
}

fn line_admits(line: &MemberLine, credential: &Credential, address: IpAddr, now: Moment) -> bool {
    if line.expires.is_some_and(|end| now >= end) {
        return false;
    }
    if line
        .sources
        .as_ref()
        .is_some_and(|sources| !sources.allow(address))
    {
        return false;
    }
    if !line.is_authority {
        return line.fingerprint == credential.fingerprint;
    }
    match &credential.certificate {
        Some(certificate) => certificate.is_valid_under(line, address, now),
        None => false,
    }
}
