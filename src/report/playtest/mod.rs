//! What is said of a playtest.

mod sentences;
mod tables;
mod whole;

pub use sentences::{CAVEAT, headline};
