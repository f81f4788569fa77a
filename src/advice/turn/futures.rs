//! The cards that may come. A *future* is one order of the deck.

use super::situation::{Situation, Want};

/// No future draws more cards than this before its order repeats.
const DRAWS: usize = 24;

pub(super) struct Futures<'a> {
    /// For each draw, the card that each future gets. Within a draw, no card comes twice before all have come.
    cards: Vec<Vec<&'a [Want]>>,
}

impl<'a> Futures<'a> {
    /// They depend on the hand alone, so that advice does not waver from turn to turn. The board must have a deck.
    pub fn new(situation: &'a Situation) -> Self {
        let wants = situation.hand.iter().flatten();
        let seed = wants.map(|want| want.pays as u64 * (want.city as u64 + 1)).sum();
        let (mut rng, unseen) = (fastrand::Rng::with_seed(seed), situation.unseen_cards());
        let shuffled = |_| {
            let mut cards = unseen.clone();
            rng.shuffle(&mut cards);
            cards
        };
        Self { cards: (0..DRAWS).map(shuffled).collect() }
    }

    /// The cards of one future, in order and without end.
    pub fn draws(&self, future: usize) -> impl Iterator<Item = &'a [Want]> {
        // Each pass through the deck pairs its cards differently.
        let card = move |(draw, cards): (usize, &Vec<&'a [Want]>)| {
            let pass = future / cards.len();
            cards[(future + draw * pass) % cards.len()]
        };
        self.cards.iter().enumerate().cycle().map(card)
    }
}
