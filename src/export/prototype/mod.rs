//! A board to print and play on: an overview, a key, the board at playing size, cards and load chips.

mod pieces;
mod tiles;
mod whole;

pub(super) use whole::lay_out;
