//! Checks an OpenSSH user certificate.

use super::Denial;
use crate::calendar::Moment;
use crate::config::{MemberLine, Network};
use russh::keys::{Algorithm, Certificate, HashAlg};
use std::net::IpAddr;

#[derive(Debug)]
pub struct PresentedCertificate {
    pub certificate: Certificate,
    /// The user name that the client logged in with.
    pub login: String,
}

impl PresentedCertificate {
    /// The fingerprint of the key that claims to have signed it.
    pub(super) fn signer(&self) -> String {
        self.certificate
            .signature_key()
            .fingerprint(HashAlg::Sha256)
            .to_string()
    }

    pub(super) fn end(&self) -> Moment {
        Moment(
            self.certificate
                .valid_before()
                .try_into()
                .unwrap_or(i64::MAX),
        )
    }

    /// Whether it is good for this login, address and time. `authority` is a line of its signer.
    pub(super) fn check(
        &self,
        authority: &MemberLine,
        address: IpAddr,
        now: Moment,
    ) -> Result<(), Denial> {
        let certificate = &self.certificate;
        let is_signed_with_sha1 =
            certificate.signature().algorithm() == Algorithm::Rsa { hash: None };
        if is_signed_with_sha1 || !certificate.cert_type().is_user() {
            return Err(Denial::NoGrant);
        }
        if !self.has_wanted_principal(authority) || !self.meets_critical_options(address) {
            return Err(Denial::NoGrant);
        }
        if now >= self.end() {
            return Err(Denial::CertificateExpired);
        }
        let signer = certificate.signature_key().fingerprint(HashAlg::Sha256);
        certificate
            .validate_at(now.0.unsigned_abs(), [&signer])
            .map_err(|_| Denial::NoGrant)
    }

    /// A principal is a name that the certificate was made out to.
    fn has_wanted_principal(&self, authority: &MemberLine) -> bool {
        let principals = self.certificate.valid_principals();
        match &authority.principals {
            Some(wanted) => principals.iter().any(|name| wanted.contains(name)),
            None => principals.contains(&self.login),
        }
    }

    /// A critical option that cannot be honoured, such as `force-command`, makes the certificate void.
    fn meets_critical_options(&self, address: IpAddr) -> bool {
        for (name, value) in self.certificate.critical_options().iter() {
            if name != "source-address" {
                return false;
            }
            let blocks: Result<Vec<_>, _> = value.split(',').map(Network::parse_exact).collect();
            if !blocks.is_ok_and(|blocks| Network::any_contains(&blocks, address)) {
                return false;
            }
        }
        true
    }
}
