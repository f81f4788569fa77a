//! How a player stands: their train, the round, the loads that are left, and the win.

use itertools::Itertools;

use super::pace::Pace;
use crate::board::{Board, PostId, TrainKind};
use crate::game::{Game, Player};
use crate::names;
use crate::plan::Position;

pub fn pace_of(player: &Player, train: &TrainKind) -> Pace {
    match &player.turn {
        Some(turn) => Pace { speed: train.speed, moved: turn.moved, half_rate: turn.half_rate },
        None => Pace::fresh(train.speed),
    }
}

/// The turns for building only that the player still has, this one included.
pub fn opening_turns_left(board: &Board, game: &Game, seat: usize) -> u32 {
    let (opening, player) = (board.rules().opening_turns(), &game.players[seat]);
    match game.round {
        Some(round) => opening.saturating_sub(round.saturating_sub(1) + u32::from(player.has_played)),
        None if player.track.is_empty() && player.train.at.is_none() => opening,
        None => 0,
    }
}

/// How many of a load are on no train, if the board limits it.
pub fn chips_left(board: &Board, game: &Game, load: &str) -> Option<u32> {
    let chips = board.draft().chips_of(load)?;
    let aboard = game.players.iter().flat_map(|player| &player.aboard).filter(|other| is_same_load(other, load));
    Some(chips.saturating_sub(aboard.count() as u32))
}

pub fn is_same_load(a: &str, b: &str) -> bool {
    if names::is_plain(a) && names::is_plain(b) { a.eq_ignore_ascii_case(b) } else { names::fold(a) == names::fold(b) }
}

pub fn may_turn_round(board: &Board, post: PostId) -> bool {
    board.city_index(post).is_some() || board.ferry_at(post).is_some()
}

/// Whether a train is of the level that the ferry between two ports needs.
pub fn may_cross(board: &Board, train: &TrainKind, [a, b]: [PostId; 2]) -> bool {
    let needs_level = board.link_between(a, b).and_then(|ferry| ferry.needs_level);
    train.level >= needs_level.unwrap_or(0)
}

/// The seats that have built to either port of a ferry.
pub fn ferry_owners(board: &Board, game: &Game, ports: [PostId; 2]) -> Vec<usize> {
    let has_built = |player: &Player| {
        player.track.iter().any(|section| ports.iter().any(|&port| section.touches(board.point(port))))
    };
    game.players.iter().positions(has_built).collect()
}

/// Whether the position's player would win by ending their turn now.
pub fn has_won(position: &Position) -> bool {
    let rules = position.board().rules();
    let has_cash = position.player().and_then(|player| player.cash).is_some_and(|cash| cash >= rules.cash_to_win());
    has_cash && majors_joined(position) >= rules.majors_to_win.unwrap_or(0) as usize
}

/// The most major cities that one piece of the player's track joins.
pub fn majors_joined(position: &Position) -> usize {
    let board = position.board();
    let joined_to = |city| {
        let piece = position.piece(board.area(city));
        piece.into_iter().filter_map(|post| board.major_at(post)).unique().count()
    };
    board.majors().map(joined_to).max().unwrap_or(0)
}
