//! What it costs to build for a demand, and the rule that turns that cost into a payoff.

use super::matrix::Matrix;
use crate::board::CitySize;
use crate::money::Money;
use crate::plan::Position;

/// The cheapest line that brings a load to a city.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haul {
    /// An index into the board's cities.
    pub supplier: usize,
    /// Drawn one way, from the supplier.
    pub cost: Money,
    /// The cost with 1 for entering a major city. Players draw out of one, and seldom pay its price.
    pub usual_cost: Money,
}

impl Haul {
    /// From the cheapest of some suppliers. `None` if no track can join any of them to the city.
    pub fn cheapest(position: &Position, matrix: &Matrix, suppliers: &[usize], to: usize) -> Option<Self> {
        let (cost, supplier) = suppliers.iter().filter_map(|&from| Some((matrix.cost(from, to)?, from))).min()?;
        let board = position.board();
        let entry = position.prices().amount(board.terrain(board.area(to)[0]));
        let is_major = board.cities()[to].size == CitySize::Major;
        let spared = if is_major { entry.saturating_sub(Money(1)) } else { Money::ZERO };
        Some(Self { supplier, cost, usual_cost: cost.saturating_sub(spared) })
    }
}

/// What a deck pays for each million that a haul usually costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub f64);

impl Rate {
    /// That of the Eurorails deck.
    pub const PUBLISHED: Self = Self(0.74);

    /// The most that can be asked for.
    pub const MOST_PER_CENT: u32 = 1000;

    pub fn of_per_cent(per_cent: u32) -> Self {
        Self(f64::from(per_cent) / 100.0)
    }

    pub fn per_cent(self) -> u32 {
        (100.0 * self.0).round() as u32
    }

    /// The fair payoff.
    pub fn payoff(self, haul: Haul) -> Money {
        Money((self.0 * haul.usual_cost.0 as f64).round() as u64).clamp(Money(1), Money::MAX_PRICE)
    }
}
