//! Joining loose segments into as few lines as their forks allow.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Each line runs from an end or a fork to the next. A ring ends where it began.
pub(super) fn chains<N: Copy + Eq + Hash>(segments: &[[N; 2]]) -> Vec<Vec<N>> {
    let mut touching = FxHashMap::<N, Vec<usize>>::default();
    for (index, segment) in segments.iter().enumerate() {
        segment.iter().for_each(|&end| touching.entry(end).or_default().push(index));
    }
    let (mut lines, mut is_drawn) = (Vec::new(), vec![false; segments.len()]);
    let starts = segments.iter().enumerate().flat_map(|(index, segment)| segment.map(|end| (index, end)));
    // Rings have no end to start from, and come last.
    for (first, start) in starts.sorted_by_cached_key(|(_, end)| touching[end].len() == 2) {
        let (mut line, mut next) = (vec![start], Some(first));
        while let Some(index) = next.filter(|&index| !std::mem::replace(&mut is_drawn[index], true)) {
            let [a, b] = segments[index];
            let far = if line.last() == Some(&a) { b } else { a };
            line.push(far);
            next = touching[&far].iter().copied().find(|&other| other != index && touching[&far].len() == 2);
        }
        lines.extend((line.len() > 1).then_some(line));
    }
    lines
}
