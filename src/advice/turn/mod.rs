//! Advice for a whole turn: what to run, carry and build. `docs/advice.md` explains the method.

mod candidate;
mod choose;
mod demands;
mod effort;
mod futures;
mod itinerary;
mod judgement;
mod layout;
mod legs;
mod lookahead;
mod network;
mod oddities;
mod orders;
mod outlook;
mod own_choice;
mod prospect;
mod purse;
mod run;
mod running;
mod situation;
mod spares;
mod spending;
mod tally;
mod walk;
mod whole;

pub use demands::{Hindrance, Served, SingleDemand};
pub use effort::Effort;
pub use oddities::Oddity;
pub use run::{RankedRun, Reason, Run, RunCall, RunSection, RunUpgrade};
pub use situation::SituationError;
pub use whole::{Advice, AdviceError, Following, Verdict, advise, advise_turn};
