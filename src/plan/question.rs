//! What is asked: the one type that the window and the command line both fill in.

use std::fmt;

use crate::board::Board;
use crate::grid::{CoordinateError, Point};
use crate::money::Money;
use crate::names::{self, NameError};

pub const MAX_STOPS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub stops: Vec<Stop>,
    /// All track grows from the first stop.
    pub one_way: bool,
    /// The plan need not join the player's track.
    pub detached: bool,
    /// The most that the whole plan may cost.
    pub budget: Option<Money>,
    /// The stop that the turns reach before the others.
    pub reach_first: Option<Stop>,
}

/// A place that a plan must join.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    City(String),
    Post(Point),
    MyTrack,
    AnyMajor,
    /// Any city that supplies the load.
    Load(String),
    /// Any so many major cities.
    Majors(usize),
}

/// Why a question's stops make no sense.
#[derive(Clone, Debug, PartialEq)]
pub enum StopError {
    Name(NameError),
    Coordinate(CoordinateError),
    /// What was typed for `majors:N` has no count from 1 up.
    Count(String),
    TooFewMajors {
        asked: Stop,
        majors: usize,
    },
    NoTrack,
    NoStops,
    TooMany(usize),
}

impl Question {
    pub fn joining(stops: impl IntoIterator<Item = Stop>) -> Self {
        Self { stops: stops.into_iter().collect(), ..Self::default() }
    }

    /// The plain question for stops as a person types them.
    pub fn between<S: AsRef<str>>(typed: impl IntoIterator<Item = S>, board: &Board) -> Result<Self, StopError> {
        let stops: Result<Vec<_>, _> = typed.into_iter().map(|text| Stop::parse(text.as_ref(), board)).collect();
        stops.map(Self::joining)
    }
}

impl Stop {
    pub fn parse(text: &str, board: &Board) -> Result<Self, StopError> {
        let key = names::key(text);
        let city = |index: usize| Self::City(board.cities()[index].name.clone());
        match key.split_once(':').map(|(kind, rest)| (kind.trim(), rest.trim())) {
            _ if key == "my-track" => Ok(Self::MyTrack),
            _ if key == "any-major" => Ok(Self::AnyMajor),
            Some(("load", load)) => Ok(Self::Load(board.find_load(load)?.into())),
            Some(("majors", count)) => count
                .parse()
                .ok()
                .filter(|&count| count > 0)
                .map(Self::Majors)
                .ok_or_else(|| StopError::Count(text.into())),
            _ => match (text.parse(), board.city_names().find(text)) {
                (Ok(at), _) => Ok(Self::Post(at)),
                (_, Ok(index)) => Ok(city(index)),
                (Err(cause), _) if key.starts_with(|c: char| c.is_ascii_digit()) => Err(StopError::Coordinate(cause)),
                (_, Err(cause)) => Err(cause.into()),
            },
        }
    }

    /// The stop that a click on a milepost means: its city, if it has one.
    pub fn at(point: Point, board: &Board) -> Self {
        board.city_at(point).map_or(Self::Post(point), |city| Self::City(city.name.clone()))
    }
}

/// As it is typed.
impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::City(name) => f.write_str(name),
            Self::Post(at) => at.fmt(f),
            Self::MyTrack => f.write_str("my-track"),
            Self::AnyMajor => f.write_str("any-major"),
            Self::Load(load) => write!(f, "load:{load}"),
            Self::Majors(count) => write!(f, "majors:{count}"),
        }
    }
}

impl From<NameError> for StopError {
    fn from(cause: NameError) -> Self {
        Self::Name(cause)
    }
}
