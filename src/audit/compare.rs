//! What changes between two price lists, or two versions of a board.

use std::cmp::Reverse;
use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::routes::RoutesFrom;
use crate::control::{Control, Stopped};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::plan::{Position, Router};
use crate::workers::Workers;

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The greatest first.
    pub changes: Vec<Change>,
    pub pairs: usize,
    /// Cities that only one of the boards has.
    pub unmatched: Vec<String>,
    /// The steps that moved routes leave and those that they take, with how many do, the most first.
    pub left: Vec<(Edge, usize)>,
    pub taken: Vec<(Edge, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Indices into the new board's cities.
    pub cities: [u16; 2],
    pub before: Option<Money>,
    pub after: Option<Money>,
    /// The old route is no longer one of the cheapest.
    pub moved: bool,
}

impl Change {
    pub fn difference(&self) -> Option<i64> {
        Some(self.after?.minus(self.before?))
    }
}

/// Compares the one-way routes between the cities that both positions have, matched by name.
pub fn compare(old: &Position, new: &Position, control: &Control) -> Result<Comparison, Stopped> {
    let cities = old.board().cities().iter().enumerate();
    let shared = cities.filter_map(|(index, city)| Some((index, new.board().city_names().whole(&city.name).ok()?)));
    let shared = shared.collect_vec();
    let moved_by = new.board().draft().moved_since(old.board().draft().shift);
    let shifts = Mutex::new(FxHashMap::<Edge, i64>::default());
    let from_city = |row: usize, [old_router, new_router]: &mut [Router; 2]| {
        let (was, is) =
            (RoutesFrom::new(old, shared[row].0, old_router), RoutesFrom::new(new, shared[row].1, new_router));
        let mut gains = FxHashMap::<Edge, i64>::default();
        let change = |&(old_to, new_to): &(usize, usize)| {
            let [before, after] = [was.length(old_to), is.length(new_to)].map(|length| length.map(|(cost, _)| cost));
            let old_line = was.points(old_to).into_iter().map(|at| at.shifted(moved_by)).collect_vec();
            let ends = [shared[row].1, new_to];
            let moved = before.is_some() && after.is_some() && cost_of(new, &old_line, ends) != after;
            if moved {
                Edge::along(&old_line).for_each(|edge| *gains.entry(edge).or_default() -= 1);
                Edge::along(&is.points(new_to)).for_each(|edge| *gains.entry(edge).or_default() += 1);
            }
            let cities = ends.map(|city| city as u16);
            (moved || before != after).then_some(Change { cities, before, after, moved })
        };
        let changes = shared.iter().filter(|&&to| to != shared[row]).filter_map(change).collect_vec();
        if let Ok(mut shifts) = shifts.lock() {
            gains.into_iter().for_each(|(edge, gain)| *shifts.entry(edge).or_default() += gain);
        }
        changes
    };
    let mut changes = Workers::every_core().each(shared.len(), "Routes from city", control, from_city)?.concat();
    changes.sort_by_key(|change| Reverse(change.difference().map_or(u64::MAX, i64::unsigned_abs)));
    let only_in = |here: &Position, there: &Position| {
        let names = here.board().cities().iter().map(|city| city.name.clone());
        names.filter(|name| there.board().city_names().whole(name).is_err()).collect_vec()
    };
    let shifts = shifts.into_inner().unwrap_or_default();
    let [left, taken] = [-1, 1].map(|sign| {
        let steps = shifts
            .iter()
            .filter(|(_, gain)| gain.signum() == sign)
            .map(|(&edge, gain)| (edge, gain.unsigned_abs() as usize));
        steps.sorted_by_key(|&(edge, routes)| (Reverse(routes), edge)).collect()
    });
    let unmatched = [only_in(old, new), only_in(new, old)].concat();
    Ok(Comparison { changes, pairs: shared.len() * shared.len().saturating_sub(1), unmatched, left, taken })
}

/// What a line costs drawn from its start, if it can be drawn and still joins the two cities.
fn cost_of(position: &Position, line: &[Point], [from, to]: [usize; 2]) -> Option<Money> {
    let board = position.board();
    let posts: Vec<_> = line.iter().map(|&at| board.post(at)).collect::<Option<_>>()?;
    if !board.area(from).contains(posts.first()?) || !board.area(to).contains(posts.last()?) {
        return None;
    }
    let cost = |(&a, &b)| position.graph().way(a, b).and(position.step(a, b).ok()).map(|price| price.total());
    posts.iter().tuple_windows().map(cost).sum()
}
