//! Sorting wet edges into waters that can each be given a name.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grid::{Corner, Edge, Grid};

/// A branch of fewer edges is part of the river that it joins.
const LEAST_BRANCH: usize = 4;
/// In distances between mileposts: two loose ends this near have one edge missing between them.
const WIDEST_GAP: f32 = 1.05;

/// Edges that are gathered into groups, by their indices.
struct Groups {
    grid: Grid,
    edges: Vec<Edge>,
    /// For each edge, another of its group, or itself for the group's first.
    leaders: Vec<usize>,
    /// The edges whose sides end at each corner.
    corners: Vec<(Corner, Vec<usize>)>,
}

impl Groups {
    fn new(grid: Grid, edges: &[Edge]) -> Self {
        let edges = edges.iter().copied().sorted().dedup().collect_vec();
        let ends = edges
            .iter()
            .enumerate()
            .flat_map(|(index, &edge)| grid.side(edge).into_iter().flatten().map(move |corner| (corner, index)));
        let corners = ends.into_group_map().into_iter().sorted().collect();
        Self { grid, leaders: (0..edges.len()).collect(), edges, corners }
    }

    fn first_of(&mut self, mut edge: usize) -> usize {
        while self.leaders[edge] != edge {
            self.leaders[edge] = self.leaders[self.leaders[edge]];
            edge = self.leaders[edge];
        }
        edge
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.leaders[a.max(b)] = a.min(b);
    }

    /// Joins the edges at each corner that has a number of them which `is_joined`.
    fn join_at_corners(&mut self, is_joined: impl Fn(usize) -> bool) {
        let meetings = self.corners.iter().map(|(_, edges)| edges).filter(|edges| is_joined(edges.len()));
        for (a, b) in meetings.flat_map(|edges| edges.iter().copied().tuple_windows()).collect_vec() {
            self.join(a, b);
        }
    }

    fn join_over_gaps(&mut self) {
        let loose = self.corners.iter().filter(|(_, edges)| edges.len() == 1);
        let loose = loose.map(|(corner, edges)| (self.grid.corner_position(*corner), edges[0])).collect_vec();
        for [(here, a), (there, b)] in loose.into_iter().array_combinations() {
            if here.distance(there) < WIDEST_GAP {
                self.join(a, b);
            }
        }
    }

    fn sizes(&mut self) -> FxHashMap<usize, usize> {
        (0..self.edges.len()).map(|edge| self.first_of(edge)).counts().into_iter().collect()
    }

    fn join_short_branches(&mut self) {
        let mut sizes = self.sizes();
        let forks = self.corners.iter().map(|(_, edges)| edges.clone()).filter(|edges| edges.len() > 2).collect_vec();
        let forks_touched = forks.iter().flatten().map(|&edge| self.first_of(edge)).counts();
        for fork in forks {
            let groups = fork
                .iter()
                .map(|&edge| self.first_of(edge))
                .unique()
                .sorted_by_key(|group| Reverse(sizes[group]))
                .collect_vec();
            // With only a stub at a fork, the river runs straight through it. What leads to another fork is no stub.
            let (long, short): (Vec<_>, Vec<_>) = groups.iter().partition(|group| sizes[*group] >= LEAST_BRANCH);
            let leads_on = short.iter().any(|group: &usize| forks_touched.get(group) > Some(&1));
            let is_true_fork = long.len() > 2 || long.len() == 2 && leads_on;
            for &group in groups[1..].iter().filter(|group| !is_true_fork || sizes[group] < LEAST_BRANCH).collect_vec()
            {
                let size = sizes[&self.first_of(groups[0])] + sizes[&group];
                self.join(groups[0], group);
                sizes.insert(self.first_of(group), size);
            }
        }
    }

    /// A diagonal crosses no side, and goes with the nearest edge that does.
    fn join_diagonals(&mut self) {
        let grid = self.grid;
        let (straight, diagonals): (Vec<_>, Vec<_>) =
            (0..self.edges.len()).partition(|&index| grid.side(self.edges[index]).is_some());
        for diagonal in diagonals {
            let gap = |&other: &usize| {
                (100.0 * grid.middle(self.edges[diagonal]).distance(grid.middle(self.edges[other]))) as u32
            };
            if let Some(nearest) = straight.iter().copied().min_by_key(gap).filter(|other| gap(other) <= 100) {
                self.join(diagonal, nearest);
            }
        }
    }

    /// The largest first.
    fn into_lists(mut self) -> Vec<Vec<Edge>> {
        self.join_diagonals();
        let groups = (0..self.edges.len()).map(|index| (self.first_of(index), self.edges[index])).into_group_map();
        groups.into_values().sorted_by_key(|edges| (Reverse(edges.len()), edges[0])).collect()
    }
}

/// Rivers from source or fork to fork or mouth. Which branch keeps the name at a fork is for the user to say.
pub fn reaches(grid: Grid, edges: &[Edge]) -> Vec<Vec<Edge>> {
    let mut groups = Groups::new(grid, edges);
    groups.join_at_corners(|edges| edges == 2);
    groups.join_over_gaps();
    groups.join_short_branches();
    groups.into_lists()
}

/// The edges that lie side by side over one stretch of water.
pub fn stretches(grid: Grid, edges: &[Edge]) -> Vec<Vec<Edge>> {
    let mut groups = Groups::new(grid, edges);
    groups.join_at_corners(|_| true);
    groups.into_lists()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;

    #[test]
    fn a_river_runs_on_past_a_stub_but_parts_at_two_forks_that_are_close() {
        let downward = |x| (0..10).map(move |y| Edge::new(Point::new(x, y), Point::new(x + 1, y)));
        let across = [2, 3].map(|x| Edge::new(Point::new(x, 4), Point::new(x, 5)));
        let sizes = |edges: Vec<Edge>| reaches(Grid::Square, &edges).iter().map(Vec::len).collect_vec();
        assert_eq!(sizes(downward(1).chain(across).collect()), [12]);
        assert_eq!(sizes(downward(1).chain(across).chain(downward(3)).collect()), [7, 5, 5, 5]);
    }
}
