//! The search between two stops: A* on cost, then on steps, over the states of [the drawing rule](super::reach).
//!
//! It is the hottest loop of all, and so is written apart from [the general search](super::search).

use super::graph::{Graph, Way};
use super::length::Length;
use super::position::Position;
use super::queue::Queue;
use super::reach::{Departure, Direction, Reach};
use super::tree::Tree;
use crate::board::PostId;
use crate::money::Money;

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub cost: Money,
    pub posts: Vec<PostId>,
}

/// Scratch space for searches, worth keeping from one to the next. A search does not heed the cities' limits on
/// sections; [`super::plan`] does.
#[derive(Debug, Default)]
pub struct Router {
    layout: Layout,
    lengths: Vec<Length>,
    parents: Vec<u32>,
    is_goal: Vec<bool>,
    queue: Queue,
    batch: Vec<u32>,
}

impl Router {
    /// The cheapest route drawn from the first place to the second, and of those the shortest.
    pub fn one_way(&mut self, position: &Position, from: &[PostId], to: &[PostId]) -> Option<Route> {
        self.route(position, position.graph(), Departure::one_way(from), to)
    }

    /// The cheapest route with drawing from every legal start. The first place is taken as reached if neither is.
    pub fn full_rules(&mut self, position: &Position, from: &[PostId], to: &[PostId]) -> Option<Route> {
        let is_start = |posts: &[PostId]| posts.iter().all(|&post| position.starts()[post]);
        let departure =
            Departure { posts: from, assumed: !is_start(from) && !is_start(to), starts: Some(position.starts()) };
        self.route(position, position.graph(), departure, to)
    }

    /// Finds the one-way routes from a place to everywhere, for [`Self::length`] and [`Self::posts_to`].
    pub fn sweep_one_way(&mut self, position: &Position, from: &[PostId]) {
        self.sweep(position.graph(), Departure::one_way(from));
    }

    pub(crate) fn sweep(&mut self, graph: &Graph, departure: Departure) {
        self.run(graph, departure, &[], |_| 0);
    }

    /// The departure's starts, if it has any, must be the position's.
    pub(crate) fn route(
        &mut self,
        position: &Position,
        graph: &Graph,
        departure: Departure,
        to: &[PostId],
    ) -> Option<Route> {
        let has_estimate = position.estimate().cheapest_step() > 0.0;
        let quick = (!has_estimate).then(|| self.route_with_cheap_meetings(position, graph, departure, to)).flatten();
        quick.or_else(|| self.route_from_any_starts(position, graph, departure, to))
    }

    pub(super) fn route_from_any_starts(
        &mut self,
        position: &Position,
        graph: &Graph,
        departure: Departure,
        to: &[PostId],
    ) -> Option<Route> {
        if position.estimate().cheapest_step() == 0.0 {
            self.run(graph, departure, to, |_| 0);
        } else {
            self.run(graph, departure, to, |post| remaining(position, post, to));
        }
        let goal = self.nearest(to)?;
        Some(Route { cost: self.lengths[goal].cost(), posts: self.posts_to(goal) })
    }

    /// Nearly every line can be met at a milepost of the lowest price. A search that takes that for granted needs only
    /// one state, and its route is the best if it can really be drawn for so little.
    fn route_with_cheap_meetings(
        &mut self,
        position: &Position,
        graph: &Graph,
        departure: Departure,
        to: &[PostId],
    ) -> Option<Route> {
        let (starts, lowest_price) = (departure.starts?, position.lowest_meeting_price()?);
        let premium = |post| position.post_price(post).saturating_sub(lowest_price).0 as u32;
        self.clear(graph, graph.post_count(), to);
        for &post in departure.posts {
            // A line that waits from its very start pays for this milepost in place of a meeting.
            let cost = if departure.reach_at(post) == Reach::Waiting { premium(post) } else { 0 };
            self.lengths[post] = Length::of_cost(cost);
            self.queue.push(cost.into(), post.0);
        }
        let cost_of = |from: PostId, way: &Way| {
            let may_meet = starts[way.to] && way.back != Way::CLOSED;
            if may_meet { way.out.min(way.back.saturating_sub(premium(from))) } else { way.out }
        };
        self.spread::<false>(graph, &[], |_| 0, cost_of);
        let goal = self.nearest(to)?;
        let (line, mut reached) = (Tree::line(self.posts_to(goal)), starts.to_vec());
        reached[line.posts[0]] |= departure.assumed;
        let cost = line.directions(graph, &reached, &[])?.cost;
        (cost == self.lengths[goal].cost()).then_some(Route { cost, posts: line.posts })
    }

    pub fn length(&self, post: PostId) -> Option<Length> {
        Some(self.lengths[post]).filter(|&length| length != Length::NEVER)
    }

    /// The length to a milepost, if it need not be reached from behind.
    pub(super) fn length_in_either_state(&self, post: PostId) -> Option<Length> {
        let waiting =
            self.lengths.get(self.layout.slot(post, Reach::Waiting) as usize).copied().unwrap_or(Length::NEVER);
        Some(self.lengths[post].min(waiting)).filter(|&length| length != Length::NEVER)
    }

