//! Tables of content. Whatever is stored names an entry by its id, so entries can be added and moved freely.

use serde::{Deserialize, Serialize};

/// A hash of an id in two bytes, for replays and art. A test checks that no two ids share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ContentCode([u8; 2]);

impl ContentCode {
    /// FNV-1a, folded in half. Replays store it, so it never changes.
    pub const fn of(id: &str) -> Self {
        const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
        const FNV_PRIME: u32 = 0x0100_0193;

        let mut hash = FNV_OFFSET_BASIS;
        let mut index = 0;
        while index < id.len() {
            hash = (hash ^ id.as_bytes()[index] as u32).wrapping_mul(FNV_PRIME);
            index += 1;
        }
        let folded = (hash >> 16) as u16 ^ hash as u16;
        Self(folded.to_le_bytes())
    }
}

/// Declares an enum of content. Each variant has a stable id, and dereferences to its entry.
///
/// For example, `table! { Weapon of WeaponSpec { Pistol "pistol" => WeaponSpec { .. }, } }` gives `Weapon::ALL`,
/// `Weapon::Pistol.id()`, which is what serde stores, and fields such as `Weapon::Pistol.damage`.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident of $entry:ty { $($variant:ident $id:literal => $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[serde(rename = $id)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }

            pub const fn entry(self) -> &'static $entry {
                const ENTRIES: &[$entry] = &[$($value),*];
                &ENTRIES[self as usize]
            }

            #[allow(dead_code, reason = "not every table is drawn")]
            pub fn code(self) -> super::table::ContentCode {
                const CODES: &[super::table::ContentCode] = &[$(super::table::ContentCode::of($id)),*];
                CODES[self as usize]
            }
        }

        impl std::ops::Deref for $name {
            type Target = $entry;

            fn deref(&self) -> &$entry {
                self.entry()
            }
        }
    };
}

/// Adds `from_code` to the tables whose entries a frame refers to by code.
macro_rules! decodable {
    ($($name:ty),*) => {$(
        impl $name {
            pub fn from_code(code: ContentCode) -> Option<Self> {
                Self::ALL.iter().copied().find(|entry| entry.code() == code)
            }
        }
    )*};
}

pub(super) use {decodable, table};
