//! The exact search: a dynamic programme over sets of places, pruned hard.
//!
//! **The state.** A *label* is the cheapest subtree that hangs from one milepost and satisfies one set of places.
//! It is *settled* if it can be drawn once that milepost is reached. It is *owing* if it reaches that milepost by
//! itself, from a major city or track within, and so has a meeting with the root's line still to place. An owing
//! label's key counts that meeting at the cheapest milepost, and settles for the premium of wherever it stands.
//! Labels grow by a step towards the root, and two of disjoint sets merge where they share a milepost. Sets are
//! finished smallest first.
//!
//! **The bound rule.** The rest of the tree must pay the toll of every region that holds the label's milepost or a
//! place outside its set, and the slack on the way down from the root. A label that cannot then meet the target is
//! dropped.
//!
//! **The separator rule** (Iwata and Shigemura, AAAI 2019). If the rest of the tree touched a milepost where the
//! same set has a cheaper settled label, the subtree could hang from there instead. So a label is dropped unless
//! the root can reach it, and every place outside its set, through mileposts where the set is no cheaper. An owing
//! label may be dropped too, because turning its line round costs no more than the meeting that its key counts.
//!
//! Where a section is too dear to draw in one direction, lines cannot always be turned round. Owing labels are then
//! kept, and a subtree may be reached by a spur from a start that is no stop at all.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::reduced::Reduced;
use super::{Bound, Problem};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::queue::Queue;
use crate::plan::tree::Solution;
use crate::plan::{Tree, Way};

const MAX_BYTES: usize = 400 << 20;
const NEVER: u64 = u64::MAX / 4;
/// The limits are checked after this many sets.
const ROUND: usize = 1024;
/// The fewest sets that are worth handing to a core.
const MIN_BATCH: usize = 6;

/// A set of places, as bits.
type Places = u64;
/// Two finished sets, by their numbers.
type Pair = [u32; 2];

struct Set {
    places: Places,
    /// In order of node.
    labels: Vec<Label>,
    merged_from: Vec<Pair>,
}

#[derive(Clone, Copy)]
struct Label {
    node: PostId,
    /// Settled, then owing.
    keys: [u64; 2],
    /// How far the better key is above the tolls that the subtree pays. Merging adds these up.
    excess: u64,
}

/// A finished set at one node.
#[derive(Clone, Copy)]
struct Entry {
    places: Places,
    excess: u64,
    set: u32,
}

/// The cheapest tree that costs `target` at most, without regard to the cities' limits.
pub(in crate::plan) fn cheapest(
    problem: &Problem,
    bound: &Bound,
    target: Money,
    control: &Control,
) -> Result<Option<Solution>, Stopped> {
    if problem.places.len() == 1 {
        return Ok(problem.priced(Tree::line(vec![problem.root()])));
    }
    let Some(graph) = Reduced::new(problem, bound, target.0 - bound.total().0)? else { return Ok(None) };
    let count = graph.places.len();
    let mut search =
        Search { graph: &graph, two_way: problem.two_way, all: Places::MAX >> (64 - count), sets: Vec::new() };
    let mut entries = vec![Vec::<Entry>::new(); graph.nodes.len()];
    let mut waiting = vec![FxHashMap::<Places, Vec<Pair>>::default(); count + 1];
    waiting[1].extend((0..count).map(|place| (1 << place, Vec::new())));
    let mut bytes = 0;
    for size in 1..=count {
        let mut level: Vec<_> = std::mem::take(&mut waiting[size]).into_iter().collect();
        level.sort_unstable_by_key(|(places, _)| *places);
        for round in level.chunks(ROUND) {
            if control.in_time().is_err() || bytes > MAX_BYTES {
                return Err(Stopped);
            }
            let first = search.sets.len();
            let finished = in_batches(
                round,
                || Sweep::new(&graph),
                |sweep, (places, pairs)| {
                    let labels = control.in_time().map(|()| sweep.labels(&search, *places, pairs))?;
                    Ok((!labels.is_empty()).then(|| Set { places: *places, labels, merged_from: pairs.clone() }))
                },
            );
            for set in finished.into_iter().filter_map(Result::transpose) {
                let set: Set = set?;
                bytes += set.labels.len() * (size_of::<Label>() + 2 * size_of::<Entry>());
                for label in &set.labels {
                    entries[label.node].push(Entry {
                        places: set.places,
                        excess: label.excess,
                        set: search.sets.len() as u32,
                    });
                }
                search.sets.push(set);
            }
            let new: Vec<_> = (first as u32..search.sets.len() as u32).collect();
            for (set, partners) in new.iter().zip(in_batches(&new, || (), |(), &set| search.partners(set, &entries))) {
                bytes += partners.len() * 64;
                for partner in partners {
                    let union = search.sets[*set as usize].places | search.sets[partner as usize].places;
                    waiting[union.count_ones() as usize].entry(union).or_default().push([*set, partner]);
                }
            }
        }
    }
    let is_whole = |set: &&Set| set.places == search.all && set.labels.iter().any(|label| label.node == graph.root);
    Ok(search.sets.last().filter(is_whole).and_then(|whole| problem.priced(search.tree(whole))))
}

