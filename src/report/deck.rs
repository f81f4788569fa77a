//! What is said of a demand deck.

use itertools::Itertools;

use crate::board::{Board, Card};
use crate::names;
use crate::words::{count, list};

/// For the reports that draw on the deck.
pub(super) fn faults(board: &Board) -> Option<String> {
    let (first, all) = (board.deck_faults().first()?, count(board.deck_faults().len(), "fault"));
    Some(names::printable(format!("The deck has {all}, and a demand that cannot be served is left out. See {first}")))
}

/// "120 cards: 118 with 3 demands and 2 with 0 demands", in which a slip in a card's number shows.
pub fn deck_extent(cards: &[Card]) -> String {
    let sizes = cards.iter().map(|card| card.iter().filter(|demand| !demand.is_blank()).count()).counts();
    let kinds = sizes.into_iter().sorted().rev().map(|(size, cards)| format!("{cards} with {}", count(size, "demand")));
    if cards.is_empty() { "no cards".into() } else { format!("{}: {}", count(cards.len(), "card"), list(kinds, "and")) }
}

/// "changed 12 payoffs", between two versions of the same cards.
pub fn payoffs_changed(old: &[Card], new: &[Card]) -> String {
    let [old, new] = [old, new].map(|cards| cards.iter().flatten().filter(|demand| !demand.is_blank()));
    let pairs = old.zip(new);
    format!("changed {}", count(pairs.filter(|(old, new)| old.pays != new.pays).count(), "payoff"))
}
