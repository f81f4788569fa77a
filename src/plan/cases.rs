//! The cases that a task is split into, and the queue in which they wait.
//!
//! The route and network searches want one root, a fixed list of places and no limits on sections. So a *case* fixes
//! the root and the major cities that count, and bans some sections.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::task::Task;
use crate::board::PostId;
use crate::money::Money;

/// About what it takes for a case to list one milepost or city.
const BYTES_PER_ITEM: usize = 20;
/// What a case takes beside its lists, counted in items.
const ITEMS_PER_CASE: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Case {
    /// The anchor's mileposts within one piece. Empty for two or three stops, which need no root.
    pub root: Vec<PostId>,
    /// The major cities that count towards `majors:N`, and those that yet may.
    pub counted: Vec<usize>,
    pub undecided: Vec<usize>,
    pub banned: Vec<[PostId; 2]>,
}

impl Case {
    /// One case for each piece of the task's anchor.
    pub fn for_each_root(task: &Task) -> Vec<Self> {
        let board = task.position.board();
        let within_one_major =
            |posts: &[PostId]| posts.iter().map(|&post| board.major_at(post)).all_equal_value().ok()?;
        let named: Vec<_> = task.places.iter().filter_map(|place| within_one_major(&place.posts)).unique().collect();
        let mut undecided: Vec<_> = board.majors().filter(|city| task.quota() > 0 && !named.contains(city)).collect();
        let anchor = &task.places[task.anchor];
        let mut cases = Vec::new();
        for mut root in task.position.pieces(&anchor.posts) {
            root.retain(|&post| anchor.holds(post));
            let root_city = within_one_major(&root);
            let (home, others): (Vec<_>, _) = undecided.iter().partition(|&&city| root_city == Some(city));
            // Any later root's network that took in this city would have been found from here.
            if !task.assumed && anchor.quota() > 0 {
                undecided.retain(|&city| !board.area(city).iter().all(|post| root.contains(post)));
            }
            cases.push(Self { root, counted: [&named[..], &home].concat(), undecided: others, banned: Vec::new() });
        }
        cases
    }

    /// Whether the router answers it, and not the network searches.
    pub fn is_for_router(&self) -> bool {
        self.root.is_empty()
    }

    /// The case without its first undecided city, and the case in which that city counts.
    pub fn deciding_one_city(&self) -> [Self; 2] {
        let without = Self { undecided: self.undecided[1..].to_vec(), ..self.clone() };
        let mut with = without.clone();
        with.counted.push(self.undecided[0]);
        [without, with]
    }

    /// Whether it is the same as a case without bans, but for its own.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        (&self.root, &self.counted, &self.undecided) == (&whole.root, &whole.counted, &whole.undecided)
    }

    pub fn banning(&self, [a, b]: [PostId; 2]) -> Self {
        let mut case = self.clone();
        case.banned.push([a.min(b), a.max(b)]);
        case.banned.sort_unstable();
        case
    }

    /// The steps of `graph` that are open in this case.
    pub fn graph<'a>(&self, graph: &'a Graph) -> Cow<'a, Graph> {
        if self.banned.is_empty() { Cow::Borrowed(graph) } else { Cow::Owned(graph.without(&self.banned)) }
    }
}

/// Ordered so that the lowest bound is the greatest. Of equal bounds the newest goes first, which reaches a legal plan
/// soonest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    bound: Reverse<Money>,
    age: usize,
    case: Case,
}

#[derive(Default)]
pub(super) struct CaseQueue {
    queue: BinaryHeap<Queued>,
    seen: FxHashSet<Case>,
    items: usize,
}

impl CaseQueue {
    /// Adds a case that no plan cheaper than `bound` can come from, unless it has been here before.
    pub fn open(&mut self, case: Case, bound: Money) {
        if self.seen.insert(case.clone()) {
            self.items +=
                ITEMS_PER_CASE + case.root.len() + case.counted.len() + case.undecided.len() + case.banned.len();
            self.put_back(case, bound);
        }
    }

    pub fn put_back(&mut self, case: Case, bound: Money) {
        self.queue.push(Queued { bound: Reverse(bound), age: self.seen.len(), case });
    }

    /// The case with the lowest bound, and that bound.
    pub fn pop(&mut self) -> Option<(Case, Money)> {
        self.queue.pop().map(|Queued { bound: Reverse(bound), case, .. }| (case, bound))
    }

    pub fn lowest_bound(&self) -> Option<Money> {
        self.queue.peek().map(|queued| queued.bound.0)
    }

    pub fn bytes(&self) -> usize {
        self.items * BYTES_PER_ITEM
    }
}
