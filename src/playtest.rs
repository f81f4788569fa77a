//! Whole games, in which every player follows the advice.

use std::sync::Arc;

use itertools::Itertools;

use crate::advice::{AdviceError, Effort, advise_turn};
use crate::board::{Board, Card, Source};
use crate::control::Control;
use crate::game::{Game, HAND_SIZE};
use crate::money::Money;
use crate::plan::{Position, Setting, SettingError};
use crate::play::{self, Action, Broken, Turn};

/// With cards that want a load where it is supplied, a turn need never end.
const MAX_DELIVERIES_IN_A_TURN: usize = 20;

#[derive(Clone, Debug)]
pub struct Played {
    /// As it ended.
    pub game: Game,
    pub rounds: u32,
    pub winner: Option<usize>,
    /// Every turn, in order.
    pub turns: Vec<PlayedTurn>,
}

#[derive(Clone, Debug)]
pub struct PlayedTurn {
    pub seat: usize,
    pub actions: Vec<Action>,
    /// The player's cash at its end.
    pub cash: Money,
    /// The turn of the win, as the advice estimated it at the turn's start.
    pub winning_turn: Option<f64>,
}

/// Who plays, and for how long at most.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub players: usize,
    pub effort: Effort,
    pub most_rounds: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Advice(#[from] AdviceError),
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

/// Plays until someone wins, or the rounds run out. The same `seed` gives the same game.
pub fn play_game(board: &Arc<Board>, setup: Match, seed: u64) -> Result<Played, PlayError> {
    let cards = board.draft().cards.iter().filter(|card| !card.is_empty()).cloned().collect();
    let mut deck = Deck { fresh: Vec::new(), used: cards, rng: fastrand::Rng::with_seed(seed) };
    let mut game = Game::new(&Source::default(), setup.players);
    for player in &mut game.players {
        player.cash = Some(board.rules().start_cash());
        player.hand = (0..HAND_SIZE).filter_map(|_| deck.draw()).collect();
    }
    let mut played = Played { game, rounds: 0, winner: None, turns: Vec::new() };
    while played.winner.is_none() && played.rounds < setup.most_rounds {
        played.rounds += 1;
        played.game.round = Some(played.rounds);
        let mut seats = (0..played.game.players.len()).collect_vec();
        if played.rounds == 2 && board.rules().opening_turns() >= 2 {
            seats.reverse();
        }
        let mut qualified = Vec::new();
        for &seat in &seats {
            played.take_turn(board, seat, setup.effort, &mut deck)?;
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
    fn take_turn(&mut self, board: &Arc<Board>, seat: usize, effort: Effort, deck: &mut Deck) -> Result<(), PlayError> {
        let (mut turn, mut actions, mut winning_turn) = (Turn::new(board.clone(), seat), Vec::new(), None);
        for _ in 0..MAX_DELIVERIES_IN_A_TURN {
            let advice = advise_turn(&self.position(board, seat)?, effort, &Control::default())?;
            winning_turn = winning_turn.or(advice.winning_turn);
            for action in &advice.actions {
                let spent = turn.apply(&mut self.game, action)?.cards;
                self.game.players[seat].hand.extend(spent.iter().filter_map(|_| deck.draw()));
                deck.used.extend(spent);
            }
            let has_delivered = matches!(advice.actions.last(), Some(Action::Deliver { .. }));
            actions.extend(advice.actions);
            if !has_delivered {
                break;
            }
        }
        turn.end(&mut self.game);
        let cash = self.game.players[seat].cash.unwrap_or_default();
        self.turns.push(PlayedTurn { seat, actions, cash, winning_turn });
        Ok(())
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.turns.iter().flat_map(|turn| &turn.actions)
    }

    pub fn deliveries(&self) -> usize {
        self.actions().filter(|action| matches!(action, Action::Deliver { .. })).count()
    }
}
