//! Advice for a whole turn: what to run, carry and build. `docs/advice.md` explains the method.

mod choose;
mod effort;
mod judgement;
mod layout;
mod legs;
mod lines;
mod network;
mod orders;
mod outlook;
mod rails;
mod running;
mod situation;
mod spending;
mod walk;
mod whole;

pub use effort::Effort;
pub use situation::SituationError;
pub use whole::{Run, RunCall, TurnAdvice, TurnError, advise_turn};
