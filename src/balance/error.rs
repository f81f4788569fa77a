//! Why a deck cannot be made or changed.

use crate::control::Stopped;
use crate::deck::MAX_CARD_NUMBER;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BalanceError {
    #[error("a deck has from 1 to {MAX_CARD_NUMBER} cards")]
    CardCount,
    #[error("no load can be taken from one city to another; give the cities loads, and join them by land or by ferry")]
    NoHaul,
    #[error("the deck has no demand that can be served")]
    NoDemands,
    #[error("there is no card {number}; the last is {last}")]
    NoSuchCard { number: usize, last: usize },
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
