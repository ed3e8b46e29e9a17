//! Random links, edits, revocations, recoveries, merges and restarts. After each, the hub must let in exactly those whom
//! a plain model of the rule lets in.

use super::sign_in::{SessionPurpose, sign_in};
use super::{Peer, access, linking};
use crate::access::Credential;
use crate::config::{Config, Members};
use crate::game::Random;
use crate::hub::rig::TestHub;
use crate::hub::staff::StaffUser;
use crate::store::Code;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};
use std::net::{IpAddr, Ipv4Addr};

const KEYS: usize = 10;
const ADMIN: usize = 99;
const OFFICE: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 1));
const HOME: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 2));

fn public_key(key: usize) -> PublicKey {
    let private = PrivateKey::from(Ed25519Keypair::from_seed(&[key as u8; 32]));
    private.public_key().clone()
}

fn fingerprint(key: usize) -> String {
    public_key(key).fingerprint(HashAlg::Sha256).to_string()
}

fn peer(key: usize, address: IpAddr) -> Peer {
    Peer {
        credential: Some(Credential::of_key(fingerprint(key))),
        ..Peer::at(address)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Listing {
    #[default]
    Unlisted,
    FromAnywhere,
    FromOffice,
}

#[derive(Clone, Copy, Debug, Default)]
struct ModelKey {
    listing: Listing,
    is_invited: bool,
    has_had_grant: bool,
    is_revoked: bool,
    lender: Option<usize>,
    /// It took its lender's place, and so outlasts its revocation.
    has_replaced_lender: bool,
    /// A profile goes by the number of the key that made it.
    profile: Option<usize>,
}

struct Model {
    rig: TestHub,
    keys: [ModelKey; KEYS],
    /// How many of the decisions that were checked let a borrower in, and how many kept one out.
    borrowers_seen: [u32; 2],
}

impl Model {
    fn gets_in(&self, key: usize, address: IpAddr) -> bool {
        !self.keys[key].is_revoked && self.can_lend(key, address)
    }

    fn can_lend(&self, key: usize, address: IpAddr) -> bool {
        let key = self.keys[key];
        if key.has_had_grant {
            let is_at_office = key.listing == Listing::FromOffice && address == OFFICE;
            return key.is_invited || key.listing == Listing::FromAnywhere || is_at_office;
        }
        match key.lender {
            Some(lender) if key.has_replaced_lender => self.can_lend(lender, address),
            Some(lender) => self.gets_in(lender, address),
            None => false,
        }
    }

    /// The key itself, and those that it borrows from in turn.
    fn lenders(&self, key: usize) -> Vec<usize> {
        let mut chain = vec![key];
        let mut borrower = self.keys[key];
        while !borrower.has_had_grant
            && let Some(lender) = borrower.lender
        {
            chain.push(lender);
            borrower = self.keys[lender];
        }
        chain
    }

    fn keys_of(&self, profile: usize) -> Vec<usize> {
        (0..KEYS)
            .filter(|&key| self.keys[key].profile == Some(profile))
            .collect()
    }

    fn reload(&self) {
        let admin = public_key(ADMIN).to_openssh().unwrap();
        let text =
            format!("admins = ['{admin}']\naccess.who = 'members'\nlimits.guesses_per_hour = 1000");
        let mut file = String::new();
        for (key, model) in self.keys.iter().enumerate() {
            let options = match model.listing {
                Listing::Unlisted => continue,
                Listing::FromAnywhere => String::new(),
                Listing::FromOffice => format!("from=\"{OFFICE}\""),
            };
            file += &format!("{options} {}\n", public_key(key).to_openssh().unwrap());
        }
        let mut config = Config::parse(&text).unwrap();
        config.access.members = Members::parse(&file).unwrap();
        self.rig.hub.reconfigure(config).unwrap();
    }

    async fn admin(&self) -> StaffUser {
        let user = sign_in(&self.rig.hub, peer(ADMIN, HOME), SessionPurpose::Text).await;
        StaffUser::of(&user.unwrap()).unwrap()
    }

    /// Gives whether the hub took the code.
    async fn redeem(&mut self, key: usize, code: &Code) -> bool {
        if self.gets_in(key, OFFICE) {
            self.keys[key].profile.get_or_insert(key);
        }
        let user = sign_in(&self.rig.hub, peer(key, OFFICE), SessionPurpose::Link)
            .await
            .unwrap();
        linking::link(&user, &code.to_string(), true).await.is_ok()
    }

    fn may_join(&self, key: usize, profile: usize) -> bool {
        let model = self.keys[key];
        let was_put_out =
            !self.gets_in(key, OFFICE) && (model.has_had_grant || model.lender.is_some());
        let has_other_profile = model.profile.is_some_and(|own| own != profile);
        let would_carry_off = was_put_out && has_other_profile;
        !model.is_revoked && !would_carry_off
    }

    fn join(&mut self, key: usize, profile: usize) {
        let own = *self.keys[key].profile.get_or_insert(key);
        for moved in self.keys_of(own) {
            self.keys[moved].profile = Some(profile);
        }
    }

    async fn link(&mut self, maker: usize, key: usize) {
        let signed_in = sign_in(&self.rig.hub, peer(maker, OFFICE), SessionPurpose::Text).await;
        assert_eq!(signed_in.is_ok(), self.gets_in(maker, OFFICE));
        let Ok(user) = signed_in else { return };
        let profile = *self.keys[maker].profile.get_or_insert(maker);
        let code = linking::link_code(&user).await.unwrap();

        let was_taken = self.redeem(key, &code).await;
        let got_in = self.gets_in(key, OFFICE);
        let is_there_already = got_in && self.keys[key].profile == Some(profile);
        assert_eq!(was_taken, self.may_join(key, profile) && !is_there_already);
        if was_taken {
            self.join(key, profile);
            if !got_in && !self.lenders(maker).contains(&key) {
                self.keys[key].lender = Some(maker);
                self.keys[key].has_replaced_lender = false;
            }
        }
    }

    async fn recover(&mut self, lost: usize, key: usize) {
        let Some(profile) = self.keys[lost].profile else {
            return;
        };
        if self.keys[key].profile.is_some() || self.keys[key].has_had_grant {
            return;
        }
        let recovery = self
            .admin()
            .await
            .recovery_code(&fingerprint(lost))
            .await
            .unwrap();
        let was_taken = self.redeem(key, &recovery.code).await;
        assert_eq!(was_taken, !self.keys[key].is_revoked);
        if !was_taken {
            return;
        }

        let mut holders = Vec::new();
        for old in self.keys_of(profile) {
            self.keys[old].is_revoked = true;
            holders.extend(self.lenders(old).last());
        }
        // Any holder will do whose grant is as wide as the widest.
        let width = |holder: usize| {
            [OFFICE, HOME]
                .map(|address| self.keys[holder].has_had_grant && self.can_lend(holder, address))
        };
        let widest = holders.iter().map(|&holder| width(holder)).max().unwrap();
        let known = self
            .rig
            .hub
            .store
            .read(move |db| db.known_key(&fingerprint(key)))
            .await
            .unwrap();
        let loan = known.facts(&fingerprint(key)).loan.clone();
        let lender = loan.map(|loan| {
            *holders
                .iter()
                .find(|&&holder| fingerprint(holder) == loan.lender)
                .unwrap()
        });
        assert_eq!(lender.map_or([false; 2], width), widest);

        self.join(key, profile);
        self.keys[key].lender = lender;
        self.keys[key].has_replaced_lender = true;
    }

    async fn invite(&mut self, key: usize) {
        let invitation = self
            .admin()
            .await
            .invite(String::new(), 1, 60)
            .await
            .unwrap();
        let was_taken = self.redeem(key, &invitation.code).await;
        let model = self.keys[key];
        let was_put_out = model.has_had_grant || model.lender.is_some();
        let others = model
            .profile
            .map_or(Vec::new(), |profile| self.keys_of(profile));
        let would_take_profile =
            was_put_out && others.iter().any(|&other| self.gets_in(other, OFFICE));
        assert_eq!(
            was_taken,
            !model.is_revoked && !self.gets_in(key, OFFICE) && !would_take_profile
        );
        if was_taken {
            self.keys[key].is_invited = true;
            self.keys[key].has_had_grant = true;
            self.keys[key].profile.get_or_insert(key);
        }
    }

    async fn uninvite(&mut self, key: usize) {
        let Some(profile) = self.keys[key].profile else {
            return;
        };
        let keys = self.keys_of(profile);
        let withdrawn = self.admin().await.uninvite(&fingerprint(key)).await;
        assert_eq!(
            withdrawn.is_ok(),
            keys.iter().any(|&key| self.keys[key].is_invited)
        );
        for key in keys {
            self.keys[key].is_invited = false;
        }
    }

    async fn toggle_revocation(&mut self, key: usize) {
        let admin = self.admin().await;
        if self.keys[key].is_revoked {
            admin.unrevoke(fingerprint(key)).await.unwrap();
            for borrower in &mut self.keys {
                if borrower.lender == Some(key) {
                    borrower.has_replaced_lender = false;
                }
            }
        } else {
            admin.revoke(fingerprint(key)).await.unwrap();
        }
        self.keys[key].is_revoked = !self.keys[key].is_revoked;
    }

    fn edit(&mut self, key: usize, listing: Listing) {
        self.keys[key].listing = listing;
        if listing != Listing::Unlisted {
            self.keys[key].has_had_grant = true;
        }
        self.reload();
    }

    async fn check(&mut self, context: &str) {
        for key in 0..KEYS {
            for address in [OFFICE, HOME] {
                let decision = access::decide(&self.rig.hub, &peer(key, address))
                    .await
                    .unwrap();
                let expected = self.gets_in(key, address);
                assert_eq!(
                    decision.is_ok(),
                    expected,
                    "{context}: key {key} from {address} in {:#?}",
                    self.keys
                );
                if self.lenders(key).len() > 1 {
                    self.borrowers_seen[usize::from(expected)] += 1;
                }
            }
        }
    }
}

#[tokio::test]
async fn the_hub_lets_in_whom_the_rule_does() {
    let mut borrowers_seen = [0; 2];
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut model = Model {
            rig: TestHub::open("").await,
            keys: Default::default(),
            borrowers_seen,
        };
        model.edit(0, Listing::FromAnywhere);
        model.edit(1, Listing::FromOffice);
        for step in 0..50 {
            let key = random.below(KEYS);
            let other = random.below(KEYS);
            match random.below(20) {
                0..=9 => model.link(key, other).await,
                10 => model.edit(key, Listing::Unlisted),
                11 => model.edit(key, Listing::FromAnywhere),
                12 => model.edit(key, Listing::FromOffice),
                13 | 14 => model.toggle_revocation(key).await,
                15 | 16 => model.recover(key, other).await,
                17 => model.invite(key).await,
                18 => model.uninvite(key).await,
                _ => {
                    model.rig.crash().await;
                    model.rig = model.rig.reopen().await;
                }
            }
            model.check(&format!("seed {seed}, step {step}")).await;
        }
        borrowers_seen = model.borrowers_seen;
    }
    assert!(
        borrowers_seen.iter().all(|&seen| seen > 200),
        "{borrowers_seen:?}"
    );
}
