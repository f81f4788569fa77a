//! The exact search: a dynamic programme over sets of places, pruned hard.
//!
//! For each set of places it finds the cheapest [subtrees](super::subtrees) that satisfy the set. Two subtrees of
//! disjoint sets merge where they share a milepost, and so sets are finished smallest first. The answer is the
//! subtree of all the places that hangs from the root.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::place_set::{PlaceSet, set_bits};
use super::problem::Problem;
use super::reduced::Reduced;
use super::subtrees::{CameFrom, FinishedSet, Merge, Subtree, SubtreeSearch};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::reach::{Direction, Reach, State};
use crate::plan::tree::{Solution, Tree};

/// About what a merge takes while it waits for its turn.
const BYTES_PER_MERGE: usize = 64;
/// The limits are checked after this many sets.
const ROUND: usize = 1024;
/// The fewest sets that are worth handing to a core.
const MIN_BATCH: usize = 6;

pub(in crate::plan) enum Cheapest {
    Found(Solution),
    /// No tree costs as little as the target.
    Dearer,
    /// The search would take more work than it may.
    GivenUp,
}

/// The cheapest tree that costs `target` at most, without regard to the limits on sections. Each node searched is taken
/// from `work_left`.
pub(in crate::plan) fn cheapest(
    problem: &Problem,
    bound: &Bound,
    target: Money,
    work_left: &mut usize,
    control: &Control,
) -> Result<Cheapest, Stopped> {
    let found = |tree| problem.priced(tree).map_or(Cheapest::Dearer, Cheapest::Found);
    if problem.places.len() == 1 {
        return Ok(found(Tree::line(vec![problem.root()])));
    }
    let Some(graph) = Reduced::new(problem, bound, bound.gap_to(target), control)? else { return Ok(Cheapest::Dearer) };
    let mut table = SetTable::new(&graph);
    let mut memory = control.claim_memory();
    for size in 1..=graph.places.len() {
        for round in table.take_candidates(size).chunks(ROUND) {
            control.may_improve()?;
            memory.grow_to(table.bytes)?;
            *work_left = work_left.saturating_sub(round.len() * graph.nodes.len());
            if *work_left == 0 {
                return Ok(Cheapest::GivenUp);
            }
            let first_new = table.sets.len();
            table.finish(round, control)?;
            table.add_candidates(first_new);
        }
    }
    let Some(steps) = table.drawn_steps() else { return Ok(Cheapest::Dearer) };
    Ok(found(Tree::of_drawing(problem.root(), steps, &problem.reached)))
}

/// A set that is still to be finished, and the pairs of finished sets that make it up.
struct Candidate {
    places: PlaceSet,
    merges: Vec<Merge>,
}

/// A finished set's subtree at one node, as much of it as shows whether another can merge with it.
#[derive(Clone, Copy)]
struct Entry {
    places: PlaceSet,
    excess: u64,
    set: u32,
}

/// The programme's table: the sets that are finished, and those that they give rise to.
struct SetTable<'a> {
    graph: &'a Reduced,
    sets: Vec<FinishedSet>,
    /// For each node, in the order of `sets`.
    entries: Vec<Vec<Entry>>,
    /// By the size of the set.
    candidates: Vec<FxHashMap<PlaceSet, Vec<Merge>>>,
    bytes: usize,
}

impl<'a> SetTable<'a> {
    fn new(graph: &'a Reduced) -> Self {
        let mut candidates = vec![FxHashMap::default(); graph.places.len() + 1];
        candidates[1].extend((0..graph.places.len()).map(|place| (PlaceSet::of(place), Vec::new())));
        Self { graph, sets: Vec::new(), entries: vec![Vec::new(); graph.nodes.len()], candidates, bytes: 0 }
    }

    /// In a fixed order, so that the answer is always the same.
    fn take_candidates(&mut self, size: usize) -> Vec<Candidate> {
        let taken = std::mem::take(&mut self.candidates[size]);
        let mut candidates: Vec<_> = taken.into_iter().map(|(places, merges)| Candidate { places, merges }).collect();
        candidates.sort_unstable_by_key(|candidate| candidate.places);
        candidates
    }

