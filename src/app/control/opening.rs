//! Opening whatever a path holds. Nothing is given up until the new thing has been read.

use std::path::Path;
use std::sync::Arc;

use crate::app::action::{Action, Answer, Dialog, Leave, OpenRequest, Purpose};
use crate::app::model::{Change, Message, Mode, Model, Opened};
use crate::board::{Board, Draft, Faults, Source};
use crate::document::{self, Document, Replace};
use crate::files::FileError;
use crate::game::Game;
use crate::json::Kind;
use crate::trace::Picture;
use crate::{import, report};

/// Reads the files, off the window's thread, and returns what to do with them.
pub fn read(request: OpenRequest, mode: Mode) -> Result<Action, FileError> {
    let source = Source::named(&request.path, Path::new(""));
    match source.path() {
        Some(path) if Picture::is_named_so(path) => Ok(Action::Leave(Leave::Trace(Picture::open(path)?.into()))),
        Some(path) if import::is_transcription(path) => {
            Ok(Action::ShowDialog(Dialog::Imported(import::import(path)?.into())))
        }
        Some(path) if document::kind_of_file(path) == Some(Kind::Game) => read_game(request, mode),
        _ => {
            let (document, draft) = source.open()?;
            let faults = Board::new(Draft::clone(&draft)).err();
            Ok(install(Opened::board(&source, document, draft), faults, request, mode))
        }
    }
}

fn read_game(request: OpenRequest, mode: Mode) -> Result<Action, FileError> {
    let (mut document, saved) = Game::open(&request.path)?;
    let source = request
        .board
        .as_ref()
        .map_or_else(|| saved.board_source(&request.path), |path| Source::named(path, Path::new("")));
    let (board_document, draft) = match source.open() {
        Ok(opened) => opened,
        Err(cause) => {
            let problem =
                if source.is_missing() { format!("is not at {source}.") } else { format!("does not open: {cause}") };
            let message = format!("The board of {} {problem}", request.path.display());
            return Ok(Action::Choose(Purpose::FindBoard(request.path)).offered(message, "Find the board…"));
        }
    };
    let (mut game, board) = (Game::clone(&saved), Board::new(Draft::clone(&draft)));
    let message = board.as_ref().ok().and_then(|board| report::games::followed(game.follow_after_reading(board)));
    // A board with faults can still be followed by its shift.
    game.follow(&draft);
    let game = Arc::new(game);
    document.read_as(&game);
    if request.board.is_some() {
        // The game's file still names the board's old place.
        document.mark_unsaved();
    }
    let opened = Opened { message, ..Opened::board(&source, board_document, draft).with_game(document, game) };
    Ok(install(opened, board.err(), request, mode))
}

/// A board with faults is of use only in Design mode.
fn install(opened: Opened, faults: Option<Faults>, request: OpenRequest, mode: Mode) -> Action {
    let install = |opened: Opened| Action::Leave(Leave::Install(opened.into(), Some(request)));
    match faults.zip(opened.documents.board_source()).filter(|_| mode != Mode::Design) {
        Some((faults, source)) => install(Opened { mode: Some(Mode::Design), ..opened })
            .offered(source.blame(faults), "Mend it in Design mode"),
        None => install(opened),
    }
}

/// Reads the board's file again, off the window's thread.
pub fn read_again(source: &Source, replace: Replace) -> Action {
    match source.open() {
        Ok((document, draft)) => Action::Reloaded { document, draft, replace },
        Err(cause) => {
            Action::Say(Some(Message::Refused(format!("The board's file has changed, and is not shown: {cause}"))))
        }
    }
}

/// Takes the board as its file now has it, so that undo brings back what was on the screen. Unsaved changes are not
/// replaced unasked, and until they are, the open document has not seen the file.
pub fn take_reloaded(
    model: &mut Model,
    document: Document<Draft>,
    draft: Arc<Draft>,
    replace: Replace,
) -> Option<Action> {
    let open = &model.documents.board;
    if open.path() != document.path() || open.stamp() == document.stamp() && replace == Replace::OnlyWhatWasSeen {
        return None;
    }
    let is_news = open.is_unsaved(&draft) && draft != model.state().draft;
    if is_news && open.is_unsaved(&model.state().draft) && replace == Replace::OnlyWhatWasSeen {
        let message = "The board's file has changed on disk, and you have unsaved changes here.";
        let answers = [
            Answer::doing("Save mine as…", Action::Choose(Purpose::Save(Kind::Board, None))),
            Answer::closing("Not now"),
            Answer::doing("Load the file's version", Action::Reload(Replace::Anything)),
        ];
        return Some(Action::ask(message, answers));
    }
    model.documents.board = document;
    (is_news || replace == Replace::Anything).then(|| {
        model.change(Change::ReplaceBoard(draft), None);
        Action::say("The board was reloaded from its file.")
    })
}
