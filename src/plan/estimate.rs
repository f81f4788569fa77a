//! The A* estimate: grid distance times the cheapest possible step.

use super::graph::{Graph, Way};
use crate::board::{Board, Prices};
use crate::grid::{Grid, Point};

/// Never above the true cost, because it is scaled down until no open step costs less than it promises.
#[derive(Clone, Debug)]
pub struct Estimate {
    grid: Grid,
    /// The cheapest step between neighbours, and what a diagonal adds to it.
    step: u64,
    diagonal: u64,
    /// A fraction, below 1 where a link is cheaper than the ground that it spans.
    scale: (u64, u64),
    /// The step that set the figure.
    cheapest: Option<[Point; 2]>,
}

impl Estimate {
    pub(super) fn new(board: &Board, prices: &Prices, graph: &Graph) -> Self {
        let grid = board.grid();
        let surcharge = board.diagonal_price().map_or(0, |id| prices.amount(id).0);
        let mut estimate = Self { grid, step: u64::MAX, diagonal: 0, scale: (1, 1), cheapest: None };
        let mut links = Vec::new();
        for from in graph.posts() {
            for way in graph.ways(from).iter().filter(|way| way.out != Way::CLOSED) {
                let (ends, cost) = ([board.point(from), board.point(way.to)], u64::from(way.out));
                let bare = cost.saturating_sub(if grid.is_diagonal(ends[0], ends[1]) { surcharge } else { 0 });
                if cost > 0 && board.features(from, way.to).is_some_and(|features| features.link.is_some()) {
                    links.push((ends, cost));
                } else if bare < estimate.step {
                    (estimate.step, estimate.cheapest) = (bare, Some(ends));
                }
            }
            if estimate.step == 0 {
                return estimate;
            }
        }
        if estimate.cheapest.is_none() {
            estimate.step = 0;
        }
        estimate.diagonal = surcharge.min(estimate.step);
        for (ends, cost) in links {
            let span = estimate.unscaled(ends[0], ends[1]);
            if u128::from(cost) * u128::from(estimate.scale.1) < u128::from(estimate.scale.0) * u128::from(span) {
                (estimate.scale, estimate.cheapest) = ((cost, span), Some(ends));
            }
        }
        estimate
    }

    fn unscaled(&self, a: Point, b: Point) -> u64 {
        let diagonals = a.x.abs_diff(b.x).min(a.y.abs_diff(b.y));
        self.step * u64::from(self.grid.distance(a, b)) + self.diagonal * u64::from(diagonals)
    }

    /// The least that any track between two points can cost.
    pub fn between(&self, a: Point, b: Point) -> u64 {
        match self.scale {
            (1, 1) => self.unscaled(a, b),
            (cost, span) => (u128::from(self.unscaled(a, b)) * u128::from(cost) / u128::from(span)) as u64,
        }
    }

    /// What the estimate charges for each milepost of distance.
    pub fn cheapest_step(&self) -> f64 {
        self.step as f64 * self.scale.0 as f64 / self.scale.1 as f64
    }

    /// The step on the board that is that cheap.
    pub fn cheapest_at(&self) -> Option<[Point; 2]> {
        self.cheapest
    }
}
