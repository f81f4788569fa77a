//! Rows of typed cells: the one form in which every export and the window print figures.

use std::sync::Arc;

use super::cell::{Cell, row};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::plan::Stop;

keywords! {
    /// What a table is about, spelt as its title.
    Topic {
        Ledger = "Ledger", Subtotals = "Subtotals", Branches = "Branches", Trips = "Trips",
        Alternatives = "Alternatives", Runs = "Runs", Demands = "Demands", Calls = "Calls", Track = "Track", Findings = "Findings",
        Cost = "Cost", Length = "Length", Detours = "Detours", Changes = "Changes", Corridors = "Corridors",
        UnusedLinks = "Unused links", Chokepoints = "Chokepoints", WinningNetworks = "Winning networks",
        Payoffs = "Payoffs", Deck = "Deck", Boards = "Boards", Links = "Links", Notes = "Notes", LeastSure = "Least sure",
        GameLength = "Game length", Seats = "Seats", Starts = "Starts", Upgrades = "Upgrades", Spending = "Spending",
        Cities = "Cities", Loads = "Loads", Games = "Games",
    }
}

/// Something to show on the map.
#[derive(Clone, Debug, PartialEq)]
pub enum Highlight {
    Posts(Vec<Point>),
    /// The one-way line between two stops.
    Route([Stop; 2]),
    /// The plan for these stops.
    Network(Vec<Stop>),
    /// The game of a playtest with this number, from 1.
    Game(usize),
}

type MakeRow = dyn Fn(usize) -> Vec<Cell> + Send + Sync;
/// From a row and a column.
type MakeHighlight = dyn Fn(usize, usize) -> Option<Highlight> + Send + Sync;

/// A row is made when it is asked for, so that a table takes no more room than the results that it shows.
#[derive(Clone)]
pub struct Table {
    pub topic: Topic,
    /// What a reader must know to read the figures.
    pub note: String,
    pub columns: Vec<String>,
    /// The numbers are of one kind, and may be coloured by size.
    pub heat: bool,
    row_count: usize,
    make_row: Arc<MakeRow>,
    make_highlight: Option<Arc<MakeHighlight>>,
    /// A shorter table of the same thing, which people get in its place.
    digest: Option<Arc<Table>>,
}

/// What the cells of one column hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holds {
    pub anything: bool,
    pub numbers: bool,
    places: bool,
    /// Text, or the name of a place.
    names: bool,
}

impl Table {
    /// `make_row` gives the cells of each row up to `row_count`.
    pub(super) fn new(
        topic: Topic,
        columns: &[&str],
        row_count: usize,
        make_row: impl Fn(usize) -> Vec<Cell> + Send + Sync + 'static,
    ) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self {
            topic,
            note: String::new(),
            columns,
            heat: false,
            row_count,
            make_row: Arc::new(make_row),
            make_highlight: None,
            digest: None,
        }
    }

    pub(super) fn of_rows(topic: Topic, columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        Self::new(topic, columns, rows.len(), move |row| rows[row].clone())
    }

    /// Each row comes with what it is about.
    pub(super) fn of_highlighted_rows(
        topic: Topic,
        columns: &[&str],
        rows: impl IntoIterator<Item = (Vec<Cell>, Highlight)>,
    ) -> Self {
        let (rows, highlights): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        Self::of_rows(topic, columns, rows).highlighting(move |row, _| Some(highlights[row].clone()))
    }

    pub(super) fn highlighting(self, make: impl Fn(usize, usize) -> Option<Highlight> + Send + Sync + 'static) -> Self {
        Self { make_highlight: Some(Arc::new(make)), ..self }
    }

    pub(super) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn with_digest(self, digest: Self) -> Self {
        Self { digest: Some(digest.into()), ..self }
    }

    pub fn row_count(&self) -> usize {
        self.row_count
    }

    pub fn row(&self, index: usize) -> Vec<Cell> {
        (self.make_row)(index)
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.row_count).map(|index| self.row(index))
    }

    /// What a cell is about, in a table whose rows can be shown on the map.
    pub fn highlight(&self, row: usize, column: usize) -> Option<Highlight> {
        self.make_highlight.as_ref()?(row, column)
    }

    /// The largest number in a table that is coloured by size.
    pub fn hottest(&self) -> Option<f64> {
        self.heat.then(|| self.rows().flatten().filter_map(|cell| cell.number()).fold(1.0, f64::max))
    }

    fn survey(&self) -> Vec<Holds> {
        let mut columns = vec![Holds::default(); self.columns.len()];
        for row in self.rows() {
            for (holds, cell) in columns.iter_mut().zip(&row) {
                holds.anything |= *cell != Cell::Empty;
                holds.numbers |= matches!(cell, Cell::Whole(_) | Cell::Decimal(_));
                holds.places |= matches!(cell, Cell::Place(..) | Cell::Landmark(..));
                holds.names |= matches!(cell, Cell::Text(_) | Cell::Place(_, Some(_)));
            }
        }
        columns
    }

    /// The table or its digest, without the columns that say nothing, and what each of the others holds.
    pub fn for_people(&self) -> (Self, Vec<Holds>) {
        if let Some(digest) = &self.digest {
            return digest.for_people();
        }
        let mut holds = self.survey();
        if self.heat || holds.iter().all(|holds| holds.anything) {
            return (self.clone(), holds);
        }
        let kept: Vec<_> = (0..holds.len()).filter(|&column| holds[column].anything).collect();
        let columns = kept.iter().map(|&column| self.columns[column].clone()).collect();
        holds.retain(|holds| holds.anything);
        let reshape = move |mut row: Vec<Cell>| kept.iter().map(|&column| std::mem::take(&mut row[column])).collect();
        (self.reshaped(columns, reshape), holds)
    }

    /// The same table with each place as a name, an x and a y, since a spreadsheet would read `12,4` as a decimal.
    pub fn for_spreadsheets(&self) -> Self {
        if self.heat {
            return self.clone();
        }
        let mut holds = self.survey();
        // Scripts read the ledger, so its columns are the same whatever the plan.
        holds.iter_mut().for_each(|holds| holds.names |= !holds.places || self.topic == Topic::Ledger);
        let mut columns = Vec::new();
        for (title, holds) in self.columns.iter().zip(&holds) {
            columns.extend(holds.names.then(|| title.clone()));
            if holds.places {
                columns.extend([format!("{title} x"), format!("{title} y")]);
            }
        }
        self.reshaped(columns, move |row| {
            let mut cells = Vec::new();
            for (cell, holds) in row.into_iter().zip(&holds) {
                let (name, at) = match cell {
                    Cell::Place(at, name) => (Cell::from(name), Some(at)),
                    Cell::Landmark(at, _) => (Cell::Empty, Some(at)),
                    other => (other, None),
                };
                cells.extend(holds.names.then_some(name));
                if holds.places {
                    cells.extend(row![at.map(|at| i64::from(at.x)), at.map(|at| i64::from(at.y))]);
                }
            }
            cells
        })
    }

    fn reshaped(&self, columns: Vec<String>, reshape: impl Fn(Vec<Cell>) -> Vec<Cell> + Send + Sync + 'static) -> Self {
        let make_row = self.make_row.clone();
        Self { columns, make_row: Arc::new(move |index| reshape(make_row(index))), ..self.clone() }
    }
}
