//! What pages are drawn with. A widget knows no page.

pub mod banner;
pub mod cards;
pub mod frame;
pub mod shortcuts;
pub mod viewer;
