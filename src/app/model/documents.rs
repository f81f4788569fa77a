//! The files of the open board and game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::review::ReviewStep;
use super::state::{Mode, State};
use crate::board::{Draft, Source};
use crate::document::Document;
use crate::game::Game;
use crate::json::Kind;

const USUAL_PLAYERS: usize = 3;

#[derive(Clone, Debug)]
pub struct Documents {
    pub board: Document<Draft>,
    pub game: Document<Game>,
    /// The name of the bundled board, until it is saved to a file.
    pub bundled: Option<&'static str>,
    /// Of the board, when the game was saved.
    pub fingerprint: Option<String>,
}

impl Documents {
    pub fn path(&self, kind: Kind) -> Option<&Path> {
        match kind {
            Kind::Board => self.board.path(),
            Kind::Game => self.game.path(),
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        Kind::ALL.iter().filter_map(|&kind| self.path(kind)).map(Into::into).collect()
    }

    /// Where a game finds the board. A new board is nowhere.
    pub fn board_source(&self) -> Option<Source> {
        self.board.path().map(|path| Source::File(path.into())).or(self.bundled.map(Source::Bundled))
    }

    pub fn is_unsaved(&self, kind: Kind, state: &State) -> bool {
        match kind {
            Kind::Board => self.board.is_unsaved(&state.draft),
            Kind::Game => self.game.is_unsaved(&state.game),
        }
    }

    /// Whether the window has the only copy: it is unsaved, or its file has gone.
    pub fn would_be_lost(&self, kind: Kind, state: &State) -> bool {
        let is_missing = if kind == Kind::Board { self.board.is_missing() } else { self.game.is_missing() };
        self.is_unsaved(kind, state) || is_missing
    }
}

/// A board and a game on it, ready to take the place of what is open.
#[derive(Clone, Debug)]
pub struct Opened {
    pub documents: Documents,
    pub draft: Arc<Draft>,
    pub game: Arc<Game>,
    /// With none, the mode stays as it is.
    pub mode: Option<Mode>,
    /// If it was traced, what the user should look at.
    pub review: Option<Vec<ReviewStep>>,
    pub message: Option<&'static str>,
}

impl Opened {
    /// A board that has been read from `source`, with a new game.
    pub fn board(source: &Source, document: Document<Draft>, draft: Arc<Draft>) -> Self {
        let bundled = if let Source::Bundled(name) = *source { Some(name) } else { None };
        let game = new_game(source, &draft);
        let documents =
            Documents { board: document, game: Document::untouched(game.clone()), bundled, fingerprint: None };
        Self { documents, draft, game, mode: None, review: None, message: None }
    }

    /// A board that has never been saved, which opens in Design mode.
    pub fn new_board(draft: Draft) -> Self {
        let mut opened = Self::board(&Source::default(), Document::unsaved(), draft.into());
        (opened.documents.bundled, opened.mode) = (None, Some(Mode::Design));
        opened
    }

    pub fn with_game(mut self, document: Document<Game>, game: Arc<Game>) -> Self {
        (self.documents.game, self.documents.fingerprint) = (document, game.fingerprint.clone());
        Self { game, mode: Some(Mode::Game), ..self }
    }
}

pub fn new_game(source: &Source, board: &Draft) -> Arc<Game> {
    Arc::new(Game { shift: board.shift, ..Game::new(source, USUAL_PLAYERS) })
}
