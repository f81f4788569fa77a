//! Keeping unsaved work where the next start finds it.
//!
//! Each window has a lock file, which it holds for as long as it lives, and beside it a snapshot while there is
//! unsaved work. A snapshot whose lock is free was abandoned.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::documents::{Documents, Opened};
use super::state::{Mode, State};
use crate::app::by_address::ByAddress;
use crate::app::job::Job;
use crate::board::{Draft, Source};
use crate::document::{Document, Stamp};
use crate::files::{self, FileError};
use crate::game::Game;
use crate::json::{self, Kind};
use crate::words;

#[derive(Debug, Serialize, Deserialize)]
struct Snapshot {
    #[serde(flatten)]
    files: Files,
    /// Both are kept even when saved, since their files may be gone by the next start.
    draft: Draft,
    game: Game,
}

/// How the two documents stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Files {
    /// A bundled board's name or a path. A new board has neither.
    board: Option<String>,
    board_stamp: Option<Stamp>,
    board_is_unsaved: bool,
    game_file: Option<PathBuf>,
    game_stamp: Option<Stamp>,
    game_is_unsaved: bool,
}

/// A snapshot to be written.
#[derive(Clone, PartialEq)]
struct Work {
    files: Files,
    draft: ByAddress<Draft>,
    game: ByAddress<Game>,
}

/// Where one window keeps its snapshot.
struct Slot {
    folder: PathBuf,
    /// Held while there is a snapshot.
    lock: Option<NamedTempFile>,
    /// The window is closing, and a write that was on its way must leave nothing behind.
    is_closed: bool,
}

pub struct Recovery {
    slot: Option<Arc<Mutex<Slot>>>,
    job: Job<Option<Work>, Result<(), String>>,
}

impl Recovery {
    /// With no folder, nothing is kept.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let slot = folder.map(|folder| Arc::new(Mutex::new(Slot { folder, lock: None, is_closed: false })));
        Self { slot, job: Job::default() }
    }

    /// Writes a snapshot if there is new unsaved work, or removes it if there is none.
    pub fn keep(&mut self, ctx: &egui::Context, state: &State, documents: &Documents) {
        let Some(slot) = self.slot.clone() else { return };
        let files = Files {
            board: documents.board_source().map(|source| source.to_string()),
            board_stamp: documents.board.stamp(),
            board_is_unsaved: documents.is_unsaved(Kind::Board, state),
            game_file: documents.game.path().map(Into::into),
            game_stamp: documents.game.stamp(),
            game_is_unsaved: documents.is_unsaved(Kind::Game, state),
        };
        let work = (files.board_is_unsaved || files.game_is_unsaved).then(|| Work {
            files,
            draft: ByAddress(state.draft.clone()),
            game: ByAddress(state.game.clone()),
        });
        self.job.ask(ctx, Some(work), move |work, _| {
            let written = slot.lock().unwrap_or_else(PoisonError::into_inner).write(work);
            written.map_err(|cause| format!("Unsaved work would not survive a crash: {cause}"))
        });
    }

    pub fn is_writing(&self) -> bool {
        self.job.status().activity.is_some()
    }

    pub fn trouble(&self) -> Option<&String> {
        self.job.latest()?.as_ref().err()
    }

    /// The user has saved or given up the work.
    pub fn close(&mut self) {
        if let Some(slot) = &self.slot {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            slot.clear();
            slot.is_closed = true;
        }
    }
}

impl Slot {
    fn write(&mut self, work: Option<Work>) -> Result<(), FileError> {
        let Some(Work { files, draft, game }) = work.filter(|_| !self.is_closed) else {
            self.clear();
            return Ok(());
        };
        let lock = match &self.lock {
            Some(lock) => lock,
            None => self
                .lock
                .insert(new_lock(&self.folder).map_err(|cause| FileError::Write { path: self.folder.clone(), cause })?),
        };
        let snapshot = Snapshot { files, draft: Draft::clone(&draft), game: Game::clone(&game) };
        files::write(&lock.path().with_extension("json"), json::to_text(&snapshot).as_bytes())
    }

    fn clear(&mut self) {
        if let Some(lock) = self.lock.take() {
            forget(lock.path());
        }
    }
}

fn new_lock(folder: &Path) -> std::io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let lock = tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?;
    lock.as_file().lock().map(|()| lock)
}

fn forget(path: &Path) {
    // At worst, a file that stays is offered once more.
    for extension in ["json", "lock"] {
        fs::remove_file(path.with_extension(extension)).ok();
    }
}

/// A snapshot that a window left behind. While this lives, no other window offers it.
#[derive(Debug)]
pub struct Abandoned {
    path: PathBuf,
    _lock: File,
    snapshot: Snapshot,
}

impl Abandoned {
    /// The newest snapshot that no living window owns.
    pub fn find(folder: &Path) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut snapshots: Vec<_> =
            entries.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
        snapshots.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        snapshots.into_iter().rev().find_map(|path| {
            // Windows locks no file that is open only for appending.
            let lock = File::options().create(true).read(true).append(true).open(path.with_extension("lock")).ok()?;
            lock.try_lock().ok()?;
            let snapshot: Snapshot = json::parse(&files::read_text(&path).ok()?).ok()?;
            (!snapshot.game.players.is_empty()).then_some(Self { path, _lock: lock, snapshot })
        })
    }

    pub fn describe(&self) -> String {
        let Snapshot { files, draft, game } = &self.snapshot;
        if !files.game_is_unsaved {
            return format!("Milepost closed before the board {} was saved.", draft.name);
        }
        let sections = words::count(game.players.iter().map(|player| player.track.len()).sum(), "section");
        format!("Milepost closed before a game on {} was saved. It has {sections} of track.", draft.name)
    }

    pub fn discard(&self) {
        forget(&self.path);
    }

    /// The work as it was. A board that was saved is read from its file again, if that is still there.
    pub fn restore(&self) -> Opened {
        let Snapshot { files, draft, game } = &self.snapshot;
        let source = files.board.as_ref().map(|name| Source::named(name, Path::new("")));
        let opened = match source {
            Some(source) => {
                let saved = source.open().ok().filter(|_| !files.board_is_unsaved);
                let recovered =
                    || (Document::recovered(source.path().map(Into::into), files.board_stamp), draft.clone().into());
                let (document, draft) = saved.unwrap_or_else(recovered);
                Opened::board(&source, document, draft)
            }
            None => Opened::new_board(draft.clone()),
        };
        let mut game = game.clone();
        game.follow(&opened.draft);
        let (mut document, game) = (Document::recovered(files.game_file.clone(), files.game_stamp), Arc::new(game));
        if !files.game_is_unsaved {
            document.read_as(&game);
        }
        let mode = Some(if files.game_is_unsaved { Mode::Game } else { Mode::Design });
        Opened { mode, ..opened.with_game(document, game) }
    }
}
