//! The mileposts that each place's regions may come to hold, for [sharpening](super::sharpen).

use std::ops::Range;

use super::ascent::Regions;
use super::bound::Tolls;
use super::problem::Problem;
use crate::board::PostId;
use crate::plan::graph::Way;
use crate::plan::search::{Found, Search};

/// A place's regions may grow this many steps past those that they start from.
const MARGIN: usize = 2;
const MAX_INLETS: usize = 4_000_000;
/// The cell that stands for all that is out of a place's reach.
pub(super) const OUTSIDE: u32 = 0;

/// A *cell* is a milepost as one place sees it. The mileposts of the place itself share one.
pub(super) struct Cells {
    /// For each cell, the toll of its place's regions that hold it, in millions.
    pub depths: Vec<f32>,
    /// In the order of the cells that they lead to.
    pub inlets: Vec<Inlet>,
    inlets_of: Vec<Range<usize>>,
    /// For each place, its mileposts and then the others within its reach, each with its cell.
    reaches: Vec<Vec<(PostId, u32)>>,
}

/// A step into a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Inlet {
    pub way: u32,
    pub from: u32,
    pub to: u32,
}

impl Cells {
    /// `costs` are by way. `None` if the regions are too large.
    pub fn new(problem: &Problem, costs: &[u32], tolls: &Tolls) -> Option<Self> {
        let mut cells =
            Self { depths: vec![0.0], inlets: Vec::new(), inlets_of: vec![Range::default()], reaches: Vec::new() };
        let (graph, mut cell_at) = (&*problem.graph, vec![OUTSIDE; problem.graph.post_count()]);
        let ways_in = |post| {
            graph.way_ids(post).filter(|&way| costs[way] != Way::CLOSED).map(|way| (way, graph.all_ways()[way].to))
        };
        for (place, regions) in problem.places[1..].iter().zip(&tolls.regions) {
            let mut reach = Vec::new();
            if !place.contains(&problem.root()) {
                let own_cell = cells.add(regions.toll, tolls);
                reach.extend(place.iter().map(|&post| (post, own_cell)));
                place.iter().for_each(|&post| cell_at[post] = own_cell);
            }
            let (mut ring, mut done): (Vec<_>, _) = (regions.depths().collect(), 0);
            for _ in 0..=MARGIN {
                for (post, depth) in ring {
                    if cell_at[post] == OUTSIDE && post != problem.root() {
                        cell_at[post] = cells.add(depth, tolls);
                        reach.push((post, cell_at[post]));
                    }
                }
                ring = reach[done..].iter().flat_map(|&(post, _)| ways_in(post)).map(|(_, from)| (from, 0)).collect();
                done = reach.len();
            }
            for of_cell in reach.chunk_by(|a, b| a.1 == b.1) {
                let (first, to) = (cells.inlets.len(), of_cell[0].1);
                let ways = of_cell.iter().flat_map(|&(post, _)| ways_in(post)).filter(|&(_, from)| cell_at[from] != to);
                cells.inlets.extend(ways.map(|(way, from)| Inlet { way: way as u32, from: cell_at[from], to }));
                cells.inlets_of.push(first..cells.inlets.len());
            }
            reach.iter().for_each(|&(post, _)| cell_at[post] = OUTSIDE);
            cells.reaches.push(reach);
            if cells.inlets.len() > MAX_INLETS {
                return None;
            }
        }
        Some(cells)
    }

    fn add(&mut self, depth: u64, tolls: &Tolls) -> u32 {
        self.depths.push(depth as f32 / tolls.parts as f32);
        self.depths.len() as u32 - 1
    }

    /// Those of the places themselves.
    pub fn own_cells(&self) -> impl Iterator<Item = u32> {
        self.reaches.iter().filter_map(|reach| Some(reach.first()?.1))
    }

    /// How much deeper an inlet leads.
    #[inline]
    pub fn fall(&self, inlet: Inlet) -> f32 {
        self.depths[inlet.to as usize] - self.depths[inlet.from as usize]
    }

    /// Tolls that follow the depths, and are sound whatever those are. Each place gets a share of each step's cost, and
    /// its regions are the mileposts within each distance of it by those shares, until they would leave its reach.
    pub fn tolls(&self, costs: &[u32], parts: u32) -> Tolls {
        let (shares, mut search) = (self.shares(costs, parts), Search::new(self.depths.len()));
        let regions_of = |reach: &Vec<(PostId, u32)>| {
            search.clear();
            reach.iter().take(1).for_each(|&(_, own_cell)| search.start_at(own_cell));
            let Ok(way_out) = search.nearest(|search, cell| -> Result<_, !> {
                for inlet in self.inlets_of[cell as usize].clone() {
                    search.offer(cell, self.inlets[inlet].from, shares[inlet]);
                }
                Ok(if cell == OUTSIDE { Found::Goal } else { Found::Passed })
            });
            let distance = |cell: u32| search.length(cell).map(|length| length.cost().0);
            let toll = way_out.and_then(distance).unwrap_or(0);
            let member = |&(post, cell): &(PostId, u32)| Some((post, distance(cell).filter(|&before| before < toll)?));
            Regions { toll, members: reach.iter().filter_map(member).collect() }
        };
        Tolls { regions: self.reaches.iter().map(regions_of).collect(), parts }
    }

    /// For each inlet, in proportion to its fall. They are rounded down, and so never add up to more than a step costs.
    fn shares(&self, costs: &[u32], parts: u32) -> Vec<u64> {
        let claim = |inlet: Inlet| u64::from((self.fall(inlet) * 8.0 * parts as f32) as u32);
        let mut claimed = vec![0; costs.len()];
        self.inlets.iter().for_each(|&inlet| claimed[inlet.way as usize] += claim(inlet));
        let share = |&inlet: &Inlet| {
            u64::from(costs[inlet.way as usize] * parts) * claim(inlet) / claimed[inlet.way as usize].max(1)
        };
        self.inlets.iter().map(share).collect()
    }
}