/// Maps in order, on every core if there is enough to share out.
fn in_batches<T: Sync, S, R: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let batch = |items: &[T]| {
        let mut scratch = scratch();
        items.iter().map(|item| work(&mut scratch, item)).collect::<Vec<_>>()
    };
    let size = (items.len() / 16).max(MIN_BATCH);
    if items.len() <= 2 * size { batch(items) } else { items.par_chunks(size).flat_map_iter(batch).collect() }
}

fn members(places: Places) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(places), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

struct Search<'a> {
    graph: &'a Reduced,
    two_way: bool,
    all: Places,
    sets: Vec<Set>,
}

/// A node and whether its label is owing, as `2 * node + owing`.
type State = u32;

/// How a state came by its key.
#[derive(Clone, Copy)]
enum Origin {
    Place,
    Step(State),
    /// Two sets, of which the first is owing if the state is.
    Merge(Pair),
}

impl Search<'_> {
    /// The earlier sets that can merge with this one somewhere.
    fn partners(&self, set: u32, entries: &[Vec<Entry>]) -> Vec<u32> {
        let Set { places, labels, .. } = &self.sets[set as usize];
        let mut found = vec![0u64; set as usize / 64 + 1];
        for label in labels {
            let allowance = self.graph.nodes[label.node].allowance - label.excess;
            for entry in entries[label.node].iter().take_while(|entry| entry.set < set) {
                found[entry.set as usize / 64] |=
                    u64::from((entry.places & places == 0) & (entry.excess <= allowance)) << (entry.set % 64);
            }
        }
        found
            .iter()
            .enumerate()
            .flat_map(|(word, &bits)| members(bits).map(move |bit| (64 * word + bit) as u32))
            .collect()
    }

    /// Labels do not keep their origins, so the few sets in the answer are swept again to find them.
    fn tree(&self, whole: &Set) -> Tree {
        let (mut sweep, mut steps, mut todo) =
            (Sweep::new(self.graph), Vec::new(), vec![(whole, 2 * self.graph.root.0)]);
        while let Some((set, mut state)) = todo.pop() {
            sweep.labels(self, set.places, &set.merged_from);
            while let Origin::Step(from) = sweep.origins[state as usize] {
                steps.push([state, from].map(|state| self.graph.posts[state as usize / 2]));
                if state == from + 1 && state & 1 == 1 {
                    steps.extend(self.graph.spur(PostId(state / 2)));
                }
                state = from;
            }
            if let Origin::Merge([first, second]) = sweep.origins[state as usize] {
                todo.extend([(&self.sets[first as usize], state), (&self.sets[second as usize], state & !1)]);
            }
        }
        Tree::span(self.graph.posts[self.graph.root], steps)
    }
}

