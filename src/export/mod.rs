//! Tables and pictures as files.

mod heat;
mod pdf;
mod picture;
mod plain;
mod report;
mod spreadsheet;

use std::path::Path;

pub(crate) use picture::rasterize;
pub use report::Report;

use crate::board::Draft;
use crate::control::{Control, Stopped};
use crate::files::{self, FileError};
use crate::keywords::keywords;
use crate::words;

keywords! {
    /// A kind of file, by its usual extension.
    Format { Text = "text", Json = "json", Csv = "csv", Markdown = "md", Xlsx = "xlsx", Svg = "svg", Png = "png", Pdf = "pdf" }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("{} is one of the files that this comes from; choose another file", .0.display())]
    OverSource(std::path::PathBuf),
    #[error("cannot tell a format from the name {}; end it in {}", .0.display(), words::list(Format::ALL.iter().map(|format| format.extension()), "or"))]
    UnknownExtension(std::path::PathBuf),
    #[error("cannot make the {format} file: {cause}")]
    Encoding { format: Format, cause: String },
}

impl Format {
    pub fn extension(self) -> String {
        format!(".{}", if self == Self::Text { "txt" } else { self.word() })
    }

    pub fn of_path(path: &Path) -> Result<Self, ExportError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "txt" => Ok(Self::Text),
            "markdown" => Ok(Self::Markdown),
            other => other.parse().map_err(|_| ExportError::UnknownExtension(path.into())),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Text => "Text".into(),
            Self::Markdown => "Markdown".into(),
            _ => self.word().to_uppercase(),
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Xlsx | Self::Png | Self::Pdf)
    }
}

/// The file's bytes. `draft` is the board that pictures show. CSV holds the report's first table.
pub fn render(report: &Report, draft: &Draft, format: Format, control: &Control) -> Result<Vec<u8>, ExportError> {
    control.report(format!("Writing {format}"));
    let made: Result<_, Box<dyn std::error::Error>> = match format {
        Format::Text => Ok(plain::text(report).into()),
        Format::Markdown => Ok(plain::markdown(report).into()),
        Format::Json => Ok(plain::json(report).into()),
        Format::Csv => spreadsheet::csv(report),
        Format::Xlsx => spreadsheet::xlsx(report, control),
        Format::Svg => picture::svg(report, draft).map(Into::into),
        Format::Png => picture::png(report, draft),
        Format::Pdf => pdf::pdf(report, draft, control),
    };
    control.wanted()?;
    made.map_err(|cause| ExportError::Encoding { format, cause: cause.to_string() })
}

/// Fails if writing to `path` would replace one of the files that a report was made from.
pub fn spare_sources<P: AsRef<Path>>(path: &Path, sources: &[P]) -> Result<(), ExportError> {
    match sources.iter().any(|source| files::same(source.as_ref(), path)) {
        true => Err(ExportError::OverSource(path.into())),
        false => Ok(()),
    }
}
