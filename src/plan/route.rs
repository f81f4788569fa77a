//! The search between two stops: A* on cost, then on steps.
//!
//! Where drawing may start in several places, each milepost has two states. *Reached*: the track behind it
//! already reaches it. *Waiting*: it still needs a section drawn to it, from further on. A step from the first
//! state may draw outward and keep it, or draw back and turn it into the second, and there the lines meet.
//! A milepost that is reached at the outset turns the second into the first for nothing.

use super::queue::Queue;
use super::{Graph, Position, Way};
use crate::board::PostId;
use crate::money::Money;

/// A cost and a number of steps, which compare in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(u64);

impl Length {
    /// Enough for two states of a million mileposts, and leaves enough for a million of the dearest sections.
    const STEP_BITS: u32 = 21;
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub fn after_step(self, cost: u32) -> Self {
        Self(self.0 + (u64::from(cost) << Self::STEP_BITS) + 1)
    }

    #[inline]
    pub fn cost(self) -> Money {
        Money(self.0 >> Self::STEP_BITS)
    }

    pub fn steps(self) -> usize {
        (self.0 & ((1 << Self::STEP_BITS) - 1)) as usize
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub cost: Money,
    pub posts: Vec<PostId>,
}

/// Where a search starts.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub posts: &'a [PostId],
    /// They are taken as reached, whatever `starts` says.
    pub assumed: bool,
    /// The mileposts reached at the outset, or `None` to draw one way only.
    pub starts: Option<&'a [bool]>,
}

/// Scratch space for searches, worth keeping from one to the next. A search does not heed the cities' limits on
/// sections; [`super::plan`] does.
#[derive(Debug, Default)]
pub struct Router {
    /// The reached state of every milepost, then the waiting state of every milepost.
    lengths: Vec<Length>,
    parents: Vec<u32>,
    is_goal: Vec<bool>,
    queue: Queue,
    batch: Vec<u32>,
}

impl Router {
    /// The cheapest route drawn from the first place to the second, and of those the shortest.
    pub fn one_way(&mut self, position: &Position, from: &[PostId], to: &[PostId]) -> Option<Route> {
        self.route(position, position.graph(), Origin { posts: from, assumed: true, starts: None }, to)
    }

    /// The cheapest route with drawing from every legal start. The first place is taken as reached if neither is.
    pub fn full_rules(&mut self, position: &Position, from: &[PostId], to: &[PostId]) -> Option<Route> {
        let is_start = |posts: &[PostId]| posts.iter().all(|&post| position.starts()[post]);
        let origin = Origin { posts: from, assumed: !is_start(from) && !is_start(to), starts: Some(position.starts()) };
        self.route(position, position.graph(), origin, to)
    }

    /// Finds the one-way routes from a place to everywhere, for [`Self::length`] and [`Self::posts_to`].
    pub fn sweep_one_way(&mut self, position: &Position, from: &[PostId]) {
        self.sweep(position.graph(), Origin { posts: from, assumed: true, starts: None });
    }

    pub(crate) fn sweep(&mut self, graph: &Graph, origin: Origin) {
        self.run(graph, origin, &[], |_| 0);
    }

    pub(crate) fn route(&mut self, position: &Position, graph: &Graph, origin: Origin, to: &[PostId]) -> Option<Route> {
        if position.estimate().cheapest_step() == 0.0 {
            self.run(graph, origin, to, |_| 0);
        } else {
            self.run(graph, origin, to, |post| remaining(position, post, to));
        }
        let goal = self.nearest(to)?;
        Some(Route { cost: self.lengths[goal].cost(), posts: self.posts_to(goal) })
    }

    pub fn length(&self, post: PostId) -> Option<Length> {
        Some(self.lengths[post]).filter(|&length| length != Length::NEVER)
    }

