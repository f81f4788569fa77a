//! The rows of a CSV or XLSX file, or of cells that were copied.

use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, XlsxError};

use crate::files::{self, FileError};
use crate::names;

const MAX_ROWS: usize = 50_000;
const MAX_COLUMNS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As the spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

fn over_limit() -> String {
    "the sheet is over the limit of 50,000 rows or 256 columns".into()
}

/// The rows that are not blank, of each sheet.
pub(super) fn read(path: &Path) -> Result<Vec<Vec<Row>>, FileError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let sheets = match extension.as_str() {
        "xlsx" | "xlsm" => of_workbook(files::read(path)?),
        "xls" | "ods" | "numbers" | "pdf" | "md" | "json" => Err("save the sheet as XLSX or CSV".into()),
        _ => of_text(&files::read_text(path)?).map(|rows| vec![rows]),
    };
    sheets.map_err(|cause| FileError::content(path, cause))
}

/// A cell at a time, since one stray cell far from the rest would make a whole range huge.
fn of_workbook(bytes: Vec<u8>) -> Result<Vec<Vec<Row>>, String> {
    let unreadable = |cause: XlsxError| format!("this is not an XLSX file that can be read ({cause})");
    let (mut book, mut sheets) = (Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, Vec::new());
    for name in book.sheet_names() {
        let mut cells = match book.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            other => other.map_err(unreadable)?,
        };
        let mut rows = Vec::<Row>::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = names::tidy(&Data::from(cell.get_value().clone()).to_string());
            if text.is_empty() {
                continue;
            }
            if rows.len() >= MAX_ROWS || column >= MAX_COLUMNS {
                return Err(over_limit());
            }
            let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row { number, cells: Vec::new() });
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
            rows.push(row);
        }
        sheets.push(rows);
    }
    Ok(sheets)
}

/// Spreadsheets separate cells by commas, by semicolons where a comma is the decimal point, and by tabs when they copy.
pub(super) fn of_text(text: &str) -> Result<Vec<Row>, String> {
    let records = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records()
    };
    let cell_count = |&separator: &u8| records(separator).take(20).flatten().map(|record| record.len()).sum::<usize>();
    let mut rows = Vec::new();
    let mut number = 0;
    for record in records(b",;\t".iter().copied().max_by_key(cell_count).unwrap_or(b',')) {
        let record = record.map_err(|cause| cause.to_string())?;
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        number += 1 + record.position().map_or(0, |position| empty_lines_at(text, position.byte() as usize));
        if rows.len() >= MAX_ROWS || record.len() > MAX_COLUMNS {
            return Err(over_limit());
        }
        let row = Row { number, cells: record.iter().map(plain_text).collect() };
        rows.extend((row.filled() > 0).then_some(row));
    }
    Ok(rows)
}

/// A record's place may be between the two characters that end the line before.
fn empty_lines_at(text: &str, start: usize) -> usize {
    let (before, after) = text.as_bytes().split_at(start.min(text.len()));
    let breaks = after.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).filter(|&&byte| byte == b'\n').count();
    breaks.saturating_sub(usize::from(before.ends_with(b"\r")))
}

/// Without the apostrophe that keeps a text from being taken for a formula.
fn plain_text(cell: &str) -> String {
    names::tidy(cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell))
}
