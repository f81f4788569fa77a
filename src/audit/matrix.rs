//! The cost and length between every pair of cities.

use std::cmp::Reverse;

use itertools::Itertools;

use super::routes::RoutesFrom;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::Position;
use crate::workers::Workers;

const DETOURS_KEPT: usize = 25;

/// Indexed by the board's cities.
#[derive(Clone, Debug)]
pub struct Matrix(Vec<Vec<Option<(Money, usize)>>>);

impl Matrix {
    pub fn new(position: &Position, control: &Control) -> Result<Self, Stopped> {
        let count = position.board().cities().len();
        let row = |from, router: &mut _| {
            let routes = RoutesFrom::new(position, from, router);
            (0..count).map(|to| routes.length(to)).collect()
        };
        Workers::every_core().each(count, "Routes from city", control, row).map(Self)
    }

    pub fn cost(&self, from: usize, to: usize) -> Option<Money> {
        self.0[from][to].map(|(cost, _)| cost)
    }

    pub fn mileposts(&self, from: usize, to: usize) -> Option<usize> {
        self.0[from][to].map(|(_, mileposts)| mileposts)
    }

    /// The pairs whose cheapest line is furthest from their shortest, the furthest first.
    pub fn detours(&self, position: &Position, control: &Control) -> Result<Vec<Detour>, Stopped> {
        let (board, count) = (position.board(), self.0.len());
        let rank = |detour: &Detour| (Reverse(detour.mileposts - detour.shortest), detour.cities);
        let from_city = |from, (): &mut ()| {
            let counts = position.graph().count_steps(board.area(from));
            let detour = |to| {
                let shortest = board.area(to).iter().filter_map(|&post| counts.steps_to(post)).min()?;
                let (cost, mileposts) = self.0[from][to]?;
                (mileposts > shortest).then_some(Detour { cities: [from, to], cost, mileposts, shortest })
            };
            (from + 1..count).filter_map(detour).k_smallest_by_key(DETOURS_KEPT, rank).collect_vec()
        };
        let worst =
            Workers::every_core().each(count, "Shortest ways from city", control, from_city)?.into_iter().flatten();
        Ok(worst.k_smallest_by_key(DETOURS_KEPT, rank).collect())
    }
}

/// The cheapest line between two cities, where it is not the shortest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detour {
    pub cities: [usize; 2],
    pub cost: Money,
    pub mileposts: usize,
    pub shortest: usize,
}
