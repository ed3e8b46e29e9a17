//! The rules for changing profiles, keys, codes and bans, and what a player is told when one refuses.
//!
//! A function here that takes a `Db` is meant to run inside `Store::write`. Its checks and its
//! changes are then one transaction, and an error undoes whatever it had changed.

mod bans;
mod clubs;
mod codes;
mod cups;
mod keys;
mod profiles;

pub use bans::{ban, ban_notice, unban};
pub use clubs::{
    club_named, create_club, join_club, member_named, own_club, owned_club, remove_member,
};
pub use codes::{
    BAD_CODE, is_makers_key_good, issue_link_code, issue_recovery_code, open_code, redeem_code,
};
pub use cups::{
    MAX_CUP_ROUNDS, NO_SUCH_CUP, create_cup, cup_name, cup_schedule, join_cup, may_close_cup,
    visible_cup,
};
pub use keys::{record_config, remove_key};
pub use profiles::{ChosenBy, is_reserved_name, rename};
