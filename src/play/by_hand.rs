//! What a line costs that was drawn on the table, and not planned.

use std::sync::Arc;

use itertools::Itertools;

use super::build::PricedSection;
use crate::board::{Board, PriceError};
use crate::game::{Game, section_fault};
use crate::grid::{Drawn, Edge, Point};
use crate::plan::Pricer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HandDrawn {
    /// The sections that are new.
    pub sections: Vec<PricedSection>,
    pub passed_over: Vec<PassedOver>,
}

/// A step of a line that cannot become the player's track.
#[derive(Clone, Debug, PartialEq)]
pub enum PassedOver {
    /// The seat that has it already.
    Taken(Edge, usize),
    Impossible(Edge, String),
}

/// Whether a line that was entered from `first` to `last` was drawn from `last`: because only that end is reached, or
/// because it is in a major city, which nobody pays to enter while the turn may still draw out of one.
pub fn is_drawn_backwards(board: &Board, game: &Game, seat: usize, [first, last]: [Point; 2]) -> bool {
    let is_start = |post| {
        let is_on_track = game.players[seat].track.iter().any(|section| section.touches(board.point(post)));
        is_on_track || board.major_at(post).is_some() && board.rules().starts_per_turn().is_some()
    };
    let is_reached = |at| {
        board.post(at).is_some_and(|post| {
            is_start(post) || board.beside(post).any(|other| board.needs_no_track(post, other) && is_start(other))
        })
    };
    let is_in_major = |at| board.post(at).and_then(|post| board.major_at(post)).is_some();
    let starts_used = game.players[seat].turn.as_ref().map_or(0, |turn| turn.starts);
    let may_leave_major = board.rules().starts_per_turn().is_some_and(|most| starts_used < most);
    is_reached(last) && (!is_reached(first) || may_leave_major && is_in_major(last) && !is_in_major(first))
}

/// Prices a line at the player's own prices. It records what is on the table, and so passes over only those steps
/// that cannot exist or that someone has already.
pub fn price_line(board: &Arc<Board>, game: &Game, seat: usize, line: &[Point]) -> Result<HandDrawn, PriceError> {
    let pricer = Pricer::on_empty_board(board.clone(), board.prices_with(&game.players[seat].prices)?);
    let mut line = line.to_vec();
    if let [first, .., last] = line[..]
        && is_drawn_backwards(board, game, seat, [first, last])
    {
        line.reverse();
    }
    let mut drawn = HandDrawn::default();
    for &[from, to] in line.array_windows().unique_by(|&&[from, to]| Edge::new(from, to)) {
        let edge = Edge::new(from, to);
        let posts = board.post(from).zip(board.post(to));
        match (game.owner(edge), section_fault(board, edge), posts) {
            (_, _, Some((from, to))) if board.needs_no_track(from, to) => {}
            (Some(owner), ..) if owner == seat => {}
            (Some(owner), ..) => drawn.passed_over.push(PassedOver::Taken(edge, owner)),
            (None, None, Some((from, to))) => {
                let cost = pricer.price(from, to, board.features(from, to), false).total();
                drawn
                    .sections
                    .push(PricedSection { drawn: Drawn { from: board.point(from), to: board.point(to) }, cost });
            }
            (None, fault, _) => drawn.passed_over.push(PassedOver::Impossible(edge, fault.unwrap_or_default())),
        }
    }
    Ok(drawn)
}
