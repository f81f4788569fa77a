//! Gaps in rivers, and water that lies where it does no good.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::{Finding, Problem, Stray};
use crate::board::{Board, Water};
use crate::grid::{Corner, Edge};
use crate::names;

pub(super) fn findings(board: &Board) -> Vec<Finding> {
    let mut named = BTreeMap::<_, (String, BTreeSet<Edge>)>::new();
    for water in board.waters().iter().filter(|water| water.given_name().is_some()) {
        named.entry(names::key(&water.label())).or_insert((water.label(), BTreeSet::new())).1.extend(&water.edges);
    }
    let gaps = named.values().flat_map(|(name, edges)| gaps(board, name, edges));
    gaps.chain(strays(board)).collect()
}

/// The edges whose sides end at a corner of `edge`'s side, with their far corners.
fn around(board: &Board, edge: Edge, corner: Corner) -> Vec<(Edge, Corner)> {
    let grid = board.grid();
    let beside = |at: crate::grid::Point| grid.side_offsets().iter().map(move |&offset| at.shifted(offset));
    let near = edge.ends().into_iter().flat_map(beside).flat_map(|at| beside(at).map(move |to| Edge::new(at, to)));
    let far_corner = |other: Edge| match grid.side(other)? {
        [a, b] if a == corner => Some((other, b)),
        [a, b] => (b == corner).then_some((other, a)),
    };
    near.filter_map(far_corner).filter(|&(other, _)| other != edge).unique().collect()
}

fn is_wet(board: &Board, edge: Edge) -> bool {
    board.ends(edge).and_then(|[a, b]| board.features(a, b)).is_some_and(|features| !features.waters.is_empty())
}

fn gaps(board: &Board, name: &str, edges: &BTreeSet<Edge>) -> Vec<Finding> {
    let mut sides = FxHashMap::<Corner, Vec<(Edge, Corner)>>::default();
    for (edge, [a, b]) in edges.iter().filter_map(|&edge| Some((edge, board.grid().side(edge)?))) {
        sides.entry(a).or_default().push((edge, b));
        sides.entry(b).or_default().push((edge, a));
    }
    let loose = sides.iter().filter(|(_, sides)| sides.len() == 1).map(|(&corner, _)| corner).sorted().collect_vec();
    let mut pieces = FxHashMap::default();
    for &end in &loose {
        let mut todo = vec![end];
        while let Some(corner) = todo.pop() {
            if let std::collections::hash_map::Entry::Vacant(piece) = pieces.entry(corner) {
                piece.insert(end);
                todo.extend(sides[&corner].iter().map(|&(_, far)| far));
            }
        }
    }
    let is_dry_section = |edge| !is_wet(board, edge) && crate::game::section_fault(board, edge).is_none();
    let bridges = loose.iter().flat_map(|&end| {
        let is_other_end = |far: Corner| far > end && loose.binary_search(&far).is_ok() && pieces[&far] != pieces[&end];
        let near = around(board, sides[&end][0].0, end).into_iter();
        near.filter(|&(edge, far)| is_other_end(far) && is_dry_section(edge)).collect_vec()
    });
    bridges.map(|(edge, _)| Problem::Gap { water: name.into(), edge }.found_at(edge.ends())).collect()
}

fn strays(board: &Board) -> Vec<Finding> {
    let mut seen = FxHashSet::default();
    let edges = board.waters().iter().flat_map(|water| water.edges.iter().map(move |&edge| (water, edge)));
    let first_times = edges.filter(|&(_, edge)| seen.insert(edge));
    first_times.filter_map(|(water, edge)| Some(stray(board, water, edge)?.found_at(edge.ends()))).collect()
}

fn stray(board: &Board, water: &Water, edge: Edge) -> Option<Problem> {
    let Some([a, b]) = board.ends(edge) else {
        return Some(Problem::StrayWater { waters: vec![water.label()], edge, cause: Stray::OnNoStep });
    };
    let features = board.features(a, b)?;
    let waters = features.waters.iter().map(|&water| board.waters()[water].label()).unique().collect_vec();
    // One edge of a long water that touches no other water and no coast is most likely a slip.
    let touches =
        |corner| around(board, edge, corner).iter().any(|&(edge, _)| is_wet(board, edge) || board.ends(edge).is_none());
    let is_alone = || board.grid().side(edge).is_some_and(|corners| !corners.into_iter().any(touches));
    let cause = if features.link.is_some() {
        Stray::UnderLink
    } else if features.barrier {
        Stray::OnBarrier
    } else if waters.len() > 1 {
        Stray::Shared
    } else if water.given_name().is_some() && water.edges.len() > 1 && is_alone() {
        Stray::Alone
    } else {
        return None;
    };
    Some(Problem::StrayWater { waters, edge, cause })
}
