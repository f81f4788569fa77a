//! The one shortest-path search, over any numbered nodes. Only the router and the subset search have their own.

use super::length::Length;
use super::queue::Queue;

/// What the caller made of a node that the search came to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Found {
    Goal,
    /// It is no goal, and the steps on from it have been offered.
    Passed,
}

/// Dijkstra's search on cost, then on steps. The caller says what a node is and which steps lead on from it, so
/// the same search serves mileposts, states of the drawing rule and partial routes.
pub(crate) struct Search {
    lengths: Vec<Length>,
    parents: Vec<u32>,
    /// The nodes that have a length, so that clearing costs no more than the search did.
    touched: Vec<u32>,
    queue: Queue,
}

impl Search {
    pub fn new(nodes: usize) -> Self {
        Self {
            lengths: vec![Length::NEVER; nodes],
            parents: vec![0; nodes],
            touched: Vec::new(),
            queue: Queue::default(),
        }
    }

    /// For a search whose nodes are made as it goes.
    pub fn add_node(&mut self) -> u32 {
        self.lengths.push(Length::NEVER);
        self.parents.push(0);
        self.lengths.len() as u32 - 1
    }

    pub fn clear(&mut self) {
        for node in self.touched.drain(..) {
            self.lengths[node as usize] = Length::NEVER;
        }
        self.queue.restart(0);
    }

    /// Makes a node a source. That may be done between two calls of [`Self::nearest`] too.
    pub fn start_at(&mut self, node: u32) {
        self.queue.rewind();
        self.set(node, Length::ZERO, node);
        self.queue.push(0, node);
    }

    /// Offers a step from the node in hand. Returns whether it is the best way to `to` so far.
    // Left to itself, the compiler makes a call of this in the heuristic's hottest loop.
    #[inline(always)]
    pub fn offer(&mut self, from: u32, to: u32, cost: u64) -> bool {
        self.offer_length(from, to, self.lengths[from as usize].after_any_step(cost), cost == 0)
    }

    /// As [`Self::offer`], for a list of steps. `target` gives a step's node and cost, and `take` gets those that are best.
    #[inline(always)]
    pub fn offer_each<S>(
        &mut self,
        from: u32,
        steps: &[S],
        target: impl Fn(&S) -> (u32, u32),
        mut take: impl FnMut(&S),
    ) {
        let so_far = self.lengths[from as usize];
        for step in steps {
            let (to, cost) = target(step);
            if self.offer_length(from, to, so_far.after_any_step(cost.into()), cost == 0) {
                take(step);
            }
        }
    }

    /// Whether the best way to `node` so far is no longer than that to `other`.
    #[inline]
    pub fn is_no_further(&self, node: u32, other: u32) -> bool {
        self.lengths[node as usize] <= self.lengths[other as usize]
    }

    #[inline(always)]
    fn offer_length(&mut self, from: u32, to: u32, new: Length, is_free: bool) -> bool {
        let old = self.lengths[to as usize];
        if new >= old {
            return false;
        }
        self.set(to, new, from);
        // At the same cost the node is queued already, unless it may have had its turn.
        if new.cost() < old.cost() || is_free {
            self.queue.push(new.cost().0, to);
        }
        true
    }

    #[inline(always)]
    fn set(&mut self, node: u32, length: Length, parent: u32) {
        if std::mem::replace(&mut self.lengths[node as usize], length) == Length::NEVER {
            self.touched.push(node);
        }
        self.parents[node as usize] = parent;
    }

    /// Hands `visit` the nodes, the cheapest first, until one is a goal. A later call goes on from there.
    pub fn nearest<E>(&mut self, mut visit: impl FnMut(&mut Self, u32) -> Result<Found, E>) -> Result<Option<u32>, E> {
        let (mut batch, mut goals) = (Vec::new(), Vec::new());
        let mut cost = 0;
        // Every node of the goal's cost is visited, because an equal cost may yet come in fewer steps.
        while goals.is_empty() || self.queue.lowest() == Some(cost) {
            let Some(lowest) = self.queue.pop_lowest(&mut batch) else { return Ok(None) };
            cost = lowest;
            for &node in &batch {
                let is_outdated = self.lengths[node as usize].cost().0 != cost;
                if !is_outdated && visit(self, node)? == Found::Goal {
                    goals.push(node);
                }
            }
        }
        goals.iter().for_each(|&goal| self.queue.push(cost, goal));
        Ok(goals.into_iter().min_by_key(|&goal| (self.lengths[goal as usize], goal)))
    }

    /// Finds the cheapest way to every node. `expand` offers the steps on from one.
    pub fn explore(&mut self, mut expand: impl FnMut(&mut Self, u32)) {
        let Ok(_) = self.nearest(|search, node| -> Result<_, !> {
            expand(search, node);
            Ok(Found::Passed)
        });
    }

    #[inline]
    pub fn length(&self, node: u32) -> Option<Length> {
        Some(self.lengths[node as usize]).filter(|&length| length != Length::NEVER)
    }

    /// The nodes from `node` back to the source that it was found from, both included.
    pub fn path_back(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.parents[node as usize]).filter(|&parent| parent != node))
    }
}
