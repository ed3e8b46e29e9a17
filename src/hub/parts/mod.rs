//! The hub's state, in parts that can each be made and tested alone.
//!
//! Locks are taken in this order: a table, the list of runs, a run, a visitor. None is held across an await. A run or
//! a table calls nothing of the hub's: it notes what happened and wakes its task.

pub mod admission;
pub mod budget;
pub mod cache;
pub mod dealer;
pub mod events;
pub mod governor;
pub mod live;
pub mod locks;
pub mod metrics;
pub mod presence;
pub mod runs;
pub mod table;
