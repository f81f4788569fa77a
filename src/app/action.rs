//! What the panels and the map ask for, and the one place where it is done.

use std::path::PathBuf;
use std::sync::Arc;

use super::App;
use super::dialogs::Dialog;
use super::documents::Kind;
use super::opening::Opened;
use super::saving::Purpose;
use super::state::{Mode, State, USUAL_PLAYERS};
use super::tracer::Tracer;
use crate::board::{Draft, Source};
use crate::drawing::Palette;
use crate::edit::EditError;
use crate::game::Game;
use crate::grid::Point;
use crate::trace::Picture;
use crate::words;

/// It gives a message for the status bar, and changes nothing if it fails.
type Change = Box<dyn FnOnce(&mut State) -> Result<String, String> + Send>;

pub(super) enum Action {
    Change(Change),
    Undo,
    Redo,
    Switch(Mode),
    /// Brings some mileposts into view, or with none the whole board.
    LookAt(Vec<Point>),
    Say(String),
    Show(Dialog),
    /// Asks for a path.
    Choose(Purpose),
    Open(PathBuf),
    /// Reads the board's file again.
    Reload,
    Reloaded(Source, Box<Draft>),
    Trace(Option<Picture>),
    CompareWith(Option<Source>),
    /// Saves, asking where if need be, and then goes on.
    Save(Kind, Option<Box<Action>>),
    SaveAt(Kind, PathBuf, Option<Box<Action>>),
    Export(super::saving::Export, PathBuf),
    /// These three ask about unsaved work, unless they come wrapped in `Regardless`.
    Install(Box<Opened>),
    NewGame,
    Quit,
    Regardless(Box<Action>),
    /// Gives up the tracing, and goes on.
    WithoutTracing(Box<Action>),
}

impl Action {
    pub fn fail(cause: impl ToString) -> Self {
        Self::Show(Dialog::Failure(cause.to_string(), None))
    }
}

/// What every part of the window reads, and where it leaves its actions.
pub(super) struct Desk {
    pub state: State,
    pub mode: Mode,
    pub palette: Palette,
    /// No dialog, menu or text field has the keyboard.
    pub takes_keys: bool,
    /// Of the board, when the game was saved.
    pub saved_fingerprint: Option<String>,
    pub actions: Vec<Action>,
}

impl Desk {
    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn change(&mut self, change: impl FnOnce(&mut State) + Send + 'static) {
        self.change_saying(|state| {
            change(state);
            String::new()
        });
    }

    pub fn change_saying(&mut self, change: impl FnOnce(&mut State) -> String + Send + 'static) {
        self.act(Action::Change(Box::new(|state| Ok(change(state)))));
    }

    pub fn change_game(&mut self, change: impl FnOnce(&mut Game) + Send + 'static) {
        self.change(|state| change(Arc::make_mut(&mut state.game)));
    }

    pub fn change_draft(&mut self, change: impl FnOnce(&mut Draft) + Send + 'static) {
        self.change(|state| change(Arc::make_mut(&mut state.draft)));
    }

    pub fn try_edit<T>(&mut self, edit: impl FnOnce(&mut Draft) -> Result<T, EditError> + Send + 'static) {
        self.try_change(|state| edit(Arc::make_mut(&mut state.draft)));
    }

    pub fn try_change<T>(&mut self, change: impl FnOnce(&mut State) -> Result<T, EditError> + Send + 'static) {
        self.act(Action::Change(Box::new(|state| change(state).map(|_| String::new()).map_err(words::sentence))));
    }

    /// Which of the keys 1 to 9 was pressed, from 0.
    pub fn pressed_number(&self, ui: &egui::Ui) -> Option<usize> {
        ('1'..='9').position(|digit| egui::Key::from_name(&digit.to_string()).is_some_and(|key| self.pressed(ui, key)))
    }

    pub fn pressed(&self, ui: &egui::Ui, key: egui::Key) -> bool {
        let is_it = |event: &egui::Event| match *event {
            egui::Event::Key { key: hit, pressed, modifiers, .. } => {
                hit == key && pressed && !modifiers.command && !modifiers.alt
            }
            _ => false,
        };
        self.takes_keys && ui.input(|input| input.events.iter().any(is_it))
    }
}

impl App {
    pub(super) fn apply(&mut self, action: Action) {
        self.ctx.request_repaint();
        let ends_tracing = match &action {
            Action::Install(opened) => opened.doubts.is_none(),
            action => matches!(action, Action::Quit | Action::Trace(Some(_))),
        };
        if ends_tracing && self.tracer.as_ref().is_some_and(Tracer::has_clicks) {
            let way_on = ("Give it up", Box::new(Action::WithoutTracing(Box::new(action))));
            return self.dialogs.push(Dialog::Failure(
                "The tracing is not finished, and its clicks would be lost.".into(),
                Some(way_on),
            ));
        }
        let at_stake = match action {
            Action::Install(_) | Action::Quit => &[Kind::Board, Kind::Game][..],
            Action::NewGame => &[Kind::Game],
            _ => &[],
        };
        let unsaved: Vec<_> =
            at_stake.iter().copied().filter(|&kind| self.documents.is_unsaved(kind, self.history.now())).collect();
        match unsaved.is_empty() {
            true => self.carry_out(action),
            false => self.dialogs.push(Dialog::Unsaved(unsaved, Some(Box::new(action)))),
        }
    }

    fn carry_out(&mut self, action: Action) {
        match action {
            Action::Change(change) => {
                let mut next = self.history.now().clone();
                let outcome = change(&mut next).inspect(|_| self.history.record(next, self.undo_group()));
                self.message = outcome.unwrap_or_else(|cause| cause);
            }
            Action::Undo => {
                match &mut self.tracer {
                    Some(tracer) => tracer.undo(),
                    None => self.history.undo(),
                }
                self.message.clear();
            }
            Action::Redo => self.history.redo(),
            Action::Switch(mode) => {
                self.mode = mode;
                self.tools.reset();
                self.message.clear();
            }
            Action::LookAt(points) => self.map.look_at(points),
            Action::Say(message) => self.message = message,
            Action::Show(dialog) => self.dialogs.push(dialog),
            Action::Choose(purpose) => self.choose(purpose),
            Action::Open(path) => self.open(path),
            Action::Reload => self.reload(),
            Action::Reloaded(source, draft) => self.take_reloaded(source, *draft),
            Action::Trace(picture) => self.tracer = picture.map(|picture| Tracer::new(&self.ctx, picture)),
            Action::CompareWith(source) => self.panels.design.other_version = source,
            Action::Save(kind, then) => self.save_document(kind, then),
            Action::SaveAt(kind, path, then) => self.save_at(kind, &path, then),
            Action::Export(export, path) => self.export(export, path),
            Action::Install(opened) => self.install(*opened),
            Action::NewGame => {
                let game = Game::new(&self.documents.board.clone().unwrap_or_default(), USUAL_PLAYERS);
                let state = State::new(self.history.now().draft.clone(), game);
                self.documents.mark_game_saved(None, &state, None);
                self.history = super::History::new(state);
                self.carry_out(Action::Switch(Mode::Game));
            }
            Action::Quit => {
                self.recovery.close();
                self.may_close = true;
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Action::Regardless(action) => self.carry_out(*action),
            Action::WithoutTracing(action) => {
                self.tracer = None;
                self.apply(*action);
            }
        }
    }
}
