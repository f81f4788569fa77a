//! The open steps of a position, laid out for searching.

use std::cell::Cell;
use std::ops::{Index, IndexMut, Range};

use crate::board::PostId;

/// A step that is open in at least one direction.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub to: PostId,
    /// The cost of drawing to `to`, or [`Way::CLOSED`].
    pub out: u32,
    /// The cost of drawing from `to` back, or [`Way::CLOSED`].
    pub back: u32,
}

impl Way {
    pub const CLOSED: u32 = u32::MAX;
}

/// Each way is listed at both its ends.
#[derive(Clone, Debug)]
pub struct Graph {
    first: Vec<u32>,
    ways: Vec<Way>,
}

impl Graph {
    pub(super) fn new<I: Iterator<Item = Way>>(
        posts: usize,
        most_ways: usize,
        ways_from: impl Fn(PostId) -> I,
    ) -> Self {
        let mut graph = Self { first: Vec::with_capacity(posts + 1), ways: Vec::with_capacity(most_ways) };
        graph.first.push(0);
        for post in 0..posts as u32 {
            let open = ways_from(PostId(post)).filter(|way| way.out != Way::CLOSED || way.back != Way::CLOSED);
            // Twice as fast as `extend`, for a chain of iterators.
            open.for_each(|way| graph.ways.push(way));
            graph.first.push(graph.ways.len() as u32);
        }
        graph
    }

    pub fn post_count(&self) -> usize {
        self.first.len() - 1
    }

    pub fn posts(&self) -> impl Iterator<Item = PostId> + use<> {
        (0..self.post_count() as u32).map(PostId)
    }

    #[inline]
    pub fn ways(&self, post: PostId) -> &[Way] {
        &self.ways[self.way_ids(post)]
    }

    pub fn way(&self, from: PostId, to: PostId) -> Option<Way> {
        self.ways(from).iter().find(|way| way.to == to).copied()
    }

    /// The numbers of a milepost's ways, for tables kept beside the graph.
    #[inline]
    pub(super) fn way_ids(&self, post: PostId) -> Range<usize> {
        self.first[post.index()] as usize..self.first[post.index() + 1] as usize
    }

    pub(super) fn all_ways(&self) -> &[Way] {
        &self.ways
    }

    /// Whether some section can be drawn only one way, though both its ends can be drawn to.
    pub(super) fn has_one_way_section(&self) -> bool {
        let can_be_entered = |post| self.ways(post).iter().any(|way| way.back != Way::CLOSED);
        self.ways.iter().any(|way| way.out == Way::CLOSED && can_be_entered(way.to))
    }

    /// The same graph with some steps closed.
    pub fn without(&self, banned: &[[PostId; 2]]) -> Self {
        let open = |from, way: &Way| !is_banned(banned, from, way.to);
        Self::new(self.post_count(), self.ways.len(), |post| {
            self.ways(post).iter().copied().filter(move |way| open(post, way))
        })
    }

    /// Marks and returns the unmarked mileposts joined to `seeds` by ways that pass `follow`.
    pub(crate) fn flood(
        &self,
        seeds: &[PostId],
        mark: impl FnMut(PostId) -> bool,
        follow: impl Fn(PostId, &Way) -> bool,
    ) -> Vec<PostId> {
        let follow = &follow;
        flood(seeds, mark, |from| self.ways(from).iter().filter(move |way| follow(from, way)).map(|way| way.to))
    }

    /// The fewest steps from any of `seeds` to each milepost, whichever way they are drawn.
    pub(crate) fn count_steps(&self, seeds: &[PostId]) -> StepCounts {
        let counts = vec![Cell::new(StepCounts::NEVER); self.post_count()];
        seeds.iter().for_each(|&seed| counts[seed].set(0));
        // A flood comes to the nearest mileposts first.
        let count_if_new = |from: PostId, way: &Way| {
            let is_new = counts[way.to].get() == StepCounts::NEVER;
            if is_new {
                counts[way.to].set(counts[from].get() + 1);
            }
            is_new
        };
        self.flood(seeds, |_| true, count_if_new);
        StepCounts(counts.into_iter().map(Cell::into_inner).collect())
    }
}

/// Marks and returns the unmarked mileposts that `onward` leads to from `seeds`, the nearest first.
pub(super) fn flood<I: Iterator<Item = PostId>>(
    seeds: &[PostId],
    mut mark: impl FnMut(PostId) -> bool,
    onward: impl Fn(PostId) -> I,
) -> Vec<PostId> {
    let mut found: Vec<_> = seeds.iter().copied().filter(|&seed| mark(seed)).collect();
    let mut next = 0;
    while let Some(&post) = found.get(next) {
        found.extend(onward(post).filter(|&to| mark(to)));
        next += 1;
    }
    found
}

pub(crate) struct StepCounts(Vec<u32>);

impl StepCounts {
    const NEVER: u32 = u32::MAX;

    pub fn steps_to(&self, post: PostId) -> Option<usize> {
        (self.0[post] != Self::NEVER).then_some(self.0[post] as usize)
    }
}

impl<T> Index<PostId> for [T] {
    type Output = T;
    #[inline]
    fn index(&self, post: PostId) -> &T {
        &self[post.index()]
    }
}

impl<T> Index<PostId> for Vec<T> {
    type Output = T;
    #[inline]
    fn index(&self, post: PostId) -> &T {
        &self[post.index()]
    }
}

impl<T> IndexMut<PostId> for [T] {
    #[inline]
    fn index_mut(&mut self, post: PostId) -> &mut T {
        &mut self[post.index()]
    }
}

impl<T> IndexMut<PostId> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, post: PostId) -> &mut T {
        &mut self[post.index()]
    }
}

/// A ban holds in both directions.
pub(super) fn is_banned(banned: &[[PostId; 2]], from: PostId, to: PostId) -> bool {
    banned.iter().any(|&ban| ban == [from, to] || ban == [to, from])
}
