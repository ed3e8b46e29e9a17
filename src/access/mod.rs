//! Who gets in. There is one rule:
//!
//! > A key gets in by its own grant: a staff entry, a line, a certificate or an invitation. A key that has never had
//! > one borrows the grant of the key that linked it, with its limits. A revoked key never gets in.
//!
//! For example, Ada's laptop has a line in the members file, and links her phone. The phone gets in from wherever that
//! line allows, until the line is deleted or the laptop's key is revoked. If the phone is given a line too it borrows no
//! more, so deleting its line puts it out.
//!
//! [`decide`] is that rule. It has no clock or database: the caller passes in what is stored about the keys.

mod certificate;
mod keys;
#[cfg(test)]
mod tests;

pub use certificate::PresentedCertificate;
pub use keys::{KeyFacts, KnownKeys, Loan, LoanKind};

use crate::calendar::Moment;
use crate::config::{Config, MemberLine, Staff, Who};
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

/// A grant that can be lent, which a certificate cannot.
#[derive(Clone, Copy, Debug)]
pub enum Grant<'a> {
    Staff(Staff),
    Line(&'a MemberLine),
    /// With its note.
    Invitation(&'a str),
}

/// How somebody got in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Admitted {
    /// The arcade is not private, and asks for no grant.
    AsAnybody,
    ByGrant,
    ByCertificate(Certification),
}

/// What is remembered of a certificate that a key got in by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certification {
    /// The fingerprint of its signer.
    pub authority: String,
    pub until: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    NoKey,
    NoGrant,
    Revoked,
    LenderRevoked,
    WrongAddress,
    LineExpired,
    CertificateExpired,
}

/// Whether the holder of `credential` gets in from that address at that time. `known` must have the key and its lenders.
pub fn decide(
    config: &Config,
    known: &KnownKeys,
    credential: Option<&Credential>,
    address: IpAddr,
    now: Moment,
) -> Result<Admitted, Denial> {
    let who = config.access.who();
    let Some(credential) = credential else {
        return if who == Who::Everyone {
            Ok(Admitted::AsAnybody)
        } else {
            Err(Denial::NoKey)
        };
    };
    let key = credential.fingerprint.as_str();
    if known.facts(key).is_revoked {
        return Err(Denial::Revoked);
    }

    // russh turns an expired certificate away before the arcade sees it, and the client goes on with its bare key.
    let last_certificate = known.facts(key).certification.as_ref();
    let has_expired_certificate = last_certificate.is_some_and(|last| last.until <= now);
    let mut denial = if has_expired_certificate {
        Denial::CertificateExpired
    } else {
        Denial::NoGrant
    };
    if who == Who::Members
        && let Some(certificate) = &credential.certificate
    {
        match check_certificate(config, certificate, address, now) {
            Ok(()) => {
                let certification = Certification {
                    authority: certificate.signer(),
                    until: certificate.end(),
                };
                return Ok(Admitted::ByCertificate(certification));
            }
            Err(why) => denial = why,
        }
    }

    let holder = known.grant_holder(config, key)?;
    if who != Who::Members {
        return Ok(Admitted::AsAnybody);
    }
    for grant in known.own_grants(config, holder) {
        let Grant::Line(line) = grant else {
            return Ok(Admitted::ByGrant);
        };
        match check_limits(config, line, address, now) {
            Ok(()) => return Ok(Admitted::ByGrant),
            Err(why) => denial = why,
        }
    }
    Err(denial)
}

/// Succeeds if a line of its signer vouches for the certificate.
fn check_certificate(
    config: &Config,
    certificate: &PresentedCertificate,
    address: IpAddr,
    now: Moment,
) -> Result<(), Denial> {
    let mut denial = Denial::NoGrant;
    for line in config.access.members.lines_of(&certificate.signer()) {
        if !line.is_authority {
            continue;
        }
        let checked = certificate
            .check(line, address, now)
            .and_then(|()| check_limits(config, line, address, now));
        match checked {
            Ok(()) => return Ok(()),
            Err(why) => denial = why,
        }
    }
    Err(denial)
}

fn check_limits(
    config: &Config,
    line: &MemberLine,
    address: IpAddr,
    now: Moment,
) -> Result<(), Denial> {
    if line.has_expired(now, &config.timezone.0) {
        return Err(Denial::LineExpired);
    }
    if line
        .sources
        .as_ref()
        .is_some_and(|sources| !sources.allow(address))
    {
        return Err(Denial::WrongAddress);
    }
    Ok(())
}
