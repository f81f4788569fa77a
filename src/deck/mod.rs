//! A demand deck from a spreadsheet: [`sheet`] gives its rows, [`layout`] says what each column holds, and [`reading`]
//! makes cards of them.

mod layout;
mod reading;
mod sheet;

pub use reading::{DeckError, MAX_CARD_NUMBER, lay_over, read_file};
