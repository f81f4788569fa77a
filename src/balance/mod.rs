//! Making a deck for a board, and making a deck's payoffs fair.

mod error;
mod fair;
mod generate;

pub use error::BalanceError;
pub use fair::{Chosen, make_fair};
pub use generate::{NewDeck, Recipe, generate};
