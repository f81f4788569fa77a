//! Why a picture cannot be traced.

use emath::Pos2;

use crate::control::Stopped;
use crate::edit::EditError;
use crate::names::NameError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("point at three mileposts that stand side by side, not in a line, on a picture that is about upright")]
    Neighbours,
    #[error("point at an example of at least one terrain")]
    NoExamples,
    #[error("the click at {:.0},{:.0} is outside the picture", .0.x, .0.y)]
    Outside(Pos2),
    #[error("the mileposts stand {0:.0} pixels apart; use a picture in which they stand 10 or more apart")]
    TooSmall(f32),
    #[error("the picture is over the limit of 30,000 places for mileposts; crop it")]
    TooLarge,
    #[error("no grid of marks grows from the three mileposts; check the kind of grid, and pick three clear ones")]
    NoLattice,
    #[error("in prices, {0}")]
    Price(#[from] NameError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
