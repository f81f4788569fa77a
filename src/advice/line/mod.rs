//! A train's line over the player's track, rivals' track and new track together.

mod finder;
mod planned;
mod rails;

pub use finder::{LineFinder, Outset, StepTable, Weights};
pub use planned::{Hop, Planned, Toll};
pub use rails::Rails;
