//! A report as aligned text, Markdown or JSON.

use itertools::Itertools;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::Report;
use crate::table::{Cell, Table};

/// Control characters in a name would otherwise act on the terminal or break a row.
pub(super) fn printable(text: impl ToString) -> String {
    let text = text.to_string();
    let is_unprintable = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    if text.contains(is_unprintable) { text.replace(is_unprintable, " ") } else { text }
}

/// A table's headings and rows as text, and which columns hold numbers.
pub(super) fn printed(table: &Table) -> (Vec<Vec<String>>, Vec<bool>) {
    let table = table.without_empty_columns();
    let rows = table.rows.iter().map(|row| row.iter().map(printable).collect());
    let lines = std::iter::once(table.columns.iter().map(printable).collect()).chain(rows).collect();
    (lines, (0..table.columns.len()).map(|column| table.is_numeric(column)).collect())
}

fn aligned(lines: &[Vec<String>], is_numeric: &[bool]) -> Vec<Vec<String>> {
    let widths = (0..is_numeric.len()).map(|column| lines.iter().map(|line| line[column].width()).max()).collect_vec();
    let pad = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column].unwrap_or(0) - text.width());
        if is_numeric[column] { padding + text } else { text.clone() + &padding }
    };
    lines.iter().map(|line| line.iter().enumerate().map(pad).collect()).collect()
}

pub(super) fn text(report: &Report) -> String {
    let paragraph = |lines: &[String]| lines.iter().map(printable).join("\n");
    let table = |table: &Table| {
        let (lines, is_numeric) = printed(table);
        let heading = [&table.title, &table.note].into_iter().filter(|text| !text.is_empty()).map(printable).join(". ");
        let mut lines = aligned(&lines, &is_numeric).into_iter().map(|line| line.join("  ").trim_end().to_owned());
        format!("{heading}\n{}", if table.rows.is_empty() { "None.".into() } else { lines.join("\n") })
    };
    let head = [paragraph(&[&[report.title.clone()][..], &report.summary].concat()), paragraph(&report.orders)];
    head.into_iter().filter(|part| !part.is_empty()).chain(report.tables.iter().map(table)).join("\n\n") + "\n"
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| "\\`*_[]<>|&#~$".contains(letter).then_some('\\').into_iter().chain([letter]);
    printable(text).chars().flat_map(escape).collect()
}

pub(super) fn markdown(report: &Report) -> String {
    let bullets = |lines: &[String]| lines.iter().map(|line| format!("- {}", escaped(line))).join("\n");
    let table = |table: &Table| {
        let (lines, is_numeric) = printed(table);
        let mut lines = lines.iter().map(|line| line.iter().map(|text| escaped(text)).collect_vec()).collect_vec();
        lines.insert(1, is_numeric.iter().map(|&is_numeric| if is_numeric { "--:" } else { "---" }.into()).collect());
        let mut lines = aligned(&lines, &is_numeric).into_iter().map(|line| format!("| {} |", line.join(" | ")));
        let body = if table.rows.is_empty() { "None.".into() } else { lines.join("\n") };
        [format!("### {}", escaped(&table.title)), escaped(&table.note), body]
    };
    let head = [format!("## {}", escaped(&report.title)), bullets(&[&report.summary[..], &report.orders].concat())];
    head.into_iter().chain(report.tables.iter().flat_map(table)).filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

pub(super) fn json(report: &Report) -> String {
    if !report.fields.is_empty() {
        return crate::json::to_text(&report.fields);
    }
    let value = |cell: &Cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Whole(number) => json!(number),
        Cell::Decimal(_) => json!(cell.number()),
        Cell::Text(_) | Cell::Place(..) => json!(cell.to_string()),
    };
    let table = |table: &Table| {
        let table = table.with_places_split();
        let rows = table.rows.iter().map(|row| row.iter().map(value).collect::<Value>()).collect::<Value>();
        json!({ "title": table.title, "note": table.note, "columns": table.columns, "rows": rows })
    };
    let tables: Value = report.tables.iter().map(table).collect();
    format!("{}\n", json!({ "title": report.title, "summary": report.summary, "tables": tables }))
}
