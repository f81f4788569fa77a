//! Reading a board from a photograph.
//!
//! [`lattice`] grows the grid outward from three clicked mileposts, and [`reading`] holds the spot at each of its
//! sites against the examples that the user pointed at. [`cities`], [`sea`] and [`rivers`] read the rest from the
//! [`flat`] picture, and [`whole`] makes a draft of it all.

mod cities;
mod clicks;
mod colour;
mod decode;
mod error;
mod flat;
mod lattice;
mod least_squares;
mod mask;
mod picture;
mod reading;
mod rivers;
mod sea;
mod stroke;
mod whole;

pub use clicks::Clicks;
pub use error::TraceError;
pub use picture::Picture;
pub use stroke::follow_print;
pub use whole::{Traced, trace};
