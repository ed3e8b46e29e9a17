//! Checks an OpenSSH user certificate.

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
    /// Whether the `authority` signed it for this login, address and time.
    pub(super) fn is_valid_under(
        &self,
        authority: &MemberLine,
        address: IpAddr,
        now: Moment,
    ) -> bool {
        let certificate = &self.certificate;
        let signer = certificate.signature_key().fingerprint(HashAlg::Sha256);
        if signer.to_string() != authority.fingerprint {
            return false;
        }
        let is_signed_with_sha1 =
            certificate.signature().algorithm() == Algorithm::Rsa { hash: None };
        if is_signed_with_sha1 || !certificate.cert_type().is_user() {
            return false;
        }
        if !self.has_wanted_principal(authority) || !self.meets_critical_options(address) {
            return false;
        }
        certificate
            .validate_at(now.0.unsigned_abs(), [&signer])
            .is_ok()
    }

    /// A principal is a name that the certificate was made out to.
    fn has_wanted_principal(&self, authority: &MemberLine) -> bool {
        let principals = self.certificate.valid_principals();
        match &authority.principals {
            Some(wanted) => principals.iter().any(|name| wanted.contains(name)),
            None => principals.is_empty() || principals.contains(&self.login),
        }
    }

    /// A critical option that cannot be honoured, such as `force-command`, makes the certificate void.
    fn meets_critical_options(&self, address: IpAddr) -> bool {
        for (name, value) in self.certificate.critical_options().iter() {
            if name != "source-address" {
                return false;
            }
            let mut blocks = value
                .split(',')
                .filter_map(|block| block.parse::<Network>().ok());
            if !blocks.any(|block| block.contains(address)) {
                return false;
            }
        }
        true
    }
}
