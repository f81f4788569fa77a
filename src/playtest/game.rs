//! One game from the deal to the win. Every move goes through the rules in `play`.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

use super::dealer::Dealer;
use crate::advice::{AdviceError, Effort, advise_turn};
use crate::board::{Board, Source};
use crate::control::{Control, Stopped};
use crate::game::{Game, HAND_SIZE};
use crate::plan::{Position, Setting, SettingError};
use crate::play::{self, Action, Broken, Effect, Turn, ends_in_delivery};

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
    /// The index in the board's deck of each card that was dealt.
    pub dealt: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct PlayedTurn {
    pub round: u32,
    pub seat: usize,
    pub actions: Vec<PlayedAction>,
    /// The turn of the win, from 1 for this one, if the player asked for advice in it.
    pub winning_turn: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct PlayedAction {
    pub action: Action,
    pub effect: Effect,
    /// The cards that left the hand, as indices into the board's deck.
    pub cards: Vec<usize>,
}

/// Who plays, and for how long at most.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Plays until someone wins, or the rounds run out. The same `seed` gives the same game.
pub fn play_game(board: &Arc<Board>, setup: Match, seed: u64, control: &Control) -> Result<Played, PlayError> {
    play_watched(board, setup, seed, control, |_, _| {})
}

/// As [`play_game`]. After each round, `watch` sees the game and that round's turns.
pub(super) fn play_watched(
    board: &Arc<Board>,
    setup: Match,
    seed: u64,
    control: &Control,
    mut watch: impl FnMut(&Game, &[PlayedTurn]),
) -> Result<Played, PlayError> {
    let mut table = GameTable::new(board, setup, seed, control);
    let (mut turns, mut rounds, mut winner) = (Vec::new(), 0, None);
    while winner.is_none() && rounds < setup.most_rounds {
        control.wanted()?;
        rounds += 1;
        table.game.round = Some(rounds);
        let mut seats = (0..table.game.players.len()).collect_vec();
        if rounds == 2 && board.rules().opening_turns() >= 2 {
            seats.reverse();
        }
        for &seat in &seats {
            turns.push(table.take_turn(rounds, seat)?);
        }
        watch(&table.game, &turns[turns.len() - seats.len()..]);
        winner = table.winner()?;
    }
    Ok(Played { game: table.game, rounds, winner, turns, dealt: table.dealer.dealt })
}

/// A game under way.
struct GameTable<'a> {
    board: &'a Arc<Board>,
    effort: Effort,
    control: &'a Control,
    game: Game,
    dealer: Dealer,
    /// For each seat, the turns that have been advised and not yet played.
    turns_ahead: Vec<VecDeque<Vec<Action>>>,
}

impl<'a> GameTable<'a> {
    fn new(board: &'a Arc<Board>, setup: Match, seed: u64, control: &'a Control) -> Self {
        let game = Game::new(&Source::default(), setup.players);
        let players = game.players.len();
        let (dealer, turns_ahead) = (Dealer::new(board, players, seed), vec![VecDeque::new(); players]);
        let mut table = Self { board, effort: setup.effort, control, game, dealer, turns_ahead };
        for seat in 0..players {
            table.game.players[seat].cash = Some(board.rules().start_cash());
            table.deal(seat, HAND_SIZE);
        }
        table
    }

    fn deal(&mut self, seat: usize, count: usize) {
        let cards = (0..count).filter_map(|_| self.dealer.deal_to(seat));
        self.game.players[seat].hand.extend(cards.map(|card| self.board.draft().cards[card].clone()));
    }

    fn position(&self, seat: usize) -> Result<Position, SettingError> {
        Position::new(self.board.clone(), Setting::of_player(self.game.clone().into(), seat))
    }

    /// The richest of those who qualify. A tie goes to the first seat.
    fn winner(&self) -> Result<Option<usize>, SettingError> {
        let cash = |seat: usize| self.game.players[seat].cash;
        for seat in (0..self.game.players.len()).sorted_by_key(|&seat| std::cmp::Reverse(cash(seat))) {
            if cash(seat) >= Some(self.board.rules().cash_to_win()) && play::has_won(&self.position(seat)?) {
                return Ok(Some(seat));
            }
        }
        Ok(None)
    }

    /// As a person would, a player keeps to the advised run until a new card comes or a rival gets in the way.
    fn take_turn(&mut self, round: u32, seat: usize) -> Result<PlayedTurn, PlayError> {
        let mut turn = Turn::new(self.board.clone(), seat);
        let mut played = PlayedTurn { round, seat, actions: Vec::new(), winning_turn: None };
        let mut is_over = false;
        if let Some(actions) = self.turn_in_hand(seat) {
            is_over = self.carry_out(&mut turn, actions, &mut played).unwrap_or(false);
        }
        for _ in 0..MAX_DELIVERIES_IN_A_TURN {
            if is_over {
                break;
            }
            let advice = advise_turn(&self.position(seat)?, self.effort, self.control)?;
            played.winning_turn = played.winning_turn.or(advice.winning_turn);
            self.turns_ahead[seat] = advice.later_turns.into();
            is_over = self.carry_out(&mut turn, advice.actions, &mut played)?;
        }
        turn.end(&mut self.game);
        Ok(played)
    }

    /// The next of the turns that were advised, unless a rival has taken some of their track.
    fn turn_in_hand(&mut self, seat: usize) -> Option<Vec<Action>> {
        let mut sections = self.turns_ahead[seat].iter().flatten().flat_map(Action::sections);
        let is_open = sections.all(|section| self.game.owner(section.edge()).is_none());
        self.turns_ahead[seat].pop_front().filter(|_| is_open)
    }

    /// Returns whether the turn is over. After a delivery it is not, since the new card changes the advice.
    fn carry_out(&mut self, turn: &mut Turn, actions: Vec<Action>, played: &mut PlayedTurn) -> Result<bool, Broken> {
        let is_over = !ends_in_delivery(&actions);
        for action in actions {
            let effect = turn.apply(&mut self.game, &action)?;
            let first_place = if let Action::Deliver { card, .. } = action { card - 1 } else { 0 };
            let cards = self.dealer.take_from(played.seat, first_place..first_place + effect.cards.len());
            self.deal(played.seat, cards.len());
            self.dealer.put_back(&cards);
            played.actions.push(PlayedAction { action, effect, cards });
        }
        Ok(is_over)
    }
}
