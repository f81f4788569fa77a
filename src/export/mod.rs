//! Tables and pictures as files.

mod figure;
mod font;
mod format;
mod heat;
mod pages;
mod paper;
mod pdf;
mod pdf_shapes;
mod picture;
mod pixels;
mod plain;
mod prototype;
mod render;
mod spreadsheet;

pub use format::{Format, UnknownExtension};
pub use paper::Paper;
pub use pixels::rasterize;
pub use render::{ExportError, Rendered, render};
