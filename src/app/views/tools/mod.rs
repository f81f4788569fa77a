//! What the pointer does on the map, and the bar that chooses it.

mod drag;
mod editing;
mod pointer;
mod tool;
mod toolbox;
mod train;

pub use editing::{Editor, Selection, paints};
pub use pointer::Pointer;
pub use toolbox::Tools;