    /// The one of `posts` that the last search reached most cheaply.
    pub fn nearest(&self, posts: &[PostId]) -> Option<PostId> {
        posts.iter().filter_map(|&post| Some((self.length(post)?, post))).min().map(|(_, post)| post)
    }

    /// The route to a milepost that the last search reached.
    pub fn posts_to(&self, post: PostId) -> Vec<PostId> {
        let mut posts = vec![post; self.lengths[post].steps() + 1];
        let mut slot = self.layout.slot(post, Reach::Reached);
        for earlier in posts.iter_mut().rev().skip(1) {
            slot = self.parents[slot as usize];
            *earlier = self.layout.state(slot).0;
        }
        posts
    }

    /// The mileposts that the last search, which ended at `cost`, stepped on from.
    pub(super) fn explored(&self, position: &Position, to: &[PostId], cost: Money) -> Vec<PostId> {
        let is_explored = |&post: &PostId| {
            self.length_in_either_state(post)
                .is_some_and(|best| best.cost().0 + remaining(position, post, to) <= cost.0)
        };
        position.graph().posts().filter(is_explored).collect()
    }

    fn clear(&mut self, graph: &Graph, slots: usize, to: &[PostId]) {
        self.layout = Layout { post_count: graph.post_count() as u32 };
        self.lengths.clear();
        self.lengths.resize(slots, Length::NEVER);
        self.parents.resize(slots, 0);
        self.is_goal.clear();
        self.is_goal.resize(graph.post_count(), false);
        to.iter().for_each(|&post| self.is_goal[post] = true);
        self.queue.restart(0);
    }

    fn run(&mut self, graph: &Graph, departure: Departure, to: &[PostId], estimate: impl Fn(PostId) -> u64) {
        let states = if departure.starts.is_some() { 2 } else { 1 };
        self.clear(graph, states * graph.post_count(), to);
        for &post in departure.posts {
            let slot = self.layout.slot(post, departure.reach_at(post));
            self.lengths[slot as usize] = Length::ZERO;
            self.queue.push(estimate(post), slot);
        }
        match departure.starts {
            Some(starts) => self.spread::<true>(graph, starts, estimate, |_, way| way.out),
            None => self.spread::<false>(graph, &[], estimate, |_, way| way.out),
        }
    }

    fn spread<const TWO_WAY: bool>(
        &mut self,
        graph: &Graph,
        starts: &[bool],
        estimate: impl Fn(PostId) -> u64,
        outward_cost: impl Fn(PostId, &Way) -> u32,
    ) {
        let Self { layout, lengths, parents, is_goal, queue, batch } = self;
        let (layout, lengths, parents) = (*layout, &mut lengths[..], &mut parents[..]);
        // The goal's whole bucket is finished, because an equal cost may yet come in fewer steps.
        let mut last_key = u64::MAX;
        while let Some(key) = queue.pop_lowest(batch).filter(|&key| key <= last_key) {
            for &slot in batch.iter() {
                let (post, reach) = if TWO_WAY { layout.state(slot) } else { (PostId(slot), Reach::Reached) };
                let length = lengths[slot as usize];
                if length.cost().0 + estimate(post) != key {
                    continue;
                }
                if reach == Reach::Reached && is_goal[post.index()] {
                    last_key = key;
                }
                // A milepost that waits as cheaply has made every step back from here already, or will.
                let draws_back = TWO_WAY
                    && (reach == Reach::Waiting || length < lengths[layout.slot(post, Reach::Waiting) as usize]);
                let mut relax = |to: PostId, next: Reach, cost: u32| {
                    let next = layout.slot(to, next);
                    let (new, old) = (length.after_step(cost), lengths[next as usize]);
                    if new < old && cost != Way::CLOSED {
                        lengths[next as usize] = new;
                        parents[next as usize] = slot;
                        let new_key = new.cost().0 + estimate(to);
                        if new.cost() < old.cost() || new_key == key {
                            queue.push(new_key, next);
                        }
                    }
                };
                if let Some(next) = reach.after(Direction::Outward, false) {
                    graph.ways(post).iter().for_each(|way| relax(way.to, next, outward_cost(post, way)));
                }
                if draws_back {
                    for way in graph.ways(post) {
                        if let Some(next) = reach.after(Direction::Back, starts[way.to]) {
                            relax(way.to, next, way.back);
                        }
                    }
                }
            }
        }
    }
}

/// Where the router's tables keep each state: every reached one and then every waiting one, so that a one-way search
/// touches only the first half.
#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    post_count: u32,
}

impl Layout {
    #[inline]
    fn slot(self, post: PostId, reach: Reach) -> u32 {
        post.0 + if reach == Reach::Waiting { self.post_count } else { 0 }
    }

    #[inline]
    fn state(self, slot: u32) -> (PostId, Reach) {
        match slot.checked_sub(self.post_count) {
            Some(post) => (PostId(post), Reach::Waiting),
            None => (PostId(slot), Reach::Reached),
        }
    }
}

fn remaining(position: &Position, post: PostId, goals: &[PostId]) -> u64 {
    let board = position.board();
    goals.iter().map(|&goal| position.estimate().between(board.point(post), board.point(goal))).min().unwrap_or(0)
}
