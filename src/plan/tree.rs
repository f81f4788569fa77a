//! A network before it is itemized: which steps it takes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::joins::Joins;
use super::position::Position;
use crate::board::PostId;
use crate::money::Money;
use itertools::Itertools;

/// Mileposts joined without a loop. The first is the root, and a parent comes before its children.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    pub posts: Vec<PostId>,
    /// Indices into `posts`. The root is its own parent.
    pub parents: Vec<usize>,
}

/// A tree that can be drawn and that joins the stops.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub tree: Tree,
    pub cost: Money,
    /// A milepost of the tree that satisfies the anchor.
    pub start: PostId,
}

impl Solution {
    /// Cheaper, or as cheap in fewer steps.
    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.cost, self.tree.step_count()) < (other.cost, other.tree.step_count())
    }
}

impl Tree {
    pub fn line(posts: Vec<PostId>) -> Self {
        Self { parents: (0..posts.len()).map(|index| index.saturating_sub(1)).collect(), posts }
    }

    /// What `steps` join to `root`, breadth first. A step that closes a loop is dropped.
    pub fn span(root: PostId, steps: impl IntoIterator<Item = [PostId; 2]>) -> Self {
        // Each milepost's steps form a linked list, which is taken out when the milepost is met.
        let (mut heads, mut links) = (FxHashMap::default(), Vec::new());
        for [from, to] in steps.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
            links.push((to, heads.insert(from, links.len())));
        }
        let mut tree = Self::line(vec![root]);
        let mut lists = vec![heads.remove(&root)];
        let mut parent = 0;
        while parent < lists.len() {
            for link in std::iter::successors(lists[parent], |&link| links[link].1) {
                if let Some(head) = heads.remove(&links[link].0) {
                    tree.posts.push(links[link].0);
                    tree.parents.push(parent);
                    lists.push(Some(head));
                }
            }
            parent += 1;
        }
        tree
    }

    /// The tree within some steps that can be drawn as they are given, and that costs no more than they do. Where
    /// they make a loop, the step dropped is one that no milepost needs in order to be reached.
    pub fn of_drawing(root: PostId, steps: Vec<[PostId; 2]>, is_start: &[bool]) -> Self {
        let whole = Self::span(root, steps.iter().copied());
        if whole.step_count() == steps.len() {
            return whole;
        }
        let drawn_from = steps.iter().map(|&[from, to]| (from, to)).into_group_map();
        let mut todo: Vec<_> = whole.posts.iter().copied().filter(|&post| is_start[post]).collect();
        let mut reached: FxHashSet<_> = todo.iter().copied().collect();
        let mut needed = Vec::new();
        while let Some(from) = todo.pop() {
            for &to in drawn_from.get(&from).into_iter().flatten().filter(|&&to| reached.insert(to)) {
                needed.push([from, to]);
                todo.push(to);
            }
        }
        let mut joins = Joins::default();
        Self::span(root, needed.into_iter().chain(steps).filter(|&[from, to]| joins.join(from, to)))
    }

    pub fn step_count(&self) -> usize {
        self.posts.len() - 1
    }

    /// The step from a milepost's parent to it.
    pub fn step(&self, index: usize) -> [PostId; 2] {
        [self.posts[self.parents[index]], self.posts[index]]
    }

    pub fn steps(&self) -> impl Iterator<Item = [PostId; 2]> {
        (1..self.posts.len()).map(|index| self.step(index))
    }

    pub fn rooted_at(&self, root: PostId) -> Self {
        Self::span(root, self.steps())
    }

    /// With a further step from each of some mileposts. Its far end stands in the tree a second time.
    pub fn with_leaves(&self, steps: &[[PostId; 2]]) -> Self {
        let mut tree = self.clone();
        for &[from, to] in steps {
            tree.parents.push(self.posts.iter().position(|&post| post == from).unwrap_or(0));
            tree.posts.push(to);
        }
        tree
    }

    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![1; self.posts.len()];
        degrees[0] = 0;
        self.parents[1..].iter().for_each(|&parent| degrees[parent] += 1);
        degrees
    }

    /// Cuts off loose ends for as long as `release` lets their last milepost go.
    pub fn trimmed(&self, mut release: impl FnMut(PostId) -> bool) -> Self {
        let (mut degrees, mut kept) = (self.degrees(), vec![true; self.posts.len()]);
        for index in (1..self.posts.len()).rev() {
            if degrees[index] == 1 && release(self.posts[index]) {
                kept[index] = false;
                degrees[self.parents[index]] -= 1;
            }
        }
        let mut root = 0;
        while degrees[root] == 1 && release(self.posts[root]) {
            kept[root] = false;
            root = (root..kept.len()).find(|&index| kept[index]).unwrap_or(root);
            degrees[root] -= 1;
        }
        let (mut tree, mut moved) = (Self::line(Vec::new()), vec![0; kept.len()]);
        for index in (root..kept.len()).filter(|&index| kept[index]) {
            moved[index] = tree.posts.len();
            tree.posts.push(self.posts[index]);
            tree.parents.push(moved[self.parents[index]]);
        }
        tree
    }

    /// Sections at one city or port that are one more than it has room for, if there are such.
    pub fn overfill(&self, position: &Position) -> Option<Vec<[PostId; 2]>> {
        let limits = position.limits();
        let limit_at: Vec<Option<usize>> = self.posts.iter().map(|&post| limits.index_at(post)).collect();
        let mut sections_at = FxHashMap::<usize, Vec<[PostId; 2]>>::default();
        for index in 1..self.posts.len() {
            let [from, to] = self.step(index);
            for limit in [limit_at[self.parents[index]], limit_at[index]].into_iter().flatten().dedup() {
                if position.graph().way(from, to).is_some_and(|way| position.is_free(from, &way)) {
                    continue;
                }
                let sections = sections_at.entry(limit).or_default();
                sections.push([from, to]);
                if sections.len() > limits.all()[limit].room {
                    return sections_at.remove(&limit);
                }
            }
        }
        None
    }
}
