//! The deck as a grid that is filled from the keyboard.

mod balancing;
mod cursor;
mod page;

pub use page::{DeckPage, grid_id};
