//! Tables and pictures as files.

mod font;
mod format;
mod heat;
mod pages;
mod paper;
mod pdf;
mod pdf_shapes;
mod picture;
mod plain;
mod prototype;
mod render;
mod spreadsheet;

pub use format::{Format, UnknownExtension};
pub use paper::Paper;
pub use picture::rasterize;
pub use render::{ExportError, Rendered, render};
