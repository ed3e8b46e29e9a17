//! The macro that declares a saved type beside the live one that it is copied from and to.

/// `record! { SavedRoom for Room { ... } }` declares `SavedRoom`, with serde's traits, and `From` in both directions.
///
/// Deriving serde's traits on the live types would let a change to the rules change the format unnoticed. Here every
/// live field must be listed, so such a change fails to compile instead.
///
/// Fields come in up to five groups, in this order, with `;` between them:
///
/// - plain: a value that is stored as the type given, and converted with `Into`
/// - `one`, `maybe`, `many`: another saved type, an `Option` of one, or a `Vec` of them
/// - `derived`: a live field that is not stored, and starts from its default
///
/// `live_name as "stored_name"` stores a field under another name than the live one's. A plain field that earlier
/// formats lack is marked `#[serde(default)]`.
macro_rules! record {
    ($(
        $saved:ident for $live:ident {
            $($(#[$attribute:meta])* $field:ident $(as $key:literal)?: $type:ty),*
            $(; one $($one:ident $(as $one_key:literal)?: $one_type:ty),*)?
            $(; maybe $($maybe:ident $(as $maybe_key:literal)?: $maybe_type:ty),*)?
            $(; many $($many:ident: $many_type:ty),*)?
            $(; derived $($derived:ident),*)?
        }
    )*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $saved {
            $($(#[$attribute])* $(#[serde(rename = $key)])? $field: $type,)*
            $($($(#[serde(rename = $one_key)])? $one: $one_type,)*)?
            $($($(#[serde(rename = $maybe_key)])? $maybe: Option<$maybe_type>,)*)?
            $($($many: Vec<$many_type>,)*)?
        }

        impl From<&$live> for $saved {
            fn from(live: &$live) -> Self {
                Self {
                    $($field: Clone::clone(&live.$field).into(),)*
                    $($($one: (&live.$one).into(),)*)?
                    $($($maybe: live.$maybe.as_ref().map(Into::into),)*)?
                    $($($many: live.$many.iter().map(Into::into).collect(),)*)?
                }
            }
        }

        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                Self {
                    $($field: saved.$field.into(),)*
                    $($($one: saved.$one.into(),)*)?
                    $($($maybe: saved.$maybe.map(Into::into),)*)?
                    $($($many: saved.$many.into_iter().map(Into::into).collect(),)*)?
                    $($($derived: Default::default(),)*)?
                }
            }
        }
    )*};
}

pub(super) use record;
