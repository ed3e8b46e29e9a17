//! Signing in, and the changes that players make to their profiles.

use super::visitor::CLOSING;
use super::{Caller, Hub, Limited, Presence, Refusal, Visitor};
use crate::rate::Rate;
use crate::store::{Banned, Code, Grant, Habits, Name, Owner, PlayerId, Profile, Settings};
use anyhow::{Context, bail, ensure};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

const HABIT_WRITES: Rate = Rate { count: 10, period: Duration::from_secs(60) };
const NEEDS_KEY: &str = "that needs an SSH key: run ssh-keygen -t ed25519, then connect again";

/// What came of a link code.
pub enum Linking {
    /// The key is now in this profile.
    Joined(Name),
    /// A guest's results are now in the key's profile.
    Claimed,
    /// The key has runs of its own, and nothing was done.
    NeedsMerge { own: Name, target: Name },
}

impl Hub {
    /// Finds or makes the caller's profile. A key that cannot have one just now plays as a guest.
    pub async fn sign_in(self: &Arc<Self>, caller: Caller, on_screen: bool) -> anyhow::Result<Presence> {
        // The ban may be newer than the connection.
        self.check_address(caller.address)?;
        let (mut profile, mut demoted) = (None, None);
        if let Some(key) = caller.key.clone() {
            let now = self.clock.now();
            let wanted = key.clone();
            profile = self.store.read(move |db| db.profile_of_key(&wanted)).await?;
            if let Some(player) = profile.as_ref().and_then(|known| known.owner.player()) {
                if !self.is_admin(&caller) {
                    self.check_bans(
                        |target| matches!(target, Banned::Player(banned, _) if *banned == player),
                    )?;
                }
                drop(self.store.write(move |db| db.mark_seen(player, now)));
            } else {
                let enrol = async {
                    ensure!(
                        !self.is_locked() || self.is_admin(&caller),
                        "the arcade takes no new profiles for now"
                    );
                    self.allow(Limited::ProfileRate, &caller)?;
                    self.store.write(move |db| db.enrol(&key, now)).await
                };
                profile = enrol.await.map_err(|why| demoted = Some(why.to_string())).ok();
            }
        }
        let profile = profile.unwrap_or_else(|| Profile {
            owner: Owner::Guest(caller.visit),
            name: Name::for_guest(caller.visit.0.unsigned_abs()),
            settings: Settings::default(),
            habits: Habits::default(),
        });
        let presence = self.seat_visitor(caller, profile, demoted, on_screen);
        // Checked after joining the list, so that nobody slips in between.
        if self.closing.is_cancelled() {
            bail!(Refusal(CLOSING.into()));
        }
        Ok(presence)
    }

    pub fn is_locked(&self) -> bool {
        self.locked.load(Ordering::Relaxed)
    }

    /// The visitor's profile, or why they have none.
    pub fn player(&self, visitor: &Visitor) -> anyhow::Result<PlayerId> {
        visitor.owner().player().with_context(|| match &visitor.demoted {
            Some(why) => format!("you are a guest for now: {why}"),
            None => NEEDS_KEY.into(),
        })
    }

    /// Changes the profile in every session that has it open.
    pub(super) fn amend(&self, owner: Owner, change: impl Fn(&mut Profile)) {
        self.visitors(|visitor| visitor.owner() == owner).iter().for_each(|visitor| visitor.amend(&change));
    }

    pub async fn rename(&self, visitor: &Visitor, name: &str) -> anyhow::Result<Name> {
        let player = self.player(visitor)?;
        ensure!(!self.is_locked() || self.is_admin(&visitor.caller), "names cannot be changed for now");
        let name: Name = name.parse().map_err(anyhow::Error::msg)?;
        let stored = name.clone();
        self.store.write(move |db| db.rename(player, &stored)).await?;
        self.renamed(player, &name);
        Ok(name)
    }

    pub(super) fn renamed(&self, player: PlayerId, name: &Name) {
        let owner = Owner::Player(player);
        self.amend(owner, |profile| profile.name = name.clone());
        self.rename_at_tables(owner, name);
        for live in self.live_runs(usize::MAX) {
            let mut state = live.state();
            if let Some(seat) = state.seat_of(owner) {
                state.names[seat] = name.to_string();
            }
        }
        self.boards_changed();
    }

