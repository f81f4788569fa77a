//! Rows of typed cells: the one form in which every export and the window print figures.

use std::cmp::Ordering;
use std::fmt;

use crate::grid::Point;
use crate::money::Money;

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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub title: String,
    /// What a reader must know to read the figures.
    pub note: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The numbers are of one kind, and may be coloured by size.
    pub heat: bool,
    /// What each row is about, in a table whose rows can be shown on the map.
    pub highlights: Vec<Highlight>,
}

/// Something to show on the map.
#[derive(Clone, Debug, PartialEq)]
pub enum Highlight {
    Posts(Vec<Point>),
    /// The one-way line between two cities.
    Route([String; 2]),
    /// The plan for these stops, as they are typed.
    Network(Vec<String>),
}

/// A row of cells, from values of any types that convert.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::table::Cell::from($value)),*] };
}
pub(crate) use row;

impl Table {
    pub fn new(title: &str, columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self { title: title.into(), columns, rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn spotted(title: &str, columns: &[&str], rows: impl IntoIterator<Item = (Vec<Cell>, Highlight)>) -> Self {
        let (rows, highlights): (Vec<_>, _) = rows.into_iter().unzip();
        Self { highlights, ..Self::new(title, columns, rows) }
    }

    /// What a cell is about: its row's spot, or in a table of cities against cities, the route between the two.
    pub fn highlight(&self, row: usize, column: usize) -> Option<Highlight> {
        match self.rows[row][column] {
            Cell::Whole(_) if self.heat => {
                Some(Highlight::Route([self.rows[row][0].to_string(), self.columns[column].clone()]))
            }
            _ => self.highlights.get(row).cloned(),
        }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().map(move |row| &row[index])
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.column(column).any(|cell| cell.number().is_some())
    }

    /// The largest number in a table that is coloured by size.
    pub fn hottest(&self) -> Option<f64> {
        self.heat.then(|| self.rows.iter().flatten().filter_map(Cell::number).fold(1.0, f64::max))
    }

    /// For people: the same table without the columns that say nothing.
    pub fn without_empty_columns(&self) -> Self {
        let used = |&column: &usize| self.heat || self.column(column).any(|cell| *cell != Cell::Empty);
        let kept: Vec<_> = (0..self.columns.len()).filter(used).collect();
        self.reshaped(kept.iter().map(|&column| self.columns[column].clone()).collect(), |row| {
            kept.iter().map(|&column| row[column].clone()).collect()
        })
    }

    /// For spreadsheets and scripts: each place as a name, an x and a y, since `12,4` would be read as a decimal.
    pub fn with_places_split(&self) -> Self {
        let holds_places = |column| self.column(column).any(|cell| matches!(cell, Cell::Place(..)));
        let split: Vec<_> = (0..self.columns.len()).map(holds_places).collect();
        let titles = self.columns.iter().zip(&split).flat_map(|(title, &split)| match split {
            true => vec![title.clone(), format!("{title} x"), format!("{title} y")],
            false => vec![title.clone()],
        });
        self.reshaped(titles.collect(), |row| {
            let cells = row.iter().zip(&split).flat_map(|(cell, &split)| match cell {
                Cell::Place(at, name) => row![name.clone(), i64::from(at.x), i64::from(at.y)],
                _ if split => vec![cell.clone(), Cell::Empty, Cell::Empty],
                _ => vec![cell.clone()],
            });
            cells.collect()
        })
    }

    fn reshaped(&self, columns: Vec<String>, reshape: impl Fn(&Vec<Cell>) -> Vec<Cell>) -> Self {
        let rows = self.rows.iter().map(reshape).collect();
        Self {
            title: self.title.clone(),
            note: self.note.clone(),
            columns,
            rows,
            heat: self.heat,
            highlights: self.highlights.clone(),
        }
    }
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Decimal(number) => Some((number * 10.0).round() / 10.0),
            _ => None,
        }
    }

    /// Numbers by size, then text by the alphabet.
    pub fn order(&self, other: &Self) -> Ordering {
        match (self.number(), other.number()) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (None, None) => crate::names::fold(&self.to_string()).cmp(&crate::names::fold(&other.to_string())),
            (a, b) => a.is_none().cmp(&b.is_none()),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Place(_, Some(text)) => f.write_str(text),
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
    String => |text: String| if text.is_empty() { Cell::Empty } else { Cell::Text(text) },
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
