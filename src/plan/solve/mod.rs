//! Branch and bound over [the cases](super::cases) of a task.
//!
//! A case whose best tree overfills a city or a port splits into one case for each section there. Cases are taken
//! lowest bound first, until none can beat the best legal plan.

mod cities;
mod gap;
mod solver;

pub(super) use solver::{Show, solve};
