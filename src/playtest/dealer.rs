//! The deck during a game. A card is its index in the board's deck.

use crate::board::Board;

pub(super) struct Dealer {
    fresh: Vec<usize>,
    used: Vec<usize>,
    /// For each seat, in the order of the player's hand.
    hands: Vec<Vec<usize>>,
    /// Every card that has been dealt, as often as it has been.
    pub dealt: Vec<usize>,
    rng: fastrand::Rng,
}

impl Dealer {
    pub fn new(board: &Board, players: usize, seed: u64) -> Self {
        let (hands, rng) = (vec![Vec::new(); players], fastrand::Rng::with_seed(seed));
        Self { fresh: Vec::new(), used: playable_cards(board).collect(), hands, dealt: Vec::new(), rng }
    }

    /// `None` if every card is in some hand.
    pub fn deal_to(&mut self, seat: usize) -> Option<usize> {
        if self.fresh.is_empty() {
            std::mem::swap(&mut self.fresh, &mut self.used);
            self.rng.shuffle(&mut self.fresh);
        }
        let card = self.fresh.pop()?;
        self.hands[seat].push(card);
        self.dealt.push(card);
        Some(card)
    }

    /// Takes some places of a hand, and returns their cards. They are not shuffled in until [`Self::put_back`].
    pub fn take_from(&mut self, seat: usize, places: std::ops::Range<usize>) -> Vec<usize> {
        self.hands[seat].drain(places).collect()
    }

    pub fn put_back(&mut self, cards: &[usize]) {
        self.used.extend(cards);
    }
}

/// A card with nothing written on it only keeps the printed numbers in step.
pub(super) fn playable_cards(board: &Board) -> impl Iterator<Item = usize> {
    let cards = &board.draft().cards;
    (0..cards.len()).filter(|&card| cards[card].iter().any(|demand| !demand.is_blank()))
}
