//! What an import gives.

use std::path::PathBuf;

use crate::board::Draft;

#[derive(Clone, Debug)]
pub struct Imported {
    pub draft: Draft,
    /// Everything that was guessed, mended or left out.
    pub notes: Vec<String>,
    /// The files that were read.
    pub sources: Vec<PathBuf>,
}
