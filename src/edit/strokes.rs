//! Rivers, lakes and barriers from a freehand stroke.

use emath::Pos2;
use itertools::Itertools;

use crate::board::{Draft, Water};
use crate::grid::{Edge, Point};
use crate::names;

/// Every step between two mileposts that a stroke crosses, in order. No track can pass the stroke but over one of them.
pub fn crossed_edges(draft: &Draft, stroke: &[Pos2]) -> Vec<Edge> {
    let (grid, odd, rows) = (draft.grid, draft.is_odd(), draft.symbol_rows());
    let is_post = |at: Point| rows.get(at).is_some_and(|&symbol| draft.is_post(symbol));
    // A stroke through a milepost must pass it on one side.
    let stroke = stroke.iter().map(|&at| at + emath::vec2(0.0031, 0.0017));
    let is_left = |[from, to]: [Pos2; 2], at: Pos2| (to - from).rot90().dot(at - from) >= 0.0;
    let mut edges = Vec::new();
    for (from, to) in stroke.tuple_windows() {
        let samples = (2.0 * from.distance(to)).ceil().clamp(1.0, 1e4);
        let near = (0..=samples as usize).map(|sample| grid.nearest(from.lerp(to, sample as f32 / samples), odd));
        let near = near.flat_map(|at| grid.neighbours(at, |_| true).chain([at])).unique().filter(|&at| is_post(at));
        let steps = near.flat_map(|at| grid.neighbours(at, is_post).map(move |to| Edge::new(at, to)));
        edges.extend(steps.filter(|edge| {
            let ends = edge.ends().map(|at| grid.position(at));
            is_left(ends, from) != is_left(ends, to) && is_left([from, to], ends[0]) != is_left([from, to], ends[1])
        }));
    }
    edges.into_iter().unique().collect()
}

impl Draft {
    /// Adds edges to the water of this name and kind, which is made if need be. Any other water or barrier leaves them.
    pub fn add_water(&mut self, name: &str, kind: &str, edges: &[Edge]) {
        let is_it = |water: &Water| {
            names::key(water.name.as_deref().unwrap_or("")) == names::key(name)
                && names::key(&water.kind) == names::key(kind)
        };
        self.drop_edges(|edge| edges.contains(&edge));
        match self.waters.iter_mut().find(|water| is_it(water)) {
            Some(water) => water.edges.extend(edges),
            None if edges.is_empty() => {}
            None => {
                let name = Some(names::tidy(name)).filter(|name| !name.is_empty());
                self.waters.push(Water { name, kind: kind.into(), edges: edges.into() });
            }
        }
    }

    pub fn add_barriers(&mut self, edges: &[Edge]) {
        self.drop_edges(|edge| edges.contains(&edge));
        self.barriers.extend(edges);
    }
}
