//! Payoff against build cost, for every demand in the deck.

use itertools::Itertools;

use super::haul::{Haul, Rate};
use super::matrix::Matrix;
use crate::board::Demand;
use crate::money::Money;
use crate::plan::Position;

/// An outlier is further than this share from its fair payoff, and by more than rounding explains.
pub const OUTLYING_PER_CENT: f64 = 15.0;
const ROUNDING: u64 = 1;

#[derive(Clone, Debug)]
pub struct Deck {
    /// The furthest from fair, in proportion, first. Demands that cannot be served are `check`'s business.
    pub payoffs: Vec<Payoff>,
    /// That of its middling demand, which outliers cannot move.
    pub rate: Rate,
}

#[derive(Clone, Debug)]
pub struct Payoff {
    /// From 1.
    pub card: usize,
    /// Its index on the card.
    pub place: usize,
    pub demand: Demand,
    pub haul: Haul,
}

impl Deck {
    pub fn new(position: &Position, matrix: &Matrix) -> Self {
        let (board, mut payoffs) = (position.board(), Vec::new());
        for (card, demands) in (1..).zip(&board.draft().cards) {
            for (place, demand) in demands.iter().enumerate() {
                let (to, suppliers) = (board.city_names().whole(&demand.to), board.suppliers(&demand.load));
                let haul = to.ok().and_then(|to| Haul::cheapest(position, matrix, &suppliers.collect_vec(), to));
                payoffs.extend(haul.map(|haul| Payoff { card, place, demand: demand.clone(), haul }));
            }
        }
        let rated = Self { payoffs: Vec::new(), rate: median_rate(&payoffs) };
        let distance = |payoff: &Payoff| (rated.is_outlier(payoff), rated.excess_per_cent(payoff).abs());
        payoffs.sort_by(|a, b| distance(b).partial_cmp(&distance(a)).unwrap_or(std::cmp::Ordering::Equal));
        Self { payoffs, ..rated }
    }

    pub fn fair(&self, payoff: &Payoff) -> Money {
        self.rate.payoff(payoff.haul)
    }

    /// How much more than is fair it pays.
    pub fn excess(&self, payoff: &Payoff) -> i64 {
        payoff.demand.pays.minus(self.fair(payoff))
    }

    pub fn excess_per_cent(&self, payoff: &Payoff) -> f64 {
        100.0 * self.excess(payoff) as f64 / self.fair(payoff).0 as f64
    }

    pub fn is_outlier(&self, payoff: &Payoff) -> bool {
        self.excess(payoff).unsigned_abs() > ROUNDING && self.excess_per_cent(payoff).abs() > OUTLYING_PER_CENT
    }

    /// How far a payoff is from fair, on average.
    pub fn mean_error(&self) -> f64 {
        let errors = self.payoffs.iter().map(|payoff| self.excess(payoff).abs());
        errors.sum::<i64>() as f64 / self.payoffs.len().max(1) as f64
    }
}

/// To a whole per cent. A payoff of 0 has not been filled in, and a deck with no others gets the published rate.
fn median_rate(payoffs: &[Payoff]) -> Rate {
    let priced = payoffs.iter().filter(|payoff| payoff.demand.pays.min(payoff.haul.usual_cost) > Money::ZERO);
    let rates =
        priced.clone().map(|payoff| Rate(payoff.demand.pays.0 as f64 / payoff.haul.usual_cost.0 as f64).per_cent());
    let rates = rates.sorted().collect_vec();
    let Some(&median) = rates.get(rates.len() / 2) else { return Rate::PUBLISHED };
    // Payoffs are rounded, and so the median may be a little off the rate that they were made with.
    let near =
        (median.saturating_sub(5)..=median.saturating_add(5)).sorted_by_key(|per_cent| per_cent.abs_diff(median));
    let error = |rate: &Rate| {
        priced
            .clone()
            .map(|payoff| payoff.demand.pays.0.abs_diff(rate.payoff(payoff.haul).0))
            .fold(0, u64::saturating_add)
    };
    near.map(Rate::of_per_cent).min_by_key(error).unwrap_or(Rate::PUBLISHED)
}