    /// The length to a milepost, if it need not be reached from behind.
    pub(super) fn length_in_either_state(&self, post: PostId) -> Option<Length> {
        let waiting = self.lengths.get(post.index() + self.is_goal.len()).copied().unwrap_or(Length::NEVER);
        Some(self.lengths[post].min(waiting)).filter(|&length| length != Length::NEVER)
    }

    /// The one of `posts` that the last search reached most cheaply.
    pub fn nearest(&self, posts: &[PostId]) -> Option<PostId> {
        posts.iter().filter_map(|&post| Some((self.length(post)?, post))).min().map(|(_, post)| post)
    }

    /// The route to a milepost that the last search reached.
    pub fn posts_to(&self, post: PostId) -> Vec<PostId> {
        let count = self.is_goal.len() as u32;
        let mut posts = vec![post; self.lengths[post].steps() + 1];
        let mut state = post.0;
        for slot in posts.iter_mut().rev().skip(1) {
            state = self.parents[state as usize];
            *slot = PostId(if state < count { state } else { state - count });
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

    fn run(&mut self, graph: &Graph, origin: Origin, to: &[PostId], estimate: impl Fn(PostId) -> u64) {
        let count = graph.post_count();
        let states = if origin.starts.is_some() { 2 * count } else { count };
        self.lengths.clear();
        self.lengths.resize(states, Length::NEVER);
        self.parents.resize(states, 0);
        self.is_goal.clear();
        self.is_goal.resize(count, false);
        to.iter().for_each(|&post| self.is_goal[post] = true);
        self.queue.restart(0);
        for &post in origin.posts {
            let waiting = !origin.assumed && origin.starts.is_some_and(|starts| !starts[post]);
            let state = post.index() + if waiting { count } else { 0 };
            self.lengths[state] = Length::ZERO;
            self.queue.push(estimate(post), state as u32);
        }
        match origin.starts {
            Some(starts) => self.spread::<true>(graph, starts, estimate),
            None => self.spread::<false>(graph, &[], estimate),
        }
    }

    fn spread<const TWO_WAY: bool>(&mut self, graph: &Graph, starts: &[bool], estimate: impl Fn(PostId) -> u64) {
        let Self { lengths, parents, is_goal, queue, batch } = self;
        let (lengths, parents, count) = (&mut lengths[..], &mut parents[..], graph.post_count() as u32);
        // The goal's whole bucket is finished, because an equal cost may yet come in fewer steps.
        let mut last_key = u64::MAX;
        while let Some(key) = queue.pop_lowest(batch).filter(|&key| key <= last_key) {
            for &state in batch.iter() {
                let waiting = TWO_WAY && state >= count;
                let (post, length) = (PostId(if waiting { state - count } else { state }), lengths[state as usize]);
                if length.cost().0 + estimate(post) != key {
                    continue;
                }
                if !waiting && is_goal[post.index()] {
                    last_key = key;
                }
                // A milepost that waits as cheaply has made every step back from here already, or will.
                let draws_back = TWO_WAY && (waiting || length < lengths[(state + count) as usize]);
                let mut relax = |to: PostId, next: u32, cost: u32| {
                    let (new, old) = (length.after_step(cost), lengths[next as usize]);
                    if new < old && cost != Way::CLOSED {
                        (lengths[next as usize], parents[next as usize]) = (new, state);
                        let new_key = new.cost().0 + estimate(to);
                        if new.cost() < old.cost() || new_key == key {
                            queue.push(new_key, next);
                        }
                    }
                };
                if !waiting {
                    graph.ways(post).iter().for_each(|way| relax(way.to, way.to.0, way.out));
                }
                if draws_back {
                    for way in graph.ways(post) {
                        relax(way.to, way.to.0 + if starts[way.to.index()] { 0 } else { count }, way.back);
                    }
                }
            }
        }
    }
}

fn remaining(position: &Position, post: PostId, goals: &[PostId]) -> u64 {
    let board = position.board();
    goals.iter().map(|&goal| position.estimate().between(board.point(post), board.point(goal))).min().unwrap_or(0)
}
