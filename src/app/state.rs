//! Everything that the user can change, and its history.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::board::{Draft, PriceChanges};
use crate::edit::{EditError, Margins};
use crate::game::{Game, Player};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::names::{self};
use crate::plan::{Avoid, Question, Setting, Stop};

pub(super) const USUAL_PLAYERS: usize = 3;
const MAX_UNDO: usize = 200;

keywords! {
    /// Whose controls are showing.
    Mode { Plan = "Plan", Game = "Game", Design = "Design" }
}

/// Cheap to copy. A part that has not changed keeps its address, which is how jobs know to stand.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub draft: Arc<Draft>,
    pub game: Arc<Game>,
    /// The player who is advised.
    pub seat: usize,
    pub question: Question,
    /// In a game, the player's own prices apply instead.
    pub what_if: PriceChanges,
    pub avoid: Vec<Avoid>,
    /// The user's own idea of a line.
    pub sketch: Vec<Point>,
}

impl State {
    pub fn new(draft: impl Into<Arc<Draft>>, game: Game) -> Self {
        let (question, what_if) = Default::default();
        Self {
            draft: draft.into(),
            game: game.into(),
            seat: 0,
            question,
            what_if,
            avoid: Vec::new(),
            sketch: Vec::new(),
        }
    }

    pub fn player(&self) -> &Player {
        &self.game.players[self.seat]
    }

    pub fn player_mut(&mut self) -> &mut Player {
        &mut Arc::make_mut(&mut self.game).players[self.seat]
    }

    /// Grows or crops the map. The game's track and the stops move with it.
    pub fn resize(&mut self, margins: Margins) -> Result<(), EditError> {
        Arc::make_mut(&mut self.draft).resize(margins)?;
        let by = (margins.left, margins.top);
        self.what_if = crate::edit::shift_prices(&self.what_if, by);
        Arc::make_mut(&mut self.game).follow(&self.draft);
        for stop in &mut self.question.stops {
            if let Stop::Post(at) = stop {
                *at = at.shifted(by);
            }
        }
        (self.avoid, self.sketch) = Default::default();
        Ok(())
    }

    /// The stops and the players' hands follow the new name, as the deck does.
    pub fn rename_city(&mut self, city: usize, name: &str) {
        let [old, new] = Arc::make_mut(&mut self.draft).rename_city(city, name);
        let stops = self
            .question
            .stops
            .iter_mut()
            .filter_map(|stop| if let Stop::City(name) = stop { Some(name) } else { None });
        let hands =
            Arc::make_mut(&mut self.game).players.iter_mut().flat_map(|player| player.hand.iter_mut().flatten());
        let uses = stops.chain(hands.map(|demand| &mut demand.to));
        uses.filter(|name| names::key(name) == names::key(&old)).for_each(|name| name.clone_from(&new));
    }

    pub fn setting(&self, mode: Mode) -> Setting {
        let avoid = self.avoid.clone();
        match mode {
            Mode::Game => Setting { game: Some((self.game.clone(), self.seat)), avoid, ..Setting::default() },
            Mode::Plan => Setting { game: None, prices: self.what_if.clone(), avoid },
            Mode::Design => Setting { prices: self.what_if.clone(), ..Setting::default() },
        }
    }

    /// A plan in a game is a legal build, so it is never the one-way figure.
    pub fn question(&self, mode: Mode) -> Question {
        Question { one_way: self.question.one_way && mode != Mode::Game, ..self.question.clone() }
    }
}

/// The text field being typed in, if any, and the press that began the change.
pub(super) type UndoGroup = Option<(Option<egui::Id>, u64)>;

pub(super) struct History {
    past: VecDeque<State>,
    now: State,
    future: Vec<State>,
    undo_group: UndoGroup,
}

impl History {
    pub fn new(now: State) -> Self {
        Self { past: VecDeque::new(), now, future: Vec::new(), undo_group: None }
    }

    pub fn now(&self) -> &State {
        &self.now
    }

    /// Makes `next` the present. Within the same undo_group as the last change, it adds no step of undo.
    pub fn record(&mut self, mut next: State, undo_group: UndoGroup) {
        fn keep_address<T: PartialEq>(new: &mut Arc<T>, old: &Arc<T>) -> bool {
            let is_same = Arc::ptr_eq(new, old) || new == old;
            if is_same {
                *new = old.clone();
            }
            is_same
        }
        let files_stand = keep_address(&mut next.draft, &self.now.draft) & keep_address(&mut next.game, &self.now.game);
        if files_stand && next == self.now {
            return;
        }
        let last = std::mem::replace(&mut self.now, next);
        if std::mem::replace(&mut self.undo_group, undo_group) != undo_group || undo_group.is_none() {
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDO - 1));
            self.past.push_back(last);
        }
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.undo_group = None;
        self.future.extend(self.past.pop_back().map(|last| std::mem::replace(&mut self.now, last)));
    }

    pub fn redo(&mut self) {
        self.undo_group = None;
        self.past.extend(self.future.pop().map(|next| std::mem::replace(&mut self.now, next)));
    }
}
