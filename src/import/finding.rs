//! Finding a transcription in a folder, as it was downloaded.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::builder::Builder;
use super::imported::Imported;
use super::{empire_builder, grid_points, master_map};
use crate::files::{self, FileError};
use crate::grid::Grid;
use crate::words::list;

/// The search goes no deeper and no further, in case the folder is a whole disk.
const MAX_DEPTH: usize = 4;
const MAX_FOLDERS: usize = 2000;

struct Transcription {
    /// The file that it is known by.
    map: &'static str,
    board: &'static str,
    grid: Grid,
    read: fn(&mut Builder) -> Result<(), FileError>,
}

const TRANSCRIPTIONS: [Transcription; 3] = [
    Transcription {
        map: empire_builder::MAP,
        board: "Empire Builder",
        grid: Grid::HexColumns,
        read: empire_builder::read,
    },
    Transcription { map: master_map::MAP, board: "Eurorails", grid: Grid::HexRows, read: master_map::read },
    Transcription { map: grid_points::MAP, board: "Eurorails", grid: Grid::HexRows, read: grid_points::read },
];

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// Whether a path is meant to be imported: any folder or zip file, or a transcription's map file.
pub fn is_transcription(path: &Path) -> bool {
    path.is_dir() || is_zip(path) || TRANSCRIPTIONS.iter().any(|known| path.ends_with(known.map))
}

/// Reads the first transcription in a folder or the folders within it, or beside a file.
pub fn import(path: &Path) -> Result<Imported, FileError> {
    std::fs::metadata(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    if is_zip(path) {
        return Err(FileError::content(path, "this is a zip file; unpack it, and choose the folder that it makes"));
    }
    let root = if path.is_dir() { path.into() } else { files::folder_of(path) };
    let Some((folder, known)) = search(&root) else {
        let maps = list(TRANSCRIPTIONS.map(|known| known.map), "or");
        let has_zip = entries(&root).any(|entry| is_zip(&entry));
        let advice = if has_zip { "; if the download is a zip file, unpack it first" } else { "" };
        return Err(FileError::content(root, format!("there is no {maps} in this folder or those within it{advice}")));
    };
    let mut builder = Builder::new(&folder, known.board, known.grid);
    (known.read)(&mut builder)?;
    builder.finish()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).sorted()
}

/// The shallowest first.
fn search(root: &Path) -> Option<(PathBuf, &'static Transcription)> {
    let mut folders = VecDeque::from([(root.to_owned(), 0)]);
    for _ in 0..MAX_FOLDERS {
        let (folder, depth) = folders.pop_front()?;
        if let Some(known) = TRANSCRIPTIONS.iter().find(|known| folder.join(known.map).is_file()) {
            return Some((folder, known));
        }
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let inner = entries(&folder).filter(|path| depth < MAX_DEPTH && path.is_dir() && !is_hidden(path));
        folders.extend(inner.map(|path| (path, depth + 1)));
    }
    None
}