    /// Finds the subtrees of each candidate, and keeps the sets that have any.
    fn finish(&mut self, candidates: &[Candidate], control: &Control) -> Result<(), Stopped> {
        let search_one = |search: &mut SubtreeSearch, candidate: &Candidate| {
            control.may_improve().map(|()| search.run(candidate.places, &candidate.merges, &self.sets))
        };
        let found = in_batches(candidates, || SubtreeSearch::new(self.graph), search_one);
        for (&Candidate { places, ref merges }, subtrees) in candidates.iter().zip(found) {
            let subtrees = subtrees?;
            if subtrees.is_empty() {
                continue;
            }
            let set = self.sets.len() as u32;
            for subtree in &subtrees {
                self.entries[subtree.node].push(Entry { places, excess: subtree.excess, set });
            }
            self.bytes += subtrees.len() * (size_of::<Subtree>() + 2 * size_of::<Entry>());
            self.sets.push(FinishedSet { places, subtrees, merges: merges.clone() });
        }
        Ok(())
    }

    /// Pairs each set from `first_new` on with the earlier ones that it can merge with.
    fn add_candidates(&mut self, first_new: usize) {
        let new_sets: Vec<u32> = (first_new as u32..self.sets.len() as u32).collect();
        let all_partners = in_batches(&new_sets, || (), |(), &set| self.partners(set));
        for (first, partners) in new_sets.into_iter().zip(all_partners) {
            self.bytes += partners.len() * BYTES_PER_MERGE;
            for second in partners {
                let union = self.sets[first as usize].places.union(self.sets[second as usize].places);
                self.candidates[union.len()].entry(union).or_default().push(Merge { first, second });
            }
        }
    }

    /// The earlier sets that can merge with this one somewhere.
    fn partners(&self, set: u32) -> Vec<u32> {
        const WORD: usize = u64::BITS as usize;
        let FinishedSet { places, subtrees, .. } = &self.sets[set as usize];
        // One bit for each earlier set. The inner loop is the hottest here, and is kept free of branches.
        let mut is_partner = vec![0u64; set as usize / WORD + 1];
        for subtree in subtrees {
            let allowance = self.graph.nodes[subtree.node].allowance - subtree.excess;
            for entry in self.entries[subtree.node].iter().take_while(|entry| entry.set < set) {
                let can_merge = entry.places.shared_with(*places).is_empty() & (entry.excess <= allowance);
                is_partner[entry.set as usize / WORD] |= u64::from(can_merge) << (entry.set as usize % WORD);
            }
        }
        let mut partners = Vec::new();
        for (word, &bits) in is_partner.iter().enumerate() {
            partners.extend(set_bits(bits).map(|bit| (WORD * word + bit) as u32));
        }
        partners
    }

    /// The steps of the whole tree, each in its direction of drawing, if there is such a tree. Subtrees do not
    /// remember how they came about, so the few sets in the answer are searched again.
    fn drawn_steps(&self) -> Option<Vec<[PostId; 2]>> {
        let graph = self.graph;
        let whole = self.sets.last().filter(|set| set.places.len() == graph.places.len())?;
        whole.subtrees.iter().find(|subtree| subtree.node == graph.root)?;
        let (mut search, mut steps) = (SubtreeSearch::new(graph), Vec::new());
        let mut todo = vec![(whole, State::new(graph.root, Reach::Reached))];
        while let Some((set, mut state)) = todo.pop() {
            search.run(set.places, &set.merges, &self.sets);
            loop {
                let node = state.post();
                match search.came_from(state) {
                    CameFrom::Place => break,
                    CameFrom::Merge(Merge { first, second }) => {
                        todo.push((&self.sets[first as usize], state));
                        todo.push((&self.sets[second as usize], State::new(node, Reach::Reached)));
                        break;
                    }
                    CameFrom::Step(child, direction) => {
                        let (parent_post, child_post) = (graph.posts[node], graph.posts[child.post()]);
                        steps.push(match direction {
                            Direction::Outward => [parent_post, child_post],
                            Direction::Back => [child_post, parent_post],
                        });
                        state = child;
                    }
                    CameFrom::Meeting => state = State::new(node, Reach::Waiting),
                    CameFrom::Spur => {
                        steps.extend(graph.spur(node));
                        state = State::new(node, Reach::Reached);
                    }
                }
            }
        }
        Some(steps)
    }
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
