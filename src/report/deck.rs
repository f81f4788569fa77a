//! The demand deck.

use itertools::Itertools;

use super::cell::{Cell, row};
use super::contents::Report;
use super::table::{Table, Topic};
use crate::board::{Board, Card, Draft};
use crate::names;
use crate::words::{count, list};

/// For the reports that draw on the deck.
pub(super) fn faults(board: &Board) -> Option<String> {
    let (first, all) = (board.deck_faults().first()?, count(board.deck_faults().len(), "fault"));
    Some(names::printable(format!("The deck has {all}, and a demand that cannot be served is left out. See {first}")))
}

impl Report {
    /// A row for each demand. A card without any has a row too, so that it comes back.
    pub fn of_deck(draft: &Draft) -> Self {
        let mut rows = Vec::new();
        for (number, card) in (1_usize..).zip(&draft.cards) {
            let demands = card.iter().filter(|demand| !demand.is_blank());
            rows.extend(demands.map(|demand| row![number, &demand.load, &demand.to, demand.pays]));
            if card.iter().all(|demand| demand.is_blank()) {
                rows.push(row![number, Cell::Empty, Cell::Empty, Cell::Empty]);
            }
        }
        let title = format!("{}: {}", names::tidy(&draft.name), count(draft.cards.len(), "card"));
        Self::titled(title, vec![Table::of_rows(Topic::Deck, &["Card", "Load", "City", "Payoff"], rows)])
    }
}

/// "120 cards: 118 with 3 demands and 2 with 0 demands", in which a slip in a card's number shows.
pub fn deck_extent(cards: &[Card]) -> String {
    let sizes = cards.iter().map(|card| card.iter().filter(|demand| !demand.is_blank()).count()).counts();
    let kinds = sizes.into_iter().sorted().rev().map(|(size, cards)| format!("{cards} with {}", count(size, "demand")));
    if cards.is_empty() { "no cards".into() } else { format!("{}: {}", count(cards.len(), "card"), list(kinds, "and")) }
}
