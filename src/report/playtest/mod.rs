//! What is said of a playtest.

mod replay;
mod sentences;
mod tables;
mod whole;

pub use replay::deeds;
pub use sentences::{CAVEAT, finding, headline};
pub use tables::highlight;
