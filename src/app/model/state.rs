//! Everything that the user can change and undo.

use std::sync::Arc;

use crate::board::{Draft, PriceChanges};
use crate::edit;
use crate::game::{Game, Player};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::names;
use crate::plan::{Avoid, Question, Setting, Stop};

keywords! {
    /// Whose controls are showing.
    Mode { Plan = "Plan", Game = "Game", Design = "Design" }
}

/// Cheap to copy. A part that has not changed keeps its address, which is how jobs know to stand.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub draft: Arc<Draft>,
    pub game: Arc<Game>,

    pub question: Question,
    /// In a game, the player's own prices apply instead.
    pub what_if: PriceChanges,
    pub avoid: Vec<Avoid>,
    /// The user's own idea of a line.
    pub sketch: Vec<Point>,
}

impl State {
    pub fn new(draft: Arc<Draft>, game: Arc<Game>) -> Self {
        let (question, what_if) = Default::default();
        Self { draft, game, question, what_if, avoid: Vec::new(), sketch: Vec::new() }
    }

    /// Of the player who is advised.
    pub fn seat(&self) -> usize {
        self.game.advised_seat()
    }

    pub fn player(&self) -> &Player {
        &self.game.players[self.seat()]
    }

    /// Moves all that holds coordinates as the map has moved, after the draft was resized or read again.
    pub fn follow_map(&mut self) {
        let by = self.draft.moved_since(self.game.shift);
        if by == (0, 0) {
            return;
        }
        Arc::make_mut(&mut self.game).follow(&self.draft);
        self.what_if = edit::shift_prices(&self.what_if, by);
        self.sketch.iter_mut().for_each(|at| *at = at.shifted(by));
        for stop in self.question.stops.iter_mut().chain(&mut self.question.reach_first) {
            if let Stop::Post(at) = stop {
                *at = at.shifted(by);
            }
        }
        self.avoid.iter_mut().for_each(|avoid| *avoid = avoid.shifted(by));
    }

    /// The stops and the game follow the new name, as the deck does.
    pub fn rename_city(&mut self, city: usize, name: &str) {
        let [old, new] = Arc::make_mut(&mut self.draft).rename_city(city, name);
        let stops = self
            .question
            .stops
            .iter_mut()
            .chain(&mut self.question.reach_first)
            .filter_map(|stop| if let Stop::City(name) = stop { Some(name) } else { None });
        let uses = stops.chain(Arc::make_mut(&mut self.game).city_names_mut());
        uses.filter(|name| names::key(name) == names::key(&old)).for_each(|name| name.clone_from(&new));
    }

    pub fn setting(&self, mode: Mode) -> Setting {
        let avoid = self.avoid.clone();
        match mode {
            Mode::Game => Setting { avoid, ..Setting::of_player(self.game.clone(), self.seat()) },
            Mode::Plan => Setting { game: None, prices: self.what_if.clone(), avoid },
            Mode::Design => Setting { prices: self.what_if.clone(), ..Setting::default() },
        }
    }

    /// A plan in a game is a legal build, so it is never the one-way figure.
    pub fn question(&self, mode: Mode) -> Question {
        Question { one_way: self.question.one_way && mode != Mode::Game, ..self.question.clone() }
    }
}
