//! What was open last, for the next start to open again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::documents::Documents;
use super::state::Mode;
use crate::board::Source;
use crate::{files, json};

/// It has no extension, so that it is not taken for a snapshot.
const FILE_NAME: &str = "left-off";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOff {
    /// A game's or a board's file, or a bundled board's name.
    pub file: PathBuf,
    pub mode: Mode,
}

impl LeftOff {
    /// `None` for a board that has never been saved.
    pub fn new(documents: &Documents, mode: Mode) -> Option<Self> {
        let file = documents.paths().pop().map(|path| files::absolute(&path));
        Some(Self { file: file.or(documents.bundled.map(PathBuf::from))?, mode })
    }

    /// `None` if there is no record, or what it names has gone.
    pub fn read(folder: &Path) -> Option<Self> {
        let left_off: Self = json::parse(&files::read_text(&folder.join(FILE_NAME)).ok()?).ok()?;
        (!Source::named(&left_off.file, Path::new("")).is_missing()).then_some(left_off)
    }

    /// No work is at stake, so a failure only means that the next start opens something else.
    pub fn write(&self, folder: &Path) {
        std::fs::create_dir_all(folder).ok();
        if let Ok(text) = serde_json::to_vec(self) {
            files::write(&folder.join(FILE_NAME), &text).ok();
        }
    }
}
