//! Payoff against build cost, for every demand in the deck.

use itertools::Itertools;

use super::matrix::Matrix;
use crate::board::{Board, Demand};
use crate::money::Money;

/// In standard deviations from the line.
const OUTLYING: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Deck {
    /// The furthest from fair first. Demands that cannot be served are `check`'s business.
    pub payoffs: Vec<Payoff>,
    /// The least-squares line through them.
    pub base: f64,
    pub slope: f64,
    spread: f64,
}

#[derive(Clone, Debug)]
pub struct Payoff {
    /// From 1.
    pub card: usize,
    pub demand: Demand,
    /// The cheapest to build from.
    pub supplier: String,
    pub cost: Money,
}

impl Deck {
    pub fn new(board: &Board, matrix: &Matrix) -> Self {
        let cards = board.draft().cards.iter().enumerate();
        let demands = cards.flat_map(|(card, demands)| demands.iter().map(move |demand| (card + 1, demand)));
        let payoff = |(card, demand): (usize, &Demand)| {
            let to = board.city_names().whole(&demand.to).ok()?;
            let (cost, from) =
                board.suppliers(&demand.load).filter_map(|from| Some((matrix.cost(from, to)?, from))).min()?;
            Some(Payoff { card, demand: demand.clone(), supplier: board.cities()[from].name.clone(), cost })
        };
        let payoffs = demands.filter_map(payoff).collect_vec();
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            let values = payoffs.iter().map(|payoff| of(payoff.cost.0 as f64, payoff.demand.pays.0 as f64));
            values.sum::<f64>() / payoffs.len().max(1) as f64
        };
        let (mean_cost, mean_pay) = (mean(&|cost, _| cost), mean(&|_, pay| pay));
        let variance = mean(&|cost, _| (cost - mean_cost).powi(2));
        let slope = mean(&|cost, pay| (cost - mean_cost) * (pay - mean_pay)) / variance.max(f64::EPSILON);
        let base = mean_pay - slope * mean_cost;
        let spread = mean(&|cost, pay| (pay - base - slope * cost).powi(2)).sqrt();
        let line = Self { payoffs: Vec::new(), base, slope, spread };
        Self { payoffs: payoffs.into_iter().sorted_by_key(|payoff| -line.excess(payoff).abs()).collect(), ..line }
    }

    pub fn fair(&self, payoff: &Payoff) -> Money {
        Money((self.base + self.slope * payoff.cost.0 as f64).round() as u64)
    }

    /// How much more than is fair it pays.
    pub fn excess(&self, payoff: &Payoff) -> i64 {
        payoff.demand.pays.minus(self.fair(payoff))
    }

    pub fn is_outlier(&self, payoff: &Payoff) -> bool {
        self.excess(payoff).abs() as f64 > (OUTLYING * self.spread).max(1.0)
    }
}
