//! Drafts from the files in which players have transcribed Eurorails.

mod builder;
mod grid_points;
mod master_map;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::board::Draft;
use crate::files::{self, FileError};
use crate::grid::Grid;

#[derive(Clone, Debug)]
pub struct Imported {
    pub draft: Draft,
    /// Everything that was guessed, mended or left out.
    pub notes: Vec<String>,
    /// The files that were read.
    pub sources: Vec<PathBuf>,
}

/// Whether a path is one to import: any folder, or a transcription's map file.
pub fn is_transcription(path: &Path) -> bool {
    path.is_dir() || path.ends_with(master_map::MAP) || path.ends_with(grid_points::MAP)
}

/// Reads whichever transcription is in a folder, or beside a file.
pub fn import(path: &Path) -> Result<Imported, FileError> {
    std::fs::metadata(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    let folder = if path.is_dir() { path.into() } else { files::folder_of(path) };
    let mut builder = builder::Builder::new(&folder, "Eurorails", Grid::HexRows);
    if folder.join(master_map::MAP).exists() {
        master_map::read(&mut builder)?;
    } else if folder.join(grid_points::MAP).exists() {
        grid_points::read(&mut builder)?;
    } else {
        return Err(FileError::content(
            folder,
            format!("this folder has neither {} nor {}", master_map::MAP, grid_points::MAP),
        ));
    }
    builder.finish()
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    crate::json::parse(&files::read_text(path)?).map_err(|cause| FileError::content(path, cause))
}
