//! The rules of a turn. So far that is building: track is paid for in cash, and there is no credit.

mod build;
mod by_hand;

pub use build::{NotEnoughCash, PricedSection, build, check_cash};
pub use by_hand::{HandDrawn, PassedOver, is_drawn_backwards, price_line};
