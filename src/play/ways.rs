//! Where a train can get to in what is left of its turn.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Action;
use super::broken::Broken;
use super::turn::Turn;
use crate::game::Game;
use crate::grid::Point;

/// For each milepost within reach, the way there.
pub type Ways = FxHashMap<Point, Way>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Way {
    /// The mileposts entered.
    pub path: Vec<Point>,
    /// How many rivals are paid.
    pub fees: usize,
}

impl Turn {
    /// Each way has the fewest fees, and then the fewest mileposts. Fails if the train may not run at all.
    pub fn ways(&self, game: &Game) -> Result<Ways, Broken> {
        self.check_order(game, &Action::Move { path: Vec::new() })?;
        let (board, conditions) = (&self.board, self.conditions(game)?);
        self.train_post(&game.players[self.seat])?;
        let mut trials = VecDeque::from([(game.clone(), Way::default())]);
        let (mut seen, mut ways) = (FxHashSet::default(), Ways::default());
        while let Some((game, so_far)) = trials.pop_front() {
            let from = self.train_post(&game.players[self.seat])?;
            for to in board.beside(from) {
                let (mut game, end) = (game.clone(), board.point(to));
                let Ok(paid) = self.step(&mut game, &conditions, end) else { continue };
                let way =
                    Way { path: [&so_far.path[..], &[end]].concat(), fees: so_far.fees + usize::from(paid.is_some()) };
                // Shorter ways are tried first.
                if ways.get(&end).is_none_or(|best| way.fees < best.fees) {
                    ways.insert(end, way.clone());
                }
                if seen.insert((from, to, way.fees)) {
                    trials.push_back((game, way));
                }
            }
        }
        Ok(ways)
    }
}