/// Scratch space for finishing one set.
struct Sweep<'a> {
    graph: &'a Reduced,
    keys: Vec<u64>,
    origins: Vec<Origin>,
    touched: Vec<State>,
    /// The states whose keys are final, cheapest first.
    done: Vec<State>,
    /// For each node, the highest key such that the root reaches it through no lower one; or not yet found.
    widths: Vec<Option<u64>>,
    queue: Queue,
    batch: Vec<u32>,
}

impl<'a> Sweep<'a> {
    fn new(graph: &'a Reduced) -> Self {
        let (count, queue) = (graph.nodes.len(), Queue::default());
        let (keys, origins, widths) = (vec![NEVER; 2 * count], vec![Origin::Place; 2 * count], vec![None; count]);
        Self { graph, keys, origins, touched: Vec::new(), done: Vec::new(), widths, queue, batch: Vec::new() }
    }

    /// The labels of a set that pass both rules.
    fn labels(&mut self, search: &Search, places: Places, pairs: &[Pair]) -> Vec<Label> {
        let (graph, others) = (self.graph, search.all & !places);
        self.touched.drain(..).for_each(|state| self.keys[state as usize] = NEVER);
        self.seed(search, places, pairs);
        let caps: Vec<_> = members(places).map(|place| (place, graph.toll_before(place, members(others)))).collect();
        let meets_target = |node: PostId, key: u64| {
            let tolls = graph.tolls(node);
            key <= caps.iter().map(|&(place, cap)| tolls[place].min(cap)).sum::<u64>() + graph.nodes[node].allowance
        };
        if !self.touched.iter().any(|&state| meets_target(PostId(state / 2), self.keys[state as usize])) {
            return Vec::new();
        }
        self.spread(search.two_way, others);
        let ceiling = self.separate(others);
        let mut nodes: Vec<_> = self.done.iter().map(|&state| PostId(state / 2)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let label = |node: PostId| {
            let [settled, owing] = [0, 1].map(|owing| self.keys[2 * node.index() + owing]);
            let limit = self.widths[node].map_or(0, |width| width.min(ceiling) + 1);
            let owing_limit = if graph.is_reversible { limit.min(settled) } else { NEVER };
            let keys = [(settled, limit), (owing, owing_limit)]
                .map(|(key, limit)| if key < limit && meets_target(node, key) { key } else { NEVER });
            let best = Some(keys[0].min(keys[1])).filter(|&best| best != NEVER)?;
            Some(Label {
                node,
                keys,
                excess: best - members(places).map(|place| graph.tolls(node)[place]).sum::<u64>(),
            })
        };
        nodes.into_iter().filter_map(label).collect()
    }

    #[inline]
    fn lower(&mut self, state: State, key: u64, origin: Origin) -> bool {
        let old = self.keys[state as usize];
        if key < old {
            if old == NEVER {
                self.touched.push(state);
            }
            (self.keys[state as usize], self.origins[state as usize]) = (key, origin);
        }
        key < old
    }

    fn seed(&mut self, search: &Search, places: Places, pairs: &[Pair]) {
        if pairs.is_empty() {
            for node in &self.graph.places[places.trailing_zeros() as usize] {
                self.lower(2 * node.0, 0, Origin::Place);
            }
        }
        for &[first, second] in pairs {
            let (mut left, mut right) =
                (&search.sets[first as usize].labels[..], &search.sets[second as usize].labels[..]);
            while let (Some(a), Some(b)) = (left.first(), right.first()) {
                if a.node == b.node {
                    self.lower(2 * a.node.0, a.keys[0] + b.keys[0], Origin::Merge([first, second]));
                    self.lower(2 * a.node.0 + 1, a.keys[1] + b.keys[0], Origin::Merge([first, second]));
                    self.lower(2 * a.node.0 + 1, a.keys[0] + b.keys[1], Origin::Merge([second, first]));
                }
                (left, right) = (&left[usize::from(a.node <= b.node)..], &right[usize::from(b.node <= a.node)..]);
            }
        }
    }

    /// Dijkstra towards the root, as far as the root or the whole of another place: no dearer label can pass.
    fn spread(&mut self, two_way: bool, others: Places) {
        let graph = self.graph;
        self.queue.restart(self.touched.iter().map(|&state| self.keys[state as usize]).min().unwrap_or(0));
        self.touched.iter().for_each(|&state| self.queue.push(self.keys[state as usize], state));
        self.done.clear();
        let (mut batch, mut last_key, mut met) = (std::mem::take(&mut self.batch), NEVER, [0; Places::BITS as usize]);
        while let Some(key) = self.queue.pop_lowest(&mut batch).filter(|&key| key <= last_key || !graph.is_reversible) {
            for &state in &batch {
                let (at, is_owing) = (PostId(state / 2), state & 1 == 1);
                let (node, settled) = (graph.nodes[at], self.keys[state as usize & !1]);
                if self.keys[state as usize] != key || is_owing && graph.is_reversible && settled <= key {
                    continue;
                }
                self.done.push(state);
                let mut step = |to: State, key: u64| {
                    if self.lower(to, key, Origin::Step(state)) {
                        self.queue.push(key, to);
                    }
                };
                if is_owing {
                    step(state - 1, key + node.premium);
                    if node.premium == 0 && graph.is_reversible {
                        continue;
                    }
                } else {
                    for place in members(node.places & others) {
                        met[place] += 1;
                        last_key = if met[place] == graph.places[place].len() { key.min(last_key) } else { last_key };
                    }
                    if let Some(spur) = graph.spur_cost(at).filter(|_| !node.is_reached) {
                        step(state + 1, key + spur - node.premium);
                    }
                    last_key = if at == graph.root { key.min(last_key) } else { last_key };
                    for way in graph.up.ways(at).iter().filter(|way| way.back != Way::CLOSED) {
                        step(2 * way.to.0, key + u64::from(way.back));
                    }
                }
                if is_owing || two_way && node.is_reached {
                    for way in graph.up.ways(at).iter().filter(|way| way.out != Way::CLOSED) {
                        let parent = graph.nodes[way.to];
                        step(
                            2 * way.to.0 + u32::from(!parent.is_reached),
                            key + node.premium + u64::from(way.out) - parent.premium,
                        );
                    }
                }
            }
        }
        self.batch = batch;
    }

    /// Floods down from the root through ever lower settled keys, to fill in `widths`. Returns the width at which
    /// the flood has found every other place.
    fn separate(&mut self, mut others: Places) -> u64 {
        let graph = self.graph;
        self.widths.fill(None);
        let highest = self.done.last().map_or(0, |&state| self.keys[state as usize]);
        let key = |node: PostId| Some(self.keys[2 * node.index()]).filter(|&key| key <= highest).unwrap_or(NEVER - 1);
        // The queue wants rising keys, so it holds how far each width is below the highest.
        let depth = |width: u64| (highest + 1).saturating_sub(width);
        self.queue.restart(0);
        self.queue.push(depth(key(graph.root)), graph.root.0);
        self.widths[graph.root] = Some(key(graph.root));
        let mut ceiling = (others == 0).then_some(NEVER - 1);
        while self.queue.pop_lowest(&mut self.batch).is_some() {
            let width = self.widths[self.batch[0] as usize].unwrap_or(0);
            while let Some(node) = self.batch.pop().map(PostId) {
                others &= !graph.nodes[node].places;
                for way in graph.down.ways(node) {
                    if self.widths[way.to].is_none() {
                        self.widths[way.to] = Some(width.min(key(way.to)));
                        if key(way.to) >= width {
                            self.batch.push(way.to.0)
                        } else {
                            self.queue.push(depth(key(way.to)), way.to.0)
                        }
                    }
                }
            }
            ceiling = ceiling.or((others == 0).then_some(width));
        }
        ceiling.unwrap_or(0)
    }
}
