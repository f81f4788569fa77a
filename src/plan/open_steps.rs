//! Pricing every step of a position, to make its graph.

use std::cell::OnceCell;

use super::crowding::SectionLimits;
use super::graph::{Graph, Way};
use super::price::{Pricer, StepKind};
use crate::board::PostId;

/// What a milepost has that may bear on the price of a step there.
#[derive(Clone, Copy, Default)]
struct Circumstances {
    /// Track, or a step to avoid. It matters only if the other end has some too.
    has_marked_step: bool,
    /// It is closed, has no room left, or is the end of a link.
    is_special: bool,
}

/// No section is open at a place that has no room left.
pub(super) fn open_steps(pricer: &Pricer, limits: &SectionLimits) -> Graph {
    let board = &*pricer.board;
    let without_room = limits.all().iter().filter(|limit| limit.room == 0);
    let without_room: Vec<PostId> = without_room.flat_map(|limit| limit.posts.clone()).collect();
    let priced = |from, to| match pricer.step(from, to) {
        Ok(price) if price.kind != StepKind::Build => 0,
        Ok(price) if !without_room.contains(&from) && !without_room.contains(&to) => price.total().0 as u32,
        _ => Way::CLOSED,
    };
    let (circumstances, is_calm) = (circumstances(pricer, &without_room), !pricer.conditions.hold_in(0));
    let is_plain = |a: PostId, b: PostId| {
        let (at_a, at_b) = (circumstances[a], circumstances[b]);
        let is_marked = at_a.has_marked_step && at_b.has_marked_step && pricer.has_mark(board.edge(a, b));
        is_calm && !is_marked && !at_a.is_special && !at_b.is_special && board.is_plain_step(a, b)
    };
    // Most steps are plain, and every plain step to the same kind of milepost costs the same.
    let plain_costs = vec![OnceCell::new(); pricer.prices.entries().count()];
    let plain_cost = |from, to| *plain_costs[board.terrain(to).index()].get_or_init(|| priced(from, to));
    let most_ways = board.post_count() * board.grid().offsets().len() + 2 * board.links().len();
    Graph::new(board.post_count(), most_ways, |from| {
        board.beside(from).map(move |to| {
            if is_plain(from, to) {
                Way { to, out: plain_cost(from, to), back: plain_cost(to, from) }
            } else {
                Way { to, out: priced(from, to), back: priced(to, from) }
            }
        })
    })
}

fn circumstances(pricer: &Pricer, without_room: &[PostId]) -> Vec<Circumstances> {
    let board = &pricer.board;
    let mut all = vec![Circumstances::default(); board.post_count()];
    let marked = pricer.owners.keys().chain(&pricer.avoided_steps).flat_map(|step| step.ends());
    for post in marked.filter_map(|at| board.post(at)) {
        all[post].has_marked_step = true;
    }
    let ports = board.links().iter().flat_map(|link| link.ends.ends()).filter_map(|at| board.post(at));
    for post in pricer.closed.keys().chain(without_room).copied().chain(ports) {
        all[post].is_special = true;
    }
    all
}
