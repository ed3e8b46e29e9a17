//! Tables of content. Whatever is stored names an entry by its id, so entries can be added and moved freely.

use serde::{Deserialize, Serialize};

/// An id in two bytes, for replays and art. A test checks that no two ids share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Code([u8; 2]);

impl Code {
    /// FNV-1a, folded in half. Replays store it, so it never changes.
    pub const fn of(id: &str) -> Self {
        let mut hash = 0x811c_9dc5_u32;
        let mut index = 0;
        while index < id.len() {
            hash = (hash ^ id.as_bytes()[index] as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        Self(((hash >> 16) as u16 ^ hash as u16).to_le_bytes())
    }
}

/// Declares an enum whose variants each have an id, and dereference to their entry.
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

            pub fn code(self) -> super::table::Code {
                const CODES: &[super::table::Code] = &[$(super::table::Code::of($id)),*];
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

/// Gives the way back from a code to the tables that a frame names.
macro_rules! decodable {
    ($($name:ty),*) => {$(
        impl $name {
            pub fn from_code(code: Code) -> Option<Self> {
                Self::ALL.iter().copied().find(|entry| entry.code() == code)
            }
        }
    )*};
}

pub(super) use {decodable, table};
