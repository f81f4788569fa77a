//! From turn to turn at a table, where only some players' turns are played here.

use super::standing::opening_turns_left;
use crate::board::Board;
use crate::game::Game;

/// The round that a player is in, from 1. A game that does not count them is in its first, or just past the opening.
pub fn round(board: &Board, game: &Game, seat: usize) -> u32 {
    match game.round {
        Some(round) => round.saturating_add(game.players[seat].has_played.into()),
        None => board.rules().opening_turns().saturating_add(1) - opening_turns_left(board, game, seat),
    }
}

/// Makes it the player's turn. If they have had theirs, the round is over.
pub fn give_turn(board: &Board, game: &mut Game, seat: usize) {
    if game.round.is_none() {
        game.round = Some(round(board, game, seat));
    } else if game.players[seat].has_played {
        start_next_round(game);
    }
}

/// Once a player's turn has ended. The round is over when all who hold cards have had theirs.
pub fn pass_turn(game: &mut Game, seat: usize) {
    game.players[seat].has_played = true;
    if game.players.iter().all(|player| player.has_played || player.hand.is_empty()) {
        start_next_round(game);
    }
}

fn start_next_round(game: &mut Game) {
    game.round = game.round.map(|round| round.saturating_add(1));
    game.events.iter_mut().for_each(|event| event.turns -= 1);
    game.events.retain(|event| event.turns > 0);
    for player in &mut game.players {
        (player.has_played, player.turn) = (false, None);
    }
}
