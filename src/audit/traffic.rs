//! Where the cheapest routes between cities run, and where they never do.

use std::cmp::Reverse;
use std::sync::Mutex;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::routes::RoutesFrom;
use crate::board::Board;
use crate::control::{Control, Stopped};
use crate::grid::Edge;
use crate::money::Money;
use crate::plan::{Position, Router};
use crate::workers::Workers;

const CORRIDORS_SHOWN: usize = 15;
/// In mileposts; nearer steps are taken to be one corridor.
const CORRIDOR_SPACING: u32 = 6;

#[derive(Clone, Debug)]
pub struct Traffic {
    /// How many routes take each step, the busiest first.
    pub steps: Vec<(Edge, usize)>,
    pub routes: usize,
}

/// A ferry or a tunnel that no cheapest route takes.
#[derive(Clone, Copy, Debug)]
pub struct UnusedLink {
    /// An index into the board's links.
    pub link: usize,
    pub price: Money,
    /// The highest price at which some route would take it.
    pub used_at: Option<Money>,
}

impl Traffic {
    pub fn new(position: &Position, control: &Control) -> Result<Self, Stopped> {
        let (board, count) = (position.board(), position.board().cities().len());
        let uses = Mutex::new(FxHashMap::<_, usize>::default());
        Workers::every_core().each(count, "Routes from city", control, |from, router| {
            let routes = RoutesFrom::new(position, from, router);
            let lines = (0..count).map(|to| routes.line(to)).collect_vec();
            if let Ok(mut uses) = uses.lock() {
                for (&a, &b) in lines.iter().flat_map(|line| line.iter().tuple_windows()) {
                    *uses.entry([a.min(b), a.max(b)]).or_default() += 1;
                }
            }
        })?;
        let steps = uses.into_inner().unwrap_or_default().into_iter().map(|([a, b], uses)| (board.edge(a, b), uses));
        let steps = steps.sorted_by_key(|&(edge, uses)| (Reverse(uses), edge)).collect();
        Ok(Self { steps, routes: count * count.saturating_sub(1) })
    }

    /// The busiest steps that stand apart from each other, with how many routes take each.
    pub fn corridors(&self, board: &Board) -> Vec<(Edge, usize)> {
        let distance = |edge: Edge, at| board.grid().distance(edge.ends()[0], at);
        let mut picked = Vec::<(Edge, usize)>::new();
        for &(edge, uses) in &self.steps {
            let stands_apart = picked.iter().all(|(other, _)| distance(edge, other.ends()[0]) >= CORRIDOR_SPACING);
            if picked.len() < CORRIDORS_SHOWN
                && stands_apart
                && board.ends(edge).is_some_and(|[a, b]| !board.is_city_hop(a, b))
            {
                picked.push((edge, uses));
            }
        }
        picked
    }

    pub(super) fn unused_links(&self, position: &Position, control: &Control) -> Result<Vec<UnusedLink>, Stopped> {
        let mut unused = Vec::new();
        for (index, link) in position.board().links().iter().enumerate() {
            if !link.kind.has_price() || self.steps.iter().any(|&(edge, _)| edge == link.ends) {
                continue;
            }
            control.report(format!("Pricing {}", link.label()));
            let id = position.prices().of_link(index);
            let price = position.prices().amount(id);
            // The link is used below `low`, and unused from `high` up.
            let (mut low, mut high) = (0, price.0);
            while low < high {
                let middle = (low + high) / 2;
                let repriced = position.repriced(position.prices().clone().with(id, Money(middle)));
                (low, high) = if is_used(&repriced, link.ends, control) { (middle + 1, high) } else { (low, middle) };
                control.wanted()?;
            }
            unused.push(UnusedLink { link: index, price, used_at: low.checked_sub(1).map(Money) });
        }
        Ok(unused)
    }
}

fn is_used(position: &Position, link: Edge, control: &Control) -> bool {
    let count = position.board().cities().len();
    let from_city = |router: &mut Router, from| {
        control.wanted().is_err() || {
            let routes = RoutesFrom::new(position, from, router);
            (0..count).any(|to| Edge::along(&routes.points(to)).contains(&link))
        }
    };
    (0..count).into_par_iter().map_init(Router::default, from_city).any(|is_used| is_used)
}
