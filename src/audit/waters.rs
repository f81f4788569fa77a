//! Gaps in rivers, and water that lies where it does no good.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Finding;
use crate::board::Board;
use crate::grid::{Corner, Edge};
use crate::names;
use crate::words;

pub(super) fn findings(board: &Board) -> Vec<Finding> {
    let mut named = BTreeMap::<_, (String, BTreeSet<Edge>)>::new();
    for water in board.waters().iter().filter(|water| water.name.as_ref().is_some_and(|name| !name.trim().is_empty())) {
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
    let gap = |(edge, _): (Edge, _)| {
        Finding::error(format!("gap {edge}"), format!("{name} has a gap: {edge} crosses it dry."), edge.ends())
    };
    bridges.map(gap).collect()
}

fn strays(board: &Board) -> Vec<Finding> {
    let mut seen = FxHashSet::default();
    let edges = board.waters().iter().flat_map(|water| water.edges.iter().map(move |&edge| (water, edge)));
    let stray = |(water, edge): (&crate::board::Water, Edge)| {
        let Some([a, b]) = board.ends(edge) else { return Some((edge, format!("{} lies on no step", water.label()))) };
        let features = board.features(a, b)?;
        let labels = features.waters.iter().map(|&water| board.waters()[water].label()).unique().collect_vec();
        // One edge of a long water that touches no other water and no coast is most likely a slip.
        let touches = |corner| {
            around(board, edge, corner).iter().any(|&(edge, _)| is_wet(board, edge) || board.ends(edge).is_none())
        };
        let is_lone = || board.grid().side(edge).is_some_and(|corners| !corners.into_iter().any(touches));
        let cause = match labels.len() {
            _ if features.link.is_some() => "lies under a link, where it is never paid",
            _ if features.barrier => "lies on a barrier, where it is never paid",
            2.. => "share an edge, where only the dearest is paid",
            _ if water.name.is_some() && water.edges.len() > 1 && is_lone() => {
                "has an edge that touches no other water"
            }
            _ => return None,
        };
        Some((edge, format!("{} {cause}", words::list(labels, "and"))))
    };
    let finding = |(edge, cause): (Edge, String)| {
        Finding::note(format!("stray-water {edge}"), words::sentence(format!("{cause}: {edge}")), edge.ends())
    };
    edges.filter(|&(_, edge)| seen.insert(edge)).filter_map(stray).map(finding).collect()
}
