//! A player's questions: cost against length, build or rent, and which demands to serve.

mod alternatives;
mod demands;
mod front;
mod rent;
mod ride;
mod shortcuts;
mod turn;

pub use alternatives::{Alternative, Gain, alternatives};
pub use demands::{Advice, Choice, Delivery, Haul, advise};
pub use rent::{Rental, rentals};
pub use turn::{Effort, Run, RunCall, SituationError, TurnAdvice, TurnError, advise_turn};
