//! A report in a format, ready to be written.

use std::error::Error;
use std::io::{self, Write};

use super::format::Format;
use super::paper::Paper;
use super::{pdf, picture, plain, spreadsheet};
use crate::board::Draft;
use crate::control::{Control, Stopped};
use crate::report::{Report, Table};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("cannot make the {format} file: {cause}")]
    Encoding { format: Format, cause: String },
}

/// Only writing can still fail. The text formats are made as they are written, so that their size does not matter.
pub enum Rendered<'a> {
    Text(&'a Report),
    Markdown(&'a Report),
    Json(&'a Report),
    Csv(&'a Table),
    Bytes(Vec<u8>),
}

/// `draft` is the board that pictures show. CSV holds the report's first table.
pub fn render<'a>(
    report: &'a Report,
    draft: &Draft,
    format: Format,
    paper: Paper,
    control: &Control,
) -> Result<Rendered<'a>, ExportError> {
    control.report(format!("Writing {format}"));
    let made: Result<_, Box<dyn Error>> = match format {
        Format::Text => Ok(Rendered::Text(report)),
        Format::Markdown => Ok(Rendered::Markdown(report)),
        Format::Json => Ok(Rendered::Json(report)),
        Format::Csv => {
            report.tables.first().map(Rendered::Csv).ok_or("there is no table in a picture of the board".into())
        }
        Format::Xlsx => spreadsheet::xlsx(report, control).map(Rendered::Bytes),
        Format::Svg => picture::svg(report, draft).map(|svg| Rendered::Bytes(svg.into())),
        Format::Png => picture::png(report, draft).map(Rendered::Bytes),
        Format::Pdf => pdf::pdf(report, draft, paper, control).map(Rendered::Bytes),
    };
    control.wanted()?;
    made.map_err(|cause| ExportError::Encoding { format, cause: cause.to_string() })
}

impl Rendered<'_> {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Text(report) => plain::text(report, out),
            Self::Markdown(report) => plain::markdown(report, out),
            Self::Json(report) => plain::json(report, out),
            Self::Csv(table) => spreadsheet::csv(table, out),
            Self::Bytes(bytes) => out.write_all(bytes),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }
}
