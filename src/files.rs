//! Reading files within the size limit, and saving them atomically.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of 64 MB for a file", .0.display())]
    TooLarge(PathBuf),
    #[error("{}, line {line}: this is not UTF-8 text; save the file as UTF-8", path.display())]
    Encoding { path: PathBuf, line: usize },
    #[error("{} is one of the files that this comes from; choose another file", .0.display())]
    OverSource(PathBuf),
    /// The file was read, and what it says is wrong.
    #[error("{}: {cause}", path.display())]
    Content { path: PathBuf, cause: String },
}

impl FileError {
    pub fn content(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::Content { path: path.into(), cause: cause.to_string() }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |cause| FileError::Read { path: path.into(), cause };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        // A pipe has no size, so the read is capped as well.
        bytes.reserve(size as usize);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if size.max(bytes.len() as u64) > MAX_BYTES { Err(FileError::TooLarge(path.into())) } else { Ok(bytes) }
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(&read(path)?, path)
}

/// The bytes of the file at `path` as UTF-8, or as whichever encoding a byte-order mark names.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, FileError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
        return Err(FileError::Encoding { path: path.into(), line });
    }
    Ok(text.into_owned())
}

/// Replaces the file in one step, so that a failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |out| out.write_all(bytes))
}

/// As [`write`], with contents that are made as they are written.
pub fn write_with(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    replace(path, contents).map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Writes through a buffer, to the end.
pub fn write_buffered(out: impl Write, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    contents(&mut out)?;
    out.flush()
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return write_buffered(File::create(path)?, contents);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let (target, folder) = (absolute(path), folder_of(path));
    // Created as any new file is, so that it gets the user's usual permissions.
    let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write_buffered(temporary.as_file(), contents)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map(drop).map_err(|failed| failed.error)
}

/// The full path with links resolved, as far as it exists.
pub fn absolute(path: &Path) -> PathBuf {
    let full = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(dunce::canonicalize(full.parent()?).ok()?.join(full.file_name()?));
    dunce::canonicalize(&full).ok().or_else(in_real_folder).unwrap_or(full)
}

/// How a file saved at `from` names `target`: by a relative path if it can, with forward slashes.
pub fn reference(target: &Path, from: Option<&Path>) -> String {
    let target = absolute(target);
    let relative = from.and_then(|from| pathdiff::diff_paths(&target, folder_of(from)));
    relative.unwrap_or(target).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Where a `lost` file is if it has moved along with the one that names it, which was at `old` and is now at `new`.
pub fn moved_along(lost: &Path, old: Option<&Path>, new: &Path) -> Option<PathBuf> {
    let as_before = old.map(|old| PathBuf::from(reference(lost, Some(old))));
    let places = as_before.into_iter().chain(lost.file_name().map(PathBuf::from));
    places.map(|place| folder_of(new).join(place)).find(|place| place.is_file())
}

pub fn folder_of(path: &Path) -> PathBuf {
    let path = absolute(path);
    path.parent().unwrap_or(&path).into()
}

pub fn same(a: &Path, b: &Path) -> bool {
    absolute(a) == absolute(b)
}

/// Fails if writing to `path` would replace one of the files that the contents were made from.
pub fn spare_sources<P: AsRef<Path>>(path: &Path, sources: &[P]) -> Result<(), FileError> {
    if sources.iter().any(|source| same(source.as_ref(), path)) {
        Err(FileError::OverSource(path.into()))
    } else {
        Ok(())
    }
}
