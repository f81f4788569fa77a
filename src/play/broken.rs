//! The rules that an action can break.

use crate::grid::{Drawn, Point};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Broken {
    #[error("nothing follows a discard")]
    AfterDiscard,
    #[error("a derailment has cost this turn")]
    LostTurn,
    #[error("an event closes the way to {0}")]
    WayClosed(Point),
    #[error("a strike stops loading here")]
    Strike,
    #[error("a discard takes the whole turn")]
    LateDiscard,
    #[error("the opening turns are for building only")]
    Opening,
    #[error("the train runs before anything is bought")]
    AfterSpending,
    #[error("a train starts once, at a city")]
    Start,
    #[error("the train has not started")]
    NotStarted,
    #[error("a train cannot turn round at {0}")]
    TurningRound(Point),
    #[error("nobody has track from {0} to {1}")]
    NoTrack(Point, Point),
    #[error("this train may not use that ferry")]
    TrainTooLow,
    #[error("the train cannot get to {0} this turn")]
    TooFar(Point),
    #[error("loads are handled at cities only")]
    NotAtCity,
    #[error("there is no {0} to be had here")]
    NotSupplied(String),
    #[error("the train is full")]
    Full,
    #[error("no {0} is aboard")]
    NotAboard(String),
    #[error("that card does not want {0} here")]
    NotDemanded(String),
    #[error("there is no credit")]
    NoCredit,
    #[error("that is more than a turn may spend")]
    OverBudget,
    #[error("{0} is not a train of the next level")]
    NoSuchUpgrade(String),
    #[error("{0} is not open for building")]
    Closed(Drawn),
    #[error("{0} starts where no track reaches yet")]
    NotReached(Drawn),
    #[error("that is too many sections out of major cities")]
    TooManyStarts,
    #[error("there is no room for {0}")]
    NoRoom(Drawn),
    #[error("{0}")]
    BadGame(String),
}

pub(super) fn require(holds: bool, otherwise: Broken) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(otherwise) }
}
