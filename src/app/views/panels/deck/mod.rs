//! The deck as a grid that is filled from the keyboard.

mod cursor;
mod page;

pub use page::{DeckPage, grid_id};
