//! A designer's questions: what is wrong with a board, and what its prices do.

mod check;
mod compare;
mod deck;
mod finding;
mod haul;
mod majors;
mod matrix;
mod routes;
mod traffic;
mod waters;
mod ways_in;
mod whole;

pub use check::check;
pub use compare::{Change, Comparison, compare};
pub use deck::{Deck, OUTLYING_PER_CENT, Payoff};
pub use finding::{Finding, Problem, Severity, Stray};
pub use haul::{Haul, Rate};
pub use majors::{Chokepoint, MAX_CHOICES, WinningNetwork, WinningNetworks};
pub use matrix::{Detour, Matrix};
pub use traffic::{Traffic, UnusedLink};
pub use whole::{Audit, audit};
