//! The cheapest subtrees that satisfy one set of places: the inner step of [the exact search](super::exact).
//!
//! **The state.** A subtree hangs from one milepost, its top, which a line from the root comes down to in one of the
//! two states of [the drawing rule](crate::plan::reach). If the top is *reached*, the subtree can be drawn from it.
//! If it is *waiting*, the subtree must reach it by itself, from a major city or track within, and has a meeting with
//! the root's line still to place. A waiting subtree's key counts that meeting at the cheapest milepost, and placing
//! it costs the premium of wherever it falls. Subtrees grow towards the root, so the rule is followed backwards here.
//!
//! **The bound rule.** The rest of the tree must pay the toll of every region that holds the top or a place outside
//! the set, and the slack on the way down from the root. A subtree that cannot then meet the target is dropped.
//!
//! **The separator rule** (Iwata and Shigemura, AAAI 2019). If the rest of the tree touched a milepost where the
//! same set has a cheaper reached subtree, that one would do instead. So a subtree is dropped unless the root can get
//! to it, and to every place outside its set, through mileposts where the set is no cheaper. A waiting subtree may be
//! dropped too, because turning its line round costs no more than the meeting that its key counts.
//!
//! Where a section is too dear to draw in one direction, or a gate is dearer from one side, lines cannot always be
//! turned round. Waiting subtrees are then kept, and a top may be reached by a *spur* from a start that is no stop.

use std::cmp::Ordering;

use super::place_set::PlaceSet;
use super::reduced::Reduced;
use crate::board::PostId;
use crate::plan::graph::Way;
use crate::plan::queue::Queue;
use crate::plan::reach::{Direction, Reach, State};

/// Above every key, and small enough that two can be added.
const NEVER: u64 = u64::MAX / 4;
/// The width of a way that no subtree of the set lies on.
const UNBOUNDED: u64 = NEVER - 1;

pub(super) struct FinishedSet {
    pub places: PlaceSet,
    /// In order of node.
    pub subtrees: Vec<Subtree>,
    pub merges: Vec<Merge>,
}

/// Two finished sets, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub first: u32,
    pub second: u32,
}

/// The cheapest subtrees of one set that hang from one node.
#[derive(Clone, Copy)]
pub(super) struct Subtree {
    pub node: PostId,
    /// The key if the top is reached, and if it is waiting; or [`NEVER`].
    reached: u64,
    waiting: u64,
    /// How far the better key is above the tolls that the subtree pays. Merging adds these up.
    pub excess: u64,
}

/// How a state came by its key.
#[derive(Clone, Copy)]
pub(super) enum CameFrom {
    /// The node lies in the set's one place.
    Place,
    /// A step up from a child, whose direction of drawing is seen from the root.
    Step(State, Direction),
    /// If the state is waiting, it is the first set that reaches the node.
    Merge(Merge),
    /// The node's waiting subtree is met here.
    Meeting,
    /// A spur reaches the node for its reached subtree.
    Spur,
}

/// The keys of one set's states, as they are lowered.
struct Keys {
    keys: Vec<u64>,
    came_from: Vec<CameFrom>,
    touched: Vec<State>,
}

impl Keys {
    #[inline]
    fn of(&self, state: State) -> u64 {
        self.keys[state.index()]
    }

    #[inline]
    fn at(&self, node: PostId, reach: Reach) -> u64 {
        self.of(State::new(node, reach))
    }

    /// Returns whether `key` is the best so far.
    #[inline]
    fn lower(&mut self, state: State, key: u64, came_from: CameFrom) -> bool {
        let old = self.of(state);
        if key >= old {
            return false;
        }
        if old == NEVER {
            self.touched.push(state);
        }
        self.keys[state.index()] = key;
        self.came_from[state.index()] = came_from;
        true
    }

    fn clear(&mut self) {
        for state in self.touched.drain(..) {
            self.keys[state.index()] = NEVER;
        }
    }
}

/// Scratch space for finishing one set after another.
pub(super) struct SubtreeSearch<'a> {
    graph: &'a Reduced,
    keys: Keys,
    /// The states whose keys are final, cheapest first.
    done: Vec<State>,
    /// For each node, the highest key such that the root gets to it through no lower one; or [`NEVER`].
    widths: Vec<u64>,
    queue: Queue,
    batch: Vec<u32>,
}

impl<'a> SubtreeSearch<'a> {
    pub fn new(graph: &'a Reduced) -> Self {
        let states = State::PER_POST * graph.nodes.len();
        let keys = Keys { keys: vec![NEVER; states], came_from: vec![CameFrom::Place; states], touched: Vec::new() };
        let widths = vec![NEVER; graph.nodes.len()];
        Self { graph, keys, done: Vec::new(), widths, queue: Queue::default(), batch: Vec::new() }
    }