    /// A guest's settings last for their visit.
    pub async fn put_settings(&self, visitor: &Visitor, settings: Settings) -> anyhow::Result<()> {
        let owner = visitor.owner();
        if let Some(player) = owner.player() {
            let stored = settings.clone();
            self.store.write(move |db| db.put_settings(player, &stored)).await?;
        }
        self.amend(owner, |profile| profile.settings = settings.clone());
        self.rouse_watchers(owner);
        Ok(())
    }

    /// Nobody waits for a habit to be stored, so a key could queue writes without end. Changes that come
    /// in quick succession are therefore stored when the visitor leaves.
    pub fn remember(&self, visitor: &Visitor, change: impl FnOnce(&mut Habits)) {
        let mut profile = visitor.profile();
        let before = profile.habits.clone();
        change(&mut profile.habits);
        if profile.habits != before {
            drop(profile);
            let (mut writes, now) = (visitor.habit_writes.lock(), Instant::now());
            writes.owed = !writes.allowance.wait(HABIT_WRITES, now).is_zero();
            if !writes.owed {
                writes.allowance.spend(1, HABIT_WRITES, now);
                self.store_habits(visitor);
            }
        }
    }

    pub(super) fn store_habits(&self, visitor: &Visitor) {
        let Profile { owner, habits, .. } = visitor.profile().clone();
        if let Some(player) = owner.player() {
            drop(self.store.write(move |db| db.put_habits(player, &habits)));
        }
    }

    pub async fn link_code(&self, visitor: &Visitor) -> anyhow::Result<Code> {
        let (owner, now) = (Owner::Player(self.player(visitor)?), self.clock.now());
        self.store.write(move |db| db.issue_code(owner, now)).await
    }

    pub async fn link(&self, visitor: &Visitor, code: &str, merge: bool) -> anyhow::Result<Linking> {
        let key = visitor.caller.key.clone().context(NEEDS_KEY)?;
        let (code, now, own) = (Code::typed(code), self.clock.now(), visitor.owner());
        let wanted = code.clone();
        let grant = self.guess(&visitor.caller, self.store.read(move |db| db.grant(&wanted, now))).await?;
        let grant = grant.context("that code is wrong, used or expired")?;
        if let (Grant::Profile(target, name), Some(player)) = (&grant, own.player())
            && player != *target
        {
            self.check_bans(|banned| matches!(banned, Banned::Player(id, _) if id == target))?;
            let played = self
                .store
                .read(move |db| Ok(db.has_results(player)? || !db.saves(player)?.is_empty()))
                .await?;
            if played && !merge {
                return Ok(Linking::NeedsMerge { own: visitor.name(), target: name.clone() });
            }
            let why = format!("This key has joined the profile {name}. Connect again to play as {name}.");
            self.dismiss(&why, |other| other.owner() == own && other.id != visitor.id).await;
        }
        let profile = self.store.write(move |db| db.redeem(&code, &key, now)).await?;
        visitor.amend(|old| *old = profile);
        self.boards_changed();
        self.undeveloped.notify_one();
        Ok(match grant {
            Grant::Profile(_, name) => Linking::Joined(name),
            Grant::Visit(_) => Linking::Claimed,
        })
    }

    /// The `SHA256:` in front may be left out.
    pub async fn remove_key(&self, visitor: &Visitor, fingerprint: &str) -> anyhow::Result<String> {
        let player = self.player(visitor)?;
        let key = format!("SHA256:{}", fingerprint.strip_prefix("SHA256:").unwrap_or(fingerprint));
        let removed = key.clone();
        self.store.write(move |db| db.remove_key(player, &removed)).await?;
        let others = |other: &Visitor| other.caller.key.as_ref() == Some(&key) && other.id != visitor.id;
        self.dismiss("This key was removed from its profile.", others).await;
        Ok(key)
    }

    /// `name` confirms which profile is meant.
    pub async fn forget(&self, visitor: &Visitor, name: &str) -> anyhow::Result<()> {
        let (player, own, now) = (self.player(visitor)?, visitor.name(), self.clock.now());
        ensure!(own.is(name), "this deletes your own profile for good; to confirm, give its name: {own}");
        let others = |other: &Visitor| other.owner() == Owner::Player(player) && other.id != visitor.id;
        self.dismiss("This profile was deleted.", others).await;
        self.store.write(move |db| db.forget(player, now)).await?;
        self.feed.forget(own.as_str());
        self.boards_changed();
        Ok(())
    }
}
