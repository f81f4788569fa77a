//! Whole games, in which every player follows the advice, and what many of them show about a board.

mod dealer;
mod game;

pub use game::{Match, PlayError, Played, PlayedAction, PlayedTurn, play_game};
