//! Opening whatever a path holds. Nothing is given up until the new thing has been read.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::App;
use super::action::Action;
use super::dialogs::Dialog;
use super::documents::Kind;
use super::recovery::Abandoned;
use super::state::{History, Mode, State, USUAL_PLAYERS};
use crate::board::{Board, Draft, Source};
use crate::files::{self, FileError};
use crate::game::Game;
use crate::grid::Point;
use crate::trace::Picture;
use crate::{import, json};

/// A board, and perhaps a game on it, ready to take the place of what is open.
pub(super) struct Opened {
    pub draft: Draft,
    pub source: Option<Source>,
    pub game: Option<(Game, Option<PathBuf>)>,
    pub mode: Option<Mode>,
    /// What differs from its file already.
    pub unsaved: Vec<Kind>,
    /// If it was traced, the mileposts that the user should look at.
    pub doubts: Option<Vec<Point>>,
    pub recovered: Option<Box<Abandoned>>,
}

impl Opened {
    /// A board with no source is new, and opens in Design mode.
    pub fn new(draft: Draft, source: Option<Source>) -> Self {
        let mode = source.is_none().then_some(Mode::Design);
        Self { draft, source, game: None, mode, unsaved: Vec::new(), doubts: None, recovered: None }
    }

    pub fn install(self) -> Action {
        Action::Install(Box::new(self))
    }
}

fn is_game(path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Head {
        #[serde(rename = "players")]
        _players: serde::de::IgnoredAny,
    }
    files::read_text(path).is_ok_and(|text| json::parse::<Head>(&text).is_ok())
}

fn read(path: &Path, mode: Mode) -> Result<Action, FileError> {
    let source = Source::named(path, Path::new(""));
    if Picture::is_named_so(path) {
        return Ok(Action::Trace(Some(Picture::open(path)?)));
    }
    if source.path().is_some_and(import::is_transcription) {
        return Ok(Action::Show(Dialog::Imported(Box::new(import::import(path)?))));
    }
    let opened = if source.path().is_some_and(is_game) {
        let game = Game::clone(&Game::open(path)?.1);
        let source = game.board_source(path);
        let draft =
            source.draft().map_err(|cause| FileError::content(path, format!("its board does not open: {cause}")))?;
        Opened { game: Some((game, Some(path.into()))), mode: Some(Mode::Game), ..Opened::new(draft, Some(source)) }
    } else {
        Opened::new(source.draft()?, Some(source))
    };
    Ok(match (Board::new(opened.draft.clone()), &opened.source) {
        (Err(faults), Some(source)) if mode != Mode::Design => {
            let message = source.blame(faults).to_string();
            let mend = Opened { mode: Some(Mode::Design), ..opened }.install();
            Action::Show(Dialog::Failure(message, Some(("Mend it in Design mode", Box::new(mend)))))
        }
        _ => opened.install(),
    })
}

impl App {
    pub(super) fn open(&mut self, path: PathBuf) {
        let mode = self.mode;
        self.one_off_jobs.start(&self.ctx, format!("Opening {}", path.display()), move |_| {
            read(&path, mode).unwrap_or_else(Action::fail)
        });
    }

    pub(super) fn install(&mut self, opened: Opened) {
        let new_game = || (Game::new(&opened.source.clone().unwrap_or_default(), USUAL_PLAYERS), None);
        let (game, game_file) = opened.game.unwrap_or_else(new_game);
        let state = State::new(opened.draft, game);
        self.documents.mark_board_saved(opened.source, &state);
        self.documents.mark_game_saved(game_file.as_deref(), &state, state.game.fingerprint.clone());
        if let Some(snapshot) = &opened.recovered {
            opened.unsaved.into_iter().for_each(|kind| self.documents.mark_unsaved(kind, snapshot.written));
        }
        self.history = History::new(state);
        (self.results, self.map, self.tools, self.panels, self.tracer) = Default::default();
        self.panels.design.review.doubts = opened.doubts.unwrap_or_default();
        self.map.look_at(self.panels.design.review.current().into_iter().collect());
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Recover(_)));
        self.apply(Action::Switch(opened.mode.unwrap_or(self.mode)));
        opened.recovered.into_iter().for_each(|snapshot| snapshot.discard());
    }

    pub(super) fn reload(&mut self) {
        let Some(source) = self.documents.board.clone() else { return };
        self.one_off_jobs.start(&self.ctx, format!("Reloading {source}"), move |_| match source.draft() {
            Ok(draft) => Action::Reloaded(source, Box::new(draft)),
            Err(cause) => Action::Say(format!("The board's file has changed, and is not shown: {cause}")),
        });
    }

    /// Undo brings back what was on the screen. Unsaved changes are not replaced unasked.
    pub(super) fn take_reloaded(&mut self, source: Source, draft: Draft) {
        if self.documents.board.as_ref() != Some(&source) {
            return;
        }
        let is_news = !self.documents.is_saved_board(&draft);
        let next = State { draft: draft.into(), ..self.history.now().clone() };
        let had_changes = self.documents.is_unsaved(Kind::Board, self.history.now());
        self.documents.mark_board_saved(Some(source), &next);
        if !is_news {
            return;
        }
        let reload = Action::Change(Box::new(|state| {
            state.draft = next.draft;
            Ok("The board was reloaded from its file.".into())
        }));
        self.apply(match had_changes {
            true => {
                let message = "The board's file has changed on disk, and you have unsaved changes here.".into();
                Action::Show(Dialog::Failure(message, Some(("Load the file's version", Box::new(reload)))))
            }
            false => reload,
        });
    }
}
