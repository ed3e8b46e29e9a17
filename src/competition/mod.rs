//! The one way to say who is better. It has no SQL and no clock.
//!
//! A run has one [`Figure`], and figures have one order. In a round, which is one deal and one try, that order gives each
//! result a [`Place`] and its points. Standings add those points up. `docs/competition.md` has the rules for players.

mod figure;
mod medal;
mod points;
mod round;
mod schedule;
mod series;
mod span;
mod streak;
mod visibility;

pub use figure::Figure;
pub use medal::Medal;
pub use points::{Place, Standing, Standings, places};
pub use round::{Audience, Round, Window};
pub use schedule::{CUP_GRACE, Heat, Phase, Repeat, Schedule};
pub use series::Series;
pub use span::Span;
pub use streak::Streak;
pub use visibility::{Refusal, RunSecrecy, Viewer, Visibility, visibility};
