//! The seed of a run, which cannot be printed by mistake.

use super::Seed;
use std::fmt;

/// Whoever knows a seed can practise its deal. So this has no `Display` and no `Serialize`, and a viewer gets the
/// number only from `competition::visibility`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SecretSeed(Seed);

impl SecretSeed {
    /// For dealing and storing. `tests/architecture.rs` lists the files that may call it.
    pub(crate) fn expose_seed(self) -> Seed {
        self.0
    }

    /// The one of `choices` that goes with this deal.
    pub fn pick<T>(self, choices: &[T]) -> Option<&T> {
        let index = self.0.checked_rem(choices.len() as Seed)?;
        choices.get(index as usize)
    }
}

impl From<Seed> for SecretSeed {
    fn from(seed: Seed) -> Self {
        Self(seed)
    }
}

impl fmt::Debug for SecretSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretSeed")
    }
}
