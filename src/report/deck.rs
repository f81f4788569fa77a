//! The demand deck.

use crate::board::Board;
use crate::names;
use crate::words::count;

/// For the reports that draw on the deck.
pub(super) fn faults(board: &Board) -> Option<String> {
    let (first, all) = (board.deck_faults().first()?, count(board.deck_faults().len(), "fault"));
    Some(names::printable(format!("The deck has {all}, and a demand that cannot be served is left out. See {first}")))
}
