//! Keeping unsaved work where the next start finds it.
//!
//! Each window has a lock file, which it holds for as long as it lives, and beside it a snapshot while there is
//! unsaved work. A snapshot whose lock is free was abandoned.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::documents::{Documents, Kind};
use super::job::{ByAddress, Job};
use super::opening::Opened;
use super::state::{Mode, State};
use crate::board::{Draft, Source};
use crate::files::{self, FileError};
use crate::game::Game;
use crate::json;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    /// A bundled board's name or a path. A new board has neither.
    board: Option<String>,
    board_is_unsaved: bool,
    /// Kept even when saved, since its file may be gone by the next start.
    draft: Draft,
    game_file: Option<PathBuf>,
    game_is_unsaved: bool,
    game: Game,
}

#[derive(Clone, PartialEq)]
struct Work {
    draft: ByAddress<Draft>,
    game: ByAddress<Game>,
    board: Option<Source>,
    game_file: Option<PathBuf>,
    unsaved: [bool; 2],
}

/// A snapshot that a window left behind. While this lives, no other window offers it.
pub(super) struct Abandoned {
    path: PathBuf,
    _lock: File,
    pub written: SystemTime,
    snapshot: Snapshot,
}

pub(super) struct Recovery {
    folder: Option<PathBuf>,
    /// Made when first needed, and `None` inside once the window closes.
    lock: Arc<Mutex<Option<Option<tempfile::NamedTempFile>>>>,
    job: Job<Option<Work>, Result<(), String>>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, lock: Arc::new(Mutex::new(Some(None))), job: Job::default() }
    }

    /// The newest snapshot that no living window owns.
    pub fn abandoned(&self) -> Option<Box<Abandoned>> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut snapshots: Vec<_> =
            entries.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
        let written = |path: &PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
        snapshots.sort_by_cached_key(written);
        snapshots.into_iter().rev().find_map(|path| {
            let lock = File::options().create(true).append(true).open(path.with_extension("lock")).ok()?;
            lock.try_lock().ok()?;
            let snapshot = json::parse::<Snapshot>(&files::read_text(&path).ok()?)
                .ok()
                .filter(|snapshot| !snapshot.game.players.is_empty())?;
            Some(Box::new(Abandoned { written: written(&path)?, path, _lock: lock, snapshot }))
        })
    }

    pub fn keep(&mut self, ctx: &egui::Context, state: &State, documents: &Documents) {
        let Some(folder) = self.folder.clone().filter(|_| !ctx.input(|input| input.pointer.any_down())) else { return };
        let unsaved = [Kind::Board, Kind::Game].map(|kind| documents.is_unsaved(kind, state));
        let work = unsaved.contains(&true).then(|| Work {
            draft: ByAddress(state.draft.clone()),
            game: ByAddress(state.game.clone()),
            board: documents.board.clone(),
            game_file: documents.game.clone(),
            unsaved,
        });
        let lock = self.lock.clone();
        self.job.ask(ctx, Some(work), move |work, _| {
            match lock.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
                Some(lock) => write(&folder, lock, work)
                    .map_err(|cause| format!("Unsaved work would not survive a crash: {cause}")),
                None => Ok(()),
            }
        });
    }

    pub fn is_writing(&self) -> bool {
        self.job.progress().is_some()
    }

    pub fn trouble(&self) -> Option<&String> {
        self.job.latest()?.as_ref().err()
    }

    /// The user has saved or given up the work.
    pub fn close(&mut self) {
        if let Some(Some(lock)) = self.lock.lock().unwrap_or_else(PoisonError::into_inner).take() {
            forget(lock.path());
        }
    }
}

fn write(folder: &Path, lock: &mut Option<tempfile::NamedTempFile>, work: Option<Work>) -> Result<(), FileError> {
    let Some(Work { draft, game, board, game_file, unsaved: [board_is_unsaved, game_is_unsaved] }) = work else {
        lock.take().iter().for_each(|lock| forget(lock.path()));
        return Ok(());
    };
    let create = || {
        fs::create_dir_all(folder)?;
        let lock = tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?;
        lock.as_file().lock().map(|()| lock)
    };
    let lock = match lock {
        Some(lock) => lock,
        None => lock.insert(create().map_err(|cause| FileError::Write { path: folder.into(), cause })?),
    };
    let (board, draft, game) = (board.map(|source| source.to_string()), Draft::clone(&draft), Game::clone(&game));
    let snapshot = Snapshot { board, board_is_unsaved, draft, game_file, game_is_unsaved, game };
    files::write(&lock.path().with_extension("json"), json::to_text(&snapshot).as_bytes())
}

fn forget(path: &Path) {
    // At worst, a file that stays is offered once more.
    for extension in ["json", "lock"] {
        fs::remove_file(path.with_extension(extension)).ok();
    }
}

impl Abandoned {
    pub fn describe(&self) -> String {
        let Snapshot { draft, game, game_is_unsaved, .. } = &self.snapshot;
        let sections = crate::words::count(game.players.iter().map(|player| player.track.len()).sum(), "section");
        match game_is_unsaved {
            true => format!("Milepost closed before a game on {} was saved. It has {sections} of track.", draft.name),
            false => format!("Milepost closed before the board {} was saved.", draft.name),
        }
    }

    pub fn discard(self) {
        forget(&self.path);
    }

    /// The work, to be installed as it was. The snapshot goes once it is.
    pub fn restore(self: Box<Self>) -> Opened {
        let snapshot = &self.snapshot;
        let source = snapshot.board.as_ref().map(|name| Source::named(name, Path::new("")));
        let saved = source.as_ref().filter(|_| !snapshot.board_is_unsaved).and_then(|source| source.draft().ok());
        let unsaved = [(Kind::Board, saved.is_none()), (Kind::Game, snapshot.game_is_unsaved)];
        let opened = Opened {
            game: Some((snapshot.game.clone(), snapshot.game_file.clone())),
            mode: Some(if snapshot.game_is_unsaved { Mode::Game } else { Mode::Design }),
            unsaved: unsaved.into_iter().filter_map(|(kind, is_unsaved)| is_unsaved.then_some(kind)).collect(),
            ..Opened::new(saved.unwrap_or_else(|| snapshot.draft.clone()), source)
        };
        Opened { recovered: Some(self), ..opened }
    }
}
