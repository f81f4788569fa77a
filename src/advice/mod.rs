//! A player's questions: cost against time, build or rent, and what to do this turn.

mod alternatives;
mod front;
mod line;
mod rent;
mod scores;
mod shortcuts;
mod sooner;
mod turn;

pub use alternatives::{Alternative, Gain, alternatives};
pub use rent::{Rental, rentals};
pub use scores::{Score, scores};
pub use turn::{
    Advice, AdviceError, Effort, Following, Hindrance, Oddity, RankedRun, Reason, Run, RunCall, RunSection, RunUpgrade,
    Served, SingleDemand, SituationError, Verdict, advise, advise_turn,
};
