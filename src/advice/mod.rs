//! A player's questions: cost against length, build or rent, and which demands to serve.

mod alternatives;
mod demands;
mod front;
mod rent;
mod ride;
mod shortcuts;

pub use alternatives::{Alternative, alternatives};
pub use demands::{Advice, Choice, Delivery, OVER_CASH, advise};
pub use rent::{Rental, rentals};

use crate::plan::Position;

pub const USUAL_SPEED: u32 = 9;

/// The mileposts that the player's train runs in a turn.
pub fn train_speed(position: &Position) -> usize {
    let own = position.player().and_then(|player| player.speed);
    own.or(position.board().rules().train_speed).unwrap_or(USUAL_SPEED).max(1) as usize
}
