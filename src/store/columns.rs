//! How the arcade's types are kept in columns.

use super::{ClubId, GuestId, Name, PlayerId, SortKey};
use crate::access::LoanKind;
use crate::calendar::{Day, Moment};
use crate::competition::Repeat;
use crate::game::{Mode, Outcome, RunId, SecretSeed, Seed, SeriesId};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// Implements `ToSql` and `FromSql`. Each line is `Type: how to write it, how to read it;`.
macro_rules! columns {
    ($($type:ty: |$this:ident| $to:expr, $from:expr;)*) => {$(
        impl ToSql for $type {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                let $this = self;
                $to.to_sql(column)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                let from: fn(ValueRef<'_>) -> FromSqlResult<Self> = $from;
                from(value)
            }
        }
    )*};
}

columns! {
    PlayerId: |id| id.0, |value| value.as_i64().map(Self);
    ClubId: |id| id.0, |value| value.as_i64().map(Self);
    GuestId: |id| id.0, |value| value.as_i64().map(Self);
    RunId: |id| id.0, |value| value.as_i64().map(Self);
    SeriesId: |id| id.0, |value| value.as_i64().map(Self);
    SecretSeed: |seed| Json(seed.expose_seed()), |value| Ok(Json::<Seed>::column_result(value)?.0.into());
    SortKey: |key| key.0, |value| value.as_i64().map(Self);
    Moment: |at| at.0, |value| value.as_i64().map(Self);
    Day: |day| day.0, |value| value.as_i64().map(Self);
    Name: |name| name.as_str(), |value| Ok(Self::stored(value.as_str()?));
    LoanKind: |kind| kind.name(), variant_by_name;
    Mode: |mode| mode.name(), variant_by_name;
    Repeat: |repeat| repeat.name(), variant_by_name;
    Outcome: |outcome| outcome.name(), variant_by_name;
}

/// Reads an enum from the name that serde gives its variant.
fn variant_by_name<T: DeserializeOwned>(value: ValueRef<'_>) -> FromSqlResult<T> {
    T::deserialize(value.as_str()?.into_deserializer())
        .map_err(|error: value::Error| FromSqlError::Other(error.into()))
}

/// A column that holds JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?
            .to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?)
            .map(Json)
            .map_err(|error| FromSqlError::Other(error.into()))
    }
}
