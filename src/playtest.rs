//! Whole games, in which every player follows the advice.

use std::sync::Arc;

use itertools::Itertools;

use crate::advice::{TurnError, advise_turn};
use crate::board::{Board, Card, Source};
use crate::control::Control;
use crate::game::Game;
use crate::plan::{Position, Setting, SettingError};
use crate::play::{self, Action, Broken, Turn};

const HAND_SIZE: usize = 3;

#[derive(Clone, Debug)]
pub struct Played {
    /// As it ended.
    pub game: Game,
    pub rounds: u32,
    pub winner: Option<usize>,
    pub deliveries: usize,
    pub discards: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Advice(#[from] TurnError),
    #[error("the advice broke a rule: {0}")]
    Broken(#[from] Broken),
}

/// The cards that are in no hand.
struct Deck {
    fresh: Vec<Card>,
    used: Vec<Card>,
    rng: fastrand::Rng,
}

impl Deck {
    fn draw(&mut self) -> Option<Card> {
        if self.fresh.is_empty() {
            std::mem::swap(&mut self.fresh, &mut self.used);
            self.rng.shuffle(&mut self.fresh);
        }
        self.fresh.pop()
    }
}

/// Plays until someone wins, or for `most_rounds`. The same `seed` gives the same game.
pub fn play_game(board: &Arc<Board>, players: usize, seed: u64, most_rounds: u32) -> Result<Played, PlayError> {
    let mut deck = Deck { fresh: Vec::new(), used: board.draft().cards.clone(), rng: fastrand::Rng::with_seed(seed) };
    let mut game = Game::new(&Source::default(), players);
    for player in &mut game.players {
        player.cash = Some(board.rules().start_cash());
        player.hand = (0..HAND_SIZE).filter_map(|_| deck.draw()).collect();
    }
    let mut played = Played { game, rounds: 0, winner: None, deliveries: 0, discards: 0 };
    while played.winner.is_none() && played.rounds < most_rounds {
        played.rounds += 1;
        played.game.round = Some(played.rounds);
        let mut seats = (0..played.game.players.len()).collect_vec();
        if played.rounds == 2 && board.rules().opening_turns() >= 2 {
            seats.reverse();
        }
        let mut qualified = Vec::new();
        for &seat in &seats {
            played.take_turn(board, seat, &mut deck)?;
        }
        for seat in seats {
            let is_rich = played.game.players[seat].cash >= Some(board.rules().cash_to_win());
            if is_rich && play::has_won(&played.position(board, seat)?) {
                qualified.push(seat);
            }
        }
        played.winner = qualified.into_iter().max_by_key(|&seat| played.game.players[seat].cash);
    }
    Ok(played)
}

impl Played {
    fn position(&self, board: &Arc<Board>, seat: usize) -> Result<Position, SettingError> {
        Position::new(board.clone(), Setting::of_player(self.game.clone().into(), seat))
    }

    /// Asks again after each delivery, since the new card changes the advice.
    fn take_turn(&mut self, board: &Arc<Board>, seat: usize, deck: &mut Deck) -> Result<(), PlayError> {
        let mut turn = Turn::new(board.clone(), seat);
        loop {
            let actions = advise_turn(&self.position(board, seat)?, &Control::default())?.actions;
            for action in &actions {
                let spent = turn.apply(&mut self.game, action)?;
                self.game.players[seat].hand.extend(spent.iter().filter_map(|_| deck.draw()));
                deck.used.extend(spent);
            }
            match actions.last() {
                Some(Action::Deliver { .. }) => self.deliveries += 1,
                last => {
                    self.discards += usize::from(last == Some(&Action::Discard));
                    turn.end(&mut self.game);
                    return Ok(());
                }
            }
        }
    }
}