    /// How a state of the last run came by its key.
    pub fn came_from(&self, state: State) -> CameFrom {
        self.keys.came_from[state.index()]
    }

    /// The subtrees of a set that pass both rules. A set of one place has no `merges`.
    pub fn run(&mut self, places: PlaceSet, merges: &[Merge], sets: &[FinishedSet]) -> Vec<Subtree> {
        let graph = self.graph;
        let others = PlaceSet::first(graph.places.len()).without(places);
        self.keys.clear();
        self.seed(places, merges, sets);
        let bound_rule = BoundRule::new(graph, places, others);
        if !self.keys.touched.iter().any(|&state| bound_rule.allows(state.post(), self.keys.of(state))) {
            return Vec::new();
        }
        self.spread(others);
        let width_to_others = self.find_widths(others);

        let mut nodes: Vec<_> = self.done.iter().map(|state| state.post()).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let mut subtrees = Vec::new();
        for node in nodes {
            let (reached, waiting) = (self.keys.at(node, Reach::Reached), self.keys.at(node, Reach::Waiting));
            let width = self.widths[node];
            let too_dear = if width == NEVER { 0 } else { width.min(width_to_others) + 1 };
            let too_dear_waiting = if graph.is_reversible { too_dear.min(reached) } else { NEVER };
            let kept = |key, too_dear| if key < too_dear && bound_rule.allows(node, key) { key } else { NEVER };
            let (reached, waiting) = (kept(reached, too_dear), kept(waiting, too_dear_waiting));
            let best = reached.min(waiting);
            if best != NEVER {
                let tolls: u64 = places.iter().map(|place| graph.tolls(node)[place]).sum();
                subtrees.push(Subtree { node, reached, waiting, excess: best * graph.parts - tolls });
            }
        }
        subtrees
    }

    /// Starts from the set's one place, or from every node at which two of its parts both have a subtree.
    fn seed(&mut self, places: PlaceSet, merges: &[Merge], sets: &[FinishedSet]) {
        if merges.is_empty() {
            for &node in places.iter().flat_map(|place| &self.graph.places[place]) {
                self.keys.lower(State::new(node, Reach::Reached), 0, CameFrom::Place);
            }
        }
        for &Merge { first, second } in merges {
            let in_order = CameFrom::Merge(Merge { first, second });
            let swapped = CameFrom::Merge(Merge { first: second, second: first });
            let (mut left, mut right) = (&sets[first as usize].subtrees[..], &sets[second as usize].subtrees[..]);
            while let (Some(a), Some(b)) = (left.first(), right.first()) {
                let order = a.node.cmp(&b.node);
                if order == Ordering::Equal {
                    self.keys.lower(State::new(a.node, Reach::Reached), a.reached + b.reached, in_order);
                    self.keys.lower(State::new(a.node, Reach::Waiting), a.waiting + b.reached, in_order);
                    self.keys.lower(State::new(a.node, Reach::Waiting), a.reached + b.waiting, swapped);
                }
                left = &left[usize::from(order.is_le())..];
                right = &right[usize::from(order.is_ge())..];
            }
        }
    }

    /// Dijkstra towards the root, as far as the root or the whole of another place: no dearer subtree can pass.
    fn spread(&mut self, others: PlaceSet) {
        let graph = self.graph;
        self.queue.restart(self.keys.touched.iter().map(|&state| self.keys.of(state)).min().unwrap_or(0));
        for &state in &self.keys.touched {
            self.queue.push(self.keys.of(state), state.0);
        }
        self.done.clear();
        let mut batch = std::mem::take(&mut self.batch);
        let mut last_key = NEVER;
        let mut nodes_met = [0; PlaceSet::CAPACITY];
        while let Some(key) = self.queue.pop_lowest(&mut batch).filter(|&key| key <= last_key || !graph.is_reversible) {
            for state in batch.iter().map(|&state| State(state)) {
                let (node, is_waiting) = (state.post(), state.reach() == Reach::Waiting);
                let is_outdated = self.keys.of(state) != key;
                if is_outdated || is_waiting && graph.is_reversible && self.keys.at(node, Reach::Reached) <= key {
                    continue;
                }
                self.done.push(state);
                if is_waiting {
                    self.grow_waiting(state, key);
                    continue;
                }
                let mut is_far_enough = node == graph.root;
                for place in graph.nodes[node].places.shared_with(others).iter() {
                    nodes_met[place] += 1;
                    is_far_enough |= nodes_met[place] == graph.places[place].len();
                }
                if is_far_enough {
                    last_key = last_key.min(key);
                }
                self.grow_reached(state, key);
            }
        }
        self.batch = batch;
    }

