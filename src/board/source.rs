//! Where a board comes from: the binary, or a file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Board, Draft};
use crate::document::Document;
use crate::files::{self, FileError};
use crate::names;
use crate::words;

/// The boards compiled in, by name. The first is the default.
pub const BUNDLED: [(&str, &str); 3] = [
    ("north-america", include_str!("../../boards/north-america.json")),
    ("europe", include_str!("../../boards/europe.json")),
    ("tutorial", include_str!("../../boards/tutorial.json")),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// One of the names in [`BUNDLED`].
    Bundled(&'static str),
    File(PathBuf),
}

impl Default for Source {
    fn default() -> Self {
        Self::Bundled(BUNDLED[0].0)
    }
}

impl Source {
    /// A bundled board's name, or else a path from `folder`.
    pub fn named(name: impl AsRef<Path>, folder: &Path) -> Self {
        let key = names::key(&name.as_ref().to_string_lossy());
        match BUNDLED.iter().find(|(bundled, _)| *bundled == key) {
            Some((bundled, _)) => Self::Bundled(bundled),
            None => Self::File(folder.join(name)),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Bundled(_) => None,
            Self::File(path) => Some(path),
        }
    }

    /// The draft, which may have faults but is within the limits.
    pub fn draft(&self) -> Result<Draft, FileError> {
        let (document, draft) = self.open()?;
        // With the document gone, the draft need not be copied.
        drop(document);
        Ok(Arc::unwrap_or_clone(draft))
    }

    /// The draft, and the document that it was read from.
    pub fn open(&self) -> Result<(Document<Draft>, Arc<Draft>), FileError> {
        if let Some((_, text)) = BUNDLED.iter().find(|(name, _)| *self == Self::Bundled(name)) {
            let draft = Arc::new(self.parse(text)?);
            return Ok((Document::untouched(draft.clone()), draft));
        }
        match self.path().filter(|path| path.exists() || path.extension().is_some()) {
            Some(path) => Document::open(path, |text| self.parse(text)),
            None => {
                let bundled = words::list(BUNDLED.map(|(name, _)| name), "and");
                Err(self.blame(format!("there is no such file, and the bundled boards are {bundled}")))
            }
        }
    }

    /// Whether it names a file that is not there.
    pub fn is_missing(&self) -> bool {
        self.path().is_some_and(|path| !path.exists())
    }

    fn parse(&self, text: &str) -> Result<Draft, FileError> {
        let mut draft = Draft::parse(text).map_err(|cause| self.blame(cause))?;
        if let Some((photo, path)) = draft.photo.as_mut().zip(self.path()) {
            photo.file = files::reference(&files::folder_of(path).join(&photo.file), None);
        }
        draft.within_limits().map_err(|cause| self.blame(cause))?;
        Ok(draft)
    }

    pub fn board(&self) -> Result<Board, FileError> {
        Board::new(self.draft()?).map_err(|cause| self.blame(cause))
    }

    pub fn blame(&self, cause: impl ToString) -> FileError {
        FileError::content(self.to_string(), cause)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bundled(name) => f.write_str(name),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
