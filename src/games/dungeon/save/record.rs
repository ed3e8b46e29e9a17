//! Declares a saved type beside the live one that it is copied from and to.

/// Plain fields are values that keep their own stored form. `one`, `maybe` and `many` hold other saved types, and
/// `derived` names live fields that are not stored. A change to the live struct then fails to compile here, and
/// cannot change the format unnoticed.
macro_rules! record {
    ($(
        $saved:ident for $live:ident {
            $($field:ident: $type:ty),*
            $(; one $($one:ident: $one_type:ty),*)?
            $(; maybe $($maybe:ident: $maybe_type:ty),*)?
            $(; many $($many:ident: $many_type:ty),*)?
            $(; derived $($derived:ident),*)?
        }
    )*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $saved {
            $($field: $type,)*
            $($($one: $one_type,)*)?
            $($($maybe: Option<$maybe_type>,)*)?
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
