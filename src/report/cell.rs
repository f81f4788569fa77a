//! One value of a table.

use std::fmt;

use super::places::landmark;
use crate::board::Board;
use crate::grid::Point;
use crate::money::Money;
use crate::names;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    Whole(i64),
    /// Shown to one decimal place.
    Decimal(f64),
    /// A milepost and the city on it. Spreadsheets get the name, x and y in columns of their own.
    Place(Point, Option<String>),
    /// A milepost outside the cities. People get these words for it, and spreadsheets its x and y.
    Landmark(Point, String),
}

/// A row of cells, from values of any types that convert.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::Cell::from($value)),*] };
}
pub(super) use row;

impl Cell {
    /// A milepost, under the name of its city if it has one.
    pub fn place(board: &Board, at: Point) -> Self {
        Self::Place(at, board.city_at(at).map(|city| city.name.clone()))
    }

    /// A milepost as a player finds it on the printed board.
    pub fn landmark(board: &Board, at: Point) -> Self {
        if board.city_at(at).is_some() { Self::place(board, at) } else { Self::Landmark(at, landmark(at, board)) }
    }

    /// As `to_string`, without a copy.
    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) | Self::Place(_, Some(text)) | Self::Landmark(_, text) => text,
            other => other.to_string(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Decimal(number) => Some((number * 10.0).round() / 10.0),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Place(_, Some(text)) | Self::Landmark(_, text) => f.write_str(text),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Decimal(number) => write!(f, "{number:.1}"),
            Self::Place(at, None) => write!(f, "{at}"),
        }
    }
}

macro_rules! cell_from {
    ($($type:ty => $make:expr),* $(,)?) => {
        $(impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                $make(value)
            }
        })*
    };
}

cell_from! {
    String => |text: String| if text.is_empty() { Cell::Empty } else { Cell::Text(names::printable(text)) },
    &str => |text: &str| Cell::from(text.to_owned()),
    &String => |text: &String| Cell::from(text.clone()),
    i64 => Cell::Whole,
    u32 => |number: u32| Cell::Whole(number.into()),
    usize => |number| Cell::Whole(number as i64),
    f64 => Cell::Decimal,
    Money => |amount: Money| Cell::Whole(amount.0 as i64),
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
