//! A table with the widths of its columns, which take too long to work out in a frame.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::drawing::text_width;
use crate::report::Table;

const TEXT_SIZE: f32 = 13.0;
/// Small enough that a window has room for a column for each city of a full-size board.
const HEAT_TEXT_SIZE: f32 = 11.0;
/// The rows after these are taken to be no wider.
const ROWS_MEASURED: usize = 5000;

pub struct MeasuredTable {
    /// No other table has the same.
    pub serial: u64,
    /// Without the columns that say nothing.
    pub table: Table,
    pub text_size: f32,
    /// The titles of a heat table stand upright, and the longest is this long.
    pub upright_titles: Option<f32>,
    /// Of the widest text in each column.
    pub widths: Vec<f32>,
    pub is_numeric: Vec<bool>,
    pub hottest: Option<f64>,
}

impl MeasuredTable {
    pub fn new(table: &Table) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let (table, holds) = table.for_people();
        let text_size = if table.heat { HEAT_TEXT_SIZE } else { TEXT_SIZE };
        let mut widths: Vec<_> = table.columns.iter().map(|title| text_width(title, text_size)).collect();
        let mut upright_titles = None;
        if table.heat {
            upright_titles = Some(widths.iter().copied().fold(0.0, f32::max));
            widths[1..].fill(text_size);
        }
        for row in table.rows().take(ROWS_MEASURED) {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = text_width(&cell.into_text(), text_size).max(*width);
            }
        }
        let is_numeric = holds.iter().map(|holds| holds.numbers).collect();
        Self {
            serial: MADE.fetch_add(1, Ordering::Relaxed),
            text_size,
            upright_titles,
            widths,
            is_numeric,
            hottest: table.hottest(),
            table,
        }
    }
}
