//! The account of a run as it goes.

use super::judgement::{NETWORK_CREDIT, NEW_CARD_IN_PAYOFFS, TRUST_PER_DELIVERY};
use super::network::Network;
use super::situation::Situation;

/// What things are worth, in money.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub turn: f64,
    /// The usual payoff.
    pub payoff: f64,
    /// The share of new track's cost that later runs do not give back.
    pub track: f64,
    /// For each unit of the fees that are paid to rivals.
    pub fee: f64,
}

/// A run so far.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub cash: f64,
    pub turns: f64,
    /// What the winning network still lacks.
    pub network: f64,
    /// What it has earned, less what as many turns usually earn.
    pub gain: f64,
    /// What the rest of the run counts for.
    trust: f64,
}

impl Tally {
    pub fn new(situation: &Situation, network: Option<&Network>) -> Self {
        let network = network.map_or(0.0, |network| network.cost as f64);
        Self { cash: situation.cash as f64, turns: 0.0, network, gain: 0.0, trust: 1.0 }
    }

    /// Goes on to the time `turns`, paying for `track` and `fees`. The track saves up to `network_saving`.
    #[inline]
    pub fn travel(&mut self, worth: &Worth, turns: f64, track: f64, fees: f64, network_saving: f64) {
        let saved = network_saving.min(track).min(self.network);
        let burden = worth.track * (track - NETWORK_CREDIT * saved) + worth.fee * fees;
        self.cash -= track + fees;
        self.network -= saved;
        self.gain -= self.trust * (burden + worth.turn * (turns - self.turns));
        self.turns = turns;
    }

    pub fn wait(&mut self, worth: &Worth, turns: f64) {
        self.travel(worth, self.turns + turns, 0.0, 0.0, 0.0);
    }

    #[inline]
    pub fn deliver(&mut self, worth: &Worth, pays: i64) {
        self.cash += pays as f64;
        self.gain += self.trust * (pays as f64 + NEW_CARD_IN_PAYOFFS * worth.payoff);
        self.trust *= TRUST_PER_DELIVERY;
    }

    /// Once the next card is known, what is planned next counts in full again.
    pub fn with_new_card(self) -> Self {
        Self { trust: 1.0, ..self }
    }
}
