//! The cheapest tree that joins many places: a heuristic, a lower bound and an exact search.
//!
//! All three see a tree as growing from a root that is reached. Every milepost is paid for once, and each place
//! where two lines meet is paid for a second time. The *relaxed* cost of a tree charges every such meeting at the
//! board's cheapest milepost, wherever it really falls. That makes the cost a plain sum over steps, and it is
//! never more than the true cost. A milepost's *premium* is what it costs above the cheapest: what a meeting there
//! adds to the relaxed cost.

mod ascent;
mod bound;
mod cells;
mod choices;
pub(super) mod exact;
mod grow;
mod place_set;
mod problem;
mod reduced;
mod sharpen;
mod subtrees;
mod tally;

pub(super) use bound::{Bound, Tolls};
pub(super) use choices::weigh_choices;
pub(super) use grow::Grower;
pub(super) use problem::Problem;
pub(super) use sharpen::Sharpener;