    #[inline]
    fn offer(&mut self, node: PostId, reach: Reach, key: u64, came_from: CameFrom) {
        let state = State::new(node, reach);
        if self.keys.lower(state, key, came_from) {
            self.queue.push(key, state.0);
        }
    }

    #[inline]
    fn grow_reached(&mut self, state: State, key: u64) {
        let (graph, node) = (self.graph, state.post());
        let is_start = graph.nodes[node].is_start;
        if let Some(spur) = graph.spur_cost(node).filter(|_| !is_start) {
            self.offer(node, Reach::Waiting, key + spur - graph.nodes[node].premium, CameFrom::Spur);
        }
        for way in graph.up.ways(node).iter().filter(|way| way.back != Way::CLOSED) {
            self.offer(way.to, Reach::Reached, key + u64::from(way.back), CameFrom::Step(state, Direction::Outward));
        }
        if graph.two_way && is_start {
            self.draw_to_parents(state, key);
        }
    }

    #[inline]
    fn grow_waiting(&mut self, state: State, key: u64) {
        let premium = self.graph.nodes[state.post()].premium;
        self.offer(state.post(), Reach::Reached, key + premium, CameFrom::Meeting);
        // No meeting further up can be cheaper than a free one here.
        if premium > 0 || !self.graph.is_reversible {
            self.draw_to_parents(state, key);
        }
    }

    /// Draws back towards the root, from a node that its subtree reaches.
    #[inline]
    fn draw_to_parents(&mut self, state: State, key: u64) {
        let graph = self.graph;
        let true_cost = key + graph.nodes[state.post()].premium;
        for way in graph.up.ways(state.post()).iter().filter(|way| way.out != Way::CLOSED) {
            let parent = graph.nodes[way.to];
            let reach = if parent.is_start { Reach::Reached } else { Reach::Waiting };
            self.offer(
                way.to,
                reach,
                true_cost + u64::from(way.out) - parent.premium,
                CameFrom::Step(state, Direction::Back),
            );
        }
    }

    /// Floods down from the root through ever lower reached keys, to fill in `widths`. Returns the width at which
    /// the flood has found every other place.
    fn find_widths(&mut self, mut others: PlaceSet) -> u64 {
        let graph = self.graph;
        let highest = self.done.last().map_or(0, |&state| self.keys.of(state));
        let key =
            |node: PostId| Some(self.keys.at(node, Reach::Reached)).filter(|&key| key <= highest).unwrap_or(UNBOUNDED);
        // The queue wants rising keys, so it holds how far each width is below the highest.
        let depth = |width: u64| (highest + 1).saturating_sub(width);
        self.widths.fill(NEVER);
        self.widths[graph.root] = key(graph.root);
        self.queue.restart(0);
        self.queue.push(depth(key(graph.root)), graph.root.0);
        let mut width_to_others = others.is_empty().then_some(UNBOUNDED);
        while self.queue.pop_lowest(&mut self.batch).is_some() {
            let width = self.widths[self.batch[0] as usize];
            while let Some(node) = self.batch.pop().map(PostId) {
                others = others.without(graph.nodes[node].places);
                for child in graph.down.ways(node).iter().map(|way| way.to) {
                    if self.widths[child] != NEVER {
                        continue;
                    }
                    self.widths[child] = width.min(key(child));
                    if key(child) >= width {
                        self.batch.push(child.0);
                    } else {
                        self.queue.push(depth(key(child)), child.0);
                    }
                }
            }
            if others.is_empty() {
                width_to_others.get_or_insert(width);
            }
        }
        width_to_others.unwrap_or(0)
    }
}

/// The bound rule for one set.
struct BoundRule<'a> {
    graph: &'a Reduced,
    /// Each place of the set, with the toll of its regions that hold no place outside the set.
    own_tolls: Vec<(usize, u64)>,
}

impl<'a> BoundRule<'a> {
    fn new(graph: &'a Reduced, places: PlaceSet, others: PlaceSet) -> Self {
        Self { graph, own_tolls: places.iter().map(|place| (place, graph.toll_before(place, others))).collect() }
    }

    /// Whether a subtree with this key could be part of a tree that meets the target.
    #[inline]
    fn allows(&self, node: PostId, key: u64) -> bool {
        let tolls = self.graph.tolls(node);
        let paid_by_subtree: u64 = self.own_tolls.iter().map(|&(place, most)| tolls[place].min(most)).sum();
        key.saturating_mul(self.graph.parts) <= paid_by_subtree + self.graph.nodes[node].allowance
    }
}
