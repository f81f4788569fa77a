//! A table with the widths of its columns, which take too long to work out in a frame.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::drawing::text_width;
use crate::report::Table;

pub const TEXT_SIZE: f32 = 13.0;
/// The rows after these are taken to be no wider.
const ROWS_MEASURED: usize = 5000;

pub struct MeasuredTable {
    /// No other table has the same.
    pub serial: u64,
    /// Without the columns that say nothing.
    pub table: Table,
    /// Of the widest text in each column.
    pub widths: Vec<f32>,
    pub is_numeric: Vec<bool>,
    pub hottest: Option<f64>,
}

impl MeasuredTable {
    pub fn new(table: &Table) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let (table, holds) = table.for_people();
        let mut widths: Vec<_> = table.columns.iter().map(|title| text_width(title, TEXT_SIZE)).collect();
        for row in table.rows().take(ROWS_MEASURED) {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = text_width(&cell.into_text(), TEXT_SIZE).max(*width);
            }
        }
        let is_numeric = holds.iter().map(|holds| holds.numbers).collect();
        Self { serial: MADE.fetch_add(1, Ordering::Relaxed), widths, is_numeric, hottest: table.hottest(), table }
    }
}
