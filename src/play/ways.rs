//! Where a train can get to in what is left of its turn.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Action;
use super::broken::Broken;
use super::turn::Turn;
use crate::game::Game;
use crate::grid::Point;

/// For each milepost within reach, the mileposts entered on the way there.
pub type Ways = FxHashMap<Point, Vec<Point>>;

/// A way that is being followed.
struct Trial {
    game: Game,
    path: Vec<Point>,
    fees: usize,
}

impl Turn {
    /// Each way has the fewest fees, and then the fewest mileposts. Fails if the train may not run at all.
    pub fn ways(&self, game: &Game) -> Result<Ways, Broken> {
        self.check_order(game, &Action::Move { path: Vec::new() })?;
        let (board, conditions) = (&self.board, self.conditions(game)?);
        self.train_post(&game.players[self.seat])?;
        let mut trials = VecDeque::from([Trial { game: game.clone(), path: Vec::new(), fees: 0 }]);
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(trial) = trials.pop_front() {
            let from = self.train_post(&trial.game.players[self.seat])?;
            for to in board.beside(from) {
                let mut game = trial.game.clone();
                let Ok(paid) = self.step(&mut game, &conditions, board.point(to)) else { continue };
                let fees = trial.fees + usize::from(paid.is_some());
                if seen.insert((from, to, fees)) {
                    let path = [&trial.path[..], &[board.point(to)]].concat();
                    found.push((fees, board.point(to), path.clone()));
                    trials.push_back(Trial { game, path, fees });
                }
            }
        }
        found.sort_by_key(|&(fees, ..)| fees);
        let mut ways = Ways::default();
        for (_, end, path) in found {
            ways.entry(end).or_insert(path);
        }
        Ok(ways)
    }
}
