//! The cheapest track between stops: its price, its search, its turns and its ledger.
//! It returns numbers and ids; [`crate::report`] has the words.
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
mod cost_map;
mod crowding;
mod cut_off;
mod directions;
mod estimate;
mod graph;
mod itemize;
mod joins;
mod ledger;
mod length;
mod network;
mod open_steps;
mod position;
mod price;
mod question;
mod queue;
mod reach;
mod refusal;
mod route;
mod search;
mod setting;
mod sketch;
mod solve;
mod straighten;
mod task;
mod three_stops;
mod tree;
mod turns;

pub use answer::{cheapest_plan, plan, plan_showing};
pub use cost_map::CostMap;
pub use crowding::{SectionLimit, SectionLimits};
pub use estimate::Estimate;
pub use graph::{Graph, Way};
pub use ledger::{Branch, LegalOpening, Plan, Saving, SearchWork, Station, Step, Visit};
pub use length::Length;
pub use position::Position;
pub(crate) use price::Pricer;
pub use price::{Closed, Price, StepKind};
pub use question::{MAX_STOPS, Question, Stop, StopError};
pub(crate) use reach::{Departure, Direction, Reach, State};
pub use refusal::{NoPlan, PlanError, Reason};
pub use route::{Route, Router};
pub(crate) use search::{Found, Search};
pub use setting::{Avoid, Setting, SettingError};
pub use sketch::{SketchError, price_sketch};
pub(crate) use task::Task;
pub(crate) use tree::Tree;
