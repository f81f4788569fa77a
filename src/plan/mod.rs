//! The cheapest track between stops: its price, its search, its turns and its ledger.
//!
//! ```
//! use milepost::{board::Source, control::Control, plan};
//!
//! let position = plan::Position::open(Source::Bundled("europe").board()?.into());
//! let question = plan::Question::between(["paris", "Zurich"], position.board())?;
//! let plan = plan::plan(&position, &question, &Control::default())?;
//! assert!(plan.proven);
//! assert_eq!(plan.total, plan.steps.iter().map(|step| step.cost).sum());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod cases;
mod crowding;
mod directions;
mod estimate;
mod graph;
mod joins;
mod ledger;
mod length;
mod network;
mod orders;
mod position;
mod price;
mod question;
mod queue;
mod reach;
mod route;
mod search;
mod setting;
mod solve;
mod straighten;
mod summary;
mod task;
mod three_stops;
mod tree;
mod trips;
mod turns;

pub use answer::{CostMap, NoPlan, PlanError, Reason, cheapest_plan, itemize, plan, plan_showing};
pub use crowding::{SectionLimit, SectionLimits};
pub use estimate::Estimate;
pub use graph::{Graph, Way};
pub use ledger::{Branch, LegalOpening, Plan, Saving, SearchWork, Step, Visit};
pub use length::Length;
pub use orders::Orders;
pub use position::Position;
pub use price::{Closed, Price, StepKind};
pub use question::{MAX_STOPS, Question, Stop, StopError};
pub use route::{Route, Router};
pub use setting::{Avoid, Setting, SettingError};
pub use trips::Trip;
pub(crate) use {
    reach::{Departure, Reach, State},
    search::{Found, Search},
    task::Task,
    tree::Tree,
};
