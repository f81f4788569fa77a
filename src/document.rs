//! A board or a game and its file: where it is, what was last seen there, and whether there is anything to lose.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::{self, FileError};
use crate::json::Kind;

/// A digest of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    fn of(bytes: &[u8]) -> Self {
        let mut digest = fnv::FnvHasher::default();
        digest.write(bytes);
        Self(digest.finish())
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        files::read(path).ok().map(|bytes| Self::of(&bytes))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} has changed on disk", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Whether the user has agreed to replace what a file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replace {
    OnlyWhatWasSeen,
    Anything,
}

/// The saved side of a board or a game. The value being edited is kept elsewhere, with its history.
///
/// The stamp changes only when bytes are read or written, and always together with the value that they hold. So a
/// save cannot replace something that the document has never seen.
#[derive(Clone, Debug)]
pub struct Document<T> {
    /// A full path.
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    /// What can be had again without saving.
    saved: Option<Arc<T>>,
}

impl<T: PartialEq> Document<T> {
    /// For a value that has never been saved.
    pub fn unsaved() -> Self {
        Self { path: None, stamp: None, saved: None }
    }

    /// For a value that needs no file until it is changed, such as a bundled board or a new game.
    pub fn untouched(value: Arc<T>) -> Self {
        Self { saved: Some(value), ..Self::unsaved() }
    }

    /// For work recovered after a crash, whose file had this `stamp` when it was last seen.
    pub fn recovered(path: Option<PathBuf>, stamp: Option<Stamp>) -> Self {
        Self { path, stamp, saved: None }
    }

    /// Reads a file, and returns the document with the value in it.
    pub fn open(path: &Path, parse: impl FnOnce(&str) -> Result<T, FileError>) -> Result<(Self, Arc<T>), FileError> {
        let bytes = files::read(path)?;
        let value = Arc::new(parse(&files::decode(&bytes, path)?)?);
        Ok((
            Self { path: Some(files::absolute(path)), stamp: Some(Stamp::of(&bytes)), saved: Some(value.clone()) },
            value,
        ))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    pub fn is_unsaved(&self, value: &Arc<T>) -> bool {
        self.saved.as_ref().is_none_or(|saved| !Arc::ptr_eq(saved, value) && saved != value)
    }

    /// For a value that was adjusted as it was read, and would be again: it counts as what the file holds.
    pub fn read_as(&mut self, value: &Arc<T>) {
        self.saved = Some(value.clone());
    }

    /// For when the file holds the value, but is wrong or lacking in some other way.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Whether it has had a file, which has gone.
    pub fn is_missing(&self) -> bool {
        self.path.as_ref().is_some_and(|path| !path.exists())
    }

    /// Takes `path` as the document's file, if it holds the very bytes that were last seen.
    pub fn follow_to(&mut self, path: &Path) -> bool {
        let is_same = self.stamp.is_some() && Stamp::of_file(path) == self.stamp;
        if is_same {
            self.path = Some(files::absolute(path));
        }
        is_same
    }

    /// Writes `text`, which is `value` as a file at `path` must hold it, and takes that as the document's file.
    pub fn save(&mut self, path: &Path, value: &Arc<T>, text: &str, replace: Replace) -> Result<(), SaveError> {
        if replace == Replace::OnlyWhatWasSeen && path.exists() && Stamp::of_file(path) != self.stamp {
            return Err(SaveError::ChangedOnDisk(path.into()));
        }
        files::write(path, text.as_bytes())?;
        *self = Self {
            path: Some(files::absolute(path)),
            stamp: Some(Stamp::of(text.as_bytes())),
            saved: Some(value.clone()),
        };
        Ok(())
    }
}

/// Whether a file holds a board or a game, even one with a slip in it.
pub fn kind_of_file(path: &Path) -> Option<Kind> {
    // Reading a pipe or a device would wait for it.
    let bytes = path.is_file().then(|| files::read(path))?.ok()?;
    Kind::of_text(&encoding_rs::UTF_8.decode(&bytes).0)
}
