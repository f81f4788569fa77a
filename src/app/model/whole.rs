//! The whole model.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::change::Change;
use super::documents::{Documents, Opened, new_game};
use super::earlier::{ComparedWith, Earlier};
use super::history::{History, UndoGroup};
use super::showing::{Navigation, Showing};
use super::state::{Mode, State};
use super::tracing::Tracing;
use crate::app::by_address::ByAddress;
use crate::board::{Board, Draft};
use crate::document::Document;
use crate::{files, play};

const MAX_RECENT: usize = 8;

/// The last thing worth saying, in the status bar.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Done(String),
    Refused(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainQuestion {
    Place,
    Heading,
}

pub struct Model {
    pub history: History,
    pub documents: Documents,
    /// The board before any edit.
    as_opened: Arc<Draft>,
    pub showing: Showing,
    pub tracing: Option<Tracing>,
    pub message: Option<Message>,
    pub recent: Vec<PathBuf>,
    /// How many times something else has been opened. What was worked out or shown before is then of no use.
    pub generation: u64,
}

impl Model {
    pub fn new(opened: Opened) -> Self {
        let mut showing = Showing::new(opened.mode.unwrap_or(Mode::Plan));
        showing.navigate(Navigation::StartReview(opened.review.unwrap_or_default()));
        // A board that is yet to be drawn has no routes to compare with.
        if opened.draft.cities.len() < 2 {
            showing.compared_with = ComparedWith::AsItIs;
        }
        Self {
            as_opened: opened.draft.clone(),
            history: History::new(State::new(opened.draft, opened.game)),
            documents: opened.documents,
            showing,
            tracing: None,
            message: opened.message.map(|message| Message::Done(message.into())),
            recent: Vec::new(),
            generation: 0,
        }
    }

    pub fn state(&self) -> &State {
        self.history.now()
    }

    pub fn earlier(&self) -> Earlier {
        match &self.showing.compared_with {
            ComparedWith::AsOpened => Earlier::Draft(ByAddress(self.as_opened.clone())),
            ComparedWith::AsItIs => Earlier::Draft(ByAddress(self.state().draft.clone())),
            ComparedWith::File(source) => Earlier::File(source.clone()),
        }
    }

    /// Gives up what is open, whether or not it is saved.
    pub fn install(&mut self, opened: Opened) {
        let mode = opened.mode.or(Some(self.showing.mode));
        let recent = std::mem::take(&mut self.recent);
        *self = Self { recent, generation: self.generation + 1, ..Self::new(Opened { mode, ..opened }) };
        self.documents.paths().iter().for_each(|path| self.remember(path));
    }

    /// Gives up the game, whether or not it is saved.
    pub fn start_new_game(&mut self) {
        let draft = self.state().draft.clone();
        let game = new_game(&self.documents.board_source().unwrap_or_default(), &draft);
        (self.documents.game, self.documents.fingerprint) = (Document::untouched(game.clone()), None);
        self.history = History::new(State::new(draft, game));
        self.showing = Showing::new(Mode::Game);
        self.message = None;
    }

    /// Makes a change, or says why not and leaves everything as it was.
    pub fn change(&mut self, change: Change, undo_group: Option<UndoGroup>) {
        let mut next = self.state().clone();
        match change.apply(&mut next) {
            Ok(said) => {
                let question = &mut next.question;
                question.reach_first.take_if(|first| !question.stops.contains(first));
                self.history.record(next, undo_group);
                self.message = said.map(Message::Done);
            }
            Err(cause) => self.message = Some(Message::Refused(cause)),
        }
    }

    /// What the window must be told about the advised player's train.
    pub fn train_question(&self, board: &Board) -> Option<TrainQuestion> {
        let (game, player) = (&self.state().game, self.state().player());
        // A game that counts rounds has been kept here from its start, and so its train is where it says.
        let is_unknown = player.train.at.is_none() && game.round.is_none() && !player.track.is_empty();
        let post = player.train.at.and_then(|at| board.post(at));
        let lacks_heading = player.train.from.is_none() && post.is_some_and(|post| !play::may_turn_round(board, post));
        if self.showing.is_placing_train || is_unknown {
            Some(TrainQuestion::Place)
        } else {
            lacks_heading.then_some(TrainQuestion::Heading)
        }
    }

    pub fn can_undo(&self) -> bool {
        self.tracing.as_ref().map_or(self.history.can_undo(), Tracing::has_clicks)
    }

    pub fn can_redo(&self) -> bool {
        self.tracing.is_none() && self.history.can_redo()
    }

    pub fn undo(&mut self) {
        match &mut self.tracing {
            Some(tracing) => tracing.undo(),
            None => self.history.undo(),
        }
        self.message = None;
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        let path = files::absolute(path);
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Source;
    use crate::plan::{Question, Stop};

    #[test]
    fn the_stop_to_reach_first_goes_with_its_stop_in_one_step_of_undo() {
        let (document, draft) = Source::default().open().unwrap();
        let mut model = Model::new(Opened::board(&Source::default(), document, draft));
        let stops = ["Denver", "Chicago"].map(|name| Stop::City(name.into()));
        let question = Question { reach_first: Some(stops[1].clone()), ..Question::joining(stops) };
        model.change(Change::Ask(question.clone()), None);
        model.change(Change::RemoveLastStop, None);
        assert_eq!(model.state().question.reach_first, None);
        model.undo();
        assert_eq!(model.state().question, question);
    }
}
