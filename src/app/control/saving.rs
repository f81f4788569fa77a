//! Saving the board and the game: what must be settled first, and the writing itself.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::action::{Action, Answer, Purpose, Then};
use crate::app::model::{Change, Documents, Model};
use crate::board::{Board, Draft};
use crate::document::{self, Replace, SaveError};
use crate::game::{self, Game};
use crate::json::Kind;
use crate::{files, json};

/// Saves to the document's own file, or asks for one if it has none or its folder has gone.
pub fn save(model: &Model, kind: Kind, then: Then) -> Action {
    if kind == Kind::Game && model.documents.is_unsaved(Kind::Board, model.state()) {
        return board_first(model, Action::Save { kind, then });
    }
    match model.documents.path(kind).filter(|path| files::folder_of(path).is_dir()) {
        Some(path) => Action::SaveAt { kind, path: path.into(), replace: Replace::OnlyWhatWasSeen, then },
        None => Action::Choose(Purpose::Save(kind, then)),
    }
}

/// A game names its board's file, so that file must hold the board that the game is played on.
fn board_first(model: &Model, save_game: Action) -> Action {
    let message = match model.documents.board.path().filter(|path| !path.exists()) {
        Some(path) => format!("The game's board is no longer at {}, so the board must be saved first.", path.display()),
        None => "The game is played on a board with unsaved changes, so the board must be saved first.".into(),
    };
    save_game.after_saving(Kind::Board).offered(message, "Save both")
}

/// All that a save needs once it is off the window's thread.
pub struct SaveJob {
    kind: Kind,
    path: PathBuf,
    replace: Replace,
    then: Then,
    documents: Documents,
    draft: Arc<Draft>,
    game: Arc<Game>,
}

impl SaveJob {
    /// Fails with what must be done first.
    pub fn new(
        model: &mut Model,
        kind: Kind,
        path: PathBuf,
        replace: Replace,
        then: Then,
    ) -> Result<Self, Box<Action>> {
        match kind {
            Kind::Board => find_moved_photo(model, &path),
            Kind::Game => find_moved_board(model, &path),
        }
        if kind == Kind::Game && model.documents.would_be_lost(Kind::Board, model.state()) {
            return Err(board_first(model, Action::SaveAt { kind, path, replace, then }).into());
        }
        let (draft, game) = (model.state().draft.clone(), model.state().game.clone());
        Ok(Self { kind, path, replace, then, documents: model.documents.clone(), draft, game })
    }

    /// Returns what to do next.
    pub fn write(mut self) -> Action {
        let saved = self.spare_other_files().and_then(|()| match self.kind {
            Kind::Board => self.write_board(),
            Kind::Game => self.write_game(),
        });
        let Self { kind, path, then, documents, .. } = self;
        match saved {
            Ok(()) => Action::Saved { documents: documents.into(), path, then },
            Err(cause) if matches!(cause.downcast_ref(), Some(SaveError::ChangedOnDisk(_))) => {
                let elsewhere = Action::Choose(Purpose::Save(kind, then.clone()));
                let again = Action::SaveAt { kind, path, replace: Replace::Anything, then };
                let answers = [
                    Answer::doing("Save as…", elsewhere),
                    Answer::closing("Cancel"),
                    Answer::doing("Replace it", again),
                ];
                Action::ask(format!("{cause}. Save under another name to keep both."), answers)
            }
            Err(cause) => Action::Choose(Purpose::Save(kind, then))
                .offered(format!("The {kind} is not saved: {cause}"), "Save it elsewhere"),
        }
    }

    fn spare_other_files(&self) -> Result<(), Box<dyn Error>> {
        let Self { kind, path, .. } = self;
        let other = self.documents.path(if *kind == Kind::Game { Kind::Board } else { Kind::Game });
        let is_in_use = other.into_iter().chain(self.draft.photo_path()).any(|other| files::same(other, path));
        match document::kind_of_file(path).filter(|held| held != kind) {
            Some(held) => Err(format!("{} holds a {held}; choose another file", path.display()).into()),
            None if is_in_use => {
                Err(format!("the open board or game needs {}; choose another file", path.display()).into())
            }
            None => Ok(()),
        }
    }

    fn write_board(&mut self) -> Result<(), Box<dyn Error>> {
        let Self { path, documents, draft, replace, .. } = self;
        let old_source = documents.board_source();
        documents.board.save(path, draft, &draft.to_text(Some(path)), *replace)?;
        if documents.game.path().is_some() && documents.board_source() != old_source {
            // The game's file still names the board's old place.
            documents.game.mark_unsaved();
        }
        Ok(())
    }

    fn write_game(&mut self) -> Result<(), Box<dyn Error>> {
        let Self { path, documents, draft, game, replace, .. } = self;
        game.validate()?;
        // A board with faults has no fingerprint, so the last one stands.
        let fingerprint = Board::new(Draft::clone(draft)).ok().map(|board| game::fingerprint(&board));
        let mut saved = Game { fingerprint: fingerprint.or(documents.fingerprint.clone()), ..Game::clone(game) };
        if let Some(board) = documents.board_source() {
            saved.set_board(&board, Some(path));
        }
        documents.game.save(path, game, &json::to_text(&saved), *replace)?;
        documents.fingerprint = saved.fingerprint;
        Ok(())
    }
}

/// If the board's file has gone, it may have moved with the game, which is to be saved at `game_path`.
fn find_moved_board(model: &mut Model, game_path: &Path) {
    let documents = &mut model.documents;
    if documents.board.is_missing()
        && let Some(moved) =
            documents.board.path().and_then(|lost| files::moved_along(lost, documents.game.path(), game_path))
    {
        documents.board.follow_to(&moved);
    }
}

/// The same for a traced board's photo, when the board is to be saved at `path`.
fn find_moved_photo(model: &mut Model, path: &Path) {
    let lost_photo = model.state().draft.photo_path().filter(|photo| !photo.exists());
    if let Some(moved) = lost_photo.and_then(|lost| files::moved_along(lost, model.documents.board.path(), path)) {
        let mut draft = Draft::clone(&model.state().draft);
        draft.photo.iter_mut().for_each(|photo| photo.file = files::reference(&moved, None));
        model.change(Change::ReplaceBoard(draft.into()), None);
    }
}
