//! Drafts from the files in which players have transcribed the printed boards.

mod builder;
mod edition;
mod empire_builder;
mod ferries;
mod finding;
mod grid_points;
mod imported;
mod master_map;

pub use edition::Edition;
pub use finding::{import, is_transcription};
pub use imported::Imported;
