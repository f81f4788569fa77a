//! Changes to a draft. Each leaves a draft that can be saved and drawn, though it may have faults.

mod courses;
mod frame;
mod map;
mod places;
mod prices;
mod strokes;

pub use courses::{reaches, stretches};
pub use frame::{Margins, shift_prices};
pub use strokes::crossed_edges;

use crate::board::Fault;
use crate::grid::Point;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("{0} is off the map; grow the map first")]
    OffMap(Point),
    #[error("that would cut off {0}; move or remove it first")]
    InTheWay(String),
    #[error("the map needs at least one column and one line")]
    NoRoom,
    #[error("{0} has a price already")]
    Priced(String),
    #[error("{0} is in use on the map")]
    InUse(String),
    #[error("it needs a name")]
    Nameless,
    #[error(transparent)]
    Limit(#[from] Fault),
}
