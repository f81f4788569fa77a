//! The kinds of file that a report can become.

use std::path::{Path, PathBuf};

use crate::keywords::keywords;
use crate::words;

keywords! {
    /// A kind of file, by its usual extension.
    Format { Text = "text", Json = "json", Csv = "csv", Markdown = "md", Xlsx = "xlsx", Svg = "svg", Png = "png", Pdf = "pdf" }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot tell a format from the name {}; end it in {}", .0.display(), extensions())]
pub struct UnknownExtension(PathBuf);

fn extensions() -> String {
    words::list(Format::ALL.iter().map(|format| format.extension()), "or")
}

impl Format {
    pub fn extension(self) -> String {
        format!(".{}", if self == Self::Text { "txt" } else { self.word() })
    }

    pub fn of_path(path: &Path) -> Result<Self, UnknownExtension> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "txt" => Ok(Self::Text),
            "markdown" => Ok(Self::Markdown),
            other => other.parse().map_err(|_| UnknownExtension(path.into())),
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
