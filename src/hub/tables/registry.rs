//! The list of open tables, and the changes that reach all the tables of one player.

use super::table::{Table, TableState};
use super::{TableListing, TablePhase};
use crate::hub::players::SharedProfile;
use crate::store::{Code, Owner};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct TableRegistry {
    by_code: Mutex<BTreeMap<Code, Arc<Table>>>,
}

impl TableRegistry {
    pub fn get(&self, code: &Code) -> Option<Arc<Table>> {
        self.by_code.lock().get(code).cloned()
    }

    /// Makes a table and lists it, unless another has that code.
    ///
    /// The list is locked meanwhile. So if two of a party reopen their run at once, one table is made, and the second
    /// player finds it complete.
    pub(super) fn add(&self, code: &Code, make: impl FnOnce() -> Arc<Table>) -> Option<Arc<Table>> {
        let mut by_code = self.by_code.lock();
        if by_code.contains_key(code) {
            return None;
        }
        let table = make();
        by_code.insert(code.clone(), table.clone());
        Some(table)
    }

    pub(super) fn remove(&self, code: &Code) {
        self.by_code.lock().remove(code);
    }

    pub fn all(&self) -> Vec<Arc<Table>> {
        self.by_code.lock().values().cloned().collect()
    }

    pub(super) fn list(&self, is_wanted: impl Fn(&TableState) -> bool) -> Vec<TableListing> {
        let mut listings = Vec::new();
        for table in self.all() {
            let state = table.state();
            if state.phase != TablePhase::Closed && is_wanted(&state) {
                listings.push(state.listing(&table.code));
            }
        }
        listings
    }

    /// Calls `change` for each table of `owner`, with its code, its state, and their index among its members.
    fn change_places_of(&self, owner: Owner, change: impl Fn(&Code, &mut TableState, usize)) {
        for table in self.all() {
            // Checked first, since any change wakes the table's members and every lobby.
            if !table.state().has_member(owner) {
                continue;
            }
            table.change(|state| {
                if let Some(index) = state.index_of(owner) {
                    change(&table.code, state, index);
                }
            });
        }
    }

    /// Has everybody at the tables of `owner` draw them again.
    pub fn wake_tables_of(&self, owner: Owner) {
        self.change_places_of(owner, |_, _, _| {});
    }

    /// Gives the places of a profile to the one that it was merged into. Nobody has two at one table.
    pub fn transfer_places(&self, from: Owner, to: &Arc<SharedProfile>) {
        self.change_places_of(from, |_, state, index| {
            if state.has_member(to.owner) {
                state.remove(index);
            } else {
                state.members[index].profile = to.clone();
            }
        });
    }

    pub fn remove_from_all(&self, owner: Owner) {
        self.change_places_of(owner, |_, state, index| {
            state.remove(index);
        });
    }

    /// Gives up the places that are only being kept for `owner` between rounds.
    pub(super) fn release_kept_places(&self, owner: Owner, except: Option<&Code>) {
        self.change_places_of(owner, |code, state, index| {
            let is_only_kept =
                state.phase == TablePhase::Gathering && !state.members[index].is_here();
            if is_only_kept && Some(code) != except {
                state.remove(index);
            }
        });
    }
}
