//! A report for a spreadsheet: numbers as numbers, and text that is never taken for a formula.

use std::error::Error;
use std::io::{self, Write};

use rust_xlsxwriter::{Color, Format, Workbook, Worksheet, XlsxError};

use crate::control::Control;
use crate::drawing::Palette;
use crate::report::{Cell, Orders, Report, Table};

/// Without it, Excel reads UTF-8 in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A workbook is built in memory, at about 200 bytes a cell.
const MAX_XLSX_CELLS: usize = 3_000_000;

pub(super) fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let table = table.for_spreadsheets();
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    // CSV has no types. A leading apostrophe is the spreadsheets' own sign for text.
    let text =
        |text: &str| format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" });
    let field = |cell: &Cell| if cell.number().is_some() { cell.to_string() } else { text(&cell.to_string()) };
    // LibreOffice splits at semicolons too, unless they are quoted.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    writer.write_record(table.columns.iter().map(|column| text(column)))?;
    for row in table.rows() {
        writer.write_record(row.iter().map(field))?;
    }
    writer.flush()
}

pub(super) fn xlsx(report: &Report, control: &Control) -> Result<Vec<u8>, Box<dyn Error>> {
    if report.cell_count() > MAX_XLSX_CELLS {
        return Err("its tables are over the limit of 3,000,000 cells; use CSV".into());
    }
    let mut book = Workbook::new();
    for table in &report.tables {
        control.wanted()?;
        fill(book.add_worksheet().set_name(table.topic.word())?, &table.for_spreadsheets())?;
    }
    let about = book.add_worksheet().set_name("About")?;
    about.write_string_with_format(0, 0, &report.title, &Format::new().set_bold())?;
    let notes = report
        .tables
        .iter()
        .filter(|table| !table.note.is_empty())
        .map(|table| format!("{}: {}", table.topic, table.note));
    let orders = report.orders.iter().map(Orders::on_one_line);
    for (row, line) in (1..).zip(report.summary.iter().cloned().chain(orders).chain(notes)) {
        about.write_string(row, 0, line)?;
    }
    Ok(book.save_to_buffer()?)
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    const SHADES: usize = 24;
    let shade = |shade: usize| {
        let [red, green, blue, _] = Palette::LIGHT.heat(shade as f32 / SHADES as f32).to_array();
        Format::new().set_background_color(Color::RGB(u32::from_be_bytes([0, red, green, blue])))
    };
    let (shades, hottest, bold) = (Vec::from_iter((0..=SHADES).map(shade)), table.hottest(), Format::new().set_bold());
    for (column, title) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(0, column, title, &bold)?;
    }
    for (row, cells) in (1..).zip(table.rows()) {
        for (column, cell) in (0..).zip(cells).filter(|(_, cell)| *cell != Cell::Empty) {
            match (cell.number(), hottest) {
                (Some(number), Some(hottest)) => sheet.write_number_with_format(
                    row,
                    column,
                    number,
                    &shades[(number / hottest * SHADES as f64) as usize],
                )?,
                (Some(number), None) => sheet.write_number(row, column, number)?,
                (None, _) => sheet.write_string(row, column, cell.to_string())?,
            };
        }
    }
    sheet.set_freeze_panes(1, u16::from(table.heat))?.autofit();
    Ok(())
}
