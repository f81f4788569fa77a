//! Why there is no plan, or why a question or a step is refused, in words.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::plan::{Closed, MAX_STOPS, NoPlan, PlanError, SettingError, SketchError, StopError};
use crate::words::count;

impl Display for NoPlan {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::OffMap(at) => write!(f, "{at} lies outside the map."),
            Self::NoPost(at) => write!(f, "There is no milepost at {at}."),
            Self::Closed { stop, cause } if cause.is_full() => write!(f, "{stop} is closed to you: {cause}."),
            Self::Closed { stop, cause } => write!(f, "{stop} is cut off: {cause}."),
            Self::Undecided { budget: None } => write!(f, "The search ended before it found a plan."),
            Self::Undecided { budget: Some(budget) } => {
                write!(f, "The search ended before it found a plan within {budget}.")
            }
            Self::OverBudget { budget, found: None } => write!(f, "No plan is within the budget of {budget}."),
            Self::OverBudget { budget, found: Some(found) } => {
                write!(f, "Every plan costs more than the budget of {budget}; one for {found} was found.")
            }
            Self::CutOff { stop, other: Some(other) } => {
                write!(f, "{stop} is cut off: no track can join it to {other}.")
            }
            Self::CutOff { stop, other: None } => {
                write!(f, "{stop} is cut off: no track can join that many major cities.")
            }
            Self::TooDear { stop, turn_budget } => {
                write!(
                    f,
                    "{stop} is cut off: the way there needs a section dearer than the board's turn_budget of {turn_budget}."
                )
            }
            Self::Event { afterwards } => {
                write!(f, "An event closes every way for now. Once it is over, the track costs {afterwards}.")
            }
            Self::NoRoom { stop } => {
                write!(
                    f,
                    "{stop} is cut off: every way there takes more sections at a city or a port than you may have."
                )
            }
        }
    }
}

impl Display for StopError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Name(cause) => cause.fmt(f),
            Self::Coordinate(cause) => cause.fmt(f),
            Self::Count(typed) => write!(f, "\"{typed}\" needs a number of major cities from 1 up, as in majors:7"),
            Self::TooFewMajors { asked, majors } => {
                write!(f, "{asked} cannot be joined: the board has {}", count(*majors, "major city"))
            }
            Self::NoTrack => write!(f, "my-track needs a game in which the player has track"),
            Self::NoStops => write!(f, "name at least one stop"),
            Self::TooMany(stops) => write!(f, "{stops} stops are over the limit of {MAX_STOPS}"),
        }
    }
}

impl Display for PlanError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Stop(cause) => cause.fmt(f),
            Self::NoPlan(cause) => cause.fmt(f),
        }
    }
}

impl Display for SettingError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Price(cause) => cause.fmt(f),
            Self::Name(cause) => cause.fmt(f),
            Self::LongName(cause) => write!(f, "in the game, {cause}"),
            Self::Train(cause) => write!(f, "in the game, {cause}"),
            Self::Event(cause) => write!(f, "in the game's events, {cause}"),
            Self::NoPost(at) => write!(f, "there is no milepost at {at} to avoid"),
        }
    }
}

impl Display for Closed {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Barrier => write!(f, "a barrier is in the way"),
            Self::Rival(_) => write!(f, "a rival has that section"),
            Self::FullCity => write!(f, "the city has as many players as it allows"),
            Self::FullFerry => write!(f, "the ferry has as many players as it allows"),
            Self::Avoided => write!(f, "it is marked to avoid"),
            Self::Event => write!(f, "an event stops building there"),
            Self::TooDear(cost) => write!(f, "it costs {cost}, more than a turn may spend"),
        }
    }
}

impl Display for SketchError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the line is empty"),
            Self::NoStep(edge) => write!(f, "no step joins {edge}"),
            Self::Closed(edge, cause) => write!(f, "{edge} is closed: {cause}"),
            Self::NoRoom(at) => write!(f, "the city or port at {at} has no room for so many sections"),
            Self::TooDear => write!(f, "a section costs more than a turn may spend"),
            Self::Ends(cause) => cause.fmt(f),
        }
    }
}

impl Error for NoPlan {}
impl Error for StopError {}
impl Error for PlanError {}
impl Error for SettingError {}
impl Error for SketchError {}
