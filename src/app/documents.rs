//! Where the open board and game are saved, and whether they have changed since.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use super::state::State;
use crate::board::{Draft, Source};
use crate::files;
use crate::game::Game;
use crate::keywords::keywords;

const MAX_RECENT: usize = 8;
const WATCH_EVERY: Duration = Duration::from_millis(700);

keywords! {
    /// The two things that are saved.
    Kind { Board = "board", Game = "game" }
}

/// A value as it was saved, if it ever was.
struct Saved<T> {
    value: Option<Arc<T>>,
    /// Of its file, when that was read or written.
    stamp: Option<Stamp>,
    /// The last value held against it, and whether it differed. A large board is too slow to compare each frame.
    verdict: std::cell::RefCell<(Weak<T>, bool)>,
}

impl<T: PartialEq> Saved<T> {
    fn new(value: Option<&Arc<T>>, path: Option<&Path>) -> Self {
        Self { value: value.cloned(), stamp: path.and_then(stamp), verdict: Default::default() }
    }

    fn forget(&mut self, since: SystemTime) {
        *self = Self { stamp: self.stamp.filter(|(written, _)| *written <= since), ..Self::new(None, None) };
    }

    fn differs_from(&self, now: &Arc<T>) -> bool {
        let mut verdict = self.verdict.borrow_mut();
        if verdict.0.as_ptr() != Arc::as_ptr(now) {
            *verdict = (Arc::downgrade(now), self.value.as_ref() != Some(now));
        }
        verdict.1
    }
}

pub(super) struct Documents {
    ctx: egui::Context,
    /// `None` for a new board.
    pub board: Option<Source>,
    pub game: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
    /// Of the board, when the game was saved.
    pub fingerprint: Option<String>,
    saved_board: Saved<Draft>,
    saved_game: Saved<Game>,
    /// Raised by the thread that watches the board's file, which ends when this is dropped.
    changed_on_disk: Arc<AtomicBool>,
}

/// When a file was written, and its size.
type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let file = std::fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Documents {
    pub fn new(ctx: &egui::Context, board: Option<Source>, state: &State) -> Self {
        let mut documents = Self {
            ctx: ctx.clone(),
            board: None,
            game: None,
            recent: Vec::new(),
            fingerprint: None,
            saved_board: Saved::new(None, None),
            saved_game: Saved::new(Some(&state.game), None),
            changed_on_disk: Arc::default(),
        };
        documents.mark_board_saved(board, state);
        documents
    }

    pub fn is_unsaved(&self, kind: Kind, state: &State) -> bool {
        match kind {
            Kind::Board => self.saved_board.differs_from(&state.draft),
            Kind::Game => self.saved_game.differs_from(&state.game),
        }
    }

    pub fn is_saved_board(&self, draft: &Draft) -> bool {
        self.saved_board.value.as_deref() == Some(draft)
    }

    pub fn path(&self, kind: Kind) -> Option<&Path> {
        match kind {
            Kind::Board => self.board.as_ref()?.path(),
            Kind::Game => self.game.as_deref(),
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        Kind::ALL.iter().filter_map(|&kind| self.path(kind)).map(Into::into).collect()
    }

    /// The state's board is what `source` holds. With no source, it is unsaved.
    pub fn mark_board_saved(&mut self, source: Option<Source>, state: &State) {
        self.saved_board = Saved::new(source.as_ref().map(|_| &state.draft), source.as_ref().and_then(Source::path));
        self.board =
            source.map(|source| source.path().map_or(source.clone(), |path| Source::File(files::absolute(path))));
        self.changed_on_disk = Arc::default();
        let Some(path) = self.path(Kind::Board).map(Path::to_owned) else { return };
        self.remember(&path);
        let (flag, ctx, mut seen) = (Arc::downgrade(&self.changed_on_disk), self.ctx.clone(), stamp(&path));
        std::thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                if let Some(now) = stamp(&path).filter(|&now| Some(now) != seen) {
                    seen = Some(now);
                    flag.store(true, Ordering::Relaxed);
                    ctx.request_repaint();
                }
                drop(flag);
                std::thread::sleep(WATCH_EVERY);
            }
        });
    }

    pub fn mark_game_saved(&mut self, path: Option<&Path>, state: &State, fingerprint: Option<String>) {
        self.fingerprint = fingerprint;
        (self.game, self.saved_game) = (path.map(files::absolute), Saved::new(Some(&state.game), path));
        path.into_iter().for_each(|path| self.remember(path));
    }

    /// What is open differs from its file as that was at `since`.
    pub fn mark_unsaved(&mut self, kind: Kind, since: SystemTime) {
        match kind {
            Kind::Board => self.saved_board.forget(since),
            Kind::Game => self.saved_game.forget(since),
        }
    }

    /// Whether saving would replace something that this window has not seen.
    pub fn would_replace_unseen(&self, kind: Kind) -> bool {
        let seen = if kind == Kind::Board { self.saved_board.stamp } else { self.saved_game.stamp };
        self.path(kind).and_then(stamp).is_some_and(|now| Some(now) != seen)
    }

    fn remember(&mut self, path: &Path) {
        let path = files::absolute(path);
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    pub fn board_has_changed(&self) -> bool {
        self.changed_on_disk.swap(false, Ordering::Relaxed)
    }
}
