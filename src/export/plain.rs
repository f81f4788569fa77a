//! A report as aligned text, Markdown or JSON, written a row at a time.

use std::io::{self, Write};

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::play::Action;
use crate::report::{Cell, Report, Table};

/// A table as text in columns: numbers to the right, and all else to the left.
struct Aligned {
    table: Table,
    is_numeric: Vec<bool>,
    widths: Vec<usize>,
    spell: fn(String) -> String,
}

impl Aligned {
    /// `spell` turns each text into what the format writes.
    fn new(table: &Table, least_width: usize, spell: fn(String) -> String) -> Self {
        let (table, holds) = table.for_people();
        let mut widths = table.columns.iter().map(|title| spell(title.clone()).width().max(least_width)).collect_vec();
        for row in table.rows() {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = spell(cell.into_text()).width().max(*width);
            }
        }
        Self { table, is_numeric: holds.iter().map(|holds| holds.numbers).collect(), widths, spell }
    }

    fn line(&self, texts: impl Iterator<Item = String>, between: &str) -> String {
        let mut line = String::new();
        for (column, text) in texts.enumerate() {
            let padding = std::iter::repeat_n(' ', self.widths[column] - text.width());
            line += if column == 0 { "" } else { between };
            if self.is_numeric[column] {
                line.extend(padding);
                line += &text;
            } else {
                line += &text;
                line.extend(padding);
            }
        }
        line
    }

    fn head(&self, between: &str) -> String {
        self.line(self.table.columns.iter().cloned().map(self.spell), between)
    }

    fn body(&self, between: &str) -> impl Iterator<Item = String> {
        self.table.rows().map(move |row| self.line(row.into_iter().map(Cell::into_text).map(self.spell), between))
    }
}

pub(super) fn text(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for line in [&report.title].into_iter().chain(&report.summary) {
        writeln!(out, "{}", line)?;
    }
    for (index, orders) in report.orders.iter().enumerate() {
        writeln!(out, "{}{}:", if index == 0 { "\n" } else { "" }, orders.heading())?;
        orders.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    for table in &report.tables {
        writeln!(out, "\n{}{}{}", table.topic, if table.note.is_empty() { "" } else { ". " }, table.note)?;
        if table.row_count() == 0 {
            writeln!(out, "None.")?;
            continue;
        }
        let aligned = Aligned::new(table, 0, std::convert::identity);
        for line in [aligned.head("  ")].into_iter().chain(aligned.body("  ")) {
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

fn escaped(text: impl ToString) -> String {
    let escape = |letter: char| "\\`*_[]<>|&#~$".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.to_string().chars().flat_map(escape).collect()
}

pub(super) fn markdown(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "## {}", escaped(&report.title))?;
    for (index, line) in report.summary.iter().enumerate() {
        writeln!(out, "{}- {}", if index == 0 { "\n" } else { "" }, escaped(line))?;
    }
    for orders in &report.orders {
        writeln!(out, "- {}:", escaped(orders.heading()))?;
        orders.lines().try_for_each(|line| writeln!(out, "  - {}", escaped(line)))?;
    }
    for table in &report.tables {
        writeln!(out, "\n### {}\n", table.topic)?;
        if !table.note.is_empty() {
            writeln!(out, "{}\n", escaped(&table.note))?;
        }
        if table.row_count() == 0 {
            writeln!(out, "None.")?;
            continue;
        }
        let aligned = Aligned::new(table, "---".len(), escaped);
        let rule = aligned.is_numeric.iter().map(|&is_numeric| if is_numeric { "--:" } else { "---" }.into());
        for line in [aligned.head(" | "), aligned.line(rule, " | ")].into_iter().chain(aligned.body(" | ")) {
            writeln!(out, "| {line} |")?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct ReportJson<'a> {
    title: &'a str,
    summary: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<&'a [Action]>,
    tables: Vec<TableJson>,
}

#[derive(Serialize)]
struct TableJson {
    title: &'static str,
    note: String,
    columns: Vec<String>,
    #[serde(serialize_with = "json_rows")]
    rows: Table,
}

fn json_rows<S: Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
    let value = |cell: Cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Whole(number) => json!(number),
        Cell::Decimal(_) => json!(cell.number()),
        Cell::Text(_) | Cell::Place(..) | Cell::Landmark(..) => Value::String(cell.into_text()),
    };
    serializer.collect_seq(table.rows().map(|row| row.into_iter().map(value).collect_vec()))
}

pub(super) fn json(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let table = |table: &Table| {
        let rows = table.for_spreadsheets();
        TableJson { title: table.topic.word(), note: table.note.clone(), columns: rows.columns.clone(), rows }
    };
    match &report.answer {
        Some(answer) => serde_json::to_writer_pretty(&mut *out, answer)?,
        None => {
            let tables = report.tables.iter().map(table).collect();
            serde_json::to_writer(
                &mut *out,
                &ReportJson {
                    title: &report.title,
                    summary: &report.summary,
                    actions: report.actions.as_deref(),
                    tables,
                },
            )?;
        }
    }
    writeln!(out)
}
