//! What is stored about keys, and who borrows from whom.

use super::{Certification, Denial, Grant};
use crate::config::Config;
use serde::Deserialize;
use std::collections::BTreeMap;

/// What is stored about one key.
#[derive(Clone, Debug, Default)]
pub struct KeyFacts {
    /// The note of the invitation that it used.
    pub invitation: Option<String>,
    /// The certificate that it last got in by. It lets nobody in, and is only for saying why.
    pub certification: Option<Certification>,
    pub loan: Option<Loan>,
    /// It has had a grant of its own at some time, and so borrows none.
    pub has_had_grant: bool,
    pub is_revoked: bool,
    /// It borrowed through a key that it then removed from the profile, and that key has been revoked since. A thief
    /// could otherwise escape a revocation by linking a key of their own and removing the stolen one.
    pub is_former_lender_revoked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loan {
    /// The fingerprint of the key that lends. It need not be in any profile.
    pub lender: String,
    pub kind: LoanKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LoanKind {
    /// The lender made the code that linked the key.
    Link,
    /// The key took the lender's place, by `admin link`. That revoked the lender, which does not end this loan.
    Recovery,
    /// The key was linked before lenders were stored.
    Guess,
}

impl LoanKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Recovery => "recovery",
            Self::Guess => "guess",
        }
    }
}

/// Some keys with all their lenders, by fingerprint.
#[derive(Clone, Debug, Default)]
pub struct KnownKeys(pub BTreeMap<String, KeyFacts>);

impl KnownKeys {
    pub fn facts(&self, key: &str) -> &KeyFacts {
        static UNKNOWN: KeyFacts = KeyFacts {
            invitation: None,
            certification: None,
            loan: None,
            has_had_grant: false,
            is_revoked: false,
            is_former_lender_revoked: false,
        };
        self.0.get(key).unwrap_or(&UNKNOWN)
    }

    /// The grants that the key itself has now, whatever their limits.
    pub fn own_grants<'a>(&'a self, config: &'a Config, key: &str) -> Vec<Grant<'a>> {
        let mut grants = Vec::new();
        grants.extend(config.staff(key).map(Grant::Staff));
        for line in config.access.members.lines_of(key) {
            if !line.is_authority {
                grants.push(Grant::Line(line));
            }
        }
        grants.extend(self.facts(key).invitation.as_deref().map(Grant::Invitation));
        grants
    }

    /// The key's loan, unless it has or has had a grant of its own.
    pub fn loan(&self, config: &Config, key: &str) -> Option<&Loan> {
        let facts = self.facts(key);
        if facts.has_had_grant || !self.own_grants(config, key).is_empty() {
            return None;
        }
        facts.loan.as_ref()
    }

    /// The key's loan, its lender's loan, and so on.
    pub fn loans(&self, config: &Config, key: &str) -> Vec<&Loan> {
        let mut loans: Vec<&Loan> = Vec::new();
        let mut borrower = key;
        // Linking makes no circle. The bound is for a database that was edited.
        while loans.len() < self.0.len()
            && let Some(loan) = self.loan(config, borrower)
        {
            loans.push(loan);
            borrower = &loan.lender;
        }
        loans
    }

    /// Whether `key` borrows from `lender`, directly or through others.
    pub fn borrows_from(&self, config: &Config, key: &str, lender: &str) -> bool {
        self.loans(config, key)
            .iter()
            .any(|loan| loan.lender == lender)
    }

    /// The key whose own grants count for `key`: the last of its lenders, or else itself.
    pub fn grant_holder<'a>(&'a self, config: &Config, key: &'a str) -> Result<&'a str, Denial> {
        if self.facts(key).is_revoked {
            return Err(Denial::Revoked);
        }
        if self.has_lost_former_lender(config, key) {
            return Err(Denial::LenderRevoked);
        }
        let mut holder = key;
        for loan in self.loans(config, key) {
            let is_lender_out = self.facts(&loan.lender).is_revoked
                || self.has_lost_former_lender(config, &loan.lender);
            if is_lender_out && loan.kind != LoanKind::Recovery {
                return Err(Denial::LenderRevoked);
            }
            holder = &loan.lender;
        }
        Ok(holder)
    }

    /// A key that the config names does not depend on who once lent to it.
    fn has_lost_former_lender(&self, config: &Config, key: &str) -> bool {
        let is_in_config = config.staff(key).is_some() || config.access.members.lists(key);
        self.facts(key).is_former_lender_revoked && !is_in_config
    }

    /// Whether the key has or borrows a grant, whatever its limits.
    pub fn has_grant(&self, config: &Config, key: &str) -> bool {
        let holder = self.grant_holder(config, key);
        holder.is_ok_and(|holder| !self.own_grants(config, holder).is_empty())
    }

    /// Of `keys` and their lenders, the one with the best grant to lend, revoked or not.
    pub fn best_lender<'a>(&'a self, config: &Config, keys: &'a [String]) -> Option<&'a str> {
        let mut candidates = Vec::new();
        for key in keys {
            let holder = self
                .loans(config, key)
                .last()
                .map_or(key, |loan| &loan.lender);
            for grant in self.own_grants(config, holder) {
                let preference = match grant {
                    Grant::Line(line) if !line.has_limits() => 0,
                    Grant::Invitation(_) => 1,
                    Grant::Staff(_) => 2,
                    Grant::Line(_) => 3,
                };
                candidates.push((preference, holder.as_str()));
            }
        }
        let best = candidates
            .into_iter()
            .min_by_key(|&(preference, _)| preference);
        best.map(|(_, holder)| holder)
    }
}
