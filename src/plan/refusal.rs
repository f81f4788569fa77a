//! Why a question gets no plan.

use super::price::Closed;
use super::question::{Stop, StopError};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::money::Money;

#[derive(Clone, Debug, PartialEq)]
pub enum PlanError {
    /// The question is at fault.
    Stop(StopError),
    NoPlan(NoPlan),
}

/// Why a sound question has no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum NoPlan {
    OffMap(Point),
    /// The stop is on the map, but is no milepost.
    NoPost(Point),
    /// Every milepost of the stop is closed to the player.
    Closed {
        stop: Stop,
        cause: Closed,
    },
    /// A limit ended the search before it found a plan, or one within the budget.
    Undecided {
        budget: Option<Money>,
    },
    OverBudget {
        budget: Money,
        found: Option<Money>,
    },
    /// No open steps join the stop to `other`, or for `majors:N` join that many cities.
    CutOff {
        stop: Stop,
        other: Option<Stop>,
    },
    /// Every way to the stop has a section that is dearer than the board's `turn_budget`.
    TooDear {
        stop: Stop,
        turn_budget: Money,
    },
    /// Only an event is in the way. Once it is over, there is a plan for so much.
    Event {
        afterwards: Money,
    },
    /// Every way to the stop needs more sections at some city or port than there is room for.
    NoRoom {
        stop: Stop,
    },
}

keywords! {
    /// The kinds of [`NoPlan`] that scripts can tell apart.
    Reason {
        OffMap = "off_map", ImpassableGoal = "impassable_goal", CityFull = "city_full",
        TooFar = "too_far", Undecided = "undecided", Unreachable = "unreachable",
    }
}

impl NoPlan {
    pub fn reason(&self) -> Reason {
        match self {
            Self::OffMap(_) => Reason::OffMap,
            Self::NoPost(_) => Reason::ImpassableGoal,
            Self::Closed { cause, .. } if cause.is_full() => Reason::CityFull,
            Self::Undecided { .. } => Reason::Undecided,
            Self::OverBudget { .. } => Reason::TooFar,
            Self::Closed { .. }
            | Self::CutOff { .. }
            | Self::TooDear { .. }
            | Self::NoRoom { .. }
            | Self::Event { .. } => Reason::Unreachable,
        }
    }
}

impl From<StopError> for PlanError {
    fn from(cause: StopError) -> Self {
        Self::Stop(cause)
    }
}

impl From<NoPlan> for PlanError {
    fn from(cause: NoPlan) -> Self {
        Self::NoPlan(cause)
    }
}
